//! What a model carries on its back. Each is built from the middle of the back.

use std::f32::consts::PI;

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::livery::{is_grown, is_sleek};
use super::{BONE, Build, DARK, HERE, LEAF, STRAW, Sculpt, WOOD, beasts, wings};
use crate::engine::figure::{Dye, Pack, Parts, Torso};
use crate::miniature::sculpt::scatter;

pub fn pack(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let dye = parts.dye;
    let build = Build::of(parts);
    let size = match build {
        Build::Walker => 1.25,
        Build::Vehicle => 0.85,
        _ => 1.0,
    };
    sculpt.scaled(size, |it| match parts.pack {
        Pack::Nothing => it,
        Pack::Crate => knapsack(it, dye),
        Pack::Tanks => tanks(it),
        Pack::Stacks if is_grown(dye) => vents(it),
        Pack::Stacks => chimneys(it),
        Pack::Banner => banner(it),
        Pack::Cape => cape(it),
        Pack::Spikes => spikes(it, parts),
        Pack::Tail => tail(it, parts),
        Pack::Reeds => reeds(it),
        Pack::Missiles => missiles(it),
        Pack::Mortar => mortar(it, parts),
        Pack::Dish => dish(it),
        Pack::Radio => radio(it),
        Pack::Wings => wings::wings(it, parts),
        Pack::Kite => wings::kite(it),
        Pack::Rotors => wings::rotors(it),
        Pack::Balloon => wings::balloon(it),
        Pack::Fins => wings::fins(it),
    })
}

fn knapsack(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let bag = if is_sleek(dye) { Armour } else { Leather };
    sculpt
        .block([0.0, -0.01, -0.06], [0.2, 0.21, 0.125], bag)
        .wheel(
            [0.0, 0.13, -0.065],
            &[[-0.145, 0.048], [0.145, 0.048]],
            Side,
        )
        .fine(|it| {
            it.block([0.0, -0.04, -0.13], [0.12, 0.09, 0.036], Cloth)
                .mirrored(|it| {
                    it.wheel([0.07, 0.13, -0.065], &[[-0.01, 0.053], [0.01, 0.053]], DARK)
                        .lathe(
                            [0.115, -0.1, -0.06],
                            &[[0.0, 0.03], [0.09, 0.03], [0.11, 0.012]],
                            Metal,
                        )
                })
        })
}

fn tanks(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.mirrored(|it| {
        it.at([0.066, 0.0, -0.07], |it| {
            it.lathe(HERE, &[[-0.15, 0.06], [0.06, 0.06]], Metal)
                .lathe(HERE, &[[0.06, 0.062], [0.13, 0.06], [0.175, 0.0]], Side)
                .fine(|it| {
                    it.lathe(HERE, &[[-0.08, 0.066], [-0.05, 0.066]], DARK)
                        .lathe(
                            HERE,
                            &[[0.16, 0.014], [0.2, 0.014], [0.202, 0.028], [0.215, 0.028]],
                            Metal,
                        )
                })
        })
    })
}

fn chimneys(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .block([0.0, -0.02, -0.04], [0.22, 0.16, 0.11], Metal)
        .each([[0.08, 0.32], [-0.08, 0.25]], |it, [x, top]| {
            it.at([x, 0.0, -0.06], |it| {
                it.lathe(HERE, &[[0.0, 0.036], [top - 0.06, 0.034]], DARK)
                    .lathe(HERE, &[[top - 0.07, 0.036], [top, 0.056]], Trim)
                    .fine(|it| it.lathe(HERE, &[[top - 0.01, 0.042], [top + 0.003, 0.042]], DARK))
            })
        })
}

/// Horny flues, each with a flame.
fn vents(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.each([[-30, 0, 0], [-5, 0, 32], [-5, 0, -32]], |it, angles| {
        it.turned([0.0, -0.04, -0.03], angles, |it| {
            it.lathe(HERE, &[[0.0, 0.06], [0.12, 0.032], [0.18, 0.044]], Armour)
                .spike([0.0, 0.17, 0.0], [0.0, 0.28, -0.02], 0.034, Glow)
        })
    })
}

