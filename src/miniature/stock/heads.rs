//! Faces, masks and the heads of machines. Each is built up from the neck.

use parry3d::glamx::{Vec3, vec3};

use super::Coat::*;
use super::hats::{cap, helmet, hood, top_hat, wide_hat};
use super::livery::{is_grown, is_sleek};
use super::{BONE, Build, Coat, DARK, HERE, Sculpt, muzzles};
use crate::engine::figure::{Dye, Head, Parts, Torso};

pub const HAIR: Coat = Matt(0x4A3020);

pub fn head(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let dye = parts.dye;
    let build = Build::of(parts);
    let is_animal = build == Build::Beast || is_grown(dye);
    let size = match build {
        Build::Beast if parts.torso == Torso::Shell => 1.3,
        Build::Beast => 1.15,
        Build::Person => 1.06,
        Build::Walker | Build::Drone => 1.0,
        Build::Vehicle => 0.7,
    };
    sculpt.scaled(size, |it| match parts.head {
        Head::Nothing => it,
        Head::Snout => muzzles::snout(it, dye),
        Head::Jaws => muzzles::jaws(it, dye),
        Head::Beak => muzzles::beak(it, dye),
        Head::Horn if is_animal => muzzles::horn(it, dye),
        Head::Crown if is_animal => muzzles::crest(it, dye),
        Head::Horn => horned(great_helm(it)),
        Head::Crown if dye == Dye::Puppet => crown(doll(it)),
        Head::Crown if build == Build::Walker => crown(sensor(it, dye)),
        Head::Crown => crown(great_helm(it)),
        Head::Helmet => helmet(face(it), dye),
        Head::Bare => hair(face(it)),
        Head::Cap => cap(hair(face(it)), dye),
        Head::Topper => top_hat(hair(face(it))),
        Head::Brim => wide_hat(hair(face(it)), dye),
        Head::Hood => hood(it, dye),
        Head::Mask => gas_mask(it),
        Head::Diver => diving_helmet(it),
        Head::Visor if build == Build::Walker => sensor(it, dye),
        Head::Visor if dye == Dye::Raider => crested(great_helm(it)),
        Head::Visor => visor(it),
        Head::Lens | Head::Mast => {
            match build {
                Build::Person if dye == Dye::Puppet => doll(it),
                Build::Person => {
                    visor(it).barrel([-0.035, 0.1, 0.08], &[[0.0, 0.03], [0.07, 0.034]], Metal)
                }
                Build::Drone => it.at([0.0, -0.05, 0.0], lens),
                _ => lens(it),
            };
            it.when(parts.head == Head::Mast, |it| aerials(it, dye))
        }
    })
}

fn face(sculpt: &mut Sculpt) -> &mut Sculpt {
    let rows = [
        [0.0, 0.02, 0.034, 0.04],
        [0.04, 0.012, 0.064, 0.068],
        [0.1, 0.004, 0.074, 0.078],
        [0.16, 0.0, 0.05, 0.056],
    ];
    sculpt.loft(&rows, Skin).fine(|it| {
        it.limb(
            &[[0.0, 0.1, 0.076, 0.008], [0.0, 0.066, 0.088, 0.014]],
            Skin,
        )
        .egg([0.0, 0.037, 0.074], [0.024, 0.006, 0.008], Matt(0x6A3828))
        .mirrored(|it| {
            it.egg([0.031, 0.09, 0.07], [0.016, 0.009, 0.01], Lit(0xB8B0A4))
                .ball([0.029, 0.09, 0.076], 0.0075, DARK)
                .rod([0.012, 0.101, 0.08], [0.052, 0.108, 0.063], 0.006, HAIR)
                .egg([0.073, 0.08, 0.0], [0.009, 0.02, 0.014], Skin)
        })
    })
}

fn hair(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.egg([0.0, 0.115, -0.018], [0.079, 0.07, 0.08], HAIR)
}

