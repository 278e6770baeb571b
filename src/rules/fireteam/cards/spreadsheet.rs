//! Fireteam's cards in a spreadsheet. A squad's first row has its stats, and each model's row those
//! that differ.

use std::ops::RangeInclusive;

use crate::engine::Figure;
use crate::geometry::{Length, LengthUnit};
use crate::library::spreadsheet::{
    self as shared, CardCells, CardRows, Cells, Column, FACTION, Line, MINIATURE, PICTURE, Part,
    Phrase, Tabular, letters, whole_number,
};
use crate::rules::fireteam::Card;
use crate::rules::fireteam::card::{
    BASES, Costs, DISTANCES, Kind, Profile, Role, SIZES, SUPPORT, Stats, Trait, Troop, Weapon,
    usual_base, usual_height,
};
use crate::rules::fireteam::form::USUAL_COSTS;

const NAME: Column = shared::NAME.also_called(&["squad", "squadname"]);
const FEWEST: Column = Column::number(
    "Fewest models",
    &["fewest", "min", "minimum", "minmodels", "minsize"],
);
const MOST: Column = Column::number(
    "Most models",
    &["most", "max", "maximum", "maxmodels", "maxsize"],
);
const COSTS_SUPPORT: Column = Column::number("Costs support", &["support", "supportcost"]);
const ADDS_SUPPORT: Column = Column::number("Adds support", &["adds", "supportadded"]);
const SQUAD_SUPPORT: Column = Column::number("Squad support", &[]);

const A_MODEL: Part = Part {
    name: "model",
    side_by_side: false,
};
const MODEL: Column = Column::words("Model", &["modelname", "profile"]).of(A_MODEL);
const ROLE: Column = Column::words("Role", &[]).of(A_MODEL).needed();
const COUNT: Column = Column::number("Count", &["number", "qty", "quantity"])
    .ending_in(&["x", "×"])
    .of(A_MODEL);
const POINTS: Column = shared::POINTS
    .also_called(&["cost", "pointseach"])
    .of(A_MODEL)
    .needed();
const SUPPORT_EACH: Column = Column::number("Support each", &["squadsupporteach"]).of(A_MODEL);
const MOVE: Column = shared::MOVE.of(A_MODEL).needed();
const ACCURACY: Column = Column::number("Accuracy", &["acc"]).of(A_MODEL).needed();
const MELEE: Column = Column::number("Melee", &["mel"]).of(A_MODEL).needed();
const EVASION: Column = Column::number("Evasion", &["eva", "ev"])
    .of(A_MODEL)
    .needed();
const ARMOUR: Column = Column::number("Armour", &["armor", "arm"])
    .of(A_MODEL)
    .needed();
const DISCIPLINE: Column = Column::number("Discipline", &["disc", "dis"])
    .of(A_MODEL)
    .needed();
const COMMAND: Column = Column::number("Command", &["cmd", "commandpoints"]).of(A_MODEL);
const HIT_POINTS: Column = shared::HIT_POINTS.of(A_MODEL);
const ROUGH: Column = Column::number("Rough", &[]).of(A_MODEL);
const VEGETATION: Column = Column::number("Vegetation", &["veg"]).of(A_MODEL);
const WATER: Column = Column::number("Water", &[]).of(A_MODEL);
const VERTICAL: Column = Column::number("Vertical", &[]).of(A_MODEL);
const OBSTACLE: Column = Column::number("Obstacle", &["obstacles"]).of(A_MODEL);
const WEAPON: Column = Column::words("Weapon", &["weapons", "wpn", "weaponname"])
    .of(A_MODEL)
    .needed();
const BAND: Column = Column::distance("Band", &["rangeband", "range", "rng"])
    .of(A_MODEL)
    .needed();
const RATE: Column =
    Column::number("Rate", &["rateoffire", "rof", "shots", "attacks", "a"]).of(A_MODEL);
