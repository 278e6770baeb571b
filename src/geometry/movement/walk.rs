//! Lays one leg over the surfaces for a model on foot.
//!
//! The leg's upright plane cuts each solid in a span. The spans' ends divide the leg into reaches
//! in which the floors do not change, and the model takes one floor in each: the one it is on or
//! comes down to, or failing that one it climbs to. The first way that arrives unobstructed counts.
//!
//! A base overlaps the face that it climbs. A flat face is all that lies behind its plane. A rough
//! one, such as a jagged edge, juts out in front of that plane too, and a way by one counts only if
//! the leg has no way by flat faces.

use std::ops::{Range, RangeInclusive};

use super::cracks::{Order, PLANK};
use super::track::{Laid, Step, Way};
use super::{Ground, LEVEL, Obstacle, SEAM, STEP};
use crate::geometry::outline::{Crossing, Line};
use crate::geometry::solid::{Corridor, Solid, Top};
use crate::geometry::{CONTACT, DVec2, DVec3};

/// How many base radii before a climb the base may already touch the face, when it comes at a
/// slant.
const LONGEST_APPROACH: f64 = 4.0;

/// How many base radii before a climb the base may already touch what juts out of a rough face.
const ROUGH_APPROACH: f64 = 2.0;

pub fn lay(ground: &Ground, order: Order, from: DVec3, to: DVec3) -> Result<Laid, Obstacle> {
    if ground.is_open(from, to) {
        Ok(Laid::in_the_open(from, to))
    } else {
        Section::new(ground, order, from, to).search()
    }
}

/// A solid that the centre of the base passes over, under or through.
struct Span<'a> {
    solid: &'a Solid,
    crossing: Crossing,
}

impl Span<'_> {
    fn covers(&self, distance: f64) -> bool {
        (self.crossing.enter..=self.crossing.exit).contains(&distance)
    }
}

/// The top of the span with this index, or the table.
type Floor = Option<usize>;

/// A face being climbed or dropped from. What lies behind it does not obstruct while the model is
/// `during` these distances.
struct Face {
    point: DVec3,
    normal: DVec3,
    during: RangeInclusive<f64>,
    /// The distances between which the base may also overlap whatever it would clear at the face's
    /// top.
    close_by: RangeInclusive<f64>,
    top: f64,
    /// Whether the leg goes up it.
    rises: bool,
}

/// The kind of faces that a way must count on for the base to fit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Faces {
    Flat,
    Rough,
}

/// A solid over the model's head where it goes up or down a face, and not behind that face's plane.
struct Overhang<'a> {
    solid: &'a Solid,
    /// The distances between which the base passes under it.
    passed: (f64, f64),
    distance: f64,
}

/// What [`Section::trace`] has gathered so far.
struct Trace<'a> {
    laid: Laid,
    faces: Vec<Face>,
    overhangs: Vec<Overhang<'a>>,
}

impl Face {
    fn includes(&self, solid: &Solid) -> bool {
        solid
            .top_corners()
            .all(|corner| self.normal.dot(corner - self.point) <= STEP + CONTACT)
    }
}

/// A part of a leg between two cuts.
struct Part {
    /// Where [`Section::covering`] lists the spans over or under it.
    covering: Range<usize>,
    /// Where [`Section::floors`] lists its floors.
    floors: Range<usize>,
}

/// The terrain along one leg.
struct Section<'a> {
    ground: &'a Ground,
    from: DVec3,
    to: DVec3,
    line: Line,
    /// The solids and planks that may be under the base somewhere.
    nearby: Vec<&'a Solid>,
    spans: Vec<Span<'a>>,
    /// The solids that some part of the base passes, and between which distances.
    grazed: Vec<(&'a Solid, (f64, f64))>,
    /// Where each reach begins, and the last ends.
    cuts: Vec<f64>,
    /// One part for each reach.
    parts: Vec<Part>,
    covering: Vec<usize>,
    floors: Vec<Floor>,
}