fn banner(sculpt: &mut Sculpt) -> &mut Sculpt {
    let pole = vec3(0.11, 0.0, -0.04);
    let flag = |along: f32, down: f32| {
        let fork = 0.07 * along * (1.0 - (2.0 * down - 1.0).abs());
        pole + vec3(0.28 * along - fork, 0.4 - 0.22 * down - 0.03 * along, 0.0)
    };
    sculpt
        .rod(pole.with_y(-0.14), pole.with_y(0.41), 0.013, WOOD)
        .ball(pole.with_y(0.415), 0.024, Trim)
        .cloth(Vec3::Z * 0.012, Side, flag)
        .fine(|it| {
            it.at(flag(0.42, 0.5), |it| {
                it.plate(
                    &[[0.0, -0.062], [0.046, 0.0], [0.0, 0.062], [-0.046, 0.0]],
                    0.04,
                    BONE,
                )
            })
        })
}

fn cape(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.cloth(Vec3::NEG_Z * 0.02, Side, |across, down| {
        let (x, back) = (PI * 0.72 * (across - 0.5)).sin_cos();
        let fall = down.sqrt();
        let wind = 0.08 * down * down;
        vec3(
            x * (0.12 + 0.14 * fall) + wind,
            0.125 - 0.6 * down + wind * across,
            0.06 - back * (0.06 + 0.1 * fall) - 0.12 * down,
        )
    })
}

fn spikes(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let coat = if parts.dye == Dye::Cinder {
        Armour
    } else {
        BONE
    };
    let quills = [
        [-12, 0, 0],
        [-52, 0, 0],
        [-28, 0, 38],
        [-28, 0, -38],
        [-68, 0, 30],
        [-68, 0, -30],
    ];
    let lean = if Build::of(parts) == Build::Beast {
        18
    } else {
        -8
    };
    let length = if parts.torso == Torso::Shell {
        0.3
    } else {
        0.34
    };
    sculpt.each(quills, |it, [pitch, yaw, roll]| {
        it.turned([0.0, -0.06, 0.0], [pitch + lean, yaw, roll], |it| {
            it.limb(
                &[
                    [0.0, 0.04, 0.0, 0.042],
                    [0.0, 0.6 * length, 0.0, 0.028],
                    [0.0, length, -0.04, 0.0],
                ],
                coat,
            )
        })
    })
}

fn tail(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let root = match Build::of(parts) {
        Build::Beast => [0.0, -0.08, -0.22],
        _ => [0.0, -0.2, 0.03],
    };
    sculpt.at(root, |it| {
        if !is_grown(parts.dye) {
            return it.limb(
                &[
                    [0.0, 0.0, 0.0, 0.03],
                    [0.02, 0.03, -0.11, 0.034],
                    [0.05, 0.14, -0.16, 0.026],
                    [0.04, 0.23, -0.13, 0.0],
                ],
                beasts::hide(parts.dye),
            );
        }
        if Build::of(parts) != Build::Beast {
            return it.limb(
                &[
                    [0.0, 0.0, 0.0, 0.05],
                    [0.02, -0.12, -0.18, 0.04],
                    [0.14, -0.12, -0.3, 0.028],
                    [0.26, 0.06, -0.26, 0.0],
                ],
                Armour,
            );
        }
        let joints = [
            [0.0, 0.0, 0.0, 0.055],
            [0.0, 0.09, -0.11, 0.05],
            [0.0, 0.23, -0.12, 0.044],
            [0.0, 0.34, -0.03, 0.038],
        ];
        it.limb(&joints, Skin)
            .each(joints, |it, [x, y, z, radius]| {
                it.fine(|it| it.ball([x, y, z], 1.3 * radius, Armour))
            })
            .egg([0.0, 0.36, 0.04], [0.046, 0.046, 0.062], Glow)
            .spike([0.0, 0.36, 0.08], [0.0, 0.3, 0.2], 0.026, BONE)
    })
}

