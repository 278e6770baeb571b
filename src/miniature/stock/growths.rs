//! The buildings of a colony that grows them. Each is on a base about 1 across.

use parry3d::glamx::vec3;

use super::Coat::*;
use super::{BONE, Coat, DARK, HERE, Sculpt};
use crate::engine::figure::Structure;
use crate::miniature::sculpt::scatter;

pub fn growth(sculpt: &mut Sculpt, structure: Structure) -> &mut Sculpt {
    match structure {
        Structure::Keep => heartwood(sculpt),
        Structure::Works => nursery(sculpt),
        Structure::Depot => gourds(sculpt),
        Structure::Lab => blossom(sculpt),
        Structure::Tower => spire(sculpt),
        Structure::Derrick => taproot(sculpt),
        Structure::Mast => shoot(sculpt),
        Structure::Rampart => hedge(sculpt),
    }
}

fn roots(sculpt: &mut Sculpt, count: i16, height: f32) -> &mut Sculpt {
    let root = [
        [0.0, height, 0.06, 0.06],
        [0.03, 0.45 * height, 0.19, 0.052],
        [-0.02, 0.04, 0.32, 0.034],
        [0.05, 0.0, 0.45, 0.0],
    ];
    sculpt.around(count, |it| it.limb(&root, Armour))
}

/// A ring of leaves or petals, which lean out by `spread` degrees.
fn whorl(
    sculpt: &mut Sculpt,
    y: f32,
    [count, spread]: [i16; 2],
    length: f32,
    coat: Coat,
) -> &mut Sculpt {
    let leaf = [
        [0.0, 0.0],
        [0.2, 0.35],
        [0.2, 0.65],
        [0.0, 1.0],
        [-0.2, 0.65],
        [-0.2, 0.35],
    ];
    let leaf = leaf.map(|corner| corner.map(|share| share * length));
    sculpt.turned([0.0, y, 0.0], [0, spread, 0], |it| {
        it.around(count, |it| {
            it.turned(HERE, [spread, 0, 0], |it| it.plate(&leaf, 0.022, coat))
        })
    })
}

/// A ribbed pod that is 1 tall, with a light at its tip.
fn pod(sculpt: &mut Sculpt, coats: [Coat; 2]) -> &mut Sculpt {
    sculpt
        .gores(
            &[[0.0, 0.15], [0.22, 0.38], [0.52, 0.38], [0.88, 0.12]],
            8,
            &coats,
        )
        .egg([0.0, 0.87, 0.0], [0.14, 0.13, 0.14], Glow)
}

fn heartwood(sculpt: &mut Sculpt) -> &mut Sculpt {
    roots(sculpt, 7, 0.22)
        .skirt(
            &[
                [0.46, 0.0, 0.13, 0.13],
                [0.28, 0.0, 0.125, 0.125],
                [0.0, 0.0, 0.21, 0.21],
            ],
            Armour,
        )
        .egg([0.0, 0.22, 0.125], [0.075, 0.11, 0.05], DARK)
        .egg([0.0, 0.22, 0.15], [0.05, 0.08, 0.04], Glow)
        .around(5, |it| {
            it.limb(
                &[
                    [0.0, 0.36, 0.08, 0.05],
                    [0.03, 0.45, 0.22, 0.034],
                    [0.0, 0.55, 0.29, 0.02],
                ],
                Armour,
            )
            .at([0.0, 0.0, 0.28], |it| {
                whorl(it, 0.53, [5, 68], 0.16, Cloth).ball([0.0, 0.56, 0.0], 0.036, Trim)
            })
        })
        .egg([0.0, 0.58, 0.0], [0.075, 0.11, 0.075], Glow);
    whorl(sculpt, 0.45, [7, 40], 0.29, Side)
}

fn nursery(sculpt: &mut Sculpt) -> &mut Sculpt {
    whorl(sculpt, 0.02, [9, 80], 0.46, Cloth)
        .scaled(0.52, |it| pod(it, [Side, Side]))
        .around(5, |it| {
            it.turned([0.0, 0.0, 0.23], [24, 0, 0], |it| {
                it.scaled(0.29, |it| pod(it, [Skin, Cloth]))
            })
        })
        .turned(HERE, [0, 36, 0], |it| {
            it.around(5, |it| {
                it.limb(
                    &[
                        [0.0, 0.0, 0.3, 0.034],
                        [0.0, 0.24, 0.3, 0.026],
                        [0.0, 0.44, 0.18, 0.0],
                    ],
                    Armour,
                )
            })
        })
}

