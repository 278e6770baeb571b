//! Spreadsheet files as rows of cells, whatever their format.

mod delimited;
mod workbook;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

pub use write::{Table, Value, write_csv};

use super::read::decode_naming_encoding;
use super::{Problem, read_bytes};

pub const SPREADSHEET_EXTENSIONS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];
const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

const MOST_MEGABYTES: u64 = 64;
const MOST_COLUMNS: usize = 1_000;
/// The most filled cells in a whole file.
const MOST_CELLS: usize = 500_000;

/// What a spreadsheet shows for a formula that failed, and saves in a CSV file.
const FORMULA_ERRORS: [&str; 8] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!",
];

/// A spreadsheet file. Delimited text is a workbook of one worksheet with no name.
#[derive(Clone, Debug)]
pub struct Workbook {
    pub file: String,
    pub worksheets: Vec<Worksheet>,
    /// The encoding of text that is not Unicode, which only its letters hint at.
    pub guessed_encoding: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Worksheet {
    pub name: Option<String>,
    pub hidden: bool,
    /// The rows that hold anything.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The row's number as a spreadsheet shows it, from 1.
    pub number: usize,
    /// How many cells it has, with the empty ones.
    pub width: usize,
    /// The cells that hold anything, by their column, from 0.
    pub cells: BTreeMap<usize, Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub text: String,
    /// Why its text is not what its author typed: it is an error, say, or has become a date.
    pub flaw: Option<String>,
    /// Whether it only continues a merged cell above it.
    pub merged: bool,
}

impl Workbook {
    /// Reads a spreadsheet file. Text does not say what separates its cells, so the delimiter is
    /// the one that gives the worksheet with the best `fit`.
    pub fn read<Fit: Ord>(path: &Path, fit: impl Fn(&Worksheet) -> Fit) -> Result<Self, Problem> {
        let bytes = read_bytes(path, MOST_MEGABYTES)?;
        let file = path.display().to_string();
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let mut guessed_encoding = None;
        let worksheets = if bytes.is_empty() {
            Err("the file is empty".to_owned())
        } else if let Some(format) = workbook::Format::of(&bytes, &extension) {
            workbook::read(&bytes, format)
        } else if WORKBOOK_EXTENSIONS.contains(&extension.as_str()) {
            Err(format!(
                "this is not a workbook, though its name ends in .{extension}; save it again as XLSX or CSV"
            ))
        } else {
            let (text, encoding) = decode_naming_encoding(&bytes);
            // Every encoding of Unicode writes itself out as UTF-8.
            guessed_encoding =
                (encoding.output_encoding() != encoding_rs::UTF_8).then(|| encoding.name());
            delimited::read(&text, fit).map(|worksheet| vec![worksheet])
        };
        match worksheets {
            Ok(worksheets) => Ok(Self {
                file,
                worksheets,
                guessed_encoding,
            }),
            Err(cause) => Err(Problem::in_file(file, cause)),
        }
    }
}

impl Cell {
    /// A cell of this text, less what cannot be seen: spaces at its ends, control characters, and
    /// the difference between kinds of space. `None` if that leaves nothing.
    fn of_text(text: &str) -> Option<Self> {
        let visible = text.chars().filter_map(|letter| match letter {
            '\n' | '\t' => Some(letter),
            '\u{A0}' | '\u{2007}' | '\u{2009}' | '\u{202F}' => Some(' '),
            '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => None,
            _ if letter.is_control() => None,
            _ => Some(letter),
        });
        let text = visible.collect::<String>().trim().to_owned();
        if FORMULA_ERRORS.contains(&text.as_str()) {
            return Some(Self::of_error(text));
        }
        (!text.is_empty()).then_some(Self {
            text,
            flaw: None,
            merged: false,
        })
    }

    fn of_error(error: String) -> Self {
        let flaw = format!("its formula gives the error {error}");
        Self::flawed(error, flaw)
    }

    fn flawed(text: impl Into<String>, flaw: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            flaw: Some(flaw.into()),
            merged: false,
        }
    }
}

/// Counts the cells of a file against the limits as they are read.
#[derive(Default)]
struct Allowance {
    cells: usize,
}

impl Allowance {
    fn take_cell(&mut self, column: usize) -> Result<(), String> {
        self.cells += 1;
        if column >= MOST_COLUMNS {
            Err("the sheet is over the limit of 1,000 columns".into())
        } else if self.cells > MOST_CELLS {
            Err("the file is over the limit of 500,000 filled cells".into())
        } else {
            Ok(())
        }
    }
}
