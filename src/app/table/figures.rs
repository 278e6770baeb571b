//! The miniatures. Each is sculpted 1" wide and 1" tall, facing +z, then stretched to its card's size.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::sculpt::Sculpt;
use super::{colour, to_world};
use crate::app::theme;
use crate::engine::{Figure, Player};
use crate::geometry::{Body, DVec3};

const DARK: Color = Color::srgb(0.13, 0.14, 0.16);
const STEEL: Color = Color::srgb(0.62, 0.65, 0.68);
const CANVAS: Color = Color::srgb(0.86, 0.83, 0.74);
const SHELL: Color = Color::srgb(0.24, 0.17, 0.17);
const GLOW: Color = Color::srgb(1.0, 0.95, 0.7);

/// A figure on its base, in a side's colour.
pub fn figure(figure: Figure, side: Option<Player>, body: Body) -> Mesh {
    let paint = colour(theme::side(side));
    let (width, height) = (body.base.as_inches() as f32, body.height.as_inches() as f32);
    let mut sculpt = Sculpt::default();
    let it = &mut sculpt;
    match figure {
        Figure::Trooper => person(it, paint).block([0.1, 0.56, 0.26], [0.1, 0.1, 0.42], DARK).block(
            [0.0, 0.62, -0.2],
            [0.3, 0.24, 0.14],
            STEEL,
        ),
        Figure::Marksman => person(it, paint).limb([0.0, 0.12, -0.12], [0.0, 0.76, -0.04], [0.3, 0.14], CANVAS).limb(
            [0.14, 0.56, -0.2],
            [0.1, 0.9, 0.48],
            [0.04, 0.025],
            DARK,
        ),
        Figure::Shieldbearer => person(it, paint).block([0.0, 0.44, 0.3], [0.62, 0.66, 0.07], STEEL).limb(
            [0.0, 0.48, 0.33],
            [0.0, 0.48, 0.37],
            [0.17, 0.14],
            paint,
        ),
        Figure::Leader => person(it, paint)
            .limb([0.0, 0.2, 0.0], [0.0, 0.5, 0.0], [0.28, 0.18], CANVAS)
            .limb([-0.32, 0.05, 0.1], [-0.32, 1.0, 0.1], [0.025, 0.025], DARK)
            .block([-0.32, 0.88, -0.1], [0.03, 0.22, 0.38], paint),
        Figure::Walker => walker(it, paint),
        Figure::Drone => drone(it, paint),
        Figure::Hound => legs(it, 0.4, 0.035)
            .ball([0.0, 0.55, -0.16], [0.2, 0.36, 0.28], paint)
            .ball([0.0, 0.5, 0.2], [0.13, 0.2, 0.15], SHELL)
            .both_sides(|it, x| it.limb([0.08 * x, 0.5, 0.3], [0.03 * x, 0.42, 0.5], [0.04, 0.0], CANVAS)),
        Figure::Moth => it
            .limb([0.0, 0.0, 0.0], [0.0, 0.7, 0.0], [0.025, 0.025], STEEL)
            .ball([0.0, 0.74, 0.0], [0.09, 0.08, 0.32], SHELL)
            .both_sides(|it, x| {
                it.ball([0.27 * x, 0.86, 0.1], [0.24, 0.04, 0.22], paint).ball(
                    [0.2 * x, 0.78, -0.2],
                    [0.17, 0.03, 0.17],
                    CANVAS,
                )
            }),
        Figure::Spitter => legs(it, 0.3, 0.04)
            .ball([0.0, 0.6, -0.14], [0.3, 0.4, 0.32], paint)
            .ball([0.0, 0.4, 0.16], [0.16, 0.18, 0.18], SHELL)
            .limb([0.0, 0.45, 0.22], [0.0, 0.78, 0.46], [0.06, 0.1], CANVAS),
        Figure::Stalker => stalker(it, paint),
        Figure::Brute => brute(it, paint),
        Figure::Mystic => it
            .limb([0.0, 0.04, 0.0], [0.0, 0.68, 0.0], [0.32, 0.08], SHELL)
            .limb([0.0, 0.42, 0.0], [0.0, 0.66, 0.0], [0.26, 0.1], paint)
            .ball([0.0, 0.76, 0.0], [0.11, 0.11, 0.11], GLOW)
            .both_sides(|it, x| {
                it.limb([0.08 * x, 0.66, 0.0], [0.3 * x, 0.8, 0.0], [0.05, 0.035], paint).limb(
                    [0.3 * x, 0.8, 0.0],
                    [0.18 * x, 1.0, 0.0],
                    [0.04, 0.0],
                    paint,
                )
            }),
        Figure::Turret => it
            .limb([0.0, 0.05, 0.0], [0.0, 0.5, 0.0], [0.36, 0.18], STEEL)
            .ball([0.0, 0.7, -0.04], [0.28, 0.3, 0.28], paint)
            .both_sides(|it, x| it.limb([0.11 * x, 0.74, 0.1], [0.11 * x, 0.74, 0.49], [0.05, 0.045], DARK)),
        Figure::Mine(kind) => it.limb([0.0, 0.0, 0.0], [0.0, 0.55, 0.0], [0.5, 0.42], DARK).ball(
            [0.0, 0.5, 0.0],
            [0.3, 0.5, 0.3],
            colour(theme::hazard(kind)),
        ),
        Figure::Marker | Figure::Smoke => it.limb([0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.5, 0.42], colour(theme::ACCENT)),
        Figure::Objective => it
            .limb([0.0, 0.0, 0.0], [0.0, 0.5, 0.0], [0.5, 0.48], paint)
            .limb([0.0, 0.5, 0.0], [0.0, 0.6, 0.0], [0.36, 0.36], DARK)
            .limb([0.0, 0.6, 0.0], [0.0, 1.0, 0.0], [0.26, 0.1], colour(theme::POINTS)),
    };
    sculpt.scale(Vec3::new(width, height, width));
    if figure.is_model() {
        base(&mut sculpt, width / 2.0, side, paint);
    }
    sculpt.finish()
}

