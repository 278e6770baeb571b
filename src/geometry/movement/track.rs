//! Routes, as commands carry them, and the tracks that they make over the terrain.

use serde::{Deserialize, Serialize};

use super::{Gait, STEP};
use crate::geometry::{DVec3, Length, Line, Point};

/// How a model gets down from an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Descent {
    Climb,
    /// Drops from lower than this, and climbs down from anything higher.
    DropUnder(Length),
    Drop,
}

impl Descent {
    fn drops(self, height: f64) -> bool {
        match self {
            Self::Climb => false,
            Self::DropUnder(limit) => Length::from_inches(height) < limit,
            Self::Drop => true,
        }
    }
}

/// A part of a route that is straight in plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub to: Point,
    pub descent: Descent,
}

/// The legs of a move, from wherever the model stands.
pub type Route = Vec<Leg>;

/// How a model covers a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    Walk,
    /// Up or down a wall or a steep slope.
    Climb,
    Fall,
    Fly,
}

/// A straight piece of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub from: Point,
    pub to: Point,
    pub motion: Motion,
}

impl Stretch {
    pub fn length(&self) -> Length {
        Length::from_inches(self.from.vec().distance(self.to.vec()))
    }

    /// The point a share of the way along.
    pub fn at(&self, share: f64) -> Point {
        Point::near(self.from.vec().lerp(self.to.vec(), share))
    }
}

/// The line that the centre of a base follows, and what it costs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub stretches: Vec<Stretch>,
    pub cost: Length,
    /// Whether it goes up or down a face that is not flat, such as a jagged edge.
    pub by_rough_face: bool,
}

impl Track {
    pub fn end(&self) -> Option<Point> {
        self.stretches.last().map(|stretch| stretch.to)
    }

    /// Its corners, from start to end.
    pub fn points(&self) -> Vec<Point> {
        let start = self.stretches.first().map(|stretch| stretch.from);
        start
            .into_iter()
            .chain(self.stretches.iter().map(|stretch| stretch.to))
            .collect()
    }

    /// The length spent on walls and steep slopes, up and down.
    pub fn climbed(&self) -> Length {
        self.lengths(Motion::Climb)
            .fold(Length::ZERO, |sum, length| sum + length)
    }

    /// The height of each drop.
    pub fn falls(&self) -> impl Iterator<Item = Length> {
        self.lengths(Motion::Fall)
    }

    fn lengths(&self, motion: Motion) -> impl Iterator<Item = Length> {
        self.stretches
            .iter()
            .filter(move |stretch| stretch.motion == motion)
            .map(Stretch::length)
    }
}

/// What lies under one straight piece of a laid leg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    Floor,
    /// A wall going up, or a steep slope either way.
    Face,
    /// Straight down, with or without a face to climb down by.
    Ledge {
        climbable: bool,
    },
    Air,
}

/// One straight piece of a laid leg. It begins where the piece before it ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub to: DVec3,
    pub way: Way,
}

/// One leg laid over the surfaces, before anyone has chosen between climbing down and dropping.
#[derive(Clone, Debug)]
pub(super) struct Laid {
    pub from: DVec3,
    pub steps: Vec<Step>,
    pub by_rough_face: bool,
    /// How many solids the base passes, which is what makes a leg slow to lay.
    pub passed: usize,
}

impl Laid {
    /// A leg over the bare table.
    pub fn in_the_open(from: DVec3, to: DVec3) -> Self {
        let start = from.truncate();
        let length = start.distance(to.truncate());
        let step = Step {
            to: Line::between(start, to.truncate()).at(length).extend(0.0),
            way: Way::Floor,
        };
        Self {
            from,
            steps: if length > 0.0 { vec![step] } else { Vec::new() },
            by_rough_face: false,
            passed: 0,
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (DVec3, DVec3, Way)> {
        let starts = [self.from]
            .into_iter()
            .chain(self.steps.iter().map(|step| step.to));
        starts
            .zip(&self.steps)
            .map(|(from, step)| (from, step.to, step.way))
    }

    /// The leg's cost in inches; `None` if it needs a drop that `descent` does not allow.
    pub fn cost(&self, gait: Gait, descent: Descent) -> Option<f64> {
        let cost = |(from, to, way): (DVec3, DVec3, Way)| match way {
            _ if gait == Gait::Fly => Some(from.truncate().distance(to.truncate())),
            Way::Ledge { .. } if descent.drops(from.z - to.z) => Some(0.0),
            Way::Ledge { climbable: false } => None,
            _ => Some(from.distance(to)),
        };
        self.pieces().map(cost).sum()
    }

    pub fn segments(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.pieces().map(|(from, to, _)| (from, to))
    }

    pub fn stretches(&self, gait: Gait, descent: Descent) -> impl Iterator<Item = Stretch> {
        self.pieces().map(move |(from, to, way)| {
            let motion = match way {
                _ if gait == Gait::Fly => Motion::Fly,
                Way::Ledge { .. } if from.z - to.z <= STEP + super::LEVEL => Motion::Walk,
                Way::Ledge { .. } if descent.drops(from.z - to.z) => Motion::Fall,
                Way::Ledge { .. } | Way::Face => Motion::Climb,
                Way::Floor | Way::Air => Motion::Walk,
            };
            Stretch {
                from: Point::near(from),
                to: Point::near(to),
                motion,
            }
        })
    }
}
