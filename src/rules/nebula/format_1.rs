//! How Nebula's state in a save of format 1 differs from that in format 2.

use serde::Deserialize;

use crate::content::{Migration, MigrationError, Stored};

#[derive(Deserialize)]
struct Save<'a> {
    #[serde(borrow)]
    state: Battle<'a>,
}

#[derive(Deserialize)]
struct Battle<'a> {
    /// The next step was the last.
    #[serde(borrow)]
    agenda: Vec<&'a Stored>,
    #[serde(borrow, default)]
    overruled: Option<&'a Stored>,
}

/// The referee's verdicts on sight were a bare list of these.
#[derive(Deserialize)]
struct SightRuling<'a> {
    #[serde(borrow)]
    from: &'a Stored,
    #[serde(borrow)]
    to: &'a Stored,
    #[serde(borrow)]
    verdict: &'a Stored,
}

pub(super) fn migrate(migration: &mut Migration) -> Result<(), MigrationError> {
    let Save { state } = migration.read()?;
    for (place, step) in state.agenda.iter().zip(state.agenda.iter().rev()) {
        migration.replace(place, step.get_ron());
    }

    if let Some(list) = state.overruled
        && let Some(rulings) = Migration::read_part::<Vec<SightRuling>>(list)
    {
        let triples: Vec<String> = rulings
            .iter()
            .map(|SightRuling { from, to, verdict }| format!("({from}, {to}, {verdict})"))
            .collect();
        migration.replace(list, format!("([{}])", triples.join(", ")));
    }
    Ok(())
}
