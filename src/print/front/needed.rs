//! The list of what it takes to set the table up.

use std::collections::HashMap;

use rayon::prelude::*;

use super::labels::Plate;
use super::symbols::Symbol;
use super::{Subject, board};
use crate::content::{Board, Cell, Footing, HIGHEST_LEVEL, Piece};
use crate::engine::counted;
use crate::engine::figure::Rgb;
use crate::geometry::{DVec2, Length, LengthUnit, Shape, column_letters};
use crate::print::area::Area;
use crate::print::sheet::{Pen, Sheet};
use crate::print::style::{HAIRLINE, INK, NIGHT, QUIET, RUST, heading, regular};
use crate::print::typeface::Type;
use crate::render::{data_url, hex_colour, portrait};

/// The height of a row at most, and the least at which it has a picture.
const TALLEST: f64 = 12.0;
const PICTURED: f64 = 5.4;
const NARROWEST: f64 = 40.0;
const GUTTER: f64 = 3.0;
/// The most rows that the list has room for at any size of table.
const MOST_ROWS: usize = 40;

enum Picture {
    /// The terrain piece of this index.
    Piece(usize),
    Hex(Rgb),
    Symbol(Symbol),
}

/// One kind of thing, and how many of it there are.
struct Row {
    count: usize,
    name: String,
    size: String,
    /// What it counts as in the game.
    types: String,
    picture: Picture,
    /// Whether the plan shows some piece by this row's letter.
    shows_key: bool,
}

impl Row {
    fn new(count: usize, name: String, picture: Picture) -> Self {
        Self {
            count,
            name,
            size: String::new(),
            types: String::new(),
            picture,
            shows_key: false,
        }
    }
}

pub struct Needed {
    rows: Vec<Row>,
    /// The row of each terrain piece.
    row_of: Vec<usize>,
}

impl Needed {
    /// The letter of a piece's row, unless the list is too long to reach it.
    pub fn key(&self, piece: usize) -> Option<String> {
        let row = self.row_of[piece];
        (row < MOST_ROWS).then(|| column_letters(row))
    }

    pub fn show_key(&mut self, piece: usize) {
        self.rows[self.row_of[piece]].shows_key = true;
    }
}

pub fn list(subject: &Subject) -> Needed {
    match &subject.map.board {
        Some(board) => hexes(board, subject),
        None => pieces(subject),
    }
}

/// Pieces of one name, size and make share a row. The largest come first.
fn pieces(subject: &Subject) -> Needed {
    let file = &subject.map.file;
    let volume = |index: usize| file.terrain[index].shape.size().element_product();
    let mut order: Vec<usize> = (0..file.terrain.len()).collect();
    order.sort_by(|&a, &b| volume(b).total_cmp(&volume(a)));

    let mut rows: Vec<Row> = Vec::new();
    let mut row_of = vec![0; order.len()];
    let mut known = HashMap::new();
    for index in order {
        let piece = &file.terrain[index];
        let row = Row {
            size: size_of(piece, subject),
            types: piece.types.join(", "),
            ..Row::new(0, piece.name.clone(), Picture::Piece(index))
        };
        let make = (std::mem::discriminant(&piece.shape), piece.look as u8);
        let kind = (&piece.name, row.size.clone(), &piece.types, make);
        let place = *known.entry(kind).or_insert(rows.len());
        if place == rows.len() {
            rows.push(row);
        }
        rows[place].count += 1;
        row_of[index] = place;
    }
    Needed { rows, row_of }
}

fn size_of(piece: &Piece, subject: &Subject) -> String {
    /// A piece that is lower than this many inches is only a patch of ground.
    const FLAT: f64 = 0.1;
    let unit = subject.unit;
    let size = piece.shape.size() * subject.map.file.units.inches();
    let [width, depth, height] = size.to_array().map(|side| {
        let shown = unit.show_on_tape(Length::from_inches(side));
        shown
            .trim_end_matches(|sign: char| !sign.is_ascii_digit())
            .to_string()
    });
    let sides = match piece.shape {
        Shape::Cylinder { .. } => format!("Ø {width}"),
        _ => format!("{width} × {depth}"),
    };
    if size.z < FLAT {
        format!("{sides}, flat")
    } else {
        format!("{sides} × {height}")
    }
}

