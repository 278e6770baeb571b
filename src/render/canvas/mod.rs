//! Draws triangles into a picture with a depth buffer.

mod effects;
mod relief;
mod studio;

use std::ops::{Add, Mul, Range};

use image::{Rgba, RgbaImage};
use parry3d::glamx::{DAffine3, DVec4, Vec4};

use super::Lens;
use super::patterns::TILE;
use crate::content::Piece;
use crate::geometry::mesh::{HalfSpace, Painted, PlacedMesh, SharedMesh, Srgba};
use crate::geometry::{DVec2, DVec3, Shape, Solid, clip};

pub use relief::Spot;

/// The direction towards the light.
const LIGHT: DVec3 = DVec3::new(0.36, -0.48, 0.8);

/// What colours a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coat {
    /// Its own materials, textures and vertex colours.
    Own,
    Plain(Srgba),
}

impl Coat {
    /// A piece's paint if it has any, else its mesh's own colours, and else its look.
    pub fn of(piece: &Piece) -> Self {
        let [red, green, blue] = match &piece.shape {
            Shape::Mesh {
                paint: Some(paint), ..
            } => (*paint).into(),
            Shape::Mesh { mesh, .. } if !mesh.painted().is_bare() => return Self::Own,
            _ => piece.look.colour(),
        };
        Self::Plain([red, green, blue, u8::MAX])
    }
}

pub struct Canvas {
    lens: Lens,
    picture: RgbaImage,
    /// How far ahead the nearest opaque thing in each pixel is.
    depths: Vec<f32>,
}

/// A triangle's corner, with all that varies across the triangle.
#[derive(Clone, Copy)]
struct Corner {
    /// In the lens's axes.
    at: DVec3,
    uv: DVec2,
    /// sRGB and opacity, from 0 to 1.
    colour: DVec4,
}

/// What is the same all over a triangle.
#[derive(Clone, Copy, Default)]
struct Finish<'a> {
    texture: Option<&'a RgbaImage>,
    cut_out: bool,
    /// Whether what is behind shows through, by the colour's opacity.
    is_veil: bool,
}

impl Canvas {
    /// An empty, transparent picture.
    pub fn new(lens: Lens) -> Self {
        let size = lens.size.ceil().max(DVec2::ONE).as_uvec2();
        Self {
            lens,
            picture: RgbaImage::new(size.x, size.y),
            depths: vec![f32::MAX; size.element_product() as usize],
        }
    }

    pub fn finish(self) -> RgbaImage {
        self.picture
    }

    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// A convex face, whose corners run anticlockwise from outside, in a colour and a pattern.
    pub fn patterned_face(&mut self, corners: &[DVec3], colour: [u8; 3], tile: &RgbaImage) {
        let fan = corners.windows(2);
        let areas = fan.map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        let normal = areas.sum::<DVec3>().normalize_or_zero();
        if self.towards_eye(corners[0]).dot(normal) <= 0.0 {
            return;
        }
        let across = DVec3::Z.cross(normal).normalize_or(DVec3::X);
        let down = across.cross(normal);
        let [red, green, blue] = colour;
        let corner = |&at: &DVec3| Corner {
            at: self.lens.relative(at),
            uv: DVec2::new(across.dot(at), down.dot(at)) / f64::from(TILE),
            colour: lit(shares([red, green, blue, u8::MAX]), normal),
        };
        let corners: Vec<Corner> = corners.iter().map(corner).collect();
        let finish = Finish {
            texture: Some(tile),
            ..Finish::default()
        };
        self.polygon(&corners, finish);
    }

