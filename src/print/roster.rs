//! A squad's roster: each unit with its portrait, its cost and a box for each wound, and the total.

use super::area::Area;
use super::portraits::Portraits;
use super::sheet::{MARGIN, Paper, Pen, Sheet};
use super::style::{self, GOLD, HAIRLINE, INK, MIST, NIGHT, PARCHMENT, QUIET, RUST, WHITE};
use super::typeface::Type;
use super::wounds::{WoundBoxes, members};
use crate::engine::{PieceTemplate, Roster, SquadList, counted};
use crate::geometry::{DVec2, LengthUnit};
use crate::import::Art;

const BAND: f64 = 19.0;
/// The side of a portrait and of a wound box.
const PORTRAIT: f64 = 11.0;
const PORTRAIT_PIXELS: u32 = 128;
const BOX: f64 = 3.6;
/// The space above and below what is in a row.
const PADDING: f64 = 0.9;
/// Where each column begins, from the left margin. Points end at theirs.
const NAME: f64 = PORTRAIT + 3.0;
const POINTS_END: f64 = 104.0;
const WOUNDS: f64 = 110.0;
/// The models of a unit, and the cards that are no models, are listed so many to a line.
const ABREAST: usize = 3;
const LINE: f64 = 5.2;

struct Unit {
    model: PieceTemplate,
    name: String,
    stats: String,
    points: u16,
    /// Its models, if it has several.
    members: Vec<PieceTemplate>,
}

pub fn roster_sheets(
    squad: &SquadList,
    roster: &dyn Roster,
    art: &Art,
    unit: LengthUnit,
    paper: Paper,
) -> Vec<Sheet> {
    let is_on_table = |unit: &Unit| unit.model.figure.is_model() || !unit.members.is_empty();
    let (units, cards): (Vec<Unit>, Vec<Unit>) = units(squad, roster, unit)
        .into_iter()
        .partition(is_on_table);
    let portraits = Portraits::of(units.iter().map(|unit| &unit.model), art, PORTRAIT_PIXELS);
    let models = counted(squad.miniatures(roster).len(), "model", "models");
    let points = squad.points(roster);
    let total = match points {
        0 => format!("Total: {models}"),
        points => format!("Total: {points} points"),
    };

    let mut pages = Pages::new(paper, squad, total, points > 0);
    for unit in &units {
        pages.unit(unit, &portraits);
    }
    pages.cards(&cards);
    pages.full.push(pages.sheet);
    pages.full
}

fn units(squad: &SquadList, roster: &dyn Roster, unit: LengthUnit) -> Vec<Unit> {
    let mut units = Vec::new();
    for pick in &squad.units {
        let Some(card) = roster.find(squad.faction_of(pick), &pick.card) else {
            continue;
        };
        let stats = roster.face(card.id, unit).sheet.stats;
        let stats: Vec<String> = stats
            .iter()
            .map(|(term, value)| format!("{} {}", term.word, value.text))
            .collect();
        units.extend((1..=pick.count).map(|copy| Unit {
            model: card.model.clone(),
            name: match pick.count {
                1 => card.model.name.clone(),
                _ => format!("{} {copy}", card.model.name),
            },
            stats: stats.join(" · "),
            points: roster.outfit(squad, pick).points,
            members: members(squad, pick, roster),
        }));
    }
    units
}

struct Pages<'a> {
    paper: Paper,
    squad: &'a SquadList,
    total: String,
    has_points: bool,
    full: Vec<Sheet>,
    sheet: Sheet,
    /// What is left of the sheet.
    room: Area,
}

impl<'a> Pages<'a> {
    fn new(paper: Paper, squad: &'a SquadList, total: String, has_points: bool) -> Self {
        let sheet = Sheet::new(paper);
        let mut pages = Self {
            paper,
            squad,
            total,
            has_points,
            full: Vec::new(),
            room: Area::new(DVec2::ZERO, sheet.size),
            sheet,
        };
        pages.begin_sheet();
        pages
    }

    fn begin_sheet(&mut self) {
        self.room = Area::new(DVec2::ZERO, self.sheet.size).grown(-MARGIN);
        let band = self.room.take_top(BAND);
        self.sheet.panel(band, 0.0, Pen::solid(NIGHT));
        let seam = [band.low.with_y(band.high.y), band.high];
        self.sheet.line(seam, Pen::stroke(GOLD, 0.7));

        let mut words = band.grown(-4.0);
        let style = Type::bold(4.2).inked(GOLD).ending();
        self.sheet
            .text(words.high.with_y(band.middle().y), &self.total, style);
        words.high.x -= style.width(&self.total) + 4.0;
        let name = Some(self.squad.name.trim()).filter(|name| !name.is_empty());
        let title = Type::bold(7.0).inked(WHITE);
        self.write(words.take_top(6.5), name.unwrap_or("Squad"), title);
        words.take_top(1.2);
        self.write(words, &self.squad.faction, Type::plain(3.2).inked(MIST));

        let strip = self.room.take_top(7.5);
        let caption = Type::bold(2.7).inked(RUST);
        let at = |across: f64| strip.low + DVec2::new(across, 4.4);
        self.sheet.text(at(NAME), "UNIT", caption);
        if self.has_points {
            self.sheet.text(at(POINTS_END), "POINTS", caption.ending());
        }
        self.sheet.text(at(WOUNDS), "WOUNDS", caption);
    }

