//! Cutting a door or a window into a wall at the point that is clicked.

use super::Snapping;
use crate::content::Piece;
use crate::geometry::{DVec2, DVec3, Length, LengthUnit, Opening, Shape, Side, tidy};

/// How far from a wall's face a point may be and still be on it, in inches.
const ON_THE_FACE: f64 = 0.01;

/// The least wall that is left above and below a window where there is room, in inches.
const FRAME: f64 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    Door,
    Window,
}

impl OpeningKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Window => "window",
        }
    }

    /// One that the usual model fits through or sees out of, in a map's unit.
    pub fn usual(self, unit: LengthUnit) -> Opening {
        let number = |inches: f64| tidy(unit.number(Length::from_inches(inches)));
        match self {
            Self::Door => Opening::Door {
                at: 0.0,
                width: number(1.5),
                height: number(1.75),
            },
            Self::Window => Opening::Window {
                at: 0.0,
                width: number(1.25),
                sill: number(0.75),
                height: number(0.875),
            },
        }
    }
}

/// A piece with one more opening.
#[derive(Clone, Debug, PartialEq)]
pub struct Piercing {
    pub piece: Piece,
    /// The opening's corners on the face that was pointed at, in inches on the table.
    pub corners: [DVec3; 4],
}

/// One storey of one wall, in its shape's own axes and unit.
struct Bay {
    /// The building's wall that it is in. A lone wall has no side.
    side: Option<Side>,
    /// The axis that the wall runs along: 0 for x, and 1 for y.
    axis: usize,
    length: f64,
    floor: f64,
    ceiling: f64,
}

impl Piercing {
    /// Cuts an opening around `at`, which is in inches on the table. Near an edge, the opening is
    /// moved just far enough to stay within its wall and its storey.
    pub fn new(
        piece: &Piece,
        kind: OpeningKind,
        at: DVec3,
        snapping: Snapping,
        unit: LengthUnit,
    ) -> Result<Self, String> {
        let inch = unit.inches();
        let turn = DVec2::from_angle(piece.turn.to_radians());
        let origin = DVec3::from(piece.at);
        let offset = at / inch - origin;
        let point = DVec2::new(turn.x, -turn.y)
            .rotate(offset.truncate())
            .extend(offset.z);
        let name = kind.name();
        let bay = Bay::at(&piece.shape, point, kind, ON_THE_FACE / inch)
            .ok_or_else(|| format!("a {name} goes in a wall, or in the side of a building"))?;

        let usual = kind.usual(unit);
        let [_, width, _, height] = usual.numbers();
        let height = height.min(bay.ceiling - bay.floor);
        if width > bay.length {
            return Err(format!("this wall is too short for a {name}"));
        }
        let snapped = |number: f64| snapping.length(number * inch) / inch;
        let play = (bay.length - width) / 2.0;
        let along = snapped(point[bay.axis]).clamp(-play, play);
        let sill = match kind {
            OpeningKind::Door => 0.0,
            OpeningKind::Window => {
                let spare = bay.ceiling - bay.floor - height;
                let frame = (FRAME / inch).min(spare / 2.0);
                let above_floor = snapped(point.z - bay.floor - height / 2.0);
                bay.floor + above_floor.clamp(frame, spare - frame)
            }
        };
        let mut opening = usual.with([along, width, sill, height].map(tidy));
        // Rounding may have taken it a hair past the wall's end.
        opening.refit(1.0, bay.length, 1.0, bay.ceiling);

        let mut piece = piece.clone();
        if !bay.cut(&mut piece.shape, opening) {
            return Err(format!("a {name} there would run into another opening"));
        }
        let corners = [(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0)].map(|(aside, up)| {
            let mut corner = point.truncate();
            corner[bay.axis] = along + aside * width;
            (origin + turn.rotate(corner).extend(sill + up * height)) * inch
        });
        Ok(Self { piece, corners })
    }
}

impl Bay {
    /// The bay that a point of a shape is on. A door is always on the ground floor.
    fn at(shape: &Shape, point: DVec3, kind: OpeningKind, slack: f64) -> Option<Self> {
        let size = shape.size();
        let (storeys, thickness, open) = match shape {
            Shape::Wall { .. } => {
                return Some(Self {
                    side: None,
                    axis: 0,
                    length: size.x,
                    floor: 0.0,
                    ceiling: size.z,
                });
            }
            Shape::Building {
                storeys,
                thickness,
                open,
                ..
            } => (f64::from(*storeys), *thickness, open),
            _ => return None,
        };
        let depth_behind = |side: &Side| match side {
            Side::South => size.y / 2.0 + point.y,
            Side::North => size.y / 2.0 - point.y,
            Side::West => size.x / 2.0 + point.x,
            Side::East => size.x / 2.0 - point.x,
        };
        let side = [Side::South, Side::North, Side::West, Side::East]
            .into_iter()
            .filter(|side| !open.contains(side) && depth_behind(side) <= thickness + slack)
            .min_by(|a, b| depth_behind(a).total_cmp(&depth_behind(b)))?;
        let axis = usize::from(matches!(side, Side::West | Side::East));
        let storey = size.z / storeys;
        let level = match kind {
            OpeningKind::Door => 0.0,
            OpeningKind::Window => (point.z / storey).floor().min(storeys - 1.0).max(0.0),
        };
        Some(Self {
            side: Some(side),
            axis,
            length: size[axis] - 2.0 * thickness,
            floor: level * storey,
            ceiling: (level + 1.0) * storey - thickness,
        })
    }

    /// Adds an opening to this bay's wall, unless it overlaps another. Returns whether it did.
    fn cut(&self, shape: &mut Shape, opening: Opening) -> bool {
        match (shape, self.side) {
            (Shape::Wall { openings, .. }, _) => {
                let is_clear = !openings.iter().any(|&other| overlap(opening, other));
                openings.extend(is_clear.then_some(opening));
                is_clear
            }
            (Shape::Building { openings, .. }, Some(side)) => {
                let is_clear = !openings
                    .iter()
                    .any(|&(wall, other)| wall == side && overlap(opening, other));
                openings.extend(is_clear.then_some((side, opening)));
                is_clear
            }
            _ => false,
        }
    }
}

fn overlap(one: Opening, other: Opening) -> bool {
    let [at, width, sill, height] = one.numbers();
    let [other_at, other_width, other_sill, other_height] = other.numbers();
    let is_abreast = (at - other_at).abs() < (width + other_width) / 2.0;
    is_abreast && sill < other_sill + other_height && other_sill < sill + height
}
