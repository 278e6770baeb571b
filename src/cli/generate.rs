//! `sandtable generate`: lays out a fair table, and writes it as a map.

use std::path::PathBuf;

use serde_json::json;

use super::Answer;
use crate::content::{Problem, ensure_not_an_input};
use crate::editor::write_map;
use crate::engine::{Rulebook, counted};
use crate::generator::{Density, Layout, Pairing, Request, Side, generate};
use crate::geometry::{DVec2, Length, LengthUnit};
use crate::import::has_extension;
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// The rule set [default: that of --pieces, or nebula]
    #[arg(long)]
    rules: Option<String>,
    /// A map whose pieces are each used once. Those that it locks stay put [default: our terrain]
    #[arg(long, value_name = "MAP")]
    pub pieces: Option<String>,
    /// How many players the table is for: 2, or in Nebula up to 4 [default: as --pieces, or 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// How one half of the table answers the other
    #[arg(long, value_enum, default_value = "half-turn", ignore_case = true)]
    symmetry: SymmetryFlag,
    /// How much of our terrain is used
    #[arg(long, value_enum, default_value = "normal", ignore_case = true)]
    #[arg(conflicts_with = "pieces")]
    density: DensityFlag,
    /// The table's width and length, such as 25x35 or 90x120cm [default: the game's usual table]
    #[arg(long, value_name = "WxL")]
    size: Option<String>,
    /// The same seed always gives the same map
    #[arg(long)]
    seed: u64,
    /// The map file to write
    #[arg(long, value_name = "MAP.ron")]
    out: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SymmetryFlag {
    HalfTurn,
    Mirror,
    None,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DensityFlag {
    Sparse,
    Normal,
    Dense,
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    if !has_extension(&args.out, &["ron"]) {
        let cause = "the name must end in .ron";
        return Err(Problem::in_file(args.out.display(), cause));
    }
    let (rulebook, mut request) = match &args.pieces {
        Some(name) => from_pieces(name, args, rulebooks)?,
        None => {
            let rulebook = rulebooks.named(args.rules.as_deref())?;
            (rulebook, Request::usual(&rulebook.map_rules()))
        }
    };
    if let Some(players) = args.players {
        request.seat(players, &rulebook.map_rules());
    }
    request.seed = args.seed;
    request.pairing = match args.symmetry {
        SymmetryFlag::HalfTurn => Pairing::HalfTurn,
        SymmetryFlag::Mirror => Pairing::Mirror,
        SymmetryFlag::None => Pairing::None,
    };
    request.density = match args.density {
        DensityFlag::Sparse => Density::Sparse,
        DensityFlag::Normal => Density::Normal,
        DensityFlag::Dense => Density::Dense,
    };
    if let Some(size) = &args.size {
        request.size = table_size(size, request.unit)?;
    }

    let layout = generate(&request, &rulebook.map_rules())?;
    let backup = write_map(&args.out, &layout.map.file)?;
    let mut answer = Answer::new(to_json(&layout, args), to_text(&layout, args));
    answer.warnings = layout.shortcomings;
    answer.tell_of_backup(backup);
    Ok(answer)
}

fn from_pieces<'a>(
    name: &str,
    args: &Args,
    rulebooks: &'a Rulebooks,
) -> Result<(&'a dyn Rulebook, Request), Problem> {
    let (source, path) = rulebooks.map_to_edit(name)?;
    ensure_not_an_input(&args.out, path.as_slice())?;
    let rulebook = match &args.rules {
        Some(rules) => rulebooks.named(Some(rules))?,
        None => rulebooks.for_map(&source)?,
    };
    let request = Request::rearranging(&source, &rulebook.map_rules());
    Ok((rulebook, request))
}

/// Reads `25x35`, in inches. A unit after the second number alone counts for both.
fn table_size(text: &str, unit: LengthUnit) -> Result<DVec2, Problem> {
    let wrong = |cause: String| {
        Problem::new(format!(
            "--size takes a width and a length, such as 25x35: {cause}"
        ))
    };
    let Some((width, length)) = text.split_once(['x', 'X', '×']) else {
        return Err(wrong(format!("`{text}` has no x")));
    };
    let suffix = length.trim_start_matches(|sign: char| sign.is_ascii_digit() || sign == '.');
    let width = match width.trim().parse::<f64>() {
        Ok(_) => format!("{width}{suffix}"),
        Err(_) => width.into(),
    };
    let read = |side: &str| Length::parse(side, unit).map(Length::as_inches);
    Ok(DVec2::new(
        read(&width).map_err(wrong)?,
        read(length).map_err(wrong)?,
    ))
}

fn to_json(layout: &Layout, args: &Args) -> serde_json::Value {
    let file = &layout.map.file;
    let side = |side: &Side| {
        json!({
            "name": side.name,
            "walk": side.walk.map(|walk| file.units.number(walk)),
            "exposure": side.exposure,
            "cover": side.cover,
        })
    };
    json!({
        "file": args.out.display().to_string(),
        "name": file.name,
        "rules": file.rules,
        "seed": args.seed,
        "size": file.size,
        "unit": file.units.symbol(),
        "pieces": layout.pieces,
        "sides": layout.sides.iter().map(side).collect::<Vec<_>>(),
        "lanes": layout.lanes,
        "warnings": layout.shortcomings,
    })
}

fn to_text(layout: &Layout, args: &Args) -> String {
    let file = &layout.map.file;
    let mut text = format!(
        "Wrote {} to {}: {}, {} from zone to zone.\n\n{:12}{:>9}{:>10}{:>7}",
        file.name,
        args.out.display(),
        counted(layout.pieces, "piece", "pieces"),
        counted(layout.lanes, "open lane", "open lanes"),
        "",
        "walk",
        "exposure",
        "cover",
    );
    for side in &layout.sides {
        let walk = side.walk.map(|walk| file.units.show_to(walk, 1));
        text += &format!(
            "\n{:12}{:>9}{:>9.0}%{:>6.0}%",
            side.name,
            walk.unwrap_or("no way".into()),
            side.exposure * 100.0,
            side.cover * 100.0,
        );
    }
    text
}
