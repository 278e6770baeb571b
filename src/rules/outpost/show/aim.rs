//! From a point on the table to a move or a placement.

use crate::engine::{Aim, PieceId};
use crate::geometry::movement::Area;
use crate::geometry::{DVec2, Hex};
use crate::rules::outpost::placing::Placing;
use crate::rules::outpost::{Battle, Kind, Step};
use crate::rules::pointing::Pointing;

pub fn aim(battle: &Battle) -> Option<Box<dyn Aim>> {
    match battle.step() {
        Step::Move(Some(unit)) => moving(battle, unit),
        Step::Place(id, why) => placing(battle, id, why),
        _ => None,
    }
}

/// The part of some rectangles where `holds` is true.
fn area(battle: &Battle, bounds: Vec<(DVec2, DVec2)>, holds: impl Fn(DVec2) -> bool) -> Area {
    let layout = battle.layout();
    let height = |at| battle.map.terrain.surface(at).z.as_inches();
    let Some(whole) = bounds
        .iter()
        .copied()
        .reduce(|(low, high), (other_low, other_high)| (low.min(other_low), high.max(other_high)))
    else {
        return Area::default();
    };
    if layout.hexes {
        let hexes: Vec<Hex> = layout
            .places(whole)
            .into_iter()
            .filter(|&at| holds(at))
            .filter_map(|at| layout.grid.hex_at(at))
            .collect();
        return Area::of_hexes(layout.grid, &hexes, |hex| height(layout.grid.centre(hex)));
    }
    Area::wherever(
        whole,
        |at| bounds.iter().any(|&(low, high)| at.clamp(low, high) == at) && holds(at),
        height,
    )
}

fn moving(battle: &Battle, unit: PieceId) -> Option<Box<dyn Aim>> {
    let walk = battle.walk(unit)?;
    let others = battle.posts();
    let own = battle.clone();
    let bounds = (
        walk.from.at - walk.budget - 0.1,
        walk.from.at + walk.budget + 0.1,
    );
    let reach = walk.reach();
    let open = |at| reach(at) && battle.footing(unit, at, &others).is_ok();
    let pointing = Pointing::within(area(battle, vec![bounds], open), move |at| {
        let command = own.move_to(unit, at)?;
        own.plan(&command).and(Ok(command))
    });
    let hexes = || {
        battle
            .layout()
            .places(bounds)
            .into_iter()
            .filter(|&at| open(at))
            .collect()
    };
    if battle.terms.hexes {
        pointing.among(hexes()).boxed()
    } else {
        pointing.boxed()
    }
}

fn placing(battle: &Battle, id: PieceId, why: Placing) -> Option<Box<dyn Aim>> {
    let placer = battle.placer(id, why);
    let own = battle.clone();
    let able = |builder| battle.may_build(id, builder).is_ok();
    let open =
        |at| placer(at).is_ok_and(|placed| why != Placing::Construct || able(placed.builder));
    let pointing = Pointing::within(area(battle, battle.bounds(id, why), open), move |at| {
        let command = own.placer(id, why)(at)?.command();
        own.plan(&command).and(Ok(command))
    });
    let exact = battle.terms.hexes || battle.kind(id) == Kind::Extractor;
    let spots = || {
        battle
            .spots(id, why)
            .map(|placed| placed.post.at)
            .filter(|&at| open(at))
            .collect()
    };
    if exact {
        pointing.among(spots()).boxed()
    } else {
        pointing.boxed()
    }
}
