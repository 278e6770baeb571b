//! The title screen.

use bevy_egui::egui::{Key, Panel, RichText, Ui, vec2};

use super::{keys, pressed};
use crate::app::panels::Out;
use crate::app::shell::{Dialog, Intent, Page, SettingsPage, Shell, Topic};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};
use crate::content::Shortcut;
use crate::engine::counted;

pub fn show(ui: &mut Ui, shell: &Shell, out: &mut Out) {
    let resume = shell.unfinished.as_deref().map(|battle| {
        (
            glyph::PLAY,
            "Continue",
            battle,
            Intent::Load(shell.home.autosave()),
        )
    });
    let entries = resume.into_iter().chain([
        (
            glyph::LIGHTNING,
            "Quick battle",
            "Two ready squads, already deployed",
            Intent::QuickBattle,
        ),
        (
            glyph::SWORD,
            "New battle",
            "Choose the game, the map and the squads",
            Intent::Go(Page::NewBattle),
        ),
        (
            glyph::GRADUATION_CAP,
            "Learn to play",
            "A guided battle of about ten minutes",
            Intent::Learn,
        ),
        (
            glyph::HAND,
            "Free table",
            "Any game, with no rules enforced",
            Intent::Open(Dialog::FreeTable),
        ),
        (
            glyph::EYE,
            "Sight lab",
            "Settle a line of sight from a real table",
            Intent::OpenLab(None),
        ),
        (
            glyph::MAP_TRIFOLD,
            "Map editor",
            "Lay out a table, bring your own terrain, print the card",
            Intent::Go(Page::Editor),
        ),
        (
            glyph::CARDS,
            "Squads and cards",
            "Build a squad, or enter your own cards",
            Intent::Go(Page::Builder),
        ),
        (
            glyph::FOLDER_OPEN,
            "Load",
            "Go on with a save, or watch it again",
            Intent::Go(Page::Load),
        ),
        (
            glyph::BOOK_OPEN,
            "Rules and keys",
            "The whole manual, with a search",
            Intent::help(Topic::Rules),
        ),
        (
            glyph::GEAR,
            "Settings",
            "Dice, speed, graphics and keys",
            Intent::Open(Dialog::Settings(SettingsPage::General)),
        ),
        (glyph::SIGN_OUT, "Quit", "", Intent::Quit),
    ]);
    let frame = widgets::panel_frame().inner_margin(4.0 * GAP);
    Panel::left("title")
        .resizable(false)
        .exact_size(340.0)
        .frame(frame)
        .show(ui, |ui| {
            ui.label(
                RichText::new("Sandtable")
                    .font(theme::bold(2.0 * theme::LARGE))
                    .color(theme::ACCENT),
            );
            ui.label(
                RichText::new("A table that knows the rules, and shows its working.")
                    .color(theme::QUIET),
            );
            ui.add_space(2.0 * GAP);
            let entries: Vec<_> = entries.collect();
            let keys = shell.table.has_keys;
            let lit = widgets::highlight(ui, "title", entries.len(), keys);
            // Room is left for the hint, and for the two buttons about the user's files.
            let height =
                ((ui.available_height() - 72.0) / entries.len() as f32 - GAP / 2.0).min(36.0);
            let mut said = entries[lit].2;
            for (index, (icon, label, hint, intent)) in entries.into_iter().enumerate() {
                let button = ui.add(
                    widgets::answer(format!("{icon}  {label}"), index == lit)
                        .min_size(vec2(ui.available_width(), height)),
                );
                out.when(
                    button.clicked() || index == lit && keys && pressed(ui, Key::Enter),
                    intent,
                );
                if button.hovered() {
                    said = hint;
                }
            }
            ui.add_space(GAP / 2.0);
            ui.label(quiet(said));
            let left_out = shell.rulebooks.problems().count();
            if left_out > 0 {
                let words = format!(
                    "{} {left_out} of your files could not be read",
                    glyph::WARNING
                );
                out.when(
                    widgets::toggle(ui, words, true).clicked(),
                    Intent::Open(Dialog::LeftOut),
                );
            }
            if !shell.clashes.is_empty() {
                let words = format!(
                    "{} {} shared",
                    glyph::INFO,
                    counted(shell.clashes.len(), "name is", "names are")
                );
                out.when(
                    widgets::toggle(ui, words, false).clicked(),
                    Intent::Open(Dialog::SharedNames),
                );
            }
        });
    out.when(
        shell.table.has_keys && keys::used(ui, shell, Shortcut::Help),
        Intent::help(Topic::Rules),
    );
}
