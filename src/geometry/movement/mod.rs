//! Gridless movement over surfaces: where a model can stand, what a route costs, the cheapest
//! route, and the whole area in reach.
//!
//! A [`Route`] is a few legs, each straight in plan. Laying it over the surfaces gives a [`Track`],
//! and that alone decides whether a move is legal. The search only proposes routes, so it can
//! improve without changing what any saved move means.

mod area;
mod cheapest;
mod cracks;
mod flood;
mod fly;
mod graph;
mod ground;
mod landmarks;
mod links;
mod pivot;
mod reach;
mod roads;
mod sketch;
mod standing;
mod support;
mod tighten;
mod track;
mod turning;
mod walk;

pub use area::Area;
pub use ground::{Gait, Ground, Obstacle};
pub use reach::{Distances, Limits, Reach, Spot};
pub use sketch::{Allowance, Sketch, Stop};
pub(super) use support::footing;
pub use track::{Descent, Leg, Motion, Route, Stretch, Track};

/// The tallest step that is ground rather than a face, in inches.
pub const STEP: f64 = 0.25;

/// How far outside its outline a solid still carries a point, so that touching pieces leave no
/// seam.
const SEAM: f64 = 2e-5;

/// Heights that differ by less than this many inches are the same floor.
const LEVEL: f64 = 1e-3;
