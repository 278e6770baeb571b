//! The sight lab, where a line of sight from a real table is set up and settled.

mod files;
mod miniature;
mod mouse;
mod on_map;
mod panels;
mod photo;
mod rule_editor;
mod rules;
mod state;
mod typed;
mod undo;

pub use files::LabRequest;
pub use photo::FromThePhoto;
pub use rules::ByEveryRule;

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton};
use state::Lab;

use crate::app::battle::game::Battle;
use crate::app::frame::{Awake, FrameSet, GoTo, Panels, Screen, UiSet, remove};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::table::{CameraMove, Overlay, OverlayLayer, TableMouse, TablePointer, TableView};
use crate::app::theme::{self, glyph};
use crate::app::tools::sight::{FixedSight, OpenDispute, SwapSight};
use crate::app::user::{Keys, LoadedRules, UserFolder, list_saves};
use crate::dispute::{Dispute, Setting, Situation};
use crate::geometry::DVec3;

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
        .insert_resource(Lab::new(Dispute::default()))
        .add_plugins((
            files::plugin,
            panels::plugin,
            photo::plugin,
            rule_editor::plugin,
            rules::plugin,
            undo::plugin,
        ))
        .add_systems(OnEnter(Screen::Lab), enter)
        .add_systems(OnExit(Screen::Lab), remove::<FixedSight>)
        .add_systems(
            Update,
            (build_table, frame_the_models)
                .chain()
                .run_if(in_state(Screen::Lab))
                .in_set(FrameSet::Act),
        )
        .add_systems(
            Update,
            mark_the_table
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

fn enter(mut lab: ResMut<Lab>, home: Res<UserFolder>, mut commands: Commands) {
    lab.resume(list_saves(&home.disputes()));
    commands.insert_resource(FixedSight {
        pieces: Lab::PIECES,
        situation: None,
    });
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
    sight.situation = lab.situation().cloned();
}

/// Keeps both models in the picture as their measurements change. The camera stays where it is while
/// one is dragged, and after that.
fn frame_the_models(
    mut lab: ResMut<Lab>,
    pointer: Res<TablePointer>,
    mut camera: MessageWriter<CameraMove>,
) {
    let Some(models) = lab.situation().map(Situation::models) else {
        return;
    };
    let pair = models.map(|model| {
        let half_height = model.body.height.as_inches() / 2.0;
        let middle = model.at.vec() + DVec3::Z * half_height;
        (middle, model.body.radius().hypot(half_height))
    });
    let is_new = lab.framed.replace(pair) != Some(pair);
    let was_dragged = std::mem::take(&mut lab.was_dragged);
    if is_new && !was_dragged && !pointer.is_held {
        camera.write(CameraMove::Pair(pair));
    }
}

/// Names a map's edges, and outlines what the rule takes for areas.
fn mark_the_table(lab: Res<Lab>, mut overlay: ResMut<Overlay>) {
    if let (Setting::Table { .. }, Some(view)) = (&lab.dispute.setting, &lab.view) {
        overlay.compass(view);
    }
    if let Some(view) = &lab.view
        && let Some(rule) = view.sight.rule()
    {
        for piece in rule.areas_on(&view.map) {
            overlay.outline(view, piece, theme::CLEAR, true);
        }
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
