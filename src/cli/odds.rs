//! `sandtable odds`: the exact odds of a Nebula attack.

use serde_json::json;

use super::Answer;
use crate::content::Problem;
use crate::engine::Odds;
use crate::rules::nebula::attack_odds;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The weapon's Hit Dice, up to 100
    #[arg(long)]
    dice: i64,
    /// The target's Defense, 2 to 6
    #[arg(long)]
    defense: i64,
    /// The target's Resilience, 2 to 6, if it has any
    #[arg(long)]
    resilience: Option<i64>,
    /// The target is partly hidden
    #[arg(long)]
    cover: bool,
}

pub fn run(args: &Args) -> Result<Answer, Problem> {
    let odds =
        attack_odds(args.dice, args.defense, args.resilience, args.cover).map_err(Problem::new)?;
    let Odds(chances) = &odds;
    let mut text = "damage  exactly  at least".to_owned();
    for (damage, chance) in chances.iter().enumerate() {
        text += &format!(
            "\n{damage:>6}  {:>6.2}%  {:>7.2}%",
            chance * 100.0,
            odds.at_least(damage) * 100.0
        );
    }
    text += &format!("\nmean damage {:.3}", odds.mean_up_to(usize::MAX));
    Ok(Answer::new(json!({ "damage": chances }), text))
}