/// A player's own miniature, which is 1 tall, on its base.
pub fn miniature(triangles: &[[DVec3; 3]], side: Option<Player>, body: Body) -> Mesh {
    let (mut sculpt, paint) = (Sculpt::default(), colour(theme::side(side)));
    let primer = CANVAS.mix(&paint, 0.35).to_linear();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| to_world(corner * body.height.as_inches()));
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        // Print files do not always say which side is out.
        sculpt.face(&[a, b, c], normal, |_| (Vec2::ZERO, primer));
        sculpt.face(&[a, c, b], -normal, |_| (Vec2::ZERO, primer));
    }
    base(&mut sculpt, body.radius() as f32, side, paint);
    sculpt.finish()
}

/// The second player's base is notched, so the sides differ in more than colour.
fn base(it: &mut Sculpt, radius: f32, side: Option<Player>, paint: Color) {
    it.limb([0.0, 0.0, 0.0], [0.0, 0.09, 0.0], [radius, radius * 0.95], paint);
    it.limb([0.0, 0.09, 0.0], [0.0, 0.1, 0.0], [radius * 0.68, radius * 0.68], DARK);
    for notch in (0..6).filter(|_| side == Some(Player::Two)) {
        let turn = Quat::from_rotation_y(TAU * notch as f32 / 6.0);
        let place = Transform::from_translation(turn * Vec3::new(0.0, 0.055, radius * 0.83)).with_rotation(turn);
        it.add(Cuboid::new(radius * 0.22, 0.09, radius * 0.32), place, DARK);
    }
}

fn person(it: &mut Sculpt, paint: Color) -> &mut Sculpt {
    it.both_sides(|it, x| {
        it.limb([0.14 * x, 0.06, 0.04 * x], [0.09 * x, 0.46, 0.0], [0.08, 0.09], DARK)
            .ball([0.23 * x, 0.7, 0.0], [0.11, 0.075, 0.11], paint)
            .limb([0.25 * x, 0.68, 0.0], [0.14 * x, 0.54, 0.22], [0.06, 0.05], CANVAS)
    })
    .limb([0.0, 0.42, 0.0], [0.0, 0.76, 0.0], [0.16, 0.2], paint)
    .ball([0.0, 0.88, 0.0], [0.14, 0.12, 0.14], CANVAS)
    .block([0.0, 0.87, 0.11], [0.17, 0.05, 0.08], DARK)
}

