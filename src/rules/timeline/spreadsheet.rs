//! Timeline's cards in a spreadsheet. An Attack card uses a weapon's columns, and other Tactics
//! cards an ability's.

use std::sync::Arc;

use super::card::{
    self, AMOUNTS, Ability, COSTS, Kind, RANGES, STARTS, STRENGTHS, Trigger, Weapon, When, Whom,
};
use super::show::timing;
use super::{Card, Effect, Machine, Primary, Status, Tactic, Upgrade};
use crate::engine::Figure;
use crate::library::spreadsheet::{
    self as shared, CardCells, CardRows, Cells, Column, FACTION, FIGURE, HIT_POINTS, Line,
    MINIATURE, PICTURE, Part, Phrase, Tabular, letters, whole_number,
};

const NAME: Column = shared::NAME.also_called(&["machine", "tactic"]);
const TYPE: Column = Column::words("Type", &["kind", "cardtype"]);
const START: Column = Column::number("Start", &["startingspace", "startspace"]);
const VP: Column = Column::number("VP", &["victorypoints", "vps"]).ending_in(&["vp"]);
const HOVER: Column = Column::words("Hover", &["hovers"]);

const A_WEAPON: Part = Part {
    name: "weapon",
    side_by_side: true,
};
const WEAPON: Column = Column::words("Weapon", &["weapons", "wpn", "weaponname"]).of(A_WEAPON);
const COST: Column = Column::number("Cost", &["time", "timecost"]).of(A_WEAPON);
const RANGE: Column = Column::number("Range", &["rng", "r"])
    .ending_in(&["hexes", "hex"])
    .of(A_WEAPON);
const STRENGTH: Column = Column::number("Strength", &["str", "s", "dice"])
    .ending_in(&["d10", "dice"])
    .of(A_WEAPON);
const BLAST: Column = Column::words("Blast", &[]).of(A_WEAPON);
const CRITICAL: Column = Column::words(
    "Critical",
    &["crit", "criticals", "criticaleffect", "criticaleffects"],
)
.of(A_WEAPON);

const AN_ABILITY: Part = Part {
    name: "ability",
    side_by_side: true,
};
const ABILITY: Column = Column::words("Ability", &["abilities", "abilityname"]).of(AN_ABILITY);
const WHEN: Column = Column::words("When", &["trigger", "timing"]).of(AN_ABILITY);
const ENERGY: Column = Column::number("Energy", &["energycost"]).of(AN_ABILITY);
const TARGET: Column = Column::words("Target", &[]).of(AN_ABILITY);
const EFFECTS: Column = Column::words("Effects", &["effect"]).of(AN_ABILITY);

#[derive(Clone, Copy)]
enum Type {
    Machine,
    Command,
    Attack,
    Response,
}

const TYPES: [(Type, &str); 4] = [
    (Type::Machine, "Machine"),
    (Type::Command, "Command"),
    (Type::Attack, "Attack"),
    (Type::Response, "Response"),
];

const FREE_COMMAND: When = When::Command {
    energy: 0,
    to: Whom::Itself,
};
const MOMENTS: [(When, &str); 3] = [
    (FREE_COMMAND, "Command"),
    (When::Setup, "Setup"),
    (When::Always, "Always"),
];

const TRIGGERS: [(Trigger, &str); 5] = [
    (Trigger::Attacking, "Attacking"),
    (Trigger::Attacked, "Attacked"),
    (Trigger::HasAttacked, "Has attacked"),
    (Trigger::WasAttacked, "Was attacked"),
    (Trigger::Approached, "Approached"),
];

const EFFECT_EXAMPLES: &str = "Damage 2, Fracture, Disarm, Slow, Push 2, Delay 1, Drain 1, Repair 4, Energy 1, Shield, \
    Speed, Strength, Cleanse, Move 2, Draw 1, Capture, Dice +1, Accuracy -1, Guard 2 or Cheaper Dash 1";

