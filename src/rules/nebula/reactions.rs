//! Reaction fire: an attack out of turn, on an enemy that has just moved or attacked.
//!
//! A unit reacts once in a round, and a reaction provokes none, so reactions always end.

use super::agenda::{Ask, Step};
use super::attack::{Attack, Cause};
use super::{Battle, Effect, Provocation};
use crate::engine::{PieceId, Refusal};

impl Battle {
    /// The steps that follow a unit's own move.
    pub(super) fn reactions_to_move(&self, mover: PieceId) -> Vec<Step> {
        let enemies = self.enemies_of(mover).map(|(enemy, ..)| enemy);
        self.reactions(Provocation::Move, mover, enemies)
    }

    /// The steps that follow an attack with a weapon, and its rolls against those that it `caught`.
    pub(super) fn return_fire(&self, attack: &Attack, caught: &[Attack]) -> Vec<Step> {
        if attack.weapon.is_none() || attack.cause == Cause::Reaction {
            return Vec::new();
        }
        let player = self.player_of(attack.attacker);
        let targets = [attack].into_iter().chain(caught).map(|roll| roll.target);
        let enemies = targets.filter(|&target| self.is_enemy(player, &self[target]));
        self.reactions(Provocation::Attack, attack.attacker, enemies)
    }

    /// A step for each of some pieces that is ready to react, the lowest Initiative first.
    fn reactions(
        &self,
        provocation: Provocation,
        foe: PieceId,
        among: impl Iterator<Item = PieceId>,
    ) -> Vec<Step> {
        let is_ready = |&unit: &PieceId| self[unit].has(Effect::React(provocation));
        let mut ready: Vec<PieceId> = among.filter(is_ready).collect();
        ready.sort_by_key(|&unit| self[unit].initiative());
        let steps = ready.into_iter().map(|unit| Step::React { unit, foe });
        steps.collect()
    }

    pub(super) fn offer_reaction(&mut self, unit: PieceId, foe: PieceId) {
        if !self.reaction_attacks(unit, foe).is_empty() {
            self.ask(Ask::React { unit, foe });
        }
    }

    /// The attacks that a unit could make on a foe in reaction, one for each weapon that bears.
    pub(super) fn reaction_attacks(&self, unit: PieceId, foe: PieceId) -> Vec<Attack> {
        let is_free = !self[unit].reacted && self.restraint(unit).is_none();
        match self.both_on_table(unit, foe) {
            Ok(models) if is_free => {
                let attacks = self.attacks_between(models, unit, foe);
                attacks.map(in_reaction).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn check_reaction(
        &self,
        unit: PieceId,
        foe: PieceId,
        target: PieceId,
        weapon: u8,
    ) -> Result<Attack, Refusal> {
        if target != foe {
            let name = self[foe].name();
            return Err(Refusal::rule(format!("it can react only to {name}")));
        }
        self.check_attack(unit, foe, weapon).map(in_reaction)
    }
}

fn in_reaction(attack: Attack) -> Attack {
    Attack {
        cause: Cause::Reaction,
        ..attack
    }
}
