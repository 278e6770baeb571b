//! What can lie over the builder: unsaved changes, and a squad that is being pasted.

use bevy::prelude::*;
use bevy_egui::egui::{Key, ScrollArea, Ui};

use super::files::BuilderRequest;
use super::state::Builder;
use crate::app::frame::pressed;
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self};
use crate::engine::{Rulebook, SquadList, Tone};

/// Shows the dialog that is open, and returns whether there is one.
pub fn show(
    ui: &Ui,
    builder: &mut Builder,
    rulebook: &dyn Rulebook,
    commands: &mut Commands,
) -> bool {
    let cancel = |ui: &mut Ui| widgets::button(ui, "Cancel").clicked() || pressed(ui, Key::Escape);
    if let Some(next) = builder.waiting.clone() {
        widgets::modal(ui, "unsaved squad", 380.0, |ui| {
            ui.label(title("Save this squad first?"));
            ui.horizontal(|ui| {
                if widgets::primary(ui, "Save it").clicked() {
                    commands.write_message(BuilderRequest::SaveSquad);
                }
                if widgets::button(ui, "Drop the changes").clicked() {
                    builder.saved = builder.squad.clone();
                    builder.waiting = None;
                    builder.open(next, rulebook.roster());
                }
                if builder.waiting.is_some() && cancel(ui) {
                    builder.waiting = None;
                }
            });
        });
        return true;
    }
    let Some(text) = &mut builder.pasted else {
        return false;
    };
    let (opened, cancelled) = widgets::modal(ui, "paste", 420.0, |ui| {
        ui.label(title("Paste a squad"));
        ui.label(quiet(
            "Press Ctrl+V, or type a line for each card, such as “2 x Riveter”.",
        ));
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            widgets::text(ui, "The squad as text", text, 8).request_focus()
        });
        let read = SquadList::from_chat(text, rulebook.name(), rulebook.roster());
        if let Err(problem) = &read
            && !text.is_empty()
        {
            let problem = problem.to_string();
            let first_lines: Vec<&str> = problem.lines().take(4).collect();
            ui.label(small(first_lines.join("\n")).color(theme::ink(Tone::Bad)));
        }
        ui.horizontal(|ui| {
            let open = ui.add_enabled(read.is_ok(), widgets::answer("Open it", true));
            let opened = if open.clicked() { read.ok() } else { None };
            (opened, cancel(ui))
        })
        .inner
    });
    if cancelled || opened.is_some() {
        builder.pasted = None;
    }
    if let Some(squad) = opened {
        builder.open(squad, rulebook.roster());
    }
    true
}
