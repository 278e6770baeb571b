//! The faces of a piece's solids. Where two solids meet, neither has a face or a worn edge, so no
//! seam shows.

use super::super::carving::{Carving, Corner, FAR, Finish, Jitter, Surface, normal_of};
use super::{Dressing, MOST_PROUD, SEAM, Standing};
use crate::content::Look;
use crate::geometry::{DVec2, DVec3, Shape, Solid};

/// Sides that meet at a smaller angle than this, in radians, are one curved wall.
const CURVE: f64 = 0.3;
/// How far from a face its neighbour is looked for.
const PROBE: f64 = 0.004;
/// The size of the facets of a rock, in inches.
const FACET: f64 = 0.75;
/// The facets of a rock are shallow, and are lit as if they were so many times as steep.
const RUGGEDNESS: f64 = 4.0;

/// One side of a solid.
struct Side<'a> {
    solid: &'a Solid,
    from: DVec2,
    to: DVec2,
    normal: DVec2,
}

impl<'a> Side<'a> {
    fn all(solid: &'a Solid) -> Vec<Self> {
        let edges = solid.outline.edges().iter();
        let sides = edges.map(|edge| Self {
            solid,
            from: edge.from,
            to: edge.to,
            normal: edge.normal,
        });
        sides.collect()
    }

    fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    /// Points along the side and just outside it, each with the height of the side's top.
    fn probes(&self) -> impl Iterator<Item = (DVec2, f64)> {
        let count = (self.length() * 4.0).clamp(2.0, 16.0) as u32;
        (0..count).map(move |index| {
            let share = (f64::from(index) + 0.5) / f64::from(count);
            let at = self.from.lerp(self.to, share);
            (at + self.normal * PROBE, self.solid.top.at(at))
        })
    }

    fn is_hidden(&self, standing: &Standing) -> bool {
        let bottom = self.solid.bottom;
        self.probes().all(|(at, top)| {
            top - bottom < PROBE
                || (standing.is_trimmed() && standing.fills(at, bottom, top - SEAM))
        })
    }

    /// Whether the side's top edge stands out all along, with nothing beside it or on it.
    fn has_brow(&self, standing: &Standing) -> bool {
        standing.is_trimmed()
            && self.probes().all(|(at, top)| {
                let inside = at - self.normal * 2.0 * PROBE;
                top - self.solid.bottom > SEAM
                    && !standing.fills(at, top - SEAM, top - SEAM)
                    && !standing.fills(inside, top + SEAM, top + SEAM)
            })
    }

    /// Whether one end of the side stands out all the way up. `beyond` points past that end.
    fn has_corner(&self, standing: &Standing, end: DVec2, beyond: DVec2) -> bool {
        let at = end + (beyond - self.normal) * PROBE;
        let bottom = self.solid.bottom;
        let tall = self.solid.top.at(end) - bottom;
        standing.is_trimmed()
            && [0.02, 0.3, 0.7, 0.98].into_iter().all(|share| {
                let height = bottom + tall * share;
                !standing.fills(at, height, height)
            })
    }
}

pub fn carve(dressing: &mut Dressing, standing: &Standing, jitter: &mut Jitter) {
    carve_sides(&mut dressing.body, standing, jitter);
    for solid in standing.solids {
        if standing.piece.look == Look::Turf {
            turf(&mut dressing.turf, standing, solid);
        } else if standing.palette.top.finish == Finish::Rock && standing.is_trimmed() {
            summit(&mut dressing.body, standing, solid, jitter);
        } else {
            top(&mut dressing.body, standing, solid);
        }
    }
}

/// The sides and the undersides.
pub fn carve_sides(carving: &mut Carving, standing: &Standing, jitter: &mut Jitter) {
    for solid in standing.solids {
        let sides = Side::all(solid);
        let mut around = 0.0;
        for (index, side) in sides.iter().enumerate() {
            let before = &sides[(index + sides.len() - 1) % sides.len()];
            let after = &sides[(index + 1) % sides.len()];
            if !side.is_hidden(standing) {
                wall(carving, standing, [before, side, after], around, jitter);
            }
            around += side.length();
        }
        if solid.bottom > SEAM {
            let corners = solid.outline.corners();
            let mut under: Vec<DVec3> = corners.map(|at| at.extend(solid.bottom)).collect();
            under.reverse();
            carving.facet(&under, standing.palette.top.shaded(0.7));
        }
    }
}

