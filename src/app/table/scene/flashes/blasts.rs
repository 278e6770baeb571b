//! Each kind of blast, from its middle on the table.

use bevy::prelude::*;

use super::particles::{
    EMBER, FLAME, SMOKE, SOOT, Sparks, WHITE_HOT, burst, during, dust, fading, glint,
};
use crate::app::figures::colour;
use crate::app::table::effects::{Shape, Sprites, scatter};
use crate::app::theme;
use crate::engine::Icon;
use crate::render::patterns::hash;

/// Just clear of the table.
const GROUND: Vec3 = vec3(0.0, 0.06, 0.0);
/// A blast's radius is measured from the edge of a marker of this radius. Inches.
const MARKER: f32 = 0.5;
/// A wider blast is drawn as several of about this radius, as a barrage is.
const WIDEST_FIREBALL: f32 = 3.6;

pub fn draw(sprites: &mut Sprites, kind: Icon, radius: f32, progress: f32) {
    let tint = colour(theme::hazard(kind));
    let reach = radius + MARKER;
    shock_ring(sprites, reach, progress, tint);
    match kind {
        Icon::Stun => discharge(sprites, reach, progress, tint),
        Icon::Sticky => splash(sprites, reach, progress, tint),
        Icon::Smoke => smoke_burst(sprites, radius, progress),
        _ if reach <= WIDEST_FIREBALL => explosion(sprites, Vec3::ZERO, reach, progress),
        _ => {
            for (shell, (way, [out, ..])) in scatter(4).enumerate() {
                let lands = 0.1 * shell as f32;
                let at = way * reach * (0.2 + 0.3 * out);
                if let Some(age) = during(progress, lands, lands + 0.7) {
                    explosion(sprites, at, (0.55 * reach).min(WIDEST_FIREBALL), age);
                }
            }
        }
    }
}

/// The front, which stops exactly at the blast's edge.
fn shock_ring(sprites: &mut Sprites, reach: f32, progress: f32, tint: Color) {
    let radius = reach * burst((progress / 0.5).min(1.0));
    let opacity = fading(progress);
    let wake = 0.18 * radius;
    sprites.ring(GROUND, radius - wake, wake, tint.with_alpha(0.3 * opacity));
    let front = WHITE_HOT.mix(&tint, burst(progress)).with_alpha(opacity);
    sprites.ring(GROUND, radius, 0.13, front);
}

fn explosion(sprites: &mut Sprites, at: Vec3, reach: f32, progress: f32) {
    let scorch = SOOT.darker(0.1).with_alpha(0.75 * fading(progress));
    sprites.stain(Shape::Puff, at + GROUND, 0.6 * reach, scorch);
    if let Some(age) = during(progress, 0.0, 0.5) {
        let light = FLAME.with_alpha(0.7 * (1.0 - age));
        sprites.stain(Shape::Glow, at + GROUND, 1.2 * reach, light);
    }
    dust(sprites, at, reach, progress);

    // The puffs that are drawn last are the innermost, and cool last.
    const PUFFS: i32 = 16;
    for (index, (way, [rise, size, turn])) in scatter(PUFFS).enumerate() {
        let depth = index as f32 / PUFFS as f32;
        let spread = way * 0.42 * (1.0 - depth) + Vec3::Y * (0.12 + 0.3 * rise);
        let lift = Vec3::Y * (0.2 + 0.5 * rise) * progress * progress;
        let place = at + (spread * burst(progress) + lift) * reach;
        let radius = reach * (0.1 + (0.17 + 0.1 * size) * burst((progress * 1.6).min(1.0)));
        let cooled = progress * (3.0 - 1.7 * depth) + 0.22 * (1.0 - depth);
        let colour = fire(cooled).with_alpha(1.0 - progress.powi(3));
        sprites.spot(Shape::Puff, place, radius, turn - 0.5 + progress, colour);
    }

    for (way, [speed, lift, size]) in scatter(14) {
        let Some(age) = during(progress, 0.0, 0.65 + 0.35 * lift) else {
            continue;
        };
        let arc =
            way * (0.4 + 0.6 * speed) * age + Vec3::Y * (1.0 + 2.0 * lift) * age * (1.0 - age);
        let radius = reach * (0.025 + 0.03 * size);
        sprites.spot(Shape::Puff, at + arc * reach, radius, 9.0 * age, SOOT);
    }
    let sparks = Sparks {
        at: at + Vec3::Y * 0.3,
        drift: Vec3::ZERO,
        reach: 1.15 * reach,
        count: 22,
        tint: EMBER,
    };
    sparks.draw(sprites, progress);
    if let Some(age) = during(progress, 0.0, 0.22) {
        glint(sprites, at + Vec3::Y * 0.4, 0.6 * reach, age, FLAME);
    }
}

