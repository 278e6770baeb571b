//! What only some shapes have: storeys, missing walls, doors and windows.

use bevy_egui::egui::{ComboBox, Ui};

use super::Units;
use crate::app::theme::widgets::{quiet, toggle};
use crate::app::theme::{glyph, number};
use crate::geometry::{Length, Opening, Shape, Side, tidy};

const SIDES: [(Side, &str); 4] = [
    (Side::South, "Front"),
    (Side::North, "Back"),
    (Side::West, "Left"),
    (Side::East, "Right"),
];

pub fn show(ui: &mut Ui, shape: &mut Shape, units: Units) {
    match shape {
        Shape::Wall { .. } => {}
        Shape::Building {
            storeys,
            thickness,
            open,
            ..
        } => {
            ui.horizontal(|ui| {
                ui.label("Storeys");
                number::whole(ui, "Storeys", storeys, 1..=12, "");
                ui.label("Walls");
                units.field(
                    ui,
                    "The thickness of walls and floors",
                    thickness,
                    0.05..=2.0,
                );
            });
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (side, name) in SIDES {
                    let standing = toggle(ui, name, !open.contains(&side))
                        .on_hover_text("Whether this wall stands");
                    if standing.clicked() {
                        if open.contains(&side) {
                            open.retain(|other| *other != side);
                        } else {
                            open.push(side);
                        }
                    }
                }
            });
        }
        Shape::Box { .. }
        | Shape::Ramp { .. }
        | Shape::Cylinder { .. }
        | Shape::Prism { .. }
        | Shape::Blocks { .. }
        | Shape::Mesh { .. } => return,
    }
    add_opening(ui, shape, units);
    openings(ui, shape, units);
}

/// Buttons that add a door or a window, which the usual model fits through or sees out of.
fn add_opening(ui: &mut Ui, shape: &mut Shape, units: Units) {
    let number = |inches: f64| tidy(units.stored.number(Length::from_inches(inches)));
    let door = Opening::Door {
        at: 0.0,
        width: number(1.5),
        height: number(1.75),
    };
    let window = Opening::Window {
        at: 0.0,
        width: number(1.25),
        sill: number(0.75),
        height: number(0.875),
    };
    ui.horizontal(|ui| {
        for (label, opening) in [("Add a door", door), ("Add a window", window)] {
            let pierced = shape.with_opening(opening);
            let button = ui
                .add_enabled_ui(pierced.is_some(), |ui| toggle(ui, label, false))
                .inner;
            if button
                .on_disabled_hover_text("No wall has room for one.")
                .clicked()
                && let Some(pierced) = pierced
            {
                *shape = pierced;
            }
        }
    });
    ui.label(quiet("Each: from the middle, width, height, and sill."));
}

fn openings(ui: &mut Ui, shape: &mut Shape, units: Units) {
    if let Shape::Wall { openings, .. } = shape {
        openings.retain_mut(|opening| row(ui, opening, units, |_| ()));
    }
    let Shape::Building { openings, open, .. } = shape else {
        return;
    };
    let mut rows = 0..;
    openings.retain_mut(|(side, opening)| {
        // The openings of a wall that is left out come back with it.
        if open.contains(side) {
            return true;
        }
        row(ui, opening, units, |ui| {
            let name = SIDES
                .into_iter()
                .find(|(other, _)| other == side)
                .map_or("", |(_, name)| name);
            ComboBox::from_id_salt(("side", rows.next()))
                .width(52.0)
                .selected_text(name)
                .show_ui(ui, |ui| {
                    for (other, name) in
                        SIDES.into_iter().filter(|(other, _)| !open.contains(other))
                    {
                        ui.selectable_value(side, other, name);
                    }
                });
        })
    });
}

/// Shows one opening's numbers, and returns whether it is to be kept.
fn row(ui: &mut Ui, opening: &mut Opening, units: Units, wall: impl FnOnce(&mut Ui)) -> bool {
    let line = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 3.0;
        ui.spacing_mut().interact_size.x = 38.0;
        let kept = !toggle(ui, glyph::TRASH, false)
            .on_hover_text("Take it out")
            .clicked();
        let [mut at, mut width, mut sill, mut height] = opening.numbers();
        wall(ui);
        let kind = if matches!(opening, Opening::Door { .. }) {
            "Door"
        } else {
            "Window"
        };
        units.field(
            ui,
            &format!("{kind}: from the wall's middle"),
            &mut at,
            -100.0..=100.0,
        );
        units.field(ui, &format!("{kind}: width"), &mut width, 0.05..=200.0);
        units.field(ui, &format!("{kind}: height"), &mut height, 0.05..=100.0);
        match opening {
            Opening::Door { .. } => {
                ui.label(quiet(" door"));
            }
            Opening::Window { .. } => {
                units.field(ui, "Window: sill", &mut sill, 0.0..=100.0);
            }
        }
        *opening = opening.with([at, width, sill, height]);
        kept
    });
    line.inner
}
