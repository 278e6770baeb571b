//! The menu, help, settings, saving, and the questions that need both players.

use bevy_egui::egui::{Align, Key, Layout, ScrollArea, TextEdit, Ui, vec2};

use super::{help, pressed, settings};
use crate::app::panels::Out;
use crate::app::shell::{
    Act, Dialog, Intent, Page, Session, SettingsPage, Shell, Topic, UnsavedWork, save_path,
};
use crate::app::theme;
use crate::app::theme::widgets::{self, quiet, title};
use crate::content::Kind;
use crate::engine::{Command, Player, Seat, Tone};

pub fn show(ui: &Ui, dialog: &mut Dialog, shell: &Shell, out: &mut Out) {
    // In the settings, Enter ends the typing of a number before it closes anything.
    let is_typing = matches!(dialog, Dialog::Settings(_)) && ui.ctx().text_edit_focused();
    let enter = !is_typing && pressed(ui, Key::Enter);
    out.when(pressed(ui, Key::Escape), Intent::Close);
    // A footer has the answer that Enter takes, and Cancel unless that answer only closes.
    let footer = |ui: &mut Ui, out: &mut Out, label: &str, intent: Intent| {
        ui.horizontal(|ui| {
            let closes = matches!(intent, Intent::Close);
            out.when(widgets::primary(ui, label).clicked() || enter, intent);
            out.when(
                !closes && widgets::button(ui, "Cancel").clicked(),
                Intent::Close,
            );
        });
    };
    let tall = (ui.ctx().viewport_rect().height() - 200.0).max(100.0);
    match (dialog, shell.session()) {
        (Dialog::Menu, Some(session)) => widgets::modal(ui, "menu", 220.0, |ui| {
            menu(ui, session, shell.way_out(), enter, out)
        }),
        (Dialog::Help(topic, query), _) => widgets::modal(ui, "help", 860.0, |ui| {
            help::show(ui, topic, query, shell, tall);
            out.when(
                widgets::button(ui, "Close").on_hover_text("Esc").clicked(),
                Intent::Close,
            );
        }),
        (Dialog::Settings(page), _) => widgets::modal(ui, "settings", 480.0, |ui| {
            ui.spacing_mut().interact_size.y = widgets::ROW;
            settings::show(ui, page, shell, out);
            footer(ui, out, "Close", Intent::Close);
        }),
        (Dialog::Save { name }, _) => widgets::modal(ui, "save", 360.0, |ui| {
            ui.label(title("Save the battle"));
            ui.add(
                TextEdit::singleline(name)
                    .char_limit(80)
                    .desired_width(f32::INFINITY),
            )
            .request_focus();
            let taken = save_path(&shell.home, name).exists();
            if taken {
                ui.colored_label(
                    theme::ink(Tone::Caution),
                    "There is already a save of this name.",
                );
            }
            footer(
                ui,
                out,
                if taken { "Replace it" } else { "Save" },
                Intent::Save(name.clone()),
            );
        }),
        (Dialog::ConsentToUndo { seen }, _) => widgets::modal(ui, "consent", 380.0, |ui| {
            ui.label(title("Do you both agree?"));
            ui.label("You have seen this since that choice:");
            ScrollArea::vertical()
                .max_height(tall / 2.0)
                .show(ui, |ui| {
                    for sentence in seen.iter() {
                        ui.colored_label(theme::ink(Tone::Caution), sentence);
                    }
                });
            ui.label(quiet(
                "The same dice will come again, and the log will keep any secret that was seen.",
            ));
            // The first answer is the one that Enter takes.
            let agree = Intent::Battle(Act::Undo { agreed: true });
            let answers = vec![
                ("Play on".into(), Intent::Close),
                ("We both agree".into(), agree),
            ];
            ui.horizontal(|ui| row_of_answers(ui, "consent", answers, enter, out));
        }),
        (Dialog::Concede, Some(session)) => widgets::modal(ui, "concede", 380.0, |ui| {
            ui.label(title("Who gives up?"));
            let people = Player::BOTH
                .into_iter()
                .filter(|&player| session.game().seats()[player] == Seat::Human);
            let concedes = |who: Player| {
                (
                    format!("{} concedes", session.view.status.players[who]),
                    Intent::Battle(Act::Play(Command::Concede(who))),
                )
            };
            let mut answers = vec![("Play on".to_owned(), Intent::Close)];
            answers.extend(people.map(concedes));
            ui.horizontal_wrapped(|ui| row_of_answers(ui, "concede", answers, enter, out));
        }),
        (Dialog::QuitUnsaved(work), _) => widgets::modal(ui, "quit", 380.0, |ui| {
            let (heading, way_back) = match work {
                UnsavedWork::SquadOrCard => {
                    ("A squad or a card is not saved", Intent::Go(Page::Builder))
                }
                UnsavedWork::Battle => ("The battle could not be autosaved", Intent::Close),
                UnsavedWork::Dispute => ("A dispute is not saved", Intent::OpenLab(None)),
                UnsavedWork::Map => ("A map is not saved", Intent::Go(Page::Editor)),
            };
            ui.label(title(heading));
            let answers = vec![
                ("Go back to it".into(), way_back),
                ("Quit anyway".into(), Intent::QuitAnyway),
            ];
            ui.horizontal(|ui| row_of_answers(ui, "quit", answers, enter, out));
        }),
        (Dialog::FreeTable, _) => widgets::modal(ui, "free table", 520.0, |ui| {
            ui.label(title("Free table"));
            ui.label(
                "Any models on any map, for a game of your own. \
                 Nothing is enforced. Pick the map:",
            );
            ScrollArea::vertical()
                .max_height(tall - 100.0)
                .show(ui, |ui| {
                    for rulebook in shell.rulebooks.all() {
                        widgets::caption(ui, rulebook.title());
                        ui.horizontal_wrapped(|ui| {
                            for map in rulebook.list(Kind::Map, None) {
                                out.when(
                                    widgets::button(ui, &map.name)
                                        .on_hover_text(&map.notes)
                                        .clicked(),
                                    Intent::FreeTable(map.reference),
                                );
                            }
                        });
                    }
                });
            footer(ui, out, "Back", Intent::Close);
        }),
        (Dialog::LeftOut, _) => widgets::modal(ui, "left out", 640.0, |ui| {
            ui.label(title("Files that were left out"));
            ui.label(quiet(
                "Everything else has loaded. Mend these and start Sandtable again.",
            ));
            ScrollArea::vertical().max_height(tall).show(ui, |ui| {
                for problem in shell.rulebooks.problems() {
                    ui.label(problem.to_string());
                }
            });
            footer(ui, out, "Close", Intent::Close);
        }),
        (Dialog::SharedNames, _) => widgets::modal(ui, "shared names", 640.0, |ui| {
            ui.label(title("Names that are shared"));
            ui.label(quiet(
                "All of these can be chosen. \
                 To end a clash, give one of your own another name.",
            ));
            ScrollArea::vertical().max_height(tall).show(ui, |ui| {
                for clash in &shell.clashes {
                    ui.label(format!("{clash}."));
                }
            });
            footer(ui, out, "Close", Intent::Close);
        }),
        (Dialog::Menu | Dialog::Concede, None) => out.intents.push(Intent::Close),
    }
}

