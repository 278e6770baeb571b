//! Sight the plain way, by casting rays through parry's BVH. It shares nothing with the sweep but
//! the terrain's faces, and is the oracle for the tests and the baseline for the benchmarks.

use std::f64::consts::TAU;

use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use sandtable::geometry::sight::Silhouette;
use sandtable::geometry::{DVec3, Terrain};

pub struct Rays(TriMesh);

impl Rays {
    pub fn through(terrain: &Terrain) -> Self {
        let mut corners = Vec::new();
        let mut triangles = Vec::new();
        let solids = terrain.solids().iter();
        let plain = solids.filter(|solid| terrain.mesh(solid.piece).is_none());
        let of_solids = plain.flat_map(|solid| solid.faces()).map(|(face, _)| face);
        let of_meshes = terrain.meshes().iter().flat_map(|mesh| mesh.triangles());
        for face in of_solids.chain(of_meshes.map(Vec::from)) {
            let first = corners.len() as u32;
            triangles.extend(
                (2..face.len() as u32).map(|corner| [first, first + corner - 1, first + corner]),
            );
            corners.extend(face.iter().map(|corner| corner.as_vec3()));
        }
        Self(TriMesh::new(corners, triangles).expect("there is some terrain"))
    }

    /// The share of these rays that nothing stops.
    pub fn share_arriving(&self, rays: &[(Ray, f32)]) -> f64 {
        rays.iter()
            .filter(|(ray, length)| !self.0.intersects_local_ray(ray, *length))
            .count() as f64
            / rays.len() as f64
    }
}

/// So many rays from the eye, spread evenly over the target's apparent area, and the length of each.
pub fn aim(eye: DVec3, target: &Silhouette, count: usize) -> Vec<(Ray, f32)> {
    /// Steps that fill a square evenly: the R2 sequence.
    const STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
    let radius = target.radius.hypot((target.head - target.foot) / 2.0);
    let offset = target.middle() - eye;
    let widest = if offset.length() > radius {
        (1.0 - radius * radius / offset.length_squared()).sqrt()
    } else {
        -1.0
    };
    let ahead = offset.normalize();
    let (right, up) = offset.normalize().any_orthonormal_pair();
    let ray = |index: u32| {
        let [out, round] = STEPS.map(|step| (0.5 + step * f64::from(index)).fract());
        let cosine = 1.0 - out * (1.0 - widest);
        let (y, x) = (TAU * round).sin_cos();
        let along = ahead * cosine + (right * x + up * y) * (1.0 - cosine * cosine).sqrt();
        // A ray ends just short, so that the ground under the target's feet does not stop it.
        Some((
            Ray::new(eye.as_vec3(), along.as_vec3()),
            target.ray_hit(eye, along)? as f32 - 1e-4,
        ))
    };
    (0..).filter_map(ray).take(count).collect()
}
