//! A card in the card editor.

use std::path::PathBuf;
use std::sync::Arc;

use super::files::{FactionFile, key, put};
use super::{form, roster};
use crate::content::{Home, Problem};
use crate::engine::{CardDraft, Face, Fields};
use crate::geometry::{Body, Length, Unit};
use crate::rules::nebula::{Card, Token, Weapon};

pub struct Draft {
    card: Card,
    /// The card that it began as, and the user's file that that is in.
    origin: Option<([String; 2], Option<PathBuf>)>,
}

impl Draft {
    /// Most printed cards have a move and a weapon, so those are there already.
    pub fn new(faction: &str) -> Self {
        let base = Length::from_inches(25.0 / 25.4);
        let (tokens, attacks) =
            (vec![Token::moving(Length::inches(6))], vec![Weapon::new("Weapon", Length::inches(12), 2)]);
        let plain = Card::plain("", Body { base, height: Card::usual_height(base) });
        Self { card: Card { faction: faction.into(), tokens, attacks, ..plain }, origin: None }
    }

    pub fn of(card: &Card, path: Option<PathBuf>) -> Self {
        Self { card: card.clone(), origin: Some((key(card), path)) }
    }
}

impl CardDraft for Draft {
    fn fill_in(&mut self, fields: &mut dyn Fields) {
        form::card(fields, &mut self.card);
    }

    fn face(&self, unit: Unit) -> Face {
        roster::face(&Arc::new(self.card.clone()), unit)
    }

    fn faction(&self) -> &str {
        &self.card.faction
    }

    fn art(&mut self) -> [&mut Option<String>; 2] {
        [&mut self.card.picture, &mut self.card.miniature]
    }

    fn fault(&self) -> Option<String> {
        let homeless = self.card.faction.trim().is_empty().then(|| "the card needs a faction".into());
        self.card.validate_unit().err().map(|fault| fault.cause).or(homeless)
    }

    fn duplicate(&mut self) {
        (self.origin, self.card.name) = (None, format!("{} copy", self.card.name));
    }

    fn replaces(&self, faction: &str, name: &str) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.0 == [faction, name].map(|name| name.trim().to_lowercase()))
    }

    fn save(&self, home: &Home) -> Result<(), Problem> {
        self.fault().map_or(Ok(()), |fault| Err(Problem::new(fault)))?;
        let card =
            Card { name: self.card.name.trim().into(), faction: self.card.faction.trim().into(), ..self.card.clone() };
        let (was, own_file) = self.origin.clone().unwrap_or_default();
        let path = own_file.unwrap_or_else(|| FactionFile::path_for(home, &card.faction));
        FactionFile::change(&path, &card.faction.clone(), |cards| {
            match cards.iter_mut().find(|other| key(other) == was) {
                Some(old) => *old = card,
                None => put(cards, card),
            }
        })
    }
}
