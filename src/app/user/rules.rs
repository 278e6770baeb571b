//! The rule sets, with the maps, cards and squads that were read from the user's folder.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::app::notices::Notice;
use crate::content::{Home, Library};
use crate::engine::{Game, Tone};
use crate::rules::Rulebooks;

/// More new clashes than this get one notice between them.
const MOST_CLASH_NOTICES: usize = 2;

#[derive(Resource, Deref)]
pub struct LoadedRules {
    #[deref]
    rulebooks: Rulebooks,
    /// A sentence on each name that several things in the library share.
    shared_names: BTreeSet<String>,
}

impl LoadedRules {
    pub fn new(rulebooks: Rulebooks) -> Self {
        Self {
            shared_names: rulebooks.clashes(),
            rulebooks,
        }
    }

    pub fn shared_names(&self) -> &BTreeSet<String> {
        &self.shared_names
    }

    /// The title of the game that a battle is played by. The free table is in no rule set's list.
    pub fn title_of(&self, game: &dyn Game) -> &'static str {
        let rulebook = self.named(Some(game.rules()));
        rulebook.map_or("Free table", |rulebook| rulebook.title())
    }

    /// Reads the library again, and warns of each name that several things have come to share.
    pub fn reload(&mut self, home: &Home, commands: &mut Commands) {
        let before = std::mem::replace(self, Self::new(Rulebooks::open(&Library::open(home))));
        let new: Vec<&String> = self.shared_names.difference(&before.shared_names).collect();
        if new.len() > MOST_CLASH_NOTICES {
            let text = format!(
                "{} more names are now shared. The title screen lists what each means.",
                new.len()
            );
            commands.write_message(Notice::lasting(Tone::Caution, text));
            return;
        }
        for clash in new {
            commands.write_message(Notice::lasting(Tone::Caution, format!("{clash}.")));
        }
    }
}
