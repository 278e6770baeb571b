//! The figures of a trial: its answer first, and then one table at a time under fixed headings.

use bevy_egui::egui::{Frame, RichText, Ui};
use egui_plot::{Bar, BarChart};

use super::cards;
use super::rows::{Estimate, cell, estimate, table, words};
use super::trials::{Balance, Table};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP};
use crate::bot::{Record, Tally};
use crate::engine::{Player, Tone, counted};

/// The widths of the columns of a table of wins: the name, the battles, the bar and the rate.
const WIN_COLUMNS: [f32; 4] = [168.0, 48.0, 160.0, 104.0];

pub fn show(ui: &mut Ui, lab: &mut Balance) {
    Frame::new()
        .fill(theme::RAISED)
        .corner_radius(6)
        .inner_margin(1.5 * GAP)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            answer(ui, lab);
        });
    ui.add_space(GAP / 2.0);
    let tables = [
        (Table::Squads, "Squads"),
        (Table::Sides, "Table sides"),
        (Table::Cards, "Cards"),
        (Table::Worth, "Worth"),
        (Table::Uses, "Rules used"),
        (Table::Rounds, "Rounds"),
    ];
    ui.horizontal(|ui| lab.table = widgets::one_of(ui, &lab.table, tables).unwrap_or(lab.table));
    ui.spacing_mut().item_spacing.y = 2.0;
    match lab.table {
        Table::Squads => squads(ui, lab),
        Table::Sides => sides(ui, lab),
        Table::Cards => cards::deeds(ui, &lab.tally),
        Table::Worth => cards::worth(ui, &lab.tally),
        Table::Uses => cards::uses(ui, &lab.tally),
        Table::Rounds => rounds(ui, &lab.tally),
    }
}

/// `even` is the rate of a side with no edge.
fn tone(record: Record, even: f64) -> Tone {
    let [low, high] = record.interval();
    if (low..=high).contains(&even) {
        Tone::Good
    } else {
        Tone::Caution
    }
}

/// The squads, with the one that is being tried first and the others from the best to the worst.
fn ranking(lab: &Balance) -> Vec<(&str, Record)> {
    let own = lab.own_squad();
    let squads = lab.tally.squads.iter();
    let mut squads: Vec<_> = squads.map(|(name, won)| (name.as_str(), *won)).collect();
    squads.sort_by(|(_, a), (_, b)| b.rate().total_cmp(&a.rate()));
    squads.sort_by_key(|&(name, _)| Some(name) != own);
    squads
}

/// Says in a sentence how the squad or the map that is being tried has done.
fn answer(ui: &mut Ui, lab: &Balance) {
    let tally = &lab.tally;
    let subject = if lab.is_about_sides() {
        let sides = tally.maps.values().flat_map(|map| &map.sides);
        let best = sides.max_by(|(_, a), (_, b)| a.rate().total_cmp(&b.rate()));
        best.map(|(side, &record)| (format!("The {side} side"), record, 1))
    } else {
        let first = ranking(lab).into_iter().next();
        first.map(|(name, record)| match lab.own_squad() {
            Some(_) => (name.to_owned(), record, 1),
            None => (
                format!("The best squad, {name},"),
                record,
                tally.squads.len(),
            ),
        })
    };
    if let Some((name, record, best_of)) = subject {
        let decided = counted(record.wins + record.losses, "battle", "battles");
        let words = format!("{name} wins {:.0}% of {decided}", record.rate() * 100.0);
        ui.label(RichText::new(words).font(theme::bold(18.0)));
        let [low, high] = record.interval_as_best_of(best_of).map(|end| end * 100.0);
        let even = 100.0 * tally.even_rate();
        // Whoever looks after every battle will see an edge sooner or later.
        let (verdict, tone) = if lab.is_running() {
            ("It is too early to say", Tone::Plain)
        } else if low > even {
            ("That is a real edge", Tone::Caution)
        } else if high < even {
            ("That is a real handicap", Tone::Caution)
        } else {
            ("No edge shows", Tone::Good)
        };
        let words = format!("{verdict}: the true rate is likely {low:.0}% to {high:.0}%.");
        ui.label(strong(words).color(theme::ink(tone)));
    }
    let endings: Vec<String> = tally
        .endings
        .iter()
        .map(|(ending, count)| format!("{ending} {count}"))
        .collect();
    ui.label(quiet(format!(
        "{} in all. How they ended: {}.",
        counted(tally.games, "battle", "battles"),
        endings.join(", ")
    )));
}

fn squads(ui: &mut Ui, lab: &Balance) {
    let hint = "A bar that misses the line suggests an edge. Draws are left out.";
    let headings = ["Squad", "Battles", "Margin of error", "Wins"];
    let even = lab.tally.even_rate();
    table(ui, hint, &headings, &WIN_COLUMNS, |ui| {
        for (name, record) in ranking(lab) {
            wins(ui, name, record, even, Some(name) == lab.own_squad());
        }
        let seats = &lab.spec.seats;
        if seats[Player::One] != seats[Player::Two] {
            ui.separator();
            for player in Player::BOTH {
                let name = format!("The {} bot", seats[player].name());
                wins(ui, &name, lab.tally.seat(player), even, false);
            }
        }
    });
}

fn sides(ui: &mut Ui, lab: &mut Balance) {
    let hint = "Click a map for dots where units fell on it. Draws are left out.";
    let headings = ["Map and side", "Battles", "Margin of error", "Wins"];
    let even = lab.tally.even_rate();
    table(ui, hint, &headings, &WIN_COLUMNS, |ui| {
        for (map, record) in &lab.tally.maps {
            for (side, &record) in &record.sides {
                let is_shown = lab.shown.as_ref() == Some(map);
                if wins(ui, &format!("{map}, {side}"), record, even, is_shown) {
                    lab.shown = Some(map.clone());
                }
            }
        }
    });
}

/// Shows a row of a table of wins, and returns whether its name was clicked.
fn wins(ui: &mut Ui, name: &str, record: Record, even: f64, is_lit: bool) -> bool {
    let [name_width, battles_width, bar_width, rate_width] = WIN_COLUMNS;
    let text = |words: String| {
        if is_lit {
            let bold = small(words).font(theme::bold(theme::SMALL));
            bold.color(theme::ACCENT)
        } else {
            small(words)
        }
    };
    let row = |ui: &mut Ui| {
        let label = words(ui, name_width, text(name.into()));
        let decided = record.wins + record.losses;
        let battles = words(ui, battles_width, text(decided.to_string()));
        widgets::describe(&battles, &format!("Battles of {name}"));
        cell(ui, bar_width, |ui| interval(ui, record, even));
        words(ui, rate_width, text(record.to_string()));
        label.clicked()
    };
    ui.horizontal(row).inner
}

fn interval(ui: &mut Ui, record: Record, even: f64) {
    let rate = Estimate {
        figure: record.rate(),
        interval: record.interval(),
        neutral: even,
    };
    estimate(ui, rate, tone(record, even));
}

fn rounds(ui: &mut Ui, tally: &Tally) {
    let mean = tally.mean_rounds();
    ui.label(quiet(format!(
        "A battle lasts {mean:.1} rounds on average."
    )));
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
    let height = ui.available_height().min(240.0);
    widgets::plot("rounds", height, "").show(ui, |plot| plot.bar_chart(chart));
}
