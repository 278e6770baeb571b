//! The balance lab's form, and the figures as they come in.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Color32, ComboBox, Grid, Key, Label, Layout, Panel, ProgressBar, Rect, ScrollArea,
    Sense, Ui, pos2, vec2,
};
use egui_plot::{Bar, BarChart};

use super::BalanceRequest;
use super::trials::Balance;
use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{GoTo, Screen, pressed};
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self, GAP, number};
use crate::bot::{CardRecord, Record, Tally};
use crate::engine::{Bot, Listing, Player, Seat, Tone, counted};

pub fn show(ui: &mut Ui, lab: &mut Balance, keys: bool, commands: &mut Commands) {
    widgets::side(Panel::left("balance"), 540.0)
        .frame(widgets::panel_frame().inner_margin(2.0 * GAP))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(title("Balance lab"));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let back = if lab.back == Screen::Editor {
                        "Back to the editor"
                    } else {
                        "Back to the squad"
                    };
                    if widgets::button(ui, back).clicked() || keys && pressed(ui, Key::Escape) {
                        commands.write_message(GoTo(lab.back));
                    }
                });
            });
            ui.add_enabled_ui(!lab.is_running(), |ui| form(ui, lab));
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
                    "Bots play each pairing from both sides of the table. The figures appear here.",
                ));
            } else {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| figures(ui, lab));
            }
        });
}

fn form(ui: &mut Ui, lab: &mut Balance) {
    ui.spacing_mut().interact_size.y = widgets::ROW;
    Grid::new("trial")
        .spacing(vec2(GAP, GAP / 2.0))
        .show(ui, |ui| {
            for (player, label) in Player::BOTH.into_iter().zip(["Squad", "Against"]) {
                ui.label(label);
                let own = lab.brought.as_ref().filter(|_| lab.back == Screen::Builder);
                pick(
                    ui,
                    label,
                    &mut lab.spec.squads[player],
                    "Every ready squad",
                    own,
                    &lab.squads,
                );
                let bots = [
                    (Seat::Bot(Bot::Quick), "Quick bot"),
                    (Seat::Bot(Bot::Hard), "Hard bot (slow)"),
                ];
                let seat = &mut lab.spec.seats[player];
                ui.horizontal(|ui| *seat = widgets::one_of(ui, seat, bots).unwrap_or(*seat));
                ui.end_row();
            }
            ui.label("Map");
            let own = lab.brought.as_ref().filter(|_| lab.back == Screen::Editor);
            pick(
                ui,
                "Map",
                &mut lab.spec.map,
                "Every map of ours",
                own,
                &lab.maps,
            );
            number::whole(ui, "Battles", &mut lab.games, 2..=1_000_000, " battles");
            ui.end_row();
        });
}

/// A list of squads or maps. `all` labels the entry for trying every one, and `own` is the name
/// and file of the one that was brought from the builder or the editor.
fn pick(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<String>,
    all: &str,
    own: Option<&(String, String)>,
    listings: &[Listing],
) {
    let own = own.map(|(name, file)| (Some(file.clone()), format!("{name}, as it is now")));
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
        .width(230.0)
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

fn buttons(ui: &mut Ui, lab: &Balance, keys: bool, commands: &mut Commands) {
    let (label, request) = if lab.is_running() {
        ("Cancel", BalanceRequest::Cancel)
    } else {
        ("Run", BalanceRequest::Run)
    };
    let button = widgets::answer(label, true).min_size(vec2(80.0, 0.0));
    let ready = number::all_fit(ui.ctx());
    if ui.add_enabled(ready, button).clicked() || ready && keys && pressed(ui, Key::Enter) {
        commands.write_message(request);
    }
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

fn figures(ui: &mut Ui, lab: &mut Balance) {
    let tally = &lab.tally;
    let seats = lab.spec.seats;
    ui.spacing_mut().item_spacing.y = 2.0;
    let heading = |ui: &mut Ui, caption: &str, hint: &str| {
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            widgets::caption(ui, caption);
            ui.label(quiet(hint));
        });
    };
    let endings: Vec<String> = tally
        .endings
        .iter()
        .map(|(ending, count)| format!("{ending} {count}"))
        .collect();
    ui.label(format!(
        "{}. How they ended: {}.",
        counted(tally.games, "battle", "battles"),
        endings.join(", ")
    ));

    heading(
        ui,
        "Wins by squad",
        "A 95% interval that misses the middle line shows a real edge.",
    );
    Grid::new("squads").min_row_height(16.0).show(ui, |ui| {
        let bots = Player::BOTH.map(|player| {
            (
                format!("The {} bot", seats[player].name()),
                tally.seat(player),
            )
        });
        let squads = tally
            .squads
            .iter()
            .map(|(name, record)| (name.clone(), *record));
        for (name, record) in bots
            .into_iter()
            .filter(|_| seats[0] != seats[1])
            .chain(squads)
        {
            named(ui, &name, false);
            rate(ui, record);
        }
    });
    heading(
        ui,
        "Wins by table side",
        "Click a map to see where units fall on it.",
    );
    Grid::new("sides").min_row_height(16.0).show(ui, |ui| {
        for (map, record) in &tally.maps {
            for (side, &record) in &record.sides {
                let is_shown = lab.shown.as_ref() == Some(map);
                if named(ui, &format!("{map}, {side}"), is_shown) {
                    lab.shown = Some(map.clone());
                }
                rate(ui, record);
            }
        }
    });
    heading(
        ui,
        "Rounds",
        &format!("{:.1} on average", tally.mean_rounds()),
    );
    rounds(ui, tally);
    heading(
        ui,
        "Cards",
        "For one unit in one battle, the most damage for its points first.",
    );
    cards(ui, tally);
}

