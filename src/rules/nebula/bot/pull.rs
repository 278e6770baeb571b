//! How strongly one unit is drawn to its place: the objective, or wherever its errand leads.

use std::sync::Arc;

use super::errand::{Destination, Errand};
use super::worth::idle_rounds;
use crate::engine::PieceId;
use crate::geometry::movement::{Distances, Gait, Ground, Stop};
use crate::geometry::{DVec2, Disc, Length, Model, Point};
use crate::rules::nebula::Battle;
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::field::MARKER;

/// The pull on a unit. Like every worth, it is measured in points of cards.
pub struct Pull {
    /// The worth of each inch nearer to the place.
    pub per_inch: f64,
    /// The worth of being there.
    pub arrival: f64,
    /// Whether the unit's own safety comes first.
    pub is_timid: bool,
    /// Whether the whole squad goes the same way, so that a unit should not run ahead of it.
    pub keeps_line: bool,
    pub place: Model,
    pub goal: Disc,
    /// How many inches apart the centres are when the unit has just arrived.
    touching: f64,
    /// The corners of the zone that the place is in, if any part of the zone will do.
    zone: Option<(DVec2, DVec2)>,
    /// How many inches short of the place the unit stops.
    held_back: f64,
    model: Model,
    ground: Arc<Ground>,
    /// The ways to a place that stays put. The way to one that moves is taken to be straight.
    distances: Option<Arc<Distances>>,
}

impl Pull {
    pub fn on(battle: &Battle, unit: PieceId, model: Model, gait: Gait) -> Self {
        match Errand::of(battle, unit) {
            Some(errand) => Self::of_errand(battle, unit, model, gait, errand),
            None => Self::of_objective(battle, unit, model, gait),
        }
    }

    /// A pull of no strength, straight towards a place.
    fn towards(battle: &Battle, unit: PieceId, model: Model, place: Model) -> Self {
        Self {
            per_inch: 0.0,
            arrival: 0.0,
            is_timid: false,
            keeps_line: false,
            place,
            goal: Disc::of(place),
            touching: HAND_TO_HAND.as_inches() + model.body.radius() + place.body.radius(),
            zone: None,
            held_back: 0.0,
            model,
            ground: battle.ground(unit),
            distances: None,
        }
    }

    /// The ground keeps the ways to every place that it is asked for, so this is only for the few
    /// places that a map has.
    fn by_real_ways(self, gait: Gait) -> Self {
        Self {
            distances: Some(self.ground.distances(gait, self.place.at)),
            ..self
        }
    }

    /// The pull of the one objective, given who is there already and who is about to win.
    fn of_objective(battle: &Battle, unit: PieceId, model: Model, gait: Gait) -> Self {
        let objective = battle
            .objectives()
            .pop()
            .unwrap_or_else(|| battle.field().objective());
        let player = battle.player_of(unit);
        let friends = || friends(battle, unit);
        let there = friends()
            .filter(|&friend| battle.in_contact(friend, objective))
            .count();
        let nearer = friends()
            .filter(|friend| friend.distance(objective) < model.distance(objective))
            .count();
        let decisive = battle.is_decisive();
        let arrival = match there {
            0 if decisive => 40.0,
            1 if decisive => 8.0,
            0 => 5.0,
            1 => 2.0,
            _ => 0.5,
        };
        let shoots = longest_range(battle, unit) >= Length::inches(8);
        let is_losing = decisive && battle.streak != Some(battle.captain(player));
        Self {
            per_inch: if nearer < 2 || !shoots || is_losing {
                1.0
            } else {
                0.45
            },
            arrival,
            keeps_line: !decisive,
            ..Self::towards(battle, unit, model, objective).by_real_ways(gait)
        }
    }

    /// The pull into range of an enemy.
    pub fn of_quarry(battle: &Battle, unit: PieceId, model: Model, enemy: Model) -> Self {
        Self {
            per_inch: 0.8,
            held_back: 0.7 * (longest_range(battle, unit) - HAND_TO_HAND).as_inches(),
            ..Self::towards(battle, unit, model, enemy)
        }
    }

