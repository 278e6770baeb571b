//! What it is worth to a unit to end its turn at a place. Nothing here reads a line of either
//! board.

use std::sync::Arc;

use super::force::{Force, Volley};
use super::mood::Mood;
use super::mover::Mover;
use crate::engine::Player;
use crate::geometry::DVec2;
use crate::geometry::overland::Field;
use crate::rules::fireteam::agenda::TURNS;
use crate::rules::fireteam::{Battle, UnitId};

/// The share of its danger that a team still runs inside a transport.
const DANGER_ABOARD: f64 = 0.3;
/// A leader with this little of its way left, in inches, has its base in the piece already.
const AS_GOOD_AS_THERE: f64 = 0.7;

/// A scoring piece that a unit is bound for.
#[derive(Clone, Copy)]
pub struct Claim {
    pub unit: UnitId,
    pub piece: u16,
    /// Whether the unit is in the piece by the end of this turn.
    pub there: bool,
}

/// A unit at a place.
#[derive(Clone, Copy)]
pub struct Stand {
    pub force: Force,
    /// What it is worth to end the turn at this place.
    pub worth: f64,
    /// The unit's best shots from this place.
    pub volley: Volley,
    /// What the unit expects to lose to the enemy's fire, which `worth` allows for.
    risk: f64,
    pub claim: Option<Claim>,
}

/// The shots that a unit and its enemies could take at each other.
#[derive(Clone, Copy, Default)]
struct Exchange {
    /// The unit's best shots at any one enemy.
    best: Volley,
    /// What the fire of all the enemies at the unit is worth.
    danger: f64,
}

