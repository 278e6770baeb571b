//! What it is worth to a unit to end its turn at a place. It reads no line of either board.

use std::sync::Arc;

use super::force::{Force, Volley, has_power};
use crate::engine::{Order, Player, SeededRng};
use crate::geometry::overland::{Field, Overland};
use crate::geometry::{DVec2, Length};
use crate::rules::fireteam::agenda::TURNS;
use crate::rules::fireteam::card::Trait;
use crate::rules::fireteam::command_points::POWER;
use crate::rules::fireteam::ground::cover;
use crate::rules::fireteam::{Battle, Duty, UnitId};

/// How many pieces of cover near a unit it considers, besides those that score.
const SHELTERS: usize = 3;
/// A leader with this little of its way left has its base in the piece already. In inches.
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
    /// Whether it reckons with cover that lies between two units.
    pub keen: bool,
    /// By how much each piece's appeal is off, in turn.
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
    /// Fitted to the scores of some thousands of battles against the usual mood. It is bolder, and shoots to kill.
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
    /// Whether it is there by the end of this turn.
    pub there: bool,
}

/// A unit at a place.
#[derive(Clone, Copy)]
pub struct Stand {
    pub force: Force,
    /// Of ending the turn there.
    pub worth: f64,
    /// Its best shots from there.
    pub volley: Volley,
    pub claim: Option<Claim>,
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
    /// After this one.
    turns: f64,
}

impl Mover {
    pub fn new(battle: &Battle, unit: UnitId) -> Option<Self> {
        let leader = battle.leader(unit)?;
        let range = |own| {
            if let Trait::Teleporter(it) = own {
                Some(it)
            } else {
                None
            }
        };
        let powered = i8::from(has_power(battle, unit, leader)) * POWER.movement;
        let pace = Length::centimetres((battle.stats(leader).movement + powered).into())
            .as_inches()
            .max(0.1);
        let land = battle.land(leader);
        let jump = battle.traits(unit).filter_map(|it| range(it.1)).max();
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

    /// Where a Move or a Teleport would end, and what the rest of the way then costs.
    pub fn leg(
        &self,
        battle: &Battle,
        duty: Duty,
        from: DVec2,
        piece: u16,
    ) -> Option<(DVec2, f64)> {
        let heart = battle.footprint(piece)?.heart;
        let index = usize::from(piece) - 1;
        match duty {
            Duty::Teleport => self
                .land
                .field(index)
                .advance(from.move_towards(heart, self.jump?), 0.5),
            _ => self.land.forecast(index, from, self.pace),
        }
    }

    /// The order that gets it nearer to a piece, and where that ends.
    pub fn go(&self, battle: &Battle, from: DVec2, piece: u16) -> Option<(Order, DVec2)> {
        let legs = [Duty::Move, Duty::Teleport]
            .map(|duty| Some((duty, self.leg(battle, duty, from, piece)?)));
        let best = legs.into_iter().flatten().reduce(|walk, jump| {
            if jump.1.1 < walk.1.1 - 0.3 {
                jump
            } else {
                walk
            }
        });
        best.map(|(duty, (end, _))| (duty.at(piece), end))
    }

    /// The pieces that are worth a thought from a place: those that score, and some cover that lies ahead.
    pub fn goals(&self, battle: &Battle, from: DVec2) -> Vec<u16> {
        let ahead = from - battle.homeward(self.unit.0) * 4.0;
        let pieces = (1..).zip(
            battle
                .map
                .file
                .terrain
                .iter()
                .zip(battle.map.terrain.footprints().iter()),
        );
        let others = pieces.filter(|it| self.prizes.iter().all(|prize| prize.0 != it.0));
        let mut shelters: Vec<(f64, u16)> = others
            .filter(|(_, (piece, _))| cover(piece) != [0; 2] || self.prizes.is_empty())
            .map(|(number, (_, footprint))| (footprint.heart.distance(ahead), number))
            .collect();
        shelters.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.prizes
            .iter()
            .map(|it| it.0)
            .chain(shelters.into_iter().take(SHELTERS).map(|it| it.1))
            .collect()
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

    /// `within` is a scoring piece that it is known to be in.
    pub fn stand(&self, mover: &Mover, force: Force, within: Option<u16>) -> Stand {
        let exchange = |enemies: &[Force]| {
            enemies
                .iter()
                .fold((Volley::default(), 0.0), |(best, danger), enemy| {
                    let sight = force.sight(enemy, self.battle);
                    let seen = |target: &Force, by: &Force| {
                        if self.mood.keen {
                            target.seen_from(by.at, self.battle)
                        } else {
                            *target
                        }
                    };
                    (
                        best.max(force.volley_seen(&seen(enemy, &force), sight)),
                        danger + enemy.volley_seen(&seen(&force, enemy), sight).fire,
                    )
                })
        };
        let now = exchange(&self.enemies);
        let later = self.expected.as_deref().map_or(now, exchange);
        let [fire, suppress] =
            [Duty::Fire, Duty::Suppress].map(|duty| now.0.of(duty).midpoint(later.0.of(duty)));
        let volley = Volley {
            fire,
            suppress: suppress * self.mood.bullying,
        };
        let (ground, claim) = self.ground(mover, force.at, within);
        let prospect = self.mood.ambition * self.turns.min(1.0) * later.0.fire;
        Stand {
            force,
            worth: ground + prospect - self.mood.caution * now.1.midpoint(later.1),
            volley,
            claim,
        }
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
                (field.advance(at, 0.0)?.1 - AS_GOOD_AS_THERE).max(0.0)
            };
            let there = rest == 0.0;
            let moves = rest / mover.pace.max(mover.jump.unwrap_or(0.0));
            let friends = || {
                self.claims
                    .iter()
                    .filter(|claim| claim.piece == *piece && claim.unit != unit)
            };
            let [now, later] = [
                friends().filter(|claim| claim.there).count(),
                friends().count(),
            ];
            let [now, later] = [now, later].map(|friends| mood.crowding.powi(friends as i32));
            let turns = (self.turns.min(3.0) - moves / 1.5).max(0.02 / (1.0 + moves));
            let score = if there { now } else { 0.0 } + mood.patience * later * turns;
            Some((
                load * self.point * mood.whims[usize::from(*piece) % 7] * score,
                Some(Claim {
                    unit,
                    piece: *piece,
                    there,
                }),
            ))
        };
        mover
            .prizes
            .iter()
            .filter_map(promise)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or_default()
    }

