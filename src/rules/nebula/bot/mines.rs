//! Where a mine would catch the most enemies, and the fewest friends.

use super::duels::LIKELY_MOVE;
use super::worth::hindrance;
use crate::engine::PieceId;
use crate::geometry::movement::Gait;
use crate::geometry::sight::Verdict;
use crate::geometry::{DVec2, DVec3, Disc, Length, Point};
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::{Battle, Blast, Effect, MineKind};

/// How much the harm to an enemy counts for, and that to a friend.
const ENEMY: f64 = 0.8;
const FRIEND: f64 = -2.0;
/// The chance that a good place for a mine turns out to be legal.
const FINDS_A_PLACE: f64 = 0.8;

/// A unit that a mine might catch.
struct Victim {
    base: Disc,
    /// What catching it is worth to the side that lays the mine. A friend is worth less than nothing.
    worth: f64,
    walks: bool,
}

/// Places within range for a mine and what each is worth, the best first. They may be illegal.
fn places(battle: &Battle, unit: PieceId, kind: MineKind, range: Length) -> Vec<(DVec3, f64)> {
    let Some(layer) = battle[unit].model().map(Disc::of) else {
        return Vec::new();
    };
    let trigger = battle.house().mine_trigger;
    let Blast { effect, radius } = kind.blast().unwrap_or(Blast {
        effect: Effect::Smoke(trigger),
        radius: trigger,
    });
    let [range, trigger, radius] = [range, trigger, radius].map(Length::as_inches);
    let mut victims = Vec::new();
    for (id, piece, model) in battle.on_table() {
        let base = Disc::of(model);
        if piece.is_unit() && layer.is_within(range + radius + LIKELY_MOVE, base) {
            let is_friend = battle.is_friend(battle.player_of(unit), piece);
            let weight = if is_friend { FRIEND } else { ENEMY };
            victims.push(Victim {
                base,
                worth: weight * hindrance(battle, id, effect),
                walks: piece.gait() == Gait::Walk,
            });
        }
    }

    let worth = |mine: Disc| {
        let each = victims.iter().map(|victim| {
            let gap = victim.base.gap(mine);
            let likelihood = if gap < trigger && victim.walks {
                1.0
            } else if gap <= radius {
                0.6
            } else if victim.worth > 0.0 && victim.walks {
                1.5 / gap.max(trigger)
            } else {
                0.0
            };
            victim.worth * likelihood
        });
        each.sum::<f64>()
    };
    // The places that are tried lie round each enemy, or as near to there as the range allows.
    let furthest = range + layer.radius;
    let mut places = Vec::new();
    for enemy in victims.iter().filter(|victim| victim.worth > 0.0) {
        let offset = (enemy.base.centre - layer.centre).truncate();
        let beside = offset.normalize_or(DVec2::X) * (enemy.base.radius + 0.9 * trigger);
        for aside in [-beside, beside.perp(), -beside.perp(), beside] {
            let at = layer.centre.truncate() + (offset + aside).clamp_length_max(furthest);
            let centre = at.extend(enemy.base.centre.z);
            let radius = MARKER.radius();
            places.push((centre, worth(Disc { centre, radius })));
        }
    }
    places.retain(|&(_, worth)| worth > 0.0);
    places.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    places
}

/// What a unit can hope for from a mine that it has yet to find a place for.
pub fn mine_worth(battle: &Battle, unit: PieceId, kind: MineKind, range: Length) -> f64 {
    let places = places(battle, unit, kind, range);
    places
        .first()
        .map_or(0.0, |&(_, worth)| FINDS_A_PLACE * worth)
}

/// The best place where a unit may lay a mine, unless it would do more harm than good anywhere.
pub fn best_mine(battle: &Battle, unit: PieceId, kind: MineKind, range: Length) -> Option<Point> {
    let layer = battle[unit].model()?;
    let ground = battle.terrain().ground(MARKER);
    let places = places(battle, unit, kind, range).into_iter();
    let mut floors = places.filter_map(|(at, _)| ground.nearest_floor(at));
    // A refusal names what hides the place, which is slow, so sight is asked first.
    let is_seen = |at| battle.sight(layer, MARKER.at(at), None).verdict != Verdict::Blocked;
    floors.find(|&at| is_seen(at) && battle.check_mine(unit, range, at).is_ok())
}
