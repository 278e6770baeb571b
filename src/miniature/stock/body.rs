//! Legs, torsos and heads. Each is built where the one below leaves off, on a base 1 across.

use parry3d::glamx::{Vec3, vec3};

use super::{BONE, Colour, DARK, GLOW, Livery, SKIN, STEEL, Sculpt, WOOD, machines};
use crate::engine::figure::{Head, Legs, Torso};

/// Builds the legs, and returns the position of the hip.
pub fn legs(sculpt: &mut Sculpt, legs: Legs, livery @ Livery { side, cloth }: Livery) -> Vec3 {
    let floor = 0.07;
    match legs {
        Legs::Boots => sculpt.both_sides(|sculpt, x| {
            sculpt
                .bar(
                    &[
                        vec3(0.08 * x, 0.46, 0.0),
                        vec3(0.13 * x, 0.28, 0.04 + 0.05 * x),
                        vec3(0.16 * x, floor, 0.06 * x),
                    ],
                    [0.09, 0.065],
                    cloth,
                )
                .block(
                    vec3(0.16 * x, 0.11, 0.03 + 0.06 * x),
                    vec3(0.14, 0.09, 0.22),
                    DARK,
                )
        }),
        Legs::Robe => sculpt
            .limb(
                vec3(0.0, floor, -0.03),
                vec3(0.0, 0.48, 0.0),
                [0.31, 0.13],
                cloth,
            )
            .limb(
                vec3(0.0, floor, -0.03),
                vec3(0.0, 0.13, -0.03),
                [0.32, 0.3],
                side,
            ),
        Legs::Stilts => sculpt.both_sides(|sculpt, x| {
            sculpt.bar(
                &[
                    vec3(0.06 * x, 0.54, 0.0),
                    vec3(0.2 * x, 0.38, 0.14),
                    vec3(0.2 * x, 0.24, -0.12),
                    vec3(0.24 * x, floor, 0.04),
                ],
                [0.07, 0.025],
                cloth,
            )
        }),
        Legs::Pistons => sculpt.both_sides(|sculpt, x| {
            sculpt
                .block(vec3(0.22 * x, 0.11, 0.03), vec3(0.17, 0.08, 0.34), DARK)
                .limb(
                    vec3(0.22 * x, 0.1, 0.0),
                    vec3(0.25 * x, 0.28, -0.12),
                    [0.045, 0.05],
                    STEEL,
                )
                .limb(
                    vec3(0.25 * x, 0.28, -0.12),
                    vec3(0.13 * x, 0.47, 0.0),
                    [0.075, 0.09],
                    cloth,
                )
        }),
        Legs::Tracks => sculpt
            .block(vec3(0.0, 0.22, 0.0), vec3(0.36, 0.18, 0.5), cloth)
            .both_sides(|sculpt, x| {
                for along in [-0.24, 0.24] {
                    sculpt.limb(
                        vec3(0.17 * x, 0.15, along),
                        vec3(0.35 * x, 0.15, along),
                        [0.101; 2],
                        DARK,
                    );
                }
                sculpt
                    .block(vec3(0.26 * x, 0.15, 0.0), vec3(0.18, 0.2, 0.48), DARK)
                    .block(vec3(0.26 * x, 0.26, 0.0), vec3(0.2, 0.03, 0.52), side)
            }),
        Legs::Paws => sculpt.both_sides(|sculpt, x| {
            for along in [-0.2, 0.17] {
                let foot = vec3(0.22 * x, 0.1, along + 0.04);
                sculpt
                    .bar(
                        &[
                            vec3(0.12 * x, 0.36, along),
                            vec3(0.21 * x, 0.22, along - 0.04),
                            foot,
                        ],
                        [0.09, 0.05],
                        cloth,
                    )
                    .ball(foot, vec3(0.07, 0.04, 0.08), DARK);
            }
            sculpt
        }),
        Legs::Insect => sculpt
            .ball(vec3(0.0, 0.28, -0.04), vec3(0.15, 0.09, 0.24), cloth)
            .both_sides(|sculpt, x| {
                for along in [-0.22, 0.0, 0.22] {
                    sculpt.bar(
                        &[
                            vec3(0.08 * x, 0.28, along * 0.5),
                            vec3(0.3 * x, 0.42, along * 1.1),
                            vec3(0.4 * x, floor, along * 1.35),
                        ],
                        [0.05, 0.018],
                        cloth,
                    );
                }
                sculpt
            }),
        Legs::Wheels => sculpt
            .block(vec3(0.0, 0.22, 0.0), vec3(0.44, 0.14, 0.8), DARK)
            .both_sides(|sculpt, x| {
                for along in [-0.28, 0.0, 0.28] {
                    sculpt
                        .limb(
                            vec3(0.2 * x, 0.18, along),
                            vec3(0.31 * x, 0.18, along),
                            [0.125; 2],
                            DARK,
                        )
                        .limb(
                            vec3(0.3 * x, 0.18, along),
                            vec3(0.32 * x, 0.18, along),
                            [0.06; 2],
                            cloth,
                        );
                }
                sculpt
            }),
        Legs::Greaves => machines::greaves(sculpt, livery),
        Legs::Strider => machines::strider(sculpt, livery),
        Legs::Crawler => machines::crawler(sculpt, livery),
        Legs::Thrusters => machines::thrusters(sculpt, livery),
        Legs::Hover => sculpt.limb(
            vec3(0.0, floor, 0.0),
            vec3(0.0, 0.56, 0.0),
            [0.022; 2],
            STEEL,
        ),
        Legs::Mount => sculpt
            .limb(
                vec3(0.0, floor, 0.0),
                vec3(0.0, 0.2, 0.0),
                [0.38, 0.32],
                DARK,
            )
            .limb(vec3(0.0, 0.2, 0.0), vec3(0.0, 0.4, 0.0), [0.2, 0.14], STEEL),
    };
    let hip_height = match legs {
        Legs::Boots | Legs::Robe | Legs::Pistons => 0.44,
        Legs::Stilts | Legs::Hover | Legs::Greaves | Legs::Strider | Legs::Thrusters => 0.52,
        Legs::Tracks | Legs::Wheels | Legs::Paws | Legs::Insect => 0.3,
        Legs::Mount | Legs::Crawler => 0.36,
    };
    Vec3::Y * hip_height
}