impl<'a> Section<'a> {
    fn new(ground: &'a Ground, order: Order, from: DVec3, to: DVec3) -> Self {
        let start = from.truncate();
        let end = to.truncate();
        let line = Line::between(start, end);
        let length = start.distance(end);
        let radius = ground.radius - CONTACT;
        let nearby = ground.solids.along_in(order, start, end, radius);
        let mut spans = Vec::with_capacity(nearby.len());
        let mut grazed = Vec::with_capacity(nearby.len());
        let centre_line = Corridor::new(start, end, 0.0);
        for &solid in &nearby {
            let may_be_crossed = centre_line.may_hold(&solid.outline);
            if solid.piece == PLANK && !may_be_crossed {
                continue;
            }
            let Some((first, last)) = solid.outline.graze(line, radius) else {
                continue;
            };
            if first >= length || last <= 0.0 {
                continue;
            }
            if solid.piece != PLANK {
                grazed.push((solid, (first, last)));
            }
            if may_be_crossed
                && let Some(crossing) = solid.outline.cross(line, SEAM)
                && crossing.enter <= length
                && crossing.exit >= 0.0
            {
                spans.push(Span { solid, crossing });
            }
        }
        let mut section = Self {
            ground,
            from,
            to,
            line,
            nearby,
            spans,
            grazed,
            cuts: Vec::new(),
            parts: Vec::new(),
            covering: Vec::with_capacity(32),
            floors: Vec::with_capacity(16),
        };
        section.cuts = section.find_cuts(length);
        section.parts.reserve(section.cuts.len());
        for reach in 0..section.cuts.len() - 1 {
            section.add_part(reach);
        }
        section
    }

    /// Lists the spans and the floors of the next reach.
    fn add_part(&mut self, reach: usize) {
        let middle = self.middle(reach);
        let first_span = self.covering.len();
        for (index, span) in self.spans.iter().enumerate() {
            if span.covers(middle) {
                self.covering.push(index);
            }
        }
        let covering = first_span..self.covering.len();
        let first_floor = self.floors.len();
        self.parts.push(Part {
            covering: covering.clone(),
            floors: first_floor..first_floor,
        });
        let tops = self.covering[covering].iter().copied().map(Some);
        for floor in [None].into_iter().chain(tops) {
            let z = self.height(floor, middle);
            if self.free(reach, middle, z, z) {
                self.floors.push(floor);
            }
        }
        self.parts[reach].floors.end = self.floors.len();
    }

    /// The first and last reach have no length, so that a leg may begin or end right on an edge.
    fn find_cuts(&self, length: f64) -> Vec<f64> {
        let mut cuts = Vec::with_capacity(2 * self.spans.len() + 8);
        for span in &self.spans {
            cuts.extend([span.crossing.enter, span.crossing.exit]);
        }
        // The floor may also change where a slope meets another top.
        for (i, slope) in self.spans.iter().enumerate() {
            if slope.solid.top.slope == DVec2::ZERO {
                continue;
            }
            for (j, other) in self.spans.iter().enumerate() {
                if other.crossing.exit < slope.crossing.enter
                    || other.crossing.enter > slope.crossing.exit
                {
                    continue;
                }
                let gap =
                    |distance| self.height(Some(i), distance) - self.height(Some(j), distance);
                let meeting = gap(0.0) / (gap(0.0) - gap(1.0));
                if slope.covers(meeting) && other.covers(meeting) {
                    cuts.push(meeting);
                }
            }
        }
        cuts.retain(|&cut| cut > CONTACT && cut < length - CONTACT);
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup_by(|next, kept| *next - *kept < CONTACT);
        cuts.extend([length, length, 0.0, 0.0]);
        cuts.rotate_right(2);
        cuts
    }

    fn search(&self) -> Result<Laid, Obstacle> {
        let reaches = self.cuts.len() - 1;
        let start = self
            .floors(0)
            .find(|&floor| (self.height(floor, 0.0) - self.from.z).abs() <= LEVEL);
        let mut open = vec![(0, start.ok_or(Obstacle::MidAir)?)];
        let mut way: Vec<Floor> = Vec::with_capacity(reaches);
        let mut first_obstacle = None;
        let mut by_rough_faces = None;
        // Each storey doubles the ways to try, so give up after a fair number.
        for _ in 0..reaches * 16 {
            let Some((reach, floor)) = open.pop() else {
                break;
            };
            way.truncate(reach);
            way.push(floor);
            if reach + 1 < reaches {
                self.push_onward(reach + 1, floor, &mut open);
            } else if (self.height(floor, self.cuts[reaches]) - self.to.z).abs() <= LEVEL {
                match self.trace(&way) {
                    Ok(laid) if laid.by_rough_face => {
                        by_rough_faces = by_rough_faces.or(Some(laid))
                    }
                    Ok(laid) => return Ok(laid),
                    Err(obstacle) => first_obstacle = first_obstacle.or(Some(obstacle)),
                }
            }
        }
        by_rough_faces.ok_or(first_obstacle.unwrap_or(Obstacle::NoWay))
    }