/// Shows the name that begins a row, and returns whether it was clicked.
fn named(ui: &mut Ui, name: &str, lit: bool) -> bool {
    let label =
        Label::new(small(name).color(if lit { theme::ACCENT } else { theme::TEXT })).truncate();
    let cell = |ui: &mut Ui| {
        ui.set_min_width(160.0);
        ui.add(label.sense(Sense::CLICK)).clicked()
    };
    ui.allocate_ui_with_layout(
        vec2(160.0, 16.0),
        Layout::left_to_right(Align::Center),
        cell,
    )
    .inner
}

fn rate(ui: &mut Ui, record: Record) {
    let (rect, _) = ui.allocate_exact_size(vec2(220.0, 12.0), Sense::hover());
    let [low, high] = record.interval();
    let x = |share: f64| rect.lerp_inside([share as f32, 0.5]).x;
    let colour = theme::tone(if (low..=high).contains(&0.5) {
        Tone::Good
    } else {
        Tone::Caution
    });
    ui.painter().rect_filled(rect, 2.0, theme::BACKDROP);
    ui.painter().rect_filled(
        Rect::from_x_y_ranges(x(low)..=x(high), rect.shrink(2.0).y_range()),
        2.0,
        colour,
    );
    ui.painter()
        .vline(x(0.5), rect.expand(2.0).y_range(), (1.0, theme::QUIET));
    ui.painter().circle(
        pos2(x(record.rate()), rect.center().y),
        3.5,
        theme::TEXT,
        (1.0, theme::BACKDROP),
    );
    ui.label(small(record.to_string()));
    ui.end_row();
}

fn rounds(ui: &mut Ui, tally: &Tally) {
    let bars = tally.rounds.iter().map(|(&rounds, &count)| {
        Bar::new(rounds.into(), count as f64)
            .width(0.8)
            .fill(theme::ACCENT)
    });
    let chart = BarChart::new("Battles", bars.collect()).color(theme::ACCENT);
    let chart = chart.element_formatter(Box::new(|bar, _| {
        format!(
            "{} of {}",
            counted(bar.value, "battle", "battles"),
            counted(bar.argument, "round", "rounds")
        )
    }));
    widgets::plot("rounds", 110.0, "").show(ui, |plot| plot.bar_chart(chart));
}

fn cards(ui: &mut Ui, tally: &Tally) {
    let mut cards: Vec<(&String, CardRecord)> = tally
        .cards
        .iter()
        .map(|(name, card)| (name, *card))
        .collect();
    cards.sort_by(|(_, a), (_, b)| b.damage_per_point().total_cmp(&a.damage_per_point()));
    let most = |figure: fn(CardRecord) -> f64| {
        cards
            .iter()
            .map(|&(_, card)| figure(card))
            .fold(f64::EPSILON, f64::max)
    };
    let damage = most(CardRecord::damage_per_point);
    let survival = most(CardRecord::survival_per_point);
    Grid::new("cards")
        .min_row_height(16.0)
        .spacing(vec2(1.5 * GAP, 2.0))
        .show(ui, |ui| {
            for heading in ["", "Damage", "per 10 points", "Survives", "per 10 points"] {
                ui.label(quiet(heading));
            }
            ui.end_row();
            for (name, card) in &cards {
                named(ui, name, false);
                ui.label(small(format!("{:.1}", card.damage())));
                bar(
                    ui,
                    card.damage_per_point() / damage,
                    theme::BLOCKED,
                    format!("{:.2}", card.damage_per_point() * 10.0),
                );
                ui.label(small(format!("{:.0}%", card.survival() * 100.0)));
                let per_ten = format!("{:.0}%", card.survival_per_point() * 1000.0);
                bar(
                    ui,
                    card.survival_per_point() / survival,
                    theme::CLEAR,
                    per_ten,
                );
                ui.end_row();
            }
        });
}

fn bar(ui: &mut Ui, share: f64, colour: Color32, text: String) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(60.0, 8.0), Sense::hover());
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + rect.width() * share as f32),
            2.0,
            colour,
        );
        ui.label(small(text));
    });
}
