//! A plan of what stands on the table, as a texture. From it the paint shades corners, gathers dirt
//! at the feet of walls, and lays two tracks between the pieces.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::paint::{Paint, SURROUNDINGS};
use crate::app::frame::{Awake, FrameSet};
use crate::app::jobs::Background;
use crate::app::table::{FloorCut, TableView};
use crate::content::Map;
use crate::geometry::{DVec2, Solid};

const SIDE: usize = 256;
/// The greatest height that the plan tells apart. `paint/common.wgsl` has the same scales.
const TALLEST: f32 = 12.0;
/// The inches across a track that a channel spans.
const TRACK_SPAN: f32 = 4.0;
/// An empty table, with no track near.
const BARE: [u8; 4] = [0, 0, 255, 255];
/// A table with a shorter side than this is a tray, and has no tracks.
const LEAST_WITH_TRACKS: f64 = 18.0;

#[derive(Clone)]
struct Layout {
    map: Arc<Map>,
    cut: Option<f64>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map) && self.cut == other.cut
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, begin)
        .add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn begin(mut images: ResMut<Assets<Image>>) -> Result {
    Ok(images.insert(&SURROUNDINGS, image(BARE.repeat(SIDE * SIDE)))?)
}

fn sync(
    table: Res<TableView>,
    floors: Res<FloorCut>,
    mut survey: Local<Background<Layout, Vec<u8>>>,
    mut images: ResMut<Assets<Image>>,
    mut paints: ResMut<Assets<Paint>>,
    mut awake: ResMut<Awake>,
) -> Result {
    let layout = table.shown().map(|view| Layout {
        map: view.map.clone(),
        cut: floors.height(),
    });
    if let Some(texels) = survey.ask(layout, |layout| plan(&layout.map, layout.cut)) {
        images.insert(&SURROUNDINGS, image(texels.clone()))?;
        // A material holds on to the old texture until it changes itself.
        let users = paints.iter().filter(|(_, paint)| paint.is_scenery());
        let users: Vec<_> = users.map(|(id, paint)| (id, paint.clone())).collect();
        for (id, paint) in users {
            paints.insert(id, paint)?;
        }
    }
    if survey.is_busy() {
        awake.poll();
    }
    Ok(())
}

fn image(texels: Vec<u8>) -> Image {
    let extent = Extent3d {
        width: SIDE as u32,
        height: SIDE as u32,
        depth_or_array_layers: 1,
    };
    let format = TextureFormat::Rgba8Unorm;
    let usage = RenderAssetUsages::RENDER_WORLD;
    Image {
        sampler: ImageSampler::linear(),
        ..Image::new(extent, TextureDimension::D2, texels, format, usage)
    }
}

/// Red is the root of the mean height nearby, and green is nearness to the foot of a piece. Blue and
/// alpha are the offsets from the tracks that run along and across the table.
fn plan(map: &Map, cut: Option<f64>) -> Vec<u8> {
    let size = map.terrain.size();
    let mut heights = Field::new(size);
    let mut feet = Field::new(size);
    let mut taken = Field::new(size);
    for solid in map.terrain.solids() {
        let Some(solid) = solid.cut_at(cut.unwrap_or(f64::INFINITY)) else {
            continue;
        };
        for (index, top) in texels_under(&solid, size) {
            heights.values[index] = heights.values[index].max(top.min(TALLEST));
            if solid.bottom < 0.1 {
                taken.values[index] = 1.0;
                feet.values[index] = feet.values[index].max((top * 2.0).min(1.0));
            }
        }
    }

    let heights = heights.blurred(0.45);
    let close = feet.blurred(0.15);
    let wide = feet.blurred(0.6);
    let has_tracks = map.board.is_none() && size.min_element() >= LEAST_WITH_TRACKS;
    let tracks = has_tracks.then(|| {
        let crowding = taken.blurred(0.9);
        [crowding.track(), crowding.transposed().track()]
    });

    let mut texels = Vec::with_capacity(SIDE * SIDE * 4);
    for index in 0..SIDE * SIDE {
        let (row, column) = (index / SIDE, index % SIDE);
        let [along, across] = tracks.as_ref().map_or([1.0; 2], |[along, across]| {
            [along[row].offset(column), across[column].offset(row)]
        });
        let height = (heights.values[index] / TALLEST).max(0.0).sqrt();
        let nearness = close.values[index] * 0.8 + wide.values[index] * 1.3;
        texels.extend([height, nearness, along, across].map(|value| (value * 255.0) as u8));
    }
    texels
}

