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
            .is_some_and(|model| battle.in_contact(model, battle.objective()));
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
    let enemy = battle.player_of(id).other();
    let objective = match battle.in_contact(there, battle.objective()) {
        true if battle.at_objective()[enemy] => "it contests the objective".into(),
        true => "it holds the objective".into(),
        false => format!(
            "it is {} from the objective",
            unit.show(there.distance(battle.objective()))
        ),
    };
    let attacks = battle
        .attacks_from(there, id)
        .map(|attack| (attack_worth(battle, &attack), attack.target));
    let target = attacks
        .filter(|&(worth, _)| worth > 0.0)
        .max_by(|(a, _), (b, _)| a.total_cmp(b));
    let target = target
        .map(|(_, target)| format!(", can attack {}", battle[target].name()))
        .unwrap_or_default();
    let enemies = battle
        .on_table()
        .filter(|(_, piece, _)| piece.owner() == Some(enemy));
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
