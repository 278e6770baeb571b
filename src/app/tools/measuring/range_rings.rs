//! Range rings, which stay pinned to a point or a piece.

use bevy::prelude::*;

use super::Pinned;
use crate::app::frame::{FrameSet, OnLeavingAnyScreen, reset};
use crate::app::table::{Overlay, OverlayLayer, TablePointer, TableView};
use crate::app::theme;
use crate::app::tools::{Anchor, Tool, ToolClick, ToolInHand};
use crate::app::user::UserSettings;
use crate::geometry::Length;

#[derive(Component, Clone, Copy, PartialEq)]
struct RangeRing {
    anchor: Anchor,
    distance: Length,
}

/// The distance of the next ring that is pinned.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct RingDistance(Length);

impl Default for RingDistance {
    fn default() -> Self {
        Self(Length::inches(6))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RingDistance>()
        .add_systems(OnLeavingAnyScreen, reset::<RingDistance>)
        .add_systems(
            Update,
            (
                pin.in_set(FrameSet::Tools),
                draw.in_set(OverlayLayer::Measures),
            ),
        );
}

/// Pinning the same ring again takes it away.
fn pin(
    mut commands: Commands,
    mut clicks: MessageReader<ToolClick>,
    in_hand: Res<ToolInHand>,
    distance: Res<RingDistance>,
    rings: Query<(Entity, &RangeRing)>,
) {
    for click in clicks.read().filter(|_| in_hand.is(Tool::Ring)) {
        let Some(anchor) = Anchor::under(click.pointer) else {
            continue;
        };
        let ring = RangeRing {
            anchor,
            distance: **distance,
        };
        if let Some((entity, _)) = rings.iter().find(|(_, known)| **known == ring) {
            commands.entity(entity).despawn();
        } else {
            commands.spawn((ring, Pinned));
        }
    }
}

/// Draws the pinned rings, and the one that a click would pin.
fn draw(
    rings: Query<&RangeRing>,
    in_hand: Res<ToolInHand>,
    distance: Res<RingDistance>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    settings: Res<UserSettings>,
    mut overlay: ResMut<Overlay>,
) {
    let Some(view) = table.shown() else { return };
    let loose = Anchor::under(pointer.live())
        .map(|anchor| RangeRing {
            anchor,
            distance: **distance,
        })
        .filter(|loose| in_hand.is(Tool::Ring) && rings.iter().all(|ring| ring != loose));
    for ring in rings.iter().chain(&loose) {
        let Some(model) = ring.anchor.model(view) else {
            continue;
        };
        overlay.halo(model, 0.08, theme::POINTS);
        if let Some(at) = overlay.ring(view, model, ring.distance, theme::POINTS, true) {
            overlay.label(at, table.unit(&settings).show(ring.distance), theme::POINTS);
        }
    }
}
