//! XLSX, XLS and ODS files. A formula counts as the result that was saved with it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{
    Data, Dimensions, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx,
};

use super::{Allowance, Cell, MOST_COLUMNS, Row, Worksheet};

/// calamine lays out every cell of an XLS file between its first and its last, the empty ones too.
const MOST_XLS_CELLS: usize = 5_000_000;

const BECAME_A_DATE: &str = "the cell holds a date, as a spreadsheet makes of `1/2` or `2-3`; \
    format the cell as text and type it again, or write a fraction as a decimal";
const NO_RESULT: &str =
    "its formula was saved with no result; open the file in a spreadsheet and save it again";

type Bytes<'a> = Cursor<&'a [u8]>;

#[derive(Clone, Copy)]
pub enum Format {
    Xlsx,
    Xls,
    Ods,
}

impl Format {
    /// Recognises a workbook by the signature of its container. XLSX and ODS are both ZIP archives.
    pub fn of(bytes: &[u8], extension: &str) -> Option<Self> {
        match bytes {
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(Self::Xls),
            [b'P', b'K', 3, 4, ..] if extension == "ods" => Some(Self::Ods),
            [b'P', b'K', 3, 4, ..] => Some(Self::Xlsx),
            _ => None,
        }
    }
}

pub fn read(bytes: &[u8], format: Format) -> Result<Vec<Worksheet>, String> {
    let bytes = Cursor::new(bytes);
    match format {
        Format::Xlsx => worksheets(Xlsx::new(bytes).map_err(unreadable)?, read_xlsx),
        Format::Ods => worksheets(Ods::new(bytes).map_err(unreadable)?, read_ranges),
        Format::Xls => worksheets(open_xls(bytes)?, |book, name, grid| {
            read_ranges(book, name, grid)?;
            grid.merge_down(&book.merge_cells_by_sheet_name(name).map_err(unreadable)?)
        }),
    }
}

fn unreadable(error: impl Display) -> String {
    format!(
        "the workbook cannot be read; it may be damaged, cut off or locked with a password ({error})"
    )
}

fn open_xls(bytes: Bytes) -> Result<Xls<Bytes>, String> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_XLS_CELLS;
    Xls::new_with_options(bytes, options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => {
            "its worksheets span more than the limit of 5 million cells".into()
        }
        other => unreadable(other),
    })
}

fn worksheets<'a, File: Reader<Bytes<'a>>>(
    mut book: File,
    fill: impl Fn(&mut File, &str, &mut Grid) -> Result<(), String>,
) -> Result<Vec<Worksheet>, String> {
    let mut grid = Grid::default();
    let mut worksheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            fill(&mut book, &sheet.name, &mut grid)?;
            let hidden = sheet.visible != SheetVisible::Visible;
            worksheets.push(Worksheet {
                name: Some(sheet.name),
                hidden,
                rows: grid.take_rows(),
            });
        }
    }
    Ok(worksheets)
}

/// Reads a worksheet cell by cell, so that a stray one in a far corner costs no more than any
/// other.
fn read_xlsx(book: &mut Xlsx<Bytes>, name: &str, grid: &mut Grid) -> Result<(), String> {
    let mut numbers = Vec::new();
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(record) = reader
        .next_cell_with_formula_metadata()
        .map_err(unreadable)?
    {
        let data = Data::from(record.value);
        if matches!(data, Data::Float(_) | Data::Int(_)) {
            numbers.push(record.pos);
        }
        match cell_of(&data) {
            Some(cell) => grid.put(record.pos, cell)?,
            None if data == Data::Empty && record.formula.is_some() => {
                grid.put(record.pos, Cell::flawed("=", NO_RESULT))?;
            }
            None => {}
        }
    }
    drop(reader);

    let styles = book.worksheet_style(name).map_err(unreadable)?;
    for place in numbers {
        let format = styles
            .get(place)
            .and_then(|style| style.number_format.as_ref());
        if let (Some(format), Some(cell)) = (format, grid.get_mut(place)) {
            show_as_formatted(cell, &format.format_code);
        }
    }
    grid.merge_down(&book.merge_cells_by_sheet_name(name).map_err(unreadable)?)
}

