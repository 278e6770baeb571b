//! Terrain shapes as map files describe them, and the solids that each is built from.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mesh::{PlacedMesh, SharedMesh};
use super::outline::{Outline, convex_hull, sides, signed_area};
use super::solid::{Solid, Top};
use super::{DVec2, DVec3, Length, LengthUnit, Point};

const MOST_CORNERS: usize = 256;
const MOST_OPENINGS: usize = 64;
const MOST_STOREYS: u8 = 12;

/// A terrain shape, with its numbers as typed, in the map's unit. Sizes are width, depth, height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    Box {
        size: (f64, f64, f64),
    },
    /// Rises along its own +y.
    Ramp {
        size: (f64, f64, f64),
    },
    Cylinder {
        diameter: f64,
        height: f64,
    },
    /// Any outline that does not cross itself, around the piece's own origin.
    Prism {
        outline: Vec<(f64, f64)>,
        height: f64,
    },
    /// Runs along its own x.
    Wall {
        size: (f64, f64, f64),
        #[serde(default)]
        openings: Vec<Opening>,
    },
    /// Four walls, and a floor on top of each of its equal storeys; the last is the roof.
    Building {
        size: (f64, f64, f64),
        storeys: u8,
        /// The thickness of the walls and the floors.
        thickness: f64,
        #[serde(default)]
        openings: Vec<(Side, Opening)>,
        /// Walls that are left out, as in a ruin.
        #[serde(default)]
        open: Vec<Side>,
    },
    /// Any shape at all, made of convex blocks and stretched to a size.
    Blocks {
        size: (f64, f64, f64),
        blocks: Arc<[Block]>,
    },
    /// An imported mesh, stretched to a size. Its triangles are drawn and block sight, and models
    /// move over its blocks.
    Mesh {
        size: (f64, f64, f64),
        mesh: SharedMesh,
        /// Whether its own x axis is reversed.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        mirrored: bool,
        /// A colour in sRGB that covers the mesh's own colours and the piece's look.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        paint: Option<(u8, u8, u8)>,
    },
}

/// A convex part with upright sides. Its numbers are shares of its shape's size: -0.5 to 0.5 in
/// plan, and 0 to 1 up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub outline: Vec<(f64, f64)>,
    pub bottom: f64,
    /// The height of its top's plane over the shape's middle.
    pub top: f64,
    /// How fast the top's plane rises along x and y.
    #[serde(default, skip_serializing_if = "is_level")]
    pub slope: (f64, f64),
}

fn is_level(slope: &(f64, f64)) -> bool {
    *slope == (0.0, 0.0)
}

impl Block {
    /// This block with the x axis reversed.
    pub(super) fn mirrored(&self) -> Self {
        let (along_x, along_y) = self.slope;
        let corners = self.outline.iter().rev();
        Self {
            outline: corners.map(|&(x, y)| (0.0 - x, y)).collect(),
            slope: (0.0 - along_x, along_y),
            ..*self
        }
    }

    fn part(&self, size: DVec3) -> Result<Part, String> {
        let corners: Vec<DVec2> = self.outline.iter().map(|&at| at.into()).collect();
        let slope = DVec2::from(self.slope);
        let within = |at: &DVec2| {
            at.abs().max_element() <= 0.5
                && (self.bottom - 0.01..=2.0).contains(&(self.top + slope.dot(*at)))
        };
        let is_valid = (3..=MOST_CORNERS).contains(&corners.len())
            && corners.iter().all(within)
            && (0.0..1.0).contains(&self.bottom);
        if !is_valid {
            return Err(format!(
                "a block has 3 to {MOST_CORNERS} corners from -0.5 to 0.5, and a top above its bottom, both from 0 to 1"
            ));
        }
        // Rounding may have dented the outline.
        let corners = convex_hull(corners)
            .into_iter()
            .map(|at| at * size.truncate())
            .collect();
        Ok(Part {
            corners,
            heights: (self.bottom * size.z, self.top * size.z),
            slope: slope * size.z / size.truncate(),
        })
    }
}

