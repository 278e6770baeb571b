//! CSV, and its relatives that part cells with semicolons, tabs or pipes.

use std::collections::BTreeMap;

use super::write::looks_like_a_formula;
use super::{Allowance, Cell, Row, Worksheet};
use crate::geometry::column_letters;

/// The delimiters to try. Of two that fit equally well, the later is taken.
const DELIMITERS: [char; 4] = ['|', '\t', ';', ','];
/// How many bytes at the start of a file each delimiter is tried on.
const SAMPLE: usize = 1 << 16;

pub fn read<Fit: Ord>(text: &str, fit: impl Fn(&Worksheet) -> Fit) -> Result<Worksheet, String> {
    if text.chars().take(2).any(|letter| letter == '\0') {
        return Err(
            "this is not text, or is UTF-16 with no byte-order mark; save it again as UTF-8".into(),
        );
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let fit_of = |&delimiter: &char| {
        parse(sample, delimiter)
            .ok()
            .map(|parsed| fit(&parsed.worksheet))
    };
    let delimiter = DELIMITERS.into_iter().max_by_key(fit_of).unwrap_or(',');
    let parsed = parse(&text, delimiter)?;
    match parsed.open_quotation {
        Some(place) => Err(format!(
            "{place}: a quotation mark is opened and never closed"
        )),
        None => Ok(parsed.worksheet),
    }
}

struct Parsed {
    worksheet: Worksheet,
    /// The place of the first cell that has swallowed the rows after it.
    open_quotation: Option<String>,
}

fn parse(text: &str, delimiter: char) -> Result<Parsed, String> {
    let Tidied {
        text,
        ends_in_quotes,
    } = tidy(text, delimiter);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let place =
        |number: usize, column: usize| format!("row {number}, column {}", column_letters(column));
    let mut rows = Vec::new();
    let mut allowance = Allowance::default();
    let mut open_quotation = None;
    let mut number = 0;
    let mut width = 0;
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        // The reader skips empty lines, and a record's position is before them.
        let start = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let empty_lines = text.as_bytes()[start..]
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count();
        number += 1 + empty_lines;
        width = record.len();
        let mut cells = BTreeMap::new();
        for (column, field) in record.iter().enumerate() {
            if open_quotation.is_none() && holds_a_row(field, delimiter, width) {
                open_quotation = Some(place(number, column));
            }
            let unguarded = field
                .strip_prefix('\'')
                .filter(|rest| looks_like_a_formula(rest));
            if let Some(cell) = Cell::of_text(unguarded.unwrap_or(field)) {
                allowance.take_cell(column)?;
                cells.insert(column, cell);
            }
        }
        if !cells.is_empty() {
            rows.push(Row {
                number,
                width,
                cells,
            });
        }
    }
    if ends_in_quotes && open_quotation.is_none() {
        open_quotation = Some(place(number, width.saturating_sub(1)));
    }
    Ok(Parsed {
        worksheet: Worksheet {
            rows,
            ..Worksheet::default()
        },
        open_quotation,
    })
}

/// Whether a cell seems to have swallowed whole rows. A stray quotation mark is often closed by an
/// inch mark further down, so that one cell holds the rows between.
fn holds_a_row(field: &str, delimiter: char, width: usize) -> bool {
    let is_number = |piece: &&str| piece.trim().trim_end_matches('+').parse::<f64>().is_ok();
    let has_numbers = |line: &str| line.split(delimiter).filter(is_number).count() >= 3;
    field.lines().skip(1).any(has_numbers) && field.matches(delimiter).count() + 1 >= width
}

struct Tidied {
    text: String,
    ends_in_quotes: bool,
}

/// Takes out the spaces after each delimiter. The CSV reader knows a quoted cell only by its very
/// first character.
fn tidy(text: &str, delimiter: char) -> Tidied {
    #[derive(Clone, Copy, PartialEq)]
    enum Within {
        Start,
        Plain,
        Quotes,
        /// This mark has closed the cell, unless another follows it.
        QuotationMark,
    }
    let mut tidied = String::with_capacity(text.len());
    let mut within = Within::Start;
    for letter in text.chars() {
        within = match (within, letter) {
            (Within::Start, ' ' | '\u{A0}') => continue,
            (Within::Start | Within::QuotationMark, '"') => Within::Quotes,
            (Within::Quotes, '"') => Within::QuotationMark,
            (Within::Quotes, _) => Within::Quotes,
            _ if letter == delimiter || letter == '\n' => Within::Start,
            _ => Within::Plain,
        };
        tidied.push(letter);
    }
    Tidied {
        text: tidied,
        ends_in_quotes: within == Within::Quotes,
    }
}