    fn top(&self, floor: Floor) -> Top {
        floor.map_or(Top::flat(0.0), |span| self.spans[span].solid.top)
    }

    fn height(&self, floor: Floor, distance: f64) -> f64 {
        self.top(floor).at(self.line.at(distance))
    }

    fn point(&self, floor: Floor, distance: f64) -> DVec3 {
        self.line.at(distance).extend(self.height(floor, distance))
    }

    fn middle(&self, reach: usize) -> f64 {
        (self.cuts[reach] + self.cuts[reach + 1]) / 2.0
    }

    /// Whether the model's centre line is free in a reach while it goes between two heights.
    fn free(&self, reach: usize, at: f64, low: f64, high: f64) -> bool {
        let point = self.line.at(at);
        let head = high + self.ground.height() - CONTACT;
        let covering = &self.covering[self.parts[reach].covering.clone()];
        !covering.iter().any(|&span| {
            let solid = self.spans[span].solid;
            solid.bottom < head && solid.top.at(point) > low + LEVEL
        })
    }

    fn floors(&self, reach: usize) -> impl Iterator<Item = Floor> {
        self.floors[self.parts[reach].floors.clone()]
            .iter()
            .copied()
    }

    /// Adds the floors of a reach that can be got to from `floor`, so that the lowest is tried
    /// first.
    fn push_onward(&self, reach: usize, floor: Floor, open: &mut Vec<(usize, Floor)>) {
        let cut = self.cuts[reach];
        let z = self.height(floor, cut);
        let first = open.len();
        for next in self.floors(reach) {
            let next_z = self.height(next, cut);
            let is_reachable = if next_z > z + LEVEL {
                self.free(reach - 1, cut, z, next_z) && self.climbable(cut, z, next_z)
            } else {
                self.free(reach, cut, next_z, z)
            };
            if is_reachable {
                open.push((reach, next));
            }
        }

        let height = |&(_, floor): &(usize, Floor)| self.height(floor, cut);
        open[first..].sort_by(|a, b| height(b).total_cmp(&height(a)));
        // Tops that are level with each other are one floor.
        let mut index = first + 1;
        while index < open.len() {
            if height(&open[index - 1]) - height(&open[index]) <= LEVEL {
                open.remove(index);
            } else {
                index += 1;
            }
        }
    }

    /// Whether there is terrain to hold on to all the way, with no gap taller than the model.
    fn climbable(&self, distance: f64, low: f64, high: f64) -> bool {
        let at = self.line.at(distance);
        let stride = self.ground.height();
        let sheer = |span: &Span| {
            span.solid.bottom <= low + stride && span.solid.top.at(at) >= high - LEVEL
        };
        let touching = |span: &&Span| {
            (span.crossing.enter - CONTACT..=span.crossing.exit + CONTACT).contains(&distance)
        };
        if self.spans.iter().filter(touching).any(sheer) {
            return true;
        }

        let grip = self.ground.radius + STEP;
        let mut holds: Vec<(f64, f64)> = self
            .ground
            .solids
            .near(at, grip)
            .into_iter()
            .filter_map(|solid| Some((solid.bottom, solid.highest_within(at, grip)?)))
            .collect();
        holds.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let mut reached = low;
        for (bottom, top) in holds {
            if bottom <= reached + stride {
                reached = reached.max(top);
            }
        }
        reached >= high - LEVEL
    }

