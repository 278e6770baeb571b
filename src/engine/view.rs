//! All that a viewer may know of a game, ready to draw.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Figure, Judge, Letter, Note, Outcome, PieceId, PieceTemplate, Player};
use crate::content::Map;
use crate::geometry::movement::{Descent, Gait, Limits};
use crate::geometry::sight::{Column, SightSettings, Verdict};
use crate::geometry::{Body, DVec2, Grid, Length, LengthUnit, Model, Point};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub map: Arc<Map>,
    pub players: [String; 2],
    pub squads: [String; 2],
    /// 0 while setting up.
    pub round: u16,
    /// "Round 2".
    pub stage: String,
    pub phases: Vec<Term>,
    /// An index into `phases`.
    pub phase: Option<usize>,
    /// How the race to win stands, and who leads it.
    pub standing: (Term, Option<Player>),
    pub order: Vec<OrderEntry>,
    /// In place of an order of play.
    pub clock: Option<Clock>,
    /// What each player has: points, cards, resources.
    pub counters: [Vec<Term>; 2],
    pub hands: [Hand; 2],
    /// The hexes that the game is measured in, if it is.
    pub grid: Option<Grid>,
    /// The unit that it is measured in whatever the settings say, if there is one.
    pub unit: Option<LengthUnit>,
    pub pieces: Vec<PieceView>,
    /// The units of several models, in place of a list of the pieces.
    pub teams: Vec<Team>,
    /// The terrain pieces, in a game that gives them types. The first bears the number 1.
    pub features: Vec<Feature>,
    pub smoke: Vec<SmokeView>,
    pub zones: Vec<ZoneView>,
    /// Places where something could be put now.
    pub spots: Vec<Point>,
    pub sight: Judge,
    pub sight_settings: SightSettings,
    /// The referee's verdicts on sight, from a model at one point to one at another.
    pub overruled: Vec<(Point, Point, Verdict)>,
    pub outcome: Option<Outcome>,
}

impl View {
    /// A table with no game on it.
    pub fn of_table(
        map: Arc<Map>,
        pieces: Vec<PieceView>,
        smoke: Vec<SmokeView>,
        sight_settings: SightSettings,
    ) -> Self {
        let (players, squads, phases, order, zones, spots, teams, features) = Default::default();
        let standing = (Term::new("", ""), None);
        Self {
            teams,
            features,
            clock: None,
            unit: None,
            counters: Default::default(),
            hands: Default::default(),
            grid: map.board.as_ref().map(|board| board.grid),
            map,
            players,
            squads,
            round: 0,
            stage: String::new(),
            overruled: Vec::new(),
            phases,
            phase: None,
            standing,
            order,
            pieces,
            smoke,
            zones,
            spots,
            sight: Judge::default(),
            sight_settings,
            outcome: None,
        }
    }

    pub fn piece(&self, id: PieceId) -> Option<&PieceView> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// The index of the feature that pointing at a place means.
    pub fn feature_at(&self, at: Option<Point>) -> Option<usize> {
        let at = at.filter(|_| !self.features.is_empty())?;
        self.map
            .terrain
            .piece_at(at.plan())
            .filter(|&piece| piece < self.features.len())
    }

    /// The referee's verdict on sight from a model at one point to one at another, if there is one.
    pub fn overruling(&self, from: Point, to: Point) -> Option<Verdict> {
        self.overruled
            .iter()
            .find(|&&(start, end, _)| (start, end) == (from, to))
            .map(|&(.., verdict)| verdict)
    }

    pub fn team_of(&self, piece: PieceId) -> Option<&Team> {
        self.teams.iter().find(|team| team.members.contains(&piece))
    }

    /// The models that may hide one of these pieces from the other.
    pub fn bystanders(&self, ends: [Option<PieceId>; 2]) -> Vec<Model> {
        let bands = ends.map(|end| self.piece(end?)?.band);
        let others = self
            .pieces
            .iter()
            .filter(|piece| piece.band.is_some() && !bands.contains(&piece.band));
        others.filter_map(PieceView::model).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    pub owner: Player,
    pub letter: Letter,
    pub name: String,
    /// Its leader first, and its dead last.
    pub members: Vec<PieceId>,
    /// What it has to spend, in a letter or two.
    pub counter: Option<Term>,
    pub effects: Vec<Term>,
    pub progress: Progress,
    /// Its orders, as far as the viewer may know them.
    pub orders: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// What it bears on the table. If that is nothing, it is named only under the pointer.
    pub label: String,
    pub colours: Option<Player>,
    /// Each of its types, and what that does.
    pub rules: Vec<Term>,
    /// Whether it is outlined: for scoring, or because something is about to happen to it.
    pub marked: Option<Icon>,
}

/// A word of the rules, with what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub word: String,
    pub meaning: String,
}

