//! The buildings of a frontier town, in timber and iron. Each is on a base about 1 across.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::{BONE, Coat, DARK, HERE, Sculpt, WOOD, guns};
use crate::engine::figure::Structure;

const STONE: Coat = Matt(0x84807A);

pub fn building(sculpt: &mut Sculpt, structure: Structure) -> &mut Sculpt {
    match structure {
        Structure::Keep => hall(sculpt),
        Structure::Works => shed(sculpt),
        Structure::Depot => bunkhouse(sculpt),
        Structure::Lab => laboratory(sculpt),
        Structure::Tower => watchtower(sculpt),
        Structure::Derrick => derrick(sculpt),
        Structure::Mast => signal_post(sculpt),
        Structure::Rampart => sandbags(sculpt),
    }
}

/// Walls on a stone footing under a ribbed roof, whose ridge runs forwards.
fn house(sculpt: &mut Sculpt, [width, eaves, depth]: [f32; 3], rise: f32) -> &mut Sculpt {
    let [x, z] = [width / 2.0, depth / 2.0];
    let ridge = Vec3::Y * (eaves + rise + 0.012);
    let gutter = vec3(x + 0.03, eaves - 0.03 * rise / x + 0.012, 0.0);
    sculpt
        .block(
            [0.0, 0.02, 0.0],
            [width + 0.025, 0.04, depth + 0.025],
            STONE,
        )
        .stack(
            &[
                [0.04, 0.0, x, z],
                [eaves, 0.0, x, z],
                [eaves + rise, 0.0, 0.004, z],
            ],
            Cloth,
        )
        .mirrored(|it| {
            it.beam(gutter, ridge, [0.016, depth + 0.05], Side)
                .fine(|it| {
                    it.each([-1.0, -0.6, -0.2, 0.2, 0.6, 1.0], |it, share| {
                        let along = vec3(0.0, 0.008, share * z);
                        it.beam(gutter + along, ridge + along, [0.012, 0.01], Side)
                    })
                    .each([-z, z], |it, z| {
                        it.block([x, eaves / 2.0, z], [0.024, eaves, 0.024], WOOD)
                    })
                })
        })
        .fine(|it| {
            it.block(ridge + Vec3::Y * 0.008, [0.026, 0.016, depth + 0.06], Metal)
                .block([0.0, eaves, 0.0], [width, 0.018, depth + 0.012], WOOD)
        })
}

/// A lit window that faces forwards.
fn window(sculpt: &mut Sculpt, at: [f32; 3]) -> &mut Sculpt {
    sculpt.at(at, |it| {
        it.block(HERE, [0.065, 0.08, 0.014], Glow).fine(|it| {
            it.block(HERE, [0.008, 0.08, 0.02], DARK)
                .block(HERE, [0.065, 0.008, 0.02], DARK)
                .mirrored(|it| it.block([0.046, 0.0, 0.0], [0.026, 0.088, 0.014], Armour))
        })
    })
}

fn barrel(sculpt: &mut Sculpt, at: [f32; 3]) -> &mut Sculpt {
    sculpt.fine(|it| it.lathe(at, &[[0.0, 0.03], [0.04, 0.038], [0.08, 0.03]], Armour))
}

fn hall(sculpt: &mut Sculpt) -> &mut Sculpt {
    house(sculpt, [0.36, 0.27, 0.62], 0.13)
        .turned([0.0, 0.0, -0.06], [0, 90, 0], |it| {
            house(it, [0.3, 0.2, 0.8], 0.1)
        })
        .block([0.0, 0.45, 0.12], [0.16, 0.22, 0.16], Armour)
        .stack(
            &[
                [0.56, 0.12, 0.11, 0.11],
                [0.6, 0.12, 0.05, 0.05],
                [0.68, 0.12, 0.005, 0.005],
            ],
            Side,
        )
        .barrel([0.0, 0.49, 0.2], &[[0.0, 0.052], [0.008, 0.048]], BONE)
        .block([0.0, 0.11, 0.31], [0.1, 0.15, 0.016], DARK)
        .beam([0.0, 0.185, 0.42], [0.0, 0.225, 0.3], [0.34, 0.014], Armour)
        .block([0.0, 0.012, 0.37], [0.32, 0.024, 0.12], WOOD)
        .mirrored(|it| {
            window(it, [0.29, 0.12, 0.092]).rod(
                [0.15, 0.0, 0.405],
                [0.15, 0.19, 0.405],
                0.011,
                BONE,
            )
        })
        .block([-0.28, 0.3, -0.12], [0.06, 0.16, 0.06], STONE)
        .fine(|it| {
            it.block([0.0, 0.505, 0.21], [0.007, 0.036, 0.006], DARK)
                .block([0.012, 0.49, 0.21], [0.028, 0.007, 0.006], DARK)
        });
    barrel(
        barrel(window(sculpt, [0.0, 0.31, 0.312]), [0.27, 0.0, 0.2]),
        [0.33, 0.0, 0.16],
    )
}

