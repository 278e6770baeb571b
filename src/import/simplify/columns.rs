//! A volume as a grid of upright columns, each a list of the heights that are solid.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use parry3d::glamx::UVec2;

use crate::geometry::{DVec2, DVec3, clip};

/// A range of heights, from the lower to the higher.
pub type Span = (f32, f32);

/// A span is at least this tall, so that a bare surface has some volume.
pub const THINNEST: f32 = 1.0;

#[derive(Clone)]
pub struct Columns {
    pub width: usize,
    pub depth: usize,
    /// The columns, row by row. A column's spans go from the lowest up, and do not touch.
    spans: Vec<Vec<Span>>,
}

impl Columns {
    pub fn new(size: UVec2) -> Self {
        let width = size.x as usize;
        let depth = size.y as usize;
        Self {
            width,
            depth,
            spans: vec![Vec::new(); width * depth],
        }
    }

    pub fn at(&self, x: usize, y: usize) -> &[Span] {
        &self.spans[y * self.width + x]
    }

    /// Adds every cell that a triangle passes through, with the heights that it has there.
    pub fn draw(&mut self, triangle: [DVec3; 3], ceiling: f64) {
        let columns = cells(&triangle, 0, self.width);
        let rows = cells(&triangle, 1, self.depth);
        let mut add_part = |x: usize, y: usize, part: &[DVec3]| {
            let (low, high) = extent(part, 2);
            let low = (low as f32).min(high as f32 - THINNEST).max(0.0);
            let high = (high.min(ceiling) as f32).max(low + THINNEST);
            add(&mut self.spans[y * self.width + x], (low, high));
        };
        if columns.len() == 1 && rows.len() == 1 {
            add_part(columns.start, rows.start, &triangle);
            return;
        }
        for y in rows {
            let strip = between(&triangle, 1, y);
            for x in cells(&strip, 0, columns.end) {
                let part = between(&strip, 0, x);
                if !part.is_empty() {
                    add_part(x, y, &part);
                }
            }
        }
    }

    /// The column at a place, which is empty outside the grid.
    pub fn under(&self, at: DVec2) -> &[Span] {
        let (x, y) = (at.x as usize, at.y as usize);
        if at.min_element() < 0.0 || x >= self.width || y >= self.depth {
            return &[];
        }
        self.at(x, y)
    }

    /// Everything within so many cells of this volume, along each axis.
    pub fn grown(&self, by: usize) -> Self {
        let mut grown = self.clone();
        let mut before = self.spans.clone();
        for (step, count) in [(1, self.width), (self.width, self.depth)] {
            // Each round takes in two columns that have already grown, so the reach triples.
            let mut reach = 0;
            while reach < by {
                let stride = (2 * reach + 1).min(by - reach);
                before.clone_from(&grown.spans);
                for (index, column) in grown.spans.iter_mut().enumerate() {
                    let place = index / step % count;
                    for other in [
                        place.saturating_sub(stride),
                        (place + stride).min(count - 1),
                    ] {
                        for &span in &before[index - place * step + other * step] {
                            add(column, span);
                        }
                    }
                }
                reach += stride;
            }
        }
        for column in &mut grown.spans {
            for (low, high) in column.iter_mut() {
                *low -= by as f32;
                *high += by as f32;
            }
            column.dedup_by(|&mut (low, high), (_, top)| {
                let touches = low <= *top;
                if touches {
                    *top = high;
                }
                touches
            });
        }
        grown
    }

    /// This volume with every gap of up to twice `by` cells filled in, also those under it.
    pub fn closed(self, by: usize) -> Self {
        let mut padded =
            Self::new(UVec2::new(self.width as u32, self.depth as u32) + 2 * by as u32);
        let width = self.width;
        let padded_index =
            |index: usize| (index / width + by) * (width + 2 * by) + index % width + by;
        for (index, column) in self.spans.iter().enumerate() {
            padded.spans[padded_index(index)].clone_from(column);
        }
        for column in &mut padded.spans {
            add(column, (f32::NEG_INFINITY, 0.0));
        }
        let roomy = padded.grown(by).air().grown(by).air();
        let mut closed = self;
        for (index, column) in closed.spans.iter_mut().enumerate() {
            for &(low, high) in &roomy.spans[padded_index(index)] {
                if high - low.max(0.0) > THINNEST / 2.0 {
                    add(column, (low.max(0.0), high));
                }
            }
        }
        closed
    }

    /// All that is over the table and not in this volume.
    fn air(&self) -> Self {
        Self {
            spans: self
                .spans
                .iter()
                .map(|column| gaps(column).collect())
                .collect(),
            ..*self
        }
    }

    /// This volume and all that it closes in, with the table's help. A hole of up to twice `sealed`
    /// across lets no air in.
    pub fn filled(self, sealed: usize) -> Self {
        let behind_holes = self.grown(sealed).hollows().grown(sealed);
        let filled = self.with(&behind_holes);
        let hollows = filled.hollows();
        filled.with(&hollows)
    }

