//! The tools that a miniature is sculpted and painted with. While it is built, y is up, it faces
//! along z, and x is its left. A person is about 1 tall.

mod brushwork;
mod daylight;
mod flat;
mod round;
mod sheets;
mod surface;

use parry3d::glamx::{Affine3A, EulerRot, Mat3, Quat, Vec3};

pub(super) use brushwork::{Coat, Palette};
use surface::Surface;

/// A solid that is smaller than this from corner to corner is left out of a coarse mesh.
const SPECK: f32 = 0.1;

/// How many triangles a built-in figure is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// For a figure that is small on the screen: fewer sides, no bevels and no small ornament.
    Coarse,
    /// For a close look, for portraits, and for sight to be judged against.
    Fine,
}

pub(super) struct Sculpt {
    detail: Detail,
    /// Where the solids that are added next are put.
    frame: Affine3A,
    surfaces: Vec<Surface>,
}

impl Sculpt {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            frame: Affine3A::IDENTITY,
            surfaces: Vec::new(),
        }
    }

    pub fn is_fine(&self) -> bool {
        self.detail == Detail::Fine
    }

    /// Builds ornament that a coarse mesh goes without.
    pub fn fine(&mut self, build: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.when(self.is_fine(), build)
    }

    pub fn when(&mut self, is_so: bool, build: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if is_so { build(self) } else { self }
    }

    /// Builds something for each of some values.
    pub fn each<T>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        build: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        values.into_iter().fold(self, build)
    }

    pub fn within(
        &mut self,
        frame: Affine3A,
        build: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let outer = self.frame;
        self.frame = outer * frame;
        build(self);
        self.frame = outer;
        self
    }

    pub fn at(
        &mut self,
        origin: impl Into<Vec3>,
        build: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        self.within(Affine3A::from_translation(origin.into()), build)
    }

    /// See [`turn`] for the angles.
    pub fn turned(
        &mut self,
        origin: impl Into<Vec3>,
        angles: [i16; 3],
        build: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let frame = Affine3A::from_rotation_translation(turn(angles), origin.into());
        self.within(frame, build)
    }

    pub fn scaled(&mut self, by: f32, build: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.within(Affine3A::from_scale(Vec3::splat(by)), build)
    }

    /// Builds in a frame whose y goes from 0 at one point to 1 at another. Its x and z keep their scale.
    pub fn along(
        &mut self,
        from: Vec3,
        to: Vec3,
        build: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let [across, _, ahead] = upright_axes(to - from);
        let axes = Mat3::from_cols(across, to - from, ahead);
        self.within(Affine3A::from_mat3_translation(axes, from), build)
    }

    /// Builds something on the left, and its mirror image on the right.
    pub fn mirrored(&mut self, build: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        build(self).within(mirror(), build)
    }

    /// Builds something several times, evenly turned about the y axis.
    pub fn around(&mut self, count: i16, build: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        self.each(0..count, |it, step| {
            it.turned(Vec3::ZERO, [0, 360 * step / count, 0], &build)
        })
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let surfaces = self.surfaces.iter();
        surfaces.flat_map(|surface| surface.points.iter().copied())
    }

    /// Moves every point that has been added so far.
    pub fn reshape(&mut self, moved: impl Fn(Vec3) -> Vec3) {
        for surface in &mut self.surfaces {
            for point in &mut surface.points {
                *point = moved(*point);
            }
        }
    }

    /// What a length across the current frame comes to in the whole sculpt.
    fn true_size(&self, length: f32) -> f32 {
        length * self.frame.matrix3.x_axis.length()
    }

    /// Adds a closed solid, whichever way it is wound.
    fn add(&mut self, solid: Surface) -> &mut Self {
        let middle = solid.points.iter().sum::<Vec3>() / solid.points.len() as f32;
        self.add_facing_from(middle, solid)
    }

    /// Adds a surface so that it faces away from a point behind it.
    fn add_facing_from(&mut self, behind: Vec3, mut surface: Surface) -> &mut Self {
        for point in &mut surface.points {
            *point = self.frame.transform_point3(*point);
        }
        surface.face_away_from(self.frame.transform_point3(behind));
        if self.is_fine() || surface.size() >= SPECK {
            self.surfaces.push(surface);
        }
        self
    }
}

/// A turn in degrees: leaning forwards, then turning to the left. The third angle is applied first,
/// and tips the top over to the right.
pub(super) fn turn(angles: [i16; 3]) -> Quat {
    let [pitch, yaw, roll] = angles.map(|degrees| f32::from(degrees).to_radians());
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

/// Swaps left and right.
pub(super) fn mirror() -> Affine3A {
    Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))
}

/// Unit axes whose y is along a direction, and whose x is as near to the left as it can be.
pub(super) fn upright_axes(direction: Vec3) -> [Vec3; 3] {
    let up = direction.normalize_or(Vec3::Y);
    let ahead = Vec3::X.cross(up).normalize_or(Vec3::Z);
    [up.cross(ahead), up, ahead]
}

/// A number from -1 to 1 that looks random, and is always the same for one seed.
pub(super) fn scatter(seed: u32) -> f32 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x85EB_CA6B);
    f32::from(((bits ^ (bits >> 13)) >> 8) as u16) / 32767.5 - 1.0
}
