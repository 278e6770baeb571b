//! Guns. Each is built from its grip and points forwards.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::livery::is_sleek;
use super::{BONE, DARK, HERE, STRAW, Sculpt, WOOD};
use crate::engine::figure::Dye;

/// The line of the barrel, over the grip.
const BORE: Vec3 = vec3(0.0, 0.05, 0.0);

/// The stock and the body of a shoulder arm, as far forwards as `length`, in its makers' manner.
fn stock(sculpt: &mut Sculpt, dye: Dye, length: f32) -> &mut Sculpt {
    if is_sleek(dye) {
        return sculpt
            .keel(
                &[
                    [-0.14, 0.03, 0.018, 0.042],
                    [0.03, 0.045, 0.027, 0.042],
                    [length, 0.05, 0.02, 0.024],
                ],
                DARK,
            )
            .keel(
                &[
                    [-0.02, 0.075, 0.029, 0.018],
                    [length - 0.03, 0.068, 0.023, 0.014],
                ],
                Armour,
            )
            .fine(|it| it.block([0.0, 0.04, 0.11], [0.056, 0.012, 0.11], Glow));
    }
    let wood = if dye == Dye::Raider { Leather } else { WOOD };
    sculpt
        .keel(
            &[
                [-0.16, 0.01, 0.018, 0.04],
                [-0.03, 0.03, 0.017, 0.022],
                [length, 0.035, 0.02, 0.018],
            ],
            wood,
        )
        .block(
            [0.0, 0.052, 0.04],
            [0.048, 0.05, 0.14],
            if dye == Dye::Terran { Metal } else { Trim },
        )
        .when(dye == Dye::Raider, |it| {
            it.fin(
                &[
                    [length - 0.08, 0.03],
                    [length - 0.04, -0.05],
                    [length + 0.14, 0.0],
                    [length + 0.02, 0.03],
                ],
                0.016,
                BONE,
            )
        })
}

fn muzzle(sculpt: &mut Sculpt, length: f32, radius: f32) -> &mut Sculpt {
    sculpt
        .barrel(BORE, &[[0.05, radius], [length, radius]], Metal)
        .fine(|it| {
            it.barrel(
                BORE,
                &[
                    [length - 0.04, 1.45 * radius],
                    [length + 0.004, 1.45 * radius],
                ],
                DARK,
            )
        })
}

pub fn pistol(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let body = if is_sleek(dye) { DARK } else { Trim };
    muzzle(sculpt, 0.19, 0.017)
        .block([0.0, 0.052, 0.04], [0.042, 0.052, 0.13], body)
        .fine(|it| {
            it.beam(
                [0.0, -0.055, -0.02],
                [0.0, 0.04, 0.0],
                [0.03, 0.04],
                Leather,
            )
        })
}

pub fn carbine(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    muzzle(stock(sculpt, dye, 0.22), 0.31, 0.02);
    match dye {
        Dye::Mire => sculpt.barrel(BORE, &[[0.22, 0.02], [0.29, 0.03], [0.34, 0.056]], Trim),
        Dye::Tidewater => sculpt.wheel([0.0, -0.01, 0.09], &[[-0.03, 0.056], [0.03, 0.056]], Metal),
        Dye::Highwire => sculpt.limb(
            &[
                [-0.16, 0.05, 0.17, 0.009],
                [0.0, 0.05, 0.26, 0.018],
                [0.16, 0.05, 0.17, 0.009],
            ],
            Trim,
        ),
        _ => sculpt.beam(
            [0.0, -0.075, 0.115],
            [0.0, 0.03, 0.085],
            [0.03, 0.048],
            DARK,
        ),
    }
}

pub fn rifle(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    muzzle(stock(sculpt, dye, 0.31), 0.46, 0.016).fine(|it| {
        it.barrel(
            [0.0, 0.102, 0.0],
            &[[-0.01, 0.02], [0.03, 0.015], [0.1, 0.015], [0.14, 0.023]],
            DARK,
        )
        .ball([0.0, 0.102, 0.137], 0.017, Glow)
        .block([0.0, 0.042, 0.25], [0.046, 0.052, 0.016], Trim)
    })
}

/// A machine gun, with a pan of rounds and a bipod.
pub fn repeater(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    muzzle(stock(sculpt, dye, 0.14), 0.44, 0.018)
        .barrel(BORE, &[[0.12, 0.038], [0.35, 0.038]], DARK)
        .lathe([0.0, 0.085, 0.06], &[[0.0, 0.076], [0.028, 0.072]], Metal)
        .mirrored(|it| it.rod([0.0, 0.03, 0.33], [0.06, -0.12, 0.36], 0.01, Metal))
}

pub fn harpoon(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    muzzle(stock(sculpt, dye, 0.24), 0.3, 0.028)
        .barrel(BORE, &[[0.3, 0.011], [0.44, 0.011]], Metal)
        .fin(
            &[[0.52, 0.05], [0.38, 0.11], [0.42, 0.05], [0.38, -0.01]],
            0.02,
            Metal,
        )
        .wheel(
            [0.0, -0.03, 0.09],
            &[[-0.028, 0.054], [0.028, 0.054]],
            STRAW,
        )
        .fine(|it| {
            it.limb(
                &[
                    [0.0, -0.07, 0.1, 0.007],
                    [0.0, -0.09, 0.26, 0.007],
                    [0.0, 0.04, 0.37, 0.007],
                ],
                STRAW,
            )
        })
}

