//! `sandtable export`: writes a map card or unit cards to print, or a faction as a spreadsheet.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::Answer;
use super::args::inputs;
use crate::content::{
    Home, Kind, Library, Problem, SPREADSHEET_EXTENSIONS, Source, ensure_not_an_input, store,
};
use crate::engine::{Rulebook, SquadList, counted};
use crate::geometry::LengthUnit;
use crate::import::{Art, has_extension};
use crate::print::{self, Paper, Sheet, map_card, unit_sheets};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// The name or the file of a map, a squad or a faction
    what: String,
    /// The file to write: .pdf, .svg or .png, and for a faction also .xlsx or .csv
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_parser = ["a4", "letter"], default_value = "a4", ignore_case = true)]
    paper: String,
    /// The unit of the lengths [default: a map's own, or inches]
    #[arg(long, value_parser = ["in", "cm"], ignore_case = true)]
    unit: Option<String>,
    /// Write only this page, counting from 1 [default: every page, but for a PNG the first]
    #[arg(long, value_name = "N")]
    page: Option<NonZeroUsize>,
}

impl Args {
    /// What the name can stand for, the likeliest first.
    fn kinds(&self) -> &'static [Kind] {
        if has_extension(&self.out, &SPREADSHEET_EXTENSIONS) {
            &[Kind::Faction]
        } else {
            &[Kind::Map, Kind::Squad, Kind::Faction]
        }
    }
}

pub fn notes(args: &Args, rulebooks: &Rulebooks) -> BTreeSet<String> {
    let mut notes = rulebooks.notes_on_name(args.kinds(), &args.what);
    if let Some(lineup) = rulebooks
        .owner(args.kinds(), &args.what)
        .and_then(|rulebook| rulebook.lineup(&args.what).ok())
    {
        notes.extend(lineup.cards.into_iter().filter_map(|card| card.stands_in));
    }
    notes
}

pub fn run(args: &Args, library: &Library, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    ensure_not_an_input(&args.out, &inputs(library, [&args.what]))?;
    let wanted = if args.kinds().len() > 1 {
        "map, squad or faction"
    } else {
        "faction"
    };
    let rulebook = rulebooks.find_owner(wanted, args.kinds(), &args.what)?;
    let file = args.out.display().to_string();

    if has_extension(&args.out, &SPREADSHEET_EXTENSIONS) {
        let table = rulebook.roster().write_spreadsheet(&args.what)?;
        let backup = store(&args.out, table.to_file(&args.out)?)?;
        let mut answer = Answer::new(json!({ "file": file }), format!("The cards are in {file}."));
        answer.tell_of_backup(backup);
        return Ok(answer);
    }

    let paper = if args.paper.eq_ignore_ascii_case("a4") {
        Paper::A4
    } else {
        Paper::Letter
    };
    let unit = args.unit.as_ref().map(|unit| {
        if unit.eq_ignore_ascii_case("cm") {
            LengthUnit::Centimeters
        } else {
            LengthUnit::Inches
        }
    });
    let is_file = Path::new(&args.what).is_file() || has_extension(args.what.as_ref(), &["ron"]);
    let as_map = rulebook.map(&args.what);
    let as_cards = rulebook
        .roster()
        .cards_of(&args.what, unit.unwrap_or_default());
    let (title, sheets) = match (as_map, as_cards) {
        (Ok(map), _) => {
            let unit = unit.unwrap_or(map.file.units);
            let sheets = map_card(&map, &rulebook.map_rules(), unit, paper);
            (map.file.name.clone(), sheets)
        }
        (_, Ok((name, faces))) if !faces.is_empty() => {
            let home = Home::find();
            for warning in Art(&home).missing_pictures(&faces) {
                eprintln!("warning: {warning}");
            }
            let squad = squad_list(rulebook, &args.what);
            let unit = unit.unwrap_or_default();
            let roster = rulebook.roster();
            let sheets = unit_sheets(&faces, squad.as_ref(), roster, &Art(&home), unit, paper);
            (name, sheets)
        }
        (_, Ok((name, _))) => return Err(Problem::new(format!("{name} has no cards"))),
        (Err(as_map), Err(as_cards)) if is_file => {
            let is_map = Source::read(args.what.as_ref())?.kind()? == Kind::Map;
            return Err(if is_map { as_map } else { as_cards });
        }
        (_, Err(problem)) => return Err(problem),
    };

    write(args, &title, sheets)
}

/// Writes the pages that are asked for.
fn write(args: &Args, title: &str, mut sheets: Vec<Sheet>) -> Result<Answer, Problem> {
    let file = args.out.display().to_string();
    let total = sheets.len();
    let all = counted(total, "page", "pages");
    let first = print::holds_one_sheet(&args.out).then_some(1);
    let said = match args.page.map(usize::from).or(first) {
        None => format!("{title} is in {file}, on {all}."),
        Some(page) if page > total => {
            return Err(Problem::new(format!("{title} has only {all}")));
        }
        Some(page) => {
            sheets = vec![sheets.swap_remove(page - 1)];
            let hint = if args.page.is_none() && total > 1 {
                " --page chooses another."
            } else {
                ""
            };
            format!("{title} is in {file}: page {page} of {total}.{hint}")
        }
    };
    let json = json!({ "file": file, "pages": sheets.len(), "total_pages": total });
    let mut answer = Answer::new(json, said);
    let printed = print::write(&args.out, title, sheets)?;
    answer.warnings.extend(printed.missing.warning());
    answer.tell_of_backup(printed.output);
    Ok(answer)
}

/// The squad of this name or in this file, unless that is a faction.
fn squad_list(rulebook: &dyn Rulebook, what: &str) -> Option<SquadList> {
    if Path::new(what).is_file() {
        return SquadList::load(&Source::read(what.as_ref()).ok()?).ok();
    }
    let listing = rulebook.listing(Kind::Squad, what)?;
    let mut squads = rulebook.roster().squads().iter();
    squads.find(|squad| squad.name == listing.name).cloned()
}
