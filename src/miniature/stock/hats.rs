//! What is worn over a bare face. Each is built up from the neck.

use super::Coat::*;
use super::heads::HAIR;
use super::{Coat, DARK, HERE, STRAW, Sculpt};
use crate::engine::figure::Dye;

fn beard(sculpt: &mut Sculpt, coat: Coat) -> &mut Sculpt {
    sculpt.fine(|it| it.egg([0.0, 0.012, 0.048], [0.056, 0.042, 0.044], coat))
}

pub fn helmet(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let profile = [
        [0.0, 0.108],
        [0.016, 0.09],
        [0.055, 0.078],
        [0.082, 0.046],
        [0.09, 0.0],
    ];
    sculpt.turned([0.0, 0.108, -0.004], [-10, 0, 0], |it| {
        it.lathe(HERE, &profile, Armour)
            .fine(|it| it.lathe(HERE, &[[0.016, 0.094], [0.036, 0.089]], Leather));
        match dye {
            Dye::Highwire => plume(it),
            Dye::Tidewater | Dye::Farhaven => it
                .barrel([0.0, 0.05, 0.06], &[[0.0, 0.026], [0.04, 0.03]], Metal)
                .ball([0.0, 0.05, 0.096], 0.023, Glow),
            _ => it,
        }
    });
    sculpt.when(dye == Dye::Tidewater, |it| beard(it, Matt(0x8A4A24)))
}

fn plume(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.blade(
        &[
            [0.05, 0.04, 0.03, 0.012],
            [0.085, 0.08, -0.04, 0.036],
            [0.11, 0.07, -0.14, 0.03],
            [0.12, 0.0, -0.2, 0.0],
        ],
        Side,
    )
}

pub fn cap(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    if dye == Dye::Highwire {
        return sculpt.turned([0.0, 0.14, 0.0], [-8, 0, 14], |it| {
            plume(it.egg([0.0, 0.015, 0.0], [0.11, 0.04, 0.105], Cloth))
        });
    }
    let top = if dye == Dye::Tidewater {
        Matt(0xC4C0B4)
    } else {
        Armour
    };
    sculpt
        .turned([0.0, 0.12, 0.0], [-8, 0, 0], |it| {
            it.lathe(HERE, &[[0.0, 0.08], [0.03, 0.082]], Side)
                .lathe(HERE, &[[0.03, 0.082], [0.056, 0.104], [0.072, 0.085]], top)
                .egg([0.0, 0.0, 0.07], [0.07, 0.01, 0.062], DARK)
                .ball([0.0, 0.04, 0.092], 0.016, Trim)
        })
        .when(dye == Dye::Tidewater, |it| beard(it, Matt(0xB8B4AC)))
}

pub fn top_hat(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .turned([0.0, 0.125, 0.0], [-8, 0, -7], |it| {
            it.lathe(HERE, &[[0.0, 0.08], [0.014, 0.13]], DARK)
                .lathe(HERE, &[[0.0, 0.072], [0.15, 0.088]], DARK)
                .lathe(HERE, &[[0.012, 0.079], [0.05, 0.082]], Side)
        })
        .fine(|it| {
            it.mirrored(|it| {
                it.limb(
                    &[
                        [0.0, 0.052, 0.086, 0.011],
                        [0.04, 0.044, 0.082, 0.011],
                        [0.075, 0.066, 0.07, 0.0],
                    ],
                    HAIR,
                )
            })
        })
}

pub fn wide_hat(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    sculpt.turned([0.0, 0.125, 0.0], [-12, 0, 4], |it| {
        if dye == Dye::Mire {
            return it.gores(
                &[[0.01, 0.0], [-0.012, 0.19], [0.04, 0.085], [0.1, 0.0]],
                10,
                &[STRAW],
            );
        }
        it.lathe(
            HERE,
            &[[-0.004, 0.07], [0.0, 0.125], [0.014, 0.158]],
            Leather,
        )
        .lathe(HERE, &[[0.0, 0.082], [0.07, 0.07], [0.085, 0.045]], Leather)
        .fine(|it| it.lathe(HERE, &[[0.012, 0.086], [0.036, 0.082]], Side))
        .when(dye == Dye::Highwire, plume)
    })
}

pub fn hood(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let cloth = if dye == Dye::Terran { Armour } else { Cloth };
    let rows = [
        [-0.02, -0.01, 0.105, 0.09],
        [0.08, -0.018, 0.098, 0.092],
        [0.16, -0.01, 0.074, 0.092],
        [0.205, -0.05, 0.02, 0.04],
    ];
    let edge = [
        [0.02, 0.0, 0.075, 0.016],
        [0.074, 0.06, 0.062, 0.017],
        [0.06, 0.135, 0.078, 0.017],
        [0.0, 0.175, 0.105, 0.015],
    ];
    sculpt
        .loft(&rows, cloth)
        .egg([0.0, 0.082, 0.05], [0.062, 0.07, 0.044], DARK)
        .fine(|it| {
            it.egg([0.0, 0.045, 0.068], [0.046, 0.036, 0.032], Skin)
                .mirrored(|it| {
                    it.limb(&edge, cloth)
                        .egg([0.027, 0.098, 0.088], [0.014, 0.007, 0.007], Glow)
                })
        })
        .spike([0.0, 0.16, -0.06], [0.0, 0.07, -0.19], 0.045, cloth)
}
