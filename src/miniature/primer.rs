//! Gets a mesh ready for a paint scheme, by finding where a wash would pool and where a dry brush
//! would catch. The mesh is 1 tall.

use std::collections::HashMap;
use std::f32::consts::PI;

use parry3d::glamx::{Vec2, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use rayon::prelude::*;

use super::MOST_TRIANGLES;
use crate::geometry::mesh::Painted;

/// Tones are held by vertices, so long edges are split, but no finer than this.
const FINEST: f32 = 0.015;
/// How many rays look round each vertex, and how far.
const RAYS: u8 = 20;
const REACH: f32 = 0.12;

/// A bare surface with a tone at each vertex, from -1 in a crevice to 1 on an edge.
pub struct Primed {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub tones: Vec<f32>,
}

/// A mesh's surface without its colours, joined at its seams and facing outwards.
pub fn surface(mesh: &Painted) -> Result<TriMesh, String> {
    let positions: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
    let arrays: Vec<[f32; 3]> = positions.iter().map(Vec3::to_array).collect();
    let firsts = meshopt::generate_position_remap_decoder(&arrays);
    let mut volume = 0.0;
    let mut triangles = Vec::new();
    for triangle in mesh.triangles() {
        // A mesh that is open underneath still counts as holding what is over the table.
        let [a, b, c] = mesh.corners(triangle);
        volume += (b - a).cross(c - a).z * (a.z + b.z + c.z);
        triangles.push(triangle.map(|index| firsts[index as usize]));
    }
    if volume < 0.0 {
        for triangle in &mut triangles {
            triangle.reverse();
        }
    }
    TriMesh::new(positions, triangles).map_err(|_| "it has no triangles".into())
}

impl Primed {
    pub fn new(surface: &TriMesh) -> Self {
        let most = (surface.indices().len() + MOST_TRIANGLES / 5).max(MOST_TRIANGLES);
        let mut longest = FINEST;
        let mut primed = loop {
            match Self::split(surface, longest, most) {
                Some(primed) => break primed,
                None => longest *= 1.25,
            }
        };
        let normals = primed.normals();
        let bulges = primed.bulges(&normals);
        let tone = |((&at, &normal), bulge): ((&Vec3, &Vec3), f32)| {
            let shelter = shelter(surface, at, normal);
            let edge = 2.2 * bulge * if bulge > 0.0 { 1.0 - shelter } else { 1.0 };
            let from_above = 0.22 * normal.z + 0.25 * (at.z - 0.5);
            (0.05 + from_above + edge - 1.5 * shelter).clamp(-1.0, 1.0)
        };
        let vertices = primed.positions.par_iter().zip(&normals).zip(bulges);
        primed.tones = vertices.map(tone).collect();
        primed
    }

    /// Halves every edge that is too long. `None` if that makes more than `most` triangles.
    fn split(surface: &TriMesh, longest: f32, most: usize) -> Option<Self> {
        let mut positions = surface.vertices().to_vec();
        let mut middles: HashMap<[u32; 2], u32> = HashMap::new();
        let mut triangles = Vec::new();
        let mut waiting = surface.indices().to_vec();
        while let Some([a, b, c]) = waiting.pop() {
            let length =
                |[a, b, _]: &[u32; 3]| positions[*a as usize].distance(positions[*b as usize]);
            let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            let [a, b, c] = turns.max_by(|one, other| length(one).total_cmp(&length(other)))?;
            if length(&[a, b, c]) <= longest {
                triangles.push([a, b, c]);
                continue;
            }
            let middle = *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                positions.push(positions[a as usize].midpoint(positions[b as usize]));
                positions.len() as u32 - 1
            });
            waiting.extend([[a, middle, c], [middle, b, c]]);
            if triangles.len() + waiting.len() > most {
                return None;
            }
        }
        Some(Self {
            positions,
            triangles,
            tones: Vec::new(),
        })
    }

    /// Each corner of each triangle, with the triangle's normal and its angle there.
    fn corners(&self) -> impl Iterator<Item = (usize, Vec3, f32)> {
        self.triangles.iter().flat_map(|triangle| {
            let corners = triangle.map(|index| self.positions[index as usize]);
            (0..3).filter_map(move |corner| {
                let [one, other] =
                    [1, 2].map(|step| corners[(corner + step) % 3] - corners[corner]);
                let normal = one.cross(other).try_normalize()?;
                Some((triangle[corner] as usize, normal, one.angle_between(other)))
            })
        })
    }

    fn normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for (vertex, normal, angle) in self.corners() {
            sums[vertex] += normal * angle;
        }
        sums.iter().map(|sum| sum.normalize_or(Vec3::Z)).collect()
    }

    /// How steeply the surface falls away from each vertex: 0 where it is flat, and less in a fold.
    fn bulges(&self, normals: &[Vec3]) -> Vec<f32> {
        let mut sums = vec![0.0; self.positions.len()];
        let mut counts = vec![f32::EPSILON; self.positions.len()];
        for triangle in &self.triangles {
            let corners = triangle.map(|index| self.positions[index as usize]);
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            for (&index, corner) in triangle.iter().zip(corners) {
                let vertex = index as usize;
                sums[vertex] += normals[vertex].dot((corner - middle).normalize_or_zero());
                counts[vertex] += 1.0;
            }
        }
        let means = sums.iter().zip(counts);
        means.map(|(sum, count)| sum / count).collect()
    }
}

/// The share of the sky over a point that the rest of the surface hides from close by.
fn shelter(surface: &TriMesh, at: Vec3, normal: Vec3) -> f32 {
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    let (across, along) = normal.any_orthonormal_pair();
    let hidden = (0..RAYS).filter_map(|ray| {
        let spread = (f32::from(ray) + 0.5) / f32::from(RAYS);
        let aside = Vec2::from_angle(golden_angle * f32::from(ray)) * spread.sqrt();
        let way = across * aside.x + along * aside.y + normal * (1.0 - spread).sqrt();
        let distance = surface.cast_local_ray(&Ray::new(at + normal * 0.002, way), REACH, false)?;
        Some(1.0 - (distance / REACH).powi(2))
    });
    hidden.sum::<f32>() / f32::from(RAYS)
}