/// The texels whose middles a solid covers, and its height at each.
fn texels_under(solid: &Solid, size: DVec2) -> impl Iterator<Item = (usize, f32)> {
    let texel = size / SIDE as f64;
    let (low, high) = solid.outline.bounds();
    let span = |low: f64, high: f64| low as usize..(high.ceil() as usize).min(SIDE);
    let columns = span(low.x / texel.x, high.x / texel.x);
    span(low.y / texel.y, high.y / texel.y)
        .flat_map(move |row| columns.clone().map(move |column| (row, column)))
        .filter_map(move |(row, column)| {
            let at = (DVec2::new(column as f64, row as f64) + 0.5) * texel;
            let is_covered = solid.outline.contains(at, 0.0);
            is_covered.then(|| (row * SIDE + column, solid.top.at(at) as f32))
        })
}

/// A number for each texel, row by row.
struct Field {
    values: Vec<f32>,
    /// The size of a texel, in inches.
    texel: Vec2,
}

/// Where a track crosses a row.
struct Crossing {
    column: f32,
    /// How far each column leads from the track, in inches. It is less where the track slants.
    pitch: f32,
}

impl Crossing {
    fn offset(&self, column: usize) -> f32 {
        0.5 + (column as f32 - self.column) * self.pitch / TRACK_SPAN
    }
}

impl Field {
    fn new(size: DVec2) -> Self {
        Self {
            values: vec![0.0; SIDE * SIDE],
            texel: size.as_vec2() / SIDE as f32,
        }
    }

    fn transposed(&self) -> Self {
        let mirrored = |index: usize| self.values[index % SIDE * SIDE + index / SIDE];
        Self {
            values: (0..SIDE * SIDE).map(mirrored).collect(),
            texel: self.texel.yx(),
        }
    }

    /// Blurred over about twice so many inches.
    fn blurred(&self, reach: f32) -> Self {
        let along_rows = |field: &Self| {
            let reach = (reach / field.texel.x).round() as usize;
            let mut values = Vec::with_capacity(SIDE * SIDE);
            for row in field.values.chunks(SIDE) {
                values.append(&mut smoothed(&smoothed(row, reach), reach));
            }
            Self { values, ..*field }.transposed()
        };
        along_rows(&along_rows(self))
    }

    /// The way from the first row to the last that keeps best to the low values.
    fn track(&self) -> Vec<Crossing> {
        let mut costs = self.values.clone();
        let cheapest_above = |costs: &[f32], row: usize, column: usize| {
            let cost = |column: usize| costs[(row - 1) * SIDE + column];
            let [left, right] = [column.saturating_sub(1), (column + 1).min(SIDE - 1)];
            let aside = if cost(left) < cost(right) {
                left
            } else {
                right
            };
            if cost(aside) < cost(column) {
                aside
            } else {
                column
            }
        };
        for row in 1..SIDE {
            // Even in the open, a track wanders.
            let wish = 0.5 + 0.14 * (row as f32 * 0.027).sin();
            for column in 0..SIDE {
                let astray = column as f32 / SIDE as f32 - wish;
                let above = cheapest_above(&costs, row, column);
                costs[row * SIDE + column] += costs[(row - 1) * SIDE + above] + astray * astray;
            }
        }

        let last = &costs[(SIDE - 1) * SIDE..];
        let end = (0..SIDE).min_by(|&a, &b| last[a].total_cmp(&last[b]));
        let mut column = end.unwrap_or(0);
        let mut columns = vec![column as f32; SIDE];
        for row in (1..SIDE).rev() {
            column = cheapest_above(&costs, row, column);
            columns[row - 1] = column as f32;
        }
        let columns = smoothed(&smoothed(&columns, 7), 7);
        let crossing = |row: usize| {
            let shift = columns[(row + 1).min(SIDE - 1)] - columns[row.saturating_sub(1)];
            let slant = shift / 2.0 * self.texel.x / self.texel.y;
            Crossing {
                column: columns[row],
                pitch: self.texel.x / slant.hypot(1.0),
            }
        };
        (0..SIDE).map(crossing).collect()
    }
}

/// Each value's mean with those within `reach` of it.
fn smoothed(values: &[f32], reach: usize) -> Vec<f32> {
    let mut sums = vec![0.0; values.len() + 1];
    for (index, value) in values.iter().enumerate() {
        sums[index + 1] = sums[index] + value;
    }
    let mean = |index: usize| {
        let from = index.saturating_sub(reach);
        let to = (index + 1).saturating_add(reach).min(values.len());
        (sums[to] - sums[from]) / (to - from) as f32
    };
    (0..values.len()).map(mean).collect()
}
