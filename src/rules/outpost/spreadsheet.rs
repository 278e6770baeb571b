//! Outpost's cards in a spreadsheet: a row for each.

use super::attack::NO_SAVE;
use super::card::{self, DEAREST, SAVES, SIZES, TARGETS, Weapon};
use super::{Card, Kind, Stock};
use crate::engine::Figure;
use crate::engine::figure::{Dye, Structure};
use crate::geometry::{Body, LengthUnit};
use crate::library::spreadsheet::{
    self as shared, BASE, CardCells, CardRows, Cells, Column, FACTION, FIGURE, HEIGHT, MINIATURE,
    PICTURE, Part, Tabular, join_names, names,
};

const NAME: Column = shared::NAME.also_called(&["model", "modelname"]);
const TYPE: Column = Column::words("Type", &["kind", "cardtype", "role"]).needed();
const POINTS: Column = shared::POINTS
    .also_called(&["deploymentpoints", "dp"])
    .needed();
const CARBON: Column = Column::number("Carbon", &["carboncost"]).needed();
const CRYSTALS: Column = Column::number("Crystals", &["crystal", "crystalcost"]);
const TURNS: Column = Column::number("Turns", &["counters", "buildtime", "time"]);
const HIT_POINTS: Column = shared::HIT_POINTS.needed();
const ARMOUR: Column = Column::number("Armour", &["armor", "arm", "save", "sv"])
    .ending_in(&["+"])
    .needed();
const MOVE: Column = shared::MOVE;
const SUPPLY: Column = Column::number("Supply", &[]);
const NEEDS: Column = Column::words("Needs", &["requires", "prerequisite", "prerequisites"]);

const A_WEAPON: Part = Part {
    name: "weapon",
    side_by_side: true,
};
const WEAPON: Column = Column::words("Weapon", &["weapons", "wpn", "weaponname"]).of(A_WEAPON);
const RANGE: Column = Column::distance("Range", &["rng", "r"]).of(A_WEAPON);
const SHOTS: Column = Column::number("Shots", &["attacks", "a", "dice"])
    .ending_in(&["dice"])
    .of(A_WEAPON);
const SKILL: Column = Column::number("Skill", &["tohit", "hit", "hitson"])
    .ending_in(&["+"])
    .of(A_WEAPON);
const DAMAGE: Column = Column::number("Damage", &["dmg", "d"]).of(A_WEAPON);

const fn field_unit(vehicle: bool, scout: bool) -> Kind {
    Kind::Field {
        movement: 0,
        supply: 0,
        vehicle,
        scout,
    }
}

/// The types of card, without their numbers. Of two names for one type, the first is exported.
const TYPES: [(Kind, &str); 16] = [
    (Kind::Worker { movement: 0 }, "Worker"),
    (field_unit(false, false), "Infantry"),
    (field_unit(true, false), "Vehicle"),
    (field_unit(false, true), "Scout"),
    (field_unit(true, true), "Scout vehicle"),
    (Kind::CommandCenter(0), "Command Center"),
    (Kind::Production, "Production"),
    (Kind::Supply(0), "Supply"),
    (Kind::Tech, "Tech"),
    (Kind::Defense, "Defense"),
    (Kind::Extractor, "Extractor"),
    (Kind::Relay, "Relay"),
    (Kind::Fortification, "Fortification"),
    (field_unit(false, false), "Field Unit"),
    (Kind::CommandCenter(0), "Command Centre"),
    (Kind::Defense, "Defence"),
];

