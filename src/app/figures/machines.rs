//! The parts of giant machines: plates, joints and barrels. Each function builds the few that it names.

use bevy::math::vec3 as v;
use bevy::prelude::*;

use super::{BONE, DARK, GLOW, Livery, STEEL, Sculpt};

impl Sculpt {
    /// A square beam between two points, so wide and so deep.
    fn beam(&mut self, from: Vec3, to: Vec3, [width, depth]: [f32; 2], colour: Color) -> &mut Self {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let place = Transform::from_translation(from.midpoint(to)).with_rotation(turn);
        self.add(Cuboid::new(width, from.distance(to), depth), place, colour)
    }
}

pub fn greaves(it: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    it.block(v(0.0, 0.5, 0.0), v(0.26, 0.1, 0.18), DARK)
        .both_sides(|it, x| {
            let knee = v(0.17 * x, 0.32, 0.06 + 0.03 * x);
            let ankle = v(0.21 * x, 0.1, 0.05 * x);
            it.beam(v(0.11 * x, 0.5, 0.0), knee, [0.12, 0.13], STEEL)
                .beam(knee, ankle, [0.17, 0.19], cloth)
                .block(knee + v(0.0, 0.01, 0.09), v(0.13, 0.12, 0.06), side)
                .block(ankle + v(0.0, 0.0, 0.04), v(0.2, 0.07, 0.32), DARK)
        })
}

/// With knees that bend backwards.
pub fn strider(it: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    it.limb(v(-0.18, 0.54, 0.0), v(0.18, 0.54, 0.0), [0.06; 2], DARK)
        .both_sides(|it, x| {
            let knee = v(0.22 * x, 0.34, -0.2);
            let ankle = v(0.22 * x, 0.1, 0.04);
            it.beam(v(0.19 * x, 0.58, 0.04), knee, [0.1, 0.17], cloth)
                .ball(knee, Vec3::splat(0.07), side)
                .beam(knee, ankle, [0.06, 0.07], STEEL)
                .block(ankle + v(0.0, -0.01, 0.05), v(0.15, 0.05, 0.28), DARK)
        })
}

pub fn crawler(it: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let knee = v(0.3 * x, 0.36, 0.28 * z);
        it.beam(v(0.1 * x, 0.28, 0.1 * z), knee, [0.08; 2], STEEL)
            .beam(
                knee + Vec3::Y * 0.03,
                v(0.35 * x, 0.07, 0.33 * z),
                [0.13; 2],
                cloth,
            );
        it.ball(knee, Vec3::splat(0.085), side);
    }
    it.limb(v(0.0, 0.2, 0.0), v(0.0, 0.36, 0.0), [0.2, 0.16], DARK)
}

pub fn thrusters(it: &mut Sculpt, Livery { side, cloth }: Livery) -> &mut Sculpt {
    it.block(v(0.0, 0.52, 0.0), v(0.22, 0.1, 0.16), DARK)
        .both_sides(|it, x| {
            let nozzle = v(0.19 * x, 0.28, -0.08);
            it.limb(v(0.11 * x, 0.52, 0.02), nozzle, [0.07, 0.11], cloth)
                .limb(nozzle, nozzle + v(0.01 * x, -0.04, -0.01), [0.115; 2], side)
                .limb(
                    nozzle,
                    v(0.24 * x, 0.07, -0.15),
                    [0.08, 0.01],
                    Color::srgb(0.55, 0.9, 1.2),
                )
        })
}

/// Each torso is built from its hip.
pub fn chassis(it: &mut Sculpt, hip: Vec3, Livery { side, cloth }: Livery) {
    it.block(hip + v(0.0, 0.06, 0.0), v(0.2, 0.14, 0.17), DARK)
        .block(hip + v(0.0, 0.21, 0.0), v(0.4, 0.21, 0.3), side)
        .block(hip + v(0.0, 0.18, 0.16), v(0.16, 0.14, 0.06), cloth)
        .both_sides(|it, x| {
            it.block(hip + v(0.3 * x, 0.3, 0.0), v(0.2, 0.15, 0.25), cloth)
                .block(hip + v(0.14 * x, 0.25, 0.15), v(0.08, 0.04, 0.02), GLOW)
        });
}

