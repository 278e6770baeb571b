//! Open surfaces: cloth, the stripes of a balloon, and the ground.

use std::f32::consts::{PI, TAU};

use parry3d::glamx::{Vec3, vec3};

use super::surface::Surface;
use super::{Coat, Sculpt, scatter};

impl Sculpt {
    /// A turned solid in upright stripes that each bulge, like a balloon. The profile is `[y, radius]`.
    pub fn gores(&mut self, profile: &[[f32; 2]], count: usize, coats: &[Coat]) -> &mut Self {
        let steps = if self.is_fine() { 2 } else { 1 };
        let inside = Vec3::Y * profile[0][0].midpoint(profile[profile.len() - 1][0]);
        for gore in 0..count {
            let surface = grid(
                coats[gore % coats.len()],
                [steps, profile.len() - 1],
                |at| {
                    let [y, radius] = profile[at[1]];
                    let share = at[0] as f32 / steps as f32;
                    let bulge = (PI * share).sin();
                    let (x, z) = (TAU * (gore as f32 + share) / count as f32).sin_cos();
                    let out = vec3(x, 0.0, z) * radius * (1.0 + 0.05 * bulge);
                    (out.with_y(y), 0.2 * bulge - 0.1)
                },
            );
            self.add_facing_from(inside, surface);
        }
        self
    }

    /// A sheet in folds that run from its top edge to its bottom edge. `drape` is given the shares
    /// across and down it, and `ripple` is the way and the depth of the folds.
    pub fn cloth(
        &mut self,
        ripple: Vec3,
        coat: Coat,
        drape: impl Fn(f32, f32) -> Vec3,
    ) -> &mut Self {
        let steps = if self.is_fine() { [10, 4] } else { [3, 2] };
        let depth = if self.is_fine() { 1.0 } else { 0.0 };
        let out = ripple.normalize_or(Vec3::Z);
        for face in [out, -out] {
            let surface = grid(coat, steps, |at| {
                let [across, down] = [0, 1].map(|axis| at[axis] as f32 / steps[axis] as f32);
                let fold = depth * (across * 6.4 * PI + down).sin() * (0.25 + 0.75 * down);
                let place = drape(across, down) + ripple * fold + face * 0.003;
                (place, 0.3 * fold * face.dot(out))
            });
            self.add_facing_from(drape(0.5, 0.5) - face * 10.0, surface);
        }
        self
    }

    /// Rough ground inside an outline, which rises by `swell` towards its middle.
    pub fn mound(&mut self, outline: &[Vec3], swell: f32, coat: Coat) -> &mut Self {
        let middle = outline.iter().sum::<Vec3>() / outline.len() as f32;
        let shares: &[f32] = if self.is_fine() {
            &[1.0, 0.85, 0.62, 0.34]
        } else {
            &[1.0]
        };
        let bump = |row: usize, side: usize| scatter((row * 97 + side) as u32);
        let rings = shares.iter().enumerate().map(|(row, &share)| {
            let point = |(side, &at): (usize, &Vec3)| {
                let rise = swell * (1.0 - share * share) * (1.0 + 0.3 * bump(row, side));
                middle.lerp(at, share) + Vec3::Y * rise
            };
            outline.iter().enumerate().map(point).collect()
        });
        let mut rings: Vec<Vec<Vec3>> = rings.collect();
        rings.push(vec![middle + Vec3::Y * swell]);
        let mut surface = Surface::new(coat);
        surface.skin(&rings, |row, side| 0.16 * bump(row, side));
        self.add_facing_from(middle - Vec3::Y, surface)
    }
}

/// An open sheet of so many steps each way. `point` gives the place and the accent at each crossing.
fn grid(coat: Coat, steps: [usize; 2], point: impl Fn([usize; 2]) -> (Vec3, f32)) -> Surface {
    let mut surface = Surface::new(coat);
    let stride = steps[0] as u32 + 1;
    for down in 0..=steps[1] {
        for across in 0..=steps[0] {
            let (place, accent) = point([across, down]);
            let here = surface.point(place, accent);
            if across > 0 && down > 0 {
                surface.quad([here - stride - 1, here - stride, here, here - 1]);
            }
        }
    }
    surface
}