    /// Turns a floor for each reach into a line, if the whole base fits all along it.
    fn trace(&self, way: &[Floor]) -> Result<Laid, Obstacle> {
        let laid = Laid {
            from: self.from,
            steps: Vec::new(),
            by_rough_face: false,
            passed: self.grazed.len(),
        };
        let mut trace = Trace {
            laid,
            faces: Vec::new(),
            overhangs: Vec::new(),
        };
        let mut runs = Vec::new();
        let mut first = 0;
        for run in way.chunk_by(|a, b| a == b) {
            let floor = run[0];
            let begin = self.cuts[first];
            let end = self.cuts[first + run.len()];
            if first > 0 {
                self.change_floor(way, first, &mut trace)?;
            }
            let top = self.top(floor);
            if top.is_steep() {
                let from = self.point(floor, begin);
                let to = self.point(floor, end);
                trace.faces.push(Face {
                    point: from,
                    normal: top.normal(),
                    during: begin - self.approach()..=end + self.approach(),
                    close_by: self.close_by(begin, end, to.z > from.z),
                    top: from.z.max(to.z),
                    rises: to.z > from.z,
                });
            }
            if end > begin {
                trace.laid.steps.push(Step {
                    to: self.point(floor, end),
                    way: if top.is_steep() {
                        Way::Face
                    } else {
                        Way::Floor
                    },
                });
            }
            runs.push((floor, begin, end));
            first += run.len();
        }

        let mut needed = Faces::Flat;
        for overhang in &trace.overhangs {
            needed = needed.max(self.check_overhang(overhang, &trace.faces)?);
        }
        for &(floor, begin, end) in &runs {
            needed = needed.max(self.check_run(floor, begin, end, &trace.faces)?);
        }
        merge_straight(&mut trace.laid);
        Ok(Laid {
            by_rough_face: needed == Faces::Rough,
            ..trace.laid
        })
    }

    /// A climb between two distances, and the ground at its foot that a rough face may jut out
    /// over.
    fn close_by(&self, begin: f64, end: f64, up: bool) -> RangeInclusive<f64> {
        let approach = self.ground.radius * ROUGH_APPROACH;
        if up {
            begin - approach..=end + CONTACT
        } else {
            begin - CONTACT..=end + approach
        }
    }

    /// Whether a solid that the base overlaps at a distance is part of a rough face. The model
    /// could as well climb there and pass over the solid, at the same cost.
    fn juts_out(&self, face: &Face, solid: &Solid, distance: f64) -> bool {
        face.close_by.contains(&distance)
            && !self
                .ground
                .obstructs(&self.nearby, solid, self.line.at(distance).extend(face.top))
    }

    /// An overhang is part of a rough face only if the base first comes under it close by. One that
    /// reaches further out is a ceiling, and a hatch in that must be wide enough for the base.
    fn check_overhang(&self, overhang: &Overhang, faces: &[Face]) -> Result<Faces, Obstacle> {
        let (first, last) = overhang.passed;
        let is_part_of = |face: &Face| {
            let outermost = if face.rises { first } else { last };
            face.close_by.contains(&outermost)
                && self.juts_out(face, overhang.solid, overhang.distance)
        };
        if faces.iter().any(is_part_of) {
            Ok(Faces::Rough)
        } else {
            Err(Obstacle::Piece(overhang.solid.piece))
        }
    }

    fn approach(&self) -> f64 {
        self.ground.radius * LONGEST_APPROACH
    }

    /// Whether the step at the start of a reach is one of a flight that rises at more than 45°.
    fn in_steep_flight(&self, way: &[Floor], reach: usize, up: bool) -> bool {
        let distance = self.cuts[reach];
        let (foot, above) = if up {
            (reach - 1, reach..way.len())
        } else {
            (reach, 0..reach)
        };
        let foot = self.height(way[foot], distance);
        above.into_iter().any(|tread| {
            let edge = self.cuts[tread + usize::from(!up)];
            let run = (edge - distance).abs();
            run < self.ground.radius && self.height(way[tread], edge) - foot > STEP + CONTACT + run
        })
    }

