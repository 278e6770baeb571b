//! Blades, shields and the other things that are held. Each is built from the grip of a left hand.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::livery::{is_grown, is_sleek};
use super::{BONE, Coat, DARK, HERE, STRAW, Sculpt, WOOD};
use crate::engine::figure::Dye;

const EDGED: Coat = Matt(0x98A0AC);

pub fn sword(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .turned(HERE, [0, 85, 0], |it| {
            it.blade(
                &[
                    [0.0, 0.05, 0.0, 0.03],
                    [0.0, 0.17, 0.008, 0.034],
                    [0.0, 0.28, -0.005, 0.036],
                    [0.0, 0.37, -0.05, 0.0],
                ],
                EDGED,
            )
            .block([0.0, 0.05, 0.0], [0.03, 0.022, 0.125], Trim)
        })
        .ball([0.0, -0.055, 0.0], 0.02, Trim)
}

pub fn axe(sculpt: &mut Sculpt) -> &mut Sculpt {
    let bit = [
        [0.0, 0.19],
        [0.1, 0.11],
        [0.15, 0.18],
        [0.16, 0.26],
        [0.12, 0.35],
        [0.0, 0.28],
    ];
    sculpt
        .rod([0.0, -0.12, 0.0], [0.0, 0.32, 0.0], 0.016, Leather)
        .turned(HERE, [0, 85, 0], |it| {
            it.fin(&bit, 0.026, EDGED)
                .spike([0.0, 0.235, 0.0], [0.0, 0.25, -0.12], 0.03, Trim)
                .fine(|it| it.block([0.0, 0.235, 0.0], [0.044, 0.1, 0.05], Trim))
        })
}

pub fn hammer(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .rod([0.0, -0.12, 0.0], [0.0, 0.28, 0.0], 0.017, WOOD)
        .block([0.0, 0.27, 0.0], [0.09, 0.095, 0.19], Metal)
        .fine(|it| it.block([0.0, 0.27, 0.0], [0.1, 0.105, 0.05], Trim))
}

pub fn hook(sculpt: &mut Sculpt) -> &mut Sculpt {
    let fluke = [
        [0.0, 0.22, 0.0, 0.016],
        [0.0, 0.25, 0.06, 0.016],
        [0.0, 0.2, 0.105, 0.013],
        [0.0, 0.13, 0.09, 0.0],
    ];
    sculpt
        .rod([0.0, -0.06, 0.0], [0.0, 0.24, 0.0], 0.015, Metal)
        .around(3, |it| it.limb(&fluke, EDGED))
        .turned([0.0, -0.11, 0.0], [90, 30, 0], |it| {
            it.hoop(HERE, [0.065, 0.016], STRAW)
        })
}

pub fn lance(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .barrel(HERE, &[[-0.26, 0.016], [0.42, 0.015]], Leather)
        .barrel(HERE, &[[0.04, 0.06], [0.07, 0.03], [0.13, 0.016]], Trim)
        .blade(
            &[
                [0.0, 0.0, 0.4, 0.014],
                [0.0, 0.0, 0.45, 0.042],
                [0.0, 0.0, 0.58, 0.0],
            ],
            EDGED,
        )
        .fin(&[[0.38, 0.0], [0.24, 0.0], [0.2, -0.13]], 0.014, Side)
}

