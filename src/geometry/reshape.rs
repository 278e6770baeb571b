//! Measuring, resizing and mirroring shapes, in their own axes and unit.

use super::{Block, DVec2, DVec3, Opening, Shape, Side};

/// A worked-out number as a person would type it. Five decimals hold a thirty-second of an inch.
pub fn tidy(number: f64) -> f64 {
    (number * 1e5).round() / 1e5 + 0.0
}

fn extent(outline: &[(f64, f64)]) -> (DVec2, DVec2) {
    outline.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| (low.min(at.into()), high.max(at.into())))
}

impl Shape {
    /// Width, depth and height.
    pub fn size(&self) -> DVec3 {
        match self {
            Self::Box { size }
            | Self::Ramp { size }
            | Self::Wall { size, .. }
            | Self::Building { size, .. }
            | Self::Blocks { size, .. } => (*size).into(),
            Self::Cylinder { diameter, height } => DVec3::new(*diameter, *diameter, *height),
            Self::Prism { outline, height } => (extent(outline).1 - extent(outline).0).extend(*height),
        }
    }

    /// The middle of its footprint, which only an outline may have away from its origin.
    pub fn middle(&self) -> DVec2 {
        if let Self::Prism { outline, .. } = self { extent(outline).0.midpoint(extent(outline).1) } else { DVec2::ZERO }
    }

    /// Doors and windows keep their size while they fit, since models must go on fitting through them.
    pub fn resized(&self, new: DVec3) -> Self {
        let (mut shape, old) = (self.clone(), self.size());
        let new = DVec3::select((new - old).abs().cmplt(DVec3::splat(1e-9)), old, new.map(tidy));
        let ratio = new / old;
        match &mut shape {
            Self::Box { size } | Self::Ramp { size } | Self::Blocks { size, .. } => *size = new.into(),
            Self::Cylinder { diameter, height } => {
                (*diameter, *height) = (if new.x == old.x { new.y } else { new.x }, new.z)
            }
            Self::Prism { outline, height } => {
                outline
                    .iter_mut()
                    .filter(|_| ratio.truncate() != DVec2::ONE)
                    .for_each(|at| *at = (DVec2::from(*at) * ratio.truncate()).map(tidy).into());
                *height = new.z;
            }
            Self::Wall { size, openings } => {
                openings.iter_mut().for_each(|opening| opening.refit(ratio.x, new.x, ratio.z, new.z));
                *size = new.into();
            }
            Self::Building { size, thickness, openings, .. } => {
                for (side, opening) in openings {
                    match side {
                        Side::South | Side::North => opening.refit(ratio.x, new.x, ratio.z, new.z),
                        Side::West | Side::East => opening.refit(ratio.y, new.y - 2.0 * *thickness, ratio.z, new.z),
                    }
                }
                *size = new.into();
            }
        }
        shape
    }

    /// With every number multiplied, as for another unit.
    pub fn scaled(&self, factor: f64) -> Self {
        let mut shape = self.clone();
        let scale =
            |opening: &mut Opening| *opening = opening.with(opening.numbers().map(|number| tidy(number * factor)));
        match &mut shape {
            Self::Wall { openings, .. } => openings.iter_mut().for_each(scale),
            Self::Building { thickness, openings, .. } => {
                *thickness = tidy(*thickness * factor);
                openings.iter_mut().for_each(|(_, opening)| scale(opening));
            }
            _ => return self.resized(self.size() * factor),
        }
        if let Self::Wall { size, .. } | Self::Building { size, .. } = &mut shape {
            *size = (self.size() * factor).map(tidy).into();
        }
        shape
    }

    /// With its own x the other way.
    pub fn mirrored(&self) -> Self {
        let mut shape = self.clone();
        let flip_outline = |outline: &[(f64, f64)]| outline.iter().rev().map(|&(x, y)| (0.0 - x, y)).collect();
        let flip = |(Opening::Door { at, .. } | Opening::Window { at, .. }): &mut Opening| *at = 0.0 - *at;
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
            Self::Wall { openings, .. } => openings.iter_mut().for_each(flip),
            Self::Building { openings, open, .. } => {
                open.iter_mut().for_each(swap);
                for (side, opening) in openings {
                    if matches!(side, Side::South | Side::North) { flip(opening) } else { swap(side) }
                }
            }
            Self::Blocks { blocks, .. } => {
                let flipped = |block: &Block| Block {
                    outline: flip_outline(&block.outline),
                    slope: (0.0 - block.slope.0, block.slope.1),
                    ..*block
                };
                *blocks = blocks.iter().map(flipped).collect();
            }
        }
        shape
    }
}

impl Opening {
    /// Its place along the wall, its width, its sill and its height.
    pub fn numbers(self) -> [f64; 4] {
        match self {
            Self::Door { at, width, height } => [at, width, 0.0, height],
            Self::Window { at, width, sill, height } => [at, width, sill, height],
        }
    }

    /// The same kind with other numbers.
    pub fn with(self, [at, width, sill, height]: [f64; 4]) -> Self {
        match self {
            Self::Door { .. } => Self::Door { at, width, height },
            Self::Window { .. } => Self::Window { at, width, sill, height },
        }
    }

    /// Follows a wall whose length and height have changed by these ratios, to these sizes.
    pub fn refit(&mut self, longer: f64, length: f64, taller: f64, wall_height: f64) {
        let [at, width, sill, height] = self.numbers();
        let (width, height) = (width.min(tidy(length)), height.min(wall_height));
        let room = (length - width).max(0.0) / 2.0;
        let kept = |ratio: f64, number: f64| if ratio == 1.0 { number } else { tidy(number * ratio) };
        *self = self.with([
            kept(longer, at).clamp(-room, room),
            width,
            kept(taller, sill).min(wall_height - height),
            height,
        ]);
    }
}
