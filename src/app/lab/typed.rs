//! The form for a dispute with no map. The numbers that most disputes need come first, in the order
//! in which Tab goes through them.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Grid, Ui, vec2};

use super::panels::field;
use super::state::SetAside;
use crate::app::theme::{GAP, number, widgets};
use crate::dispute::Typed;
use crate::geometry::{Length, LengthUnit};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Between {
    Nothing,
    Wall,
    WallWithWindow,
}

pub fn measurements(ui: &mut Ui, typed: &mut Typed, aside: &mut SetAside, unit: LengthUnit) {
    // The click that asks for the focus would take it away again, so it is given a pass later.
    let wants_focus = std::mem::take(&mut aside.wants_focus);
    if choose_obstacle(ui, typed, aside) {
        aside.wants_focus = true;
        ui.ctx().request_repaint();
    }
    Grid::new("typed").spacing(vec2(GAP, 2.0)).show(ui, |ui| {
        const GAP_LABEL: &str = "Gap between the bases";
        ui.label(GAP_LABEL);
        if wants_focus {
            let field = ui.next_auto_id();
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        number::length(ui, GAP_LABEL, &mut typed.gap, 0.0..=120.0, unit);
        ui.end_row();

        let mut row = |label: &str, value: &mut Length, inches: RangeInclusive<f64>| {
            field(ui, label, value, inches, unit);
            ui.end_row();
        };
        if let Some(obstacle) = &mut typed.obstacle {
            row(
                "From the shooter's base",
                &mut obstacle.distance,
                -60.0..=120.0,
            );
            row("Its height", &mut obstacle.height, 0.01..=60.0);
            if let Some(window) = &mut obstacle.window {
                row("Height of the sill", &mut window.sill, 0.0..=60.0);
                row("Window's height", &mut window.height, 0.01..=60.0);
                row("Window's width", &mut window.width, 0.01..=60.0);
                row("Window's offset", &mut window.offset, -30.0..=30.0);
            }
            row("Its width", &mut obstacle.width, 0.01..=60.0);
            row("Its depth", &mut obstacle.depth, 0.01..=60.0);
            row(
                "Offset to shooter's right",
                &mut obstacle.offset,
                -40.0..=40.0,
            );
        }
        let [shooter, target] = &mut typed.elevations;
        row("Shooter's elevation", shooter, 0.0..=60.0);
        row("Target's elevation", target, 0.0..=60.0);
    });
    if let Some(obstacle) = &mut typed.obstacle {
        ui.checkbox(&mut obstacle.area, "It is area terrain, such as a wood");
    }
}

/// Shows what can stand between the models. Returns whether one was clicked.
fn choose_obstacle(ui: &mut Ui, typed: &mut Typed, aside: &mut SetAside) -> bool {
    let now = match typed.obstacle {
        None => Between::Nothing,
        Some(obstacle) if obstacle.window.is_none() => Between::Wall,
        Some(_) => Between::WallWithWindow,
    };
    let choices = [
        (Between::Nothing, "Nothing"),
        (Between::Wall, "A wall"),
        (Between::WallWithWindow, "With a window"),
    ];
    let Some(wanted) = ui.horizontal(|ui| widgets::one_of(ui, &now, choices)).inner else {
        return false;
    };
    if let Some(obstacle) = typed.obstacle {
        aside.obstacle = obstacle;
        aside.window = obstacle.window.or(aside.window);
    }
    let mut obstacle = aside.obstacle;
    let window = aside.window.unwrap_or_else(|| obstacle.usual_window());
    obstacle.window = (wanted == Between::WallWithWindow).then_some(window);
    typed.obstacle = (wanted != Between::Nothing).then_some(obstacle);
    true
}
