//! `sandtable sight`

use serde_json::json;

use super::Answer;
use super::args::{body, lengths, point};
use crate::content::Problem;
use crate::geometry::Point;
use crate::geometry::sight::{self, Habit, Smoke};
use crate::rules::Rulebooks;
use crate::rules::nebula::SMOKE_DIAMETER;

#[derive(clap::Args)]
pub struct Args {
    /// A map's name or file
    map: String,
    /// Where the centre of the shooter's base stands
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    from: String,
    /// Where the centre of the target's base stands
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    to: String,
    /// The diameter of the shooter's base [default: 1in]
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    from_base: Option<String>,
    /// The shooter's height [default: 1.25in]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    from_height: Option<String>,
    /// The diameter of the target's base [default: 1in]
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    to_base: Option<String>,
    /// The target's height [default: 1.25in]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    to_height: Option<String>,
    /// A Nebula smoke marker; may be given several times
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    smoke: Vec<String>,
}

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let map = books.main().map(&args.map)?;
    let (terrain, unit, habit) = (&map.terrain, map.file.units, Habit::default());
    let from = body("--from-", args.from_base.as_deref(), args.from_height.as_deref(), unit)?
        .at(point("--from", &args.from, unit)?);
    let to =
        body("--to-", args.to_base.as_deref(), args.to_height.as_deref(), unit)?.at(point("--to", &args.to, unit)?);
    let mut smoke = Vec::new();
    for text in &args.smoke {
        let [x, y] = lengths("--smoke", "X,Y, such as 12,12", text, unit)?;
        smoke.extend(Smoke::new(Point::new(x, y, Default::default()), SMOKE_DIAMETER));
    }

    let sight = sight::between(terrain, &smoke, from, to, habit);
    let (verdict, distance, blockers) = (habit.verdict(sight.visible), from.distance(to), sight.blocker_names(terrain));
    let mut text = format!(
        "{}: {} of the target is visible, {} away",
        verdict.word(),
        habit.percent(sight.visible),
        unit.show_to(distance, 2)
    );
    if !blockers.is_empty() {
        text += &format!("\nhidden by: {}", blockers.join(", "));
    }
    let json = json!({
        "verdict": verdict.word(),
        "visible": sight.visible,
        "distance": unit.number(distance),
        "unit": unit.symbol(),
        "blockers": blockers,
    });
    Ok(Answer::new(json, text))
}
