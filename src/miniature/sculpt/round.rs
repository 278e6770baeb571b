//! Curved solids: balls, turned work, lofted bodies and limbs.

use std::f32::consts::{PI, TAU};

use parry3d::glamx::{Affine3A, Mat3, Vec2, Vec3, Vec4, vec3};

use super::surface::Surface;
use super::{Coat, Sculpt, scatter, upright_axes};

/// A profile that turns by more than the angle with this cosine has a hard edge there.
const CREASE: f32 = 0.75;
/// Limbs that are thinner than this are left out of a coarse mesh.
const HAIR: f32 = 0.0095;

impl Sculpt {
    pub fn ball(&mut self, centre: impl Into<Vec3>, radius: f32, coat: Coat) -> &mut Self {
        self.egg(centre, [radius; 3], coat)
    }

    pub fn egg(&mut self, centre: impl Into<Vec3>, radii: [f32; 3], coat: Coat) -> &mut Self {
        let centre = centre.into();
        let radii = Vec3::from(radii);
        let sides = self.sides(radii.element_sum() / 3.0).max(4);
        let stacks = sides.div_ceil(2);
        let rings = (0..=stacks).map(|stack| {
            let (width, height) = (PI * stack as f32 / stacks as f32).sin_cos();
            let middle = centre + Vec3::Y * height * radii.y;
            level_ring(middle, [radii.x * width, radii.z * width], sides)
        });
        self.smooth(&rings.collect::<Vec<_>>(), coat, |_, _| 0.0)
    }

    /// A solid turned about an upright line through a point. The profile is `[y, radius]`.
    pub fn lathe(&mut self, at: impl Into<Vec3>, profile: &[[f32; 2]], coat: Coat) -> &mut Self {
        let at = at.into();
        let widest = profile.iter().map(|row| row[1]).fold(0.0, f32::max);
        if self.is_hair(widest) {
            return self;
        }
        let sides = self.sides(widest);
        let mut rows: Vec<Vec2> = profile.iter().copied().map(Vec2::from).collect();
        // The ends of a rod with three sides are too small to be missed.
        if sides > 3 {
            rows.insert(0, rows[0].with_y(0.0));
            rows.push(rows[rows.len() - 1].with_y(0.0));
            rows.dedup();
        }

        let mut surface = Surface::new(coat);
        let mut start = 0;
        for end in 1..rows.len() {
            let heading = |to: usize| (rows[to] - rows[to - 1]).normalize_or_zero();
            if end + 1 < rows.len() && heading(end).dot(heading(end + 1)) > CREASE {
                continue;
            }
            let run = &rows[start..=end];
            let ring = |row: &Vec2| level_ring(at + Vec3::Y * row.x, [row.y; 2], sides);
            let rings: Vec<_> = run.iter().map(ring).collect();
            // The rim of a level face catches the brush.
            let is_level = run[0].x == run[run.len() - 1].x;
            surface.skin(&rings, |row, _| match (is_level, run[row].y > 0.0) {
                (true, true) => 0.2,
                (true, false) => -0.1,
                (false, _) => 0.0,
            });
            start = end;
        }
        self.add(surface)
    }

    /// A solid turned about a line that runs forwards through a point. The profile is `[z, radius]`.
    pub fn barrel(&mut self, at: impl Into<Vec3>, profile: &[[f32; 2]], coat: Coat) -> &mut Self {
        self.turned(at, [90, 0, 0], |it| it.lathe(Vec3::ZERO, profile, coat))
    }

    /// A solid turned about a line that runs to the left through a point. The profile is `[x, radius]`.
    pub fn wheel(&mut self, at: impl Into<Vec3>, profile: &[[f32; 2]], coat: Coat) -> &mut Self {
        self.turned(at, [90, 90, 0], |it| it.lathe(Vec3::ZERO, profile, coat))
    }

    /// A straight round bar with flat ends.
    pub fn rod(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radius: f32,
        coat: Coat,
    ) -> &mut Self {
        self.along(from.into(), to.into(), |it| {
            it.lathe(Vec3::ZERO, &[[0.0, radius], [1.0, radius]], coat)
        })
    }

