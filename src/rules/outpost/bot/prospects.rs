//! Each side's chance to win. The weights are a logistic regression over the turns of battles
//! between bots.

use super::worth::might;
use crate::engine::Player;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind, Status};

/// The ways in which a side can be ahead, or what each of them weighs.
struct Lead {
    /// The score, with what is sure to be added soon, against the time there is to catch up.
    score: f64,
    /// The points destroyed, which break a tie.
    tie_break: f64,
    /// The might that is on the table or in production.
    army: f64,
    /// The might that is still in the list.
    reserves: f64,
    workers: f64,
    /// The Command Center's health.
    center: f64,
    /// The other buildings, and the resources in hand.
    base: f64,
}

impl Lead {
    const fn weights(mission: Mission) -> Self {
        match mission {
            Mission::Annihilation => Self {
                score: 0.13,
                tie_break: 3.04,
                army: 3.82,
                reserves: 2.5,
                workers: 0.0,
                center: 0.07,
                base: 0.0,
            },
            Mission::Territory => Self {
                score: 0.76,
                tie_break: 0.45,
                army: 3.19,
                reserves: 2.12,
                workers: 0.72,
                center: 0.0,
                base: 0.9,
            },
            Mission::Harvest => Self {
                score: 2.05,
                tie_break: 0.54,
                army: 3.86,
                reserves: 7.37,
                workers: 0.69,
                center: 0.0,
                base: 0.45,
            },
        }
    }

    fn dot(&self, other: &Self) -> f64 {
        self.score * other.score
            + self.tie_break * other.tie_break
            + self.army * other.army
            + self.reserves * other.reserves
            + self.workers * other.workers
            + self.center * other.center
            + self.base * other.base
    }
}

/// What one side has.
#[derive(Default)]
struct Holdings {
    score: f64,
    army: f64,
    reserves: f64,
    workers: f64,
    center: f64,
    /// In hundreds of resources.
    base: f64,
}

/// How many turns a player has yet to end.
fn turns_left(battle: &Battle, player: Player) -> f64 {
    let has_played = player == battle.first && battle.active != player;
    f64::from(battle.rounds_left()) + f64::from(!has_played)
}

/// A player's score, with what the objectives or the income will add while they last. A harvest
/// counts as a point.
fn expected_score(battle: &Battle, player: Player) -> f64 {
    /// For how many turns an objective is likely to stay held.
    const HOLD: f64 = 2.0;
    /// For how many turns an income is likely to last.
    const INCOME: f64 = 4.0;
    let score = f64::from(battle.sides[player].score);
    let turns = turns_left(battle, player);
    match battle.terms.mission {
        Mission::Annihilation => score,
        Mission::Territory => {
            let objectives = battle.objectives();
            let held = objectives.filter(|&(_, post)| battle.holder(post) == Some(player));
            // The player with a turn more to come is likely to score in it.
            let extra = turns > turns_left(battle, player.other());
            score + held.count() as f64 * (turns - f64::from(extra)).min(HOLD) + f64::from(extra)
        }
        Mission::Harvest => {
            let gathers =
                |&id: &_| battle.kind(id).is_worker() || battle.kind(id) == Kind::Extractor;
            let gatherers = battle.standing(player).filter(gathers).count() as f64;
            let extra = turns - turns_left(battle, player.other()).min(turns);
            score / 25.0 + gatherers * ((turns - extra).min(INCOME) + extra)
        }
    }
}

fn holdings(battle: &Battle, player: Player) -> Holdings {
    /// More resources in hand than this cannot be spent in time.
    const USEFUL_STOCK: f64 = 200.0;
    let stock = f64::from(battle.sides[player].stock.total());
    let mut holdings = Holdings {
        score: expected_score(battle, player),
        base: stock.min(USEFUL_STOCK) / 100.0,
        ..Holdings::default()
    };
    for id in battle.entries(player) {
        let card = battle.card(id);
        let health = f64::from(battle.left(id)) / f64::from(card.hit_points);
        match (battle[id].status, card.is) {
            (Status::Listed, Kind::Field { .. }) => holdings.reserves += might(battle, id),
            (Status::Listed | Status::Withheld | Status::Lost, _) => {}
            (_, Kind::Field { .. } | Kind::Defense) => holdings.army += might(battle, id),
            (_, Kind::Worker { .. }) => holdings.workers += 1.0,
            (_, Kind::CommandCenter(_)) => holdings.center += health,
            _ => holdings.base += health * f64::from(card.cost.total()) / 100.0,
        }
    }
    holdings
}

fn lead(battle: &Battle, player: Player) -> Lead {
    /// With fewer turns left than this, forces count for less, as there is no time to use them.
    const TIME_TO_FIGHT: f64 = 5.0;
    /// A lead in might is a share of both sides' might and of this, so that one unit against none
    /// is not yet a rout.
    const FIRST_UNITS: f64 = 15.0;
    let ours = holdings(battle, player);
    let theirs = holdings(battle, player.other());
    let turns = (turns_left(battle, player) + turns_left(battle, player.other())) / 2.0;
    let future = (turns / TIME_TO_FIGHT).min(1.0);
    let might = ours.army + theirs.army + FIRST_UNITS;
    let destroyed = |player: Player| f64::from(battle.sides[player].destroyed);
    let tie_break = (destroyed(player) - destroyed(player.other())) / 10.0;
    Lead {
        score: (ours.score - theirs.score) / turns,
        tie_break: tie_break.clamp(-1.0, 1.0) / turns,
        army: future * (ours.army - theirs.army) / might,
        reserves: future * (ours.reserves - theirs.reserves)
            / (might + ours.reserves + theirs.reserves),
        workers: future * (ours.workers - theirs.workers),
        center: future * (ours.center - theirs.center),
        base: future * (ours.base - theirs.base),
    }
}

/// A player's chance to win.
pub fn chance(battle: &Battle, player: Player) -> f64 {
    let weights = Lead::weights(battle.terms.mission);
    1.0 / (1.0 + (-lead(battle, player).dot(&weights)).exp())
}
