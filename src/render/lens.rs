//! How points on the table fall on a picture's pixels.

use crate::geometry::{DVec2, DVec3};

/// A camera. Pixels count from the picture's top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// The eye, or with parallel rays a point that shows in the picture's middle.
    pub origin: DVec3,
    /// The directions right, down and ahead.
    axes: [DVec3; 3],
    /// The pixels to an inch. In perspective, that is one inch from the eye.
    scale: f64,
    has_perspective: bool,
    pub size: DVec2,
}

impl Lens {
    /// In perspective, nothing nearer than this many inches is drawn.
    pub(super) const NEAREST: f64 = 1e-3;

    /// Parallel rays, with `scale` pixels to an inch. Seen from straight above, y is up the picture.
    pub fn parallel(middle: DVec3, ahead: DVec3, scale: f64, size: DVec2) -> Self {
        let right = ahead.cross(DVec3::Z).normalize_or(DVec3::X);
        Self {
            origin: middle,
            axes: [right, ahead.cross(right), ahead],
            scale,
            has_perspective: false,
            size,
        }
    }

    /// A pinhole at an eye. The focal length is in pixels.
    pub fn pinhole(eye: DVec3, ahead: DVec3, focal_length: f64, size: DVec2) -> Self {
        Self {
            has_perspective: true,
            ..Self::parallel(eye, ahead, focal_length, size)
        }
    }

    /// Parallel rays that show all of some points, in a picture at least `least` inches across.
    pub fn framing(
        points: impl IntoIterator<Item = DVec3>,
        ahead: DVec3,
        least: f64,
        size: DVec2,
    ) -> Self {
        let plain = Self::parallel(DVec3::ZERO, ahead, 1.0, size);
        let mut low = DVec2::MAX;
        let mut high = DVec2::MIN;
        for point in points {
            low = low.min(plain.relative(point).truncate());
            high = high.max(plain.relative(point).truncate());
        }
        let [right, down, _] = plain.axes;
        let middle = low.midpoint(high);
        let scale = (size / (high - low).max(DVec2::splat(least))).min_element();
        Self::parallel(right * middle.x + down * middle.y, ahead, scale, size)
    }

    /// A pinhole at an eye, with the longest focal length that shows all of some points.
    pub fn zoomed_to(points: &[DVec3], eye: DVec3, ahead: DVec3, size: DVec2) -> Self {
        let spread = |ahead: DVec3| {
            let plain = Self::pinhole(eye, ahead, 1.0, DVec2::ZERO);
            let seen = points.iter().filter_map(|&point| plain.pixel(point));
            seen.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| {
                (low.min(at), high.max(at))
            })
        };
        let (low, high) = spread(ahead);
        let centred = Self::pinhole(eye, ahead, 1.0, DVec2::ZERO).direction(low.midpoint(high));
        let (low, high) = spread(centred);
        let focal_length = (size / (2.0 * high.max(-low))).min_element();
        Self::pinhole(eye, centred, focal_length, size)
    }

    /// The same view with more pixels each way.
    pub fn enlarged(self, factor: f64) -> Self {
        Self {
            scale: self.scale * factor,
            size: self.size * factor,
            ..self
        }
    }

    /// In pixels, for a pinhole.
    pub fn focal_length(&self) -> f64 {
        self.scale
    }

    /// The direction in which a pixel looks.
    pub fn direction(&self, pixel: DVec2) -> DVec3 {
        let [right, down, ahead] = self.axes;
        if !self.has_perspective {
            return ahead;
        }
        let offset = pixel - self.size / 2.0;
        (right * offset.x + down * offset.y + ahead * self.scale).normalize()
    }

    /// The pixel that shows a point, unless that is behind the eye.
    pub fn pixel(&self, point: DVec3) -> Option<DVec2> {
        let relative = self.relative(point);
        (!self.has_perspective || relative.z > 1e-9).then(|| self.project(relative))
    }

    /// The point that a pixel shows, given how far ahead it is.
    pub(super) fn point(&self, pixel: DVec2, depth: f64) -> DVec3 {
        let [right, down, ahead] = self.axes;
        let spread = if self.has_perspective { depth } else { 1.0 };
        let offset = (pixel - self.size / 2.0) * (spread / self.scale);
        self.origin + right * offset.x + down * offset.y + ahead * depth
    }

    /// The normals of the four planes through the eye that bound a pinhole's picture, pointing in.
    pub fn sides(&self) -> [DVec3; 4] {
        let [right, down, ahead] = self.axes;
        let half = (self.size / 2.0 + 2.0) / self.scale;
        [
            ahead * half.x + right,
            ahead * half.x - right,
            ahead * half.y + down,
            ahead * half.y - down,
        ]
    }

    /// How far right of the origin a point is, how far down, and how far ahead.
    pub(super) fn relative(&self, point: DVec3) -> DVec3 {
        DVec3::from(self.axes.map(|axis| axis.dot(point - self.origin)))
    }

    pub(super) fn project(&self, relative: DVec3) -> DVec2 {
        self.size / 2.0 + relative.truncate() * self.scale * self.shrinkage(relative)
    }

    /// How much distance shrinks what is at a point.
    pub(super) fn shrinkage(&self, relative: DVec3) -> f64 {
        if self.has_perspective {
            1.0 / relative.z
        } else {
            1.0
        }
    }

    pub(super) fn has_perspective(&self) -> bool {
        self.has_perspective
    }
}
