//! Rules text, generated from the same data that the rules run on.

use super::words::{count, sentence};
use crate::engine::{Icon, Term};
use crate::geometry::{Length, LengthUnit};
use crate::rules::nebula::{
    Ability, Action, Circumstance, Duration, Effect, MineKind, Rolls, SMOKE_DIAMETER, Stat, Token,
    When, Whom,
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
    match effect {
        Effect::Change(Stat::Defense, by) => format!("{by:+} Defense"),
        Effect::Change(Stat::HitDice, by) => format!("{by:+} Hit Dice"),
        Effect::Change(Stat::Move, by) => {
            let plus = if by < 0 { "" } else { "+" };
            format!("{plus}{} Move", unit.show(Length::inches(by.into())))
        }
        Effect::Change(Stat::Resilience, by) => if by < 0 { "Hardened" } else { "Weakened" }.into(),
        Effect::ExtraAttack => "Extra attack".into(),
        Effect::IgnoreCover => "Ignores cover".into(),
        Effect::IgnoreTerrain => "Flying".into(),
        Effect::Reroll(Rolls::Hits) => "Rerolls misses".into(),
        Effect::Reroll(Rolls::Saves) => "Rerolls saves".into(),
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

fn action(action: &Action, when: Option<When>, unit: LengthUnit) -> String {
    let within = |who, range| format!("{who} within {} ", unit.show(range));
    let foe = if when == Some(When::AfterHit) {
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
        Whom::Foe => format!("{foe} "),
        Whom::NearFoe(range) => format!("{}of {foe} ", within("everyone else", range)),
    };
    let what = if when == Some(When::Always) {
        effect(action.effect, unit)
    } else {
        passing_effect(action.effect, action.lasts, unit)
    };
    sentence(&format!("{who}{what}"))
}

fn power(
    does: &[Action],
    text: &str,
    uses: Option<u8>,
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
    if let Some(uses) = uses {
        sentences.push(format!("({} a battle.)", count(uses, "use", "uses")));
    }
    sentences.join(" ")
}

pub fn token(token: &Token, unit: LengthUnit) -> String {
    power(&token.does, &token.text, token.uses, None, unit)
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
    }
}

pub fn ability(ability: &Ability, unit: LengthUnit) -> String {
    let state = ability.only_if.map(|only_if| circumstance(only_if, unit));
    let lead = match (ability.when, state) {
        (When::Always, None) => String::new(),
        (When::Always, Some(state)) => format!("While {state}: "),
        (when, None) => format!("{}: ", moment(when)),
        (when, Some(state)) => format!("{}, if {state}: ", moment(when)),
    };
    lead + &power(
        &ability.does,
        &ability.text,
        ability.uses,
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
            Effect::Change(Stat::HitDice, _) | Effect::IgnoreCover | Effect::Reroll(Rolls::Hits),
        ) => Icon::Aim,
        Some(Effect::Stuck | Effect::Poison(_) | Effect::Change(Stat::Move, _)) => Icon::Sticky,
        Some(Effect::Change(..) | Effect::Reroll(Rolls::Saves)) | None => Icon::Guard,
        Some(Effect::Smoke(_)) => Icon::Smoke,
        Some(Effect::Mine(kind, _)) => kind.icon(),
        Some(Effect::Heal(_)) => Icon::Heal,
        Some(Effect::Damage(_)) => Icon::Blast,
        Some(Effect::Push(_)) => Icon::Push,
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
