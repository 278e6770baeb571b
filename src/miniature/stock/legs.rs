//! Legs that walk upright, and the choice between every kind of legs.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::livery::is_grown;
use super::pose::{Stance, bend};
use super::walkers::{girder, jointed, piston, strider};
use super::{BONE, Build, DARK, HERE, Sculpt, WOOD, beasts, undercarriages};
use crate::engine::figure::{Dye, Legs, Parts, Torso};

/// The joints of one leg.
#[derive(Clone, Copy)]
pub struct Leg {
    pub hip: Vec3,
    pub knee: Vec3,
    pub ankle: Vec3,
    /// 1 on the left, and -1 on the right.
    side: f32,
}

/// Builds the legs, and returns the position of the hip.
pub fn legs(sculpt: &mut Sculpt, parts: Parts, stance: &Stance) -> Vec3 {
    let dye = parts.dye;
    let is_heavy = Build::of(parts) == Build::Walker;
    let height = match parts.legs {
        Legs::Boots | Legs::Greaves | Legs::Pistons => 0.47 - stance.crouch,
        Legs::Stilts | Legs::Strider => 0.58 - stance.crouch,
        Legs::Robe => 0.47,
        Legs::Thrusters => 0.52,
        Legs::Hover => match (parts.torso, Build::of(parts)) {
            (Torso::Basket, _) => 0.34,
            (_, Build::Vehicle) => 0.17,
            (_, Build::Person) => 0.58,
            _ => 0.4,
        },
        Legs::Tracks | Legs::Wheels if is_heavy => 0.3,
        Legs::Tracks | Legs::Wheels | Legs::Mount => 0.2,
        Legs::Insect if Build::of(parts) == Build::Person => 0.42,
        Legs::Paws if parts.torso == Torso::Beast => 0.32,
        Legs::Paws | Legs::Insect => 0.24,
        Legs::Crawler => 0.3,
    };
    let hip = Vec3::Y * height;
    let spread = if is_heavy { 0.065 } else { 0.0 };
    let pair = |bone: f32, way: f32| {
        [(0, -1.0), (1, 1.0)].map(|(foot, side)| {
            let hip = hip + Vec3::X * side * (0.062 + spread);
            let ankle = Vec3::from(stance.feet[foot]) + vec3(side * spread, 0.07, 0.0);
            let knee = bend(hip, ankle, bone, vec3(0.3 * side, 0.0, way));
            Leg {
                hip,
                knee,
                ankle,
                side,
            }
        })
    };
    let bulk = if is_heavy { 1.4 } else { 1.0 };
    match parts.legs {
        Legs::Boots if dye == Dye::Puppet => sculpt.each(pair(0.212, 1.0), jointed),
        Legs::Boots => sculpt.each(pair(0.208, 1.0), |it, leg| trousers(it, leg, dye)),
        Legs::Greaves if is_heavy => sculpt.each(pair(0.22, 1.0), |it, leg| girder(it, leg, dye)),
        Legs::Greaves => sculpt.each(pair(0.208, 1.0), |it, leg| greave(it, leg, dye)),
        Legs::Pistons => sculpt.each(pair(0.235, -1.0), |it, leg| piston(it, leg, bulk)),
        Legs::Strider => sculpt.each(pair(0.31, -1.0), strider),
        Legs::Stilts if matches!(dye, Dye::Highwire | Dye::Mire) => {
            sculpt.each(pair(0.27, 1.0), |it, leg| stilt(it, leg, dye))
        }
        Legs::Stilts => sculpt.each(pair(0.3, 1.0), |it, leg| hock(it, leg, dye)),
        Legs::Robe => robe(sculpt),
        Legs::Hover => sculpt.at(hip, |it| hover(it, parts, height)),
        Legs::Paws => beasts::paws(sculpt, parts, height),
        Legs::Insect => beasts::insect(sculpt, parts, height),
        Legs::Tracks => undercarriages::tracks(sculpt, height),
        Legs::Wheels => undercarriages::wheels(sculpt, dye),
        Legs::Crawler => undercarriages::crawler(sculpt),
        Legs::Thrusters => undercarriages::thrusters(sculpt),
        Legs::Mount => undercarriages::mount(sculpt),
    };
    hip
}

