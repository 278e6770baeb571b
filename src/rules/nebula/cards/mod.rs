//! Nebula's cards in the library: the form that edits one, and spreadsheets of them.

mod duel;
mod effect_fields;
mod form;
mod spreadsheet;

use std::sync::Arc;

use serde::Deserialize;

use super::options::Size;
use super::{Card, NAME, Piece, Role, Token, Weapon, show};
use crate::content::{Fault, Kind, Problem, Source, ensure};
use crate::engine::figure::CardArt;
use crate::engine::{Duel, Face, Fields, Player};
use crate::geometry::{Base, Body, Length, LengthUnit};
use crate::library::{CardForm, CardProfile, SquadRules};
use crate::rules::nebula::card::USUAL_BASE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turret {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default, rename = "rules")]
    _rules: String,
    card: Card,
}

fn fresh(card: &Arc<Card>) -> Piece {
    Piece::new(Role::Unit(Player::One), card.clone())
}

impl CardProfile for Card {
    const RULES: &'static str = NAME;

    fn faction(&self) -> &str {
        &self.faction
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn faction_mut(&mut self) -> &mut String {
        &mut self.faction
    }

    fn name_mut(&mut self) -> &mut String {
        &mut self.name
    }

    fn fault(&self) -> Result<(), Fault> {
        self.validate_unit()
    }

    fn points(&self) -> u16 {
        self.points
    }

    fn face(self: &Arc<Self>, unit: LengthUnit) -> Face {
        let tokens = self.tokens.iter().map(|token| token.name.clone()).collect();
        Face {
            model: self.template(),
            sheet: show::sheet(&fresh(self), super::HouseRules::AS_WRITTEN, unit),
            tokens,
        }
    }

    fn duel(self: &Arc<Self>, target: &Arc<Self>) -> Vec<Duel> {
        duel::duels(self, target)
    }

    fn in_words(&self) -> Vec<String> {
        let tokens = self.tokens.iter().map(|token| (&token.name, &token.text));
        let abilities = self
            .abilities
            .iter()
            .map(|ability| (&ability.name, &ability.text));
        tokens
            .chain(abilities)
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn read_turret(source: &Source) -> Result<Self, Problem> {
        let Turret { card, .. } = source.parse(Kind::Turret)?;
        let checked = card
            .validate()
            .and_then(|()| ensure(card.tokens.is_empty(), "tokens", "a turret takes no tokens"));
        checked.map_err(|fault| source.blame(fault.inside("card")))?;
        Ok(card)
    }
}

impl SquadRules for Card {
    fn limits() -> Vec<(&'static str, u16)> {
        [Size::Standard, Size::AllOutWar]
            .map(|size| (size.title(), size.points()))
            .into()
    }

    fn with_named_cards(
        self: &Arc<Self>,
        find: &dyn Fn(&str) -> Result<Arc<Self>, String>,
    ) -> Result<Arc<Self>, String> {
        self.with_summoned(find)
    }
}

impl CardForm for Card {
    fn art(&mut self) -> CardArt<'_> {
        CardArt {
            picture: &mut self.picture,
            miniature: &mut self.miniature,
        }
    }

    /// A new card starts with a move and a weapon, since most printed cards have them.
    fn blank() -> Self {
        let base = Base::round(USUAL_BASE);
        let tokens = vec![Token::moving(Length::inches(6))];
        let attacks = vec![Weapon::new("Weapon", Length::inches(12), 2)];
        let height = Self::usual_height(base);
        Self {
            tokens,
            attacks,
            ..Self::plain("", Body { base, height })
        }
    }

    fn fill_in(&mut self, fields: &mut dyn Fields) {
        form::card(fields, self);
    }
}
