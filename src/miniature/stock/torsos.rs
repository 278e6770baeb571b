//! People's torsos, and the choice between every kind of torso. Each is built up from the hip.

use std::f32::consts::PI;

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::livery::is_grown;
use super::{BONE, DARK, HERE, Joints, STRAW, Sculpt, WOOD, beasts, machines};
use crate::engine::figure::{Dye, Pack, Parts, Torso};

pub fn joints(parts: Parts) -> Joints {
    let [neck, shoulder, back] = match parts.torso {
        Torso::Slim => [[0.0, 0.315, 0.01], [0.14, 0.265, 0.0], [0.0, 0.19, -0.075]],
        Torso::Vest | Torso::Coat => [[0.0, 0.315, 0.01], [0.16, 0.265, 0.0], [0.0, 0.19, -0.09]],
        Torso::Plate => [[0.0, 0.32, 0.025], [0.195, 0.27, 0.0], [0.0, 0.19, -0.11]],
        Torso::Basket => [[0.0, 0.315, 0.01], [0.14, 0.265, 0.0], [0.0, 0.0, 0.0]],
        Torso::Beast => [[0.0, 0.09, 0.25], [0.11, 0.04, 0.18], [0.0, 0.13, -0.06]],
        Torso::Shell => [[0.0, 0.05, 0.36], [0.22, 0.06, 0.24], [0.0, 0.31, -0.04]],
        Torso::Sac => [[0.0, 0.06, 0.18], [0.12, 0.1, 0.13], [0.0, 0.36, -0.12]],
        Torso::Orb => [[0.0, 0.15, 0.13], [0.18, 0.16, 0.0], [0.0, 0.27, -0.06]],
        Torso::Lamp => [[0.0, 0.36, 0.0], [0.13, 0.16, 0.0], [0.0, 0.02, 0.04]],
        Torso::Cabin => [[0.0, 0.42, 0.04], [0.28, 0.25, 0.0], [0.0, 0.22, -0.19]],
        Torso::Chassis => [[0.0, 0.33, 0.05], [0.27, 0.29, 0.0], [0.0, 0.24, -0.14]],
        Torso::Prow => [[0.0, 0.3, 0.02], [0.21, 0.27, 0.0], [0.0, 0.22, -0.1]],
        Torso::Barrel => [[0.0, 0.35, 0.06], [0.26, 0.26, 0.0], [0.0, 0.22, -0.16]],
        Torso::Hull => [[-0.07, 0.26, -0.05], [0.07, 0.21, 0.12], [0.0, 0.17, -0.3]],
        Torso::Lorry => [[0.0, 0.3, 0.17], [0.07, 0.36, 0.14], [0.0, 0.16, -0.4]],
    };
    Joints {
        neck,
        shoulder,
        back,
    }
}

pub fn torso(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let dye = parts.dye;
    match parts.torso {
        Torso::Slim | Torso::Vest | Torso::Coat if is_grown(dye) => beasts::thorax(sculpt, 0.9),
        Torso::Plate if is_grown(dye) => beasts::thorax(sculpt, 1.25),
        Torso::Slim => tunic(sculpt, dye),
        Torso::Vest => vest(sculpt, dye),
        Torso::Plate => cuirass(sculpt, dye),
        Torso::Coat => coat(sculpt, parts),
        Torso::Basket => basket(tunic(sculpt, dye)),
        Torso::Beast => beasts::flanks(sculpt, dye),
        Torso::Shell => beasts::shell(sculpt, dye),
        Torso::Sac => beasts::sac(sculpt),
        Torso::Orb if is_grown(dye) => beasts::ember(sculpt),
        Torso::Orb => machines::orb(sculpt),
        Torso::Lamp => machines::lamp(sculpt),
        Torso::Cabin => machines::cabin(sculpt),
        Torso::Chassis => machines::chassis(sculpt, dye),
        Torso::Prow => machines::prow(sculpt),
        Torso::Barrel => machines::boiler(sculpt),
        Torso::Hull => machines::hull(sculpt, parts),
        Torso::Lorry => machines::lorry(sculpt),
    }
}

