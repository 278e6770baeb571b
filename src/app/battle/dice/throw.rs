//! Dice that tumble in a tray. The throw is simulated first and the faces are labelled afterwards,
//! so each die comes to rest showing the engine's result.
//!
//! The tray has z up and its middle at the origin, and a D6 is 1 across.

use bevy::math::{Isometry3d, Quat, Vec2, Vec3, vec2, vec3};
use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::{
    CoefficientCombineRule, ColliderBuilder, PhysicsWorld, RigidBodyBuilder,
};

use super::shape::DieShape;
use crate::engine::{DiceRow, SeededRng};

/// Half of the tray's width and depth.
pub const TRAY: Vec2 = vec2(4.2, 1.9);
const MOST_DICE: usize = 12;
const IN_A_ROW: usize = 6;
const MOST_STEPS: usize = 150;
/// The share of the time that is for tumbling. In the rest the dice sort themselves.
const TUMBLING: f32 = 0.68;

pub struct Throw {
    pub shape: DieShape,
    pub dice: Vec<Die>,
}

pub struct Die {
    /// The number on each of the shape's faces.
    pub numbers: Vec<u8>,
    pub succeeded: bool,
    path: Vec<Isometry3d>,
    sorted: Isometry3d,
}

impl Throw {
    /// Whether the tray can throw these dice. Other rolls are shown without a throw.
    pub fn fits(row: &DiceRow) -> bool {
        let on_the_die = row
            .faces
            .iter()
            .all(|(number, _)| (1..=row.sides).contains(number));
        matches!(row.sides, 6 | 10) && (1..=MOST_DICE).contains(&row.faces.len()) && on_the_die
    }

    pub fn new(row: &DiceRow, seed: u64) -> Self {
        let shape = if row.sides == 10 {
            DieShape::d10()
        } else {
            DieShape::d6()
        };
        let paths = tumble(&shape, row.faces.len(), &mut SeededRng::for_bot(seed, 0));
        // Successes first, and the highest first among them.
        let mut order: Vec<usize> = (0..paths.len()).collect();
        order.sort_by_key(|&die| {
            let (number, succeeded) = row.faces[die];
            (!succeeded, u8::MAX - number)
        });

        let dice = paths.into_iter().zip(&row.faces).enumerate().map(
            |(die, (path, &(number, succeeded)))| {
                let rest = path.last().map_or(Quat::IDENTITY, |pose| pose.rotation);
                let top = shape.top(rest);
                let place = order.iter().position(|&other| other == die).unwrap_or(0);
                let at = slot(place, row.faces.len())
                    .extend(shape.faces[top].centre.dot(shape.faces[top].normal));
                Die {
                    numbers: shape.numbered(top, number),
                    succeeded,
                    path,
                    sorted: Isometry3d::new(at, shape.squared(top, rest)),
                }
            },
        );
        Self {
            dice: dice.collect(),
            shape,
        }
    }
}

impl Die {
    /// Where the die is. `progress` goes from 0 as it is thrown to 1 when it is sorted.
    pub fn pose(&self, progress: f32) -> Isometry3d {
        let between = |from: Isometry3d, to: Isometry3d, share| {
            Isometry3d::new(
                from.translation.lerp(to.translation, share),
                from.rotation.slerp(to.rotation, share),
            )
        };
        let last = self.path.len() - 1;
        let sorting = Self::sorting(progress);
        let step = (progress / TUMBLING).min(1.0) * last as f32;
        let tumbled = between(
            self.path[step as usize],
            self.path[(step as usize + 1).min(last)],
            step.fract(),
        );
        between(
            tumbled,
            self.sorted,
            sorting * sorting * (3.0 - 2.0 * sorting),
        )
    }

    /// How far the sorting has got, from 0 to 1.
    pub fn sorting(progress: f32) -> f32 {
        ((progress - TUMBLING) / 0.2).clamp(0.0, 1.0)
    }
}

/// Where a die lies once it is sorted, in one row or two.
fn slot(place: usize, count: usize) -> Vec2 {
    let across = count.min(IN_A_ROW) as f32;
    let rows = count.div_ceil(IN_A_ROW) as f32;
    vec2(
        (place % IN_A_ROW) as f32 - (across - 1.0) / 2.0,
        (rows - 1.0) / 2.0 - (place / IN_A_ROW) as f32,
    ) * vec2(1.35, 1.6)
}

/// Each die's poses, until all of them are still.
fn tumble(shape: &DieShape, count: usize, rng: &mut SeededRng) -> Vec<Vec<Isometry3d>> {
    let mut world = PhysicsWorld::new();
    world.gravity = vec3(0.0, 0.0, -45.0);
    // Only the floor has friction, so a die that lands on another slides off.
    let slab = || ColliderBuilder::cuboid(20.0, 20.0, 20.0).restitution(0.35);
    world.insert_collider(
        slab()
            .translation(Vec3::Z * -20.0)
            .friction(0.7)
            .friction_combine_rule(CoefficientCombineRule::Max),
        None,
    );
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        world.insert_collider(
            slab()
                .translation((way * (TRAY + 20.0)).extend(0.0))
                .friction(0.0),
            None,
        );
    }

    let mut random = || Vec3::from_array([(); 3].map(|()| rng.share() as f32 * 2.0 - 1.0));
    let corners: Vec<Vec3> = shape.faces.iter().flat_map(|face| face.corners).collect();
    let bodies = (0..count).filter_map(|die| {
        let start = vec3(
            1.6 * (die / 2 % 3) as f32 - TRAY.x + 0.9,
            1.7 * (die % 2) as f32 - 0.85,
            1.8 + 1.7 * (die / 6) as f32,
        );
        let body = RigidBodyBuilder::dynamic()
            .translation(start)
            .rotation(random() * 3.0)
            .angvel(random() * 14.0);
        let body = body
            .linvel(Vec3::X * 9.0 + random() * 3.0)
            .angular_damping(0.8);
        let collider = ColliderBuilder::convex_hull(&corners)?
            .restitution(0.35)
            .friction(0.0);
        let (handle, _) = world.insert(body, collider);
        Some(handle)
    });
    let bodies: Vec<_> = bodies.collect();

    let mut paths = vec![Vec::new(); bodies.len()];
    for _ in 0..MOST_STEPS {
        world.step();
        let bodies = bodies.iter().map(|&body| &world.bodies[body]);
        for (path, body) in paths.iter_mut().zip(bodies.clone()) {
            path.push(Isometry3d::new(body.translation(), *body.rotation()));
        }
        if bodies
            .into_iter()
            .all(|body| body.linvel().length() + body.angvel().length() < 0.1)
        {
            break;
        }
    }
    paths
}
