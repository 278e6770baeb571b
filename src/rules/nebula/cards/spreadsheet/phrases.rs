//! Reads and writes effects as a cell has them: what, to whom, and for how long. For example:
//! `Defense +1 to allies within 4" for 2 rounds`.

use std::ops::RangeInclusive;

use crate::geometry::Length;
use crate::library::spreadsheet::{Phrase, whole_number};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::{Action, Circumstance, Duration, Effect, MineKind, Rolls, Stat, Whom};

/// Reads a length by the units of the sheet that it is in.
type ReadLength<'a> = &'a dyn Fn(&str, RangeInclusive<Length>) -> Result<Length, String>;

const DISTANCES: RangeInclusive<Length> = Length::ZERO..=LONGEST;

const EFFECTS: &str = "Move 6\", Attack, Smoke 8\", Stun mine 6\", Heal 1, Damage 1, Push 2\", Defense +1, \
    Hit Dice +1, Saves need +1, Move +2\", Extra attack, Ignore cover, Fly, Reroll hits, Reroll saves, Poison 1, \
    Stun or Stuck";
const TARGETS: &str = "to one ally within 6\", to one enemy within 6\", to allies within 6\", to enemies within 6\", \
    to everyone within 6\", to the foe, or to everyone within 2\" of the foe";

pub fn read_action(text: &str, length: ReadLength) -> Result<Action, String> {
    let lower = text.to_lowercase();
    let (rest, duration) = split_at_word(&lower, " for ");
    let (effect, whom) = split_at_word(rest, " to ");
    Ok(Action {
        effect: read_effect(effect, length)?,
        to: whom.map_or(Ok(Whom::Itself), |whom| read_whom(whom, length))?,
        lasts: duration.map_or(Ok(Duration::Round), read_duration)?,
    })
}

fn split_at_word<'a>(text: &'a str, word: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(word)
        .map_or((text, None), |(before, after)| (before, Some(after)))
}

fn read_effect(text: &str, length: ReadLength) -> Result<Effect, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    let count = |amount: &str| whole_number(amount, &[], 0..=u8::MAX);
    let change = |stat, by: &str| {
        whole_number(by, &[], i8::MIN..=i8::MAX).map(|by| Effect::Change(stat, by))
    };
    let mine = |kind, range: &str| length(range, DISTANCES).map(|range| Effect::Mine(kind, range));
    match (words.as_str(), amounts.as_slice()) {
        ("move", [by]) if is_signed(by) => change_of_move(by, length),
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
        ("defense" | "defence", [by]) if is_signed(by) => change(Stat::Defense, by),
        ("hitdice" | "dice", [by]) if is_signed(by) => change(Stat::HitDice, by),
        ("savesneed", [by]) if is_signed(by) => change(Stat::Resilience, by),
        ("extraattack", []) => Ok(Effect::ExtraAttack),
        ("ignorecover" | "ignorescover", []) => Ok(Effect::IgnoreCover),
        ("fly" | "flies" | "ignoreterrain", []) => Ok(Effect::IgnoreTerrain),
        ("rerollhits" | "rerollmisses", []) => Ok(Effect::Reroll(Rolls::Hits)),
        ("rerollsaves", []) => Ok(Effect::Reroll(Rolls::Saves)),
        ("poison", [amount]) => count(amount).map(Effect::Poison),
        ("stun", []) => Ok(Effect::Stun),
        ("stuck", []) => Ok(Effect::Stuck),
        _ => Err(format!(
            "`{text}` is no effect; write one like {EFFECTS}. Anything else belongs in a note"
        )),
    }
}

fn is_signed(amount: &str) -> bool {
    amount.starts_with(['+', '-', '−', '–'])
}

fn change_of_move(by: &str, length: ReadLength) -> Result<Effect, String> {
    let unsigned = by.trim_start_matches(['+', '-', '−', '–']);
    let inches = length(unsigned, Length::ZERO..=Length::inches(i8::MAX.into()))?.as_inches();
    if inches.fract() != 0.0 {
        return Err(format!("Move changes by whole inches, and `{by}` is not"));
    }
    let signed = if by.starts_with('+') { inches } else { -inches };
    Ok(Effect::Change(Stat::Move, signed as i8))
}

