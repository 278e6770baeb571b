//! How a scenario treats each side, for Checks.

use std::collections::HashMap;

use super::sight::sees;
use crate::content::{Board, Footing};
use crate::engine::{Player, ZoneReview};
use crate::geometry::{Body, Hex, Length};

/// How many hexes from a Base still count as its side's home.
const HOME: u32 = 2;

/// The figures of both sides, given how many steps each hex is from their Bases.
pub fn sides(board: &Board, steps: &[HashMap<Hex, u32>; 2], objectives: &[Hex]) -> Vec<ZoneReview> {
    let homes = steps.each_ref().map(|steps| home(board, steps));
    let review = |(player, name): (Player, &str)| {
        let own = &homes[player];
        let is_seen = |&&hex: &&Hex| {
            let mut enemies = homes[player.other()].iter();
            enemies.any(|&eye| sees(board, [eye, hex], |_| false).is_ok())
        };
        let walks = objectives.iter().filter_map(|hex| steps[player].get(hex));
        let in_inches = |&hexes: &u32| Length::from_inches(f64::from(hexes) * board.grid.across);
        let post = |&hex: &Hex| Body::STANDARD.at(board.point(hex));
        ZoneReview {
            zone: name.into(),
            walk: walks.min().map(in_inches),
            exposed: own.iter().filter(is_seen).count() as f64 / own.len().max(1) as f64,
            posts: own.iter().map(post).collect(),
        }
    };
    let players = Player::BOTH.into_iter().zip(["First", "Second"]);
    players.map(review).collect()
}

fn home(board: &Board, steps: &HashMap<Hex, u32>) -> Vec<Hex> {
    let open = board
        .cells()
        .filter(|(_, cell)| cell.footing != Footing::Impassable);
    open.map(|(hex, _)| hex)
        .filter(|hex| steps.get(hex).is_some_and(|&steps| steps <= HOME))
        .collect()
}
