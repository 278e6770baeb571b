//! Builds a miniature from simple solids. While it is built, y is up and it faces along z.

use std::f32::consts::{PI, TAU};

use parry3d::glamx::{Quat, Vec3, Vec3Swizzles, vec3};

use super::colour::Colour;
use super::join;
use crate::geometry::mesh::{Painted, Part, Vertex};

#[derive(Default)]
pub struct Sculpt {
    surfaces: Vec<Surface>,
}

/// Triangles of one colour that are shaded smoothly into one another.
struct Surface {
    colour: Colour,
    corners: Vec<Corner>,
    triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    brightness: f32,
}

impl Corner {
    fn new(position: Vec3, normal: Vec3) -> Self {
        Self {
            position,
            normal,
            brightness: 1.0,
        }
    }
}

impl Sculpt {
    pub(super) fn block(&mut self, centre: Vec3, size: Vec3, colour: Colour) -> &mut Self {
        self.turned_block(centre, size, Quat::IDENTITY, colour)
    }

    pub(super) fn turned_block(
        &mut self,
        centre: Vec3,
        size: Vec3,
        turn: Quat,
        colour: Colour,
    ) -> &mut Self {
        for axis in 0..3 {
            let [out, across, along] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
            for sign in [1.0, -1.0] {
                let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                    .map(|(x, y)| (out + across * x) * sign + along * y)
                    .map(|corner| centre + turn * (corner * size / 2.0));
                self.face(&corners, turn * out * sign, colour);
            }
        }
        self
    }

    /// A beam of rectangular section between two points.
    pub(super) fn beam(
        &mut self,
        from: Vec3,
        to: Vec3,
        [width, depth]: [f32; 2],
        colour: Colour,
    ) -> &mut Self {
        let size = vec3(width, from.distance(to), depth);
        self.turned_block(from.midpoint(to), size, pointing(from, to), colour)
    }

    pub(super) fn ball(&mut self, centre: Vec3, radii: Vec3, colour: Colour) -> &mut Self {
        const SIDES: u32 = 10;
        const STACKS: u32 = 6;
        let corner = |out: Vec3| Corner::new(centre + out * radii, (out / radii).normalize());
        let mut corners = Vec::new();
        for ring in 1..STACKS {
            let (radius, z) = (PI * ring as f32 / STACKS as f32).sin_cos();
            corners.extend(circle(SIDES).map(|out| corner((out.xz() * radius).extend(z))));
        }
        let mut triangles = bands(SIDES, STACKS - 2);
        let front = corners.len() as u32;
        let last_ring = front - SIDES;
        corners.extend([Vec3::Z, Vec3::NEG_Z].map(corner));
        for side in 0..SIDES {
            let next = (side + 1) % SIDES;
            triangles.push([front, side, next]);
            triangles.push([front + 1, last_ring + next, last_ring + side]);
        }
        self.surface(corners, triangles, colour)
    }

    /// A round bar whose radius goes from the first to the second.
    pub(super) fn limb(
        &mut self,
        from: Vec3,
        to: Vec3,
        [first, last]: [f32; 2],
        colour: Colour,
    ) -> &mut Self {
        let last = last.max(0.001);
        let sides = if first > 0.3 {
            24
        } else if first > 0.1 {
            10
        } else {
            6
        };
        let turn = pointing(from, to);
        let lean = Vec3::Y * (first - last) / from.distance(to);
        let ring = |centre: Vec3, radius: f32| {
            circle(sides).map(move |out| {
                let normal = (out + lean).normalize_or(out);
                Corner::new(centre + turn * out * radius, turn * normal)
            })
        };
        let corners: Vec<Corner> = ring(from, first).chain(ring(to, last)).collect();

        let mut ends: Vec<Vec3> = corners.iter().map(|corner| corner.position).collect();
        let (near, far) = ends.split_at_mut(sides as usize);
        far.reverse();
        self.face(near, turn * Vec3::NEG_Y, colour)
            .face(far, turn * Vec3::Y, colour)
            .surface(corners, bands(sides, 1), colour)
    }

    /// A bent bar through some points, whose radius goes from the first to the second.
    pub(super) fn bar(
        &mut self,
        points: &[Vec3],
        [first, last]: [f32; 2],
        colour: Colour,
    ) -> &mut Self {
        let taper = (last - first) / (points.len() - 1) as f32;
        let radius = |point: usize| first + taper * point as f32;
        for (index, ends) in points.windows(2).enumerate() {
            self.limb(ends[0], ends[1], [radius(index), radius(index + 1)], colour);
        }
        self
    }

