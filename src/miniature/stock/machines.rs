//! The parts of giant machines: legs, torsos, heads, tools and packs.
//!
//! A torso is built from the hip, a head from the neck, a tool from the wrist, and a pack from the
//! middle of the back.

use parry3d::glamx::{Vec3, vec3};

use super::{BONE, Colour, DARK, GLOW, Livery, STEEL, Sculpt};

pub fn greaves(sculpt: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    sculpt
        .block(vec3(0.0, 0.5, 0.0), vec3(0.26, 0.1, 0.18), DARK)
        .both_sides(|sculpt, x| {
            let knee = vec3(0.17 * x, 0.32, 0.06 + 0.03 * x);
            let ankle = vec3(0.21 * x, 0.1, 0.05 * x);
            sculpt
                .beam(vec3(0.11 * x, 0.5, 0.0), knee, [0.12, 0.13], STEEL)
                .beam(knee, ankle, [0.17, 0.19], cloth)
                .block(knee + vec3(0.0, 0.01, 0.09), vec3(0.13, 0.12, 0.06), side)
                .block(ankle + vec3(0.0, 0.0, 0.04), vec3(0.2, 0.07, 0.32), DARK)
        })
}

/// Legs with knees that bend backwards.
pub fn strider(sculpt: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    sculpt
        .limb(
            vec3(-0.18, 0.54, 0.0),
            vec3(0.18, 0.54, 0.0),
            [0.06; 2],
            DARK,
        )
        .both_sides(|sculpt, x| {
            let knee = vec3(0.22 * x, 0.34, -0.2);
            let ankle = vec3(0.22 * x, 0.1, 0.04);
            sculpt
                .beam(vec3(0.19 * x, 0.58, 0.04), knee, [0.1, 0.17], cloth)
                .ball(knee, Vec3::splat(0.07), side)
                .beam(knee, ankle, [0.06, 0.07], STEEL)
                .block(ankle + vec3(0.0, -0.01, 0.05), vec3(0.15, 0.05, 0.28), DARK)
        })
}

pub fn crawler(sculpt: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let knee = vec3(0.3 * x, 0.36, 0.28 * z);
        sculpt
            .beam(vec3(0.1 * x, 0.28, 0.1 * z), knee, [0.08; 2], STEEL)
            .beam(
                knee + Vec3::Y * 0.03,
                vec3(0.35 * x, 0.07, 0.33 * z),
                [0.13; 2],
                cloth,
            );
        sculpt.ball(knee, Vec3::splat(0.085), side);
    }
    sculpt.limb(vec3(0.0, 0.2, 0.0), vec3(0.0, 0.36, 0.0), [0.2, 0.16], DARK)
}

pub fn thrusters(sculpt: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    sculpt
        .block(vec3(0.0, 0.52, 0.0), vec3(0.22, 0.1, 0.16), DARK)
        .both_sides(|sculpt, x| {
            let nozzle = vec3(0.19 * x, 0.28, -0.08);
            sculpt
                .limb(vec3(0.11 * x, 0.52, 0.02), nozzle, [0.07, 0.11], cloth)
                .limb(
                    nozzle,
                    nozzle + vec3(0.01 * x, -0.04, -0.01),
                    [0.115; 2],
                    side,
                )
                .limb(
                    nozzle,
                    vec3(0.24 * x, 0.07, -0.15),
                    [0.08, 0.01],
                    Colour::srgb(0.55, 0.9, 1.2),
                )
        })
}

pub fn chassis(sculpt: &mut Sculpt, hip: Vec3, Livery { side, cloth }: Livery) {
    sculpt
        .block(hip + vec3(0.0, 0.06, 0.0), vec3(0.2, 0.14, 0.17), DARK)
        .block(hip + vec3(0.0, 0.21, 0.0), vec3(0.4, 0.21, 0.3), side)
        .block(hip + vec3(0.0, 0.18, 0.16), vec3(0.16, 0.14, 0.06), cloth)
        .both_sides(|sculpt, x| {
            sculpt
                .block(hip + vec3(0.3 * x, 0.3, 0.0), vec3(0.2, 0.15, 0.25), cloth)
                .block(
                    hip + vec3(0.14 * x, 0.25, 0.15),
                    vec3(0.08, 0.04, 0.02),
                    GLOW,
                )
        });
}

