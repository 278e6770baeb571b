//! The pieces that are not models: mines, objectives, bases, resources and pickups. Each is 1 across.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::{BONE, Coat, DARK, HERE, Sculpt};
use crate::engine::figure::Rgb;
use crate::engine::{Figure, Icon};
use crate::miniature::palette::{ACCENT, POINTS, hazard};

pub fn marker(sculpt: &mut Sculpt, figure: Figure) -> &mut Sculpt {
    match figure {
        Figure::Mine(kind) => mine(sculpt, kind),
        Figure::Objective => beacon(sculpt),
        Figure::Base => landing_pad(sculpt),
        Figure::Garrison => bunker(sculpt),
        Figure::Carbon => sculpt.each(lumps(), |it, (out, size)| {
            it.rock(
                out.to_array(),
                [0.14 + 0.12 * size, 0.55 * size * size],
                Matt(0x3A3A44),
            )
        }),
        Figure::Crystal => {
            sculpt
                .rock([0.0; 3], [0.42, 0.12], Matt(0x4C5058))
                .each(lumps(), |it, (out, size)| {
                    it.crystal(
                        out * 0.6,
                        out * 1.5 + Vec3::Y * 0.9 * size * size,
                        0.11 * size,
                        Lit(0x28B0C0),
                    )
                })
        }
        Figure::Pickup(kind @ (Icon::Unknown | Icon::Cargo)) => sculpt
            .block([0.0, 0.2, 0.0], [0.66, 0.4, 0.66], Metal)
            .each([[0.16, 0.43, 0.69], [0.69, 0.436, 0.16]], |it, size| {
                it.block([0.0, 0.218, 0.0], size, lit(hazard(kind)))
            })
            .around(4, |it| {
                it.block([0.29, 0.22, 0.29], [0.13, 0.44, 0.13], DARK)
            }),
        Figure::Pickup(kind) => sculpt
            .lathe(HERE, &[[0.0, 0.5], [0.08, 0.48], [0.11, 0.36]], DARK)
            .lathe(
                HERE,
                &[[0.1, 0.3], [0.38, 0.32], [0.48, 0.2], [0.5, 0.0]],
                lit(hazard(kind)),
            )
            .hoop([0.0, 0.38, 0.0], [0.33, 0.035], Trim)
            .around(4, |it| {
                it.beam([0.0, 0.05, 0.43], [0.0, 0.4, 0.33], [0.12, 0.06], Metal)
            }),
        _ => sculpt.lathe(
            HERE,
            &[[0.0, 0.5], [0.2, 0.48], [0.25, 0.42]],
            Matt(packed(ACCENT)),
        ),
    }
}

fn packed([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// A light whose brightest part is about this colour.
fn lit(colour: Rgb) -> Coat {
    Lit(packed(colour.map(|channel| channel - channel / 4)))
}

/// A squat case round a light, which shows its kind by its colour and by the number of its prongs.
fn mine(sculpt: &mut Sculpt, kind: Icon) -> &mut Sculpt {
    let prongs = match kind {
        Icon::Sticky => 3,
        Icon::Smoke => 4,
        Icon::Stun => 5,
        _ => 6,
    };
    sculpt
        .lathe(HERE, &[[0.0, 0.44], [0.08, 0.43], [0.14, 0.33]], DARK)
        .lathe(
            HERE,
            &[[0.13, 0.25], [0.21, 0.19], [0.25, 0.0]],
            lit(hazard(kind)),
        )
        .fine(|it| it.hoop([0.0, 0.145, 0.0], [0.27, 0.025], Metal))
        .around(prongs, |it| {
            it.keel(&[[0.26, 0.09, 0.05, 0.08], [0.5, 0.03, 0.07, 0.03]], Metal)
        })
}

/// A dais in the colour of whoever holds it, round a golden stone.
fn beacon(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[0.0, 0.5], [0.06, 0.49], [0.08, 0.38]], Side)
        .lathe(HERE, &[[0.07, 0.36], [0.11, 0.34]], DARK)
        .fine(|it| it.hoop([0.0, 0.11, 0.0], [0.25, 0.02], Trim))
        .crystal(Vec3::Y * 0.1, Vec3::Y * 0.25, 0.2, lit(POINTS))
        .around(4, |it| {
            it.keel(&[[0.2, 0.14, 0.03, 0.05], [0.42, 0.08, 0.05, 0.025]], Trim)
        })
}

fn landing_pad(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[0.0, 0.5], [0.04, 0.47]], Metal)
        .lathe(HERE, &[[0.035, 0.42], [0.048, 0.41]], Side)
        .lathe(HERE, &[[0.04, 0.33], [0.052, 0.33]], DARK)
        .around(4, |it| {
            it.patch(0.056, &[[0.0, 0.28], [0.08, 0.17], [-0.08, 0.17]], BONE)
        })
        .lathe(HERE, &[[0.05, 0.09], [0.057, 0.09]], Side)
        .around(6, |it| {
            it.lathe(
                [0.0, 0.0, 0.45],
                &[[0.03, 0.035], [0.085, 0.03], [0.11, 0.0]],
                Glow,
            )
        })
}

fn bunker(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[0.0, 0.5], [0.07, 0.47]], Side)
        .stack(&[[0.06, 0.0, 0.32, 0.29], [0.24, 0.0, 0.27, 0.24]], Armour)
        .block([0.0, 0.27, 0.0], [0.48, 0.07, 0.42], DARK)
        .stack(
            &[
                [0.3, 0.0, 0.3, 0.27],
                [0.35, 0.0, 0.29, 0.26],
                [0.39, 0.0, 0.22, 0.19],
            ],
            Side,
        )
        .lathe([-0.06, 0.39, 0.02], &[[0.0, 0.09], [0.03, 0.08]], Metal)
        .mirrored(|it| it.barrel([0.09, 0.27, 0.2], &[[0.0, 0.022], [0.2, 0.02]], Metal))
        .rod([0.17, 0.38, -0.13], [0.17, 0.7, -0.13], 0.014, DARK)
        .cloth(Vec3::Z * 0.012, Side, |along, down| {
            vec3(0.17 - 0.3 * along, 0.69 - 0.17 * down, -0.13)
        })
}

/// The places and sizes of the lumps in a deposit: a large one, and six smaller ones round it.
fn lumps() -> impl Iterator<Item = (Vec3, f32)> {
    (0..7_u8).map(|lump| {
        let distance = if lump == 0 { 0.0 } else { 0.28 };
        let (x, z) = (2.4 * f32::from(lump)).sin_cos();
        (vec3(x, 0.0, z) * distance, 1.0 - 0.07 * f32::from(lump))
    })
}
