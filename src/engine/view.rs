//! [`View`]: all that a viewer may know of a game, ready to draw.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Figure, Judge, Letter, Note, Outcome, PieceId, PieceTemplate, Player};
use crate::content::Map;
use crate::geometry::movement::{Descent, Gait, Limits};
use crate::geometry::sight::{Column, SightSettings, Verdict};
use crate::geometry::{Body, DVec2, Grid, Length, LengthUnit, Model, Point};

/// A snapshot of a game for one viewer. The window draws whatever it holds, and a rule set leaves
/// empty the parts that its game does not have.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub map: Arc<Map>,
    /// The players' names.
    pub players: [String; 2],
    /// The squads' names.
    pub squads: [String; 2],
    /// The current round, which is 0 during set-up.
    pub round: u16,
    /// How far the game has come, such as "Round 2".
    pub stage: String,
    pub phases: Vec<Term>,
    /// The current phase, as an index into `phases`.
    pub phase: Option<usize>,
    /// How the race to win stands, and who leads it.
    pub standing: (Term, Option<Player>),
    /// The order of play.
    pub order: Vec<OrderEntry>,
    /// The time track, in a game that has one in place of an order of play.
    pub clock: Option<Clock>,
    /// What each player has: points, cards, resources.
    pub counters: [Vec<Term>; 2],
    pub hands: [Hand; 2],
    /// The hex grid, if the game is measured in hexes.
    pub grid: Option<Grid>,
    /// The unit of length, if the game fixes one whatever the settings say.
    pub unit: Option<LengthUnit>,
    pub pieces: Vec<PieceView>,
    /// The units of several models. A game that has them lists these in place of its pieces.
    pub teams: Vec<Team>,
    /// The terrain pieces, in a game that gives them types. The first bears the number 1.
    pub features: Vec<Feature>,
    pub smoke: Vec<SmokeView>,
    pub zones: Vec<ZoneView>,
    /// Places where something could be put now.
    pub spots: Vec<Point>,
    /// The rule that decides sight on this table.
    pub sight: Judge,
    pub sight_settings: SightSettings,
    /// The referee's verdicts on sight, each from a model at one point to a model at another.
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
        Self {
            grid: map.board.as_ref().map(|board| board.grid),
            map,
            players: Default::default(),
            squads: Default::default(),
            round: 0,
            stage: String::new(),
            phases: Vec::new(),
            phase: None,
            standing: (Term::new("", ""), None),
            order: Vec::new(),
            clock: None,
            counters: Default::default(),
            hands: Default::default(),
            unit: None,
            pieces,
            teams: Vec::new(),
            features: Vec::new(),
            smoke,
            zones: Vec::new(),
            spots: Vec::new(),
            sight: Judge::default(),
            sight_settings,
            overruled: Vec::new(),
            outcome: None,
        }
    }

    pub fn piece(&self, id: PieceId) -> Option<&PieceView> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// The index in `features` of the terrain piece at a point, if there is one.
    pub fn feature_at(&self, at: Option<Point>) -> Option<usize> {
        let at = at.filter(|_| !self.features.is_empty())?;
        self.map
            .terrain
            .piece_at(at.plan())
            .filter(|&piece| piece < self.features.len())
    }

    /// The referee's verdict on sight from a model at `from` to one at `to`, if there is one.
    pub fn overruling(&self, from: Point, to: Point) -> Option<Verdict> {
        self.overruled
            .iter()
            .find(|&&(start, end, _)| (start, end) == (from, to))
            .map(|&(.., verdict)| verdict)
    }

    pub fn team_of(&self, piece: PieceId) -> Option<&Team> {
        self.teams.iter().find(|team| team.members.contains(&piece))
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

/// A unit of several models.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    pub owner: Player,
    pub letter: Letter,
    pub name: String,
    /// The models, with the leader first and the dead last.
    pub members: Vec<PieceId>,
    /// What the team has to spend, in a letter or two.
    pub counter: Option<Term>,
    pub effects: Vec<Term>,
    pub progress: Progress,
    /// The team's orders, as far as the viewer may know them.
    pub orders: Option<String>,
}

/// A terrain piece, in a game that gives terrain types.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// The text that the piece bears on the table. If this is empty, the piece is named only under
    /// the pointer.
    pub label: String,
    /// The player whose colour the piece shows.
    pub colours: Option<Player>,
    /// Each of the piece's types, with its effect.
    pub rules: Vec<Term>,
    /// Set if the piece is outlined, for scoring or because something is about to happen to it.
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

/// A model or a marker.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceView {
    pub id: PieceId,
    pub name: String,
    /// A number or a letter that tells like units apart.
    pub badge: Option<String>,
    /// The piece's group, in a game where models hide one another. Models of one band do not hide
    /// each other.
    pub band: Option<u16>,
    /// How many more turns the piece has to work at something.
    pub counters: Option<(Icon, u8)>,
    /// The player whose squad the piece is in. A marker has no owner.
    pub owner: Option<Player>,
    /// The player whose colour the piece shows: its owner, or its holder.
    pub colours: Option<Player>,
    pub figure: Figure,
    /// A file in the user's art folder, to show in place of the figure.
    pub miniature: Option<String>,
    pub body: Body,
    /// Where the piece stands. This is `None` before it is placed and after it is removed.
    pub at: Option<Point>,
    pub damage: u8,
    pub hit_points: u8,
    pub token: Option<TokenView>,
    pub effects: Vec<Term>,
    pub rings: Vec<Ring>,
    /// The longest move on the piece's card.
    pub stride: Option<Stride>,
    /// The range of the piece's longest weapon.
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

    /// A piece made from a template.
    pub fn of(id: PieceId, what: &PieceTemplate, at: Point) -> Self {
        Self {
            miniature: what.miniature.clone(),
            ..Self::plain(id, &what.name, what.figure, what.body().at(at))
        }
    }

    /// The piece's body at its position, if it is on the table.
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

/// The token beside a piece. Face up, it shows an icon and a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenView {
    FaceDown,
    FaceUp(Icon, String),
}

/// A distance from a piece's base that matters to the rules, drawn as a ring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ring {
    pub distance: Length,
    pub label: String,
    /// Whether the ring is drawn at all times, and not just while the piece is of interest.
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

/// A player's hand of cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    /// How many cards the player holds.
    pub held: usize,
    /// The cards themselves, or none if the viewer may not see them.
    pub cards: Vec<Term>,
}

/// A track of spaces, along which each action moves its unit's token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    /// How many spaces each part of the game has. The spaces are numbered on from 1.
    pub parts: &'static [u8],
    /// Each piece's token, with its space. Of the tokens on one space, the topmost comes first.
    pub tokens: Vec<(PieceId, u8)>,
    pub acting: Option<PieceId>,
    pub next: Option<PieceId>,
}

/// One piece's place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderEntry {
    pub piece: PieceId,
    /// The number that decides the piece's place.
    pub rank: u8,
    pub progress: Progress,
}

/// Whether a unit has had its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Done,
    Acting,
    Waiting,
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