pub fn prow(sculpt: &mut Sculpt, hip: Vec3, Livery { side, cloth }: Livery) {
    sculpt
        .limb(hip, hip + vec3(0.0, 0.26, 0.0), [0.07, 0.18], side)
        .limb(
            hip + vec3(0.0, 0.2, 0.02),
            hip + vec3(0.0, 0.13, 0.32),
            [0.12, 0.01],
            cloth,
        )
        .both_sides(|sculpt, x| {
            sculpt.beam(
                hip + vec3(0.12 * x, 0.25, 0.0),
                hip + vec3(0.38 * x, 0.35, -0.03),
                [0.07, 0.19],
                side,
            )
        });
}

pub fn barrel(sculpt: &mut Sculpt, hip: Vec3, Livery { side, cloth }: Livery) {
    sculpt
        .limb(hip, hip + vec3(0.0, 0.3, 0.0), [0.22, 0.25], side)
        .ball(hip + vec3(0.0, 0.3, 0.0), vec3(0.25, 0.07, 0.25), cloth)
        .limb(
            hip + vec3(0.0, 0.04, 0.0),
            hip + vec3(0.0, 0.09, 0.0),
            [0.24; 2],
            DARK,
        )
        .limb(
            hip + vec3(0.0, 0.19, 0.2),
            hip + vec3(0.0, 0.19, 0.26),
            [0.07; 2],
            GLOW,
        );
}

pub fn visor(sculpt: &mut Sculpt, neck: Vec3, Livery { side, .. }: Livery) -> &mut Sculpt {
    sculpt
        .block(neck + vec3(0.0, 0.06, 0.0), vec3(0.16, 0.13, 0.17), BONE)
        .block(neck + vec3(0.0, 0.07, 0.08), vec3(0.13, 0.035, 0.03), GLOW)
        .block(neck + vec3(0.0, 0.14, -0.01), vec3(0.035, 0.06, 0.2), side)
}

pub fn mast(sculpt: &mut Sculpt, neck: Vec3) -> &mut Sculpt {
    sculpt
        .block(neck + vec3(0.0, 0.04, 0.02), vec3(0.2, 0.08, 0.16), DARK)
        .both_sides(|sculpt, x| {
            sculpt.ball(neck + vec3(0.05 * x, 0.045, 0.1), Vec3::splat(0.03), GLOW)
        })
        .limb(
            neck + vec3(0.08, 0.05, -0.04),
            neck + vec3(0.1, 0.24, -0.07),
            [0.014; 2],
            STEEL,
        )
}

/// Builds an arm without its tool, and returns the position of the wrist.
pub fn forearm(sculpt: &mut Sculpt, shoulder: Vec3, Livery { cloth, .. }: Livery) -> Vec3 {
    let elbow = shoulder + vec3(0.06 * shoulder.x.signum(), -0.17, -0.03);
    let wrist = elbow + vec3(0.0, -0.01, 0.17);
    sculpt.beam(shoulder, elbow, [0.08; 2], STEEL).beam(
        elbow - Vec3::Z * 0.04,
        wrist,
        [0.13; 2],
        cloth,
    );
    wrist
}

pub fn fist(sculpt: &mut Sculpt, wrist: Vec3, side: Colour) {
    sculpt
        .limb(wrist, wrist + Vec3::Z * 0.08, [0.05; 2], STEEL)
        .block(wrist + Vec3::Z * 0.15, vec3(0.2, 0.19, 0.16), DARK);
    sculpt.block(wrist + vec3(0.0, 0.1, 0.15), vec3(0.21, 0.03, 0.17), side);
}

pub fn drill(sculpt: &mut Sculpt, wrist: Vec3, side: Colour) {
    sculpt
        .limb(wrist, wrist + Vec3::Z * 0.05, [0.13; 2], side)
        .limb(
            wrist + Vec3::Z * 0.05,
            wrist + Vec3::Z * 0.38,
            [0.12, 0.0],
            STEEL,
        );
}

