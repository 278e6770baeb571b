//! Which terrain under a base holds it up, and which is in its way.

use super::{LEVEL, SEAM, STEP};
use crate::geometry::outline::Line;
use crate::geometry::solid::{Solid, Solids};
use crate::geometry::{Body, CONTACT, DVec2, DVec3};

/// Whether a solid is in the way of a body whose base is centred on `at`.
pub fn obstructs(solids: &Solids, solid: &Solid, at: DVec3, body: Body) -> bool {
    solid.bottom < at.z + body.height.as_inches() - CONTACT
        && solid
            .highest_within(at.truncate(), body.radius() - CONTACT)
            .is_some_and(|highest| highest > at.z + STEP + CONTACT)
        && !rises_gently(solids, solid, at)
}

/// The height of the highest ground under a base, which is where the model's feet are.
pub fn footing(solids: &Solids, at: DVec3, body: Body) -> f64 {
    let under = solids
        .near(at.truncate(), body.radius())
        .filter(|solid| solid.peak > at.z);
    under
        .filter_map(|solid| {
            let highest = solid.highest_within(at.truncate(), body.radius() - CONTACT)?;
            rises_gently(solids, solid, at).then_some(highest)
        })
        .fold(at.z, f64::max)
}

/// Whether the ground leads from `at` onto a solid by gentle slopes and low steps alone.
fn rises_gently(solids: &Solids, goal: &Solid, at: DVec3) -> bool {
    let centre = at.truncate();
    let nearest = goal.outline.closest(at.truncate());
    let low_enough = |top: f64, ground: f64| top <= ground + STEP + CONTACT;
    if goal.top.is_steep() {
        return false;
    }
    if low_enough(goal.top.at(nearest), at.z) {
        return true;
    }
    let line = Line::between(centre, nearest);
    let distance = centre.distance(nearest);
    // However low its steps, a flight that rises at more than 45° is a face.
    if !low_enough(goal.top.at(nearest), at.z + distance) {
        return false;
    }
    let mut between: Vec<(f64, f64, &Solid)> = solids
        .along(centre, nearest, 0.0)
        .filter(|solid| solid.peak > at.z + LEVEL && !solid.top.is_steep())
        .filter_map(|solid| {
            let crossing = solid.outline.cross(line, SEAM)?;
            let enter = crossing.enter.max(0.0);
            (enter <= distance && crossing.exit > 0.0).then_some((enter, crossing.exit, solid))
        })
        .collect();
    between.sort_by(|(a_enter, _, a), (b_enter, _, b)| {
        a_enter.total_cmp(b_enter).then(a.peak.total_cmp(&b.peak))
    });

    let mut reached: Vec<(f64, &Solid)> = Vec::new();
    let ground = |reached: &[(f64, &Solid)], distance: f64| {
        let top = |&(exit, solid): &(f64, &Solid)| solid.top.at(line.at(distance.min(exit)));
        reached.iter().map(top).fold(at.z, f64::max)
    };
    for (enter, exit, solid) in between {
        if low_enough(solid.top.at(line.at(enter)), ground(&reached, enter)) {
            reached.push((exit, solid));
        }
    }
    low_enough(goal.top.at(nearest), ground(&reached, distance))
}

/// Whether ground holds up at least half of a base. `slope` is that of the floor under its centre.
pub fn half_supported(solids: &Solids, at: DVec3, body: Body, slope: f64) -> bool {
    const PAIRS: usize = 48;
    /// The turn between seeds in a sunflower, which spreads points evenly over a disc.
    const GOLDEN_TURN: DVec2 = DVec2::new(-0.737_368_878_078_319_9, 0.675_490_294_261_523_8);
    let centre = at.truncate();
    let radius = body.radius();
    if at.z <= STEP + slope * radius {
        return true;
    }
    let floors: Vec<&Solid> = solids
        .near(centre, radius)
        .filter(|solid| {
            !solid.top.is_steep() && solid.bottom < at.z + radius.min(body.height.as_inches())
        })
        .filter(|solid| solid.peak >= at.z - STEP - radius)
        .collect();
    let holds = |solid: &Solid, offset: DVec2| {
        let fall = STEP + slope.max(solid.top.slope.length()) * offset.length();
        solid.top.at(centre + offset) >= at.z - fall - CONTACT
    };
    if floors
        .iter()
        .any(|solid| solid.outline.contains(centre, -radius) && holds(solid, DVec2::ZERO))
    {
        return true;
    }
    // Opposite points go together, so a base centred on a straight edge is held by exactly half.
    let mut held = 0;
    let mut bearing = DVec2::X;
    for pair in 0..PAIRS {
        bearing = GOLDEN_TURN.rotate(bearing);
        let offset = bearing * radius * ((pair as f64 + 0.5) / PAIRS as f64).sqrt();
        for offset in [offset, -offset] {
            let under = |solid: &&Solid| {
                solid.outline.contains(centre + offset, SEAM) && holds(solid, offset)
            };
            held += usize::from(floors.iter().any(under));
        }
    }
    held >= PAIRS
}