/// A trunk and its belt. `girth` is 1 for an ordinary build.
fn trunk(sculpt: &mut Sculpt, girth: f32, coat: super::Coat) -> &mut Sculpt {
    let rows = [
        [-0.05, 0.0, 0.112, 0.08],
        [0.08, 0.0, 0.1, 0.076],
        [0.21, 0.01, 0.142, 0.098],
        [0.29, 0.0, 0.13, 0.076],
        [0.325, 0.0, 0.05, 0.045],
    ];
    let rows = rows.map(|[y, z, width, depth]| [y, z, width * girth, depth * girth]);
    sculpt.loft(&rows, coat).fine(|it| {
        let belt = [0.015, 0.06].map(|y| [y, 0.0, 0.117 * girth, 0.09 * girth]);
        it.loft(&belt, Leather)
            .block([0.0, 0.038, 0.09 * girth], [0.05, 0.046, 0.018], Trim)
    })
}

/// A strip of the side's colour that hangs from the belt.
fn tabard(sculpt: &mut Sculpt, depth: f32) -> &mut Sculpt {
    sculpt.cloth(Vec3::Z * 0.007, Side, |across, down| {
        let point = 0.04 * down * (1.0 - (2.0 * across - 1.0).abs());
        vec3(
            (across - 0.5) * 0.115,
            0.02 - 0.2 * down - point,
            depth + 0.045 * down.sqrt(),
        )
    })
}

fn tunic(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    if dye == Dye::Puppet {
        return sculpt
            .egg([0.0, 0.0, 0.0], [0.1, 0.055, 0.07], Armour)
            .rod(HERE, [0.0, 0.33, 0.0], 0.03, Metal)
            .loft(
                &[
                    [0.11, 0.0, 0.06, 0.05],
                    [0.22, 0.01, 0.125, 0.088],
                    [0.295, 0.0, 0.1, 0.06],
                ],
                Armour,
            )
            .ball([0.0, 0.21, 0.088], 0.026, Glow)
            .skirt(&[[0.33, 0.0, 0.04, 0.04], [0.3, 0.0, 0.11, 0.1]], Side);
    }
    let sash = [
        [-0.1, 0.05, 0.03, 0.02],
        [-0.02, 0.16, 0.082, 0.024],
        [0.085, 0.28, 0.055, 0.024],
        [0.06, 0.26, -0.065, 0.022],
        [-0.1, 0.05, -0.04, 0.02],
    ];
    trunk(sculpt, 0.88, Cloth).limb(&sash, Side).fine(|it| {
        it.skirt(
            &[[0.02, 0.0, 0.1, 0.075], [-0.085, 0.0, 0.135, 0.102]],
            Cloth,
        )
        .block([0.11, -0.01, 0.03], [0.045, 0.07, 0.06], Leather)
    });
    collar(sculpt, dye)
}

fn vest(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    trunk(sculpt, 1.0, Cloth)
        .stack(
            &[
                [0.08, 0.005, 0.088, 0.085],
                [0.21, 0.008, 0.112, 0.108],
                [0.295, 0.0, 0.092, 0.08],
            ],
            Armour,
        )
        .fine(|it| {
            it.mirrored(|it| it.block([0.1, 0.005, 0.06], [0.052, 0.07, 0.05], Leather));
            match dye {
                Dye::Corporate | Dye::Puppet => {
                    it.block([0.04, 0.22, 0.113], [0.07, 0.016, 0.012], Glow)
                }
                Dye::Raider => it.egg([0.0, 0.2, 0.112], [0.034, 0.042, 0.024], BONE),
                _ => it.each([-0.058, 0.0, 0.058], |it, x| {
                    it.block([x, 0.145, 0.108], [0.046, 0.066, 0.03], Leather)
                }),
            }
        })
        .when(dye == Dye::Raider, |it| tabard(it, 0.09));
    collar(sculpt, dye)
}

