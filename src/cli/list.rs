//! `sandtable list`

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

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let chosen = match &args.rules {
        Some(name) => vec![books.named(Some(name))?],
        None => books.all().collect(),
    };
    let (mut items, mut lines) = (Vec::new(), Vec::new());
    for book in chosen {
        let listings = match args.what {
            What::Rules => vec![Listing { name: book.name().into(), summary: options(book), ..Listing::default() }],
            What::Maps => book.list(Kind::Map, None),
            What::Factions => book.list(Kind::Faction, None),
            What::Squads => book.list(Kind::Squad, None),
        };
        if args.rules.is_none() && !matches!(args.what, What::Rules) {
            lines.push(format!("{}{}", if lines.is_empty() { "" } else { "\n" }, book.title().to_uppercase()));
        }
        for listing in listings {
            let mut item = json!({ "name": listing.name, "rules": book.name() });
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

fn options(book: &dyn Rulebook) -> String {
    let lines = book.options().iter().map(|option| {
        let values = match option.kind {
            OptionKind::OneOf(values) => values.iter().map(|value| value.0).collect::<Vec<_>>().join("|"),
            OptionKind::Number { least, most, .. } => format!("{least}..{most}"),
        };
        format!("\n  {:<18} {}", format!("{}={values}", option.key), option.help)
    });
    format!("{} Its options:{}", book.summary(), lines.collect::<String>())
}
