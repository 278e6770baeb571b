//! What only some shapes have: storeys, missing walls, doors and windows.

use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::Units;
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::geometry::{Length, Opening, Shape, Side, tidy};

const SIDES: [(Side, &str); 4] =
    [(Side::South, "Front"), (Side::North, "Back"), (Side::West, "Left"), (Side::East, "Right")];

pub fn show(ui: &mut Ui, shape: &mut Shape, units: Units) {
    match shape {
        Shape::Wall { size, openings } => {
            let added = add_opening(ui, size.0, size.2, units);
            openings.extend(added);
            openings.retain_mut(|opening| row(ui, opening, units, |_| ()));
        }
        Shape::Building { size, storeys, thickness, openings, open } => {
            ui.horizontal(|ui| {
                ui.label("Storeys");
                widgets::describe(&ui.add(DragValue::new(storeys).range(1..=12).speed(0.05)), "Storeys");
                ui.label("Walls");
                units.field(ui, "The thickness of walls and floors", thickness, 0.05..=2.0);
            });
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (side, name) in SIDES {
                    let standing = toggle(ui, name, !open.contains(&side)).on_hover_text("Whether this wall stands");
                    if standing.clicked() && open.extract_if(.., |other| *other == side).count() == 0 {
                        open.push(side);
                    }
                }
            });
            openings.extend(add_opening(ui, size.0, size.2, units).map(|opening| (Side::South, opening)));
            let (size, thickness, mut rows) = (*size, *thickness, 0..);
            openings.retain_mut(|(side, opening)| {
                let before = *side;
                let kept = row(ui, opening, units, |ui| {
                    let name = SIDES.iter().find(|it| it.0 == *side).map_or("", |it| it.1);
                    let choices = |ui: &mut Ui| {
                        SIDES.into_iter().for_each(|(other, name)| drop(ui.selectable_value(side, other, name)))
                    };
                    ComboBox::from_id_salt(("side", rows.next())).width(52.0).selected_text(name).show_ui(ui, choices);
                });
                if *side != before {
                    opening.refit(
                        1.0,
                        if matches!(side, Side::South | Side::North) { size.0 } else { size.1 - 2.0 * thickness },
                        1.0,
                        size.2,
                    );
                }
                kept
            });
        }
        Shape::Box { .. }
        | Shape::Ramp { .. }
        | Shape::Cylinder { .. }
        | Shape::Prism { .. }
        | Shape::Blocks { .. } => {}
    }
}

/// One that the usual model fits through or sees out of, in the middle of a wall of this size.
fn add_opening(ui: &mut Ui, length: f64, height: f64, units: Units) -> Option<Opening> {
    let number = |inches: f64| tidy(units.stored.number(Length::from_inches(inches)));
    let door = Opening::Door { at: 0.0, width: number(1.5), height: number(1.75) };
    let window = Opening::Window { at: 0.0, width: number(1.25), sill: number(0.75), height: number(0.875) };
    let offered = [("Add a door", door), ("Add a window", window)].into_iter();
    let added = ui.horizontal(|ui| offered.filter(|(label, _)| toggle(ui, *label, false).clicked()).last()).inner;
    ui.label(quiet("Each: from the middle, width, height, and sill."));
    added.map(|(_, mut opening)| {
        opening.refit(1.0, length, 1.0, height);
        opening
    })
}

/// False if it is to be taken out.
fn row(ui: &mut Ui, opening: &mut Opening, units: Units, wall: impl FnOnce(&mut Ui)) -> bool {
    let line = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x, ui.spacing_mut().interact_size.x) =
            (2.0, 3.0, 38.0);
        let (kept, [mut at, mut width, mut sill, mut height]) =
            (!toggle(ui, glyph::TRASH, false).on_hover_text("Take it out").clicked(), opening.numbers());
        wall(ui);
        let kind = if matches!(opening, Opening::Door { .. }) { "Door" } else { "Window" };
        units.field(ui, &format!("{kind}: from the wall's middle"), &mut at, -100.0..=100.0);
        units.field(ui, &format!("{kind}: width"), &mut width, 0.05..=200.0);
        units.field(ui, &format!("{kind}: height"), &mut height, 0.05..=100.0);
        match opening {
            Opening::Door { .. } => drop(ui.label(quiet(" door"))),
            Opening::Window { .. } => drop(units.field(ui, "Window: sill", &mut sill, 0.0..=100.0)),
        }
        *opening = opening.with([at, width, sill, height]);
        kept
    });
    line.inner
}
