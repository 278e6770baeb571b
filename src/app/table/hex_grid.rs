//! The letters and numbers of a board of hexes, and the hexes that lie over a map with no board.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::overlay::{Overlay, OverlayLayer, Segments, Trace};
use super::view::TableView;
use crate::content::Map;
use crate::geometry::{Grid, Hex, column_letters};

/// The sides of the hexes that lie over a map with none of its own.
struct Lattice {
    map: Arc<Map>,
    grid: Grid,
    segments: Segments,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_coordinates, draw_lattice).in_set(OverlayLayer::Ground),
    );
}

fn draw_coordinates(table: Res<TableView>, mut overlay: ResMut<Overlay>) {
    let Some(board) = table.shown().and_then(|view| view.map.board.as_ref()) else {
        return;
    };
    let grid = board.grid;
    for column in 0..grid.columns {
        let at = grid.centre(Hex::new(column, 0)).with_y(-0.45);
        overlay
            .captions
            .push((at.extend(0.16), column_letters(column as usize)));
    }
    for row in 0..grid.rows {
        let at = grid.centre(Hex::new(0, row)).with_x(-0.45);
        overlay
            .captions
            .push((at.extend(0.16), (row + 1).to_string()));
    }
}

fn draw_lattice(
    table: Res<TableView>,
    mut known: Local<Option<Lattice>>,
    mut overlay: ResMut<Overlay>,
) {
    let Some(view) = table.shown().filter(|view| view.map.board.is_none()) else {
        return;
    };
    let Some(grid) = view.grid else { return };
    known.take_if(|known| !table.has_map(&known.map) || known.grid != grid);
    let lattice = known.get_or_insert_with(|| Lattice::over(&view.map, grid));
    overlay.traces.push(Trace {
        segments: lattice.segments.clone(),
        colour: Color32::from_black_alpha(70),
        bold: false,
    });
}

impl Lattice {
    fn over(map: &Arc<Map>, grid: Grid) -> Self {
        let mut segments = Vec::new();
        for hex in grid.hexes() {
            let corners = grid.corners(hex, 1.0);
            // A side that two hexes share is drawn by one of them.
            for side in
                (0..6).filter(|&side| side < 3 || grid.index(hex.neighbours()[side]).is_none())
            {
                let from = corners[side];
                let to = corners[(side + 1) % 6];
                let height = map.terrain.surface(from.midpoint(to)).z.as_inches();
                segments.push([from.extend(height), to.extend(height)]);
            }
        }
        Self {
            map: map.clone(),
            grid,
            segments: Arc::new(segments),
        }
    }
}
