//! Sight by hexes. The rule, the preview and the sight tool all go through [`blocks`].

use super::Battle;
use crate::content::{Board, Map};
use crate::engine::{DecidesSight, Glance, Grounds, HexSight, Note, PieceView, Tone};
use crate::geometry::sight::Verdict;
use crate::geometry::{Flank, Hex};
use crate::library::RuleSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Block {
    Ground,
    Enemy,
}

/// What a hex on the line does to it. `enemy` tells where the looker's enemies' units stand.
fn blocks(board: &Board, ends: [Hex; 2], hex: Hex, enemy: &impl Fn(Hex) -> bool) -> Option<Block> {
    let [from, to] = ends.map(|end| board.level(end));
    let level = board.cell(hex)?.level;
    if from == to && level == from {
        enemy(hex).then_some(Block::Enemy)
    } else {
        (level >= from.max(to)).then_some(Block::Ground)
    }
}

/// The side that a clear line takes where it runs between hexes, or else what blocks it.
fn trace(board: &Board, ends: [Hex; 2], enemy: impl Fn(Hex) -> bool) -> Result<Flank, Hex> {
    let blocker = |side| {
        let on_this_side = ends[0]
            .crossed(ends[1])
            .filter(|&(_, flank)| flank.is_none_or(|flank| flank == side));
        on_this_side
            .map(|(hex, _)| hex)
            .find(|&hex| blocks(board, ends, hex, &enemy).is_some())
    };
    let Some(left) = blocker(Flank::Left) else {
        return Ok(Flank::Left);
    };
    blocker(Flank::Right).map_or(Ok(Flank::Right), |_| Err(left))
}

/// Checks sight between two hexes. The error is a hex that blocks it.
pub fn sees(board: &Board, ends: [Hex; 2], enemy: impl Fn(Hex) -> bool) -> Result<(), Hex> {
    if ends[0].distance(ends[1]) <= 1 {
        Ok(())
    } else {
        trace(board, ends, enemy).map(drop)
    }
}

/// The rule as the commands and the tools ask it.
#[derive(Debug, PartialEq)]
pub struct Sight;

/// The board and the hexes that two models stand in, unless one is off it.
fn ends<'a>(glance: &Glance<'a>) -> Option<(&'a Board, [Hex; 2])> {
    let board = glance.map.board.as_ref()?;
    let from = board.grid.hex_at(glance.from.at.plan())?;
    let to = board.grid.hex_at(glance.to.at.plan())?;
    Some((board, [from, to]))
}

impl DecidesSight for Sight {
    fn game(&self) -> Option<&'static str> {
        Some(Battle::TITLE)
    }

    fn id(&self) -> &str {
        super::NAME
    }

    fn effect(&self, verdict: Verdict) -> &'static str {
        if verdict == Verdict::Blocked {
            "It cannot be attacked"
        } else {
            "It can be attacked, if it is in range"
        }
    }

    fn verdict(&self, glance: &Glance) -> Verdict {
        let is_seen =
            ends(glance).is_some_and(|(board, ends)| sees(board, ends, |_| false).is_ok());
        if is_seen {
            Verdict::Clear
        } else {
            Verdict::Blocked
        }
    }

    fn grounds(&self, glance: &Glance) -> Grounds {
        let Some((board, ends)) = ends(glance) else {
            return Grounds {
                reasons: vec!["Nothing that is off the board sees or is seen.".into()],
                ..Grounds::default()
            };
        };
        let hexes = explain(board, &[], ends);
        Grounds {
            reasons: hexes.reasons.clone(),
            hexes: Some(hexes),
            ..Grounds::default()
        }
    }

    fn goes_by_hexes(&self) -> bool {
        true
    }

    fn between_hexes(&self, map: &Map, pieces: &[PieceView], ends: [Hex; 2]) -> Option<HexSight> {
        Some(explain(map.board.as_ref()?, pieces, ends))
    }
}

/// Explains sight hex by hex. The enemies are the opponents of the unit that looks, or if there is
/// none, the side of the unit that is seen.
fn explain(board: &Board, pieces: &[PieceView], ends: [Hex; 2]) -> HexSight {
    let unit_at = |hex| {
        pieces.iter().find(|piece| {
            piece.owner.is_some()
                && piece.at.and_then(|at| board.grid.hex_at(at.plan())) == Some(hex)
        })
    };
    let foe = unit_at(ends[0])
        .map(|piece| piece.owner.map(|owner| owner.other()))
        .or(unit_at(ends[1]).map(|piece| piece.owner));
    let enemy = |hex| unit_at(hex).is_some_and(|unit| Some(unit.owner) == foe);
    let traced = trace(board, ends, enemy);
    let [from, to] = ends.map(|end| board.level(end));

    let mut crossed: Vec<_> = ends[0]
        .crossed(ends[1])
        .filter(|&(hex, _)| board.cell(hex).is_some())
        .collect();
    crossed.sort_by_key(|&(hex, _)| ends[0].distance(hex));
    let describe = |&(hex, flank): &(Hex, Option<Flank>)| {
        let level = board.level(hex);
        let who = unit_at(hex).map_or("", |unit| &unit.name);
        let note = match blocks(board, ends, hex, &enemy) {
            Some(_) if flank.is_some() && traced.is_ok() => Note::new(
                Tone::Caution,
                "would block it, but the line may take the other side",
            ),
            Some(Block::Ground) => Note::new(Tone::Bad, format!("blocks it: level {level}")),
            Some(Block::Enemy) => Note::new(
                Tone::Bad,
                format!("blocks it: {who}, an enemy level with both"),
            ),
            None if enemy(hex) => Note::new(
                Tone::Good,
                format!("is clear: {who} is too low, at level {level}"),
            ),
            None if who.is_empty() => Note::new(Tone::Good, format!("is clear: level {level}")),
            None => Note::new(Tone::Good, format!("is clear: {who} is no enemy")),
        };
        (hex, note)
    };

    let mut reasons = vec![match ends[0].distance(ends[1]) {
        ..=1 => "They are next to each other, so no sight is needed.".into(),
        _ if from == to => {
            format!(
                "Both are at level {from}. Higher ground blocks, and so does an enemy at that level."
            )
        }
        _ => format!(
            "From level {from} to level {to}. Whatever is at level {} or above blocks.",
            from.max(to)
        ),
    }];
    if crossed.iter().any(|(_, flank)| flank.is_some()) {
        reasons.push(
            "The line runs exactly between hexes, so it takes the side that the attacker prefers."
                .into(),
        );
    }
    if traced.is_ok() {
        let ground = super::attack::ground(board, ends).map(super::show::modifier);
        reasons.extend(ground.map(|words| format!("{words}.")));
    }
    let verdict = if traced.is_ok() {
        Verdict::Clear
    } else {
        Verdict::Blocked
    };
    HexSight {
        verdict,
        reasons,
        hexes: crossed.iter().map(describe).collect(),
    }
}
