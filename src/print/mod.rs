//! Things to print. Each is drawn once, as sheets of SVG, and a PDF or a PNG is those same sheets.

mod area;
mod badges;
mod fonts;
mod front;
mod hex_card;
mod map_table;
mod measured_plan;
mod passage;
mod portraits;
mod render;
mod roster;
mod sheet;
mod style;
mod typeface;
mod unit_cards;
mod wounds;

use std::path::Path;

pub use fonts::{MissingLetters, SystemFont, fonts_for, has_letter};
pub use render::{Rendered, pixels, png};
pub use sheet::{Paper, Sheet, xml_text};
pub use typeface::Type;

use crate::content::{Backup, Map, Problem, store};
use crate::engine::{Face, MapRules, Roster, SquadList};
use crate::geometry::LengthUnit;
use crate::import::{Art, has_extension};

/// A map's front in colour, and then the sheets of its back, which have the measurements.
pub fn map_card(map: &Map, rules: &MapRules, unit: LengthUnit, paper: Paper) -> Vec<Sheet> {
    let front = front::front(map, rules, unit, paper);
    let back = match &map.board {
        Some(board) => vec![hex_card::hex_card(map, board, rules.hex_marks, paper)],
        None => measured_plan::measured_plan(map, rules.markers, unit, paper),
    };
    std::iter::once(front).chain(back).collect()
}

/// The roster, if the faces are those of a squad, and then their cards and tokens.
pub fn unit_sheets(
    faces: &[Face],
    squad: Option<&SquadList>,
    roster: &dyn Roster,
    art: &Art,
    unit: LengthUnit,
    paper: Paper,
) -> Vec<Sheet> {
    let listed = squad.map(|squad| roster::roster_sheets(squad, roster, art, unit, paper));
    let mut sheets = listed.unwrap_or_default();
    sheets.extend(unit_cards::unit_cards(faces, squad, roster, art, paper));
    sheets
}

/// Whether a file of this name holds only one sheet.
pub fn holds_one_sheet(path: &Path) -> bool {
    has_extension(path, &["png"])
}

/// Writes sheets to a file. A PDF has a page for each sheet, an SVG has them one under another, and a
/// PNG is the first. The output is the backup of the file that was replaced.
pub fn write(
    path: &Path,
    title: &str,
    sheets: Vec<Sheet>,
) -> Result<Rendered<Option<Backup>>, Problem> {
    let file = if has_extension(path, &["pdf"]) {
        render::pdf(title, sheets)?
    } else if has_extension(path, &["svg"]) {
        // An SVG is set in the fonts of whatever shows it.
        Rendered {
            output: Sheet::stack(sheets).into_bytes(),
            missing: MissingLetters::default(),
        }
    } else if holds_one_sheet(path) {
        let first = sheets.into_iter().next();
        render::sheet_png(first.ok_or_else(|| Problem::new("there is nothing to print"))?)?
    } else {
        return Err(Problem::in_file(
            path.display(),
            "the name must end in .pdf or .svg, or in .png for one page",
        ));
    };
    file.and_then(|bytes| store(path, bytes))
}
