//! The sight lab, where a line of sight from a real table is set up and settled.

mod files;
mod miniature;
mod on_map;
mod panels;
mod state;
mod typed;

pub use files::LabRequest;

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton};
use state::Lab;

use crate::app::battle::game::Battle;
use crate::app::frame::{Awake, FrameSet, GoTo, Panels, Screen, UiSet, remove};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::table::{CameraMove, Overlay, OverlayLayer, TableMouse, TablePointer, TableView};
use crate::app::theme::glyph;
use crate::app::tools::sight::{FixedSight, OpenDispute, SwapSight};
use crate::app::user::{Keys, LoadedRules, UserFolder, list_saves};
use crate::dispute::{Dispute, Setting};

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::EYE,
        "Sight lab",
        "Settle a line of sight from a real table",
        GoTo(Screen::Lab),
    )
    .add_to(app, MenuSlot::Lab);
    app.add_message::<OpenDispute>()
        .add_message::<SwapSight>()
        .insert_resource(Lab::new(Dispute::default(), Vec::new()))
        .add_plugins((files::plugin, panels::plugin))
        .add_systems(OnEnter(Screen::Lab), enter)
        .add_systems(OnExit(Screen::Lab), remove::<FixedSight>)
        .add_systems(
            Update,
            build_table
                .run_if(in_state(Screen::Lab))
                .in_set(FrameSet::Act),
        )
        .add_systems(
            Update,
            name_the_edges
                .run_if(in_state(Screen::Lab))
                .in_set(OverlayLayer::Screen),
        )
        .add_systems(
            Panels,
            (
                leave_on_escape.in_set(UiSet::Keys),
                use_mouse.in_set(UiSet::Mouse),
            )
                .run_if(in_state(Screen::Lab)),
        );
}

/// Only the dispute, and what its miniatures are made from, is kept from the last visit.
fn enter(mut lab: ResMut<Lab>, home: Res<UserFolder>, mut commands: Commands) {
    let makers = std::mem::take(&mut lab.makers);
    *lab = Lab::new(lab.dispute.clone(), list_saves(&home.disputes()));
    lab.makers = makers;
    commands.insert_resource(FixedSight {
        pieces: Lab::PIECES,
        is_ready: false,
    });
    commands.write_message(CameraMove::Overview);
}

/// Goes back to the battle that is waiting, if there is one.
fn leave(has_battle: bool, commands: &mut Commands) {
    let screen = if has_battle {
        Screen::Battle
    } else {
        Screen::Title
    };
    commands.write_message(GoTo(screen));
}

fn leave_on_escape(keys: Keys, battle: Option<Res<Battle>>, mut commands: Commands) {
    if keys.pressed(Key::Escape) {
        leave(battle.is_some(), &mut commands);
    }
}

fn build_table(
    mut swaps: MessageReader<SwapSight>,
    rules: Res<LoadedRules>,
    pointer: Res<TablePointer>,
    mut lab: ResMut<Lab>,
    mut sight: ResMut<FixedSight>,
    mut table: ResMut<TableView>,
    home: Res<UserFolder>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    for _ in swaps.read() {
        lab.swap();
    }
    lab.make_miniatures(&home, &mut commands);
    if lab.makers.iter().any(|maker| maker.import.is_some()) {
        awake.poll();
    }
    if !pointer.is_held {
        lab.reach_for(pointer.live());
    }
    if lab.rebuild(&rules)
        && let Some(view) = &lab.view
    {
        *table = TableView::of(view.clone());
    }
    // A ruling on the last table that could be built would answer another question.
    sight.is_ready = lab.fault.is_none();
}

fn name_the_edges(lab: Res<Lab>, mut overlay: ResMut<Overlay>) {
    if let (Setting::Table { .. }, Some(view)) = (&lab.dispute.setting, &lab.view) {
        overlay.compass(view);
    }
}

fn use_mouse(mut mouse: ResMut<TableMouse>, pointer: Res<TablePointer>, mut lab: ResMut<Lab>) {
    let Some(table) = mouse.take() else { return };
    if table.clicked() {
        lab.click(pointer.under);
    }
    if table.dragged_by(PointerButton::Primary) || table.drag_stopped_by(PointerButton::Primary) {
        lab.drag(pointer.under);
    }
}
