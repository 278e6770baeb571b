//! Lengths, terrain, distance, sight and movement. Nothing here knows a rule set.
//!
//! x runs across the table, y along it and z up, from a corner. Rules compare exact [`Length`]s;
//! the algorithms inside work in `f64` inches and round once, on the way out.

mod base;
mod contour;
mod disc;
mod footprint;
mod hex;
mod length;
pub mod mesh;
mod model;
pub mod movement;
mod outline;
pub mod overland;
mod reshape;
mod rim;
mod shape;
pub mod sight;
mod solid;
mod terrain;

pub use base::{Base, BaseShape, Facing, LEAST_MILLIMETRES, TypedBase};
pub use disc::Disc;
pub use footprint::Footprint;
pub use hex::{Flank, Grid, Hex, column_letters};
pub use length::{Length, LengthUnit, decimals_apart};
pub use model::{Body, Model, Point};
pub use outline::{Line, Outline, clip, convex_hull, sides, signed_area};
pub use parry3d::glamx::{DVec2, DVec3};
pub use reshape::tidy;
pub use rim::Rim;
pub use shape::{Block, Opening, Placement, Shape, Side};
pub use solid::{Solid, Top};
pub use terrain::Terrain;

/// [`Length::CONTACT`] in inches: things this close are touching, not overlapping.
const CONTACT: f64 = Length::CONTACT.as_inches();
