//! Any kind of card as CSV: a row for each card, and a column for each of its fields.
//!
//! A field that holds more than a word or a number is written as JSON.

use serde_json::{Map, Value, json};

use super::{Design, FactionFile};
use crate::content::{Problem, Source, read_csv, write_csv};
use crate::engine::Spreadsheet;

/// These come first, and are text whatever they look like.
const WORDS: [&str; 4] = ["name", "faction", "picture", "miniature"];

pub fn write<C: Design>(cards: &[&C]) -> Result<String, Problem> {
    let rows = cards.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>().map_err(Problem::new)?;
    let mut columns: Vec<&str> =
        rows.iter().filter_map(Value::as_object).flat_map(Map::keys).map(|it| &it[..]).collect();
    columns.sort_by_key(|column| (WORDS.iter().position(|word| word == column).unwrap_or(WORDS.len()), *column));
    columns.dedup();
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let cells = rows.iter().map(|row| columns.iter().map(|column| cell(&row[column])).collect());
    write_csv([columns.iter().map(|&column| column.into()).collect()].into_iter().chain(cells))
}

pub fn read<C: Design>(source: &Source) -> Result<Spreadsheet, Problem> {
    let blame = |cause: String| Problem::in_file(&source.file, cause);
    let ((_, headings), rows) = read_csv(&source.text, |row| row.iter().any(|cell| cell.eq_ignore_ascii_case("name")))
        .ok_or_else(|| blame("no row of headings has a column called name".into()))?;
    let (mut cards, mut faults) = (Vec::<C>::new(), Vec::new());
    for (number, cells) in rows {
        let field = |(heading, cell): (&String, String)| {
            let heading = heading.to_lowercase();
            let data = serde_json::from_str(&cell).ok().filter(|_| !WORDS.contains(&&heading[..]));
            (heading, data.unwrap_or(Value::String(cell)))
        };
        let fields: Map<_, _> = headings.iter().zip(cells).filter(|cell| !cell.1.is_empty()).map(field).collect();
        let card = serde_json::from_value::<C>(fields.into()).map_err(|error| error.to_string());
        match card.and_then(|card| card.fault().map(|()| card).map_err(|fault| fault.cause)) {
            Ok(card) => cards.push(card),
            Err(cause) => faults.push(format!("row {number}: {cause}")),
        }
    }
    faults.extend((cards.is_empty() && faults.is_empty()).then(|| "there are no cards under the headings".into()));
    if !faults.is_empty() {
        return Err(blame(format!("nothing is imported, because of these faults:\n{}", faults.join("\n"))));
    }
    let factions = cards.iter_mut().map(|card| card.names_mut()).map(|[faction, _]| faction);
    factions.filter(|faction| faction.is_empty()).for_each(|faction| faction.push_str("My cards"));
    let summary = |card: &C| json!({ "faction": card.names()[0], "name": card.names()[1], "points": card.points() });
    let (summaries, name) = (cards.iter().map(summary).collect(), cards[0].names()[0].to_owned());
    let faction = Source::new(&source.file, FactionFile::new(&name, cards).into_text()?);
    Ok(Spreadsheet { faction, cards: summaries, warnings: Vec::new() })
}
