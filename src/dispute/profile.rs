//! What the cross-section shows: the upright plane through both models, the solids that it cuts,
//! and the obstacle whose sizes are given.

use std::ops::Range;

use super::Ruling;
use crate::content::Piece;
use crate::geometry::mesh::{HalfSpace, PlacedMesh};
use crate::geometry::sight::{Blocker, Silhouette, Stroke};
use crate::geometry::{DVec2, DVec3, LengthUnit, Line, Opening, Shape, Solid};

/// Heights and places this close are the same, in inches.
pub const SLACK: f64 = 1e-3;

/// The upright plane through both models. A place in it is how far along from the shooter, and how
/// high.
pub struct Plane {
    pub line: Line,
    /// The radius of each is how far it reaches along the plane.
    pub shooter: Silhouette,
    pub target: Silhouette,
    /// The distance from one model's middle to the other's.
    pub length: f64,
    /// The distances from the back of one model to the back of the other.
    pub extent: Range<f64>,
}

impl Plane {
    pub fn of(ruling: &Ruling) -> Self {
        let [target, shooter] = ruling.studies.each_ref().map(|study| study.target);
        let line = Line::between(shooter.centre, target.centre);
        let [shooter, target] = [shooter, target].map(|model| Silhouette {
            radius: model.rim.reach(line.along),
            ..model
        });
        let length = shooter.centre.distance(target.centre);
        let extent = -shooter.radius.max(target.radius - length)
            ..length + target.radius.max(shooter.radius - length);
        Self {
            line,
            shooter,
            target,
            length,
            extent,
        }
    }

    pub fn place(&self, at: DVec3) -> DVec2 {
        DVec2::new(self.line.along.dot(at.truncate() - self.line.from), at.z)
    }

    /// How far the target reaches to either side of the plane.
    fn half_width(&self) -> f64 {
        self.target.rim.reach(self.line.along.perp())
    }

    /// How far along the target's nearest edge is.
    pub fn front(&self) -> f64 {
        (self.length - self.target.radius).max(0.0)
    }
}

/// A solid, as it shows from the side.
pub struct Profile {
    pub blocker: Blocker,
    /// Whether it hides some of the target.
    pub hides: bool,
    /// Whether the plane cuts it. Otherwise it stands just to one side.
    pub is_cut: bool,
    pub along: Range<f64>,
    pub bottom: f64,
    /// The heights of its top at its near end and at its far end.
    pub tops: [f64; 2],
    /// Where the plane cuts the triangles, if it is a mesh.
    pub strokes: Vec<Stroke>,
}

impl Profile {
    pub fn highest(&self) -> f64 {
        self.tops[0].max(self.tops[1])
    }

    /// The heights that a mesh's strokes close in, at a distance along. An open mesh has none.
    pub fn insides(&self, along: f64) -> Vec<Range<f64>> {
        let mut crossings: Vec<(f64, i32)> = Vec::new();
        for Stroke { ends: [from, to] } in &self.strokes {
            if (from.x < along) != (to.x < along) {
                let z = from.lerp(*to, (along - from.x) / (to.x - from.x)).y;
                crossings.push((z, if from.x < along { 1 } else { -1 }));
            }
        }
        crossings.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let mut insides = Vec::new();
        let mut winding = 0;
        let mut entered = 0.0;
        for (z, turn) in crossings {
            if winding == 0 {
                entered = z;
            }
            winding += turn;
            if winding == 0 {
                insides.push(entered..z);
            }
        }
        insides
    }
}

/// The solids that the plane cuts, and those beside it that hide some of the target.
pub fn profiles(ruling: &Ruling, plane: &Plane) -> Vec<Profile> {
    let is_shown =
        |span: &Range<f64>| span.start < plane.extent.end && span.end > plane.extent.start;
    let profile = |solid: &Solid| {
        let blocker = Blocker::of(solid);
        let hides = ruling.studies[0].blockers.contains(&blocker);
        let radius = plane.half_width();
        let cut = solid
            .outline
            .cross(plane.line, 0.0)
            .map(|crossing| crossing.enter..crossing.exit)
            .filter(is_shown);
        let beside = || {
            solid.outline.graze(plane.line, radius)?;
            let alongs = solid
                .outline
                .corners()
                .map(|corner| plane.place(corner.extend(0.0)).x);
            let span = alongs.fold(f64::MAX..f64::MIN, |span, along| {
                span.start.min(along)..span.end.max(along)
            });
            Some(span).filter(|span| hides && is_shown(span))
        };
        let is_cut = cut.is_some();
        let span = cut.or_else(beside)?;
        let along = span.start.max(plane.extent.start - 1.0)..span.end.min(plane.extent.end + 1.0);
        let top = |along: f64| {
            if is_cut {
                solid.top.at(plane.line.at(along))
            } else {
                solid.peak
            }
        };
        Some(Profile {
            blocker,
            hides,
            is_cut,
            tops: [along.start, along.end].map(top),
            along,
            bottom: solid.bottom,
            strokes: Vec::new(),
        })
    };
    let scene = ruling.scene();
    let meshes = scene.terrain.meshes().iter();
    let of_meshes = meshes.filter_map(|mesh| mesh_profile(mesh, ruling, plane));
    scene
        .solids()
        .filter_map(profile)
        .chain(of_meshes)
        .collect()
}