const POWER: Column = Column::number("Power", &["pow", "pwr"])
    .of(A_MODEL)
    .needed();
const AREA: Column = Column::words("Area", &["ignorescover"]).of(A_MODEL);
const ARTILLERY: Column = Column::words("Artillery", &["barrage"]).of(A_MODEL);
const TRAITS: Column = Column::words("Traits", &["trait"]).of(A_MODEL);
const BASE: Column = shared::BASE.of(A_MODEL);
const HEIGHT: Column = shared::HEIGHT.of(A_MODEL);
const FIGURE: Column = shared::FIGURE.of(A_MODEL);

const A_THEME_RULE: Part = Part {
    name: "theme",
    side_by_side: true,
};
const THEME_SQUAD: Column = Column::words("Theme squad", &[]).of(A_THEME_RULE).rare();
const THEME_SUPPORT: Column = Column::number("Theme support", &[]).of(A_THEME_RULE).rare();

/// The columns of the stats, in the order of [`Stats::each`].
const STAT_COLUMNS: [Column; 8] = [
    MOVE, ACCURACY, MELEE, EVASION, ARMOUR, DISCIPLINE, COMMAND, HIT_POINTS,
];
/// The columns of the terrain costs, in the order of [`Costs::each`].
const COST_COLUMNS: [Column; 5] = [ROUGH, VEGETATION, WATER, VERTICAL, OBSTACLE];

/// The word that a theme list has in place of a forbidden squad's cost in support.
const FORBIDDEN: &str = "forbidden";
/// The one rule of a theme list that has none, without which it would read as a heading.
const NO_SQUAD: &str = "(no squad)";

impl Tabular for Card {
    #[rustfmt::skip]
    const COLUMNS: &'static [Column] = &[
        NAME, FACTION, FEWEST, MOST, COSTS_SUPPORT, ADDS_SUPPORT, SQUAD_SUPPORT,
        MODEL, ROLE, COUNT, POINTS, SUPPORT_EACH,
        MOVE, ACCURACY, MELEE, EVASION, ARMOUR, DISCIPLINE, COMMAND, HIT_POINTS,
        WEAPON, BAND, RATE, POWER, AREA, ARTILLERY, TRAITS,
        ROUGH, VEGETATION, WATER, VERTICAL, OBSTACLE,
        THEME_SQUAD, THEME_SUPPORT, BASE, HEIGHT, FIGURE, PICTURE, MINIATURE,
    ];
    const UNIT: LengthUnit = LengthUnit::Centimeters;
    const JSON_KINDS: &'static [&'static str] = &["Squad", "Theme"];

    fn from_cells(cells: &CardCells) -> Option<Self> {
        let is_a_theme = cells.parts(A_THEME_RULE).next().is_some();
        let is = if is_a_theme {
            theme(cells)
        } else {
            Kind::Squad(troop(cells)?)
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
        match &self.is {
            Kind::Squad(troop) => write_troop(troop, rows),
            Kind::Theme { costs, forbids } => write_theme(costs, forbids, rows),
        }
    }
}

fn theme(cells: &CardCells) -> Kind {
    let mut costs = Vec::new();
    let mut forbids = Vec::new();
    for rule in cells.parts(A_THEME_RULE) {
        rule.require(THEME_SQUAD, "it needs the name of a squad");
        let squad = rule.text(THEME_SQUAD).unwrap_or_default().to_owned();
        if squad == NO_SQUAD {
            continue;
        }
        rule.require(
            THEME_SUPPORT,
            "it needs what the squad costs in support, or the word forbidden",
        );
        let cost = |text: &str| match letters(text).as_str() {
            FORBIDDEN => Ok(None),
            _ => whole_number(text, &[], SUPPORT).map(Some),
        };
        match rule.parsed(THEME_SUPPORT, cost).flatten() {
            Some(cost) => costs.push((squad, cost)),
            None => forbids.push(squad),
        }
    }
    Kind::Theme { costs, forbids }
}

