//! Where smoke would spoil the most of the enemy's shots, and the fewest of one's own.

use super::duels::{Duels, Eyes, Figure, LIKELY_MOVE, likely_move};
use super::worth::idle_rounds;
use crate::engine::PieceId;
use crate::geometry::{DVec2, Length, Point};
use crate::rules::nebula::{Battle, SMOKE_DIAMETER};

/// How much of a shot is lost to smoke if its shooter has yet to move, and may step round it.
const IF_IT_MOVES: f64 = 0.6;
/// How much a shot counts for that is not its shooter's best.
const SECOND_CHOICE: f64 = 0.15;

/// A piece with a gun, and the shots that it is likely to have in this round.
struct Gunner {
    id: PieceId,
    at: DVec2,
    /// Each target's place, and what the shot is worth.
    shots: Vec<(DVec2, f64)>,
    /// What the side that places the smoke gains for each point that this gunner loses.
    weight: f64,
}

impl Gunner {
    fn all(battle: &Battle, placer: PieceId) -> Vec<Self> {
        let eyes = Eyes::new(battle);
        let mut gunners = Vec::new();
        for (id, piece, model) in battle.on_table() {
            if piece.card.attacks.iter().all(|weapon| weapon.is_melee()) {
                continue;
            }
            let own = Figure::new(id, model);
            let moves = likely_move(battle, id);
            let duels = Duels::by(battle, id, LIKELY_MOVE).0.into_iter();
            let shots = duels.filter(|duel| duel.shots.iter().any(|shot| !shot.is_melee));
            let shots = shots.map(|duel| {
                let closing = moves.max(likely_move(battle, duel.enemy.id));
                let worth = if closing > 0.0 {
                    duel.hope(model, closing)
                } else {
                    duel.worth(&eyes, &own)
                };
                (duel.enemy.model.at.plan(), worth)
            });
            let is_friend = battle.is_friend(battle.player_of(placer), piece);
            let sign = if is_friend { -1.0 } else { 1.0 };
            gunners.push(Self {
                id,
                at: model.at.plan(),
                shots: shots.filter(|&(_, worth)| worth > 0.0).collect(),
                weight: sign * if moves > 0.0 { IF_IT_MOVES } else { 1.0 },
            });
        }
        gunners.retain(|gunner| !gunner.shots.is_empty());
        gunners
    }

    /// What its shooting is worth, if there is smoke at a place.
    fn worth(&self, smoke: Option<DVec2>) -> f64 {
        let is_open = |target: DVec2| smoke.is_none_or(|smoke| !hides(smoke, self.at, target));
        let open = self.shots.iter().filter(|&&(target, _)| is_open(target));
        let worths = open.map(|&(_, worth)| worth);
        let best = worths.clone().fold(0.0, f64::max);
        best + SECOND_CHOICE * (worths.sum::<f64>() - best)
    }
}

/// Whether smoke wholly covers the line between two places.
fn hides(smoke: DVec2, from: DVec2, to: DVec2) -> bool {
    /// A line must pass this many inches inside the smoke for all of a model to be hidden.
    const MARGIN: f64 = 0.4;
    let along = to - from;
    let share = ((smoke - from).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
    smoke.distance(from + along * share) < SMOKE_DIAMETER.as_inches() / 2.0 - MARGIN
}

/// The enemy gunner that would lose most to smoke which a unit places, if any would lose at all.
pub fn most_blinded(battle: &Battle, unit: PieceId, at: Point) -> Option<PieceId> {
    let loss = |it: &Gunner| it.weight * (it.worth(None) - it.worth(Some(at.plan())));
    let gunner = super::best(Gunner::all(battle, unit), loss)?;
    (loss(&gunner) > 0.0).then_some(gunner.id)
}

/// Where a unit's smoke would do most, and what that is worth. `None` if it would do no good.
pub fn best_smoke(battle: &Battle, unit: PieceId, range: Length) -> Option<(Point, f64)> {
    // Smoke would only draw out a battle in which nothing is happening.
    if idle_rounds(battle) > 0.0 {
        return None;
    }
    let from = battle[unit].at?.plan();
    let gunners = Gunner::all(battle, unit);
    let mut wishes = Vec::new();
    for gunner in gunners.iter().filter(|gunner| gunner.weight > 0.0) {
        wishes.push(gunner.at);
        if let Some(&(target, _)) = gunner.shots.first() {
            wishes.extend([target, target.midpoint(gunner.at)]);
        }
    }
    let unhindered: f64 = gunners.iter().map(|it| it.weight * it.worth(None)).sum();
    let places = wishes.into_iter().map(|wish| {
        let at = from + (wish - from).clamp_length_max(range.as_inches());
        let left = gunners.iter().map(|it| it.weight * it.worth(Some(at)));
        (at, unhindered - left.sum::<f64>())
    });
    let (at, worth) = super::best(places, |&(_, worth)| worth)?;
    let at = at.clamp(DVec2::ZERO, battle.terrain().size());
    (worth > 0.0).then_some((Point::near(at.extend(0.0)), worth))
}
