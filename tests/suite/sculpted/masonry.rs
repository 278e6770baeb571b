//! Walls that are laid stone by stone, with arches in them. A wall runs along x from the origin.

use std::f32::consts::FRAC_PI_2;

use parry3d::glamx::{Affine3A, Vec2, Vec3};

use super::clay::{Clay, Colour, Dab, blotches};

/// The depth of the stones round an arch. It is more than a course, so they hide the courses' ends.
const VOUSSOIR: f32 = 0.33;

/// The colours of a map's stonework.
pub struct Stone {
    pub walls: &'static [Colour],
    /// Arches have these in turn, and copings the first.
    pub dressings: [Colour; 2],
    /// What gathers on it from the ground up: moss or dust.
    pub growth: Colour,
    /// Railings and lattices.
    pub bars: Colour,
}

#[derive(Clone, Copy)]
pub struct Arch {
    pub centre: f32,
    pub width: f32,
    pub sill: f32,
    /// The height at which its curve begins.
    pub spring: f32,
    /// The radius of its curves as a share of its width: a half is round, and more is pointed.
    pub point: f32,
    pub has_lattice: bool,
}

pub struct Wall<'a> {
    pub length: f32,
    pub thickness: f32,
    pub course: f32,
    /// How high it stands at some places along it, in order. In between, it slopes.
    pub skyline: &'a [(f32, f32)],
    pub arches: &'a [Arch],
}

impl Stone {
    /// Darkens the foot of a piece, and lets its growth creep up in patches.
    pub fn weather(&self, clay: &mut Clay) {
        clay.glaze(|Dab { at, colour }| {
            let dampness = (1.0 - at.z / 1.6).max(0.0);
            let growth = (blotches(at) + 0.3 * dampness - 0.74) * 3.0;
            let stain = 0.9 + 0.2 * blotches(at * Vec3::new(2.0, 2.0, 0.3) + 5.0);
            let grown = colour.lerp(self.growth, growth.clamp(0.0, 0.55));
            grown * stain * (1.0 - 0.08 * dampness)
        });
    }
}

impl Arch {
    pub fn door(centre: f32, point: f32) -> Self {
        Self {
            centre,
            width: 1.6,
            sill: 0.0,
            spring: 1.2,
            point,
            has_lattice: false,
        }
    }

    pub fn window(centre: f32, sill: f32, point: f32) -> Self {
        Self {
            centre,
            width: 1.1,
            sill,
            spring: sill + 0.6,
            point,
            has_lattice: true,
        }
    }

    fn radius(&self) -> f32 {
        self.point * self.width
    }

    /// How far past the middle the centre of each curve is.
    fn overshoot(&self) -> f32 {
        self.radius() - self.width / 2.0
    }

    /// Half its width at a height, which is not above zero where it is closed.
    fn half_width(&self, z: f32) -> f32 {
        let rise = (z - self.spring).max(0.0);
        let open = (self.radius().powi(2) - rise * rise).max(0.0).sqrt() - self.overshoot();
        if z < self.sill - 0.01 { 0.0 } else { open }
    }

    fn build(&self, clay: &mut Clay, thickness: f32, stone: &Stone) {
        let count = (self.width * 3.0).round() as usize;
        let corner = |side: f32, step: usize, radius: f32| {
            let apex = (self.overshoot() / radius).acos();
            let at = Vec2::from_angle(apex * step as f32 / count as f32) * radius;
            Vec2::new(
                self.centre + side * (at.x - self.overshoot()),
                self.spring + at.y,
            )
        };
        let inner = self.radius();
        let outer = inner + VOUSSOIR;
        for step in 0..count {
            let order = [(0, inner), (0, outer), (1, outer), (1, inner)];
            for side in [1.0, -1.0] {
                let mut outline = order.map(|(next, radius)| corner(side, step + next, radius));
                if side < 0.0 {
                    outline.reverse();
                }
                let colour = clay.shade_of(&[stone.dressings[step % 2]]);
                dressed(clay, outline, thickness + 0.1, colour);
            }
        }
        if self.sill > 0.0 {
            let half = Vec3::new(self.width / 2.0 + 0.1, thickness / 2.0 + 0.08, 0.04);
            let middle = Vec3::new(self.centre, 0.0, self.sill - 0.02);
            clay.block(middle - half, middle + half, stone.dressings[0]);
        }
        if self.has_lattice {
            self.lattice(clay, stone.bars);
        }
    }

    /// Bars on both diagonals, each running from stone to stone.
    fn lattice(&self, clay: &mut Clay, colour: Colour) {
        const PITCH: f32 = 0.3;
        let is_open = |at: &Vec3| (at.x - self.centre).abs() < self.half_width(at.z);
        for lean in [-1.0, 1.0] {
            let along = Vec3::new(lean, 0.0, 1.0) * 0.02;
            for bar in -12..6 {
                let foot = Vec3::new(self.centre + lean * PITCH * bar as f32, 0.0, self.sill);
                let points = (0..200).map(|step| foot + along * step as f32);
                let mut open = points.filter(is_open);
                if let (Some(from), Some(to)) = (open.next(), open.next_back()) {
                    let path = [(from - 2.0 * along, 0.028), (to + 2.0 * along, 0.028)];
                    clay.rod(&path, 4, colour);
                }
            }
        }
    }
}

