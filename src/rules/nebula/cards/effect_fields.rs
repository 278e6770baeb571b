//! The fields of the card form for one effect, and for the faces and names that effects hold.

use std::ops::RangeInclusive;

use crate::engine::Fields;
use crate::geometry::Length;
use crate::library::form::{carry_over, kind, plain};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::{Bonus, Effect, Faces, MineKind, Name, Provocation, Rolls, Stat};

pub const NEAR: Length = Length::inches(3);
pub const FAR: Length = Length::inches(6);
pub const DISTANCES: RangeInclusive<Length> = Length::from_inches(0.25)..=LONGEST;

/// What the lists offer where an effect is chosen.
pub struct Offer {
    effects: &'static [(Effect, &'static str)],
    stats: &'static [(Stat, &'static str)],
    rolls: &'static [(Rolls, &'static str)],
}

pub const ANY_EFFECT: Offer = Offer {
    effects: &[
        (Effect::Move(FAR), "moves"),
        (Effect::Attack, "attacks at once"),
        (Effect::ExtraAttack, "has an extra attack"),
        (Effect::Change(Stat::Defense, 1), "has a change to"),
        (Effect::Reroll(Rolls::Hits), "rerolls"),
        (Effect::IgnoreCover, "ignores cover"),
        (Effect::IgnoreTerrain, "flies"),
        (Effect::Heal(1), "heals"),
        (Effect::Damage(1), "takes damage"),
        (Effect::Poison(1), "is poisoned"),
        (Effect::Push(NEAR), "is pushed"),
        (Effect::Stun, "is stunned"),
        (Effect::Stuck, "is stuck"),
        (Effect::Smoke(FAR), "places smoke within"),
        (Effect::Mine(MineKind::Explosive, FAR), "lays a mine:"),
        (Effect::Pull(NEAR), "is pulled"),
        (Effect::Swap, "swaps places"),
        (Effect::Teleport(FAR), "teleports"),
        (Effect::Summon(Name::EMPTY, NEAR), "summons"),
        (Effect::React(Provocation::Move), "fires in reaction"),
        REROLL_ON,
        CRITICAL,
        PIERCE,
        (Effect::Keyword(Name::EMPTY), "has the keyword"),
    ],
    stats: &[
        (Stat::Defense, "Defense"),
        (Stat::Resilience, "the roll to save"),
        (Stat::HitDice, "Hit Dice"),
        (Stat::Move, "Move, in inches"),
        (Stat::Initiative, "Initiative"),
        (Stat::Range, "range, in inches"),
        (Stat::Accuracy, "accuracy"),
    ],
    rolls: &[(Rolls::Hits, "misses"), (Rolls::Saves, "failed saves")],
};

/// What a weapon can have for its own roll.
pub const TRAITS: Offer = Offer {
    effects: &[
        PIERCE,
        CRITICAL,
        (Effect::Reroll(Rolls::Hits), "rerolls"),
        REROLL_ON,
        (Effect::IgnoreCover, "ignores cover"),
        (Effect::Change(Stat::Accuracy, 1), "has a change to"),
    ],
    stats: &[(Stat::Accuracy, "accuracy"), (Stat::HitDice, "Hit Dice")],
    rolls: &[(Rolls::Hits, "misses")],
};

const PIERCE: (Effect, &str) = (Effect::Pierce(1), "pierces");
const CRITICAL: (Effect, &str) = (
    Effect::Critical(Faces::SIX, Bonus::ExtraHit),
    "has a critical:",
);
const REROLL_ON: (Effect, &str) = (
    Effect::RerollOn(Rolls::Hits, Faces::ONE),
    "rerolls some faces:",
);

fn distance(effect: &mut Effect) -> Option<&mut Length> {
    match effect {
        Effect::Move(length)
        | Effect::Smoke(length)
        | Effect::Push(length)
        | Effect::Pull(length)
        | Effect::Teleport(length)
        | Effect::Summon(_, length)
        | Effect::Mine(_, length) => Some(length),
        _ => None,
    }
}

fn amount(effect: &mut Effect) -> Option<&mut u8> {
    match effect {
        Effect::Heal(amount) | Effect::Damage(amount) | Effect::Poison(amount) => Some(amount),
        _ => None,
    }
}

pub fn effect(fields: &mut dyn Fields, effect: &mut Effect, offer: &Offer) {
    let mut before = *effect;
    kind(fields, "What", effect, offer.effects);
    carry_over(distance(&mut before), distance(effect));
    carry_over(amount(&mut before), amount(effect));
    particulars(fields, effect, offer);
    if let Some(length) = distance(effect) {
        fields.length("How far", length, DISTANCES);
    }
    if let Some(amount) = amount(effect) {
        *amount = fields.number("How much", (*amount).into(), 1..=100, plain) as u8;
    }
}

/// The fields for all of an effect but its distance or its amount.
fn particulars(fields: &mut dyn Fields, effect: &mut Effect, offer: &Offer) {
    match effect {
        Effect::Mine(mine, _) => {
            let kinds = MineKind::ALL.map(|kind| (kind, kind.name()));
            kind(fields, "Which mine", mine, &kinds);
        }
        Effect::Change(stat, by) => {
            kind(fields, "Which number", stat, offer.stats);
            let signed = |by| format!("{by:+}");
            *by = fields.number("By how much", (*by).into(), -20..=20, signed) as i8;
        }
        Effect::Reroll(rolls) => kind(fields, "Which dice", rolls, offer.rolls),
        Effect::RerollOn(rolls, on) => {
            kind(fields, "Which dice", rolls, offer.rolls);
            faces(fields, on);
        }
        Effect::Critical(on, bonus) => {
            let bonuses = [(Bonus::ExtraHit, "two hits"), (Bonus::NoSave, "no save")];
            kind(fields, "What a critical does", bonus, &bonuses);
            faces(fields, on);
        }
        Effect::Pierce(by) => *by = fields.number("By how much", (*by).into(), 1..=5, plain) as u8,
        Effect::React(provocation) => {
            let provocations = [
                (Provocation::Move, "to a move"),
                (Provocation::Attack, "to an attack on it"),
            ];
            kind(fields, "To what", provocation, &provocations);
        }
        Effect::Summon(card, _) => name(fields, "Which card", card),
        Effect::Keyword(keyword) => name(fields, "Which keyword", keyword),
        _ => {}
    }
}

/// The two ends of a run of faces. Moving one past the other takes that one along.
pub fn faces(fields: &mut dyn Fields, faces: &mut Faces) {
    let [lowest, highest] = faces.ends();
    fields.words("on");
    let lowest = fields.number("Lowest face", lowest.into(), 1..=6, plain) as u8;
    fields.words("to");
    let highest = fields.number("Highest face", highest.max(lowest).into(), 1..=6, plain) as u8;
    *faces = Faces::new(lowest.min(highest), highest).unwrap_or(*faces);
}

pub fn name(fields: &mut dyn Fields, label: &str, name: &mut Name) {
    let mut text = name.as_str().to_owned();
    fields.text(label, &mut text, 13);
    *name = Name::clipped(&text);
}
