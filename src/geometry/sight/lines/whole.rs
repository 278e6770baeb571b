//! The search for a point of the shooter that sees all of the target.
//!
//! The lines from a point to a convex body fill a convex cone. The points whose cones meet one
//! convex obstacle are a convex set too, so an obstacle that meets the cones of a box's corners
//! rules out the whole box. The search halves the shooter's body until a point is found or every
//! part is ruled out.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::iter::once_with;
use std::rc::Rc;

use super::obstacles::{Block, Obstacles};
use super::prism::{Prism, Span, furthest, relative_to, span_in_lane};
use super::search;
use super::shaft::{Shaft, part_inside};
use crate::geometry::mesh::{HalfSpace, PlacedMesh};
use crate::geometry::sight::Blocker;
use crate::geometry::{DVec2, DVec3, Line, clip, sides};

/// A part that is no larger than this, in inches, is judged by one point.
const SMALLEST: f64 = 0.003;

/// A starting point with free lines to all of `to`, or else what stood in the way. The search gives
/// up after so many parts.
pub fn find(
    from: &Prism,
    to: &Prism,
    obstacles: &Obstacles,
    most_parts: usize,
) -> Result<DVec3, Vec<Blocker>> {
    let axis = Line::between(from.centre, to.centre);
    let view = View::new(to, obstacles);
    let mut blockers = Vec::new();
    let mut parts = VecDeque::from([from.clone()]);
    let through_a_hole = once_with(|| start_of_a_line(from, to, obstacles)).flatten();
    let mut promising = outermost_points(from, axis)
        .into_iter()
        .chain(through_a_hole);
    for _ in 0..most_parts {
        let Some(part) = parts.pop_front() else { break };
        let eye = nearest_to(to.middle(), from, centre_of(&part));
        let Some(screen) = view.screen_from(eye) else {
            return Ok(eye);
        };
        let blocker = screen.blocker;
        let ruled_out_by = view.screen_of_all(screen, &box_around(&part, axis));
        let blocker = ruled_out_by.unwrap_or(blocker);
        if !blockers.contains(&blocker) {
            blockers.push(blocker);
        }
        if ruled_out_by.is_some() {
            continue;
        }
        // The best view is usually had from an edge of the body or through a hole in the terrain, and
        // halving is slow to come to either.
        if let Some(eye) = promising.find(|&eye| view.screen_from(eye).is_none()) {
            return Ok(eye);
        }
        let halves = halves(&part, axis).into_iter();
        parts.extend(halves.filter(|half| is_in_front(half, from, to.middle())));
    }
    Err(blockers)
}

/// A convex obstacle.
#[derive(Clone)]
struct Screen {
    faces: Rc<Vec<Vec<DVec3>>>,
    blocker: Blocker,
}

impl Screen {
    fn meets(&self, cone: &[HalfSpace]) -> bool {
        let mut faces = self.faces.iter();
        faces.any(|face| !part_inside(face, cone).is_empty())
    }
}

/// A target, and what may hide it.
struct View<'a> {
    /// A coarser prism inside the target, and the target. What hides part of the first hides part of
    /// the second, and is much quicker to find.
    targets: [Cow<'a, Prism>; 2],
    blocks: Vec<Screen>,
    meshes: &'a [&'a PlacedMesh],
}

impl<'a> View<'a> {
    fn new(target: &'a Prism, obstacles: &'a Obstacles) -> Self {
        const COARSE_CORNERS: usize = 8;
        let every = target.plan.len().div_ceil(COARSE_CORNERS);
        let coarse = Prism {
            plan: target.plan.iter().copied().step_by(every).collect(),
            ..*target
        };
        let screen = |block: &Block| Screen {
            faces: Rc::new(block.faces()),
            blocker: block.blocker,
        };
        Self {
            targets: [Cow::Owned(coarse), Cow::Borrowed(target)],
            blocks: obstacles.blocks.iter().map(screen).collect(),
            meshes: &obstacles.meshes,
        }
    }

    /// Something that hides part of the target from a point.
    fn screen_from(&self, eye: DVec3) -> Option<Screen> {
        if self.blocks.is_empty() && self.meshes.is_empty() {
            return None;
        }
        self.targets.iter().find_map(|target| {
            let cone = cone(eye, target);
            let block = self.blocks.iter().find(|block| block.meets(&cone));
            block
                .cloned()
                .or_else(|| self.triangle_in(&cone, eye, target))
        })
    }

    fn triangle_in(&self, cone: &[HalfSpace], eye: DVec3, target: &Prism) -> Option<Screen> {
        let bounds = Shaft::between(&Prism::point(eye), target).bounds();
        self.meshes.iter().find_map(|mesh| {
            let mut triangles = mesh.triangles_within(bounds);
            let triangle = triangles.find(|triangle| !part_inside(triangle, cone).is_empty())?;
            Some(Screen {
                faces: Rc::new(vec![triangle.into()]),
                blocker: Blocker::Piece(mesh.piece),
            })
        })
    }

    /// One obstacle that hides part of the target from all of some points. If a point gets past the
    /// first that is tried, whatever is in that point's way is tried next.
    fn screen_of_all(&self, first: Screen, eyes: &[DVec3]) -> Option<Blocker> {
        const TRIES: usize = 3;
        let mut screen = first;
        for _ in 0..TRIES {
            let gets_past = |&&eye: &&DVec3| {
                !self
                    .targets
                    .iter()
                    .any(|target| screen.meets(&cone(eye, target)))
            };
            match eyes.iter().find(gets_past) {
                Some(&eye) => screen = self.screen_from(eye)?,
                None => return Some(screen.blocker),
            }
        }
        None
    }
}

