//! A volume as a grid of upright columns, each a list of the heights that are solid.

use std::ops::Range;

use parry3d::glamx::UVec2;

use crate::geometry::{DVec3, clip};

/// A range of heights, from the lower to the higher.
pub type Span = (f32, f32);

/// A span is at least this tall, so that a bare surface has some volume.
const THINNEST: f32 = 1.0;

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

    /// Everything within so many cells of this volume, along each axis.
    pub fn grown(&self, by: usize) -> Self {
        let mut grown = self.clone();
        for (step, count) in [(1, self.width), (self.width, self.depth)] {
            let before = grown.spans.clone();
            for (index, column) in grown.spans.iter_mut().enumerate() {
                let place = index / step % count;
                let others = (place.saturating_sub(by)..count.min(place + by + 1))
                    .map(|other| index - place * step + other * step);
                for &span in others.flat_map(|other| &before[other]) {
                    add(column, span);
                }
            }
        }
        for column in &mut grown.spans {
            for (low, high) in std::mem::take(column) {
                add(column, (low - by as f32, high + by as f32));
            }
        }
        grown
    }

    /// This volume and all that it closes in, with the table's help. A hole of up to twice `sealed`
    /// across lets no air in.
    pub fn filled(self, sealed: usize) -> Self {
        let behind_holes = self.grown(sealed).hollows().grown(sealed);
        let filled = self.with(&behind_holes);
        let hollows = filled.hollows();
        filled.with(&hollows)
    }

    fn with(mut self, other: &Self) -> Self {
        for (column, more) in self.spans.iter_mut().zip(&other.spans) {
            for &(low, high) in more {
                add(column, (low.max(0.0), high));
            }
        }
        self
    }

    /// The air that has no way out.
    fn hollows(&self) -> Self {
        let gaps = |column: &Vec<Span>| {
            let floors = [0.0].into_iter().chain(column.iter().map(|&(_, top)| top));
            let ceilings = column
                .iter()
                .map(|&(bottom, _)| bottom)
                .chain([f32::INFINITY]);
            floors
                .zip(ceilings)
                .filter(|(floor, ceiling)| floor < ceiling)
                .collect::<Vec<Span>>()
        };
        let mut air = Self {
            spans: self.spans.iter().map(gaps).collect(),
            ..*self
        };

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
