//! What a piece is built of, by its look and its shape.

use super::super::carving::{Finish, Jitter, Surface};
use super::super::paint::Ground;
use super::Manner;
use crate::content::{Look, Piece, Scenery};
use crate::geometry::{DVec3, Shape};

/// A block of sandstone that is wider than this each way is a cliff, and not masonry. In inches.
const WIDEST_MASONRY: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Palette {
    pub wall: Surface,
    pub top: Surface,
    /// Copings, sills, frames and posts.
    pub trim: Surface,
    /// The stones at its foot.
    pub chips: Surface,
}

impl Palette {
    pub fn of(piece: &Piece, manner: Manner, jitter: &mut Jitter) -> Self {
        let own = Finish::Plain.coloured(piece.look.colour());
        let own = own.shaded(jitter.between(0.58, 0.72));
        let stone = Finish::Plain.coloured([172, 162, 142]);
        let grit = Finish::Plain.coloured([118, 110, 98]);
        let is_round = matches!(piece.shape, Shape::Cylinder { .. });
        let is_fence = matches!(piece.shape, Shape::Wall { .. });
        let is_natural = match piece.shape {
            Shape::Prism { .. } | Shape::Blocks { .. } => true,
            Shape::Box { size } => {
                DVec3::from(size).truncate().min_element() * manner.unit.inches() > WIDEST_MASONRY
            }
            _ => false,
        };
        let of = |wall: Surface, top: Surface, trim: Surface| Self {
            wall,
            top,
            trim,
            chips: grit.mixed(own, 0.5),
        };

        match piece.look {
            Look::Concrete => {
                let concrete = own.shaded(0.85).with(Finish::Concrete);
                of(concrete, concrete, own.shaded(1.1))
            }
            Look::Brick => {
                let paving = stone.shaded(0.62).with(Finish::Paving);
                of(own.shaded(0.85).with(Finish::Brick), paving, stone)
            }
            Look::Sandstone if is_natural => {
                let cliff = own.shaded(0.72).with(Finish::Strata);
                of(cliff, cliff.with(Finish::Rock), own)
            }
            Look::Sandstone => {
                let paving = own.shaded(0.72).with(Finish::Paving);
                of(
                    own.shaded(0.85).with(Finish::Ashlar),
                    paving,
                    own.shaded(1.1),
                )
            }
            Look::Steel | Look::Rust => {
                let plate = own.mixed(grit, 0.22).shaded(1.15).with(Finish::Plate);
                let is_ribbed = !is_round && !is_natural;
                let wall = if is_ribbed {
                    plate.with(Finish::Corrugated)
                } else {
                    plate
                };
                of(wall, plate, own.shaded(0.55))
            }
            Look::Wood => {
                let planks = own.with(Finish::Planks);
                let is_upright = is_round || is_fence;
                let wall = if is_upright {
                    planks.with(Finish::Palings)
                } else {
                    planks
                };
                of(wall, planks, own.shaded(0.5))
            }
            Look::Rock => {
                let rock = own.mixed(local_rock(manner.setting.scenery), 0.6);
                let is_layered = manner.setting.scenery == Scenery::Desert;
                let finish = if is_layered {
                    Finish::Strata
                } else {
                    Finish::Rock
                };
                of(rock.with(finish), rock.shaded(1.1).with(Finish::Rock), rock)
            }
            // Turf, and the sides of any flat piece that is thick enough to have them.
            _ => {
                let grass = match manner.setting.ground() {
                    Ground::Meadow => Finish::Plain.coloured(manner.setting.mat),
                    _ => own,
                };
                of(Finish::Strata.coloured([104, 82, 58]), grass, own)
            }
        }
    }
}

fn local_rock(scenery: Scenery) -> Surface {
    Finish::Rock.coloured(match scenery {
        Scenery::Industrial => [112, 110, 104],
        Scenery::Desert => [156, 104, 72],
        Scenery::Frozen => [100, 106, 118],
    })
}
