//! When abilities happen: their moments, conditions and uses, and those that are always on.

use super::agenda::Step;
use super::{Action, Battle, Circumstance, Effect, Event, Power, When, Whom};
use crate::engine::PieceId;

/// The most abilities that damage can set off in one unit's turn, so that a chain of them ends.
pub const LONGEST_CHAIN: u8 = 30;

impl Battle {
    /// The steps for a unit's abilities of one moment. `foe` is whom it hit, or who damaged it.
    pub(super) fn abilities_at(
        &self,
        unit: PieceId,
        when: When,
        foe: Option<PieceId>,
    ) -> Vec<Step> {
        let due = (0..)
            .zip(&self[unit].card.abilities)
            .filter(|(_, ability)| ability.when == when);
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
        if !(self[unit].at.is_some()
            && self[unit].can_use(power)
            && self.is_so(unit, ability.only_if)
            && matters())
        {
            return;
        }
        if matches!(ability.when, When::AfterHit | When::Damaged) {
            self.chained = self.chained.saturating_add(1);
            if self.chained > LONGEST_CHAIN {
                return self
                    .events
                    .extend((self.chained == LONGEST_CHAIN + 1).then_some(Event::ChainCut));
            }
        }
        self[unit].spend(power);
        self.events.push(Event::AbilityUsed {
            unit,
            ability: index,
        });
        let mut steps = Vec::new();
        for &action in &ability.does {
            // A foe is known only now, and a destroyed unit is about to leave the table.
            if ability.when == When::Destroyed || matches!(action.to, Whom::Foe | Whom::NearFoe(_))
            {
                let stunned = ability.when != When::Destroyed && self[unit].has(Effect::Stun);
                let targets = self
                    .targets(unit, action, foe)
                    .into_iter()
                    .filter(|_| !stunned);
                steps.extend(targets.map(|target| Step::affect(unit, target, action)));
            } else {
                steps.push(Step::Act { unit, action });
            }
        }
        self.then(steps.into_iter().chain([Step::Remind { unit, power }]));
    }

    /// A unit's last abilities take aim while it still stands where it fell.
    pub(super) fn use_last_abilities(&mut self, unit: PieceId, foe: Option<PieceId>) {
        for step in self
            .abilities_at(unit, When::Destroyed, foe)
            .into_iter()
            .rev()
        {
            if let Step::Ability { ability, .. } = step {
                self.use_ability(unit, ability, foe);
            }
        }
    }

    fn targets(&self, unit: PieceId, action: Action, foe: Option<PieceId>) -> Vec<PieceId> {
        match (action.to, foe) {
            (Whom::Foe, _) => foe
                .filter(|&foe| self[foe].at.is_some())
                .into_iter()
                .collect(),
            (Whom::NearFoe(range), Some(foe)) => {
                let centre = self[foe]
                    .at
                    .or(self[foe].fell_at)
                    .map(|at| self[foe].card.body().at(at));
                let near = self.on_table().filter(|(_, piece, model)| {
                    piece.owner().is_some() && centre.is_some_and(|it| it.distance(*model) <= range)
                });
                near.map(|(id, ..)| id)
                    .filter(|&id| id != foe && id != unit)
                    .collect()
            }
            _ => self.affected(unit, action),
        }
    }

    fn is_so(&self, unit: PieceId, circumstance: Option<Circumstance>) -> bool {
        let (Some(circumstance), Some(model)) = (circumstance, self[unit].model()) else {
            return true;
        };
        let engaged = || {
            self.units(self.player_of(unit).other())
                .any(|(_, _, enemy)| self.in_contact(model, enemy))
        };
        match circumstance {
            Circumstance::Wounded => self[unit].damage > 0,
            Circumstance::Unhurt => self[unit].damage == 0,
            Circumstance::Engaged => engaged(),
            Circumstance::Unengaged => !engaged(),
            Circumstance::AtObjective => self.in_contact(model, self.objective()),
            Circumstance::Above(height) => model.at.z >= height,
        }
    }

    /// Works out again what each piece has from auras, and from abilities that are on only on a condition.
    pub(super) fn refresh_auras(&mut self) {
        let mut granted: Vec<(PieceId, &str, usize, Effect)> = Vec::new();
        for (unit, piece, _) in self.on_table() {
            for ability in piece
                .card
                .abilities
                .iter()
                .filter(|ability| ability.when == When::Always)
            {
                let varying =
                    ability.does.iter().enumerate().filter(|(_, action)| {
                        ability.only_if.is_some() || action.to != Whom::Itself
                    });
                for (index, &action) in varying.filter(|_| self.is_so(unit, ability.only_if)) {
                    // Two auras of one name do not add up.
                    let grants = self
                        .affected(unit, action)
                        .into_iter()
                        .map(|target| (target, &ability.name[..], index, action.effect));
                    let fresh: Vec<_> = grants.filter(|grant| !granted.contains(grant)).collect();
                    granted.extend(fresh);
                }
            }
        }
        let granted: Vec<(PieceId, Effect)> = granted
            .into_iter()
            .map(|grant| (grant.0, grant.3))
            .collect();
        for piece in self.pieces.iter_mut() {
            piece.auras.clear();
        }
        for (target, effect) in granted {
            self[target].auras.push(effect);
        }
    }
}
