//! The measurements from which a real table is set up.

use super::sheet::{MARGIN, Paper, Pen, Sheet};
use super::typeface::{LEADING, Type};
use crate::content::{Map, Marker};
use crate::engine::{MarkerKind, Quantity};
use crate::geometry::{DVec2, Length, LengthUnit, Opening, Shape, Side, Solid, convex_hull};

const TEXT: Type = Type::plain(2.9);
/// The share of the width that each column takes.
const COLUMNS: [f64; 6] = [0.05, 0.21, 0.24, 0.1, 0.2, 0.2];

/// The two corners of a piece that are furthest apart, the more westerly first. They fix its place
/// and its turn most exactly.
pub fn marked_corners(solids: &[Solid]) -> [DVec2; 2] {
    let hull = convex_hull(
        solids
            .iter()
            .flat_map(|solid| solid.outline.corners())
            .collect(),
    );
    let pairs = hull
        .iter()
        .enumerate()
        .flat_map(|(index, &a)| hull[index..].iter().map(move |&b| [a, b]));
    let furthest = pairs.reduce(|best, pair| {
        if pair[0].distance(pair[1]) > best[0].distance(best[1]) + 1e-3 {
            pair
        } else {
            best
        }
    });
    let [a, b] = furthest.unwrap_or_default();
    if a.x <= b.x { [a, b] } else { [b, a] }
}

/// The first letter of a name that no earlier kind of marker has taken.
pub fn marker_letter(name: &str, kinds: &[MarkerKind]) -> char {
    let position = kinds.iter().position(|kind| kind.name == name);
    let earlier = &kinds[..position.unwrap_or(kinds.len())];
    let initials = name
        .split_whitespace()
        .filter_map(|word| word.chars().next());
    let mut letters = initials
        .chain(name.chars())
        .map(|letter| letter.to_ascii_uppercase());
    letters
        .find(|&letter| {
            earlier
                .iter()
                .all(|kind| marker_letter(kind.name, earlier) != letter)
        })
        .unwrap_or('?')
}

/// A label for each of a map's markers, such as "O", "M1" and "M2".
pub fn marker_labels(markers: &[Marker], kinds: &[MarkerKind]) -> Vec<String> {
    let label = |(index, marker): (usize, &Marker)| {
        let kind = kinds.iter().find(|kind| kind.kind == marker.kind);
        let letter = marker_letter(kind.map_or(marker.kind.as_str(), |kind| kind.name), kinds);
        let number = markers[..=index]
            .iter()
            .filter(|other| other.kind == marker.kind)
            .count();
        let is_alone = markers.iter().filter(|it| it.kind == marker.kind).count() == 1;
        if is_alone && kind.is_some_and(|kind| kind.quantity != Quantity::Any) {
            letter.into()
        } else {
            format!("{letter}{number}")
        }
    };
    markers.iter().enumerate().map(label).collect()
}

pub fn tables(map: &Map, kinds: &[MarkerKind], unit: LengthUnit, paper: Paper) -> Vec<Sheet> {
    let file = &map.file;
    let table = map.terrain.size();
    let tape = |inches: f64| unit.show_on_tape(Length::from_inches(inches));
    let sizes = |inches: &[f64]| {
        inches
            .iter()
            .map(|&side| tape(side))
            .collect::<Vec<_>>()
            .join(" × ")
    };
    let from_edges = |at: DVec2| {
        let nearer = |axis: usize, [low, high]: [&str; 2]| {
            if at[axis] <= table[axis] / 2.0 {
                format!("{low} {}", tape(at[axis]))
            } else {
                format!("{high} {}", tape(table[axis] - at[axis]))
            }
        };
        format!("{},  {}", nearer(0, ["W", "E"]), nearer(1, ["S", "N"]))
    };

    let mut pages = Pages {
        paper,
        sheets: Vec::new(),
        y: f64::MAX,
        headings: [""; 6],
    };
    pages.paragraph(&format!("{}: measurements", file.name), Type::bold(5.0));
    pages.paragraph(&file.notes, TEXT);
    let method = "Each position is two distances, from the nearer edges of the table: W is west, E east, S south and N north. \
        Elevation is the height of the underside above the table. Lay the lowest pieces first.";
    pages.paragraph(
        method,
        Type {
            ink: [70; 3],
            ..TEXT
        },
    );

    pages.table([
        "No.",
        "Piece",
        "Width × depth × height",
        "Elevation",
        "Corner A (black)",
        "Corner B (white)",
    ]);
    for (piece, solids) in map.pieces() {
        let shape = &piece.shape;
        let (_, _, elevation) = piece.at;
        let size = shape.size() * file.units.inches();
        let [a, b] = marked_corners(solids).map(from_edges);
        let size = if let Shape::Cylinder { .. } = shape {
            format!("Ø {}", sizes(&[size.x, size.z]))
        } else {
            sizes(&size.to_array())
        };
        pages.row(
            [
                (solids[0].piece + 1).to_string(),
                piece.name.clone(),
                size,
                tape(elevation * file.units.inches()),
                a,
                b,
            ],
            TEXT,
        );
        let tape = |number: f64| tape(number * file.units.inches());
        pages.aside(&details(shape, piece.turn, &tape));
        pages.aside(&piece.types.join(", "));
    }

    if !file.markers.is_empty() {
        pages.table(["", "Marker", "Side", "Elevation", "Centre", ""]);
    }
    for (marker, label) in file.markers.iter().zip(marker_labels(&file.markers, kinds)) {
        let name = kinds
            .iter()
            .find(|kind| kind.kind == marker.kind)
            .map_or(marker.kind.as_str(), |kind| kind.name);
        let at = file.point(marker.at).vec();
        let side = marker.zone.clone().unwrap_or_default();
        pages.row(
            [
                label,
                name.into(),
                side,
                tape(at.z),
                from_edges(at.truncate()),
                String::new(),
            ],
            TEXT,
        );
    }

    if !file.zones.is_empty() {
        pages.table([
            "",
            "Zone",
            "Width × depth",
            "",
            "South-west corner",
            "North-east corner",
        ]);
    }
    for zone in &file.zones {
        let (low, high) = map.corners(zone);
        pages.row(
            [
                String::new(),
                zone.name.clone(),
                sizes(&(high - low).to_array()),
                String::new(),
                from_edges(low),
                from_edges(high),
            ],
            TEXT,
        );
    }
    pages.sheets
}