fn shed(sculpt: &mut Sculpt) -> &mut Sculpt {
    house(sculpt, [0.5, 0.26, 0.64], 0.15)
        .block([0.0, 0.13, 0.32], [0.26, 0.2, 0.014], DARK)
        .block([0.0, 0.07, 0.325], [0.14, 0.05, 0.012], Glow)
        .mirrored(|it| {
            it.block([0.175, 0.135, 0.332], [0.1, 0.21, 0.014], Armour)
                .fine(|it| {
                    it.beam(
                        [0.135, 0.04, 0.342],
                        [0.215, 0.23, 0.342],
                        [0.012, 0.008],
                        BONE,
                    )
                })
        })
        .block([0.0, 0.25, 0.335], [0.46, 0.018, 0.02], Metal)
        .each([[-0.2, 0.6], [-0.04, 0.52]], |it, [z, top]| {
            it.lathe(
                [0.32, 0.0, z],
                &[[0.0, 0.066], [0.16, 0.06], [0.2, 0.034], [top, 0.03]],
                Metal,
            )
            .lathe([0.32, top, z], &[[-0.03, 0.034], [0.01, 0.046]], DARK)
        })
        .block([-0.33, 0.05, 0.08], [0.1, 0.1, 0.12], WOOD);
    barrel(window(sculpt, [0.0, 0.32, 0.322]), [-0.32, 0.0, -0.06])
}

/// A hut of curved iron.
fn bunkhouse(sculpt: &mut Sculpt) -> &mut Sculpt {
    let arch = |z: f32, radius: f32| [z, 0.08, radius, 1.25 * radius];
    sculpt
        .block([0.0, 0.03, 0.0], [0.6, 0.06, 0.7], STONE)
        .spindle(
            &[
                arch(-0.33, 0.28),
                arch(-0.3, 0.28),
                arch(0.3, 0.28),
                arch(0.33, 0.28),
            ],
            Side,
        )
        .spindle(
            &[arch(-0.34, 0.25), arch(0.335, 0.25), arch(0.34, 0.24)],
            Cloth,
        )
        .fine(|it| {
            it.each([-0.31, -0.1, 0.1, 0.31], |it, z| {
                it.spindle(&[arch(z - 0.012, 0.29), arch(z + 0.012, 0.29)], Metal)
            })
        })
        .block([0.0, 0.17, 0.345], [0.12, 0.22, 0.016], Armour)
        .mirrored(|it| it.block([0.14, 0.2, 0.342], [0.07, 0.08, 0.014], Glow))
        .lathe(
            [0.13, 0.3, -0.16],
            &[[0.0, 0.026], [0.2, 0.026], [0.202, 0.05], [0.24, 0.0]],
            DARK,
        )
}

fn laboratory(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .at([0.18, 0.0, 0.06], |it| {
            window(house(it, [0.32, 0.2, 0.5], 0.1), [0.0, 0.13, 0.252])
        })
        .at([-0.16, 0.0, -0.04], |it| {
            it.lathe(HERE, &[[0.0, 0.24], [0.05, 0.22], [0.32, 0.21]], STONE)
                .lathe(HERE, &[[0.31, 0.235], [0.34, 0.235]], Trim)
                .gores(
                    &[[0.34, 0.215], [0.44, 0.185], [0.52, 0.1], [0.54, 0.0]],
                    10,
                    &[Side],
                )
                .turned([0.0, 0.42, 0.0], [-38, 20, 0], |it| {
                    it.barrel(HERE, &[[0.1, 0.04], [0.3, 0.046]], Trim).ball(
                        [0.0, 0.0, 0.29],
                        0.038,
                        Glow,
                    )
                })
                .block([0.0, 0.11, 0.212], [0.09, 0.17, 0.03], Armour)
                .each([-50, -110, 180], |it, yaw| {
                    it.turned(HERE, [0, yaw, 0], |it| window(it, [0.0, 0.22, 0.212]))
                })
        })
}

