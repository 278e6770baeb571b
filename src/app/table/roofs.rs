//! Lets what stands under a roof or a bridge be seen, by making that see-through.

use bevy::prelude::*;

use super::overlay::{Overlay, OverlayLayer};
use super::view::TableView;
use crate::app::frame::{FrameSet, Screen};
use crate::geometry::Model;

/// The pieces that have terrain overhead.
#[derive(Resource, Default)]
struct Sheltered(Vec<Model>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheltered>().add_systems(
        Update,
        (
            find.run_if(resource_changed::<TableView>)
                .in_set(FrameSet::Sync),
            uncover
                .run_if(in_state(Screen::Battle))
                .in_set(OverlayLayer::Ground),
        ),
    );
}

fn find(table: Res<TableView>, mut sheltered: ResMut<Sheltered>) {
    sheltered.0.clear();
    let Some(view) = table.shown() else { return };
    let models = view.pieces.iter().filter_map(|piece| piece.model());
    sheltered
        .0
        .extend(models.filter(|model| view.map.terrain.is_overhead(model.at)));
}

fn uncover(sheltered: Res<Sheltered>, mut overlay: ResMut<Overlay>) {
    overlay.featured.extend(&sheltered.0);
}
