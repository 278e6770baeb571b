//! Finds how much of the sky each point of a sculpt can see, by drawing the sculpt's depth from
//! several directions. That takes a small fraction of the time that casting rays would.

use std::f32::consts::PI;

use parry3d::glamx::{Mat3, Vec3, vec3};

use super::Sculpt;

const DIRECTIONS: u8 = 12;
/// The side of each depth picture, in pixels.
const SIDE: usize = 48;

/// For each point of the sculpt, in order, the share of the light from round about that reaches it.
pub fn openness(sculpt: &Sculpt, normals: &[Vec3]) -> Vec<f32> {
    let points: Vec<Vec3> = sculpt.points().collect();
    let low = points.iter().copied().fold(Vec3::MAX, Vec3::min);
    let high = points.iter().copied().fold(Vec3::MIN, Vec3::max);
    let middle = low.midpoint(high);
    let distances = points.iter().map(|at| at.distance(middle));
    let scale = 0.46 * SIDE as f32 / distances.fold(f32::EPSILON, f32::max);

    // A point that faces away from every light counts as half open.
    let mut sums = vec![[0.05, 0.1]; points.len()];
    for index in 0..DIRECTIONS {
        let light = direction(index);
        let (across, down) = light.any_orthonormal_pair();
        let view = Mat3::from_cols(across, down, light).transpose();
        let project = |at: &Vec3| view * (at - middle) * scale + SIDE as f32 / 2.0;
        let places: Vec<Vec3> = points.iter().map(project).collect();
        let nearest = depths(sculpt, &places);
        for ((place, &normal), [lit, all]) in places.iter().zip(normals).zip(&mut sums) {
            let normal = view * normal;
            if normal.z <= 0.0 {
                continue;
            }
            // Stepping off the surface keeps a point out of its own shadow.
            let probe = place + normal * 0.9;
            let pixel = probe.y as usize * SIDE + probe.x as usize;
            let buried = nearest.get(pixel).map_or(0.0, |depth| depth - probe.z);
            *lit += normal.z * (1.0 - buried / 1.5).clamp(0.0, 1.0);
            *all += normal.z;
        }
    }
    sums.into_iter().map(|[lit, all]| lit / all).collect()
}

/// One of the directions, which spiral from overhead to just under the horizon.
fn direction(index: u8) -> Vec3 {
    let height = 1.0 - 1.15 * (f32::from(index) + 0.5) / f32::from(DIRECTIONS);
    let (x, z) = (PI * (3.0 - 5.0_f32.sqrt()) * f32::from(index)).sin_cos();
    (vec3(x, 0.0, z) * (1.0 - height * height).sqrt()).with_y(height)
}

/// For each pixel, the greatest z of any triangle over it.
fn depths(sculpt: &Sculpt, places: &[Vec3]) -> Vec<f32> {
    let mut nearest = vec![0.0_f32; SIDE * SIDE];
    let mut first = 0;
    for surface in &sculpt.surfaces {
        let own = &places[first..];
        first += surface.points.len();
        for &[a, b, c] in &surface.triangles {
            let [a, b, c] = [own[a as usize], own[b as usize], own[c as usize]];
            let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
            if area <= 0.0 {
                continue;
            }
            let span = |a: f32, b: f32, c: f32| {
                (a.min(b).min(c) + 0.5) as usize..SIDE.min((a.max(b).max(c) + 0.5) as usize)
            };
            for row in span(a.y, b.y, c.y) {
                for column in span(a.x, b.x, c.x) {
                    let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
                    let of_a = (b.x - x) * (c.y - y) - (b.y - y) * (c.x - x);
                    let of_b = (c.x - x) * (a.y - y) - (c.y - y) * (a.x - x);
                    let of_c = area - of_a - of_b;
                    if of_a >= 0.0 && of_b >= 0.0 && of_c >= 0.0 {
                        let depth = &mut nearest[row * SIDE + column];
                        *depth = depth.max((of_a * a.z + of_b * b.z + of_c * c.z) / area);
                    }
                }
            }
        }
    }
    nearest
}
