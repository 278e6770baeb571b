//! What tokens, abilities and weapons do, as data: when, on what condition, to whom, what, and for
//! how long.

use serde::{Deserialize, Serialize};

use super::{Area, Faces, MineKind, Name, Only};
use crate::content::is_default;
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
    /// After an attack with a weapon, in which a Hit Die ended on one of these faces.
    DieShows(Faces),
}

impl When {
    pub const ALL: [Self; 8] = [
        Self::Always,
        Self::Activated,
        Self::Combat,
        Self::AfterHit,
        Self::Damaged,
        Self::Destroyed,
        Self::EndPhase,
        Self::DieShows(Faces::SIX),
    ];

    /// Whether an enemy has a part in this moment.
    pub fn has_a_foe(self) -> bool {
        self.is_after_its_attack() || matches!(self, Self::Damaged | Self::Destroyed)
    }

    pub fn is_after_its_attack(self) -> bool {
        matches!(self, Self::AfterHit | Self::DieShows(_))
    }

    pub fn faces(self) -> Option<Faces> {
        match self {
            Self::DieShows(faces) => Some(faces),
            _ => None,
        }
    }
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
    /// Within this range of an ally that has the keyword.
    Near(Name, Length),
    /// Its foe has the keyword. What is always on then counts in attacks between the two.
    Against(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Whom,
    pub effect: Effect,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Duration,
    /// Who else is caught, of any side, when it is aimed at one enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Only>,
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
    /// Is drawn straight towards the acting unit.
    Pull(Length),
    /// Changes places with the acting unit.
    Swap,
    /// Goes to any free spot within this distance, whatever is between.
    Teleport(Length),
    /// Places a new unit of this card within this range.
    Summon(Name, Length),
    // The effects from here on are lasting ones.
    Change(Stat, i8),
    ExtraAttack,
    IgnoreCover,
    IgnoreTerrain,
    /// Rolls the dice that fail once more.
    Reroll(Rolls),
    /// Rolls the dice that fail on these faces once more.
    RerollOn(Rolls, Faces),
    /// Its Hit Dice that hit on these faces do more.
    Critical(Faces, Bonus),
    /// Saves against its attacks need this much more.
    Pierce(u8),
    /// May attack out of turn, once in a round.
    React(Provocation),
    /// Has a keyword that is not on its card.
    Keyword(Name),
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
    Initiative,
    /// Of its weapons that are not melee, in inches.
    Range,
    /// How much lower its Hit Dice may roll, and still hit.
    Accuracy,
}

/// What a Hit Die does on a critical face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bonus {
    /// It scores two hits.
    ExtraHit,
    /// Its hit cannot be cancelled.
    NoSave,
}

/// What an enemy does that draws reaction fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provocation {
    /// It ends a move or a teleport.
    Move,
    /// It attacks the unit with a weapon.
    Attack,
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
            area: None,
            only: None,
        }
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
        let is_suffered = matches!(
            self,
            Self::Heal(_) | Self::Damage(_) | Self::Push(_) | Self::Pull(_) | Self::Swap
        );
        !self.is_deed() && !is_suffered
    }

    /// Whether it is something that its target does, as its own player decides.
    pub(super) fn is_deed(self) -> bool {
        matches!(
            self,
            Self::Move(_)
                | Self::Attack
                | Self::Smoke(_)
                | Self::Mine(..)
                | Self::Teleport(_)
                | Self::Summon(..)
        )
    }

    /// Whether it changes the attacks that its bearer makes, and so can be a weapon's trait.
    pub(super) fn sharpens_attacks(self) -> bool {
        self.is_only_a_trait()
            || matches!(
                self,
                Self::Change(Stat::HitDice | Stat::Accuracy, _)
                    | Self::Reroll(Rolls::Hits)
                    | Self::IgnoreCover
            )
    }

    /// Whether a weapon that has it must mean it for its own roll, and not for its target.
    pub(super) fn is_only_a_trait(self) -> bool {
        matches!(
            self,
            Self::Pierce(_)
                | Self::Critical(..)
                | Self::RerollOn(Rolls::Hits, _)
                | Self::Change(Stat::Accuracy, 1..)
        )
    }

    /// Whether it changes the attacks that are made on its bearer.
    pub(super) fn protects(self) -> bool {
        matches!(
            self,
            Self::Change(Stat::Defense | Stat::Resilience, _)
                | Self::Reroll(Rolls::Saves)
                | Self::RerollOn(Rolls::Saves, _)
        )
    }
}