impl Tabular for Card {
    #[rustfmt::skip]
    const COLUMNS: &'static [Column] = &[
        NAME, FACTION, TYPE, START, HIT_POINTS, VP, HOVER,
        WEAPON, COST, RANGE, STRENGTH, BLAST, CRITICAL,
        ABILITY, WHEN, ENERGY, TARGET, EFFECTS,
        FIGURE, PICTURE, MINIATURE,
    ];
    const JSON_KINDS: &'static [&'static str] = &["Machine", "Tactic"];

    fn from_cells(cells: &CardCells) -> Option<Self> {
        let own = &cells.own;
        let kind = if own.has(TYPE) {
            own.choice(TYPE, &TYPES)?
        } else {
            Type::Machine
        };
        let is = match kind {
            Type::Machine => Kind::Machine(machine(cells)),
            Type::Attack => Kind::Tactic(Tactic::Attack(weapon(only_part(cells, A_WEAPON, COST)?))),
            Type::Command => {
                let part = only_part(cells, AN_ABILITY, EFFECTS)?;
                checked_tactic(part, || {
                    Some(Tactic::Command {
                        to: target(part),
                        does: effects(part),
                    })
                })?
            }
            Type::Response => {
                let part = only_part(cells, AN_ABILITY, EFFECTS)?;
                part.require(WHEN, "a Response needs its trigger, such as Attacked");
                checked_tactic(part, || {
                    Some(Tactic::Response {
                        on: part.choice(WHEN, &TRIGGERS)?,
                        does: effects(part),
                    })
                })?
            }
        };
        Some(Self {
            name: String::new(),
            faction: String::new(),
            is,
            picture: None,
            miniature: None,
        })
    }

    fn to_rows(&self, rows: &mut CardRows) {
        let tactic = match &self.is {
            Kind::Machine(machine) => return write_machine(machine, rows),
            Kind::Tactic(tactic) => tactic,
        };
        let line = rows.own();
        line.text(TYPE, timing(tactic));
        match tactic {
            Tactic::Attack(weapon) => write_weapon(weapon, line),
            Tactic::Command { to, does } => {
                write_target(*to, line);
                line.list(EFFECTS, does.iter().copied().map(write_effect));
            }
            Tactic::Response { on, does } => {
                let (_, trigger) = TRIGGERS[*on as usize];
                line.text(WHEN, trigger);
                line.list(EFFECTS, does.iter().copied().map(write_effect));
            }
        }
    }
}

/// The one weapon or list of effects that a Tactics card is.
fn only_part<'a>(cells: &'a CardCells, part: Part, needed: Column) -> Option<&'a Cells<'a>> {
    let mut parts = cells.parts(part);
    let Some(only) = parts.next() else {
        cells.own.fault(
            TYPE,
            format!("a card of this type needs its {}", needed.heading),
        );
        return None;
    };
    if let Some(second) = parts.next() {
        second.fault(
            needed,
            "a Tactics card takes one row; part its effects with semicolons",
        );
    }
    Some(only)
}

fn checked_tactic(cells: &Cells, read: impl FnOnce() -> Option<Tactic>) -> Option<Kind> {
    let faults_before = cells.fault_count();
    let tactic = read()?;
    cells.check(EFFECTS, faults_before, tactic.validate());
    Some(Kind::Tactic(tactic))
}

fn machine(cells: &CardCells) -> Machine {
    let own = &cells.own;
    let named_weapon = |cells: &Cells| {
        cells.require(WEAPON, "a weapon needs a name");
        weapon(cells)
    };
    Machine {
        start: own.number(START, STARTS),
        hit_points: own.number(HIT_POINTS, card::HIT_POINTS),
        vp: own.number(VP, 0..=99),
        hover: own.is_ticked(HOVER),
        figure: own.figure().unwrap_or(Figure::Walker),
        weapons: cells.parts(A_WEAPON).map(named_weapon).collect(),
        abilities: cells.parts(AN_ABILITY).filter_map(ability).collect(),
    }
}

fn weapon(cells: &Cells) -> Arc<Weapon> {
    let faults_before = cells.fault_count();
    let weapon = Weapon {
        name: cells.text(WEAPON).unwrap_or_default().into(),
        cost: cells.number(COST, COSTS),
        range: cells.number(RANGE, RANGES),
        strength: cells.number(STRENGTH, STRENGTHS),
        blast: cells.is_ticked(BLAST),
        critical: cells.list(CRITICAL, read_effect),
    };
    cells.check(CRITICAL, faults_before, weapon.validate());
    Arc::new(weapon)
}

fn ability(cells: &Cells) -> Option<Ability> {
    let faults_before = cells.fault_count();
    cells.require(ABILITY, "an ability needs a name");
    cells.require(
        WHEN,
        "an ability needs its moment: Command, Setup or Always",
    );
    let when = match cells.choice(WHEN, &MOMENTS)? {
        When::Command { .. } => When::Command {
            energy: cells.optional_number(ENERGY, 0..=9).unwrap_or(0),
            to: target(cells),
        },
        other => other,
    };
    let ability = Ability {
        name: cells.text(ABILITY).unwrap_or_default().into(),
        when,
        does: effects(cells),
    };
    cells.check(EFFECTS, faults_before, ability.validate());
    Some(ability)
}

fn target(cells: &Cells) -> Whom {
    let read = |text: &str| {
        let Phrase { words, amounts } = Phrase::new(text);
        let who = words
            .trim_end_matches("hexes")
            .trim_end_matches("hex")
            .trim_end_matches("within");
        match (who, amounts.as_slice()) {
            ("itself" | "self", []) => Ok(Whom::Itself),
            ("ally" | "anally", [range]) => whole_number(range, &[], RANGES).map(Whom::Ally),
            ("enemy" | "anenemy", [range]) => whole_number(range, &[], RANGES).map(Whom::Enemy),
            _ => Err(format!(
                "`{text}` is no target; write Ally within 2 or Enemy within 4, or leave it empty"
            )),
        }
    };
    cells.parsed(TARGET, read).unwrap_or_default()
}

