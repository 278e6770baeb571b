//! What each row of a worksheet is: a title, the headings, a card, more of a card, or a line
//! between cards.

use std::collections::BTreeSet;

use super::column::{Column, FACTION, NAME, Presence};
use super::header::{self, Header, Heading};
use super::lengths::{Measure, Units};
use super::report::{Place, Report};
use super::values::{is_dashes, letters, means_nothing};
use crate::content::table::{Cell, Row, Worksheet};
use crate::geometry::LengthUnit;

/// How many rows that hold anything may stand above the headings.
const MOST_TITLE_ROWS: usize = 100;

const TOTALS: [&str; 13] = [
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "totalpoints",
    "sum",
    "average",
    "summe",
    "gesamt",
    "suma",
    "razem",
    "итого",
    "всего",
];

/// Rows under one row of headings. A worksheet may have several, one below another.
pub struct Table<'a> {
    /// The worksheet's name, which is given only if the workbook has several.
    pub worksheet: Option<&'a str>,
    pub header: Header<'a>,
    pub units: Units,
    rows: &'a [Row],
}

/// The rows of one card.
pub struct CardBlock<'a> {
    pub first: &'a Row,
    pub more: Vec<&'a Row>,
    /// The last faction that was named, in the card's own row or above it.
    pub faction: Option<&'a str>,
}

/// The index of a worksheet's first row of headings, and how well that row suits the columns.
pub fn find_headings(worksheet: &Worksheet, columns: &[Column]) -> Option<(usize, isize)> {
    let mut fits = worksheet
        .rows
        .iter()
        .take(MOST_TITLE_ROWS)
        .map(|row| header::fit(row, columns))
        .enumerate();
    let (index, fit) = fits.find_map(|(index, fit)| Some((index, fit?)))?;
    // A row above the headings may name groups of them, such as Unit, Weapon and Notes.
    match fits.next() {
        Some((next, Some(better))) if better > fit => Some((next, better)),
        _ => Some((index, fit)),
    }
}

/// Splits a worksheet into a table for each different row of headings.
pub fn tables<'a>(
    worksheet: &'a Worksheet,
    name: Option<&'a str>,
    columns: &[Column],
    unit: LengthUnit,
    report: &Report,
) -> Vec<Table<'a>> {
    let Some((first, _)) = find_headings(worksheet, columns) else {
        return Vec::new();
    };
    let (titles, rows) = worksheet.rows.split_at(first);
    let words = |row: &'a Row| row.cells.iter().map(|(index, cell)| (index, &cell.text));

    // A long sheet may repeat its headings, and that starts no new table.
    let mut starts = vec![0];
    for (index, row) in rows.iter().enumerate().skip(1) {
        let current = &rows[starts[starts.len() - 1]];
        if header::starts_a_table(row, columns) && !words(row).eq(words(current)) {
            starts.push(index);
        }
    }

    let ends = starts.iter().copied().skip(1).chain([rows.len()]);
    let table = |(&start, end): (&usize, usize)| {
        let place = Place {
            worksheet: name,
            row: rows[start].number,
        };
        let mut header = Header::read(&rows[start], columns, place, report);
        header.check(columns, place, report);
        let rows = take_row_of_units(&mut header, &rows[start + 1..end]);
        Table {
            worksheet: name,
            units: Units::survey(unit, titles, &header, rows),
            header,
            rows,
        }
    };
    starts.iter().zip(ends).map(table).collect()
}

/// If the first row gives the units of the headings, records them and returns the rows after it.
fn take_row_of_units<'a>(header: &mut Header, rows: &'a [Row]) -> &'a [Row] {
    let Some((row, rest)) = rows.split_first() else {
        return rows;
    };
    let measure = |cell: &Cell| match cell.text.as_str() {
        "\"" => Some(Measure::Inches),
        text => Measure::named(&letters(text)),
    };
    let has_a_number = row.cells.values().any(|cell| {
        cell.text
            .starts_with(|letter: char| letter.is_ascii_digit())
    });
    let lengths = header
        .headings()
        .filter(|heading| heading.column.is_length());
    let under_lengths: Vec<&Cell> = lengths
        .filter_map(|heading| row.cells.get(&heading.index))
        .filter(|cell| !cell.merged)
        .collect();
    if has_a_number
        || under_lengths.is_empty()
        || under_lengths.iter().any(|cell| measure(cell).is_none())
    {
        return rows;
    }

    for heading in header.headings_mut() {
        if heading.column.is_length() {
            let cell = row.cells.get(&heading.index);
            heading.measure = cell.and_then(measure).or(heading.measure);
        }
    }
    rest
}

