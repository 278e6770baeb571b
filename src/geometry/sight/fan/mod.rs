//! The sweep behind every sight query.
//!
//! The target is cut into a fan of upright slices from the eye, with an extra cut at every corner
//! of what stands between. Within a slice each solid or triangle hides one range of elevation,
//! exactly, so the only approximation is the sum over the slices.

mod screens;

use parry3d::glamx::{DAffine3, DMat3};

use self::screens::{Detail, Screen};
use super::facets::{Facet, Facets};
use super::slice::{Bearings, Shadow, Slice, Slopes, TOUCHING, Tally, bearing_of, direction};
use super::tracer::{Space, Trace, further_cuts, trace};
use super::{Blocker, Scene, Silhouette};
use crate::geometry::mesh::{HalfSpace, PlacedMesh};
use crate::geometry::{DVec2, DVec3, Line, Rim};

/// At most half a turn of bearings, in which the target lies.
pub struct Fan<'a> {
    eye: DVec3,
    ahead: DVec2,
    /// How far ahead the target's centre is; negative for the half of it behind an eye above it.
    centre: f64,
    radius: f64,
    /// The target's outline on the table, unless it is the circle of that radius.
    rim: Option<Rim>,
    foot: f64,
    head: f64,
    /// The bearing of the target's left side.
    widest: f64,
    screens: Vec<Screen>,
    /// The meshes that may hide part of the target, the nearest first.
    meshes: Vec<&'a PlacedMesh>,
    /// For each edge, the vector whose product with a direction is the edge's nearness that way.
    edges: Vec<DVec2>,
    corners: Vec<f64>,
}

impl<'a> Fan<'a> {
    /// The fans that cover a target: usually one, and two if the eye is within it in plan.
    pub fn all(scene: Scene<'a>, eye: DVec3, target: Silhouette) -> impl Iterator<Item = Self> {
        let offset = target.centre - eye.truncate();
        let distance = offset.length();
        let ahead = offset.normalize_or(DVec2::X);
        let count = if distance > target.radius { 1 } else { 2 };
        let ways = [(ahead, distance), (-ahead, -distance)]
            .into_iter()
            .take(count);
        ways.map(move |(ahead, centre)| Self::new(scene, eye, &target, ahead, centre))
    }

    fn new(scene: Scene<'a>, eye: DVec3, target: &Silhouette, ahead: DVec2, centre: f64) -> Self {
        let sine = if centre > target.radius {
            target.radius / centre
        } else {
            1.0
        };
        let widest = sine / (1.0 + (1.0 - sine * sine).sqrt());
        let mut fan = Self {
            eye,
            ahead,
            centre,
            radius: target.radius,
            rim: Some(target.rim).filter(|rim| !rim.is_circle()),
            foot: target.foot - eye.z,
            head: target.head - eye.z,
            widest,
            screens: Vec::new(),
            meshes: Vec::new(),
            edges: Vec::new(),
            corners: Vec::new(),
        };
        if let Some(rim) = fan.rim {
            fan.fit_to(rim);
        }
        for solid in scene.solids_along(eye.truncate(), target.centre, target.radius) {
            fan.add(solid);
        }
        let meshes = scene.terrain.meshes().iter();
        let near = meshes.filter(|mesh| mesh.is_near(eye.truncate(), target.centre, target.radius));
        for mesh in near {
            if fan
                .bounds()
                .iter()
                .all(|bound| bound.meets(mesh.low, mesh.high))
            {
                fan.meshes.push(mesh);
            }
        }
        let away = |mesh: &PlacedMesh| ahead.dot(mesh.at().truncate());
        fan.meshes.sort_by(|a, b| away(a).total_cmp(&away(b)));
        fan
    }

    /// Cuts the fan at the corners of a target that is not round, and narrows it to the outermost.
    fn fit_to(&mut self, rim: Rim) {
        let corners = rim
            .corners()
            .into_iter()
            .map(|corner| self.local(corner - self.eye.truncate()));
        let bearings: Vec<f64> = corners
            .filter(|corner| corner.x > 0.0)
            .map(bearing_of)
            .collect();
        if self.centre > self.radius {
            self.widest = bearings
                .iter()
                .map(|bearing| bearing.abs())
                .fold(0.0, f64::max);
        }
        self.corners.extend(
            bearings
                .into_iter()
                .filter(|bearing| bearing.abs() < self.widest),
        );
    }

    /// Whether the fan covers all of the target, and nothing at all stands in it.
    pub fn is_open(&self) -> bool {
        self.centre > self.radius && self.screens.is_empty() && self.meshes.is_empty()
    }

    /// The triangles that may hide part of the target.
    pub fn facets(&self) -> Facets {
        self.facets_of(&self.meshes)
    }

