//! Which miniature a piece is drawn as.

use bevy::prelude::Component;

use crate::content::{Home, Problem};
use crate::engine::figure::OwnMiniature;
use crate::engine::{Figure, PieceTemplate, PieceView, Player};
use crate::geometry::Body;
use crate::geometry::mesh::{Painted, SharedMesh};
use crate::import::Art;
use crate::miniature::{Detail, arrow, footprint, in_colours, join, stock, stock_in};

/// All that a miniature's shape and colours depend on.
#[derive(Component, Clone, PartialEq, Eq, Hash)]
pub struct Appearance {
    pub figure: Figure,
    /// A miniature that the player imported, which is drawn in place of the figure.
    pub miniature: Option<OwnMiniature>,
    /// The triangles that sight is judged against, which are drawn in place of either.
    pub mesh: Option<SharedMesh>,
    pub side: Option<Player>,
    pub body: Body,
}

impl Appearance {
    pub fn of_figure(figure: Figure, side: Option<Player>, body: Body) -> Self {
        Self {
            figure,
            miniature: None,
            mesh: None,
            side,
            body,
        }
    }

    pub fn of_piece(piece: &PieceView) -> Self {
        Self {
            miniature: piece.miniature.clone(),
            mesh: piece.mesh.clone(),
            ..Self::of_figure(piece.figure, piece.colours, piece.body)
        }
    }

    pub fn of_template(template: &PieceTemplate) -> Self {
        Self {
            miniature: template.miniature.clone(),
            ..Self::of_figure(template.figure, Some(Player::One), template.body())
        }
    }

    /// Whether it is drawn as a built-in figure.
    pub fn is_stock(&self) -> bool {
        self.miniature.is_none() && self.mesh.is_none()
    }

    /// Whether the rules care which way it faces.
    pub fn has_facing(&self) -> bool {
        self.mesh.is_some() || !self.body.is_round()
    }

    /// The miniature in its side's colours, with the marks on the table under it. Only a built-in
    /// figure has more than one level of detail.
    pub fn on_the_table(&self, detail: Detail, home: &Home) -> (Painted, Option<Problem>) {
        let (mut triangles, problem) = if self.is_stock() {
            (stock_in(detail, self.figure, self.body), None)
        } else {
            self.triangles(home)
        };
        if self.figure.is_model() {
            let is_outline_covered = self.is_stock() && self.body.has_base();
            if !is_outline_covered {
                join(&mut triangles, footprint(self.body));
            }
            if self.has_facing() {
                join(&mut triangles, arrow(self.body));
            }
        }
        (in_colours(&triangles, self.side), problem)
    }

    /// The miniature, not yet in its side's colours. If the player's own cannot be read, the figure
    /// stands in for it and comes with the problem.
    pub fn triangles(&self, home: &Home) -> (Painted, Option<Problem>) {
        if let Some(mesh) = &self.mesh {
            return (mesh.painted().clone(), None);
        }
        match Art(home).miniature(self.figure, self.miniature.as_ref(), self.body) {
            Ok(painted) => (painted, None),
            Err(problem) => (stock(self.figure, self.body), Some(problem)),
        }
    }
}