fn reeds(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe([0.0, 0.0, -0.05], &[[-0.13, 0.055], [0.06, 0.08]], STRAW)
        .each(0..7, |it, stem| {
            let tip = vec3(
                0.05 * (stem as f32 - 3.0),
                0.3 + 0.05 * scatter(stem),
                -0.1 + 0.06 * scatter(stem + 9),
            );
            let root = vec3(0.2 * tip.x, 0.03, -0.05);
            if stem % 2 == 0 {
                return it.spike(root, tip * vec3(1.3, 1.0, 1.0), 0.02, LEAF);
            }
            it.rod(root, tip, 0.008, LEAF).limb(
                &[root.lerp(tip, 0.72).extend(0.019), tip.extend(0.019)],
                Leather,
            )
        })
}

fn missiles(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .block([0.0, 0.02, -0.05], [0.2, 0.2, 0.09], Metal)
        .mirrored(|it| {
            it.turned([0.155, 0.22, -0.03], [-22, 0, 0], |it| {
                it.block(HERE, [0.125, 0.125, 0.22], Armour)
                    .block([0.0, 0.064, 0.0], [0.09, 0.012, 0.17], Side)
                    .block([0.0, 0.0, 0.108], [0.1, 0.1, 0.012], DARK)
                    .each(
                        [
                            [-0.027, -0.027],
                            [0.027, -0.027],
                            [-0.027, 0.027],
                            [0.027, 0.027],
                        ],
                        |it, [x, y]| it.spike([x, y, 0.11], [x, y, 0.175], 0.024, BONE),
                    )
            })
        })
}

fn mortar(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    if is_grown(parts.dye) {
        return sculpt.turned(HERE, [24, 0, 0], |it| {
            it.lathe(
                HERE,
                &[[-0.03, 0.1], [0.08, 0.062], [0.2, 0.07], [0.28, 0.125]],
                Cloth,
            )
            .hoop([0.0, 0.28, 0.0], [0.12, 0.022], Trim)
            .ball([0.0, 0.28, 0.0], 0.08, Glow)
        });
    }
    let (origin, angles, size) = match Build::of(parts) {
        Build::Person => ([0.02, 0.0, -0.09], [-4, 0, -42], 1.05),
        _ => ([0.0, 0.13, 0.0], [42, 0, 0], 1.25),
    };
    sculpt.turned(origin, angles, |it| {
        it.scaled(size, |it| {
            it.lathe(HERE, &[[-0.2, 0.04], [-0.15, 0.085], [0.04, 0.085]], Armour)
                .lathe(HERE, &[[0.04, 0.066], [0.32, 0.06]], Metal)
                .lathe(HERE, &[[0.29, 0.076], [0.36, 0.08]], Side)
                .lathe(HERE, &[[0.33, 0.056], [0.364, 0.056]], DARK)
                .fine(|it| {
                    it.hoop([0.0, 0.04, 0.0], [0.082, 0.014], Trim)
                        .mirrored(|it| it.rod([0.09, -0.1, 0.0], [0.08, 0.2, 0.0], 0.016, Trim))
                })
        })
    })
}

fn dish(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .block([0.0, 0.0, -0.04], [0.17, 0.17, 0.09], Metal)
        .rod([0.06, 0.05, -0.06], [0.15, 0.21, -0.08], 0.015, DARK)
        .turned([0.15, 0.22, -0.08], [52, 30, 0], |it| {
            it.lathe(
                HERE,
                &[
                    [-0.02, 0.0],
                    [0.0, 0.07],
                    [0.04, 0.115],
                    [0.015, 0.065],
                    [0.004, 0.0],
                ],
                Armour,
            )
            .spike(HERE, [0.0, 0.11, 0.0], 0.016, Trim)
            .ball([0.0, 0.1, 0.0], 0.02, Glow)
        })
}

fn radio(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .block([0.0, 0.02, -0.06], [0.19, 0.25, 0.11], Armour)
        .block([0.0, 0.15, -0.06], [0.2, 0.03, 0.12], Side)
        .rod([0.07, 0.15, -0.08], [0.16, 0.35, -0.13], 0.01, DARK)
        .fine(|it| {
            it.mirrored(|it| it.barrel([0.04, 0.07, -0.13], &[[0.0, 0.024], [0.02, 0.028]], Trim))
        })
}
