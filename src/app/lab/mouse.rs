//! What the mouse does on the lab's table: it drags and turns models, and puts things down.

use std::sync::Arc;

use super::state::{Dropping, Lab};
use crate::app::table::Pointer;
use crate::content::Map;
use crate::dispute::{Block, Party, Setting};
use crate::engine::{Figure, PieceId, SmokeView};
use crate::geometry::{Body, DVec2, Facing, Length, Point};
use crate::miniature::arrow_distance;
use crate::sight_rules::SightRule;

/// What the mouse holds, or would pick up.
#[derive(Clone, Copy)]
pub enum Grip {
    /// A party's model, and where it is from the pointer.
    Model { party: usize, offset: DVec2 },
    /// One of the other models, and where it is from the pointer.
    Other { index: usize, offset: DVec2 },
    /// The arrow in front of a party's model, which turns it.
    Arrow { party: usize },
}

/// To the nearest sixteenth of an inch, so that the form shows round numbers.
fn rounded(at: DVec2) -> DVec2 {
    (at * 16.0).round() / 16.0
}

impl Lab {
    /// Notes what a drag from here would pick up.
    pub(super) fn reach_for(&mut self, pointer: Pointer) {
        /// How near to an arrow's middle the pointer must be, in inches.
        const REACH: f64 = 0.3;
        let parties = &self.dispute.parties;
        let model = |at: Point| {
            let PieceId(number) = pointer.piece?;
            let number = usize::from(number);
            let offset = |model: &Party| model.at.plan() - at.plan();
            Some(match number.checked_sub(parties.len()) {
                None => Grip::Model {
                    party: number,
                    offset: offset(&parties[number]),
                },
                Some(index) => Grip::Other {
                    index,
                    offset: offset(self.others().get(index)?),
                },
            })
        };
        let arrow = |at: Point| {
            let party = parties.iter().position(|party| {
                let ahead = party.facing.direction() * arrow_distance(party.model().body);
                self.needs_a_facing(party) && at.plan().distance(party.at.plan() + ahead) < REACH
            })?;
            Some(Grip::Arrow { party })
        };
        self.grip = pointer.at.and_then(|at| model(at).or_else(|| arrow(at)));
    }

    pub(super) fn click(&mut self, pointer: Pointer) {
        let Some(at) = pointer.at else { return };
        let at = Point::near(rounded(at.plan()).extend(at.z.as_inches().max(0.0)));
        let piece = (self.view.as_ref()).and_then(|view| view.map.terrain.piece_at(at.plan()));
        let Setting::Table {
            map,
            blocks,
            smoke,
            others,
        } = &mut self.dispute.setting
        else {
            return;
        };
        match self.dropping.take() {
            Some(Dropping::Block) => blocks.push(Block {
                at,
                size: [2, 1, 1].map(Length::inches),
                turn: 0.0,
                area: false,
            }),
            Some(Dropping::Smoke) => {
                let diameter = self.smoke_diameter;
                smoke.extend(diameter.map(|diameter| SmokeView { at, diameter }));
            }
            Some(Dropping::Model) => {
                let name = format!("Model {}", others.len() + 1);
                others.push(Party::new(name, Figure::Trooper, Body::STANDARD.at(at)));
            }
            Some(Dropping::AreaMark) => {
                let Some(piece) = piece else { return };
                // The blocks come after the map's own pieces.
                match piece.checked_sub(map.file.terrain.len()) {
                    None => toggle_area(map, piece, self.dispute.rule.as_ref()),
                    Some(block) if block < blocks.len() => blocks[block].area ^= true,
                    Some(_) => {}
                }
            }
            None => {}
        }
    }

    pub(super) fn drag(&mut self, pointer: Pointer) {
        let (Some(grip), Some(at), Some(view)) = (self.grip, pointer.at, &self.view) else {
            return;
        };
        self.was_dragged = true;
        let place =
            |offset: DVec2| rounded(at.plan() + offset).clamp(DVec2::ZERO, view.map.terrain.size());
        let carry = |model: &mut Party, offset: DVec2| {
            let ground = view.sight.ground(&view.map, model.model().body);
            let floor = ground.nearest_floor(place(offset).extend(at.z.as_inches()));
            model.at = floor.unwrap_or(model.at);
        };
        let parties = &mut self.dispute.parties;
        match (grip, &mut self.dispute.setting) {
            (Grip::Arrow { party }, _) => {
                let party = &mut parties[party];
                if let Some(facing) = Facing::along(at.plan() - party.at.plan()) {
                    party.facing = Facing::from_degrees(facing.degrees().round());
                    party.turned = true;
                }
            }
            (Grip::Model { party, offset }, Setting::Table { .. }) => {
                carry(&mut parties[party], offset)
            }
            (Grip::Other { index, offset }, Setting::Table { others, .. }) => {
                if let Some(other) = others.get_mut(index) {
                    carry(other, offset);
                }
            }
            // A typed scene is laid out from the shooter, so only the target moves, and only along it.
            (Grip::Model { party: 1, offset }, Setting::Typed(typed)) => {
                let [from, to] = parties.each_ref().map(Party::model);
                let moved = to.moved_to(Point::near(to.at.vec().with_y(place(offset).y)));
                let (gap, _) = from.parts_of_distance(moved);
                typed.gap = if moved.at.y > from.at.y {
                    gap
                } else {
                    Length::ZERO
                };
            }
            (Grip::Model { .. } | Grip::Other { .. }, _) => {}
        }
    }
}

/// Gives a piece of the lab's copy of a map the type of an area, or takes that away.
fn toggle_area(map: &mut Arc<Map>, piece: usize, rule: Option<&SightRule>) {
    let kind = SightRule::area_type(rule);
    let mut file = map.file.clone();
    let piece = &mut file.terrain[piece];
    if piece.is(kind) {
        piece
            .types
            .retain(|own| !own.trim().eq_ignore_ascii_case(kind));
    } else {
        piece.types.insert(0, kind.into());
    }
    *map =
        Arc::new(Map::new(file).expect("a piece's types have no bearing on whether a map builds"));
}