    /// A flat convex sheet, which is lit as its upper side is.
    pub(super) fn sheet(&mut self, corners: &[Vec3], colour: Colour) -> &mut Self {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or(Vec3::Y);
        self.face(corners, normal * normal.y.signum(), colour)
    }

    /// Builds something on the right, and again on the left. `build` multiplies each x by its
    /// argument.
    pub(super) fn both_sides(&mut self, build: impl Fn(&mut Self, f32) -> &mut Self) -> &mut Self {
        build(build(self, 1.0), -1.0)
    }

    /// How far it reaches from its upright axis.
    pub(super) fn reach(&self) -> f32 {
        let distances = self.positions().map(|at| at.xz().length());
        distances.fold(f32::EPSILON, f32::max)
    }

    pub(super) fn height(&self) -> f32 {
        self.positions().map(|at| at.y).fold(f32::EPSILON, f32::max)
    }

    /// Lightens what faces up and darkens what is near the ground, as a painter would.
    pub(super) fn highlight(&mut self) -> &mut Self {
        let height = self.height();
        for corner in self.corners_mut() {
            corner.brightness *= 0.8 + 0.15 * corner.normal.y + 0.3 * corner.position.y / height;
        }
        self
    }

    /// Stretches everything that has been added so far.
    pub(super) fn scale(&mut self, by: Vec3) -> &mut Self {
        for corner in self.corners_mut() {
            corner.position *= by;
            corner.normal = (corner.normal / by).normalize_or(Vec3::Y);
        }
        self
    }

    /// Stretches it down into the room that was left for a base.
    pub(super) fn stand_on_the_floor(&mut self) {
        let height = self.height();
        let lowest = self.positions().map(|at| at.y).fold(f32::MAX, f32::min);
        for corner in self.corners_mut() {
            corner.position.y = (corner.position.y - lowest) * height / (height - lowest);
        }
    }

    /// The mesh, with z up and facing along x.
    pub(super) fn finish(self) -> Painted {
        let mut painted = Painted::default();
        for surface in self.surfaces {
            let vertex = |corner: &Corner| Vertex {
                colour: surface.colour.at(corner.brightness),
                ..Vertex::bare(corner.position.zxy())
            };
            let vertices = surface.corners.iter().map(vertex).collect();
            let parts = vec![Part {
                material: surface.colour.material(),
                triangles: surface.triangles,
            }];
            join(&mut painted, Painted { vertices, parts });
        }
        painted
    }

    fn face(&mut self, positions: &[Vec3], normal: Vec3, colour: Colour) -> &mut Self {
        let corners = positions.iter().map(|&at| Corner::new(at, normal));
        let fan = (2..positions.len() as u32).map(|last| [0, last - 1, last]);
        self.surface(corners.collect(), fan.collect(), colour)
    }

    fn surface(
        &mut self,
        corners: Vec<Corner>,
        triangles: Vec<[u32; 3]>,
        colour: Colour,
    ) -> &mut Self {
        self.surfaces.push(Surface {
            colour,
            corners,
            triangles,
        });
        self
    }

    fn positions(&self) -> impl Iterator<Item = Vec3> {
        let corners = self.surfaces.iter().flat_map(|surface| &surface.corners);
        corners.map(|corner| corner.position)
    }

    fn corners_mut(&mut self) -> impl Iterator<Item = &mut Corner> {
        let surfaces = self.surfaces.iter_mut();
        surfaces.flat_map(|surface| &mut surface.corners)
    }
}

/// The turn that points the y axis from one point to another.
fn pointing(from: Vec3, to: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y))
}

/// Unit vectors, evenly spaced round the y axis.
fn circle(sides: u32) -> impl Iterator<Item = Vec3> {
    (0..sides).map(move |side| {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        vec3(cos, 0.0, sin)
    })
}

/// The triangles that join each ring of `sides` corners to the next.
fn bands(sides: u32, count: u32) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    for band in 0..count {
        for side in 0..sides {
            let here = band * sides + side;
            let next = band * sides + (side + 1) % sides;
            triangles.push([here, here + sides, next]);
            triangles.push([here + sides, next + sides, next]);
        }
    }
    triangles
}
