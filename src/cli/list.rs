//! `sandtable list`: lists the built-in content and the user's own.

use serde_json::json;

use super::Answer;
use crate::content::{Kind, Problem};
use crate::engine::{Listing, OptionKind, Rulebook};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    what: What,
    /// Only those of this rule set
    #[arg(long)]
    rules: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    Rules,
    Maps,
    Factions,
    Squads,
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    let chosen = match &args.rules {
        Some(name) => vec![rulebooks.named(Some(name))?],
        None => rulebooks.all().collect(),
    };
    let mut items = Vec::new();
    let mut lines = Vec::new();
    for rulebook in chosen {
        let listings = match args.what {
            What::Rules => {
                vec![Listing {
                    name: rulebook.name().into(),
                    summary: options(rulebook),
                    ..Listing::default()
                }]
            }
            What::Maps => rulebook.list(Kind::Map, None),
            What::Factions => rulebook.list(Kind::Faction, None),
            What::Squads => rulebook.list(Kind::Squad, None),
        };
        if args.rules.is_none() && !matches!(args.what, What::Rules) {
            let gap = if lines.is_empty() { "" } else { "\n" };
            lines.push(format!("{gap}{}", rulebook.title().to_uppercase()));
        }
        for listing in listings {
            let mut item = json!({ "name": listing.name, "rules": rulebook.name() });
            if let Some(path) = &listing.path {
                item["file"] = path.display().to_string().into();
            }
            if let Some(cards) = listing.cards {
                item["cards"] = cards.into();
            }
            items.push(item);
            lines.push(format!("{:<20} {}", listing.name, listing.summary));
        }
    }
    Ok(Answer::new(json!({ "items": items }), lines.join("\n")))
}

fn options(rulebook: &dyn Rulebook) -> String {
    let lines = rulebook.options().iter().map(|option| {
        let values = match option.kind {
            OptionKind::OneOf(values) => values
                .iter()
                .map(|&(value, _)| value)
                .collect::<Vec<_>>()
                .join("|"),
            OptionKind::Number { least, most, .. } => format!("{least}..{most}"),
        };
        format!(
            "\n  {:<18} {}",
            format!("{}={values}", option.key),
            option.help
        )
    });
    format!(
        "{} Its options:{}",
        rulebook.summary(),
        lines.collect::<String>()
    )
}