    /// Writes from the left of an area and halfway down it, smaller if that is what it takes.
    fn write(&mut self, area: Area, words: &str, style: Type) {
        let (style, lines) = style.boxed(words, area.size(), 2.0);
        let top = area.middle().y - lines.len() as f64 * style.leading() / 2.0;
        self.sheet.paragraph(area.low.with_y(top), &lines, style);
    }

    /// Takes a strip of this sheet, or of a new one if this has too little left.
    fn take(&mut self, height: f64) -> Area {
        if height > self.room.size().y {
            let full = std::mem::replace(&mut self.sheet, Sheet::new(self.paper));
            self.full.push(full);
            self.begin_sheet();
        }
        self.room.take_top(height)
    }

    fn unit(&mut self, unit: &Unit, portraits: &Portraits) {
        let wounds = match &unit.members[..] {
            [] => unit.model.hit_points,
            [only] => only.hit_points.max(1),
            _ => 0,
        };
        let boxes = WoundBoxes::new(&[wounds], BOX, self.room.size().x - WOUNDS);
        let row = self.take(boxes.height().max(PORTRAIT) + 2.0 * PADDING);
        self.sheet.panel(row, 0.0, Pen::solid(PARCHMENT));
        let rule = [row.low, row.high.with_y(row.low.y)];
        self.sheet.line(rule, Pen::stroke(HAIRLINE, 0.25));

        let square = Area::new(row.low + PADDING, DVec2::splat(PORTRAIT));
        portraits.draw(&mut self.sheet, square, &unit.model);
        let name = Area::new(
            row.low + DVec2::new(NAME, 1.4),
            DVec2::new(POINTS_END - NAME - 10.0, 5.4),
        );
        self.write(name, &unit.name, Type::bold(3.8).inked(INK));
        let stats = Area::new(
            name.low + DVec2::Y * 5.6,
            DVec2::new(POINTS_END - NAME, 3.6),
        );
        self.write(stats, &unit.stats, Type::plain(2.6).inked(QUIET));
        if unit.points > 0 {
            let at = DVec2::new(row.low.x + POINTS_END, name.middle().y);
            let style = Type::bold(3.8).inked(INK).ending();
            self.sheet.text(at, &unit.points.to_string(), style);
        }
        let corner = DVec2::new(row.low.x + WOUNDS, row.middle().y - boxes.height() / 2.0);
        boxes.draw(&mut self.sheet, corner);
        if unit.members.len() > 1 {
            self.list(
                unit.members
                    .iter()
                    .map(|model| (&model.name[..], model.hit_points.max(1))),
            );
        }
    }

    /// Names side by side, each after a box for each of its wounds.
    fn list<'b>(&mut self, entries: impl Iterator<Item = (&'b str, u8)>) {
        let entries: Vec<_> = entries.collect();
        for line in entries.chunks(ABREAST) {
            let mut strip = self.take(LINE);
            strip.take_left(NAME);
            strip.take_top(0.8);
            let width = strip.size().x / ABREAST as f64;
            for &(name, wounds) in line {
                let mut cell = strip.take_left(width);
                let room = DVec2::new(width / 2.0, cell.size().y);
                let boxes = WoundBoxes::fitted(&[wounds], BOX, room);
                boxes.draw(&mut self.sheet, cell.low + DVec2::Y * 0.4);
                cell.take_left(boxes.width() + if wounds > 0 { 1.6 } else { 0.0 });
                cell.high.x -= 1.0;
                self.write(cell, name, Type::plain(3.0).inked(INK));
            }
        }
        self.room.take_top(1.4);
    }

    /// The cards that stand for nothing on the table, such as a deck of tactics.
    fn cards(&mut self, cards: &[Unit]) {
        if cards.is_empty() {
            return;
        }
        let mut strip = self.take(style::HEADING + 4.0);
        strip.take_top(4.0);
        let count = counted(cards.len(), "card", "cards");
        style::heading(&mut self.sheet, &mut strip, "Other cards", &count);
        self.list(cards.iter().map(|card| (&card.name[..], 0)));
    }
}
