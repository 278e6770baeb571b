//! Summoning: a unit brings another card of its faction onto the table.
//!
//! A squad's card is given copies of the cards that it summons, so a save needs no other file.
//! Those copies are given none, so what is summoned summons nothing.

use std::sync::Arc;

use super::agenda::Ask;
use super::event::Lost;
use super::facing::nearest_first;
use super::state::MOST_PIECES;
use super::{Battle, Card, Effect, Event, Name, Piece, Role};
use crate::engine::{MOST_MODELS, PieceId, Refusal};
use crate::geometry::sight::Verdict;
use crate::geometry::{Facing, Length, Model, Point};

impl Card {
    /// The card with a copy of each card that it summons. `find` looks one up in its faction.
    pub(super) fn with_summoned(
        self: &Arc<Self>,
        find: &dyn Fn(&str) -> Result<Arc<Self>, String>,
    ) -> Result<Arc<Self>, String> {
        let mut card = self.clone();
        for action in self.actions() {
            if let Effect::Summon(name, _) = action.effect
                && card.summoned(name).is_none()
            {
                let found = find(name.as_str())
                    .map_err(|cause| format!("{} cannot summon: {cause}", self.name))?;
                let copy = Self {
                    summons: Vec::new(),
                    ..Self::clone(&found)
                };
                Arc::make_mut(&mut card).summons.push(Arc::new(copy));
            }
        }
        Ok(card)
    }

    /// Its copy of a card that it summons.
    pub fn summoned(&self, name: Name) -> Option<&Arc<Self>> {
        self.summons.iter().find(|card| name.is(&card.name))
    }
}

impl Battle {
    /// Where a unit summons from: where it stands, or where it has just been destroyed.
    pub(super) fn summoning_from(&self, unit: PieceId) -> Option<Model> {
        let piece = &self[unit];
        piece.at.or(piece.fell_at).map(|at| piece.model_at(at))
    }

    /// The card that a unit would summon, unless it has no such card or no more may come.
    pub(super) fn summonable(&self, unit: PieceId, name: Name) -> Result<&Arc<Card>, Lost> {
        let card = self[unit].card.summoned(name).ok_or(Lost::CannotSummon)?;
        let owner = self[unit].owner().filter(|&owner| self.is_standing(owner));
        let owner = owner.ok_or(Lost::CannotSummon)?;
        if self.units(owner).count() >= MOST_MODELS || self.pieces.len() >= MOST_PIECES {
            return Err(Lost::TooManyModels);
        }
        Ok(card)
    }

    pub(super) fn offer_summoning(&mut self, unit: PieceId, card: Name, range: Length) {
        match self.summonable(unit, card).map(drop) {
            Ok(()) => self.ask(Ask::Summon { unit, card, range }),
            Err(why) => self.events.push(Event::Lost { unit, why }),
        }
    }

    /// The unit that would be summoned to a point, which must be free, in range and in sight. It
    /// faces away from its summoner, or as nearly so as fits, unless a facing is asked for.
    pub(super) fn check_summoning(
        &self,
        unit: PieceId,
        name: Name,
        range: Length,
        at: Point,
        asked: Option<Facing>,
    ) -> Result<Piece, Refusal> {
        let card = self.summonable(unit, name).ok();
        let (card, from) = card
            .zip(self.summoning_from(unit))
            .ok_or(Refusal::rule("it cannot summon"))?;
        let mut piece = Piece {
            at: Some(at),
            summoned: true,
            ..Piece::new(Role::Unit(self.player_of(unit)), card.clone())
        };
        Refusal::unless(
            asked.is_none() || piece.turns(),
            "a round model has no facing",
        )?;

        let fits = |facing: Facing| -> Result<Model, Refusal> {
            let model = card.body().at(at).turned_to(facing);
            let distance = from.distance(model);
            if distance > range {
                return Err(Refusal::OutOfRange { distance, range });
            }
            self.has_room_for(model, &[]).map(|()| model)
        };
        let outwards = Facing::along(at.plan() - from.at.plan()).filter(|_| piece.turns());
        let usual = outwards.unwrap_or_default();
        let model = match fits(asked.unwrap_or(usual)) {
            Err(refusal) if asked.is_none() && piece.turns() => nearest_first(usual)
                .find_map(|facing| fits(facing).ok())
                .ok_or(refusal),
            result => result,
        }?;
        if self.sight(from, model, None).verdict == Verdict::Blocked {
            return Err(self.hidden(from, model, None));
        }
        piece.facing = model.facing;
        Ok(piece)
    }

    pub(super) fn summon(&mut self, by: PieceId, piece: Piece) {
        let unit = PieceId(self.pieces.len() as u16);
        self.add(piece);
        self.events.push(Event::Summoned { unit, by });
    }
}