pub fn staff(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let top = Vec3::Y * 0.3;
    if dye == Dye::Mire {
        let crook = [
            [0.0, -0.44, 0.0, 0.015],
            [0.015, -0.1, 0.0, 0.018],
            [-0.01, 0.26, 0.0, 0.02],
            [0.04, 0.41, 0.0, 0.02],
            [0.12, 0.35, 0.0, 0.01],
        ];
        return sculpt
            .limb(&crook, WOOD)
            .egg([0.115, 0.27, 0.0], [0.036, 0.05, 0.036], Glow);
    }
    sculpt
        .rod(
            [0.0, -0.44, 0.0],
            [0.0, 0.26, 0.0],
            0.016,
            if is_sleek(dye) { Metal } else { Leather },
        )
        .ball(top, 0.042, Glow);
    match dye {
        Dye::Highwire => sculpt.turned(top + Vec3::Z * 0.03, [90, 0, 0], |it| {
            it.around(4, |it| {
                it.turned(HERE, [90, 0, 0], |it| {
                    it.plate(&[[0.0, 0.0], [0.075, 0.08], [0.0, 0.13]], 0.014, Side)
                })
            })
        }),
        _ => sculpt.mirrored(|it| {
            it.limb(
                &[
                    [0.0, 0.21, 0.0, 0.02],
                    [0.078, 0.28, 0.0, 0.019],
                    [0.04, 0.39, 0.0, 0.0],
                ],
                Trim,
            )
        }),
    }
}

pub fn scythe(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let coat = if is_grown(dye) { BONE } else { EDGED };
    sculpt
        .limb(&[[0.0, 0.0, 0.0, 0.03], [0.01, 0.13, 0.05, 0.024]], Armour)
        .turned([0.01, 0.12, 0.04], [0, 68, 0], |it| {
            it.blade(
                &[
                    [0.0, 0.0, -0.03, 0.022],
                    [0.0, 0.03, 0.07, 0.046],
                    [0.0, -0.06, 0.16, 0.04],
                    [0.0, -0.25, 0.18, 0.0],
                ],
                coat,
            )
        })
        .ball([0.01, 0.125, 0.04], 0.034, Trim)
}

pub fn claw(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    if is_grown(dye) {
        return sculpt
            .egg([0.0, 0.0, 0.05], [0.055, 0.072, 0.09], Armour)
            .limb(
                &[
                    [0.0, 0.035, 0.09, 0.042],
                    [0.0, 0.075, 0.18, 0.032],
                    [0.0, 0.01, 0.28, 0.0],
                ],
                Trim,
            )
            .limb(
                &[
                    [0.0, -0.035, 0.09, 0.032],
                    [0.0, -0.07, 0.16, 0.022],
                    [0.0, -0.03, 0.23, 0.0],
                ],
                Trim,
            );
    }
    sculpt
        .barrel(HERE, &[[-0.02, 0.045], [0.06, 0.058]], Trim)
        .turned(HERE, [90, 0, 0], |it| {
            it.around(3, |it| {
                it.blade(
                    &[
                        [0.0, 0.04, 0.035, 0.026],
                        [0.0, 0.13, 0.085, 0.03],
                        [0.0, 0.23, 0.025, 0.0],
                    ],
                    EDGED,
                )
            })
        })
}

pub fn gauntlet(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .keel(
            &[
                [-0.06, 0.0, 0.05, 0.05],
                [0.03, 0.0, 0.068, 0.066],
                [0.09, 0.0, 0.066, 0.06],
            ],
            Armour,
        )
        .each([-0.044, 0.0, 0.044], |it, x| {
            it.block([x, 0.0, 0.11], [0.04, 0.105, 0.06], Metal)
        })
        .fine(|it| it.block([0.0, 0.066, 0.04], [0.1, 0.02, 0.06], Trim))
}

pub fn drill(sculpt: &mut Sculpt) -> &mut Sculpt {
    let axis = Vec3::Y * 0.02;
    let thread: Vec<_> = (0..=20_u8)
        .map(|step| {
            let left = 1.0 - f32::from(step) / 22.0;
            let (x, y) = (f32::from(step) * 1.05).sin_cos();
            (axis + vec3(x * 0.07 * left, y * 0.07 * left, 0.35 - 0.24 * left)).extend(0.012)
        })
        .collect();
    sculpt
        .barrel(axis, &[[-0.06, 0.05], [0.0, 0.062], [0.1, 0.062]], Trim)
        .barrel(axis, &[[0.1, 0.074], [0.36, 0.0]], Metal)
        .fine(|it| it.limb(&thread, EDGED))
}

