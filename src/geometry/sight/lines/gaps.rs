//! The lines between two bodies within one upright plane, and those that obstacles leave of them.
//!
//! Points here are a distance along the plane and a height. A line passes a convex obstacle wholly
//! above or wholly below, and either choice keeps a [`Bundle`] convex, so the answer is exact.

use super::GRAZE;
use super::bundle::{Bundle, Hand};
use super::prism::Span;
use crate::geometry::{DVec2, Line, clip};

/// What an upright plane cuts of a body.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    pub span: Span,
    pub foot: f64,
    pub head: f64,
}

/// The lines from one panel to another that are still open.
pub struct Gaps {
    tilts: [Tilt; 2],
}

/// The lines that rise, or those that fall.
struct Tilt {
    /// 1 if they rise, and -1 if they fall.
    up: f64,
    /// A line has left the shooter once it is past this corner, either in distance or in height.
    leaves_at: DVec2,
    /// It has come to the target once it is past this one in both.
    arrives_at: DVec2,
    /// It is in the shooter once it is past this one in both.
    begins_at: DVec2,
    open: Vec<Bundle>,
}

impl Gaps {
    pub fn between(from: Panel, to: Panel) -> Self {
        Self {
            tilts: [1.0, -1.0].map(|up| Tilt::new(from, to, up)),
        }
    }

    pub fn are_shut(&self) -> bool {
        self.tilts.iter().all(|tilt| tilt.open.is_empty())
    }

    /// Takes away the lines that meet a convex polygon on their way. Returns whether there were any.
    pub fn close(&mut self, section: &[DVec2]) -> bool {
        let [rising, falling] = &mut self.tilts;
        rising.close(section) | falling.close(section)
    }

    /// Takes away the lines that meet an upright screen, wherever in `span` it stands.
    pub fn close_somewhere(&mut self, span: Span, bottom: f64, top: f64) {
        for tilt in &mut self.tilts {
            if tilt.leaves_at.x <= span.near && span.far <= tilt.arrives_at.x {
                let [highest, lowest] = if tilt.up > 0.0 {
                    [span.far, span.near]
                } else {
                    [span.near, span.far]
                };
                tilt.pass(&[DVec2::new(highest, top)], &[DVec2::new(lowest, bottom)]);
            }
        }
    }

    /// The ends of the open line that has most room, from the shooter's surface to the target's.
    pub fn widest(&self) -> Option<[DVec2; 2]> {
        let tilts = self.tilts.iter();
        let open = tilts.flat_map(|tilt| tilt.open.iter().map(move |bundle| (tilt, bundle)));
        let (tilt, bundle) = open.max_by(|(_, a), (_, b)| a.size().total_cmp(&b.size()))?;
        Some(tilt.ends_of(bundle.middle()))
    }
}

impl Tilt {
    fn new(from: Panel, to: Panel, up: f64) -> Self {
        let first_height = |panel: Panel| if up > 0.0 { panel.foot } else { panel.head };
        let last_height = |panel: Panel| if up > 0.0 { panel.head } else { panel.foot };
        let through = |bundle: Bundle, panel: Panel| {
            let Span { near, far } = panel.span;
            let [over, under] = if up > 0.0 { [near, far] } else { [far, near] };
            bundle
                .leaving(DVec2::new(over, panel.head), Hand::Left, 0.0)?
                .leaving(DVec2::new(under, panel.foot), Hand::Right, 0.0)
        };
        let is_backwards =
            to.span.far < from.span.near || up * last_height(to) < up * first_height(from);
        let all = Bundle::quarter(if up > 0.0 { DVec2::X } else { DVec2::NEG_Y });
        let open = [from, to].into_iter().try_fold(all, through);
        Self {
            up,
            leaves_at: DVec2::new(from.span.far, last_height(from)),
            arrives_at: DVec2::new(to.span.near, first_height(to)),
            begins_at: DVec2::new(from.span.near, first_height(from)),
            open: open.filter(|_| !is_backwards).into_iter().collect(),
        }
    }

    fn close(&mut self, section: &[DVec2]) -> bool {
        if self.open.is_empty() {
            return false;
        }
        let between = self.leaves_at.x..=self.arrives_at.x;
        if section.iter().all(|at| between.contains(&at.x)) {
            return self.pass(section, section);
        }

        // Over or under a body, only what lies after the shooter and before the target counts.
        let onwards = [DVec2::X, DVec2::Y * self.up];
        let mut has_closed = false;
        for way in onwards {
            let after = clip(section, |at| way.dot(at - self.leaves_at));
            for way in onwards {
                let part = clip(&after, |at| way.dot(self.arrives_at - at));
                has_closed |= !part.is_empty() && self.pass(&part, &part);
            }
        }
        has_closed
    }

    /// Keeps the lines that go over all of some points, or under all of some others.
    fn pass(&mut self, tops: &[DVec2], bottoms: &[DVec2]) -> bool {
        let ways = [(tops, Hand::Right), (bottoms, Hand::Left)];
        let mut has_closed = false;
        // What is put at the end has passed already.
        for index in (0..self.open.len()).rev() {
            let bundle = &self.open[index];
            let clears = |(points, hand): (&[DVec2], Hand)| {
                points.iter().all(|&at| bundle.leaves(at, hand, GRAZE))
            };
            if !ways.into_iter().any(clears) {
                let bundle = self.open.swap_remove(index);
                for (points, hand) in ways {
                    self.open.extend(bundle.leaving_all(points, hand, GRAZE));
                }
                has_closed = true;
            }
        }
        has_closed
    }

    fn ends_of(&self, line: Line) -> [DVec2; 2] {
        // A line that is exactly level or upright is taken to lean very slightly.
        let speed = line.along.abs().max(DVec2::splat(1e-12)) * DVec2::new(1.0, self.up);
        let passes = |corner: DVec2| (corner - line.from) / speed;
        let begins = passes(self.begins_at).max_element();
        let leaves = passes(self.leaves_at).min_element();
        let arrives = passes(self.arrives_at).max_element().max(begins);
        [line.at(leaves.min(arrives)), line.at(arrives)]
    }
}
