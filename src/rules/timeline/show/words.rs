//! The rules text of cards, written from what they do.

use crate::engine::{Icon, counted};
use crate::rules::timeline::attack::Why;
use crate::rules::timeline::card::{Ability, Trigger, Weapon, When, Whom};
use crate::rules::timeline::{Effect, Status, Tactic, Upgrade};

pub const TRIGGERS: [(Trigger, &str); 5] = [
    (Trigger::Attacking, "When your unit attacks"),
    (Trigger::Attacked, "When your unit is attacked"),
    (Trigger::HasAttacked, "After your unit has attacked"),
    (Trigger::WasAttacked, "After your unit was attacked"),
    (Trigger::Approached, "When an enemy moves next to your unit"),
];

pub fn hexes(count: u8) -> String {
    counted(count, "hex", "hexes")
}

pub fn spaces(count: u8) -> String {
    counted(count, "space", "spaces")
}

pub fn timing(tactic: &Tactic) -> &'static str {
    match tactic {
        Tactic::Command { .. } => "Command",
        Tactic::Attack(_) => "Attack",
        Tactic::Response { .. } => "Response",
    }
}

pub fn icon(tactic: &Tactic) -> Icon {
    match tactic {
        Tactic::Command { .. } => Icon::Power,
        Tactic::Attack(_) => Icon::Attack,
        Tactic::Response { .. } => Icon::Guard,
    }
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Fracture => "An attack that deals it 3 or more deals 3 more. Then this clears.",
        Status::Disarm => {
            "Its next attack rerolls its hits, and has no critical effects. Then this clears."
        }
        Status::Slow => "It loses its next Advance.",
    }
}

pub fn upgrade(upgrade: Upgrade) -> &'static str {
    match upgrade {
        Upgrade::Shield => "Cancels 1 damage, and is ready again at the unit's next activation.",
        Upgrade::Speed => "Adds 1 hex to its Advance.",
        Upgrade::Strength => "Adds 1 die to its attacks.",
    }
}

pub fn effect(effect: Effect) -> String {
    match effect {
        Effect::Damage(amount) => format!("deal {amount} damage"),
        Effect::Inflict(status) => format!("inflict {}", status.name()),
        Effect::Push(by) => format!("push the enemy {}", hexes(by)),
        Effect::Delay(by) => format!("move the enemy's token {} on", spaces(by)),
        Effect::Drain(amount) => format!("the enemy loses {amount} Energy"),
        Effect::Repair(amount) => format!("repair {amount}"),
        Effect::Energy(amount) => format!("gain {amount} Energy"),
        Effect::Gain(upgrade) => format!("gain a {} upgrade", upgrade.name()),
        Effect::Cleanse => "clear its statuses".into(),
        Effect::Move(by) => format!("move up to {}", hexes(by)),
        Effect::Draw(cards) => format!("draw {}", counted(cards, "card", "cards")),
        Effect::Capture => "capture each objective that it is on or next to".into(),
        Effect::Dice(by) => format!(
            "{by:+} {} for the attack",
            if by.abs() == 1 { "die" } else { "dice" }
        ),
        Effect::Accuracy(by) => format!("{by:+} Accuracy for the attack"),
        Effect::Guard(by) => format!("the attack deals it {by} less"),
        Effect::Cheaper(action, by) => format!("{} costs {by} less", action.name()),
    }
}

pub fn effects(effects: &[Effect]) -> String {
    effects
        .iter()
        .copied()
        .map(effect)
        .collect::<Vec<_>>()
        .join(", and ")
}

pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .chain(['.'])
        .collect()
}

fn command(to: Whom, does: &[Effect]) -> String {
    match to {
        Whom::Itself => sentence(&effects(does)),
        Whom::Ally(range) => format!("For itself or an ally within {range}: {}.", effects(does)),
        Whom::Enemy(range) => format!("At an enemy within {range}: {}.", effects(does)),
    }
}

pub fn weapon(weapon: &Weapon) -> String {
    let blast = if weapon.blast {
        " Blast: it also strikes each enemy next to its target."
    } else {
        ""
    };
    let critical = if weapon.critical.is_empty() {
        String::new()
    } else {
        format!(" Critical: {}.", effects(&weapon.critical))
    };
    format!(
        "Cost {}, range {}, Strength {}.{blast}{critical}",
        weapon.cost, weapon.range, weapon.strength
    )
}

pub fn ability(ability: &Ability) -> String {
    match ability.when {
        When::Command { energy: 0, to } => format!("Command. {}", command(to, &ability.does)),
        When::Command { energy, to } => {
            format!("Command, {energy} Energy. {}", command(to, &ability.does))
        }
        When::Setup => format!("Setup: {}.", effects(&ability.does)),
        When::Always => format!(
            "Always: {}.",
            effects(&ability.does).replace("the attack", "an attack")
        ),
    }
}

pub fn tactic(tactic: &Tactic) -> String {
    match tactic {
        Tactic::Command { to, does } => command(*to, does),
        Tactic::Attack(own) => weapon(own),
        Tactic::Response { on, does } => {
            let (_, trigger) = TRIGGERS[*on as usize];
            format!("{trigger}: {}.", effects(does))
        }
    }
}

pub fn modifier((why, change): (Why, Effect)) -> String {
    let why = match why {
        Why::LowerTarget => "the target is lower",
        Why::HigherTarget => "the target is higher",
        Why::OwnFooting => "the attacker is in water or debris",
        Why::TargetFooting => "the target is in water or debris",
        Why::Upgrade => "a Strength upgrade",
        Why::Ability => "its ability",
        Why::Boon => "a Command",
        Why::Response => "a Response",
    };
    match change {
        Effect::Guard(by) => format!("{by} less damage: {why}"),
        _ => format!(
            "{}: {why}",
            effect(change).trim_end_matches(" for the attack")
        ),
    }
}
