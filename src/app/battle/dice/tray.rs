//! The dice tray, painted as flat faces from a little in front.

use std::f32::consts::TAU;

use bevy::math::{Isometry3d, Quat, Vec2, Vec3};
use bevy::prelude::*;
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Sense, Shape, StrokeKind, Ui, vec2};

use super::shape::DieFace;
use super::throw::{Die, TRAY, Throw};
use crate::app::theme::widgets::PIPS;
use crate::app::theme::{self, FELT};
use crate::content::Look;

const TILT: f32 = 0.32;

pub fn show(ui: &mut Ui, throw: &Throw, progress: f32) {
    let scale = (ui.available_width() - 8.0) / (2.0 * TRAY.x);
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), 2.0 * TRAY.y * scale + 4.0),
        Sense::hover(),
    );
    let painter = ui.painter_at(rect);
    let view = Quat::from_rotation_x(-TILT);
    painter.rect(
        rect,
        8.0,
        FELT,
        (3.0, theme::look(Look::Wood).gamma_multiply(0.7)),
        StrokeKind::Inside,
    );
    let project = |at: Vec3| rect.center() + vec2((view * at).x, 0.15 - (view * at).y) * scale;

    let mut dice: Vec<(&Die, Isometry3d)> = throw
        .dice
        .iter()
        .map(|die| (die, die.pose(progress)))
        .collect();
    let nearness = |pose: &Isometry3d| (view * pose.translation).z;
    dice.sort_by(|(_, a), (_, b)| nearness(a).total_cmp(&nearness(b)));
    for (_, pose) in &dice {
        let under = project(Vec3::from(pose.translation).with_z(0.0)) + vec2(2.0, 1.0);
        painter.circle_filled(under, 0.68 * scale, Color32::from_black_alpha(60));
    }
    for (die, pose) in dice {
        let failing = if die.succeeded {
            0.0
        } else {
            Die::sorting(progress)
        };
        let body = theme::TEXT.lerp_to_gamma(theme::HOVERED, failing);
        let ink = theme::BACKDROP.lerp_to_gamma(theme::QUIET, failing);
        for (face, &number) in throw.shape.faces.iter().zip(&die.numbers) {
            let facing = (view * pose.rotation * face.normal).z;
            if facing > 0.05 {
                let place = |at: Vec3| project(pose * at);
                let fill = body.lerp_to_gamma(Color32::BLACK, 0.62 * (0.95 - facing).max(0.0));
                let edge = (1.0, fill.lerp_to_gamma(Color32::BLACK, 0.3));
                painter.add(Shape::convex_polygon(
                    face.corners.iter().rev().map(|&at| place(at)).collect(),
                    fill,
                    edge,
                ));
                match PIPS
                    .get(usize::from(number) - 1)
                    .filter(|_| die.numbers.len() == 6)
                {
                    Some(pips) => {
                        for &pip in *pips {
                            self::pip(&painter, face, pip, place, ink);
                        }
                    }
                    None if facing > 0.72 => numeral(&painter, face, number, place, ink),
                    None => {}
                }
            }
        }
    }
}

fn pip(
    painter: &Painter,
    face: &DieFace,
    (x, y): (i8, i8),
    place: impl Fn(Vec3) -> Pos2,
    ink: Color32,
) {
    let rim = (0..10).map(|step| {
        Vec2::new(x.into(), y.into()) * 0.26 + Vec2::from_angle(-TAU * step as f32 / 10.0) * 0.1
    });
    let rim = rim.map(|at| place(face.centre + face.up.cross(face.normal) * at.x + face.up * at.y));
    painter.add(Shape::convex_polygon(rim.collect(), ink, (0.0, ink)));
}

fn numeral(
    painter: &Painter,
    face: &DieFace,
    number: u8,
    place: impl Fn(Vec3) -> Pos2,
    ink: Color32,
) {
    let galley = painter.layout_no_wrap(number.to_string(), theme::bold(theme::BODY), ink);
    let at = place(face.centre);
    let angle = (place(face.centre + face.up) - at).angle() + TAU / 4.0;
    let text = TextShape::new(at - galley.size() / 2.0, galley, ink);
    painter.add(text.with_angle_and_anchor(angle, Align2::CENTER_CENTER));
}
