//! The balance lab's form.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Checkbox, ComboBox, Grid, Key, Layout, Panel, ProgressBar, Ui, vec2};

use super::trials::Balance;
use super::{BalanceRequest, figures};
use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{GoTo, pressed};
use crate::app::setup::Brought;
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self, GAP, number};
use crate::engine::{BattleSpec, Bot, Listing, Player, Seat, Tone};
use crate::rules::Rulebooks;

pub fn show(
    ui: &mut Ui,
    lab: &mut Balance,
    rulebooks: &Rulebooks,
    keys: bool,
    commands: &mut Commands,
) {
    widgets::side(Panel::left("balance"), 552.0)
        .frame(widgets::panel_frame().inner_margin(2.0 * GAP))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(title("Balance lab").color(theme::ACCENT));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let back = widgets::button(ui, lab.back.label);
                    if back.clicked() || keys && pressed(ui, Key::Escape) {
                        commands.write_message(GoTo(lab.back.screen));
                    }
                });
            });
            ui.add_enabled_ui(!lab.is_running(), |ui| {
                if lab.brought.is_none() {
                    ui.horizontal(|ui| games(ui, lab, rulebooks));
                }
                form(ui, lab);
            });
            ui.horizontal(|ui| buttons(ui, lab, keys, commands));
            if let Some(fault) = &lab.fault {
                ui.colored_label(theme::ink(Tone::Bad), fault);
            }
            for note in &lab.notes {
                ui.label(small(format!("{note}.")).color(theme::ink(Tone::Caution)));
            }
            ui.separator();
            if lab.tally.games == 0 {
                ui.label(quiet(
                    "Bots play each pairing from every side of the table. The figures appear here.",
                ));
            } else {
                figures::show(ui, lab);
            }
        });
}

fn games(ui: &mut Ui, lab: &mut Balance, rulebooks: &Rulebooks) {
    let current = rulebooks.named(lab.spec.rules.as_deref());
    let current = current.unwrap_or(rulebooks.main()).name();
    let games = rulebooks.all().map(|game| (game.name(), game.title()));
    if let Some(name) = widgets::one_of(ui, &current, games).filter(|&name| name != current) {
        lab.spec = BattleSpec {
            rules: Some(name.into()),
            seats: lab.spec.seats.clone(),
            ..BattleSpec::default()
        };
    }
}

fn form(ui: &mut Ui, lab: &mut Balance) {
    ui.spacing_mut().interact_size.y = widgets::ROW;
    Grid::new("trial")
        .spacing(vec2(GAP, GAP / 2.0))
        .show(ui, |ui| {
            for (player, label) in Player::BOTH.into_iter().zip(["Squad", "Against"]) {
                ui.label(label);
                let own = lab.brought.as_ref().filter(|own| !own.is_map());
                pick(
                    ui,
                    label,
                    &mut lab.spec.squads[player],
                    "Every ready squad",
                    own,
                    &lab.squads,
                );
                let bots = [
                    (Seat::Bot(Bot::Easy), "Easy bot"),
                    (Seat::Bot(Bot::Quick), "Quick bot"),
                    (Seat::Bot(Bot::Hard), "Hard bot (slow)"),
                ];
                let seat = &mut lab.spec.seats[player];
                ui.horizontal(|ui| *seat = widgets::one_of(ui, seat, bots).unwrap_or(*seat));
                ui.end_row();
            }
            ui.label("Map");
            let own = lab.brought.as_ref().filter(|own| own.is_map());
            pick(
                ui,
                "Map",
                &mut lab.spec.map,
                "Every map of ours",
                own,
                &lab.maps,
            );
            ui.horizontal(|ui| {
                number::whole(ui, "Battles", &mut lab.games, 2..=1_000_000, " battles");
                limit(ui, lab);
            });
            ui.end_row();
        });
}

fn limit(ui: &mut Ui, lab: &mut Balance) {
    let Some(before) = lab.limit else { return };
    let mut points = before;
    number::whole(ui, "Points limit", &mut points, 1..=10_000, " points")
        .on_hover_text("The ready squads are cut down or built up to this limit");
    if points != before {
        lab.set_limit(points);
    }
}

/// A list of squads or maps. `all` labels the entry for trying every one, and `own` is the
/// one that was brought from the builder or the editor.
fn pick(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<String>,
    all: &str,
    own: Option<&Brought>,
    listings: &[Listing],
) {
    let own = own.map(|own| {
        (
            Some(own.file.clone()),
            format!("{}, as it is now", own.name),
        )
    });
    let listed = listings
        .iter()
        .map(|listing| (Some(listing.name.clone()), listing.name.clone()));
    let entries: Vec<_> = own
        .into_iter()
        .chain([(None, all.to_owned())])
        .chain(listed)
        .collect();
    let shown = entries
        .iter()
        .find(|(value, _)| *value == *chosen)
        .map(|(_, name)| name)
        .or(chosen.as_ref())
        .cloned();
    let list = ComboBox::from_id_salt(label)
        .width(196.0)
        .height(400.0)
        .truncate()
        .selected_text(shown.unwrap_or_default());
    let list = list.show_ui(ui, |ui| {
        for (value, name) in entries {
            ui.selectable_value(chosen, value, name);
        }
    });
    widgets::describe(&list.response, label);
}

fn buttons(ui: &mut Ui, lab: &mut Balance, keys: bool, commands: &mut Commands) {
    let (label, request) = if lab.is_running() {
        ("Cancel", BalanceRequest::Cancel)
    } else {
        ("Run", BalanceRequest::Run)
    };
    let button = widgets::answer(label, true).min_size(vec2(80.0, 0.0));
    let is_idle = !lab.is_running();
    let ready = number::all_fit(ui.ctx());
    if ui.add_enabled(ready, button).clicked() || ready && keys && pressed(ui, Key::Enter) {
        commands.write_message(request);
    }
    let weigh = Checkbox::new(&mut lab.weighs_cards, small("Find what each card is worth"));
    ui.add_enabled(is_idle, weigh).on_hover_text(
        "Plays every battle again without each card of the first squad, which takes several times as long",
    );
    if lab.is_running() {
        let done = ProgressBar::new(lab.tally.games as f32 / lab.games as f32)
            .fill(theme::CLEAR.gamma_multiply(0.7));
        ui.add(
            done.text(small(format!("{} of {}", lab.tally.games, lab.games)))
                .corner_radius(4),
        );
    } else if lab.tally.games > 0 && widgets::button(ui, "Save as CSV…").clicked() {
        commands.write_message(Browse::save(
            "Save the figures",
            FileKind::new("Spreadsheets", &["csv"]),
            "balance.csv".into(),
            BalanceRequest::Export,
        ));
    }
}
