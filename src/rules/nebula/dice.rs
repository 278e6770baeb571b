//! What effects do to the dice of one attack, and the exact odds that follow.

use serde::{Deserialize, Serialize};

use super::faces::FaceSet;
use super::{Bonus, Effect, Rolls, Stat};
use crate::content::is_default;
use crate::engine::{MOST_DICE, Odds};

/// The most Hit Dice in an attack whose dice can score two hits, so that one roll holds the saves.
const MOST_DOUBLING_DICE: u8 = MOST_DICE / 2;

/// The ways in which an attack's dice differ from the rulebook's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twists {
    /// How much lower a Hit Die may roll, and still hit.
    #[serde(skip_serializing_if = "is_default")]
    pub accuracy: i8,
    /// How much more a save needs.
    #[serde(skip_serializing_if = "is_default")]
    pub pierce: u8,
    /// The faces on which a miss is yet to be rolled again.
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_hits: FaceSet,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_saves: FaceSet,
    /// The faces on which a hit counts as two.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_hit: FaceSet,
    /// The faces whose hits allow no save.
    #[serde(skip_serializing_if = "is_default")]
    pub no_save: FaceSet,
}

/// The sum of what the attacker's effects and the target's do to an attack.
#[derive(Default)]
pub struct Modifiers {
    dice: i32,
    defense: i32,
    resilience: i32,
    /// Whether every miss is rolled again, and every failed save.
    pub rerolls: [bool; 2],
    pub twists: Twists,
}

/// All that the odds of an attack depend on.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub dice: u8,
    pub hits: Test,
    pub saves: Option<Test>,
    pub twists: Twists,
}

/// One kind of roll: the faces that succeed, and those that are rolled once more.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub succeeds: FaceSet,
    pub again: FaceSet,
}

impl Modifiers {
    pub fn new(
        attacker: impl Iterator<Item = Effect>,
        target: impl Iterator<Item = Effect>,
    ) -> Self {
        let mut modifiers = Self::default();
        attacker.for_each(|effect| modifiers.add_attackers(effect));
        target.for_each(|effect| modifiers.add_targets(effect));
        modifiers
    }

    fn add_attackers(&mut self, effect: Effect) {
        let twists = &mut self.twists;
        match effect {
            Effect::Change(Stat::HitDice, by) => self.dice += i32::from(by),
            Effect::Change(Stat::Accuracy, by) => {
                twists.accuracy = twists.accuracy.saturating_add(by);
            }
            Effect::Pierce(by) => twists.pierce = twists.pierce.saturating_add(by),
            Effect::Reroll(Rolls::Hits) => self.rerolls[0] = true,
            Effect::RerollOn(Rolls::Hits, faces) => {
                twists.reroll_hits = twists.reroll_hits | faces.set();
            }
            Effect::Critical(faces, Bonus::ExtraHit) => {
                twists.extra_hit = twists.extra_hit | faces.set();
            }
            Effect::Critical(faces, Bonus::NoSave) => twists.no_save = twists.no_save | faces.set(),
            _ => {}
        }
    }

    fn add_targets(&mut self, effect: Effect) {
        match effect {
            Effect::Change(Stat::Defense, by) => self.defense += i32::from(by),
            Effect::Change(Stat::Resilience, by) => self.resilience += i32::from(by),
            Effect::Reroll(Rolls::Saves) => self.rerolls[1] = true,
            Effect::RerollOn(Rolls::Saves, faces) => {
                self.twists.reroll_saves = self.twists.reroll_saves | faces.set();
            }
            _ => {}
        }
    }

    fn most_dice(&self) -> u8 {
        if self.twists.extra_hit.is_empty() {
            MOST_DICE
        } else {
            MOST_DOUBLING_DICE
        }
    }

    pub fn dice(&self, printed: u8) -> u8 {
        (i32::from(printed) + self.dice).clamp(1, self.most_dice().into()) as u8
    }

    pub fn defense(&self, printed: u8) -> u8 {
        face_needed(i32::from(printed) + self.defense)
    }

    /// The face that saves. A target that is pierced past 6 does not roll.
    pub fn resilience(&self, printed: Option<u8>) -> Option<u8> {
        let own = face_needed(i32::from(printed?) + self.resilience);
        let pierce = self.twists.pierce;
        Some(own.saturating_add(pierce)).filter(|&needs| pierce == 0 || needs <= 6)
    }
}

