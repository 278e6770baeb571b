//! Reads and writes what an effect does, such as `Push 2"` or `Extra hit on 6`.

use super::phrases::{DISTANCES, ReadLength, after_any, read_keyword};
use crate::geometry::Length;
use crate::library::spreadsheet::{Phrase, whole_number};
use crate::rules::nebula::{Bonus, Effect, Faces, MineKind, Provocation, Rolls, Stat};

const EFFECTS: &str = "Move 6\", Attack, Smoke 8\", Stun mine 6\", Heal 1, Damage 1, Push 2\", Pull 2\", Swap, \
    Teleport 6\", Summon Drone within 3\", Defense +1, Hit Dice +1, Saves need +1, Move +2\", Initiative +1, \
    Range +3\", Accuracy +1, Extra attack, Overwatch, Return fire, Ignore cover, Fly, Reroll hits, Reroll saves, \
    Reroll hits on 1, Extra hit on 6, No save on 6, Pierce 1, Keyword Marked, Poison 1, Stun or Stuck";

const SIGNS: [char; 4] = ['+', '-', '−', '–'];

pub fn read_effect(text: &str, length: ReadLength) -> Result<Effect, String> {
    let keyword = [
        "keyword",
        "gain keyword",
        "gains keyword",
        "gains the keyword",
    ];
    if let Some(name) = after_any(text, &keyword) {
        return read_keyword(name).map(Effect::Keyword);
    }
    if let Some(on_faces) = effect_on_faces(text) {
        return text.parse().map(on_faces);
    }

    let Phrase { words, amounts } = Phrase::new(text);
    let count = |amount: &str| whole_number(amount, &[], 0..=u8::MAX);
    let change = |stat, by: &str| {
        whole_number(by, &[], i8::MIN..=i8::MAX).map(|by| Effect::Change(stat, by))
    };
    let mine = |kind, range: &str| length(range, DISTANCES).map(|range| Effect::Mine(kind, range));
    match (words.as_str(), amounts.as_slice()) {
        ("move", [by]) if is_signed(by) => change_in_inches(Stat::Move, by, length),
        ("range", [by]) if is_signed(by) => change_in_inches(Stat::Range, by, length),
        ("move", [distance]) => length(distance, DISTANCES).map(Effect::Move),
        ("attack", []) => Ok(Effect::Attack),
        ("smoke", [range]) => length(range, DISTANCES).map(Effect::Smoke),
        ("explosivemine", [range]) => mine(MineKind::Explosive, range),
        ("stunmine", [range]) => mine(MineKind::Stun, range),
        ("stickymine", [range]) => mine(MineKind::Sticky, range),
        ("smokemine", [range]) => mine(MineKind::Smoke, range),
        ("heal", [amount]) => count(amount).map(Effect::Heal),
        ("damage", [amount]) if !is_signed(amount) => count(amount).map(Effect::Damage),
        ("push", [distance]) => length(distance, DISTANCES).map(Effect::Push),
        ("pull", [distance]) => length(distance, DISTANCES).map(Effect::Pull),
        ("swap" | "swapplaces" | "switchplaces", []) => Ok(Effect::Swap),
        ("teleport", [range]) => length(range, DISTANCES).map(Effect::Teleport),
        ("defense" | "defence", [by]) if is_signed(by) => change(Stat::Defense, by),
        ("hitdice" | "hitdie" | "dice" | "die", [by]) if is_signed(by) => change(Stat::HitDice, by),
        ("savesneed", [by]) if is_signed(by) => change(Stat::Resilience, by),
        ("initiative" | "init", [by]) if is_signed(by) => change(Stat::Initiative, by),
        ("accuracy" | "tohit", [by]) if is_signed(by) => change(Stat::Accuracy, by),
        ("extraattack", []) => Ok(Effect::ExtraAttack),
        ("overwatch" | "reactionfire", []) => Ok(Effect::React(Provocation::Move)),
        ("returnfire" | "counterattack", []) => Ok(Effect::React(Provocation::Attack)),
        ("ignorecover" | "ignorescover", []) => Ok(Effect::IgnoreCover),
        ("fly" | "flies" | "ignoreterrain", []) => Ok(Effect::IgnoreTerrain),
        ("rerollhits" | "rerollmisses", []) => Ok(Effect::Reroll(Rolls::Hits)),
        ("rerollsaves" | "rerollfailedsaves", []) => Ok(Effect::Reroll(Rolls::Saves)),
        // Games write armour piercing with either sign, and mean the same.
        ("pierce" | "piercing" | "ap" | "armourpiercing" | "armorpiercing", [by]) => {
            count(by.trim_start_matches(SIGNS)).map(Effect::Pierce)
        }
        ("poison", [amount]) => count(amount).map(Effect::Poison),
        ("stun", []) => Ok(Effect::Stun),
        ("stuck", []) => Ok(Effect::Stuck),
        _ => Err(format!(
            "`{text}` is no effect; write one like {EFFECTS}. Anything else belongs in a note"
        )),
    }
}

