//! A mesh in the making, and the few shapes that every piece is built from. Lengths are in inches,
//! and colours are sRGB from 0 to 1.

use std::f32::consts::{PI, TAU};

use parry3d::glamx::{Affine3A, Vec2, Vec3};
use sandtable::engine::SeededRng;
use sandtable::geometry::mesh::{Painted, Part, Vertex};

pub type Colour = Vec3;

pub const fn rgb(red: u8, green: u8, blue: u8) -> Colour {
    Vec3::new(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
    )
}

#[derive(Clone, Copy)]
pub struct Dab {
    pub at: Vec3,
    pub colour: Colour,
}

pub struct Clay {
    dabs: Vec<Dab>,
    triangles: Vec<[u32; 3]>,
    /// Where the shapes that are added now go.
    frame: Affine3A,
    rng: SeededRng,
}

/// A frame at a place, turned anticlockwise by some degrees.
pub fn frame(x: f32, y: f32, z: f32, degrees: f32) -> Affine3A {
    let turn = Affine3A::from_rotation_z(degrees.to_radians());
    Affine3A::from_translation(Vec3::new(x, y, z)) * turn
}

/// Smooth blotches about an inch across, from 0 to 1.
pub fn blotches(at: Vec3) -> f32 {
    let warped = at * 2.3 + (Vec3::new(at.z, at.x, at.y) * 3.1 + 1.0).map(f32::sin);
    0.5 + warped.map(f32::sin).element_sum() / 6.0
}

impl Clay {
    pub fn new(seed: u64) -> Self {
        Self {
            dabs: Vec::new(),
            triangles: Vec::new(),
            frame: Affine3A::IDENTITY,
            rng: SeededRng::for_bot(seed, 0),
        }
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.rng.share() as f32
    }

    /// A blend of two of some colours, a little lighter or darker.
    pub fn shade_of(&mut self, colours: &[Colour]) -> Colour {
        let [one, other] = [(); 2].map(|()| {
            let index = self.between(0.0, colours.len() as f32) as usize;
            colours[index.min(colours.len() - 1)]
        });
        one.lerp(other, 0.3) * self.between(0.92, 1.06)
    }

    pub fn within(&mut self, frame: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        build(self);
        self.frame = outer;
    }

    /// A single sheet through rows of equally many points.
    pub fn sheet(&mut self, rows: &[Vec<Dab>]) {
        self.skin(rows, rows[0].len() - 1);
    }

    /// A closed solid through convex rings, each anticlockwise as seen from the next.
    pub fn loft(&mut self, rings: &[Vec<Dab>]) {
        let count = rings[0].len() as u32;
        let first = self.dabs.len() as u32;
        self.skin(rings, rings[0].len());
        let last = self.dabs.len() as u32 - count;
        for corner in 1..count - 1 {
            let bottom = [first, first + corner + 1, first + corner];
            let top = [last, last + corner, last + corner + 1];
            self.triangles.extend([bottom, top]);
        }
    }

    /// Joins each row to the next by so many quadrilaterals.
    fn skin(&mut self, rows: &[Vec<Dab>], spans: usize) {
        let count = rows[0].len();
        let first = self.dabs.len();
        for dab in rows.iter().flatten() {
            let at = self.frame.transform_point3(dab.at);
            self.dabs.push(Dab { at, ..*dab });
        }
        let index = |row: usize, column: usize| (first + row * count + column % count) as u32;
        for row in 0..rows.len() - 1 {
            for column in 0..spans {
                let [a, b] = [index(row, column), index(row, column + 1)];
                let [c, d] = [index(row + 1, column + 1), index(row + 1, column)];
                self.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
    }

    /// A box between two corners, darker below as if shaded with a wash.
    pub fn block(&mut self, low: Vec3, high: Vec3, colour: Colour) {
        let outline = [
            (low.x, low.y),
            (high.x, low.y),
            (high.x, high.y),
            (low.x, high.y),
        ];
        let ring = |z: f32, colour: Colour| {
            let at = outline.map(|(x, y)| Vec3::new(x, y, z));
            at.map(|at| Dab { at, colour }).to_vec()
        };
        self.loft(&[ring(low.z, colour * 0.75), ring(high.z, colour)]);
    }

    /// A bar with so many sides through some points, each with its radius.
    pub fn rod(&mut self, path: &[(Vec3, f32)], sides: usize, colour: Colour) {
        let (start, _) = path[0];
        let (end, _) = path[path.len() - 1];
        let along = (end - start).normalize();
        let across = along.any_orthonormal_vector();
        let mut rings = Vec::new();
        for &(centre, radius) in path {
            let dab = |way: Vec2| Dab {
                at: centre + (across * way.x + along.cross(across) * way.y) * radius,
                colour: colour * self.between(0.8, 1.15),
            };
            rings.push(round(sides).map(dab).collect());
        }
        self.loft(&rings);
    }

    /// A shape turned about z, through radii and heights from the bottom up. `paint` is given the
    /// number of the ring and of the side.
    pub fn lathe(
        &mut self,
        profile: &[(f32, f32)],
        sides: usize,
        mut paint: impl FnMut(usize, usize) -> Colour,
    ) {
        let mut rings = Vec::new();
        for (ring, &(radius, z)) in profile.iter().enumerate() {
            let dab = |(side, way): (usize, Vec2)| Dab {
                at: (way * radius).extend(z),
                colour: paint(ring, side),
            };
            rings.push(round(sides).enumerate().map(dab).collect());
        }
        self.loft(&rings);
    }

    /// A lumpy ball, such as a clump of leaves. It goes from one colour below to the other on top.
    pub fn lump(&mut self, centre: Vec3, radii: Vec3, [below, above]: [Colour; 2]) {
        const RINGS: usize = 4;
        const SIDES: usize = 7;
        let mut rings = Vec::new();
        for ring in 0..RINGS {
            let share = (ring as f32 + 0.6) / (RINGS as f32 + 0.2);
            let (width, fall) = (share * PI).sin_cos();
            let twist = Vec2::from_angle(centre.x * 7.0 + ring as f32 * PI / SIDES as f32);
            let dab = |way: Vec2| {
                let out = (twist.rotate(way) * width).extend(-fall);
                Dab {
                    at: centre + out * radii * self.between(0.85, 1.15),
                    colour: below.lerp(above, share) * self.between(0.88, 1.12),
                }
            };
            rings.push(round(SIDES).map(dab).collect());
        }
        self.loft(&rings);
    }

    /// Paints over everything so far.
    pub fn glaze(&mut self, paint: impl Fn(Dab) -> Colour) {
        for dab in &mut self.dabs {
            dab.colour = paint(*dab);
        }
    }

    /// The mesh, centred in plan and cut off at the table.
    pub fn fire(self) -> Painted {
        let vertex = |dab: &Dab| {
            let colour = dab.colour.extend(1.0).to_array();
            Vertex {
                colour: colour.map(|share| (share * 255.0) as u8),
                ..Vertex::bare(dab.at.with_z(dab.at.z.max(0.0)))
            }
        };
        let mut painted = Painted {
            vertices: self.dabs.iter().map(vertex).collect(),
            parts: vec![Part {
                triangles: self.triangles,
                ..Part::default()
            }],
        };
        let (low, high) = painted.bounds();
        for vertex in &mut painted.vertices {
            vertex.position -= low.midpoint(high).with_z(0.0);
        }
        painted
    }
}

/// So many directions, evenly spaced anticlockwise.
pub fn round(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |step| Vec2::from_angle(TAU * (step as f32 + 0.5) / count as f32))
}
