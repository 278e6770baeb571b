//! A library of 2,000 cards.

use sandtable::content::{Library, Source};
use sandtable::rules::Rulebooks;

use crate::{median, report, spread, time};

pub fn run(_: &Rulebooks) {
    let ours = Library::built_in();
    let mut large = Library::built_in();
    let faction_of_eight = ours
        .sources
        .iter()
        .find(|source| source.text.contains("name: \"Mire Wardens\""))
        .expect("a faction");
    let copy = |number| {
        Source::new(
            "cards",
            faction_of_eight
                .text
                .replace("Mire Wardens", &format!("Faction {number}")),
        )
    };
    large.sources.extend((0..250).map(copy));

    let turns: Vec<_> = (0..7)
        .map(|_| [&ours, &large].map(|library| time(|| Rulebooks::open(library))))
        .collect();
    let [small, big] = [0, 1].map(|which| median(turns.iter().map(|turn| turn[which]).collect()));
    report(
        "starting with 2,000 more cards",
        format!("{:.0?} longer", big.saturating_sub(small)),
    );

    let rulebooks = Rulebooks::open(&large);
    let query = "poisoned end phase within 6";
    let keys = (1..=query.len())
        .map(|typed| time(|| rulebooks.main().roster().search(&query[..typed]).len()));
    report("a search, after each key", spread(keys.collect()));
}
