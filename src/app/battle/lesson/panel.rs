//! The present step of a lesson, under the table.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Direction, Label, Layout, Panel, TextFormat, Ui, Vec2, vec2};

use super::Teaching;
use super::answering::wanted;
use super::chooser::OpenChooser;
use super::opening::GoToStep;
use crate::app::battle::game::{Battle, in_battle};
use crate::app::battle::input::PlayerInput;
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{PromptBar, PromptBarPart};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::help::coaching::{POINTER, append_stressed, progress_dots};
use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::theme::{self, BODY, GAP, glyph};
use crate::app::user::UserSettings;
use crate::engine::lesson::{Stage, with_lengths};
use crate::geometry::LengthUnit;

/// Room for a row of buttons and three lines of text. It never changes, so the table holds still.
const HEIGHT: f32 = 106.0;

const MAIN_BUTTON: Vec2 = vec2(140.0, widgets::ROW);

/// The longest line that is still easy to read.
const TEXT_WIDTH: f32 = 1040.0;

const DETOUR: &str = "That is a fair choice, but not the one that this lesson goes on from. The \
    computer and real dice have taken over, so play on for as long as you like. *Back to the \
    step* puts everything as it was.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            show.run_if(in_battle).in_set(UiSet::Foot),
            show_status.in_set(PromptBarPart::Answers),
        )
            .distributive_run_if(resource_exists::<Teaching>),
    );
}

fn show_status(teaching: Res<Teaching>, mut bar: ResMut<PromptBar>) {
    match teaching.stage() {
        Stage::Reading => bar.set_status(None, "Read the step, and then click Next"),
        Stage::Playing(_) | Stage::Done => bar.set_status(None, "The lesson plays on"),
        Stage::Asking(_) | Stage::Detour => {}
    }
}

fn show(
    mut root: ResMut<RootUi>,
    teaching: Res<Teaching>,
    battle: Res<Battle>,
    playback: Res<Playback>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let frame = widgets::panel_frame().fill(theme::PANEL.lerp_to_gamma(POINTER, 0.07));
    let panel = widgets::side(Panel::bottom("lesson"), HEIGHT).frame(frame);
    panel.show(&mut root, |ui| {
        widgets::row(ui, |ui| {
            heading(ui, &teaching);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = GAP / 2.0;
                // Its room is always kept, so that the other buttons hold still.
                let layout = Layout::centered_and_justified(Direction::LeftToRight);
                ui.allocate_ui_with_layout(MAIN_BUTTON, layout, |ui| {
                    ui.set_min_size(MAIN_BUTTON);
                    if !playback.is_acting_out() {
                        main_button(ui, &teaching, &battle, &mut commands);
                    }
                });
                ways_out(ui, &teaching, &mut commands);
            });
        });
        ui.set_max_width(ui.available_width().min(TEXT_WIDTH));
        ui.add(Label::new(words(&teaching, settings.unit)).wrap());
    });
}

fn heading(ui: &mut Ui, teaching: &Teaching) {
    let chapter = teaching.chapter();
    let (icon, title) = match teaching.stage() {
        Stage::Detour => (glyph::COMPASS, "Your own way"),
        _ => (glyph::GRADUATION_CAP, teaching.step().title.as_str()),
    };
    ui.label(strong(format!("{icon} {title}")).color(POINTER));
    progress_dots(ui, teaching.step_index(), chapter.steps.len());
    ui.label(quiet(format!(
        "Chapter {} of {}: {}",
        teaching.chapter_index() + 1,
        teaching.lesson().chapters.len(),
        chapter.title
    )));
}

fn main_button(ui: &mut Ui, teaching: &Teaching, battle: &Battle, commands: &mut Commands) {
    match teaching.stage() {
        Stage::Reading => {
            let next = widgets::primary(ui, "Next").on_hover_text("Enter");
            if next.clicked() {
                commands.write_message(PlayerInput::Accept);
            }
        }
        Stage::Detour => {
            if widgets::primary(ui, "Back to the step").clicked() {
                commands.write_message(GoToStep(teaching.step_index()));
            }
        }
        Stage::Asking(_) => {
            if widgets::button(ui, "Do it for me").clicked()
                && let Some(command) = wanted(teaching, battle.game())
            {
                commands.write_message(PlayerInput::Answer(command));
            }
        }
        Stage::Playing(_) | Stage::Done => {}
    }
}

fn ways_out(ui: &mut Ui, teaching: &Teaching, commands: &mut Commands) {
    if let Some(previous) = teaching.step_index().checked_sub(1)
        && teaching.stage() != Stage::Detour
        && widgets::toggle(ui, format!("{} Previous", glyph::CARET_LEFT), false).clicked()
    {
        commands.write_message(GoToStep(previous));
    }
    let chapters = widgets::toggle(ui, format!("{} Chapters", glyph::LIST_CHECKS), false)
        .on_hover_text("Go to another chapter, or leave. Your place is kept.");
    if chapters.clicked() {
        commands.write_message(OpenChooser);
    }
}

fn words(teaching: &Teaching, unit: LengthUnit) -> LayoutJob {
    let mut job = LayoutJob::default();
    if teaching.stage() == Stage::Detour {
        append_stressed(&mut job, DETOUR, theme::TEXT);
        return job;
    }
    let step = teaching.step();
    append_stressed(&mut job, &with_lengths(&step.text, unit), theme::TEXT);
    if !step.task.is_empty() {
        let task = format!(" {}", with_lengths(&step.task, unit));
        job.append(&task, 0.0, TextFormat::simple(theme::bold(BODY), POINTER));
    }
    job
}
