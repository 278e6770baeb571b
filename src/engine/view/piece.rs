//! A model or a marker in a view, with its card.

use super::{Sign, Term};

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::engine::figure::OwnMiniature;
use crate::engine::{Figure, Note, PieceId, PieceTemplate, Player};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::movement::{Descent, Gait, Limits};
use crate::geometry::{Base, BaseShape, Body, Facing, Length, Model, Point};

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
    pub miniature: Option<OwnMiniature>,
    /// The very triangles that sight is judged against, if it is not judged against a silhouette.
    /// They are drawn in place of both the figure and the miniature.
    pub mesh: Option<SharedMesh>,
    pub body: Body,
    /// Where the piece stands. This is `None` before it is placed and after it is removed.
    pub at: Option<Point>,
    /// Which way it faces. This is `None` for a piece whose facing does not matter, which cannot be
    /// turned.
    pub facing: Option<Facing>,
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
            mesh: None,
            body: model.body,
            at: Some(model.at),
            facing: (!model.body.is_round()).then_some(model.facing),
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
        self.at.map(|at| self.model_at(at))
    }

    /// The piece's body at a point, facing as it does now.
    pub fn model_at(&self, at: Point) -> Model {
        self.body.at(at).turned_to(self.facing.unwrap_or_default())
    }

    /// The signs of the piece's effects, each once, the gravest first.
    pub fn signs(&self) -> BTreeSet<Sign> {
        self.effects.iter().filter_map(|it| it.sign).collect()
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
    Cargo,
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
    pub purpose: RingUse,
}

/// What a ring is for, which decides when it is drawn. Any ring shows while its piece is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RingUse {
    /// Units want to be inside it.
    Goal,
    /// Crossing it sets the piece off.
    Warning,
    /// It is what the piece reaches once it is set off.
    Aftermath,
    /// It is a range on the piece's card.
    Reference,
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

impl Sheet {
    /// The section that describes a base, unless it is a plain round one.
    pub fn base_section(body: Body) -> Option<(Term, Vec<Term>)> {
        let line = match body.base {
            Base::Present(BaseShape::Round { .. }) => return None,
            Base::Present(shape) => Term::new(shape.typed(), "Measured from its edge."),
            Base::Absent(None) => Term::new("None", "Measured from its nearest part."),
            Base::Absent(Some(shape)) => Term::new(
                "None",
                format!(
                    "Measured from the nearest part of its body: {}.",
                    shape.typed()
                ),
            ),
        };
        let meaning = "Distances follow the real outline, so it matters which way that faces.";
        Some((Term::new("Base", meaning), vec![line]))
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
