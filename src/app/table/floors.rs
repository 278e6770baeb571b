//! Cutting the upper floors away, to see and to point under them.

use bevy::prelude::*;

use super::view::TableView;
use crate::app::frame::{FrameSet, OnLeavingAnyScreen, reset};
use crate::geometry::Terrain;

#[derive(Resource, Default)]
pub struct FloorCut {
    /// Terrain above this height is cut away.
    height: Option<f64>,
}

#[derive(Message, Clone, Copy, Debug)]
pub enum MoveCut {
    /// Cuts away one more floor.
    Down,
    /// Puts one floor back.
    Up,
    /// Puts every floor back.
    Away,
    /// Cuts away all that is above this height.
    To(f64),
}

impl FloorCut {
    pub fn height(&self) -> Option<f64> {
        self.height
    }

    pub fn shows(&self, height: f64) -> bool {
        self.height.is_none_or(|cut| height < cut)
    }

    /// The cut just under the next floor up or down. Above the highest there is none.
    fn moved(&self, terrain: &Terrain, way: MoveCut) -> Option<f64> {
        const HEADROOM: f64 = 1.0;
        const OVER_HEADS: f64 = 1.4;
        const WIDE_ENOUGH: f64 = 0.4;
        let floors = terrain.solids().iter().filter(|solid| {
            solid.bottom >= HEADROOM && solid.outline.contains(solid.outline.centre(), -WIDE_ENOUGH)
        });
        // A dome or a tree's crown is made of blocks that are too small to pass for a floor.
        let canopies = terrain.solids().iter().filter_map(|solid| {
            let over_heads = terrain.mesh(solid.piece)?.low.z + OVER_HEADS;
            (solid.bottom >= over_heads).then_some(over_heads)
        });
        let cuts = floors.map(|floor| floor.bottom - 0.02).chain(canopies);
        let now = self.height.unwrap_or(f64::INFINITY);
        match way {
            MoveCut::Down => cuts
                .filter(|&cut| cut < now - 0.3)
                .reduce(f64::max)
                .or(self.height),
            MoveCut::Up => cuts.filter(|&cut| cut > now + 0.3).reduce(f64::min),
            MoveCut::Away => None,
            MoveCut::To(height) => Some(height),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MoveCut>()
        .init_resource::<FloorCut>()
        .add_systems(OnLeavingAnyScreen, reset::<FloorCut>)
        .add_systems(Update, move_cut.in_set(FrameSet::Tools));
}

fn move_cut(mut moves: MessageReader<MoveCut>, table: Res<TableView>, mut cut: ResMut<FloorCut>) {
    for &way in moves.read() {
        cut.height = table
            .shown()
            .and_then(|view| cut.moved(&view.map.terrain, way));
    }
}
