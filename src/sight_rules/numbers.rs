//! The shares and the angles in a sight rule. Both are kept to a hundredth.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Percent(u16);

impl Percent {
    pub const ALL: Self = Self::whole(100);

    pub const fn whole(percent: u16) -> Self {
        Self(percent * 100)
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / 10_000.0
    }
}

impl TryFrom<f64> for Percent {
    type Error = &'static str;

    fn try_from(percent: f64) -> Result<Self, Self::Error> {
        if (0.0..=100.0).contains(&percent) {
            Ok(Self((percent * 100.0).round() as u16))
        } else {
            Err("a percentage must be from 0 to 100")
        }
    }
}

impl From<Percent> for f64 {
    fn from(percent: Percent) -> Self {
        f64::from(percent.0) / 100.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", f64::from(*self))
    }
}

/// The angle that a shooter can see, with its facing in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct FiringArc(u16);

impl FiringArc {
    pub const ALL_ROUND: Self = Self(36_000);

    /// Radians to either side, unless the shooter sees all round.
    pub fn half_angle(self) -> Option<f64> {
        (self != Self::ALL_ROUND).then(|| f64::from(self).to_radians() / 2.0)
    }
}

impl Default for FiringArc {
    fn default() -> Self {
        Self::ALL_ROUND
    }
}

impl TryFrom<f64> for FiringArc {
    type Error = &'static str;

    fn try_from(degrees: f64) -> Result<Self, Self::Error> {
        if (0.01..=360.0).contains(&degrees) {
            Ok(Self((degrees * 100.0).round() as u16))
        } else {
            Err("an arc must be above 0 and at most 360 degrees")
        }
    }
}

impl From<FiringArc> for f64 {
    fn from(arc: FiringArc) -> Self {
        f64::from(arc.0) / 100.0
    }
}

impl fmt::Display for FiringArc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}°", f64::from(*self))
    }
}
