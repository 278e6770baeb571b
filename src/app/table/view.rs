//! What is on the table. The screen that is showing puts it there, and everything else follows it.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::frame::{Awake, FrameSet, Screen, reset};
use crate::content::{Map, Settings};
use crate::engine::View;
use crate::geometry::LengthUnit;

#[derive(Resource, Default)]
pub struct TableView {
    shown: Option<View>,
    /// The view that the table is on its way to, while something is being acted out.
    ahead: Option<View>,
}

impl TableView {
    pub fn of(view: View) -> Self {
        Self {
            shown: Some(view),
            ahead: None,
        }
    }

    /// A table that shows one view while the game has already reached another.
    pub fn lagging(shown: View, ahead: View) -> Self {
        Self {
            shown: Some(shown),
            ahead: Some(ahead),
        }
    }

    pub fn shown(&self) -> Option<&View> {
        self.shown.as_ref()
    }

    /// The view once everything has been acted out, which the tools work on.
    pub fn latest(&self) -> Option<&View> {
        self.ahead.as_ref().or(self.shown())
    }

    /// Whether this very map is on the table, and not merely an equal one.
    pub fn has_map(&self, map: &Arc<Map>) -> bool {
        self.shown().is_some_and(|view| Arc::ptr_eq(&view.map, map))
    }

    /// The unit that the tools measure in.
    pub fn unit(&self, settings: &Settings) -> LengthUnit {
        self.shown()
            .and_then(|view| view.unit)
            .unwrap_or(settings.unit)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TableView>().add_systems(
        Update,
        stay_awake
            .run_if(resource_changed::<TableView>)
            .in_set(FrameSet::Sync),
    );
    // The menus hand their backdrop on to each other. Every other screen clears the table.
    for screen in [
        Screen::Battle,
        Screen::Lab,
        Screen::Editor,
        Screen::Builder,
        Screen::Balance,
    ] {
        app.add_systems(OnExit(screen), reset::<TableView>);
    }
    for screen in [
        Screen::Lab,
        Screen::Editor,
        Screen::Builder,
        Screen::Balance,
    ] {
        app.add_systems(OnEnter(screen), reset::<TableView>);
    }
}

fn stay_awake(mut awake: ResMut<Awake>) {
    awake.stay();
}
