//! What it is worth to a unit to end its turn at a place. Nothing here reads a line of either
//! board.

use std::sync::Arc;

use super::force::{Force, Volley, has_power};
use crate::engine::{Order, Player, SeededRng};
use crate::geometry::overland::{Field, Overland};
use crate::geometry::{DVec2, Length};
use crate::rules::fireteam::agenda::TURNS;
use crate::rules::fireteam::card::Trait;
use crate::rules::fireteam::command_points::POWER;
use crate::rules::fireteam::ground::{Protection, cover};
use crate::rules::fireteam::{Battle, Duty, UnitId};

/// How many pieces of cover near a unit it considers, besides those that score.
const SHELTERS: usize = 3;
/// A leader with this little of its way left, in inches, has its base in the piece already.
const AS_GOOD_AS_THERE: f64 = 0.7;

/// How a bot weighs one thing against another.
#[derive(Clone, Copy)]
pub struct Mood {
    /// What a point of score is worth with one turn to go, as a share of the platoon's points.
    pub greed: f64,
    /// The share of the enemy's fire that a unit expects to draw.
    pub caution: f64,
    /// The share of next turn's shot that counts now.
    pub ambition: f64,
    /// What a later turn in a piece is worth, against this one.
    pub patience: f64,
    /// What is left of a piece's appeal for each friend that is bound for it.
    pub crowding: f64,
    /// How suppressing fire is rated against the other kind.
    pub bullying: f64,
    /// The gain for which a target is changed.
    pub stubbornness: f64,
    /// Whether the bot reckons with cover that lies between two units.
    pub keen: bool,
    /// Factors that skew the pieces' appeal. The pieces take them in turn, by number.
    pub whims: [f64; 7],
}

impl Mood {
    pub const USUAL: Self = Self {
        greed: 0.2,
        caution: 0.15,
        ambition: 0.4,
        patience: 0.5,
        crowding: 0.35,
        bullying: 1.0,
        stubbornness: 15.0,
        keen: false,
        whims: [1.0; 7],
    };
    /// The `hard` bot's mood, fitted to the scores of some thousands of battles against the usual
    /// one. It is bolder, and shoots to kill.
    pub const SHARP: Self = Self {
        greed: 0.15,
        caution: 0.055,
        ambition: 0.27,
        patience: 0.6,
        crowding: 0.29,
        bullying: 0.7,
        stubbornness: 12.0,
        keen: true,
        ..Self::USUAL
    };

    pub fn varied(self, rng: &mut SeededRng) -> Self {
        let mut factor = |spread: f64| spread.powf(2.0 * rng.share() - 1.0);
        let greed = self.greed * factor(2.0);
        let caution = self.caution * factor(2.0);
        Self {
            greed,
            caution,
            bullying: self.bullying * factor(1.6),
            whims: [(); 7].map(|()| factor(1.5)),
            ..self
        }
    }
}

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
    pub claim: Option<Claim>,
}

/// The result of one Move or Teleport towards a piece.
#[derive(Clone, Copy)]
pub struct Leg {
    pub end: DVec2,
    /// What the rest of the way to the piece costs, in inches.
    pub rest: f64,
}

/// The shots that a unit and its enemies could take at each other.
#[derive(Clone, Copy, Default)]
struct Exchange {
    /// The unit's best shots at any one enemy.
    best: Volley,
    /// What the fire of all the enemies at the unit is worth.
    danger: f64,
}

/// How a unit gets about. Lengths are in inches.
pub struct Mover {
    pub unit: UnitId,
    land: Arc<Overland>,
    pace: f64,
    jump: Option<f64>,
    /// The way to each scoring piece.
    prizes: Vec<(u16, Arc<Field>)>,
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

impl Mover {
    pub fn new(battle: &Battle, unit: UnitId) -> Option<Self> {
        let leader = battle.leader(unit)?;
        let range = |own| {
            if let Trait::Teleporter(range) = own {
                Some(range)
            } else {
                None
            }
        };
        let powered = i8::from(has_power(battle, unit, leader)) * POWER.movement;
        let pace = Length::centimetres((battle.stats(leader).movement + powered).into())
            .as_inches()
            .max(0.1);
        let land = battle.land(leader);
        let jump = battle.traits(unit).filter_map(|(_, own)| range(own)).max();
        let prizes = battle
            .scoring_pieces()
            .map(|piece| (piece, land.field(usize::from(piece) - 1)))
            .collect();
        Some(Self {
            unit,
            land,
            pace,
            jump: jump.map(Length::as_inches),
            prizes,
        })
    }

    /// Where a Move or a Teleport towards a piece would get the unit.
    pub fn leg(&self, battle: &Battle, duty: Duty, from: DVec2, piece: u16) -> Option<Leg> {
        let heart = battle.footprint(piece)?.heart;
        let index = usize::from(piece) - 1;
        let (end, rest) = match duty {
            Duty::Teleport => self
                .land
                .field(index)
                .advance(from.move_towards(heart, self.jump?), 0.5)?,
            _ => self.land.forecast(index, from, self.pace)?,
        };
        Some(Leg { end, rest })
    }

    /// The order that gets the unit nearer to a piece, and where that order leaves it.
    pub fn go(&self, battle: &Battle, from: DVec2, piece: u16) -> Option<(Order, DVec2)> {
        let walk = self.leg(battle, Duty::Move, from, piece);
        let jump = self.leg(battle, Duty::Teleport, from, piece);
        match jump {
            Some(jump) if walk.is_none_or(|walk| jump.rest < walk.rest - 0.3) => {
                Some((Duty::Teleport.at(piece), jump.end))
            }
            _ => walk.map(|walk| (Duty::Move.at(piece), walk.end)),
        }
    }

    /// The pieces worth considering from a place: those that score, and some cover that lies ahead.
    pub fn goals(&self, battle: &Battle, from: DVec2) -> Vec<u16> {
        let mut goals: Vec<u16> = self.prizes.iter().map(|&(number, _)| number).collect();

        let ahead = from - battle.homeward(self.unit.owner()) * 4.0;
        let footprints = battle.map.terrain.footprints();
        let pieces = battle.map.file.terrain.iter().zip(footprints.iter());
        let mut shelters: Vec<(f64, u16)> = Vec::new();
        for (number, (piece, footprint)) in (1..).zip(pieces) {
            if !goals.contains(&number) && (cover(piece) != Protection::NONE || goals.is_empty()) {
                shelters.push((footprint.heart.distance(ahead), number));
            }
        }
        shelters.sort_by(|(a, _), (b, _)| a.total_cmp(b));

        let nearest = shelters.into_iter().take(SHELTERS);
        goals.extend(nearest.map(|(_, number)| number));
        goals
    }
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
        let danger = now.danger.midpoint(later.danger);
        Stand {
            force,
            worth: ground + prospect - self.mood.caution * danger,
            volley,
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
            let moves = rest / mover.pace.max(mover.jump.unwrap_or(0.0));
            let friends = || {
                self.claims
                    .iter()
                    .filter(|claim| claim.piece == *piece && claim.unit != unit)
            };
            let appeal = |friends: usize| mood.crowding.powi(friends as i32);
            let now = appeal(friends().filter(|claim| claim.there).count());
            let later = appeal(friends().count());
            let turns = (self.turns.min(3.0) - moves / 1.5).max(0.02 / (1.0 + moves));
            let score = if there { now } else { 0.0 } + mood.patience * later * turns;
            let worth = load * self.point * mood.whims[usize::from(*piece) % 7] * score;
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
