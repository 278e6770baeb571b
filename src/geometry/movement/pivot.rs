//! How a base that is not round turns as it moves, seen from above.
//!
//! A model pivots freely about its centre, so what matters along a route is the set of facings that
//! it could have at each point. It may keep any of them that still fits a little further on, and
//! turn from there through all that fit. If none is left, it has no room to turn.

use std::f64::consts::PI;

use crate::geometry::{BaseShape, Body, CONTACT, DVec2, Facing, Outline};

/// Every base looks the same from behind, so facings are told apart over half a turn, in so many
/// steps.
const STEPS: usize = 64;
const STEP_ANGLE: f64 = PI / STEPS as f64;
/// The facings that fit are looked at this many inches apart, where terrain is close.
const STRIDE: f64 = 1.0 / 16.0;

/// A set of facings. Each bit stands for those within half a step of one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facings(u64);

impl Facings {
    pub const ALL: Self = Self(u64::MAX);

    pub fn only(facing: Facing) -> Self {
        let step = (facing.degrees().to_radians() / STEP_ANGLE).round() as usize;
        Self(1 << (step % STEPS))
    }

    pub fn contains(self, facing: Facing) -> bool {
        self.meets(Self::only(facing))
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The facings that these can turn into without leaving `free`, if there are any.
    pub fn turning_within(self, free: Self) -> Option<Self> {
        if free == Self::ALL {
            return Some(free);
        }
        let mut reached = self.0;
        loop {
            let wider = (reached | reached.rotate_left(1) | reached.rotate_right(1)) & free.0;
            if wider == reached {
                return (reached != 0).then_some(Self(reached));
            }
            reached = wider;
        }
    }

    /// The facing in the middle of each step, in an order that spreads the first few all round.
    pub fn spread(self) -> impl Iterator<Item = Facing> {
        let steps = (0..STEPS).map(|index| index.reverse_bits() >> (usize::BITS - STEPS.ilog2()));
        steps
            .filter(move |step| self.0 & (1 << step) != 0)
            .map(|step| Facing::from_degrees((step as f64 * STEP_ANGLE).to_degrees()))
    }

    /// Those of these facings that lie along or square to a side of the table or of an outline. A
    /// base may fit exactly at such a facing, and at no other.
    pub fn square_to<'a>(self, outlines: impl Iterator<Item = &'a Outline>) -> Vec<Facing> {
        let normals = outlines.flat_map(Outline::edges).map(|edge| edge.normal);
        let mut facings: Vec<Facing> = Vec::new();
        for side in [DVec2::X].into_iter().chain(normals) {
            for facing in [side, side.perp()].into_iter().filter_map(Facing::along) {
                let facing = Facing::from_degrees(facing.degrees() % 180.0);
                if self.contains(facing) && !facings.contains(&facing) {
                    facings.push(facing);
                }
            }
        }
        facings
    }

    /// The facings worth trying among some outlines, from the nearest to `wish` to the furthest.
    pub fn nearest_first<'a>(
        self,
        wish: Facing,
        outlines: impl Iterator<Item = &'a Outline>,
    ) -> Vec<Facing> {
        let turn =
            |facing: &Facing| (facing.degrees() - wish.degrees() + 90.0).rem_euclid(180.0) - 90.0;
        let mut facings = self.square_to(outlines);
        facings.extend(self.spread());
        facings.extend(self.contains(wish).then_some(wish));
        let mut turns: Vec<f64> = facings.iter().map(turn).collect();
        turns.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        turns.into_iter().map(|turn| wish.turned(turn)).collect()
    }
}

/// One outline, as it turns about its centre.
#[derive(Debug)]
pub struct Pivot {
    /// The radius of the circle around the outline.
    pub reach: f64,
    /// The direction of each step.
    rays: [DVec2; STEPS],
    /// How far the outline reaches along each step from its front, furthest first, with the set of
    /// steps along which it reaches at least that far.
    extents: Vec<(f64, u64)>,
}

