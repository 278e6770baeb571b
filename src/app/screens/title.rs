//! The title screen.

use bevy_egui::egui::{Key, Panel, RichText, Ui, vec2};

use super::pressed;
use crate::app::panels::Out;
use crate::app::shell::{Dialog, Intent, Page, Shell};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};

pub fn show(ui: &mut Ui, shell: &Shell, out: &mut Out) {
    let resume = shell
        .unfinished
        .as_deref()
        .map(|battle| (glyph::PLAY, "Continue", battle, Intent::Load(shell.home.autosave())));
    let entries = resume.into_iter().chain([
        (glyph::LIGHTNING, "Quick battle", "Two ready squads, already deployed", Intent::QuickBattle),
        (glyph::SWORD, "New battle", "Choose the map, the squads and the options", Intent::Go(Page::NewBattle)),
        (glyph::HAND, "Free table", "Any game, with no rules enforced", Intent::Open(Dialog::FreeTable)),
        (glyph::EYE, "Sight lab", "Settle a line of sight from a real table", Intent::OpenLab(None)),
        (
            glyph::MAP_TRIFOLD,
            "Map editor",
            "Lay out a table, bring your own terrain, print the card",
            Intent::Go(Page::Editor),
        ),
        (glyph::CARDS, "Squads and cards", "Build a squad, or enter your own cards", Intent::Go(Page::Builder)),
        (glyph::FOLDER_OPEN, "Load", "", Intent::Go(Page::Load)),
        (glyph::BOOK_OPEN, "Rules and keys", "", Intent::Open(Dialog::Help { keys: false })),
        (glyph::GEAR, "Settings", "", Intent::Open(Dialog::Settings)),
        (glyph::SIGN_OUT, "Quit", "", Intent::Quit),
    ]);
    let frame = widgets::panel_frame().inner_margin(4.0 * GAP);
    Panel::left("title").resizable(false).exact_size(340.0).frame(frame).show(ui, |ui| {
        ui.label(RichText::new("Sandtable").font(theme::bold(2.0 * theme::LARGE)).color(theme::ACCENT));
        ui.label(RichText::new("A table that knows the rules, and shows its working.").color(theme::QUIET));
        ui.add_space(GAP);
        for (index, (icon, label, hint, intent)) in entries.enumerate() {
            let button =
                widgets::answer(format!("{icon}  {label}"), index == 0).min_size(vec2(ui.available_width(), 30.0));
            let entered = index == 0 && shell.dialog.is_none() && pressed(ui, Key::Enter);
            out.when(ui.add(button).clicked() || entered, intent);
            if !hint.is_empty() {
                ui.label(quiet(hint));
            }
        }
        let left_out = shell.books.problems().count();
        if left_out > 0 {
            let words = format!("{} {left_out} of your files could not be read", glyph::WARNING);
            out.when(widgets::toggle(ui, words, true).clicked(), Intent::Open(Dialog::LeftOut));
        }
    });
    out.when(pressed(ui, Key::F1), Intent::Open(Dialog::Help { keys: false }));
}
