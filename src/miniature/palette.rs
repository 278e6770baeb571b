//! The colours that the miniatures share with the window's panels.

use crate::engine::figure::Rgb;
use crate::engine::{Icon, Player};

pub const ACCENT: Rgb = [0xE9, 0xD8, 0xAE];
pub const POINTS: Rgb = [0xF5, 0xCE, 0x2E];

/// The colour of a player's pieces, or of those that are nobody's.
pub const fn side(player: Option<Player>) -> Rgb {
    match player {
        Some(Player::One) => [0x56, 0xB4, 0xE9],
        Some(Player::Two) => [0xE6, 0x9F, 0x00],
        Some(Player::Three) => [0x4C, 0xD6, 0xA0],
        Some(Player::Four) => [0xF0, 0x96, 0xC8],
        Some(Player::Five) => [0xF0, 0xE4, 0x42],
        Some(Player::Six) => [0xB8, 0xA8, 0xFF],
        None => [0xEC, 0xE9, 0xE2],
    }
}

/// The colour of a mine or a pickup, and of its blast.
pub fn hazard(icon: Icon) -> Rgb {
    match icon {
        Icon::Sticky => [0x9B, 0xD1, 0x4B],
        Icon::Cargo => POINTS,
        Icon::Smoke => [0xD8, 0xDC, 0xE2],
        Icon::Stun | Icon::Unknown | Icon::Power => [0xC0, 0x8C, 0xFF],
        Icon::Energy | Icon::Guard => [0x5C, 0xF0, 0xC8],
        _ => [0xFF, 0x5A, 0x48],
    }
}
