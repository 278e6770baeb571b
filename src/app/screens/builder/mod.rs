//! The squad builder: cards on the left, the squad on the right, and two cards compared between
//! them.

mod card_editor;
mod compare;
mod dialogs;
mod fields;
mod library;
mod squad;

use bevy_egui::egui::{Align, Key, Layout, Panel, Ui};

use super::{Errand, pressed};
use crate::app::panels::{Out, header};
use crate::app::shell::{BalanceAct, Builder, Intent, Page, Shell};
use crate::app::theme::widgets::{self, small, strong, toggle};
use crate::app::theme::{self, glyph};
use crate::content::safe_file_name;
use crate::engine::{Roster, SquadList};
use crate::print::Paper;

pub fn show(ui: &mut Ui, shell: &mut Shell, out: &mut Out) {
    let Some(builder) = &mut shell.builder else {
        return;
    };
    let unit = shell.settings.unit;
    let rulebook = builder.rulebook(&shell.rulebooks);
    let roster = rulebook.roster();
    if builder.draft.is_some() {
        let covered = shell.dialog.is_some() || shell.browser.is_open();
        return card_editor::show(ui, builder, roster, unit, &shell.home, covered, out);
    }
    let keys = !dialogs::show(ui, builder, rulebook, out) && shell.table.has_keys;
    widgets::bar(Panel::top("builder header"), 34.0).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(strong("Squads and cards").color(theme::ACCENT));
            let games = ui.menu_button(
                small(format!("{} {}", rulebook.title(), glyph::CARET_DOWN)),
                |ui| {
                    for other in shell.rulebooks.all() {
                        let is_current = other.name() == rulebook.name();
                        if ui.selectable_label(is_current, other.title()).clicked() && !is_current {
                            builder.open(SquadList::new(other.name()), roster);
                        }
                    }
                },
            );
            widgets::describe(&games.response, "Rule set");
            files(ui, builder, roster, out);
            let lab = toggle(ui, format!("{} Balance lab", glyph::SCALES), false);
            out.when(
                lab.on_hover_text("Let bots play this squad many times")
                    .clicked(),
                Intent::Balance(BalanceAct::TrySquad),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let leave =
                    toggle(ui, format!("{} Title screen", glyph::SIGN_OUT), false).clicked();
                out.when(
                    leave || keys && pressed(ui, Key::Escape),
                    Intent::Go(Page::Title),
                );
                header::unit_switch(ui, &shell.settings, out);
            });
        });
    });
    widgets::side(Panel::left("cards"), 264.0).show(ui, |ui| library::show(ui, builder, roster));
    widgets::side(Panel::right("squad"), 272.0)
        .show(ui, |ui| squad::show(ui, builder, rulebook, out));
    let height = (ui.available_height() - 230.0).clamp(200.0, 370.0);
    widgets::side(Panel::bottom("compare"), height).show(ui, |ui| {
        compare::show(ui, builder, roster, unit, &shell.home)
    });
}

/// The faction that the list is narrowed to, or else that of the card that is being read.
fn faction_in_view(builder: &Builder) -> Option<String> {
    let of_card = builder.compared[0].as_ref().map(|(faction, _)| faction);
    builder.faction.as_ref().or(of_card).cloned()
}

fn files(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster, out: &mut Out) {
    if toggle(ui, format!("{} New card", glyph::PLUS), false).clicked() {
        builder.draft = Some(roster.new_card(builder.faction.as_deref().unwrap_or("My cards")));
    }
    let import = toggle(ui, format!("{} Import a spreadsheet", glyph::TABLE), false)
        .on_hover_text("An XLSX, XLS, ODS or CSV file. You can also drop it on the window.");
    out.when(import.clicked(), Intent::Browse(Errand::Spreadsheet));
    let papers = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];
    ui.menu_button(small(format!("{} Export", glyph::PRINTER)), |ui| {
        let mut offer =
            |ui: &mut Ui, label: String, name: &str, extension: &str, faction: Option<String>| {
                let errand = Errand::ExportCards(
                    format!("{}.{extension}", safe_file_name(name)),
                    faction,
                    builder.paper,
                );
                out.when(ui.button(label).clicked(), Intent::Browse(errand));
            };
        if !builder.squad.units.is_empty() {
            offer(
                ui,
                "This squad's cards and tokens, to print".into(),
                &builder.squad.name,
                "pdf",
                None,
            );
        }
        if let Some(faction) = faction_in_view(builder) {
            for (form, extension) in [
                ("to print", "pdf"),
                ("as a spreadsheet", "xlsx"),
                ("as CSV", "csv"),
            ] {
                let label = format!("All of {faction}, {form}");
                offer(ui, label, &faction, extension, Some(faction.clone()));
            }
        }
    });
    builder.paper = widgets::one_of(ui, &builder.paper, papers).unwrap_or(builder.paper);
}
