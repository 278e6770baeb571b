//! Arms, and how each thing is held.

use parry3d::glamx::{Affine3A, Mat3, Vec3, vec3};

use super::Coat::*;
use super::livery::{is_grown, is_sleek};
use super::pose::{Hold, Stance, bend};
use super::{BONE, Build, DARK, HERE, Sculpt, guns, tools};
use crate::engine::figure::{Arm, Dye, Legs, Parts, Torso};
use crate::miniature::sculpt::{mirror, upright_axes};

/// Hands and weapons are larger than life, so that they can be told apart across a table.
const HEROIC: f32 = 1.14;
/// Where the left hand holds a weapon that takes both, from the right hand.
const FORE_GRIP: Vec3 = vec3(0.0, 0.005, 0.16);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grip {
    /// It points where the hand aims, and a free left hand supports it.
    Long,
    /// It points where the hand aims.
    Short,
    /// It points the way that the pose raises a blade.
    Swung,
    /// It stays upright and faces forwards.
    Upright,
    /// It rests on the shoulder.
    Shouldered,
    /// It takes the place of the hand, and carries on from the forearm.
    Grafted,
}

fn grip(arm: Arm) -> Grip {
    match arm {
        Arm::Carbine
        | Arm::Rifle
        | Arm::Cannon
        | Arm::Rotary
        | Arm::Rail
        | Arm::Harpoon
        | Arm::Repeater
        | Arm::Flamer
        | Arm::Lance
        | Arm::Blowpipe
        | Arm::Drill => Grip::Long,
        Arm::Pistol | Arm::Scythe => Grip::Short,
        Arm::Blade | Arm::Cleaver | Arm::Hook | Arm::Hammer => Grip::Swung,
        Arm::Staff | Arm::Shield | Arm::Buckler | Arm::Lantern | Arm::Whip | Arm::Bomb => {
            Grip::Upright
        }
        Arm::Launcher => Grip::Shouldered,
        Arm::Nothing | Arm::Hand | Arm::Claw | Arm::Fist => Grip::Grafted,
    }
}

/// Builds both arms and what they hold. `shoulder` is the left one, in the frame of the chest.
pub fn arms<'a>(
    sculpt: &'a mut Sculpt,
    parts: Parts,
    stance: &Stance,
    chest: Affine3A,
    shoulder: Vec3,
) -> &'a mut Sculpt {
    let build = Build::of(parts);
    if build == Build::Vehicle || parts.legs == Legs::Mount {
        return sculpt.within(chest, |it| mounted(it, parts, shoulder));
    }
    let size = match build {
        Build::Walker => 1.3,
        Build::Beast | Build::Drone => 0.85,
        _ => 1.0,
    };
    let middle = chest.transform_point3(shoulder.with_x(0.0));
    let shared = match grip(parts.right) {
        Grip::Shouldered => Some(Hold {
            at: vec3(-0.15, -0.04, 0.12),
            aim: vec3(0.0, 0.14, 1.0),
            raise: Vec3::Y,
        }),
        Grip::Long => stance.both_hands,
        _ => None,
    };
    let shared = shared.filter(|_| build == Build::Person && parts.left == Arm::Hand);

    for (index, arm, side) in [(0, parts.right, -1.0), (1, parts.left, 1.0)] {
        if arm == Arm::Nothing {
            continue;
        }
        let root = chest.transform_point3(shoulder * vec3(side, 1.0, 1.0));
        let mut hold = shared.unwrap_or(stance.hands[index]);
        let mut wrist = middle + hold.at;
        if shared.is_none() {
            wrist.x += side * (shoulder.x - 0.16);
        } else if side > 0.0 {
            wrist += pointing(hold.aim) * FORE_GRIP;
        }
        if build == Build::Walker && grip(arm) == Grip::Long {
            hold.aim = vec3(0.0, 0.3 * hold.aim.y, 1.0);
        }
        let elbow = bend(root, wrist, 0.155 * size, vec3(0.7 * side, -0.7, -0.5));
        let axes = match grip(arm) {
            Grip::Long | Grip::Short | Grip::Shouldered => pointing(hold.aim),
            Grip::Grafted => pointing(wrist - elbow),
            Grip::Upright => pointing(vec3(0.35 * side, 0.0, 1.0)),
            Grip::Swung => {
                let [across, up, ahead] = upright_axes(hold.raise);
                Mat3::from_cols(across, up, ahead)
            }
        };
        let mut hand = Affine3A::from_mat3_translation(axes * size * HEROIC, wrist);
        let mut top = Affine3A::from_mat3_translation(chest.matrix3.into(), root);
        if side < 0.0 {
            hand *= mirror();
            top *= mirror();
        }
        limb(sculpt, parts, [root, elbow, wrist])
            .within(top, |it| shoulder_guard(it, parts))
            .within(hand, |it| held(fist(it, parts), arm, parts));
    }
    sculpt
}