pub fn rotary(sculpt: &mut Sculpt, wrist: Vec3, side: Colour) {
    for bore in [
        vec3(0.04, 0.0, 0.0),
        vec3(-0.04, 0.0, 0.0),
        vec3(0.0, 0.04, 0.0),
        vec3(0.0, -0.04, 0.0),
    ] {
        sculpt.limb(
            wrist + bore,
            wrist + bore + Vec3::Z * 0.28,
            [0.022; 2],
            DARK,
        );
    }
    sculpt.limb(
        wrist + Vec3::Z * 0.18,
        wrist + Vec3::Z * 0.22,
        [0.075; 2],
        side,
    );
}

pub fn rail(sculpt: &mut Sculpt, wrist: Vec3, _: Colour) {
    for y in [-0.035, 0.035] {
        sculpt.beam(
            wrist + vec3(0.0, y, -0.3),
            wrist + vec3(0.0, y + 0.1, 0.36),
            [0.06, 0.04],
            DARK,
        );
    }
    sculpt.beam(
        wrist + vec3(0.0, 0.04, 0.0),
        wrist + vec3(0.0, 0.09, 0.32),
        [0.03; 2],
        Colour::srgb(0.55, 0.9, 1.2),
    );
}

pub fn cleaver(sculpt: &mut Sculpt, wrist: Vec3, side: Colour) {
    sculpt
        .block(wrist + Vec3::Z * 0.03, vec3(0.1, 0.14, 0.08), side)
        .beam(
            wrist + vec3(0.0, 0.05, 0.04),
            wrist + vec3(0.0, 0.5, 0.2),
            [0.025, 0.12],
            BONE,
        );
}

pub fn buckler(sculpt: &mut Sculpt, wrist: Vec3, side: Colour) {
    sculpt
        .block(
            wrist + vec3(0.0, -0.02, 0.05),
            vec3(0.25, 0.38, 0.04),
            STEEL,
        )
        .block(wrist + vec3(0.0, -0.02, 0.07), vec3(0.09, 0.39, 0.03), side);
}

pub fn missiles(sculpt: &mut Sculpt, back: Vec3, side: Colour) -> &mut Sculpt {
    sculpt.both_sides(|sculpt, x| {
        let pod = back + vec3(0.2 * x, 0.22, 0.08);
        for (x, y) in [
            (-0.045, -0.035),
            (0.045, -0.035),
            (-0.045, 0.035),
            (0.045, 0.035),
        ] {
            sculpt.limb(
                pod + vec3(x, y, 0.1),
                pod + vec3(x, y, 0.19),
                [0.03, 0.0],
                BONE,
            );
        }
        sculpt.block(pod, vec3(0.19, 0.16, 0.24), DARK).block(
            pod + Vec3::Y * 0.085,
            vec3(0.2, 0.02, 0.14),
            side,
        )
    })
}

pub fn mortar(sculpt: &mut Sculpt, back: Vec3, side: Colour) -> &mut Sculpt {
    let breech = back + vec3(0.0, 0.06, -0.1);
    let muzzle = back + vec3(0.0, 0.5, 0.42);
    sculpt
        .ball(breech, Vec3::splat(0.15), DARK)
        .limb(breech, muzzle, [0.105, 0.08], STEEL)
        .limb(breech.lerp(muzzle, 0.85), muzzle, [0.105; 2], side)
}

pub fn fins(sculpt: &mut Sculpt, back: Vec3, side: Colour) -> &mut Sculpt {
    sculpt
        .block(back - Vec3::Z * 0.03, vec3(0.16, 0.18, 0.1), DARK)
        .both_sides(|sculpt, x| {
            sculpt
                .beam(
                    back + vec3(0.05 * x, 0.0, -0.05),
                    back + vec3(0.34 * x, 0.34, -0.22),
                    [0.09, 0.025],
                    BONE,
                )
                .beam(
                    back + vec3(0.05 * x, -0.03, -0.05),
                    back + vec3(0.38 * x, -0.06, -0.24),
                    [0.07, 0.025],
                    side,
                )
        })
}

pub fn dish(sculpt: &mut Sculpt, back: Vec3, side: Colour) -> &mut Sculpt {
    let hub = back + vec3(-0.16, 0.28, -0.04);
    sculpt
        .limb(back, hub, [0.025; 2], DARK)
        .limb(hub, hub + vec3(0.0, 0.04, 0.06), [0.03, 0.16], BONE)
        .ball(hub + vec3(0.0, 0.06, 0.09), Vec3::splat(0.035), side)
}
