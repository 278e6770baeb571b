//! A piece, a zone or a marker: whatever can be selected and moved.

use crate::content::{MapFile, Marker, Piece, Zone};
use crate::geometry::{DVec2, DVec3, LengthUnit, Placement, Point, Shape, Solid, tidy};

/// The room that a marker takes, in inches.
const MARKER: DVec3 = DVec3::new(1.0, 1.0, 0.25);
/// A handle cannot make anything smaller than this.
const SMALLEST: f64 = 0.05;

/// Anything on a map that can be selected. Its numbers are in its map's unit.
#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Piece(Piece),
    Zone(Zone),
    Marker(Marker),
}

/// An upright box that may be turned, in inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The middle of its underside.
    pub foot: DVec3,
    pub size: DVec3,
    /// The direction of its width.
    pub across: DVec2,
}

impl Bounds {
    /// The point at these shares of its size: -0.5 to 0.5 in plan, and 0 to 1 up.
    pub fn at(self, share: DVec3) -> DVec3 {
        let in_plan = self.across.rotate((self.size * share).truncate());
        self.foot + in_plan.extend(self.size.z * share.z)
    }

    /// The corners anticlockwise, at the share `up` of its height: 0 for its underside, and 1 for
    /// its top.
    pub fn corners(self, up: f64) -> [DVec3; 4] {
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, y)| self.at(DVec3::new(x, y, up)))
    }

    /// The box of one thing, or one square to the table around several.
    pub fn around(all: &[Self]) -> Option<Self> {
        if all.len() < 2 {
            return all.first().copied();
        }
        let corners = all
            .iter()
            .flat_map(|bounds| [bounds.corners(0.0), bounds.corners(1.0)])
            .flatten();
        let (low, high) = corners.fold((DVec3::MAX, DVec3::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        });
        Some(Self {
            foot: low.midpoint(high).with_z(low.z),
            size: high - low,
            across: DVec2::X,
        })
    }
}

impl Thing {
    /// A map's pieces, then its zones, then its markers. A selection is indices into this.
    pub fn all(file: &MapFile) -> impl Iterator<Item = Self> {
        (0..).map_while(|index| Self::of(file, index))
    }

    pub fn of(file: &MapFile, index: usize) -> Option<Self> {
        if let Some(piece) = file.terrain.get(index) {
            return Some(Self::Piece(piece.clone()));
        }
        let index = index - file.terrain.len();
        if let Some(zone) = file.zones.get(index) {
            return Some(Self::Zone(zone.clone()));
        }
        let index = index - file.zones.len();
        file.markers.get(index).cloned().map(Self::Marker)
    }

    pub fn piece(&self) -> Option<&Piece> {
        if let Self::Piece(piece) = self {
            Some(piece)
        } else {
            None
        }
    }

    pub fn is_spawn_zone(&self) -> bool {
        matches!(self, Self::Zone(zone) if !zone.goal)
    }

    pub fn is_locked(&self) -> bool {
        self.piece().is_some_and(|piece| piece.locked)
    }

    /// The point that its numbers name.
    pub fn at(&self) -> DVec3 {
        match self {
            Self::Piece(Piece { at, .. }) | Self::Marker(Marker { at, .. }) => (*at).into(),
            Self::Zone(zone) => DVec2::from(zone.from).midpoint(zone.to.into()).extend(0.0),
        }
    }

    pub fn bounds(&self, unit: LengthUnit) -> Bounds {
        let inch = unit.inches();
        let at = self.at() * inch;
        match self {
            Self::Piece(piece) => {
                let across = DVec2::from_angle(piece.turn.to_radians());
                Bounds {
                    foot: at + across.rotate(piece.shape.middle() * inch).extend(0.0),
                    size: piece.shape.size() * inch,
                    across,
                }
            }
            Self::Zone(zone) => Bounds {
                foot: at,
                size: (DVec2::from(zone.to) - DVec2::from(zone.from))
                    .abs()
                    .extend(0.0)
                    * inch,
                across: DVec2::X,
            },
            Self::Marker(_) => Bounds {
                foot: at,
                size: MARKER,
                across: DVec2::X,
            },
        }
    }

    /// Its corners in plan, in inches. A round thing has none.
    pub fn outline(&self, unit: LengthUnit) -> Vec<DVec2> {
        match self {
            Self::Piece(Piece {
                shape: Shape::Cylinder { .. },
                ..
            })
            | Self::Marker(_) => Vec::new(),
            Self::Piece(Piece {
                shape: Shape::Prism { outline, .. },
                turn,
                ..
            }) => {
                let turn = DVec2::from_angle(turn.to_radians());
                outline
                    .iter()
                    .map(|&corner| {
                        (self.at().truncate() + turn.rotate(corner.into())) * unit.inches()
                    })
                    .collect()
            }
            _ => self.bounds(unit).corners(0.0).map(DVec3::truncate).to_vec(),
        }
    }

