//! The ground on top of a base, which shows where each faction comes from.

use parry3d::glamx::{Affine3A, Quat, Vec3, vec3};

use super::Coat::*;
use super::{BONE, Coat, DARK, HERE, LEAF, STRAW, Sculpt, WOOD};
use crate::engine::figure::Dye;
use crate::geometry::Body;
use crate::miniature::base;
use crate::miniature::sculpt::{Detail, scatter};

const STONE: Coat = Matt(0x7C7A74);
/// How far the scenery may reach from the middle of a base that is 1 across.
const EDGE: f32 = 0.39;

/// Covers the top of a base. The sculpt is in inches by now.
pub fn ground(sculpt: &mut Sculpt, dye: Dye, body: Body) {
    // The ground has fewer corners than a fine rim, so it laps over the rim a little.
    let lapped = |at: Vec3| at * vec3(1.02, 1.0, 1.02);
    let crown: Vec<Vec3> = base::crown(body, Detail::Coarse)
        .into_iter()
        .map(lapped)
        .collect();
    let width = body.shape().width().as_inches() as f32;
    let rise = width.min(1.4).min(body.height.as_inches() as f32);
    let scale = vec3(width, rise, width);
    let top = Vec3::Y * base::top(body);
    let frame = Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, top);
    sculpt
        .mound(&crown, 0.008 * rise, Ground)
        .within(frame, |it| scenery(it, dye));
}

/// Scenery for a base that is 1 across.
fn scenery(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    match dye {
        Dye::Tidewater => planks(sculpt).fine(|it| {
            it.lathe(
                [-0.25, 0.0, 0.2],
                &[[0.0, 0.04], [0.09, 0.034], [0.1, 0.055], [0.13, 0.04]],
                DARK,
            )
            .hoop([-0.25, 0.035, 0.2], [0.055, 0.016], STRAW)
            .hoop([0.24, 0.03, -0.2], [0.07, 0.016], STRAW)
        }),
        Dye::Cinder => sculpt
            .each([20, 110, 175, 250, 310], |it, yaw| {
                it.turned(HERE, [0, yaw, 0], |it| {
                    it.patch(0.014, &[[0.0, 0.04], [0.045, 0.2], [0.01, 0.21]], Glow)
                        .patch(0.014, &[[0.01, 0.21], [0.045, 0.2], [-0.03, EDGE]], Glow)
                })
            })
            .rock([0.25, 0.0, 0.17], [0.075, 0.1], Armour)
            .fine(|it| pebbles(it, Armour)),
        Dye::Highwire => slates(sculpt).fine(|it| {
            it.lathe(
                [-0.26, 0.0, -0.18],
                &[[0.0, 0.055], [0.13, 0.042], [0.135, 0.054], [0.16, 0.054]],
                Matt(0xA05838),
            )
        }),
        Dye::Mire => {
            let pool = [
                [-0.05, 0.14],
                [0.1, 0.1],
                [0.28, 0.12],
                [0.27, 0.26],
                [0.1, 0.36],
                [-0.08, 0.3],
            ];
            tuft(
                sculpt.patch(0.014, &pool, Matt(0x2C5448)),
                [-0.27, 0.16],
                0.2,
                LEAF,
            )
            .fine(|it| {
                tuft(it, [0.26, -0.2], 0.16, LEAF).lathe(
                    [0.16, 0.016, 0.24],
                    &[[0.0, 0.045], [0.004, 0.045]],
                    LEAF,
                );
                toadstool(it, [-0.18, 0.0, 0.28], Matt(0xB84830))
            })
        }
        Dye::Corporate => sculpt
            .patch(
                0.012,
                &[[-0.3, 0.2], [0.3, 0.2], [0.24, 0.28], [-0.24, 0.28]],
                Matt(0x909490),
            )
            .fine(|it| {
                it.each([-0.13, 0.13], |it, x| {
                    it.patch(
                        0.013,
                        &[[x, -0.36], [x + 0.012, -0.36], [x + 0.012, 0.36], [x, 0.36]],
                        DARK,
                    )
                })
                .mirrored(|it| {
                    it.lathe([0.3, 0.0, -0.12], &[[0.0, 0.04], [0.025, 0.034]], Metal)
                        .ball([0.3, 0.025, -0.12], 0.022, Glow)
                })
            }),
        Dye::Puppet => sculpt.each(-2..2, |it, row: i8| {
            it.each(
                (-2..2).filter(|column: &i8| (row + column) % 2 == 0),
                |it, column| {
                    let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, z]| {
                        let at = vec3(f32::from(column + x), 0.0, f32::from(row + z)) * 0.19;
                        let at = at.clamp_length_max(EDGE);
                        [at.x, at.z]
                    });
                    it.patch(0.013, &corners, Matt(0x5C5660))
                },
            )
        }),
        Dye::Raider => sculpt
            .rock([-0.26, 0.0, 0.15], [0.08, 0.09], Matt(0x8A5038))
            .fine(|it| {
                pebbles(it, Matt(0x8A5038)).each([0.16, 0.21, 0.26], |it, z| {
                    it.limb(
                        &[
                            [0.42 - 0.6 * z, 0.0, z, 0.013],
                            [0.41 - 0.6 * z, 0.08, z, 0.011],
                            [0.35 - 0.6 * z, 0.12, z, 0.0],
                        ],
                        BONE,
                    )
                })
            }),
        Dye::Foundry => sculpt
            .beam(
                [0.08, 0.015, 0.34],
                [0.34, 0.04, 0.08],
                [0.06, 0.04],
                Matt(0x7A4428),
            )
            .fine(|it| pebbles(it, STONE).rock([-0.26, 0.0, 0.2], [0.07, 0.06], DARK)),
        Dye::Meridian => sculpt
            .lathe(
                [0.27, 0.0, 0.18],
                &[[0.0, 0.07], [0.02, 0.07], [0.022, 0.052], [0.1, 0.05]],
                BONE,
            )
            .fine(|it| {
                tuft(
                    tuft(pebbles(it, BONE), [-0.26, 0.2], 0.1, LEAF),
                    [0.0, -0.32],
                    0.09,
                    LEAF,
                )
            }),
        Dye::Thornseed => sculpt
            .limb(
                &[
                    [-0.34, 0.0, 0.08, 0.02],
                    [-0.25, 0.045, 0.22, 0.026],
                    [-0.08, 0.01, 0.3, 0.02],
                    [0.1, 0.04, 0.34, 0.0],
                ],
                Armour,
            )
            .fine(|it| {
                toadstool(
                    tuft(
                        tuft(it, [0.28, 0.16], 0.12, Cloth),
                        [-0.2, -0.26],
                        0.12,
                        Cloth,
                    ),
                    [0.2, 0.0, 0.27],
                    Trim,
                )
            }),
        Dye::Farhaven => {
            tuft(sculpt, [0.27, 0.2], 0.11, STRAW).fine(|it| pebbles(it, Matt(0xA86C48)))
        }
        Dye::Terran => tuft(sculpt, [0.26, 0.2], 0.12, LEAF).fine(|it| {
            tuft(pebbles(it, STONE), [-0.1, -0.31], 0.1, LEAF).beam(
                [-0.33, 0.012, 0.08],
                [-0.14, 0.02, 0.32],
                [0.06, 0.02],
                WOOD,
            )
        }),
        Dye::Canvas | Dye::Char | Dye::Moss | Dye::Wine => tuft(sculpt, [0.26, 0.2], 0.12, LEAF)
            .fine(|it| pebbles(it, STONE).rock([-0.26, 0.0, 0.17], [0.07, 0.07], STONE)),
    }
}

