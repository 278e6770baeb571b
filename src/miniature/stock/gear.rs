//! Arms with what they hold, and what is worn on the back.

use parry3d::glamx::{Vec3, vec3};

use super::{BONE, Colour, DARK, GLOW, Livery, STEEL, Sculpt, WOOD, machines};
use crate::engine::figure::{Arm, Pack};

pub fn arm(sculpt: &mut Sculpt, arm: Arm, shoulder: Vec3, livery @ Livery { side, cloth }: Livery) {
    let mut fitted = |tool: fn(&mut Sculpt, Vec3, Colour)| {
        let wrist = machines::forearm(sculpt, shoulder, livery);
        tool(sculpt, wrist, side)
    };
    // Positions are measured from the shoulder, with x pointing away from the body.
    let at = |x: f32, y, z| shoulder + vec3(x * shoulder.x.signum(), y, z);
    let hand = match arm {
        Arm::Nothing => return,
        Arm::Fist => return fitted(machines::fist),
        Arm::Drill => return fitted(machines::drill),
        Arm::Rotary => return fitted(machines::rotary),
        Arm::Rail => return fitted(machines::rail),
        Arm::Cleaver => return fitted(machines::cleaver),
        Arm::Buckler => return fitted(machines::buckler),

        Arm::Cannon => None,
        Arm::Hand | Arm::Carbine | Arm::Rifle => Some(at(-0.08, -0.12, 0.2)),
        Arm::Pistol | Arm::Lantern => Some(at(0.06, -0.02, 0.24)),
        Arm::Scythe => Some(at(0.13, 0.14, 0.12)),
        _ => Some(at(0.1, -0.12, 0.14)),
    };
    if let Some(hand) = hand {
        let elbow = shoulder.midpoint(hand) + at(0.05, -0.06, -0.05) - shoulder;
        sculpt
            .bar(&[shoulder, elbow, hand], [0.06, 0.045], cloth)
            .ball(hand, Vec3::splat(0.052), DARK);
    }
    let held = |x, y, z| at(x, y, z) - shoulder + hand.unwrap_or(shoulder);
    match arm {
        Arm::Nothing
        | Arm::Hand
        | Arm::Fist
        | Arm::Drill
        | Arm::Rotary
        | Arm::Rail
        | Arm::Cleaver
        | Arm::Buckler => sculpt,
        Arm::Pistol => sculpt.block(held(0.0, 0.045, 0.06), vec3(0.06, 0.06, 0.2), STEEL),
        Arm::Carbine => sculpt
            .block(held(0.0, 0.04, 0.02), vec3(0.08, 0.1, 0.3), DARK)
            .limb(
                held(0.0, 0.05, 0.15),
                held(0.0, 0.05, 0.3),
                [0.035; 2],
                STEEL,
            ),
        Arm::Rifle => sculpt
            .limb(
                held(0.0, -0.06, -0.24),
                held(0.0, 0.08, 0.06),
                [0.05, 0.04],
                WOOD,
            )
            .limb(
                held(0.0, 0.08, 0.06),
                held(0.0, 0.23, 0.38),
                [0.028, 0.022],
                STEEL,
            ),
        Arm::Cannon => sculpt
            .limb(
                held(0.03, -0.05, -0.14),
                held(0.0, -0.04, 0.14),
                [0.101; 2],
                DARK,
            )
            .limb(
                held(0.0, -0.04, 0.14),
                held(0.0, -0.02, 0.44),
                [0.055, 0.07],
                STEEL,
            ),
        Arm::Blade => sculpt.limb(
            held(0.0, 0.03, 0.02),
            held(0.06, 0.34, 0.2),
            [0.045, 0.0],
            STEEL,
        ),
        Arm::Lance => sculpt
            .limb(
                held(0.0, -0.14, -0.3),
                held(-0.1, 0.1, 0.26),
                [0.022; 2],
                WOOD,
            )
            .limb(
                held(-0.1, 0.1, 0.26),
                held(-0.13, 0.17, 0.42),
                [0.05, 0.0],
                STEEL,
            ),
        Arm::Staff => sculpt
            .limb(
                held(0.0, 0.0, 0.0).with_y(0.08),
                held(0.0, 0.46, 0.0),
                [0.022; 2],
                WOOD,
            )
            .ball(held(0.0, 0.5, 0.0), Vec3::splat(0.075), GLOW),
        Arm::Shield => sculpt
            .block(held(-0.22, -0.06, 0.14), vec3(0.5, 0.56, 0.06), STEEL)
            .limb(
                held(-0.22, -0.02, 0.16),
                held(-0.22, -0.02, 0.2),
                [0.16, 0.13],
                side,
            ),
        Arm::Claw => sculpt.both_sides(|sculpt, y| {
            sculpt.bar(
                &[
                    held(0.0, 0.0, 0.0),
                    held(0.0, 0.1 * y, 0.12),
                    held(-0.03, 0.02 * y, 0.26),
                ],
                [0.075, 0.0],
                STEEL,
            )
        }),
        Arm::Scythe => sculpt.bar(
            &[
                held(0.0, 0.0, 0.0),
                held(0.02, -0.06, 0.18),
                held(-0.03, -0.38, 0.27),
            ],
            [0.06, 0.0],
            BONE,
        ),
        Arm::Whip => sculpt.bar(
            &[
                held(0.0, 0.0, 0.0),
                held(0.06, 0.24, 0.04),
                held(0.12, 0.36, -0.1),
                held(0.14, 0.2, -0.26),
                held(0.12, -0.1, -0.24),
            ],
            [0.03, 0.015],
            WOOD,
        ),
        Arm::Lantern => sculpt
            .limb(
                held(0.0, -0.1, 0.0),
                held(0.0, -0.02, 0.0),
                [0.08, 0.0],
                DARK,
            )
            .ball(held(0.0, -0.15, 0.0), Vec3::splat(0.08), GLOW),
    };
}

