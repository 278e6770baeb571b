//! When abilities happen: their moments, conditions and uses, and those that are always on.

use super::agenda::Step;
use super::{Action, Battle, Circumstance, Effect, Event, Power, When, Whom};
use crate::engine::{FollowsAgenda, PieceId};

/// The most abilities that attacks and damage can set off in one unit's turn, so that a chain of them ends.
pub const LONGEST_CHAIN: u8 = 30;

/// One effect that an always-on ability gives to one piece. Two equal grants count as one, so two
/// auras of the same name do not add up.
#[derive(PartialEq)]
struct Grant<'a> {
    target: PieceId,
    ability: &'a str,
    /// The action's index in the ability.
    action: usize,
    effect: Effect,
}

impl Battle {
    /// The steps for a unit's abilities of one moment. `foe` is whom it hit, or who damaged it.
    pub(super) fn abilities_at(
        &self,
        unit: PieceId,
        when: When,
        foe: Option<PieceId>,
    ) -> Vec<Step> {
        self.abilities_whenever(unit, |moment| moment == when, foe)
    }

    /// The steps for a unit's abilities of all the moments that have come.
    pub(super) fn abilities_whenever(
        &self,
        unit: PieceId,
        has_come: impl Fn(When) -> bool,
        foe: Option<PieceId>,
    ) -> Vec<Step> {
        let due = (0..)
            .zip(&self[unit].card.abilities)
            .filter(|(_, ability)| has_come(ability.when));
        due.map(|(ability, _)| Step::Ability { unit, ability, foe })
            .collect()
    }

    pub(super) fn use_ability(&mut self, unit: PieceId, index: u8, foe: Option<PieceId>) {
        let card = self[unit].card.clone();
        let power = Power::Ability(index);
        let ability = &card.abilities[usize::from(index)];
        let matters = || {
            !ability.text.is_empty()
                || ability
                    .does
                    .iter()
                    .any(|&action| !self.targets(unit, action, foe).is_empty())
        };
        let available = self[unit].at.is_some() && self[unit].can_use(power);
        if !available || !self.meets(unit, ability.only_if, foe) || !matters() {
            return;
        }

        if ability.when.is_after_its_attack() || ability.when == When::Damaged {
            self.chained = self.chained.saturating_add(1);
            if self.chained == LONGEST_CHAIN + 1 {
                self.events.push(Event::ChainCut);
            }
            if self.chained > LONGEST_CHAIN {
                return;
            }
        }

        self[unit].spend(power);
        self.events.push(Event::AbilityUsed {
            unit,
            ability: index,
        });
        let mut steps = Vec::new();
        for &action in &ability.does {
            // Some targets must be fixed at once: a foe is known only now, and a destroyed unit is
            // about to leave the table.
            let destroyed = ability.when == When::Destroyed;
            let on_foe = matches!(action.to, Whom::Foe | Whom::NearFoe(_));
            if !destroyed && !on_foe {
                steps.push(Step::Act { unit, action });
            } else if destroyed || !self[unit].has(Effect::Stun) {
                for target in self.targets(unit, action, foe) {
                    steps.push(Step::affect(unit, target, action));
                }
            }
        }
        steps.push(Step::Remind { unit, power });
        self.then(steps);
    }

    /// A unit's last abilities take aim while it still stands where it fell.
    pub(super) fn use_last_abilities(&mut self, unit: PieceId, foe: Option<PieceId>) {
        let steps = self.abilities_at(unit, When::Destroyed, foe);
        for step in steps.into_iter().rev() {
            if let Step::Ability { ability, .. } = step {
                self.use_ability(unit, ability, foe);
            }
        }
    }

    fn targets(&self, unit: PieceId, action: Action, foe: Option<PieceId>) -> Vec<PieceId> {
        match (action.to, foe) {
            (Whom::Foe, _) => foe
                .filter(|&foe| self[foe].at.is_some() && self[foe].passes(action.only))
                .into_iter()
                .collect(),
            (Whom::NearFoe(range), Some(foe)) => {
                let Some(at) = self[foe].at.or(self[foe].fell_at) else {
                    return Vec::new();
                };
                let centre = self[foe].model_at(at);
                self.on_table()
                    .filter(|&(id, piece, _)| id != foe && id != unit && piece.owner().is_some())
                    .filter(|&(_, piece, model)| {
                        centre.distance(model) <= range && piece.passes(action.only)
                    })
                    .map(|(id, ..)| id)
                    .collect()
            }
            _ => self.affected(unit, action),
        }
    }

    /// Whether a unit meets an ability's condition, if it has one.
    fn meets(
        &self,
        unit: PieceId,
        circumstance: Option<Circumstance>,
        foe: Option<PieceId>,
    ) -> bool {
        let Some(circumstance) = circumstance else {
            return true;
        };
        let Some(model) = self[unit].model() else {
            return true;
        };
        let engaged = || {
            self.enemy_units_of(unit)
                .any(|(_, _, enemy)| self.in_hand_to_hand(model, enemy))
        };
        match circumstance {
            Circumstance::Wounded => self[unit].damage > 0,
            Circumstance::Unhurt => self[unit].damage == 0,
            Circumstance::Engaged => engaged(),
            Circumstance::Unengaged => !engaged(),
            Circumstance::AtObjective => self.is_at_objective(model),
            Circumstance::Above(height) => model.at.z >= height,
            Circumstance::Near(keyword, range) => {
                let mut allies = self.side_units(self.player_of(unit));
                allies.any(|(ally, piece, there)| {
                    ally != unit && model.distance(there) <= range && piece.has_keyword(keyword)
                })
            }
            Circumstance::Against(keyword) => foe.is_some_and(|foe| self[foe].has_keyword(keyword)),
        }
    }

    /// Works out again what each piece has from auras and from conditional abilities.
    pub(super) fn refresh_auras(&mut self) {
        let granted = self.granted_effects();
        for piece in &mut self.pieces {
            piece.auras.clear();
        }
        for (target, effect) in granted {
            self[target].auras.push(effect);
        }
    }

    fn granted_effects(&self) -> Vec<(PieceId, Effect)> {
        let mut grants: Vec<Grant> = Vec::new();
        for (unit, piece, _) in self.on_table() {
            for ability in &piece.card.abilities {
                if ability.when != When::Always {
                    continue;
                }
                for (index, &action) in ability.does.iter().enumerate() {
                    // `Piece::effects` reads the constant ones straight from the card.
                    let constant = ability.only_if.is_none() && action.to == Whom::Itself;
                    if constant || !self.meets(unit, ability.only_if, None) {
                        continue;
                    }
                    for target in self.affected(unit, action) {
                        let grant = Grant {
                            target,
                            ability: &ability.name,
                            action: index,
                            effect: action.effect,
                        };
                        if !grants.contains(&grant) {
                            grants.push(grant);
                        }
                    }
                }
            }
        }
        grants
            .into_iter()
            .map(|grant| (grant.target, grant.effect))
            .collect()
    }
}