fn read_whom(text: &str, length: ReadLength) -> Result<Whom, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    let (whom, range): (fn(Length) -> Whom, _) = match (words.as_str(), amounts.as_slice()) {
        ("itself" | "self", []) => return Ok(Whom::Itself),
        ("thefoe" | "foe", []) => return Ok(Whom::Foe),
        ("oneallywithin" | "anallywithin", [range]) => (Whom::Ally, range),
        ("oneenemywithin" | "anenemywithin", [range]) => (Whom::Enemy, range),
        ("allieswithin" | "eachallywithin", [range]) => (Whom::Allies, range),
        ("enemieswithin" | "eachenemywithin", [range]) => (Whom::Enemies, range),
        ("everyonewithin", [range]) => (Whom::Everyone, range),
        ("everyonewithinofthefoe", [range]) => (Whom::NearFoe, range),
        _ => return Err(format!("`to {text}` names no target; write {TARGETS}")),
    };
    length(range, DISTANCES).map(whom)
}

fn read_duration(text: &str) -> Result<Duration, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    match (words.as_str(), amounts.as_slice()) {
        ("thisround" | "theround", []) => Ok(Duration::Round),
        ("round" | "rounds", [count]) => {
            whole_number(count, &[], 1..=u8::MAX).map(Duration::Rounds)
        }
        ("thebattle" | "therestofthebattle", []) => Ok(Duration::Battle),
        _ => Err(format!(
            "`for {text}` is no duration; write for this round, for 2 rounds, or for the battle"
        )),
    }
}

pub fn read_circumstance(text: &str, length: ReadLength) -> Result<Circumstance, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    match (words.as_str(), amounts.as_slice()) {
        ("wounded", []) => Ok(Circumstance::Wounded),
        ("unhurt", []) => Ok(Circumstance::Unhurt),
        ("engaged" | "inhandtohand", []) => Ok(Circumstance::Engaged),
        ("unengaged" | "notinhandtohand", []) => Ok(Circumstance::Unengaged),
        ("attheobjective", []) => Ok(Circumstance::AtObjective),
        ("above", [height]) => length(height, DISTANCES).map(Circumstance::Above),
        _ => Err(format!(
            "`{text}` is none of: Wounded, Unhurt, Engaged, Unengaged, At the objective, Above 2\""
        )),
    }
}

pub fn write_circumstance(circumstance: Circumstance) -> String {
    match circumstance {
        Circumstance::Wounded => "Wounded".into(),
        Circumstance::Unhurt => "Unhurt".into(),
        Circumstance::Engaged => "Engaged".into(),
        Circumstance::Unengaged => "Unengaged".into(),
        Circumstance::AtObjective => "At the objective".into(),
        Circumstance::Above(height) => format!("Above {}", height.typed()),
    }
}

pub fn write_action(action: &Action) -> String {
    let within = |who: &str, range: Length| format!(" to {who} within {}", range.typed());
    let whom = match action.to {
        Whom::Itself => String::new(),
        Whom::Ally(range) => within("one ally", range),
        Whom::Enemy(range) => within("one enemy", range),
        Whom::Allies(range) => within("allies", range),
        Whom::Enemies(range) => within("enemies", range),
        Whom::Everyone(range) => within("everyone", range),
        Whom::Foe => " to the foe".into(),
        Whom::NearFoe(range) => within("everyone", range) + " of the foe",
    };
    let duration = match action.lasts {
        Duration::Round => String::new(),
        Duration::Rounds(1) => " for 1 round".into(),
        Duration::Rounds(rounds) => format!(" for {rounds} rounds"),
        Duration::Battle => " for the battle".into(),
    };
    write_effect(action.effect) + &whom + &duration
}

fn write_effect(effect: Effect) -> String {
    match effect {
        Effect::Move(distance) => format!("Move {}", distance.typed()),
        Effect::Attack => "Attack".into(),
        Effect::Smoke(range) => format!("Smoke {}", range.typed()),
        Effect::Mine(kind, range) => format!("{} {}", kind.name(), range.typed()),
        Effect::Heal(amount) => format!("Heal {amount}"),
        Effect::Damage(amount) => format!("Damage {amount}"),
        Effect::Push(distance) => format!("Push {}", distance.typed()),
        Effect::Change(Stat::Defense, by) => format!("Defense {by:+}"),
        Effect::Change(Stat::HitDice, by) => format!("Hit Dice {by:+}"),
        Effect::Change(Stat::Resilience, by) => format!("Saves need {by:+}"),
        Effect::Change(Stat::Move, by) => format!("Move {by:+}\""),
        Effect::ExtraAttack => "Extra attack".into(),
        Effect::IgnoreCover => "Ignore cover".into(),
        Effect::IgnoreTerrain => "Fly".into(),
        Effect::Reroll(Rolls::Hits) => "Reroll hits".into(),
        Effect::Reroll(Rolls::Saves) => "Reroll saves".into(),
        Effect::Poison(amount) => format!("Poison {amount}"),
        Effect::Stun => "Stun".into(),
        Effect::Stuck => "Stuck".into(),
    }
}
