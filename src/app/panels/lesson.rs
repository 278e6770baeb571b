//! The present step of a lesson, under the table.

use bevy_egui::egui::{Align, Label, Layout, Ui};

use super::Out;
use crate::app::shell::{Act, LessonProgress, Session};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, glyph};
use crate::engine::{Tone, Want};

pub fn show(ui: &mut Ui, session: &Session, lesson_progress: &LessonProgress, out: &mut Out) {
    let step = lesson_progress.step();
    ui.horizontal(|ui| {
        ui.label(strong(format!("{} {}", glyph::GRADUATION_CAP, step.title)).color(theme::POINTS));
        ui.label(quiet(format!(
            "{} of {}",
            lesson_progress.at + 1,
            lesson_progress.length()
        )));
        if step.wants == Want::Camera && lesson_progress.camera_moved {
            ui.label(small(format!("{} That is it.", glyph::CHECK)).color(theme::ink(Tone::Good)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let leave = widgets::toggle(ui, "Leave the lesson", false)
                .on_hover_text("The battle goes on, against the computer.");
            out.act(leave.clicked(), Act::LeaveLesson);
            if lesson_progress.is_reading() && !session.is_acting_out() {
                out.act(
                    widgets::primary(ui, "Next")
                        .on_hover_text("Enter")
                        .clicked(),
                    Act::Accept,
                );
            }
        });
    });
    ui.add(Label::new(&step.text).wrap());
}
