//! The builder's odds: a battle of two machines on level ground, after their Setup abilities. Cover
//! is water.

use std::sync::{Arc, LazyLock};

use crate::content::{Board, Cell, Footing, Map, MapFile};
use crate::engine::{Duel, PieceId};
use crate::geometry::{Grid, Hex};
use crate::library::CardForm;
use crate::rules::timeline::card::{Kind, When};
use crate::rules::timeline::{Battle, Card, Squad, Tactic};

const ATTACKER: PieceId = PieceId(0);
const TARGET: PieceId = PieceId(1);

/// The attacker stands in the middle column, with dry ground on one side of it and water on the
/// other.
const DRY: i16 = 0;
const MIDDLE: i16 = 1;
const WET: i16 = 2;

static BOARD: LazyLock<Arc<Map>> = LazyLock::new(|| {
    const SIDE: i16 = 6;
    let cell = |hex| Cell {
        footing: if hex == Hex::new(WET, 0) {
            Footing::Water
        } else {
            Footing::Open
        },
        ..Cell::default()
    };
    let size = Grid::extent(SIDE, SIDE) * 2.0;
    let file = MapFile {
        hexes: Board::rows(SIDE, SIDE, cell),
        ..MapFile::new("Duel", size.into(), Vec::new())
    };
    Arc::new(Map::new(file).expect("a flat board is a sound map"))
});

pub fn duels(attacker: &Arc<Card>, target: &Arc<Card>) -> Vec<Duel> {
    if target.machine().is_none() {
        return Vec::new();
    }
    let (machine, weapons) = match &attacker.is {
        Kind::Machine(machine) => (
            attacker.clone(),
            machine
                .weapons
                .iter()
                .map(|weapon| (&weapon.name, weapon))
                .collect(),
        ),
        // Any machine may play an Attack card, so one with no abilities does.
        Kind::Tactic(Tactic::Attack(weapon)) => {
            (Arc::new(Card::blank()), vec![(&attacker.name, weapon)])
        }
        Kind::Tactic(_) => return Vec::new(),
    };
    let squads = [machine, target.clone()].map(|card| Squad {
        name: String::new(),
        cards: vec![card],
    });
    let mut battle = Battle::new(BOARD.clone(), Default::default(), squads);
    for id in [ATTACKER, TARGET] {
        let card = battle[id].card.clone();
        for ability in card.machine().iter().flat_map(|machine| &machine.abilities) {
            if ability.when == When::Setup {
                for &effect in &ability.does {
                    battle.affect(effect, id);
                }
            }
        }
    }
    let from = Hex::new(MIDDLE, 0);
    battle[ATTACKER].at = Some(from);
    let mut duels = Vec::new();
    for (name, weapon) in weapons {
        let mut odds = |column| {
            battle[TARGET].at = Some(Hex::new(column, 0));
            let attack = battle.plan_attack(ATTACKER, from, weapon, TARGET).ok()?;
            Some(battle.odds(&attack, TARGET))
        };
        if let Some(in_the_open) = odds(DRY) {
            duels.push(Duel {
                weapon: name.clone(),
                in_the_open,
                in_cover: odds(WET),
            });
        }
    }
    duels
}