impl Term {
    pub fn new(word: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self {
            word: word.into(),
            meaning: meaning.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PieceView {
    pub id: PieceId,
    pub name: String,
    /// A number or a letter that tells like units apart.
    pub badge: Option<String>,
    /// In a game where models hide one another: those of one band do not.
    pub band: Option<u16>,
    /// How many turns it has yet to work at something.
    pub counters: Option<(Icon, u8)>,
    /// Whose squad it is in. Markers are in none.
    pub owner: Option<Player>,
    /// Whose colour it shows: its owner's, or its holder's.
    pub colours: Option<Player>,
    pub figure: Figure,
    /// A file in the user's art folder, to show in place of the figure.
    pub miniature: Option<String>,
    pub body: Body,
    /// `None` before it is placed and after it is removed.
    pub at: Option<Point>,
    pub damage: u8,
    pub hit_points: u8,
    pub token: Option<TokenView>,
    pub effects: Vec<Term>,
    pub rings: Vec<Ring>,
    /// The longest move on its card.
    pub stride: Option<Stride>,
    /// The range of its longest weapon.
    pub range: Option<Length>,
    pub sheet: Sheet,
}

impl PieceView {
    /// A model with no card and no owner.
    pub fn plain(id: PieceId, name: &str, figure: Figure, model: Model) -> Self {
        Self {
            id,
            name: name.into(),
            badge: None,
            band: None,
            counters: None,
            owner: None,
            colours: None,
            figure,
            miniature: None,
            body: model.body,
            at: Some(model.at),
            damage: 0,
            hit_points: 0,
            token: None,
            effects: Vec::new(),
            rings: Vec::new(),
            stride: None,
            range: None,
            sheet: Sheet::default(),
        }
    }

    pub fn of(id: PieceId, what: &PieceTemplate, at: Point) -> Self {
        Self {
            miniature: what.miniature.clone(),
            ..Self::plain(id, &what.name, what.figure, what.body().at(at))
        }
    }

    pub fn model(&self) -> Option<Model> {
        self.at.map(|at| self.body.at(at))
    }

    pub fn destroyed(&self) -> bool {
        self.hit_points > 0 && self.damage >= self.hit_points
    }
}

/// A small picture for a token, an effect or a mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Icon {
    Move,
    Attack,
    Aim,
    Guard,
    Heal,
    Push,
    Blast,
    Smoke,
    Stun,
    Sticky,
    Dash,
    Energy,
    Rescue,
    Power,
    Card,
    Hold,
    Watch,
    Join,
    Ride,
    Jump,
    Flag,
    Build,
    Train,
    Harvest,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenView {
    FaceDown,
    FaceUp(Icon, String),
}

/// A distance from a piece's base that matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ring {
    pub distance: Length,
    pub label: String,
    /// Whether it is drawn at all times, and not just while the piece is of interest.
    pub always: bool,
}

/// A card, as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub subtitle: String,
    pub points: Option<u16>,
    /// A file in the user's art folder.
    pub picture: Option<String>,
    /// Each stat, and its value now.
    pub stats: Vec<(Term, Note)>,
    /// Each heading, and the names and texts under it.
    pub sections: Vec<(Term, Vec<Term>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    pub held: usize,
    /// Empty unless the viewer may see them.
    pub cards: Vec<Term>,
}

/// A track of spaces, along which each action moves its unit's token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    /// How many spaces each part of the game has. They are numbered on from 1.
    pub parts: &'static [u8],
    /// Each with its space. On one space, the topmost comes first.
    pub tokens: Vec<(PieceId, u8)>,
    pub acting: Option<PieceId>,
    pub next: Option<PieceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderEntry {
    pub piece: PieceId,
    /// The number that gives it its place.
    pub rank: u8,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Done,
    Acting,
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SmokeView {
    pub at: Point,
    pub diameter: Length,
}

impl SmokeView {
    /// The markers as sight meets them.
    pub fn columns(markers: &[Self]) -> Vec<Column> {
        markers
            .iter()
            .filter_map(|marker| Column::smoke(marker.at, marker.diameter))
            .collect()
    }
}

/// How far a piece can move in one go, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub gait: Gait,
    pub descent: Descent,
    pub distance: Length,
}

impl Stride {
    pub fn limits(self) -> Limits {
        Limits::new(self.gait, self.descent, self.distance)
    }
}

/// A rectangle of the table, in inches.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneView {
    pub name: String,
    pub corners: (DVec2, DVec2),
    pub owner: Option<Player>,
}