fn gas_mask(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .egg([0.0, 0.08, 0.005], [0.08, 0.088, 0.085], Leather)
        .lathe(
            [0.0, 0.0, -0.01],
            &[[0.115, 0.095], [0.15, 0.084], [0.18, 0.05], [0.19, 0.0]],
            Armour,
        )
        .turned([0.0, 0.045, 0.06], [28, 0, 0], |it| {
            it.barrel(
                HERE,
                &[[0.0, 0.028], [0.04, 0.028], [0.042, 0.042], [0.085, 0.042]],
                Metal,
            )
        })
        .mirrored(|it| {
            it.barrel([0.036, 0.092, 0.06], &[[0.0, 0.03], [0.026, 0.028]], Trim)
                .ball([0.036, 0.092, 0.078], 0.021, Glow)
        })
}

fn diving_helmet(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .ball([0.0, 0.085, 0.0], 0.118, Trim)
        .lathe(HERE, &[[-0.03, 0.135], [0.01, 0.1]], Trim)
        .each([-72, 0, 72], |it, yaw| {
            it.turned([0.0, 0.088, 0.0], [0, yaw, 0], |it| {
                let radius = if yaw == 0 { 0.066 } else { 0.042 };
                it.barrel(HERE, &[[0.08, radius], [0.124, radius]], Metal)
                    .egg(
                        [0.0, 0.0, 0.122],
                        [radius * 0.76, radius * 0.76, 0.014],
                        Glow,
                    )
                    .fine(|it| {
                        it.rod([0.0, -radius, 0.135], [0.0, radius, 0.135], 0.006, DARK)
                            .rod([-radius, 0.0, 0.135], [radius, 0.0, 0.135], 0.006, DARK)
                    })
            })
        })
        .fine(|it| {
            it.limb(
                &[
                    [0.0, 0.19, -0.03, 0.018],
                    [0.03, 0.19, -0.13, 0.018],
                    [0.05, 0.03, -0.2, 0.018],
                ],
                DARK,
            )
        })
}

/// A sealed helmet with a bright visor.
fn visor(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .loft(
            &[
                [0.0, 0.02, 0.05, 0.06],
                [0.06, 0.005, 0.082, 0.09],
                [0.13, -0.005, 0.084, 0.094],
                [0.185, -0.015, 0.042, 0.052],
            ],
            Armour,
        )
        .egg([0.0, 0.088, 0.045], [0.074, 0.05, 0.066], Glow)
        .keel(
            &[[0.0, 0.135, 0.078, 0.014], [0.118, 0.128, 0.04, 0.011]],
            Armour,
        )
        .keel(
            &[[0.03, 0.035, 0.07, 0.03], [0.115, 0.03, 0.026, 0.026]],
            DARK,
        )
        .fine(|it| {
            it.wheel(
                [0.0, 0.08, -0.005],
                &[[-0.094, 0.032], [0.094, 0.032]],
                Trim,
            )
            .keel(
                &[
                    [-0.08, 0.155, 0.018, 0.014],
                    [-0.01, 0.18, 0.02, 0.014],
                    [0.07, 0.15, 0.018, 0.014],
                ],
                Side,
            )
        })
}

/// A tall helm with a bronze face and slanted eyes.
fn great_helm(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .loft(
            &[
                [-0.005, 0.0, 0.082, 0.082],
                [0.06, 0.0, 0.074, 0.08],
                [0.13, 0.0, 0.074, 0.082],
                [0.195, -0.015, 0.015, 0.02],
            ],
            Armour,
        )
        .mirrored(|it| {
            it.turned([0.0, 0.0, 0.1], [0, 36, 0], |it| {
                it.plate(
                    &[[-0.005, -0.02], [0.06, 0.03], [0.08, 0.14], [-0.005, 0.125]],
                    0.022,
                    Trim,
                )
                .rod([0.012, 0.085, 0.01], [0.06, 0.104, 0.01], 0.009, Glow)
            })
        })
}

fn horned(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.mirrored(|it| {
        it.limb(
            &[
                [0.06, 0.12, 0.0, 0.03],
                [0.135, 0.14, -0.01, 0.025],
                [0.16, 0.2, 0.03, 0.016],
                [0.125, 0.25, 0.06, 0.0],
            ],
            BONE,
        )
    })
}

