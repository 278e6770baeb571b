//! A miniature's own surface, cut into the parts that a study found seen and hidden.
//!
//! A study's patches lie only on the side that faces the eye. Here the whole body is coloured by the
//! patch that lies in its direction, so that it reads from wherever the players stand.

use crate::geometry::sight::Study;
use crate::geometry::{DVec2, DVec3};

/// The longest edge that is trusted to lie all in one part if its ends do, and the longest that may
/// cross from one part to another. Both are shares of the miniature's size.
const COARSEST: f64 = 0.08;
const FINEST: f64 = 0.005;

/// A triangle of a miniature's surface, on the table.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    pub corners: [DVec3; 3],
    pub seen: bool,
}

/// Every part of the target's body. There are none if the study was of a silhouette.
pub fn body_paint(study: &Study) -> Vec<Facet> {
    let Some(miniature) = &study.miniature else {
        return Vec::new();
    };
    let size = (miniature.high - miniature.low).max_element();
    let chart = Chart::of(study);
    let is_uniform = study
        .patches
        .windows(2)
        .all(|pair| pair[0].seen == pair[1].seen);
    let mut facets = Vec::new();
    let mut waiting: Vec<[DVec3; 3]> = miniature.triangles().collect();
    while let Some([a, b, c]) = waiting.pop() {
        let length = |[a, b, _]: &[DVec3; 3]| a.distance(*b);
        let mut corners = [a, b, c];
        for turned in [[b, c, a], [c, a, b]] {
            if length(&turned) > length(&corners) {
                corners = turned;
            }
        }
        let [a, b, c] = corners;
        let seen = chart.is_seen((a + b + c) / 3.0);
        let longest = length(&corners) / size;
        let is_mixed = || corners.iter().any(|&corner| chart.is_seen(corner) != seen);
        if !is_uniform && (longest > COARSEST || longest > FINEST && is_mixed()) {
            let middle = a.midpoint(b);
            waiting.extend([[a, middle, c], [middle, b, c]]);
        } else {
            facets.push(Facet { corners, seen });
        }
    }
    facets
}

/// A study's patches, sorted so that the one in any direction is quick to find.
struct Chart {
    eye: DVec3,
    ahead: DVec2,
    /// From right to left.
    slices: Vec<Slice>,
    /// The answer if there are no patches.
    otherwise: bool,
}

struct Slice {
    /// Radians to the left of straight ahead.
    bearing: f64,
    /// From the lowest up.
    bands: Vec<Band>,
}

struct Band {
    low: f64,
    high: f64,
    seen: bool,
}

impl Chart {
    fn of(study: &Study) -> Self {
        let ahead = (study.target.centre - study.eye.truncate()).normalize_or(DVec2::X);
        let mut slices: Vec<Slice> = Vec::new();
        for patch in &study.patches {
            let [left, right, top, _] = patch.directions();
            let middle = left.truncate().normalize_or(ahead) + right.truncate().normalize_or(ahead);
            let bearing = ahead.angle_to(middle);
            let band = Band {
                low: slope(right),
                high: slope(top),
                seen: patch.seen,
            };
            match slices.last_mut() {
                Some(slice) if (slice.bearing - bearing).abs() < 1e-7 => slice.bands.push(band),
                _ => slices.push(Slice {
                    bearing,
                    bands: vec![band],
                }),
            }
        }
        slices.sort_by(|a, b| a.bearing.total_cmp(&b.bearing));
        for slice in &mut slices {
            slice.bands.sort_by(|a, b| a.low.total_cmp(&b.low));
        }
        Self {
            eye: study.eye,
            ahead,
            slices,
            otherwise: study.visible > 0.0,
        }
    }

    /// Whether the patch that is nearest to the direction of a point is seen.
    fn is_seen(&self, point: DVec3) -> bool {
        let way = point - self.eye;
        let bearing = self.ahead.angle_to(way.truncate());
        let slope = slope(way);
        let after = self.slices.partition_point(|slice| slice.bearing < bearing);
        let mut nearest = f64::MAX;
        let mut seen = self.otherwise;
        // A thin part may fall between the middles of two slices, so a few are looked at.
        for slice in self.slices.iter().skip(after.saturating_sub(2)).take(4) {
            let above = slice.bands.partition_point(|band| band.high < slope);
            for band in slice.bands.iter().skip(above.saturating_sub(1)).take(2) {
                let upright = (band.low - slope).max(slope - band.high).max(0.0);
                let miss = DVec2::new(slice.bearing - bearing, upright).length_squared();
                if miss < nearest {
                    nearest = miss;
                    seen = band.seen;
                }
            }
        }
        seen
    }
}

fn slope(direction: DVec3) -> f64 {
    direction.z / direction.truncate().length()
}
