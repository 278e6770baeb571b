//! `sandtable import`: turns a mesh into a map, or a spreadsheet into a faction.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use serde_json::json;

use super::Answer;
use crate::content::{
    Home, Library, Problem, SPREADSHEET_EXTENSIONS, ensure_not_an_input, store, unknown_name,
};
use crate::editor::write_map;
use crate::engine::{Spreadsheet, counted};
use crate::geometry::{Length, LengthUnit};
use crate::import::{Fit, Imported, MESH_UNITS, Mesh, Progress, Up, has_extension, unit_named};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// An STL, OBJ, glTF or GLB mesh, or a spreadsheet of cards: XLSX, XLS, ODS or CSV
    file: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE.ron")]
    out: PathBuf,
    /// The unit of the file's numbers: mm, cm, in or m [default: a guess]
    #[arg(long)]
    unit: Option<String>,
    /// The axis that points up in the file [default: a guess]
    #[arg(long, value_parser = ["y", "z"], ignore_case = true)]
    up: Option<String>,
    /// The rule set that a spreadsheet's cards are for [default: the one that its headings suit]
    #[arg(long)]
    rules: Option<String>,
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    if !has_extension(&args.out, &["ron"]) {
        return Err(Problem::in_file(
            args.out.display(),
            "the name must end in .ron",
        ));
    }
    ensure_not_an_input(&args.out, std::slice::from_ref(&args.file))?;
    let is_spreadsheet = has_extension(&args.file, &SPREADSHEET_EXTENSIONS);
    let mut answer = if is_spreadsheet {
        spreadsheet(args, rulebooks)?
    } else {
        mesh(args, rulebooks)?
    };
    // The new file may be in the user's library, and stand in for something there.
    let clashes = Rulebooks::open(&Library::open(&Home::find())).clashes();
    answer
        .warnings
        .extend(clashes.difference(&rulebooks.clashes()).cloned());
    Ok(answer)
}

fn spreadsheet(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    let (rulebook, sheet) = match &args.rules {
        Some(rules) => {
            let rulebook = rulebooks.named(Some(rules))?;
            let sheet = rulebooks.read_spreadsheet_for(&args.file, rulebook)?;
            (rulebook, sheet)
        }
        None => rulebooks.read_spreadsheet(&args.file, rulebooks.main())?,
    };
    let Spreadsheet {
        faction,
        cards,
        warnings,
    } = sheet;
    let backup = store(&args.out, &faction.text)?;
    let text = format!(
        "{} holds {} for {}.",
        args.out.display(),
        counted(cards.len(), "card", "cards"),
        rulebook.title()
    );
    let warnings = warnings.iter().map(Problem::to_string).collect();
    let mut answer = Answer {
        warnings,
        ..Answer::new(json!({ "rules": rulebook.name(), "cards": cards }), text)
    };
    answer.tell_of_backup(backup);
    Ok(answer)
}

fn mesh(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    let scale = args.unit.as_deref().map(inches_in).transpose()?;
    let progress = Progress::default();
    let meshes = [Mesh::read(&args.file, &progress)?];
    let guess = Fit::guess(&meshes);
    let up = args.up.as_ref().map_or(guess.up, |axis| {
        if axis.eq_ignore_ascii_case("y") {
            Up::Y
        } else {
            Up::Z
        }
    });
    let fit = Fit {
        scale: scale.unwrap_or(guess.scale),
        up,
    };
    let mut imported = with_a_bar(&progress, || Imported::new(&meshes, fit, true, &progress))?;
    let name = rulebooks.free_map_name(&imported.map.name, &args.out);
    let renamed = (name != imported.map.name).then(|| {
        format!(
            "The map is named “{name}”, because there is already one named “{}”",
            imported.map.name
        )
    });
    imported.map.name = name;
    let backup = write_map(&args.out, &imported.map)?;

    let [mesh] = &meshes;
    let inches = fit.size(&meshes);
    let unit = MESH_UNITS
        .into_iter()
        .find(|&(_, scale)| scale == fit.scale)
        .map(|(symbol, _)| symbol);
    let axis = if up == Up::Y { "y" } else { "z" };
    let reading = match unit {
        Some(unit) => format!("read as {unit}"),
        None => "in no usual unit and scaled to fit".to_owned(),
    };
    let sides = inches
        .to_array()
        .map(|side| LengthUnit::Inches.show_to(Length::from_inches(side), 2));
    let text = format!(
        "{} triangles, {} with {axis} up, make a piece of {}.\nIt has {}, within {} of the mesh, and is in {}.",
        mesh.count,
        reading,
        sides.join(" × "),
        counted(imported.blocks, "block", "blocks"),
        LengthUnit::Inches.show_to(imported.tolerance, 3),
        args.out.display(),
    );
    let json = json!({
        "triangles": mesh.count, "size": mesh.size().to_array(), "unit": unit, "up": axis,
        "inches": inches.to_array(), "blocks": imported.blocks, "tolerance": imported.tolerance.as_inches(),
    });
    let mut answer = Answer::new(json, text);
    answer.warnings.extend(renamed);
    answer.tell_of_backup(backup);
    Ok(answer)
}

fn inches_in(unit: &str) -> Result<f64, Problem> {
    unit_named(unit).ok_or_else(|| {
        Problem::new(unknown_name(
            "unit",
            unit,
            &MESH_UNITS.map(|(symbol, _)| symbol),
        ))
    })
}

/// Does some work while another thread draws its progress in the terminal.
fn with_a_bar<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let bar = ProgressBar::new(100);
    let (running, ended) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(100))
                == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
            {
                bar.set_position((progress.share() * 100.0) as u64);
            }
            bar.finish_and_clear();
        });
        // Dropping the sender stops the bar, even if the work panics.
        let _running = running;
        work()
    })
}