/// Where the head, the arms and the pack are fixed to a torso.
pub struct Joints {
    pub neck: Vec3,
    /// The left shoulder. The right one is its mirror image.
    pub shoulder: Vec3,
    pub back: Vec3,
}

pub fn torso(
    sculpt: &mut Sculpt,
    torso: Torso,
    hip: Vec3,
    livery @ Livery { side, cloth }: Livery,
) -> Joints {
    let at = |x, y, z| hip + vec3(x, y, z);
    let upright = |sculpt: &mut Sculpt, waist: f32, chest: f32, pads: f32| {
        sculpt
            .limb(hip, at(0.0, 0.26, 0.0), [waist, chest], side)
            .ball(at(0.0, 0.26, 0.0), vec3(chest, 0.07, chest), side)
            .limb(
                at(0.0, -0.01, 0.0),
                at(0.0, 0.04, 0.0),
                [waist + 0.015; 2],
                DARK,
            )
            .both_sides(|sculpt, x| {
                sculpt.ball(
                    at((chest + 0.02) * x, 0.27, 0.0),
                    vec3(pads, pads * 0.7, pads),
                    side,
                )
            });
        Joints {
            neck: at(0.0, 0.32, 0.01),
            shoulder: at(chest + 0.04, 0.25, 0.0),
            back: at(0.0, 0.2, -chest),
        }
    };
    match torso {
        Torso::Vest => upright(sculpt, 0.14, 0.17, 0.085),
        Torso::Slim => upright(sculpt, 0.09, 0.13, 0.06),
        Torso::Plate => upright(
            sculpt.block(at(0.0, 0.16, 0.16), vec3(0.26, 0.17, 0.1), STEEL),
            0.17,
            0.22,
            0.135,
        ),
        Torso::Coat => upright(
            sculpt.limb(at(0.0, -0.22, -0.02), hip, [0.26, 0.15], side),
            0.14,
            0.16,
            0.075,
        ),
        Torso::Cabin => {
            sculpt
                .block(at(0.0, 0.19, 0.0), vec3(0.46, 0.34, 0.44), side)
                .block(at(0.0, 0.25, 0.2), vec3(0.32, 0.09, 0.07), GLOW)
                .block(at(0.0, 0.37, 0.02), vec3(0.36, 0.04, 0.34), cloth);
            Joints {
                neck: at(0.0, 0.36, 0.06),
                shoulder: at(0.3, 0.22, 0.0),
                back: at(0.0, 0.26, -0.2),
            }
        }
        Torso::Beast => {
            sculpt
                .ball(at(0.0, 0.08, 0.08), vec3(0.17, 0.15, 0.2), side)
                .ball(at(0.0, 0.06, -0.16), vec3(0.14, 0.12, 0.2), side);
            Joints {
                neck: at(0.0, 0.04, 0.27),
                shoulder: at(0.16, 0.1, 0.12),
                back: at(0.0, 0.16, -0.08),
            }
        }
        Torso::Shell => {
            sculpt
                .ball(at(0.0, 0.13, -0.05), vec3(0.33, 0.24, 0.36), side)
                .ball(at(0.0, 0.04, -0.05), vec3(0.37, 0.07, 0.4), cloth);
            Joints {
                neck: at(0.0, -0.04, 0.33),
                shoulder: at(0.28, 0.12, 0.16),
                back: at(0.0, 0.3, -0.06),
            }
        }
        Torso::Sac => {
            sculpt
                .ball(at(0.0, 0.24, -0.12), vec3(0.28, 0.3, 0.3), side)
                .both_sides(|sculpt, x| {
                    sculpt.ball(at(0.2 * x, 0.32, 0.02), Vec3::splat(0.09), GLOW)
                });
            Joints {
                neck: at(0.0, 0.0, 0.2),
                shoulder: at(0.24, 0.14, 0.08),
                back: at(0.0, 0.42, -0.16),
            }
        }
        Torso::Orb => {
            sculpt
                .ball(at(0.0, 0.15, 0.0), vec3(0.2, 0.17, 0.2), side)
                .limb(at(0.0, 0.13, 0.0), at(0.0, 0.17, 0.0), [0.21; 2], cloth);
            Joints {
                neck: at(0.0, 0.1, 0.15),
                shoulder: at(0.2, 0.24, -0.1),
                back: at(0.0, 0.26, -0.04),
            }
        }
        Torso::Chassis | Torso::Prow | Torso::Barrel => {
            let build = match torso {
                Torso::Chassis => machines::chassis,
                Torso::Prow => machines::prow,
                _ => machines::barrel,
            };
            build(sculpt, hip, livery);
            let neck_height = if torso == Torso::Prow { 0.26 } else { 0.32 };
            Joints {
                neck: at(0.0, neck_height, 0.02),
                shoulder: at(0.28, 0.25, 0.0),
                back: at(0.0, 0.2, -0.17),
            }
        }
        Torso::Hull => {
            sculpt
                .block(at(0.0, 0.07, 0.0), vec3(0.54, 0.16, 0.84), side)
                .block(at(0.0, 0.22, 0.1), vec3(0.42, 0.16, 0.4), cloth)
                .block(at(0.0, 0.24, 0.11), vec3(0.34, 0.06, 0.4), DARK)
                .both_sides(|sculpt, x| {
                    sculpt.ball(at(0.19 * x, 0.09, 0.42), Vec3::splat(0.04), GLOW)
                });
            Joints {
                neck: at(0.0, 0.3, 0.1),
                shoulder: at(0.14, 0.4, 0.0),
                back: at(0.0, 0.24, -0.14),
            }
        }
        Torso::Basket => {
            sculpt
                .limb(at(0.0, -0.18, 0.0), at(0.0, 0.04, 0.0), [0.16, 0.21], WOOD)
                .limb(at(0.0, 0.02, 0.0), at(0.0, 0.06, 0.0), [0.23; 2], side);
            Joints {
                neck: at(0.0, 0.05, 0.04),
                shoulder: at(0.18, 0.12, 0.0),
                back: at(0.0, 0.06, 0.0),
            }
        }
    }
}

