//! Attacks: who can attack whom, with what numbers, and opportunity attacks.

use serde::{Deserialize, Serialize};

use super::agenda::Ask;
use super::dice::{Modifiers, Throw, Twists, face_needed};
use super::event::Lost;
use super::rolling::Settled;
use super::selection::AttackWith;
use super::state::{HIDDEN, Sighting};
use super::{Battle, Effect, Event, Phase, Power, Weapon};
use crate::content::is_default;
use crate::engine::{Command, Odds, PieceId, Refusal, Revision, Selection};
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, Model};

const OPPORTUNITY_DICE: u8 = 2;

/// An attack with every number settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub attacker: PieceId,
    pub target: PieceId,
    /// The weapon's index on the attacker's card, or `None` for an opportunity attack.
    pub weapon: Option<u8>,
    pub distance: Length,
    /// How much of the target is seen; `None` in melee.
    pub visible: Option<f64>,
    pub dice: u8,
    pub defense: u8,
    pub cover: bool,
    /// The lowest face that hits.
    pub needs: u8,
    /// The lowest face that saves, after any piercing.
    pub resilience: Option<u8>,
    /// Whether dice that miss are yet to be rolled again, and saves that fail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rerolls: [bool; 2],
    /// If this is the second roll of the dice that missed, the hits of the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_hits: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub twists: Twists,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settled: Settled,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Cause,
}

/// Why an attack is rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The unit's turn, a token or an enemy that leaves hand-to-hand.
    #[default]
    Usual,
    Reaction,
    /// The target is in the area of an attack on another.
    Caught,
}

/// How many faces are at or above a number.
pub fn successes(faces: &[u8], needs: u8) -> u8 {
    faces.iter().filter(|&&face| face >= needs).count() as u8
}

impl Attack {
    /// The answer that makes this attack.
    pub fn command(&self) -> Command {
        let selection = AttackWith {
            weapon: self.weapon.unwrap_or(0),
            target: Some(self.target),
        };
        selection.command()
    }

    pub fn rerolls_hits(&self) -> bool {
        let [hits, _] = self.rerolls;
        hits
    }

    pub fn rerolls_saves(&self) -> bool {
        let [_, saves] = self.rerolls;
        saves
    }

    pub(super) fn can_hit(&self) -> bool {
        self.needs <= 6
    }

    pub(super) fn throw(&self) -> Throw {
        Throw::new(
            self.dice,
            self.needs,
            self.resilience,
            self.rerolls,
            self.twists,
        )
    }

    pub fn odds(&self) -> Odds {
        self.throw().odds()
    }
}

impl Battle {
    pub(super) fn model_on_table(&self, id: PieceId) -> Result<Model, Refusal> {
        self[id]
            .model()
            .ok_or_else(|| Refusal::rule("not on the table"))
    }

    pub(super) fn both_on_table(&self, a: PieceId, b: PieceId) -> Result<(Model, Model), Refusal> {
        Ok((self.model_on_table(a)?, self.model_on_table(b)?))
    }

    pub(super) fn check_attack(
        &self,
        attacker: PieceId,
        target: PieceId,
        weapon: u8,
    ) -> Result<Attack, Refusal> {
        let models = self.both_on_table(attacker, target)?;
        let attack = self
            .line_up(models, attacker, target, weapon)
            .map_err(|refusal| self.naming_blockers(refusal, attacker, target))?;
        if !attack.can_hit() {
            let cover = if attack.cover { " in cover" } else { "" };
            return Err(Refusal::rule(format!(
                "cannot be hit: Defense {}{cover} needs a {}",
                attack.defense, attack.needs
            )));
        }
        Ok(attack)
    }

    /// An attack that range and sight allow, whether or not a die can hit.
    pub(super) fn line_up(
        &self,
        (from, to): (Model, Model),
        attacker: PieceId,
        target: PieceId,
        index: u8,
    ) -> Result<Attack, Refusal> {
        let weapon = self[attacker]
            .card
            .attacks
            .get(usize::from(index))
            .ok_or_else(|| Refusal::rule("there is no such weapon"))?;
        if self.is_friend(self.player_of(attacker), &self[target]) {
            return Err(Refusal::rule("not an enemy"));
        }
        let distance = from.distance(to);
        let range = self[attacker].range_with(weapon, self.house());
        if distance > range {
            return Err(Refusal::OutOfRange { distance, range });
        }
        if weapon.uses.is_some() && !self[attacker].can_use(Power::Weapon(index)) {
            return Err(Refusal::rule(format!("{} has no uses left", weapon.name)));
        }
        let attack = Attack {
            distance,
            ..self.weapon_attack(attacker, target, index)
        };
        self.aimed(attack, (from, to))
    }

