//! The pieces that draw a moving unit into range of them: the targets of what its token does next,
//! the friends in its aura, and the auras of its friends.

use super::duels::likely_move;
use super::worth::{effect_worth, side_effect_worth};
use crate::engine::PieceId;
use crate::geometry::{Disc, Length};
use crate::rules::nebula::{Action, Battle, Effect, Power, When, Whom};

/// How much an ability counts for that needs its unit to be destroyed or damaged first.
const IF_HURT: f64 = 0.4;
/// How much an aura counts for on a unit that has yet to move, and may leave it.
const IF_IT_STAYS: f64 = 0.4;

/// Something that is worth being within range of.
pub struct Lure {
    pub at: Disc,
    /// In inches.
    pub range: f64,
    pub worth: f64,
}

/// Lures of one kind, the best first.
pub struct Lures {
    lures: Vec<Lure>,
    /// Whether all that are in range count, and not only the best.
    add_up: bool,
}

impl Lures {
    /// The lures that a base could be in range of after moving `reach` inches, of which one counts.
    pub fn best_of(lures: impl Iterator<Item = Lure>, base: Disc, reach: f64) -> Self {
        Self::new(lures.filter(|lure| lure.worth > 0.0), base, reach, false)
    }

    fn new(lures: impl Iterator<Item = Lure>, base: Disc, reach: f64, add_up: bool) -> Self {
        // Dropping and flying change height for free, so only the level distance limits a move.
        let gap = |lure: &Lure| {
            base.moved_to(base.centre.with_z(lure.at.centre.z))
                .gap(lure.at)
        };
        let mut lures: Vec<Lure> = lures.filter(|it| gap(it) <= it.range + reach).collect();
        lures.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        Self { lures, add_up }
    }

    #[inline]
    pub fn worth(&self, there: Disc) -> f64 {
        let mut worth = 0.0;
        for lure in &self.lures {
            if there.is_within(lure.range, lure.at) {
                worth += lure.worth;
                if !self.add_up {
                    break;
                }
            }
        }
        worth
    }

    pub fn clear(&mut self) {
        self.lures.clear();
    }

    /// The most that they can be worth anywhere.
    pub fn most(&self) -> f64 {
        let counted = if self.add_up { self.lures.len() } else { 1 };
        let lures = self.lures.iter().take(counted);
        lures.map(|lure| lure.worth.max(0.0)).sum()
    }
}

/// Everything besides attacks that depends on who is in range of a unit that moves up to `reach`
/// inches. `pending` is what its token does after the move.
pub fn support(battle: &Battle, unit: PieceId, pending: &[Action], reach: f64) -> Vec<Lures> {
    let mut support = Vec::new();
    for &action in pending {
        support.extend(targets_of(battle, unit, action, reach, |_| 1.0));
    }
    for (index, ability) in (0..).zip(&battle[unit].card.abilities) {
        let weight = |target: PieceId| match ability.when {
            When::Destroyed | When::Damaged => IF_HURT,
            _ if likely_move(battle, target) > 0.0 => IF_IT_STAYS,
            _ => 1.0,
        };
        if battle[unit].can_use(Power::Ability(index)) {
            for &action in &ability.does {
                support.extend(targets_of(battle, unit, action, reach, weight));
            }
        }
    }
    support.extend(friends_auras(battle, unit, reach));
    support.retain(|lures| !lures.lures.is_empty());
    support
}

/// The pieces that an action could be used on after a move. `None` if it has no range.
fn targets_of(
    battle: &Battle,
    unit: PieceId,
    action: Action,
    reach: f64,
    weight: impl Fn(PieceId) -> f64,
) -> Option<Lures> {
    let base = Disc::of(battle[unit].model()?);
    let (whom, effect) = match (action.to, action.effect) {
        (Whom::NearFoe(_), _) => return None,
        // A mine does most where an enemy cannot move without waking it.
        (Whom::Itself, Effect::Mine(kind, range)) => (Whom::Enemy(range), kind.blast()?.effect),
        other => other,
    };
    let range = whom.range()?;
    let further = range + Length::from_inches(reach);
    let to = match whom {
        Whom::Ally(_) | Whom::Allies(_) => Whom::Allies(further),
        Whom::Enemy(_) | Whom::Enemies(_) => Whom::Enemies(further),
        _ => Whom::Everyone(further),
    };
    let action = Action {
        to,
        effect,
        ..action
    };
    let targets = battle.affected(unit, action).into_iter();
    let lures = targets.filter_map(|target| {
        Some(Lure {
            at: Disc::of(battle[target].model()?),
            range: range.as_inches(),
            worth: weight(target) * side_effect_worth(battle, unit, action, target),
        })
    });
    Some(Lures::new(lures, base, reach, !whom.is_chosen()))
}

/// The friends whose abilities would help a unit that stands near them.
fn friends_auras(battle: &Battle, unit: PieceId, reach: f64) -> Option<Lures> {
    let base = Disc::of(battle[unit].model()?);
    let mut lures = Vec::new();
    for (friend, piece, model) in battle.side_units(battle.player_of(unit)) {
        let abilities = piece.card.abilities.iter();
        let lasting = abilities.filter(|it| matches!(it.when, When::Always | When::EndPhase));
        for &action in lasting.flat_map(|ability| &ability.does) {
            let (Whom::Ally(range) | Whom::Allies(range)) = action.to else {
                continue;
            };
            let at = Disc::of(model);
            let range = range.as_inches();
            if friend != unit && base.is_within(range + reach, at) {
                let is_to_move = likely_move(battle, friend) > 0.0;
                let weight = if is_to_move { IF_IT_STAYS } else { 1.0 };
                let worth = weight * effect_worth(battle, action, unit, None);
                lures.push(Lure { at, range, worth });
            }
        }
    }
    Some(Lures::new(lures.into_iter(), base, reach, true))
}
