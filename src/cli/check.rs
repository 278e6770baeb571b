//! `sandtable check`: validates files, and reports each fault with its line.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Answer;
use crate::content::{Kind, Library, Problem, SPREADSHEET_EXTENSIONS, Source};
use crate::engine::Findings;
use crate::import::{Fit, Imported, MESH_EXTENSIONS, Mesh, Progress, has_extension};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// The files to check: ours, meshes or spreadsheets. A squad may use the factions among them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

enum Input {
    Text(Source),
    /// A mesh that can be imported. It has no bearing on other files, so only its warnings are kept.
    Mesh(Vec<Problem>),
    /// A spreadsheet is read once the rule sets are open, since their columns decide how.
    Spreadsheet,
}

impl Input {
    fn read(file: &Path) -> Result<Self, Problem> {
        // Notepad saves one of our own files as `map.txt`, unless it is told not to.
        let is_ours = || Source::read(file).is_ok_and(|source| source.kind().is_ok());
        if has_extension(file, &SPREADSHEET_EXTENSIONS)
            && !(has_extension(file, &["txt"]) && is_ours())
        {
            return Ok(Self::Spreadsheet);
        }
        if !has_extension(file, &MESH_EXTENSIONS) {
            return Source::read(file).map(Self::Text);
        }
        let progress = Progress::default();
        let meshes = [Mesh::read(file, &progress)?];
        let imported = Imported::new(&meshes, Fit::guess(&meshes), true, &progress)?;
        Ok(Self::Mesh(
            imported.warnings.iter().map(Problem::new).collect(),
        ))
    }
}

pub fn run(args: &Args, mut library: Library) -> Answer {
    let inputs: Vec<_> = args.files.iter().map(|file| Input::read(file)).collect();
    for input in &inputs {
        if let Ok(Input::Text(source)) = input
            && source.kind() == Ok(Kind::Faction)
        {
            library.sources.push(source.clone());
        }
    }
    let rulebooks = Rulebooks::open(&library);

    let mut files = Vec::new();
    let mut lines = Vec::new();
    let mut ok = true;
    for (file, input) in args.files.iter().zip(inputs) {
        let Findings { errors, warnings } = match input {
            Ok(Input::Text(source)) => rulebooks.check(&source),
            Ok(Input::Spreadsheet) => rulebooks.check_spreadsheet(file),
            Ok(Input::Mesh(warnings)) => Findings {
                errors: Vec::new(),
                warnings,
            },
            Err(problem) => Findings {
                errors: vec![problem],
                warnings: Vec::new(),
            },
        };
        let words =
            |problems: &[Problem]| problems.iter().map(Problem::to_string).collect::<Vec<_>>();
        let name = file.display().to_string();
        files.push(
            json!({ "file": name, "ok": errors.is_empty(), "errors": words(&errors), "warnings": words(&warnings) }),
        );
        lines.extend(errors.iter().map(|error| error.report(false)));
        lines.extend(warnings.iter().map(|warning| warning.report(true)));
        if errors.is_empty() {
            lines.push(format!("{name}: ok"));
        }
        ok &= errors.is_empty();
    }
    Answer {
        ok,
        ..Answer::new(json!({ "files": files }), lines.join("\n"))
    }
}
