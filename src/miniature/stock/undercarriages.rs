//! What a machine rolls, crawls, flies or is bolted down on.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::{BONE, DARK, HERE, Sculpt};
use crate::engine::figure::Dye;

pub fn tracks(sculpt: &mut Sculpt, hip: f32) -> &mut Sculpt {
    let belt = [
        [-0.44, 0.13, 0.075, 0.04],
        [-0.33, 0.1, 0.075, 0.1],
        [0.31, 0.1, 0.075, 0.1],
        [0.45, 0.14, 0.075, 0.04],
    ];
    let guard = [
        [-0.45, 0.19, 0.085, 0.014],
        [-0.33, 0.222, 0.085, 0.016],
        [0.22, 0.222, 0.085, 0.016],
        [0.33, 0.21, 0.085, 0.014],
    ];
    sculpt
        .block([0.0, 0.14, 0.0], [0.4, 0.15, 0.66], Cloth)
        .when(hip > 0.25, |it| {
            it.lathe(HERE, &[[0.2, 0.2], [hip + 0.02, 0.16]], Metal)
        })
        .mirrored(|it| {
            it.at([0.26, 0.0, 0.0], |it| {
                it.keel(&belt, DARK)
                    .keel(&guard, Armour)
                    .each([-0.27, -0.09, 0.09, 0.27], |it, z| {
                        it.wheel([0.0, 0.095, z], &[[0.07, 0.074], [0.088, 0.066]], Metal)
                            .fine(|it| it.ball([0.086, 0.095, z], 0.022, Trim))
                    })
                    .fine(|it| {
                        it.each(
                            [
                                [0.025, 0.35],
                                [0.065, 0.41],
                                [0.12, 0.455],
                                [0.175, 0.44],
                                [0.195, 0.38],
                                [0.05, -0.39],
                                [0.12, -0.445],
                            ],
                            |it, [y, z]| it.block([0.0, y, z], [0.16, 0.022, 0.022], Metal),
                        )
                    })
            })
        })
}

pub fn wheels(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    sculpt
        .block([0.0, 0.16, 0.0], [0.36, 0.1, 0.8], DARK)
        .mirrored(|it| {
            it.each([-0.28, 0.28], |it, z| {
                let hub = vec3(0.26, 0.135, z);
                it.wheel(hub, &[[-0.06, 0.125], [0.03, 0.135], [0.065, 0.11]], DARK)
                    .wheel(hub, &[[0.06, 0.075], [0.08, 0.05]], Trim)
                    .when(dye == Dye::Raider, |it| {
                        it.spike(hub, hub + vec3(0.22, 0.0, 0.0), 0.04, BONE)
                    })
                    .fine(|it| {
                        it.turned(hub, [0, 0, 90], |it| {
                            it.around(10, |it| {
                                it.block([0.0, 0.0, 0.128], [0.04, 0.11, 0.022], DARK)
                            })
                        })
                    })
                    .at(hub, |it| {
                        it.keel(
                            &[
                                [-0.16, 0.09, 0.07, 0.012],
                                [-0.08, 0.16, 0.07, 0.012],
                                [0.08, 0.16, 0.07, 0.012],
                                [0.15, 0.11, 0.07, 0.012],
                            ],
                            Armour,
                        )
                    })
            })
        })
}

/// Four armoured legs, splayed like a crab's.
pub fn crawler(sculpt: &mut Sculpt) -> &mut Sculpt {
    let [hip, knee, toe] = [
        vec3(0.0, 0.25, 0.12),
        vec3(0.0, 0.36, 0.4),
        vec3(0.0, 0.0, 0.52),
    ];
    sculpt
        .lathe(HERE, &[[0.14, 0.1], [0.2, 0.2], [0.32, 0.18]], DARK)
        .turned(HERE, [0, 45, 0], |it| {
            it.around(4, |it| {
                it.beam(hip, knee, [0.07, 0.07], Metal)
                    .wheel(knee, &[[-0.06, 0.05], [0.06, 0.05]], Trim)
                    .beam(
                        hip.lerp(knee, 0.4) + Vec3::Y * 0.04,
                        knee + Vec3::Y * 0.05,
                        [0.1, 0.03],
                        Side,
                    )
                    .along(toe, knee, |it| {
                        it.stack(
                            &[
                                [0.0, 0.0, 0.022, 0.022],
                                [0.6, 0.025, 0.07, 0.055],
                                [1.15, 0.035, 0.045, 0.025],
                            ],
                            Armour,
                        )
                    })
                    .fine(|it| it.rod([0.0, 0.18, 0.16], toe.lerp(knee, 0.5), 0.016, Metal))
            })
        })
}

/// Swept legs that end in jets.
pub fn thrusters(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[0.0, 0.045], [0.04, 0.018], [0.5, 0.014]], DARK)
        .block([0.0, 0.5, 0.0], [0.24, 0.08, 0.12], Cloth)
        .mirrored(|it| {
            it.turned([0.12, 0.52, 0.03], [24, 0, 14], |it| {
                it.stack(
                    &[
                        [-0.3, 0.0, 0.04, 0.05],
                        [-0.12, 0.02, 0.062, 0.095],
                        [0.03, 0.0, 0.04, 0.05],
                    ],
                    Armour,
                )
                .lathe(HERE, &[[-0.36, 0.058], [-0.28, 0.04]], Trim)
                .limb(
                    &[
                        [0.0, -0.35, 0.0, 0.042],
                        [0.0, -0.42, 0.0, 0.046],
                        [0.0, -0.56, 0.0, 0.0],
                    ],
                    Glow,
                )
                .fin(
                    &[[-0.04, -0.08], [-0.22, -0.3], [-0.04, -0.25]],
                    0.022,
                    Cloth,
                )
            })
        })
}

/// The engines of a vehicle that floats, from its hip.
pub fn lift_pods(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.mirrored(|it| {
        it.each([[0.29, -0.24], [0.25, 0.2]], |it, [x, z]| {
            it.barrel(
                [x, 0.03, z],
                &[[-0.13, 0.05], [-0.04, 0.078], [0.12, 0.07]],
                Armour,
            )
            .barrel([x, 0.03, z], &[[0.11, 0.056], [0.15, 0.0]], DARK)
            .spike([x, 0.03, z - 0.13], [x, 0.03, z - 0.24], 0.042, Glow)
        })
    })
}

/// A pedestal with four braces.
pub fn mount(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(
            HERE,
            &[[0.0, 0.24], [0.05, 0.22], [0.06, 0.15], [0.24, 0.12]],
            Metal,
        )
        .hoop([0.0, 0.19, 0.0], [0.135, 0.02], Trim)
        .turned(HERE, [0, 45, 0], |it| {
            it.around(4, |it| {
                it.keel(
                    &[[0.1, 0.08, 0.035, 0.08], [0.32, 0.02, 0.045, 0.02]],
                    Armour,
                )
            })
        })
}
