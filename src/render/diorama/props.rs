//! Trees, bushes and stones, which show what kind of ground a flat piece or a hex is.

use std::f64::consts::TAU;

use parry3d::glamx::IVec2;

use super::{Face, band, brightened};
use crate::content::{Look, Scenery};
use crate::geometry::{DVec2, DVec3};
use crate::render::patterns::hash;

/// Something round that is turned from a profile.
#[derive(Clone, Copy)]
pub struct Prop {
    /// The radius and the height of each ring from the foot up, as shares of its size.
    profile: &'static [(f64, f64)],
    sides: u8,
    colour: [u8; 3],
}

impl Prop {
    const CONIFER: Self = Self {
        profile: &[
            (0.5, 0.15),
            (0.24, 0.6),
            (0.37, 0.6),
            (0.13, 1.0),
            (0.22, 1.0),
            (0.0, 1.45),
        ],
        sides: 9,
        colour: [62, 108, 76],
    };
    const BROADLEAF: Self = Self {
        profile: &[
            (0.07, 0.0),
            (0.07, 0.4),
            (0.44, 0.5),
            (0.54, 0.75),
            (0.36, 1.02),
            (0.0, 1.15),
        ],
        sides: 9,
        colour: [88, 132, 60],
    };
    const BUSH: Self = Self {
        profile: &[(0.24, 0.0), (0.28, 0.14), (0.18, 0.28), (0.0, 0.34)],
        sides: 7,
        colour: [112, 128, 56],
    };
    pub const STONE: Self = Self {
        profile: &[(0.24, 0.0), (0.16, 0.17), (0.0, 0.21)],
        sides: 5,
        colour: [150, 142, 132],
    };
    pub const CRAG: Self = Self {
        profile: &[(0.5, 0.0), (0.4, 0.5), (0.2, 0.95), (0.0, 1.05)],
        sides: 6,
        colour: [92, 86, 88],
    };

    /// What grows or lies on a piece of this look.
    pub fn on(look: Look, scenery: Scenery) -> Option<Self> {
        match look {
            Look::Forest if scenery == Scenery::Frozen => Some(Self::CONIFER),
            Look::Forest => Some(Self::BROADLEAF),
            Look::Scrub => Some(Self::BUSH),
            Look::Rubble => Some(Self::STONE),
            _ => None,
        }
    }

    /// One of these that is about `size` inches across. Its place decides how it differs from others.
    pub fn faces(self, foot: DVec3, size: f64) -> Vec<Face> {
        let chance = |salt: i32| chance((foot.truncate() * 50.0).as_ivec2(), salt);
        let size = size * (0.75 + 0.45 * chance(0));
        let ring = |&(radius, height): &(f64, f64)| -> Vec<DVec3> {
            let corner = |side: u8| {
                let turn = TAU * (f64::from(side) / f64::from(self.sides) + chance(1));
                let reach = radius * (0.82 + 0.36 * chance(3 + i32::from(side)));
                foot + (DVec2::from_angle(turn) * reach).extend(height) * size
            };
            (0..self.sides).map(corner).collect()
        };
        let rings: Vec<Vec<DVec3>> = self.profile.iter().map(ring).collect();
        let colour = brightened(self.colour, 0.82 + 0.36 * chance(2));
        let bands = rings.windows(2);
        bands
            .flat_map(|pair| band(&pair[0], &pair[1], colour, None))
            .collect()
    }
}

/// A number from 0 to 1 that is always the same for a cell and a salt.
pub fn chance(cell: IVec2, salt: i32) -> f64 {
    f64::from(hash(cell * 17 + IVec2::new(salt, 5 * salt)))
}
