//! `sandtable list`: lists the built-in content and the user's own.

use serde_json::json;

use super::Answer;
use crate::content::{Kind, Problem};
use crate::engine::{Listing, OptionKind, Rulebook};
use crate::rules::Rulebooks;
use crate::sight_rules::{SightRules, presets};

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
    SightRules,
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
            What::SightRules => return Ok(sight_rules(&rulebooks.sight_rules)),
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

/// These belong to no rule set.
fn sight_rules(rules: &SightRules) -> Answer {
    let presets = presets().iter();
    let built_in = presets.map(|preset| (rules.id_of_preset(preset), preset, None));
    let own = rules.own.iter();
    let own = own.map(|own| (own.rule.id.clone(), &own.rule, Some(&own.path)));
    let mut items = Vec::new();
    let mut lines = Vec::new();
    for (id, rule, path) in built_in.chain(own) {
        let mut item = json!({ "id": id, "name": rule.name, "summary": rule.summary() });
        if let Some(disclaimer) = rule.disclaimer() {
            item["style"] = disclaimer.into();
        }
        if let Some(path) = path {
            item["file"] = path.display().to_string().into();
        }
        items.push(item);
        lines.push(format!("{id:<14} {}\n  {}", rule.title(), rule.summary()));
    }
    Answer::new(json!({ "items": items }), lines.join("\n"))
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
