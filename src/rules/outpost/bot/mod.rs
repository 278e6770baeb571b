//! The computer's judgement. Every value is in resources.

mod base;
mod field;
mod random;
mod tactics;

pub use field::gain;
pub use random::random;

use super::placing::Placed;
use super::{Battle, Deed, Protocol, Step};
use crate::engine::{Command, PieceId, Precedence, Selection};
use field::Stance;

/// The first of the items that cost the least.
fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items
        .into_iter()
        .map(|item| (cost(&item), item))
        .min_by(|(a, _), (b, _)| a.total_cmp(b))
        .map(|(_, item)| item)
}

/// The `quick` bot's answer. None leads back to its own question, so the battle always moves on.
pub fn quick(battle: &Battle) -> Command {
    let answer = match battle.step() {
        Step::Precedence(_) => Some(Precedence::First.command()),
        Step::Protocol(player) => {
            let worth = |protocol: &Protocol| {
                if let &Protocol::Military(id) = protocol {
                    battle.card(id).cost.total().into()
                } else {
                    60.0
                }
            };
            least(battle.protocols(player), |protocol| -worth(protocol)).map(Protocol::command)
        }
        Step::Place(id, why) => base::best_place(battle, id, why).map(Placed::command),
        Step::Order { .. } => base::order(battle),
        Step::Move(Some(unit)) if battle.kind(unit).is_worker() => {
            Some(base::worker_move(battle, unit))
        }
        Step::Move(Some(unit)) => Some(field::best_move(battle, unit, Stance::Usual)),
        Step::Move(None) => base::project(battle)
            .and_then(|project| project.walker())
            .map(|worker| Deed::Pick.command(Some(worker))),
        Step::Act(Some(unit)) if !battle.kind(unit).is_worker() => {
            Some(attack_or_rest(battle, unit))
        }
        Step::Act(picked) => base::construction(battle).or_else(|| free_action(battle, picked)),
        _ => None,
    };
    answer.unwrap_or(Command::Pass)
}

/// The answer of a player who trains and builds nothing, and wastes no unit's action. It is `None`
/// where [`quick`] already answers that way.
pub fn thrifty(battle: &Battle) -> Option<Command> {
    match battle.step() {
        Step::Order { .. } | Step::Move(None) => Some(Command::Pass),
        Step::Move(Some(unit)) if battle.kind(unit).is_worker() => {
            Some(base::go_harvesting(battle, unit))
        }
        Step::Act(picked) if picked.is_none_or(|unit| battle.kind(unit).is_worker()) => {
            Some(free_action(battle, picked).unwrap_or(Command::Pass))
        }
        Step::Remind => Some(Command::RESPOND),
        _ => None,
    }
}

/// Something for a Worker to do that costs neither resources nor a harvest.
fn free_action(battle: &Battle, picked: Option<PieceId>) -> Option<Command> {
    base::repair(battle, picked).or_else(|| Some(attack_or_rest(battle, picked?)))
}

fn attack_or_rest(battle: &Battle, unit: PieceId) -> Command {
    let rest = if battle.is_harvester(unit) {
        Deed::Harvest
    } else {
        Deed::Wait
    };
    attacks(battle, unit)
        .into_iter()
        .next()
        .unwrap_or(rest.command(None))
}

/// A unit's attacks, the best first. A Worker at a deposit has none, since it would rather harvest.
fn attacks(battle: &Battle, unit: PieceId) -> Vec<Command> {
    let post = battle.post(unit).filter(|_| !battle.is_harvester(unit));
    let mut attacks: Vec<_> = post
        .into_iter()
        .flat_map(|post| battle.attacks(unit, post))
        .map(|attack| (gain(battle, &attack), attack.target))
        .collect();
    attacks.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    attacks
        .into_iter()
        .map(|(_, target)| Deed::Attack.command(Some(target)))
        .collect()
}

pub fn candidates(battle: &Battle) -> Vec<Command> {
    let others: Vec<Command> = match battle.step() {
        Step::Order { .. } => {
            let mut orders = battle.pairings(battle.active);
            orders.retain(|&(unit, building)| battle.may_train(unit, building).is_ok());
            orders.dedup_by_key(|&mut (unit, _)| unit);
            orders
                .into_iter()
                .map(|(unit, building)| battle.order(unit, building))
                .collect()
        }
        Step::Move(Some(unit)) if battle.kind(unit).is_field() => Stance::OTHERS
            .map(|stance| field::best_move(battle, unit, stance))
            .into(),
        Step::Act(Some(unit)) if !battle.kind(unit).is_worker() => {
            attacks(battle, unit).into_iter().take(3).collect()
        }
        _ => Vec::new(),
    };
    let mut all = vec![quick(battle)];
    for command in others {
        if !all.contains(&command) {
            all.push(command);
        }
    }
    all
}