pub fn pack(sculpt: &mut Sculpt, pack: Pack, back: Vec3, Livery { side, cloth }: Livery) {
    let at = |x, y, z| back + vec3(x, y, z);
    match pack {
        Pack::Nothing => sculpt,
        Pack::Crate => sculpt
            .block(at(0.0, 0.02, -0.09), vec3(0.32, 0.3, 0.2), WOOD)
            .limb(at(-0.2, 0.2, -0.09), at(0.2, 0.2, -0.09), [0.06; 2], BONE),
        Pack::Missiles => machines::missiles(sculpt, back, side),
        Pack::Mortar => machines::mortar(sculpt, back, side),
        Pack::Fins => machines::fins(sculpt, back, side),
        Pack::Dish => machines::dish(sculpt, back, side),
        Pack::Tanks => sculpt.both_sides(|sculpt, x| {
            sculpt
                .limb(
                    at(0.09 * x, -0.14, -0.07),
                    at(0.09 * x, 0.14, -0.07),
                    [0.085; 2],
                    STEEL,
                )
                .ball(at(0.09 * x, 0.14, -0.07), Vec3::splat(0.085), side)
        }),
        Pack::Stacks => sculpt.both_sides(|sculpt, x| {
            sculpt
                .limb(
                    at(0.11 * x, -0.08, -0.03),
                    at(0.14 * x, 0.34, -0.08),
                    [0.045, 0.07],
                    DARK,
                )
                .ball(at(0.14 * x, 0.34, -0.08), vec3(0.05, 0.03, 0.05), GLOW)
        }),
        Pack::Banner => sculpt
            .limb(at(0.0, -0.1, -0.03), at(0.0, 0.54, -0.06), [0.02; 2], WOOD)
            .sheet(
                &[
                    at(0.0, 0.54, -0.06),
                    at(0.36, 0.5, -0.16),
                    at(0.36, 0.34, -0.16),
                    at(0.0, 0.32, -0.05),
                ],
                side,
            ),
        Pack::Cape => sculpt.both_sides(|sculpt, x| {
            sculpt.sheet(
                &[
                    at(0.0, 0.12, -0.02),
                    at(0.18 * x, 0.1, 0.03),
                    at(0.32 * x, -0.44, -0.16),
                    at(0.0, -0.46, -0.28),
                ],
                cloth,
            )
        }),
        Pack::Wings => sculpt.both_sides(|sculpt, x| {
            sculpt
                .sheet(
                    &[
                        at(0.03 * x, 0.0, 0.08),
                        at(0.34 * x, 0.2, 0.3),
                        at(0.54 * x, 0.28, 0.08),
                        at(0.36 * x, 0.16, -0.06),
                    ],
                    side,
                )
                .sheet(
                    &[
                        at(0.03 * x, -0.01, 0.0),
                        at(0.4 * x, 0.12, -0.1),
                        at(0.36 * x, 0.08, -0.3),
                        at(0.14 * x, 0.0, -0.24),
                    ],
                    BONE,
                )
        }),
        Pack::Kite => sculpt
            .limb(back, at(0.0, 0.42, 0.08), [0.02; 2], WOOD)
            .both_sides(|sculpt, x| {
                let nose = at(0.0, 0.5, 0.42);
                let tail = at(0.0, 0.38, -0.16);
                sculpt
                    .sheet(&[nose, at(0.22 * x, 0.37, -0.22), tail], cloth)
                    .sheet(
                        &[nose, at(0.52 * x, 0.34, -0.2), at(0.22 * x, 0.37, -0.22)],
                        side,
                    )
            }),
        Pack::Rotors => sculpt.both_sides(|sculpt, x| {
            for along in [-0.2, 0.28] {
                let hub = at(0.24 * x, 0.08, along);
                sculpt
                    .limb(back, hub, [0.025; 2], DARK)
                    .limb(hub, hub + Vec3::Y * 0.02, [0.17; 2], BONE)
                    .ball(hub, Vec3::splat(0.045), DARK);
            }
            sculpt
        }),
        Pack::Balloon => sculpt
            .ball(at(0.0, 0.64, 0.0), vec3(0.44, 0.36, 0.44), side)
            .ball(at(0.0, 0.64, 0.0), vec3(0.2, 0.375, 0.46), cloth)
            .both_sides(|sculpt, x| {
                sculpt
                    .limb(
                        at(0.16 * x, 0.0, 0.12),
                        at(0.28 * x, 0.46, 0.16),
                        [0.012; 2],
                        DARK,
                    )
                    .limb(
                        at(0.16 * x, 0.0, -0.12),
                        at(0.28 * x, 0.46, -0.16),
                        [0.012; 2],
                        DARK,
                    )
            }),
        Pack::Spikes => sculpt.both_sides(|sculpt, x| {
            for (along, out) in [(0.1, 0.1), (-0.04, 0.17), (-0.18, 0.09)] {
                sculpt.limb(
                    at(out * x, -0.08, along),
                    at(1.7 * out * x, 0.2, along * 1.3 - 0.06),
                    [0.07, 0.0],
                    cloth,
                );
            }
            sculpt
        }),
        Pack::Tail => sculpt.bar(
            &[
                at(0.0, -0.1, -0.04),
                at(0.0, -0.1, -0.26),
                at(0.03, 0.06, -0.38),
                at(0.06, 0.24, -0.32),
            ],
            [0.07, 0.01],
            cloth,
        ),
        Pack::Reeds => sculpt.both_sides(|sculpt, x| {
            for (out, height) in [(0.05, 0.44), (0.16, 0.36), (0.27, 0.24)] {
                let tip = at(out * x, height, -0.1);
                sculpt
                    .limb(at(0.0, -0.1, -0.02), tip, [0.018; 2], cloth)
                    .ball(tip, vec3(0.03, 0.06, 0.03), WOOD);
            }
            sculpt
        }),
    };
}
