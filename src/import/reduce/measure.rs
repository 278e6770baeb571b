//! How far a reduced mesh is from its original, measured both ways at points on every triangle.
//! One way finds a bar that was lost, and the other a hole that was closed.

use std::sync::OnceLock;

use parry3d::glamx::Vec3;
use rayon::prelude::*;

use crate::import::Progress;
use crate::import::surface::Surface;

/// About how many points are tried on a mesh, unless it has more triangles than that.
const POINTS: usize = 200_000;
/// The triangles between two looks at whether the import was cancelled.
const BATCH: usize = 4096;

pub struct Measurer<'a> {
    positions: &'a [Vec3],
    triangles: &'a [[u32; 3]],
    /// For each triangle, which of its corners no earlier triangle has.
    new_corners: Vec<[bool; 3]>,
    original: OnceLock<Surface<'a>>,
}

#[derive(Default)]
pub struct Gap {
    pub widest: f32,
    /// The original's vertices round each place where the gap is more than is allowed.
    pub strays: Vec<u32>,
}

impl Gap {
    fn join(mut self, other: Self) -> Self {
        self.widest = self.widest.max(other.widest);
        self.strays.extend(other.strays);
        self
    }
}

impl<'a> Measurer<'a> {
    pub fn new(positions: &'a [Vec3], triangles: &'a [[u32; 3]]) -> Self {
        let mut seen = vec![false; positions.len()];
        let mut is_new = |index: u32| !std::mem::replace(&mut seen[index as usize], true);
        Self {
            positions,
            triangles,
            new_corners: triangles.iter().map(|own| own.map(&mut is_new)).collect(),
            original: OnceLock::new(),
        }
    }

    pub fn gap(&self, kept: &[[u32; 3]], allowed: f32, progress: &Progress) -> Result<Gap, String> {
        if kept.len() == self.triangles.len() {
            return Ok(Gap::default());
        }
        if kept.is_empty() {
            return Ok(Gap {
                widest: f32::MAX,
                strays: self.triangles.concat(),
            });
        }
        let (lost, original) = rayon::join(
            || self.lost(kept, allowed, progress),
            || {
                let build = || Surface::new(self.positions, self.triangles);
                self.original.get_or_init(build)
            },
        );
        let mut gap = lost?.join(self.added(kept, original, allowed, progress)?);
        gap.strays.sort_unstable();
        gap.strays.dedup();
        Ok(gap)
    }

    /// From the original to what is kept.
    fn lost(&self, kept: &[[u32; 3]], allowed: f32, progress: &Progress) -> Result<Gap, String> {
        let kept = Surface::new(self.positions, kept);
        let blends = blends(self.triangles.len());
        let measure = |(triangles, new_corners): (&[[u32; 3]], &[[bool; 3]])| {
            progress.go_on()?;
            let mut probe = Probe::new(&kept, allowed);
            for (triangle, new_corners) in triangles.iter().zip(new_corners) {
                let corners = triangle.map(|index| self.positions[index as usize]);
                for corner in (0..3).filter(|&corner| new_corners[corner]) {
                    if probe.is_far(corners[corner]) {
                        probe.gap.strays.push(triangle[corner]);
                    }
                }
                for &blend in &blends {
                    if probe.is_far(blended(corners, blend)) {
                        probe.gap.strays.extend(triangle);
                    }
                }
            }
            Ok(probe.gap)
        };
        let batches = self.triangles.par_chunks(BATCH);
        let batches = batches.zip(self.new_corners.par_chunks(BATCH));
        let gaps = batches.map(measure);
        gaps.try_reduce(Gap::default, |one, other| Ok(one.join(other)))
    }

    /// From what is kept, whose corners are all on the original, to the original.
    fn added(
        &self,
        kept: &[[u32; 3]],
        original: &Surface,
        allowed: f32,
        progress: &Progress,
    ) -> Result<Gap, String> {
        let blends = blends(kept.len());
        let measure = |triangles: &[[u32; 3]]| {
            progress.go_on()?;
            let mut probe = Probe::new(original, allowed);
            for triangle in triangles {
                let corners = triangle.map(|index| self.positions[index as usize]);
                for &blend in &blends {
                    if probe.is_far(blended(corners, blend)) {
                        probe.gap.strays.extend(self.triangles[probe.latest]);
                    }
                }
            }
            Ok(probe.gap)
        };
        let gaps = kept.par_chunks(BATCH / 4).map(measure);
        gaps.try_reduce(Gap::default, |one, other| Ok(one.join(other)))
    }
}

/// Finds the widest gap between some points and a surface.
struct Probe<'a> {
    surface: &'a Surface<'a>,
    allowed: f32,
    /// The triangle that was nearest when last sought. It is mostly near the next point too.
    latest: usize,
    gap: Gap,
}

impl<'a> Probe<'a> {
    fn new(surface: &'a Surface<'a>, allowed: f32) -> Self {
        Self {
            surface,
            allowed,
            latest: 0,
            gap: Gap::default(),
        }
    }

    /// Whether a point is further from the surface than is allowed.
    fn is_far(&mut self, point: Vec3) -> bool {
        let mut distance = self.surface.distance(self.latest, point);
        if distance <= self.gap.widest.min(self.allowed) {
            return false;
        }
        if let Some(nearer) = self.surface.nearest(point, distance) {
            (self.latest, distance) = nearer;
        }
        self.gap.widest = self.gap.widest.max(distance);
        distance > self.allowed
    }
}

/// The points to try on each of so many triangles, as weights of its corners: its centre, and a
/// lattice that is finer the fewer they are.
fn blends(triangles: usize) -> Vec<Vec3> {
    let steps = (2 * POINTS / triangles).isqrt().clamp(1, 6);
    let mut blends = vec![Vec3::splat(1.0 / 3.0)];
    for a in 0..steps {
        for b in 0..steps.min(steps - a + 1) {
            if a + b > 0 {
                let weights = [a, b, steps - a - b].map(|weight| weight as f32);
                blends.push(Vec3::from(weights) / steps as f32);
            }
        }
    }
    blends
}

fn blended([a, b, c]: [Vec3; 3], weights: Vec3) -> Vec3 {
    a + (b - a) * weights.y + (c - a) * weights.z
}