/// The colour of fire as it cools, from white at 0 to soot at 1.
fn fire(cooled: f32) -> Color {
    const STAGES: [Color; 4] = [WHITE_HOT, FLAME, EMBER, SOOT];
    let along = cooled.clamp(0.0, 0.999) * (STAGES.len() - 1) as f32;
    let stage = along as usize;
    STAGES[stage].mix(&STAGES[stage + 1], along.fract())
}

fn discharge(sprites: &mut Sprites, reach: f32, progress: f32, tint: Color) {
    const KINKS: i32 = 7;
    /// How many times the bolts take a new shape.
    const FLICKERS: f32 = 9.0;
    let opacity = fading(progress);
    let light = tint.with_alpha(0.6 * opacity);
    sprites.stain(Shape::Glow, GROUND, 1.1 * reach, light);
    let flicker = (progress * FLICKERS) as i32;
    let length = reach * burst((progress * 2.5).min(1.0));
    for (bolt, (way, [share, arch, _])) in (0..).zip(scatter(9)) {
        let kink = |kink: i32| {
            let along = kink as f32 / KINKS as f32;
            let jag = |axis| hash(IVec2::new(bolt * 31 + kink, flicker * 3 + axis)) - 0.5;
            let height = (0.4 + 1.2 * arch) * along * (1.0 - along) + 0.07 * jag(0);
            let sideways = way.cross(Vec3::Y) * 0.3 * jag(1) * along.sqrt();
            let point = way * along * (0.7 + 0.3 * share) + sideways + Vec3::Y * height;
            point * length + Vec3::Y * 0.2
        };
        for index in 0..KINKS {
            let ends = [kink(index), kink(index + 1)];
            sprites.streak(ends, 0.22, [tint.with_alpha(0.7 * opacity); 2]);
            sprites.streak(ends, 0.06, [Color::WHITE.with_alpha(opacity); 2]);
        }
        sprites.spot(Shape::Glow, kink(KINKS), 0.35, 0.0, light);
    }
    glint(sprites, Vec3::Y * 0.3, 0.36 * reach, progress, tint);
}

fn splash(sprites: &mut Sprites, reach: f32, progress: f32, tint: Color) {
    let opacity = 1.0 - progress.powi(4);
    let puddle = tint.darker(0.12).with_alpha(0.85 * opacity);
    sprites.stain(Shape::Puff, GROUND, 0.6 * reach * burst(progress), puddle);
    for (way, [out, lift, size]) in scatter(26) {
        let lands = 0.35 + 0.35 * lift;
        let goal = way * reach * (0.25 + 0.68 * out);
        let radius = 0.1 + 0.16 * size;
        let at = |age: f32| goal * age + Vec3::Y * reach * (0.7 + 2.0 * lift) * age * (1.0 - age);
        if let Some(age) = during(progress, 0.0, lands) {
            let string = [at((age - 0.2).max(0.0)), at(age)];
            sprites.streak(string, radius, [tint.with_alpha(0.0), tint]);
            sprites.spot(Shape::Drop, at(age), radius, 0.0, tint);
        } else if let Some(age) = during(progress, lands, 1.0) {
            let spread = radius * (1.2 + burst(age));
            sprites.stain(Shape::Drop, goal + GROUND, spread, puddle);
        }
    }
    if let Some(age) = during(progress, 0.0, 0.25) {
        glint(sprites, Vec3::Y * 0.3, 0.3 * reach, age, tint);
    }
}

/// The cloud that stays grows by itself, behind this burst.
fn smoke_burst(sprites: &mut Sprites, radius: f32, progress: f32) {
    let opacity = 0.8 * fading(progress);
    for (way, [out, rise, turn]) in scatter(16) {
        let spread = way * (0.2 + 0.45 * out) + Vec3::Y * (0.15 + rise * progress);
        let size = radius * (0.12 + 0.4 * burst(progress));
        let place = spread * radius * burst(progress);
        let colour = SMOKE.with_alpha(opacity);
        sprites.spot(Shape::Puff, place, size, turn - progress, colour);
    }
    if let Some(age) = during(progress, 0.0, 0.18) {
        glint(sprites, Vec3::Y * 0.3, 0.7, age, FLAME);
    }
}
