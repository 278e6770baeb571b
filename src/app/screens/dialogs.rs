//! The menu, help, settings, saving, and the questions that need both players.

use bevy_egui::egui::{Align, Grid, Key, Layout, ScrollArea, TextEdit, Ui, vec2};

use super::{help, pressed};
use crate::app::panels::Out;
use crate::app::shell::{Act, Dialog, Intent, Page, Screen, Session, Shell, save_path};
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self, GAP};
use crate::content::{DiceMode, Kind, Settings};
use crate::engine::{Command, Player, Seat, Tone};
use crate::geometry::Unit;

pub fn show(ui: &Ui, dialog: &mut Dialog, shell: &Shell, out: &mut Out) {
    let enter = pressed(ui, Key::Enter);
    out.when(pressed(ui, Key::Escape), Intent::Close);
    // The highlighted answer, which Enter takes, and another way out unless it is the way out.
    let footer = |ui: &mut Ui, out: &mut Out, label: &str, intent: Intent| {
        ui.horizontal(|ui| {
            let closes = matches!(intent, Intent::Close);
            out.when(widgets::primary(ui, label).clicked() || enter, intent);
            out.when(!closes && widgets::button(ui, "Cancel").clicked(), Intent::Close);
        });
    };
    let tall = (ui.ctx().viewport_rect().height() - 200.0).max(100.0);
    match (dialog, shell.session()) {
        (Dialog::Menu, Some(session)) => {
            widgets::modal(ui, "menu", 220.0, |ui| menu(ui, session, shell.way_out(), enter, out))
        }
        (Dialog::Help { keys }, _) => widgets::modal(ui, "help", 720.0, |ui| {
            ui.horizontal(|ui| {
                *keys = widgets::one_of(ui, keys, [(false, "Rules"), (true, "Mouse and keys")]).unwrap_or(*keys)
            });
            ScrollArea::vertical().id_salt(*keys).auto_shrink(false).min_scrolled_height(tall).max_height(tall).show(
                ui,
                |ui| {
                    let book = shell
                        .books
                        .named(shell.session().map(|session| session.game().rules()))
                        .unwrap_or(shell.books.main());
                    if *keys {
                        help::keys(ui, matches!(shell.screen, Screen::Editor(_)))
                    } else {
                        help::markdown(ui, book.manual())
                    }
                },
            );
            footer(ui, out, "Close", Intent::Close);
        }),
        (Dialog::Settings, _) => widgets::modal(ui, "settings", 420.0, |ui| {
            settings(ui, &shell.settings, out);
            footer(ui, out, "Close", Intent::Close);
        }),
        (Dialog::Save { name }, _) => widgets::modal(ui, "save", 360.0, |ui| {
            ui.label(title("Save the battle"));
            ui.add(TextEdit::singleline(name).char_limit(80).desired_width(f32::INFINITY)).request_focus();
            let taken = save_path(&shell.home, name).exists();
            if taken {
                ui.colored_label(theme::ink(Tone::Caution), "There is already a save of this name.");
            }
            footer(ui, out, if taken { "Replace it" } else { "Save" }, Intent::Save(name.clone()));
        }),
        (Dialog::ConsentToUndo, _) => widgets::modal(ui, "consent", 380.0, |ui| {
            ui.label(title("Do you both agree?"));
            ui.label("Dice have been rolled or a token shown since that choice. The same roll will come again.");
            footer(ui, out, "We both agree", Intent::Battle(Act::Undo { agreed: true }));
        }),
        (Dialog::Concede, Some(session)) => widgets::modal(ui, "concede", 380.0, |ui| {
            ui.label(title("Who gives up?"));
            for player in Player::BOTH.into_iter().filter(|&player| session.game().seats()[player] == Seat::Human) {
                let concedes = widgets::button(ui, format!("{} concedes", session.view.players[player]));
                out.act(concedes.clicked(), Act::Play(Command::Concede(player)));
            }
            footer(ui, out, "Play on", Intent::Close);
        }),
        (Dialog::FreeTable, _) => widgets::modal(ui, "free table", 420.0, |ui| {
            ui.label(title("Free table"));
            ui.label("Any models on any map, for a game of your own. Nothing is enforced. Pick the map:");
            ScrollArea::vertical().max_height(tall - 100.0).show(ui, |ui| {
                for map in shell.books.all().flat_map(|book| book.list(Kind::Map, None)) {
                    let button = ui.add(widgets::answer(&map.name, false).min_size(vec2(ui.available_width(), 0.0)));
                    out.when(button.on_hover_text(&map.notes).clicked(), Intent::FreeTable(map.name));
                }
            });
            footer(ui, out, "Back", Intent::Close);
        }),
        (Dialog::LeftOut, _) => widgets::modal(ui, "left out", 640.0, |ui| {
            ui.label(title("Files that were left out"));
            ui.label(quiet("Everything else has loaded. Mend these and start Sandtable again."));
            ScrollArea::vertical()
                .max_height(tall)
                .show(ui, |ui| shell.books.problems().for_each(|it| drop(ui.label(it.to_string()))));
            footer(ui, out, "Close", Intent::Close);
        }),
        (Dialog::Menu | Dialog::Concede, None) => out.intents.push(Intent::Close),
    }
}

fn menu(ui: &mut Ui, session: &Session, (way_out, page): (&str, Page), enter: bool, out: &mut Out) {
    let concede = (session.view.outcome.is_none() && session.replay.is_none() && !session.view.phases.is_empty())
        .then_some(("Concede", Intent::Open(Dialog::Concede)));
    let entries = [
        ("Resume", Intent::Close),
        ("Save", Intent::Open(Dialog::Save { name: session.default_name() })),
        ("Load", Intent::Go(Page::Load)),
        ("Settings", Intent::Open(Dialog::Settings)),
        ("Rules and keys", Intent::Open(Dialog::Help { keys: false })),
    ];
    let entries = entries.into_iter().chain(concede).chain([(way_out, Intent::Go(page)), ("Quit", Intent::Quit)]);
    ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
        for (index, (label, intent)) in entries.enumerate() {
            let button = widgets::answer(label, index == 0).min_size(vec2(0.0, 32.0));
            out.when(ui.add(button).clicked() || enter && index == 0, intent);
        }
    });
}

fn settings(ui: &mut Ui, settings: &Settings, out: &mut Out) {
    fn row<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, values: &[(T, &str)]) {
        ui.label(label);
        ui.horizontal(|ui| *value = widgets::one_of(ui, value, values.iter().copied()).unwrap_or(*value));
        ui.end_row();
    }
    ui.label(title("Settings"));
    let mut new = settings.clone();
    Grid::new("settings").spacing(vec2(2.0 * GAP, GAP)).show(ui, |ui| {
        row(ui, "Lengths", &mut new.unit, &[(Unit::Inches, "Inches"), (Unit::Centimeters, "Centimetres")]);
        let dice = [
            (DiceMode::Automatic, "Roll at once"),
            (DiceMode::Button, "Roll by a button"),
            (DiceMode::Real, "Our own dice"),
        ];
        row(ui, "Dice", &mut new.dice, &dice);
        row(ui, "Moves", &mut new.one_click_moves, &[(false, "Plant, then confirm"), (true, "One click")]);
    });
    out.when(new != *settings, Intent::Set(new.clone()));
}