impl Pivot {
    /// `None` for a round body, whose facing changes nothing.
    pub fn of(body: Body) -> Option<Self> {
        if body.is_round() {
            return None;
        }
        let shape = body.shape();
        let half = DVec2::new(shape.length().as_inches(), shape.width().as_inches()) / 2.0;
        let extent = |steps: f64| {
            let scaled = DVec2::from_angle(steps * STEP_ANGLE).abs() / half;
            match shape {
                BaseShape::Rectangle { .. } => 1.0 / scaled.max_element(),
                _ => 1.0 / scaled.length(),
            }
        };
        // A step is free if any facing within it may be, so the least extent within it counts.
        let mut extents: Vec<(f64, u64)> = (0..STEPS)
            .map(|step| {
                let within = [-0.5, 0.0, 0.5].map(|part| extent(step as f64 + part));
                let least = within.into_iter().fold(f64::MAX, f64::min);
                (least - 2.0 * CONTACT, 1 << step)
            })
            .collect();
        extents.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let mut so_far = 0;
        for (_, steps) in &mut extents {
            so_far |= *steps;
            *steps = so_far;
        }
        Some(Self {
            reach: body.radius(),
            rays: std::array::from_fn(|step| DVec2::from_angle(step as f64 * STEP_ANGLE)),
            extents,
        })
    }

    /// The facings at which the base stays on a table of some size and clear of some outlines. It
    /// may graze them by what half a step of turning would mend.
    pub fn free<'a>(
        &self,
        at: DVec2,
        table: DVec2,
        obstacles: impl Iterator<Item = &'a Outline>,
    ) -> Facings {
        let mut barred = 0;
        let sides = [
            (DVec2::NEG_X, at.x),
            (DVec2::NEG_Y, at.y),
            (DVec2::X, table.x - at.x),
            (DVec2::Y, table.y - at.y),
        ];
        for (towards, away) in sides {
            barred |= self.barred_by(towards, away, f64::NEG_INFINITY, f64::INFINITY);
        }
        for edge in obstacles.flat_map(Outline::edges) {
            let towards = -edge.normal;
            let [first, last] = [edge.to, edge.from].map(|end| towards.perp_dot(end - at));
            barred |= self.barred_by(towards, edge.outside(at), first, last);
        }
        Facings(!barred)
    }

    /// The steps at which the base would cross a straight edge. The edge is square to `towards`,
    /// `away` from the centre, and runs from `first` to `last` to the left of that direction.
    fn barred_by(&self, towards: DVec2, away: f64, first: f64, last: f64) -> u64 {
        let aside = first.max(-last).max(0.0);
        if away <= 0.0 || away * away + aside * aside >= self.reach * self.reach {
            return 0;
        }
        let mut barred = 0;
        for (step, &ray) in (0..).zip(&self.rays) {
            // The distance is negative where the ray meets the edge behind the centre.
            let distance = away / towards.dot(ray);
            let left = distance * towards.perp_dot(ray);
            if distance.abs() < self.reach && (first..=last).contains(&left) {
                let longer = self
                    .extents
                    .partition_point(|&(extent, _)| extent > distance.abs());
                if let Some((_, steps)) = self.extents[..longer].last() {
                    barred |= steps.rotate_left(step);
                }
            }
        }
        barred
    }

    /// The facings that the base can have after a straight line, given those before it. `free`
    /// gives the facings that fit a share of the way along. The base's width must fit all the way.
    pub fn carry(
        &self,
        mut facings: Facings,
        line: DVec2,
        free: impl Fn(f64) -> Facings,
    ) -> Option<Facings> {
        let at_the_end = free(1.0);
        let Some(lengthwise) = Facing::along(line).map(Facings::only) else {
            return facings.turning_within(at_the_end);
        };
        let length = line.length();
        let mut gone = 0.0;
        while gone < length {
            facings = facings.turning_within(free(gone / length))?;
            gone += STRIDE;
            // Lengthwise it fits wherever its width does, until its front passes the line's end.
            if facings.meets(lengthwise) {
                if at_the_end.meets(lengthwise) {
                    return lengthwise.turning_within(at_the_end);
                }
                if gone < length - self.reach {
                    gone = length - self.reach;
                    facings = lengthwise;
                }
            }
        }
        facings.turning_within(at_the_end)
    }
}
