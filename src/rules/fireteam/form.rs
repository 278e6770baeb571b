//! The form for a card: a field for everything on it.

use super::Card;
use super::card::{
    BASES, Costs, DISTANCES, Kind, Profile, Role, SIZES, SUPPORT, Stats, Trait, Troop, Weapon,
    usual_base, usual_height,
};
use crate::engine::{Fields, Figure};
use crate::geometry::Length;
use crate::library::form::{
    MOST_ITEMS, count, figure, kind, kind_keeping, list, plain, rows, switch,
};

const ROLES: [(Role, &str); 6] = [
    (Role::Trooper, "Trooper"),
    (Role::Nco, "NCO"),
    (Role::Specialist, "Specialist"),
    (Role::Transport(10), "Transport"),
    (Role::Vehicle, "Vehicle"),
    (Role::Officer(4), "Platoon Officer"),
];

const TRAITS: [(Trait, &str); 5] = [
    (
        Trait::Shield {
            radius: Length::centimetres(8),
            evasion: 1,
            armour: 1,
        },
        "Shield",
    ),
    (Trait::Teleporter(Length::centimetres(25)), "Teleporter"),
    (Trait::Puppet, "Puppet"),
    (Trait::Controller(Length::centimetres(30)), "Controller"),
    (Trait::Raiser(2), "Raiser"),
];

pub const USUAL_COSTS: Costs = Costs {
    rough: 3,
    vegetation: 3,
    water: 4,
    vertical: 4,
    obstacle: 3,
};

fn usual_profile(name: &str, role: Role, count: u8) -> Profile {
    let weapon = Weapon {
        name: "Rifle".into(),
        band: Length::centimetres(15),
        rate: 1,
        power: 2,
        area: false,
        artillery: false,
    };

    Profile {
        name: name.into(),
        role,
        count,
        points: 10,
        kit: 0,
        plus: Stats::default(),
        costs: None,
        weapon,
        traits: Vec::new(),
        figure: Figure::Trooper,
        base: usual_base(),
        height: usual_height(),
    }
}

pub fn usual_troop() -> Troop {
    let stats = Stats {
        movement: 12,
        accuracy: 3,
        melee: 1,
        evasion: 5,
        armour: 4,
        discipline: 7,
        command: 1,
        hit_points: 1,
    };
    let models = vec![
        usual_profile("Sergeant", Role::Nco, 1),
        usual_profile("Rifleman", Role::Trooper, 4),
    ];
    Troop {
        size: (5, 10),
        support: 0,
        adds: 2,
        kit: 4,
        stats,
        costs: USUAL_COSTS,
        models,
    }
}

pub fn card(fields: &mut dyn Fields, card: &mut Card) {
    fields.row(&mut |fields| {
        fields.text("Name", &mut card.name, 22);
        fields.text("Faction", &mut card.faction, 22);
        let theme = Kind::Theme {
            costs: Vec::new(),
            forbids: Vec::new(),
        };
        kind(
            fields,
            "Kind of card",
            &mut card.is,
            &[
                (Kind::Squad(usual_troop()), "A squad or an officer"),
                (theme, "A theme list"),
            ],
        );
    });
    match &mut card.is {
        Kind::Squad(own) => troop(fields, own),
        Kind::Theme { costs, forbids } => {
            fields.heading("Other support costs");
            list(
                fields,
                costs,
                "Add a cost",
                Default::default,
                |fields, (name, cost)| {
                    fields.row(&mut |fields| {
                        fields.text("The squad that it is for", name, 22);
                        count(fields, "Support", cost, SUPPORT);
                    })
                },
            );
            fields.heading("Forbidden");
            list(
                fields,
                forbids,
                "Forbid a squad",
                String::new,
                |fields, name| fields.text("The forbidden squad", name, 22),
            );
        }
    }
}

fn troop(fields: &mut dyn Fields, troop: &mut Troop) {
    fields.row(&mut |fields| {
        let (fewest, most) = &mut troop.size;
        count(fields, "Fewest models", fewest, SIZES);
        count(fields, "Most", most, SIZES);
    });
    fields.row(&mut |fields| {
        count(fields, "Costs support", &mut troop.support, SUPPORT);
        count(fields, "Adds support", &mut troop.adds, SUPPORT);
        count(fields, "Squad support", &mut troop.kit, SUPPORT);
    });
    stats(fields, &mut troop.stats, false);
    fields.heading("Move spent on 2 cm, or on an obstacle");
    costs(fields, &mut troop.costs);
    fields.heading("Models");
    list(
        fields,
        &mut troop.models,
        "Add a model",
        || usual_profile("Specialist", Role::Specialist, 0),
        profile,
    );
}