fn menu(ui: &mut Ui, session: &Session, (way_out, page): (&str, Page), enter: bool, out: &mut Out) {
    let mut entries = vec![
        ("Resume", Intent::Close),
        (
            "Save",
            Intent::Open(Dialog::Save {
                name: session.default_name(),
            }),
        ),
        ("Load", Intent::Go(Page::Load)),
        (
            "Settings",
            Intent::Open(Dialog::Settings(SettingsPage::General)),
        ),
        ("Rules and keys", Intent::help(Topic::Rules)),
    ];
    let can_concede = session.view.status.outcome.is_none()
        && session.replay.is_none()
        && !session.view.status.phases.is_empty();
    if can_concede {
        entries.push(("Concede", Intent::Open(Dialog::Concede)));
    }
    entries.push((way_out, Intent::Go(page)));
    entries.push(("Quit", Intent::Quit));
    let lit = widgets::highlight(ui, "menu", entries.len(), true);
    ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
        for (index, (label, intent)) in entries.into_iter().enumerate() {
            let button = widgets::answer(label, index == lit).min_size(vec2(0.0, 32.0));
            out.when(ui.add(button).clicked() || enter && index == lit, intent);
        }
    });
}

/// Buttons of which the arrow keys highlight one, and Enter takes that.
pub fn row_of_answers(
    ui: &mut Ui,
    name: &str,
    answers: Vec<(String, Intent)>,
    enter: bool,
    out: &mut Out,
) {
    let lit = widgets::highlight(ui, name, answers.len(), true);
    for (index, (label, intent)) in answers.into_iter().enumerate() {
        out.when(
            ui.add(widgets::answer(label, index == lit)).clicked() || enter && index == lit,
            intent,
        );
    }
}