    /// Of a barrage: what it does to the enemy, less what it does to friends.
    pub fn shelling(&self, unit: UnitId, piece: u16) -> f64 {
        let (Some(gunner), Some(footprint)) =
            (self.battle.gunner(unit), self.battle.footprint(piece))
        else {
            return 0.0;
        };
        let weapon = &self.battle.profile(gunner).weapon;
        let harm = |force: &Force| force.shelled(weapon.rate, weapon.power, weapon.area);
        let caught = |force: &&Force| footprint.touches(force.at, 1.0, 0.0);
        // Whoever is in a piece that does not score is likely to leave it.
        let staying =
            if self.expected.is_some() || self.battle.scoring_pieces().any(|it| it == piece) {
                0.9
            } else {
                0.3
            };
        let enemies: f64 = self
            .expected
            .as_ref()
            .unwrap_or(&self.enemies)
            .iter()
            .filter(caught)
            .map(harm)
            .sum();
        let friends = self
            .claims
            .iter()
            .filter(|claim| claim.there && claim.piece == piece);
        staying * enemies
            - friends
                .filter_map(|claim| Force::at(self.battle, claim.unit, footprint.heart))
                .map(|it| harm(&it))
                .sum::<f64>()
    }

    pub fn best_barrage(&self, unit: UnitId) -> Option<(u16, f64)> {
        self.battle.gunner(unit)?;
        let pieces = 1..=self.battle.map.file.terrain.len() as u16;
        pieces
            .map(|piece| (piece, self.shelling(unit, piece)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
