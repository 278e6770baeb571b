//! Things to print. Each is drawn once, as sheets of SVG, and a PDF is those same sheets.

mod hex_card;
mod map_card;
mod map_table;
mod render;
mod roster;
mod sheet;
mod unit_cards;

use std::path::Path;

pub use map_card::map_card;
pub use render::{pixels, png};
pub use roster::roster_sheets;
pub use sheet::{Paper, Sheet, Type, xml_text};
pub use unit_cards::unit_cards;

use crate::content::{Backup, Problem, store};
use crate::import::has_extension;

/// Writes sheets to a file. A PDF has a page for each sheet, and an SVG has them one under another.
pub fn write(path: &Path, title: &str, sheets: Vec<Sheet>) -> Result<Option<Backup>, Problem> {
    if has_extension(path, &["pdf"]) {
        store(path, render::pdf(title, sheets)?)
    } else if has_extension(path, &["svg"]) {
        store(path, Sheet::stack(sheets))
    } else {
        Err(Problem::in_file(
            path.display(),
            "the name must end in .pdf or .svg",
        ))
    }
}