    fn of_errand(battle: &Battle, unit: PieceId, model: Model, gait: Gait, errand: Errand) -> Self {
        let towards = |place| Self::towards(battle, unit, model, place);
        let into = |zone: usize| {
            let corners = battle.field().zone(zone);
            Self {
                zone: Some(corners),
                ..towards(gate(battle, corners, model)).by_real_ways(gait)
            }
        };
        let worth = 5.0 + 2.0 * errand.stake.min(8.0);
        match errand.to {
            Destination::Prize(prize) => {
                let mut pull = towards(prize);
                if battle.field().prizes().contains(&prize) {
                    pull = pull.by_real_ways(gait);
                }
                let is_held = friends(battle, unit).any(|friend| battle.in_contact(friend, prize));
                Self {
                    per_inch: if is_held { 0.6 } else { 1.3 },
                    arrival: if is_held { 1.5 } else { worth },
                    ..pull
                }
            }
            Destination::Zone(zone) => {
                let pull = into(zone);
                // A leader who is hunted lets the others clear the way, for as long as time allows.
                let can_wait = battle.is_key_leader(unit) && has_time_for(battle, pull.left());
                Self {
                    per_inch: if can_wait { 0.8 } else { 2.0 },
                    arrival: 2.0 * worth,
                    is_timid: can_wait,
                    ..pull
                }
            }
            Destination::Quarry(enemy) => Self::of_quarry(battle, unit, model, enemy),
            Destination::Shelter(zone) => Self {
                per_inch: 0.3,
                is_timid: true,
                ..into(zone)
            },
        }
    }

    /// Whether a base is near enough to have arrived, unless terrain lies between.
    pub fn is_near(&self, base: Disc) -> bool {
        let at = base.centre.truncate();
        match self.zone {
            Some((low, high)) => at.clamp(low, high) == at,
            None => base.is_within(HAND_TO_HAND.as_inches(), self.goal),
        }
    }

    pub fn has_arrived(&self, battle: &Battle, model: Model) -> bool {
        match self.zone {
            Some(_) => self.is_near(Disc::of(model)),
            None => battle.in_contact(model, self.place),
        }
    }

    /// The inches left to go from a stop.
    #[inline]
    pub fn to_go(&self, stop: &Stop) -> f64 {
        let straight = || stop.at.distance(self.goal.centre);
        let distance = match &self.distances {
            Some(distances) => distances.of(stop).unwrap_or_else(|| straight() * 3.0),
            None => straight(),
        };
        if let Some((low, high)) = self.zone {
            let at = stop.at.truncate();
            let gap = at.distance(at.clamp(low, high));
            let detour = (distance - straight()).max(0.0);
            return if gap == 0.0 { 0.0 } else { gap + detour };
        }
        (distance - self.touching - self.held_back).max(0.0)
    }

    /// The inches left to go from where the unit stands.
    pub fn left(&self) -> f64 {
        if self.zone.is_some() && self.is_near(Disc::of(self.model)) {
            return 0.0;
        }
        let straight = self.model.distance(self.place).as_inches();
        self.ground
            .stop_near(self.model.at)
            .map_or(straight, |stop| self.to_go(&stop))
    }

    /// What a move of so many inches towards the place would be worth.
    pub fn gain(&self, battle: &Battle, inches: f64) -> f64 {
        if inches == 0.0 || self.has_arrived(battle, self.model) {
            return 0.0;
        }
        let left = self.left();
        if left + 0.3 < inches {
            left * self.per_inch + self.arrival
        } else {
            left.min(inches) * self.per_inch
        }
    }
}

/// Whether a walk of so many inches could begin next round, and still end in time.
fn has_time_for(battle: &Battle, inches: f64) -> bool {
    /// The inches that a slow unit gains in a round, on its way round things.
    const PACE: f64 = 4.0;
    let last = battle.round_limit().unwrap_or(u16::MAX);
    f64::from(last.saturating_sub(battle.round)) * PACE >= inches && idle_rounds(battle) < 2.0
}

/// The models of the other units on a unit's side.
fn friends(battle: &Battle, unit: PieceId) -> impl Iterator<Item = Model> {
    let side = battle.side_units(battle.player_of(unit));
    side.filter(move |&(id, ..)| id != unit)
        .map(|(_, _, friend)| friend)
}

fn longest_range(battle: &Battle, unit: PieceId) -> Length {
    let ranges = battle[unit]
        .card
        .attacks
        .iter()
        .map(|weapon| battle.house().range_of(weapon));
    ranges.max().unwrap_or(HAND_TO_HAND)
}

/// The nearest to a model of three places along the middle of a zone.
fn gate(battle: &Battle, (low, high): (DVec2, DVec2), model: Model) -> Model {
    let size = high - low;
    let long = DVec2::AXES[size.max_position()] * (size.max_element() - size.min_element());
    let places = [0.0, -0.35, 0.35].map(|share| low.midpoint(high) + long * share);
    let at = super::best(places, |at| -at.distance(model.at.plan())).unwrap_or(low);
    let floor = battle.terrain().ground(MARKER).floors(at).next();
    MARKER.at(floor.unwrap_or(Point::near(at.extend(0.0))))
}