    /// A picture that covers the table up to a corner, with its top to the north.
    pub(super) fn lay_flat(&mut self, picture: &RgbaImage, far_corner: DVec2) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|share| Corner {
            at: self.lens.relative((share * far_corner).extend(0.0)),
            uv: DVec2::new(share.x, 1.0 - share.y),
            colour: DVec4::ONE,
        });
        let finish = Finish {
            texture: Some(picture),
            ..Finish::default()
        };
        self.polygon(&corners, finish);
    }

    /// A solid that is not opaque veils what has been drawn behind it, so it is best drawn last.
    pub fn solid(&mut self, solid: &Solid, colour: Srgba) {
        let [.., opacity] = colour;
        let finish = Finish {
            is_veil: opacity < u8::MAX,
            ..Finish::default()
        };
        for (corners, normal) in solid.faces() {
            if self.towards_eye(corners[0]).dot(normal) > 0.0 {
                // Smoke reaches under the table.
                let corners = corners.iter().map(|at| at.with_z(at.z.max(0.0)));
                let colour = lit(shares(colour), normal);
                let corners = corners.map(|at| Corner {
                    at: self.lens.relative(at),
                    uv: DVec2::ZERO,
                    colour,
                });
                self.polygon(&corners.collect::<Vec<_>>(), finish);
            }
        }
    }

    /// `brightness` is 1 for the mesh as it is.
    pub fn mesh(&mut self, placed: &PlacedMesh, coat: Coat, brightness: f64) {
        if !self.is_out_of_view(placed) {
            let mesh = &placed.mesh;
            self.triangles(
                mesh.painted(),
                placed.to_table(),
                Some(mesh),
                coat,
                brightness,
            );
        }
    }

    /// A miniature in its own colours. `textured` is a mesh with the same parts, if they have textures.
    pub fn miniature(
        &mut self,
        painted: &Painted,
        to_table: DAffine3,
        textured: Option<&SharedMesh>,
    ) {
        self.triangles(painted, to_table, textured, Coat::Own, 1.0);
    }

    fn triangles(
        &mut self,
        painted: &Painted,
        to_table: DAffine3,
        textured: Option<&SharedMesh>,
        coat: Coat,
        brightness: f64,
    ) {
        let vertices = painted.vertices.iter();
        let places: Vec<DVec3> = vertices
            .map(|vertex| to_table.transform_point3(vertex.position.as_dvec3()))
            .collect();
        let dimming = DVec3::splat(brightness).extend(1.0);
        for (index, part) in painted.parts.iter().enumerate() {
            let finish = Finish {
                texture: textured
                    .and_then(|mesh| mesh.preview_texture(index))
                    .filter(|_| coat == Coat::Own),
                cut_out: part.material.cut_out && coat == Coat::Own,
                is_veil: false,
            };
            for triangle in &part.triangles {
                let [a, b, c] = triangle.map(|vertex| places[vertex as usize]);
                let normal = (b - a).cross(c - a).normalize_or(DVec3::Z);
                let normal = normal * normal.dot(self.towards_eye(a)).signum();
                let corners = triangle.map(|vertex| {
                    let own = painted.vertices[vertex as usize];
                    // sRGB is nearly a power, so a product of its values is that of the light.
                    let colour = match coat {
                        Coat::Own => shares(own.colour) * shares(part.material.colour),
                        Coat::Plain(colour) => shares(colour),
                    };
                    Corner {
                        at: self.lens.relative(places[vertex as usize]),
                        uv: own.uv.as_dvec2(),
                        colour: lit(colour, normal) * dimming,
                    }
                });
                self.polygon(&corners, finish);
            }
        }
    }

    fn towards_eye(&self, from: DVec3) -> DVec3 {
        if self.lens.has_perspective() {
            self.lens.origin - from
        } else {
            -self.lens.direction(DVec2::ZERO)
        }
    }

    fn is_out_of_view(&self, placed: &PlacedMesh) -> bool {
        let sides = self
            .lens
            .sides()
            .map(|side| HalfSpace::through(self.lens.origin, side));
        self.lens.has_perspective() && !sides.iter().all(|side| side.meets(placed.low, placed.high))
    }

    /// Draws a convex polygon.
    fn polygon(&mut self, corners: &[Corner], finish: Finish) {
        let is_too_near = |corner: &Corner| corner.at.z < Lens::NEAREST;
        let clipped;
        let corners = if self.lens.has_perspective() && corners.iter().any(is_too_near) {
            clipped = clip(corners, |corner| corner.at.z - Lens::NEAREST);
            &clipped
        } else {
            corners
        };
        for pair in corners.windows(2).skip(1) {
            self.triangle([corners[0], pair[0], pair[1]], finish);
        }
    }

    fn triangle(&mut self, corners: [Corner; 3], finish: Finish) {
        let [a, b, c] = corners.map(|corner| self.lens.project(corner.at));
        let area = (b - a).perp_dot(c - a);
        if area == 0.0 {
            return;
        }
        let shrinkage = DVec3::from(corners.map(|corner| self.lens.shrinkage(corner.at)));
        let depths = DVec3::from(corners.map(|corner| corner.at.z));
        let (width, height) = self.picture.dimensions();
        let first = a.min(b).min(c).round().as_uvec2();
        let last = a
            .max(b)
            .max(c)
            .round()
            .as_uvec2()
            .min([width, height].into());
        for y in first.y..last.y {
            let row = columns_crossed([a, b, c], f64::from(y) + 0.5);
            for x in row.start.max(first.x)..row.end.min(last.x) {
                let pixel = DVec2::new(x.into(), y.into()) + 0.5;
                let [to_a, to_b, to_c] = [a - pixel, b - pixel, c - pixel];
                let flat = DVec3::new(
                    to_b.perp_dot(to_c),
                    to_c.perp_dot(to_a),
                    to_a.perp_dot(to_b),
                );
                if (flat * area).min_element() < 0.0 {
                    continue;
                }
                let weights = flat * shrinkage / flat.dot(shrinkage);
                let depth = weights.dot(depths) as f32;
                let index = (y * width + x) as usize;
                if depth >= self.depths[index] {
                    continue;
                }
                let here = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
                let texel = finish
                    .texture
                    .map_or(DVec4::ONE, |texture| sample(texture, here.uv));
                let colour = here.colour * texel;
                if finish.is_veil {
                    image::Pixel::blend(self.picture.get_pixel_mut(x, y), &to_pixel(colour));
                } else if !finish.cut_out || colour.w >= 0.5 {
                    self.depths[index] = depth;
                    self.picture.put_pixel(x, y, to_pixel(colour.with_w(1.0)));
                }
            }
        }
    }
}

