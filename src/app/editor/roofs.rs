//! Taking the roofs off in the editor, to see indoors and to put things there.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Layout, vec2};

use super::state::{Editor, Mode};
use super::{InEditor, storeys};
use crate::app::frame::{EditorMode, FrameSet, Panels, RootUi, UiSet};
use crate::app::table::{FloorCut, MoveCut, TableArea};
use crate::app::theme::widgets::{self, toggle};
use crate::app::theme::{GAP, glyph};
use crate::content::Map;
use crate::geometry::Solid;

const BUTTON_WIDTH: f32 = 96.0;

/// The cut that shows each floor of a map, from the ground up.
#[derive(Resource, Default)]
struct Floors {
    of: Option<Arc<Map>>,
    cuts: Vec<f64>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Floors>()
        .add_systems(
            Update,
            (find_floors, keep_selection_in_sight)
                .chain()
                .in_set(InEditor)
                .in_set(FrameSet::Sync),
        )
        .add_systems(
            Panels,
            show.run_if(in_state(EditorMode::Editing))
                .in_set(InEditor)
                .in_set(UiSet::Floating),
        );
}

impl Editor {
    /// Whether the pointer passes through a solid. What is put down indoors goes on the floor, and not
    /// on the stump of a wall that the cut has left.
    pub(super) fn looks_past(&self, solid: &Solid, cut: f64) -> bool {
        let is_stump = solid.peak > cut && solid.top.slope.length_squared() == 0.0;
        is_stump && matches!(self.mode, Mode::Place(_) | Mode::Draw(..))
    }
}

fn find_floors(editor: Res<Editor>, mut floors: ResMut<Floors>) {
    let map = editor.document.map();
    let is_known = floors.of.as_ref().is_some_and(|old| Arc::ptr_eq(old, map));
    if !is_known && !editor.is_dragging() {
        floors.cuts = storeys::cuts(&map.terrain);
        floors.of = Some(map.clone());
    }
}

/// Raises the cut when the selection is picked or lands above it, where it would seem to have vanished.
fn keep_selection_in_sight(
    editor: Res<Editor>,
    floors: Res<Floors>,
    cut: Res<FloorCut>,
    mut last_seen: Local<Option<f64>>,
    mut moves: MessageWriter<MoveCut>,
) {
    if editor.is_dragging() {
        return;
    }
    let foot = editor.document.bounds().map(|bounds| bounds.foot.z);
    let has_changed = std::mem::replace(&mut *last_seen, foot) != foot;
    if let Some(foot) = foot
        && has_changed
        && !cut.shows(foot)
    {
        let above = floors.cuts.iter().find(|&&cut| cut > foot);
        moves.write(above.map_or(MoveCut::Away, |&cut| MoveCut::To(cut)));
    }
}

/// The floors as a column of buttons, like those of a lift.
fn show(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    floors: Res<Floors>,
    cut: Res<FloorCut>,
    mut moves: MessageWriter<MoveCut>,
) {
    if floors.cuts.is_empty() {
        return;
    }
    let shown = cut.height().map(|height| {
        let below = floors.cuts.iter().filter(|&&cut| cut < height - 0.01);
        below.count()
    });
    let corner = area.rect.right_top() + vec2(-GAP / 2.0, GAP / 2.0);
    widgets::floating(&ui, "roofs", Align2::RIGHT_TOP, corner, |ui| {
        ui.set_width(BUTTON_WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
            widgets::caption(ui, "See inside");
            let roofs = toggle(ui, format!("{} Roofs on", glyph::HOUSE), shown.is_none());
            if roofs.on_hover_text("Show all the terrain").clicked() {
                moves.write(MoveCut::Away);
            }
            for (floor, &height) in floors.cuts.iter().enumerate().rev() {
                let hint =
                    "Cut away all that is over this floor, to see it and to put things on it";
                let button = toggle(ui, floor_name(floor), shown == Some(floor));
                if button.on_hover_text(hint).clicked() {
                    moves.write(MoveCut::To(height));
                }
            }
        });
    });
}

fn floor_name(floor: usize) -> String {
    match floor {
        0 => "Ground floor".into(),
        1 => "1 floor up".into(),
        _ => format!("{floor} floors up"),
    }
}
