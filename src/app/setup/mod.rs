//! Setting up a new battle, with its map on the table behind the form.

mod form;

use bevy::prelude::*;
use form::SetupForm;

use crate::app::battle::game::BeginBattle;
use crate::app::frame::{
    FrameSet, KeyboardFocus, Panels, RequestSet, Requests, RootUi, Screen, UiSet, remove,
};
use crate::app::notices::Notice;
use crate::app::table::{CameraMove, TableView};
use crate::app::user::{LoadedRules, UserSettings};
use crate::engine::{BattleSpec, Viewer};

/// Starts this battle, with a seed of its own.
#[derive(Message, Clone, Debug)]
pub struct StartBattle {
    pub spec: BattleSpec,
    /// Whether the squads are deployed at once.
    pub is_quick: bool,
}

/// Puts a battle's table behind the menus.
#[derive(Message, Clone, Debug)]
pub struct ShowBackdrop {
    pub spec: BattleSpec,
    pub is_deployed: bool,
}

pub fn plugin(app: &mut App) {
    app.add_message::<StartBattle>()
        .add_message::<ShowBackdrop>()
        .add_systems(Requests, start.in_set(RequestSet::Handle))
        .add_systems(OnEnter(Screen::Setup), open_form)
        .add_systems(OnExit(Screen::Setup), remove::<SetupForm>)
        .add_systems(
            Update,
            (check_form.run_if(in_state(Screen::Setup)), show_backdrop)
                .chain()
                .in_set(FrameSet::Act),
        )
        .add_systems(
            Panels,
            show_form
                .run_if(in_state(Screen::Setup))
                .in_set(UiSet::Left),
        );
}

fn start(
    mut requests: MessageReader<StartBattle>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    for StartBattle { spec, is_quick } in requests.read() {
        let spec = BattleSpec {
            seed: rand::random(),
            ..spec.clone()
        };
        match rules.start(&spec) {
            Ok(game) => commands.write_message(BeginBattle {
                is_quick: *is_quick,
                ..BeginBattle::new(game)
            }),
            Err(problem) => commands.write_message(Notice::failure(problem)),
        };
    }
}

fn open_form(rules: Res<LoadedRules>, mut commands: Commands) {
    commands.insert_resource(SetupForm::new(rules.main()));
}

fn check_form(mut form: ResMut<SetupForm>, rules: Res<LoadedRules>, mut commands: Commands) {
    form.check(&rules, &mut commands);
}

fn show_form(
    mut root: ResMut<RootUi>,
    mut form: ResMut<SetupForm>,
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut commands: Commands,
) {
    form.show(&mut root, &rules, focus.is_free(), &mut commands);
}

fn show_backdrop(
    mut requests: MessageReader<ShowBackdrop>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut table: ResMut<TableView>,
    mut camera: MessageWriter<CameraMove>,
) {
    if let Some(request) = requests.read().last()
        && let Ok(mut game) = rules.start(&request.spec)
        && (!request.is_deployed || game.deploy().is_ok())
    {
        *table = TableView::of(game.view(Viewer::Both, settings.unit));
        camera.write(CameraMove::Showcase);
    }
}
