//! The pictures and the tiles that the screens around a battle are made of.

mod game_tile;
mod map_picture;
mod pictures;
mod ranks;
pub mod tile;

pub use game_tile::GameTile;
pub use map_picture::map_picture;
pub use pictures::{Pictures, plugin};
pub use ranks::{BattleOutline, Ranks, SquadTile};