fn troop(cells: &CardCells) -> Option<Troop> {
    let own = &cells.own;
    let Some(first) = cells.parts(A_MODEL).next() else {
        own.fault(NAME, "a squad needs its stats, and at least one model");
        return None;
    };
    for column in [MOVE, ACCURACY, MELEE, EVASION, ARMOUR, DISCIPLINE] {
        first.require(column, "a squad's first row needs a number here");
    }
    let stats = read_stats(
        first,
        Stats {
            hit_points: 1,
            ..Stats::default()
        },
    );
    let costs = read_costs(first, USUAL_COSTS);
    let is_a_model = [MODEL, ROLE, COUNT, POINTS, WEAPON]
        .into_iter()
        .any(|column| first.has(column));
    let squad_name = own.text(NAME).unwrap_or_default();

    let mut models = Vec::new();
    if is_a_model {
        models.push(profile(first, squad_name));
    }
    for row in cells.parts(A_MODEL).skip(1) {
        if row.says_none(COMMAND) && stats.command > 0 {
            row.fault(COMMAND, "write 0 for none, or leave the cell empty for the same as in the squad's first row");
        }
        let row_costs = read_costs(row, costs);
        let has_own_costs = COST_COLUMNS.into_iter().any(|column| row.has(column));
        let plus = difference(read_stats(row, stats), stats);
        models.push(Profile {
            plus,
            costs: has_own_costs.then_some(row_costs),
            ..profile(row, squad_name)
        });
    }
    let support = |column| own.optional_number(column, SUPPORT).unwrap_or(0);
    let mut troop = Troop {
        size: (0, 0),
        support: support(COSTS_SUPPORT),
        adds: support(ADDS_SUPPORT),
        kit: support(SQUAD_SUPPORT),
        stats,
        costs,
        models,
    };
    let usual_size = troop
        .strength()
        .clamp((*SIZES.start()).into(), (*SIZES.end()).into()) as u8;
    let fewest = own.optional_number(FEWEST, SIZES);
    let most = own.optional_number(MOST, fewest.unwrap_or(*SIZES.start())..=*SIZES.end());
    troop.size = match (fewest, most) {
        (Some(fewest), Some(most)) => (fewest, most),
        (Some(fewest), None) => (fewest, usual_size.max(fewest)),
        (None, Some(most)) => (usual_size.min(most), most),
        (None, None) => (usual_size, usual_size),
    };
    Some(troop)
}

/// An empty cell leaves a stat as it is in `stats`.
fn read_stats(cells: &Cells, mut stats: Stats) -> Stats {
    for (column, (_, value, range)) in STAT_COLUMNS.into_iter().zip(stats.each()) {
        if let Some(typed) = read_stat(cells, column, range) {
            *value = typed;
        }
    }
    stats
}

fn read_stat(cells: &Cells, column: Column, range: RangeInclusive<i8>) -> Option<i8> {
    // A player might mean it as a change to the squad's number, and it would be read as the whole.
    let is_signed = cells.parsed(column, |text| Ok(text.starts_with('+')))?;
    if is_signed {
        cells.fault(
            column,
            "give the model's whole number, not what it adds to its squad's",
        );
        None
    } else if column == MOVE {
        let centimetres = range.start().unsigned_abs()..=range.end().unsigned_abs();
        cells
            .whole_length(column, LengthUnit::Centimeters, centimetres)
            .map(u8::cast_signed)
    } else {
        cells.optional_number(column, range)
    }
}

fn difference(mut stats: Stats, mut less: Stats) -> Stats {
    for ((_, value, _), (_, less, _)) in stats.each().into_iter().zip(less.each()) {
        *value -= *less;
    }
    stats
}

