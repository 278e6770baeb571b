//! Rules text, generated from the same data that the rules run on.

use super::words::{count, sentence};
use crate::engine::{Icon, Term};
use crate::geometry::{Length, LengthUnit};
use crate::rules::nebula::{
    Ability, Action, Area, Bonus, Circumstance, Duration, Effect, MineKind, Only, Period,
    Provocation, Rolls, SMOKE_DIAMETER, Stat, Token, When, Whom,
};

/// What an effect does, with its subject left out: "moves up to 6"".
pub fn effect(effect: Effect, unit: LengthUnit) -> String {
    match effect {
        Effect::Move(length) => format!("moves up to {}", unit.show(length)),
        Effect::Attack => "attacks at once".into(),
        Effect::Smoke(range) => format!("places smoke within {}", unit.show(range)),
        Effect::Mine(kind, range) => {
            let article = if kind == MineKind::Explosive {
                "an"
            } else {
                "a"
            };
            format!("lays {article} {} within {}", kind.name(), unit.show(range))
        }
        Effect::Heal(amount) => format!("heals {amount} damage"),
        Effect::Damage(amount) => format!("takes {amount} damage"),
        Effect::Push(length) => format!("is pushed {}", unit.show(length)),
        Effect::Pull(length) => format!("is pulled {} closer", unit.show(length)),
        Effect::Swap => "swaps places with it".into(),
        Effect::Teleport(length) => format!("teleports up to {}", unit.show(length)),
        Effect::Summon(card, range) => format!("summons one {card} within {}", unit.show(range)),
        Effect::Change(Stat::Accuracy, by) if by < 0 => {
            format!("needs {} more to hit", by.unsigned_abs())
        }
        Effect::Change(Stat::Accuracy, by) => format!("hits on a roll {by} lower"),
        Effect::Change(Stat::Resilience, by) if by < 0 => {
            format!("saves on a roll {} lower", by.unsigned_abs())
        }
        Effect::Change(Stat::Resilience, by) => format!("needs {by} more to save"),
        Effect::Change(..) => format!("has {}", tag(effect, unit)),
        Effect::ExtraAttack => "attacks once more in the Combat Phase".into(),
        Effect::IgnoreCover => "ignores cover".into(),
        Effect::IgnoreTerrain => "flies (height is free, and it wakes no mines)".into(),
        Effect::Reroll(Rolls::Hits) => "rerolls Hit Dice that miss".into(),
        Effect::Reroll(Rolls::Saves) => "rerolls failed saves".into(),
        Effect::RerollOn(Rolls::Hits, faces) => format!("rerolls Hit Dice that miss on a {faces}"),
        Effect::RerollOn(Rolls::Saves, faces) => format!("rerolls saves that fail on a {faces}"),
        Effect::Critical(faces, Bonus::ExtraHit) => format!("scores two hits on a {faces}"),
        Effect::Critical(faces, Bonus::NoSave) => {
            format!("allows no save against a hit on a {faces}")
        }
        Effect::Pierce(by) => format!("pierces (saves against it need {by} more)"),
        Effect::React(Provocation::Move) => {
            "may attack an enemy that ends a move (once a round)".into()
        }
        Effect::React(Provocation::Attack) => {
            "may attack an enemy that has attacked it (once a round)".into()
        }
        Effect::Keyword(keyword) => format!("has the keyword {keyword}"),
        Effect::Poison(amount) => format!("is poisoned ({amount} damage in each End Phase)"),
        Effect::Stun => "cannot move or attack".into(),
        Effect::Stuck => "cannot attack in the Combat Phase".into(),
    }
}

/// What an effect does and, if it is a lasting one, for how long.
pub fn passing_effect(what: Effect, lasts: Duration, unit: LengthUnit) -> String {
    let time = match lasts {
        _ if !what.lasts() => String::new(),
        Duration::Round | Duration::Rounds(1) => " this round".into(),
        Duration::Rounds(2) => " this round and the next".into(),
        Duration::Rounds(rounds) => format!(" for {rounds} rounds"),
        Duration::Battle => " for the rest of the battle".into(),
    };
    effect(what, unit) + &time
}

