//! The lab's tables about cards: what they did, what they are worth, and which rules were used.

use bevy_egui::egui::Ui;

use super::rows::{Estimate, bar, cell, estimate, table, words};
use crate::app::theme;
use crate::app::theme::widgets::{quiet, small};
use crate::bot::{CardInSquad, CardRecord, Record, Tally, Worth};
use crate::engine::Tone;

const CARD_COLUMNS: [f32; 6] = [128.0, 48.0, 52.0, 92.0, 52.0, 92.0];
const WORTH_COLUMNS: [f32; 6] = [156.0, 40.0, 36.0, 52.0, 116.0, 64.0];
const USE_COLUMNS: [f32; 3] = [316.0, 64.0, 108.0];

pub fn deeds(ui: &mut Ui, tally: &Tally) {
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
    let most_damage = most(CardRecord::damage_per_point);
    let most_survival = most(CardRecord::survival_per_point);
    let [name_width, fielded_width, figure_width, bar_width, ..] = CARD_COLUMNS;
    let row = |ui: &mut Ui, name: &str, card: CardRecord| {
        words(ui, name_width, small(name));
        words(ui, fielded_width, small(card.fielded.to_string()));
        words(ui, figure_width, small(format!("{:.1}", card.damage())));
        let per_ten = format!("{:.2}", card.damage_per_point() * 10.0);
        let share = card.damage_per_point() / most_damage;
        cell(ui, bar_width, |ui| bar(ui, share, theme::BLOCKED, per_ten));
        let survival = format!("{:.0}%", card.survival() * 100.0);
        words(ui, figure_width, small(survival));
        let per_ten = format!("{:.0}%", card.survival_per_point() * 1000.0);
        let share = card.survival_per_point() / most_survival;
        cell(ui, bar_width, |ui| bar(ui, share, theme::CLEAR, per_ten));
    };
    let hint = "For one unit in one battle, the most damage for its points first.";
    let per_ten = "…per 10 points";
    let headings = ["Card", "Fielded", "Damage", per_ten, "Survives", per_ten];
    table(ui, hint, &headings, &CARD_COLUMNS, |ui| {
        for &(name, card) in &cards {
            ui.horizontal(|ui| row(ui, name, card));
        }
    });
}

pub fn worth(ui: &mut Ui, tally: &Tally) {
    let Some(first) = tally.worth.keys().next() else {
        ui.label(quiet(
            "Tick \"Find what each card is worth\" and run again. That credits a card for its support as well as its damage.",
        ));
        return;
    };
    let is_one_squad = tally.worth.keys().all(|card| card.squad == first.squad);
    let mut cards: Vec<(&CardInSquad, &Worth)> = tally.worth.iter().collect();
    cards.sort_by(|(_, a), (_, b)| b.gain().total_cmp(&a.gain()));
    let [
        name_width,
        points_width,
        with_width,
        without_width,
        bar_width,
        gain_width,
    ] = WORTH_COLUMNS;
    let rate = |record: Record| small(format!("{:.0}%", record.rate() * 100.0));
    let row = |ui: &mut Ui, card: &CardInSquad, worth: Worth| {
        let name = if is_one_squad {
            card.name.clone()
        } else {
            card.to_string()
        };
        words(ui, name_width, small(name));
        words(ui, points_width, small(card.points.to_string()));
        words(ui, with_width, rate(worth.with));
        words(ui, without_width, rate(worth.without));
        cell(ui, bar_width, |ui| gain(ui, worth));
        words(ui, gain_width, small(worth.to_string()));
    };
    let hint = "The squad's wins in the same battles, with one copy of the card and without it.";
    let headings = [
        "Card",
        "Points",
        "With",
        "Without",
        "Margin of error",
        "Gain",
    ];
    table(ui, hint, &headings, &WORTH_COLUMNS, |ui| {
        for (card, &worth) in cards {
            ui.horizontal(|ui| row(ui, card, worth));
        }
    });
}

fn gain(ui: &mut Ui, worth: Worth) {
    /// Where no gain lies on the bar. Few cards do their squad harm, so that side needs less room.
    const NONE: f64 = 0.25;
    let figure = NONE + worth.gain();
    let interval = [figure - worth.margin(), figure + worth.margin()];
    let tone = if worth.gain() > worth.margin() {
        Tone::Good
    } else {
        Tone::Caution
    };
    let neutral = NONE;
    estimate(
        ui,
        Estimate {
            figure,
            interval,
            neutral,
        },
        tone,
    );
}

pub fn uses(ui: &mut Ui, tally: &Tally) {
    let mut rules: Vec<(&str, u64)> = tally.uses.iter().collect();
    rules.sort_by_key(|&(_, times)| times);
    let [name_width, times_width, each_width] = USE_COLUMNS;
    let hint = "How often the bots used each rule, the rarest first.";
    table(
        ui,
        hint,
        &["Rule", "Times", "In one battle"],
        &USE_COLUMNS,
        |ui| {
            for (rule, times) in rules {
                let each = match times {
                    0 => small("never").color(theme::ink(Tone::Caution)),
                    _ => small(format!("{:.2}", times as f64 / tally.games as f64)),
                };
                ui.horizontal(|ui| {
                    words(ui, name_width, small(rule));
                    words(ui, times_width, small(times.to_string()));
                    words(ui, each_width, each);
                });
            }
        },
    );
}
