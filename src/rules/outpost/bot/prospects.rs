//! Each side's chance to win. The weights are a logistic regression over the decisions of battles
//! between bots.

use super::worth::might;
use crate::engine::Player;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind, Status};

/// The ways in which a side can be ahead, or what each of them weighs.
struct Lead {
    /// The score, with what is sure to be added soon, against the time there is to catch up.
    score: f64,
    /// Who would win at the round limit, which matters only as that comes near.
    standing: f64,
    /// The might that is on the table, in production, or in the list and soon paid for.
    ready: f64,
    /// All the might that is not lost.
    remaining: f64,
    workers: f64,
    /// The Command Center's health.
    center: f64,
}

impl Lead {
    const fn weights(mission: Mission) -> Self {
        match mission {
            Mission::Annihilation => Self {
                score: 0.0,
                standing: 0.46,
                ready: 0.18,
                remaining: 5.22,
                workers: 0.0,
                center: 1.0,
            },
            Mission::Territory => Self {
                score: 0.59,
                standing: 0.31,
                ready: 9.16,
                remaining: 0.07,
                workers: 1.36,
                center: 0.0,
            },
            Mission::Harvest => Self {
                score: 0.64,
                standing: 0.59,
                ready: 8.31,
                remaining: 0.21,
                workers: 1.34,
                center: 0.02,
            },
        }
    }

    fn dot(&self, other: &Self) -> f64 {
        self.score * other.score
            + self.standing * other.standing
            + self.ready * other.ready
            + self.remaining * other.remaining
            + self.workers * other.workers
            + self.center * other.center
    }
}

/// What one side has.
#[derive(Default)]
struct Holdings {
    score: f64,
    destroyed: f64,
    ready: f64,
    remaining: f64,
    workers: f64,
    center: f64,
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

/// Resources count as the units that they would buy, so an order to train one changes next to nothing.
fn holdings(battle: &Battle, player: Player) -> Holdings {
    /// The resources that come in soon enough to count as being in hand.
    const SOON: f64 = 100.0;
    let side = &battle.sides[player];
    let mut holdings = Holdings {
        score: expected_score(battle, player),
        destroyed: f64::from(side.destroyed),
        ..Holdings::default()
    };
    let mut army = 0.0;
    let mut reserves = 0.0;
    let mut price_of_reserves = 0.0;
    for id in battle.entries(player) {
        let card = battle.card(id);
        match (battle[id].status, card.is) {
            (Status::Listed, Kind::Field { .. }) => {
                reserves += might(battle, id);
                price_of_reserves += f64::from(card.cost.total());
            }
            (Status::Listed | Status::Withheld | Status::Lost, _) => {}
            (_, Kind::Field { .. } | Kind::Defense) => army += might(battle, id),
            (_, Kind::Worker { .. }) => holdings.workers += 1.0,
            (_, Kind::CommandCenter(_)) => {
                holdings.center += f64::from(battle.left(id)) / f64::from(card.hit_points);
            }
            _ => {}
        }
    }
    let paid_for = ((f64::from(side.stock.total()) + SOON) / price_of_reserves).min(1.0);
    holdings.ready = army + paid_for * reserves;
    holdings.remaining = army + reserves;
    holdings
}

/// A lead in might, as a share of both sides' might and of a `cushion`. The cushion keeps one unit
/// against none from counting as a rout.
fn share_ahead(ours: f64, theirs: f64, cushion: f64) -> f64 {
    (ours - theirs) / (ours + theirs + cushion)
}

fn lead(battle: &Battle, player: Player) -> Lead {
    /// With fewer turns left than this, forces count for less, as there is no time to use them.
    const TIME_TO_FIGHT: f64 = 5.0;
    /// A side can be routed in fewer turns than that.
    const TIME_TO_ROUT: f64 = 2.0;
    let ours = holdings(battle, player);
    let theirs = holdings(battle, player.other());
    let turns = (turns_left(battle, player) + turns_left(battle, player.other())) / 2.0;
    let future = (turns / TIME_TO_FIGHT).min(1.0);
    let score = ours.score - theirs.score;
    // The points destroyed only break a tie, so they are never worth a whole point of score.
    let tie_break = ((ours.destroyed - theirs.destroyed) / 20.0).clamp(-0.5, 0.5);
    Lead {
        score: score / turns.sqrt(),
        standing: ((score + tie_break) / turns.sqrt()).tanh() / turns,
        ready: future * share_ahead(ours.ready, theirs.ready, 60.0),
        remaining: (turns / TIME_TO_ROUT).min(1.0)
            * share_ahead(ours.remaining, theirs.remaining, 10.0),
        workers: future * (ours.workers - theirs.workers),
        center: future * (ours.center - theirs.center),
    }
}

/// A player's chance to win.
pub fn chance(battle: &Battle, player: Player) -> f64 {
    let weights = Lead::weights(battle.terms.mission);
    1.0 / (1.0 + (-lead(battle, player).dot(&weights)).exp())
}
