//! Whether a battle from a file is one that the rules can work with.

use super::agenda::{Moment, Step};
use super::attack::Attack;
use super::order::PHASES;
use super::referee::MOST_TOKENS;
use super::rule_set::{MOST_MACHINES, MOST_TACTICS};
use super::{Battle, Card, TokenKind, scenario};
use crate::engine::{FollowsAgenda, MOST_DICE, PieceId, Player};
use crate::rules::require;

pub fn battle(battle: &Battle) -> Result<(), String> {
    let mut slots = battle.sides.iter().flat_map(|side| &side.deck);
    require(
        slots.all(|slot| slot.card.is_some()),
        "a deck holds what is no Tactics card",
    )?;
    known_battle(battle)
}

/// Checks a battle in which some cards may be hidden.
pub fn known_battle(battle: &Battle) -> Result<(), String> {
    scenario::validate(&battle.map)
        .and(scenario::playable(&battle.map))
        .map_err(|fault| fault.cause)?;
    let sound = |card: &Card| {
        card.validate()
            .map_err(|fault| format!("{}: {fault}", card.name))
    };
    for unit in &battle.units {
        require(unit.card.machine().is_some(), "a unit's card is no machine")?;
        sound(&unit.card)?;
        require(
            unit.left() > 0,
            "a unit has no hit points left, but was not defeated",
        )?;
    }
    for player in Player::BOTH {
        let units = battle
            .units
            .iter()
            .filter(|unit| unit.owner == player)
            .count();
        let deck = &battle.sides[player].deck;
        require(
            (1..=MOST_MACHINES).contains(&units) && deck.len() <= MOST_TACTICS,
            "a side has too few or too many cards",
        )?;
        for card in deck.iter().filter_map(|slot| slot.card.as_ref()) {
            require(
                card.tactic().is_some(),
                "a deck holds what is no Tactics card",
            )?;
            sound(card)?;
        }
        require(
            battle.owned(player, TokenKind::Base).next().is_some(),
            "a side has no Base",
        )?;
    }
    require(
        battle.tokens.len() <= MOST_TOKENS && battle.bag.len() <= u8::MAX.into(),
        "there are too many markers",
    )?;
    let hexes = battle
        .units
        .iter()
        .map(|unit| unit.at)
        .chain(battle.tokens.iter().map(|token| token.at));
    require(
        hexes
            .flatten()
            .all(|hex| battle.board().cell(hex).is_some()),
        "a piece is off the board",
    )?;

    require(
        usize::from(battle.phase) <= PHASES.len(),
        "there is no such Phase",
    )?;
    if let Some(turn) = &battle.turn {
        require(
            battle.unit(turn.unit).is_some_and(|unit| unit.at.is_some()),
            "the active unit is not on the board",
        )?;
        require(
            turn.boons.iter().all(|boon| boon.is_sane()) && !(turn.deploying && turn.paid),
            "the activation cannot be",
        )?;
    }
    let settled = |id| {
        battle
            .turn
            .as_ref()
            .is_none_or(|turn| turn.unit != id || !turn.deploying)
    };
    for (id, hex) in battle
        .units()
        .filter_map(|(id, unit)| Some((id, unit.at?)))
        .filter(|&(id, _)| settled(id))
    {
        require(
            battle.may_stand(id, hex).is_ok(),
            "a unit stands where it cannot",
        )?;
    }
    require(
        battle.agenda.iter().all(|step| names_pieces(battle, step)),
        "a step names a piece that is not there",
    )?;
    let asking = battle
        .agenda
        .first()
        .map_or(battle.turn.is_some(), |step| battle.asks(step));
    let way_out = |unit| !battle.agenda.is_empty() || settled(unit) || battle.can_get_out(unit);
    require(
        asking && battle.active().is_none_or(way_out),
        "nothing is being asked",
    )
}

fn names_pieces(battle: &Battle, step: &Step) -> bool {
    let unit = |id: PieceId| battle.unit(id).is_some();
    let piece = |id: PieceId| unit(id) || battle.token(id).is_some();
    let attack = |attack: &Attack| {
        let sane = attack.weapon.validate().is_ok()
            && attack.modifiers.iter().all(|&(_, effect)| effect.is_sane());
        unit(attack.unit) && attack.targets().all(piece) && sane
    };
    match *step {
        Step::Chance(_, moment) | Step::Hand(_, Some(moment)) => match moment {
            Moment::Declared { unit: id, target } | Moment::Resolved { unit: id, target } => {
                unit(id) && piece(target)
            }
            Moment::Approach(id) => unit(id),
        },
        Step::Move(id, _) | Step::Upgrade(id) => unit(id),
        Step::Strike(ref own) => attack(own),
        Step::Reroll(ref own, dice) => attack(own) && (1..=MOST_DICE).contains(&dice),
        Step::Effect {
            effect, own, foe, ..
        } => effect.is_sane() && unit(own) && foe.is_none_or(piece),
        Step::Draw(..)
        | Step::RollOff
        | Step::SetUp
        | Step::Begin
        | Step::Hand(_, None)
        | Step::Dash
        | Step::Over(_) => true,
    }
}
