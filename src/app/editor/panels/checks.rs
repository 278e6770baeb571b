//! The live checks, and how the table treats each side.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Label, ScrollArea, Sense, Ui};

use crate::app::editor::state::Editor;
use crate::app::table::CameraMove;
use crate::app::theme::widgets::{self, quiet, small};
use crate::app::theme::{self, GAP, glyph};
use crate::app::tools::pick_rule;
use crate::content::Key;
use crate::engine::{Player, Tone};
use crate::geometry::LengthUnit;
use crate::sight_rules::SightRules;

pub fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    rules: &SightRules,
    unit: LengthUnit,
    commands: &mut Commands,
) {
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        widgets::caption(ui, "Checks");
        ui.label(quiet(if editor.is_reviewing() {
            "working…"
        } else {
            ""
        }));
    });
    ui.horizontal_top(|ui| {
        ui.label(quiet("Sight by"));
        ui.vertical(|ui| pick_rule(ui, &mut editor.sight_rule, rules));
    });
    Grid::new("sides").show(ui, |ui| {
        if editor.review.sides.is_empty() {
            return;
        }
        ui.label("");
        ui.label(quiet("To the objective"))
            .on_hover_text("The shortest walk from the zone until a usual model controls it.");
        ui.label(quiet("Zone in sight"))
            .on_hover_text("How much of the zone is seen from somewhere in an enemy's.");
        ui.end_row();
        for (player, side) in Player::ALL.into_iter().zip(&editor.review.sides) {
            ui.add(Label::new(small(&side.zone).color(theme::side(Some(player)))).truncate());
            ui.label(
                side.walk
                    .map_or("no way".into(), |walk| unit.show_to(walk, 1)),
            );
            ui.label(format!("{:.0}%", side.exposed * 100.0));
            ui.end_row();
        }
    });
    if editor.review.remarks.is_empty() && !editor.is_reviewing() {
        ui.label(
            small(format!("{} Nothing looks wrong.", glyph::CHECK)).color(theme::ink(Tone::Good)),
        );
    }
    ScrollArea::vertical()
        .id_salt("remarks")
        .auto_shrink(false)
        .show(ui, |ui| {
            for (number, remark) in (1..=100).zip(&editor.review.remarks) {
                let words = small(format!(
                    "{} {number}  {}",
                    glyph::WARNING,
                    remark.fault.cause
                ))
                .color(theme::ink(Tone::Bad));
                if ui
                    .add(Label::new(words).sense(Sense::CLICK))
                    .on_hover_text("Show me")
                    .clicked()
                {
                    let file = editor.document.file();
                    let thing = match remark.fault.path[..] {
                        [Key::Field("terrain"), Key::Item(index), ..] => Some(index),
                        [Key::Field("zones"), Key::Item(index), ..] => {
                            Some(file.terrain.len() + index)
                        }
                        [Key::Field("markers"), Key::Item(index), ..] => {
                            Some(file.terrain.len() + file.zones.len() + index)
                        }
                        _ => None,
                    };
                    editor.document.select(thing);
                    commands.write_message(CameraMove::Focus(remark.at));
                }
            }
        });
}
