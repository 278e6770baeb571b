//! Which way a model faces when it is placed or has moved, and what turning costs.

use super::card::HAND_TO_HAND;
use super::moving::Journey;
use super::{Battle, Piece};
use crate::engine::{PieceId, Refusal};
use crate::geometry::movement::{Leg, Motion, Stretch, Track};
use crate::geometry::{DVec2, Facing, Length, Model, Point};

/// The degrees between the facings that are tried for a model that does not fit.
const STEP: f64 = 15.0;

/// The turn at the end of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub facing: Facing,
    pub cost: Length,
}

impl Piece {
    /// Whether its facing matters. A piece that cannot be turned always has the default facing.
    pub fn turns(&self) -> bool {
        !self.card.body().is_round() || self.card.mesh.is_some()
    }
}

impl Battle {
    /// Refuses a facing for a piece that has none.
    pub(super) fn check_turns(&self, id: PieceId, facing: Option<Facing>) -> Result<(), Refusal> {
        Refusal::unless(
            facing.is_none() || self[id].turns(),
            "a round model has no facing",
        )
    }

    /// The facing that a piece is placed with if it fits: from its zone towards the middle of the
    /// table, square to the edges.
    pub(super) fn usual_facing(&self, id: PieceId) -> Facing {
        if !self[id].turns() {
            return Facing::default();
        }
        let (low, high) = self.spawn_zone(id);
        let inwards = self.terrain().size() / 2.0 - low.midpoint(high);
        let degrees = Facing::along(inwards).unwrap_or_default().degrees();
        Facing::from_degrees((degrees / 90.0).round() * 90.0)
    }

    /// The facing with which a piece is put at a point: the one asked for, or else the nearest to
    /// the usual one that fits. The whole base must be in the rectangle `bounds`, if there is one.
    pub(super) fn placed_facing(
        &self,
        id: PieceId,
        at: Point,
        asked: Option<Facing>,
        bounds: Option<(DVec2, DVec2)>,
    ) -> Result<Facing, Refusal> {
        self.check_turns(id, asked)?;
        let fits = |facing: Facing| {
            let rim = self[id].card.body().rim(at.plan(), facing);
            Refusal::unless(
                bounds.is_none_or(|(low, high)| rim.is_inside(low, high)),
                "the whole base must be in your spawn zone",
            )?;
            self.may_stand_facing(id, at, facing).map(|()| facing)
        };
        let usual = self.usual_facing(id);
        match fits(asked.unwrap_or(usual)) {
            Err(refusal) if asked.is_none() && self[id].turns() => nearest_first(usual)
                .chain(self.ground(id).facing_near(at, usual))
                .find_map(|facing| fits(facing).ok())
                .ok_or(refusal),
            result => result,
        }
    }

    /// The journey along a track that ends with a given facing.
    pub(super) fn journey_facing(
        &self,
        unit: PieceId,
        route: &[Leg],
        mut track: Track,
        facing: Facing,
        budget: Length,
    ) -> Result<Journey, Refusal> {
        let start = self.model_on_table(unit)?;
        let cost = start.turning_cost(facing);
        let turn = (facing != start.facing).then_some(Turn { facing, cost });
        if turn.is_some() && track.stretches.is_empty() {
            track.stretches.push(Stretch {
                from: start.at,
                to: start.at,
                motion: Motion::Walk,
            });
        }
        if let Some(end) = track.end() {
            self.may_stand_facing(unit, end, facing)?;
        }
        track.cost = track.cost + cost;
        if track.cost > budget + Length::CONTACT {
            return Err(Refusal::TooFar {
                by: track.cost - budget,
            });
        }
        if self.facing_after(unit, route, facing)? != facing {
            return Err(Refusal::rule("there is no room to turn that way"));
        }
        Ok(self.journey(unit, track, turn))
    }

    /// Of the facings that terrain lets a unit turn into along a route, the nearest to `wish`.
    fn facing_after(&self, unit: PieceId, route: &[Leg], wish: Facing) -> Result<Facing, Refusal> {
        self.ground(unit)
            .end_facing(self[unit].gait(), self.model_on_table(unit)?, route, wish)
            .map_err(|obstacle| Refusal::rule(obstacle.explain(self.terrain())))
    }

    /// The journey along a track when no facing is asked for. The model turns the way that it last
    /// went if that is harmless. Otherwise it keeps its facing, or takes the nearest that fits.
    pub(super) fn journey_with_usual_facing(
        &self,
        unit: PieceId,
        route: &[Leg],
        track: Track,
        budget: Length,
    ) -> Result<Journey, Refusal> {
        let start = self.model_on_table(unit)?;
        let heading = track
            .stretches
            .iter()
            .rev()
            .find_map(|stretch| Facing::along(stretch.to.plan() - stretch.from.plan()));
        let facing = |facing| self.journey_facing(unit, route, track.clone(), facing, budget);
        let unturned = facing(start.facing);
        let Some(end) = track.end().map(|at| start.moved_to(at)) else {
            return unturned;
        };
        if let Some(heading) = heading
            && self.is_harmless(unit, end, heading)
            && let Ok(journey) = facing(heading)
        {
            return Ok(journey);
        }
        unturned.or_else(|refusal| {
            let least_turn = self.facing_after(unit, route, start.facing)?;
            [least_turn]
                .into_iter()
                .chain(nearest_first(least_turn))
                .find_map(|other| facing(other).ok())
                .ok_or(refusal)
        })
    }

    /// Whether a turn leaves a model on the same side of each line that matters: a mine's trigger,
    /// an enemy's reach and the objective's 1".
    fn is_harmless(&self, unit: PieceId, model: Model, facing: Facing) -> bool {
        let turned = model.turned_to(facing);
        let house = self.house();
        let enemies = self.enemy_units_of(unit);
        let enemies = enemies.map(|(_, _, enemy)| (enemy, house.hand_to_hand));
        let prizes = self.prizes().into_iter().map(|prize| (prize, HAND_TO_HAND));
        let mut others = enemies.chain(prizes);
        let is_near = |own: Model, (other, reach)| own.distance(other) <= reach;
        let wakes = |own: Model, mine| own.distance(mine) < house.mine_trigger;
        others.all(|other| is_near(model, other) == is_near(turned, other))
            && self
                .mines()
                .all(|(_, _, mine)| wakes(model, mine) == wakes(turned, mine))
    }
}

/// The multiples of [`STEP`] within a quarter turn of a facing, the nearest first. An outline is
/// the same after a half turn, so no other facing fits where none of these does.
pub(super) fn nearest_first(facing: Facing) -> impl Iterator<Item = Facing> {
    let nearest = (facing.degrees() / STEP).round();
    let steps = (1..=6).flat_map(|steps| [steps, -steps]);
    [0].into_iter()
        .chain(steps)
        .map(move |steps| Facing::from_degrees((nearest + f64::from(steps)) * STEP))
}
