//! Where each side starts, and the way that it goes from there.

use crate::content::MapFile;
use crate::geometry::DVec2;

/// A rectangle of the table, in inches.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub low: DVec2,
    pub high: DVec2,
    /// The direction from its front to the middle of the table.
    pub forward: DVec2,
    /// How far that is.
    pub distance: f64,
}

impl Home {
    /// The two ends of a table, the southern first.
    pub fn ends(size: DVec2, depth: f64) -> Vec<Self> {
        let south = (DVec2::ZERO, size.with_y(depth));
        let north = (DVec2::new(0.0, size.y - depth), size);
        [south, north].map(|end| Self::new(end, size)).into()
    }

    /// The spawn zones of a map.
    pub fn zones(file: &MapFile) -> Vec<Self> {
        let inches = |corner: (f64, f64)| DVec2::from(corner) * file.units.inches();
        let zones = file.spawn_zones().iter();
        let corners = zones.map(|zone| (inches(zone.from), inches(zone.to)));
        corners.map(|it| Self::new(it, inches(file.size))).collect()
    }

    fn new((low, high): (DVec2, DVec2), table: DVec2) -> Self {
        let centre = table / 2.0;
        let (forward, distance) = (centre - centre.clamp(low, high)).normalize_and_length();
        Self {
            low,
            high,
            forward,
            distance,
        }
    }

    pub fn middle(self) -> DVec2 {
        self.low.midpoint(self.high)
    }

    /// The nearest place to another that is at least `inset` inside it.
    pub fn nearest(self, to: DVec2, inset: f64) -> DVec2 {
        to.min(self.high - inset).max(self.low + inset)
    }
}
