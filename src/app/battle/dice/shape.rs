//! The two dice as solids, and how their faces are numbered.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::math::{Quat, Vec2, Vec3, vec3};
use bevy::prelude::*;

pub struct DieFace {
    /// Anticlockwise from outside.
    pub corners: [Vec3; 4],
    pub centre: Vec3,
    pub normal: Vec3,
    /// The way that is up for what is printed on it.
    pub up: Vec3,
}

/// The second half of its faces lie opposite the first half, in the same order.
pub struct DieShape {
    pub faces: Vec<DieFace>,
}

impl DieShape {
    fn of(half: impl Iterator<Item = ([Vec3; 4], Vec3)> + Clone) -> Self {
        let opposite = half
            .clone()
            .map(|([a, b, c, d], up)| ([-a, -d, -c, -b], -up));
        let face = |(corners @ [a, b, c, _], up): ([Vec3; 4], Vec3)| DieFace {
            corners,
            centre: corners.iter().sum::<Vec3>() / 4.0,
            normal: (b - a).cross(c - a).normalize(),
            up,
        };
        Self {
            faces: half.chain(opposite).map(face).collect(),
        }
    }

    pub fn d6() -> Self {
        Self::of((0..3).map(|axis| {
            let [normal, right, up] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
            (
                [-right - up, right - up, right + up, up - right]
                    .map(|corner| (normal + corner) / 2.0),
                up,
            )
        }))
    }

    /// Five kites round each of two poles.
    pub fn d10() -> Self {
        const SIZE: f32 = 0.72;
        // The kites are flat when the rim zigzags this far above and below the middle.
        let zigzag = (1.0 - (PI / 5.0).cos()) / (1.0 + (PI / 5.0).cos());
        let rim = move |step: i32| {
            Quat::from_rotation_z(step as f32 * PI / 5.0)
                * vec3(1.0, 0.0, if step % 2 == 0 { zigzag } else { -zigzag })
        };
        Self::of((0..5).map(move |kite| {
            let corners = [Vec3::Z, rim(2 * kite), rim(2 * kite + 1), rim(2 * kite + 2)]
                .map(|corner| corner * SIZE);
            (corners, (corners[0] - corners[2]).normalize())
        }))
    }

    /// The face that is uppermost when the die is turned so.
    pub fn top(&self, turn: Quat) -> usize {
        let height = |face: &usize| (turn * self.faces[*face].normal).z;
        (0..self.faces.len())
            .max_by(|a, b| height(a).total_cmp(&height(b)))
            .unwrap_or(0)
    }

    /// A number for each face, with this one on `top`. Opposite faces add up as on a real die.
    pub(super) fn numbered(&self, top: usize, number: u8) -> Vec<u8> {
        let sides = self.faces.len();
        let half = self.faces.len() / 2;
        // Faces in a ring: 1, 2, 3 and then 6, 5, 4. Any turn of it keeps the pairs.
        let ring = |place: usize| {
            (if place < half {
                place + 1
            } else {
                sides + half - place
            }) as u8
        };
        let place = (0..sides)
            .position(|place| ring(place) == number)
            .unwrap_or(0);
        (0..sides)
            .map(|face| ring((face + sides + place - top) % sides))
            .collect()
    }

    /// A turn near this one that lays `top` level and square to the tray. A numeral is stood
    /// upright.
    pub(super) fn squared(&self, top: usize, turn: Quat) -> Quat {
        let level = Quat::from_rotation_arc(turn * self.faces[top].normal, Vec3::Z) * turn;
        let off = (level * self.faces[top].up).truncate().angle_to(Vec2::Y);
        let off = if self.faces.len() == 6 {
            off - (off / FRAC_PI_2).round() * FRAC_PI_2
        } else {
            off
        };
        Quat::from_rotation_z(off) * level
    }
}
