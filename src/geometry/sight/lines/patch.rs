//! The search for a square on the target, all of which is seen from one point.
//!
//! The lines to a square fill a pyramid. That is free if its middle line misses the obstacles once
//! they have swollen by the pyramid's size, which grows from the shooter to the target. The usual
//! search runs among blocks that are swollen by no more than that, and each line that it finds is
//! then checked with the real pyramid.

use super::gaps::{Gaps, Panel};
use super::obstacles::{Block, Obstacles};
use super::prism::{Prism, Span, relative_to, span_in_lane};
use super::shaft::{Shaft, part_inside};
use super::{Sightline, search};
use crate::geometry::solid::Top;
use crate::geometry::{DVec2, DVec3, Line, clip, convex_hull, sides};

/// The square is upright, has sides of `side` inches, and is at right angles to `axis`.
pub fn find(
    from: &Prism,
    to: &Prism,
    obstacles: &Obstacles,
    axis: DVec2,
    side: f64,
    effort: usize,
) -> Option<Sightline> {
    let square = Square {
        axis: Line {
            from: from.centre,
            along: axis,
        },
        half: side / 2.0,
    };
    let middles = square.room_in(to)?;
    let reach = Span {
        near: from.span(square.axis).far,
        far: middles.span(square.axis).far,
    };
    let mut swollen = obstacles.clone();
    if reach.length() > side {
        let blocks = obstacles.blocks.iter();
        let grown = blocks.filter_map(|block| square.swell(block, reach));
        swollen.blocks.splice(0..0, grown);
    }

    search::find(from, &middles, &swollen, effort, |plane, _| {
        let starts = span_in_lane(&from.plan, plane, Span::at(0.0))?;
        let ends = span_in_lane(&middles.plan, plane, Span::at(0.0))?;
        let mut tries = [starts.far, starts.near].into_iter().flat_map(|start| {
            [ends.near, ends.far, ends.middle()].map(|end| [plane.at(start), plane.at(end)])
        });
        tries.find_map(|places| square.seen_between(places, [from, &middles], obstacles))
    })
}

struct Square {
    axis: Line,
    /// Half its side.
    half: f64,
}

impl Square {
    /// From its middle to its left side.
    fn leftwards(&self) -> DVec2 {
        self.axis.along.perp() * self.half
    }

    /// Where its middle can be, with all of it inside a body.
    fn room_in(&self, body: &Prism) -> Option<Prism> {
        let mut plan = body.plan.clone();
        for (from, to) in sides(&body.plan) {
            let inwards = (to - from).perp();
            let margin = inwards.dot(self.leftwards()).abs();
            plan = clip(&plan, |at| inwards.dot(at - from) - margin);
        }
        let room = Prism {
            foot: body.foot + self.half,
            head: body.head - self.half,
            ..body.on(plan)?
        };
        (room.foot < room.head).then_some(room)
    }

    /// A block as the middle of the thinnest pyramid meets it, which has its tip at `reach.near`
    /// and its square at `reach.far`.
    fn swell(&self, block: &Block, reach: Span) -> Option<Block> {
        let share = |at: DVec2| (relative_to(self.axis, at).x - reach.near) / reach.length();
        let part = clip(&clip(&block.plan, share), |at| 1.0 - share(at));
        let least_share = part.iter().map(|&at| share(at)).reduce(f64::min)?;
        let moved = |&at: &DVec2| [-1.0, 1.0].map(|side| at + self.leftwards() * share(at) * side);

        // A top that slopes sideways must not rise further where the block has grown wider.
        let lift = self.half - block.top.slope.dot(self.leftwards()).abs();
        let tip = self.axis.at(reach.near);
        let slope = block.top.slope + self.axis.along * lift / reach.length();
        Some(Block {
            plan: convex_hull(part.iter().flat_map(moved).collect()),
            bottom: block.bottom - self.half * least_share,
            top: Top::through(tip.extend(block.top.at(tip)), slope),
            blocker: block.blocker,
        })
    }

    /// The middle line of a free pyramid, whose tip and square are at two places in plan and within
    /// the heights of two bodies.
    fn seen_between(
        &self,
        [tip, middle]: [DVec2; 2],
        bodies: [&Prism; 2],
        obstacles: &Obstacles,
    ) -> Option<Sightline> {
        let depth = self.axis.along.dot(middle - tip);
        let line = Line {
            from: tip,
            along: self.axis.along * depth.signum(),
        };
        let DVec2 { x: depth, y: aside } = relative_to(line, middle);
        if depth < 1e-3 {
            return None;
        }
        let panel = |body: &Prism, distance: f64, margin: f64| Panel {
            span: Span::at(distance),
            foot: body.foot - margin,
            head: body.head + margin,
        };
        let [shooter, middles] = bodies;
        let wedge = Shaft::along(
            line,
            [panel(shooter, 0.0, 0.0), panel(middles, depth, self.half)],
            [
                Span::at(0.0),
                Span::of([aside - self.half, aside + self.half]),
            ],
        )
        .bounds();

        // Seen from the side, the pyramid is a triangle, and all that is in the wedge can meet it.
        let mut gaps = Gaps::between(panel(shooter, 0.0, 0.0), panel(middles, depth, 0.0));
        let mut is_shut_by = |face: &[DVec3]| {
            let swollen = |at: &DVec3| {
                let distance = relative_to(line, at.truncate()).x.clamp(0.0, depth);
                [-1.0, 1.0]
                    .map(|side| DVec2::new(distance, at.z + side * self.half * distance / depth))
            };
            let section: Vec<DVec2> = part_inside(face, &wedge).iter().flat_map(swollen).collect();
            !section.is_empty() && gaps.close(&section) && gaps.are_shut()
        };
        let mut faces = obstacles.blocks.iter().flat_map(Block::faces);
        let meshes = obstacles.meshes.iter();
        let mut triangles = meshes.flat_map(|mesh| mesh.triangles_within(wedge));
        if faces.any(|face| is_shut_by(&face)) || triangles.any(|face| is_shut_by(&face)) {
            return None;
        }
        let [start, end] = gaps.widest()?;
        Some(Sightline {
            from: tip.extend(start.y),
            to: middle.extend(end.y),
        })
    }
}