    /// An attack with a weapon, as hand-to-hand or sight allows it between two models.
    pub(super) fn aimed(
        &self,
        attack: Attack,
        (from, to): (Model, Model),
    ) -> Result<Attack, Refusal> {
        if self.weapon_of(&attack).is_some_and(Weapon::is_melee) {
            Refusal::unless(
                self.in_hand_to_hand(from, to),
                "not in hand-to-hand: there is terrain between",
            )?;
            return Ok(attack);
        }
        let Sighting { visible, verdict } = self.sight(from, to, Some(attack.target));
        if verdict == Verdict::Blocked {
            return Err(HIDDEN);
        }
        Ok(Attack {
            visible: Some(visible),
            ..self.shot_at(attack, verdict)
        })
    }

    /// An attack as a shot at a target that is clear or in cover.
    pub(super) fn shot_at(&self, attack: Attack, verdict: Verdict) -> Attack {
        let mut effects =
            self.attackers_effects(attack.attacker, attack.target, self.weapon_of(&attack));
        let cover = verdict == Verdict::Cover && !effects.any(|it| it == Effect::IgnoreCover);
        Attack {
            cover,
            needs: self.to_hit(attack.defense, cover, attack.twists),
            ..attack
        }
    }

    /// The weapon of an attack. An opportunity attack has none.
    pub(super) fn weapon_of(&self, attack: &Attack) -> Option<&Weapon> {
        let weapons = &self[attack.attacker].card.attacks;
        weapons.get(usize::from(attack.weapon?))
    }

    /// The effects that a piece has while it attacks a target, with the traits of its weapon.
    fn attackers_effects(
        &self,
        attacker: PieceId,
        target: PieceId,
        weapon: Option<&Weapon>,
    ) -> impl Iterator<Item = Effect> {
        let traits = weapon.map_or(&[][..], |weapon| &weapon.traits);
        let own = self[attacker].effects_against(&self[target]);
        own.chain(traits.iter().copied())
    }

    fn modifiers(&self, attacker: PieceId, target: PieceId, weapon: Option<&Weapon>) -> Modifiers {
        Modifiers::new(
            self.attackers_effects(attacker, target, weapon),
            self[target].effects_against(&self[attacker]),
        )
    }

    /// A free attack on a unit that leaves hand-to-hand. It has no cover and no weapon's effects.
    pub(super) fn opportunity_attack(&self, striker: PieceId, mover: PieceId) -> Attack {
        self.bare_attack(striker, mover, OPPORTUNITY_DICE)
    }

    /// An attack with so many dice and no weapon, on a target in the open.
    pub(super) fn bare_attack(&self, attacker: PieceId, target: PieceId, dice: u8) -> Attack {
        self.attack_with(
            attacker,
            target,
            dice,
            &self.modifiers(attacker, target, None),
        )
    }

    /// An attack with one of the attacker's weapons on a target in the open, whatever the range.
    pub(super) fn weapon_attack(&self, attacker: PieceId, target: PieceId, index: u8) -> Attack {
        let weapon = &self[attacker].card.attacks[usize::from(index)];
        let modifiers = self.modifiers(attacker, target, Some(weapon));
        Attack {
            weapon: Some(index),
            ..self.attack_with(attacker, target, modifiers.dice(weapon.dice), &modifiers)
        }
    }

    fn attack_with(
        &self,
        attacker: PieceId,
        target: PieceId,
        dice: u8,
        modifiers: &Modifiers,
    ) -> Attack {
        let card = &self[target].card;
        let defense = modifiers.defense(card.defense);
        let distance = self
            .both_on_table(attacker, target)
            .map_or(Length::ZERO, |(from, to)| from.distance(to));
        Attack {
            attacker,
            target,
            weapon: None,
            distance,
            visible: None,
            dice,
            defense,
            cover: false,
            needs: self.to_hit(defense, false, modifiers.twists),
            resilience: modifiers.resilience(card.resilience),
            rerolls: modifiers.rerolls,
            earlier_hits: None,
            twists: modifiers.twists,
            settled: Settled::default(),
            cause: Cause::Usual,
        }
    }

