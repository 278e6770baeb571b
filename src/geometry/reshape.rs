//! Measuring, resizing and mirroring shapes, in their own axes and unit.

use std::ops::Range;

use super::{Block, DVec2, DVec3, Opening, Shape, Side};

/// A worked-out number as a person would type it. Five decimals hold a thirty-second of an inch.
pub fn tidy(number: f64) -> f64 {
    (number * 1e5).round() / 1e5 + 0.0
}

/// The lowest and the highest corner of the box around an outline.
fn extent(outline: &[(f64, f64)]) -> (DVec2, DVec2) {
    outline
        .iter()
        .fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| {
            (low.min(at.into()), high.max(at.into()))
        })
}

impl Shape {
    /// Width, depth and height.
    pub fn size(&self) -> DVec3 {
        match self {
            Self::Box { size }
            | Self::Ramp { size }
            | Self::Wall { size, .. }
            | Self::Building { size, .. }
            | Self::Blocks { size, .. }
            | Self::Mesh { size, .. } => (*size).into(),
            Self::Cylinder { diameter, height } => DVec3::new(*diameter, *diameter, *height),
            Self::Prism { outline, height } => {
                let (low, high) = extent(outline);
                (high - low).extend(*height)
            }
        }
    }

    /// The middle of its footprint, which only an outline may have away from its origin.
    pub fn middle(&self) -> DVec2 {
        if let Self::Prism { outline, .. } = self {
            let (low, high) = extent(outline);
            low.midpoint(high)
        } else {
            DVec2::ZERO
        }
    }

    /// This shape at a new size. Doors and windows keep their size while they fit, since models
    /// must go on fitting through them.
    pub fn resized(&self, new: DVec3) -> Self {
        let mut shape = self.clone();
        let old = self.size();
        let new = DVec3::select(
            (new - old).abs().cmplt(DVec3::splat(1e-9)),
            old,
            new.map(tidy),
        );
        let ratio = new / old;
        match &mut shape {
            Self::Box { size }
            | Self::Ramp { size }
            | Self::Blocks { size, .. }
            | Self::Mesh { size, .. } => *size = new.into(),
            Self::Cylinder { diameter, height } => {
                *diameter = if new.x == old.x { new.y } else { new.x };
                *height = new.z;
            }
            Self::Prism { outline, height } => {
                if ratio.truncate() != DVec2::ONE {
                    for at in outline.iter_mut() {
                        *at = (DVec2::from(*at) * ratio.truncate()).map(tidy).into();
                    }
                }
                *height = new.z;
            }
            Self::Wall { size, openings } => {
                for opening in openings.iter_mut() {
                    opening.refit(ratio.x, new.x, ratio.z, new.z);
                }
                *size = new.into();
            }
            Self::Building {
                size,
                thickness,
                openings,
                ..
            } => {
                for (side, opening) in openings {
                    match side {
                        Side::South | Side::North => opening.refit(ratio.x, new.x, ratio.z, new.z),
                        Side::West | Side::East => {
                            opening.refit(ratio.y, new.y - 2.0 * *thickness, ratio.z, new.z)
                        }
                    }
                }
                *size = new.into();
            }
        }
        shape
    }

    /// This shape with one more door or window, where it shows: in a wall that stands, and clear of
    /// the other openings and the floors. It is narrowed to the widest space if none takes it
    /// whole. `None` if there is no room.
    pub fn with_opening(&self, opening: Opening) -> Option<Self> {
        let mut shape = self.clone();
        match &mut shape {
            Self::Wall { size, openings } => {
                let (width, _, height) = *size;
                openings.push(opening.placed(width, 0.0..height, openings)?);
            }
            Self::Building {
                size,
                storeys,
                thickness,
                openings,
                open,
            } => {
                let (width, depth, height) = *size;
                let storey = height / f64::from(*storeys);
                let levels = if matches!(opening, Opening::Door { .. }) {
                    1
                } else {
                    *storeys
                };
                let mut places = Vec::new();
                for floor in (0..levels).map(|level| storey * f64::from(level)) {
                    for side in [Side::South, Side::North, Side::West, Side::East] {
                        if open.contains(&side) {
                            continue;
                        }
                        let outside = match side {
                            Side::South | Side::North => width,
                            Side::West | Side::East => depth,
                        };
                        let others: Vec<Opening> = openings
                            .iter()
                            .filter(|(wall, _)| *wall == side)
                            .map(|(_, other)| *other)
                            .collect();
                        let room = floor..floor + storey - *thickness;
                        if let Some(placed) =
                            opening.placed(outside - 2.0 * *thickness, room, &others)
                        {
                            places.push((side, placed));
                        }
                    }
                }
                let widest = places
                    .into_iter()
                    .min_by(|(_, a), (_, b)| b.width().total_cmp(&a.width()))?;
                openings.push(widest);
            }
            _ => return None,
        }
        Some(shape)
    }

    /// Like [`Self::resized`], but doors and windows keep every number, whether or not they still
    /// fit.
    pub fn resized_around_openings(&self, new: DVec3) -> Self {
        let mut shape = self.resized(new);
        match (&mut shape, self) {
            (Self::Wall { openings, .. }, Self::Wall { openings: kept, .. }) => {
                openings.clone_from(kept)
            }
            (Self::Building { openings, .. }, Self::Building { openings: kept, .. }) => {
                openings.clone_from(kept)
            }
            _ => {}
        }
        shape
    }

