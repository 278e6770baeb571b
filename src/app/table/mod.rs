//! The table: the view that is on it, an entity for each of its pieces, the pointer over it, and
//! what is drawn on top. Only [`scene`] needs a renderer.

mod area;
mod camera_moves;
mod effects;
mod features;
mod floors;
mod hex_grid;
mod overlay;
mod painting;
mod pieces;
mod pointer;
pub mod scene;
mod tags;
mod view;
mod zones;

pub use area::{Lens, Ray, TableArea, TableMouse};
pub use camera_moves::{CameraMove, Steering};
pub use effects::{Flash, Gesture};
pub use floors::{FloorCut, MoveCut};
pub use overlay::{Ghost, Glow, MatPicture, Overlay, OverlayLayer, Segments, Trace, Wash};
pub use pieces::TablePiece;
pub use pointer::{ListedPiece, Pointer, TablePointer};
pub use scene::{SoftwareRenderer, glass, has_renderer, window_mode};
pub use tags::{Symbol, paint_tags};
pub use view::TableView;
pub use zones::ZoneOutline;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        view::plugin,
        area::plugin,
        pointer::plugin,
        camera_moves::plugin,
        floors::plugin,
        pieces::plugin,
        overlay::plugin,
        zones::plugin,
        hex_grid::plugin,
        features::plugin,
        tags::plugin,
        painting::plugin,
    ));
}
