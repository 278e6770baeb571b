//! Measuring: the tape, range rings and danger areas.

mod danger;
mod panel;
mod range_rings;
mod tape;

pub use tape::Tape;

use bevy::prelude::*;

use crate::app::frame::{FrameSet, OnLeavingAnyScreen};

/// Takes away the range rings and the danger area.
#[derive(Message, Clone, Copy, Debug)]
struct ClearPins;

/// Marks a ring or an area that stays on the table, and follows its piece.
#[derive(Component)]
struct Pinned;

pub fn plugin(app: &mut App) {
    app.add_message::<ClearPins>()
        .add_plugins((
            tape::plugin,
            range_rings::plugin,
            danger::plugin,
            panel::plugin,
        ))
        .add_systems(OnLeavingAnyScreen, clear_pins)
        .add_systems(
            Update,
            clear_pins
                .run_if(on_message::<ClearPins>)
                .in_set(FrameSet::Act),
        );
}

fn clear_pins(mut commands: Commands, pins: Query<Entity, With<Pinned>>) {
    for pin in &pins {
        commands.entity(pin).despawn();
    }
}