/// The hexes of each level and footing, and then the markers.
fn hexes(board: &Board, subject: &Subject) -> Needed {
    let count =
        |is_it: &dyn Fn(Cell) -> bool| board.cells().filter(|(_, cell)| is_it(*cell)).count();
    let mut rows = Vec::new();
    for (footing, _, name) in Footing::ALL {
        for level in 0..=HIGHEST_LEVEL {
            let name = match (footing, level) {
                (Footing::Open, _) | (_, 1..) => format!("{name}, level {level}"),
                (_, 0) => name.into(),
            };
            let colour = hex_colour(
                Cell {
                    level,
                    footing,
                    mark: None,
                },
                subject.map,
            );
            let count = count(&|cell| cell.level == level && cell.footing == footing);
            rows.push(Row::new(count, name, Picture::Hex(colour)));
        }
    }
    for mark in subject.rules.hex_marks {
        let count = count(&|cell| cell.mark == Some(mark.letter));
        let picture = Picture::Symbol(board::symbol(mark));
        rows.push(Row::new(count, mark.name.into(), picture));
    }
    rows.retain(|row| row.count > 0);
    Needed {
        rows,
        row_of: Vec::new(),
    }
}

pub fn draw(sheet: &mut Sheet, mut area: Area, subject: &Subject, needed: &Needed) {
    let rows = &needed.rows;
    let total: usize = rows.iter().map(|row| row.count).sum();
    let small = Type::plain(2.2).inked(QUIET);
    if subject.map.board.is_some() {
        heading(sheet, &mut area, "Pieces needed", "");
    } else {
        heading(
            sheet,
            &mut area,
            "Pieces needed",
            &format!("{total} in all"),
        );
        let mut note = area.take_bottom(2.0 * small.leading() + 0.6);
        note.low.y = note.low.y.min(area.low.y + TALLEST * rows.len() as f64);
        let lines = small.wrap(&note_on(needed, subject), note.size().x);
        sheet.paragraph(note.low + DVec2::Y * 0.6, &lines, small);
    }

    let rows = &rows[..rows.len().min(MOST_ROWS)];
    let most_columns = ((area.size().x + GUTTER) / (NARROWEST + GUTTER)).max(1.0) as usize;
    let is_roomy = |columns: &usize| area.size().y / rows.len().div_ceil(*columns) as f64 >= 6.5;
    let columns = (1..most_columns).find(is_roomy).unwrap_or(most_columns);
    let length = rows.len().div_ceil(columns).max(1);
    let size = DVec2::new(
        (area.size().x + GUTTER) / columns as f64 - GUTTER,
        (area.size().y / length as f64).min(TALLEST),
    );
    let has_pictures = size.y >= PICTURED;
    let thumbnail = |row: &Row| has_pictures.then(|| thumbnail(row, subject))?;
    let thumbnails: Vec<Option<String>> = rows.par_iter().map(thumbnail).collect();
    for (index, (row, thumbnail)) in rows.iter().zip(thumbnails).enumerate() {
        let cell = DVec2::new((index / length) as f64, (index % length) as f64);
        let mut place = Area::new(area.low + cell * (size + DVec2::X * GUTTER), size);
        let rule = [place.low.with_y(place.high.y), place.high];
        sheet.line(rule, Pen::stroke(HAIRLINE, 0.12));
        if has_pictures {
            let square = place.take_left(size.y.min(9.0));
            let square = Area::about(square.middle(), DVec2::splat(square.size().x - 0.6));
            draw_picture(sheet, square, &row.picture, thumbnail);
            place.take_left(0.8);
        }
        if row.shows_key {
            let key = Plate::key(&column_letters(index));
            place.high.x -= key.size().x + 0.5;
            let at = DVec2::new(place.high.x + 0.5 + key.size().x / 2.0, place.middle().y);
            key.draw(sheet, Area::about(at, key.size()));
        }
        draw_words(sheet, place, row);
    }
}