    /// A cone whose point is painted lighter than its root.
    pub fn spike(
        &mut self,
        root: impl Into<Vec3>,
        tip: impl Into<Vec3>,
        radius: f32,
        coat: Coat,
    ) -> &mut Self {
        let [root, tip] = [root.into().extend(radius), tip.into().extend(0.0)];
        self.limb(&[root, tip], coat)
    }

    /// A smooth upright body. Each row is `[y, z of the middle, half width, half depth]`.
    pub fn loft(&mut self, rows: &[[f32; 4]], coat: Coat) -> &mut Self {
        let widest = rows.iter().map(|row| row[2]).fold(0.0, f32::max);
        let sides = self.sides(widest).max(4);
        let ring =
            |&[y, z, width, depth]: &[f32; 4]| level_ring(vec3(0.0, y, z), [width, depth], sides);
        let rings = tipped(rows.iter().map(ring).collect());
        self.smooth(&rings, coat, |_, _| 0.0)
    }

    /// A smooth body that lies forwards. Each row is `[z, y of the middle, half width, half height]`.
    pub fn spindle(&mut self, rows: &[[f32; 4]], coat: Coat) -> &mut Self {
        self.within(lying(), |it| it.loft(rows, coat))
    }

    /// A loft that hangs in folds, which deepen towards its last row.
    pub fn skirt(&mut self, rows: &[[f32; 4]], coat: Coat) -> &mut Self {
        const SIDES: usize = 22;
        if !self.is_fine() {
            return self.loft(rows, coat);
        }
        let fold = |row: usize, side: usize| {
            let ridge = if side.is_multiple_of(2) { 1.0 } else { -1.0 };
            (ridge + 0.6 * scatter(side as u32)) * row.min(rows.len()) as f32 / rows.len() as f32
        };
        let rings = rows.iter().enumerate().map(|(row, &[y, z, width, depth])| {
            let middle = vec3(0.0, y, z);
            let points = level_ring(middle, [width, depth], SIDES).into_iter();
            let folded =
                |(side, at): (usize, Vec3)| at + (at - middle) * 0.08 * fold(row + 1, side);
            points.enumerate().map(folded).collect()
        });
        self.smooth(&tipped(rings.collect()), coat, |row, side| {
            0.26 * fold(row, side)
        })
    }

    /// A round limb that curves through some points, each `[x, y, z, radius]`.
    pub fn limb(&mut self, path: &[impl Into<Vec4> + Copy], coat: Coat) -> &mut Self {
        let path: Vec<Vec4> = path.iter().map(|&point| point.into()).collect();
        let thickest = path.iter().map(|point| point.w).fold(0.0, f32::max);
        if self.is_hair(thickest) {
            return self;
        }
        let path = self.curved(&path);
        let sides = self.sides(thickest);
        let mut rings = rings_along(&path, sides, 1.0);
        let last = path.len() - 1;
        for (end, inner, place) in [(last, last - 1, last + 1), (0, 1, 0)] {
            if rings[end].len() > 3 {
                let out = (path[end] - path[inner]).truncate().normalize_or_zero();
                rings.insert(place, vec![path[end].truncate() + out * 0.6 * path[end].w]);
            }
        }
        let to_tip = if path[last].w > 0.0 { 0.0 } else { 0.6 };
        let count = (rings.len() - 1) as f32;
        self.smooth(&rings, coat, |row, _| to_tip * (row as f32 / count - 0.4))
    }

    /// A limb that is thin from side to side and has two bright edges: a blade, a leaf or a feather.
    pub fn blade(&mut self, path: &[[f32; 4]], coat: Coat) -> &mut Self {
        let path: Vec<Vec4> = path.iter().copied().map(Vec4::from).collect();
        let rings = rings_along(&self.curved(&path), 4, 0.25);
        self.smooth(&rings, coat, |_, side| [0.35, -0.15][side % 2])
    }

