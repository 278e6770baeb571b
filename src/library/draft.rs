//! A card in the card editor.

use std::path::PathBuf;
use std::sync::Arc;

use super::GameCard;
use super::factions::{FactionFile, Holding, key, put};
use crate::content::{Backup, Home, Problem, name_key};
use crate::engine::figure::CardArt;
use crate::engine::{CardDraft, Face, Fields};
use crate::geometry::LengthUnit;

/// A card that is being edited, and the card that it began as, if any.
pub struct Draft<C> {
    card: C,
    origin: Option<Origin>,
}

/// The card that a draft began as.
struct Origin {
    /// The name keys of the card's faction and its label.
    listed: [String; 2],
    /// The name keys of the card's faction and its own name.
    stored: [String; 2],
    /// The user's file that holds the card.
    path: Option<PathBuf>,
}

impl<C: GameCard> Draft<C> {
    pub fn new(faction: &str) -> Self {
        let mut card = C::blank();
        *card.faction_mut() = faction.into();
        Self { card, origin: None }
    }

    /// A card that has lost its name to another is opened under its label, so that saving it ends
    /// the clash.
    pub fn of(holding: &Holding<C>) -> Self {
        let mut card = C::clone(&holding.card);
        card.name_mut().clone_from(&holding.label.text);
        let origin = Origin {
            listed: key(&card),
            stored: key(&*holding.card),
            path: holding.path.clone(),
        };
        // A displaced built-in card can only be copied, since a user's card already has its name.
        let only_a_copy = holding.label.displaced && holding.path.is_none();
        Self {
            card,
            origin: (!only_a_copy).then_some(origin),
        }
    }
}

impl<C: GameCard> CardDraft for Draft<C> {
    fn fill_in(&mut self, fields: &mut dyn Fields) {
        self.card.fill_in(fields);
    }

    fn face(&self, unit: LengthUnit) -> Face {
        Arc::new(self.card.clone()).face(unit)
    }

    fn faction(&self) -> &str {
        self.card.faction()
    }

    fn art(&mut self) -> CardArt<'_> {
        self.card.art()
    }

    fn fault(&self) -> Option<String> {
        if let Err(fault) = self.card.fault() {
            return Some(fault.cause);
        }
        let lacks_faction = self.faction().trim().is_empty();
        lacks_faction.then(|| "the card needs a faction".into())
    }

    fn duplicate(&mut self) {
        self.origin = None;
        self.card.name_mut().push_str(" copy");
    }

    fn replaces(&self, faction: &str, name: &str) -> bool {
        self.origin
            .as_ref()
            .is_some_and(|origin| origin.listed == [faction, name].map(name_key))
    }

    fn save(&self, home: &Home) -> Result<Option<Backup>, Problem> {
        if let Some(fault) = self.fault() {
            return Err(Problem::new(fault));
        }
        let faction = self.faction().trim();
        let mut card = self.card.clone();
        *card.faction_mut() = faction.into();
        *card.name_mut() = self.card.name().trim().into();

        let own_file = self.origin.as_ref().and_then(|origin| origin.path.clone());
        let path = own_file.unwrap_or_else(|| FactionFile::<C>::path_for(home, faction));
        let stored = self.origin.as_ref().map(|origin| &origin.stored);
        FactionFile::change(&path, faction, |cards: &mut Vec<C>| {
            match cards.iter_mut().find(|other| Some(&key(*other)) == stored) {
                Some(old) => *old = card,
                None => put(cards, card),
            }
        })
    }
}
