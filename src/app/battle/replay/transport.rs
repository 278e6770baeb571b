//! The controls of a replay, which take the place of the prompt: step, run, scrub, or play on.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Slider, Ui};

use super::{Replay, SeekReplay, ShowResult};
use crate::app::battle::game::in_battle;
use crate::app::battle::input::PlayerInput;
use crate::app::battle::question::prompt_panel;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::widgets::{self, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::View;

const PLAY_ON_HINT: &str = "A new game with other dice. Secret choices that lie face down here \
    are made again, and cards are dealt anew.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(in_battle)
            .run_if(resource_exists::<Replay>)
            .in_set(UiSet::Bottom),
    );
}

fn show(
    mut root: ResMut<RootUi>,
    replay: Res<Replay>,
    view: Res<BattleView>,
    mut commands: Commands,
) {
    prompt_panel().show(&mut root, |ui| controls(ui, &view, &replay, &mut commands));
}

fn controls(ui: &mut Ui, view: &View, replay: &Replay, commands: &mut Commands) {
    ui.horizontal_centered(|ui| {
        ui.label(strong("Replay").color(theme::ACCENT));
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        let (icon, word) = if replay.is_running {
            (glyph::PAUSE, "Pause")
        } else {
            (glyph::PLAY, "Watch")
        };
        for (label, key, input) in [
            (
                format!("{} Back", glyph::CARET_LEFT),
                "Left arrow",
                PlayerInput::Cycle(-1),
            ),
            (format!("{icon} {word}"), "Enter", PlayerInput::Accept),
            (
                format!("{} Step", glyph::CARET_RIGHT),
                "Right arrow",
                PlayerInput::Cycle(1),
            ),
        ] {
            let button = widgets::answer(label, matches!(input, PlayerInput::Accept))
                .min_size((84.0, 0.0).into());
            if ui.add(button).on_hover_text(key).clicked() {
                commands.write_message(input);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if view.status.outcome.is_some() {
                if widgets::button(ui, "Show the result").clicked() {
                    commands.write_message(ShowResult);
                }
            } else {
                let button = widgets::button(ui, "Play on from here").on_hover_text(PLAY_ON_HINT);
                if button.clicked() {
                    replay.play_on(commands);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                // The width ignores the button beside the slider, which can change during a drag.
                ui.spacing_mut().slider_width =
                    ui.ctx().content_rect().right() - ui.cursor().left() - 170.0;
                let mut step = replay.step;
                let slider = ui.add(
                    Slider::new(&mut step, 0..=replay.last_step())
                        .show_value(false)
                        .trailing_fill(true),
                );
                widgets::describe(&slider, "Step of the replay");
                slider.surrender_focus();
                if step != replay.step {
                    commands.write_message(SeekReplay(step));
                }
            });
        });
    });
}