fn mesh_profile(mesh: &PlacedMesh, ruling: &Ruling, plane: &Plane) -> Option<Profile> {
    let blocker = Blocker::Piece(mesh.piece);
    let hides = ruling.studies[0].blockers.contains(&blocker);
    let origin = plane.line.from.extend(0.0);
    let aside = plane.line.along.perp().extend(0.0);
    let within = |margin: f64| {
        let sides = [aside, -aside].map(|way| HalfSpace::through(origin - way * margin, way));
        mesh.triangles_within(sides)
    };
    let cut = |triangle: [DVec3; 3]| {
        Stroke::across(triangle.map(|corner| corner - origin), plane.line.along)?
            .keeping(|at| at.x - plane.extent.start + 1.0)?
            .keeping(|at| plane.extent.end + 1.0 - at.x)
    };
    let strokes: Vec<Stroke> = within(0.0).filter_map(cut).collect();
    let mut places: Vec<DVec2> = strokes.iter().flat_map(|stroke| stroke.ends).collect();
    if strokes.is_empty() && hides {
        let beside = within(plane.half_width()).flatten();
        places.extend(beside.map(|corner| plane.place(corner)));
    }
    let low = places.iter().copied().reduce(DVec2::min)?;
    let high = places.iter().copied().reduce(DVec2::max)?;
    // Distances are measured to what stands in the models' way, and not to a crown over their heads.
    let heads = plane.shooter.head.max(plane.target.head);
    let lower = strokes
        .iter()
        .filter_map(|stroke| stroke.keeping(|at| heads - at.y));
    let alongs = lower.flat_map(|stroke| stroke.ends).map(|at| at.x);
    let face = alongs.clone().reduce(f64::min).unwrap_or(low.x);
    let back = alongs.reduce(f64::max).unwrap_or(high.x);
    Some(Profile {
        blocker,
        hides,
        is_cut: !strokes.is_empty(),
        along: face.max(plane.extent.start - 1.0)..back.min(plane.extent.end + 1.0),
        bottom: low.y,
        tops: [high.y; 2],
        strokes,
    })
}

/// The nearest face of whatever hides most, or else of the tallest thing between the models. Its
/// lowest part is first.
pub fn obstacle<'a>(ruling: &Ruling, plane: &Plane, profiles: &'a [Profile]) -> Vec<&'a Profile> {
    let is_between =
        |profile: &&Profile| profile.along.start > 0.0 && profile.along.end < plane.length;
    let tallest = profiles
        .iter()
        .filter(is_between)
        .max_by(|a, b| a.highest().total_cmp(&b.highest()));
    let chosen = ruling.studies[0]
        .blockers
        .first()
        .copied()
        .or(tallest.map(|profile| profile.blocker));
    let mut parts: Vec<&Profile> = profiles
        .iter()
        .filter(|profile| Some(profile.blocker) == chosen)
        .collect();
    if parts.iter().any(|part| part.is_cut) {
        parts.retain(|part| part.is_cut);
    }
    // The floor or the roof of a building runs on behind its face, so only parts that begin there
    // count.
    let faces = parts
        .iter()
        .map(|part| part.along.start)
        .filter(|&start| start > 0.0);
    let nearest = faces.fold(f64::MAX, f64::min);
    parts.retain(|part| (part.along.start - nearest).abs() < SLACK);
    parts.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
    parts
}

/// The obstacle's sizes as its map gives them, and those of the opening in it that is nearest to
/// the line.
pub fn sizes(ruling: &Ruling, obstacle: &[&Profile], unit: LengthUnit) -> Vec<String> {
    /// A longer name would push the sizes out of the picture.
    const LONGEST_NAME: usize = 16;
    let file = &ruling.situation.map.file;
    let Some(Blocker::Piece(index)) = obstacle.first().map(|part| part.blocker) else {
        return Vec::new();
    };
    let Some(piece) = file.terrain.get(index) else {
        return Vec::new();
    };
    let show = |number: f64| unit.show_to(file.units.length(number), 3);

    let mut name: String = piece.name.chars().take(LONGEST_NAME).collect();
    if name != piece.name {
        name.push('…');
    }
    let [width, depth, height] = piece.shape.size().to_array().map(show);
    let mut lines = vec![format!("{name}: {height} high, {width} wide, {depth} deep")];
    let crossing = Plane::of(ruling).line.at(obstacle[0].along.start) / file.units.inches();
    match nearest_opening(piece, crossing) {
        Some(Opening::Window {
            width,
            sill,
            height,
            ..
        }) => {
            lines.push(format!(
                "Window: {} high, {} wide, sill at {}",
                show(height),
                show(width),
                show(sill)
            ));
        }
        Some(Opening::Door { width, height, .. }) => {
            lines.push(format!("Door: {} high, {} wide", show(height), show(width)));
        }
        None => {}
    }
    lines
}

/// The opening that is nearest to a place, if the piece is a wall. `at` is in the map's unit.
fn nearest_opening(piece: &Piece, at: DVec2) -> Option<Opening> {
    let Shape::Wall { openings, .. } = &piece.shape else {
        return None;
    };
    let (x, y, _) = piece.at;
    let along_wall = DVec2::from_angle(piece.turn.to_radians()).dot(at - DVec2::new(x, y));
    let distance = |opening: &Opening| {
        let (Opening::Door { at, .. } | Opening::Window { at, .. }) = opening;
        (at - along_wall).abs()
    };
    openings
        .iter()
        .copied()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