fn cuirass(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    trunk(sculpt, 1.12, Cloth)
        .loft(
            &[
                [0.09, 0.005, 0.118, 0.098],
                [0.15, 0.015, 0.155, 0.125],
                [0.24, 0.015, 0.175, 0.135],
                [0.31, 0.0, 0.14, 0.1],
            ],
            Armour,
        )
        .fine(|it| {
            it.hoop([0.0, 0.32, 0.02], [0.088, 0.022], Trim)
                .barrel([0.0, 0.215, 0.14], &[[0.0, 0.046], [0.02, 0.04]], Trim)
                .ball(
                    [0.0, 0.215, 0.155],
                    0.024,
                    if dye == Dye::Terran { DARK } else { Glow },
                )
                .mirrored(|it| {
                    it.each(
                        [
                            [0.07, 0.27, 0.115],
                            [0.12, 0.24, 0.113],
                            [0.09, 0.16, 0.118],
                        ],
                        |it, at| it.ball(at, 0.011, Trim),
                    )
                })
        })
        .mirrored(|it| {
            it.turned([0.125, 0.02, 0.02], [-18, 65, 0], |it| {
                it.plate(
                    &[
                        [-0.07, 0.0],
                        [0.07, 0.0],
                        [0.06, -0.12],
                        [0.0, -0.15],
                        [-0.06, -0.12],
                    ],
                    0.03,
                    Armour,
                )
            })
        });
    tabard(sculpt, 0.1)
}

fn coat(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let wool = match parts.dye {
        Dye::Tidewater | Dye::Terran | Dye::Corporate | Dye::Puppet => Armour,
        _ => Cloth,
    };
    // The tails are open in front, and blow out behind. Each half is a sheet of its own.
    let tails = |across: f32, down: f32| {
        let (x, z) = (PI * (0.14 + 0.1 * down + across * (0.86 - 0.1 * down))).sin_cos();
        vec3(
            x * (0.12 + 0.125 * down.sqrt()),
            0.04 - 0.33 * down,
            z * (0.09 + 0.12 * down.sqrt()) - 0.05 * down,
        )
    };
    trunk(sculpt, 1.02, wool)
        .mirrored(|it| {
            it.cloth(vec3(0.009, 0.0, -0.005), wool, tails)
                .turned([0.0, 0.0, 0.1], [0, 14, 0], |it| {
                    it.plate(
                        &[[0.0, 0.11], [0.095, 0.25], [0.05, 0.3], [0.02, 0.24]],
                        0.03,
                        Side,
                    )
                })
                .fine(|it| {
                    it.each([0.09, 0.135], |it, y| {
                        it.ball([0.035, y, 0.085], 0.012, Trim)
                    })
                })
        })
        .when(parts.pack != Pack::Cape, |it| {
            it.fine(|it| {
                it.loft(
                    &[[0.29, -0.015, 0.075, 0.065], [0.36, -0.035, 0.092, 0.065]],
                    wool,
                )
            })
        });
    collar(sculpt, parts.dye)
}

/// What each people wears round the neck.
fn collar(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    match dye {
        Dye::Highwire => sculpt.skirt(
            &[[0.335, 0.01, 0.05, 0.05], [0.305, 0.01, 0.115, 0.105]],
            Armour,
        ),
        Dye::Mire => sculpt.skirt(
            &[
                [0.34, 0.0, 0.06, 0.06],
                [0.29, -0.005, 0.15, 0.11],
                [0.2, -0.015, 0.17, 0.135],
            ],
            STRAW,
        ),
        Dye::Corporate | Dye::Raider | Dye::Puppet => {
            sculpt.fine(|it| it.hoop([0.0, 0.315, 0.01], [0.062, 0.018], Trim))
        }
        _ => sculpt.fine(|it| it.hoop([0.0, 0.315, 0.012], [0.06, 0.024], Side)),
    }
}

fn basket(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .at([0.0, -0.2, 0.0], |it| {
            it.gores(
                &[[0.0, 0.0], [0.0, 0.2], [0.14, 0.26], [0.28, 0.27]],
                12,
                &[STRAW, WOOD],
            )
        })
        .lathe(HERE, &[[0.0, 0.25], [0.01, 0.25]], DARK)
        .hoop([0.0, 0.08, 0.0], [0.27, 0.03], Side)
        .turned(HERE, [0, 36, 0], |it| {
            it.around(5, |it| {
                it.egg([0.0, -0.08, 0.3], [0.055, 0.085, 0.05], BONE)
            })
        })
}
