//! Whatever keeps a model in the air. Each is built from the middle of the back.

use parry3d::glamx::vec3;

use super::Coat::*;
use super::livery::is_grown;
use super::{Build, DARK, HERE, STRAW, Sculpt, WOOD};
use crate::engine::figure::{Dye, Parts};

pub fn wings(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    // A wing is drawn upright. A beast's is then laid back over it, and raised at the tip.
    let angles = match Build::of(parts) {
        Build::Person => [-12, 0, 8],
        _ => [-36, 0, 2],
    };
    sculpt.mirrored(|it| {
        it.turned([0.04, -0.02, 0.02], angles, |it| match parts.dye {
            Dye::Thornseed => leaf_wing(it),
            dye if is_grown(dye) || Dye::PLAIN.contains(&dye) => moth_wing(it),
            _ => tin_wing(it),
        })
    })
}

fn moth_wing(sculpt: &mut Sculpt) -> &mut Sculpt {
    let fore = [
        [0.0, 0.0],
        [0.24, -0.01],
        [0.38, 0.08],
        [0.44, 0.3],
        [0.24, 0.28],
        [0.08, 0.15],
    ];
    let hind = [
        [0.0, -0.01],
        [0.08, -0.18],
        [0.22, -0.3],
        [0.31, -0.14],
        [0.24, -0.02],
    ];
    sculpt
        .plate(&fore, 0.016, Armour)
        .plate(&hind, 0.016, Cloth)
        .at([0.06, 0.035, 0.0], |it| {
            it.scaled(0.74, |it| it.plate(&fore, 0.05, Side))
        })
        .egg([0.29, 0.17, 0.0], [0.05, 0.05, 0.024], DARK)
        .egg([0.29, 0.17, 0.0], [0.03, 0.03, 0.032], Glow)
        .egg([0.19, -0.15, 0.0], [0.036, 0.046, 0.018], Glow)
        .limb(
            &[
                [0.0, 0.0, 0.0, 0.024],
                [0.1, 0.18, 0.0, 0.02],
                [0.26, 0.29, 0.0, 0.015],
                [0.48, 0.32, 0.0, 0.0],
            ],
            Armour,
        )
}

fn leaf_wing(sculpt: &mut Sculpt) -> &mut Sculpt {
    let leaf = [
        [0.0, 0.0],
        [0.16, -0.07],
        [0.32, -0.06],
        [0.48, 0.0],
        [0.3, 0.08],
        [0.14, 0.07],
    ];
    sculpt.each([(38, Side), (-4, Cloth)], |it, (roll, coat)| {
        it.turned(HERE, [0, 0, roll], |it| {
            it.plate(&leaf, 0.016, coat)
                .spike(HERE, [0.46, 0.0, 0.0], 0.02, Skin)
        })
    })
}

fn tin_wing(sculpt: &mut Sculpt) -> &mut Sculpt {
    let feathers = [
        (26, 0.44, Side),
        (6, 0.39, Armour),
        (-14, 0.32, Side),
        (-36, 0.25, Armour),
    ];
    sculpt
        .ball([0.07, 0.02, 0.0], 0.046, Trim)
        .each(feathers, |it, (roll, length, coat)| {
            it.turned([0.06, 0.02, 0.0], [10, 0, roll], |it| {
                it.plate(
                    &[
                        [0.0, 0.0],
                        [0.7 * length, -0.055],
                        [length, 0.02],
                        [0.5 * length, 0.05],
                    ],
                    0.018,
                    coat,
                )
            })
        })
}

pub fn kite(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.turned([0.0, 0.1, -0.12], [-22, 0, 0], |it| {
        it.rod([0.0, -0.36, 0.0], [0.0, 0.33, 0.0], 0.012, WOOD)
            .mirrored(|it| {
                it.turned(HERE, [0, 12, 0], |it| {
                    it.plate(&[[0.0, 0.32], [0.0, 0.02], [0.44, -0.04]], 0.016, Side)
                        .plate(&[[0.0, 0.02], [0.0, -0.14], [0.44, -0.04]], 0.016, Armour)
                        .plate(&[[0.0, -0.14], [0.0, -0.34], [0.3, -0.07]], 0.016, Cloth)
                        .rod([0.0, 0.32, 0.0], [0.46, -0.05, 0.0], 0.011, Trim)
                        .blade(
                            &[
                                [0.44, -0.04, 0.0, 0.01],
                                [0.42, -0.16, -0.05, 0.024],
                                [0.44, -0.3, -0.02, 0.0],
                            ],
                            Cloth,
                        )
                })
            })
    })
}

pub fn rotors(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe([0.0, 0.0, 0.06], &[[0.03, 0.03], [0.17, 0.014]], Metal)
        .ball([0.0, 0.19, 0.06], 0.04, Glow)
        .mirrored(|it| {
            it.rod([0.1, -0.04, 0.06], [0.27, 0.04, 0.06], 0.018, Metal)
                .turned([0.27, 0.06, 0.06], [14, 0, 8], |it| {
                    it.hoop(HERE, [0.125, 0.018], Armour)
                        .lathe(HERE, &[[-0.04, 0.03], [0.02, 0.03], [0.04, 0.0]], Trim)
                        .around(3, |it| {
                            it.block([0.0, 0.0, 0.065], [0.045, 0.008, 0.11], DARK)
                        })
                })
        })
}

pub fn balloon(sculpt: &mut Sculpt) -> &mut Sculpt {
    let bag = [
        [0.62, 0.1],
        [0.74, 0.3],
        [0.92, 0.5],
        [1.12, 0.56],
        [1.32, 0.47],
        [1.46, 0.26],
        [1.51, 0.0],
    ];
    sculpt
        .gores(&bag, 12, &[Side, Armour, Cloth, Armour])
        .hoop([0.0, 0.63, 0.0], [0.12, 0.025], Trim)
        .lathe(HERE, &[[1.49, 0.1], [1.53, 0.04], [1.6, 0.0]], Trim)
        .fine(|it| it.hoop([0.0, 0.92, 0.0], [0.52, 0.013], Trim))
        .turned(HERE, [0, 45, 0], |it| {
            it.around(4, |it| {
                it.rod([0.0, 0.08, 0.27], [0.0, 0.9, 0.49], 0.011, STRAW)
            })
        })
}

pub fn fins(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.mirrored(|it| {
        it.lathe(
            [0.06, 0.0, -0.05],
            &[[-0.1, 0.05], [0.06, 0.042], [0.11, 0.0]],
            Metal,
        )
        .spike(vec3(0.06, -0.1, -0.05), [0.07, -0.22, -0.08], 0.036, Glow)
        .turned([0.06, 0.02, -0.06], [0, 32, 0], |it| {
            it.plate(
                &[[0.0, -0.04], [0.16, 0.04], [0.3, 0.31], [0.04, 0.12]],
                0.026,
                Side,
            )
            .plate(&[[0.0, -0.07], [0.28, -0.1], [0.14, 0.02]], 0.022, Trim)
        })
    })
}