fn crested(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.blade(
        &[
            [0.0, 0.16, 0.05, 0.015],
            [0.0, 0.2, -0.04, 0.045],
            [0.0, 0.15, -0.15, 0.04],
            [0.0, 0.02, -0.2, 0.0],
        ],
        Side,
    )
}

fn crown(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt
        .lathe(HERE, &[[0.125, 0.082], [0.16, 0.09]], Trim)
        .around(7, |it| {
            it.spike([0.0, 0.15, 0.072], [0.0, 0.26, 0.115], 0.022, Trim)
        })
        .ball([0.0, 0.148, 0.092], 0.018, Glow)
}

/// A porcelain head that lolls to one side, with one eye lit.
fn doll(sculpt: &mut Sculpt) -> &mut Sculpt {
    sculpt.turned(HERE, [4, 0, 14], |it| {
        it.loft(
            &[
                [0.005, 0.025, 0.02, 0.02],
                [0.05, 0.012, 0.062, 0.066],
                [0.12, 0.0, 0.078, 0.082],
                [0.18, -0.005, 0.042, 0.046],
            ],
            Skin,
        )
        .barrel([-0.03, 0.1, 0.05], &[[0.0, 0.036], [0.04, 0.033]], DARK)
        .ball([-0.03, 0.1, 0.083], 0.025, Glow)
        .fine(|it| {
            it.egg([0.036, 0.1, 0.068], [0.018, 0.014, 0.01], DARK)
                .egg([0.0, 0.042, 0.07], [0.022, 0.006, 0.008], Matt(0x902848))
                .egg([0.0, 0.125, -0.025], [0.082, 0.07, 0.074], Armour)
        })
    })
}

/// The head of a walking machine.
fn sensor(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    let chin = if is_sleek(dye) { 0.022 } else { 0.062 };
    sculpt
        .keel(
            &[
                [-0.08, 0.07, 0.055, 0.05],
                [0.02, 0.065, 0.078, 0.07],
                [0.115, 0.04, chin, 0.04],
            ],
            Armour,
        )
        .keel(
            &[[0.03, 0.08, 0.08, 0.014], [0.122, 0.058, chin, 0.012]],
            Glow,
        )
        .when(is_sleek(dye), |it| {
            it.mirrored(|it| {
                it.turned([0.07, 0.08, 0.0], [0, -18, 0], |it| {
                    it.fin(&[[0.04, -0.02], [-0.04, -0.03], [-0.17, 0.11]], 0.018, Trim)
                })
            })
        })
        .when(!is_sleek(dye), |it| {
            it.block([0.0, 0.125, 0.035], [0.17, 0.03, 0.15], Trim)
        })
}

fn lens(sculpt: &mut Sculpt) -> &mut Sculpt {
    let middle = vec3(0.0, 0.06, 0.0);
    sculpt
        .barrel(
            middle,
            &[[-0.07, 0.05], [-0.02, 0.074], [0.07, 0.074]],
            Metal,
        )
        .fine(|it| {
            it.turned(middle + Vec3::Z * 0.07, [90, 0, 0], |it| {
                it.hoop(HERE, [0.066, 0.013], Trim)
            })
        })
        .egg(middle + Vec3::Z * 0.07, [0.054, 0.054, 0.034], Glow)
}

/// Aerials, or for a puppet the crossed bars that its strings hang from.
fn aerials(sculpt: &mut Sculpt, dye: Dye) -> &mut Sculpt {
    if dye != Dye::Puppet {
        return sculpt.each([[0.07, 0.27], [0.11, 0.2]], |it, [x, y]| {
            it.rod([0.06, 0.06, -0.04], [x, y, -0.07], 0.011, Metal)
                .ball([x, y, -0.07], 0.018, Glow)
        });
    }
    sculpt
        .rod([0.0, 0.0, -0.09], [0.0, 0.25, -0.05], 0.014, Metal)
        .turned([0.0, 0.25, -0.03], [0, 0, 8], |it| {
            it.block(HERE, [0.42, 0.026, 0.036], Trim)
                .block(HERE, [0.036, 0.028, 0.24], Trim)
                .mirrored(|it| it.rod([0.195, 0.0, 0.0], [0.17, -0.3, 0.03], 0.005, Glow))
        })
}
