//! Whether a battle from a file is one that the rules can work with.

use super::agenda::TURNS;
use super::card::Troop;
use super::rule_set::fieldable;
use super::shooting::Attack;
use super::state::{LARGEST_TEAM, Soldier};
use super::{Battle, Step, UnitId, ground};
use crate::engine::{FollowsAgenda, MOST_DICE, MOST_MODELS, PieceId, Player};
use crate::geometry::DVec2;
use crate::rules::require;

pub fn battle(battle: &Battle) -> Result<(), String> {
    ground::validate(&battle.map)
        .and(ground::playable(&battle.map))
        .map_err(|fault| fault.cause)?;
    let [one, two] = &battle.sides;
    require(
        one.zone < 2 && two.zone == 1 - one.zone && battle.turn <= TURNS,
        "there is no such zone or turn",
    )?;
    for side in &battle.sides {
        for card in &side.platoon.cards {
            card.validate()
                .map_err(|fault| format!("{}: {fault}", card.name))?;
        }
        fieldable(&side.platoon)?;
    }

    check_models(battle)?;
    check_units(battle)?;
    check_pending(battle)
}

/// The squad on one of a player's cards, if there is such a card and it is a squad.
fn troop(battle: &Battle, owner: Player, card: u8) -> Option<&Troop> {
    battle.sides[owner]
        .platoon
        .cards
        .get(usize::from(card))?
        .troop()
}

fn check_models(battle: &Battle) -> Result<(), String> {
    require(
        battle.soldiers.len() <= 4 * MOST_MODELS,
        "there are too many models",
    )?;
    for &Soldier {
        owner,
        profile: (card, index),
        squad,
        at,
        ..
    } in &battle.soldiers
    {
        let described =
            troop(battle, owner, card).is_some_and(|troop| usize::from(index) < troop.models.len());
        require(
            described && troop(battle, owner, squad).is_some(),
            "a model has no card",
        )?;
        let on_table = |at: DVec2| at.clamp(DVec2::ZERO, battle.map.terrain.size()) == at;
        require(
            at.is_none_or(|at| on_table(at.plan())),
            "a model is off the table",
        )?;
    }
    Ok(())
}

fn check_units(battle: &Battle) -> Result<(), String> {
    let mut listed = vec![0; battle.soldiers.len()];
    for player in Player::BOTH {
        let side = &battle.sides[player];
        require(
            side.teams
                .len()
                .max(side.lines.len())
                .max(side.written.len())
                <= MOST_MODELS,
            "there are too many units",
        )?;
        for team in &side.teams {
            let most = if team.strength == 0 && battle.turn == 0 {
                MOST_MODELS
            } else {
                LARGEST_TEAM
            };
            require(
                troop(battle, player, team.squad).is_some() && team.members.len() <= most,
                "a unit cannot be",
            )?;
            for &id in team.members.iter().chain(&team.fallen) {
                require(
                    battle.has(id) && battle[id].owner == player,
                    "a unit has a model that is not its side's",
                )?;
                let present = battle[id].at.is_some();
                let alive = team.members.contains(&id);
                let waiting = battle.turn == 0 && !present;
                require(
                    alive == (battle.left(id) > 0),
                    "a model is both alive and dead",
                )?;
                require(
                    waiting || present == (alive && team.aboard.is_none()),
                    "a model is not where its unit is",
                )?;
                listed[id.index()] += 1;
            }
        }
        let living = |letter| battle.leader(UnitId(player, letter)).is_some();
        require(
            side.teams.iter().filter_map(|team| team.aboard).all(living),
            "a unit is in a transport that is gone",
        )?;
        require(
            side.lines.iter().filter_map(|line| line.unit).all(living),
            "a line is for a unit that is gone",
        )?;
    }
    require(
        listed.iter().all(|&count| count == 1),
        "a model is in no unit, or in two",
    )
}

/// Checks what is under way: the acting unit, the barrages and the agenda.
fn check_pending(battle: &Battle) -> Result<(), String> {
    require(
        battle
            .acting
            .is_none_or(|(unit, _)| battle.team(unit).is_some()),
        "the acting unit is not there",
    )?;
    require(
        battle.barrages.iter().all(|barrage| battle.has(barrage.by)),
        "a barrage has no gun",
    )?;
    require(
        battle.agenda.iter().all(|step| is_sound(battle, step)),
        "a step names something that is not there",
    )?;
    require(
        battle.agenda.first().is_some_and(|step| battle.asks(step)),
        "nothing is being asked",
    )
}

/// Whether everything that a step names exists.
fn is_sound(battle: &Battle, step: &Step) -> bool {
    let unit = |unit: UnitId| battle.team(unit).is_some();
    let piece = |id: PieceId| battle.has(id);
    let attack = |attack: &Attack| {
        let marks =
            attack.marks.len() <= LARGEST_TEAM && attack.marks.iter().all(|mark| piece(mark.piece));
        marks
            && piece(attack.by)
            && piece(attack.declared.piece)
            && unit(attack.target)
            && (1..=MOST_DICE).contains(&attack.dice)
    };
    // A split moves the letters that come after it.
    let settled = !battle
        .agenda
        .iter()
        .any(|step| matches!(step, Step::Split(..)));
    match *step {
        Step::Split(..) => {
            battle.turn == 0
                && battle.acting.is_none()
                && battle.sides.iter().all(|side| side.lines.is_empty())
        }
        Step::RollOff(_) | Step::Choose(..) | Step::Muster(_) | Step::Over(_) => true,
        _ if !settled => false,
        Step::Deploy(own)
        | Step::Watch(own)
        | Step::Morale { unit: own, .. }
        | Step::Reroll { unit: own, .. } => unit(own),
        Step::Adjust(ref halt) => {
            let arrival = halt
                .arrival
                .is_none_or(|(number, ..)| battle.footprint(number).is_some());
            unit(halt.unit) && halt.from.iter().all(|&(id, _)| piece(id)) && arrival
        }
        Step::Transfer { from, to } | Step::Melee([from, to]) => {
            unit(from) && unit(to) && from != to
        }
        Step::Shoot {
            unit: own, only, ..
        } => unit(own) && only.is_none_or(unit),
        Step::Hit(ref own) | Step::Declare(ref own) | Step::Wound(ref own) => attack(own),
        Step::Retarget(order) | Step::Order(order) => order < 2,
        Step::Write(_) | Step::Line(_) | Step::Blank(_) | Step::Begin | Step::End => true,
    }
}