    /// The triangles of some meshes that reach into the fan, as far as the target's back.
    pub fn facets_of(&self, meshes: &[&PlacedMesh]) -> Facets {
        let mut facets = Vec::new();
        for mesh in meshes {
            let bounds = self.bounds();
            for triangle in mesh.triangles_within(bounds) {
                if bounds
                    .iter()
                    .all(|bound| triangle.iter().any(|&at| bound.holds(at)))
                {
                    let local = |at: DVec3| {
                        let offset = at - self.eye;
                        self.local(offset.truncate()).extend(offset.z)
                    };
                    facets.push(Facet::new(triangle.map(local), Blocker::Piece(mesh.piece)));
                }
            }
        }
        Facets::new(facets)
    }

    /// The space that the rays from the eye to the target pass through.
    fn bounds(&self) -> [HalfSpace; 5] {
        let through = |local: DVec3, normal: DVec3| {
            let turned = |vector: DVec3| vector.truncate().rotate(self.ahead).extend(vector.z);
            HalfSpace::through(self.eye + turned(local), turned(normal))
        };
        let front = self.centre - self.radius;
        let back = self.centre + self.radius;
        let [floor, ceiling] = if front > 0.0 {
            let lowest = (self.foot / front).min(self.foot / back);
            let highest = (self.head / front).max(self.head / back);
            [
                through(DVec3::ZERO, DVec3::new(-lowest, 0.0, 1.0)),
                through(DVec3::ZERO, DVec3::new(highest, 0.0, -1.0)),
            ]
        } else {
            [
                through(DVec3::Z * self.foot.min(0.0), DVec3::Z),
                through(DVec3::Z * self.head.max(0.0), DVec3::NEG_Z),
            ]
        };
        let left = direction(self.widest);
        [
            through(DVec3::ZERO, DVec3::new(left.y, -left.x, 0.0)),
            through(DVec3::ZERO, DVec3::new(left.y, left.x, 0.0)),
            floor,
            ceiling,
            through(DVec3::X * back, DVec3::NEG_X),
        ]
    }

