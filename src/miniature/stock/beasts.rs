//! The legs and bodies of animals, and of the things that hatch or grow.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::livery::is_grown;
use super::{BONE, Build, Coat, HERE, Sculpt};
use crate::engine::figure::{Dye, Parts, Torso};

/// The coat of a beast's bare body.
pub fn hide(dye: Dye) -> Coat {
    match dye {
        Dye::Mire => Matt(0x66603C),
        _ if is_grown(dye) || dye == Dye::Puppet => Skin,
        _ => Cloth,
    }
}

pub fn paws(sculpt: &mut Sculpt, parts: Parts, hip: f32) -> &mut Sculpt {
    let (girth, apart) = match parts.torso {
        Torso::Beast => (1.0, 0.085),
        Torso::Shell => (1.75, 0.21),
        _ => (1.2, 0.14),
    };
    let coat = if is_grown(parts.dye) {
        Armour
    } else {
        hide(parts.dye)
    };
    // Opposite corners step forwards together.
    let legs = [
        (1.0, 0.17, 0.09),
        (-1.0, 0.17, -0.03),
        (1.0, -0.22, -0.1),
        (-1.0, -0.22, 0.03),
    ];
    sculpt.each(legs, |it, (side, z, step): (f32, f32, f32)| {
        let top = vec3(side * apart, hip + 0.03, z);
        let paw = vec3(side * (apart + 0.04 * girth), 0.03, z + step);
        let knee = top.lerp(paw, 0.35) + vec3(side * 0.025, 0.0, -0.2 * z);
        let heel = top.lerp(paw, 0.68) + vec3(0.0, 0.0, z.min(0.0) * 0.25);
        let path = [(top, 0.07), (knee, 0.055), (heel, 0.032), (paw, 0.032)];
        it.limb(&path.map(|(at, radius)| at.extend(radius * girth)), coat)
            .at(paw, |it| {
                it.scaled(girth, |it| {
                    it.egg([0.0, 0.0, 0.015], [0.043, 0.028, 0.055], coat)
                        .fine(|it| {
                            it.each([-0.026, 0.0, 0.026], |it, x| {
                                it.spike([x, 0.005, 0.05], [x * 1.3, -0.016, 0.095], 0.013, BONE)
                            })
                        })
                })
            })
    })
}

pub fn insect(sculpt: &mut Sculpt, parts: Parts, hip: f32) -> &mut Sculpt {
    let flesh = if is_grown(parts.dye) { Skin } else { Metal };
    sculpt
        .egg([0.0, hip - 0.02, 0.0], [0.12, 0.075, 0.19], flesh)
        .mirrored(|it| {
            it.each(
                [[0.08, 0.24, 0.33], [0.0, 0.02, 0.03], [-0.08, -0.22, -0.32]],
                |it, [root, bend, end]: [f32; 3]| {
                    let out = 1.0 - 0.8 * end.abs();
                    let root = vec3(0.07, hip - 0.02, root);
                    let knee = vec3(0.3 * out, hip + 0.1, bend);
                    let toe = vec3(0.42 * out, 0.0, end);
                    let shin = knee.lerp(toe, 0.3) + Vec3::X * 0.03;
                    it.limb(&[root.extend(0.033), knee.extend(0.024)], flesh)
                        .limb(
                            &[knee.extend(0.028), shin.extend(0.04), toe.extend(0.0)],
                            Armour,
                        )
                        .fine(|it| it.spike(knee, knee + vec3(0.0, 0.085, 0.0), 0.022, Trim))
                },
            )
        })
        .when(Build::of(parts) == Build::Person, |it| {
            it.turned([0.0, hip - 0.04, -0.27], [-14, 0, 0], |it| {
                it.egg(HERE, [0.15, 0.13, 0.24], Glow);
                carapace(it, [0.17, 0.0, 0.24], 0.13)
            })
        })
}

/// The legs of an insect in flight, from its hip.
pub fn dangling_legs(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.mirrored(|it| {
        it.each([0.14, 0.04, -0.06], |it, z| {
            it.limb(
                &[
                    [0.06, 0.0, z, 0.024],
                    [0.15, -0.08, z + 0.05, 0.02],
                    [0.1, -0.22, z - 0.03, 0.0],
                ],
                Armour,
            )
        })
    })
}

/// Four plates that overlap down a back. The middle two are in the side's colour.
fn carapace(sculpt: &mut Sculpt, [width, y, length]: [f32; 3], height: f32) -> &mut Sculpt {
    let plates = [
        (0.75, 0.85, Armour),
        (0.25, 1.0, Side),
        (-0.25, 0.95, Side),
        (-0.72, 0.75, Armour),
    ];
    sculpt.each(plates, |it, (along, size, coat)| {
        let row = |z: f32, swell: f32| {
            [
                (along + z) * length,
                y + 0.035,
                width * size * swell,
                height * size * swell,
            ]
        };
        it.spindle(&[row(-0.2, 1.02), row(0.05, 0.98), row(0.3, 0.72)], coat)
    })
}