/// A hole in a wall. `at` is from the wall's middle to the hole's; `sill` is from the wall's foot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Opening {
    Door {
        at: f64,
        width: f64,
        height: f64,
    },
    Window {
        at: f64,
        width: f64,
        sill: f64,
        height: f64,
    },
}

/// A wall of a building before it is turned: south is towards -y, west towards -x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    South,
    North,
    West,
    East,
}

/// Where a shape stands, and the unit of its numbers.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub at: Point,
    /// Degrees, anticlockwise from above.
    pub turn: f64,
    pub unit: LengthUnit,
    pub piece: usize,
}

/// From the lower end to the higher.
type Extent = (f64, f64);

/// A convex part of a shape, in the shape's own axes and unit.
struct Part {
    corners: Vec<DVec2>,
    /// The heights of its underside, and of its top's plane over the origin.
    heights: Extent,
    slope: DVec2,
}

impl Part {
    fn upright(corners: Vec<DVec2>, heights: Extent) -> Self {
        Self {
            corners,
            heights,
            slope: DVec2::ZERO,
        }
    }

    fn block((west, east): Extent, (south, north): Extent, heights: Extent) -> Self {
        let corners = [(west, south), (east, south), (east, north), (west, north)];
        Self::upright(corners.map(DVec2::from).to_vec(), heights)
    }

    fn place(self, placement: Placement) -> Option<Solid> {
        let Placement {
            at,
            turn,
            unit,
            piece,
        } = placement;
        let inches = |number: f64| unit.length(number).as_inches();
        let turn = DVec2::from_angle(turn.to_radians());
        let corners = self
            .corners
            .iter()
            .map(|corner| at.plan() + turn.rotate(corner.map(inches)));
        let outline = Outline::new(corners.collect())?;

        let height = |number: f64| (at.z + unit.length(number)).as_inches();
        let (bottom, top) = self.heights;
        let top = Top::through(at.plan().extend(height(top)), turn.rotate(self.slope));
        Some(Solid::new(outline, height(bottom), top, piece))
    }
}

impl Shape {
    /// The solids that make up this shape, or why it cannot be built.
    pub fn solids(&self, placement: Placement) -> Result<Vec<Solid>, String> {
        let parts = self.parts(placement.unit)?;
        let solids: Vec<Solid> = parts
            .into_iter()
            .filter_map(|part| part.place(placement))
            .collect();
        if solids.is_empty() {
            Err("nothing of this piece is solid".into())
        } else {
            Ok(solids)
        }
    }

    /// The triangles of this shape, if it is a mesh.
    pub fn placed_mesh(&self, placement: Placement) -> Option<PlacedMesh> {
        let Self::Mesh {
            size,
            mesh,
            mirrored,
            ..
        } = self
        else {
            return None;
        };
        let mut scale = DVec3::from(*size) * placement.unit.inches() / mesh.size();
        if *mirrored {
            scale.x = -scale.x;
        }
        let turn = placement.turn.to_radians();
        Some(PlacedMesh::new(
            mesh.clone(),
            placement.at.vec(),
            turn,
            scale,
            placement.piece,
        ))
    }

