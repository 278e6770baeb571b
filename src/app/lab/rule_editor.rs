//! The dialog in which a group makes its own sight rule from a copy of another.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, Grid, ScrollArea, TextEdit, Ui, vec2};

use super::state::Lab;
use crate::app::frame::{Panels, RootUi, UiSet, close_dialog, dialog_height};
use crate::app::notices::{report_failure, report_saved};
use crate::app::theme::widgets::{self, quiet, small, title, toggle};
use crate::app::theme::{self, GAP, glyph, number};
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::content::{name_key, unused_name};
use crate::engine::Tone;
use crate::geometry::{Length, LengthUnit};
use crate::sight_rules::{
    Cover, FiringArc, Lines, MOST_COVER_TESTS, Percent, Sees, SightRule, SightRules, Vantage,
    presets,
};

const BEHIND: Cover = Cover::Behind {
    within: Length::inches(1),
    from: Vantage::EveryPoint,
};

#[derive(Component)]
pub struct RuleDraft {
    rule: SightRule,
    /// The types of area terrain as they are typed, with commas between them.
    areas: String,
}

impl RuleDraft {
    /// A preset is copied under another name, and any other rule is edited as it is.
    pub fn of(rule: Option<&SightRule>, rules: &SightRules) -> Self {
        let [usual, ..] = presets();
        let mut rule = rule.unwrap_or(usual).clone();
        if presets().contains(&rule) {
            let mut taken = rules.own.iter().map(|own| name_key(&own.rule.id)).collect();
            rule.id = unused_name("ours".into(), &mut taken);
            rule.name = format!("{}, our way", rule.name);
            rule.style.clear();
        }
        Self {
            areas: rule.areas.join(", "),
            rule,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show.in_set(UiSet::Dialog));
}

fn show(
    mut draft: Single<&mut RuleDraft>,
    ui: Res<RootUi>,
    mut lab: ResMut<Lab>,
    mut rules: ResMut<LoadedRules>,
    home: Res<UserFolder>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    widgets::modal(&ui, "sight rule", 600.0, |ui| {
        ui.label(title("Your sight rule"));
        ScrollArea::vertical()
            .max_height(dialog_height(ui) - 40.0)
            .show(ui, |ui| form(ui, &mut draft, settings.unit));
        let rule = &draft.rule;
        let checked = rule.validate();
        ui.label(match &checked {
            Ok(()) => small(rule.summary()),
            Err(fault) => small(widgets::requoted(&fault.cause)).color(theme::ink(Tone::Bad)),
        });
        if let Some(doubt) = rule.doubt() {
            ui.label(small(widgets::requoted(&doubt.cause)).color(theme::ink(Tone::Caution)));
        }

        ui.horizontal_wrapped(|ui| {
            ui.add_enabled_ui(checked.is_ok() && number::all_fit(ui.ctx()), |ui| {
                let mut is_done = false;
                let keep = match rules.sight_rules.own_with_id(&rule.id).next() {
                    Some(own) => format!("Keep it in place of “{}”", own.rule.name),
                    None => "Keep it in my folder".into(),
                };
                if widgets::primary(ui, keep).clicked() {
                    let kept = rules.sight_rules.keep(rule, &home).map(|(path, backup)| {
                        report_saved(&mut commands, &path, backup);
                        rules.reload(&home, &mut commands);
                    });
                    is_done = kept.is_ok();
                    report_failure(&mut commands, kept);
                }
                is_done |= widgets::button(ui, "Use it for this dispute").clicked();
                if is_done {
                    lab.dispute.rule = Some(rule.clone());
                    close_dialog(&mut commands);
                }
            });
            if widgets::button(ui, "Cancel").clicked() {
                close_dialog(&mut commands);
            }
        });
    });
}

fn form(ui: &mut Ui, draft: &mut RuleDraft, unit: LengthUnit) {
    let RuleDraft { rule, areas } = draft;
    ui.spacing_mut().button_padding.y = 3.0;
    let grid = Grid::new("rule").spacing(vec2(2.0 * GAP, GAP / 2.0));
    grid.show(ui, |ui| {
        row(ui, "Name", |ui| {
            text(ui, "The rule's name", &mut rule.name, 230.0);
            ui.label(quiet("id"))
                .on_hover_text("What the command line calls it");
            text(ui, "The rule's id", &mut rule.id, 130.0);
        });
        row(ui, "Lines run", |ui| lines(ui, &mut rule.lines, unit));
        row(ui, "It is seen if", |ui| sees(ui, &mut rule.sees, unit));
        cover_rows(ui, &mut rule.cover, unit);
        row(ui, "Close by", |ui| {
            let mut has_limit = rule.no_cover_within.is_some();
            ui.checkbox(&mut has_limit, "No cover within");
            let mut limit = rule.no_cover_within.unwrap_or(Length::inches(2));
            if has_limit {
                length(ui, "No cover within", &mut limit, unit);
            }
            rule.no_cover_within = has_limit.then_some(limit);
        });
        row(ui, "The shooter sees", |ui| {
            let mut degrees = f64::from(rule.arc);
            number::decimal(ui, "Arc", &mut degrees, 1.0..=360.0, "°");
            rule.arc = FiringArc::try_from(degrees).unwrap_or(rule.arc);
        });
        row(ui, "Area terrain", |ui| {
            text(ui, "Types of piece, such as obscuring", areas, 400.0);
            let kinds = areas.split([',', ';']).map(str::trim);
            rule.areas = kinds
                .filter(|kind| !kind.is_empty())
                .map(String::from)
                .collect();
        });
        row(ui, "Cover does", |ui| {
            text(ui, "What cover does in your game", &mut rule.effect, 400.0);
        });
    });
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(contents);
    ui.end_row();
}

fn lines(ui: &mut Ui, lines: &mut Lines, unit: LengthUnit) {
    let kinds = [
        (Lines::Eye(Percent::ALL), "from one eye"),
        (Lines::Body, "from any part of the shooter"),
        (
            Lines::Plan(Length::from_inches(0.25)),
            "base to base, at a height",
        ),
        (Lines::PlanAtHead, "base to base, at the higher head"),
    ];
    kind(ui, "Lines", lines, kinds);
    match lines {
        Lines::Eye(up) => {
            percent(ui, "The eye's height", up);
            ui.label(quiet("of the way up"));
        }
        Lines::Plan(height) => length(ui, "The lines' height", height, unit),
        Lines::Body | Lines::PlanAtHead => {}
    }
}

fn sees(ui: &mut Ui, sees: &mut Sees, unit: LengthUnit) {
    let kinds = [
        (Sees::AnyPart, "any line reaches it"),
        (Sees::Over(Percent::whole(1)), "the share seen is over"),
        (
            Sees::Patch(Length::from_inches(0.125)),
            "a square shows that is",
        ),
    ];
    kind(ui, "Sees", sees, kinds);
    match sees {
        Sees::Over(least) => percent(ui, "Seen over", least),
        Sees::Patch(side) => {
            length(ui, "The square's side", side, unit);
            ui.label(quiet("wide"));
        }
        Sees::AnyPart => {}
    }
}

fn cover_rows(ui: &mut Ui, tests: &mut Vec<Cover>, unit: LengthUnit) {
    let mut removed = None;
    for (index, test) in tests.iter_mut().enumerate() {
        let label = if index == 0 {
            "It has cover if"
        } else {
            "or if"
        };
        row(ui, label, |ui| {
            ui.push_id(index, |ui| cover(ui, test, unit));
            if widgets::icon_button(ui, glyph::TRASH, "Take it out").clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        tests.remove(index);
    }
    if tests.len() < MOST_COVER_TESTS {
        row(ui, "", |ui| {
            if toggle(ui, format!("{} Add a test for cover", glyph::PLUS), false).clicked() {
                tests.push(BEHIND);
            }
        });
    }
}

fn cover(ui: &mut Ui, test: &mut Cover, unit: LengthUnit) {
    let kinds = [
        (Cover::Under(Percent::whole(99)), "the share seen is under"),
        (Cover::Hidden, "any part is hidden"),
        (
            Cover::HiddenByNear(Length::from_inches(0.1)),
            "a part is hidden by terrain within",
        ),
        (BEHIND, "terrain is in the way within"),
        (Cover::InArea, "it is in an area"),
    ];
    kind(ui, "Cover", test, kinds);
    match test {
        Cover::Under(most) => percent(ui, "Cover under", most),
        Cover::HiddenByNear(gap) => length(ui, "Hidden by terrain within", gap, unit),
        Cover::Behind { within, from } => {
            length(ui, "In the way within", within, unit);
            let mut is_from_every = *from == Vantage::EveryPoint;
            ui.checkbox(&mut is_from_every, small("always"))
                .on_hover_text("From every point of the shooter's base, and not just from one");
            *from = if is_from_every {
                Vantage::EveryPoint
            } else {
                Vantage::AnyPoint
            };
        }
        Cover::Hidden | Cover::InArea => {}
    }
}

/// A list of an enum's variants. One that is picked takes the numbers that are given with it here.
fn kind<T: Copy, const N: usize>(ui: &mut Ui, label: &str, value: &mut T, kinds: [(T, &str); N]) {
    let chosen = std::mem::discriminant(value);
    let is_chosen = |kind: &T| std::mem::discriminant(kind) == chosen;
    let shown = kinds.iter().find(|(kind, _)| is_chosen(kind));
    let list = ComboBox::from_id_salt(label)
        .width(250.0)
        .selected_text(shown.map_or("", |(_, words)| words));
    let list = list.show_ui(ui, |ui| {
        for (kind, words) in kinds {
            if ui.selectable_label(is_chosen(&kind), words).clicked() && !is_chosen(&kind) {
                *value = kind;
            }
        }
    });
    widgets::describe(&list.response, label);
}

fn text(ui: &mut Ui, label: &str, value: &mut String, width: f32) {
    let field = TextEdit::singleline(value).char_limit(200).hint_text(label);
    widgets::describe(&ui.add(field.desired_width(width)), label);
}

fn percent(ui: &mut Ui, label: &str, value: &mut Percent) {
    let mut number = f64::from(*value);
    number::decimal(ui, label, &mut number, 0.0..=100.0, "%");
    *value = Percent::try_from(number).unwrap_or(*value);
}

fn length(ui: &mut Ui, label: &str, value: &mut Length, unit: LengthUnit) {
    number::length(ui, label, value, 0.0..=200.0, unit);
}
