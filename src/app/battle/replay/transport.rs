//! The controls of a replay, which take the place of the prompt: step, run, scrub, or play on.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, CursorIcon, Layout, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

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
                let width = ui.ctx().content_rect().right() - ui.cursor().left() - 170.0;
                if let Some(step) = slider(ui, replay, width) {
                    commands.write_message(SeekReplay(step));
                }
            });
        });
    });
}

/// The slider, with a button for each round and turning point. Returns the step that was chosen.
fn slider(ui: &mut Ui, replay: &Replay, width: f32) -> Option<usize> {
    const HEIGHT: f32 = 36.0;
    const KNOB: f32 = 7.0;
    let (rect, _) = ui.allocate_exact_size(vec2(width.max(4.0 * KNOB), HEIGHT), Sense::hover());
    let (labels, track) = rect.split_top_bottom_at_fraction(0.5);
    let ends = track.x_range().shrink(2.0 * KNOB);
    let last = replay.last_step().max(1) as f32;
    let x = |step: usize| ends.min + ends.span() * step as f32 / last;

    let handle = ui.interact(track, ui.id().with("slider"), Sense::CLICK | Sense::DRAG);
    handle.widget_info(|| WidgetInfo::slider(true, replay.step as f64, "Step of the replay"));
    let dragged = handle.interact_pointer_pos().map(|pointer| {
        let share = ((pointer.x - ends.min) / ends.span()).clamp(0.0, 1.0);
        (share * last).round() as usize
    });
    let mut chosen = dragged.filter(|&step| step != replay.step);

    let middle = track.center().y;
    let painter = ui.painter().clone();
    painter.hline(ends, middle, (4.0, theme::HOVERED));
    painter.hline(ends.min..=x(replay.step), middle, (4.0, theme::ACCENT));
    let mut free_from = labels.left();
    for (index, (step, start)) in replay.rounds.iter().enumerate() {
        let (step, round) = (*step, start.round);
        let next = replay.rounds.get(index + 1).map(|&(next, _)| next);
        let is_now = step <= replay.step && next.is_none_or(|next| replay.step < next);
        let colour = if is_now { theme::ACCENT } else { theme::QUIET };
        painter.vline(x(step), middle - KNOB..=middle + KNOB, (2.0, colour));
        if x(step) < free_from {
            continue;
        }
        let room = next.map_or(labels.right(), x) - x(step);
        let words = if room > 10.0 * GAP {
            start.name.clone()
        } else {
            round.to_string()
        };
        let corner = pos2(x(step) - 2.0, labels.top());
        let font = theme::bold(theme::SMALL);
        let label = painter.text(corner, Align2::LEFT_TOP, words, font, colour);
        free_from = label.right() + GAP / 2.0;
        let button = ui.interact(label, ui.id().with(round), Sense::CLICK);
        button.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("Go to round {round}"))
        });
        if button.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            chosen = Some(step);
        }
    }
    for (number, &step) in (1..).zip(&replay.turning_points) {
        let centre = pos2(x(step), middle);
        widgets::paint_number(&painter, centre, number);
        let disc = Rect::from_center_size(centre, Vec2::splat(2.0 * GAP));
        let button = ui.interact(disc, ui.id().with(("turn", number)), Sense::CLICK);
        let words = format!("Go to turning point {number}");
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &words));
        if button.on_hover_text(&words).clicked() {
            chosen = Some(step);
        }
    }
    let knob = pos2(x(replay.step), middle);
    painter.circle(knob, KNOB, theme::TEXT, (2.0, theme::PANEL));
    chosen
}
