//! What systems say about the frames to come, so that the window can go idle.

use bevy::prelude::*;

/// What is going on in this frame. A system says so again in each frame for as long as it is true.
#[derive(Resource, Default)]
pub struct Awake {
    is_busy: bool,
    is_waiting: bool,
}

impl Awake {
    /// Says that the next frame will differ without any input.
    pub fn stay(&mut self) {
        self.is_busy = true;
    }

    /// Says that a later frame will differ without any input, as when a job ends.
    pub fn poll(&mut self) {
        self.is_waiting = true;
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Awake>()
        .add_systems(First, |mut awake: ResMut<Awake>| *awake = Awake::default());
}
