//! Trees, reeds and stones on a flat piece. They hide nothing in the rules, so they keep to its rim
//! and stay small.

use bevy::prelude::*;

use super::textures::drift;
use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::theme;
use crate::content::{Look, Scenery};
use crate::geometry::{DVec2, Solid};
use crate::render::patterns::hash;

const MOST_PROPS: usize = 60;

pub fn of(look: Look, solids: &[Solid], scenery: Scenery) -> Sculpt {
    let mut sculpt = Sculpt::default();
    let tint = colour(theme::look(look));
    let spacing = match look {
        Look::Forest | Look::Plasma => 1.3,
        Look::Scrub | Look::Rubble | Look::Acid => 0.75,
        _ => return sculpt,
    };
    for (at, variation) in places(solids, spacing) {
        let up = |height: f32| at + Vec3::Y * height;
        match look {
            Look::Forest => tree(
                &mut sculpt,
                at,
                0.8 + 0.4 * variation,
                tint.lighter(0.08 * variation),
                scenery,
            ),
            Look::Scrub => sculpt.ball(
                up(0.08),
                vec3(0.26, 0.16 + 0.16 * variation, 0.22),
                tint.darker(0.06 + 0.1 * variation),
            ),
            Look::Rubble => {
                let place = Transform::from_translation(up(0.06)).with_rotation(Quat::from_euler(
                    EulerRot::YXZ,
                    40.0 * variation,
                    variation - 0.5,
                    0.3,
                ));
                sculpt.add(
                    Cuboid::new(0.25 + 0.4 * variation, 0.24, 0.3),
                    place,
                    tint.lighter(0.2 * variation),
                )
            }
            Look::Acid => sculpt.ball(at, Vec3::splat(0.06 + 0.1 * variation), tint.lighter(0.1)),
            _ => sculpt
                .limb(at, up(0.7), [0.07, 0.04], Color::srgb(0.2, 0.2, 0.26))
                .ball(up(0.75), Vec3::splat(0.11), tint.lighter(0.3)),
        };
    }
    sculpt
}

fn tree(sculpt: &mut Sculpt, at: Vec3, size: f32, leaves: Color, scenery: Scenery) -> &mut Sculpt {
    let up = |height: f32| at + Vec3::Y * height * size;
    sculpt.limb(at, up(1.1), [0.08, 0.05], Color::srgb(0.36, 0.25, 0.16));
    match scenery {
        Scenery::Frozen => sculpt
            .limb(up(0.45), up(1.3), [0.42 * size, 0.08], leaves)
            .limb(
                up(0.95),
                up(1.8),
                [0.29 * size, 0.0],
                leaves.mix(&drift(scenery), 0.45),
            ),
        Scenery::Desert => (0..6).fold(sculpt, |sculpt, frond| {
            let out = Quat::from_rotation_y(frond as f32 * 1.05 + size * 9.0) * Vec3::X * size;
            sculpt.bar(
                &[up(1.1), up(1.28) + out * 0.3, up(1.05) + out * 0.6],
                [0.1, 0.02],
                leaves.lighter(0.06),
            )
        }),
        Scenery::Industrial => sculpt
            .ball(up(1.1), vec3(0.42, 0.36, 0.42) * size, leaves)
            .ball(
                up(1.42) + Vec3::X * 0.08,
                Vec3::splat(0.27) * size,
                leaves.lighter(0.06),
            ),
    }
}

/// Places for props just inside the rim, no closer together than `spacing`. Each comes with a
/// pseudo-random number from 0 to 1.
fn places(solids: &[Solid], spacing: f64) -> Vec<(Vec3, f32)> {
    let under = |at: DVec2| solids.iter().find(|solid| solid.outline.contains(at, 0.0));
    let mut taken: Vec<(DVec2, f64, f32)> = Vec::new();
    for edge in solids
        .iter()
        .take(MOST_PROPS)
        .flat_map(|solid| solid.outline.edges())
    {
        let steps = (edge.from.distance(edge.to) * 4.0).ceil().min(200.0);
        for rim in
            (0..steps as u32).map(|step| edge.from.lerp(edge.to, (f64::from(step) + 0.5) / steps))
        {
            let variation = hash((rim * 16.0).as_ivec2());
            let at = rim - edge.normal * (0.15 + 0.35 * f64::from(variation));
            let free = taken.len() < MOST_PROPS
                && taken.iter().all(|(other, ..)| other.distance(at) > spacing);
            if free
                && let Some(solid) = under(at)
                && under(rim + edge.normal * 0.01).is_none()
            {
                taken.push((at, solid.top.at(at), variation));
            }
        }
    }
    taken
        .into_iter()
        .map(|(at, z, variation)| (to_world(at.extend(z)), variation))
        .collect()
}
