//! The outlines, numbers and signs of the terrain pieces that a game's rules name.

use bevy::prelude::*;
use bevy_egui::egui::Rect;

use super::area::TableArea;
use super::detail::Detail;
use super::labels::{Chip, Content, Label, LabelKind, Labels, Side};
use super::overlay::{Overlay, OverlayLayer};
use super::view::TableView;
use crate::app::frame::{Panels, Screen, UiSet};
use crate::app::theme;
use crate::engine::Icon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_outlines.in_set(OverlayLayer::Ground))
        .add_systems(Panels, add_names.in_set(UiSet::Marks));
}

fn draw_outlines(table: Res<TableView>, mut overlay: ResMut<Overlay>) {
    let Some(view) = table.shown() else { return };
    for (piece, feature) in view.parts.features.iter().enumerate() {
        let colour = match (feature.marked, feature.colours) {
            (None, _) => continue,
            (Some(Icon::Flag), None) => theme::POINTS,
            (Some(Icon::Flag), holder) => theme::side(holder),
            (Some(icon), _) => theme::hazard(icon),
        };
        overlay.outline(view, piece, colour, true);
    }
}

/// In a battle, only the pieces that are marked bear their names, until one is to be picked.
fn add_names(
    screen: Res<State<Screen>>,
    table: Res<TableView>,
    area: Res<TableArea>,
    overlay: Res<Overlay>,
    detail: Res<Detail>,
    mut labels: ResMut<Labels>,
) {
    let (Screen::Battle | Screen::Editor, Some(view)) = (screen.get(), table.shown()) else {
        return;
    };
    if view.parts.features.is_empty() {
        return;
    }
    let names_all = view.status.round == 0 || overlay.names_terrain || *detail == Detail::Full;
    let terrain = &view.map.terrain;
    for (feature, footprint) in view.parts.features.iter().zip(terrain.footprints().iter()) {
        let (kind, chip) = match feature.marked {
            Some(icon) => {
                let colour = feature
                    .colours
                    .map_or(theme::POINTS, |holder| theme::side(Some(holder)));
                let words = format!("{} {}", theme::icon(icon), feature.label);
                (
                    LabelKind::Reading,
                    Chip::Words(words.trim_end().into(), colour),
                )
            }
            None if feature.label.is_empty() || !names_all => continue,
            None => (
                LabelKind::Place,
                Chip::Words(feature.label.clone(), theme::QUIET),
            ),
        };
        if let Some(at) = area.project(terrain.surface(footprint.heart).vec()) {
            labels.add(Label {
                kind,
                anchor: Rect::from_pos(at),
                side: Side::On,
                content: Content::Row(vec![chip]),
            });
        }
    }
}
