//! The form for a card: a field for everything on it.

use std::sync::Arc;

use super::card::{
    AMOUNTS, Ability, COSTS, HIT_POINTS, Kind, RANGES, STARTS, STRENGTHS, Trigger, Weapon, When,
    Whom,
};
use super::show::TRIGGERS;
use super::{Card, Effect, Machine, Primary, Status, Tactic, Upgrade};
use crate::engine::{Fields, Figure};
use crate::library::form::{
    MOST_ITEMS, carry_over, count, figure, kind, kind_keeping, labelled, list, plain, rows, switch,
};

const EFFECTS: [(Effect, &str); 16] = [
    (Effect::Damage(1), "The enemy takes damage"),
    (Effect::Inflict(Status::Fracture), "The enemy suffers"),
    (Effect::Push(1), "The enemy is pushed"),
    (Effect::Delay(1), "The enemy's token moves on"),
    (Effect::Drain(1), "The enemy loses Energy"),
    (Effect::Repair(2), "Repair"),
    (Effect::Energy(1), "Gain Energy"),
    (Effect::Gain(Upgrade::Shield), "Gain an upgrade"),
    (Effect::Cleanse, "Clear statuses"),
    (Effect::Move(1), "Move"),
    (Effect::Draw(1), "Draw cards"),
    (Effect::Capture, "Capture objectives"),
    (Effect::Dice(1), "Change the attack's dice"),
    (Effect::Accuracy(1), "Change its Accuracy"),
    (Effect::Guard(1), "Take less damage"),
    (Effect::Cheaper(Primary::Dash, 2), "Pay less for"),
];

fn usual_weapon() -> Arc<Weapon> {
    Arc::new(Weapon {
        name: "Weapon".into(),
        cost: 3,
        range: 3,
        strength: 5,
        blast: false,
        critical: Vec::new(),
    })
}

pub fn usual_machine() -> Machine {
    Machine {
        start: 2,
        hit_points: 14,
        vp: 8,
        hover: false,
        figure: Figure::Walker,
        weapons: vec![usual_weapon()],
        abilities: Vec::new(),
    }
}

pub fn card(fields: &mut dyn Fields, card: &mut Card) {
    let command = Tactic::Command {
        to: Whom::Itself,
        does: vec![Effect::Energy(1)],
    };
    fields.row(&mut |fields| {
        fields.text("Name", &mut card.name, 22);
        fields.text("Faction", &mut card.faction, 22);
        let kinds = [
            (Kind::Machine(usual_machine()), "A machine"),
            (Kind::Tactic(command.clone()), "A Tactics card"),
        ];
        kind(fields, "Kind of card", &mut card.is, &kinds);
    });
    let tactic = match &mut card.is {
        Kind::Machine(own) => return machine(fields, own),
        Kind::Tactic(tactic) => tactic,
    };
    let attack = Tactic::Attack(Arc::new(Weapon {
        name: String::new(),
        ..Arc::unwrap_or_clone(usual_weapon())
    }));
    let response = Tactic::Response {
        on: Trigger::Attacked,
        does: vec![Effect::Guard(2)],
    };
    let timings = [
        (command, "Command"),
        (attack, "Attack"),
        (response, "Response"),
    ];
    fields.row(&mut |fields| {
        labelled(fields, "Timing", tactic, &timings);
        match tactic {
            Tactic::Command { to, .. } => whom(fields, to),
            Tactic::Response { on, .. } => kind(fields, "Trigger", on, &TRIGGERS),
            Tactic::Attack(_) => {}
        }
    });
    match tactic {
        Tactic::Command { does, .. } | Tactic::Response { does, .. } => {
            effects(fields, does, "Add an effect")
        }
        Tactic::Attack(weapon) => numbers(fields, Arc::make_mut(weapon)),
    }
}

