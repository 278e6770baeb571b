//! How a figure stands in each pose, and where it holds its weapons.

use parry3d::glamx::Vec3;

use crate::engine::figure::{Dye, Pose};

pub struct Stance {
    /// Where the right foot and the left foot are.
    pub feet: [[f32; 3]; 2],
    /// How far the hip sinks.
    pub crouch: f32,
    /// How far the torso leans forwards and turns left, and the head turns left, in degrees.
    pub lean: i16,
    pub twist: i16,
    pub gaze: i16,
    /// The right hand and the left hand, when each holds its own thing.
    pub hands: [Hold; 2],
    /// The right hand on a weapon that takes both, unless the pose leaves the left one free.
    pub both_hands: Option<Hold>,
}

#[derive(Clone, Copy)]
pub struct Hold {
    /// From midway between the shoulders.
    pub at: Vec3,
    /// The way that a gun points.
    pub aim: Vec3,
    /// The way that a blade points.
    pub raise: Vec3,
}

fn hold(at: [f32; 3], aim: [f32; 3], raise: [f32; 3]) -> Hold {
    Hold {
        at: at.into(),
        aim: aim.into(),
        raise: raise.into(),
    }
}

fn both_hands(at: [f32; 3], aim: [f32; 3]) -> Option<Hold> {
    Some(hold(at, aim, aim))
}

impl Stance {
    /// A pose with the bearing of a dye's people.
    pub fn new(pose: Pose, dye: Dye) -> Self {
        let mut stance = Self::of(pose);
        let (stride, crouch, lean, lift) = match dye {
            // Drilled to stand tall, with weapons held high.
            Dye::Corporate => (0.72, -0.4 * stance.crouch, -6, 0.045),
            Dye::Raider => (1.15, 0.035, 8, -0.02),
            // Slumped, and hung by the wrists.
            Dye::Puppet => (0.9, 0.015, 11, 0.03),
            _ => return stance,
        };
        stance.crouch += crouch;
        stance.lean += lean;
        for foot in &mut stance.feet {
            *foot = foot.map(|along| along * stride);
        }
        for hold in stance.hands.iter_mut().chain(&mut stance.both_hands) {
            hold.at.y = (hold.at.y + lift).min(hold.at.y.max(-0.05));
        }
        stance
    }