/// `around` is how far round its solid the side begins.
fn wall(
    carving: &mut Carving,
    standing: &Standing,
    [before, side, after]: [&Side; 3],
    around: f64,
    jitter: &mut Jitter,
) {
    let surface = standing.palette.wall;
    let length = side.length();
    let along = side.normal.perp();
    let curves_into = |other: &Side| other.normal.dot(side.normal) > CURVE.cos();
    let [normal_at_start, normal_at_end] = [before, after].map(|other| {
        let bend = if curves_into(other) {
            other.normal
        } else {
            DVec2::ZERO
        };
        (side.normal + bend).normalize()
    });
    let start_is_worn = !curves_into(before) && side.has_corner(standing, side.from, -along);
    let end_is_worn = !curves_into(after) && side.has_corner(standing, side.to, along);
    let is_rock = matches!(surface.finish, Finish::Rock | Finish::Strata);
    let has_brow = side.has_brow(standing);
    // Flat walls share one run of the pattern, so that it crosses their seams. Round ones wrap it.
    let run = if curves_into(before) || curves_into(after) {
        around
    } else {
        (side.from - standing.origin).dot(along)
    };

    // Each share runs from 0 to 1 over the face.
    let corner = |share: DVec2| {
        let plan = side.from.lerp(side.to, share.x);
        let bottom = side.solid.bottom;
        let top = side.solid.top.at(plan).max(bottom);
        let z = bottom + (top - bottom) * share.y;
        let worn = |is_worn: bool, distance: f64| if is_worn && !is_rock { distance } else { FAR };
        Corner {
            at: plan.extend(z),
            normal: normal_at_start.lerp(normal_at_end, share.x).extend(0.0),
            uv: DVec2::new(run + length * share.x, z - standing.foot),
            edges: [
                worn(start_is_worn, length * share.x),
                worn(end_is_worn, length * (1.0 - share.x)),
                worn(has_brow, top - z),
            ],
            height: if standing.foot < SEAM {
                z
            } else {
                z - standing.foot + 0.35
            },
            surface,
        }
    };
    let size = DVec2::new(length, side.solid.peak - side.solid.bottom);
    if is_rock && standing.is_trimmed() && size.min_element() > 0.3 {
        crag(carving, size, corner, jitter);
    } else {
        carving.face([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(corner));
    }
}

/// A face broken into facets. Its border stays where it is, so that it meets its neighbours.
fn crag(carving: &mut Carving, size: DVec2, corner: impl Fn(DVec2) -> Corner, jitter: &mut Jitter) {
    let counts = (size / FACET)
        .round()
        .clamp(DVec2::splat(2.0), DVec2::new(24.0, 8.0));
    let (columns, rows) = (counts.x as usize, counts.y as usize);
    let mut grid = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let is_inside = [column % columns != 0, row % rows != 0];
            let slide = is_inside.map(|free| {
                if free {
                    jitter.between(-0.32, 0.32)
                } else {
                    0.0
                }
            });
            let place = DVec2::new(column as f64, row as f64) + DVec2::from(slide);
            let mut point = corner(place / counts);
            if is_inside == [true; 2] {
                point.at += point.normal * jitter.between(-0.9, 0.9) * MOST_PROUD;
            }
            grid.push(point);
        }
    }
    for cell in 0..rows * columns {
        let low = cell / columns * (columns + 1) + cell % columns;
        let high = low + columns + 1;
        let halves = if jitter.chance(0.5) {
            [[low, low + 1, high + 1], [low, high + 1, high]]
        } else {
            [[low, low + 1, high], [low + 1, high + 1, high]]
        };
        for half in halves {
            let corners = half.map(|index| grid[index]);
            let flat = corners[0].normal;
            let tilt = normal_of(&corners.map(|corner| corner.at)) - flat;
            let normal = (flat + (tilt * RUGGEDNESS).clamp_length_max(0.8)).normalize();
            let surface = corners[0].surface.shaded(jitter.between(0.88, 1.12));
            carving.face(corners.map(|corner| Corner {
                normal,
                surface,
                ..corner
            }));
        }
    }
}

