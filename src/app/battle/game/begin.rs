//! Beginning a battle, and leaving it.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::{Apart, Battle, Origin, Script};
use crate::app::frame::{FrameSet, GoTo, RequestSet, Requests, Screen};
use crate::app::notices::Notice;
use crate::app::table::CameraMove;
use crate::app::user::UserSettings;
use crate::engine::{BattleSpec, Game};

/// Asks for this game to be played, in place of any other.
#[derive(Message)]
pub struct BeginBattle {
    pub game: Box<dyn Game>,
    /// Whether the squads are to be deployed at once.
    pub is_quick: bool,
    pub origin: Origin,
    pub script: Option<Script>,
    pub apart: Option<Apart>,
    /// How a new battle was set up, which hosting it needs.
    pub spec: Option<BattleSpec>,
}

impl BeginBattle {
    pub fn new(game: Box<dyn Game>) -> Self {
        Self {
            game,
            is_quick: false,
            origin: Origin::New,
            script: None,
            apart: None,
            spec: None,
        }
    }

    pub fn quick(game: Box<dyn Game>) -> Self {
        Self {
            is_quick: true,
            ..Self::new(game)
        }
    }

    pub fn demonstration(game: Box<dyn Game>, script: Option<Script>) -> Self {
        Self {
            origin: Origin::Demonstration,
            script,
            ..Self::new(game)
        }
    }
}

/// The schedule that runs once a new [`Battle`] is in place, for features to start afresh.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OnNewBattle;

/// Where a battle is left for, and the words for going there.
#[derive(Resource, Clone, Copy)]
pub struct WayOut {
    pub label: &'static str,
    pub screen: Screen,
}

impl Default for WayOut {
    fn default() -> Self {
        Self {
            label: "Title screen",
            screen: Screen::Title,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BeginBattle>()
        .init_resource::<WayOut>()
        .add_systems(Requests, begin.in_set(RequestSet::Conclude))
        .add_systems(OnEnter(Screen::Battle), show_whole_table)
        .add_systems(
            Update,
            end.run_if(state_changed::<Screen>).in_set(FrameSet::Act),
        );
}

fn begin(world: &mut World) {
    let Some(mut request) = world.resource_mut::<Messages<BeginBattle>>().drain().last() else {
        return;
    };
    if request.is_quick
        && let Err(refusal) = request.game.deploy()
    {
        let reason = refusal.explain(world.resource::<UserSettings>().unit);
        world.write_message(Notice::failure(reason));
        return;
    }
    let BeginBattle {
        game,
        is_quick,
        origin,
        script,
        apart,
        ..
    } = request;
    world.insert_resource(Battle {
        game,
        is_quick,
        origin,
        script,
        apart,
    });
    world.run_schedule(OnNewBattle);
    world.write_message(GoTo(Screen::Battle));
}

fn show_whole_table(mut camera: MessageWriter<CameraMove>) {
    camera.write(CameraMove::Opening);
}

/// A battle waits while the sight lab shows, and ends on any other screen.
fn end(screen: Res<State<Screen>>, mut commands: Commands) {
    if !matches!(screen.get(), Screen::Battle | Screen::Lab) {
        commands.remove_resource::<Battle>();
        commands.insert_resource(WayOut::default());
    }
}