/// The columns in which a triangle may cross a row. Most of the box round a thin one is empty.
fn columns_crossed([a, b, c]: [DVec2; 3], y: f64) -> Range<u32> {
    let mut left = f64::MAX;
    let mut right = f64::MIN;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if from.y != to.y && (from.y - y) * (to.y - y) <= 0.0 {
            let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            left = left.min(x);
            right = right.max(x);
        }
    }
    (left - 1.0) as u32..(right + 1.0) as u32
}

fn shares(colour: Srgba) -> DVec4 {
    Vec4::from(colour.map(f32::from)).as_dvec4() / 255.0
}

fn to_pixel(colour: DVec4) -> Rgba<u8> {
    Rgba((colour * 255.0 + 0.5).as_u8vec4().to_array())
}

fn lit(colour: DVec4, normal: DVec3) -> DVec4 {
    colour * DVec3::splat(0.75 + 0.3 * normal.dot(LIGHT)).extend(1.0)
}

fn sample(texture: &RgbaImage, uv: DVec2) -> DVec4 {
    let (width, height) = texture.dimensions();
    let at = ((uv - uv.floor()) * DVec2::new(width.into(), height.into())).as_uvec2();
    shares(
        texture
            .get_pixel(at.x.min(width - 1), at.y.min(height - 1))
            .0,
    )
}

impl Add for Corner {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            at: self.at + other.at,
            uv: self.uv + other.uv,
            colour: self.colour + other.colour,
        }
    }
}

impl Mul<f64> for Corner {
    type Output = Self;

    fn mul(self, weight: f64) -> Self {
        Self {
            at: self.at * weight,
            uv: self.uv * weight,
            colour: self.colour * weight,
        }
    }
}