    fn to_hit(&self, defense: u8, cover: bool, twists: Twists) -> u8 {
        let covered = defense + u8::from(cover) * self.house().cover;
        let needs = face_needed(i32::from(covered) - i32::from(twists.accuracy));
        if self.setup.options.six_always_hits {
            needs.min(6)
        } else {
            needs
        }
    }

    /// Every legal attack of a unit whose model stands as `from`, on enemies and on mines.
    pub(super) fn attacks_from(&self, from: Model, unit: PieceId) -> impl Iterator<Item = Attack> {
        self.lined_up(from, unit).filter(Attack::can_hit)
    }

    /// Every legal attack of one piece on another, if their models stood like this.
    pub(super) fn attacks_between(
        &self,
        models: (Model, Model),
        attacker: PieceId,
        target: PieceId,
    ) -> impl Iterator<Item = Attack> {
        let weapons = 0..self[attacker].card.attacks.len() as u8;
        weapons
            .filter_map(move |weapon| self.line_up(models, attacker, target, weapon).ok())
            .filter(Attack::can_hit)
    }

    fn lined_up(&self, from: Model, unit: PieceId) -> impl Iterator<Item = Attack> {
        let weapons = 0..self[unit].card.attacks.len() as u8;
        let targets = self
            .on_table()
            .filter(move |(_, piece, _)| !self.is_friend(self.player_of(unit), piece));
        targets.flat_map(move |(target, _, to)| {
            weapons
                .clone()
                .filter_map(move |weapon| self.line_up((from, to), unit, target, weapon).ok())
        })
    }

    pub(super) fn attacks(&self, unit: PieceId) -> impl Iterator<Item = Attack> {
        self[unit]
            .model()
            .into_iter()
            .flat_map(move |from| self.attacks_from(from, unit))
    }

    /// A stunned unit makes no attack of any kind, and a stuck one makes none in the Combat Phase.
    pub(super) fn restraint(&self, unit: PieceId) -> Option<Lost> {
        if self[unit].has(Effect::Stun) {
            Some(Lost::Stunned)
        } else if self[unit].has(Effect::Stuck) && self.phase == Phase::Combat {
            Some(Lost::Stuck)
        } else {
            None
        }
    }

    /// Whether a unit is free to make an opportunity attack.
    pub(super) fn may_strike(&self, unit: PieceId) -> bool {
        if self.revision < Revision::Second {
            !self[unit].has(Effect::Stun)
        } else {
            self.restraint(unit).is_none()
        }
    }

    /// Whether a unit may make an opportunity attack that is already due. An earlier strike, or a
    /// referee, may have restrained it since.
    pub(super) fn may_still_strike(&self, unit: PieceId) -> bool {
        self.revision < Revision::Second || self.may_strike(unit)
    }

    pub(super) fn unable_to_attack(&self, unit: PieceId) -> Option<Lost> {
        if let Some(why) = self.restraint(unit) {
            return Some(why);
        }
        let Some(from) = self[unit].model() else {
            return Some(Lost::NoTarget);
        };
        let mut why = Lost::NoTarget;
        for attack in self.lined_up(from, unit) {
            if attack.can_hit() {
                return None;
            }
            why = Lost::CannotHit;
        }
        Some(why)
    }

    pub(super) fn offer_attack(&mut self, unit: PieceId, left: u8) {
        if self[unit].at.is_none() {
            return;
        }
        match self.unable_to_attack(unit) {
            Some(why) => self.events.push(Event::Lost { unit, why }),
            None => self.ask(Ask::Attack { unit, left }),
        }
    }

    pub(super) fn offer_strike(&mut self, striker: PieceId, mover: PieceId) {
        if self.both_on_table(striker, mover).is_err() || !self.may_still_strike(striker) {
            return;
        }
        if self.setup.options.ask_before_striking {
            self.ask(Ask::Strike { striker, mover });
        } else {
            self.begin_attack(self.opportunity_attack(striker, mover), 0);
        }
    }
}
