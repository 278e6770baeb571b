//! Paints a sculpt as a painter would: light from above, a wash in the recesses, and bright edges.

use parry3d::glamx::{Vec3, Vec3Swizzles, vec3};

use super::{Sculpt, daylight, scatter};
use crate::geometry::mesh::{Painted, Part, Srgba, Vertex};
use crate::miniature::colour::{Colour, DARK};
use crate::miniature::{join, normals};

/// What a surface is painted as. A colour is sRGB, written `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coat {
    /// The colour of whichever side the miniature is on.
    Side,
    Armour,
    Cloth,
    Trim,
    Leather,
    Metal,
    Skin,
    Glow,
    Ground,
    /// The same colour in every palette.
    Matt(u32),
    /// The same colour in every palette, and never in shade.
    Lit(u32),
}

/// The colour of each [`Coat`] that differs from one army to another.
#[derive(Clone, Copy)]
pub struct Palette {
    pub armour: u32,
    pub cloth: u32,
    pub trim: u32,
    pub leather: u32,
    pub metal: u32,
    pub skin: u32,
    pub glow: u32,
    pub ground: u32,
}

impl Sculpt {
    /// The painted mesh, with z up and facing along x. Every triangle faces outwards.
    pub fn paint(self, palette: &Palette) -> Painted {
        let surfaces = self.surfaces.iter();
        let normals: Vec<Vec3> = surfaces
            .flat_map(|surface| normals(&surface.points, surface.triangles.iter().copied()))
            .collect();
        let openness = daylight::openness(&self, &normals);
        let height = self.points().map(|at| at.y).fold(f32::EPSILON, f32::max);
        // A coarse face has few points, so one that is buried would darken too much of it.
        let wash = if self.is_fine() { 1.15 } else { 0.65 };

        let mut painted = Painted::default();
        for surface in self.surfaces {
            let first = painted.vertices.len();
            let vertex = |(index, (&at, accent)): (usize, (&Vec3, &f32))| {
                let up = normals[first + index].y;
                let open = openness[first + index];
                let from_above = match surface.coat {
                    // Metal mirrors a bright sky over a dark horizon.
                    Coat::Metal | Coat::Trim => 0.26 * up - 0.2 * (6.0 * up).cos() - 0.1,
                    _ => 0.12 * up,
                };
                let brush = 0.035 * scatter((first + index) as u32);
                let tone = from_above + wash * (open - 0.88) + 0.2 * (at.y / height - 0.45);
                let tone = tone + accent * (0.4 + 0.6 * open) + brush;
                Vertex {
                    colour: palette.colour(surface.coat, tone.clamp(-1.0, 1.0)),
                    ..Vertex::bare(at.zxy())
                }
            };
            let points = surface.points.iter().zip(&surface.accents);
            let vertices = points.enumerate().map(vertex).collect();
            let material = match surface.coat {
                Coat::Side => Colour::Side.material(),
                _ => DARK.material(),
            };
            let parts = vec![Part {
                material,
                triangles: surface.triangles,
            }];
            join(&mut painted, Painted { vertices, parts });
        }
        painted
    }
}

impl Palette {
    /// The colour of a vertex whose tone is from -1 in a crevice to 1 on an edge.
    fn colour(&self, coat: Coat, tone: f32) -> Srgba {
        let colour = match coat {
            Coat::Side => return Colour::Side.at((0.86 + 0.45 * tone).powf(2.2)),
            Coat::Glow => return lit(self.glow, tone),
            Coat::Lit(colour) => return lit(colour, tone),
            Coat::Armour => self.armour,
            Coat::Cloth => self.cloth,
            Coat::Trim => self.trim,
            Coat::Leather => self.leather,
            Coat::Metal => self.metal,
            Coat::Skin => self.skin,
            Coat::Ground => self.ground,
            Coat::Matt(colour) => colour,
        };
        let body = channels(colour);
        // Shade is cooler and richer than the body colour, and a highlight is warmer and paler.
        let end = if tone < 0.0 {
            body * (0.12 + 0.22 * body) + vec3(0.015, 0.015, 0.045)
        } else {
            (body * 1.4 + vec3(0.22, 0.21, 0.17)).min(Vec3::ONE)
        };
        opaque(body.lerp(end, tone.abs()))
    }
}

fn lit(colour: u32, tone: f32) -> Srgba {
    let body = channels(colour);
    let hot = (body * 1.4 + 0.12).min(Vec3::ONE);
    opaque(body.lerp(hot, (0.15 + 0.8 * tone).clamp(0.0, 1.0)))
}

fn channels(colour: u32) -> Vec3 {
    let [_, red, green, blue] = colour.to_be_bytes();
    vec3(red.into(), green.into(), blue.into()) / 255.0
}

fn opaque(colour: Vec3) -> Srgba {
    (colour.extend(1.0) * 255.0).round().as_u8vec4().to_array()
}
