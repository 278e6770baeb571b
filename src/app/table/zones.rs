//! An entity for every zone of the view, with its outline laid over the floors.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::detail::Detail;
use super::overlay::{Overlay, OverlayLayer, Segments, Trace};
use super::view::TableView;
use crate::app::frame::FrameSet;
use crate::app::theme;
use crate::content::Map;
use crate::engine::{PerPlayer, View, ZoneView};
use crate::geometry::{Body, DVec2, DVec3, Point};

#[derive(Component)]
pub struct ZoneOutline {
    segments: Segments,
    colour: Color32,
    name: String,
    name_at: DVec3,
    is_goal: bool,
}

/// All that the outlines depend on.
struct Laid {
    map: Arc<Map>,
    zones: Vec<ZoneView>,
    players: PerPlayer<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            sync.run_if(resource_changed::<TableView>)
                .in_set(FrameSet::Sync),
            draw.in_set(OverlayLayer::Ground),
        ),
    );
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    mut laid: Local<Option<Laid>>,
    outlines: Query<Entity, With<ZoneOutline>>,
) {
    if let (Some(laid), Some(view)) = (&*laid, table.shown())
        && table.has_map(&laid.map)
        && laid.zones == view.zones
        && laid.players == view.status.players
    {
        return;
    }
    for entity in &outlines {
        commands.entity(entity).despawn();
    }
    *laid = table.shown().map(|view| Laid {
        map: view.map.clone(),
        zones: view.zones.clone(),
        players: view.status.players.clone(),
    });
    if let Some(view) = table.shown() {
        for zone in &view.zones {
            commands.spawn(ZoneOutline::of(zone, view));
        }
    }
}

/// Once a battle is under way, its zones are only faint lines, unless units are bound for them.
fn draw(
    outlines: Query<&ZoneOutline>,
    table: Res<TableView>,
    detail: Res<Detail>,
    mut overlay: ResMut<Overlay>,
) {
    let is_setting_up = table.shown().is_some_and(|view| view.status.round == 0);
    for outline in &outlines {
        let matters = is_setting_up || outline.is_goal || *detail == Detail::Full;
        overlay.traces.push(Trace {
            segments: outline.segments.clone(),
            colour: outline
                .colour
                .gamma_multiply(if matters { 1.0 } else { 0.5 }),
            bold: matters,
        });
        if matters {
            overlay.place_name(outline.name_at, &outline.name, outline.colour);
        }
    }
}

impl ZoneOutline {
    fn of(zone: &ZoneView, view: &View) -> Self {
        let (low, high) = zone.corners;
        // The line is just inside, so that two zones that meet each keep their colour.
        let [low, high] =
            [(low, high), (high, low)].map(|(own, other)| own + (other - own).signum() * 0.06);
        let corners = [
            low,
            DVec2::new(high.x, low.y),
            high,
            DVec2::new(low.x, high.y),
        ];
        // It is on the lowest floor all the way round, since a zone may be on raised ground.
        let ground = view.map.terrain.ground(Body::POINT);
        let mut points = Vec::new();
        for side in 0..4 {
            for step in 0..32 {
                let at = corners[side].lerp(corners[(side + 1) % 4], f64::from(step) / 32.0);
                let floor = ground
                    .floors(at.move_towards(low.midpoint(high), 0.05))
                    .next();
                points.push(floor.map_or(at.extend(0.0), Point::vec));
            }
        }
        let segments = points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(from, to)| [*from, *to]);

        let player = zone
            .owner
            .and_then(|owner| view.status.players.get(owner.index()))
            .filter(|name| !name.is_empty());
        let name = match player {
            Some(player) => format!("{}: {player}", zone.name),
            None if zone.is_goal || zone.name.contains(' ') => zone.name.clone(),
            None => format!("{} zone", zone.name),
        };
        // The name is towards one end, since models gather in the middle.
        let long = DVec2::AXES[(high - low).max_position()];
        Self {
            segments: Arc::new(segments.collect()),
            colour: match zone.owner {
                None if zone.is_goal => theme::POINTS,
                owner => theme::side(owner),
            },
            is_goal: zone.is_goal,
            name,
            name_at: (low.midpoint(high) - (high - low) * long * 0.4).extend(0.0),
        }
    }
}
