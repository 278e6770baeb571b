//! What an answer is good for: in a few words for the log, and in a line for a hint.

use super::preview::{label, preview};
use crate::engine::PieceId;
use crate::geometry::Hex;
use crate::rules::timeline::agenda::Step;
use crate::rules::timeline::attack::{Attack, GARRISON_VP};
use crate::rules::timeline::bot::{best_attack, best_dash, of_effect};
use crate::rules::timeline::plan::{Deed, Plan};
use crate::rules::timeline::{Battle, Effect, Status, TokenKind};

pub fn reason(battle: &Battle, plan: &Plan) -> String {
    let aim = match plan.deed {
        Deed::Ask(Step::Dash) => dash(battle),
        Deed::Ask(_) => return "Look at your hand, for a card that is worth playing now.".into(),
        Deed::Decline => return declining(battle).into(),
        Deed::End(_) => Some("since nothing else that it can do would pay".into()),
        _ => motive(battle, plan),
    };
    let mut reason = label(battle, plan);
    if let Some(aim) = aim {
        reason = format!("{reason}, {aim}");
    }
    let notes = preview(battle, plan).notes.into_iter();
    let notes: Vec<String> = notes.map(|note| note.text).collect();
    if notes.is_empty() {
        format!("{reason}.")
    } else {
        format!("{reason}: {}.", notes.join("; "))
    }
}

fn declining(battle: &Battle) -> &'static str {
    match battle.agenda.first() {
        Some(Step::Chance(..) | Step::Hand(..)) => "Keep your cards for a better moment.",
        _ => "Stay, since no hex in reach is better.",
    }
}

/// What the best end of a Dash would be good for.
fn dash(battle: &Battle) -> Option<String> {
    let unit = battle.active()?;
    let (end, _) = best_dash(battle, unit)?;
    let mut asked = battle.clone();
    asked.agenda.put_first(Step::Dash);
    motive(&asked, &asked.plan(&asked.move_to(end)).ok()?)
}

/// Looking at a hand, or declining to, has no motive, since that would tell what the hand holds.
pub fn motive(battle: &Battle, plan: &Plan) -> Option<String> {
    match &plan.deed {
        Deed::Move(step) => {
            let is_primary = plan.price.is_some_and(|price| price.spaces > 0);
            of_move(battle, step.unit, step.end(), is_primary)
        }
        Deed::Attack(attack) => Some(of_attack(battle, attack)),
        &Deed::Energize(unit) => Some(of_energizing(battle, unit, plan).into()),
        Deed::Rescue { .. } => Some(format!("to score {GARRISON_VP} VP")),
        Deed::Power { does, own, foe, .. } => {
            let worth = |effect: Effect| of_effect(battle, effect, *own, *foe);
            let effects = does.iter().copied();
            let chief = effects.max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
            Some(of_power(battle, chief, *own, *foe))
        }
        _ => None,
    }
}

fn of_energizing(battle: &Battle, unit: PieceId, plan: &Plan) -> &'static str {
    let can_attack = |at| best_attack(battle, unit, at).is_some();
    if plan.price.is_some_and(|price| price.spaces == 0) {
        "since it costs no time"
    } else if battle[unit].at.is_some_and(can_attack) {
        "to save up for an ability"
    } else {
        "since it has nothing to attack from here"
    }
}

fn of_move(battle: &Battle, unit: PieceId, to: Hex, is_primary: bool) -> Option<String> {
    let from = battle[unit].at?;
    let turn = battle.turn.as_ref().filter(|turn| turn.unit == unit);
    let mut contests = battle.contests(unit, to).filter(|_| turn.is_some());
    if let Some(won) = contests.find(|contest| contest.allies > contest.enemies) {
        let name = battle.name(won.objective);
        return Some(match won.holder {
            Some(_) => format!("to take {name}"),
            None => format!("to make {name} neutral"),
        });
    }
    if turn.is_some_and(|turn| !turn.paid)
        && !is_primary
        && let Some(action) = action_gained(battle, unit, from, to)
    {
        return Some(action);
    }
    let lying = battle.tokens.iter().filter(|token| token.at == Some(to));
    for token in lying {
        match token.kind {
            TokenKind::Upgrade => return Some("to pick up an upgrade".into()),
            TokenKind::Energy => return Some("to pick up Energy".into()),
            _ => {}
        }
    }
    of_position(battle, unit, from, to)
}

