//! What is being acted out in this frame: a brief effect, and how one model is off its pose.

mod sprites;

pub use sprites::{Shape, SpriteMaterial, Sprites, scatter};

use crate::engine::figure::{Arm, Torso};
use crate::engine::{Figure, Icon};
use crate::geometry::{DVec2, DVec3};

/// Something brief to draw, and how far through it is, from 0 to 1. A `size` is that of the model
/// which the effect belongs to, in inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flash {
    Shot {
        /// The muzzle.
        from: DVec3,
        to: DVec3,
        gun: Gun,
        size: f64,
        progress: f64,
    },
    /// A blow in hand-to-hand, which lands at [`Flash::BLOW_LANDS`].
    Strike { at: DVec3, size: f64, progress: f64 },
    /// A model is hurt. One that is destroyed hits the table at [`Flash::MODEL_FALLS`].
    Hit {
        feet: DVec3,
        /// The way that the blow was going.
        way: DVec2,
        size: f64,
        is_fatal: bool,
        progress: f64,
    },
    /// Dust that spreads from under a base.
    Dust {
        feet: DVec3,
        radius: f64,
        progress: f64,
    },
    Blast {
        at: DVec3,
        radius: f64,
        kind: Icon,
        progress: f64,
    },
}

/// The moments, as shares of an effect's time, on which its picture, gesture and sound agree.
impl Flash {
    pub const BLOW_LANDS: f64 = 0.45;
    pub const MODEL_FALLS: f64 = 0.48;
}

/// How a model's shots look and sound. This follows its figure, which everyone can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gun {
    Pistol,
    Automatic,
    Rifle,
    Cannon,
    Beam,
    Spit,
}

impl Gun {
    pub fn of(figure: Figure) -> Self {
        let Some(parts) = figure.parts() else {
            return Self::Cannon;
        };
        let held = |arm| match arm {
            Arm::Pistol => Some(Self::Pistol),
            Arm::Carbine | Arm::Rotary => Some(Self::Automatic),
            Arm::Rifle => Some(Self::Rifle),
            Arm::Cannon => Some(Self::Cannon),
            Arm::Rail | Arm::Staff | Arm::Lantern | Arm::Lance => Some(Self::Beam),
            _ => None,
        };
        let otherwise = match parts.torso {
            Torso::Beast | Torso::Shell | Torso::Sac => Self::Spit,
            _ => Self::Pistol,
        };
        held(parts.right).or(held(parts.left)).unwrap_or(otherwise)
    }

    /// When each round is fired, as a share of the shot's time. Before the first, the model aims.
    pub fn rounds(self) -> &'static [f64] {
        match self {
            Self::Automatic => &[0.22, 0.38, 0.54],
            Self::Pistol => &[0.22, 0.5],
            Self::Rifle | Self::Cannon | Self::Beam | Self::Spit => &[0.25],
        }
    }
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
