//! Writing cards as a table that reads back as the same cards.

use std::collections::BTreeMap;

use super::column::{Column, FACTION, FIGURE, MINIATURE, NAME, PICTURE, Part, Presence};
use crate::content::table::{Table, Value};
use crate::engine::Figure;
use crate::library::GameCard;

/// One row's cells, by their headings.
#[derive(Default)]
pub struct Line(BTreeMap<&'static str, Value>);

/// The rows of one card. The first of each kind of part shares the card's own row, the second the
/// next, and so on.
#[derive(Default)]
pub struct CardRows {
    lines: Vec<Line>,
    /// How many of each kind of part have been added, by the part's name.
    counts: BTreeMap<&'static str, usize>,
}

impl Line {
    pub fn text(&mut self, column: Column, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.0.insert(column.heading, Value::Text(text));
        }
    }

    pub fn number(&mut self, column: Column, number: impl Into<i32>) {
        self.0.insert(column.heading, Value::Number(number.into()));
    }

    pub fn number_unless_zero(&mut self, column: Column, number: impl Into<i32>) {
        let number = number.into();
        if number != 0 {
            self.number(column, number);
        }
    }

    pub fn tick(&mut self, column: Column, ticked: bool) {
        if ticked {
            self.text(column, "yes");
        }
    }

    pub fn list(&mut self, column: Column, items: impl IntoIterator<Item = String>) {
        self.text(column, items.into_iter().collect::<Vec<_>>().join("; "));
    }

    pub fn figure(&mut self, figure: Figure) {
        self.text(FIGURE, super::figure::write(figure));
    }
}

impl CardRows {
    /// The row for whatever is about the whole card.
    pub fn own(&mut self) -> &mut Line {
        self.line(0)
    }

    /// The row for one more part of this kind.
    pub fn add(&mut self, part: Part) -> &mut Line {
        let count = self.counts.entry(part.name).or_default();
        let index = *count;
        *count += 1;
        self.line(index)
    }

    fn line(&mut self, index: usize) -> &mut Line {
        if self.lines.len() <= index {
            self.lines.resize_with(index + 1, Line::default);
        }
        &mut self.lines[index]
    }
}

pub fn write<'a, C: GameCard>(cards: impl IntoIterator<Item = &'a C>) -> Table {
    let mut lines = Vec::new();
    for card in cards {
        let mut rows = CardRows::default();
        let own = rows.own();
        own.text(NAME, card.name());
        own.text(FACTION, card.faction());
        let mut copy = card.clone();
        let art = copy.art();
        let miniature = art.miniature.take().map(|own| own.to_cell());
        own.text(PICTURE, art.picture.take().unwrap_or_default());
        own.text(MINIATURE, miniature.unwrap_or_default());
        card.to_rows(&mut rows);
        lines.extend(rows.lines);
    }

    let is_wanted = |column: &&Column| {
        column.presence != Presence::Rare
            || lines
                .iter()
                .any(|Line(cells)| cells.contains_key(column.heading))
    };
    let headings: Vec<&str> = C::COLUMNS
        .iter()
        .filter(is_wanted)
        .map(|column| column.heading)
        .collect();
    let row = |Line(mut cells)| {
        headings
            .iter()
            .map(|heading| cells.remove(heading).unwrap_or(Value::Empty))
            .collect()
    };
    let rows = lines.into_iter().map(row).collect();
    Table { headings, rows }
}
