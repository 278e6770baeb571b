//! Setting up a new battle, with its map on the table behind the form.

mod brought;
mod form;
mod fresh_map;
mod house_rules;
mod last_battle;
mod panels;

pub use brought::Brought;

use bevy::prelude::*;
use form::SetupForm;

use crate::app::battle::game::BeginBattle;
use crate::app::frame::{FrameSet, GoTo, RequestSet, Requests, Screen, remove};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::{Notice, report_failure};
use crate::app::table::{CameraMove, TableView};
use crate::app::theme::glyph;
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::content::{Kind, MapFile};
use crate::engine::{BattleSpec, SquadList, Viewer};

/// Starts this battle, with a seed of its own.
#[derive(Message, Clone, Debug)]
pub struct StartBattle {
    pub spec: BattleSpec,
    /// Whether the squads are deployed at once.
    pub is_quick: bool,
}

/// Opens the new-battle screen for a game, or to try something that is being worked on.
#[derive(Message, Clone, Debug)]
pub enum SetUpBattle {
    /// The name of a rule set.
    Game(&'static str),
    Squad(SquadList),
    Map(Box<MapFile>),
}

/// Starts a battle of the default squads, on any map that suits them.
#[derive(Message, Clone, Copy, Debug)]
pub struct QuickBattle;

/// Puts a battle's table behind the menus.
#[derive(Message, Clone, Debug)]
pub struct ShowBackdrop {
    pub spec: BattleSpec,
    pub is_deployed: bool,
}

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::LIGHTNING,
        "Quick battle",
        "Two ready squads, already deployed",
        QuickBattle,
    )
    .add_to(app, MenuSlot::QuickBattle);
    MenuButton::new(
        glyph::SWORD,
        "New battle",
        "Choose the game, the map and the squads",
        GoTo(Screen::Setup),
    )
    .add_to(app, MenuSlot::NewBattle);
    app.add_message::<StartBattle>()
        .add_message::<ShowBackdrop>()
        .add_message::<QuickBattle>()
        .add_message::<SetUpBattle>()
        .add_plugins(panels::plugin)
        .add_systems(
            Requests,
            (
                start_quick_battle
                    .run_if(on_message::<QuickBattle>)
                    .in_set(RequestSet::Route),
                (set_up, start).in_set(RequestSet::Handle),
            ),
        )
        .add_systems(
            OnEnter(Screen::Setup),
            open_form.run_if(not(resource_exists::<SetupForm>)),
        )
        .add_systems(OnExit(Screen::Setup), remove::<SetupForm>)
        .add_systems(
            Update,
            (
                (fresh_map::take, check_form)
                    .chain()
                    .run_if(in_state(Screen::Setup)),
                show_backdrop,
            )
                .chain()
                .in_set(FrameSet::Act),
        );
}

fn start_quick_battle(rules: Res<LoadedRules>, mut commands: Commands) {
    let mut maps = rules.main().list(Kind::Map, Some(&BattleSpec::default()));
    maps.retain(|map| map.is_usual_for(2));
    let map = maps
        .get(rand::random_range(0..maps.len().max(1)))
        .map(|map| map.name.clone());
    commands.write_message(StartBattle {
        spec: BattleSpec {
            map,
            ..BattleSpec::default()
        },
        is_quick: true,
    });
}

fn set_up(
    mut requests: MessageReader<SetUpBattle>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let bringing = |brought| SetupForm::bringing(brought, &rules, &home);
    let form = match requests.read().last() {
        Some(SetUpBattle::Game(name)) => Ok(SetupForm::new(&rules, Some(name), &home)),
        Some(SetUpBattle::Squad(squad)) => Brought::squad(squad, &home).and_then(bringing),
        Some(SetUpBattle::Map(map)) => Brought::map(map, &home).and_then(bringing),
        None => return,
    };
    let opened = form.map(|form| {
        commands.insert_resource(form);
        commands.write_message(GoTo(Screen::Setup));
    });
    report_failure(&mut commands, opened);
}

fn start(
    mut requests: MessageReader<StartBattle>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    mut form: Option<ResMut<SetupForm>>,
    mut commands: Commands,
) {
    for StartBattle { spec, is_quick } in requests.read() {
        let spec = BattleSpec {
            seed: rand::random(),
            ..spec.clone()
        };
        let game = match rules.start(&spec) {
            Ok(game) => game,
            Err(problem) => {
                commands.write_message(Notice::failure(problem));
                continue;
            }
        };
        commands.write_message(BeginBattle {
            is_quick: *is_quick,
            spec: Some(spec),
            ..BeginBattle::new(game)
        });
        if let Some(form) = &mut form {
            form.remember(&home);
            let way_back = form.brought.as_ref().map(Brought::way_back);
            commands.insert_resource(way_back.unwrap_or_default());
        }
    }
}

fn open_form(rules: Res<LoadedRules>, home: Res<UserFolder>, mut commands: Commands) {
    commands.insert_resource(SetupForm::new(&rules, None, &home));
}

fn check_form(mut form: ResMut<SetupForm>, rules: Res<LoadedRules>, mut commands: Commands) {
    form.check(&rules, &mut commands);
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
        *table = TableView::of(game.view(Viewer::Everyone, settings.unit));
        camera.write(CameraMove::Showcase);
    }
}
