//! The search for any line between two bodies.
//!
//! Every line lies in an upright plane, and within one plane [`Gaps`] gives the exact answer. So the
//! search is over the planes, which seen from above are a [`Bundle`] of lines. It tries the middle
//! of a bundle. If that is shut, it tries to show that the same obstacles shut every plane of the
//! bundle. Failing that it parts the bundle, where possible at the corner where one of them ends. A
//! slit therefore gets a bundle of its own, however narrow it is and wherever it lies.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::bundle::{Bundle, Hand};
use super::gaps::{Gaps, Panel};
use super::obstacles::{Block, Obstacles};
use super::prism::{Prism, Span, furthest, relative_to, span_in_lane};
use super::shaft::Shaft;
use super::sheet::{Facet, Sheets};
use super::{GRAZE, Sightline};
use crate::geometry::sight::Stroke;
use crate::geometry::{DVec2, Line};

/// A bundle that is no wider than this at either body, in inches, is judged by its middle.
const NARROWEST: f64 = 0.001;

/// Among meshes, a bundle with no corner in it is judged by its middle once it is this narrow, as
/// a share of the body's width.
const FINEST_AMONG_MESHES: f64 = 1.0 / 24.0;

/// The work of trying one plane, apart from its obstacles. Work is counted in triangles looked at.
const EFFORT_OF_A_PLANE: usize = 25;

/// Finds a line that `accept` takes. That is given the line's plane, and may return another line.
/// The search gives up after so much work.
pub fn find(
    from: &Prism,
    to: &Prism,
    obstacles: &Obstacles,
    most_effort: usize,
    mut accept: impl FnMut(Line, Sightline) -> Option<Sightline>,
) -> Option<Sightline> {
    let mut search = Search {
        from,
        to,
        obstacles,
        effort: 0,
    };
    let ahead = (to.centre - from.centre).normalize_or(DVec2::X);
    let first = (ahead - ahead.perp()).normalize();
    let quarters = [first, first.perp(), -first.perp(), -first];
    let mut untried: Vec<Bundle> = quarters.into_iter().rev().map(Bundle::quarter).collect();
    let mut is_whole = true;
    let mut shut = BinaryHeap::new();
    while search.effort < most_effort {
        let Some(bundle) = untried.pop() else {
            untried = search.part(shut.pop()?);
            is_whole = false;
            continue;
        };
        let Some(bundle) = search.aim(bundle) else {
            continue;
        };
        let closers = match search.offer(bundle.middle(), &mut accept) {
            Ok(line) => return Some(line),
            Err(closers) => closers,
        };
        // What shows round the end of a rough mesh is seen best from the very edge of the bundle,
        // which parting could be too slow to come to.
        if is_whole && !obstacles.meshes.is_empty() {
            let mut fringe = bundle.fringe(0.01).chain(bundle.fringe(0.2));
            if let Some(line) = fringe.find_map(|plane| search.offer(plane, &mut accept).ok()) {
                return Some(line);
            }
        }
        let (width, widest_at) = search.widest(&bundle);
        if width > NARROWEST {
            shut.push(Shut {
                bundle,
                closers,
                width,
                widest_at,
            });
        }
    }
    None
}

struct Search<'a> {
    from: &'a Prism,
    to: &'a Prism,
    obstacles: &'a Obstacles<'a>,
    effort: usize,
}

/// The obstacles that took lines away in one plane.
#[derive(Default)]
struct Closers<'a> {
    blocks: Vec<&'a Block>,
    facets: Vec<Facet<'a>>,
    /// Whether there was a line after all, which was not accepted.
    was_refused: bool,
}

/// A bundle whose middle has no line that will do.
struct Shut<'a> {
    bundle: Bundle,
    closers: Closers<'a>,
    width: f64,
    /// The point of the middle line at which it is that wide.
    widest_at: DVec2,
}

impl<'a> Search<'a> {
    /// Drops the lines that miss either body. Each pass narrows the directions, and so the next.
    fn aim(&self, mut bundle: Bundle) -> Option<Bundle> {
        const MOST_PASSES: usize = 8;
        let spread = |bundle: &Bundle| {
            let [first, last] = bundle.directions();
            first.perp_dot(last)
        };
        for _ in 0..MOST_PASSES {
            let before = spread(&bundle);
            bundle = bundle.aimed_at(&self.from.plan)?.aimed_at(&self.to.plan)?;
            if spread(&bundle) >= 0.8 * before {
                break;
            }
        }
        Some(bundle)
    }

