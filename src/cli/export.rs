//! `sandtable export`

use std::path::PathBuf;

use serde_json::json;

use super::Answer;
use crate::content::Problem;
use crate::geometry::Unit;
use crate::print::{self, Paper, map_card};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A map's name or file
    what: String,
    /// The file to write: .pdf or .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_parser = ["a4", "letter"], default_value = "a4", ignore_case = true)]
    paper: String,
    /// The unit of the measurements [default: the map's own]
    #[arg(long, value_parser = ["in", "cm"], ignore_case = true)]
    unit: Option<String>,
}

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let paper = if args.paper.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter };
    let unit =
        args.unit.as_ref().map(|unit| if unit.eq_ignore_ascii_case("cm") { Unit::Centimeters } else { Unit::Inches });
    let map = books.main().map(&args.what)?;
    let sheets = map_card(&map, books.for_map(&map).mapping().markers, unit.unwrap_or(map.file.units), paper);
    let (file, pages) = (args.out.display().to_string(), sheets.len());
    print::write(&args.out, &map.file.name, sheets)?;
    Ok(Answer::new(
        json!({ "file": file, "pages": pages }),
        format!("{} is in {file}, on {pages} pages.", map.file.name),
    ))
}
