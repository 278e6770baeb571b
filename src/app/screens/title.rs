//! The title screen.

use bevy_egui::egui::{Key, Panel, RichText, Ui, vec2};

use super::{keys, pressed};
use crate::app::panels::Out;
use crate::app::shell::{Dialog, Intent, Page, SettingsPage, Shell, Topic};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};
use crate::content::Shortcut;
use crate::engine::counted;

/// One button of the title menu.
struct Entry<'a> {
    icon: &'static str,
    label: &'static str,
    /// Shown under the menu while the button is highlighted or pointed at.
    hint: &'a str,
    intent: Intent,
}

fn entries(shell: &Shell) -> Vec<Entry<'_>> {
    let resume = shell.unfinished.as_deref().map(|battle| Entry {
        icon: glyph::PLAY,
        label: "Continue",
        hint: battle,
        intent: Intent::Load(shell.home.autosave()),
    });
    let others = [
        Entry {
            icon: glyph::LIGHTNING,
            label: "Quick battle",
            hint: "Two ready squads, already deployed",
            intent: Intent::QuickBattle,
        },
        Entry {
            icon: glyph::SWORD,
            label: "New battle",
            hint: "Choose the game, the map and the squads",
            intent: Intent::Go(Page::NewBattle),
        },
        Entry {
            icon: glyph::GRADUATION_CAP,
            label: "Learn to play",
            hint: "A guided battle of about ten minutes",
            intent: Intent::Learn,
        },
        Entry {
            icon: glyph::HAND,
            label: "Free table",
            hint: "Any game, with no rules enforced",
            intent: Intent::Open(Dialog::FreeTable),
        },
        Entry {
            icon: glyph::EYE,
            label: "Sight lab",
            hint: "Settle a line of sight from a real table",
            intent: Intent::OpenLab(None),
        },
        Entry {
            icon: glyph::MAP_TRIFOLD,
            label: "Map editor",
            hint: "Lay out a table, bring your own terrain, print the card",
            intent: Intent::Go(Page::Editor),
        },
        Entry {
            icon: glyph::CARDS,
            label: "Squads and cards",
            hint: "Build a squad, or enter your own cards",
            intent: Intent::Go(Page::Builder),
        },
        Entry {
            icon: glyph::FOLDER_OPEN,
            label: "Load",
            hint: "Go on with a save, or watch it again",
            intent: Intent::Go(Page::Load),
        },
        Entry {
            icon: glyph::BOOK_OPEN,
            label: "Rules and keys",
            hint: "The whole manual, with a search",
            intent: Intent::help(Topic::Rules),
        },
        Entry {
            icon: glyph::GEAR,
            label: "Settings",
            hint: "Dice, speed, graphics and keys",
            intent: Intent::Open(Dialog::Settings(SettingsPage::General)),
        },
        Entry {
            icon: glyph::SIGN_OUT,
            label: "Quit",
            hint: "",
            intent: Intent::Quit,
        },
    ];
    resume.into_iter().chain(others).collect()
}

pub fn show(ui: &mut Ui, shell: &Shell, out: &mut Out) {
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

            let entries = entries(shell);
            let keys = shell.table.has_keys;
            let lit = widgets::highlight(ui, "title", entries.len(), keys);
            // Room is left for the hint, and for the two buttons about the user's files.
            let height =
                ((ui.available_height() - 72.0) / entries.len() as f32 - GAP / 2.0).min(36.0);
            let mut said = entries[lit].hint;
            for (index, entry) in entries.into_iter().enumerate() {
                let label = format!("{}  {}", entry.icon, entry.label);
                let size = vec2(ui.available_width(), height);
                let button = ui.add(widgets::answer(label, index == lit).min_size(size));
                out.when(
                    button.clicked() || index == lit && keys && pressed(ui, Key::Enter),
                    entry.intent,
                );
                if button.hovered() {
                    said = entry.hint;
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