    /// What it takes up. A zone takes up nothing, and neither does a shape that cannot be built.
    pub fn solids(&self, unit: LengthUnit) -> Vec<Solid> {
        let placement = |turn| Placement {
            at: Point::near(self.at() * unit.inches()),
            turn,
            unit,
            piece: 0,
        };
        let solids = match self {
            Self::Piece(piece) => piece.shape.solids(placement(piece.turn)),
            Self::Marker(_) => Shape::Cylinder {
                diameter: MARKER.x,
                height: MARKER.z,
            }
            .solids(Placement {
                unit: LengthUnit::Inches,
                ..placement(0.0)
            }),
            Self::Zone(_) => Ok(Vec::new()),
        };
        solids.unwrap_or_default()
    }

    /// Takes each of its points to another, and turns it. A coordinate that stays is left as typed.
    pub(super) fn carry(&mut self, place: impl Fn(DVec3) -> DVec3, turn: impl Fn(f64) -> f64) {
        let renewed = |old: f64, new: f64| {
            if (new - old).abs() < 1e-9 {
                old
            } else {
                tidy(new)
            }
        };
        let moved = |old: DVec3| {
            let new = place(old);
            DVec3::new(
                renewed(old.x, new.x),
                renewed(old.y, new.y),
                renewed(old.z, new.z.max(0.0)),
            )
        };
        match self {
            Self::Piece(piece) => {
                piece.at = moved(piece.at.into()).into();
                let turned = turn(piece.turn);
                if turned != piece.turn {
                    piece.turn = tidy(turned).rem_euclid(360.0).abs();
                }
            }
            Self::Marker(marker) => marker.at = moved(marker.at.into()).into(),
            Self::Zone(zone) => {
                let [a, b] = [zone.from, zone.to]
                    .map(|corner| moved(DVec2::from(corner).extend(0.0)).truncate());
                zone.from = a.min(b).into();
                zone.to = a.max(b).into();
            }
        }
    }

    pub(super) fn shift(&mut self, inches: DVec3, unit: LengthUnit) {
        self.carry(|at| at + inches / unit.inches(), |turn| turn);
    }

    /// Keeps its place on a piece that has been moved or turned.
    pub(super) fn follow(&mut self, before: &Piece, after: &Piece) {
        let degrees = after.turn - before.turn;
        let rotation = DVec2::from_angle(degrees.to_radians());
        let place = |at: DVec3| {
            let offset = at - DVec3::from(before.at);
            DVec3::from(after.at) + rotation.rotate(offset.truncate()).extend(offset.z)
        };
        self.carry(place, |turn| turn + degrees);
    }

    /// Mirrors it about a line through `centre`: east to west, or else north to south.
    pub fn reflect(&mut self, centre: DVec2, north_south: bool) {
        let axis = usize::from(north_south);
        self.carry(
            |at| at + DVec3::AXES[axis] * 2.0 * (centre[axis] - at[axis]),
            |turn| if north_south { 180.0 - turn } else { -turn },
        );
        if let Self::Piece(piece) = self {
            piece.shape = piece.shape.mirrored();
        }
    }

    pub(super) fn turn(&mut self, centre: DVec2, degrees: f64) {
        let rotation = DVec2::from_angle(degrees.to_radians());
        // A zone stays square to the table, so it turns only by right angles.
        if !matches!(self, Self::Zone(_)) || degrees % 90.0 == 0.0 {
            self.carry(
                |at| (centre + rotation.rotate(at.truncate() - centre)).extend(at.z),
                |turn| turn + degrees,
            );
        }
    }

    /// Pulls one face outwards by so many inches, while the opposite one stays. `face` is a unit
    /// vector in its own axes.
    pub(super) fn stretch(&mut self, face: DVec3, inches: f64, unit: LengthUnit) {
        let before = self.bounds(unit);
        let size = (before.size + face.abs() * inches).max(face.abs() * SMALLEST) / unit.inches();
        match self {
            Self::Piece(piece) => piece.shape = piece.shape.resized(size),
            Self::Zone(zone) => {
                let low = DVec2::from(zone.from).min(zone.to.into());
                zone.from = low.into();
                zone.to = (low + size.truncate()).map(tidy).into();
            }
            Self::Marker(_) => return,
        }
        let fixed = -face.with_z(0.0) / 2.0;
        self.shift(before.at(fixed) - self.bounds(unit).at(fixed), unit);
    }

    /// Converts this thing for a map of another unit.
    pub fn convert(&mut self, from: LengthUnit, to: LengthUnit) {
        let factor = from.inches() / to.inches();
        self.carry(|at| at * factor, |turn| turn);
        if from != to
            && let Self::Piece(piece) = self
        {
            piece.shape = piece.shape.scaled(factor);
        }
    }
}