fn effects(cells: &Cells) -> Vec<Effect> {
    cells.list(EFFECTS, read_effect)
}

fn read_effect(text: &str) -> Result<Effect, String> {
    fn named<T: Copy>(all: &[(T, &str)], word: &str) -> Option<T> {
        all.iter()
            .find(|(_, name)| letters(name) == word)
            .map(|&(value, _)| value)
    }
    let Phrase { words, amounts } = Phrase::new(text);
    let word = words
        .trim_start_matches("inflict")
        .trim_start_matches("gain");
    let count = |amount: &str| whole_number(amount, &[], AMOUNTS);
    let change = |by: &str| whole_number(by, &[], -9..=9);
    match (word, amounts.as_slice()) {
        ("damage", [amount]) => count(amount).map(Effect::Damage),
        ("push", [amount]) => count(amount).map(Effect::Push),
        ("delay", [amount]) => count(amount).map(Effect::Delay),
        ("drain", [amount]) => count(amount).map(Effect::Drain),
        ("repair", [amount]) => count(amount).map(Effect::Repair),
        ("energy", [amount]) => count(amount).map(Effect::Energy),
        ("move", [amount]) => count(amount).map(Effect::Move),
        ("draw", [amount]) => count(amount).map(Effect::Draw),
        ("guard", [amount]) => count(amount).map(Effect::Guard),
        ("dice" | "die", [by]) => change(by).map(Effect::Dice),
        ("accuracy", [by]) => change(by).map(Effect::Accuracy),
        ("cleanse", []) => Ok(Effect::Cleanse),
        ("capture", []) => Ok(Effect::Capture),
        (_, []) if let Some(status) = named(&Status::ALL, word) => Ok(Effect::Inflict(status)),
        (_, []) if let Some(upgrade) = named(&Upgrade::ALL, word) => Ok(Effect::Gain(upgrade)),
        (_, [by])
            if let Some(action) = word
                .strip_prefix("cheaper")
                .and_then(|rest| named(&Primary::ALL, rest)) =>
        {
            count(by).map(|by| Effect::Cheaper(action, by))
        }
        _ => Err(format!(
            "`{text}` is no effect; write one like {EFFECT_EXAMPLES}"
        )),
    }
}

fn write_effect(effect: Effect) -> String {
    match effect {
        Effect::Damage(amount) => format!("Damage {amount}"),
        Effect::Inflict(status) => status.name().into(),
        Effect::Push(hexes) => format!("Push {hexes}"),
        Effect::Delay(spaces) => format!("Delay {spaces}"),
        Effect::Drain(amount) => format!("Drain {amount}"),
        Effect::Repair(amount) => format!("Repair {amount}"),
        Effect::Energy(amount) => format!("Energy {amount}"),
        Effect::Gain(upgrade) => upgrade.name().into(),
        Effect::Cleanse => "Cleanse".into(),
        Effect::Move(hexes) => format!("Move {hexes}"),
        Effect::Draw(cards) => format!("Draw {cards}"),
        Effect::Capture => "Capture".into(),
        Effect::Dice(by) => format!("Dice {by:+}"),
        Effect::Accuracy(by) => format!("Accuracy {by:+}"),
        Effect::Guard(amount) => format!("Guard {amount}"),
        Effect::Cheaper(action, by) => format!("Cheaper {} {by}", action.name()),
    }
}

fn write_machine(machine: &Machine, rows: &mut CardRows) {
    let own = rows.own();
    own.text(TYPE, "Machine");
    own.number(START, machine.start);
    own.number(HIT_POINTS, machine.hit_points);
    own.number(VP, machine.vp);
    own.tick(HOVER, machine.hover);
    own.figure(machine.figure);
    for weapon in &machine.weapons {
        write_weapon(weapon, rows.add(A_WEAPON));
    }
    for ability in &machine.abilities {
        let line = rows.add(AN_ABILITY);
        line.text(ABILITY, &ability.name);
        match ability.when {
            When::Command { energy, to } => {
                line.text(WHEN, "Command");
                line.number(ENERGY, energy);
                write_target(to, line);
            }
            When::Setup => line.text(WHEN, "Setup"),
            When::Always => line.text(WHEN, "Always"),
        }
        line.list(EFFECTS, ability.does.iter().copied().map(write_effect));
    }
}

fn write_weapon(weapon: &Weapon, line: &mut Line) {
    line.text(WEAPON, &weapon.name);
    line.number(COST, weapon.cost);
    line.number(RANGE, weapon.range);
    line.number(STRENGTH, weapon.strength);
    line.tick(BLAST, weapon.blast);
    line.list(CRITICAL, weapon.critical.iter().copied().map(write_effect));
}

fn write_target(to: Whom, line: &mut Line) {
    match to {
        Whom::Itself => {}
        Whom::Ally(range) => line.text(TARGET, format!("Ally within {range}")),
        Whom::Enemy(range) => line.text(TARGET, format!("Enemy within {range}")),
    }
}
