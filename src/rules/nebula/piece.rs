//! A unit, a turret or a mine in a battle, and its numbers as effects leave them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::HAND_TO_HAND;
use super::effect::LONGEST;
use super::{
    Card, Circumstance, Effect, HouseRules, MineKind, Name, Only, Period, Power, Stat, Weapon,
    When, Whom,
};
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
    /// Whether it has made its reaction of this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reacted: bool,
    /// Whether another unit brought it into the battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summoned: bool,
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
            reacted: false,
            summoned: false,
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

    /// Gives it back what it has in each round: its reaction, and uses that are counted by rounds.
    pub(super) fn refresh(&mut self) {
        let card = &self.card;
        self.used
            .retain(|&power| card.power(power).is_none_or(|it| it.per == Period::Battle));
        self.reacted = false;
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

    /// Its effects in an attack between it and a foe, with those that need the foe's keyword.
    pub fn effects_against(&self, foe: &Self) -> impl Iterator<Item = Effect> {
        let counts = move |only_if| matches!(only_if, Some(Circumstance::Against(keyword)) if foe.has_keyword(keyword));
        let abilities = self.card.abilities.iter();
        let special = abilities
            .filter(move |ability| ability.when == When::Always && counts(ability.only_if))
            .flat_map(|ability| &ability.does);
        self.effects().chain(special.map(|action| action.effect))
    }

    pub fn has_keyword(&self, keyword: Name) -> bool {
        let given = self
            .conditions
            .iter()
            .filter_map(|condition| match condition.effect {
                Effect::Keyword(name) => Some(name),
                _ => None,
            });
        let mut own = self.card.keywords.iter().copied().chain(given);
        own.any(|name| name.is(keyword.as_str()))
    }

    /// Whether it is one of those that an action is narrowed to.
    pub fn passes(&self, only: Option<Only>) -> bool {
        match only {
            Some(Only::With(keyword)) => self.has_keyword(keyword),
            Some(Only::Without(keyword)) => !self.has_keyword(keyword),
            None => true,
        }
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

    pub fn initiative(&self) -> u8 {
        let changed = i32::from(self.card.initiative) + self.change(Stat::Initiative);
        changed.clamp(0, u8::MAX.into()) as u8
    }

    /// A weapon's range as effects leave it. They do not change a melee weapon.
    pub fn range_with(&self, weapon: &Weapon, house: HouseRules) -> Length {
        if weapon.is_melee() {
            return house.range_of(weapon);
        }
        (weapon.range + Length::inches(self.change(Stat::Range))).clamp(HAND_TO_HAND, LONGEST)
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
