//! A model in a dispute.

use serde::{Deserialize, Serialize};

use crate::content::is_default;
use crate::engine::{Figure, PieceView};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::{Base, Body, Facing, Length, Model, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    #[serde(default)]
    pub figure: Figure,
    pub base: Base,
    pub height: Length,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Facing,
    /// Whether it has been given its facing. Otherwise it faces the other model, wherever that is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turned: bool,
    /// Whether the length of its base runs from side to side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sideways: bool,
    /// Its own body, if that is judged in place of its silhouette when it is the target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mesh: Option<SharedMesh>,
}

impl Party {
    /// A model that is not round keeps its facing.
    pub fn new(name: impl Into<String>, figure: Figure, model: Model) -> Self {
        Self {
            name: name.into(),
            figure,
            base: model.body.base,
            height: model.body.height,
            at: model.at,
            facing: model.facing,
            turned: !model.body.is_round(),
            sideways: model.is_sideways,
            mesh: None,
        }
    }

    /// A piece, if it is on the table.
    pub fn of(piece: &PieceView) -> Option<Self> {
        Some(Self {
            mesh: piece.mesh.clone(),
            turned: piece.facing.is_some(),
            ..Self::new(&piece.name, piece.figure, piece.model()?)
        })
    }

    /// Whether its shape depends on which way it faces.
    pub fn has_a_front(&self) -> bool {
        self.mesh.is_some() || !self.model().body.is_round()
    }

    pub fn model(&self) -> Model {
        let body = Body {
            base: self.base,
            height: self.height,
        };
        Model {
            facing: self.facing,
            is_sideways: self.sideways,
            ..body.at(self.at)
        }
    }

    /// Turns each of two models to the other, unless it has been given a facing.
    pub fn face_each_other(parties: &mut [Self; 2]) {
        let places = [parties[1].at, parties[0].at];
        for (party, other) in parties.iter_mut().zip(places) {
            if !party.turned {
                party.facing = party.model().turned_towards(other).facing;
            }
        }
    }
}
