//! Where a unit's moves and jumps would get it.

use std::cell::OnceCell;
use std::sync::Arc;

use super::force::has_power;
use crate::engine::Order;
use crate::geometry::overland::{Field, Outset, Overland};
use crate::geometry::{DVec2, Length};
use crate::rules::fireteam::card::Trait;
use crate::rules::fireteam::command_points::POWER;
use crate::rules::fireteam::ground::Protection;
use crate::rules::fireteam::{Battle, Duty, UnitId};

/// How many pieces of cover near a unit it considers, besides those that score.
const SHELTERS: usize = 3;

/// The result of one Move or Teleport towards a piece.
#[derive(Clone, Copy)]
pub struct Leg {
    pub end: DVec2,
    /// What the rest of the way to the piece costs, in inches.
    pub rest: f64,
}

/// How a unit gets about. Lengths are in inches.
pub struct Mover {
    pub unit: UnitId,
    land: Arc<Overland>,
    pace: f64,
    jump: Option<f64>,
    /// The way to each scoring piece.
    pub prizes: Vec<(u16, Arc<Field>)>,
    /// The moves from the first place that is asked about, which is where most begin.
    outset: OnceCell<Outset>,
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
            outset: OnceCell::new(),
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
            _ => self.walk(from, index)?,
        };
        Some(Leg { end, rest })
    }

    fn walk(&self, from: DVec2, index: usize) -> Option<(DVec2, f64)> {
        let outset = || Outset::new(self.land.clone(), from, self.pace);
        match self.outset.get_or_init(outset) {
            first if first.from == from => first.towards(index),
            _ => outset().towards(index),
        }
    }

    /// The most that one order moves the unit.
    pub fn stride(&self) -> f64 {
        self.pace.max(self.jump.unwrap_or(0.0))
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
        let pieces = battle.survey().covers.iter().zip(footprints.iter());
        let mut shelters: Vec<(f64, u16)> = Vec::new();
        for (number, (&cover, footprint)) in (1..).zip(pieces) {
            if !goals.contains(&number) && (cover != Protection::NONE || goals.is_empty()) {
                shelters.push((footprint.heart.distance(ahead), number));
            }
        }
        shelters.sort_by(|(a, _), (b, _)| a.total_cmp(b));

        let nearest = shelters.into_iter().take(SHELTERS);
        goals.extend(nearest.map(|(_, number)| number));
        goals
    }
}
