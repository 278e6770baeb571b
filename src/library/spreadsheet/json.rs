//! The sheets that Sandtable 0.1 exported for Timeline, Fireteam and Outpost: a column for each
//! field of a faction file's card, with JSON in every cell that holds more than a word or a number.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::report::{Place, Report};
use super::values::{letters, whole_number};
use crate::content::Key;
use crate::content::table::{Row, Worksheet};
use crate::library::GameCard;

/// The field that holds a card's kind. No other layout has a heading like it.
const KIND: &str = "is";
/// The fields that are text, whatever they look like.
const WORDS: [&str; 4] = ["name", "faction", "picture", "miniature"];
/// The faction of a card that names none.
const USUAL_FACTION: &str = "My cards";
const MOST_TITLE_ROWS: usize = 100;

pub struct JsonSheet<'a> {
    /// The name of the field in each column.
    fields: BTreeMap<usize, String>,
    rows: &'a [Row],
}

impl<'a> JsonSheet<'a> {
    pub fn find(worksheet: &'a Worksheet) -> Option<Self> {
        let has = |row: &Row, field: &str| {
            row.cells
                .values()
                .any(|cell| cell.text.eq_ignore_ascii_case(field))
        };
        let start = worksheet
            .rows
            .iter()
            .take(MOST_TITLE_ROWS)
            .position(|row| has(row, "name") && has(row, KIND))?;
        let fields = worksheet.rows[start]
            .cells
            .iter()
            .map(|(&index, cell)| (index, cell.text.to_lowercase()))
            .collect();
        Some(Self {
            fields,
            rows: &worksheet.rows[start + 1..],
        })
    }

    fn column(&self, field: &str) -> Option<usize> {
        self.fields
            .iter()
            .find(|(_, name)| *name == field)
            .map(|(&index, _)| index)
    }

    /// How many of the sheet's cards are of these kinds. This tells apart two rule sets that have
    /// the very same headings.
    pub fn cards_among(&self, kinds: &[&str]) -> usize {
        let Some(column) = self.column(KIND) else {
            return 0;
        };
        let cells = self
            .rows
            .iter()
            .filter_map(|row| row.cells.get(&column))
            .map(|cell| letters(&cell.text));
        cells
            .filter(|typed| kinds.iter().any(|kind| typed.starts_with(&letters(kind))))
            .count()
    }

    pub fn cards<C: GameCard>(
        &self,
        worksheet: Option<&'a str>,
        report: &Report,
    ) -> Vec<(C, Place<'a>)> {
        let mut cards = Vec::new();
        for row in self.rows {
            let place = Place {
                worksheet,
                row: row.number,
            };
            if let Some(card) = self.card::<C>(row, place, report) {
                cards.push((card, place));
            }
        }
        cards
    }

    fn card<C: GameCard>(&self, row: &Row, place: Place, report: &Report) -> Option<C> {
        let faults_before = report.fault_count();
        let mut fields = Map::new();
        for (&index, cell) in &row.cells {
            let Some(field) = self.fields.get(&index) else {
                continue;
            };
            let value = value_of(field, &cell.text);
            match cell.flaw.clone().or_else(|| objection::<C>(field, &value)) {
                Some(cause) => report.fault(place.cell(index, field), cause),
                None => {
                    fields.insert(field.clone(), value);
                }
            }
        }
        if report.fault_count() > faults_before {
            return None;
        }

        fields.entry("faction").or_insert(USUAL_FACTION.into());
        let card: C = serde_json::from_value(fields.into())
            .map_err(|error| report.fault(place, error))
            .ok()?;
        let Err(fault) = card.fault() else {
            return Some(card);
        };
        match fault.path.first() {
            Some(&Key::Field(field)) if let Some(index) = self.column(field) => {
                report.fault(place.cell(index, field), fault.cause);
            }
            _ => report.fault(place, fault.cause),
        }
        None
    }
}

fn value_of(field: &str, text: &str) -> Value {
    if WORDS.contains(&field) {
        return text.into();
    }
    match whole_number(text, &["+"], 0..=u16::MAX) {
        Ok(number) => number.into(),
        Err(_) => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
    }
}

/// What is wrong with one field's value. serde does not say which field it refuses, so each is
/// tried on a sound card.
fn objection<C: GameCard>(field: &str, value: &Value) -> Option<String> {
    if let Some(text) = value
        .as_str()
        .filter(|text| text.starts_with(['{', '[']) && !WORDS.contains(&field))
    {
        return serde_json::from_str::<Value>(text)
            .err()
            .map(|error| format!("its JSON is broken: {error}"));
    }
    let mut card = serde_json::to_value(C::blank()).ok()?;
    card[field] = value.clone();
    serde_json::from_value::<C>(card)
        .err()
        .map(|error| error.to_string())
}