fn legs(it: &mut Sculpt, hip: f32, thickness: f32) -> &mut Sculpt {
    for along in [-0.2, 0.0, 0.2] {
        it.both_sides(|it, x| {
            let knee = [0.3 * x, hip + 0.2, along * 1.2];
            it.limb([0.08 * x, hip, along * 0.6], knee, [thickness, thickness], SHELL).limb(
                knee,
                [0.38 * x, 0.08, along * 1.4],
                [thickness, thickness / 2.0],
                SHELL,
            )
        });
    }
    it
}

fn walker(it: &mut Sculpt, paint: Color) -> &mut Sculpt {
    it.both_sides(|it, x| {
        it.block([0.22 * x, 0.08, 0.02], [0.16, 0.07, 0.32], DARK)
            .limb([0.22 * x, 0.08, 0.0], [0.24 * x, 0.3, -0.1], [0.05, 0.06], STEEL)
            .limb([0.24 * x, 0.3, -0.1], [0.16 * x, 0.52, 0.0], [0.07, 0.08], DARK)
            .limb([0.12 * x, 0.7, -0.24], [0.12 * x, 1.0, -0.24], [0.045, 0.055], DARK)
    })
    .block([0.0, 0.67, 0.0], [0.5, 0.34, 0.46], paint)
    .block([0.0, 0.73, 0.22], [0.32, 0.1, 0.06], GLOW)
    .block([0.0, 0.86, 0.02], [0.36, 0.05, 0.32], CANVAS)
    .limb([0.33, 0.62, -0.1], [0.3, 0.62, 0.38], [0.08, 0.055], STEEL)
    .limb([-0.32, 0.68, -0.05], [-0.3, 0.5, 0.24], [0.07, 0.06], STEEL)
    .ball([-0.3, 0.47, 0.28], [0.09, 0.08, 0.1], DARK)
}

fn drone(it: &mut Sculpt, paint: Color) -> &mut Sculpt {
    for along in [-0.23, 0.23] {
        it.both_sides(|it, x| {
            it.limb([0.0, 0.82, 0.0], [0.23 * x, 0.92, along], [0.025, 0.025], DARK).limb(
                [0.23 * x, 0.93, along],
                [0.23 * x, 0.96, along],
                [0.16, 0.16],
                CANVAS,
            )
        });
    }
    it.limb([0.0, 0.0, 0.0], [0.0, 0.7, 0.0], [0.025, 0.025], STEEL)
        .ball([0.0, 0.8, 0.0], [0.19, 0.19, 0.19], paint)
        .ball([0.0, 0.76, 0.16], [0.07, 0.06, 0.06], GLOW)
}

fn stalker(it: &mut Sculpt, paint: Color) -> &mut Sculpt {
    it.both_sides(|it, x| {
        it.limb([0.2 * x, 0.06, 0.0], [0.24 * x, 0.3, -0.2], [0.025, 0.04], SHELL)
            .limb([0.24 * x, 0.3, -0.2], [0.06 * x, 0.48, 0.0], [0.04, 0.06], SHELL)
            .limb([0.1 * x, 0.72, 0.04], [0.32 * x, 0.92, 0.14], [0.045, 0.04], paint)
            .limb([0.32 * x, 0.92, 0.14], [0.24 * x, 0.42, 0.4], [0.055, 0.0], CANVAS)
    })
    .limb([0.0, 0.46, -0.02], [0.0, 0.8, 0.06], [0.08, 0.15], paint)
    .limb([0.0, 0.48, -0.02], [0.0, 0.3, -0.44], [0.09, 0.0], paint)
    .ball([0.0, 0.91, 0.12], [0.1, 0.08, 0.17], SHELL)
}

fn brute(it: &mut Sculpt, paint: Color) -> &mut Sculpt {
    for along in [-0.22, 0.16] {
        it.both_sides(|it, x| {
            it.limb([0.27 * x, 0.04, along], [0.2 * x, 0.45, along], [0.07, 0.1], SHELL).limb(
                [0.13 * x, 0.72, along * 0.7 - 0.04],
                [0.22 * x, 1.0, along * 0.8 - 0.08],
                [0.07, 0.0],
                SHELL,
            )
        });
    }
    it.ball([0.0, 0.52, -0.06], [0.33, 0.36, 0.38], paint).ball([0.0, 0.4, 0.3], [0.16, 0.18, 0.15], SHELL).limb(
        [0.0, 0.46, 0.36],
        [0.0, 0.85, 0.48],
        [0.07, 0.0],
        CANVAS,
    )
}
