//! A card in the card editor.

use std::path::PathBuf;
use std::sync::Arc;

use super::Design;
use super::factions::{FactionFile, key, put};
use crate::content::{Home, Problem};
use crate::engine::{CardDraft, Face, Fields};
use crate::geometry::Unit;

pub struct Draft<C> {
    card: C,
    /// The card that it began as, and the user's file that that is in.
    origin: Option<([String; 2], Option<PathBuf>)>,
}

impl<C: Design> Draft<C> {
    pub fn new(faction: &str) -> Self {
        let mut card = C::blank();
        *card.names_mut()[0] = faction.into();
        Self { card, origin: None }
    }

    pub fn of(card: &C, path: Option<PathBuf>) -> Self {
        Self { card: card.clone(), origin: Some((key(card), path)) }
    }
}

impl<C: Design> CardDraft for Draft<C> {
    fn fill_in(&mut self, fields: &mut dyn Fields) {
        self.card.fill_in(fields);
    }

    fn face(&self, unit: Unit) -> Face {
        Arc::new(self.card.clone()).face(unit)
    }

    fn faction(&self) -> &str {
        self.card.names()[0]
    }

    fn art(&mut self) -> [&mut Option<String>; 2] {
        self.card.art()
    }

    fn fault(&self) -> Option<String> {
        let homeless = self.faction().trim().is_empty().then(|| "the card needs a faction".into());
        self.card.fault().err().map(|fault| fault.cause).or(homeless)
    }

    fn duplicate(&mut self) {
        self.origin = None;
        self.card.names_mut()[1].push_str(" copy");
    }

    fn replaces(&self, faction: &str, name: &str) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.0 == [faction, name].map(|name| name.trim().to_lowercase()))
    }

    fn save(&self, home: &Home) -> Result<(), Problem> {
        self.fault().map_or(Ok(()), |fault| Err(Problem::new(fault)))?;
        let (mut card, faction) = (self.card.clone(), self.faction().trim());
        card.names_mut().into_iter().for_each(|name| *name = name.trim().into());
        let (was, own_file) = self.origin.clone().unwrap_or_default();
        let path = own_file.unwrap_or_else(|| FactionFile::<C>::path_for(home, faction));
        FactionFile::change(&path, faction, |cards: &mut Vec<C>| {
            match cards.iter_mut().find(|other| key(*other) == was) {
                Some(old) => *old = card,
                None => put(cards, card),
            }
        })
    }
}
