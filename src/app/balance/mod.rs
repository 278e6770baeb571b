//! The balance lab, where bots play a squad or a map many times.

mod cards;
mod figures;
mod panel;
mod rows;
mod trials;

pub use trials::Balance;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::battle::game::WayOut;
use crate::app::frame::{
    Awake, FrameSet, GoTo, KeyboardFocus, Panels, RequestSet, Requests, RootUi, Screen, UiSet,
    remove,
};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::{report_failure, report_saved};
use crate::app::setup::Brought;
use crate::app::table::{CameraMove, Overlay, OverlayLayer, TableView};
use crate::app::theme::glyph;
use crate::app::user::{LoadedRules, UserFolder};
use crate::content::{MapFile, store};
use crate::engine::{BattleSpec, SquadList};

/// Opens the lab for something that is being worked on.
#[derive(Message, Clone, Debug)]
pub enum TryInBalanceLab {
    /// A squad with no units stands for all the ready squads of its rule set.
    Squad(SquadList),
    Map(Box<MapFile>),
    /// The ready squads of any game, from the title screen.
    AnyGame,
}

#[derive(Message, Clone, Debug)]
enum BalanceRequest {
    Run,
    Cancel,
    Export(PathBuf),
}

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::SCALES,
        "Balance lab",
        "Let bots play squads and maps many times",
        TryInBalanceLab::AnyGame,
    )
    .add_to(app, MenuSlot::Balance);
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
        Some(TryInBalanceLab::Squad(squad)) if squad.units.is_empty() => {
            let spec = BattleSpec {
                // A squad that names no rule set is for the main one.
                rules: Some(squad.rules.clone()).filter(|rules| !rules.is_empty()),
                ..BattleSpec::default()
            };
            Ok(Balance::new(spec, Brought::BACK_TO_THE_SQUAD))
        }
        Some(TryInBalanceLab::Squad(squad)) => Brought::squad(squad, &home).map(Balance::bringing),
        Some(TryInBalanceLab::Map(map)) => Brought::map(map, &home).map(Balance::bringing),
        Some(TryInBalanceLab::AnyGame) => {
            Ok(Balance::new(BattleSpec::default(), WayOut::default()))
        }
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
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut commands: Commands,
) {
    panel::show(&mut root, &mut lab, &rules, focus.is_free(), &mut commands);
}
