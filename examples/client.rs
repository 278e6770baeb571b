//! Plays a battle against the `quick` bot through `sandtable play --json`, always by the first
//! option.
//!
//! ```sh
//! cargo build && cargo run --example client -- target/debug/sandtable
//! ```

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

/// Returns the outcome.
pub fn play(mut sandtable: Command) -> Result<Value, Box<dyn std::error::Error>> {
    sandtable.args(["play", "--json", "--bots", "human,quick", "--seed", "1"]);
    let mut program = sandtable
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut answers = program.stdin.take().ok_or("no pipes")?;
    let questions = program.stdout.take().ok_or("no pipes")?;
    let mut outcome = Value::Null;
    for line in BufReader::new(questions).lines() {
        let message: Value = serde_json::from_str(&line?)?;
        for event in message["events"].as_array().into_iter().flatten() {
            println!("{}", event["text"].as_str().unwrap_or_default());
        }
        if let Some(error) = message["error"].as_str() {
            return Err(error.into());
        } else if let Some(options) = message["options"].as_array() {
            writeln!(answers, "{}", options[0])?;
        } else {
            outcome = message["outcome"].clone();
        }
    }
    program.wait()?;
    Ok(outcome)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = std::env::args().nth(1).unwrap_or("sandtable".into());
    println!("{}", play(Command::new(program))?);
    Ok(())
}
