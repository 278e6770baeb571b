//! The screens, as Bevy states.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::schedule::{RequestSet, Requests};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Nothing is shown yet. The first frame leaves this state.
    #[default]
    Starting,
    Title,
    Setup,
    Load,
    /// Hosting or joining a battle with players at other PCs.
    Lobby,
    Battle,
    Lab,
    Editor,
    Builder,
    Balance,
}

impl Screen {
    const ALL: [Self; 9] = [
        Self::Title,
        Self::Setup,
        Self::Load,
        Self::Lobby,
        Self::Battle,
        Self::Lab,
        Self::Editor,
        Self::Builder,
        Self::Balance,
    ];
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Editor)]
pub enum EditorMode {
    #[default]
    Editing,
    /// Meshes that are being imported have the table.
    Importing,
}

/// The only way in which the screen changes. The screen that is showing is left, even if it is the
/// one that is asked for. Of several in a frame, the last counts.
#[derive(Message, Clone, Copy, Debug)]
pub struct GoTo(pub Screen);

/// The schedule that runs whenever any screen is left, even for the same screen again.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OnLeavingAnyScreen;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_sub_state::<EditorMode>()
        .init_schedule(OnLeavingAnyScreen)
        .add_message::<GoTo>()
        .add_systems(Requests, go_to.in_set(RequestSet::Go));
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), |world: &mut World| {
            world.run_schedule(OnLeavingAnyScreen)
        });
    }
}

fn go_to(mut requests: MessageReader<GoTo>, mut next: ResMut<NextState<Screen>>) {
    if let Some(&GoTo(screen)) = requests.read().last() {
        next.set(screen);
    }
}

/// A system that puts a resource back to its default.
pub fn reset<R: Resource + Default>(world: &mut World) {
    world.insert_resource(R::default());
}

/// A system that removes a resource.
pub fn remove<R: Resource>(world: &mut World) {
    world.remove_resource::<R>();
}
