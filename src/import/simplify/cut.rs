//! Cuts a volume along its faces, or else through the middle, until a prism fits each part.

use super::columns::{Columns, Span};
use super::prism::Prism;
use crate::geometry::{DVec2, DVec3, convex_hull};
use crate::import::Progress;

/// Covers a volume with prisms that stay inside `allowed`. `None` if that takes more than `most`.
pub fn into_prisms(
    volume: &Columns,
    allowed: &Columns,
    most: usize,
    progress: &Progress,
) -> Result<Option<Vec<Prism>>, String> {
    let whole = DVec3::new(volume.width as f64, volume.depth as f64, f64::MAX);
    let mut open = Vec::from_iter(Part::within(volume, DVec3::ZERO, whole));
    let mut prisms = Vec::new();
    while let Some(part) = open.pop() {
        progress.go_on()?;
        let flat = part.flat();
        let sloped = part.sloped(&flat);
        if let Some(prism) = Prism::best_fit([flat.clone()].into_iter().chain(sloped), allowed) {
            prisms.push(prism);
        } else if (part.high - part.low).max_element() < 2.0 {
            prisms.push(flat);
        } else {
            open.extend(
                part.at_a_face()
                    .unwrap_or_else(|| part.through_the_middle()),
            );
        }
        if prisms.len() + open.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(prisms))
}

/// What there is of the volume in a box. Its sides are on the borders of cells.
#[derive(Clone, Copy)]
struct Part<'a> {
    volume: &'a Columns,
    low: DVec3,
    high: DVec3,
}

impl<'a> Part<'a> {
    /// The part of the volume in a box, with the box shrunk to it. `None` if the box is empty.
    fn within(volume: &'a Columns, low: DVec3, high: DVec3) -> Option<Self> {
        let mut least = DVec3::MAX;
        let mut most = DVec3::MIN;
        Self { volume, low, high }.visit(|cell, (bottom, top)| {
            least = least.min(cell.extend(bottom.into()));
            most = most.max((cell + 1.0).extend(top.into()));
        });
        least.cmplt(most).all().then_some(Self {
            volume,
            low: least,
            high: most,
        })
    }

    /// Visits each span in the part, row by row, with its cell's lowest corner.
    fn visit(&self, mut visit: impl FnMut(DVec2, Span)) {
        for y in self.low.y as usize..self.high.y as usize {
            for x in self.low.x as usize..self.high.x as usize {
                for &(bottom, top) in self.volume.at(x, y) {
                    let bottom = bottom.max(self.low.z as f32);
                    let top = top.min(self.high.z as f32);
                    if bottom < top {
                        visit(DVec2::new(x as f64, y as f64), (bottom, top));
                    }
                }
            }
        }
    }

    fn flat(&self) -> Prism {
        let mut rows: Vec<[DVec2; 2]> = Vec::new();
        self.visit(|cell, _| match rows.last_mut() {
            Some(row) if row[0].y == cell.y => row[1] = cell,
            _ => rows.push([cell; 2]),
        });
        let corners = rows
            .iter()
            .flat_map(|&[first, last]| [first, first + DVec2::Y, last + DVec2::X, last + 1.0]);
        Prism {
            corners: convex_hull(corners.collect()),
            bottom: self.low.z,
            top: self.high.z,
            slope: DVec2::ZERO,
        }
    }

    /// The same prism, with the plane that lies closest on the part for its top.
    fn sloped(&self, flat: &Prism) -> Option<Prism> {
        let mut tops: Vec<DVec3> = Vec::new();
        self.visit(|cell, (_, top)| {
            tops.pop_if(|last| last.truncate() == cell + 0.5);
            tops.push((cell + 0.5).extend(top.into()));
        });
        // The slope is a least-squares fit to the tops.
        let mean = tops.iter().sum::<DVec3>() / tops.len() as f64;
        let [x, y] = [0, 1].map(|axis| {
            tops.iter()
                .map(|top| (top - mean) * (top - mean)[axis])
                .sum::<DVec3>()
                + DVec3::AXES[axis] * 1e-6
        });
        let slope =
            DVec2::new(x.z * y.y - y.z * x.y, y.z * x.x - x.z * x.y) / (x.x * y.y - x.y * x.y);
        slope
            .is_finite()
            .then(|| flat.clone().covering(slope, tops.into_iter()))
    }

    fn cut(&self, axis: usize, at: f64) -> Vec<Self> {
        let mut end = self.high;
        let mut start = self.low;
        end[axis] = at;
        start[axis] = at;
        [(self.low, end), (start, self.high)]
            .into_iter()
            .filter_map(|(low, high)| Self::within(self.volume, low, high))
            .collect()
    }

