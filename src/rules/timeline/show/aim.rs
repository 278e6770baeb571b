//! From a point on the table to a move.

use crate::engine::{Aim, Aimed, Shade};
use crate::geometry::movement::Area;
use crate::geometry::{Hex, Point};
use crate::rules::timeline::Battle;

struct Destinations {
    battle: Battle,
    ends: Vec<Hex>,
}

pub fn aim(battle: &Battle) -> Option<Box<dyn Aim>> {
    let (unit, hexes, _) = battle.open_move().ok()?;
    Some(Box::new(Destinations {
        battle: battle.clone(),
        ends: battle.destinations(unit, hexes),
    }))
}

impl Aim for Destinations {
    fn shades(&self) -> Vec<Shade> {
        let board = self.battle.board();
        vec![Shade {
            area: Area::of_hexes(board.grid, &self.ends, |hex| board.height(hex)),
            risky: false,
        }]
    }

    fn aim(&self, pointer: Point, _: bool) -> Aimed {
        let grid = self.battle.board().grid;
        let Some(wish) = grid.hex_at(pointer.plan()) else {
            return Aimed::default();
        };
        let away = |hex: &&Hex| grid.centre(**hex).distance(pointer.plan());
        let nearest = self.ends.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
        let objection = self.battle.plan(&self.battle.move_to(wish)).err();
        let end = if objection.is_none() {
            Some(&wish)
        } else {
            nearest
        };
        let command = end.map(|&hex| self.battle.move_to(hex));
        Aimed { command, objection }
    }
}