/// A number's format can give it a meaning that its value lacks: 15 may show as `15 cm`, and 0.5 as
/// `50%`.
fn show_as_formatted(cell: &mut Cell, format: &str) {
    let positive = format.split(';').next().unwrap_or_default();
    let suffix = positive.rsplit(['0', '#', '?']).next().unwrap_or_default();
    let letters: String = suffix
        .chars()
        .filter(|letter| letter.is_alphabetic())
        .collect();
    if suffix.starts_with('%') {
        let percent = cell.text.parse().map_or(0.0, |share: f64| share * 100.0);
        cell.text = format!("{}%", number_as_shown(percent));
    } else if ["cm", "mm", "in", "inch", "inches"].contains(&letters.as_str()) {
        cell.text += &letters;
    } else if suffix.contains("\\\"") || suffix.contains("''") || suffix.contains(['”', '″']) {
        cell.text += "in";
    }
}

fn read_ranges<'a, File: Reader<Bytes<'a>, Error: Display>>(
    book: &mut File,
    name: &str,
    grid: &mut Grid,
) -> Result<(), String> {
    let values = book.worksheet_range(name).map_err(unreadable)?;
    for (row, column, data) in values.used_cells() {
        if let Some(cell) = cell_of(data) {
            grid.put(position(&values, row, column), cell)?;
        }
    }
    let formulas = book.worksheet_formula(name).map_err(unreadable)?;
    for (row, column, _) in formulas.used_cells() {
        let place = position(&formulas, row, column);
        if values
            .get_value(place)
            .is_none_or(|data| *data == Data::Empty)
        {
            grid.put(place, Cell::flawed("=", NO_RESULT))?;
        }
    }
    Ok(())
}

/// The place in the worksheet of a cell of a range. A range counts from its own first cell, and a
/// worksheet from A1.
fn position<T: calamine::CellType>(range: &Range<T>, row: usize, column: usize) -> (u32, u32) {
    let (top, left) = range.start().unwrap_or_default();
    (top + row as u32, left + column as u32)
}

fn cell_of(data: &Data) -> Option<Cell> {
    match data {
        Data::Empty => None,
        Data::String(text) => Cell::of_text(text),
        Data::Int(number) => Cell::of_text(&number.to_string()),
        Data::Float(number) => Cell::of_text(&number_as_shown(*number)),
        Data::Bool(truth) => Cell::of_text(if *truth { "TRUE" } else { "FALSE" }),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Some(Cell::flawed("date", BECAME_A_DATE))
        }
        Data::Error(error) => Some(Cell::of_error(error.to_string())),
    }
}

/// Rounds a number to the 15 digits that a spreadsheet keeps, so that a formula's
/// 3.0000000000000004 is the 3 that it shows.
fn number_as_shown(number: f64) -> String {
    format!("{number:.14e}")
        .parse()
        .unwrap_or(number)
        .to_string()
}

/// The cells of one worksheet after another, by row and column.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<u32, BTreeMap<usize, Cell>>,
    allowance: Allowance,
}

impl Grid {
    fn put(&mut self, (row, column): (u32, u32), cell: Cell) -> Result<(), String> {
        self.allowance.take_cell(column as usize)?;
        self.rows
            .entry(row)
            .or_default()
            .insert(column as usize, cell);
        Ok(())
    }

    fn get_mut(&mut self, (row, column): (u32, u32)) -> Option<&mut Cell> {
        self.rows.get_mut(&row)?.get_mut(&(column as usize))
    }

    /// A file keeps a merged cell's value only in its first row, but it is meant for every row that
    /// it spans.
    fn merge_down(&mut self, regions: &[Dimensions]) -> Result<(), String> {
        for region in regions {
            let Some(first) = self.get_mut(region.start).cloned() else {
                continue;
            };
            let (top, column) = region.start;
            let (bottom, _) = region.end;
            let below: Vec<u32> = self
                .rows
                .range(top..=bottom.max(top))
                .skip(1)
                .map(|(&row, _)| row)
                .collect();
            for row in below {
                let continued = Cell {
                    merged: true,
                    ..first.clone()
                };
                self.put((row, column), continued)?;
            }
        }
        Ok(())
    }

    fn take_rows(&mut self) -> Vec<Row> {
        let rows = std::mem::take(&mut self.rows).into_iter();
        rows.map(|(index, cells)| Row {
            number: index as usize + 1,
            width: MOST_COLUMNS,
            cells,
        })
        .collect()
    }
}
