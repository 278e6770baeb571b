//! One line on what an answer is good for.

use super::words;
use crate::engine::{Odds, PieceId};
use crate::geometry::{LengthUnit, Model};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::bot::attack_worth;
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Ask, Battle, Effect, Event, Role, show};

pub fn reason(battle: &Battle, Plan(deed): &Plan, unit: LengthUnit) -> String {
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
        Deed::Tokens { ref tokens, .. } => {
            let is_move = |effect| matches!(effect, Effect::Move(_));
            let moves = |&&(id, token): &&(PieceId, u8)| {
                battle[id].card.tokens[usize::from(token)]
                    .does
                    .iter()
                    .any(|action| is_move(action.effect))
            };
            match (tokens.iter().filter(moves).count(), tokens.len()) {
                (0, _) => {
                    "nobody gains as much by moving as by using a token where it stands".into()
                }
                (movers, all) if movers == all => "every unit has somewhere better to be".into(),
                (movers, all) => format!(
                    "{movers} of {all} have somewhere better to be; the rest do more by staying"
                ),
            }
        }
        Deed::Activate(id) => format!("{} gains most from going first", name(id)),
        Deed::Target { target, action, .. } => {
            let effect = show::rules_text::passing_effect(action.effect, action.lasts, unit);
            format!("{} {effect}, which counts for most there", name(target))
        }
        Deed::Smoke(_) => "smoke here stands between you and the nearest enemy gun".into(),
        Deed::Mine { .. } => "a mine here is nearer to their way than to yours".into(),
        Deed::Deploy { .. } => "this is near the objective, with room between friends".into(),
        Deed::Turret { .. } => "this spot has the best view of the objective".into(),
        Deed::PlacesFirst { .. } => "whoever places second has seen more".into(),
        Deed::Side { .. } => "keep to your own side of the table".into(),
        _ if matches!(battle.asking, Ask::ByHand { .. }) => "do as the card says, and go on".into(),
        _ => "nothing on offer does more good than harm".into(),
    };
    words::sentence(&reason)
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
    let enemies = battle.enemies_of(id);
    let threats = enemies.filter(|&(foe, _, from)| {
        battle
            .attacks_between((from, there), foe, id)
            .next()
            .is_some()
    });
    match threats.count() {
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