fn gourds(sculpt: &mut Sculpt) -> &mut Sculpt {
    whorl(sculpt, 0.02, [6, 82], 0.44, Cloth).each(
        [
            (-0.1, -0.08, 0.6, Side),
            (0.22, 0.02, 0.42, Skin),
            (-0.02, 0.25, 0.34, Trim),
        ],
        |it, (x, z, size, coat)| {
            it.at([x, 0.0, z], |it| {
                it.scaled(size, |it| pod(it, [coat, coat]))
            })
        },
    )
}

fn blossom(sculpt: &mut Sculpt) -> &mut Sculpt {
    roots(sculpt, 5, 0.2).lathe(HERE, &[[0.0, 0.16], [0.2, 0.09], [0.4, 0.13]], Cloth);
    whorl(
        whorl(sculpt, 0.34, [7, 66], 0.48, Side),
        0.36,
        [6, 34],
        0.38,
        Trim,
    )
    .ball([0.0, 0.52, 0.0], 0.11, Glow)
    .around(3, |it| {
        it.limb(
            &[
                [0.0, 0.55, 0.03, 0.016],
                [0.0, 0.74, 0.06, 0.013],
                [0.0, 0.84, 0.14, 0.012],
            ],
            Skin,
        )
        .ball([0.0, 0.85, 0.15], 0.04, Glow)
    })
}

fn spire(sculpt: &mut Sculpt) -> &mut Sculpt {
    roots(sculpt, 5, 0.3)
        .lathe(HERE, &[[0.0, 0.17], [0.4, 0.1], [0.95, 0.06]], Cloth)
        .at([0.0, 0.88, 0.0], |it| {
            it.scaled(0.42, |it| pod(it, [Side, Side])).around(8, |it| {
                it.spike([0.0, 0.16, 0.13], [0.0, 0.28, 0.36], 0.028, BONE)
            })
        });
    whorl(
        whorl(sculpt, 0.36, [5, 66], 0.4, Cloth),
        0.62,
        [5, 52],
        0.34,
        Skin,
    )
}

fn taproot(sculpt: &mut Sculpt) -> &mut Sculpt {
    let leg = [
        [0.0, 0.75, 0.05, 0.06],
        [0.04, 0.62, 0.25, 0.055],
        [0.0, 0.28, 0.34, 0.04],
        [0.05, 0.0, 0.42, 0.03],
    ];
    whorl(sculpt, 0.86, [6, 48], 0.36, Side)
        .around(4, |it| it.limb(&leg, Armour))
        .lathe(
            HERE,
            &[
                [0.0, 0.02],
                [0.4, 0.08],
                [0.62, 0.17],
                [0.78, 0.17],
                [0.92, 0.05],
            ],
            Trim,
        )
        .ball([0.0, 0.98, 0.0], 0.08, Glow)
        .around(3, |it| {
            it.crystal(
                vec3(0.0, 0.0, 0.06),
                vec3(0.0, 0.24, 0.2),
                0.05,
                Lit(0x38C8D0),
            )
        })
}

fn shoot(sculpt: &mut Sculpt) -> &mut Sculpt {
    let stem = [
        [0.0, 0.0, 0.0, 0.09],
        [0.07, 0.5, 0.0, 0.06],
        [-0.06, 1.0, 0.0, 0.05],
        [0.0, 1.5, 0.0, 0.04],
    ];
    whorl(
        whorl(sculpt, 0.03, [5, 62], 0.5, Cloth),
        1.46,
        [5, 58],
        0.36,
        Side,
    )
    .limb(&stem, Skin)
    .egg([0.0, 1.62, 0.0], [0.1, 0.17, 0.1], Glow)
    .at([0.02, 0.0, 0.0], |it| whorl(it, 0.72, [2, 55], 0.4, Cloth))
}

fn hedge(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.each(0..5, |it, bush| {
        let x = 0.17 * (bush as f32 - 2.0);
        let top = 0.4 + 0.09 * scatter(bush) - 0.3 * x.abs();
        it.turned(
            [x, 0.0, 0.2 * (bush % 2) as f32 - 0.08],
            [0, 70 * bush as i16, 0],
            |it| {
                it.rock([0.0; 3], [0.15, 0.24], Cloth)
                    .limb(
                        &[
                            [0.0, 0.0, 0.15, 0.034],
                            [0.03, 0.8 * top, 0.11, 0.03],
                            [0.0, top, -0.04, 0.024],
                            [-0.03, 0.2, -0.17, 0.0],
                        ],
                        Armour,
                    )
                    .each([[0.1, 0.2], [0.03, -0.1]], |it, [from, to]| {
                        it.spike([0.02, 0.85 * top, from], [0.06, top + 0.1, to], 0.022, BONE)
                    });
                whorl(it, 0.2, [3, 48], 0.22, Side)
            },
        )
    })
}
