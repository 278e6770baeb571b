//! The form for a dispute with no map.

use bevy_egui::egui::{Grid, Ui, vec2};

use super::panels::field;
use super::state::SetAside;
use crate::app::theme::{GAP, widgets};
use crate::dispute::Typed;
use crate::geometry::{Length, LengthUnit};

type Row<'a> = (&'a str, &'a mut Length, std::ops::RangeInclusive<f64>);

pub fn measurements(ui: &mut Ui, typed: &mut Typed, aside: &mut SetAside, unit: LengthUnit) {
    let rows = |ui: &mut Ui, id: &str, rows: Vec<Row>| {
        Grid::new(id)
            .spacing(vec2(GAP, 2.0))
            .min_col_width(152.0)
            .show(ui, |ui| {
                for (label, value, inches) in rows {
                    field(ui, label, value, inches, unit);
                    ui.end_row();
                }
            });
    };
    let switch = |ui: &mut Ui, on: bool, off_label: &str, on_label: &str| {
        ui.horizontal(|ui| widgets::one_of(ui, &on, [(false, off_label), (true, on_label)]))
            .inner
            .filter(|&now| now != on)
    };

    let [shooter, target] = &mut typed.elevations;
    rows(
        ui,
        "models",
        vec![
            ("Gap between the bases", &mut typed.gap, 0.0..=120.0),
            ("Shooter's elevation", shooter, 0.0..=60.0),
            ("Target's elevation", target, 0.0..=60.0),
        ],
    );
    if let Some(on) = switch(
        ui,
        typed.obstacle.is_some(),
        "Nothing between",
        "An obstacle",
    ) {
        if let Some(obstacle) = typed.obstacle {
            aside.obstacle = obstacle;
        }
        typed.obstacle = on.then_some(aside.obstacle);
    }
    let Some(obstacle) = &mut typed.obstacle else {
        return;
    };
    rows(
        ui,
        "obstacle",
        vec![
            (
                "From the shooter's base",
                &mut obstacle.distance,
                -60.0..=120.0,
            ),
            ("Its height", &mut obstacle.height, 0.01..=60.0),
            ("Its width", &mut obstacle.width, 0.01..=60.0),
            ("Its depth", &mut obstacle.depth, 0.01..=60.0),
            (
                "Offset to shooter's right",
                &mut obstacle.offset,
                -40.0..=40.0,
            ),
        ],
    );
    if let Some(on) = switch(ui, obstacle.window.is_some(), "Solid", "With a window") {
        aside.window = obstacle.window.or(aside.window);
        obstacle.window = on.then(|| aside.window.unwrap_or_else(|| obstacle.usual_window()));
    }
    let Some(window) = &mut obstacle.window else {
        return;
    };
    rows(
        ui,
        "window",
        vec![
            ("Height of the sill", &mut window.sill, 0.0..=60.0),
            ("Window's height", &mut window.height, 0.01..=60.0),
            ("Window's width", &mut window.width, 0.01..=60.0),
            ("Window's offset", &mut window.offset, -30.0..=30.0),
        ],
    );
}
