//! The legs of machines that walk upright.

use parry3d::glamx::Vec3;

use super::Coat::*;
use super::legs::{Leg, foot};
use super::livery::is_sleek;
use super::{DARK, HERE, Sculpt};
use crate::engine::figure::Dye;

/// The leg of a doll: thin, with a ball at each joint.
pub fn jointed(sculpt: &mut Sculpt, leg: Leg) -> &mut Sculpt {
    sculpt.ball(leg.knee, 0.04, Trim).each(
        [(leg.hip, leg.knee), (leg.knee, leg.ankle)],
        |it, (from, to)| {
            it.along(from, to, |it| {
                it.lathe(HERE, &[[0.08, 0.036], [0.3, 0.05], [0.95, 0.024]], Skin)
            })
        },
    );
    foot(sculpt, leg, |it| {
        it.keel(
            &[[-0.04, 0.035, 0.034, 0.035], [0.12, 0.014, 0.016, 0.014]],
            Armour,
        )
    })
}

/// The leg of a walking machine.
pub fn girder(sculpt: &mut Sculpt, leg: Leg, dye: Dye) -> &mut Sculpt {
    let Leg {
        hip, knee, ankle, ..
    } = leg;
    let [foot_of_shin, calf] = if is_sleek(dye) {
        [0.036, 0.066]
    } else {
        [0.088, 0.074]
    };
    sculpt
        .beam(knee, hip, [0.11, 0.12], Cloth)
        .wheel(knee, &[[-0.075, 0.048], [0.075, 0.048]], Metal)
        .along(ankle, knee, |it| {
            it.stack(
                &[
                    [0.0, 0.0, foot_of_shin, foot_of_shin],
                    [0.65, 0.0, calf, 0.088],
                    [0.92, 0.01, 0.06, 0.06],
                ],
                Armour,
            )
        })
        .turned(knee + Vec3::Z * 0.085, [12, 0, 0], |it| {
            it.plate(
                &[
                    [0.0, -0.08],
                    [0.058, -0.02],
                    [0.045, 0.07],
                    [0.0, 0.11],
                    [-0.045, 0.07],
                    [-0.058, -0.02],
                ],
                0.045,
                Trim,
            )
        });
    foot(sculpt, leg, |it| {
        it.keel(
            &[
                [-0.1, 0.03, foot_of_shin, 0.03],
                [0.04, 0.045, calf + 0.01, 0.045],
                [0.18, 0.02, foot_of_shin - 0.015, 0.02],
            ],
            Cloth,
        )
    })
}

/// A leg that bends backwards, with a ram behind it.
pub fn piston(sculpt: &mut Sculpt, leg: Leg, bulk: f32) -> &mut Sculpt {
    let Leg {
        hip, knee, ankle, ..
    } = leg;
    sculpt
        .along(knee, hip, |it| {
            it.stack(
                &[
                    [0.0, 0.0, 0.036 * bulk, 0.04 * bulk],
                    [1.1, 0.01, 0.055 * bulk, 0.07 * bulk],
                ],
                Armour,
            )
        })
        .wheel(
            knee,
            &[[-0.05 * bulk, 0.04 * bulk], [0.05 * bulk, 0.04 * bulk]],
            Trim,
        )
        .along(ankle, knee, |it| {
            it.lathe(HERE, &[[-0.1, 0.024 * bulk], [0.5, 0.024 * bulk]], Metal)
                .lathe(HERE, &[[0.45, 0.04 * bulk], [1.0, 0.04 * bulk]], DARK)
        })
        .fine(|it| {
            it.rod(
                ankle + Vec3::Z * 0.03,
                hip.lerp(knee, 0.4),
                0.013 * bulk,
                Metal,
            )
        });
    foot(sculpt, leg, |it| {
        it.scaled(bulk, |it| {
            it.keel(
                &[
                    [-0.07, 0.016, 0.04, 0.016],
                    [0.0, 0.034, 0.056, 0.034],
                    [0.12, 0.016, 0.05, 0.016],
                ],
                Armour,
            )
        })
    })
}

/// The long leg of a mechanical wading bird.
pub fn strider(sculpt: &mut Sculpt, leg: Leg) -> &mut Sculpt {
    let Leg {
        hip, knee, ankle, ..
    } = leg;
    sculpt
        .along(knee, hip, |it| {
            it.stack(
                &[
                    [-0.2, 0.0, 0.02, 0.02],
                    [0.7, 0.01, 0.056, 0.085],
                    [1.2, 0.0, 0.04, 0.05],
                ],
                Armour,
            )
        })
        .wheel(knee, &[[-0.045, 0.04], [0.045, 0.04]], Trim)
        .along(ankle, knee, |it| {
            it.stack(&[[0.0, 0.0, 0.022, 0.024], [1.0, 0.0, 0.03, 0.042]], Cloth)
        })
        .ball(ankle, 0.04, Trim);
    foot(sculpt, leg, |it| {
        it.around(3, |it| {
            it.keel(
                &[[0.0, 0.045, 0.028, 0.028], [0.15, 0.012, 0.016, 0.012]],
                Armour,
            )
        })
    })
}