/// The Primary Action that a move makes possible, or better.
fn action_gained(battle: &Battle, unit: PieceId, from: Hex, to: Hex) -> Option<String> {
    let before = best_attack(battle, unit, from);
    if let Some((worth, attack)) = best_attack(battle, unit, to) {
        let target = battle.name(attack.target);
        match before {
            None => return Some(format!("to bring {target} into range")),
            Some((earlier, _)) if worth > earlier => {
                return Some(format!("for a better attack on {target}"));
            }
            Some(_) => {}
        }
    }
    let mut garrisons = battle.owned(battle[unit].owner, TokenKind::Garrison);
    let reaches = garrisons.any(|(_, hex)| hex.distance(to) == 1 && hex.distance(from) != 1);
    reaches.then(|| "to reach a Garrison".into())
}

/// What a move gains by its place alone.
fn of_position(battle: &Battle, unit: PieceId, from: Hex, to: Hex) -> Option<String> {
    let own = &battle[unit];
    let foes = || battle.machines(own.owner.other());
    let gap = |at: Hex| foes().map(|(_, foe)| foe.distance(at)).min();
    let backs_off = gap(to) > gap(from);
    if backs_off && 2 * own.left() <= own.machine().hit_points {
        return Some("to get a damaged machine away from the enemy".into());
    }
    let objectives = battle.objectives();
    let wanted = objectives.filter(|it| it.holder != Some(own.owner) || it.at.distance(to) <= 1);
    if let Some(objective) = wanted.min_by_key(|objective| objective.at.distance(to)) {
        let name = battle.name(objective.id);
        if objective.holder == Some(own.owner) {
            return Some(format!("to guard {name}"));
        } else if objective.at.distance(to) < objective.at.distance(from) {
            return Some(format!("to get nearer to {name}"));
        }
    }
    let motive = if gap(to) < gap(from) {
        "to close with the enemy"
    } else if battle.board().level(to) > battle.board().level(from) {
        "for the higher ground"
    } else if backs_off {
        "to keep its distance from the enemy"
    } else {
        return None;
    };
    Some(motive.into())
}

fn of_attack(battle: &Battle, attack: &Attack) -> String {
    let Some(target) = battle.unit(attack.target) else {
        return format!("since a Garrison is worth {GARRISON_VP} VP");
    };
    let name = battle.name(attack.target);
    let odds = battle.odds(attack, attack.target);
    let defeat = odds.at_least(target.left().into());
    if defeat >= 0.5 {
        format!("to finish off {name}")
    } else if !attack.besides.is_empty() {
        format!("to catch {} in one blast", attack.targets().count())
    } else if defeat >= 0.15 {
        format!("for a chance to finish off {name}")
    } else if target.has(Status::Fracture) {
        format!("since {name} is fractured")
    } else {
        format!("to wear {name} down")
    }
}

fn of_power(battle: &Battle, effect: Effect, own: PieceId, foe: Option<PieceId>) -> String {
    let is_attacker = battle.active().map(|unit| battle[unit].owner) == Some(battle[own].owner);
    let foe = foe.map_or("the enemy".into(), |foe| battle.name(foe));
    let own = battle.name(own);
    match effect {
        Effect::Damage(_) => format!("to damage {foe} without a roll"),
        Effect::Inflict(Status::Fracture) => format!("to set {foe} up for a heavy hit"),
        Effect::Inflict(Status::Disarm) => format!("to spoil {foe}'s next attack"),
        Effect::Inflict(Status::Slow) => format!("to take away {foe}'s next Advance"),
        Effect::Push(_) => format!("to push {foe} out of place"),
        Effect::Delay(_) => format!("to make {foe} lose time"),
        Effect::Drain(_) => format!("to starve {foe}'s abilities"),
        Effect::Repair(_) | Effect::Cleanse => format!("to keep {own} in the fight"),
        Effect::Energy(_) => "to pay for abilities".into(),
        Effect::Gain(_) => format!("to strengthen {own} for the rest of the battle"),
        Effect::Move(_) => format!("to move {own} at no cost in time"),
        Effect::Draw(_) => "for more cards".into(),
        Effect::Capture => "to take an objective outright".into(),
        Effect::Cheaper(..) => "to save time".into(),
        Effect::Dice(_) | Effect::Accuracy(_) if is_attacker => "to hit harder".into(),
        Effect::Dice(_) | Effect::Accuracy(_) | Effect::Guard(_) => {
            format!("to blunt the attack on {own}")
        }
    }
}
