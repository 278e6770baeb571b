//! Tables as CSV and XLSX, in which users' text stays text.

use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::content::Problem;

/// A spreadsheet would take a CSV cell that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The widest that a column is made, in pixels. A long note would otherwise push the columns after
/// it out of sight.
const WIDEST_COLUMN: u32 = 320;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Empty,
    Number(i32),
    Text(String),
}

/// Rows under their headings, to be saved as a spreadsheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    /// The table as the contents of a file, in the format that the path's extension names.
    pub fn to_file(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "csv" => self.to_csv().map(String::into_bytes),
            "xlsx" => self
                .to_xlsx()
                .map_err(|error| Problem::in_file(path.display(), error)),
            _ => Err(Problem::in_file(
                path.display(),
                "a spreadsheet's name must end in .xlsx or .csv",
            )),
        }
    }

    pub fn to_csv(&self) -> Result<String, Problem> {
        let text = |value: &Value| match value {
            Value::Empty => String::new(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => text.clone(),
        };
        let headings = self
            .headings
            .iter()
            .map(|&heading| heading.to_owned())
            .collect();
        let rows = self.rows.iter().map(|row| row.iter().map(text).collect());
        write_csv([headings].into_iter().chain(rows))
    }

    fn to_xlsx(&self) -> Result<Vec<u8>, XlsxError> {
        let bold = Format::new().set_bold();
        // A cell that is formatted as text stays text when it is edited, too.
        let as_text = Format::new().set_num_format("@");
        let mut book = Workbook::new();
        let sheet = book.add_worksheet().set_name("Cards")?;
        for (column, &heading) in (0..).zip(&self.headings) {
            sheet.write_string_with_format(0, column, heading, &bold)?;
        }
        for (row, values) in (1..).zip(&self.rows) {
            for (column, value) in (0..).zip(values) {
                match value {
                    Value::Empty => continue,
                    Value::Number(number) => sheet.write_number(row, column, *number)?,
                    Value::Text(text) => {
                        sheet.write_string_with_format(row, column, text, &as_text)?
                    }
                };
            }
        }
        sheet
            .set_freeze_panes(1, 1)?
            .set_autofit_max_width(WIDEST_COLUMN)
            .autofit();
        book.save_to_buffer()
    }
}

pub(super) fn looks_like_a_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_SIGNS)
}

/// Writes rows as CSV. The text starts with a byte-order mark, without which Excel misreads
/// accents, and has an apostrophe before each cell that looks like a formula.
pub fn write_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String, Problem> {
    let mark = "\u{FEFF}".as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(mark);
    let guarded = |cell: String| {
        if looks_like_a_formula(&cell) {
            format!("'{cell}")
        } else {
            cell
        }
    };
    for row in rows {
        writer
            .write_record(row.into_iter().map(guarded))
            .map_err(Problem::new)?;
    }
    String::from_utf8(writer.into_inner().map_err(Problem::new)?).map_err(Problem::new)
}
