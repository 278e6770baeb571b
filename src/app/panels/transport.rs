//! The controls of a replay, which take the place of the prompt: step, run, scrub, or play on.

use bevy_egui::egui::{Align, Layout, Slider, Ui};

use super::Out;
use crate::app::shell::{Act, Intent, Replay, Session};
use crate::app::theme::widgets::{self, strong};
use crate::app::theme::{self, GAP, glyph};

const PLAY_ON_HINT: &str = "A new game with other dice. Secret choices that lie face down here \
    are made again, and cards are dealt anew.";

pub fn show(ui: &mut Ui, session: &Session, replay: &Replay, out: &mut Out) {
    ui.horizontal_centered(|ui| {
        ui.label(strong("Replay").color(theme::ACCENT));
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        let (icon, word) = if replay.running {
            (glyph::PAUSE, "Pause")
        } else {
            (glyph::PLAY, "Watch")
        };
        for (label, key, act) in [
            (
                format!("{} Back", glyph::CARET_LEFT),
                "Left arrow",
                Act::Cycle(-1),
            ),
            (format!("{icon} {word}"), "Enter", Act::Accept),
            (
                format!("{} Step", glyph::CARET_RIGHT),
                "Right arrow",
                Act::Cycle(1),
            ),
        ] {
            let button =
                widgets::answer(label, matches!(act, Act::Accept)).min_size((84.0, 0.0).into());
            out.act(ui.add(button).on_hover_text(key).clicked(), act);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if session.view.status.outcome.is_some() {
                out.act(
                    widgets::button(ui, "Show the result").clicked(),
                    Act::ShowResult(true),
                );
            } else {
                let button = widgets::button(ui, "Play on from here").on_hover_text(PLAY_ON_HINT);
                out.when(button.clicked(), Intent::PlayOn);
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
                out.act(step != replay.step, Act::Seek(step));
            });
        });
    });
}
