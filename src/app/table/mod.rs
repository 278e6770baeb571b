//! The table: the view that is on it, an entity for each of its pieces, the pointer over it, and
//! what is drawn on top. Only [`scene`] needs a renderer.

mod area;
mod camera_moves;
mod detail;
pub mod effects;
mod features;
mod floors;
mod framing;
mod hex_grid;
pub mod labels;
mod overlay;
mod painting;
mod pieces;
mod pointer;
mod roofs;
pub mod scene;
mod tags;
mod view;
mod zones;

pub use area::{Lens, Ray, TableArea, TableMouse};
pub use camera_moves::{CameraMove, Steering};
pub use detail::{Detail, ToggleDetail};
pub use effects::{Flash, Gesture};
pub use floors::{FloorCut, MoveCut};
pub use framing::{FIELD_OF_VIEW, PLAYING_PITCH, Shot, ShowOnTable};
pub use labels::{Chip, Content, Label, LabelKind, Labels, Side};
pub use overlay::{Ghost, Glow, MatPicture, Overlay, OverlayLayer, Segments, Trace, Wash};
pub use pieces::TablePiece;
pub use pointer::{ListedPiece, Pointer, TablePointer};
pub use scene::{SoftwareRenderer, glass, has_renderer};
pub use tags::{Symbol, TagExtras, add_tags, sign_chip};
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
        labels::plugin,
        detail::plugin,
        roofs::plugin,
    ));
}
