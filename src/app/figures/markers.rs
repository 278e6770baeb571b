//! Whatever stands on the table and is no model.

use std::f32::consts::TAU;

use bevy::math::vec3 as v;
use bevy::prelude::*;

use super::{BONE, DARK, GLOW, STEEL, Sculpt};
use crate::app::table::colour;
use crate::app::theme;
use crate::engine::{Figure, Icon};

/// 1 tall and 1 across. `paint` is its side's colour.
pub fn marker(it: &mut Sculpt, figure: Figure, paint: Color) -> &mut Sculpt {
    let up = |height: f32| Vec3::Y * height;
    match figure {
        Figure::Mine(kind) => it.limb(up(0.0), up(0.55), [0.5, 0.42], DARK).ball(
            up(0.5),
            v(0.3, 0.5, 0.3),
            colour(theme::hazard(kind)),
        ),
        Figure::Objective => it
            .limb(up(0.0), up(0.5), [0.5, 0.48], paint)
            .limb(up(0.5), up(0.6), [0.36, 0.36], DARK)
            .limb(up(0.6), up(1.0), [0.26, 0.1], colour(theme::POINTS)),
        Figure::Base => {
            it.limb(up(0.0), up(0.4), [0.5, 0.47], DARK)
                .limb(up(0.4), up(0.46), [0.4; 2], paint)
                .limb(up(0.46), up(0.5), [0.31; 2], DARK);
            for post in
                (0..6).map(|step| Quat::from_rotation_y(TAU * step as f32 / 6.0) * Vec3::Z * 0.45)
            {
                it.block(post + up(0.5), v(0.07, 1.0, 0.07), GLOW);
            }
            it.block(up(0.52), v(0.3, 0.04, 0.06), BONE)
                .both_sides(|it, x| it.block(v(0.15 * x, 0.52, 0.0), v(0.06, 0.04, 0.36), BONE))
        }
        Figure::Garrison => it
            .limb(up(0.0), up(0.14), [0.5, 0.47], paint)
            .block(v(0.0, 0.3, 0.0), v(0.62, 0.36, 0.5), STEEL)
            .block(v(0.0, 0.36, 0.0), v(0.64, 0.07, 0.52), DARK)
            .block(v(0.0, 0.52, 0.0), v(0.7, 0.08, 0.58), paint)
            .limb(v(0.18, 0.5, -0.12), v(0.18, 1.0, -0.12), [0.025; 2], DARK)
            .sheet(
                &[
                    v(0.18, 1.0, -0.12),
                    v(-0.2, 0.88, -0.12),
                    v(0.18, 0.74, -0.12),
                ],
                paint,
            ),
        Figure::Carbon | Figure::Crystal => (0..7).fold(it, |it, lump| {
            let out = Quat::from_rotation_y(2.4 * lump as f32)
                * Vec3::X
                * if lump == 0 { 0.0 } else { 0.28 };
            let size = 1.0 - 0.09 * lump as f32;
            if figure == Figure::Carbon {
                let place = Transform::from_translation(out + up(0.3 * size))
                    .with_rotation(Quat::from_rotation_y(lump as f32));
                return it.add(
                    Cuboid::new(0.36, 0.9 * size * size, 0.3),
                    place,
                    Color::srgb(0.1, 0.1, 0.12).lighter(0.012 * lump as f32),
                );
            }
            let tip = out * 1.6 + up(size);
            let glass = Color::srgb(0.3, 0.95, 1.1).darker(0.06 * lump as f32);
            it.limb(out * 0.7, tip * 0.7, [0.07, 0.1], glass).limb(
                tip * 0.7,
                tip,
                [0.1, 0.0],
                glass,
            )
        }),
        Figure::Pickup(Icon::Unknown) => it
            .block(up(0.4), v(0.7, 0.8, 0.7), DARK)
            .block(
                up(0.45),
                v(0.74, 0.9, 0.24),
                colour(theme::hazard(Icon::Unknown)),
            )
            .block(
                up(0.45),
                v(0.24, 0.9, 0.74),
                colour(theme::hazard(Icon::Unknown)),
            ),
        Figure::Pickup(kind) => it
            .limb(up(0.0), up(0.2), [0.5, 0.44], DARK)
            .limb(up(0.2), up(0.8), [0.33; 2], colour(theme::hazard(kind)))
            .limb(up(0.8), up(1.0), [0.36, 0.31], STEEL),
        _ => it.limb(up(0.0), up(1.0), [0.5, 0.42], colour(theme::ACCENT)),
    }
}