/// The convex hull of a point and a body: the body's faces that are turned away from the point, and
/// a face from the point to each edge of the body's outline.
fn cone(eye: DVec3, body: &Prism) -> Vec<HalfSpace> {
    let inside = body.middle();
    let through_edge = |from: DVec3, to: DVec3| {
        let normal = (from - eye).cross(to - eye);
        HalfSpace::through(eye, normal * normal.dot(inside - eye).signum())
    };
    let lids = [(body.head, -1.0), (body.foot, 1.0)]
        .map(|(height, up)| (height, HalfSpace::through(DVec3::Z * height, DVec3::Z * up)));
    let wall = |from: DVec2, to: DVec2| {
        HalfSpace::through(from.extend(0.0), (to - from).perp().extend(0.0))
    };

    let mut bounds = Vec::with_capacity(2 * body.plan.len());
    bounds.extend(
        lids.iter()
            .map(|&(_, lid)| lid)
            .filter(|lid| lid.holds(eye)),
    );
    let mut was_away = wall(body.plan[body.plan.len() - 1], body.plan[0]).holds(eye);
    for (from, to) in sides(&body.plan) {
        let is_away = wall(from, to).holds(eye);
        if is_away {
            bounds.push(wall(from, to));
        }
        if is_away != was_away {
            // The two sides of the cone leave out most, so they are tried first.
            bounds.insert(
                0,
                through_edge(from.extend(body.foot), from.extend(body.head)),
            );
        }
        for (height, lid) in lids {
            if is_away != lid.holds(eye) {
                bounds.push(through_edge(from.extend(height), to.extend(height)));
            }
        }
        was_away = is_away;
    }
    bounds
}

/// Where the way from a point of a body to a goal leaves the body. The cone from there lies inside
/// the cone from the point itself, so only such places need to be tried.
fn nearest_to(goal: DVec3, body: &Prism, point: DVec3) -> DVec3 {
    let way = goal - point;
    let line = Line::between(point.truncate(), goal.truncate());
    let ahead = span_in_lane(&body.plan, line, Span::at(0.0)).map_or(0.0, |span| span.far.max(0.0));
    let upwards = (if way.z > 0.0 { body.head } else { body.foot } - point.z).abs();
    // A share that is not a number, for a way that is level or upright, is passed over by `min`.
    let share = (ahead / way.truncate().length()).min(upwards / way.z.abs());
    point + way * share.min(1.0)
}

/// Whether a part of a body has any of the places that [`nearest_to`] gives.
fn is_in_front(part: &Prism, body: &Prism, goal: DVec3) -> bool {
    let is_on_a_lid = (part.head == body.head && goal.z > body.head)
        || (part.foot == body.foot && goal.z < body.foot);
    let is_on_the_rim = |&corner: &DVec2| {
        let line = Line::between(corner, goal.truncate());
        span_in_lane(&body.plan, line, Span::at(0.0)).is_none_or(|span| span.far < 1e-6)
    };
    is_on_a_lid || part.plan.iter().any(is_on_the_rim)
}

/// The front, the sides and the back of a body, at its head and at its foot.
fn outermost_points(body: &Prism, axis: Line) -> Vec<DVec3> {
    let ways = [
        axis.along,
        axis.along.perp(),
        -axis.along.perp(),
        -axis.along,
    ];
    let places = ways.map(|way| furthest(&body.plan, way));
    let at_height = |height: f64| places.map(|place| place.extend(height));
    [at_height(body.head), at_height(body.foot)].concat()
}

/// Where some line to the middle of the target starts.
fn start_of_a_line(from: &Prism, to: &Prism, obstacles: &Obstacles) -> Option<DVec3> {
    const EFFORT: usize = 1_500;
    let middle = Prism::point(to.middle());
    let line = search::find(from, &middle, obstacles, EFFORT, |_, line| Some(line))?;
    Some(line.from)
}

fn centre_of(part: &Prism) -> DVec3 {
    let plan = part.plan.iter().sum::<DVec2>() / part.plan.len() as f64;
    plan.extend(part.foot.midpoint(part.head))
}

/// How far a part reaches along the axis, and across it.
fn extents(part: &Prism, axis: Line) -> [Span; 2] {
    [0, 1].map(|way| Span::of(part.plan.iter().map(|&at| relative_to(axis, at)[way])))
}

fn box_around(part: &Prism, axis: Line) -> Vec<DVec3> {
    let [along, across] = extents(part, axis);
    let mut corners = Vec::new();
    for height in [part.head, part.foot] {
        for aside in [across.near, across.far] {
            for distance in [along.far, along.near] {
                corners.push((axis.at(distance) + axis.along.perp() * aside).extend(height));
            }
        }
    }
    corners
}

/// A part cut across its longest side, unless it is small enough already.
fn halves(part: &Prism, axis: Line) -> Vec<Prism> {
    let extents = extents(part, axis);
    let way = usize::from(extents[1].length() > extents[0].length());
    let height = part.head - part.foot;
    if height.max(extents[way].length()) <= SMALLEST {
        return Vec::new();
    }
    if height >= extents[way].length() {
        let waist = part.foot.midpoint(part.head);
        let upper = Prism {
            foot: waist,
            ..part.clone()
        };
        let lower = Prism {
            head: waist,
            ..part.clone()
        };
        return vec![upper, lower];
    }
    let half = |side: f64| {
        let beyond = |at: DVec2| (relative_to(axis, at)[way] - extents[way].middle()) * side;
        part.on(clip(&part.plan, beyond))
    };
    [1.0, -1.0].into_iter().filter_map(half).collect()
}
