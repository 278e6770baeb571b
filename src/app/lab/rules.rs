//! The bar that gives the lab's position under every preset rule, and chooses among them.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Button, Label, Panel, Sense, TextFormat, TextWrapMode, Ui, vec2};

use super::panels::all_is_typed_well;
use super::state::Lab;
use crate::app::frame::{Awake, FrameSet, Panels, RootUi, Screen, UiSet};
use crate::app::jobs::Background;
use crate::app::notices::report_failure;
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, BODY, GAP, SMALL};
use crate::dispute::Situation;
use crate::geometry::sight::Verdict;
use crate::sight_rules::{SightRule, presets};

/// The verdicts of each preset, there and back.
#[derive(Resource, Default)]
pub struct ByEveryRule(Background<Situation, [[Verdict; 2]; 6]>);

impl ByEveryRule {
    pub fn verdicts(&self) -> Option<&[[Verdict; 2]; 6]> {
        self.0.answer()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ByEveryRule>()
        .add_systems(
            Update,
            judge.run_if(in_state(Screen::Lab)).in_set(FrameSet::Tools),
        )
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Lab)).in_set(UiSet::Between),
        );
}

fn judge(
    lab: Res<Lab>,
    mut table: ResMut<ByEveryRule>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let ByEveryRule(verdicts) = &mut *table;
    verdicts.ask(lab.situation().cloned(), |situation| {
        presets().each_ref().map(|rule| situation.verdicts_by(rule))
    });
    report_failure(&mut commands, verdicts.check("Judging by every rule"));
    if verdicts.is_busy() {
        awake.poll();
    }
}

fn show(mut root: ResMut<RootUi>, mut lab: ResMut<Lab>, table: Res<ByEveryRule>) {
    widgets::side(Panel::top("every rule"), 100.0).show(&mut root, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, GAP / 2.0);
        let hint = "Click a rule to judge by it. Five are in the style of other games, and none is official.";
        ui.add(Label::new(quiet(hint)).truncate());
        let is_judged = all_is_typed_well(ui);
        let width = (ui.available_width() - 5.0 * GAP / 2.0) / 6.0;
        ui.horizontal(|ui| {
            for (index, rule) in presets().iter().enumerate() {
                let verdicts = table.verdicts().filter(|_| is_judged).map(|verdicts| verdicts[index]);
                let is_chosen = lab.dispute.rule.as_ref() == Some(rule);
                if column(ui, rule, verdicts, is_chosen, width) {
                    lab.dispute.rule = (!is_chosen).then(|| rule.clone());
                }
            }
        });
    });
}

/// One rule with its verdicts, as a button. Returns whether it was clicked.
fn column(
    ui: &mut Ui,
    rule: &SightRule,
    verdicts: Option<[Verdict; 2]>,
    is_chosen: bool,
    width: f32,
) -> bool {
    let mut words = LayoutJob::default();
    let name_colour = if is_chosen {
        theme::ACCENT
    } else {
        theme::TEXT
    };
    let small = |colour| TextFormat::simple(theme::regular(SMALL), colour);
    words.append(&rule.name, 0.0, small(name_colour));
    match verdicts {
        Some([there, back]) => {
            let large = TextFormat::simple(theme::bold(BODY), theme::ink(there.into()));
            words.append(&format!("\n{}", there.word()), 0.0, large);
            words.append(
                &format!("\nback: {}", back.word()),
                0.0,
                small(theme::QUIET),
            );
        }
        None => {
            words.append(
                "\n…",
                0.0,
                TextFormat::simple(theme::bold(BODY), theme::QUIET),
            );
            words.append("\n ", 0.0, small(theme::QUIET));
        }
    }
    ui.spacing_mut().button_padding = vec2(GAP / 2.0, 2.0);
    let mut button = Button::new(words)
        .sense(Sense::CLICK)
        .wrap_mode(TextWrapMode::Extend)
        .min_size(vec2(width, 62.0));
    if is_chosen {
        button = button.fill(theme::HOVERED).stroke((1.0, theme::ACCENT));
    }
    let response = ui.add(button);
    widgets::describe(&response, &format!("Judge by {}", rule.name));
    let hint = format!("{}\n\n{}", rule.title(), rule.summary());
    response.on_hover_text(hint).clicked()
}