pub fn head(sculpt: &mut Sculpt, head: Head, neck: Vec3, livery @ Livery { side, cloth }: Livery) {
    let at = |x, y, z| neck + vec3(x, y, z);
    let eyes = |sculpt: &mut Sculpt, y, z| {
        sculpt.both_sides(|sculpt, x| sculpt.ball(at(0.06 * x, y, z), Vec3::splat(0.03), GLOW));
    };
    if matches!(head, Head::Helmet | Head::Cap | Head::Topper | Head::Brim) {
        sculpt
            .ball(at(0.0, 0.09, 0.0), vec3(0.11, 0.1, 0.11), SKIN)
            .block(at(0.0, 0.1, 0.085), vec3(0.15, 0.03, 0.06), DARK);
    }
    if matches!(head, Head::Snout | Head::Jaws | Head::Horn | Head::Crown) {
        eyes(
            sculpt.ball(at(0.0, 0.09, 0.02), vec3(0.12, 0.1, 0.13), cloth),
            0.13,
            0.11,
        );
    }
    match head {
        Head::Nothing => sculpt,
        Head::Visor => machines::visor(sculpt, neck, livery),
        Head::Mast => machines::mast(sculpt, neck),
        Head::Helmet => sculpt.ball(at(0.0, 0.145, -0.015), vec3(0.14, 0.08, 0.145), BONE),
        Head::Cap => sculpt
            .limb(at(0.0, 0.14, 0.0), at(0.0, 0.21, 0.0), [0.11, 0.13], cloth)
            .block(at(0.0, 0.145, 0.13), vec3(0.17, 0.02, 0.12), DARK),
        Head::Topper => sculpt
            .limb(at(0.0, 0.15, 0.0), at(0.0, 0.17, 0.0), [0.19; 2], DARK)
            .limb(
                at(0.0, 0.17, 0.0),
                at(0.0, 0.36, 0.0),
                [0.101, 0.125],
                cloth,
            ),
        Head::Brim => sculpt.limb(at(0.0, 0.14, 0.0), at(0.0, 0.25, 0.0), [0.27, 0.0], BONE),
        Head::Hood => {
            sculpt
                .ball(at(0.0, 0.08, 0.0), vec3(0.135, 0.12, 0.135), cloth)
                .limb(
                    at(0.0, 0.12, -0.02),
                    at(0.0, 0.3, -0.12),
                    [0.11, 0.0],
                    cloth,
                );
            sculpt.ball(at(0.0, 0.08, 0.08), vec3(0.08, 0.07, 0.07), DARK)
        }
        Head::Diver => sculpt
            .ball(
                at(0.0, 0.1, 0.0),
                vec3(0.18, 0.15, 0.18),
                Colour::srgb(0.8, 0.58, 0.25),
            )
            .limb(at(0.0, 0.1, 0.1), at(0.0, 0.1, 0.19), [0.09; 2], DARK),
        Head::Lens => sculpt
            .limb(at(0.0, 0.06, -0.04), at(0.0, 0.06, 0.1), [0.08; 2], DARK)
            .ball(at(0.0, 0.06, 0.1), Vec3::splat(0.06), GLOW),
        Head::Snout => sculpt
            .limb(
                at(0.0, 0.08, 0.08),
                at(0.0, 0.05, 0.25),
                [0.075, 0.04],
                BONE,
            )
            .both_sides(|sculpt, x| {
                sculpt.limb(
                    at(0.07 * x, 0.15, -0.02),
                    at(0.1 * x, 0.26, -0.06),
                    [0.04, 0.0],
                    cloth,
                )
            }),
        Head::Jaws => sculpt.both_sides(|sculpt, x| {
            sculpt.bar(
                &[
                    at(0.07 * x, 0.06, 0.08),
                    at(0.14 * x, 0.04, 0.18),
                    at(0.03 * x, 0.03, 0.26),
                ],
                [0.04, 0.0],
                BONE,
            )
        }),
        Head::Horn => sculpt.bar(
            &[at(0.0, 0.1, 0.08), at(0.0, 0.22, 0.19), at(0.0, 0.42, 0.17)],
            [0.075, 0.0],
            BONE,
        ),
        Head::Crown => sculpt
            .limb(at(0.0, 0.15, 0.0), at(0.0, 0.38, -0.03), [0.05, 0.0], GLOW)
            .both_sides(|sculpt, x| {
                sculpt.limb(
                    at(0.07 * x, 0.14, 0.0),
                    at(0.2 * x, 0.32, -0.03),
                    [0.045, 0.0],
                    side,
                )
            }),
    };
}