    fn parts(&self, unit: LengthUnit) -> Result<Vec<Part>, String> {
        let block = |(width, depth, height): (f64, f64, f64)| {
            check_sizes(&[width, depth, height], unit)?;
            Ok::<_, String>(Part::block(centred(width), centred(depth), (0.0, height)))
        };
        match self {
            Self::Box { size } => Ok(vec![block(*size)?]),
            Self::Ramp { size } => {
                let (_, depth, height) = *size;
                Ok(vec![Part {
                    heights: (0.0, height / 2.0),
                    slope: DVec2::Y * height / depth,
                    ..block(*size)?
                }])
            }
            &Self::Cylinder { diameter, height } => {
                check_sizes(&[diameter, height], unit)?;
                let inch = unit.inches();
                let corners = Outline::circle_corners(diameter * inch / 2.0);
                Ok(vec![Part::upright(
                    corners.iter().map(|c| c / inch).collect(),
                    (0.0, height),
                )])
            }
            Self::Prism { outline, height } => {
                check_sizes(&[*height], unit)?;
                let pieces = convex_pieces(outline.iter().map(|&c| c.into()).collect(), unit)?;
                Ok(pieces
                    .into_iter()
                    .map(|piece| Part::upright(piece, (0.0, *height)))
                    .collect())
            }
            Self::Wall {
                size: (width, depth, height),
                openings,
            } => {
                check_sizes(&[*width, *depth, *height], unit)?;
                let panels = panels(centred(*width), *height, openings, unit)?;
                Ok(panels
                    .into_iter()
                    .map(|(x, z)| Part::block(x, centred(*depth), z))
                    .collect())
            }
            Self::Blocks { size, blocks } => {
                let (width, depth, height) = *size;
                check_sizes(&[width, depth, height], unit)?;
                blocks
                    .iter()
                    .map(|block| block.part((*size).into()))
                    .collect()
            }
            Self::Mesh {
                size,
                mesh,
                mirrored,
                ..
            } => {
                let size = DVec3::from(*size);
                check_sizes(&size.to_array(), unit)?;
                let part = |block: &Block| {
                    if *mirrored {
                        block.mirrored().part(size)
                    } else {
                        block.part(size)
                    }
                };
                mesh.blocks().iter().map(part).collect()
            }
            Self::Building {
                size,
                storeys,
                thickness,
                openings,
                open,
            } => building(*size, *storeys, *thickness, openings, open, unit),
        }
    }
}

fn centred(size: f64) -> Extent {
    (-size / 2.0, size / 2.0)
}

fn check_sizes(sizes: &[f64], unit: LengthUnit) -> Result<(), String> {
    let least = Length::CONTACT;
    let most = Length::inches(1000);
    match sizes
        .iter()
        .find(|&&size| !(least..=most).contains(&unit.length(size)))
    {
        Some(size) => Err(format!(
            "a size must be above zero and at most {}, not {size}",
            unit.show(most)
        )),
        None => Ok(()),
    }
}

fn building(
    (width, depth, height): (f64, f64, f64),
    storeys: u8,
    thickness: f64,
    openings: &[(Side, Opening)],
    open: &[Side],
    unit: LengthUnit,
) -> Result<Vec<Part>, String> {
    check_sizes(&[width, depth, height, thickness], unit)?;
    if !(1..=MOST_STOREYS).contains(&storeys) {
        return Err(format!(
            "a building has 1 to {MOST_STOREYS} storeys, not {storeys}"
        ));
    }
    let storey = height / f64::from(storeys);
    if thickness >= storey.min(width / 2.0).min(depth / 2.0) {
        return Err(format!(
            "walls and floors {thickness} thick leave no room inside"
        ));
    }

    let (west, east) = centred(width);
    let (south, north) = centred(depth);
    let inset = |side| if open.contains(&side) { 0.0 } else { thickness };
    let inner_west = west + inset(Side::West);
    let inner_east = east - inset(Side::East);
    let inner_south = south + inset(Side::South);
    let inner_north = north - inset(Side::North);
    let inner_x = (inner_west, inner_east);
    let inner_y = (inner_south, inner_north);

    let mut parts: Vec<Part> = (1..=storeys)
        .map(|floor| storey * f64::from(floor))
        .map(|top| Part::block(inner_x, inner_y, (top - thickness, top)))
        .collect();
    for side in [Side::South, Side::North, Side::West, Side::East] {
        if open.contains(&side) {
            continue;
        }
        let holes: Vec<Opening> = openings
            .iter()
            .filter(|(wall, _)| *wall == side)
            .map(|&(_, opening)| opening)
            .collect();
        let length = if matches!(side, Side::South | Side::North) {
            (west, east)
        } else {
            inner_y
        };
        for (along, z) in panels(length, height, &holes, unit)? {
            parts.push(match side {
                Side::South => Part::block(along, (south, inner_south), z),
                Side::North => Part::block(along, (inner_north, north), z),
                Side::West => Part::block((west, inner_west), along, z),
                Side::East => Part::block((inner_east, east), along, z),
            });
        }
    }
    Ok(parts)
}