/// The effect that a phrase makes of the faces that it names, if it is one of that kind.
pub fn effect_on_faces(text: &str) -> Option<fn(Faces) -> Effect> {
    Some(match words_beside_faces(text)?.as_str() {
        "reroll" | "rerollhit" | "rerollhits" | "rerollmisses" | "rerolltohit" => {
            |faces| Effect::RerollOn(Rolls::Hits, faces)
        }
        "rerollsave" | "rerollsaves" | "rerolltosave" => {
            |faces| Effect::RerollOn(Rolls::Saves, faces)
        }
        "extrahit" | "extrahits" => |faces| Effect::Critical(faces, Bonus::ExtraHit),
        "nosave" | "nosaves" => |faces| Effect::Critical(faces, Bonus::NoSave),
        _ => return None,
    })
}

/// A phrase's words run together, less those that only lead up to its faces or follow them. `None`
/// if it has no number.
pub fn words_beside_faces(text: &str) -> Option<String> {
    const FILLERS: [&str; 17] = [
        "s", "a", "an", "on", "of", "or", "and", "more", "higher", "better", "less", "lower",
        "natural", "rolls", "showing", "shows", "all",
    ];
    let lower = text.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !FILLERS.contains(word));
    lower
        .contains(|letter: char| letter.is_ascii_digit())
        .then(|| words.collect())
}

fn is_signed(amount: &str) -> bool {
    amount.starts_with(SIGNS)
}

fn change_in_inches(stat: Stat, by: &str, length: ReadLength) -> Result<Effect, String> {
    let unsigned = by.trim_start_matches(SIGNS);
    let inches = length(unsigned, Length::ZERO..=Length::inches(i8::MAX.into()))?.as_inches();
    if inches.fract() != 0.0 {
        let what = if stat == Stat::Move { "Move" } else { "Range" };
        return Err(format!("{what} changes by whole inches, and `{by}` is not"));
    }
    let signed = if by.starts_with('+') { inches } else { -inches };
    Ok(Effect::Change(stat, signed as i8))
}

pub fn write_effect(effect: Effect) -> String {
    match effect {
        Effect::Move(distance) => format!("Move {}", distance.typed()),
        Effect::Attack => "Attack".into(),
        Effect::Smoke(range) => format!("Smoke {}", range.typed()),
        Effect::Mine(kind, range) => format!("{} {}", kind.name(), range.typed()),
        Effect::Heal(amount) => format!("Heal {amount}"),
        Effect::Damage(amount) => format!("Damage {amount}"),
        Effect::Push(distance) => format!("Push {}", distance.typed()),
        Effect::Pull(distance) => format!("Pull {}", distance.typed()),
        Effect::Swap => "Swap".into(),
        Effect::Teleport(range) => format!("Teleport {}", range.typed()),
        Effect::Summon(card, range) => format!("Summon {card} within {}", range.typed()),
        Effect::Change(Stat::Defense, by) => format!("Defense {by:+}"),
        Effect::Change(Stat::HitDice, by) => format!("Hit Dice {by:+}"),
        Effect::Change(Stat::Resilience, by) => format!("Saves need {by:+}"),
        Effect::Change(Stat::Move, by) => format!("Move {by:+}\""),
        Effect::Change(Stat::Initiative, by) => format!("Initiative {by:+}"),
        Effect::Change(Stat::Range, by) => format!("Range {by:+}\""),
        Effect::Change(Stat::Accuracy, by) => format!("Accuracy {by:+}"),
        Effect::ExtraAttack => "Extra attack".into(),
        Effect::IgnoreCover => "Ignore cover".into(),
        Effect::IgnoreTerrain => "Fly".into(),
        Effect::Reroll(Rolls::Hits) => "Reroll hits".into(),
        Effect::Reroll(Rolls::Saves) => "Reroll saves".into(),
        Effect::RerollOn(Rolls::Hits, faces) => format!("Reroll hits on {faces}"),
        Effect::RerollOn(Rolls::Saves, faces) => format!("Reroll saves on {faces}"),
        Effect::Critical(faces, Bonus::ExtraHit) => format!("Extra hit on {faces}"),
        Effect::Critical(faces, Bonus::NoSave) => format!("No save on {faces}"),
        Effect::Pierce(by) => format!("Pierce {by}"),
        Effect::React(Provocation::Move) => "Overwatch".into(),
        Effect::React(Provocation::Attack) => "Return fire".into(),
        Effect::Keyword(keyword) => format!("Keyword {keyword}"),
        Effect::Poison(amount) => format!("Poison {amount}"),
        Effect::Stun => "Stun".into(),
        Effect::Stuck => "Stuck".into(),
    }
}