impl Tabular for Card {
    #[rustfmt::skip]
    const COLUMNS: &'static [Column] = &[
        NAME, FACTION, TYPE, POINTS, CARBON, CRYSTALS, TURNS, HIT_POINTS, ARMOUR, MOVE, SUPPLY, NEEDS,
        WEAPON, RANGE, SHOTS, SKILL, DAMAGE,
        BASE, HEIGHT, FIGURE, PICTURE, MINIATURE,
    ];
    #[rustfmt::skip]
    const JSON_KINDS: &'static [&'static str] = &[
        "Worker", "Field", "CommandCenter", "Production", "Supply", "Tech", "Defense", "Extractor", "Relay",
        "Fortification",
    ];

    fn from_cells(cells: &CardCells) -> Option<Self> {
        let own = &cells.own;
        own.require(
            TYPE,
            "a card needs a type, such as Worker, Infantry or Production",
        );
        let is = with_its_numbers(own.choice(TYPE, &TYPES)?, own);
        let cost = |column| own.optional_number(column, 0..=DEAREST).unwrap_or(0);
        if !own.says_none(CARBON) {
            own.require(CARBON, "it needs a number");
        }
        let mut weapons = cells.parts(A_WEAPON);
        let card = Self {
            name: String::new(),
            faction: String::new(),
            is,
            // A Command Center is free, whatever its card says.
            points: if is.is_center() && !own.has(POINTS) {
                0
            } else {
                own.number(POINTS, 0..=u8::MAX)
            },
            cost: Stock::new(cost(CARBON), cost(CRYSTALS)),
            turns: own.optional_number(TURNS, card::TURNS).unwrap_or(1),
            needs: own
                .parsed(NEEDS, |text| Ok(names(text)))
                .unwrap_or_default(),
            hit_points: own.number(HIT_POINTS, card::HIT_POINTS),
            armour: if own.says_none(ARMOUR) {
                NO_SAVE
            } else {
                own.number(ARMOUR, SAVES)
            },
            weapon: weapons.next().map(weapon),
            figure: own.figure().unwrap_or(usual_figure(is)),
            base: own
                .round_base(SIZES)
                .unwrap_or(Body::STANDARD.shape().width()),
            height: own.length(HEIGHT, SIZES).unwrap_or(Body::STANDARD.height),
            picture: None,
            miniature: None,
        };
        if let Some(second) = weapons.next() {
            second.fault(WEAPON, "an Outpost card has only one weapon");
        }
        Some(card)
    }

    fn to_rows(&self, rows: &mut CardRows) {
        let line = rows.own();
        let bare = without_its_numbers(self.is);
        let named = TYPES.iter().find(|&&(kind, _)| kind == bare);
        line.text(TYPE, named.map_or("", |&(_, name)| name));
        line.number(POINTS, self.points);
        line.number(CARBON, self.cost.carbon);
        line.number(CRYSTALS, self.cost.crystals);
        line.number(TURNS, self.turns);
        line.number(HIT_POINTS, self.hit_points);
        line.text(
            ARMOUR,
            if self.armour == NO_SAVE {
                "none".into()
            } else {
                format!("{}+", self.armour)
            },
        );
        line.number_unless_zero(MOVE, self.is.movement());
        if let Kind::Field { supply, .. } | Kind::CommandCenter(supply) | Kind::Supply(supply) =
            self.is
        {
            line.number(SUPPLY, supply);
        }
        line.text(NEEDS, join_names(&self.needs));
        if let Some(weapon) = &self.weapon {
            line.text(WEAPON, &weapon.name);
            line.number(RANGE, weapon.range);
            line.number(SHOTS, weapon.shots);
            line.text(SKILL, format!("{}+", weapon.skill));
            line.number(DAMAGE, weapon.damage);
        }
        line.text(BASE, self.base.typed());
        line.text(HEIGHT, self.height.typed());
        line.figure(self.figure);
    }
}

fn with_its_numbers(kind: Kind, cells: &Cells) -> Kind {
    let movement = || {
        cells.require(MOVE, "a unit needs a Move");
        cells
            .whole_length(MOVE, LengthUnit::Inches, 1..=24)
            .unwrap_or(1)
    };
    match kind {
        Kind::Worker { .. } => {
            if cells
                .optional_number(SUPPLY, 0..=u8::MAX)
                .is_some_and(|supply| supply != kind.uses())
            {
                cells.fault(SUPPLY, "a Worker always uses 1 Supply");
            }
            Kind::Worker {
                movement: movement(),
            }
        }
        Kind::Field { vehicle, scout, .. } => Kind::Field {
            movement: movement(),
            supply: cells.number(SUPPLY, 0..=10),
            vehicle,
            scout,
        },
        Kind::CommandCenter(_) => Kind::CommandCenter(cells.number(SUPPLY, 0..=40)),
        Kind::Supply(_) => Kind::Supply(cells.number(SUPPLY, 0..=40)),
        other => other,
    }
}

fn without_its_numbers(kind: Kind) -> Kind {
    match kind {
        Kind::Worker { .. } => Kind::Worker { movement: 0 },
        Kind::Field { vehicle, scout, .. } => field_unit(vehicle, scout),
        Kind::CommandCenter(_) => Kind::CommandCenter(0),
        Kind::Supply(_) => Kind::Supply(0),
        other => other,
    }
}

fn weapon(cells: &Cells) -> Weapon {
    cells.require(RANGE, "a weapon needs a range; melee is 1");
    let range = if cells.says_melee(RANGE) {
        None
    } else {
        cells.whole_length(RANGE, LengthUnit::Inches, 1..=48)
    };
    Weapon {
        name: cells.text(WEAPON).unwrap_or("Attack").into(),
        range: range.unwrap_or(1),
        shots: cells.number(SHOTS, 1..=20),
        skill: cells.number(SKILL, TARGETS),
        damage: cells.number(DAMAGE, 1..=20),
    }
}

fn usual_figure(kind: Kind) -> Figure {
    let structure = match kind {
        Kind::Field { vehicle: true, .. } => return Figure::Walker,
        Kind::Worker { .. } | Kind::Field { .. } => return Figure::Trooper,
        Kind::CommandCenter(_) => Structure::Keep,
        Kind::Production => Structure::Works,
        Kind::Supply(_) => Structure::Depot,
        Kind::Tech => Structure::Lab,
        Kind::Defense => Structure::Tower,
        Kind::Extractor => Structure::Derrick,
        Kind::Relay => Structure::Mast,
        Kind::Fortification => Structure::Rampart,
    };
    Figure::Building(structure, Dye::default())
}
