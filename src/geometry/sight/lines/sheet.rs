//! Follows a mesh's surface across a shaft, to learn whether it seals the shaft or where it ends.
//!
//! If a connected sheet of triangles has no free edge inside the shaft and keeps clear of the shaft's
//! ends, all lines through the shaft cross it an odd number of times, or all an even number. One
//! line that crosses it an odd number of times therefore shows that there is no way through.

use super::GRAZE;
use super::bundle::Bundle;
use super::gaps::Panel;
use super::prism::{Span, relative_to};
use super::shaft::{Shaft, part_inside};
use crate::geometry::mesh::{HalfSpace, PlacedMesh};
use crate::geometry::{DVec2, DVec3, Line};

/// One triangle of a mesh.
#[derive(Clone, Copy)]
pub struct Facet<'a> {
    pub mesh: &'a PlacedMesh,
    pub index: usize,
}

/// The surfaces of meshes within the shaft of a bundle's planes, between the two bodies.
pub struct Sheets<'a> {
    shaft: Shaft,
    bundle: &'a Bundle,
    plane: Line,
    /// A line from one end of the shaft to the other.
    start: DVec3,
    direction: DVec3,
    /// How many triangles have been looked at.
    pub effort: usize,
}

/// An edge of a triangle that reaches into the shaft.
struct Edge {
    ends: [DVec3; 2],
    /// The shares of the way along it between which it is inside.
    inside: Span,
    /// The third corners of the triangles on either side of it. A free edge has only one.
    own: DVec3,
    far: Option<DVec3>,
}

impl<'a> Sheets<'a> {
    /// `None` if there is no room between the bodies.
    pub fn new(shaft: Shaft, bundle: &'a Bundle, [from, to]: [Panel; 2]) -> Option<Self> {
        let plane = bundle.middle();
        let between = Span {
            near: from.span.far,
            far: to.span.near,
        };
        // The odd shares keep the line off the edges of a symmetrical mesh.
        let on = |panel: Panel, distance: f64, up: f64| {
            let place = plane.at(distance) + plane.along.perp() * GRAZE * 0.371;
            place.extend(panel.foot + (panel.head - panel.foot) * up)
        };
        let start = on(from, between.near, 0.4871);
        (between.length() > 0.0).then_some(Self {
            shaft: shaft.cut_to(plane, between),
            bundle,
            plane,
            start,
            direction: on(to, between.far, 0.5239) - start,
            effort: 0,
        })
    }

    /// Whether some sheet of a mesh stops every line.
    pub fn is_sealed_by(&mut self, mesh: &PlacedMesh) -> bool {
        let end = |at: DVec3| Panel {
            span: Span::at(relative_to(self.plane, at.truncate()).x),
            foot: at.z - GRAZE,
            head: at.z + GRAZE,
        };
        let ends = [self.start, self.start + self.direction].map(end);
        let near_the_line = Shaft::along(self.plane, ends, [Span::at(0.0); 2]).bounds();
        let mut reached = Reached::new(mesh);
        for index in mesh.indices_within(near_the_line) {
            self.effort += 1;
            if !self.crosses(mesh.triangle(index)) {
                continue;
            }
            let mut is_whole = true;
            let mut is_odd = false;
            reached.walk(index, self, |sheets, corners, edges| {
                is_odd ^= sheets.crosses(corners);
                is_whole &= !sheets.reaches_an_end(corners);
                is_whole &= edges.iter().flatten().all(|edge| edge.far.is_some());
            });
            if is_whole && is_odd {
                return true;
            }
        }
        false
    }

    /// An end of the tallest edge that is on the outline of some triangles' sheets, parts the bundle,
    /// and rises by more than `least`.
    pub fn tallest_corner(&mut self, starts: &[Facet], least: f64) -> Option<DVec2> {
        let mut tallest = least;
        let mut corner = None;
        for starts in starts.chunk_by(|a, b| a.mesh.piece == b.mesh.piece) {
            let mut reached = Reached::new(starts[0].mesh);
            for start in starts {
                reached.walk(start.index, self, |sheets, _, edges| {
                    for edge in edges.iter().flatten() {
                        let [from, to] = edge.ends;
                        let rise = (to.z - from.z).abs() * edge.inside.length();
                        if rise > tallest
                            && let Some(end) = sheets.parting_end(edge)
                        {
                            tallest = rise;
                            corner = Some(end);
                        }
                    }
                });
            }
        }
        corner
    }

