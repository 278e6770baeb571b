//! Legs, torsos and heads. Each is built where the one below leaves off, on a base 1 across.

use bevy::math::vec3 as v;
use bevy::prelude::*;

use super::{BONE, DARK, GLOW, Livery, SKIN, STEEL, Sculpt, WOOD, machines};
use crate::engine::figure::{Head, Legs, Torso};

/// Returns the hip.
pub fn legs(it: &mut Sculpt, legs: Legs, livery @ Livery { side, cloth }: Livery) -> Vec3 {
    let floor = 0.07;
    match legs {
        Legs::Boots => it.both_sides(|it, x| {
            it.bar(
                &[
                    v(0.08 * x, 0.46, 0.0),
                    v(0.13 * x, 0.28, 0.04 + 0.05 * x),
                    v(0.16 * x, floor, 0.06 * x),
                ],
                [0.09, 0.065],
                cloth,
            )
            .block(
                v(0.16 * x, 0.11, 0.03 + 0.06 * x),
                v(0.14, 0.09, 0.22),
                DARK,
            )
        }),
        Legs::Robe => it
            .limb(v(0.0, floor, -0.03), v(0.0, 0.48, 0.0), [0.31, 0.13], cloth)
            .limb(v(0.0, floor, -0.03), v(0.0, 0.13, -0.03), [0.32, 0.3], side),
        Legs::Stilts => it.both_sides(|it, x| {
            it.bar(
                &[
                    v(0.06 * x, 0.54, 0.0),
                    v(0.2 * x, 0.38, 0.14),
                    v(0.2 * x, 0.24, -0.12),
                    v(0.24 * x, floor, 0.04),
                ],
                [0.07, 0.025],
                cloth,
            )
        }),
        Legs::Pistons => it.both_sides(|it, x| {
            it.block(v(0.22 * x, 0.11, 0.03), v(0.17, 0.08, 0.34), DARK)
                .limb(
                    v(0.22 * x, 0.1, 0.0),
                    v(0.25 * x, 0.28, -0.12),
                    [0.045, 0.05],
                    STEEL,
                )
                .limb(
                    v(0.25 * x, 0.28, -0.12),
                    v(0.13 * x, 0.47, 0.0),
                    [0.075, 0.09],
                    cloth,
                )
        }),
        Legs::Tracks => it
            .block(v(0.0, 0.22, 0.0), v(0.36, 0.18, 0.5), cloth)
            .both_sides(|it, x| {
                for along in [-0.24, 0.24] {
                    it.limb(
                        v(0.17 * x, 0.15, along),
                        v(0.35 * x, 0.15, along),
                        [0.101; 2],
                        DARK,
                    );
                }
                it.block(v(0.26 * x, 0.15, 0.0), v(0.18, 0.2, 0.48), DARK)
                    .block(v(0.26 * x, 0.26, 0.0), v(0.2, 0.03, 0.52), side)
            }),
        Legs::Paws => it.both_sides(|it, x| {
            for along in [-0.2, 0.17] {
                let foot = v(0.22 * x, 0.1, along + 0.04);
                it.bar(
                    &[
                        v(0.12 * x, 0.36, along),
                        v(0.21 * x, 0.22, along - 0.04),
                        foot,
                    ],
                    [0.09, 0.05],
                    cloth,
                )
                .ball(foot, v(0.07, 0.04, 0.08), DARK);
            }
            it
        }),
        Legs::Insect => it
            .ball(v(0.0, 0.28, -0.04), v(0.15, 0.09, 0.24), cloth)
            .both_sides(|it, x| {
                for along in [-0.22, 0.0, 0.22] {
                    it.bar(
                        &[
                            v(0.08 * x, 0.28, along * 0.5),
                            v(0.3 * x, 0.42, along * 1.1),
                            v(0.4 * x, floor, along * 1.35),
                        ],
                        [0.05, 0.018],
                        cloth,
                    );
                }
                it
            }),
        Legs::Wheels => it
            .block(v(0.0, 0.22, 0.0), v(0.44, 0.14, 0.8), DARK)
            .both_sides(|it, x| {
                for along in [-0.28, 0.0, 0.28] {
                    it.limb(
                        v(0.2 * x, 0.18, along),
                        v(0.31 * x, 0.18, along),
                        [0.125; 2],
                        DARK,
                    )
                    .limb(
                        v(0.3 * x, 0.18, along),
                        v(0.32 * x, 0.18, along),
                        [0.06; 2],
                        cloth,
                    );
                }
                it
            }),
        Legs::Greaves => machines::greaves(it, livery),
        Legs::Strider => machines::strider(it, livery),
        Legs::Crawler => machines::crawler(it, livery),
        Legs::Thrusters => machines::thrusters(it, livery),
        Legs::Hover => it.limb(v(0.0, floor, 0.0), v(0.0, 0.56, 0.0), [0.022; 2], STEEL),
        Legs::Mount => it
            .limb(v(0.0, floor, 0.0), v(0.0, 0.2, 0.0), [0.38, 0.32], DARK)
            .limb(v(0.0, 0.2, 0.0), v(0.0, 0.4, 0.0), [0.2, 0.14], STEEL),
    };
    Vec3::Y
        * match legs {
            Legs::Boots | Legs::Robe | Legs::Pistons => 0.44,
            Legs::Stilts | Legs::Hover | Legs::Greaves | Legs::Strider | Legs::Thrusters => 0.52,
            Legs::Tracks | Legs::Wheels | Legs::Paws | Legs::Insect => 0.3,
            Legs::Mount | Legs::Crawler => 0.36,
        }
}