/// An opening as a rectangle on its wall's face.
struct Hole {
    along: Range<f64>,
    up: Range<f64>,
}

/// What is left of a wall's face around its openings, as rectangles: along the wall, and up.
fn panels(
    (wall_start, wall_end): Extent,
    height: f64,
    openings: &[Opening],
    unit: LengthUnit,
) -> Result<Vec<(Extent, Extent)>, String> {
    const SLACK: f64 = 1e-9;
    if openings.len() > MOST_OPENINGS {
        return Err(format!("a wall may have at most {MOST_OPENINGS} openings"));
    }
    let mut holes = Vec::new();
    for opening in openings {
        let [at, width, sill, tall] = opening.numbers();
        check_sizes(&[width, tall], unit)?;
        let along = at - width / 2.0..at + width / 2.0;
        let up = sill..sill + tall;
        let inside = along.start >= wall_start - SLACK && along.end <= wall_end + SLACK;
        if !(inside && up.start >= 0.0 && up.end <= height + SLACK) {
            return Err(format!("the opening at {at} does not lie within its wall"));
        }
        holes.push(Hole { along, up });
    }
    holes.sort_by(|a, b| a.up.start.total_cmp(&b.up.start));

    // The wall is cut into upright strips at the sides of every hole.
    let mut cuts: Vec<f64> = holes
        .iter()
        .flat_map(|hole| [hole.along.start, hole.along.end])
        .collect();
    cuts.extend([wall_start, wall_end]);
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|a, b| *a - *b < SLACK);

    let mut panels = Vec::new();
    for strip in cuts.windows(2) {
        let middle = (strip[0] + strip[1]) / 2.0;
        let gaps = holes
            .iter()
            .filter(|hole| hole.along.contains(&middle))
            .map(|hole| (hole.up.start, hole.up.end));
        let mut from = 0.0;
        for (gap_from, gap_to) in gaps.chain([(height, height)]) {
            if gap_from > from + SLACK {
                panels.push(((strip[0], strip[1]), (from, gap_from)));
            }
            from = gap_to.max(from);
        }
    }
    Ok(panels)
}

/// The outline itself if it is convex, otherwise triangles that fill it.
fn convex_pieces(mut corners: Vec<DVec2>, unit: LengthUnit) -> Result<Vec<Vec<DVec2>>, String> {
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if !(3..=MOST_CORNERS).contains(&corners.len()) {
        return Err(format!("an outline has 3 to {MOST_CORNERS} corners"));
    }
    for number in corners.iter().flat_map(DVec2::to_array) {
        Length::checked(number * unit.inches())?;
    }
    let straddles = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    if sides(&corners).any(|a| sides(&corners).any(|b| straddles(a, b) && straddles(b, a))) {
        return Err("the outline crosses itself".into());
    }
    let area = signed_area(&corners);
    if area.abs() < 1e-6 {
        return Err("the outline encloses no area".into());
    }
    let inward = |(a, b): (DVec2, DVec2)| {
        corners
            .iter()
            .all(|c| (b - a).perp_dot(c - a) * area >= 0.0)
    };
    if sides(&corners).all(inward) {
        return Ok(vec![corners]);
    }
    let mut triangles: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(corners.iter().map(DVec2::to_array), &[], &mut triangles);
    Ok(triangles
        .chunks(3)
        .map(|triangle| triangle.iter().map(|&i| corners[i]).collect())
        .collect())
}