impl Wall<'_> {
    pub const USUAL: Self = Self {
        length: 4.0,
        thickness: 0.4,
        course: 0.3,
        skyline: &[],
        arches: &[],
    };

    pub fn build(&self, clay: &mut Clay, stone: &Stone) {
        let tallest = self.skyline.iter().map(|&(_, z)| z).fold(0.0, f32::max);
        for course in 0..(tallest / self.course).round() as usize {
            let bottom = course as f32 * self.course;
            let top = bottom + self.course;
            for (start, end) in self.stretches(bottom) {
                let mut left = start;
                while left < end {
                    let is_half = left == start && course % 2 == 1;
                    let length = clay.between(0.55, 0.85) * if is_half { 0.5 } else { 1.0 };
                    let right = if left + length + 0.25 > end {
                        end
                    } else {
                        left + length
                    };
                    if bottom.midpoint(top) < self.height_at(left.midpoint(right)) {
                        let thickness = self.thickness + clay.between(-0.03, 0.03);
                        let colour = clay.shade_of(stone.walls);
                        let outline = rectangle(Vec2::new(left, bottom), Vec2::new(right, top));
                        dressed(clay, outline, thickness, colour);
                    }
                    left = right;
                }
            }
        }
        for arch in self.arches {
            arch.build(clay, self.thickness, stone);
        }
    }

    /// Where a course that begins at this height starts and ends, between the arches.
    fn stretches(&self, z: f32) -> Vec<(f32, f32)> {
        let mut stretches = Vec::new();
        let mut start = 0.0;
        for arch in self.arches {
            let half = arch.half_width(z);
            if half > 0.01 {
                stretches.push((start, arch.centre - half));
                start = arch.centre + half;
            }
        }
        stretches.push((start, self.length));
        stretches
    }

    fn height_at(&self, x: f32) -> f32 {
        let (_, mut height) = self.skyline[0];
        for pair in self.skyline.windows(2) {
            let [(from, low), (to, high)] = [pair[0], pair[1]];
            if x >= from {
                height = low + (high - low) * ((x - from) / (to - from)).min(1.0);
            }
        }
        height
    }
}

fn rectangle(low: Vec2, high: Vec2) -> [Vec2; 4] {
    [low, low.with_x(high.x), high, low.with_y(high.y)]
}

/// One stone, with an anticlockwise outline in x and z. It is full size only in its middle, so the
/// joints show as dark grooves and yet let no light through.
fn dressed(clay: &mut Clay, outline: [Vec2; 4], thickness: f32, colour: Colour) {
    let centre = outline.iter().sum::<Vec2>() / 4.0;
    let mut rings = Vec::new();
    for y in [thickness / 2.0, 0.0, -thickness / 2.0] {
        let dab = |corner: Vec2| {
            let is_upper = corner.y > centre.y;
            let (inset, light) = match (y == 0.0, is_upper) {
                (true, true) => (0.0, 0.85),
                (true, false) => (0.0, 0.42),
                (false, true) => (clay.between(0.015, 0.04), 1.08),
                (false, false) => (clay.between(0.015, 0.04), 0.88),
            };
            let at = corner + (centre - corner).signum() * inset;
            Dab {
                at: Vec3::new(at.x, y, at.y),
                colour: colour * light,
            }
        };
        rings.push(outline.map(dab).to_vec());
    }
    clay.loft(&rings);
}

/// A floor of flagstones, from the origin to a corner in plan and between two heights.
pub fn flagstones(clay: &mut Clay, size: Vec2, [bottom, top]: [f32; 2], stone: &Stone) {
    let counts = (size / 0.7).round();
    let middle = Affine3A::from_translation(Vec3::Z * bottom.midpoint(top));
    clay.within(middle * Affine3A::from_rotation_x(-FRAC_PI_2), |clay| {
        for row in 0..counts.y as usize {
            for column in 0..counts.x as usize {
                let low = Vec2::new(column as f32, row as f32) * size / counts;
                let colour = clay.shade_of(stone.walls).lerp(stone.dressings[0], 0.5);
                let outline = rectangle(low, low + size / counts);
                dressed(clay, outline, top - bottom, colour);
            }
        }
    });
}

/// Fallen stones, lying close round a point.
pub fn rubble(clay: &mut Clay, at: Vec2, count: usize, stone: &Stone) {
    for _ in 0..count {
        let place = at + Vec2::new(clay.between(-0.5, 0.5), clay.between(-0.15, 0.15));
        let lying = Affine3A::from_translation(place.extend(0.07))
            * Affine3A::from_rotation_z(clay.between(0.0, 3.0))
            * Affine3A::from_rotation_y(clay.between(-0.3, 0.3));
        let half = Vec2::new(clay.between(0.12, 0.24), 0.11);
        let colour = clay.shade_of(stone.walls);
        clay.within(lying, |clay| {
            dressed(clay, rectangle(-half, half), 0.26, colour);
        });
    }
}