/// An empty cell leaves a cost as it is in `costs`.
fn read_costs(cells: &Cells, mut costs: Costs) -> Costs {
    for (column, (_, cost)) in COST_COLUMNS.into_iter().zip(costs.each()) {
        if cells.says_none(column) {
            cells.fault(
                column,
                "write 0 for no way through, or leave the cell empty for the usual cost",
            );
        }
        match cells.optional_number(column, 0..=20) {
            Some(1) if column != OBSTACLE => cells.fault(
                column,
                "2 cm of ground cost 2 to 20, or 0 for no way through",
            ),
            Some(typed) => *cost = typed,
            None => {}
        }
    }
    costs
}

/// Reads a model, leaving it with its squad's stats and costs.
fn profile(cells: &Cells, squad_name: &str) -> Profile {
    cells.require(ROLE, "a model needs a role, such as Trooper or NCO");
    cells.require(WEAPON, "a model needs a weapon");
    cells.require(BAND, "a weapon needs a range band");
    Profile {
        name: cells.text(MODEL).unwrap_or(squad_name).into(),
        role: cells.parsed(ROLE, read_role).unwrap_or(Role::Trooper),
        count: if cells.says_none(COUNT) {
            0
        } else {
            cells.optional_number(COUNT, 0..=*SIZES.end()).unwrap_or(1)
        },
        points: cells.number(POINTS, 0..=u8::MAX),
        kit: cells.optional_number(SUPPORT_EACH, SUPPORT).unwrap_or(0),
        plus: Stats::default(),
        costs: None,
        weapon: Weapon {
            name: cells.text(WEAPON).unwrap_or_default().into(),
            band: cells.length(BAND, DISTANCES).unwrap_or(*DISTANCES.start()),
            rate: cells.optional_number(RATE, 1..=20).unwrap_or(1),
            power: cells.number(POWER, 0..=30),
            area: cells.is_ticked(AREA),
            artillery: cells.is_ticked(ARTILLERY),
        },
        traits: cells.list(TRAITS, |text| read_trait(text, cells)),
        figure: cells.figure().unwrap_or(Figure::Trooper),
        base: cells.round_base(BASES).unwrap_or(usual_base()),
        height: cells.length(HEIGHT, BASES).unwrap_or(usual_height()),
    }
}

fn read_role(text: &str) -> Result<Role, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    let number = |amount: &str| whole_number(amount, &[], 0..=u8::MAX);
    match (words.as_str(), amounts.as_slice()) {
        ("trooper", []) => Ok(Role::Trooper),
        ("nco", []) => Ok(Role::Nco),
        ("specialist", []) => Ok(Role::Specialist),
        ("vehicle", []) => Ok(Role::Vehicle),
        ("transport", [seats]) => number(seats).map(Role::Transport),
        ("officer" | "platoonofficer", [pool]) => number(pool).map(Role::Officer),
        _ => Err(format!(
            "`{text}` is no role; write Trooper, NCO, Specialist, Vehicle, Transport 10 (its seats) or Officer 4 (its pool)"
        )),
    }
}

fn read_trait(text: &str, cells: &Cells) -> Result<Trait, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    let distance = |amount: &str| cells.length_in(TRAITS, amount, DISTANCES);
    let bonus = |amount: &str| whole_number(amount, &[], 0..=10);
    match (words.as_str(), amounts.as_slice()) {
        ("shieldevasionarmour" | "shieldevasionarmor", [radius, evasion, armour]) => {
            Ok(Trait::Shield {
                radius: distance(radius)?,
                evasion: bonus(evasion)?,
                armour: bonus(armour)?,
            })
        }
        ("teleporter", [reach]) => distance(reach).map(Trait::Teleporter),
        ("puppet", []) => Ok(Trait::Puppet),
        ("controller", [reach]) => distance(reach).map(Trait::Controller),
        ("raiser", [puppets]) => whole_number(puppets, &[], 1..=6).map(Trait::Raiser),
        _ => Err(format!(
            "`{text}` is no trait; write one like Shield 8cm Evasion +1 Armour +1, Teleporter 25cm, Puppet, \
             Controller 30cm or Raiser 2"
        )),
    }
}