pub fn prow(it: &mut Sculpt, hip: Vec3, Livery { side, cloth }: Livery) {
    it.limb(hip, hip + v(0.0, 0.26, 0.0), [0.07, 0.18], side)
        .limb(
            hip + v(0.0, 0.2, 0.02),
            hip + v(0.0, 0.13, 0.32),
            [0.12, 0.01],
            cloth,
        )
        .both_sides(|it, x| {
            it.beam(
                hip + v(0.12 * x, 0.25, 0.0),
                hip + v(0.38 * x, 0.35, -0.03),
                [0.07, 0.19],
                side,
            )
        });
}

pub fn barrel(it: &mut Sculpt, hip: Vec3, Livery { side, cloth }: Livery) {
    it.limb(hip, hip + v(0.0, 0.3, 0.0), [0.22, 0.25], side)
        .ball(hip + v(0.0, 0.3, 0.0), v(0.25, 0.07, 0.25), cloth)
        .limb(
            hip + v(0.0, 0.04, 0.0),
            hip + v(0.0, 0.09, 0.0),
            [0.24; 2],
            DARK,
        )
        .limb(
            hip + v(0.0, 0.19, 0.2),
            hip + v(0.0, 0.19, 0.26),
            [0.07; 2],
            GLOW,
        );
}

pub fn visor(it: &mut Sculpt, neck: Vec3, Livery { side, .. }: Livery) -> &mut Sculpt {
    it.block(neck + v(0.0, 0.06, 0.0), v(0.16, 0.13, 0.17), BONE)
        .block(neck + v(0.0, 0.07, 0.08), v(0.13, 0.035, 0.03), GLOW)
        .block(neck + v(0.0, 0.14, -0.01), v(0.035, 0.06, 0.2), side)
}

pub fn mast(it: &mut Sculpt, neck: Vec3) -> &mut Sculpt {
    it.block(neck + v(0.0, 0.04, 0.02), v(0.2, 0.08, 0.16), DARK)
        .both_sides(|it, x| it.ball(neck + v(0.05 * x, 0.045, 0.1), Vec3::splat(0.03), GLOW))
        .limb(
            neck + v(0.08, 0.05, -0.04),
            neck + v(0.1, 0.24, -0.07),
            [0.014; 2],
            STEEL,
        )
}

/// An arm as far as its wrist, which it returns. Each tool is built from there.
pub fn forearm(it: &mut Sculpt, shoulder: Vec3, Livery { cloth, .. }: Livery) -> Vec3 {
    let elbow = shoulder + v(0.06 * shoulder.x.signum(), -0.17, -0.03);
    let wrist = elbow + v(0.0, -0.01, 0.17);
    it.beam(shoulder, elbow, [0.08; 2], STEEL).beam(
        elbow - Vec3::Z * 0.04,
        wrist,
        [0.13; 2],
        cloth,
    );
    wrist
}

pub fn fist(it: &mut Sculpt, wrist: Vec3, side: Color) {
    it.limb(wrist, wrist + Vec3::Z * 0.08, [0.05; 2], STEEL)
        .block(wrist + Vec3::Z * 0.15, v(0.2, 0.19, 0.16), DARK);
    it.block(wrist + v(0.0, 0.1, 0.15), v(0.21, 0.03, 0.17), side);
}

pub fn drill(it: &mut Sculpt, wrist: Vec3, side: Color) {
    it.limb(wrist, wrist + Vec3::Z * 0.05, [0.13; 2], side)
        .limb(
            wrist + Vec3::Z * 0.05,
            wrist + Vec3::Z * 0.38,
            [0.12, 0.0],
            STEEL,
        );
}

