//! Teleporting and swapping, which put a unit elsewhere without its crossing the ground between.
//!
//! Neither draws a free attack or risks a fall. A unit on foot wakes the mines that it arrives
//! beside.

use super::agenda::Ask;
use super::event::Lost;
use super::facing::nearest_first;
use super::{Battle, Effect, Event};
use crate::engine::{FollowsAgenda, PieceId, Refusal};
use crate::geometry::{Facing, Length, Model, Point};

impl Battle {
    pub(super) fn offer_teleport(&mut self, unit: PieceId, range: Length) {
        if self[unit].has(Effect::Stun) {
            let why = Lost::Stunned;
            self.events.push(Event::Lost { unit, why });
        } else if self[unit].is_unit() {
            self.ask(Ask::Teleport { unit, range });
        }
    }

    /// The model as it would stand after a teleport. The straight line between the two places of
    /// its centre counts against the range, and so does a turn.
    pub(super) fn check_teleport(
        &self,
        unit: PieceId,
        range: Length,
        at: Point,
        asked: Option<Facing>,
    ) -> Result<Model, Refusal> {
        self.check_turns(unit, asked)?;
        let start = self.model_on_table(unit)?;
        let leap = Length::from_inches(start.at.vec().distance(at.vec()));
        let fits = |facing: Facing| {
            let cost = leap + start.turning_cost(facing);
            if cost > range + Length::CONTACT {
                return Err(Refusal::TooFar { by: cost - range });
            }
            self.may_stand_facing(unit, at, facing)?;
            Ok(start.moved_to(at).turned_to(facing))
        };
        match fits(asked.unwrap_or(start.facing)) {
            Err(refusal) if asked.is_none() && self[unit].turns() => nearest_first(start.facing)
                .find_map(|facing| fits(facing).ok())
                .ok_or(refusal),
            result => result,
        }
    }

    pub(super) fn teleport(&mut self, unit: PieceId, there: Model) {
        let from = self[unit].at.replace(there.at).unwrap_or(there.at);
        self[unit].facing = there.facing;
        self.events.push(Event::Teleported {
            unit,
            from,
            to: there.at,
        });
        self.then(self.reactions_to_move(unit));
        self.explode(self.mines_beside(unit, there.at, there.facing));
    }

    /// The models of two units as they would stand in each other's places, with their own facings.
    pub(super) fn check_swap(&self, unit: PieceId, other: PieceId) -> Result<[Model; 2], Refusal> {
        Refusal::unless(
            unit != other && self[unit].is_unit() && self[other].is_unit(),
            "only two units can swap places",
        )?;
        let (own, others) = self.both_on_table(unit, other)?;
        let swapped = [own.moved_to(others.at), others.moved_to(own.at)];
        let fits = |&model: &Model| self.has_room_for(model, &[unit, other]).is_ok();
        Refusal::unless(
            swapped.iter().all(fits) && !swapped[0].overlaps(swapped[1]),
            "they do not fit in each other's places",
        )?;
        Ok(swapped)
    }

    pub(super) fn swap(&mut self, unit: PieceId, other: PieceId) {
        let checked = if self[unit].has(Effect::Stun) {
            Err(Lost::Stunned)
        } else {
            self.check_swap(unit, other).map_err(|_| Lost::CannotSwap)
        };
        let swapped = match checked {
            Ok(swapped) => swapped,
            Err(why) => return self.events.push(Event::Lost { unit, why }),
        };
        let mut mines = Vec::new();
        for (id, there) in [unit, other].into_iter().zip(swapped) {
            self[id].at = Some(there.at);
            mines.extend(self.mines_beside(id, there.at, there.facing));
        }
        self.events.push(Event::Swapped {
            unit,
            other,
            ends: swapped.map(|there| there.at),
        });
        self.explode(mines);
    }
}
