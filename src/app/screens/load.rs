//! The list of saves.

use std::time::SystemTime;

use bevy_egui::egui::{Align, Key, Layout, Panel, ScrollArea, Ui, vec2};

use super::{Errand, pressed};
use crate::app::panels::Out;
use crate::app::shell::{Intent, Page, SaveListing, list_saves};
use crate::app::theme::GAP;
use crate::app::theme::widgets::{self, quiet, title};
use crate::content::Home;

pub struct LoadScreen {
    saves: Vec<SaveListing>,
    folder: String,
}

impl LoadScreen {
    pub fn new(home: &Home) -> Self {
        Self {
            saves: list_saves(&home.saves()),
            folder: home.saves().display().to_string(),
        }
    }

    pub fn show(&self, ui: &mut Ui, keys: bool, out: &mut Out) {
        let frame = widgets::panel_frame().inner_margin(2.0 * GAP);
        Panel::left("load")
            .resizable(false)
            .exact_size(420.0)
            .frame(frame)
            .show(ui, |ui| {
                Panel::bottom("browse")
                    .frame(widgets::panel_frame().inner_margin(vec2(0.0, GAP)))
                    .show(ui, |ui| {
                        ui.horizontal(|ui| {
                            out.when(
                                widgets::button(ui, "Back").clicked()
                                    || keys && pressed(ui, Key::Escape),
                                Intent::Go(Page::Title),
                            );
                            out.when(
                                widgets::button(ui, "Open another file…").clicked(),
                                Intent::Browse(Errand::Save),
                            );
                            out.when(
                                widgets::button(ui, "Replay another…").clicked(),
                                Intent::Browse(Errand::Replay),
                            );
                        });
                    });
                ui.label(title("Load a battle"));
                ui.label(quiet(&self.folder));
                ui.add_space(GAP);
                if self.saves.is_empty() {
                    ui.label("There are no saves yet.");
                }
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for (index, save) in self.saves.iter().enumerate() {
                        let label = format!("{}   ·   {}", save.name, age(save.modified));
                        let row = |ui: &mut Ui| {
                            let replay = widgets::answer("Replay", false).min_size(vec2(0.0, 32.0));
                            out.when(
                                ui.add(replay).clicked(),
                                Intent::Watch(Some(save.path.clone())),
                            );
                            let button = widgets::answer(label, index == 0)
                                .truncate()
                                .min_size(vec2(ui.available_width(), 32.0));
                            let entered = index == 0 && keys && pressed(ui, Key::Enter);
                            out.when(
                                ui.add(button).clicked() || entered,
                                Intent::Load(save.path.clone()),
                            );
                        };
                        ui.horizontal(|ui| {
                            ui.with_layout(Layout::right_to_left(Align::Center), row)
                        });
                    }
                });
            });
    }
}

fn age(modified: Option<SystemTime>) -> String {
    match modified
        .and_then(|modified| modified.elapsed().ok())
        .map_or(0, |elapsed| elapsed.as_secs() / 60)
    {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
