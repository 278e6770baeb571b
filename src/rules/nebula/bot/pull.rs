//! How strongly the objective draws one unit, given who is there already and who is about to win.

use std::sync::Arc;

use super::worth::idle_rounds;
use crate::engine::PieceId;
use crate::geometry::movement::{Distances, Gait, Ground, Spot};
use crate::geometry::{Length, Model};
use crate::rules::nebula::Battle;
use crate::rules::nebula::card::HAND_TO_HAND;

/// The objective's pull on a unit. Like every worth, it is measured in points of cards.
pub struct Pull {
    /// The worth of each inch nearer to the objective.
    pub per_inch: f64,
    /// The worth of being within 1" of the objective.
    pub arrival: f64,
    /// A weak flyer waits one move away, where it is safe, until the objective needs it.
    pub in_reserve: bool,
    pub objective: Model,
    model: Model,
    ground: Arc<Ground>,
    distances: Arc<Distances>,
}

impl Pull {
    pub fn on(battle: &Battle, unit: PieceId, model: Model, gait: Gait) -> Self {
        let objective = battle.objective();
        let player = battle.player_of(unit);
        let ground = battle.ground(unit);
        let friends = || {
            battle
                .units(player)
                .filter(|&(id, ..)| id != unit)
                .map(|(_, _, friend)| friend)
        };
        let there = friends()
            .filter(|&friend| battle.in_contact(friend, objective))
            .count();
        let nearer = friends()
            .filter(|friend| friend.distance(objective) < model.distance(objective))
            .count();
        let decisive = battle.streak.is_some();
        let weak = battle[unit]
            .card
            .attacks
            .iter()
            .all(|weapon| weapon.dice <= 2 && weapon.range < Length::inches(8));
        let in_reserve = weak
            && gait == Gait::Fly
            && !decisive
            && friends().count() >= 2
            && idle_rounds(battle) < 2.0;

        let arrival = match there {
            0 if decisive => 40.0,
            1 if decisive => 8.0,
            _ if in_reserve => 0.0,
            0 => 5.0,
            1 => 2.0,
            _ => 0.5,
        };
        let shoots = battle[unit]
            .card
            .attacks
            .iter()
            .any(|weapon| weapon.range >= Length::inches(8));
        let per_inch = if nearer < 2 || !shoots || battle.streak == Some(player.other()) {
            1.0
        } else {
            0.45
        };
        Self {
            per_inch,
            arrival,
            in_reserve,
            objective,
            model,
            distances: ground.distances(gait, objective.at),
            ground,
        }
    }

    /// The inches left to go from a spot.
    pub fn to_go(&self, spot: &Spot) -> f64 {
        let touching =
            HAND_TO_HAND.as_inches() + self.model.body.radius() + self.objective.body.radius();
        let cut_off = || spot.at.vec().distance(self.objective.at.vec()) * 3.0;
        let distance = self.distances.of(spot).unwrap_or_else(cut_off);
        let held_back = if self.in_reserve { 7.0 } else { 0.0 };
        (distance - touching - held_back).max(0.0)
    }

    /// The inches left to go from where the unit stands.
    pub fn left(&self) -> f64 {
        let straight = self.model.distance(self.objective).as_inches();
        self.ground
            .spot_near(self.model.at)
            .map_or(straight, |spot| self.to_go(&spot))
    }

    /// What a move of so many inches towards the objective would be worth.
    pub fn gain(&self, battle: &Battle, inches: f64) -> f64 {
        if inches == 0.0 || battle.in_contact(self.model, self.objective) {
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