    fn of(pose: Pose) -> Self {
        match pose {
            Pose::Ready => Self {
                feet: [[-0.14, 0.0, -0.04], [0.14, 0.0, 0.05]],
                crouch: 0.01,
                lean: 2,
                twist: -10,
                gaze: -8,
                hands: [
                    hold([-0.26, -0.19, 0.12], [-0.1, -0.1, 1.0], [-0.4, 0.8, 0.5]),
                    hold([0.25, -0.21, 0.12], [0.2, -0.3, 1.0], [0.5, 0.5, 0.7]),
                ],
                both_hands: both_hands([-0.09, -0.2, 0.15], [0.85, 0.38, 0.36]),
            },
            Pose::Aim => Self {
                feet: [[-0.13, 0.0, -0.15], [0.11, 0.0, 0.14]],
                crouch: 0.025,
                lean: 7,
                twist: -32,
                gaze: 0,
                hands: [
                    hold([-0.15, 0.0, 0.22], [0.0, 0.0, 1.0], [-0.1, 0.45, 0.9]),
                    hold([0.25, -0.19, 0.1], [0.3, -0.5, 0.8], [0.6, -0.4, 0.6]),
                ],
                both_hands: both_hands([-0.085, -0.055, 0.12], [0.03, 0.02, 1.0]),
            },
            Pose::Advance => Self {
                feet: [[-0.1, 0.0, 0.17], [0.1, 0.025, -0.19]],
                crouch: 0.03,
                lean: 10,
                twist: -16,
                gaze: 12,
                hands: [
                    hold([-0.25, -0.22, -0.03], [-0.1, -0.2, 1.0], [-0.45, -0.1, 0.9]),
                    hold([0.21, -0.12, 0.21], [0.1, 0.1, 1.0], [0.3, 0.9, 0.4]),
                ],
                both_hands: both_hands([-0.11, -0.2, 0.1], [0.5, -0.16, 0.85]),
            },
            Pose::Charge => Self {
                feet: [[-0.12, 0.09, -0.28], [0.11, 0.0, 0.16]],
                crouch: 0.04,
                lean: 20,
                twist: -18,
                gaze: 0,
                hands: [
                    hold([-0.31, 0.06, 0.0], [-0.2, 0.3, 1.0], [-0.35, 0.5, -0.8]),
                    hold([0.24, -0.13, 0.19], [0.2, 0.0, 1.0], [0.8, 0.2, 0.5]),
                ],
                both_hands: both_hands([-0.11, -0.18, 0.11], [0.62, 0.66, 0.42]),
            },
            Pose::Brace => Self {
                feet: [[-0.21, 0.0, -0.1], [0.2, 0.0, 0.11]],
                crouch: 0.06,
                lean: 8,
                twist: -24,
                gaze: 0,
                hands: [
                    hold([-0.3, -0.12, 0.08], [0.0, 0.05, 1.0], [-0.5, 0.85, 0.1]),
                    hold([0.17, -0.15, 0.24], [0.1, 0.0, 1.0], [0.6, 0.7, 0.4]),
                ],
                both_hands: both_hands([-0.13, -0.22, 0.08], [0.16, 0.12, 1.0]),
            },
            Pose::Command => Self {
                feet: [[-0.13, 0.0, 0.1], [0.15, 0.0, -0.06]],
                crouch: 0.0,
                lean: -4,
                twist: 14,
                gaze: -18,
                hands: [
                    hold([-0.31, -0.03, 0.15], [0.1, 0.65, 0.75], [-0.5, 0.8, 0.1]),
                    hold([0.25, -0.24, 0.02], [0.3, -0.8, 0.5], [0.6, -0.6, 0.5]),
                ],
                both_hands: None,
            },
            Pose::Stalk => Self {
                feet: [[-0.17, 0.0, 0.16], [0.17, 0.04, -0.17]],
                crouch: 0.1,
                lean: 24,
                twist: -6,
                gaze: -25,
                hands: [
                    hold([-0.22, -0.12, 0.2], [-0.3, -0.1, 1.0], [-0.7, 0.2, 0.7]),
                    hold([0.33, -0.16, -0.05], [0.6, -0.4, 0.6], [0.7, -0.2, -0.6]),
                ],
                both_hands: both_hands([-0.07, -0.16, 0.13], [0.8, -0.22, 0.55]),
            },
            Pose::Rally => Self {
                feet: [[-0.17, 0.0, -0.1], [0.13, 0.0, 0.14]],
                crouch: 0.02,
                lean: -3,
                twist: -22,
                gaze: 24,
                hands: [
                    hold([-0.26, -0.23, 0.02], [0.1, -0.25, 1.0], [-0.7, -0.4, 0.5]),
                    hold([0.3, 0.15, 0.12], [0.3, 0.5, 0.8], [0.5, 0.2, -0.8]),
                ],
                both_hands: None,
            },
            Pose::Sentry => Self {
                feet: [[-0.095, 0.0, 0.0], [0.11, 0.0, 0.03]],
                crouch: -0.005,
                lean: -2,
                twist: 4,
                gaze: 22,
                hands: [
                    hold(
                        [-0.27, -0.21, 0.14],
                        [-0.14, 0.85, -0.45],
                        [-0.1, 1.0, -0.1],
                    ),
                    hold([0.25, -0.22, 0.11], [0.2, -0.4, 1.0], [0.3, 0.9, 0.3]),
                ],
                both_hands: None,
            },
        }
    }
}

/// The knee or elbow of a limb whose two bones are each `bone` long, and which bends towards `way`.
pub fn bend(root: Vec3, end: Vec3, bone: f32, way: Vec3) -> Vec3 {
    let slack = bone * bone - root.distance_squared(end) / 4.0;
    let out = way.reject_from(end - root).normalize_or_zero();
    root.midpoint(end) + out * slack.max(0.0003).sqrt()
}