    fn local(&self, offset: DVec2) -> DVec2 {
        DVec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset))
    }

    /// Adds the fan's whole area, and what is seen of it, to a tally.
    pub fn add_to(mut self, tally: &mut Tally) {
        let count = self.even_count();
        if self.meshes.is_empty() {
            return self.add_among_solids(count, tally);
        }

        // A slice that needs no further cut is not traced again.
        let (mut traces, further) = self.explore(count);
        let is_cut = |trace: &mut Trace| further.iter().any(|&cut| trace.slice.bearings.holds(cut));
        let coarse: Vec<Trace> = traces.extract_if(.., is_cut).collect();
        let mut fine = Vec::new();
        for slice in self.slices(count, further) {
            if coarse
                .iter()
                .any(|trace| trace.slice.bearings.holds(slice.bearing()))
            {
                fine.push(self.begin_trace(slice));
            }
        }
        trace(self.space(), &self.meshes, &mut fine, None);
        for trace in traces.iter().chain(&fine) {
            tally.add_gaps(&trace.slice, &trace.gaps);
        }
    }

    /// The same from a few slices, which are not cut again at the corners of meshes.
    pub fn add_roughly_to(mut self, tally: &mut Tally) {
        const SLICES: u32 = 3;
        if self.meshes.is_empty() {
            return self.add_among_solids(SLICES, tally);
        }
        let slices = self.slices(SLICES, Vec::new()).into_iter();
        let mut traces: Vec<Trace> = slices.map(|slice| self.begin_trace(slice)).collect();
        trace(self.space(), &self.meshes, &mut traces, None);
        for trace in &traces {
            tally.add_gaps(&trace.slice, &trace.gaps);
        }
    }

    /// Whether some slice, with no mesh near, has a gap that is too large to be lost in rounding.
    pub fn has_plain_gap(mut self) -> bool {
        /// No target fills more than a whole sphere, and shares are rounded to millionths.
        const LEAST_AREA: f64 = 2e-5;
        if !self.meshes.is_empty() {
            return false;
        }
        let mut shadows = Vec::new();
        let mut cuts = self.cuts(self.even_count(), Vec::new());
        while let Some(slice) = self.next_slice(&mut cuts) {
            self.cast_shadows(&slice, Detail::Share, &mut shadows);
            if slice.gaps(&shadows).any(|gap| slice.area(gap) > LEAST_AREA) {
                return true;
            }
        }
        false
    }

    fn add_among_solids(&mut self, count: u32, tally: &mut Tally) {
        let mut shadows = Vec::new();
        let mut cuts = self.cuts(count, Vec::new());
        while let Some(slice) = self.next_slice(&mut cuts) {
            self.cast_shadows(&slice, Detail::Share, &mut shadows);
            tally.add(&slice, &shadows);
        }
    }

    /// Shows `visit` the same slices from right to left, with every shadow from the lowest up.
    pub fn sweep(mut self, mut visit: impl FnMut(&Slice, &[Shadow])) {
        let mut facets = self.facets();
        let mut shadows = Vec::new();
        for slice in self.fitted_slices(self.even_count()) {
            self.cast_shadows(&slice, Detail::EveryShadow, &mut shadows);
            facets.cut(&slice, |stroke, blocker| {
                let cast = stroke
                    .shadows(&slice, self.foot, self.head)
                    .into_iter()
                    .flatten();
                shadows.extend(cast.map(|slopes| Shadow { slopes, blocker }));
            });
            shadows.sort_unstable_by(|a, b| a.slopes.low.total_cmp(&b.slopes.low));
            visit(&slice, &shadows);
        }
    }

    /// Seen steeply or from close by, the target's roundness matters more, and takes more slices.
    fn even_count(&self) -> u32 {
        let steep =
            (-self.head).max(self.foot) > self.centre / 3.0 || self.centre < 4.0 * self.radius;
        if steep { 48 } else { 16 }
    }

    /// So many even slices, cut again at the corners of the solids and the meshes.
    pub fn fitted_slices(&mut self, count: u32) -> Vec<Slice> {
        let (_, further) = self.explore(count);
        self.slices(count, further)
    }

    /// Traces so many even slices through the meshes. Also returns the further cuts that the
    /// meshes' outlines call for.
    fn explore(&mut self, count: u32) -> (Vec<Trace>, Vec<f64>) {
        if self.meshes.is_empty() {
            return Default::default();
        }
        let slices = self.slices(count, Vec::new()).into_iter();
        let mut traces: Vec<Trace> = slices.map(|slice| self.begin_trace(slice)).collect();
        let mut corners = Vec::new();
        trace(self.space(), &self.meshes, &mut traces, Some(&mut corners));
        let height = (self.head - self.foot) / self.centre.max(self.radius);
        let further = further_cuts(&traces, corners, height);
        (traces, further)
    }

    /// A slice with the gaps that the solids leave.
    fn begin_trace(&mut self, slice: Slice) -> Trace {
        let mut shadows = Vec::new();
        self.cast_shadows(&slice, Detail::Share, &mut shadows);
        Trace::new(slice, slice.gaps(&shadows).collect())
    }

    fn space(&self) -> Space {
        let axes = DMat3::from_cols(
            self.ahead.extend(0.0),
            self.ahead.perp().extend(0.0),
            DVec3::Z,
        );
        Space {
            from_table: DAffine3::from_mat3(axes.transpose())
                * DAffine3::from_translation(-self.eye),
            front: self.centre - self.radius,
            back: self.centre + self.radius,
            foot: self.foot,
            head: self.head,
        }
    }

    fn slices(&self, count: u32, further: Vec<f64>) -> Vec<Slice> {
        let mut cuts = self.cuts(count, further);
        std::iter::from_fn(|| self.next_slice(&mut cuts)).collect()
    }

    /// The sides of so many even slices, the solids' corners, and some further cuts.
    fn cuts(&self, count: u32, mut corners: Vec<f64>) -> Cuts {
        corners.extend(&self.corners);
        corners.sort_unstable_by(|a, b| b.total_cmp(a));
        Cuts {
            corners,
            count,
            done: 0,
            from: -self.widest,
        }
    }

    fn next_slice(&self, cuts: &mut Cuts) -> Option<Slice> {
        while cuts.done < cuts.count {
            let share = f64::from(cuts.done + 1) / f64::from(cuts.count);
            let even = self.widest * (2.0 * share - 1.0);
            let to = cuts
                .corners
                .pop_if(|corner| *corner < even)
                .unwrap_or_else(|| {
                    cuts.done += 1;
                    even
                });
            let from = std::mem::replace(&mut cuts.from, to);
            if let Some(slice) = self.slice(from, to) {
                return Some(slice);
            }
        }
        None
    }

    fn slice(&self, from: f64, to: f64) -> Option<Slice> {
        let bearing = (from + to) / 2.0;
        let along = direction(bearing);
        if to - from < 1e-12 {
            return None;
        }
        let (enter, exit) = match self.rim {
            Some(rim) => rim
                .chord(Line {
                    from: self.eye.truncate(),
                    along: along.rotate(self.ahead),
                })
                .filter(|&(_, exit)| exit > 0.0)?,
            None => Line {
                from: DVec2::ZERO,
                along,
            }
            .through_circle(DVec2::X * self.centre, self.radius)?,
        };
        let [near, far] = [enter, exit].map(|distance| 1.0 / distance.max(1.0 / TOUCHING));
        let target = Slopes {
            low: self.foot * if self.foot < 0.0 { near } else { far },
            high: self.head * if self.head > 0.0 { near } else { far },
        };
        let width = (to - from) * (1.0 + along.x);
        Some(Slice {
            ahead: self.ahead,
            bearings: Bearings {
                right: from,
                left: to,
            },
            along,
            width,
            near,
            far,
            target,
        })
    }
}

/// How far a sweep has got.
struct Cuts {
    /// The bearings of the corners that are still to come, the next one last.
    corners: Vec<f64>,
    /// The number of even slices, and how many of them are done.
    count: u32,
    done: u32,
    from: f64,
}
