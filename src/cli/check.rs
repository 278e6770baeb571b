//! `sandtable check`

use std::path::PathBuf;

use serde_json::json;

use super::Answer;
use crate::content::{Kind, Library, Problem, Source};
use crate::engine::Findings;
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// The files to check. A squad may use the factions among them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args, mut library: Library) -> Answer {
    let sources: Vec<_> = args.files.iter().map(|file| Source::read(file)).collect();
    library.sources.extend(sources.iter().flatten().filter(|source| source.kind() == Ok(Kind::Faction)).cloned());
    let books = Rulebooks::open(&library);

    let (mut files, mut lines, mut ok) = (Vec::new(), Vec::new(), true);
    for (file, source) in args.files.iter().zip(sources) {
        let Findings { errors, warnings } = match source {
            Ok(source) => books.check(&source),
            Err(problem) => Findings { errors: vec![problem], warnings: Vec::new() },
        };
        let words = |problems: &[Problem]| problems.iter().map(Problem::to_string).collect::<Vec<_>>();
        let name = file.display().to_string();
        files.push(
            json!({ "file": name, "ok": errors.is_empty(), "errors": words(&errors), "warnings": words(&warnings) }),
        );
        lines.extend(
            errors.iter().map(|error| error.report(false)).chain(warnings.iter().map(|warning| warning.report(true))),
        );
        if errors.is_empty() {
            lines.push(format!("{name}: ok"));
        }
        ok &= errors.is_empty();
    }
    Answer { ok, ..Answer::new(json!({ "files": files }), lines.join("\n")) }
}
