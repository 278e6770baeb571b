//! A unit, a turret or a mine in a battle, and its numbers as effects leave them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::effect::LONGEST;
use super::{Card, Effect, MineKind, Power, Stat, When, Whom};
use crate::content::is_default;
use crate::engine::{MOST_DICE, Player};
use crate::geometry::movement::Gait;
use crate::geometry::{Facing, Length, Model, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub role: Role,
    /// Tells units of one card apart, across both squads.
    pub number: Option<u8>,
    /// `None` before it is placed and after it is removed.
    pub at: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Facing,
    pub damage: u8,
    pub token: TokenSlot,
    pub previous_token: Option<u8>,
    /// Whether it has yet to be activated in this phase.
    pub waiting: bool,
    pub conditions: Vec<Condition>,
    /// What it has from auras and conditional abilities, as things stand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub auras: Vec<Effect>,
    /// One entry for each use of something that has a limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub used: Vec<Power>,
    /// Where it was destroyed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fell_at: Option<Point>,
    pub card: Arc<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Unit(Player),
    Turret(Player),
    Mine(MineKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenSlot {
    Empty,
    FaceDown(u8),
    /// Face down, and not the viewer's.
    Unknown,
    Revealed(u8),
}

/// A lasting effect, and the round in whose End Phase it clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub effect: Effect,
    pub until: u16,
}

impl Piece {
    pub(super) fn new(role: Role, card: Arc<Card>) -> Self {
        Self {
            role,
            number: None,
            at: None,
            facing: Facing::default(),
            damage: 0,
            token: TokenSlot::Empty,
            previous_token: None,
            waiting: false,
            conditions: Vec::new(),
            auras: Vec::new(),
            used: Vec::new(),
            fell_at: None,
            card,
        }
    }

    /// Removes the piece from play. It loses its token and any turn that it has yet to take.
    pub(super) fn leave_the_table(&mut self) {
        self.fell_at = self.at.take().or(self.fell_at);
        self.token = TokenSlot::Empty;
        self.waiting = false;
        self.conditions.clear();
    }

    /// How many more times it may use a power, if there is a limit.
    pub fn uses_left(&self, power: Power) -> Option<usize> {
        let limit = self.card.power(power)?.uses?;
        let spent = self.used.iter().filter(|&&used| used == power).count();
        Some(usize::from(limit).saturating_sub(spent))
    }

    pub fn can_use(&self, power: Power) -> bool {
        self.uses_left(power) != Some(0)
    }

    pub(super) fn spend(&mut self, power: Power) {
        if self.uses_left(power).is_some() {
            self.used.push(power);
        }
    }

    /// The tokens that it can be given, by their places on its card.
    pub fn tokens_left(&self) -> impl Iterator<Item = u8> {
        (0..self.card.tokens.len() as u8).filter(|&token| self.can_use(Power::Token(token)))
    }

    pub fn name(&self) -> String {
        match self.number {
            Some(number) => format!("{} {number}", self.card.name),
            None => self.card.name.clone(),
        }
    }

    pub fn owner(&self) -> Option<Player> {
        match self.role {
            Role::Unit(player) | Role::Turret(player) => Some(player),
            Role::Mine(_) => None,
        }
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.role, Role::Unit(_))
    }

    pub fn model(&self) -> Option<Model> {
        self.at.map(|at| self.model_at(at))
    }

    /// Its model at a point, facing as it does now.
    pub fn model_at(&self, at: Point) -> Model {
        self.card.body().at(at).turned_to(self.facing)
    }

    pub fn hit_points_left(&self) -> u8 {
        self.card.hit_points.saturating_sub(self.damage)
    }

    pub fn destroyed(&self) -> bool {
        self.hit_points_left() == 0
    }

    /// Its passive abilities, the auras that it is in, and its conditions.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        let passive = self
            .card
            .abilities
            .iter()
            .filter(|ability| ability.when == When::Always && ability.only_if.is_none())
            .flat_map(|ability| &ability.does)
            .filter(|action| action.to == Whom::Itself)
            .map(|action| action.effect);
        let conditions = self.conditions.iter().map(|condition| condition.effect);
        passive.chain(self.auras.iter().copied()).chain(conditions)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects().any(|own| own == effect)
    }

    /// A number from the card as effects leave it. No effect takes Defense or Resilience below 2.
    pub fn changed(&self, stat: Stat, printed: u8) -> u8 {
        let least = if stat == Stat::HitDice { 1 } else { 2 };
        (i32::from(printed) + self.change(stat)).clamp(least, MOST_DICE.into()) as u8
    }

    /// The sum of what its effects add to a stat.
    pub(super) fn change(&self, stat: Stat) -> i32 {
        self.effects()
            .map(|effect| match effect {
                Effect::Change(changed, by) if changed == stat => i32::from(by),
                _ => 0,
            })
            .sum()
    }

    /// A move as effects leave it.
    pub fn stride(&self, printed: Length) -> Length {
        (printed + Length::inches(self.change(Stat::Move))).clamp(Length::ZERO, LONGEST)
    }

    pub fn defense(&self) -> u8 {
        self.changed(Stat::Defense, self.card.defense)
    }

    pub fn resilience(&self) -> Option<u8> {
        self.card
            .resilience
            .map(|printed| self.changed(Stat::Resilience, printed))
    }

    pub fn gait(&self) -> Gait {
        if self.has(Effect::IgnoreTerrain) {
            Gait::Fly
        } else {
            Gait::Walk
        }
    }
}
