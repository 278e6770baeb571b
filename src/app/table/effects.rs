//! What is being acted out in this frame: a brief effect, and how one model is off its pose.

use crate::engine::Icon;
use crate::geometry::{DVec2, DVec3};

/// Something brief to draw, and how far through it is, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flash {
    Shot {
        from: DVec3,
        to: DVec3,
        progress: f64,
    },
    Sparks {
        at: DVec3,
        progress: f64,
    },
    Blast {
        at: DVec3,
        radius: f64,
        kind: Icon,
        progress: f64,
    },
}

/// How one model is off its usual pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture {
    pub facing: Option<DVec2>,
    pub shift: DVec3,
    /// Backwards, in radians.
    pub tilt: f64,
    /// How far its token has turned over, from 0 to 1.
    pub flip: f64,
    /// The share of its height that is still under the table.
    pub sunk: f64,
}
