//! `sandtable edit`: opens the map editor.

use super::Opening;
use crate::content::Problem;
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A map's name or file [default: an empty table, or your unsaved work]
    pub map: Option<String>,
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Opening, Problem> {
    args.map
        .as_deref()
        .map(|name| rulebooks.map_to_edit(name))
        .transpose()
        .map(Opening::Editor)
}