fn tag(effect: Effect, unit: LengthUnit) -> String {
    let inches = |by: i8| {
        let plus = if by < 0 { "" } else { "+" };
        format!("{plus}{}", unit.show(Length::inches(by.into())))
    };
    match effect {
        Effect::Change(Stat::Defense, by) => format!("{by:+} Defense"),
        Effect::Change(Stat::HitDice, by) => format!("{by:+} Hit Dice"),
        Effect::Change(Stat::Move, by) => format!("{} Move", inches(by)),
        Effect::Change(Stat::Range, by) => format!("{} range", inches(by)),
        Effect::Change(Stat::Initiative, by) => format!("{by:+} Initiative"),
        Effect::Change(Stat::Accuracy, by) => format!("{by:+} to hit"),
        Effect::Change(Stat::Resilience, by) => if by < 0 { "Hardened" } else { "Weakened" }.into(),
        Effect::ExtraAttack => "Extra attack".into(),
        Effect::IgnoreCover => "Ignores cover".into(),
        Effect::IgnoreTerrain => "Flying".into(),
        Effect::Reroll(Rolls::Hits) => "Rerolls misses".into(),
        Effect::Reroll(Rolls::Saves) => "Rerolls saves".into(),
        Effect::RerollOn(Rolls::Hits, faces) => format!("Rerolls misses on {faces}"),
        Effect::RerollOn(Rolls::Saves, faces) => format!("Rerolls saves on {faces}"),
        Effect::Critical(faces, Bonus::ExtraHit) => format!("Two hits on {faces}"),
        Effect::Critical(faces, Bonus::NoSave) => format!("No save on {faces}"),
        Effect::Pierce(by) => format!("Pierces {by}"),
        Effect::React(Provocation::Move) => "Overwatch".into(),
        Effect::React(Provocation::Attack) => "Returns fire".into(),
        Effect::Keyword(keyword) => keyword.to_string(),
        Effect::Poison(_) => "Poisoned".into(),
        Effect::Stun => "Stunned".into(),
        _ => "Stuck".into(),
    }
}

/// A lasting effect as a tag beside a model.
pub fn condition(what: Effect, unit: LengthUnit) -> Term {
    Term::new(
        tag(what, unit),
        sentence(&format!("it {}", effect(what, unit))),
    )
}

/// The ground that an area covers: "in a cone 4" wide at its end".
pub fn area(area: Area, unit: LengthUnit) -> String {
    match area {
        Area::Splash(radius) => format!("within {} of the target", unit.show(radius)),
        Area::Cone(width) => format!("in a cone {} wide at its end", unit.show(width)),
        Area::Line(width) => format!("in a line {} wide", unit.show(width)),
    }
}

/// Whom an action affects, with a space after it. It is empty for the unit itself.
fn whom(action: &Action, when: Option<When>, unit: LengthUnit) -> String {
    let only = match action.only {
        Some(Only::With(keyword)) => format!("with the keyword {keyword} "),
        Some(Only::Without(keyword)) => format!("without the keyword {keyword} "),
        None => String::new(),
    };
    let within = |who, range| format!("{who} {only}within {} ", unit.show(range));
    let foe = if when.is_some_and(When::is_after_its_attack) {
        "the target"
    } else {
        "the attacker"
    };
    let who = match action.to {
        Whom::Itself => String::new(),
        Whom::Ally(range) => within("one ally", range),
        Whom::Enemy(range) => within("one enemy in sight", range),
        Whom::Allies(range) => within("each ally", range),
        Whom::Enemies(range) => within("each enemy", range),
        Whom::Everyone(range) => within("everyone else", range),
        Whom::Foe => format!("{foe} {only}"),
        Whom::NearFoe(range) => format!("{}of {foe} ", within("everyone else", range)),
    };
    match action.area {
        Some(shape) => format!(
            "{}, and everyone else {only}{}, ",
            who.trim_end(),
            area(shape, unit)
        ),
        None => who,
    }
}

fn action(action: &Action, when: Option<When>, unit: LengthUnit) -> String {
    let who = whom(action, when, unit);
    let what = if when == Some(When::Always) {
        effect(action.effect, unit)
    } else {
        passing_effect(action.effect, action.lasts, unit)
    };
    sentence(&format!("{who}{what}"))
}

/// A limit on uses as a sentence in brackets, if there is one.
pub fn limit(uses: Option<u8>, per: Period) -> Option<String> {
    let period = match per {
        Period::Battle => "battle",
        Period::Round => "round",
    };
    Some(format!("({} a {period}.)", count(uses?, "use", "uses")))
}

fn power(
    does: &[Action],
    text: &str,
    limit: Option<String>,
    when: Option<When>,
    unit: LengthUnit,
) -> String {
    let mut sentences: Vec<String> = does.iter().map(|step| action(step, when, unit)).collect();
    if !text.is_empty() {
        sentences.push(format!("By hand: {text}"));
    }
    if sentences.is_empty() {
        sentences.push("Does nothing.".into());
    }
    sentences.extend(limit);
    sentences.join(" ")
}