/// Axes whose z is along a direction, and whose x is level.
fn pointing(way: Vec3) -> Mat3 {
    let ahead = way.normalize_or(Vec3::Z);
    let across = Vec3::Y.cross(ahead).normalize_or(Vec3::X);
    Mat3::from_cols(across, ahead.cross(across), ahead)
}

/// Weapons that are fixed to a turret. One alone is in the middle.
fn mounted(sculpt: &mut Sculpt, parts: Parts, shoulder: Vec3) -> &mut Sculpt {
    let is_pair = parts.left != Arm::Nothing && parts.right != Arm::Nothing;
    let apart = if is_pair { shoulder.x.max(0.1) } else { 0.0 };
    sculpt.each(
        [(parts.right, -apart), (parts.left, apart)],
        |it, (arm, x)| {
            it.turned(shoulder.with_x(x), [-6, 0, 0], |it| {
                it.when(arm != Arm::Nothing, |it| {
                    it.block([0.0, 0.0, 0.0], [0.11, 0.1, 0.16], Metal)
                });
                match arm {
                    Arm::Cannon => guns::tank_gun(it),
                    _ => it.at([0.0, -0.045, 0.04], |it| held(it, arm, parts)),
                }
            })
        },
    )
}

fn limb(sculpt: &mut Sculpt, parts: Parts, [root, elbow, wrist]: [Vec3; 3]) -> &mut Sculpt {
    let build = Build::of(parts);
    if build == Build::Walker {
        let girth = if is_sleek(parts.dye) { 0.044 } else { 0.06 };
        return sculpt
            .rod(root, elbow, 0.7 * girth, Metal)
            .ball(elbow, girth, DARK)
            .along(elbow, wrist, |it| {
                it.stack(
                    &[
                        [0.1, 0.0, girth, girth],
                        [0.95, 0.0, 1.1 * girth, 1.15 * girth],
                    ],
                    Armour,
                )
            });
    }
    if is_grown(parts.dye) || build == Build::Beast {
        let swell = elbow.lerp(wrist, 0.4).extend(0.044);
        return sculpt
            .limb(&[root.extend(0.038), elbow.extend(0.026)], Skin)
            .limb(&[elbow.extend(0.028), swell, wrist.extend(0.028)], Armour)
            .spike(elbow, elbow + (elbow - wrist) * 0.55, 0.024, Trim);
    }
    if parts.dye == Dye::Puppet || build == Build::Drone {
        let coat = if parts.dye == Dye::Puppet {
            Skin
        } else {
            Metal
        };
        return sculpt
            .limb(&[root.extend(0.036), elbow.extend(0.022)], coat)
            .ball(elbow, 0.032, Trim)
            .limb(&[elbow.extend(0.033), wrist.extend(0.02)], coat);
    }
    let (sleeve, cuff) = match (parts.dye, parts.torso) {
        (Dye::Tidewater | Dye::Terran | Dye::Corporate, Torso::Coat) => (Armour, Trim),
        (Dye::Raider, Torso::Slim | Torso::Vest) => (Skin, Armour),
        (Dye::Corporate, _) | (_, Torso::Plate) => (Cloth, Armour),
        (Dye::Highwire, Torso::Slim) => (Armour, Leather),
        _ => (Cloth, Leather),
    };
    let girth = if parts.torso == Torso::Plate {
        1.2
    } else {
        1.0
    };
    let path = [
        root.extend(0.052 * girth),
        elbow.extend(0.044 * girth),
        wrist.extend(0.032 * girth),
    ];
    sculpt.limb(&path, sleeve).fine(|it| {
        it.along(elbow, wrist, |it| {
            it.lathe(HERE, &[[0.35, 0.05 * girth], [0.85, 0.041 * girth]], cuff)
        })
    })
}

