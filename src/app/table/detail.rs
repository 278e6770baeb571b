//! How much the table shows beyond what the decision at hand needs.

use bevy::prelude::*;

use crate::app::frame::{FrameSet, Screen, reset};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Only what the decision needs. The rest shows under the pointer.
    #[default]
    Calm,
    /// Every name, sign, ring and line of fire.
    Full,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct ToggleDetail;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Detail>()
        .add_message::<ToggleDetail>()
        .add_systems(OnExit(Screen::Battle), reset::<Detail>)
        .add_systems(Update, toggle.in_set(FrameSet::Act));
}

fn toggle(mut toggles: MessageReader<ToggleDetail>, mut detail: ResMut<Detail>) {
    for _ in toggles.read() {
        *detail = match *detail {
            Detail::Calm => Detail::Full,
            Detail::Full => Detail::Calm,
        };
    }
}
