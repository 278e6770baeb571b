//! The bodies of walkers, drones and vehicles. Each is built up from the hip.

use parry3d::glamx::Vec3;

use super::Coat::*;
use super::livery::is_sleek;
use super::{BONE, DARK, HERE, Sculpt};
use crate::engine::figure::{Arm, Dye, Parts};

const GLASS: super::Coat = Matt(0x28444C);

/// A row of rivets between two points.
pub fn rivets(sculpt: &mut Sculpt, from: [f32; 3], to: [f32; 3], count: u8) -> &mut Sculpt {
    sculpt.fine(|it| {
        it.each(0..count, |it, step| {
            let share = f32::from(step) / f32::from(count - 1);
            it.ball(Vec3::from(from).lerp(to.into(), share), 0.012, Trim)
        })
    })
}

/// Slats over a fire or a lamp, facing forwards.
fn grille(sculpt: &mut Sculpt, centre: [f32; 3], [width, height]: [f32; 2]) -> &mut Sculpt {
    sculpt.at(centre, |it| {
        it.block(HERE, [width, height, 0.02], Glow).fine(|it| {
            it.each([-0.5, -0.17, 0.17, 0.5], |it, x| {
                it.block([x * width, 0.0, 0.01], [0.018, height + 0.02, 0.022], DARK)
            })
        })
    })
}

/// A strip of warning stripes, facing forwards.
fn stripes(sculpt: &mut Sculpt, centre: [f32; 3], width: f32) -> &mut Sculpt {
    sculpt.at(centre, |it| {
        it.block(HERE, [width, 0.05, 0.02], Trim).fine(|it| {
            it.each([-0.36, -0.12, 0.12, 0.36], |it, x| {
                it.turned([x * width, 0.0, 0.004], [0, 0, 30], |it| {
                    it.block(HERE, [0.026, 0.048, 0.018], DARK)
                })
            })
        })
    })
}

pub fn orb(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[0.0, 0.06], [0.05, 0.135], [0.15, 0.17]], Armour)
        .lathe(
            HERE,
            &[[0.17, 0.17], [0.24, 0.15], [0.295, 0.09], [0.315, 0.0]],
            Side,
        )
        .lathe(HERE, &[[0.14, 0.182], [0.18, 0.182]], Trim)
        .fine(|it| {
            it.lathe(HERE, &[[0.3, 0.05], [0.33, 0.04]], Metal)
                .around(8, |it| it.ball([0.0, 0.09, 0.152], 0.013, Trim))
        })
}

pub fn lamp(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .egg([0.0, 0.14, 0.0], [0.1, 0.14, 0.1], Glow)
        .lathe(HERE, &[[-0.07, 0.0], [-0.02, 0.06], [0.03, 0.115]], Trim)
        .lathe(HERE, &[[0.25, 0.17], [0.3, 0.08], [0.38, 0.02]], Side)
        .around(5, |it| {
            it.limb(
                &[
                    [0.0, 0.02, 0.1, 0.013],
                    [0.0, 0.14, 0.135, 0.013],
                    [0.0, 0.26, 0.12, 0.013],
                ],
                DARK,
            )
        })
        .turned([0.0, 0.42, 0.0], [90, 0, 0], |it| {
            it.hoop(HERE, [0.048, 0.012], Trim)
        })
        .limb(
            &[
                [0.0, -0.03, 0.0, 0.05],
                [0.06, -0.12, -0.03, 0.042],
                [0.0, -0.21, -0.08, 0.03],
                [-0.08, -0.27, -0.02, 0.02],
                [-0.05, -0.34, 0.07, 0.0],
            ],
            Glow,
        )
        .each(
            [[0.22, 0.1, 0.05], [-0.21, 0.02, 0.08], [-0.06, 0.2, -0.22]],
            |it, at| it.egg(at, [0.032, 0.05, 0.032], Glow),
        )
}

