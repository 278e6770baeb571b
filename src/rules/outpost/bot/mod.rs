//! The computer's judgement. Every value is in resources.
//!
//! The bots run their bases by the same code, each with its own [`Economy`]. They differ most in
//! how they fight.

mod easy;
mod economy;
mod field;
mod hard;
mod opening;
mod prospects;
mod random;
mod sites;
mod stops;
mod tactics;
mod training;
mod wishes;
mod workers;
mod worth;

pub use easy::easy;
pub use hard::{hard, is_time_for_all_hands};
pub use random::random;
pub use workers::errand_of;
pub use worth::{gain, is_outnumbered};

use super::placing::Placed;
use super::{Battle, Deed, Status, Step};
use crate::engine::{Command, PieceId, Player, Precedence, SeededRng, Selection};
use crate::geometry::DVec2;
use economy::Economy;
use field::Stance;

/// The first of the items that cost the least.
fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items
        .into_iter()
        .map(|item| (cost(&item), item))
        .min_by(|(a, _), (b, _)| a.total_cmp(b))
        .map(|(_, item)| item)
}

impl Battle {
    fn rounds_left(&self) -> u16 {
        self.terms.rounds.saturating_sub(self.round)
    }

    /// Where a player's Command Center is, or else the middle of that player's edge.
    fn home(&self, player: Player) -> DVec2 {
        let size = self.map.terrain.size();
        let y = if player == self.south {
            2.0
        } else {
            size.y - 2.0
        };
        let center = self.at(self.entry(player, 0));
        center.map_or(DVec2::new(size.x / 2.0, y), |at| at.plan())
    }

    /// The place that is so far from a player's home, on the way to the enemy's.
    fn ahead_of_home(&self, player: Player, distance: f64) -> DVec2 {
        let enemy = self.home(player.other());
        self.home(player).move_towards(enemy, distance)
    }

    /// A cost too small to matter except between places that are otherwise equal. It turns with the
    /// player's edge, so that the two sides of a mirrored table are played alike.
    fn tie_break(&self, player: Player, at: DVec2) -> f64 {
        const SLOPE: DVec2 = DVec2::new(1e-5, 0.37e-5);
        let from_the_middle = at - self.map.terrain.size() / 2.0;
        let sign = if player == self.south { 1.0 } else { -1.0 };
        sign * from_the_middle.dot(SLOPE)
    }

    fn listed(&self, player: Player) -> impl Iterator<Item = PieceId> {
        self.entries(player)
            .filter(|&id| self[id].status == Status::Listed)
    }

    /// How many Field Units a player has still to order.
    fn recruits(&self, player: Player) -> usize {
        let listed = self.listed(player);
        listed.filter(|&id| self.kind(id).is_field()).count()
    }
}

/// The `quick` bot's answer. None leads back to its own question, so the battle always moves on.
pub fn quick(battle: &Battle, rng: &mut SeededRng) -> Command {
    match battle.step() {
        Step::Protocol(player) => opening::varied(battle, player, rng).command(),
        Step::Move(Some(unit)) if battle.kind(unit).is_field() => {
            field::best_move(battle, unit, Stance::Usual)
        }
        Step::Act(Some(unit)) if !battle.kind(unit).is_worker() => attack_or_rest(battle, unit),
        _ => run_base(battle, &Economy::QUICK),
    }
}

/// The answer to any question that is about neither a fight nor a protocol.
fn run_base(battle: &Battle, economy: &Economy) -> Command {
    let answer = match battle.step() {
        Step::Precedence(_) => Some(Precedence::First.command()),
        Step::Place(id, why) => sites::best_place(battle, id, why).map(Placed::command),
        Step::Order { .. } => training::order(battle, economy),
        Step::Move(Some(worker)) => Some(workers::best_move(battle, worker, economy)),
        Step::Move(None) => {
            workers::walker(battle, economy).map(|worker| Deed::Pick.command(Some(worker)))
        }
        Step::Act(picked) => workers::construction(battle, economy)
            .or_else(|| workers::defend_when_rich(battle, picked))
            .or_else(|| free_action(battle, picked)),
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
            Some(workers::go_harvesting(battle, unit))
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
    workers::free_repair(battle, picked).or_else(|| Some(attack_or_rest(battle, picked?)))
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

pub fn candidates(battle: &Battle, rng: &mut SeededRng) -> Vec<Command> {
    let mut all = vec![quick(battle, rng)];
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
    for command in others {
        if !all.contains(&command) {
            all.push(command);
        }
    }
    all
}