pub fn rotary(it: &mut Sculpt, wrist: Vec3, side: Color) {
    for bore in [
        v(0.04, 0.0, 0.0),
        v(-0.04, 0.0, 0.0),
        v(0.0, 0.04, 0.0),
        v(0.0, -0.04, 0.0),
    ] {
        it.limb(
            wrist + bore,
            wrist + bore + Vec3::Z * 0.28,
            [0.022; 2],
            DARK,
        );
    }
    it.limb(
        wrist + Vec3::Z * 0.18,
        wrist + Vec3::Z * 0.22,
        [0.075; 2],
        side,
    );
}

pub fn rail(it: &mut Sculpt, wrist: Vec3, _: Color) {
    for y in [-0.035, 0.035] {
        it.beam(
            wrist + v(0.0, y, -0.3),
            wrist + v(0.0, y + 0.1, 0.36),
            [0.06, 0.04],
            DARK,
        );
    }
    it.beam(
        wrist + v(0.0, 0.04, 0.0),
        wrist + v(0.0, 0.09, 0.32),
        [0.03; 2],
        Color::srgb(0.55, 0.9, 1.2),
    );
}

pub fn cleaver(it: &mut Sculpt, wrist: Vec3, side: Color) {
    it.block(wrist + Vec3::Z * 0.03, v(0.1, 0.14, 0.08), side)
        .beam(
            wrist + v(0.0, 0.05, 0.04),
            wrist + v(0.0, 0.5, 0.2),
            [0.025, 0.12],
            BONE,
        );
}

pub fn buckler(it: &mut Sculpt, wrist: Vec3, side: Color) {
    it.block(wrist + v(0.0, -0.02, 0.05), v(0.25, 0.38, 0.04), STEEL)
        .block(wrist + v(0.0, -0.02, 0.07), v(0.09, 0.39, 0.03), side);
}

/// Each pack is built from the middle of the back.
pub fn missiles(it: &mut Sculpt, back: Vec3, side: Color) -> &mut Sculpt {
    it.both_sides(|it, x| {
        let pod = back + v(0.2 * x, 0.22, 0.08);
        for (x, y) in [
            (-0.045, -0.035),
            (0.045, -0.035),
            (-0.045, 0.035),
            (0.045, 0.035),
        ] {
            it.limb(pod + v(x, y, 0.1), pod + v(x, y, 0.19), [0.03, 0.0], BONE);
        }
        it.block(pod, v(0.19, 0.16, 0.24), DARK).block(
            pod + Vec3::Y * 0.085,
            v(0.2, 0.02, 0.14),
            side,
        )
    })
}

pub fn mortar(it: &mut Sculpt, back: Vec3, side: Color) -> &mut Sculpt {
    let breech = back + v(0.0, 0.06, -0.1);
    let muzzle = back + v(0.0, 0.5, 0.42);
    it.ball(breech, Vec3::splat(0.15), DARK)
        .limb(breech, muzzle, [0.105, 0.08], STEEL)
        .limb(breech.lerp(muzzle, 0.85), muzzle, [0.105; 2], side)
}

pub fn fins(it: &mut Sculpt, back: Vec3, side: Color) -> &mut Sculpt {
    it.block(back - Vec3::Z * 0.03, v(0.16, 0.18, 0.1), DARK)
        .both_sides(|it, x| {
            it.beam(
                back + v(0.05 * x, 0.0, -0.05),
                back + v(0.34 * x, 0.34, -0.22),
                [0.09, 0.025],
                BONE,
            )
            .beam(
                back + v(0.05 * x, -0.03, -0.05),
                back + v(0.38 * x, -0.06, -0.24),
                [0.07, 0.025],
                side,
            )
        })
}

pub fn dish(it: &mut Sculpt, back: Vec3, side: Color) -> &mut Sculpt {
    let hub = back + v(-0.16, 0.28, -0.04);
    it.limb(back, hub, [0.025; 2], DARK)
        .limb(hub, hub + v(0.0, 0.04, 0.06), [0.03, 0.16], BONE)
        .ball(hub + v(0.0, 0.06, 0.09), Vec3::splat(0.035), side)
}
