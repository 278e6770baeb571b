//! The order of play, along the top of the table.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, Sense, Stroke, vec2};

use crate::app::battle::game::in_battle;
use crate::app::battle::input::Controls;
use crate::app::figures::{Appearance, portrait};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{TableArea, TablePointer, TableView};
use crate::app::theme::{self, GAP, glyph, widgets};
use crate::app::user::UserFolder;
use crate::engine::Progress;

/// About what a chip takes, for knowing how many fit.
const CHIP_WIDTH: f32 = 52.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Floating));
}

fn show(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    home: Res<UserFolder>,
    mut controls: Controls,
) {
    let Some(view) = table.shown() else { return };
    let middle = area.middle();
    let hovered = pointer.hovered_piece();
    if view.status.round == 0 || view.parts.order.is_empty() || view.status.outcome.is_some() {
        return;
    }
    // Pieces that have acted make room for those to come, except for the one that acted last.
    let room = (((middle.width() - 18.0 * GAP) / CHIP_WIDTH) as usize).max(1);
    let done = view
        .parts
        .order
        .iter()
        .take_while(|entry| entry.progress == Progress::Done)
        .count();
    let first = done
        .saturating_sub(1)
        .min(view.parts.order.len().saturating_sub(room));
    widgets::floating(
        &ui,
        "order",
        Align2::CENTER_TOP,
        middle.center_top() + vec2(0.0, GAP / 2.0),
        |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding = vec2(4.0, 1.0);
                for entry in view.parts.order.iter().skip(first).take(room) {
                    let Some(piece) = view.piece(entry.piece) else {
                        continue;
                    };
                    let colour = theme::side(piece.owner);
                    let (mark, ink, fill) = match entry.progress {
                        Progress::Done => (glyph::CHECK, theme::QUIET, theme::BACKDROP),
                        Progress::Acting => ("", theme::TEXT, theme::HOVERED),
                        Progress::Waiting => ("", colour, theme::RAISED),
                    };
                    // Only the one that is acting has room for its name.
                    let acting = entry.progress == Progress::Acting;
                    let name = if acting {
                        format!("  {}", piece.name)
                    } else {
                        String::new()
                    };
                    let text = widgets::small(format!("{}{mark}{name}", entry.rank)).color(ink);
                    let picture = portrait(ui, Appearance::of_piece(piece), 28.0, &home);
                    let picture = if entry.progress == Progress::Done {
                        picture.tint(Color32::GRAY)
                    } else {
                        picture
                    };
                    let lit = acting || hovered == Some(piece.id);
                    let outline = Stroke::new(1.0, if lit { colour } else { fill });
                    let chip = Button::new((picture, text))
                        .gap(1.0)
                        .fill(fill)
                        .stroke(outline)
                        .sense(Sense::CLICK);
                    let chip = ui
                        .add(chip)
                        .on_hover_text(format!("{}, Initiative {}", piece.name, entry.rank));
                    controls.stands_for(&chip, piece.id);
                }
                let hidden = view.parts.order.len().saturating_sub(first + room);
                if hidden > 0 {
                    let rest = view
                        .parts
                        .order
                        .iter()
                        .skip(first + room)
                        .filter_map(|entry| {
                            Some(format!("{}  {}", entry.rank, view.piece(entry.piece)?.name))
                        });
                    ui.label(widgets::quiet(format!(" +{hidden} ")))
                        .on_hover_text(rest.collect::<Vec<_>>().join("\n"));
                }
            });
        },
    );
}