fn top_surface(standing: &Standing, solid: &Solid) -> Surface {
    let palette = standing.palette;
    let is_narrow = !solid.outline.contains(solid.outline.centre(), -0.3);
    let is_building = matches!(standing.piece.shape, Shape::Building { .. });
    match palette.wall.finish {
        Finish::Brick | Finish::Ashlar if is_narrow => palette.trim.with(Finish::Paving),
        _ if is_building && is_narrow => palette.trim,
        Finish::Corrugated if solid.peak - solid.bottom > 1.2 => palette.wall,
        _ => palette.top,
    }
}

/// A fan from the middle, so that each triangle knows the edges that are nearest to it.
fn top(carving: &mut Carving, standing: &Standing, solid: &Solid) {
    let surface = top_surface(standing, solid);
    let sides = Side::all(solid);
    let brows: Vec<bool> = sides.iter().map(|side| side.has_brow(standing)).collect();
    let corner = |at: DVec2, edges| Corner {
        uv: standing.own(at),
        edges,
        ..Corner::new(at.extend(solid.top.at(at)), solid.top.normal(), surface)
    };
    if !brows.contains(&true) {
        return carving.face(solid.outline.corners().map(|at| corner(at, [FAR; 3])));
    }
    for (index, side) in sides.iter().enumerate() {
        let near = [sides.len() - 1, 0, 1].map(|step| (index + step) % sides.len());
        carving.face([side.from, side.to, solid.outline.centre()].map(|at| {
            let distance = |side: &Side| (side.from - at).dot(side.normal);
            corner(
                at,
                near.map(|other| {
                    if brows[other] {
                        distance(&sides[other])
                    } else {
                        FAR
                    }
                }),
            )
        }));
    }
}

/// The top of a rock is as flat as its solid, and is lit as if its shoulders fell away in facets.
fn summit(carving: &mut Carving, standing: &Standing, solid: &Solid, jitter: &mut Jitter) {
    struct Spoke {
        rim: DVec2,
        shoulder: DVec2,
        downhill: DVec2,
    }
    let centre = solid.outline.centre();
    let mut spokes = Vec::new();
    for side in Side::all(solid) {
        let downhill = if side.has_brow(standing) {
            side.normal
        } else {
            DVec2::ZERO
        };
        let count = (side.length() / FACET).round().clamp(1.0, 24.0);
        for step in 0..count as u32 {
            let rim = side.from.lerp(side.to, f64::from(step) / count);
            let depth = (side.from - centre).dot(side.normal);
            let share = (jitter.between(0.15, 0.6) / depth).min(0.6);
            spokes.push(Spoke {
                rim,
                shoulder: rim.lerp(centre, share),
                downhill,
            });
        }
    }
    let corner = |at: DVec2, tilt: DVec2| Corner {
        uv: standing.own(at),
        ..Corner::new(
            at.extend(solid.top.at(at)),
            (solid.top.normal() + tilt.extend(0.0)).normalize(),
            standing.palette.top,
        )
    };
    for (index, this) in spokes.iter().enumerate() {
        let next = &spokes[(index + 1) % spokes.len()];
        for (facet, steepness) in [
            ([this.rim, next.rim, this.shoulder], 0.95),
            ([next.rim, next.shoulder, this.shoulder], 0.45),
        ] {
            let tilt = this
                .downhill
                .rotate(DVec2::from_angle(jitter.between(-0.7, 0.7)))
                * steepness;
            carving.face(facet.map(|at| corner(at, tilt)));
        }
        carving.face([this.shoulder, next.shoulder, centre].map(|at| corner(at, DVec2::ZERO)));
    }
}

/// A grassy top is lit as if it curved into its neighbours.
fn turf(carving: &mut Carving, standing: &Standing, solid: &Solid) {
    let neighbours = if standing.is_trimmed() {
        standing.solids
    } else {
        std::slice::from_ref(solid)
    };
    let corner = |at: DVec2| {
        let height = solid.top.at(at);
        let meeting = neighbours.iter().filter(|other| {
            other.outline.contains(at, SEAM) && (other.top.at(at) - height).abs() < SEAM
        });
        let slopes: DVec3 = meeting.map(|other| other.top.normal()).sum();
        // A gentle slope is lit as a steeper one, or it would pass for flat.
        let normal = (slopes * DVec3::new(1.8, 1.8, 1.0)).normalize_or(DVec3::Z);
        // Grass is paler where the wind gets at it.
        let surface = standing.palette.top.shaded(0.9 + 0.2 * height.min(3.0));
        Corner::new(at.extend(height), normal, surface)
    };
    carving.face(solid.outline.corners().map(corner));
}