    /// This shape with every number multiplied, as for another unit.
    pub fn scaled(&self, factor: f64) -> Self {
        let mut shape = self.clone();
        let scale = |opening: &mut Opening| {
            *opening = opening.with(opening.numbers().map(|number| tidy(number * factor)))
        };
        match &mut shape {
            Self::Wall { openings, .. } => {
                for opening in openings.iter_mut() {
                    scale(opening);
                }
            }
            Self::Building {
                thickness,
                openings,
                ..
            } => {
                *thickness = tidy(*thickness * factor);
                for (_, opening) in openings.iter_mut() {
                    scale(opening);
                }
            }
            _ => return self.resized(self.size() * factor),
        }
        if let Self::Wall { size, .. } | Self::Building { size, .. } = &mut shape {
            *size = (self.size() * factor).map(tidy).into();
        }
        shape
    }

    /// This shape with its own x axis reversed.
    pub fn mirrored(&self) -> Self {
        let mut shape = self.clone();
        let flip_outline =
            |outline: &[(f64, f64)]| outline.iter().rev().map(|&(x, y)| (0.0 - x, y)).collect();
        let flip =
            |(Opening::Door { at, .. } | Opening::Window { at, .. }): &mut Opening| *at = 0.0 - *at;
        let swap = |side: &mut Side| {
            *side = match *side {
                Side::West => Side::East,
                Side::East => Side::West,
                other => other,
            }
        };
        match &mut shape {
            Self::Box { .. } | Self::Ramp { .. } | Self::Cylinder { .. } => {}
            Self::Prism { outline, .. } => *outline = flip_outline(outline),
            Self::Wall { openings, .. } => {
                for opening in openings.iter_mut() {
                    flip(opening);
                }
            }
            Self::Building { openings, open, .. } => {
                for side in open.iter_mut() {
                    swap(side);
                }
                for (side, opening) in openings {
                    if matches!(side, Side::South | Side::North) {
                        flip(opening)
                    } else {
                        swap(side)
                    }
                }
            }
            Self::Blocks { blocks, .. } => *blocks = blocks.iter().map(Block::mirrored).collect(),
            Self::Mesh { mirrored, .. } => *mirrored = !*mirrored,
        }
        shape
    }
}

impl Opening {
    /// Its place along the wall, its width, its sill and its height.
    pub fn numbers(self) -> [f64; 4] {
        match self {
            Self::Door { at, width, height } => [at, width, 0.0, height],
            Self::Window {
                at,
                width,
                sill,
                height,
            } => [at, width, sill, height],
        }
    }

    fn width(self) -> f64 {
        let (Self::Door { width, .. } | Self::Window { width, .. }) = self;
        width
    }

    /// This opening in the middle of the longest free stretch of a wall, between the heights of one
    /// storey.
    fn placed(mut self, length: f64, storey: Range<f64>, others: &[Self]) -> Option<Self> {
        let wanted = self.width();
        let pier = wanted / 5.0;
        self.refit(1.0, length, 1.0, storey.end - storey.start);
        let [_, _, sill, height] = self.numbers();
        let sill = storey.start + sill;

        let mut taken = Vec::new();
        for [at, width, other_sill, other_height] in others.iter().map(|other| other.numbers()) {
            if other_sill < sill + height && sill < other_sill + other_height {
                taken.push(at - width / 2.0 - pier..at + width / 2.0 + pier);
            }
        }
        taken.push(length / 2.0..length / 2.0);
        taken.sort_by(|a, b| a.start.total_cmp(&b.start));
        let mut longest = 0.0..0.0;
        let mut from = -length / 2.0;
        for stretch in taken {
            let to = stretch.start.min(length / 2.0);
            if to - from > longest.end - longest.start {
                longest = from..to;
            }
            from = from.max(stretch.end);
        }
        let width = wanted.min(longest.end - longest.start);
        if width < wanted / 2.0 {
            return None;
        }
        let mut placed =
            self.with([longest.start.midpoint(longest.end), width, sill, height].map(tidy));
        // Rounding may have taken it a hair past the wall's end.
        placed.refit(1.0, length, 1.0, storey.end);
        Some(placed)
    }

    /// An opening of the same kind with other [`Self::numbers`].
    pub fn with(self, [at, width, sill, height]: [f64; 4]) -> Self {
        match self {
            Self::Door { .. } => Self::Door { at, width, height },
            Self::Window { .. } => Self::Window {
                at,
                width,
                sill,
                height,
            },
        }
    }

    /// Follows a wall whose length and height have changed by these ratios, to these sizes.
    pub fn refit(&mut self, longer: f64, length: f64, taller: f64, wall_height: f64) {
        let [at, width, sill, height] = self.numbers();
        let width = width.min(tidy(length));
        let height = height.min(wall_height);
        let room = (length - width).max(0.0) / 2.0;
        let kept = |ratio: f64, number: f64| {
            if ratio == 1.0 {
                number
            } else {
                tidy(number * ratio)
            }
        };
        *self = self.with([
            kept(longer, at).clamp(-room, room),
            width,
            kept(taller, sill).min(wall_height - height),
            height,
        ]);
    }
}
