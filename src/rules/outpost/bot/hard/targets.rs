//! Which enemy `hard` attacks. A damaged piece fights as well as a whole one, so it favours one
//! that its other units can help to destroy in the same turn.

use super::fighter::{Fighter, Sides};
use crate::engine::{Command, PieceId};
use crate::rules::outpost::bot::least;
use crate::rules::outpost::{Battle, Deed, Step};

/// How much more an attack is worth, as a share, if friends can deal the rest of the damage.
const FOCUS: f64 = 0.5;
/// How much a friend counts for that if it has yet to move into range.
const PROMISED: f64 = 0.5;

/// The damage that the friends who have yet to attack can deal a foe in this turn.
pub fn support(battle: &Battle, sides: &Sides, foe: &Fighter) -> f64 {
    let is_moving = matches!(battle.step(), Step::Move(_));
    let mut support = 0.0;
    for friend in &sides.friends {
        let asset = battle[friend.id];
        if friend.might == 0.0 || asset.acted {
            continue;
        }
        let gap = friend.post.gap(&foe.post);
        if gap <= friend.range {
            support += friend.mean(foe, foe.cover);
        } else if is_moving && !asset.moved && gap <= friend.reach() {
            support += PROMISED * friend.mean(foe, foe.cover);
        }
    }
    support
}

/// What it is worth to deal a foe `mean` damage, when friends can add `support`.
pub fn prize(foe: &Fighter, mean: f64, support: f64) -> f64 {
    let together = ((mean + support) / foe.left).min(1.0);
    foe.harm(mean) * (1.0 + FOCUS * together)
}

pub fn best_attack(battle: &Battle, unit: PieceId) -> Option<Command> {
    let sides = Sides::of(battle, unit, &battle.posts())?;
    let valued = battle.attacks(unit, sides.own.post).filter_map(|attack| {
        let foe = sides.foes.iter().find(|foe| foe.id == attack.target)?;
        let support = support(battle, &sides, foe);
        Some((foe.id, prize(foe, attack.mean(), support)))
    });
    let (target, _) = least(valued, |&(_, prize)| -prize)?;
    Some(Deed::Attack.command(Some(target)))
}
