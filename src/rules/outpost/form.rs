//! The form for a card: a field for everything on it.

use super::card::{DEAREST, HIT_POINTS, SAVES, SIZES, TARGETS, TURNS, Weapon};
use super::{Card, Kind, Stock};
use crate::engine::figure::{Dye, Structure};
use crate::engine::{Fields, Figure};
use crate::geometry::Body;
use crate::library::form::{carry_over, count, figure, labelled, list, plain, switch};

const INFANTRY: Kind = Kind::Field {
    movement: 6,
    supply: 1,
    vehicle: false,
    scout: false,
};
const KINDS: [(Kind, &str); 10] = [
    (Kind::Worker { movement: 5 }, "Worker"),
    (INFANTRY, "Field Unit"),
    (Kind::CommandCenter(8), "Command Center"),
    (Kind::Production, "Production"),
    (Kind::Supply(6), "Supply"),
    (Kind::Tech, "Tech"),
    (Kind::Defense, "Defense"),
    (Kind::Extractor, "Extractor"),
    (Kind::Relay, "Relay"),
    (Kind::Fortification, "Fortification"),
];

fn usual_weapon() -> Weapon {
    Weapon {
        name: "Rifle".into(),
        range: 10,
        shots: 2,
        skill: 4,
        damage: 1,
    }
}

pub fn usual_card() -> Card {
    let base = Body::STANDARD.shape().width();
    let height = Body::STANDARD.height;
    Card {
        name: String::new(),
        faction: String::new(),
        is: INFANTRY,
        points: 8,
        cost: Stock::new(50, 0),
        turns: 1,
        needs: Vec::new(),
        hit_points: 3,
        armour: 5,
        weapon: Some(usual_weapon()),
        figure: Figure::Trooper,
        base,
        height,
        picture: None,
        miniature: None,
    }
}

pub fn card(fields: &mut dyn Fields, card: &mut Card) {
    fields.row(&mut |fields| {
        fields.text("Name", &mut card.name, 22);
        fields.text("Faction", &mut card.faction, 22);
    });
    fields.row(&mut |fields| role(fields, card));
    fields.row(&mut |fields| {
        if !card.is.is_center() {
            count(fields, "Points", &mut card.points, 0..=u8::MAX);
        }
        for (name, cost) in [
            ("Carbon", &mut card.cost.carbon),
            ("Crystals", &mut card.cost.crystals),
        ] {
            fields.words(name);
            *cost = fields.number(name, (*cost).into(), 0..=DEAREST.into(), plain) as u16;
        }
        count(fields, "Counters", &mut card.turns, TURNS);
    });
    fields.row(&mut |fields| {
        count(fields, "Hit points", &mut card.hit_points, HIT_POINTS);
        count(fields, "Armour", &mut card.armour, SAVES);
    });
    fields.heading("Weapon");
    let mut armed = card.weapon.is_some();
    switch(fields, "Armed", &mut armed, ["Unarmed", "Armed"]);
    card.weapon = armed.then(|| card.weapon.take().unwrap_or_else(usual_weapon));
    if let Some(weapon) = &mut card.weapon {
        fields.text("The weapon's name", &mut weapon.name, 22);
        fields.row(&mut |fields| {
            count(fields, "Range", &mut weapon.range, 1..=48);
            count(fields, "Shots", &mut weapon.shots, 1..=20);
            count(fields, "Skill", &mut weapon.skill, TARGETS);
            count(fields, "Damage", &mut weapon.damage, 1..=20);
        });
    }
    fields.heading("Prerequisites");
    list(
        fields,
        &mut card.needs,
        "Add a prerequisite",
        String::new,
        |fields, name| fields.text("The building that it needs", name, 22),
    );
    fields.heading("Model");
    match &mut card.figure {
        Figure::Building(structure, dye) => fields.row(&mut |fields| {
            labelled(fields, "Structure", structure, Structure::ALL);
            labelled(fields, "Dye", dye, Dye::ALL);
        }),
        own => figure(fields, own),
    }
    fields.row(&mut |fields| {
        fields.words("Base");
        fields.length("Base", &mut card.base, SIZES);
        fields.words("Height");
        fields.length("Height", &mut card.height, SIZES);
    });
}

fn movement(kind: &mut Kind) -> Option<&mut u8> {
    if let Kind::Worker { movement } | Kind::Field { movement, .. } = kind {
        Some(movement)
    } else {
        None
    }
}

fn supply_given(kind: &mut Kind) -> Option<&mut u8> {
    if let Kind::CommandCenter(supply) | Kind::Supply(supply) = kind {
        Some(supply)
    } else {
        None
    }
}

/// A card that becomes a building, or stops being one, gets a figure to match.
fn role(fields: &mut dyn Fields, card: &mut Card) {
    let was_building = card.is.is_building();
    let mut before = card.is;
    labelled(fields, "Type", &mut card.is, &KINDS);
    carry_over(movement(&mut before), movement(&mut card.is));
    carry_over(supply_given(&mut before), supply_given(&mut card.is));
    if card.is.is_building() != was_building {
        card.figure = if was_building {
            Figure::Trooper
        } else {
            Figure::Building(Structure::Works, Dye::default())
        };
    }
    match &mut card.is {
        Kind::Worker { movement } => count(fields, "Movement", movement, 1..=24),
        Kind::Field {
            movement,
            supply,
            vehicle,
            scout,
        } => {
            count(fields, "Movement", movement, 1..=24);
            count(fields, "Supply", supply, 0..=10);
            switch(fields, "Vehicle", vehicle, ["Infantry", "Vehicle"]);
            switch(fields, "Scout", scout, ["No Scout", "Scout"]);
        }
        Kind::CommandCenter(supply) | Kind::Supply(supply) => {
            count(fields, "Gives Supply", supply, 0..=40)
        }
        _ => {}
    }
}