pub fn token(token: &Token, unit: LengthUnit) -> String {
    power(
        &token.does,
        &token.text,
        limit(token.uses, Period::Battle),
        None,
        unit,
    )
}

pub fn moment(when: When) -> &'static str {
    match when {
        When::Always => "Always",
        When::Activated => "Before its action",
        When::Combat => "Before it attacks",
        When::AfterHit => "After it wounds an enemy",
        When::Damaged => "When damaged",
        When::Destroyed => "When destroyed",
        When::EndPhase => "End Phase",
        When::DieShows(_) => "After a Hit Die shows",
    }
}

/// A moment, with the faces that it waits for.
pub fn moment_in_full(when: When) -> String {
    match when.faces() {
        Some(faces) => format!("{} {faces}", moment(when)),
        None => moment(when).into(),
    }
}

pub fn circumstance(circumstance: Circumstance, unit: LengthUnit) -> String {
    match circumstance {
        Circumstance::Wounded => "wounded".into(),
        Circumstance::Unhurt => "unhurt".into(),
        Circumstance::Engaged => "in hand-to-hand".into(),
        Circumstance::Unengaged => "not in hand-to-hand".into(),
        Circumstance::AtObjective => "at the objective".into(),
        Circumstance::Above(height) => format!("{} or more above the table", unit.show(height)),
        Circumstance::Near(keyword, range) => format!(
            "within {} of an ally with the keyword {keyword}",
            unit.show(range)
        ),
        Circumstance::Against(keyword) => format!("fighting an enemy with the keyword {keyword}"),
    }
}

pub fn ability(ability: &Ability, unit: LengthUnit) -> String {
    let state = ability.only_if.map(|only_if| circumstance(only_if, unit));
    let lead = match (ability.when, state) {
        (When::Always, None) => String::new(),
        (When::Always, Some(state)) => format!("While {state}: "),
        (when, None) => format!("{}: ", moment_in_full(when)),
        (when, Some(state)) => format!("{}, if {state}: ", moment_in_full(when)),
    };
    lead + &power(
        &ability.does,
        &ability.text,
        limit(ability.uses, ability.per),
        Some(ability.when),
        unit,
    )
}

pub fn token_icon(token: &Token) -> Icon {
    let mut effects = token.does.iter().map(|action| action.effect);
    let besides_moving = effects
        .clone()
        .find(|effect| !matches!(effect, Effect::Move(_)));
    match besides_moving.or(effects.next()) {
        Some(Effect::Move(_) | Effect::IgnoreTerrain | Effect::Change(Stat::Move, 0..)) => {
            Icon::Move
        }
        Some(Effect::Attack | Effect::ExtraAttack) => Icon::Attack,
        Some(
            Effect::Change(Stat::HitDice | Stat::Range | Stat::Accuracy, _)
            | Effect::IgnoreCover
            | Effect::Reroll(Rolls::Hits)
            | Effect::RerollOn(Rolls::Hits, _)
            | Effect::Critical(..)
            | Effect::Pierce(_)
            | Effect::Keyword(_),
        ) => Icon::Aim,
        Some(Effect::Stuck | Effect::Poison(_) | Effect::Change(Stat::Move, _)) => Icon::Sticky,
        Some(Effect::Change(Stat::Initiative, _)) => Icon::Dash,
        Some(
            Effect::Change(..) | Effect::Reroll(Rolls::Saves) | Effect::RerollOn(Rolls::Saves, _),
        )
        | None => Icon::Guard,
        Some(Effect::Smoke(_)) => Icon::Smoke,
        Some(Effect::Mine(kind, _)) => kind.icon(),
        Some(Effect::Heal(_)) => Icon::Heal,
        Some(Effect::Damage(_)) => Icon::Blast,
        Some(Effect::Push(_) | Effect::Pull(_)) => Icon::Push,
        Some(Effect::Swap | Effect::Teleport(_)) => Icon::Jump,
        Some(Effect::Summon(..)) => Icon::Join,
        Some(Effect::React(_)) => Icon::Watch,
        Some(Effect::Stun) => Icon::Stun,
    }
}

pub fn blast(kind: MineKind, unit: LengthUnit) -> String {
    match kind.blast() {
        Some(blast) => {
            format!(
                "every unit within {} {}",
                unit.show(blast.radius),
                passing_effect(blast.effect, Duration::Round, unit)
            )
        }
        None => format!(
            "smoke {} across blocks sight until the End Phase",
            unit.show(SMOKE_DIAMETER)
        ),
    }
}
