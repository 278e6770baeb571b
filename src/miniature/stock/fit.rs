//! Fits a sculpt to a body: exactly as tall, and over its base or nearly so.

use parry3d::glamx::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::Sculpt;
use crate::geometry::Body;

/// On a long base a figure is stretched from front to back, but by no more than this.
const MOST_STRETCH: f32 = 1.7;
/// How much wider than its room a figure may be before its extremities are drawn in.
const MOST_FORESHORTENED: f32 = 1.3;
/// The height in a sculpt up to which a wide stance is drawn in.
const LEG_HEIGHT: f32 = 0.4;

/// How a kind of figure fills its base.
#[derive(Clone, Copy)]
pub struct Room {
    /// How far it may reach from the middle, as a share of the base's width.
    reach: f32,
    /// How far from the middle its feet may be, as a share of the base's width.
    footing: f32,
    /// The least and the most that it is widened by, compared with its height.
    widening: [f32; 2],
}

impl Room {
    pub const PERSON: Self = Self {
        reach: 0.62,
        footing: 0.45,
        widening: [1.05, 1.16],
    };
    pub const CREATURE: Self = Self {
        reach: 0.6,
        footing: 0.45,
        widening: [0.92, 1.4],
    };
    pub const VEHICLE: Self = Self {
        reach: 0.54,
        footing: 0.5,
        widening: [0.75, 1.4],
    };
    pub const BUILDING: Self = Self {
        reach: 0.47,
        footing: 0.47,
        widening: [0.0, f32::MAX],
    };
    pub const MARKER: Self = Self {
        reach: 0.5,
        footing: 0.5,
        widening: [0.0, f32::MAX],
    };
}

pub struct Fit {
    /// The point of the sculpt that goes on the middle of the floor.
    foot: Vec3,
    scale: Vec3,
    floor: f32,
    /// How far the sculpt reaches from its middle, and how far it may, both at its own scale.
    reach: f32,
    allowed: f32,
    /// What its stance is narrowed by at the floor, to keep its feet on the base.
    tuck: f32,
}

impl Fit {
    /// `floor` is the height in inches that the figure stands at.
    pub fn new(sculpt: &Sculpt, room: Room, body: Body, floor: f32) -> Self {
        let low = sculpt.points().fold(Vec3::MAX, Vec3::min);
        let high = sculpt.points().fold(Vec3::MIN, Vec3::max);
        // A figure that aims a long gun stands back on its base.
        let middle = vec2(0.0, (0.3 * (low.z + high.z)).clamp(-0.1, 0.1));
        let distances = sculpt.points().map(|at| at.xz().distance(middle));
        let reach = distances.fold(f32::EPSILON, f32::max);

        let width = body.shape().width().as_inches() as f32;
        let length = body.shape().length().as_inches() as f32;
        let lowest = low.y.max(0.0);
        let upwards = (body.height.as_inches() as f32 - floor) / (high.y - lowest);
        let filling = room.reach * width / reach;
        let [least, most] = room.widening.map(|share| share * upwards.max(f32::EPSILON));
        let across = filling.max(least).min(most);
        let across = across.min(MOST_FORESHORTENED * filling);
        let feet = sculpt.points().filter(|at| at.y < lowest + 0.04);
        let stance = feet
            .map(|at| at.xz().distance(middle))
            .fold(f32::EPSILON, f32::max);
        let tuck = (room.footing * width / (stance * across)).min(1.0);
        Self {
            tuck,
            foot: vec3(middle.x, lowest, middle.y),
            scale: vec3(across, upwards, across * (length / width).min(MOST_STRETCH)),
            floor,
            reach,
            allowed: reach * filling / across,
        }
    }

    pub fn place(&self, at: Vec3) -> Vec3 {
        let at = at - self.foot;
        let rise = (at.y / LEG_HEIGHT).clamp(0.0, 1.0);
        let plan = self.drawn_in(at.xz()) * (self.tuck + (1.0 - self.tuck) * rise);
        vec3(plan.x, at.y, plan.y) * self.scale + Vec3::Y * self.floor
    }

    /// Shortens only what sticks out, so that a long weapon does not make its bearer thin.
    fn drawn_in(&self, plan: Vec2) -> Vec2 {
        let core = 0.5 * self.allowed;
        let distance = plan.length();
        if self.reach <= self.allowed || distance <= core {
            return plan;
        }
        let beyond = ((distance - core) / (self.reach - core)).min(1.0);
        plan * (core + beyond * (self.allowed - core)) / distance
    }
}
