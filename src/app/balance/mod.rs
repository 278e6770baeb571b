//! The balance lab, where bots play a squad or a map many times.

mod panel;
mod trials;

pub use trials::Balance;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::frame::{
    Awake, FrameSet, GoTo, KeyboardFocus, Panels, RequestSet, Requests, RootUi, Screen, UiSet,
    remove,
};
use crate::app::notices::{report_failure, report_saved};
use crate::app::table::{CameraMove, Overlay, OverlayLayer, TableView};
use crate::app::user::{LoadedRules, UserFolder};
use crate::content::{Home, MapFile, Problem, store, write_whole};
use crate::editor::map_text;
use crate::engine::{BattleSpec, SquadList};

/// Opens the lab for something that is being worked on.
#[derive(Message, Clone, Debug)]
pub enum TryInBalanceLab {
    /// A squad with no units stands for all the ready squads of its rule set.
    Squad(SquadList),
    Map(Box<MapFile>),
}

#[derive(Message, Clone, Debug)]
enum BalanceRequest {
    Run,
    Cancel,
    Export(PathBuf),
}

pub fn plugin(app: &mut App) {
    app.add_message::<TryInBalanceLab>()
        .add_message::<BalanceRequest>()
        .add_systems(Requests, open.in_set(RequestSet::Handle))
        .add_systems(OnExit(Screen::Balance), remove::<Balance>)
        .add_systems(
            Update,
            (
                (handle, follow_trial).chain().in_set(FrameSet::Act),
                draw_deaths.in_set(OverlayLayer::Screen),
            )
                .run_if(in_state(Screen::Balance)),
        )
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Balance)).in_set(UiSet::Left),
        );
}

fn open(
    mut requests: MessageReader<TryInBalanceLab>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let opened = match requests.read().last() {
        Some(TryInBalanceLab::Squad(squad)) => for_squad(squad.clone(), &home),
        Some(TryInBalanceLab::Map(map)) => for_map(map, &home),
        None => return,
    };
    match opened {
        Ok(lab) => {
            commands.insert_resource(lab);
            commands.write_message(GoTo(Screen::Balance));
            commands.write_message(CameraMove::Overview);
        }
        Err(problem) => report_failure(&mut commands, Err(problem)),
    }
}

fn for_squad(mut squad: SquadList, home: &Home) -> Result<Balance, Problem> {
    let mut spec = BattleSpec {
        // A squad that names no rule set is for the main one.
        rules: Some(squad.rules.clone()).filter(|rules| !rules.is_empty()),
        ..BattleSpec::default()
    };
    if squad.units.is_empty() {
        return Ok(Balance::new(spec, Screen::Builder, None));
    }
    if squad.name.trim().is_empty() {
        squad.name = "Your squad".into();
    }
    let path = home.editor().join("trial squad.ron");
    write_whole(&path, squad.to_ron()?)?;
    let file = path.display().to_string();
    spec.squads[0] = Some(file.clone());
    Ok(Balance::new(
        spec,
        Screen::Builder,
        Some((squad.name, file)),
    ))
}

fn for_map(map: &MapFile, home: &Home) -> Result<Balance, Problem> {
    let path = home.editor().join("trial.ron");
    write_whole(&path, map_text(map)?)?;
    let file = path.display().to_string();
    let spec = BattleSpec {
        rules: Some(map.rules.clone()).filter(|rules| !rules.is_empty()),
        map: Some(file.clone()),
        ..BattleSpec::default()
    };
    Ok(Balance::new(
        spec,
        Screen::Editor,
        Some((map.name.clone(), file)),
    ))
}

fn handle(
    mut requests: MessageReader<BalanceRequest>,
    mut lab: ResMut<Balance>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    for request in requests.read() {
        match request {
            BalanceRequest::Run => lab.start(&rules),
            BalanceRequest::Cancel => lab.cancel(),
            BalanceRequest::Export(path) => {
                match lab.tally.to_csv().and_then(|csv| store(path, csv)) {
                    Ok(backup) => report_saved(&mut commands, path, backup),
                    Err(problem) => report_failure(&mut commands, Err(problem)),
                }
            }
        }
    }
}

fn follow_trial(
    mut lab: ResMut<Balance>,
    rules: Res<LoadedRules>,
    mut table: ResMut<TableView>,
    mut awake: ResMut<Awake>,
) {
    if lab.update(&rules)
        && let Some(view) = &lab.view
    {
        *table = TableView::of(view.clone());
    }
    if lab.is_running() {
        awake.poll();
    }
}

fn draw_deaths(lab: Res<Balance>, mut overlay: ResMut<Overlay>) {
    overlay.wash(&lab.deaths);
}

fn show(
    mut root: ResMut<RootUi>,
    mut lab: ResMut<Balance>,
    focus: Res<KeyboardFocus>,
    mut commands: Commands,
) {
    panel::show(&mut root, &mut lab, focus.is_free(), &mut commands);
}