/// Half the length of a strip across the base whose further side is this far from the middle.
fn half_chord(distance: f32) -> f32 {
    (EDGE * EDGE - distance * distance).max(0.0).sqrt()
}

fn planks(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.each([-0.26, -0.09, 0.09, 0.26], |it, z: f32| {
        let [near, far] = [z - 0.008, z + 0.008];
        let x = half_chord(z.abs());
        it.patch(0.013, &[[-x, near], [x, near], [x, far], [-x, far]], DARK)
    })
}

fn slates(sculpt: &mut Sculpt) -> &mut Sculpt {
    if !sculpt.is_fine() {
        return planks(sculpt);
    }
    sculpt.each(-2..=2_i8, |it, row| {
        let z = 0.135 * f32::from(row);
        let across = (-3..3_i8).map(|column| 0.14 * f32::from(column) + 0.07 * f32::from(row & 1));
        let fits = |x: &f32| x.abs() + 0.04 < half_chord(z.abs() + 0.04);
        it.each(across.filter(fits), |it, x| {
            it.turned([x, 0.012, z], [-7, 0, 0], |it| {
                it.block(HERE, [0.128, 0.012, 0.15], Ground)
            })
        })
    })
}

fn pebbles(sculpt: &mut Sculpt, coat: Coat) -> &mut Sculpt {
    sculpt.each(0..5, |it, pebble| {
        let (x, z) = (2.4 * pebble as f32).sin_cos();
        let size = 0.034 + 0.012 * scatter(pebble);
        it.rock([0.31 * x, 0.0, 0.31 * z], [size, size], coat)
    })
}

fn tuft(sculpt: &mut Sculpt, [x, z]: [f32; 2], height: f32, coat: Coat) -> &mut Sculpt {
    let blades = if sculpt.is_fine() { 8 } else { 3 };
    sculpt.each(0..blades, |it, blade| {
        let (sin, cos) = (2.4 * blade as f32).sin_cos();
        let out = vec3(sin, 0.0, cos);
        let root = vec3(x, 0.0, z) + out * 0.018;
        let tip = root + out * 0.045 + Vec3::Y * height * (0.85 + 0.3 * scatter(blade));
        it.spike(root, tip, 0.013, coat)
    })
}

fn toadstool(sculpt: &mut Sculpt, at: [f32; 3], cap: Coat) -> &mut Sculpt {
    sculpt
        .lathe(at, &[[0.0, 0.014], [0.06, 0.011]], BONE)
        .lathe(at, &[[0.055, 0.042], [0.078, 0.028], [0.088, 0.0]], cap)
}