/// The fields for a squad's stats, or if `added`, for a model's differences from its squad.
fn stats(fields: &mut dyn Fields, stats: &mut Stats, added: bool) {
    for row in stats.each().chunks_mut(4) {
        fields.row(&mut |fields| {
            for (name, value, range) in row.iter_mut() {
                let least = i32::from(*range.start());
                let most = i32::from(*range.end());
                fields.words(name);
                let current = i32::from(**value);
                let entered = if added {
                    let label = format!("Added {name}");
                    fields.number(&label, current, -most..=most, |by| format!("{by:+}"))
                } else {
                    fields.number(name, current, least..=most, plain)
                };
                **value = entered as i8;
            }
        });
    }
}

fn costs(fields: &mut dyn Fields, costs: &mut Costs) {
    fields.row(&mut |fields| {
        for (name, cost) in costs.each() {
            fields.words(name);
            *cost = fields.number(name, (*cost).into(), 0..=20, |points| {
                if points == 0 {
                    "no way".into()
                } else {
                    plain(points)
                }
            }) as u8;
        }
    });
}

fn reach(own: &mut Trait) -> Option<&mut Length> {
    if let Trait::Teleporter(reach) | Trait::Controller(reach) = own {
        Some(reach)
    } else {
        None
    }
}

fn profile(fields: &mut dyn Fields, profile: &mut Profile) {
    fields.row(&mut |fields| {
        fields.text("The model's name", &mut profile.name, 18);
        kind(fields, "Role", &mut profile.role, &ROLES);
        match &mut profile.role {
            Role::Transport(room) => count(fields, "Room", room, SIZES),
            Role::Officer(pool) => count(fields, "Pool", pool, 0..=20),
            _ => {}
        }
    });
    fields.row(&mut |fields| {
        count(fields, "Usual number", &mut profile.count, 0..=*SIZES.end());
        count(fields, "Points each", &mut profile.points, 0..=u8::MAX);
        count(fields, "Squad support each", &mut profile.kit, SUPPORT);
    });
    stats(fields, &mut profile.plus, true);
    let weapon = &mut profile.weapon;
    fields.row(&mut |fields| {
        fields.text("The weapon's name", &mut weapon.name, 16);
        fields.words("Band");
        fields.length("Range band", &mut weapon.band, DISTANCES);
        count(fields, "Rate", &mut weapon.rate, 1..=20);
        count(fields, "Power", &mut weapon.power, 0..=30);
    });
    let mut own_costs = profile.costs.is_some();
    fields.row(&mut |fields| {
        switch(
            fields,
            "Area",
            &mut weapon.area,
            ["Cover counts", "Ignores cover"],
        );
        switch(
            fields,
            "Artillery",
            &mut weapon.artillery,
            ["No barrage", "Lays barrages"],
        );
        switch(
            fields,
            "Terrain costs",
            &mut own_costs,
            ["The squad's costs", "Costs of its own"],
        );
    });
    profile.costs = own_costs.then_some(profile.costs.unwrap_or(USUAL_COSTS));
    if let Some(own) = &mut profile.costs {
        costs(fields, own);
    }
    rows(fields, &mut profile.traits, |fields, own| {
        fields.words("Trait");
        kind_keeping(fields, "Trait", own, &TRAITS, reach);
        match own {
            Trait::Shield {
                radius,
                evasion,
                armour,
            } => {
                fields.length("Radius", radius, DISTANCES);
                count(fields, "+Evasion", evasion, 0..=10);
                count(fields, "+Armour", armour, 0..=10);
            }
            Trait::Teleporter(reach) | Trait::Controller(reach) => {
                fields.length("Its reach", reach, DISTANCES)
            }
            Trait::Raiser(most) => count(fields, "Puppets", most, 1..=6),
            Trait::Puppet => {}
        }
    });
    if profile.traits.len() < MOST_ITEMS && fields.button("Add a trait") {
        let (first_trait, _) = TRAITS[0];
        profile.traits.push(first_trait);
    }
    figure(fields, &mut profile.figure);
    fields.row(&mut |fields| {
        fields.words("Base");
        fields.millimetres("Base", &mut profile.base, BASES);
        fields.words("Height");
        fields.millimetres("Height", &mut profile.height, BASES);
    });
}