    /// A level ring of rope or wire.
    pub fn hoop(&mut self, centre: impl Into<Vec3>, radii: [f32; 2], coat: Coat) -> &mut Self {
        let centre = centre.into();
        let [radius, thickness] = radii;
        let sides = self.sides(radius).max(5);
        let round = if self.is_fine() { 5 } else { 3 };
        let rings = (0..=round).map(|step| {
            let (out, up) = (TAU * (step as f32 / round as f32 + 0.5)).sin_cos();
            let middle = centre + Vec3::Y * up * thickness;
            level_ring(middle, [radius + out * thickness; 2], sides)
        });
        self.smooth(&rings.collect::<Vec<_>>(), coat, |_, _| 0.0)
    }

    fn smooth(
        &mut self,
        rings: &[Vec<Vec3>],
        coat: Coat,
        accent: impl Fn(usize, usize) -> f32,
    ) -> &mut Self {
        let mut surface = Surface::new(coat);
        surface.skin(rings, accent);
        self.add(surface)
    }

    fn is_hair(&self, radius: f32) -> bool {
        !self.is_fine() && self.true_size(radius) < HAIR
    }

    /// How many sides it takes for something of this radius to look round.
    fn sides(&self, radius: f32) -> usize {
        let (coarse, fine) = match self.true_size(radius) {
            ..0.014 => (3, 4),
            ..0.034 => (3, 6),
            ..0.062 => (4, 8),
            ..0.1 => (5, 10),
            ..0.17 => (6, 14),
            ..0.3 => (8, 18),
            _ => (10, 24),
        };
        if self.is_fine() { fine } else { coarse }
    }

    /// In a fine mesh, a path gains a point on the curve between each two of its own.
    fn curved(&self, path: &[Vec4]) -> Vec<Vec4> {
        if !self.is_fine() || path.len() < 3 {
            return path.to_vec();
        }
        let last = path.len() - 1;
        let mut curve = vec![path[0]];
        for next in 1..=last {
            let near = path[next - 1] + path[next];
            let far = path[next.saturating_sub(2)] + path[last.min(next + 1)];
            curve.extend([(near * 9.0 - far) / 16.0, path[next]]);
        }
        curve
    }
}

/// The frame in which what is built upright lies forwards, with its front on top.
pub(super) fn lying() -> Affine3A {
    Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y))
}

fn level_ring(middle: Vec3, [width, depth]: [f32; 2], sides: usize) -> Vec<Vec3> {
    ring(middle, [Vec3::X * width, Vec3::Z * depth], sides)
}

/// Points round an ellipse, from its front. One with no size is a single point.
fn ring(middle: Vec3, [across, ahead]: [Vec3; 2], sides: usize) -> Vec<Vec3> {
    if across.length() < 1e-5 {
        return vec![middle];
    }
    // A polygon with few sides is drawn a little larger, to look as thick as its circle.
    let swell = 1.0 + 1.6 / (sides * sides) as f32;
    let point = |side: usize| {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        middle + (across * sin + ahead * cos) * swell
    };
    (0..sides).map(point).collect()
}

/// A ring at each point of a path, turned from the last as little as it can be.
fn rings_along(path: &[Vec4], sides: usize, flatness: f32) -> Vec<Vec<Vec3>> {
    let place = |index: usize| path[index.min(path.len() - 1)].truncate();
    let [mut across, ..] = upright_axes(place(1) - place(0));
    let rings = path.iter().enumerate().map(|(index, point)| {
        let heading = (place(index + 1) - place(index.saturating_sub(1))).normalize_or(Vec3::Y);
        across = across.reject_from_normalized(heading).normalize_or(across);
        let axes = [across * flatness, across.cross(heading)];
        ring(place(index), axes.map(|axis| axis * point.w), sides)
    });
    rings.collect()
}

/// Closes both ends of a row of rings.
fn tipped(mut rings: Vec<Vec<Vec3>>) -> Vec<Vec<Vec3>> {
    for (end, place) in [(rings.len() - 1, rings.len()), (0, 0)] {
        if rings[end].len() > 1 {
            let middle = rings[end].iter().sum::<Vec3>() / rings[end].len() as f32;
            rings.insert(place, vec![middle]);
        }
    }
    rings
}
