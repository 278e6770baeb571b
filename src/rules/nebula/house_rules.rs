//! The numbers of the rulebook that groups commonly change.

use serde::{Deserialize, Serialize};

use super::Weapon;
use super::card::HAND_TO_HAND;
use crate::engine::OptionKind;
use crate::geometry::Length;
use crate::geometry::movement::Descent;
use crate::library::{BattleOption, Chosen};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRules {
    /// A unit that falls this far risks damage.
    pub fall_height: Length,
    /// The lowest face on which a dangerous fall does its 1 damage.
    pub fall_roll: u8,
    /// A unit on foot that comes closer than this to a mine sets it off.
    pub mine_trigger: Length,
    /// How near an enemy is in hand-to-hand. An objective is always held from 1".
    pub hand_to_hand: Length,
    /// What cover adds to Defense.
    pub cover: u8,
    /// How many End Phases in a row a side must control the objective to win.
    pub rounds_to_hold: u8,
}

pub const FALL_HEIGHT: BattleOption<Length> = BattleOption::inches(
    "fall-height",
    "Dangerous fall",
    [1, 24],
    "A unit that falls this far rolls for damage.",
)
.house_rule(inches(HouseRules::AS_WRITTEN.fall_height));
/// A 1 never hurts, which the forecast of a move relies on.
pub const FALL_ROLL: BattleOption<u8> = BattleOption::small(
    "fall-roll",
    "A fall hurts on",
    [2, 6],
    "+",
    "The lowest roll on which a dangerous fall does 1 damage.",
)
.house_rule(HouseRules::AS_WRITTEN.fall_roll as u16);
pub const MINE_TRIGGER: BattleOption<Length> = BattleOption::inches(
    "mine-trigger",
    "Mine trigger",
    [1, 4],
    "A unit on foot that passes closer than this sets a mine off.",
)
.house_rule(inches(HouseRules::AS_WRITTEN.mine_trigger));
pub const MELEE_REACH: BattleOption<Length> = BattleOption::inches(
    "hand-to-hand",
    "Hand-to-hand",
    [1, 3],
    "How far melee weapons reach, and how near an enemy gets a free attack on a unit that leaves.",
)
.house_rule(inches(HouseRules::AS_WRITTEN.hand_to_hand));
pub const COVER: BattleOption<u8> = BattleOption::small(
    "cover",
    "Cover adds",
    [0, 3],
    "",
    "What cover adds to a target's Defense.",
)
.house_rule(HouseRules::AS_WRITTEN.cover as u16);
pub const ROUNDS_TO_HOLD: BattleOption<u8> = BattleOption::small(
    "hold",
    "Rounds to hold",
    [1, 6],
    "",
    "At how many End Phases in a row a side must control the objective to win.",
)
.house_rule(HouseRules::AS_WRITTEN.rounds_to_hold as u16);

const fn inches(length: Length) -> u16 {
    length.as_inches() as u16
}

impl Default for HouseRules {
    fn default() -> Self {
        Self::AS_WRITTEN
    }
}

impl HouseRules {
    pub const AS_WRITTEN: Self = Self {
        fall_height: Length::inches(4),
        fall_roll: 5,
        mine_trigger: Length::inches(2),
        hand_to_hand: HAND_TO_HAND,
        cover: 1,
        rounds_to_hold: 2,
    };

    pub(super) fn settle(chosen: &Chosen) -> Self {
        let usual = Self::AS_WRITTEN;
        Self {
            fall_height: chosen.get(&FALL_HEIGHT).unwrap_or(usual.fall_height),
            fall_roll: chosen.get(&FALL_ROLL).unwrap_or(usual.fall_roll),
            mine_trigger: chosen.get(&MINE_TRIGGER).unwrap_or(usual.mine_trigger),
            hand_to_hand: chosen.get(&MELEE_REACH).unwrap_or(usual.hand_to_hand),
            cover: chosen.get(&COVER).unwrap_or(usual.cover),
            rounds_to_hold: chosen.get(&ROUNDS_TO_HOLD).unwrap_or(usual.rounds_to_hold),
        }
    }

    pub(super) fn add_to(self, chosen: Chosen) -> Chosen {
        chosen
            .with(&FALL_HEIGHT, self.fall_height)
            .with(&FALL_ROLL, self.fall_roll)
            .with(&MINE_TRIGGER, self.mine_trigger)
            .with(&MELEE_REACH, self.hand_to_hand)
            .with(&COVER, self.cover)
            .with(&ROUNDS_TO_HOLD, self.rounds_to_hold)
    }

    /// A save may hold only what the options allow.
    pub(super) fn validate(self) -> Result<(), String> {
        let numbers = [
            (FALL_HEIGHT.spec, self.fall_height.as_inches()),
            (FALL_ROLL.spec, self.fall_roll.into()),
            (MINE_TRIGGER.spec, self.mine_trigger.as_inches()),
            (MELEE_REACH.spec, self.hand_to_hand.as_inches()),
            (COVER.spec, self.cover.into()),
            (ROUNDS_TO_HOLD.spec, self.rounds_to_hold.into()),
        ];
        for (spec, number) in numbers {
            if let OptionKind::Number { least, most, .. } = spec.kind
                && !(f64::from(least)..=f64::from(most)).contains(&number)
            {
                let key = spec.key;
                return Err(format!(
                    "the house rule `{key}` must be from {least} to {most}"
                ));
            }
        }
        Ok(())
    }

    /// Dropping wherever that is harmless, and climbing down elsewhere.
    pub(super) fn careful_descent(self) -> Descent {
        Descent::DropUnder(self.fall_height)
    }

    pub(super) fn range_of(self, weapon: &Weapon) -> Length {
        if weapon.is_melee() {
            self.hand_to_hand
        } else {
            weapon.range
        }
    }

    /// How long the objective must be held, such as "two End Phases in a row". `noun` is singular.
    pub(super) fn hold_in_words(self, noun: &str) -> String {
        const NUMBERS: [&str; 5] = ["two", "three", "four", "five", "six"];
        match usize::from(self.rounds_to_hold).checked_sub(2) {
            Some(index) => format!("{} {noun}s in a row", NUMBERS[index]),
            None => format!("one {noun}"),
        }
    }
}