impl<'a> Table<'a> {
    pub fn place(&self, row: &Row) -> Place<'a> {
        Place {
            worksheet: self.worksheet,
            row: row.number,
        }
    }

    /// A cell about the whole card, unless it is empty or a dash.
    pub fn own_text(&self, row: &'a Row, column: Column) -> Option<&'a str> {
        let cell = row.cells.get(&self.header.own.find(column)?.index)?;
        Some(cell.text.as_str()).filter(|text| !is_dashes(text))
    }

    /// Groups the rows into cards, and warns of the section headings and totals that it leaves out.
    pub fn cards(&self, report: &Report) -> Vec<CardBlock<'a>> {
        let Some(name) = self.header.own.find(NAME) else {
            return Vec::new();
        };
        let rows = self.rows_to_read(report);
        let mut cards: Vec<CardBlock> = Vec::new();
        let mut card_is_open = false;
        let mut faction = None;
        let mut left_out = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let next = rows.get(index + 1).copied();
            let open_card = cards.last_mut().filter(|_| card_is_open);
            let label = self
                .total_label(row)
                .or_else(|| self.section_label(row, next));
            if let Some(label) = label {
                let named = self.own_text(row, FACTION);
                match named.filter(|&named| named == label && !is_a_total(named)) {
                    Some(named) => faction = Some(named),
                    None => left_out.push(format!("{} (`{label}`)", row.number)),
                }
                card_is_open = false;
            } else if let Some(card) = open_card.filter(|card| self.continues(card.first, row)) {
                card.more.push(row);
            } else if self.own_text(row, NAME).is_some() {
                faction = self.own_text(row, FACTION).or(faction);
                cards.push(CardBlock {
                    first: row,
                    more: Vec::new(),
                    faction,
                });
                card_is_open = true;
            } else {
                let cause = if index == 0 {
                    "this row has no name; if it only explains the headings, delete it"
                } else {
                    "this row does more than add to a card above it, so it needs a name"
                };
                report.fault(self.place(row).cell(name.index, NAME.heading), cause);
            }
        }

        if !left_out.is_empty() {
            let worksheet = self
                .worksheet
                .map(|name| format!("worksheet `{name}`: "))
                .unwrap_or_default();
            let rows = if left_out.len() == 1 { "row" } else { "rows" };
            report.warn(format!(
                "{worksheet}left out as a heading or a total: {rows} {}",
                left_out.join(", ")
            ));
        }
        cards
    }

    /// The rows with something in a known column. Reports the cells that stand under no heading.
    fn rows_to_read(&self, report: &Report) -> Vec<&'a Row> {
        let headings = self.header.row;
        let mut unheaded = BTreeSet::new();
        let mut rows = Vec::new();
        for row in self.rows {
            let repeats_headings = row.cells.iter().all(|(index, cell)| {
                row.cells.len() == headings.cells.len()
                    && headings
                        .cells
                        .get(index)
                        .is_some_and(|own| own.text == cell.text)
            });
            if row.cells.keys().any(|&index| index >= headings.width) {
                let cause = "it has more cells than there are headings; a value with a comma in it needs quotes";
                report.fault(self.place(row), cause);
            } else if !repeats_headings && self.filled(row).next().is_some() {
                rows.push(row);
            }
            for &index in row.cells.keys().filter(|&&index| index < headings.width) {
                if !headings.cells.contains_key(&index) && unheaded.insert(index) {
                    report.warn(format!(
                        "{}: this column has no heading, and is left out",
                        self.place(row).column(index)
                    ));
                }
            }
        }
        rows
    }

    /// A row's own cells in known columns, but for dashes.
    fn filled(&self, row: &'a Row) -> impl Iterator<Item = (Column, usize, &'a Cell)> {
        let cells = self.header.headings().filter_map(|heading| {
            let cell = row.cells.get(&heading.index)?;
            Some((heading.column, heading.index, cell))
        });
        cells.filter(|(_, _, cell)| !cell.merged && !is_dashes(&cell.text))
    }

    /// Whether a row has nothing about the whole card but what the card's first row has. Some
    /// people copy that down.
    fn continues(&self, first: &Row, row: &Row) -> bool {
        let own = self
            .header
            .own
            .headings
            .iter()
            .filter_map(|heading| Some((heading, row.cells.get(&heading.index)?)));
        let (nothings, said): (Vec<_>, Vec<_>) =
            own.partition(|(_, cell)| means_nothing(&cell.text));
        // Beside a card's numbers, "None" is its name.
        let name = nothings
            .into_iter()
            .find(|(heading, cell)| heading.column == NAME && !is_dashes(&cell.text));
        let name = name.filter(|_| !said.is_empty());
        let is_as_above = |(heading, cell): (&Heading, &Cell)| {
            first
                .cells
                .get(&heading.index)
                .is_some_and(|above| above.text == cell.text)
        };
        said.into_iter().chain(name).all(is_as_above)
    }

    /// The text of a row such as "LEADERS", which has one cell. If the next row has no name, that
    /// cell names the next row's card instead, and is no label.
    fn section_label(&self, row: &'a Row, next: Option<&'a Row>) -> Option<&'a str> {
        let [(column, index, cell)] = self.filled(row).collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_label = if column == NAME {
            next.is_none_or(|next| {
                self.own_text(next, NAME).is_some() || !self.continues(row, next)
            })
        } else {
            let is_leftmost = self.header.headings().all(|heading| heading.index >= index);
            let is_words = !cell.text.contains(|letter: char| letter.is_ascii_digit());
            column == FACTION || (is_leftmost && is_words && column.part.is_none())
        };
        is_label.then_some(&cell.text)
    }

    /// A row of sums has one label and otherwise numbers. "Total" always makes one. A longer label
    /// with that word in it could name a card or a weapon, and does so only outside a part's
    /// columns, in a row that makes no card.
    fn total_label(&self, row: &'a Row) -> Option<&'a str> {
        let has_words = |cell: &Cell| {
            !cell.merged && cell.flaw.is_none() && cell.text.starts_with(char::is_alphabetic)
        };
        let labels: Vec<_> = row
            .cells
            .iter()
            .filter(|(_, cell)| has_words(cell))
            .collect();
        let [(&index, label)] = labels[..] else {
            return None;
        };
        let mut needed = self
            .header
            .headings()
            .filter(|heading| heading.column.presence == Presence::Needed);
        let is_incomplete = needed.any(|heading| !row.cells.contains_key(&heading.index));
        let names_a_part = self
            .header
            .headings()
            .any(|heading| heading.index == index && heading.column.part.is_some());
        let mentions_a_total = label.text.split_whitespace().any(is_a_total);
        (is_a_total(&label.text) || (mentions_a_total && is_incomplete && !names_a_part))
            .then_some(&label.text)
    }
}

fn is_a_total(label: &str) -> bool {
    TOTALS.contains(&letters(label).as_str())
}
