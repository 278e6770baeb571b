//! `sandtable odds`: the exact odds of a Nebula attack.

use serde_json::json;

use super::Answer;
use crate::content::Problem;
use crate::engine::Odds;
use crate::rules::nebula::{Bonus, Effect, Faces, Rolls, Stat, attack_odds_with};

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
    /// How much lower a Hit Die may roll, and still hit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i8).range(-5..=5))]
    accuracy: Option<i8>,
    /// How much more a save needs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=5))]
    pierce: Option<u8>,
    /// Misses are rolled again: all of them, or those on these faces, such as 1 or 1-2
    #[arg(long, value_name = "FACES", num_args = 0..=1, default_missing_value = "1+")]
    reroll_hits: Option<Faces>,
    /// Failed saves are rolled again: all of them, or those on these faces
    #[arg(long, value_name = "FACES", num_args = 0..=1, default_missing_value = "1+")]
    reroll_saves: Option<Faces>,
    /// A hit on these faces, such as 6 or 5+, counts as two
    #[arg(long, value_name = "FACES")]
    extra_hit: Option<Faces>,
    /// A hit on these faces allows no save
    #[arg(long, value_name = "FACES")]
    no_save: Option<Faces>,
}

impl Args {
    fn effects(&self) -> Vec<Effect> {
        let reroll = |rolls, faces: Option<Faces>| Some(Effect::RerollOn(rolls, faces?));
        let critical = |faces: Option<Faces>, bonus| Some(Effect::Critical(faces?, bonus));
        let effects = [
            self.accuracy.map(|by| Effect::Change(Stat::Accuracy, by)),
            self.pierce.map(Effect::Pierce),
            reroll(Rolls::Hits, self.reroll_hits),
            reroll(Rolls::Saves, self.reroll_saves),
            critical(self.extra_hit, Bonus::ExtraHit),
            critical(self.no_save, Bonus::NoSave),
        ];
        effects.into_iter().flatten().collect()
    }
}

pub fn run(args: &Args) -> Result<Answer, Problem> {
    let odds = attack_odds_with(
        args.dice,
        args.defense,
        args.resilience,
        args.cover,
        &args.effects(),
    )
    .map_err(Problem::new)?;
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
