//! The area that a unit threatens with one move and one attack.

use std::sync::Arc;

use bevy::prelude::*;

use super::Pinned;
use crate::app::frame::{Awake, FrameSet};
use crate::app::jobs::Background;
use crate::app::notices::report_failure;
use crate::app::table::{Overlay, OverlayLayer, TableView, Wash};
use crate::app::theme;
use crate::app::tools::{Tiles, Tool, ToolClick, ToolInHand};
use crate::app::user::UserSettings;
use crate::engine::{Danger, PieceId, Tone};
use crate::geometry::{DVec3, Length};

#[derive(Component)]
struct DangerArea {
    piece: PieceId,
    area: Background<Danger, Arc<Wash>>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (pin, follow_piece).chain().in_set(FrameSet::Tools),
            draw.in_set(OverlayLayer::Measures),
        ),
    );
}

/// One area is pinned at a time, and a second click on its unit takes it away.
fn pin(
    mut commands: Commands,
    mut clicks: MessageReader<ToolClick>,
    in_hand: Res<ToolInHand>,
    areas: Query<(Entity, &DangerArea)>,
) {
    let Some(click) = clicks.read().last().filter(|_| in_hand.is(Tool::Danger)) else {
        return;
    };
    let mut wanted = click.pointer.piece;
    for (entity, danger) in &areas {
        commands.entity(entity).despawn();
        wanted.take_if(|piece| *piece == danger.piece);
    }
    if let Some(piece) = wanted {
        commands.spawn((
            DangerArea {
                piece,
                area: Background::default(),
            },
            Pinned,
        ));
    }
}

fn follow_piece(
    mut danger: Single<&mut DangerArea>,
    table: Res<TableView>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let wanted = table
        .latest()
        .and_then(|view| Danger::of(view, danger.piece));
    danger.area.ask(wanted, wash);
    report_failure(&mut commands, danger.area.check("Finding the danger area"));
    if danger.area.is_busy() {
        awake.poll();
    }
}

fn draw(
    danger: Single<&DangerArea>,
    table: Res<TableView>,
    settings: Res<UserSettings>,
    mut overlay: ResMut<Overlay>,
) {
    if let Some(wash) = danger.area.answer()
        && let Some(piece) = table.shown().and_then(|view| view.piece(danger.piece))
        && let Some(at) = piece.at
    {
        overlay.wash(wash);
        let unit = table.unit(&settings);
        let stride = piece.stride.map(|stride| stride.distance);
        let stride = unit.show(stride.unwrap_or_default());
        let range = unit.show(piece.range.unwrap_or_default());
        overlay.label(
            at.vec() - DVec3::Z,
            format!("Danger: move {stride} + range {range}"),
            theme::ink(Tone::Bad),
        );
    }
}

fn wash(danger: Danger) -> Arc<Wash> {
    let mut tiles = Tiles::new(&danger.map, Danger::PROBE);
    let spots = danger.spots(Length::from_inches(tiles.step));
    for at in spots.unwrap_or_default() {
        tiles.add(at, 1.0, theme::BLOCKED.gamma_multiply(0.28));
    }
    Arc::new(tiles.wash)
}