pub struct Joints {
    pub neck: Vec3,
    /// The left one.
    pub shoulder: Vec3,
    pub back: Vec3,
}

pub fn torso(
    it: &mut Sculpt,
    torso: Torso,
    hip: Vec3,
    livery @ Livery { side, cloth }: Livery,
) -> Joints {
    let at = |x, y, z| hip + v(x, y, z);
    let upright = |it: &mut Sculpt, waist: f32, chest: f32, pads: f32| {
        it.limb(hip, at(0.0, 0.26, 0.0), [waist, chest], side)
            .ball(at(0.0, 0.26, 0.0), v(chest, 0.07, chest), side)
            .limb(
                at(0.0, -0.01, 0.0),
                at(0.0, 0.04, 0.0),
                [waist + 0.015; 2],
                DARK,
            )
            .both_sides(|it, x| {
                it.ball(
                    at((chest + 0.02) * x, 0.27, 0.0),
                    v(pads, pads * 0.7, pads),
                    side,
                )
            });
        (
            at(0.0, 0.32, 0.01),
            at(chest + 0.04, 0.25, 0.0),
            at(0.0, 0.2, -chest),
        )
    };
    let (neck, shoulder, back) = match torso {
        Torso::Vest => upright(it, 0.14, 0.17, 0.085),
        Torso::Slim => upright(it, 0.09, 0.13, 0.06),
        Torso::Plate => upright(
            it.block(at(0.0, 0.16, 0.16), v(0.26, 0.17, 0.1), STEEL),
            0.17,
            0.22,
            0.135,
        ),
        Torso::Coat => upright(
            it.limb(at(0.0, -0.22, -0.02), hip, [0.26, 0.15], side),
            0.14,
            0.16,
            0.075,
        ),
        Torso::Cabin => {
            it.block(at(0.0, 0.19, 0.0), v(0.46, 0.34, 0.44), side)
                .block(at(0.0, 0.25, 0.2), v(0.32, 0.09, 0.07), GLOW)
                .block(at(0.0, 0.37, 0.02), v(0.36, 0.04, 0.34), cloth);
            (at(0.0, 0.36, 0.06), at(0.3, 0.22, 0.0), at(0.0, 0.26, -0.2))
        }
        Torso::Beast => {
            it.ball(at(0.0, 0.08, 0.08), v(0.17, 0.15, 0.2), side).ball(
                at(0.0, 0.06, -0.16),
                v(0.14, 0.12, 0.2),
                side,
            );
            (
                at(0.0, 0.04, 0.27),
                at(0.16, 0.1, 0.12),
                at(0.0, 0.16, -0.08),
            )
        }
        Torso::Shell => {
            it.ball(at(0.0, 0.13, -0.05), v(0.33, 0.24, 0.36), side)
                .ball(at(0.0, 0.04, -0.05), v(0.37, 0.07, 0.4), cloth);
            (
                at(0.0, -0.04, 0.33),
                at(0.28, 0.12, 0.16),
                at(0.0, 0.3, -0.06),
            )
        }
        Torso::Sac => {
            it.ball(at(0.0, 0.24, -0.12), v(0.28, 0.3, 0.3), side)
                .both_sides(|it, x| it.ball(at(0.2 * x, 0.32, 0.02), Vec3::splat(0.09), GLOW));
            (
                at(0.0, 0.0, 0.2),
                at(0.24, 0.14, 0.08),
                at(0.0, 0.42, -0.16),
            )
        }
        Torso::Orb => {
            it.ball(at(0.0, 0.15, 0.0), v(0.2, 0.17, 0.2), side).limb(
                at(0.0, 0.13, 0.0),
                at(0.0, 0.17, 0.0),
                [0.21; 2],
                cloth,
            );
            (
                at(0.0, 0.1, 0.15),
                at(0.2, 0.24, -0.1),
                at(0.0, 0.26, -0.04),
            )
        }
        Torso::Chassis | Torso::Prow | Torso::Barrel => {
            let build = match torso {
                Torso::Chassis => machines::chassis,
                Torso::Prow => machines::prow,
                _ => machines::barrel,
            };
            build(it, hip, livery);
            (
                at(0.0, if torso == Torso::Prow { 0.26 } else { 0.32 }, 0.02),
                at(0.28, 0.25, 0.0),
                at(0.0, 0.2, -0.17),
            )
        }
        Torso::Hull => {
            it.block(at(0.0, 0.07, 0.0), v(0.54, 0.16, 0.84), side)
                .block(at(0.0, 0.22, 0.1), v(0.42, 0.16, 0.4), cloth)
                .block(at(0.0, 0.24, 0.11), v(0.34, 0.06, 0.4), DARK)
                .both_sides(|it, x| it.ball(at(0.19 * x, 0.09, 0.42), Vec3::splat(0.04), GLOW));
            (at(0.0, 0.3, 0.1), at(0.14, 0.4, 0.0), at(0.0, 0.24, -0.14))
        }
        Torso::Basket => {
            it.limb(at(0.0, -0.18, 0.0), at(0.0, 0.04, 0.0), [0.16, 0.21], WOOD)
                .limb(at(0.0, 0.02, 0.0), at(0.0, 0.06, 0.0), [0.23; 2], side);
            (at(0.0, 0.05, 0.04), at(0.18, 0.12, 0.0), at(0.0, 0.06, 0.0))
        }
    };
    Joints {
        neck,
        shoulder,
        back,
    }
}

