//! The outlines, numbers and signs of the terrain pieces that a game's rules name.

use bevy::prelude::*;
use bevy_egui::egui::Painter;

use super::area::TableArea;
use super::overlay::{Overlay, OverlayLayer};
use super::painting::paint_overlay;
use super::tags::{BattleTags, paint_symbol};
use super::view::TableView;
use crate::app::frame::{Panels, RootUi, Screen, UiSet};
use crate::app::theme;
use crate::engine::{Icon, View};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_outlines.in_set(OverlayLayer::Ground))
        .add_systems(
            Panels,
            paint_numbers
                .in_set(UiSet::Marks)
                .before(paint_overlay)
                .before(BattleTags),
        );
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

fn paint_numbers(
    ui: Res<RootUi>,
    screen: Res<State<Screen>>,
    table: Res<TableView>,
    area: Res<TableArea>,
) {
    if let (Screen::Battle | Screen::Editor, Some(view)) = (screen.get(), table.shown()) {
        features(&ui.painter_at(area.rect), &area, view);
    }
}

/// Paints each terrain piece's number, and a sign if it is marked.
fn features(painter: &Painter, table: &TableArea, view: &View) {
    if view.parts.features.is_empty() {
        return;
    }
    for (feature, footprint) in view
        .parts
        .features
        .iter()
        .zip(view.map.terrain.footprints().iter())
    {
        let Some(at) = table.project(view.map.terrain.surface(footprint.heart).vec()) else {
            continue;
        };
        match feature.marked {
            Some(icon) => {
                let colour = feature
                    .colours
                    .map_or(theme::POINTS, |holder| theme::side(Some(holder)));
                paint_symbol(
                    painter,
                    at,
                    format!("{} {}", theme::icon(icon), feature.label).trim_end(),
                    colour,
                );
            }
            None if feature.label.is_empty() => {}
            None => paint_symbol(painter, at, &feature.label, theme::QUIET),
        }
    }
}
