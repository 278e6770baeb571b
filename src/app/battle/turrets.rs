//! The numbered spots on which a turret may be set up. Once it stands, a turret is shown as any
//! other unit is.

use bevy::prelude::*;

use crate::app::battle::game::BattleSet;
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::frame::FrameSet;
use crate::app::table::{Overlay, OverlayLayer, TableView};
use crate::app::theme;
use crate::geometry::{Body, Point};

#[derive(Component, PartialEq)]
pub struct TurretSpot {
    number: usize,
    at: Point,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            step_between_spots
                .run_if(any_with_component::<TurretSpot>)
                .in_set(BattleSet::Divert),
            sync.run_if(resource_changed::<TableView>)
                .in_set(FrameSet::Sync),
            draw.in_set(OverlayLayer::Screen),
        ),
    );
}

fn sync(mut commands: Commands, table: Res<TableView>, spots: Query<(Entity, &TurretSpot)>) {
    let places = table.shown().into_iter().flat_map(|view| &view.spots);
    let mut missing: Vec<TurretSpot> = (1..)
        .zip(places)
        .map(|(number, &at)| TurretSpot { number, at })
        .collect();
    for (entity, spot) in &spots {
        if missing.extract_if(.., |wanted| wanted == spot).count() == 0 {
            commands.entity(entity).despawn();
        }
    }
    commands.spawn_batch(missing);
}

/// A turret can stand only on a spot, so the arrow keys go from one to the next.
fn step_between_spots(mut pending: ResMut<PendingInput>) {
    pending.handle(|input| match input {
        PlayerInput::Arrow { on_screen, .. } => {
            Handling::Replace(PlayerInput::Cycle(on_screen.element_sum() as i8))
        }
        _ => Handling::Pass,
    });
}

fn draw(spots: Query<&TurretSpot>, mut overlay: ResMut<Overlay>) {
    for spot in &spots {
        overlay.halo(Body::STANDARD.at(spot.at), 0.25, theme::ACCENT);
        overlay.label(
            spot.at.vec(),
            format!("Spot {}", spot.number),
            theme::ACCENT,
        );
    }
}
