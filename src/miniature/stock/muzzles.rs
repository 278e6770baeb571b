//! The heads of beasts. Each is built from the neck.

use super::Coat::*;
use super::beasts::hide;
use super::livery::is_grown;
use super::{BONE, DARK, HERE, LEAF, Sculpt};
use crate::engine::figure::Dye;

fn eyes(sculpt: &mut Sculpt, at: [f32; 3]) -> &mut Sculpt {
    sculpt.mirrored(|it| it.egg(at, [0.018, 0.016, 0.026], Glow))
}

pub fn snout(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    if is_grown(dye) {
        let tube = [[0.0, 0.075], [0.1, 0.045], [0.2, 0.036], [0.25, 0.062]];
        return eyes(sculpt, [0.068, 0.075, 0.06])
            .egg([0.0, 0.06, 0.01], [0.085, 0.075, 0.1], Armour)
            .turned([0.0, 0.04, 0.03], [-22, 0, 0], |it| {
                it.barrel(HERE, &tube, Skin)
                    .ball([0.0, 0.0, 0.24], 0.044, Glow)
            });
    }
    let skull = [
        [-0.06, 0.05, 0.05, 0.05],
        [0.03, 0.06, 0.085, 0.075],
        [0.11, 0.05, 0.052, 0.044],
        [0.21, 0.04, 0.038, 0.028],
    ];
    eyes(sculpt, [0.05, 0.09, 0.082])
        .spindle(&skull, hide(dye))
        .spindle(
            &[[0.02, 0.0, 0.055, 0.03], [0.18, -0.04, 0.028, 0.015]],
            hide(dye),
        )
        .ball([0.0, 0.055, 0.21], 0.022, DARK)
        .mirrored(|it| {
            it.spike([0.055, 0.1, 0.0], [0.095, 0.2, -0.06], 0.036, Leather)
                .each([0.13, 0.18], |it, z| {
                    it.spike([0.028, 0.025, z], [0.026, -0.025, z], 0.01, BONE)
                })
        })
}

pub fn beak(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let bill = if dye == Dye::Highwire { Trim } else { BONE };
    eyes(sculpt, [0.072, 0.075, 0.075])
        .egg([0.0, 0.05, 0.04], [0.088, 0.078, 0.105], hide(dye))
        .limb(
            &[
                [0.0, 0.06, 0.1, 0.06],
                [0.0, 0.05, 0.18, 0.04],
                [0.0, -0.015, 0.23, 0.0],
            ],
            bill,
        )
        .spike([0.0, 0.0, 0.08], [0.0, -0.05, 0.19], 0.045, bill)
}

pub fn jaws(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    eyes(sculpt, [0.058, 0.07, 0.09])
        .egg([0.0, 0.04, 0.04], [0.07, 0.06, 0.09], hide(dye))
        .spindle(
            &[
                [-0.13, 0.15, 0.012, 0.012],
                [-0.02, 0.1, 0.088, 0.05],
                [0.08, 0.09, 0.06, 0.04],
                [0.15, 0.06, 0.015, 0.015],
            ],
            Armour,
        )
        .mirrored(|it| {
            it.limb(
                &[
                    [0.05, 0.02, 0.08, 0.03],
                    [0.105, 0.0, 0.16, 0.025],
                    [0.02, -0.01, 0.25, 0.0],
                ],
                BONE,
            )
            .fine(|it| {
                it.limb(
                    &[
                        [0.03, 0.12, 0.07, 0.01],
                        [0.08, 0.2, 0.08, 0.009],
                        [0.14, 0.22, 0.0, 0.0],
                    ],
                    Trim,
                )
            })
        })
        .when(dye == Dye::Thornseed, petals)
}

pub fn horn(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    eyes(sculpt, [0.072, 0.07, 0.07])
        .spindle(
            &[
                [-0.06, 0.06, 0.08, 0.08],
                [0.04, 0.055, 0.092, 0.085],
                [0.16, 0.02, 0.05, 0.05],
            ],
            Armour,
        )
        .limb(
            &[
                [0.0, 0.06, 0.1, 0.05],
                [0.0, 0.15, 0.19, 0.036],
                [0.0, 0.29, 0.18, 0.0],
            ],
            BONE,
        )
        .mirrored(|it| {
            it.limb(
                &[
                    [0.06, 0.1, 0.0, 0.03],
                    [0.14, 0.15, 0.01, 0.022],
                    [0.16, 0.22, 0.06, 0.0],
                ],
                BONE,
            )
        })
        .when(dye == Dye::Thornseed, petals)
}

/// A queen's head, with a fan of horns.
pub fn crest(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    jaws(sculpt, dye).each([-56, -28, 0, 28, 56], |it, roll| {
        it.turned([0.0, 0.08, -0.01], [-14, 0, roll], |it| {
            it.limb(
                &[
                    [0.0, 0.02, 0.0, 0.032],
                    [0.0, 0.13, -0.02, 0.026],
                    [0.0, 0.23, 0.02, 0.0],
                ],
                Trim,
            )
        })
    })
}

/// A ruff of petals and leaves behind a head.
fn petals(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.each(
        [
            (-100, LEAF),
            (-50, Trim),
            (0, Trim),
            (50, Trim),
            (100, LEAF),
        ],
        |it, (roll, coat)| {
            it.turned([0.0, 0.05, -0.01], [-25, 0, roll], |it| {
                it.plate(
                    &[[0.0, 0.04], [0.05, 0.12], [0.0, 0.2], [-0.05, 0.12]],
                    0.018,
                    coat,
                )
            })
        },
    )
}
