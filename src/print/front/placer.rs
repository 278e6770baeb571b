//! Finds places for labels on the plan, so that none covers another or crosses the plan's edge.

use super::cover::Cover;
use crate::geometry::DVec2;
use crate::print::area::Area;

/// The least space between two labels.
const GAP: f64 = 0.35;
/// The space that is kept clear round the end of a leader.
const DOT: f64 = 1.0;
/// A label keeps off its own piece if less than this many square millimetres of that show.
const TINY: usize = 12;

/// A label that wants a place.
#[derive(Clone, Copy)]
pub struct Wish {
    /// What it points at.
    pub anchor: DVec2,
    pub size: DVec2,
    /// How far its edge may be from its anchor.
    pub reach: f64,
    /// The piece that it names.
    pub piece: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub area: Area,
    pub anchor: DVec2,
}

impl Placed {
    /// The line from the anchor to the label, unless the label lies on its anchor.
    pub fn leader(self) -> Option<[DVec2; 2]> {
        let end = self.area.grown(-0.4).nearest(self.anchor);
        (!self.area.holds(self.anchor)).then_some([self.anchor, end])
    }

    fn leader_crosses(self, area: Area) -> bool {
        const SAMPLES: u8 = 12;
        self.leader().is_some_and(|[from, to]| {
            let along = |step| from.lerp(to, f64::from(step) / f64::from(SAMPLES));
            Area::between(from, to).grown(GAP).overlaps(area)
                && (0..=SAMPLES).any(|step| area.holds(along(step)))
        })
    }
}

#[derive(Clone)]
pub struct Placer<'a> {
    bounds: Area,
    cover: &'a Cover,
    placed: Vec<Placed>,
    /// The anchors of all the pieces, which labels keep off where they can.
    anchors: &'a [DVec2],
}

impl<'a> Placer<'a> {
    pub fn new(bounds: Area, cover: &'a Cover, anchors: &'a [DVec2]) -> Self {
        Self {
            bounds,
            cover,
            placed: Vec::new(),
            anchors,
        }
    }

    /// Puts a label as near to its anchor as it can go, whatever that hides.
    pub fn place_nearest(&mut self, wish: Wish) -> Option<Placed> {
        let near = self.near(wish);
        let placed = self.free_places(wish, &near).next()?;
        self.placed.push(placed);
        Some(placed)
    }

    /// Puts a label where it is near its anchor and hides least.
    pub fn place(&mut self, wish: Wish) -> Option<Placed> {
        const HIDING_AN_ANCHOR: f64 = 14.0;
        const CROSSING: f64 = 10.0;
        const OFF_CENTRE: f64 = 0.35;
        let near = self.near(wish);
        let around = Area::about(wish.anchor, 2.0 * (wish.size + wish.reach + DOT));
        let is_tiny = wish
            .piece
            .is_some_and(|piece| self.cover.area_shown(piece) < TINY);
        let anchors = self.anchors.iter().copied();
        let anchors: Vec<DVec2> = anchors
            .filter(|&at| (is_tiny || at != wish.anchor) && around.holds(at))
            .collect();

        let mut best = None;
        let mut least = f64::MAX;
        for placed in self.free_places(wish, &near) {
            let Placed { area, anchor } = placed;
            let away =
                area.nearest(anchor).distance(anchor) + OFF_CENTRE * area.middle().distance(anchor);
            if away >= least {
                continue;
            }
            let hidden = anchors.iter().filter(|&&at| area.grown(DOT).holds(at));
            let crossed = near
                .iter()
                .filter(|other| placed.leader_crosses(other.area) || other.leader_crosses(area));
            let cost = away
                + HIDING_AN_ANCHOR * hidden.count() as f64
                + CROSSING * crossed.count() as f64
                + self.cover.cost(area, wish.piece);
            if cost < least {
                least = cost;
                best = Some(placed);
            }
        }
        self.placed.extend(best);
        best
    }

    /// Puts a label with no leader on the clearest part of an area. If the area is too small for it, the
    /// label goes as near as it can.
    pub fn place_within(&mut self, area: Area, size: DVec2) -> Option<Placed> {
        let wish = Wish {
            anchor: area.middle(),
            size,
            reach: (area.size().max_element() / 2.0).max(10.0),
            piece: None,
        };
        let near = self.near(wish);
        let inside = area.grown(-1.0);
        let cost = |place: Area| {
            let room = place.grown(2.0);
            0.05 * place.middle().distance(wish.anchor) + self.cover.cost(room, None)
        };
        let places = self.free_places(wish, &near).map(|placed| placed.area);
        let within = places.filter(|place| inside.holds(place.low) && inside.holds(place.high));
        let costed = within.step_by(4).map(|place| (cost(place), place));
        let Some((_, area)) = costed.min_by(|(a, _), (b, _)| a.total_cmp(b)) else {
            return self.place_nearest(wish);
        };
        let anchor = area.middle();
        self.placed.push(Placed { area, anchor });
        Some(Placed { area, anchor })
    }

    /// Exchanges a label for another, if there is room for that. Returns the new one.
    pub fn exchange(&mut self, old: Placed, wish: Wish) -> Option<Placed> {
        self.placed.retain(|placed| placed.area != old.area);
        let new = self.place(wish);
        if new.is_none() {
            self.placed.push(old);
        }
        new
    }

    /// The labels that could be in the way of a new one.
    fn near(&self, wish: Wish) -> Vec<Placed> {
        let around = Area::about(wish.anchor, 2.0 * (wish.size + wish.reach + GAP));
        let placed = self.placed.iter().copied();
        placed.filter(|other| other.area.overlaps(around)).collect()
    }

    /// Places within the bounds and clear of other labels, in a spiral out from the anchor.
    fn free_places(&self, wish: Wish, near: &[Placed]) -> impl Iterator<Item = Placed> {
        const GOLDEN_ANGLE: f64 = 2.399_963;
        const SPACING: f64 = 0.6;
        let furthest = wish.reach + wish.size.max_element() / 2.0;
        let middles = Area {
            low: self.bounds.low + wish.size / 2.0,
            high: self.bounds.high - wish.size / 2.0,
        };
        let fits = middles.size().min_element() >= 0.0;
        let steps = if fits {
            (furthest / SPACING).powi(2) as u32
        } else {
            0
        };
        let candidate = move |step: u32| {
            let step = f64::from(step);
            let offset = DVec2::from_angle(step * GOLDEN_ANGLE) * step.sqrt() * SPACING;
            Placed {
                area: Area::about(middles.nearest(wish.anchor + offset), wish.size),
                anchor: wish.anchor,
            }
        };
        (0..steps).map(candidate).filter(move |placed| {
            let room = placed.area.grown(GAP);
            placed.area.nearest(wish.anchor).distance(wish.anchor) <= wish.reach
                && near.iter().all(|other| !other.area.overlaps(room))
        })
    }
}
