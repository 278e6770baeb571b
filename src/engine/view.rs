//! [`View`]: all that a viewer may know of a game, ready to draw.

mod parts;
mod piece;
mod sign;
mod status;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::parts::{Clock, Feature, GameParts, Hand, OrderEntry, Progress, Team};
pub use self::piece::{Icon, PieceView, Ring, RingUse, Sheet, Stride, TokenView};
pub use self::sign::Sign;
pub use self::status::{Counter, GameStatus};
use super::{Judge, PieceId, Player, SightRulings};
use crate::content::{Map, Zone};
use crate::geometry::sight::{Column, SightSettings};
use crate::geometry::{DVec2, Grid, Length, LengthUnit, Model, Point};

/// A snapshot of a game for one viewer: the table, how the game stands, and any parts that only some
/// games have. The editor and the sight lab show a table with neither.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub map: Arc<Map>,
    /// The hex grid, if the game is measured in hexes.
    pub grid: Option<Grid>,
    /// The unit of length, if the game fixes one whatever the settings say.
    pub unit: Option<LengthUnit>,
    pub pieces: Vec<PieceView>,
    pub smoke: Vec<SmokeView>,
    pub zones: Vec<ZoneView>,
    /// Places where something could be put now.
    pub spots: Vec<Point>,
    /// The rule that decides sight on this table.
    pub sight: Judge,
    pub sight_settings: SightSettings,
    pub overruled: SightRulings,
    pub status: GameStatus,
    pub parts: GameParts,
}

impl View {
    /// A table with no game on it.
    pub fn of_table(
        map: Arc<Map>,
        pieces: Vec<PieceView>,
        smoke: Vec<SmokeView>,
        sight_settings: SightSettings,
    ) -> Self {
        Self {
            grid: map.board.as_ref().map(|board| board.grid),
            map,
            unit: None,
            pieces,
            smoke,
            zones: Vec::new(),
            spots: Vec::new(),
            sight: Judge::default(),
            sight_settings,
            overruled: SightRulings::default(),
            status: GameStatus::default(),
            parts: GameParts::default(),
        }
    }

    pub fn piece(&self, id: PieceId) -> Option<&PieceView> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// The index in `features` of the terrain piece at a point, if there is one.
    pub fn feature_at(&self, at: Option<Point>) -> Option<usize> {
        let at = at.filter(|_| !self.parts.features.is_empty())?;
        self.map
            .terrain
            .piece_at(at.plan())
            .filter(|&piece| piece < self.parts.features.len())
    }

    /// A player's hand. In a game with no hands, it is empty.
    pub fn hand(&self, player: Player) -> &Hand {
        static EMPTY: Hand = Hand {
            held: 0,
            cards: Vec::new(),
        };
        self.parts
            .hands
            .as_ref()
            .map_or(&EMPTY, |hands| &hands[player])
    }

    pub fn team_of(&self, piece: PieceId) -> Option<&Team> {
        self.parts
            .teams
            .iter()
            .find(|team| team.members.contains(&piece))
    }

    /// The models that may block sight between two pieces: those in neither piece's band.
    pub fn bystanders(&self, ends: [Option<PieceId>; 2]) -> Vec<Model> {
        let bands = ends.map(|end| self.piece(end?)?.band);
        let others = self
            .pieces
            .iter()
            .filter(|piece| piece.band.is_some() && !bands.contains(&piece.band));
        others.filter_map(PieceView::model).collect()
    }
}

/// A word of the rules, with what it means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub word: String,
    pub meaning: String,
    /// What stands for it on the table, if it is a state of a model.
    pub sign: Option<Sign>,
}

impl Term {
    pub fn new(word: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self {
            word: word.into(),
            meaning: meaning.into(),
            sign: None,
        }
    }

    pub fn signed(self, sign: impl Into<Option<Sign>>) -> Self {
        Self {
            sign: sign.into(),
            ..self
        }
    }
}

/// A smoke marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SmokeView {
    pub at: Point,
    pub diameter: Length,
}

impl SmokeView {
    /// The columns of smoke that these markers put in the way of sight.
    pub fn columns(markers: &[Self]) -> Vec<Column> {
        markers
            .iter()
            .filter_map(|marker| Column::smoke(marker.at, marker.diameter))
            .collect()
    }
}

/// A rectangle of the table, in inches.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneView {
    pub name: String,
    pub corners: (DVec2, DVec2),
    pub owner: Option<Player>,
    /// Whether units are bound for it, so that it matters for the whole battle.
    pub is_goal: bool,
}

impl ZoneView {
    /// A map's zones, with its spawn zones dealt to the players in order.
    pub fn all_of(map: &Map) -> Vec<Self> {
        let zones = map.file.zones.iter().enumerate();
        let view = |(index, zone): (usize, &Zone)| Self {
            name: zone.name.clone(),
            corners: map.corners(zone),
            owner: Player::ALL.get(index).copied().filter(|_| !zone.goal),
            is_goal: zone.goal,
        };
        zones.map(view).collect()
    }
}
