//! `sandtable import`: turns a mesh into a map, or a spreadsheet into a faction.

use std::fmt;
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
    /// An STL, 3MF, OBJ, glTF or GLB mesh, or a spreadsheet of cards: XLSX, XLS, ODS or CSV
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
    /// Multiplies the size that the unit gives, as a slicer does: 1.5 or 150%
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true)]
    scale: Option<String>,
    /// Scales the mesh evenly to this height: in inches, unless you follow it with mm or cm
    #[arg(
        long,
        value_name = "H",
        allow_hyphen_values = true,
        conflicts_with = "scale"
    )]
    height: Option<String>,
    /// Makes a piece of each loose part, such as those of a print plate
    #[arg(long)]
    split: bool,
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
    if args.scale.is_some() || args.height.is_some() || args.split {
        return Err(Problem::new(
            "--scale, --height and --split are for a mesh, and this is a spreadsheet",
        ));
    }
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
    let choices = Choices::of(args)?;
    let progress = Progress::default();
    let (mesh, reading, mut imported) = with_a_bar(&progress, || {
        let mesh = progress.stage(0.0..0.15, || Mesh::read(&args.file, &progress))?;
        let reading = choices.reading(&mesh)?;
        let import = |meshes: &[Mesh]| {
            progress.stage(0.25..1.0, || {
                Imported::new(meshes, reading.fit, true, &progress)
            })
        };
        let imported = if args.split {
            import(&progress.stage(0.15..0.25, || mesh.parts(&progress))?)?
        } else {
            import(std::slice::from_ref(&mesh))?
        };
        Ok::<_, Problem>((mesh, reading, imported))
    })?;

    let name = rulebooks.free_map_name(mesh.map_name(), &args.out);
    if name != mesh.map_name() {
        imported.warnings.push(format!(
            "The map is named “{name}”, because there is already one named “{}”",
            mesh.map_name()
        ));
    }
    imported.map.name = name;
    let backup = write_map(&args.out, &imported.map)?;

    let inches = reading.fit.size(std::slice::from_ref(&mesh));
    let show = |length: Length, decimals| LengthUnit::Inches.show_to(length, decimals);
    let sides = inches
        .to_array()
        .map(|side| show(Length::from_inches(side), 2));
    let pieces = imported.map.terrain.len();
    let made = match pieces {
        1 => "a piece of".to_owned(),
        _ => format!("{pieces} pieces that together measure"),
    };
    let text = format!(
        "{} triangles, {reading}, make {made} {}.\n\
         {} are kept, within {} of the mesh. Models move over {}, within {} of those.\n\
         The map is in {}.",
        mesh.count,
        sides.join(" × "),
        imported.kept,
        show(imported.error, 3),
        counted(imported.blocks, "block", "blocks"),
        show(imported.tolerance, 3),
        args.out.display(),
    );
    let json = json!({
        "triangles": mesh.count,
        "size": mesh.size().to_array(),
        "unit": reading.symbol(),
        "up": reading.axis(),
        "inches": inches.to_array(),
        "pieces": pieces,
        "kept": imported.kept,
        "error": imported.error.as_inches(),
        "blocks": imported.blocks,
        "tolerance": imported.tolerance.as_inches(),
        "warnings": imported.warnings,
    });
    let mut answer = Answer::new(json, text);
    answer.warnings = imported.warnings;
    answer.tell_of_backup(backup);
    Ok(answer)
}

/// What the flags say of a mesh. They are checked before the file is read, which can take a while.
struct Choices {
    /// The inches in the file's unit.
    unit: Option<f64>,
    up: Option<Up>,
    factor: Option<f64>,
    height: Option<Length>,
}

/// How a mesh's numbers are taken.
struct Reading {
    /// The inches in the file's unit.
    unit: f64,
    /// That unit, scaled as the flags ask.
    fit: Fit,
}

impl Choices {
    fn of(args: &Args) -> Result<Self, Problem> {
        let axis = |name: &str| {
            if name.eq_ignore_ascii_case("y") {
                Up::Y
            } else {
                Up::Z
            }
        };
        Ok(Self {
            unit: args.unit.as_deref().map(inches_in).transpose()?,
            up: args.up.as_deref().map(axis),
            factor: args.scale.as_deref().map(factor).transpose()?,
            height: args.height.as_deref().map(height).transpose()?,
        })
    }

    fn reading(&self, mesh: &Mesh) -> Result<Reading, Problem> {
        let meshes = std::slice::from_ref(mesh);
        let guess = Fit::guess(meshes);
        let unit = self.unit.unwrap_or(guess.scale);
        let mut fit = Fit {
            scale: unit * self.factor.unwrap_or(1.0),
            up: self.up.unwrap_or(guess.up),
        };
        if let Some(height) = self.height {
            let own = fit.size(meshes).z;
            if own == 0.0 {
                return Err(Problem::new(format!(
                    "--height: {} is flat, so it has no height to scale; use --scale or another --up",
                    mesh.name
                )));
            }
            fit.scale *= height.as_inches() / own;
        }
        Ok(Reading { unit, fit })
    }
}

impl Reading {
    fn symbol(&self) -> Option<&'static str> {
        let mut units = MESH_UNITS.into_iter();
        let (symbol, _) = units.find(|&(_, inches)| inches == self.unit)?;
        Some(symbol)
    }

    fn axis(&self) -> &'static str {
        match self.fit.up {
            Up::Y => "y",
            Up::Z => "z",
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.symbol() {
            Some(unit) => write!(formatter, "read as {unit}")?,
            None => write!(formatter, "in no usual unit and scaled to fit")?,
        }
        write!(formatter, " with {} up", self.axis())?;
        if self.fit.scale != self.unit {
            let percent = 100.0 * self.fit.scale / self.unit;
            write!(formatter, " and scaled to {percent:.1}%")?;
        }
        Ok(())
    }
}

fn factor(text: &str) -> Result<f64, Problem> {
    let factor = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    let is_sound = |factor: &f64| factor.is_finite() && *factor > 0.0;
    factor.ok().filter(is_sound).ok_or_else(|| {
        Problem::new(format!(
            "--scale: `{text}` is not a factor above zero; write it like 1.5 or 150%"
        ))
    })
}

fn height(text: &str) -> Result<Length, Problem> {
    let blame = |cause: &str| Problem::new(format!("--height: {cause}"));
    let height = Length::parse(text, LengthUnit::Inches).map_err(|cause| blame(&cause))?;
    if height <= Length::ZERO {
        return Err(blame("a height must be above zero"));
    }
    Ok(height)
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