    fn crosses(&self, corners: [DVec3; 3]) -> bool {
        let [a, b, c] = corners.map(|corner| corner - self.start);
        let turns = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(self.direction));
        let is_within =
            turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0);
        is_within && (0.0..=1.0).contains(&(a.dot(b.cross(c)) / turns.iter().sum::<f64>()))
    }

    fn reaches_an_end(&self, corners: [DVec3; 3]) -> bool {
        let is_beyond = |&at: &DVec3| !self.shaft.ends.iter().all(|end| end.holds(at));
        corners.iter().any(is_beyond)
            && part_inside(&corners, &self.shaft.walls)
                .iter()
                .any(is_beyond)
    }

    fn parting_end(&self, edge: &Edge) -> Option<DVec2> {
        // An edge is on the outline unless the surface carries on from it, as the line sees it.
        let [from, to] = edge.ends;
        let side = |at: DVec3| (to - from).cross(self.direction).dot(at - from);
        if edge.far.is_some_and(|far| side(far) * side(edge.own) < 0.0) {
            return None;
        }
        let ends = [edge.inside.near, edge.inside.far].map(|share| from.lerp(to, share).truncate());
        ends.into_iter()
            .find(|&end| self.bundle.is_parted_by(end, GRAZE))
    }
}

/// The triangles of a mesh that have been come to, one bit for each.
struct Reached<'a> {
    mesh: &'a PlacedMesh,
    bits: Vec<u64>,
}

impl<'a> Reached<'a> {
    fn new(mesh: &'a PlacedMesh) -> Self {
        let bits = vec![0; mesh.mesh.neighbours().len().div_ceil(64)];
        Self { mesh, bits }
    }

    /// Returns whether the triangle is new.
    fn add(&mut self, index: usize) -> bool {
        let bit = 1 << (index % 64);
        let is_new = self.bits[index / 64] & bit == 0;
        self.bits[index / 64] |= bit;
        is_new
    }

    /// Shows `visit` each new triangle that is joined to the first within the shaft, with its edges.
    fn walk(
        &mut self,
        first: usize,
        sheets: &mut Sheets,
        mut visit: impl FnMut(&Sheets, [DVec3; 3], &[Option<Edge>; 3]),
    ) {
        let bounds = sheets.shaft.bounds();
        let mut waiting = Vec::from_iter(self.add(first).then_some(first));
        while let Some(index) = waiting.pop() {
            sheets.effort += 1;
            let corners = self.mesh.triangle(index);
            let edges = [0, 1, 2].map(|edge| {
                let [from, to, own] = [0, 1, 2].map(|step| corners[(edge + step) % 3]);
                let inside = share_inside([from, to], &bounds)?;
                let neighbour = self.mesh.mesh.neighbours()[index][edge];
                let next = neighbour.map(|next| next.triangle as usize);
                waiting.extend(next.filter(|&next| self.add(next)));
                Some(Edge {
                    ends: [from, to],
                    inside,
                    own,
                    far: neighbour.map(|next| self.mesh.vertex(next.far)),
                })
            });
            visit(sheets, corners, &edges);
        }
    }
}

/// The shares of the way along a segment between which it is inside some half-spaces.
fn share_inside([from, to]: [DVec3; 2], bounds: &[HalfSpace]) -> Option<Span> {
    let mut inside = Span::of([0.0, 1.0]);
    for bound in bounds {
        let before = bound.depth_of(from);
        let after = bound.depth_of(to);
        match (before < 0.0, after < 0.0) {
            (true, true) => return None,
            (true, false) => inside.near = inside.near.max(before / (before - after)),
            (false, true) => inside.far = inside.far.min(before / (before - after)),
            (false, false) => {}
        }
    }
    (inside.near <= inside.far).then_some(inside)
}
