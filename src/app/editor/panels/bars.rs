//! The editor's top bar, of files and undo, and its bottom one, of hints and snapping.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::table_sides;
use crate::app::balance::TryInBalanceLab;
use crate::app::browser::{Browse, FileKind};
use crate::app::editor::files::{EditorRequest, browse_for_map, browse_to_save_map};
use crate::app::editor::state::{Asking, Drawing, Editor, Mode};
use crate::app::frame::{GoTo, Screen};
use crate::app::help::{OpenHelp, Topic};
use crate::app::theme::widgets::{self, quiet, small, strong, toggle};
use crate::app::theme::{self, glyph};
use crate::app::user::unit_switch;
use crate::content::{Kind, Settings, Shortcut};
use crate::engine::Tone;
use crate::geometry::LengthUnit;
use crate::rules::Rulebooks;

pub fn header(
    ui: &mut Ui,
    editor: &mut Editor,
    rulebooks: &Rulebooks,
    settings: &Settings,
    commands: &mut Commands,
) {
    let button = |ui: &mut Ui, icon: &str, word: &str, hint: &str| {
        toggle(ui, format!("{icon} {word}"), false)
            .on_hover_text(hint)
            .clicked()
    };
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.menu_button(small(format!("{} New", glyph::FILE)), |ui| {
            for rulebook in rulebooks.all() {
                widgets::caption(ui, rulebook.title());
                for &(name, sides) in rulebook.map_rules().tables {
                    ui.horizontal(|ui| {
                        if ui.button(name).clicked() {
                            commands.write_message(EditorRequest::New(rulebook.name(), sides));
                        }
                        table_sides(ui, name, sides, settings.unit);
                    });
                }
            }
        });
        ui.menu_button(small(format!("{} Open", glyph::FOLDER_OPEN)), |ui| {
            ScrollArea::vertical().max_height(480.0).show(ui, |ui| {
                for map in rulebooks
                    .all()
                    .flat_map(|rulebook| rulebook.list(Kind::Map, None))
                {
                    if ui.button(&map.name).clicked() {
                        commands.write_message(EditorRequest::Open(map.reference));
                    }
                }
            });
            ui.separator();
            if ui.button("Another file…").clicked() {
                commands.write_message(browse_for_map());
            }
        });
        if button(ui, glyph::FLOPPY_DISK, "Save", "Ctrl+S") {
            commands.write_message(EditorRequest::Save);
        }
        if toggle(ui, "Save as", false)
            .on_hover_text("To a file of your choice, from now on")
            .clicked()
        {
            commands.write_message(browse_to_save_map(&editor.document.file().name));
        }
        if button(
            ui,
            glyph::CUBE,
            "Import",
            "Terrain from STL, 3MF, OBJ, glTF or GLB files. You can also drop them here.",
        ) {
            commands.write_message(Browse::open_several(
                "Import one mesh, or several parts",
                FileKind::MESHES,
                EditorRequest::Import,
            ));
        }
        if button(
            ui,
            glyph::PRINTER,
            "Export",
            "A map card to print, or the map as one file for a friend",
        ) {
            editor.asking = Some(Asking::Export);
        }
        if button(
            ui,
            glyph::SWORD,
            "Play it",
            "A battle on this map, against a person or a bot. The editor waits.",
        ) {
            commands.write_message(EditorRequest::Play);
        }
        if button(
            ui,
            glyph::SCALES,
            "Balance lab",
            "Let bots play this map many times",
        ) {
            commands.write_message(TryInBalanceLab::Map(Box::new(
                editor.document.file().clone(),
            )));
        }

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if button(
                ui,
                glyph::SIGN_OUT,
                "Title screen",
                "Unsaved work is kept for next time.",
            ) {
                commands.write_message(GoTo(Screen::Title));
            }
            if button(ui, glyph::QUESTION, "Help", settings.key(Shortcut::Help)) {
                commands.write_message(OpenHelp(Topic::Maps));
            }
            let redo = ui.add_enabled_ui(editor.document.can_redo(), |ui| {
                button(ui, glyph::ARROW_U_UP_RIGHT, "Redo", "Ctrl+Y")
            });
            if redo.inner {
                editor.document.redo();
            }
            let undo = ui.add_enabled_ui(editor.document.can_undo(), |ui| {
                button(ui, glyph::ARROW_U_UP_LEFT, "Undo", "Ctrl+Z")
            });
            if undo.inner {
                editor.document.undo();
            }
            unit_switch(ui, settings, commands);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(theme::GAP);
                let unsaved = if editor.is_unsaved() {
                    " (unsaved)"
                } else {
                    ""
                };
                ui.add(
                    Label::new(
                        strong(format!("{}{unsaved}", editor.document.file().name))
                            .color(theme::ACCENT),
                    )
                    .truncate(),
                );
            });
        });
    });
}