pub struct Outlook<'a> {
    pub battle: &'a Battle,
    pub mood: Mood,
    pub enemies: Vec<Force>,
    /// Where the enemy is expected to end the turn, if the bot looks that far.
    pub expected: Option<Vec<Force>>,
    pub claims: Vec<Claim>,
    /// What one point of score is worth.
    point: f64,
    /// The number of turns left after this one.
    turns: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(battle: &'a Battle, player: Player, mood: Mood) -> Self {
        let enemies = battle
            .units(player.other())
            .filter_map(|unit| Force::of(battle, unit))
            .collect();
        // Models are worth less as the turns run out.
        let turns = f64::from(TURNS.saturating_sub(battle.turn));
        let point =
            mood.greed * f64::from(battle.sides[player].platoon.points().max(100)) / (turns + 0.7);
        Self {
            battle,
            mood,
            enemies,
            expected: None,
            claims: Vec::new(),
            point,
            turns,
        }
    }

    /// Judges a force where it stands. `within` is a scoring piece that it is known to be in.
    pub fn stand(&self, mover: &Mover, force: Force, within: Option<u16>) -> Stand {
        let now = self.exchange(&force, &self.enemies);
        let later = match &self.expected {
            Some(expected) => self.exchange(&force, expected),
            None => now,
        };
        let volley = Volley {
            fire: now.best.fire.midpoint(later.best.fire),
            suppress: now.best.suppress.midpoint(later.best.suppress) * self.mood.bullying,
        };

        let (ground, claim) = self.ground(mover, force.at, within);
        let prospect = self.mood.ambition * self.turns.min(1.0) * later.best.fire;
        let risk = self.mood.caution * now.danger.midpoint(later.danger);
        Stand {
            force,
            worth: ground + prospect - risk,
            volley,
            risk,
            claim,
        }
    }

    fn exchange(&self, force: &Force, enemies: &[Force]) -> Exchange {
        let seen = |target: &Force, by: &Force| {
            if self.mood.keen {
                target.seen_from(by.at, self.battle)
            } else {
                *target
            }
        };
        let mut exchange = Exchange::default();
        for enemy in enemies {
            let sight = force.sight(enemy, self.battle);
            let own = force.volley_seen(&seen(enemy, force), sight);
            exchange.best = exchange.best.max(own);
            exchange.danger += enemy.volley_seen(&seen(force, enemy), sight).fire;
        }
        exchange
    }

    pub fn moved(&self, mover: &Mover, from: &Force, to: DVec2) -> Stand {
        self.stand(mover, from.moved(self.battle, to), None)
    }

    /// Judges a force that ends the turn in a transport. It cannot score there, but it can get out
    /// and shoot in the next turn.
    pub fn riding(&self, mover: &Mover, from: &Force, to: DVec2) -> Stand {
        let outside = self.moved(mover, from, to);
        let scores = outside.claim.filter(|claim| claim.there);
        let score = scores.map_or(0.0, |claim| self.appeal(claim.unit, claim.piece, true));
        Stand {
            worth: outside.worth - score + (1.0 - DANGER_ABOARD) * outside.risk,
            claim: outside.claim.map(|claim| Claim {
                there: false,
                ..claim
            }),
            ..outside
        }
    }

    /// What one turn in a piece is worth to a unit, given the friends that are bound for it. If
    /// the turn is this one, only those count that get there in time.
    fn appeal(&self, unit: UnitId, piece: u16, is_this_turn: bool) -> f64 {
        let rivals = self.claims.iter().filter(|claim| {
            claim.piece == piece && claim.unit != unit && (claim.there || !is_this_turn)
        });
        let whim = self.mood.whims[usize::from(piece) % self.mood.whims.len()];
        self.point * whim * self.mood.crowding.powi(rivals.count() as i32)
    }

    /// The score that a place promises, from the piece that promises most.
    fn ground(&self, mover: &Mover, at: DVec2, within: Option<u16>) -> (f64, Option<Claim>) {
        let unit = mover.unit;
        let mood = &self.mood;
        // A transport's passengers still have a move of their own.
        let load = if self.battle.passengers(unit).next().is_some() {
            2.0
        } else {
            1.0
        };
        let promise = |(piece, field): &(u16, Arc<Field>)| {
            let rest = if within == Some(*piece) {
                0.0
            } else {
                let (_, cost) = field.advance(at, 0.0)?;
                (cost - AS_GOOD_AS_THERE).max(0.0)
            };
            let there = rest == 0.0;
            let moves = rest / mover.stride();
            let now = self.appeal(unit, *piece, true);
            let later = self.appeal(unit, *piece, false);
            let turns = (self.turns.min(3.0) - moves / 1.5).max(0.02 / (1.0 + moves));
            let score = if there { now } else { 0.0 } + mood.patience * later * turns;
            let worth = load * score;
            let claim = Claim {
                unit,
                piece: *piece,
                there,
            };
            Some((worth, Some(claim)))
        };
        mover
            .prizes
            .iter()
            .filter_map(promise)
            .max_by(|(a, _), (b, _)| a.total_cmp(b))
            .unwrap_or_default()
    }

    /// What a barrage on a piece is worth: what it does to the enemy, less what it does to friends.
    pub fn shelling(&self, unit: UnitId, piece: u16) -> f64 {
        let Some(gunner) = self.battle.gunner(unit) else {
            return 0.0;
        };
        let Some(footprint) = self.battle.footprint(piece) else {
            return 0.0;
        };
        let weapon = &self.battle.profile(gunner).weapon;
        let harm = |force: &Force| force.shelled(weapon.rate, weapon.power, weapon.area);

        let enemies = self.expected.as_ref().unwrap_or(&self.enemies);
        let caught = |force: &&Force| footprint.touches(force.at, 1.0, 0.0);
        let to_enemies: f64 = enemies.iter().filter(caught).map(harm).sum();
        let to_friends: f64 = self
            .claims
            .iter()
            .filter(|claim| claim.there && claim.piece == piece)
            .filter_map(|claim| Force::at(self.battle, claim.unit, footprint.heart))
            .map(|friend| harm(&friend))
            .sum();

        // Whoever is in a piece that does not score is likely to leave it.
        let likely_to_stay =
            self.expected.is_some() || self.battle.scoring_pieces().any(|scoring| scoring == piece);
        let staying = if likely_to_stay { 0.9 } else { 0.3 };
        staying * to_enemies - to_friends
    }

    /// The best piece for a unit to shell, and what that is worth. `None` if it has no artillery.
    pub fn best_barrage(&self, unit: UnitId) -> Option<(u16, f64)> {
        self.battle.gunner(unit)?;
        let pieces = 1..=self.battle.map.file.terrain.len() as u16;
        pieces
            .map(|piece| (piece, self.shelling(unit, piece)))
            .max_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}
