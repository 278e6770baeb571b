//! The present step of a lesson, under the table.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Panel, Ui};

use super::LeaveLesson;
use super::progress::LessonProgress;
use crate::app::battle::game::in_battle;
use crate::app::battle::input::PlayerInput;
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{PromptBar, PromptBarPart};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, glyph};
use crate::engine::{Tone, Want};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            show.run_if(in_battle).in_set(UiSet::Foot),
            show_status.in_set(PromptBarPart::Answers),
        )
            .distributive_run_if(resource_exists::<LessonProgress>),
    );
}

fn show_status(mut bar: ResMut<PromptBar>) {
    bar.set_status(None, "Learn to play");
}

fn show(
    mut root: ResMut<RootUi>,
    lesson: Res<LessonProgress>,
    playback: Res<Playback>,
    mut commands: Commands,
) {
    widgets::side(Panel::bottom("lesson"), 84.0).show(&mut root, |ui| {
        contents(ui, &lesson, &playback, &mut commands)
    });
}

fn contents(ui: &mut Ui, lesson: &LessonProgress, playback: &Playback, commands: &mut Commands) {
    let step = lesson.step();
    ui.horizontal(|ui| {
        ui.label(strong(format!("{} {}", glyph::GRADUATION_CAP, step.title)).color(theme::POINTS));
        ui.label(quiet(format!("{} of {}", lesson.at + 1, lesson.length())));
        if step.wants == Want::Camera && lesson.camera_moved {
            ui.label(small(format!("{} That is it.", glyph::CHECK)).color(theme::ink(Tone::Good)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let leave = widgets::toggle(ui, "Leave the lesson", false)
                .on_hover_text("The battle goes on, against the computer.");
            if leave.clicked() {
                commands.write_message(LeaveLesson);
            }
            let may_read_on = lesson.is_reading() && !playback.is_acting_out();
            if may_read_on
                && widgets::primary(ui, "Next")
                    .on_hover_text("Enter")
                    .clicked()
            {
                commands.write_message(PlayerInput::Accept);
            }
        });
    });
    ui.add(Label::new(&step.text).wrap());
}
