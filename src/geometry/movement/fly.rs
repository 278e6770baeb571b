//! A flyer's leg: straight up, level across at the lowest height that is clear, and straight down.

use std::cell::LazyCell;

use super::track::{Laid, Step, Way};
use super::{Ground, LEVEL, STEP};
use crate::geometry::outline::Line;
use crate::geometry::{CONTACT, DVec3};

/// Lays one leg through the air. `None` if the model has no room to go up or to come down.
pub fn lay(ground: &Ground, from: DVec3, to: DVec3) -> Option<Laid> {
    let start = from.truncate();
    let end = to.truncate();
    let line = Line::between(start, end);
    let length = start.distance(end);
    let radius = ground.radius - CONTACT;
    let mut swept: Vec<_> = ground
        .solids
        .terrain
        .along(start, end, radius)
        .filter_map(|solid| Some((solid, solid.outline.graze(line, radius)?)))
        .filter(|&(_, (first, last))| first < length && last > 0.0)
        .collect();
    swept.sort_by(|(a, _), (b, _)| a.bottom.total_cmp(&b.bottom));

    let mut altitude = from.z.max(to.z);
    for (solid, _) in &swept {
        if solid.peak > altitude + LEVEL && solid.bottom < altitude + ground.height() - CONTACT {
            altitude = solid.peak;
        }
    }
    let shaft_clear = |at: DVec3, distance: f64| {
        let nearby = LazyCell::new(|| ground.solids.near(at.truncate(), radius));
        swept
            .iter()
            .filter(|(_, (first, last))| (*first..=*last).contains(&distance))
            .all(|(solid, _)| {
                let overhead = solid.bottom >= at.z + ground.height() - CONTACT;
                if overhead {
                    solid.bottom >= altitude + ground.height() - CONTACT
                } else {
                    solid.peak <= at.z + STEP || !ground.obstructs(&nearby, solid, at)
                }
            })
    };
    let steps =
        [from.with_z(altitude), to.with_z(altitude), to].map(|to| Step { to, way: Way::Air });
    (shaft_clear(from, 0.0) && shaft_clear(to, length)).then(|| Laid {
        from,
        steps: steps.to_vec(),
        by_rough_face: false,
        passed: swept.len(),
    })
}