/// A driver's cab, with windows and a lamp.
pub fn cabin(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .stack(
            &[
                [0.0, 0.0, 0.17, 0.16],
                [0.1, 0.01, 0.21, 0.21],
                [0.22, 0.01, 0.21, 0.21],
                [0.39, -0.02, 0.18, 0.16],
            ],
            Armour,
        )
        .stack(
            &[[0.385, -0.005, 0.21, 0.2], [0.43, -0.015, 0.18, 0.16]],
            Side,
        )
        .turned([0.0, 0.305, 0.18], [-25, 0, 0], |it| {
            it.block(HERE, [0.32, 0.135, 0.02], Trim)
                .mirrored(|it| it.block([0.075, 0.0, 0.006], [0.125, 0.095, 0.02], Glow))
        })
        .barrel(
            [0.1, 0.47, 0.06],
            &[[-0.05, 0.02], [0.0, 0.042], [0.05, 0.046]],
            Trim,
        )
        .ball([0.1, 0.47, 0.1], 0.036, Glow)
        .fine(|it| {
            it.turned([-0.08, 0.15, 0.232], [90, 0, 0], |it| {
                it.hoop(HERE, [0.045, 0.017], BONE)
            })
        });
    grille(sculpt, [0.09, 0.15, 0.22], [0.12, 0.06]);
    rivets(sculpt, [-0.17, 0.21, 0.22], [0.17, 0.21, 0.22], 7)
}

/// A broad armoured chest on a narrow waist.
pub fn chassis(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    sculpt
        .stack(&[[-0.08, 0.0, 0.05, 0.07], [0.03, 0.0, 0.13, 0.1]], Armour)
        .lathe(HERE, &[[0.02, 0.09], [0.12, 0.1]], DARK)
        .stack(
            &[
                [0.09, 0.0, 0.12, 0.1],
                [0.22, 0.015, 0.21, 0.165],
                [0.35, -0.01, 0.19, 0.125],
            ],
            Armour,
        )
        .mirrored(|it| {
            it.turned([0.115, 0.295, 0.145], [-27, 0, 0], |it| {
                it.block(HERE, [0.13, 0.11, 0.035], Side)
            })
        });
    if is_sleek(dye) {
        return sculpt
            .barrel([0.0, 0.21, 0.16], &[[0.0, 0.06], [0.035, 0.048]], Trim)
            .ball([0.0, 0.21, 0.185], 0.036, Glow);
    }
    sculpt.turned([0.0, 0.15, 0.142], [32, 0, 0], |it| {
        grille(it, [0.0; 3], [0.15, 0.07])
    });
    stripes(sculpt, [0.0, 0.22, 0.18], 0.36)
}

/// A chest like the nose of an aircraft.
pub fn prow(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .stack(
            &[[-0.1, 0.03, 0.02, 0.03], [0.03, 0.0, 0.11, 0.085]],
            Armour,
        )
        .lathe(HERE, &[[0.02, 0.06], [0.15, 0.08]], Cloth)
        .keel(
            &[
                [-0.13, 0.23, 0.1, 0.06],
                [0.0, 0.21, 0.17, 0.1],
                [0.12, 0.19, 0.1, 0.08],
                [0.27, 0.14, 0.02, 0.02],
            ],
            Armour,
        )
        .keel(
            &[
                [0.04, 0.285, 0.07, 0.025],
                [0.14, 0.25, 0.055, 0.025],
                [0.26, 0.16, 0.016, 0.016],
            ],
            Side,
        )
        .mirrored(|it| {
            it.turned([0.125, 0.2, 0.09], [0, 55, 0], |it| {
                it.block(HERE, [0.1, 0.035, 0.02], Glow)
            })
            .turned([0.12, 0.02, 0.0], [-30, 80, 0], |it| {
                it.plate(&[[-0.06, 0.02], [0.06, 0.02], [0.08, -0.2]], 0.026, Trim)
            })
        })
}

/// A hooped boiler with a fire door.
pub fn boiler(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[-0.05, 0.12], [0.06, 0.13]], DARK)
        .lathe(HERE, &[[0.05, 0.16], [0.13, 0.2], [0.27, 0.2]], Armour)
        .lathe(
            HERE,
            &[[0.27, 0.2], [0.335, 0.165], [0.375, 0.08], [0.38, 0.0]],
            Side,
        )
        .lathe(HERE, &[[0.255, 0.212], [0.285, 0.212]], Metal)
        .barrel([0.0, 0.155, 0.15], &[[0.0, 0.095], [0.06, 0.088]], Trim)
        .fine(|it| it.around(12, |it| it.ball([0.0, 0.27, 0.213], 0.012, Trim)));
    grille(sculpt, [0.0, 0.155, 0.208], [0.11, 0.085])
}

