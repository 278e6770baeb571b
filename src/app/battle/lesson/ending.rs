//! The card at the end of a chapter, or of a detour on which the battle has ended.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Key, RichText, Ui};

use super::chooser::OpenChooser;
use super::opening::{GoToStep, OpenChapter};
use super::{Teaching, stop_teaching};
use crate::app::battle::game::Battle;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet, close_dialog, pressed, row_of_answers};
use crate::app::help::coaching::{POINTER, append_stressed};
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::UserSettings;
use crate::engine::lesson::with_lengths;

const WIDTH: f32 = 460.0;

/// The dialog, which comes back until one of its answers is taken.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Chapter,
    Detour,
}

#[derive(Clone, Copy)]
enum Answer {
    NextChapter,
    BackToTheStep,
    Chapters,
    PlayOn,
    SeeTheResult,
}

impl Answer {
    fn label(self) -> &'static str {
        match self {
            Self::NextChapter => "Next chapter",
            Self::BackToTheStep => "Back to the step",
            Self::Chapters => "All lessons",
            Self::PlayOn => "Play this battle on",
            Self::SeeTheResult => "See the result",
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show.in_set(UiSet::Dialog));
}

fn show(
    ending: Single<&Ending>,
    ui: Res<RootUi>,
    teaching: If<Res<Teaching>>,
    mut battle: If<ResMut<Battle>>,
    view: If<Res<BattleView>>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let chapter = teaching.chapter();
    let following = teaching.chapter_index() + 1;
    let next = teaching.lesson().chapters.get(following);
    let outcome = view.status.outcome.as_ref();
    let onward = match **ending {
        Ending::Chapter => next.map(|_| Answer::NextChapter),
        Ending::Detour => Some(Answer::BackToTheStep),
    };
    let leave = outcome.map_or(Answer::PlayOn, |_| Answer::SeeTheResult);
    let answers: Vec<Answer> = onward
        .into_iter()
        .chain([Answer::Chapters, leave])
        .collect();
    let labels: Vec<&str> = answers.iter().map(|answer| answer.label()).collect();

    let enter = pressed(&ui, Key::Enter);
    let taken = widgets::modal(&ui, "lesson ending", WIDTH, |ui| {
        let mut text = LayoutJob::default();
        if **ending == Ending::Chapter {
            head(ui, glyph::SEAL_CHECK, &chapter.title);
            let recap = with_lengths(&chapter.recap, settings.unit);
            append_stressed(&mut text, &recap, theme::TEXT);
        } else {
            head(ui, glyph::COMPASS, "The battle is over");
            let words = "The lesson is still where you left it.";
            append_stressed(&mut text, words, theme::TEXT);
        }
        if let Some(outcome) = outcome {
            ui.label(widgets::strong(&outcome.reason));
        }
        ui.label(text);
        if **ending == Ending::Chapter {
            ui.label(quiet(match next {
                Some(next) => format!("Next: {}. {}.", next.title, next.about),
                None => "That was the last chapter. Help has every rule in full.".into(),
            }));
        }
        ui.add_space(GAP);
        ui.horizontal(|ui| row_of_answers(ui, "lesson ending", &labels, enter))
            .inner
    });

    let Some(&answer) = taken.and_then(|index| answers.get(index)) else {
        return;
    };
    close_dialog(&mut commands);
    match answer {
        Answer::NextChapter => {
            commands.write_message(OpenChapter {
                rules: teaching.rules,
                chapter: following,
                step: 0,
            });
        }
        Answer::BackToTheStep => {
            commands.write_message(GoToStep(teaching.step_index()));
        }
        Answer::Chapters => {
            commands.write_message(OpenChooser);
        }
        Answer::PlayOn | Answer::SeeTheResult => stop_teaching(&mut battle, &mut commands),
    }
}

fn head(ui: &mut Ui, icon: &str, heading: &str) {
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(icon).size(44.0).color(POINTER));
        ui.label(title(heading));
    });
}