pub fn whip(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let coat = match dye {
        Dye::Cinder | Dye::Puppet => Glow,
        Dye::Mire => STRAW,
        _ => Leather,
    };
    let lash = [
        [0.0, 0.08, 0.02, 0.016],
        [0.04, 0.2, 0.06, 0.015],
        [0.12, 0.14, 0.12, 0.014],
        [0.08, -0.08, 0.16, 0.013],
        [0.12, -0.26, 0.06, 0.011],
        [0.04, -0.36, 0.14, 0.007],
    ];
    sculpt
        .rod([0.0, -0.05, -0.01], [0.0, 0.09, 0.02], 0.02, Trim)
        .limb(&lash, coat)
        .when(dye == Dye::Mire, |it| {
            it.ball([0.04, -0.37, 0.14], 0.04, Metal)
                .ball([0.13, -0.28, 0.05], 0.04, Metal)
        })
}

pub fn lantern(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.at([0.0, -0.21, 0.02], |it| {
        it.egg([0.0, 0.055, 0.0], [0.052, 0.066, 0.052], Glow)
            .lathe(HERE, &[[0.1, 0.068], [0.135, 0.02], [0.19, 0.008]], Trim)
            .lathe(HERE, &[[-0.015, 0.04], [0.012, 0.062]], Trim)
            .around(4, |it| {
                it.rod([0.04, 0.0, 0.04], [0.04, 0.11, 0.04], 0.007, DARK)
            })
    })
}

pub fn bomb(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .ball([0.0, 0.06, 0.02], 0.062, DARK)
        .lathe([0.0, 0.11, 0.02], &[[0.0, 0.022], [0.03, 0.022]], Trim)
        .limb(
            &[
                [0.0, 0.14, 0.02, 0.014],
                [0.0, 0.175, 0.01, 0.03],
                [0.01, 0.24, -0.04, 0.0],
            ],
            Lit(0xFF6A1C),
        )
}

pub fn shield(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let half: &[[f32; 2]] = match dye {
        Dye::Raider => &[[0.03, -0.33], [0.14, -0.04], [0.16, 0.23], [0.04, 0.18]],
        _ => &[[0.1, -0.3], [0.155, -0.24], [0.155, 0.15], [0.1, 0.21]],
    };
    let other = half.iter().rev().map(|&[x, y]| [-x, y]);
    let outline: Vec<[f32; 2]> = half.iter().copied().chain(other).collect();
    sculpt.at([0.0, 0.0, 0.05], |it| {
        it.plate(
            &outline,
            0.036,
            if dye == Dye::Raider { Trim } else { Armour },
        )
        .at([0.0, -0.008, 0.018], |it| {
            it.scaled(0.8, |it| it.plate(&outline, 0.036, Side))
        });
        match dye {
            Dye::Tidewater => it
                .turned([0.0, -0.06, 0.05], [90, 0, 0], |it| {
                    it.hoop(HERE, [0.07, 0.012], Trim)
                        .around(3, |it| it.rod(HERE, [0.0, 0.0, 0.07], 0.009, Trim))
                })
                .barrel([0.0, 0.09, 0.02], &[[0.0, 0.042], [0.025, 0.038]], Trim),
            Dye::Raider => it.spike([0.0, 0.02, 0.02], [0.0, 0.04, 0.15], 0.044, BONE),
            _ => it.block([0.0, 0.1, 0.03], [0.15, 0.03, 0.02], DARK).block(
                [0.0, -0.1, 0.03],
                [0.036, 0.2, 0.016],
                Trim,
            ),
        }
    })
}

pub fn buckler(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let boss = if is_sleek(dye) { Glow } else { Trim };
    sculpt
        .barrel(HERE, &[[0.04, 0.14], [0.065, 0.1], [0.08, 0.0]], Side)
        .turned([0.0, 0.0, 0.042], [90, 0, 0], |it| {
            it.hoop(HERE, [0.14, 0.015], boss)
        })
        .ball([0.0, 0.0, 0.07], 0.042, boss)
}
