//! Orders, weapons and traits in words.

use crate::engine::{Icon, Order, OrderKind, Target, counted};
use crate::geometry::{Length, LengthUnit};
use crate::rules::fireteam::card::{Costs, Role, Trait, Weapon};
use crate::rules::fireteam::command_points::POWER;
use crate::rules::fireteam::orders::{BOARDING, RAISING};
use crate::rules::fireteam::{Battle, Duty};

/// A length in centimetres, which this game uses whatever the settings say.
pub fn cm(length: Length) -> String {
    LengthUnit::Centimeters.show_to(length, 1)
}

/// What a way costs. Bad ground makes that more than its length.
pub fn of_move(cost: Length) -> String {
    format!("{} of Move", cm(cost))
}

pub fn models(count: usize) -> String {
    counted(count as u32, "model", "models")
}

pub fn kind(duty: Duty) -> OrderKind {
    let (icon, name) = match duty {
        Duty::Hold => (Icon::Hold, "Hold"),
        Duty::Move => (Icon::Move, "Move"),
        Duty::Fire => (Icon::Attack, "Fire"),
        Duty::Suppress => (Icon::Stun, "Suppress"),
        Duty::Precision => (Icon::Aim, "Precision"),
        Duty::Overwatch => (Icon::Watch, "Overwatch"),
        Duty::Barrage => (Icon::Blast, "Barrage"),
        Duty::Transfer => (Icon::Join, "Transfer"),
        Duty::Embark => (Icon::Ride, "Embark"),
        Duty::Disembark => (Icon::Dash, "Disembark"),
        Duty::Teleport => (Icon::Jump, "Teleport"),
        Duty::Raise => (Icon::Heal, "Raise"),
    };
    let text = match duty {
        Duty::Hold => "Do nothing.".into(),
        Duty::Move => "Go to a piece by the cheapest route, or as far along it as it can.".into(),
        Duty::Fire => "One model shoots, and the others support it. \
                       In base contact, any combat order is melee."
            .into(),
        Duty::Suppress => {
            "Twice the shots, and no damage. Any hit forces a morale check, at −1 a hit.".into()
        }
        Duty::Precision => "One shot without support, at the model of your choice.".into(),
        Duty::Overwatch => {
            "Shoot, at −1, at the first enemy that moves in sight before its next activation."
                .into()
        }
        Duty::Barrage => "At the end of the turn, hit every unit in a piece or against it.".into(),
        Duty::Transfer => {
            "Pass models to a fireteam of its squad, within that leader's Discipline.".into()
        }
        Duty::Embark => format!(
            "Get into its squad's transport, from within {}.",
            cm(BOARDING)
        ),
        Duty::Disembark => "Get out of its transport.".into(),
        Duty::Teleport => {
            "Jump straight to a piece, or as far towards it as its range goes.".into()
        }
        Duty::Raise => format!(
            "Make puppets of the side's kills, for a team within {}.",
            cm(RAISING)
        ),
    };
    let class = match duty {
        Duty::Hold | Duty::Move => "Movement",
        _ if duty.is_combat() => "Combat",
        _ => "Special",
    };
    OrderKind {
        icon,
        name,
        class,
        text,
        names: duty.names(),
    }
}

/// An order in words, such as "Move to #7 Orchard".
pub fn order(battle: &Battle, order: Order) -> String {
    let name = kind(Duty::of(order)).name;
    let link = match Duty::of(order) {
        Duty::Barrage => "on",
        Duty::Embark => "in",
        Duty::Raise => "for",
        _ => "to",
    };
    match order.target {
        Some(Target::Terrain(piece)) => format!("{name} {link} {}", battle.piece_name(piece)),
        Some(Target::Unit(letter)) => format!("{name} {link} {letter}"),
        None => name.into(),
    }
}

pub fn orders(battle: &Battle, orders: &[Order]) -> String {
    let given: Vec<String> = orders
        .iter()
        .filter(|&&given| Duty::of(given) != Duty::Hold)
        .map(|&given| order(battle, given))
        .collect();
    match &given[..] {
        [] => "Hold".into(),
        [first, second] if first == second => format!("{first}, twice"),
        _ => given.join(", then "),
    }
}

pub fn weapon(weapon: &Weapon) -> String {
    let area = if weapon.area { ", ignores cover" } else { "" };
    let artillery = if weapon.artillery {
        ", lays barrages"
    } else {
        ""
    };
    format!(
        "band {}, rate {}, Power {}{area}{artillery}",
        cm(weapon.band),
        weapon.rate,
        weapon.power
    )
}

pub fn role(role: Role) -> String {
    match role {
        Role::Officer(pool) => format!("Platoon Officer, with {pool} CP for any unit"),
        Role::Nco => "NCO".into(),
        Role::Trooper => "Trooper".into(),
        Role::Specialist => "Specialist".into(),
        Role::Vehicle => "Vehicle".into(),
        Role::Transport(room) => format!("Transport for {room}"),
    }
}

/// A trait's name, and what it does.
pub fn of_trait(own: Trait) -> (&'static str, String) {
    match own {
        Trait::Shield {
            radius,
            evasion,
            armour,
        } => (
            "Shield",
            format!(
                "+{evasion} Evasion and +{armour} Armour within {}, against attackers outside that.",
                cm(radius)
            ),
        ),
        Trait::Teleporter(range) => ("Teleporter", format!("Its unit can jump {}.", cm(range))),
        Trait::Puppet => ("Puppet", format!("1 CP gives it {}.", power())),
        Trait::Controller(reach) => (
            "Controller",
            format!("Units within {} may spend its CP.", cm(reach)),
        ),
        Trait::Raiser(count) => (
            "Raiser",
            format!("An order makes up to {count} puppets of the side's kills."),
        ),
    }
}

pub fn power() -> String {
    format!(
        "+{} Movement, +{} Accuracy and +{} Melee for one activation",
        POWER.movement, POWER.accuracy, POWER.melee
    )
}

pub fn costs(mut costs: Costs) -> String {
    let each = costs.each().map(|(name, cost)| {
        if *cost == 0 {
            format!("no {name}")
        } else {
            format!("{name} {cost}")
        }
    });
    each.join(", ")
}