/// Four legs that lean together, with braces between them.
fn trestle(sculpt: &mut Sculpt, [foot, head]: [f32; 2], height: f32, coat: Coat) -> &mut Sculpt {
    let corner = |side: f32, share: f32| {
        let out = foot + (head - foot) * share;
        vec3(side * out, height * share, out)
    };
    sculpt.around(4, |it| {
        it.rod(corner(1.0, 0.0), corner(1.0, 1.0), 0.03, coat)
            .each([0.08, 0.52], |it, share| {
                it.rod(corner(-1.0, share), corner(1.0, share + 0.44), 0.016, coat)
                    .fine(|it| {
                        it.rod(corner(1.0, share), corner(-1.0, share + 0.44), 0.016, coat)
                            .block(corner(1.0, 0.0), [0.1, 0.08, 0.1], STONE)
                    })
            })
    })
}

fn watchtower(sculpt: &mut Sculpt) -> &mut Sculpt {
    trestle(sculpt, [0.28, 0.19], 0.78, WOOD)
        .stack(&[[0.76, 0.0, 0.24, 0.24], [0.97, 0.0, 0.28, 0.28]], Armour)
        .around(4, |it| {
            it.rod([0.24, 0.95, 0.24], [0.24, 1.2, 0.24], 0.016, WOOD)
        })
        .stack(&[[1.18, 0.0, 0.32, 0.32], [1.33, 0.0, 0.03, 0.03]], Side)
        .at([0.0, 0.99, 0.06], |it| it.scaled(1.1, guns::rotary))
}

fn derrick(sculpt: &mut Sculpt) -> &mut Sculpt {
    trestle(sculpt, [0.29, 0.08], 1.05, Armour)
        .block([0.0, 1.07, 0.0], [0.28, 0.07, 0.28], Side)
        .block([0.0, 0.55, 0.0], [0.44, 0.03, 0.44], Side)
        .wheel([0.0, 1.17, 0.0], &[[-0.025, 0.11], [0.025, 0.11]], Trim)
        .lathe(
            HERE,
            &[[0.0, 0.0], [0.25, 0.09], [0.27, 0.03], [1.05, 0.025]],
            Metal,
        )
        .around(3, |it| {
            it.crystal(
                vec3(0.0, 0.0, 0.1),
                vec3(0.0, 0.22, 0.22),
                0.05,
                Lit(0x38C8D0),
            )
        })
}

fn signal_post(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .block([0.0, 0.14, 0.0], [0.36, 0.28, 0.3], Armour)
        .stack(&[[0.28, 0.0, 0.22, 0.19], [0.37, 0.0, 0.06, 0.06]], Side)
        .lathe(HERE, &[[0.3, 0.045], [1.85, 0.028]], WOOD)
        .ball([0.0, 1.9, 0.0], 0.075, Glow)
        .each([[1.6, 0.56], [1.38, 0.42]], |it, [y, width]| {
            it.block([0.0, y, 0.0], [width, 0.045, 0.045], WOOD)
                .mirrored(|it| it.ball([0.45 * width, y + 0.05, 0.0], 0.032, BONE))
        })
        .turned([0.0, 1.05, 0.05], [0, 0, 24], |it| {
            it.block([0.17, 0.0, 0.0], [0.42, 0.13, 0.025], Side)
        })
        .around(3, |it| {
            it.rod([0.0, 0.0, -0.42], [0.0, 1.3, 0.0], 0.008, DARK)
        });
    window(sculpt, [0.0, 0.17, 0.152])
}

fn sandbags(sculpt: &mut Sculpt) -> &mut Sculpt {
    let courses = [(0.06, 4_u8), (0.165, 3), (0.27, 4)];
    sculpt
        .each(courses, |it, (y, count)| {
            it.each(0..count, |it, place| {
                let x = 0.21 * (f32::from(place) - f32::from(count - 1) / 2.0);
                let bag = [
                    [-0.11, 0.0, 0.075, 0.025],
                    [-0.07, 0.0, 0.092, 0.058],
                    [0.07, 0.0, 0.092, 0.058],
                    [0.11, 0.0, 0.075, 0.025],
                ];
                it.turned(
                    [x, y, 0.12 - 0.6 * x * x - 0.15 * y],
                    [0, 90 + (60.0 * x) as i16, 0],
                    |it| it.spindle(&bag, Cloth),
                )
            })
        })
        .each([-0.22, 0.0, 0.22], |it, x: f32| {
            it.block([x, 0.21, -0.04 - 0.3 * x.abs()], [0.21, 0.42, 0.03], Side)
        })
        .mirrored(|it| {
            it.rod([0.34, 0.0, -0.13], [0.35, 0.48, -0.11], 0.026, WOOD)
                .rod([0.11, 0.0, -0.34], [0.11, 0.34, -0.08], 0.02, WOOD)
        })
}