/// Builds a foot under a leg's ankle, turned out, and on its toes if it is lifted.
pub fn foot(
    sculpt: &mut Sculpt,
    leg: Leg,
    build: impl FnOnce(&mut Sculpt) -> &mut Sculpt,
) -> &mut Sculpt {
    let pitch = ((leg.ankle.y - 0.07) * 600.0).clamp(0.0, 55.0) as i16;
    sculpt.turned(leg.ankle, [pitch, 18 * leg.side as i16, 0], |it| {
        it.at([0.0, -0.07, 0.0], build)
    })
}

fn boot(sculpt: &mut Sculpt) -> &mut Sculpt {
    let rows = [
        [-0.055, 0.045, 0.04, 0.042],
        [0.02, 0.048, 0.05, 0.046],
        [0.115, 0.028, 0.04, 0.026],
    ];
    sculpt
        .spindle(&rows, Leather)
        .fine(|it| it.block([0.0, 0.009, 0.03], [0.094, 0.018, 0.18], DARK))
}

fn trousers(sculpt: &mut Sculpt, leg: Leg, dye: Dye) -> &mut Sculpt {
    let Leg {
        hip, knee, ankle, ..
    } = leg;
    let cloth = match dye {
        Dye::Highwire if leg.side > 0.0 => Armour,
        Dye::Farhaven => Matt(0x4A5260),
        Dye::Mire => Armour,
        _ => Cloth,
    };
    let cuff = knee.lerp(ankle, 0.35);
    let thigh = hip.lerp(knee, 0.55).extend(0.07);
    sculpt
        .limb(
            &[
                hip.extend(0.068),
                thigh,
                knee.extend(0.056),
                cuff.extend(0.05),
            ],
            cloth,
        )
        .along(ankle, cuff, |it| {
            it.lathe(HERE, &[[-0.2, 0.044], [1.0, 0.056]], Leather)
                .fine(|it| it.lathe(HERE, &[[0.8, 0.061], [1.1, 0.066]], Leather))
        })
        .fine(|it| {
            let is_padded = matches!(
                dye,
                Dye::Tidewater | Dye::Corporate | Dye::Raider | Dye::Terran
            );
            it.when(is_padded, |it| {
                it.egg(knee + Vec3::Z * 0.048, [0.046, 0.054, 0.03], Armour)
            })
        });
    foot(sculpt, leg, boot)
}

fn greave(sculpt: &mut Sculpt, leg: Leg, dye: Dye) -> &mut Sculpt {
    let Leg {
        hip, knee, ankle, ..
    } = leg;
    let cap = knee + Vec3::Z * 0.04;
    sculpt
        .limb(&[hip.extend(0.066), knee.extend(0.05)], Cloth)
        .along(knee, hip, |it| {
            it.fine(|it| {
                it.stack(
                    &[[0.2, 0.03, 0.046, 0.036], [0.8, 0.03, 0.062, 0.046]],
                    Armour,
                )
            })
        })
        .along(ankle, knee, |it| {
            it.loft(
                &[
                    [-0.1, 0.0, 0.058, 0.062],
                    [0.2, 0.0, 0.046, 0.05],
                    [0.65, -0.005, 0.06, 0.066],
                    [0.95, 0.0, 0.052, 0.056],
                ],
                Armour,
            )
        })
        .fine(|it| it.egg(cap, [0.044, 0.05, 0.034], Trim))
        .when(dye == Dye::Raider, |it| {
            it.spike(cap, cap + vec3(0.0, 0.09, 0.06), 0.02, BONE)
        });
    foot(sculpt, leg, |it| {
        it.keel(
            &[
                [-0.055, 0.04, 0.048, 0.04],
                [0.04, 0.036, 0.052, 0.036],
                [0.125, 0.02, 0.034, 0.02],
            ],
            Leather,
        )
    })
}

