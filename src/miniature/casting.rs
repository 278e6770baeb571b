//! A player's own mesh, and how it is painted and stood on a base.

use std::collections::HashMap;
use std::sync::OnceLock;

use parry3d::glamx::{Quat, Vec3};
use parry3d::shape::TriMesh;

use super::colour::{self, Colour, DARK};
use super::feet::{self, MouldedBase};
use super::primer::{self, Primed};
use super::{base, join};
use crate::engine::figure::{Finish, Paint};
use crate::geometry::mesh::{Painted, Part, Vertex};
use crate::geometry::{BaseShape, Body, Length};

/// The number of triangles that a miniature is simplified to.
pub const MOST_TRIANGLES: usize = 10_000;
/// A mesh may be this many times as wide as it is tall.
const FLATTEST: f32 = 20.0;

/// A mesh as it came, before it is painted or based. It is 1 tall with its feet on the origin.
pub struct Casting {
    mesh: Painted,
    surface: TriMesh,
    moulded_base: Option<MouldedBase>,
    primed: OnceLock<Primed>,
}

/// The areas of a casting that are painted differently.
#[derive(Clone, Copy, PartialEq)]
enum Area {
    Figure,
    TopOfBase,
    RimOfBase,
}

impl Casting {
    /// Takes a mesh of any size that has z up and faces towards -y, as modellers leave it.
    pub fn new(mut mesh: Painted) -> Result<Self, String> {
        let (low, high) = mesh.bounds();
        let size = high - low;
        Self::check_proportions(size)?;
        for vertex in &mut mesh.vertices {
            vertex.position = (vertex.position - low) / size.z;
        }
        for part in &mut mesh.parts {
            part.material.colour[3] = u8::MAX;
        }

        let moulded_base = MouldedBase::find(&mesh, &primer::surface(&mesh)?);
        let middle = feet::middle(&mesh, moulded_base).extend(0.0);
        for vertex in &mut mesh.vertices {
            vertex.position -= middle;
        }
        Ok(Self {
            surface: primer::surface(&mesh)?,
            mesh,
            moulded_base,
            primed: OnceLock::new(),
        })
    }

    /// Whether a mesh of this width, depth and height could be a model.
    pub fn check_proportions(size: Vec3) -> Result<(), String> {
        if size.is_finite() && size.z * FLATTEST > size.max_element() {
            Ok(())
        } else {
            Err("it is too flat to stand for a model".into())
        }
    }

    pub fn mesh(&self) -> &Painted {
        &self.mesh
    }

    pub fn moulded_base(&self) -> Option<MouldedBase> {
        self.moulded_base
    }

    /// Whether it needs no base of ours, as the player says or else as its shape suggests.
    pub fn has_own_base(&self, finish: Finish) -> bool {
        finish.own_base.unwrap_or(self.moulded_base.is_some())
    }

    /// The finished miniature, which with its base is as tall as the body.
    pub fn miniature(&self, finish: Finish, body: Body) -> Painted {
        let has_own_base = self.has_own_base(finish);
        let mut miniature = if finish.paint == Paint::AsMade && !self.mesh.is_bare() {
            self.mesh.clone()
        } else {
            self.painted(finish.paint, self.moulded_base.filter(|_| has_own_base))
        };

        let is_based = body.has_base() && !has_own_base;
        let floor = if is_based { base::top(body) } else { 0.0 };
        let scale = body.height.as_inches() as f32 - floor;
        let turn = forwards(finish);
        for vertex in &mut miniature.vertices {
            vertex.position = turn * vertex.position * scale + Vec3::Z * floor;
        }
        if is_based {
            join(&mut miniature, base::plinth(body));
        }
        miniature
    }

    /// The outline round the miniature at a height, to the nearest millimetre, for a model with no
    /// base. An outline is never wider than it is long, so a wide model gets a circle.
    pub fn outline(&self, finish: Finish, height: Length) -> BaseShape {
        let turn = forwards(finish);
        let reaches = self
            .mesh
            .vertices
            .iter()
            .map(|vertex| (turn * vertex.position).abs());
        let size = 2.0 * reaches.fold(Vec3::ZERO, Vec3::max).as_dvec3() * height.as_inches();
        let [length, width] =
            [size.x, size.y].map(|inches| Length::from_inches((inches * 25.4).round() / 25.4));
        if length >= width {
            BaseShape::rectangle(length, width)
        } else {
            BaseShape::Round { diameter: width }
        }
    }

    /// The casting in a paint scheme. A moulded base is painted like one of ours.
    fn painted(&self, paint: Paint, base: Option<MouldedBase>) -> Painted {
        let primed = self.primed.get_or_init(|| Primed::new(&self.surface));
        let scheme = colour::scheme(paint);
        let area_of = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| primed.positions[index as usize]);
            if base.is_none_or(|base| a.z.max(b.z).max(c.z) > base.top + 0.003) {
                Area::Figure
            } else if (b - a).cross(c - a).normalize_or_zero().z.abs() > 0.9 {
                Area::TopOfBase
            } else {
                Area::RimOfBase
            }
        };

        let mut painted = Painted::default();
        for area in [Area::Figure, Area::TopOfBase, Area::RimOfBase] {
            let vertex = |index: usize| Vertex {
                colour: match area {
                    Area::Figure => colour::toned(scheme, primed.tones[index]),
                    Area::TopOfBase => DARK.at(1.0),
                    Area::RimOfBase => Colour::Side.at(1.0),
                },
                ..Vertex::bare(primed.positions[index])
            };
            let material = match area {
                Area::Figure if scheme.is_none() => Colour::Side.material(),
                Area::RimOfBase => Colour::Side.material(),
                Area::Figure | Area::TopOfBase => DARK.material(),
            };
            let mut triangles = primed.triangles.clone();
            triangles.retain(|triangle| area_of(triangle) == area);
            if triangles.is_empty() {
                continue;
            }

            let mut vertices = Vec::new();
            let mut places = HashMap::new();
            for index in triangles.as_flattened_mut() {
                *index = *places.entry(*index).or_insert_with(|| {
                    vertices.push(vertex(*index as usize));
                    vertices.len() as u32 - 1
                });
            }
            let parts = vec![Part {
                material,
                triangles,
            }];
            join(&mut painted, Painted { vertices, parts });
        }
        painted
    }
}

/// The turn that makes a casting face along x.
fn forwards(finish: Finish) -> Quat {
    Quat::from_rotation_z((90.0 + f32::from(finish.turn)).to_radians())
}
