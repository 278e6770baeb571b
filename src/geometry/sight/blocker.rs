//! What can hide a target besides terrain, and the name of whatever does.

use crate::geometry::footprint::on_segment;
use crate::geometry::solid::{Solid, Top};
use crate::geometry::{Length, Model, Outline, Point, Terrain};

/// Something besides terrain that hides what is behind it.
#[derive(Clone, Debug)]
pub struct Column(Solid);

impl Column {
    /// These two values stand in for a terrain piece's index.
    const SMOKE: usize = usize::MAX;
    const MODEL: usize = usize::MAX - 1;

    /// The height, in inches, of what has no top.
    const ENDLESS: f64 = 1e6;

    /// A column of smoke, which has no top.
    pub fn smoke(centre: Point, diameter: Length) -> Option<Self> {
        Self::new(
            centre,
            diameter,
            [-Self::ENDLESS, Self::ENDLESS],
            Self::SMOKE,
        )
    }

    pub fn model(model: Model) -> Option<Self> {
        let bottom = model.at.z.as_inches();
        let top = Top::flat((model.at.z + model.body.height).as_inches());
        Some(Self(Solid::new(model.outline()?, bottom, top, Self::MODEL)))
    }

    /// A part of a terrain piece's outline, which stops lines at every height.
    pub fn area(outline: Outline, piece: usize) -> Self {
        Self(Solid::new(
            outline,
            -Self::ENDLESS,
            Top::flat(Self::ENDLESS),
            piece,
        ))
    }

    fn new(centre: Point, diameter: Length, [bottom, top]: [f64; 2], piece: usize) -> Option<Self> {
        let corners = Outline::circle_corners(diameter.as_inches() / 2.0);
        let placed = corners.iter().map(|corner| centre.plan() + *corner);
        let outline = Outline::new(placed.collect())?;
        Some(Self(Solid::new(outline, bottom, Top::flat(top), piece)))
    }

    pub(super) fn solid(&self) -> &Solid {
        &self.0
    }

    /// The columns of those `others` that could hide any part of one model from another.
    pub fn between(from: Model, to: Model, others: impl Iterator<Item = Model>) -> Vec<Self> {
        let widest = from.body.radius().max(to.body.radius());
        let near = |other: &Model| {
            let at = other.at.plan();
            on_segment(from.at.plan(), to.at.plan(), at).distance_squared(at)
                < (widest + other.body.radius()).powi(2)
        };
        others.filter(near).filter_map(Self::model).collect()
    }
}

/// Something that hides part of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Piece(usize),
    /// The outline of a piece that a rule takes for an area.
    Area(usize),
    Smoke,
    Model,
}

impl Blocker {
    pub fn of(solid: &Solid) -> Self {
        match solid.piece {
            Column::SMOKE => Self::Smoke,
            Column::MODEL => Self::Model,
            piece if solid.peak >= Column::ENDLESS => Self::Area(piece),
            piece => Self::Piece(piece),
        }
    }

    pub fn name(self, terrain: &Terrain) -> &str {
        match self {
            Self::Piece(piece) | Self::Area(piece) => terrain.name(piece),
            Self::Smoke => "smoke",
            Self::Model => "another model",
        }
    }

    /// The names of some blockers, each once.
    pub fn names(blockers: &[Self], terrain: &Terrain) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for name in blockers.iter().map(|blocker| blocker.name(terrain)) {
            if !names.iter().any(|known| known == name) {
                names.push(name.into());
            }
        }
        names
    }

    /// Whether it stops lines at every height.
    pub fn has_no_top(self) -> bool {
        matches!(self, Self::Smoke | Self::Area(_))
    }
}