    /// Halves the part by the cut that leaves the least air in the two prisms, with a liking for
    /// the longest side.
    fn through_the_middle(&self) -> Vec<Self> {
        let size = self.high - self.low;
        // A mound is cut into slopes, since terraces would cost more to walk over than it does.
        let mut mound = true;
        self.visit(|_, (bottom, _)| mound &= f64::from(bottom) <= self.low.z + 1.0);
        mound &= size.x.max(size.y) >= 2.0;
        let axes = if mound { 0..2 } else { 0..3 };

        let cuts = axes.filter(|&axis| size[axis] >= 2.0).map(|axis| {
            let halves = self.cut(axis, self.low[axis] + (size[axis] / 2.0).floor());
            let volume: f64 = halves.iter().map(Self::least_prism_volume).sum();
            let cost = volume * (1.0 - 0.05 * size[axis] / size.max_element());
            (cost, halves)
        });
        cuts.min_by(|(a, _), (b, _)| a.total_cmp(b))
            .map(|(_, halves)| halves)
            .unwrap_or_default()
    }

    /// The volume of the smaller of the part's flat and sloped prisms.
    fn least_prism_volume(&self) -> f64 {
        let flat = self.flat();
        self.sloped(&flat)
            .map_or(f64::MAX, |sloped| sloped.volume())
            .min(flat.volume())
    }

    /// Cuts the part where its cross-section changes most abruptly, which is at a gap or a large
    /// flat face.
    fn at_a_face(&self) -> Option<Vec<Self>> {
        let mut sections = (self.high - self.low)
            .ceil()
            .to_array()
            .map(|length| vec![0.0; length as usize]);
        // How many more columns fill each level than fill the one under it.
        let mut changes = vec![0.0; sections[2].len() + 2];
        self.visit(|cell, (bottom, top)| {
            let bottom = (f64::from(bottom) - self.low.z).max(0.0);
            let top = f64::from(top) - self.low.z;
            for axis in 0..2 {
                sections[axis][(cell[axis] - self.low[axis]) as usize] += top - bottom;
            }
            for (height, sign) in [(bottom, 1.0), (top, -1.0)] {
                let level = height as usize;
                let within = height - level as f64;
                changes[level] += sign * (1.0 - within);
                changes[level + 1] += sign * within;
            }
        });
        let mut filled = 0.0;
        for (section, change) in sections[2].iter_mut().zip(changes) {
            filled += change;
            *section = filled;
        }

        let faces = (0..3).filter_map(|axis| Some((axis, sharpest_face(&sections[axis])?)));
        let (axis, Face { border, falls, .. }) =
            faces.max_by(|(_, a), (_, b)| a.area.total_cmp(&b.area))?;
        let mut at = self.low[axis] + border as f64;
        if axis == 2 {
            // Heights are exact, so a floor is cut where it really ends.
            let mut nearest = if falls { at - 1.0 } else { at + 1.0 };
            self.visit(|_, (bottom, top)| match falls {
                true if f64::from(top) <= at => nearest = nearest.max(top.into()),
                false if f64::from(bottom) >= at => nearest = nearest.min(bottom.into()),
                _ => {}
            });
            at = f64::from(nearest as f32);
        }
        Some(self.cut(axis, at)).filter(|parts| parts.len() == 2)
    }
}

/// A step in a row of cross-sections.
struct Face {
    area: f64,
    /// The border between cells on the thin side of the step.
    border: usize,
    /// Whether the sections get smaller at the step.
    falls: bool,
}

/// The sharpest step in a row of cross-sections. A rough face is spread over a few cells, and a
/// slope over all of them.
fn sharpest_face(sections: &[f64]) -> Option<Face> {
    const ROUGHNESS: usize = 3;
    const LEAST_SHARE: f64 = 0.08;
    if let Some(gap) = sections.iter().position(|&section| section < 1e-6) {
        return Some(Face {
            area: f64::MAX,
            border: gap,
            falls: true,
        });
    }
    let at = |index: usize| sections[index.min(sections.len() - 1)];
    let change = |from: usize| at(from + ROUGHNESS) - at(from);
    let sharpness = |from: usize| {
        let beside = [
            at(from) - at(from.saturating_sub(ROUGHNESS)),
            change(from + ROUGHNESS),
        ];
        change(from).abs()
            - beside
                .map(|other| other * change(from).signum())
                .into_iter()
                .fold(0.0, f64::max)
    };
    let inner = ROUGHNESS - 1..sections.len().saturating_sub(2 * ROUGHNESS - 1);
    let from = inner.max_by(|&a, &b| sharpness(a).total_cmp(&sharpness(b)))?;
    let falls = change(from) < 0.0;
    let window = from..=from + ROUGHNESS;
    let thin = at(from).min(at(from + ROUGHNESS)) + change(from).abs() * 0.01;
    let mut thin_cells = window.filter(|&index| at(index) <= thin);
    let border = if falls {
        thin_cells.next()?
    } else {
        thin_cells.next_back()? + 1
    };
    let area = sharpness(from);
    let largest_section = sections.iter().copied().fold(0.0, f64::max);
    (area >= LEAST_SHARE * largest_section).then_some(Face {
        area,
        border,
        falls,
    })
}