pub fn flanks(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let rows = [
        [-0.33, 0.05, 0.04, 0.04],
        [-0.23, 0.04, 0.105, 0.095],
        [-0.07, 0.05, 0.088, 0.078],
        [0.12, 0.03, 0.125, 0.13],
        [0.27, 0.09, 0.075, 0.085],
    ];
    sculpt.spindle(&rows, hide(dye));
    if is_grown(dye) {
        return carapace(sculpt, [0.14, 0.035, 0.28], 0.105).fine(|it| {
            it.mirrored(|it| {
                it.each([-0.16, -0.02, 0.12], |it, z| {
                    it.ball([0.105, 0.0, z], 0.026, Glow)
                })
            })
        });
    }
    sculpt
        .spindle(
            &[
                [-0.13, 0.058, 0.108, 0.094],
                [0.0, 0.05, 0.122, 0.118],
                [0.1, 0.04, 0.137, 0.137],
            ],
            Side,
        )
        .turned([0.0, 0.08, 0.22], [65, 0, 0], |it| {
            it.hoop(HERE, [0.095, 0.022], Leather).fine(|it| {
                it.around(8, |it| {
                    it.spike([0.0, 0.0, 0.1], [0.0, 0.0, 0.16], 0.016, Metal)
                })
            })
        })
        .each(
            [[0.17, 0.15], [0.14, -0.17], [0.13, -0.24]],
            |it, [y, z]| {
                it.spike(
                    [0.0, y - 0.03, z],
                    [0.0, y + 0.06, z - 0.08],
                    0.034,
                    Leather,
                )
            },
        )
}

/// A dome of plates. Between those of a furnace beast, the fire shows.
pub fn shell(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let seams = match dye {
        Dye::Cinder => Glow,
        Dye::Thornseed => Cloth,
        _ => Leather,
    };
    let radius = if dye == Dye::Cinder { 0.088 } else { 0.112 };
    let scute = |it: &mut Sculpt, tilt: i16, radius: f32, coat: Coat| {
        it.turned(HERE, [tilt, 0, 0], |it| {
            it.rock([0.0, 0.275, 0.0], [radius, 0.075], coat)
        });
    };
    sculpt
        .egg([0.0, 0.03, -0.02], [0.29, 0.09, 0.36], hide(dye))
        .limb(
            &[[0.0, 0.04, 0.2, 0.12], [0.0, 0.07, 0.38, 0.085]],
            hide(dye),
        )
        .spike([0.0, 0.03, -0.3], [0.04, -0.08, -0.52], 0.07, hide(dye))
        .at([0.0, 0.03, -0.03], |it| {
            it.lathe(
                HERE,
                &[
                    [0.0, 0.315],
                    [0.12, 0.285],
                    [0.22, 0.21],
                    [0.285, 0.1],
                    [0.3, 0.0],
                ],
                seams,
            );
            scute(it, 0, 0.125, Side);
            for (count, tilt, coat) in [(6, 38, Side), (10, 73, Armour)] {
                it.around(count, |it| {
                    scute(it, tilt, radius, coat);
                    it
                });
            }
            it.fine(|it| {
                it.around(12, |it| {
                    it.spike([0.0, 0.01, 0.3], [0.0, -0.02, 0.41], 0.04, BONE)
                })
            })
        })
}

/// A swollen bladder in a cage of ribs.
pub fn sac(sculpt: &mut Sculpt) -> &mut Sculpt {
    let rib = [
        [0.0, -0.2, 0.1, 0.03],
        [0.0, -0.07, 0.205, 0.034],
        [0.0, 0.09, 0.195, 0.03],
        [0.0, 0.2, 0.09, 0.024],
    ];
    sculpt
        .egg([0.0, 0.06, 0.09], [0.125, 0.11, 0.13], Armour)
        .turned([0.0, 0.2, -0.1], [-22, 0, 0], |it| {
            it.egg(HERE, [0.195, 0.22, 0.195], Glow)
                .around(7, |it| it.limb(&rib, Armour))
                .lathe(HERE, &[[-0.2, 0.12], [-0.06, 0.2]], Skin)
                .skirt(
                    &[
                        [0.245, 0.0, 0.05, 0.05],
                        [0.21, 0.0, 0.13, 0.13],
                        [0.12, 0.0, 0.2, 0.2],
                    ],
                    Side,
                )
        })
}

/// A live coal in a broken crust.
pub fn ember(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.at([0.0, 0.12, -0.04], |it| {
        it.ball(HERE, 0.17, Glow)
            .rock([0.0, 0.13, 0.0], [0.12, 0.07], Side)
            .around(6, |it| {
                it.turned(HERE, [66, 0, 0], |it| {
                    it.rock([0.0, 0.14, 0.0], [0.085, 0.06], Armour)
                })
            })
            .around(3, |it| {
                it.limb(
                    &[
                        [0.0, 0.1, 0.1, 0.04],
                        [0.02, 0.2, 0.12, 0.03],
                        [0.0, 0.3, 0.06, 0.0],
                    ],
                    Glow,
                )
            })
    })
}

/// The upright chest of something that hatched.
pub fn thorax(sculpt: &mut Sculpt, girth: f32) -> &mut Sculpt {
    sculpt
        .loft(
            &[
                [-0.05, 0.0, 0.09, 0.075],
                [0.07, 0.0, 0.055, 0.05],
                [0.33, 0.01, 0.06, 0.055],
            ],
            Skin,
        )
        .each(
            [(0.06, 0.07), (0.13, 0.1), (0.2, 0.135)],
            |it, (y, width)| {
                let width = width * girth;
                it.loft(
                    &[
                        [y, 0.01, width * 0.75, width * 0.62],
                        [y + 0.06, 0.01, width, width * 0.8],
                        [y + 0.105, 0.0, width * 0.7, width * 0.5],
                    ],
                    Armour,
                )
            },
        )
        .egg([0.0, 0.22, 0.095 * girth], [0.034, 0.06, 0.03], Glow)
        .egg([0.0, 0.24, -0.06 * girth], [0.11 * girth, 0.13, 0.07], Side)
}
