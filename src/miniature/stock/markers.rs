//! The pieces that are not models: mines, objectives, bases, resources and pickups.

use std::f32::consts::TAU;

use parry3d::glamx::{Quat, Vec3, vec3};

use super::{BONE, Colour, DARK, GLOW, STEEL, Sculpt};
use crate::engine::{Figure, Icon};
use crate::miniature::palette::{self, hazard};

/// Builds a marker 1 tall and 1 across.
pub fn marker(sculpt: &mut Sculpt, figure: Figure) -> &mut Sculpt {
    let paint = Colour::Side;
    let up = |height: f32| Vec3::Y * height;
    match figure {
        Figure::Mine(kind) => sculpt.limb(up(0.0), up(0.55), [0.5, 0.42], DARK).ball(
            up(0.5),
            vec3(0.3, 0.5, 0.3),
            Colour::of(hazard(kind)),
        ),
        Figure::Objective => sculpt
            .limb(up(0.0), up(0.5), [0.5, 0.48], paint)
            .limb(up(0.5), up(0.6), [0.36, 0.36], DARK)
            .limb(up(0.6), up(1.0), [0.26, 0.1], Colour::of(palette::POINTS)),
        Figure::Base => {
            sculpt
                .limb(up(0.0), up(0.4), [0.5, 0.47], DARK)
                .limb(up(0.4), up(0.46), [0.4; 2], paint)
                .limb(up(0.46), up(0.5), [0.31; 2], DARK);
            for step in 0..6 {
                let post = Quat::from_rotation_y(TAU * step as f32 / 6.0) * Vec3::Z * 0.45;
                sculpt.block(post + up(0.5), vec3(0.07, 1.0, 0.07), GLOW);
            }
            sculpt
                .block(up(0.52), vec3(0.3, 0.04, 0.06), BONE)
                .both_sides(|sculpt, x| {
                    sculpt.block(vec3(0.15 * x, 0.52, 0.0), vec3(0.06, 0.04, 0.36), BONE)
                })
        }
        Figure::Garrison => sculpt
            .limb(up(0.0), up(0.14), [0.5, 0.47], paint)
            .block(vec3(0.0, 0.3, 0.0), vec3(0.62, 0.36, 0.5), STEEL)
            .block(vec3(0.0, 0.36, 0.0), vec3(0.64, 0.07, 0.52), DARK)
            .block(vec3(0.0, 0.52, 0.0), vec3(0.7, 0.08, 0.58), paint)
            .limb(
                vec3(0.18, 0.5, -0.12),
                vec3(0.18, 1.0, -0.12),
                [0.025; 2],
                DARK,
            )
            .sheet(
                &[
                    vec3(0.18, 1.0, -0.12),
                    vec3(-0.2, 0.88, -0.12),
                    vec3(0.18, 0.74, -0.12),
                ],
                paint,
            ),
        Figure::Carbon | Figure::Crystal => deposit(sculpt, figure),
        Figure::Pickup(Icon::Unknown) => sculpt
            .block(up(0.4), vec3(0.7, 0.8, 0.7), DARK)
            .block(
                up(0.45),
                vec3(0.74, 0.9, 0.24),
                Colour::of(hazard(Icon::Unknown)),
            )
            .block(
                up(0.45),
                vec3(0.24, 0.9, 0.74),
                Colour::of(hazard(Icon::Unknown)),
            ),
        Figure::Pickup(kind) => sculpt
            .limb(up(0.0), up(0.2), [0.5, 0.44], DARK)
            .limb(up(0.2), up(0.8), [0.33; 2], Colour::of(hazard(kind)))
            .limb(up(0.8), up(1.0), [0.36, 0.31], STEEL),
        _ => sculpt.limb(up(0.0), up(1.0), [0.5, 0.42], Colour::of(palette::ACCENT)),
    }
}

/// Builds a heap of Carbon or a cluster of Crystal: one large lump with six smaller ones round it.
fn deposit(sculpt: &mut Sculpt, figure: Figure) -> &mut Sculpt {
    for lump in 0..7 {
        let distance = if lump == 0 { 0.0 } else { 0.28 };
        let out = Quat::from_rotation_y(2.4 * lump as f32) * Vec3::X * distance;
        let size = 1.0 - 0.09 * lump as f32;
        if figure == Figure::Carbon {
            let centre = out + Vec3::Y * (0.3 * size);
            let turn = Quat::from_rotation_y(lump as f32);
            let grey = (0.01 + 0.012 * lump as f32).powf(1.0 / 2.05);
            let coal = Colour::srgb(grey, grey, grey + 0.015);
            sculpt.turned_block(centre, vec3(0.36, 0.9 * size * size, 0.3), turn, coal);
        } else {
            let tip = out * 1.6 + Vec3::Y * size;
            let light = 1.0 - 0.04 * lump as f32;
            let glass = Colour::srgb(0.3 * light, 0.95 * light, 1.1 * light);
            sculpt.limb(out * 0.7, tip * 0.7, [0.07, 0.1], glass);
            sculpt.limb(tip * 0.7, tip, [0.1, 0.0], glass);
        }
    }
    sculpt
}
