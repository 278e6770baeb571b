//! What only some shapes have: storeys, missing walls, doors and windows.

use bevy_egui::egui::{ComboBox, Grid, Ui};

use super::{Units, axes};
use crate::app::editor::state::Mode;
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{glyph, number};
use crate::editor::OpeningKind;
use crate::geometry::{Opening, Shape, Side};

const SIDES: [(Side, &str); 4] = [
    (Side::South, "Front"),
    (Side::North, "Back"),
    (Side::West, "Left"),
    (Side::East, "Right"),
];

pub fn show(ui: &mut Ui, shape: &mut Shape, units: Units, mode: &mut Mode) {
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
    add_opening(ui, shape, units, mode);
    openings(ui, shape, units);
}

/// Buttons that add a door or a window: wherever there is room, or where the wall is then clicked.
fn add_opening(ui: &mut Ui, shape: &mut Shape, units: Units, mode: &mut Mode) {
    for kind in [OpeningKind::Door, OpeningKind::Window] {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let is_in_hand = *mode == Mode::Pierce(kind);
            let label = format!("{} Place a {}", glyph::CURSOR_CLICK, kind.name());
            let place = toggle(ui, label, is_in_hand).on_hover_text("Then click any wall");
            if place.clicked() {
                *mode = if is_in_hand {
                    Mode::Select
                } else {
                    Mode::Pierce(kind)
                };
            }
            let pierced = shape.with_opening(kind.usual(units.stored));
            let button = widgets::switch(format!("Add a {}", kind.name()), false);
            let button = ui
                .add_enabled(pierced.is_some(), button)
                .on_hover_text("Wherever a wall has most room")
                .on_disabled_hover_text("No wall has room for one.");
            if button.clicked()
                && let Some(pierced) = pierced
            {
                *shape = pierced;
            }
        });
    }
}

/// Shows a table of the openings, with a row for each.
fn openings(ui: &mut Ui, shape: &mut Shape, units: Units) {
    ui.spacing_mut().button_padding.x = 3.0;
    ui.spacing_mut().interact_size.x = 38.0;
    let grid = Grid::new("openings").spacing([2.0, 2.0]).min_col_width(0.0);
    grid.show(ui, |ui| match shape {
        Shape::Wall { openings, .. } if !openings.is_empty() => {
            axes(ui, ["Along", "Width", "Height", "Sill"]);
            openings.retain_mut(|opening| row(ui, opening, units, |_| ()));
        }
        Shape::Building { openings, open, .. } if !openings.is_empty() => {
            axes(ui, ["Wall", "Along", "Width", "Height", "Sill"]);
            let mut rows = 0..;
            // The openings of a wall that is left out come back with it.
            openings.retain_mut(|(side, opening)| {
                open.contains(side)
                    || row(ui, opening, units, |ui| {
                        wall_list(ui, rows.next(), side, open)
                    })
            });
        }
        _ => {}
    });
}

/// A list of the walls that stand, for the opening in one row.
fn wall_list(ui: &mut Ui, row: Option<usize>, side: &mut Side, open: &[Side]) {
    let name = SIDES
        .into_iter()
        .find(|(other, _)| other == side)
        .map_or("", |(_, name)| name);
    ComboBox::from_id_salt(("side", row))
        .width(52.0)
        .selected_text(name)
        .show_ui(ui, |ui| {
            for (other, name) in SIDES.into_iter().filter(|(other, _)| !open.contains(other)) {
                ui.selectable_value(side, other, name);
            }
        });
}

/// Shows one opening's numbers, and returns whether it is to be kept.
fn row(ui: &mut Ui, opening: &mut Opening, units: Units, wall: impl FnOnce(&mut Ui)) -> bool {
    let is_kept = !widgets::icon_button(ui, glyph::TRASH, "Take it out").clicked();
    let [mut at, mut width, mut sill, mut height] = opening.numbers();
    wall(ui);
    let is_door = matches!(opening, Opening::Door { .. });
    let kind = if is_door { "Door" } else { "Window" };
    units.field(
        ui,
        &format!("{kind}: from the wall's middle"),
        &mut at,
        -100.0..=100.0,
    );
    units.field(ui, &format!("{kind}: width"), &mut width, 0.05..=200.0);
    units.field(ui, &format!("{kind}: height"), &mut height, 0.05..=100.0);
    if is_door {
        ui.label(quiet(" door"));
    } else {
        units.field(ui, "Window: sill", &mut sill, 0.0..=100.0);
    }
    ui.end_row();
    *opening = opening.with([at, width, sill, height]);
    is_kept
}