pub fn cannon(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .barrel(BORE, &[[-0.12, 0.04], [-0.07, 0.068], [0.1, 0.068]], Armour)
        .barrel(BORE, &[[0.1, 0.052], [0.27, 0.048]], Metal)
        .barrel(BORE, &[[0.26, 0.056], [0.33, 0.072]], Trim)
        .barrel(BORE, &[[0.3, 0.05], [0.334, 0.052]], DARK)
        .fine(|it| {
            it.each([-0.04, 0.09], |it, z| {
                it.barrel(BORE, &[[z, 0.075], [z + 0.024, 0.075]], Trim)
            })
        })
}

/// The long gun of a turret, whose barrel is on its origin.
pub fn tank_gun(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .barrel(HERE, &[[0.06, 0.048], [0.18, 0.042]], Armour)
        .barrel(HERE, &[[0.18, 0.028], [0.42, 0.025]], Metal)
        .block([0.0, 0.0, 0.43], [0.085, 0.058, 0.07], DARK)
}

pub fn rotary(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .block([0.0, 0.05, 0.02], [0.095, 0.105, 0.2], Armour)
        .wheel([0.0, -0.04, 0.04], &[[-0.045, 0.06], [0.045, 0.06]], DARK)
        .barrel(BORE, &[[0.1, 0.032], [0.36, 0.032]], DARK)
        .barrel(BORE, &[[0.3, 0.056], [0.335, 0.056]], Trim)
        .fine(|it| {
            it.turned(BORE, [90, 0, 0], |it| {
                it.around(6, |it| {
                    it.rod([0.0, 0.1, 0.036], [0.0, 0.39, 0.036], 0.013, Metal)
                })
            })
        })
}

/// Two long rails with light between them.
pub fn rail(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .keel(
            &[
                [-0.15, 0.04, 0.022, 0.045],
                [0.02, 0.05, 0.038, 0.058],
                [0.16, 0.05, 0.03, 0.048],
            ],
            Armour,
        )
        .each([0.018, 0.082], |it, y| {
            it.keel(&[[0.14, y, 0.022, 0.016], [0.52, y, 0.014, 0.01]], DARK)
        })
        .barrel(BORE, &[[0.15, 0.018], [0.47, 0.014]], Glow)
        .fine(|it| {
            it.each([0.22, 0.31], |it, z| {
                it.block([0.0, 0.05, z], [0.054, 0.105, 0.022], Trim)
            })
        })
}

pub fn flamer(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .barrel(BORE, &[[-0.1, 0.026], [0.22, 0.022]], Metal)
        .barrel(BORE, &[[0.19, 0.036], [0.3, 0.046]], DARK)
        .barrel(
            [0.0, -0.015, 0.0],
            &[[0.04, 0.03], [0.06, 0.042], [0.15, 0.042]],
            Trim,
        )
        .limb(
            &[
                [0.0, 0.05, 0.3, 0.026],
                [0.0, 0.06, 0.37, 0.044],
                [0.0, 0.12, 0.46, 0.0],
            ],
            Lit(0xFF6A1C),
        )
        .fine(|it| {
            it.limb(
                &[
                    [0.0, 0.05, -0.1, 0.015],
                    [0.04, -0.06, -0.16, 0.015],
                    [-0.04, -0.02, -0.26, 0.015],
                ],
                DARK,
            )
        })
}

pub fn launcher(sculpt: &mut Sculpt) -> &mut Sculpt {
    let bore = Vec3::Y * 0.11;
    sculpt
        .barrel(bore, &[[-0.38, 0.064], [-0.3, 0.045], [0.2, 0.045]], Armour)
        .barrel(bore, &[[0.19, 0.03], [0.26, 0.062], [0.38, 0.0]], Side)
        .fine(|it| {
            it.block([0.0, 0.04, 0.0], [0.028, 0.08, 0.035], DARK)
                .each([-0.24, 0.14], |it, z| {
                    it.barrel(bore, &[[z, 0.052], [z + 0.03, 0.052]], Metal)
                })
        })
}

pub fn blowpipe(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.turned([-0.03, 0.05, 0.0], [-6, 0, 0], |it| {
        it.barrel(HERE, &[[-0.06, 0.018], [0.5, 0.015]], STRAW)
            .fine(|it| {
                it.each([0.08, 0.26, 0.46], |it, z| {
                    it.barrel(HERE, &[[z, 0.022], [z + 0.02, 0.022]], Leather)
                })
            })
            .blade(
                &[
                    [0.0, 0.0, 0.38, 0.006],
                    [0.0, -0.07, 0.37, 0.024],
                    [0.0, -0.15, 0.35, 0.0],
                ],
                Side,
            )
    })
}