    /// The air up to `height` over each floor, the table's included, that has `headroom` and keeps
    /// to a gentle slope for `breadth` cells each way.
    pub fn over_floors(&self, breadth: f64, headroom: f32, height: f32) -> Self {
        let ways: [DVec2; 8] = std::array::from_fn(|way| DVec2::from_angle(way as f64 * FRAC_PI_4));
        let mut air = self.air();
        for (index, column) in air.spans.iter_mut().enumerate() {
            let at = DVec2::new((index % self.width) as f64, (index / self.width) as f64) + 0.5;
            column.retain_mut(|(floor, ceiling)| {
                let goes_on = |way: &DVec2| {
                    let mut there = gaps(self.under(at + way * breadth));
                    there.any(|(other, _)| f64::from((other - *floor).abs()) <= breadth)
                };
                let is_floor = *floor == 0.0 || ways.iter().all(goes_on);
                *ceiling = ceiling.min(*floor + height);
                is_floor && *ceiling - *floor >= headroom
            });
        }
        air
    }

    /// This volume with each underside lowered `by` so many cells, but never to less than `headroom`
    /// over the floor beneath.
    pub fn sagging(&self, by: f32, headroom: f32) -> Self {
        let mut sagging = self.clone();
        for (column, before) in sagging.spans.iter_mut().zip(&self.spans) {
            for (floor, ceiling) in gaps(before) {
                let lowered = (ceiling - by).max(floor + headroom);
                if lowered < ceiling {
                    add(column, (lowered, ceiling));
                }
            }
        }
        sagging
    }

    /// This volume, reaching down to the table wherever it comes within `gap` of it.
    pub fn grounded(mut self, gap: f32) -> Self {
        for column in &mut self.spans {
            if let Some((bottom, _)) = column.first_mut()
                && *bottom <= gap
            {
                *bottom = 0.0;
            }
        }
        self
    }

    /// The part of this volume that is not in another.
    pub fn without(&self, other: &Self) -> Self {
        self.air().with(other).air()
    }

    pub fn with(mut self, other: &Self) -> Self {
        for (column, more) in self.spans.iter_mut().zip(&other.spans) {
            for &(low, high) in more {
                add(column, (low.max(0.0), high));
            }
        }
        self
    }

    /// The air that has no way out.
    fn hollows(&self) -> Self {
        let mut air = self.air();

        // Air at the border of the grid or under the sky is outside, and so is all that it joins.
        let mut open = Vec::new();
        for (index, column) in air.spans.iter_mut().enumerate() {
            let x = index % self.width;
            let y = index / self.width;
            let border = x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.depth;
            let outside =
                column.extract_if(.., |&mut (_, ceiling)| border || ceiling.is_infinite());
            open.extend(outside.map(|gap| (x, y, gap)));
        }
        while let Some((x, y, (floor, ceiling))) = open.pop() {
            let around = [
                (x.wrapping_sub(1), y),
                (x + 1, y),
                (x, y.wrapping_sub(1)),
                (x, y + 1),
            ];
            for (x, y) in around
                .into_iter()
                .filter(|&(x, y)| x < self.width && y < self.depth)
            {
                let joined = air.spans[y * self.width + x]
                    .extract_if(.., |&mut (low, high)| low < ceiling && high > floor);
                open.extend(joined.map(|gap| (x, y, gap)));
            }
        }
        air
    }
}

/// The air in a column, from the table up.
pub fn gaps(column: &[Span]) -> impl Iterator<Item = Span> {
    let floors = [0.0].into_iter().chain(column.iter().map(|&(_, top)| top));
    let bottoms = column.iter().map(|&(bottom, _)| bottom);
    let ceilings = bottoms.chain([f32::INFINITY]);
    floors
        .zip(ceilings)
        .filter(|(floor, ceiling)| floor < ceiling)
}

/// Adds a span to a column, merged with every span that it touches.
fn add(column: &mut Vec<Span>, (low, high): Span) {
    let first = column.partition_point(|&(_, top)| top < low);
    let end = first + column[first..].partition_point(|&(bottom, _)| bottom <= high);
    if first == end {
        column.insert(first, (low, high));
    } else {
        let (lowest, _) = column[first];
        let (_, highest) = column[end - 1];
        column[first] = (low.min(lowest), high.max(highest));
        column.drain(first + 1..end);
    }
}

fn extent(polygon: &[DVec3], axis: usize) -> (f64, f64) {
    polygon
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), at| {
            (low.min(at[axis]), high.max(at[axis]))
        })
}

/// The cells along an axis that a polygon is in.
fn cells(polygon: &[DVec3], axis: usize, count: usize) -> Range<usize> {
    let (low, high) = extent(polygon, axis);
    (low as usize).min(count - 1)..(high as usize).min(count - 1) + 1
}

/// The part of a polygon in one cell along an axis. The slack keeps a face that lies on its border.
fn between(polygon: &[DVec3], axis: usize, cell: usize) -> Vec<DVec3> {
    const SLACK: f64 = 1e-6;
    let past_the_start = clip(polygon, |at| at[axis] - cell as f64 + SLACK);
    clip(&past_the_start, |at| cell as f64 + 1.0 + SLACK - at[axis])
}
