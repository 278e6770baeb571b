//! Reading a workbook as cards. If anything is wrong no card is read, and every fault is listed by
//! row and column.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::cells::CardCells;
use super::column::{FACTION, MINIATURE, NAME, PICTURE, Presence};
use super::json::JsonSheet;
use super::layout::{CardBlock, Table, find_headings, tables};
use super::report::{Place, Report};
use crate::content::table::{Workbook, Worksheet};
use crate::content::{Problem, Source};
use crate::engine::Spreadsheet;
use crate::engine::figure::OwnMiniature;
use crate::library::{FactionFile, GameCard, key};

/// Scores how well a worksheet's headings suit this type of card. Returns `None` if the worksheet
/// has no such headings.
pub fn fit<C: GameCard>(worksheet: &Worksheet) -> Option<isize> {
    match JsonSheet::find(worksheet) {
        Some(sheet) => Some(sheet.cards_among(C::JSON_KINDS) as isize).filter(|&cards| cards > 0),
        None => find_headings(worksheet, C::COLUMNS).map(|(_, fit)| fit),
    }
}

pub fn read<C: GameCard>(workbook: &Workbook) -> Result<Spreadsheet, Problem> {
    let file = &workbook.file;
    let report = Report::default();
    let worksheets = worksheets_of_cards::<C>(workbook, &report);
    if worksheets.is_empty() {
        let usual = C::COLUMNS
            .iter()
            .filter(|column| column.presence != Presence::Rare)
            .take(6);
        let examples: Vec<&str> = usual.map(|column| column.heading).collect();
        let cause = format!(
            "nothing is imported, because no row has headings such as {}",
            examples.join(", ")
        );
        return Err(Problem::in_file(file, cause));
    }

    let file_stem = Path::new(file)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let mut cards: Vec<C> = Vec::new();
    let mut places = BTreeMap::new();
    for &worksheet in &worksheets {
        let name = worksheet
            .name
            .as_deref()
            .filter(|_| workbook.worksheets.len() > 1);
        let usual_faction = name.filter(|_| worksheets.len() > 1).unwrap_or(&file_stem);
        let found = match JsonSheet::find(worksheet) {
            Some(sheet) => sheet.cards(name, &report),
            None => plain_cards::<C>(worksheet, name, usual_faction, &report),
        };
        for (card, place) in found {
            if let Some(earlier) = places.insert(key(&card), place) {
                let name = card.name();
                report.fault(
                    place,
                    format!("there is already a card named {name}, in {earlier}"),
                );
            }
            cards.push(card);
        }
    }

    warn_of_a_guessed_encoding(workbook, &report);
    let warnings = report.finish(file)?;
    let Some(first) = cards.first() else {
        return Err(Problem::in_file(
            file,
            "nothing is imported, because there are no cards under the headings",
        ));
    };
    let faction = first.faction().to_owned();
    let summaries = cards.iter().map(summary).collect();
    let text = FactionFile::new(&faction, cards).into_text()?;
    Ok(Spreadsheet {
        faction: Source::new(file, text),
        cards: summaries,
        warnings,
    })
}

/// A few short names can suit more than one encoding, so the user is shown one to judge by.
fn warn_of_a_guessed_encoding(workbook: &Workbook, report: &Report) {
    let cells = workbook
        .worksheets
        .iter()
        .flat_map(|worksheet| &worksheet.rows)
        .flat_map(|row| row.cells.values());
    let mut words = cells.flat_map(|cell| cell.text.split_whitespace());
    if let Some(encoding) = workbook.guessed_encoding
        && let Some(word) = words.find(|word| !word.is_ascii())
    {
        report.warn(format!(
            "it is read as {encoding}, which gives `{word}`; if that is misspelt, save it as XLSX or as CSV UTF-8"
        ));
    }
}

/// The worksheets that hold cards. Warns of each other worksheet that holds anything.
fn worksheets_of_cards<'a, C: GameCard>(
    workbook: &'a Workbook,
    report: &Report,
) -> Vec<&'a Worksheet> {
    let mut of_cards = Vec::new();
    for worksheet in workbook
        .worksheets
        .iter()
        .filter(|worksheet| !worksheet.rows.is_empty())
    {
        let name = worksheet.name.as_deref().unwrap_or_default();
        if worksheet.hidden {
            report.warn(format!("worksheet `{name}` is hidden, and is left out"));
        } else if fit::<C>(worksheet).is_none() {
            report.warn(format!(
                "worksheet `{name}` has no headings of cards, and is left out"
            ));
        } else {
            of_cards.push(worksheet);
        }
    }
    of_cards
}

fn plain_cards<'a, C: GameCard>(
    worksheet: &'a Worksheet,
    name: Option<&'a str>,
    usual_faction: &str,
    report: &Report,
) -> Vec<(C, Place<'a>)> {
    let mut cards = Vec::new();
    for table in tables(worksheet, name, C::COLUMNS, C::UNIT, report) {
        for block in table.cards(report) {
            if let Some(card) = plain_card(&table, &block, usual_faction, report) {
                cards.push((card, table.place(block.first)));
            }
        }
    }
    cards
}

fn plain_card<C: GameCard>(
    table: &Table,
    block: &CardBlock,
    usual_faction: &str,
    report: &Report,
) -> Option<C> {
    let faults_before = report.fault_count();
    let cells = CardCells::new(table, block, report);
    let own = &cells.own;
    let mut card = C::from_cells(&cells)?;

    *card.name_mut() = own.text(NAME)?.to_owned();
    *card.faction_mut() = own
        .text(FACTION)
        .or(block.faction)
        .unwrap_or(usual_faction)
        .to_owned();
    let art = card.art();
    *art.picture = own.parsed(PICTURE, |text| Ok(text.to_owned()));
    *art.miniature = own.parsed(MINIATURE, OwnMiniature::from_cell);

    if report.fault_count() == faults_before {
        cells.check_all_were_read();
    }
    own.check(NAME, faults_before, card.fault());
    Some(card)
}

fn summary<C: GameCard>(card: &C) -> serde_json::Value {
    let mut summary =
        json!({ "name": card.name(), "faction": card.faction(), "points": card.points() });
    for (key, value) in card.summary() {
        summary[key] = value;
    }
    summary
}