/// The body of a fighting vehicle. It has a turret if it is armed, and otherwise a cabin.
pub fn hull(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let is_armed = parts.right != Arm::Nothing || parts.left != Arm::Nothing;
    let nose = if is_sleek(parts.dye) || parts.dye == Dye::Raider {
        0.07
    } else {
        0.19
    };
    sculpt
        .keel(
            &[
                [-0.43, 0.06, 0.18, 0.05],
                [-0.32, 0.05, 0.225, 0.085],
                [0.2, 0.05, 0.215, 0.085],
                [0.48, 0.01, nose, 0.028],
            ],
            Armour,
        )
        .keel(
            &[[0.2, 0.128, 0.06, 0.014], [0.46, 0.037, 0.045, 0.014]],
            Side,
        )
        .mirrored(|it| {
            it.barrel(
                [0.6 * nose + 0.04, 0.075, 0.34],
                &[[0.0, 0.022], [0.06, 0.03]],
                Metal,
            )
            .ball([0.6 * nose + 0.04, 0.075, 0.395], 0.025, Glow)
            .when(!is_sleek(parts.dye), |it| {
                rivets(it, [0.19, 0.137, -0.28], [0.185, 0.137, 0.17], 6)
            })
            .when(parts.dye == Dye::Raider, |it| {
                it.limb(
                    &[
                        [0.12, 0.02, 0.3, 0.045],
                        [0.21, 0.03, 0.46, 0.034],
                        [0.15, 0.16, 0.56, 0.0],
                    ],
                    BONE,
                )
            })
        })
        .fine(|it| {
            it.each([-0.3, -0.26, -0.22], |it, z| {
                it.block([0.0, 0.137, z], [0.24, 0.014, 0.022], DARK)
            })
        });
    if !is_armed {
        return sculpt
            .keel(
                &[
                    [-0.28, 0.17, 0.13, 0.05],
                    [-0.18, 0.19, 0.16, 0.08],
                    [0.08, 0.19, 0.15, 0.08],
                ],
                Side,
            )
            .keel(
                &[[0.07, 0.19, 0.14, 0.07], [0.26, 0.125, 0.09, 0.02]],
                GLASS,
            );
    }
    sculpt
        .stack(
            &[
                [0.13, -0.02, 0.14, 0.15],
                [0.19, -0.02, 0.175, 0.19],
                [0.265, -0.04, 0.135, 0.14],
            ],
            Armour,
        )
        .block([0.0, 0.268, -0.04], [0.24, 0.022, 0.25], Side)
        .lathe([-0.06, 0.27, -0.05], &[[0.0, 0.062], [0.035, 0.056]], Metal)
        .fine(|it| it.mirrored(|it| it.block([0.185, 0.19, -0.08], [0.04, 0.06, 0.13], Cloth)))
}

/// A bonnet, a cab, and a canvas over the back.
pub fn lorry(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .keel(
            &[[0.24, 0.08, 0.16, 0.085], [0.46, 0.065, 0.13, 0.07]],
            Armour,
        )
        .stack(
            &[
                [0.0, 0.16, 0.2, 0.11],
                [0.17, 0.16, 0.2, 0.11],
                [0.3, 0.14, 0.18, 0.085],
            ],
            Armour,
        )
        .turned([0.0, 0.23, 0.247], [-19, 0, 0], |it| {
            it.mirrored(|it| it.block([0.085, 0.0, 0.0], [0.145, 0.085, 0.016], GLASS))
        })
        .block([0.0, 0.07, -0.21], [0.46, 0.13, 0.5], Armour)
        .at([0.0, 0.0, -0.21], |it| {
            it.stack(
                &[
                    [0.13, 0.0, 0.22, 0.24],
                    [0.29, 0.0, 0.215, 0.24],
                    [0.36, 0.0, 0.14, 0.235],
                ],
                Side,
            )
        })
        .block([0.0, -0.01, 0.48], [0.42, 0.04, 0.04], Metal)
        .block([0.0, 0.07, 0.462], [0.17, 0.1, 0.014], DARK)
        .mirrored(|it| {
            it.ball([0.16, 0.11, 0.44], 0.032, Glow).block(
                [0.188, 0.23, 0.145],
                [0.016, 0.075, 0.11],
                GLASS,
            )
        })
        .fine(|it| {
            it.each([-0.37, -0.21, -0.05], |it, z| {
                it.stack(
                    &[
                        [0.13, z, 0.225, 0.012],
                        [0.293, z, 0.221, 0.012],
                        [0.366, z, 0.143, 0.012],
                    ],
                    Leather,
                )
            })
        })
}
