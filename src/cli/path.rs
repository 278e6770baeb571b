//! `sandtable path`

use serde_json::json;

use super::Answer;
use super::args::{body, coordinates, point};
use crate::content::Problem;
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
    /// The base's diameter [default: 1in]
    #[arg(long, allow_hyphen_values = true)]
    base: Option<String>,
    /// The model's height [default: 1.25in]
    #[arg(long, allow_hyphen_values = true)]
    height: Option<String>,
    /// Fall from edges where that is cheaper than climbing down
    #[arg(long)]
    drop: bool,
}

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let map = books.map(&args.map)?;
    let unit = map.file.units;
    let ground = map.terrain.ground(body("--", args.base.as_deref(), args.height.as_deref(), unit)?);
    let (from, to) = (ground.settle(point("--from", &args.from, unit)?), ground.settle(point("--to", &args.to, unit)?));

    let found = match ground.stand(from) {
        Err(obstacle) => Err(format!("a model cannot stand at the start: {}", obstacle.explain(&map.terrain))),
        Ok(()) => ground
            .cheapest(from, to, if args.drop { Descent::Drop } else { Descent::Climb })
            .map_err(|it| it.explain(&map.terrain)),
    };
    let track = match found {
        Ok(track) => track,
        Err(reason) => {
            let json = json!({
                "reachable": false, "reason": reason, "cost": null, "climbed": null, "falls": [], "points": [], "unit": unit.symbol(),
            });
            return Ok(Answer::new(json, format!("Unreachable: {reason}.")));
        }
    };
    let points = if track.stretches.is_empty() { vec![from] } else { track.points() };
    let json = json!({
        "reachable": true,
        "cost": unit.number(track.cost),
        "climbed": unit.number(track.climbed()),
        "falls": track.falls().map(|height| unit.number(height)).collect::<Vec<_>>(),
        "points": points.iter().map(|&point| coordinates(point, unit)).collect::<Vec<_>>(),
        "unit": unit.symbol(),
    });
    let mut text = format!("The move costs {}", unit.show_to(track.cost, 2));
    if track.climbed() > Length::ZERO {
        text += &format!(", of which {} is climbing", unit.show_to(track.climbed(), 2));
    }
    text.extend(track.falls().map(|height| format!(", with a fall of {}", unit.show_to(height, 2))));
    text += ". It goes through:";
    for point in points {
        let [x, y, z] = [point.x, point.y, point.z].map(|length| unit.number(length));
        text += &format!("\n  {x:.2}, {y:.2}, {z:.2}");
    }
    Ok(Answer::new(json, text))
}
