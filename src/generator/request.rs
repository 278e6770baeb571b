//! What a player asks the generator for.

use std::sync::Arc;

use super::splitting::split;
use crate::content::{Map, Piece, Problem, Scenery, Source, Symmetry};
use crate::editor::{CROWD_TABLE, Stamp, by_group};
use crate::engine::{Furnishing, MapRules, Theme};
use crate::geometry::{DVec2, LengthUnit};

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The table's width and length, in inches.
    pub size: DVec2,
    /// The unit of the map that is made.
    pub unit: LengthUnit,
    pub players: usize,
    pub pairing: Pairing,
    pub density: Density,
    pub supply: Supply,
    /// Pieces that stay where they are. Their numbers are in `unit`.
    pub fixed: Vec<Piece>,
    /// The scenery, unless the seed is to choose it.
    pub scenery: Option<Scenery>,
    pub seed: u64,
}

/// How one half of the table answers the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    HalfTurn,
    /// Mirrored from one end to the other.
    Mirror,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    Sparse,
    Normal,
    Dense,
}

/// The pieces that a table may be made of.
#[derive(Clone, Debug, PartialEq)]
pub enum Supply {
    /// One of the game's themes. A piece's twin may be its mirror image.
    Ours,
    /// As many of these as the density asks for. No piece changes its shape.
    Owned(Vec<Stock>),
    /// Each piece of this map that is not locked, once.
    Exactly(Arc<Map>),
}

/// A piece or a group of them, and how many the player has.
#[derive(Clone, Debug, PartialEq)]
pub struct Stock {
    pub stamp: Stamp,
    pub count: u16,
}

impl Request {
    /// Our terrain on the game's first table.
    pub fn usual(rules: &MapRules) -> Self {
        let sides = rules.tables.first().map_or([0.0; 2], |&(_, sides)| sides);
        Self {
            size: sides.into(),
            unit: (rules.blank)(sides).units,
            players: 2,
            pairing: Pairing::HalfTurn,
            density: Density::Normal,
            supply: Supply::Ours,
            fixed: Vec::new(),
            scenery: None,
            seed: 0,
        }
    }

    /// Makes it a request for so many. A table that is a usual one for two becomes the usual one
    /// for a crowd, and the other way round, unless locked pieces stand on it.
    pub fn seat(&mut self, players: usize, rules: &MapRules) {
        let for_two = Self::usual(rules).size;
        let [from, to] = match players {
            ..=2 => [CROWD_TABLE, for_two],
            _ => [for_two, CROWD_TABLE],
        };
        if players != self.players && self.fixed.is_empty() && self.size.distance(from) < 0.05 {
            self.size = to;
        }
        self.players = players;
    }

    /// Our terrain on a map's table, around the pieces that it locks.
    pub fn around_locked(map: &Map, rules: &MapRules) -> Self {
        let has_locked = map.file.terrain.iter().any(|piece| piece.locked);
        Self {
            size: map.terrain.size(),
            unit: map.file.units,
            players: map.file.players().min(rules.most_players),
            fixed: if has_locked {
                split(map).fixed
            } else {
                Vec::new()
            },
            scenery: Some(map.file.scenery),
            ..Self::usual(rules)
        }
    }

    /// A map's own pieces in a new layout. The map may be a mere list of pieces, so its size counts
    /// only if it is a table of the game, has the game's zones, or locks something in place.
    pub fn rearranging(map: &Arc<Map>, rules: &MapRules) -> Self {
        const SAME: f64 = 0.05;
        let usual = Self::usual(rules);
        let mut request = Self::around_locked(map, rules);
        let is_usual = |&(_, sides): &(&str, [f64; 2])| request.size.distance(sides.into()) < SAME;
        let game = (rules.blank)(usual.size.into()).rules;
        let is_laid_out = map.board.is_some() || map.file.spawn_zones().len() >= 2;
        let is_table = rules.tables.iter().any(is_usual) || is_laid_out && map.file.rules == game;
        if !is_table && request.fixed.is_empty() {
            request.size = usual.size;
        }
        request.supply = Supply::Exactly(map.clone());
        request
    }
}

impl Pairing {
    pub(super) fn symmetry(self) -> Symmetry {
        match self {
            Self::HalfTurn => Symmetry::HalfTurn,
            Self::Mirror => Symmetry::NorthSouth,
            Self::None => Symmetry::Off,
        }
    }
}

impl Density {
    /// The share of the room between the homes that pieces take, with the gaps around them.
    pub(super) fn share(self) -> f64 {
        match self {
            Self::Sparse => 0.5,
            Self::Normal => 0.64,
            Self::Dense => 0.8,
        }
    }
}

/// All of a game's own pieces, with the counts of its first theme in a scenery.
pub fn our_stock(rules: &MapRules, scenery: Scenery) -> Result<Vec<Stock>, Problem> {
    let Some(furnishing) = rules.furnishing else {
        return Ok(Vec::new());
    };
    let mut themes = furnishing.themes.iter();
    stock_of(furnishing, themes.find(|theme| theme.scenery == scenery))
}

pub(super) fn stock_of(
    furnishing: &Furnishing,
    theme: Option<&Theme>,
) -> Result<Vec<Stock>, Problem> {
    let counts = theme.map_or(&[][..], |theme| theme.pieces);
    let counted = |stamp: Stamp| {
        let listed = counts.iter().find(|(name, _)| *name == stamp.name);
        Stock {
            count: listed.map_or(0, |&(_, count)| count),
            stamp,
        }
    };
    let stamps = by_group(&shelf(furnishing)?.file);
    Ok(stamps.into_iter().map(counted).collect())
}

/// The map that holds one of each of a game's own pieces.
pub(super) fn shelf(furnishing: &Furnishing) -> Result<Map, Problem> {
    Map::load(&Source::new("the game's terrain", furnishing.pieces))
}
