//! What a piece and an attack are worth, at a glance.

use crate::engine::{PieceId, Player};
use crate::rules::outpost::attack::{Attack, chance};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Card, Kind};

/// What losing a piece would cost its owner.
pub fn worth(battle: &Battle, id: PieceId) -> f64 {
    let card = battle.card(id);
    let mission = battle.terms.mission;
    let weight = match card.is {
        Kind::Worker { .. } if mission == Mission::Territory => 1.0,
        Kind::Worker { .. } => 1.8,
        Kind::CommandCenter(_) if mission == Mission::Annihilation => 1.5,
        Kind::Field { .. } | Kind::Defense => 1.0,
        Kind::Fortification | Kind::Relay => 0.2,
        _ => 0.7,
    };
    weight * f64::from(card.cost.total()).max(25.0)
}

/// The damage that a card's weapon deals on average to a target with no save.
pub fn firepower(card: &Card) -> f64 {
    card.weapon.as_ref().map_or(0.0, |weapon| {
        f64::from(weapon.shots) * f64::from(weapon.damage) * chance(weapon.skill)
    })
}

/// A unit's strength in a fight, by its card and the hit points that it has left.
pub fn might(battle: &Battle, id: PieceId) -> f64 {
    let card = battle.card(id);
    let range = card.weapon.as_ref().map_or(0, |weapon| weapon.range);
    let fire = firepower(card) * (1.0 + f64::from(range) / 12.0);
    (fire * f64::from(battle.left(id)) / (1.0 - chance(card.armour))).sqrt()
}

/// The might of a player's Field Units on the table.
pub fn strength(battle: &Battle, player: Player) -> f64 {
    battle.army(player).map(|id| might(battle, id)).sum()
}

pub fn is_outnumbered(battle: &Battle, player: Player) -> bool {
    strength(battle, player) < strength(battle, player.other())
}

/// What it is worth to deal `mean` damage on average. A likely kill is worth more than its damage.
pub fn harm(battle: &Battle, target: PieceId, mean: f64) -> f64 {
    let left = f64::from(battle.left(target));
    worth(battle, target)
        * (0.7 * mean.min(left) / f64::from(battle.card(target).hit_points)
            + 0.4 * (mean / left).min(1.0).powi(2))
}

/// What an attack is worth.
pub fn gain(battle: &Battle, attack: &Attack) -> f64 {
    harm(battle, attack.target, attack.mean())
}
