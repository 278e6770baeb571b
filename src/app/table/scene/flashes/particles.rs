//! The colours, the curves and the sprays that the effects are made of.

use bevy::prelude::*;

use crate::app::table::effects::{Shape, Sprites, scatter};

pub const WHITE_HOT: Color = Color::srgb(1.0, 0.98, 0.88);
pub const FLAME: Color = Color::srgb(1.0, 0.76, 0.22);
pub const EMBER: Color = Color::srgb(0.96, 0.36, 0.07);
pub const SOOT: Color = Color::srgb(0.2, 0.18, 0.17);
pub const SMOKE: Color = Color::srgb(0.8, 0.8, 0.8);
const DUST: Color = Color::srgb(0.8, 0.73, 0.61);

/// How far `progress` is between two moments, from 0 to 1, unless it is outside them.
pub fn during(progress: f32, from: f32, to: f32) -> Option<f32> {
    Some((progress - from) / (to - from)).filter(|share| (0.0..1.0).contains(share))
}

/// Goes from 0 to 1 fast at first, as something does that the air slows down.
pub fn burst(age: f32) -> f32 {
    1.0 - (1.0 - age).powi(3)
}

/// Goes from 1 to 0, slowly at first.
pub fn fading(age: f32) -> f32 {
    1.0 - age * age
}

/// A brief star of light in a halo.
pub fn glint(sprites: &mut Sprites, at: Vec3, radius: f32, age: f32, tint: Color) {
    let halo = tint.with_alpha(0.7 * fading(age));
    sprites.spot(Shape::Glow, at, radius * 1.7, 0.0, halo);
    let radius = radius * (1.0 - 0.5 * age);
    let star = tint.mix(&WHITE_HOT, 0.35).with_alpha(fading(age));
    sprites.spot(Shape::Star, at, radius * 1.25, age, star);
    let core = WHITE_HOT.with_alpha(fading(age));
    sprites.spot(Shape::Star, at, radius * 0.75, 0.6 - age, core);
}

/// Sparks that fly out and fall.
pub struct Sparks {
    pub at: Vec3,
    /// The way that most of them go, or zero.
    pub drift: Vec3,
    pub reach: f32,
    pub count: i32,
    pub tint: Color,
}

impl Sparks {
    pub fn draw(&self, sprites: &mut Sprites, age: f32) {
        let width = 0.035 + 0.018 * self.reach;
        for (way, [speed, lift, life]) in scatter(self.count) {
            let Some(age) = during(age, 0.0, 0.55 + 0.45 * life) else {
                continue;
            };
            let thrown = (way + self.drift) * (0.35 + 0.65 * speed) + Vec3::Y * lift;
            let at = |age: f32| {
                self.at + (thrown * burst(age) - Vec3::Y * 0.45 * age * age) * self.reach
            };
            let head = WHITE_HOT.mix(&self.tint, age).with_alpha(fading(age));
            let ends = [at((age - 0.22).max(0.0)), at(age)];
            sprites.streak(ends, width, [self.tint.with_alpha(0.0), head]);
        }
    }
}

/// A low ring of dust that rolls outwards.
pub fn dust(sprites: &mut Sprites, at: Vec3, reach: f32, age: f32) {
    let opacity = 0.62 * (1.0 - age) * (age * 10.0).min(1.0);
    for (way, [out, size, turn]) in scatter(13) {
        let distance = reach * (0.3 + (0.45 + 0.25 * out) * burst(age));
        let radius = reach * (0.12 + (0.1 + 0.12 * size) * burst(age));
        let place = at + way * distance + Vec3::Y * radius * 0.5;
        let colour = DUST.with_alpha(opacity);
        sprites.spot(Shape::Puff, place, radius, turn - 0.5 + age, colour);
    }
}

/// A few puffs that rise and thin out.
pub fn wisp(sprites: &mut Sprites, at: Vec3, size: f32, age: f32, colour: Color) {
    let opacity = colour.alpha() * (1.0 - age) * (age * 6.0).min(1.0);
    for (way, [out, rise, turn]) in scatter(4) {
        let drift = way * 0.5 * out * burst(age) + Vec3::Y * (0.3 + rise) * age;
        let radius = size * (0.35 + 0.45 * burst(age));
        let colour = colour.with_alpha(opacity);
        sprites.spot(Shape::Puff, at + drift * size, radius, turn - age, colour);
    }
}