fn machine(fields: &mut dyn Fields, machine: &mut Machine) {
    fields.row(&mut |fields| {
        count(fields, "Starting space", &mut machine.start, STARTS);
        count(fields, "Hit points", &mut machine.hit_points, HIT_POINTS);
        count(fields, "VP", &mut machine.vp, 0..=99);
        switch(fields, "Hover", &mut machine.hover, ["Walks", "Hovers"]);
    });
    figure(fields, &mut machine.figure);
    fields.heading("Weapons");
    list(
        fields,
        &mut machine.weapons,
        "Add a weapon",
        usual_weapon,
        |fields, weapon| {
            let weapon = Arc::make_mut(weapon);
            fields.text("Weapon's name", &mut weapon.name, 22);
            numbers(fields, weapon);
        },
    );
    fields.heading("Abilities");
    let command = When::Command {
        energy: 1,
        to: Whom::Itself,
    };
    let new = || Ability {
        name: "Ability".into(),
        when: command,
        does: vec![Effect::Dice(2)],
    };
    list(
        fields,
        &mut machine.abilities,
        "Add an ability",
        new,
        ability,
    );
}

fn numbers(fields: &mut dyn Fields, weapon: &mut Weapon) {
    fields.row(&mut |fields| {
        count(fields, "Cost", &mut weapon.cost, COSTS);
        count(fields, "Range", &mut weapon.range, RANGES);
        count(fields, "Strength", &mut weapon.strength, STRENGTHS);
        switch(fields, "Blast", &mut weapon.blast, ["One target", "Blast"]);
    });
    effects(fields, &mut weapon.critical, "Add a critical effect");
}

fn ability(fields: &mut dyn Fields, ability: &mut Ability) {
    fields.row(&mut |fields| {
        fields.text("Ability's name", &mut ability.name, 16);
        let command = When::Command {
            energy: 1,
            to: Whom::Itself,
        };
        kind(
            fields,
            "When",
            &mut ability.when,
            &[
                (command, "Command"),
                (When::Setup, "Setup"),
                (When::Always, "Always"),
            ],
        );
        if let When::Command { energy, to } = &mut ability.when {
            count(fields, "Energy", energy, 0..=9);
            whom(fields, to);
        }
    });
    effects(fields, &mut ability.does, "Add an effect");
}

fn whom(fields: &mut dyn Fields, to: &mut Whom) {
    let targets = [
        (Whom::Itself, "No target"),
        (Whom::Ally(2), "An ally"),
        (Whom::Enemy(3), "An enemy"),
    ];
    kind_keeping(fields, "Target", to, &targets, range);
    if let Some(range) = range(to) {
        count(fields, "within", range, RANGES);
    }
}

fn range(to: &mut Whom) -> Option<&mut u8> {
    if let Whom::Ally(range) | Whom::Enemy(range) = to {
        Some(range)
    } else {
        None
    }
}

fn modifier(effect: &mut Effect) -> Option<&mut i8> {
    if let Effect::Dice(by) | Effect::Accuracy(by) = effect {
        Some(by)
    } else {
        None
    }
}

fn effects(fields: &mut dyn Fields, effects: &mut Vec<Effect>, add: &str) {
    rows(fields, effects, effect);
    if effects.len() < MOST_ITEMS && fields.button(add) {
        effects.push(Effect::Energy(1));
    }
}

fn effect(fields: &mut dyn Fields, effect: &mut Effect) {
    let mut before = *effect;
    kind_keeping(fields, "What", effect, &EFFECTS, Effect::amount_mut);
    carry_over(modifier(&mut before), modifier(effect));
    match effect {
        Effect::Inflict(status) => kind(fields, "Which status", status, &Status::ALL),
        Effect::Gain(upgrade) => kind(fields, "Which upgrade", upgrade, &Upgrade::ALL),
        Effect::Cheaper(action, _) => kind(fields, "Which action", action, &Primary::ALL),
        Effect::Dice(by) | Effect::Accuracy(by) => {
            *by = fields.number("By how much", (*by).into(), -9..=9, |by| format!("{by:+}")) as i8
        }
        _ => {}
    }
    if let Some(amount) = effect.amount_mut() {
        *amount = fields.number(
            "How much",
            (*amount).into(),
            1..=(*AMOUNTS.end()).into(),
            plain,
        ) as u8;
    }
}
