//! CSV, as spreadsheets write it and as they must be given it.

use super::Problem;

pub const SPREADSHEET_EXTENSIONS: [&str; 3] = ["csv", "tsv", "txt"];

/// A row's number, as a spreadsheet shows it, and its cells.
pub type Row = (usize, Vec<String>);

/// A spreadsheet would take a cell that begins with one of these for a formula.
const FORMULAS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULAS)
}

/// The header and the rows under it that are not empty, by whichever delimiter gives a header.
pub fn read_csv(text: &str, is_header: impl Fn(&[String]) -> bool) -> Option<(Row, Vec<Row>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let by = |&delimiter: &u8| {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut number = 0;
        let rows = reader.records().map_while(Result::ok).map(|record| {
            // The reader skips empty lines, and a record's position is before them.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
            let cell =
                |cell: &str| cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell).trim().to_owned();
            (number, record.iter().map(cell).collect::<Vec<_>>())
        });
        let mut rows =
            rows.filter(|row| row.1.iter().any(|cell| !cell.is_empty())).skip_while(|row| !is_header(&row.1));
        Some((rows.next()?, rows.collect()))
    };
    b",;\t|".iter().find_map(by)
}

/// With a byte-order mark, without which Excel misreads accents.
pub fn write_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String, Problem> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{FEFF}".as_bytes().to_vec());
    for row in rows {
        writer
            .write_record(row.into_iter().map(|cell| if needs_guard(&cell) { format!("'{cell}") } else { cell }))
            .map_err(Problem::new)?;
    }
    String::from_utf8(writer.into_inner().map_err(Problem::new)?).map_err(Problem::new)
}
