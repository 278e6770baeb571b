//! Blows in hand-to-hand, and what is seen of a model that is hurt or destroyed.

use bevy::prelude::*;

use super::particles::{EMBER, FLAME, SMOKE, SOOT, Sparks, during, dust, fading, glint, wisp};
use crate::app::table::Flash;
use crate::app::table::effects::Sprites;

/// The arc of a blade across the target, and sparks where it lands.
pub fn strike(sprites: &mut Sprites, size: f32, progress: f32) {
    const PARTS: u8 = 12;
    let lands = Flash::BLOW_LANDS as f32;
    if let Some(age) = during(progress, lands - 0.15, lands + 0.35) {
        let swept = (age * 2.5).min(1.0);
        // The arc is brought forward, so that the two models do not hide it.
        let front = sprites.towards_eye(Vec3::ZERO, 0.7 * size);
        let point = |part: u8| {
            let share = swept * f32::from(part) / f32::from(PARTS);
            let on_arc = Vec2::from_angle(1.9 - 2.3 * share) - Vec2::splat(0.5);
            (sprites.beside(front, on_arc * 0.8 * size), share)
        };
        let points: Vec<_> = (0..=PARTS).map(point).collect();
        for pair in points.windows(2) {
            let [(from, first), (to, second)] = [pair[0], pair[1]];
            let width = size * (0.02 + 0.6 * first * (1.0 - first));
            let light = |share: f32| Color::WHITE.with_alpha(fading(age) * share / swept.max(0.01));
            sprites.streak([from, to], width, [first, second].map(light));
        }
    }
    if let Some(age) = during(progress, lands, 1.0) {
        let sparks = Sparks {
            at: Vec3::ZERO,
            drift: Vec3::ZERO,
            reach: 0.9 * size,
            count: 12,
            tint: FLAME,
        };
        sparks.draw(sprites, age);
    }
    if let Some(age) = during(progress, lands, lands + 0.3) {
        glint(sprites, Vec3::ZERO, 0.4 * size, age, FLAME);
    }
}

pub fn hit(sprites: &mut Sprites, way: Vec3, size: f32, progress: f32) {
    let chest = Vec3::Y * 0.6 * size;
    wisp(sprites, chest, 0.5 * size, progress, SOOT.with_alpha(0.45));
    if let Some(age) = during(progress, 0.0, 0.85) {
        let sparks = Sparks {
            at: chest,
            drift: way * 0.7,
            reach: 1.1 * size,
            count: 20,
            tint: EMBER,
        };
        sparks.draw(sprites, age);
    }
    if let Some(age) = during(progress, 0.0, 0.35) {
        glint(sprites, chest, 0.6 * size, age, EMBER.mix(&FLAME, 0.3));
    }
}

/// The dust that a destroyed model raises where it falls, and in which it is taken away.
pub fn downfall(sprites: &mut Sprites, way: Vec3, size: f32, progress: f32) {
    if let Some(age) = during(progress, Flash::MODEL_FALLS as f32, 1.0) {
        let middle = way * 0.7 * size;
        dust(sprites, middle, 1.3 * size, age);
        wisp(sprites, middle, 0.8 * size, age, SMOKE.with_alpha(0.5));
    }
}