/// No effect makes a 1 succeed.
pub fn face_needed(number: i32) -> u8 {
    number.clamp(2, MOST_DICE.into()) as u8
}

impl Test {
    /// Only a die that fails is rolled again: any, if `rerolls_all` is set, or else one on `faces`.
    pub fn new(needs: u8, rerolls_all: bool, faces: FaceSet) -> Self {
        let succeeds = FaceSet::at_least(needs);
        let offered = if rerolls_all { FaceSet::ALL } else { faces };
        Self {
            succeeds,
            again: offered & !succeeds,
        }
    }

    /// The chance that a die ends on one of these faces, once any reroll is done.
    pub fn ends_on(self, faces: FaceSet) -> f64 {
        (faces & !self.again).chance() + self.again.chance() * faces.chance()
    }

    fn fails(self) -> f64 {
        self.ends_on(!self.succeeds)
    }
}

impl Throw {
    pub fn new(
        dice: u8,
        needs: u8,
        resilience: Option<u8>,
        [reroll_hits, reroll_saves]: [bool; 2],
        twists: Twists,
    ) -> Self {
        Self {
            dice,
            hits: Test::new(needs, reroll_hits, twists.reroll_hits),
            saves: resilience.map(|needs| Test::new(needs, reroll_saves, twists.reroll_saves)),
            twists,
        }
    }

    /// The exact odds of each amount of damage, from none up.
    pub fn odds(self) -> Odds {
        let unsaved = self.saves.map_or(1.0, Test::fails);
        let Twists {
            extra_hit, no_save, ..
        } = self.twists;
        if !self.hits.succeeds.meets(extra_hit | no_save) {
            return Odds::of_dice(self.dice, (1.0 - self.hits.fails()) * unsaved);
        }

        let mut one_die = vec![self.hits.fails(), 0.0, 0.0];
        for face in (1..=6).filter(|&face| self.hits.succeeds.has(face)) {
            let hits = 1 + u8::from(extra_hit.has(face));
            let gets_through = if no_save.has(face) { 1.0 } else { unsaved };
            let shows = self.hits.ends_on(FaceSet::shown_by(&[face]));
            for (damage, chance) in Odds::of_dice(hits, gets_through).0.into_iter().enumerate() {
                one_die[damage] += shows * chance;
            }
        }
        if !self.hits.succeeds.meets(extra_hit) {
            one_die.pop();
        }
        Odds((0..self.dice).fold(vec![1.0], |so_far, _| sum_of(&so_far, &one_die)))
    }

    /// The chance that at least one Hit Die ends on one of these faces.
    pub fn shows(self, faces: FaceSet) -> f64 {
        Odds::of_dice(self.dice, self.hits.ends_on(faces)).at_least(1)
    }
}

/// The odds of the sum of two independent amounts.
fn sum_of(one: &[f64], other: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; one.len() + other.len() - 1];
    for (amount, chance) in one.iter().enumerate() {
        for (more, other_chance) in other.iter().enumerate() {
            sums[amount + more] += chance * other_chance;
        }
    }
    sums
}

/// The odds of an attack from typed numbers, by the rules as written.
pub fn attack_odds(
    dice: i64,
    defense: i64,
    resilience: Option<i64>,
    cover: bool,
) -> Result<Odds, String> {
    attack_odds_with(dice, defense, resilience, cover, &[])
}

/// Like [`attack_odds`], with the attacker's effects and the target's in one list.
pub fn attack_odds_with(
    dice: i64,
    defense: i64,
    resilience: Option<i64>,
    cover: bool,
    effects: &[Effect],
) -> Result<Odds, String> {
    let within = |word: &str, value: i64, least: u8, most: u8| {
        let allowed = u8::try_from(value)
            .ok()
            .filter(|value| (least..=most).contains(value));
        allowed.ok_or_else(|| {
            format!("{word} must be from {least} to the limit of {most}, not {value}")
        })
    };
    let modifiers = Modifiers::new(effects.iter().copied(), effects.iter().copied());
    let resilience = resilience
        .map(|resilience| within("Resilience", resilience, 2, 6))
        .transpose()?;
    let dice = within("Hit Dice", dice, 0, modifiers.most_dice())?;
    let covered = within("Defense", defense, 2, 6)? + u8::from(cover);
    let throw = Throw::new(
        dice,
        face_needed(i32::from(covered) - i32::from(modifiers.twists.accuracy)),
        modifiers.resilience(resilience),
        modifiers.rerolls,
        modifiers.twists,
    );
    Ok(throw.odds())
}