    fn widest(&self, bundle: &Bundle) -> (f64, DVec2) {
        let line = bundle.middle();
        let back = relative_to(line, self.from.centre).x - self.from.radius;
        let front = relative_to(line, self.to.centre).x + self.to.radius;
        let [at_back, at_front] = [back, front].map(|end| bundle.lane(line, end).length());
        if at_back > at_front {
            (at_back, line.at(back))
        } else {
            (at_front, line.at(front))
        }
    }

    /// Offers a plane's line, if it has one, for acceptance.
    fn offer(
        &mut self,
        plane: Line,
        accept: &mut impl FnMut(Line, Sightline) -> Option<Sightline>,
    ) -> Result<Sightline, Closers<'a>> {
        const EFFORT_OF_A_REFUSAL: usize = 150;
        let line = self.try_plane(plane)?;
        self.effort += EFFORT_OF_A_REFUSAL;
        accept(plane, line).ok_or(Closers {
            was_refused: true,
            ..Closers::default()
        })
    }

    fn try_plane(&mut self, plane: Line) -> Result<Sightline, Closers<'a>> {
        self.effort += EFFORT_OF_A_PLANE + self.obstacles.blocks.len() / 8;
        let mut closers = Closers::default();
        let no_width = Span::at(0.0);
        let (Some(from), Some(to)) = (
            self.from.panel(plane, no_width),
            self.to.panel(plane, no_width),
        ) else {
            return Err(closers);
        };
        let mut gaps = Gaps::between(from, to);
        for block in &self.obstacles.blocks {
            if gaps.are_shut() {
                break;
            }
            if block.section(plane).is_some_and(|cut| gaps.close(&cut)) {
                closers.blocks.push(block);
            }
        }
        // A line must be free on both sides of the plane, or it could slip through a seam.
        for aside in [GRAZE, -GRAZE] {
            let beside = Line {
                from: plane.from + plane.along.perp() * aside,
                ..plane
            };
            self.cut_meshes(beside, [from, to], &mut gaps, &mut closers.facets);
        }
        let [from, to] = gaps.widest().ok_or(closers)?;
        Ok(Sightline {
            from: plane.at(from.x).extend(from.y),
            to: plane.at(to.x).extend(to.y),
        })
    }

    fn cut_meshes(
        &mut self,
        plane: Line,
        panels: [Panel; 2],
        gaps: &mut Gaps,
        closers: &mut Vec<Facet<'a>>,
    ) {
        let origin = plane.from.extend(0.0);
        for &mesh in &self.obstacles.meshes {
            let bounds = Shaft::along(plane, panels, [Span::at(0.0); 2]).bounds();
            for index in mesh.indices_within(bounds) {
                if gaps.are_shut() {
                    return;
                }
                self.effort += 1;
                let corners = mesh.triangle(index).map(|corner| corner - origin);
                if Stroke::across(corners, plane.along).is_some_and(|cut| gaps.close(&cut.ends)) {
                    closers.push(Facet { mesh, index });
                }
            }
        }
    }

    /// The two parts of a bundle that are still to be searched, or none if all of it is shut.
    fn part(&mut self, shut: Shut) -> Vec<Bundle> {
        let Shut {
            bundle, closers, ..
        } = &shut;
        let plane = bundle.middle();
        let Some((panels, lanes)) = self.utmost(bundle, plane) else {
            return Vec::new();
        };

        let mut corner = None;
        if closers.facets.is_empty() {
            if self.blocks_shut(bundle, plane, panels) {
                return Vec::new();
            }
        } else if let Some(mut sheets) =
            Sheets::new(Shaft::along(plane, panels, lanes), bundle, panels)
        {
            let is_sealed = self
                .obstacles
                .meshes
                .iter()
                .any(|mesh| sheets.is_sealed_by(mesh));
            if !is_sealed {
                // The narrower the bundle, the smaller the features that are worth a cut.
                corner = sheets.tallest_corner(&closers.facets, shut.width / 8.0);
            }
            self.effort += sheets.effort;
            if is_sealed {
                return Vec::new();
            }
        }

        let mut ends = closers
            .blocks
            .iter()
            .flat_map(|block| sides_of(block, plane));
        let corner = ends.find(|&end| bundle.is_parted_by(end, 0.0)).or(corner);
        let finest = FINEST_AMONG_MESHES * 2.0 * self.to.radius;
        if corner.is_none() && !closers.facets.is_empty() && shut.width < finest {
            return Vec::new();
        }
        let (at, margin) = corner.map_or((shut.widest_at, 0.0), |corner| (corner, GRAZE));
        let parts = Hand::BOTH.map(|hand| bundle.clone().leaving(at, hand, margin));
        parts.into_iter().flatten().collect()
    }

    /// The most that any plane of a bundle cuts of each body, and the bundle's width there.
    fn utmost(&self, bundle: &Bundle, plane: Line) -> Option<([Panel; 2], [Span; 2])> {
        let lanes = [self.from, self.to].map(|body| {
            let middle = relative_to(plane, body.centre).x;
            let [back, front] =
                [-1.0, 1.0].map(|end| bundle.lane(plane, middle + end * body.radius));
            back.including(front.near).including(front.far)
        });
        let from = self.from.panel(plane, lanes[0])?;
        let to = self.to.panel(plane, lanes[1])?;
        Some(([from, to], lanes))
    }

    /// Whether the bodies at their largest are parted by what every plane cuts of the blocks.
    fn blocks_shut(&mut self, bundle: &Bundle, plane: Line, [from, to]: [Panel; 2]) -> bool {
        self.effort += self.obstacles.blocks.len() / 8;
        let mut gaps = Gaps::between(from, to);
        let blocks = self.obstacles.blocks.iter();
        for block in blocks.filter(|block| block.crossing(plane).is_some()) {
            if gaps.are_shut() {
                break;
            }
            if let Some(core) = core(block, bundle, plane) {
                gaps.close(&core);
            }
            // A thin block that stands askew has no core, but every plane still crosses it.
            let [left, right] = sides_of(block, plane);
            if bundle.leaves(left, Hand::Left, 0.0) && bundle.leaves(right, Hand::Right, 0.0) {
                let crossing = |line: Line| {
                    let [to_left, to_right] = [left, right].map(|end| relative_to(line, end).y);
                    let share = to_left / (to_left - to_right).max(f64::EPSILON);
                    relative_to(plane, left.lerp(right, share)).x
                };
                let top = block.top_at(left).min(block.top_at(right));
                let span = Span::of(bundle.outermost().map(crossing));
                gaps.close_somewhere(span, block.bottom, top);
            }
        }
        gaps.are_shut()
    }
}

