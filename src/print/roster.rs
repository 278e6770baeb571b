//! A squad's roster: each unit with its cost and a box for each wound, and the total.

use super::sheet::{MARGIN, Paper, Pen, Sheet, Type};
use crate::engine::{PieceTemplate, Roster, SquadList, counted};
use crate::geometry::{DVec2, LengthUnit};

/// The side of a wound box, and the distance from one box to the next.
const BOX: f64 = 3.6;
const BOX_STEP: f64 = 4.6;
/// The height of a line of boxes or words.
const LINE: f64 = 5.6;
/// Where each column begins, from the left margin. Points end at theirs.
const NAME_WIDTH: f64 = 78.0;
const POINTS_END: f64 = 92.0;
const WOUNDS: f64 = 98.0;
/// How far the models of a unit are set in from its name.
const INDENT: f64 = 4.0;

const GREY: Type = Type {
    grey: 70,
    ..Type::plain(2.6)
};

/// One row of the roster: a unit, or one of the models in a unit of several.
struct Row {
    name: String,
    /// The numbers on its card. A model within a unit has none of its own.
    stats: String,
    points: Option<u16>,
    wounds: u8,
    is_unit: bool,
}

pub fn roster_sheets(
    squad: &SquadList,
    roster: &dyn Roster,
    unit: LengthUnit,
    paper: Paper,
) -> Vec<Sheet> {
    let name = Some(squad.name.trim()).filter(|name| !name.is_empty());
    let models = counted(squad.miniatures(roster).len(), "model", "models");
    let mut pages = Pages::new(paper, name.unwrap_or("Squad"), &squad.faction);
    for row in rows(squad, roster, unit) {
        pages.row(&row);
    }
    pages.total(&match squad.points(roster) {
        0 => format!("Total: {models}"),
        points => format!("Total: {points} points"),
    });
    pages.finish()
}

fn rows(squad: &SquadList, roster: &dyn Roster, unit: LengthUnit) -> Vec<Row> {
    let mut rows = Vec::new();
    for pick in &squad.units {
        let Some(card) = roster.find(squad.faction_of(pick), &pick.card) else {
            continue;
        };
        let outfit = roster.outfit(squad, pick);
        let stats = roster.face(card.id, unit).sheet.stats;
        let stats: Vec<String> = stats
            .iter()
            .map(|(term, value)| format!("{} {}", term.word, value.text))
            .collect();
        let fitted = outfit.fittings.iter();
        let members: Vec<&PieceTemplate> = fitted
            .flat_map(|fitting| std::iter::repeat_n(&fitting.model, fitting.count.into()))
            .filter(|model| model.figure.is_model())
            .collect();
        let is_one_model = members.is_empty() && card.model.figure.is_model();
        for copy in 1..=pick.count {
            rows.push(Row {
                name: match pick.count {
                    1 => card.model.name.clone(),
                    _ => format!("{} {copy}", card.model.name),
                },
                stats: stats.join(" · "),
                points: Some(outfit.points).filter(|&points| points > 0),
                wounds: if is_one_model {
                    card.model.hit_points
                } else {
                    0
                },
                is_unit: true,
            });
            rows.extend(members.iter().map(|model| Row {
                name: model.name.clone(),
                stats: String::new(),
                points: None,
                wounds: model.hit_points.max(1),
                is_unit: false,
            }));
        }
    }
    rows
}

struct Pages<'a> {
    paper: Paper,
    squad: &'a str,
    faction: &'a str,
    full: Vec<Sheet>,
    sheet: Sheet,
    /// Where the next row begins on the sheet.
    top: f64,
}

impl<'a> Pages<'a> {
    fn new(paper: Paper, squad: &'a str, faction: &'a str) -> Self {
        let mut pages = Self {
            paper,
            squad,
            faction,
            full: Vec::new(),
            sheet: Sheet::new(paper),
            top: MARGIN,
        };
        pages.heading();
        pages
    }

    fn width(&self) -> f64 {
        self.sheet.size.x - 2.0 * MARGIN
    }

    /// Writes on a line of the row that begins at `top`, `across` from the left margin.
    fn write(&mut self, across: f64, down: f64, words: &str, style: Type) {
        let at = DVec2::new(MARGIN + across, self.top + down);
        self.sheet.text(at, words, style);
    }

    fn rule(&mut self, pen: Pen) {
        let ends = [MARGIN, MARGIN + self.width()].map(|x| DVec2::new(x, self.top));
        self.sheet.line(ends, pen);
    }

    fn heading(&mut self) {
        let (squad, faction, width) = (self.squad, self.faction, self.width());
        self.top = MARGIN;
        self.write(0.0, 3.0, squad, Type::bold(7.0).fitting(squad, width));
        self.write(0.0, 10.5, faction, Type::plain(3.2).fitting(faction, width));
        self.write(0.0, 18.0, "Unit", Type::bold(3.0));
        self.write(POINTS_END, 18.0, "Points", ending(Type::bold(3.0)));
        self.write(WOUNDS, 18.0, "Wounds", Type::bold(3.0));
        self.top += 21.0;
        self.rule(Pen::line(0, 0.4));
    }

    /// Starts another sheet if this one lacks so much height.
    fn make_room(&mut self, height: f64) {
        if self.top + height > self.sheet.size.y - MARGIN {
            let full = std::mem::replace(&mut self.sheet, Sheet::new(self.paper));
            self.full.push(full);
            self.heading();
        }
    }

    fn row(&mut self, row: &Row) {
        let across = ((self.width() - WOUNDS) / BOX_STEP) as u8;
        let lines = row.wounds.div_ceil(across).max(1);
        let least = if row.is_unit { 11.0 } else { 0.0 };
        let height = (f64::from(lines) * LINE).max(least);
        self.make_room(height);

        let middle = if row.is_unit { 3.6 } else { LINE / 2.0 };
        if row.is_unit {
            self.rule(Pen::line(150, 0.15));
            let name = Type::bold(3.6).fitting(&row.name, NAME_WIDTH);
            self.write(0.0, middle, &row.name, name);
            self.write(0.0, 8.0, &row.stats, GREY.fitting(&row.stats, POINTS_END));
        } else {
            let name = Type::plain(3.0).fitting(&row.name, NAME_WIDTH - INDENT);
            self.write(INDENT, middle, &row.name, name);
        }
        if let Some(points) = row.points {
            let style = ending(Type::plain(3.6));
            self.write(POINTS_END, middle, &points.to_string(), style);
        }
        for wound in 0..row.wounds {
            let corner = DVec2::new(
                MARGIN + WOUNDS + f64::from(wound % across) * BOX_STEP,
                self.top + middle - BOX / 2.0 + f64::from(wound / across) * BOX_STEP,
            );
            self.sheet
                .rectangle(corner, corner + BOX, Pen::line(0, 0.22));
        }
        self.top += height;
    }

    fn total(&mut self, words: &str) {
        self.make_room(2.0 * LINE);
        self.rule(Pen::line(0, 0.4));
        self.write(0.0, LINE, words, Type::bold(4.2));
    }

    fn finish(mut self) -> Vec<Sheet> {
        self.full.push(self.sheet);
        self.full
    }
}

fn ending(style: Type) -> Type {
    Type {
        anchor: "end",
        ..style
    }
}
