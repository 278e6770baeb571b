//! What makes an effect, an action or a condition valid where a card has it.

use super::effect::LONGEST;
use super::{Action, Area, Circumstance, Duration, Effect, Name, When, Whom};
use crate::content::{Fault, ensure};
use crate::geometry::Length;

fn is_sane(length: Length) -> bool {
    length > Length::ZERO && length <= LONGEST
}

fn distance(field: &'static str, length: Length) -> Result<(), Fault> {
    ensure(
        is_sane(length),
        field,
        "a distance must be above zero and at most 300 inches",
    )
}

pub(super) fn keyword(field: &'static str, name: Name) -> Result<(), Fault> {
    name.validate_keyword()
        .map_err(|cause| Fault::at(field, cause))
}

impl Area {
    pub(super) fn validate(self) -> Result<(), Fault> {
        distance("area", self.size())
    }
}

impl Effect {
    /// Validates its own numbers and names, whomever it affects.
    pub(super) fn validate(self) -> Result<(), Fault> {
        match self {
            Self::Move(length)
            | Self::Smoke(length)
            | Self::Push(length)
            | Self::Pull(length)
            | Self::Teleport(length)
            | Self::Mine(_, length) => distance("effect", length),
            Self::Summon(card, range) => {
                card.validate()
                    .map_err(|cause| Fault::at("effect", cause))?;
                distance("effect", range)
            }
            Self::Pierce(by) => ensure((1..=5).contains(&by), "effect", "piercing is 1 to 5"),
            Self::Keyword(name) => keyword("effect", name),
            _ => Ok(()),
        }
    }

    /// Validates what a weapon does to its target.
    pub(super) fn validate_on_target(self, lasts: Duration) -> Result<(), Fault> {
        ensure(
            !self.is_only_a_trait(),
            "effect",
            "this would help the target; make it one of the weapon's traits",
        )?;
        let action = Action {
            lasts,
            ..Action::new(Whom::Foe, self)
        };
        action.validate()
    }

    /// Validates what a unit has while it attacks with a weapon.
    pub(super) fn validate_as_trait(self) -> Result<(), Fault> {
        ensure(
            self.sharpens_attacks(),
            "traits",
            "a trait changes the weapon's own roll: its Hit Dice, accuracy, rerolls, piercing, \
             critical faces or cover",
        )?;
        self.validate()
    }
}

impl Action {
    pub(super) fn validate(&self) -> Result<(), Fault> {
        ensure(
            self.to.range().is_none_or(is_sane),
            "to",
            "a range must be above zero and at most 300 inches",
        )?;
        ensure(
            self.lasts != Duration::Rounds(0),
            "lasts",
            "an effect lasts at least one round",
        )?;
        if let Some(area) = self.area {
            ensure(
                matches!(self.to, Whom::Enemy(_)),
                "area",
                "a splash, a cone or a line is aimed at one enemy",
            )?;
            area.validate()?;
        }
        if let Some(only) = self.only {
            ensure(
                self.to != Whom::Itself,
                "only",
                "a keyword picks among others, and this affects only the unit itself",
            )?;
            keyword("only", only.keyword())?;
        }
        self.effect.validate()?;

        let is_on_itself = self.to == Whom::Itself;
        match self.effect {
            Effect::Push(_) => ensure(!is_on_itself, "to", "a unit cannot push itself"),
            Effect::Pull(_) => ensure(!is_on_itself, "to", "a unit cannot pull itself"),
            Effect::Swap => ensure(
                (self.to.is_chosen() || self.to == Whom::Foe) && self.area.is_none(),
                "to",
                "a unit swaps places with one ally, one enemy or the foe",
            ),
            Effect::Summon(..) => ensure(is_on_itself, "to", "only the unit itself can summon"),
            effect if effect.is_deed() => ensure(
                !self.to.is_hostile(),
                "effect",
                "an enemy cannot be made to move, attack or put anything down",
            ),
            _ => Ok(()),
        }
    }

    /// Validates an action of an ability with the moment `when`, or of a token if that is `None`.
    pub(super) fn validate_at(&self, when: Option<When>) -> Result<(), Fault> {
        let foe = matches!(self.to, Whom::Foe | Whom::NearFoe(_));
        ensure(
            when.is_some_and(When::has_a_foe) || !foe,
            "to",
            "there is a foe only after a hit or a roll, or when the unit is damaged or destroyed",
        )?;
        match when {
            Some(When::Always) => self.validate_always()?,
            Some(When::Destroyed) => self.validate_when_destroyed()?,
            _ => {}
        }
        self.validate()
    }

    fn validate_always(&self) -> Result<(), Fault> {
        ensure(
            self.effect.lasts(),
            "effect",
            "only a lasting effect can be always on",
        )?;
        // Auras that gave keywords could switch each other on and off.
        ensure(
            !matches!(self.effect, Effect::Keyword(_)),
            "effect",
            "what is always on cannot give a keyword; list it among the card's keywords",
        )?;
        ensure(
            !self.to.is_chosen(),
            "to",
            "what is always on affects the unit itself, or all in range",
        )
    }

    fn validate_when_destroyed(&self) -> Result<(), Fault> {
        let summons = matches!(self.effect, Effect::Summon(..));
        ensure(
            summons || (self.to != Whom::Itself && !self.to.is_chosen()),
            "to",
            "a destroyed unit affects its foe, or all in range",
        )?;
        ensure(
            !matches!(
                self.effect,
                Effect::Push(_) | Effect::Pull(_) | Effect::Swap
            ),
            "effect",
            "a destroyed unit cannot push, pull or swap",
        )
    }
}

impl Circumstance {
    /// Validates the condition of an ability that has this moment and these actions.
    pub(super) fn validate(self, when: When, does: &[Action]) -> Result<(), Fault> {
        match self {
            Self::Near(name, range) => {
                keyword("only_if", name)?;
                distance("only_if", range)
            }
            Self::Against(name) if when == When::Always => {
                let is_for_attacks = |action: &Action| {
                    let effect = action.effect;
                    action.to == Whom::Itself && (effect.sharpens_attacks() || effect.protects())
                };
                ensure(
                    does.iter().all(is_for_attacks),
                    "only_if",
                    "what is always on against a keyword can change only the unit's own rolls, \
                     Defense and cover",
                )?;
                keyword("only_if", name)
            }
            Self::Against(name) => {
                ensure(
                    when.has_a_foe(),
                    "only_if",
                    "there is no foe at this moment whose keyword could count",
                )?;
                keyword("only_if", name)
            }
            _ => Ok(()),
        }
    }
}