/// The left shoulder's guard, which shows the side's colour from above.
fn shoulder_guard(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let dye = parts.dye;
    match Build::of(parts) {
        Build::Walker if is_sleek(dye) => sculpt.turned([0.03, 0.03, 0.0], [0, 90, 0], |it| {
            it.keel(
                &[
                    [-0.07, 0.0, 0.07, 0.05],
                    [0.03, 0.015, 0.09, 0.055],
                    [0.18, 0.085, 0.016, 0.016],
                ],
                Side,
            )
        }),
        Build::Walker => sculpt.turned([0.025, 0.0, 0.0], [0, 0, -16], |it| {
            it.stack(
                &[
                    [-0.04, 0.0, 0.088, 0.115],
                    [0.05, 0.0, 0.092, 0.12],
                    [0.1, 0.0, 0.062, 0.085],
                ],
                Side,
            )
            .fine(|it| it.block([0.0, -0.04, 0.0], [0.195, 0.03, 0.25], Metal))
        }),
        Build::Person => {
            let size = match parts.torso {
                Torso::Plate => 1.42,
                Torso::Vest => 1.12,
                _ => 0.92,
            };
            let dome = [[-0.025, 0.07], [0.025, 0.062], [0.058, 0.0]];
            sculpt.turned([0.005, 0.005, 0.0], [0, 0, -28], |it| {
                it.scaled(size, |it| {
                    if dye == Dye::Corporate {
                        return it.turned(HERE, [0, 90, 0], |it| {
                            it.keel(
                                &[
                                    [-0.055, 0.0, 0.06, 0.04],
                                    [0.03, 0.02, 0.066, 0.04],
                                    [0.09, 0.06, 0.04, 0.012],
                                ],
                                Side,
                            )
                        });
                    }
                    if is_sleek(dye) && size > 1.0 {
                        return it
                            .stack(&[[-0.02, 0.0, 0.06, 0.066], [0.05, 0.0, 0.045, 0.05]], Side);
                    }
                    it.lathe(HERE, &dome, Side)
                        .fine(|it| it.hoop([0.0, -0.022, 0.0], [0.069, 0.008], Trim))
                        .when(dye == Dye::Raider || is_grown(dye), |it| {
                            it.limb(
                                &[
                                    [0.01, 0.03, 0.0, 0.024],
                                    [0.025, 0.08, 0.0, 0.016],
                                    [0.005, 0.13, 0.0, 0.0],
                                ],
                                BONE,
                            )
                        })
                })
            })
        }
        Build::Beast | Build::Drone | Build::Vehicle => sculpt.ball(HERE, 0.05, Armour),
    }
}

fn fist(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let coat = match Build::of(parts) {
        Build::Person if parts.torso == Torso::Plate || parts.dye == Dye::Corporate => Leather,
        Build::Person | Build::Beast => Skin,
        _ => DARK,
    };
    sculpt.egg(HERE, [0.033, 0.037, 0.04], coat)
}

/// What a left hand holds, from its grip.
fn held(sculpt: &mut Sculpt, arm: Arm, parts: Parts) -> &mut Sculpt {
    let dye = parts.dye;
    match arm {
        Arm::Nothing | Arm::Hand => sculpt,
        Arm::Pistol => guns::pistol(sculpt, dye),
        Arm::Carbine => guns::carbine(sculpt, dye),
        Arm::Rifle => guns::rifle(sculpt, dye),
        Arm::Repeater => guns::repeater(sculpt, dye),
        Arm::Harpoon => guns::harpoon(sculpt, dye),
        Arm::Cannon => guns::cannon(sculpt),
        Arm::Rotary => guns::rotary(sculpt),
        Arm::Rail => guns::rail(sculpt),
        Arm::Flamer => guns::flamer(sculpt),
        Arm::Launcher => guns::launcher(sculpt),
        Arm::Blowpipe => guns::blowpipe(sculpt),
        Arm::Blade => tools::sword(sculpt),
        Arm::Cleaver => tools::axe(sculpt),
        Arm::Hammer => tools::hammer(sculpt),
        Arm::Hook => tools::hook(sculpt),
        Arm::Lance => tools::lance(sculpt),
        Arm::Staff => tools::staff(sculpt, dye),
        Arm::Scythe => tools::scythe(sculpt, dye),
        Arm::Claw => tools::claw(sculpt, dye),
        Arm::Fist => tools::gauntlet(sculpt),
        Arm::Drill => tools::drill(sculpt),
        Arm::Whip => tools::whip(sculpt, dye),
        Arm::Lantern => tools::lantern(sculpt),
        Arm::Bomb => tools::bomb(sculpt),
        Arm::Shield => tools::shield(sculpt, dye),
        Arm::Buckler => tools::buckler(sculpt, dye),
    }
}
