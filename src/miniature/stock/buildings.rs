//! Buildings, each 1 tall on a base 1 across.

use std::f32::consts::TAU;

use parry3d::glamx::{Quat, Vec3, vec3};

use super::{BONE, Colour, DARK, GLOW, Livery, STEEL, Sculpt};
use crate::engine::figure::Structure;

/// `count` points, evenly spaced on a level circle.
fn around(count: u8, radius: f32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |step| {
        Quat::from_rotation_y(TAU * (f32::from(step) + 0.5) / f32::from(count)) * Vec3::Z * radius
    })
}

pub fn building(
    sculpt: &mut Sculpt,
    structure: Structure,
    Livery { side, cloth }: Livery,
) -> &mut Sculpt {
    let up = |height: f32| Vec3::Y * height;
    match structure {
        Structure::Keep => {
            for at in around(4, 0.37) {
                sculpt.limb(at, at + up(0.5), [0.1, 0.08], STEEL).limb(
                    at + up(0.5),
                    at + up(0.58),
                    [0.1, 0.05],
                    side,
                );
            }
            sculpt
                .limb(up(0.0), up(0.42), [0.4, 0.33], cloth)
                .limb(up(0.42), up(0.5), [0.31; 2], GLOW)
                .limb(up(0.5), up(0.56), [0.35, 0.33], DARK)
                .ball(up(0.56), vec3(0.29, 0.24, 0.29), side)
                .block(vec3(0.0, 0.16, 0.36), vec3(0.2, 0.26, 0.1), DARK)
                .limb(up(0.7), up(1.0), [0.012; 2], STEEL)
                .sheet(&[up(1.0), vec3(0.2, 0.92, 0.0), up(0.84)], side)
        }
        Structure::Works => sculpt
            .block(up(0.24), vec3(0.66, 0.48, 0.66), cloth)
            .block(up(0.51), vec3(0.7, 0.07, 0.7), side)
            .block(vec3(0.0, 0.19, 0.33), vec3(0.42, 0.34, 0.03), DARK)
            .block(vec3(0.0, 0.41, 0.33), vec3(0.42, 0.04, 0.03), GLOW)
            .block(vec3(0.0, 0.59, 0.14), vec3(0.46, 0.1, 0.2), STEEL)
            .both_sides(|sculpt, x| {
                sculpt.limb(
                    vec3(0.17 * x, 0.5, -0.18),
                    vec3(0.17 * x, 0.92 + 0.08 * x, -0.18),
                    [0.08, 0.06],
                    DARK,
                )
            }),
        Structure::Depot => {
            for at in around(3, 0.23) {
                sculpt
                    .limb(at, at + up(0.8), [0.2; 2], cloth)
                    .limb(at + up(0.3), at + up(0.4), [0.21; 2], DARK)
                    .ball(at + up(0.8), vec3(0.2, 0.2, 0.2), side);
            }
            sculpt
        }
        Structure::Lab => sculpt
            .limb(up(0.0), up(0.3), [0.42, 0.38], cloth)
            .limb(up(0.3), up(0.36), [0.39; 2], side)
            .ball(
                up(0.36),
                vec3(0.33, 0.36, 0.33),
                Colour::srgb(0.6, 0.9, 1.0),
            )
            .limb(up(0.7), vec3(0.0, 0.84, 0.03), [0.03; 2], DARK)
            .limb(
                vec3(0.0, 0.84, 0.03),
                vec3(0.0, 0.92, 0.09),
                [0.03, 0.16],
                BONE,
            ),
        Structure::Tower => sculpt
            .limb(up(0.0), up(0.62), [0.38, 0.2], cloth)
            .limb(up(0.62), up(0.68), [0.29; 2], DARK)
            .ball(up(0.8), vec3(0.27, 0.2, 0.29), side)
            .both_sides(|sculpt, x| {
                sculpt.limb(
                    vec3(0.1 * x, 0.82, 0.1),
                    vec3(0.1 * x, 0.86, 0.52),
                    [0.05, 0.04],
                    DARK,
                )
            }),
        Structure::Derrick => {
            for at in around(4, 0.38) {
                sculpt.limb(at, at * 0.25 + up(0.88), [0.04, 0.025], cloth);
            }
            sculpt
                .block(up(0.45), vec3(0.4, 0.04, 0.4), side)
                .block(up(0.92), vec3(0.26, 0.16, 0.26), side)
                .limb(up(0.9), up(0.05), [0.07, 0.04], STEEL)
        }
        Structure::Mast => sculpt
            .limb(up(0.0), up(0.22), [0.36, 0.28], cloth)
            .limb(up(0.22), up(0.26), [0.29; 2], side)
            .limb(up(0.2), up(0.94), [0.07, 0.025], STEEL)
            .limb(up(0.55), up(0.58), [0.22; 2], side)
            .limb(up(0.72), up(0.75), [0.14; 2], side)
            .ball(up(0.95), vec3(0.08, 0.05, 0.08), GLOW),
        Structure::Rampart => {
            for x in [-0.3, 0.0, 0.3] {
                sculpt.block(vec3(x, 0.86, 0.0), vec3(0.2, 0.28, 0.34), cloth);
            }
            sculpt.block(up(0.34), vec3(0.84, 0.68, 0.44), cloth).block(
                up(0.66),
                vec3(0.87, 0.14, 0.47),
                side,
            )
        }
    }
}
