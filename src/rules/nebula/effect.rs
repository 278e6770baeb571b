//! What tokens, abilities and weapons do, as data: when, on what condition, to whom, what, and for
//! how long.

use serde::{Deserialize, Serialize};

use super::MineKind;
use crate::content::{Fault, ensure, is_default};
use crate::geometry::Length;

pub const LONGEST: Length = Length::inches(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    /// Always on. An ability of this kind that affects others is an aura.
    Always,
    /// Just before its token is turned over.
    Activated,
    /// As its turn in the Combat Phase begins.
    Combat,
    /// One of its weapons has damaged an enemy.
    AfterHit,
    /// It has taken damage and survived.
    Damaged,
    Destroyed,
    EndPhase,
}

impl When {
    pub const ALL: [Self; 7] = [
        Self::Always,
        Self::Activated,
        Self::Combat,
        Self::AfterHit,
        Self::Damaged,
        Self::Destroyed,
        Self::EndPhase,
    ];
}

/// What must be true of a unit for its ability to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Circumstance {
    Wounded,
    Unhurt,
    /// In hand-to-hand.
    Engaged,
    Unengaged,
    AtObjective,
    /// At least this far above the table.
    Above(Length),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Whom,
    pub effect: Effect,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Duration,
}

/// Who an action affects. Each length is a range from the acting unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whom {
    #[default]
    Itself,
    /// One other unit of its own squad, chosen.
    Ally(Length),
    /// One enemy that it can see or is in hand-to-hand with, chosen.
    Enemy(Length),
    /// Every other unit of its own squad.
    Allies(Length),
    /// Every enemy, seen or not.
    Enemies(Length),
    /// Every other unit and turret, of either side.
    Everyone(Length),
    /// The enemy that it has just hit, or that has just damaged it.
    Foe,
    /// Everyone else within this range of that enemy.
    NearFoe(Length),
}

/// How long a lasting effect stays on a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duration {
    /// Until the End Phase.
    #[default]
    Round,
    /// This many rounds, counting the present one.
    Rounds(u8),
    Battle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Move(Length),
    /// One attack now, besides that of the Combat Phase.
    Attack,
    /// Places a smoke marker within this range.
    Smoke(Length),
    /// Lays a mine within this range.
    Mine(MineKind, Length),
    Heal(u8),
    /// Damage that allows no Resilience roll.
    Damage(u8),
    Push(Length),
    // The effects from here on are lasting ones.
    Change(Stat, i8),
    ExtraAttack,
    IgnoreCover,
    IgnoreTerrain,
    /// Rolls the dice that fail once more.
    Reroll(Rolls),
    /// This much damage in each End Phase.
    Poison(u8),
    /// Cannot move or attack.
    Stun,
    /// Cannot attack in the Combat Phase.
    Stuck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    Defense,
    Resilience,
    HitDice,
    /// In inches.
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rolls {
    Hits,
    Saves,
}

impl Action {
    pub fn new(to: Whom, effect: Effect) -> Self {
        Self {
            to,
            effect,
            lasts: Duration::Round,
        }
    }

    pub(super) fn validate(&self) -> Result<(), Fault> {
        let sane = |length: Length| length > Length::ZERO && length <= LONGEST;
        ensure(
            self.to.range().is_none_or(sane),
            "to",
            "a range must be above zero and at most 300 inches",
        )?;
        ensure(
            self.lasts != Duration::Rounds(0),
            "lasts",
            "an effect lasts at least one round",
        )?;
        match self.effect {
            Effect::Move(length)
            | Effect::Smoke(length)
            | Effect::Push(length)
            | Effect::Mine(_, length)
                if !sane(length) =>
            {
                Err(Fault::at(
                    "effect",
                    "a distance must be above zero and at most 300 inches",
                ))
            }
            Effect::Push(_) => ensure(self.to != Whom::Itself, "to", "a unit cannot push itself"),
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
        let has_foe = matches!(when, Some(When::AfterHit | When::Damaged | When::Destroyed));
        ensure(
            has_foe || !foe,
            "to",
            "there is a foe only after a hit, or when the unit is damaged or destroyed",
        )?;
        match when {
            Some(When::Always) => {
                ensure(
                    self.effect.lasts(),
                    "effect",
                    "only a lasting effect can be always on",
                )?;
                ensure(
                    !self.to.is_chosen(),
                    "to",
                    "what is always on affects the unit itself, or all in range",
                )?;
            }
            Some(When::Destroyed) => {
                ensure(
                    self.to != Whom::Itself && !self.to.is_chosen(),
                    "to",
                    "a destroyed unit affects its foe, or all in range",
                )?;
                ensure(
                    !matches!(self.effect, Effect::Push(_)),
                    "effect",
                    "a destroyed unit cannot push",
                )?;
            }
            _ => {}
        }
        self.validate()
    }
}

impl Whom {
    pub fn range(mut self) -> Option<Length> {
        self.range_mut().copied()
    }

    pub fn range_mut(&mut self) -> Option<&mut Length> {
        match self {
            Self::Itself | Self::Foe => None,
            Self::Ally(range)
            | Self::Enemy(range)
            | Self::Allies(range)
            | Self::Enemies(range)
            | Self::Everyone(range)
            | Self::NearFoe(range) => Some(range),
        }
    }

    /// Whether it can affect an enemy.
    pub fn is_hostile(self) -> bool {
        !matches!(self, Self::Itself | Self::Ally(_) | Self::Allies(_))
    }

    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Ally(_) | Self::Enemy(_))
    }
}

impl Effect {
    /// Whether it is a condition that stays on a unit, rather than something that happens once.
    pub fn lasts(self) -> bool {
        !self.is_deed() && !matches!(self, Self::Heal(_) | Self::Damage(_) | Self::Push(_))
    }

    /// Whether it is something that its target does, as its own player decides.
    fn is_deed(self) -> bool {
        matches!(
            self,
            Self::Move(_) | Self::Attack | Self::Smoke(_) | Self::Mine(..)
        )
    }
}
