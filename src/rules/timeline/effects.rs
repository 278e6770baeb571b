//! What abilities, Tactics cards and criticals do.

use super::agenda::Step;
use super::{Battle, Effect, Event};
use crate::engine::PieceId;

impl Battle {
    /// Puts effects at the front of the agenda, in their order.
    pub(super) fn queue(
        &mut self,
        effects: &[Effect],
        own: PieceId,
        foe: Option<PieceId>,
        critical: bool,
    ) {
        for &effect in effects.iter().rev() {
            self.agenda.put_first(Step::Effect {
                effect,
                own,
                foe,
                critical,
            });
        }
    }

    /// An effect on a piece that has left the board is lost. While setting up, all are in Reserve.
    pub(super) fn resolve(
        &mut self,
        effect: Effect,
        own: PieceId,
        foe: Option<PieceId>,
        critical: bool,
    ) {
        let Some(piece) = (if effect.harms() { foe } else { Some(own) }) else {
            return;
        };
        if self.hex_of(piece).is_none() && self.phase > 0 {
            return;
        }
        match effect {
            Effect::Damage(amount) => self.hurt(own, piece, amount, critical),
            // A Garrison can only be damaged.
            _ if self.unit(piece).is_none() => {}
            Effect::Push(hexes) => {
                if let Some(from) = self[own].at {
                    self.push(piece, from, hexes);
                }
            }
            Effect::Move(hexes) => self.agenda.put_first(Step::Move(piece, hexes)),
            Effect::Draw(cards) => self.agenda.put_first(Step::Draw(self[piece].owner, cards)),
            Effect::Capture => {
                let near = self.objectives().filter(|objective| {
                    self[piece]
                        .at
                        .is_some_and(|at| at.distance(objective.at) <= 1)
                });
                let captured: Vec<PieceId> = near.map(|objective| objective.id).collect();
                for objective in captured {
                    self.hand_over(objective, Some(self[piece].owner));
                }
            }
            _ if effect.modifies() => self.modify(effect, piece),
            _ => self.affect(effect, piece),
        }
    }

    /// Changes the attack that is under way, or else the active unit's next.
    fn modify(&mut self, effect: Effect, unit: PieceId) {
        let pending = self.agenda.iter_mut().find_map(|step| {
            if let Step::Strike(attack) = step {
                Some(attack)
            } else {
                None
            }
        });
        match (pending, &mut self.turn) {
            (Some(attack), _) => attack
                .modifiers
                .push((super::attack::Why::Response, effect)),
            (None, Some(turn)) if turn.unit == unit => turn.boons.push(effect),
            _ => {}
        }
    }

    /// A change to one unit's own numbers.
    pub(super) fn affect(&mut self, mut effect: Effect, id: PieceId) {
        let unit = &mut self[id];
        match &mut effect {
            Effect::Inflict(status) if !unit.has(*status) => unit.statuses.push(*status),
            Effect::Cleanse if !unit.statuses.is_empty() => unit.statuses.clear(),
            Effect::Energy(amount) => unit.energy = unit.energy.saturating_add(*amount),
            Effect::Drain(amount) if unit.energy > 0 => {
                *amount = unit.energy.min(*amount);
                unit.energy -= *amount;
            }
            Effect::Repair(amount) if unit.damage > 0 => {
                *amount = unit.damage.min(*amount);
                unit.damage -= *amount;
            }
            Effect::Gain(upgrade) => unit.upgrades.push(*upgrade),
            Effect::Delay(spaces) => self.move_token(id, *spaces),
            _ => return,
        }
        self.events.push(Event::Affected(id, effect));
    }
}