    /// Goes onto the floor of a reach from that of the one before.
    fn change_floor(
        &self,
        way: &[Floor],
        reach: usize,
        trace: &mut Trace<'a>,
    ) -> Result<(), Obstacle> {
        let before = way[reach - 1];
        let after = way[reach];
        let distance = self.cuts[reach];
        let from = self.point(before, distance);
        let to = self.point(after, distance);
        let low = from.z.min(to.z);
        let high = from.z.max(to.z);
        let up = to.z > from.z;
        if high - low <= LEVEL {
            return Ok(());
        }
        if high - low <= STEP + CONTACT && !self.in_steep_flight(way, reach, up) {
            let way = if up {
                Way::Floor
            } else {
                Way::Ledge { climbable: true }
            };
            trace.laid.steps.push(Step { to, way });
            return Ok(());
        }

        let upper = if up { after } else { before };
        let crossing = &self.spans[upper.ok_or(Obstacle::NoWay)?].crossing;
        // The face stops counting just short of the edge: on top, the model must fit as anywhere.
        let (normal, during) = if up {
            (crossing.enter_normal, distance - self.approach()..=distance)
        } else {
            (crossing.exit_normal, distance..=distance + self.approach())
        };
        let close_by = self.close_by(distance, distance, up);
        let face = Face {
            point: from,
            normal: normal.extend(0.0),
            during,
            close_by,
            top: high,
            rises: up,
        };
        let shaft = low + self.ground.height() - CONTACT..high + self.ground.height() - CONTACT;
        for &(solid, (first, last)) in &self.grazed {
            if (first..=last).contains(&distance)
                && shaft.contains(&solid.bottom)
                && !face.includes(solid)
            {
                trace.overhangs.push(Overhang {
                    solid,
                    passed: (first, last),
                    distance,
                });
            }
        }
        trace.faces.push(face);
        let way = if up || high - low <= STEP + CONTACT {
            Way::Face
        } else {
            Way::Ledge {
                climbable: self.climbable(distance, low, high),
            }
        };
        trace.laid.steps.push(Step { to, way });
        Ok(())
    }

    /// Whether the base clears everything but the faces while it is on one floor.
    fn check_run(
        &self,
        floor: Floor,
        begin: f64,
        end: f64,
        faces: &[Face],
    ) -> Result<Faces, Obstacle> {
        const SPACING: f64 = 0.125;
        let mut needed = Faces::Flat;
        for &(solid, (first, last)) in &self.grazed {
            let first = first.max(begin);
            let last = last.min(end);
            let heights = [self.height(floor, first), self.height(floor, last)];
            if first > last
                || solid.peak <= heights[0].min(heights[1]) + STEP + CONTACT
                || solid.bottom >= heights[0].max(heights[1]) + self.ground.height() - CONTACT
                || floor.is_some_and(|span| std::ptr::eq(self.spans[span].solid, solid))
            {
                continue;
            }
            let excuses: Vec<(f64, f64)> = faces
                .iter()
                .filter(|face| {
                    *face.during.start() <= last
                        && *face.during.end() >= first
                        && face.includes(solid)
                })
                .map(|face| (*face.during.start(), *face.during.end()))
                .collect();
            let samples = ((last - first) / SPACING).ceil().max(2.0) as usize;
            for sample in 0..=samples {
                let distance = first + (last - first) * sample as f64 / samples as f64;
                if excuses
                    .iter()
                    .any(|(from, to)| (from - 1e-9..=to + 1e-9).contains(&distance))
                    || !self
                        .ground
                        .obstructs(&self.nearby, solid, self.point(floor, distance))
                {
                    continue;
                }
                if !faces
                    .iter()
                    .any(|face| self.juts_out(face, solid, distance))
                {
                    return Err(Obstacle::Piece(solid.piece));
                }
                needed = Faces::Rough;
            }
        }
        Ok(needed)
    }
}

/// Joins pieces that run on in one straight line over a seam.
fn merge_straight(laid: &mut Laid) {
    let mut corner = laid.from;
    laid.steps.dedup_by(|next, kept| {
        let before = kept.to - corner;
        let after = next.to - kept.to;
        let straight = next.way == kept.way
            && before.dot(after) > 0.0
            && before.cross(after).length_squared()
                < 1e-12 * before.length_squared() * after.length_squared();
        if straight {
            kept.to = next.to;
        } else {
            corner = kept.to;
        }
        straight
    });
}