fn write_theme(costs: &[(String, u8)], forbids: &[String], rows: &mut CardRows) {
    for (squad, cost) in costs {
        let line = rows.add(A_THEME_RULE);
        line.text(THEME_SQUAD, squad);
        line.number(THEME_SUPPORT, *cost);
    }
    for squad in forbids {
        let line = rows.add(A_THEME_RULE);
        line.text(THEME_SQUAD, squad);
        line.text(THEME_SUPPORT, FORBIDDEN);
    }
    if costs.is_empty() && forbids.is_empty() {
        rows.add(A_THEME_RULE).text(THEME_SQUAD, NO_SQUAD);
    }
}

fn write_troop(troop: &Troop, rows: &mut CardRows) {
    let squad = rows.add(A_MODEL);
    let (fewest, most) = troop.size;
    squad.number(FEWEST, fewest);
    squad.number(MOST, most);
    squad.number_unless_zero(COSTS_SUPPORT, troop.support);
    squad.number_unless_zero(ADDS_SUPPORT, troop.adds);
    squad.number_unless_zero(SQUAD_SUPPORT, troop.kit);
    let mut stats = troop.stats;
    for (column, (_, value, _)) in STAT_COLUMNS.into_iter().zip(stats.each()) {
        squad.number(column, *value);
    }
    write_costs(troop.costs, squad);
    for profile in &troop.models {
        write_profile(profile, troop, rows.add(A_MODEL));
    }
}

fn write_costs(mut costs: Costs, line: &mut Line) {
    for (column, (_, cost)) in COST_COLUMNS.into_iter().zip(costs.each()) {
        line.number(column, *cost);
    }
}

fn write_profile(profile: &Profile, troop: &Troop, line: &mut Line) {
    line.text(MODEL, &profile.name);
    line.text(ROLE, write_role(profile.role));
    line.number(COUNT, profile.count);
    line.number(POINTS, profile.points);
    line.number_unless_zero(SUPPORT_EACH, profile.kit);
    let mut own = troop.stats_of(profile);
    let mut usual = troop.stats;
    for ((column, (_, own, _)), (_, usual, _)) in
        STAT_COLUMNS.into_iter().zip(own.each()).zip(usual.each())
    {
        if own != usual {
            line.number(column, *own);
        }
    }
    if let Some(costs) = profile.costs {
        write_costs(costs, line);
    }
    let weapon = &profile.weapon;
    line.text(WEAPON, &weapon.name);
    line.text(BAND, centimetres(weapon.band));
    line.number(RATE, weapon.rate);
    line.number(POWER, weapon.power);
    line.tick(AREA, weapon.area);
    line.tick(ARTILLERY, weapon.artillery);
    line.list(TRAITS, profile.traits.iter().copied().map(write_trait));
    line.text(BASE, profile.base.typed());
    line.text(HEIGHT, profile.height.typed());
    line.figure(profile.figure);
}

fn centimetres(length: Length) -> String {
    format!("{}cm", LengthUnit::Centimeters.number(length))
}

fn write_role(role: Role) -> String {
    match role {
        Role::Trooper => "Trooper".into(),
        Role::Nco => "NCO".into(),
        Role::Specialist => "Specialist".into(),
        Role::Vehicle => "Vehicle".into(),
        Role::Transport(seats) => format!("Transport {seats}"),
        Role::Officer(pool) => format!("Officer {pool}"),
    }
}

fn write_trait(own: Trait) -> String {
    match own {
        Trait::Shield {
            radius,
            evasion,
            armour,
        } => {
            format!(
                "Shield {} Evasion +{evasion} Armour +{armour}",
                centimetres(radius)
            )
        }
        Trait::Teleporter(reach) => format!("Teleporter {}", centimetres(reach)),
        Trait::Puppet => "Puppet".into(),
        Trait::Controller(reach) => format!("Controller {}", centimetres(reach)),
        Trait::Raiser(puppets) => format!("Raiser {puppets}"),
    }
}
