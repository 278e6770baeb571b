//! A shot, from the muzzle: the flash, the round on its way, and its arrival. Whether it does harm
//! is not known until the dice have been thrown, so the arrival is slight.

use bevy::prelude::*;

use super::particles::{EMBER, FLAME, SMOKE, Sparks, WHITE_HOT, during, fading, glint, wisp};
use crate::app::table::effects::{Gun, Shape, Sprites};

const BEAM: Color = Color::srgb(0.35, 0.85, 1.0);
const VENOM: Color = Color::srgb(0.62, 0.86, 0.22);

pub fn draw(sprites: &mut Sprites, gun: Gun, to: Vec3, size: f32, progress: f32) {
    for (round, &fired) in gun.rounds().iter().enumerate() {
        let since = progress - fired as f32;
        // The rounds of a burst do not all go to one spot.
        let stray = Quat::from_rotation_x(round as f32 * 2.4) * Vec3::Y * 0.12 * size;
        match gun {
            Gun::Pistol | Gun::Automatic => bullet(sprites, to + stray, 0.8 * size, since),
            Gun::Rifle => bullet(sprites, to, 1.1 * size, since),
            Gun::Cannon => bullet(sprites, to, 1.4 * size, since),
            Gun::Beam => beam(sprites, to, size, since),
            Gun::Spit => spit(sprites, to, size, since),
        }
    }
}

fn bullet(sprites: &mut Sprites, to: Vec3, size: f32, since: f32) {
    const FLIGHT: f32 = 0.2;
    let way = to.normalize_or_zero();
    if let Some(age) = during(since, 0.04, 0.46) {
        let smoke = SMOKE.with_alpha(0.35);
        wisp(sprites, way * 0.3 * size, 0.4 * size, age, smoke);
    }
    // The trail stays for a moment, so that even at a few frames a second it is plain who shot whom.
    if let Some(age) = during(since, 0.0, 0.46) {
        let head = to * (since / FLIGHT).min(1.0);
        let trail = [0.12, 0.55].map(|opacity| FLAME.with_alpha(opacity * (1.0 - age)));
        sprites.streak([Vec3::ZERO, head], 0.055 * size, trail);
    }
    if let Some(age) = during(since, 0.0, FLIGHT) {
        let ends = [to * (age - 0.3).max(0.0), to * age];
        sprites.streak(ends, 0.2 * size, [EMBER.with_alpha(0.0), FLAME]);
        sprites.streak(ends, 0.08 * size, [FLAME.with_alpha(0.0), WHITE_HOT]);
        sprites.spot(Shape::Glow, ends[1], 0.2 * size, 0.0, WHITE_HOT);

        let jet = [Vec3::ZERO, way * size * (1.0 - 0.5 * age)];
        let flame = [FLAME.with_alpha(fading(age)), EMBER.with_alpha(0.0)];
        sprites.streak(jet, 0.26 * size, flame);
        glint(sprites, way * 0.15 * size, 0.42 * size, age, FLAME);
    }
    if let Some(age) = during(since, FLIGHT, 0.46) {
        arrival(sprites, to, size, age, FLAME);
    }
}

fn arrival(sprites: &mut Sprites, at: Vec3, size: f32, age: f32, tint: Color) {
    let sparks = Sparks {
        at,
        drift: -at.normalize_or_zero() * 0.7,
        reach: 0.55 * size,
        count: 7,
        tint,
    };
    sparks.draw(sprites, age);
    glint(sprites, at, 0.24 * size, age, tint);
}

fn beam(sprites: &mut Sprites, to: Vec3, size: f32, since: f32) {
    if let Some(age) = during(since, -0.25, 0.0) {
        let gathering = BEAM.with_alpha(age);
        sprites.spot(Shape::Glow, Vec3::ZERO, 0.45 * size * age, 0.0, gathering);
    }
    let Some(age) = during(since, 0.0, 0.7) else {
        return;
    };
    let ends = [Vec3::ZERO, to * (age * 8.0).min(1.0)];
    let width = size * (1.0 - 0.8 * age);
    sprites.streak(ends, 0.3 * width, [BEAM.with_alpha(0.8 * fading(age)); 2]);
    let core = Color::WHITE.with_alpha(fading(age));
    sprites.streak(ends, 0.1 * width, [core; 2]);
    glint(sprites, Vec3::ZERO, 0.4 * size, age, BEAM);
    if let Some(age) = during(age, 0.125, 1.0) {
        arrival(sprites, to, 1.4 * size, age, BEAM);
    }
}

fn spit(sprites: &mut Sprites, to: Vec3, size: f32, since: f32) {
    const FLIGHT: f32 = 0.4;
    let lob = |share: f32| to * share + Vec3::Y * to.length() * 0.45 * share * (1.0 - share);
    for drop in (0..6).rev() {
        let lag = drop as f32 * 0.025;
        if let Some(age) = during(since, lag, lag + FLIGHT) {
            let radius = 0.17 * size / (1.0 + 0.45 * drop as f32);
            let halo = VENOM.with_alpha(0.4);
            sprites.spot(Shape::Glow, lob(age), 2.4 * radius, 0.0, halo);
            sprites.spot(Shape::Drop, lob(age), radius, 0.0, VENOM);
        }
    }
    if let Some(age) = during(since, FLIGHT, 0.75) {
        wisp(sprites, to, 0.55 * size, age, VENOM.with_alpha(0.6));
        arrival(sprites, to, size, age, VENOM);
    }
}
