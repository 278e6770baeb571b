//! `sandtable completions`: prints the script with which a shell completes our commands and flags.

use clap_complete::Shell;
use serde_json::json;

use super::Answer;

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "sandtable", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    Answer::new(json!({ "script": script }), script)
}
