//! `sandtable path`: the cheapest move between two points, by the rules of the map's game.

use serde_json::json;

use super::Answer;
use super::args::{body, check_base, coordinates, point};
use crate::content::Problem;
use crate::engine::{Trip, counted};
use crate::geometry::Length;
use crate::geometry::movement::Descent;
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A map's name or file
    pub map: String,
    /// Where the centre of the base starts
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    from: String,
    /// Where it is to end
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    to: String,
    /// The base: a diameter, or a shape such as 60x35mm [default: 1in]
    #[arg(long, allow_hyphen_values = true)]
    base: Option<String>,
    /// The model's height [default: 1.25in]
    #[arg(long, allow_hyphen_values = true)]
    height: Option<String>,
    /// Fall from edges where that is cheaper than climbing down, in a game where models can fall
    #[arg(long)]
    drop: bool,
    /// Measure freely, in a game that is played either so or on hexes
    #[arg(long)]
    free: bool,
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    let map = rulebooks.map(&args.map)?;
    let unit = map.file.units;
    let rulebook = rulebooks.for_map(&map)?;
    if args.free && map.board.is_some() {
        return Err(Problem::new(format!(
            "--free: {} is played on hexes only",
            rulebook.title()
        )));
    }
    let trip = Trip {
        body: body("--", args.base.as_deref(), args.height.as_deref(), unit)?,
        from: point("--from", &args.from, unit)?,
        to: point("--to", &args.to, unit)?,
        descent: if args.drop {
            Descent::Drop
        } else {
            Descent::Climb
        },
        freely: args.free,
    };
    check_base("--base", trip.body, &rulebook.map_rules())?;
    let way = match (rulebook.map_rules().path)(&map, trip) {
        Ok(way) => way,
        Err(reason) => {
            let json = json!({
                "reachable": false, "reason": reason, "cost": null, "hexes": null, "climbed": null, "falls": [],
                "points": [], "unit": unit.symbol(), "rules": rulebook.name(),
            });
            return Ok(Answer::new(
                json,
                format!("Unreachable by {}'s rules: {reason}.", rulebook.title()),
            ));
        }
    };

    let json = json!({
        "reachable": true,
        "cost": unit.number(way.cost),
        "hexes": way.hexes,
        "climbed": unit.number(way.climbed),
        "falls": way.falls.iter().map(|&height| unit.number(height)).collect::<Vec<_>>(),
        "points": way.points.iter().map(|&point| coordinates(point, unit)).collect::<Vec<_>>(),
        "unit": unit.symbol(),
        "rules": rulebook.name(),
    });

    let cost = match way.hexes {
        Some(hexes) => counted(hexes, "hex", "hexes"),
        None => unit.show_to(way.cost, 2),
    };
    let mut text = format!(
        "By {}'s rules, {}, the move costs {cost}",
        rulebook.title(),
        way.mover
    );
    if way.climbed > Length::ZERO {
        text += &format!(
            ", with {} of climbing up and down",
            unit.show_to(way.climbed, 2)
        );
    }
    for &height in &way.falls {
        text += &format!(", with a fall of {}", unit.show_to(height, 2));
    }
    text += ". It goes through:";
    for point in way.points {
        let [x, y, z] = [point.x, point.y, point.z].map(|length| unit.number(length));
        text += &format!("\n  {x:.2}, {y:.2}, {z:.2}");
    }
    Ok(Answer::new(json, text))
}