/// The corners of a block that are furthest to the left of a plane, and to its right.
fn sides_of(block: &Block, plane: Line) -> [DVec2; 2] {
    Hand::BOTH.map(|hand| furthest(&block.plan, plane.along.perp() * hand.sign()))
}

/// What all the planes of a bundle cut of a block, in the distances of its middle plane.
fn core(block: &Block, bundle: &Bundle, plane: Line) -> Option<[DVec2; 4]> {
    let mut shared = Span::around_zero(f64::INFINITY);
    for line in bundle.outermost() {
        let own = span_in_lane(&block.plan, line, Span::at(0.0))?;
        shared.near = shared.near.max(relative_to(plane, line.at(own.near)).x);
        shared.far = shared.far.min(relative_to(plane, line.at(own.far)).x);
    }
    let lowest_top = |distance: f64| {
        let lane = bundle.lane(plane, distance);
        let top = |aside: f64| block.top_at(plane.at(distance) + plane.along.perp() * aside);
        top(lane.near).min(top(lane.far))
    };
    let tops = [shared.near, shared.far].map(lowest_top);
    (shared.near <= shared.far).then(|| block.section_between(shared, tops))
}

impl Shut<'_> {
    /// Wide bundles come first, and those with a line that was refused sooner than others.
    fn promise(&self) -> f64 {
        self.width * if self.closers.was_refused { 4.0 } else { 1.0 }
    }
}

impl Ord for Shut<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.promise().total_cmp(&other.promise())
    }
}

impl PartialOrd for Shut<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shut<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Shut<'_> {}
