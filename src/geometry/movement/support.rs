//! Which terrain under a base holds it up, and which is in its way.
//!
//! Each function is given the solids that are `nearby`, which must include all under the base.

use super::{LEVEL, SEAM, STEP};
use crate::geometry::outline::Line;
use crate::geometry::solid::{Corridor, Solid, Solids};
use crate::geometry::{BaseShape, Body, CONTACT, DVec2, DVec3, Facing};

/// How many pairs of opposite points stand for the underside of a base.
const PAIRS: usize = 48;

/// The underside of a base.
pub enum Sole {
    Disc {
        radius: f64,
    },
    Turned {
        body: Body,
        facing: Facing,
        /// The corners from the centre, moved in so that what they only touch is not under them.
        corners: Vec<DVec2>,
    },
}

impl Sole {
    pub fn new(body: Body, facing: Facing) -> Self {
        if body.is_round() {
            return Self::Disc {
                radius: body.radius(),
            };
        }
        Self::Turned {
            body,
            facing,
            corners: body.rim(DVec2::ZERO, facing).shrunk(CONTACT).corners(),
        }
    }

    /// The radius of the circle around it.
    fn radius(&self) -> f64 {
        match self {
            Self::Disc { radius } => *radius,
            Self::Turned { body, .. } => body.radius(),
        }
    }

    /// The highest point of a solid's top over or under the base; `None` if they do not overlap.
    fn highest_of(&self, solid: &Solid, centre: DVec2) -> Option<f64> {
        let radius = self.radius();
        if !solid.outline.is_near(centre, centre, radius) {
            return None;
        }
        let around = solid.highest_within(centre, radius - CONTACT)?;
        let Self::Turned {
            body,
            facing,
            corners,
        } = self
        else {
            return Some(around);
        };
        let corners: Vec<DVec2> = corners.iter().map(|&corner| centre + corner).collect();
        let mut shared = solid.outline.shared_with(&corners);
        // A curve bulges out between its corners, and may reach over a side there.
        let rim = body.rim(centre, *facing).shrunk(CONTACT);
        let bulges = solid
            .outline
            .edges()
            .iter()
            .map(|edge| rim.furthest(-edge.normal));
        shared.extend(bulges.filter(|&at| solid.outline.contains(at, 0.0)));
        shared.iter().map(|&at| solid.top.at(at)).reduce(f64::max)
    }

    /// Offsets from the centre that, with their opposites, are spread evenly over the base.
    fn spread(&self) -> impl Iterator<Item = DVec2> {
        /// The turn between seeds in a sunflower, which spreads points evenly over a disc.
        const GOLDEN_TURN: DVec2 = DVec2::new(-0.737_368_878_078_319_9, 0.675_490_294_261_523_8);
        /// Steps of this share spread points evenly across a strip.
        const GOLDEN_SHARE: f64 = 0.618_033_988_749_894_9;
        let mut bearing = DVec2::X;
        (0..PAIRS).map(move |pair| {
            bearing = GOLDEN_TURN.rotate(bearing);
            let share = (pair as f64 + 0.5) / PAIRS as f64;
            let Self::Turned { body, facing, .. } = self else {
                return bearing * self.radius() * share.sqrt();
            };
            let shape = body.shape();
            let in_unit_shape = match shape {
                BaseShape::Rectangle { .. } => {
                    let across = ((pair as f64 + 0.5) * GOLDEN_SHARE).fract();
                    DVec2::new(share, 2.0 * across - 1.0)
                }
                _ => bearing * share.sqrt(),
            };
            let half = DVec2::new(shape.length().as_inches(), shape.width().as_inches()) / 2.0;
            facing.direction().rotate(in_unit_shape * half)
        })
    }

    /// Whether a solid is in the way of a model of some height whose base is centred on `at`.
    pub fn is_obstructed(&self, nearby: &[&Solid], solid: &Solid, at: DVec3, height: f64) -> bool {
        let lowest_wall = at.z + STEP + CONTACT;
        solid.bottom < at.z + height - CONTACT
            && solid.peak > lowest_wall
            && self
                .highest_of(solid, at.truncate())
                .is_some_and(|highest| highest > lowest_wall)
            && !rises_gently(nearby, solid, at)
    }

    /// The height of the highest ground under the base, which is where the model's feet are.
    pub fn footing(&self, nearby: &[&Solid], at: DVec3) -> f64 {
        let mut feet = at.z;
        for solid in nearby {
            if solid.peak > feet
                && let Some(highest) = self.highest_of(solid, at.truncate())
                && highest > feet
                && rises_gently(nearby, solid, at)
            {
                feet = highest;
            }
        }
        feet
    }

    /// Whether ground holds up at least half of the base of a model of some height. `slope` is that
    /// of the floor under its centre.
    pub fn is_half_supported(&self, nearby: &[&Solid], at: DVec3, height: f64, slope: f64) -> bool {
        let centre = at.truncate();
        let radius = self.radius();
        if at.z <= STEP + slope * radius {
            return true;
        }
        let floors: Vec<&Solid> = nearby
            .iter()
            .copied()
            .filter(|solid| !solid.top.is_steep() && solid.bottom < at.z + radius.min(height))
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
        let mut loose = 0;
        for offset in self.spread().flat_map(|offset| [offset, -offset]) {
            let point = centre + offset;
            let under = |solid: &&Solid| {
                solid.outline.is_near(point, point, Solids::ROUNDING)
                    && solid.outline.contains(point, SEAM)
                    && holds(solid, offset)
            };
            if floors.iter().any(under) {
                held += 1;
            } else {
                loose += 1;
            }
            if held >= PAIRS || loose > PAIRS {
                break;
            }
        }
        held >= PAIRS
    }
}

/// The height of the highest ground under the middle of a base, which is where the model's feet are.
pub fn footing(solids: &Solids, at: DVec3, body: Body) -> f64 {
    let radius = body.inner_radius();
    let nearby: Vec<&Solid> = solids.near(at.truncate(), radius).collect();
    Sole::Disc { radius }.footing(&nearby, at)
}

/// Whether the ground leads from `at` onto a solid by gentle slopes and low steps alone.
fn rises_gently(nearby: &[&Solid], goal: &Solid, at: DVec3) -> bool {
    let centre = at.truncate();
    let low_enough = |top: f64, ground: f64| top <= ground + STEP + CONTACT;
    if goal.top.is_steep() {
        return false;
    }
    let nearest = goal.outline.closest(centre);
    if low_enough(goal.top.at(nearest), at.z) {
        return true;
    }
    let line = Line::between(centre, nearest);
    let distance = centre.distance(nearest);
    // However low its steps, a flight that rises at more than 45° is a face.
    if !low_enough(goal.top.at(nearest), at.z + distance) {
        return false;
    }
    let mut between: Vec<(f64, f64, &Solid)> = Vec::new();
    let way = Corridor::new(centre, nearest, 0.0);
    for &solid in nearby {
        if solid.peak > at.z + LEVEL
            && way.may_hold(&solid.outline)
            && !solid.top.is_steep()
            && let Some(crossing) = solid.outline.cross(line, SEAM)
            && crossing.enter <= distance
            && crossing.exit > 0.0
        {
            between.push((crossing.enter.max(0.0), crossing.exit, solid));
        }
    }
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