/// A person's leg, strapped to a pole.
fn stilt(sculpt: &mut Sculpt, leg: Leg, dye: Dye) -> &mut Sculpt {
    let step = leg.hip.lerp(leg.ankle, 0.68);
    let knee = bend(leg.hip, step, 0.195, Vec3::Z);
    let cloth = if dye == Dye::Highwire && leg.side > 0.0 {
        Armour
    } else {
        Cloth
    };
    let outside = Vec3::X * leg.side * 0.045;
    sculpt
        .limb(
            &[leg.hip.extend(0.064), knee.extend(0.05), step.extend(0.036)],
            cloth,
        )
        .rod(
            leg.ankle.with_y(0.0) + outside,
            knee.with_z(step.z) + outside,
            0.019,
            WOOD,
        )
        .at(step - Vec3::Y * 0.05, |it| it.scaled(0.8, boot))
        .fine(|it| it.hoop(knee.lerp(step, 0.6), [0.046, 0.012], Trim))
}

/// A leg that stands on its toes, like a running beast's.
fn hock(sculpt: &mut Sculpt, leg: Leg, dye: Dye) -> &mut Sculpt {
    let Leg { hip, ankle, .. } = leg;
    let knee = hip.lerp(ankle, 0.33) + vec3(0.04 * leg.side, 0.0, 0.12);
    let heel = hip.lerp(ankle, 0.66) - Vec3::Z * 0.1;
    let toe = ankle - Vec3::Y * 0.05;
    let shin = if is_grown(dye) || dye == Dye::Puppet {
        Skin
    } else {
        Cloth
    };
    sculpt
        .limb(
            &[
                hip.extend(0.05),
                hip.midpoint(knee).extend(0.066),
                knee.extend(0.036),
            ],
            Armour,
        )
        .limb(&[knee.extend(0.038), heel.extend(0.024)], shin)
        .limb(&[heel.extend(0.033), toe.extend(0.02)], Armour)
        .spike(knee, knee + vec3(0.0, 0.07, 0.08), 0.026, Trim)
        .spike(heel, heel + vec3(0.0, 0.05, -0.09), 0.022, Trim)
        .each([-0.045, 0.045], |it, x| {
            it.spike(toe, toe + vec3(x, -0.02, 0.11), 0.022, Armour)
        })
}

fn robe(sculpt: &mut Sculpt) -> &mut Sculpt {
    let rows = [
        [0.5, 0.0, 0.1, 0.08],
        [0.36, -0.005, 0.14, 0.12],
        [0.16, -0.025, 0.18, 0.165],
        [0.015, -0.05, 0.225, 0.225],
    ];
    sculpt
        .skirt(&rows, Cloth)
        .cloth(Vec3::Z * 0.006, Side, |across, down| {
            vec3(
                (across - 0.5) * (0.11 + 0.06 * down),
                0.48 - 0.42 * down,
                0.105 + 0.095 * down,
            )
        })
        .fine(|it| it.turned([0.1, 0.0, 0.12], [0, 20, 0], boot))
}

/// A flying stand, and whatever hangs under the hip or holds it up.
fn hover(sculpt: &mut Sculpt, parts: Parts, height: f32) -> &mut Sculpt {
    sculpt.lathe(
        HERE,
        &[[-height, 0.045], [0.04 - height, 0.018], [0.0, 0.014]],
        DARK,
    );
    match Build::of(parts) {
        Build::Person if parts.torso == Torso::Basket => sculpt,
        Build::Person if parts.dye == Dye::Puppet => sculpt.skirt(
            &[
                [0.0, 0.0, 0.1, 0.08],
                [-0.25, -0.04, 0.13, 0.11],
                [-0.46, -0.12, 0.05, 0.05],
            ],
            Armour,
        ),
        Build::Person => sculpt.each([(-1.0, 0.0), (1.0, 0.13)], |it, (side, tuck)| {
            let hip = Vec3::X * 0.062 * side;
            let ankle = vec3(0.1 * side, tuck - 0.34, -0.2);
            let knee = bend(hip, ankle, 0.208, Vec3::Z);
            trousers(
                it,
                Leg {
                    hip,
                    knee,
                    ankle,
                    side,
                },
                parts.dye,
            )
        }),
        Build::Beast => beasts::dangling_legs(sculpt),
        Build::Vehicle => undercarriages::lift_pods(sculpt),
        Build::Drone if parts.torso == Torso::Lamp => sculpt,
        Build::Drone | Build::Walker => sculpt
            .lathe(HERE, &[[-0.07, 0.07], [0.04, 0.1]], Metal)
            .spike([0.0, -0.07, 0.0], [0.0, -0.24, 0.0], 0.055, Glow),
    }
}