pub fn head(it: &mut Sculpt, head: Head, neck: Vec3, livery @ Livery { side, cloth }: Livery) {
    let at = |x, y, z| neck + v(x, y, z);
    let eyes = |it: &mut Sculpt, y, z| {
        it.both_sides(|it, x| it.ball(at(0.06 * x, y, z), Vec3::splat(0.03), GLOW));
    };
    if matches!(head, Head::Helmet | Head::Cap | Head::Topper | Head::Brim) {
        it.ball(at(0.0, 0.09, 0.0), v(0.11, 0.1, 0.11), SKIN).block(
            at(0.0, 0.1, 0.085),
            v(0.15, 0.03, 0.06),
            DARK,
        );
    }
    if matches!(head, Head::Snout | Head::Jaws | Head::Horn | Head::Crown) {
        eyes(
            it.ball(at(0.0, 0.09, 0.02), v(0.12, 0.1, 0.13), cloth),
            0.13,
            0.11,
        );
    }
    match head {
        Head::Nothing => it,
        Head::Visor => machines::visor(it, neck, livery),
        Head::Mast => machines::mast(it, neck),
        Head::Helmet => it.ball(at(0.0, 0.145, -0.015), v(0.14, 0.08, 0.145), BONE),
        Head::Cap => it
            .limb(at(0.0, 0.14, 0.0), at(0.0, 0.21, 0.0), [0.11, 0.13], cloth)
            .block(at(0.0, 0.145, 0.13), v(0.17, 0.02, 0.12), DARK),
        Head::Topper => it
            .limb(at(0.0, 0.15, 0.0), at(0.0, 0.17, 0.0), [0.19; 2], DARK)
            .limb(
                at(0.0, 0.17, 0.0),
                at(0.0, 0.36, 0.0),
                [0.101, 0.125],
                cloth,
            ),
        Head::Brim => it.limb(at(0.0, 0.14, 0.0), at(0.0, 0.25, 0.0), [0.27, 0.0], BONE),
        Head::Hood => {
            it.ball(at(0.0, 0.08, 0.0), v(0.135, 0.12, 0.135), cloth)
                .limb(
                    at(0.0, 0.12, -0.02),
                    at(0.0, 0.3, -0.12),
                    [0.11, 0.0],
                    cloth,
                );
            it.ball(at(0.0, 0.08, 0.08), v(0.08, 0.07, 0.07), DARK)
        }
        Head::Diver => it
            .ball(
                at(0.0, 0.1, 0.0),
                v(0.18, 0.15, 0.18),
                Color::srgb(0.8, 0.58, 0.25),
            )
            .limb(at(0.0, 0.1, 0.1), at(0.0, 0.1, 0.19), [0.09; 2], DARK),
        Head::Lens => it
            .limb(at(0.0, 0.06, -0.04), at(0.0, 0.06, 0.1), [0.08; 2], DARK)
            .ball(at(0.0, 0.06, 0.1), Vec3::splat(0.06), GLOW),
        Head::Snout => it
            .limb(
                at(0.0, 0.08, 0.08),
                at(0.0, 0.05, 0.25),
                [0.075, 0.04],
                BONE,
            )
            .both_sides(|it, x| {
                it.limb(
                    at(0.07 * x, 0.15, -0.02),
                    at(0.1 * x, 0.26, -0.06),
                    [0.04, 0.0],
                    cloth,
                )
            }),
        Head::Jaws => it.both_sides(|it, x| {
            it.bar(
                &[
                    at(0.07 * x, 0.06, 0.08),
                    at(0.14 * x, 0.04, 0.18),
                    at(0.03 * x, 0.03, 0.26),
                ],
                [0.04, 0.0],
                BONE,
            )
        }),
        Head::Horn => it.bar(
            &[at(0.0, 0.1, 0.08), at(0.0, 0.22, 0.19), at(0.0, 0.42, 0.17)],
            [0.075, 0.0],
            BONE,
        ),
        Head::Crown => it
            .limb(at(0.0, 0.15, 0.0), at(0.0, 0.38, -0.03), [0.05, 0.0], GLOW)
            .both_sides(|it, x| {
                it.limb(
                    at(0.07 * x, 0.14, 0.0),
                    at(0.2 * x, 0.32, -0.03),
                    [0.045, 0.0],
                    side,
                )
            }),
    };
}