/// What it takes to build a piece, besides its size.
fn details(shape: &Shape, turn: f64, tape: &dyn Fn(f64) -> String) -> String {
    let opening = |opening: &Opening| {
        let [at, width, sill, height] = opening.numbers();
        let (kind, sill) = if let Opening::Door { .. } = opening {
            ("door", String::new())
        } else {
            ("window", format!(", {} up", tape(sill)))
        };
        let aside = if at == 0.0 {
            String::new()
        } else {
            format!(", {} off centre", tape(at.abs()))
        };
        format!("{kind} {} × {}{sill}{aside}", tape(width), tape(height))
    };
    let parts: Vec<String> = match shape {
        Shape::Wall { openings, .. } => openings.iter().map(opening).collect(),
        Shape::Building {
            storeys,
            thickness,
            openings,
            open,
            ..
        } => {
            let storeys = format!(
                "{storeys} {}, walls {} thick",
                if *storeys == 1 { "storey" } else { "storeys" },
                tape(*thickness)
            );
            let facing = |side: Side| {
                let quarters = [Side::East, Side::North, Side::West, Side::South]
                    .iter()
                    .position(|&other| other == side)
                    .unwrap_or(0);
                ["east", "north", "west", "south"]
                    [(quarters + (turn.rem_euclid(360.0) / 90.0).round() as usize) % 4]
            };
            let missing = open.iter().map(|side| format!("no {} wall", facing(*side)));
            let standing = openings.iter().filter(|(side, _)| !open.contains(side));
            let holes = standing.map(|(side, hole)| format!("{} {}", facing(*side), opening(hole)));
            [storeys].into_iter().chain(missing).chain(holes).collect()
        }
        _ => Vec::new(),
    };
    parts.join("; ")
}

/// Text that runs on from sheet to sheet.
struct Pages {
    paper: Paper,
    sheets: Vec<Sheet>,
    y: f64,
    /// The headings of the table that is being written, to repeat on a new sheet.
    headings: [&'static str; 6],
}

impl Pages {
    fn width(&self) -> f64 {
        Sheet::new(self.paper).size.x - 2.0 * MARGIN
    }

    /// Takes a new sheet unless this one has `height` left. Returns whether it took one.
    fn make_room(&mut self, height: f64) -> bool {
        let full = self
            .sheets
            .last()
            .is_none_or(|sheet| self.y + height > sheet.size.y - MARGIN);
        if full {
            self.sheets.push(Sheet::new(self.paper));
            self.y = MARGIN;
        }
        full
    }

    fn paragraph(&mut self, text: &str, style: Type) {
        self.indented(text, style, 0.0);
        self.y += 1.0;
    }

    /// Small print under a row.
    fn aside(&mut self, text: &str) {
        self.indented(
            text,
            Type {
                ink: [70; 3],
                ..Type::plain(2.4)
            },
            COLUMNS[0] * self.width(),
        );
    }

    fn indented(&mut self, text: &str, style: Type, indent: f64) {
        for line in style
            .wrap(text, self.width() - indent)
            .into_iter()
            .filter(|line| !line.is_empty())
        {
            self.make_room(LEADING * style.size);
            let Some(sheet) = self.sheets.last_mut() else {
                return;
            };
            self.y += sheet.paragraph(DVec2::new(MARGIN + indent, self.y), &[line], style);
        }
    }

    fn table(&mut self, headings: [&'static str; 6]) {
        self.y += 3.0;
        self.make_room(12.0);
        self.headings = headings;
        self.row(headings.map(String::from), Type::bold(TEXT.size));
    }

    fn row(&mut self, cells: [String; 6], style: Type) {
        const PADDING: f64 = 0.6;
        let width = self.width();
        let lines: Vec<Vec<String>> = cells
            .iter()
            .zip(COLUMNS)
            .map(|(cell, share)| style.wrap(cell, share * width - 1.5))
            .collect();
        let height = lines.iter().map(Vec::len).max().unwrap_or(1) as f64 * LEADING * style.size
            + 2.0 * PADDING;
        if self.make_room(height) {
            self.row(self.headings.map(String::from), Type::bold(TEXT.size));
        }
        let Some(sheet) = self.sheets.last_mut() else {
            return;
        };
        let mut x = MARGIN;
        for (lines, share) in lines.iter().zip(COLUMNS) {
            sheet.paragraph(DVec2::new(x, self.y + PADDING), lines, style);
            x += share * width;
        }

        // A heading has a heavy line under it, and any other row a faint one above it.
        let y = self.y + if style.bold { height } else { 0.0 };
        let pen = if style.bold {
            Pen::line(0, 0.5)
        } else {
            Pen::line(190, 0.12)
        };
        sheet.line([DVec2::new(MARGIN, y), DVec2::new(x, y)], pen);
        self.y += height;
    }
}