fn note_on(needed: &Needed, subject: &Subject) -> String {
    let unlisted = needed.rows.iter().skip(MOST_ROWS).map(|row| row.count);
    match unlisted.sum::<usize>() {
        0 if needed.rows.is_empty() => "This table has no terrain.".into(),
        0 => format!(
            "Width × depth × height, in {}. The back says where each goes.",
            match subject.unit {
                LengthUnit::Inches => "inches",
                LengthUnit::Centimeters => "cm",
            }
        ),
        more => format!(
            "The back lists these, and {}.",
            counted(more, "more piece", "more pieces")
        ),
    }
}

fn thumbnail(row: &Row, subject: &Subject) -> Option<String> {
    const PIXELS: f64 = 128.0;
    let Picture::Piece(index) = row.picture else {
        return None;
    };
    let file = &subject.map.file;
    let upright = Piece {
        turn: 0.0,
        ..file.terrain[index].clone()
    };
    let picture = portrait([&upright].into_iter(), file.units, DVec2::splat(PIXELS));
    Some(data_url(&picture))
}

fn draw_picture(sheet: &mut Sheet, square: Area, picture: &Picture, thumbnail: Option<String>) {
    let radius = 0.42 * square.size().x;
    match (picture, thumbnail) {
        (Picture::Hex(colour), _) => {
            let hex = regular(square.middle(), 1.1 * radius, 6);
            sheet.polygons([hex], Pen::solid(*colour).edged(NIGHT, 0.2));
        }
        (Picture::Symbol(symbol), _) => symbol.draw(sheet, square.middle(), radius),
        (Picture::Piece(_), Some(data)) => sheet.image(square.low, square.size(), data),
        (Picture::Piece(_), None) => {}
    }
}

/// The count and the name, and under them as much else as the row has lines for.
fn draw_words(sheet: &mut Sheet, mut place: Area, row: &Row) {
    let height = place.size().y;
    let name = Type::bold((0.42 * height).clamp(2.2, 2.7)).inked(INK);
    let small = Type::plain(0.84 * name.size).inked(QUIET);
    let count = format!("{}×", row.count);
    let count_place = place.take_left(name.width(&count).max(name.width("8×")) + 0.9);
    let width = place.size().x;

    let spare = ((height - name.size) / (1.1 * small.size)) as usize;
    let mut details = vec![row.size.clone(), row.types.clone()];
    details.retain(|words| !words.is_empty());
    // With one line too few, the size goes beside the name if it can, and otherwise before the types.
    let is_beside = details.len() == spare + 1
        && name.width(&row.name) + small.width(&details[0]) + 1.0 < width;
    let beside = is_beside.then(|| details.remove(0));
    if details.len() > spare {
        details = vec![details.join(" · ")];
        details.truncate(spare);
    }
    let name_lines = 1 + spare - details.len();
    let room = DVec2::new(width, (name_lines as f64 + 0.01) * name.leading());
    let (name_style, names) = name.boxed(&row.name, room, 1.9);
    let mut lines: Vec<(Type, String)> = names.into_iter().map(|line| (name_style, line)).collect();
    for words in &details {
        let (style, line) = small.boxed(words, DVec2::new(width, 0.0), 1.7);
        lines.extend(line.into_iter().map(|line| (style, line)));
    }

    let step = (height / lines.len() as f64).min(1.15 * name.size);
    let mut y = place.middle().y - step * (lines.len() - 1) as f64 / 2.0;
    sheet.text(count_place.low.with_y(y), &count, name.inked(RUST));
    if let Some(size) = beside {
        sheet.text(place.high.with_y(y), &size, small.ending());
    }
    for (style, line) in lines {
        sheet.text(place.low.with_y(y), &line, style);
        y += step;
    }
}
