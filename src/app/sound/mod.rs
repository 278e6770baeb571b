//! Sound. A feature writes a [`SoundRequest`], and a thread of its own plays it. With no sound
//! device, and in the headless app, the requests go nowhere.

mod catalogue;
mod mixer;
mod output;
mod speaker;
mod synthesis;

pub use catalogue::{PlacedSound, Sound};
pub use speaker::Speaker;
#[cfg(feature = "internals")]
pub use {
    mixer::{Levels, Mixer},
    synthesis::{Bank, RATE},
};

use bevy::prelude::*;

use crate::app::frame::Screen;
use crate::app::user::UserSettings;
use crate::content::Settings;
use speaker::Order;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SoundRequest {
    Play(PlacedSound),
    /// Drops the sounds whose delay has not run out.
    CancelWaiting,
}

pub fn plugin(app: &mut App) {
    app.add_message::<SoundRequest>()
        .add_systems(Startup, open_device.run_if(any_with_component::<Window>))
        .add_systems(Last, (set_levels, pass_on).chain());
}

fn open_device(mut commands: Commands) {
    commands.insert_resource(Speaker::of_the_system());
}

/// The ear hears ratios, so the gain rises faster than the volume that is shown.
fn gain(settings: &Settings) -> f32 {
    if settings.muted {
        0.0
    } else {
        (f32::from(settings.volume) / 100.0).powi(2)
    }
}

fn set_levels(
    speaker: If<Res<Speaker>>,
    settings: Res<UserSettings>,
    screen: Res<State<Screen>>,
    mut sent: Local<Option<mixer::Levels>>,
) {
    let levels = mixer::Levels {
        gain: gain(&settings),
        has_room_tone: *screen == Screen::Battle,
    };
    let Some(before) = sent.replace(levels) else {
        return speaker.send(Order::Set(levels));
    };
    if levels != before {
        speaker.send(Order::Set(levels));
    }
    // A new volume is tried out at once, so that it can be set by ear.
    if levels.gain != before.gain {
        speaker.send(Order::Play(Sound::SetDown.now()));
    }
}

fn pass_on(speaker: If<Res<Speaker>>, mut requests: MessageReader<SoundRequest>) {
    for request in requests.read() {
        speaker.send(match *request {
            SoundRequest::Play(placed) => Order::Play(placed),
            SoundRequest::CancelWaiting => Order::CancelWaiting,
        });
    }
}
