//! One line on what an answer is good for.

use super::motive::{attackers, motive};
use super::words;
use crate::engine::{Odds, PieceId};
use crate::geometry::{LengthUnit, Model};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::bot::attack_worth;
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Action, Ask, Battle, Effect, Event, Phase, Role, Whom, show};

pub fn reason(battle: &Battle, plan: &Plan, unit: LengthUnit) -> String {
    let Plan(deed) = plan;
    let with_motive = |advice: &str| match motive(battle, plan) {
        Some(motive) => format!("{advice}: {motive}"),
        None => advice.into(),
    };
    let name = |id: PieceId| battle[id].name();
    let reason = match *deed {
        Deed::Move(ref journey) => {
            let piece = &battle[journey.unit];
            let facing = journey.turn.map_or(piece.facing, |turn| turn.facing);
            let there = journey
                .track
                .end()
                .map(|at| piece.model_at(at).turned_to(facing));
            format!(
                "go {}: {}",
                unit.show(journey.track.cost),
                standing(battle, journey.unit, there, unit)
            )
        }
        Deed::Decline(Event::Stayed(id)) => {
            format!("stay: {}", standing(battle, id, battle[id].model(), unit))
        }
        Deed::Attack { ref attack, .. } => self::attack(battle, attack),
        Deed::Tokens { ref tokens, .. } => self::tokens(battle, tokens),
        Deed::Activate(id) => going_first(battle, id),
        Deed::Target { target, action, .. } => {
            let effect = show::rules_text::passing_effect(action.effect, action.lasts, unit);
            let aim = motive(battle, plan).map(|motive| format!(": {motive}"));
            format!("{} {effect}{}", name(target), aim.unwrap_or_default())
        }
        Deed::Teleport { unit: id, there } => {
            format!("teleport here: {}", standing(battle, id, Some(there), unit))
        }
        Deed::Summon { ref newcomer, .. } => format!(
            "summon one {} here: it costs nothing, and adds a unit to the fight",
            newcomer.card.name
        ),
        Deed::Smoke(_) => with_motive("place the smoke here"),
        Deed::Mine { .. } => with_motive("lay the mine here"),
        Deed::Deploy { .. } => "this is near the objective, with room between friends".into(),
        Deed::Turret { .. } => "this spot has the best view of the objective".into(),
        Deed::PlacesFirst { .. } => "whoever places second has seen more".into(),
        Deed::Side { .. } => "keep to your own side of the table".into(),
        _ => declining(battle).into(),
    };
    words::sentence(&reason)
}

fn declining(battle: &Battle) -> &'static str {
    match battle.asking {
        Ask::ByHand { .. } => "do as the card says, and go on",
        Ask::Smoke { .. } => "place no smoke: it would not hinder their guns more than yours",
        Ask::Mine { .. } => "lay no mine: it would not hinder them more than you",
        _ => "nothing on offer does more good than harm",
    }
}

/// Names the tokens that do more than move, since those are the choices that need explaining.
fn tokens(battle: &Battle, tokens: &[(PieceId, u8)]) -> String {
    const MOST_NAMED: usize = 3;
    let mut special = Vec::new();
    for &(id, index) in tokens {
        let token = &battle[id].card.tokens[usize::from(index)];
        let only_moves = |action: &Action| {
            action.to == Whom::Itself
                && matches!(action.effect, Effect::Move(_) | Effect::IgnoreTerrain)
        };
        if token.does.is_empty() || !token.does.iter().all(only_moves) {
            special.push(format!("{} for {}", token.name, battle[id].name()));
        }
    }
    let movers = tokens.len() - special.len();
    if special.is_empty() {
        return "every unit gains more by moving than by its other tokens".into();
    }
    let unnamed = special.len().saturating_sub(MOST_NAMED);
    special.truncate(MOST_NAMED);
    let mut reason = format!("worth more now than a plain move: {}", special.join(", "));
    if unnamed > 0 {
        reason += &format!(", and {unnamed} more");
    }
    match movers {
        0 => reason,
        1 => reason + "; the other unit moves",
        _ => reason + "; the others move",
    }
}

fn going_first(battle: &Battle, id: PieceId) -> String {
    let name = battle[id].name();
    let attacks = battle.attacks(id);
    let best = attacks.max_by(|a, b| attack_worth(battle, a).total_cmp(&attack_worth(battle, b)));
    match best.filter(|_| battle.phase == Phase::Combat) {
        Some(attack) => format!(
            "{name} first, to attack {} before the others choose their targets",
            battle[attack.target].name()
        ),
        None => format!("{name} first, so that the others can act on where it ends up"),
    }
}

fn attack(battle: &Battle, attack: &Attack) -> String {
    let target = &battle[attack.target];
    let odds = attack.odds();
    let wound = Odds::percent(odds.at_least(1));
    let destroy = Odds::percent(odds.at_least(target.hit_points_left().into()));
    if let Role::Mine(_) = target.role {
        return format!(
            "shoot {}: {wound} to set it off beside the enemy",
            target.name()
        );
    }
    let holds = target.is_unit()
        && target
            .model()
            .is_some_and(|model| battle.is_at_objective(model));
    let place = if holds { ", at the objective" } else { "" };
    format!(
        "attack {}{place}: {wound} to wound it, and {destroy} to destroy it",
        target.name()
    )
}

fn standing(battle: &Battle, id: PieceId, there: Option<Model>, unit: LengthUnit) -> String {
    let Some(there) = there else {
        return String::new();
    };
    let objective = progress(battle, id, there, unit);
    let attacks = battle
        .attacks_from(there, id)
        .map(|attack| (attack_worth(battle, &attack), attack.target));
    let target = attacks
        .filter(|&(worth, _)| worth > 0.0)
        .max_by(|(a, _), (b, _)| a.total_cmp(b));
    let target = target
        .map(|(_, target)| format!(", can attack {}", battle[target].name()))
        .unwrap_or_default();
    match attackers(battle, id, there) {
        0 => format!("{objective}{target}, and no enemy can attack it as they stand"),
        1 => format!("{objective}{target}, and one enemy can attack it"),
        many => format!("{objective}{target}, and {many} enemies can attack it"),
    }
}

/// What a unit that stands there does towards winning.
fn progress(battle: &Battle, id: PieceId, there: Model, unit: LengthUnit) -> String {
    if !battle.arrivals(id, there).is_empty() {
        return "it scores in this zone".into();
    }
    if battle.errands(id).next().is_some() {
        return "it is on its way to its zone".into();
    }
    let prizes = battle.prizes().into_iter();
    let Some(nearest) = prizes.min_by_key(|&prize| there.distance(prize)) else {
        return "it is in the fight".into();
    };
    let name = if battle.objectives().contains(&nearest) {
        "the objective"
    } else {
        "the cargo"
    };
    let mut enemies = battle.enemy_units_of(id);
    if !battle.in_contact(there, nearest) {
        format!("it is {} from {name}", unit.show(there.distance(nearest)))
    } else if enemies.any(|(_, _, enemy)| battle.in_contact(enemy, nearest)) {
        format!("it contests {name}")
    } else {
        format!("it holds {name}")
    }
}
