//! The keys that mean something to every question. `docs/playing.md` lists them for the help.

use bevy::prelude::*;
use bevy_egui::egui::{self, FocusDirection, Key, Modifiers, vec2};
use parry3d::glamx::IVec2;

use super::{Controls, PlayerInput, turn};
use crate::app::battle::game::{Battle, in_battle};
use crate::app::battle::playback::Playback;
use crate::app::frame::{Panels, RootUi, UiSet, keys_are_free};
use crate::app::table::TableArea;
use crate::app::user::Keys;
use crate::content::Shortcut;
use crate::geometry::DVec2;

/// How far an arrow key takes a ghost, in inches, and how far with Shift.
const NUDGES: [f64; 2] = [0.5, 0.1];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            // A key skips whether or not it has a use, so this comes before any is taken.
            skip_on_any_key.run_if(keys_are_free).in_set(UiSet::Cards),
            (
                read_cycle_keys,
                read_arrows,
                read_answer_keys,
                turn::read_keys,
            )
                .chain()
                .in_set(UiSet::Keys),
        )
            .run_if(in_battle),
    );
}

fn skip_on_any_key(
    ui: Res<RootUi>,
    battle: Res<Battle>,
    playback: Res<Playback>,
    mut controls: Controls,
) {
    let is_press = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, .. });
    if playback.is_acting_out()
        && !battle.is_replay()
        && ui.input(|input| input.events.iter().any(is_press))
    {
        controls.send(PlayerInput::Skip);
    }
}

fn read_cycle_keys(ui: Res<RootUi>, keys: Keys, mut controls: Controls) {
    // Tab and the arrows move the highlight, so they must not also move egui's focus.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    if keys.pressed_with(Modifiers::SHIFT, Key::Tab) {
        controls.send(PlayerInput::Cycle(-1));
    }
    if keys.pressed(Key::Tab) {
        controls.send(PlayerInput::Cycle(1));
    }
}

fn read_arrows(ui: Res<RootUi>, area: Res<TableArea>, mut controls: Controls) {
    let ground = |offset| {
        Some(
            area.ray(area.rect.center() + offset)?
                .at_height(0.0)?
                .truncate(),
        )
    };
    let is_fine = ui.input(|input| input.modifiers.shift);
    for (key, on_screen) in [
        (Key::ArrowLeft, IVec2::NEG_X),
        (Key::ArrowRight, IVec2::X),
        (Key::ArrowUp, IVec2::NEG_Y),
        (Key::ArrowDown, IVec2::Y),
    ] {
        for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
            let ends = ground(vec2(on_screen.x as f32, on_screen.y as f32) * 20.0)
                .zip(ground(vec2(0.0, 0.0)));
            let along = ends
                .and_then(|(to, from)| (to - from).try_normalize())
                .unwrap_or(DVec2::ZERO);
            controls.send(PlayerInput::Arrow {
                on_screen,
                on_table: along * NUDGES[usize::from(is_fine)],
            });
        }
    }
}

fn read_answer_keys(keys: Keys, mut controls: Controls) {
    if keys.pressed(Key::Enter) {
        controls.send(PlayerInput::Accept);
    }
    if keys.used(Shortcut::NextPiece) {
        controls.send(PlayerInput::NextPiece);
    }
    if keys.pressed(Key::Escape) {
        controls.send(PlayerInput::Cancel);
    }
}