fn snapping(ui: &mut Ui, editor: &mut Editor, unit: LengthUnit) {
    let snapping = &mut editor.snapping;
    snapping.pieces ^= toggle(ui, "To pieces", snapping.pieces).clicked();
    let angles = [Some(45.0), Some(15.0), None].map(|angle| {
        (
            angle,
            angle.map_or("Any angle".into(), |angle| format!("{angle}°")),
        )
    });
    snapping.angle = widgets::one_of(ui, &snapping.angle, angles).unwrap_or(snapping.angle);
    let steps = if unit == LengthUnit::Inches {
        [1.0, 0.25, 0.125]
    } else {
        [5.0, 1.0, 0.5]
    };
    let steps = steps.map(|step| unit.length(step));
    snapping.grid = snapping.grid.map(|grid| {
        if steps.contains(&grid) {
            grid
        } else {
            steps[1]
        }
    });
    let grids = steps
        .map(|step| (Some(step), unit.show_on_tape(step)))
        .into_iter()
        .chain([(None, "No grid".into())]);
    snapping.grid = widgets::one_of(ui, &snapping.grid, grids).unwrap_or(snapping.grid);
    ui.label(quiet("Snap"))
        .on_hover_text("Hold Alt to turn off snapping and settling for a moment.");
}

pub fn footer(ui: &mut Ui, editor: &mut Editor, unit: LengthUnit) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if editor.view().grid.is_none() {
            snapping(ui, editor, unit);
        }
        if editor.drawn(None).is_some()
            && widgets::primary(ui, "Finish")
                .on_hover_text("Enter")
                .clicked()
        {
            editor.finish_drawing();
        }

        let words = match (&editor.refusal, &editor.mode) {
            (Some(cause), _) => RichText::new(format!("{} Not changed: {cause}.", glyph::WARNING))
                .color(theme::ink(Tone::Bad)),
            (None, Mode::Place(stamp)) => format!(
                "Click to put down: {}. R turns it, and Shift + click keeps it in hand.",
                stamp.name
            )
            .into(),
            (None, Mode::Pierce(kind)) => format!(
                "Click a wall where the {} goes. Shift + click cuts several.",
                kind.name()
            )
            .into(),
            (None, Mode::Paint(..)) => {
                "Pick a brush, then click a hex or drag over several.".into()
            }
            (None, Mode::Draw(Drawing::Wall, _)) => {
                "Click each end and bend of the wall. Esc takes one back.".into()
            }
            (None, Mode::Draw(Drawing::Outline, _)) => {
                "Click each corner of the outline. Esc takes one back.".into()
            }
            (None, Mode::Select) if editor.document.selection().is_empty() => {
                "Pick something to add, click a piece, or drag a box round several.".into()
            }
            (None, Mode::Select) => {
                "Drag it to move it. Squares resize, the ring turns and the arrow lifts.".into()
            }
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(words).truncate())
        });
    });
}
