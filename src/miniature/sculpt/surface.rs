//! Triangles in one coat of paint. They are shaded smoothly wherever they share a point.

use parry3d::glamx::Vec3;

use super::Coat;

pub struct Surface {
    pub coat: Coat,
    pub points: Vec<Vec3>,
    /// For each point, how much lighter the painter makes it: more on an edge, and less in a fold.
    pub accents: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    pub fn new(coat: Coat) -> Self {
        Self {
            coat,
            points: Vec::new(),
            accents: Vec::new(),
            triangles: Vec::new(),
        }
    }

    /// Adds a point, and returns its index.
    pub fn point(&mut self, at: Vec3, accent: f32) -> u32 {
        self.points.push(at);
        self.accents.push(accent);
        self.points.len() as u32 - 1
    }

    /// Adds a quadrilateral, or a triangle if two neighbouring corners are one.
    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        for [a, b, c] in [[a, b, c], [a, c, d]] {
            if a != b && b != c && c != a {
                self.triangles.push([a, b, c]);
            }
        }
    }

    /// Stretches a smooth skin over closed rings of equal length. A ring of one point is a tip.
    /// `accent` is given a ring's index and a point's index in it.
    pub fn skin(&mut self, rings: &[Vec<Vec3>], accent: impl Fn(usize, usize) -> f32) {
        let mut last: Vec<u32> = Vec::new();
        for (row, ring) in rings.iter().enumerate() {
            let places = ring.iter().enumerate();
            let next: Vec<u32> = places
                .map(|(column, &at)| self.point(at, accent(row, column)))
                .collect();
            if !last.is_empty() {
                for side in 0..last.len().max(next.len()) {
                    let of = |ring: &[u32], step: usize| ring[(side + step) % ring.len()];
                    self.quad([of(&last, 0), of(&last, 1), of(&next, 1), of(&next, 0)]);
                }
            }
            last = next;
        }
    }

    /// Adds a flat convex face with hard edges.
    pub fn facet(&mut self, corners: &[Vec3], accent: f32) {
        let first = self.points.len() as u32;
        for &corner in corners {
            self.point(corner, accent);
        }
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.triangles.extend(fan);
    }

    /// Adds a face with a point in its middle, so that it can be painted darker towards its edges.
    pub fn panel(&mut self, corners: &[Vec3]) {
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        self.skin(&[corners.to_vec(), vec![middle]], |row, _| {
            [-0.1, 0.08][row]
        });
    }

    /// The length of the diagonal of the box round it.
    pub fn size(&self) -> f32 {
        let points = self.points.iter().copied();
        let low = points.clone().fold(Vec3::MAX, Vec3::min);
        low.distance(points.fold(Vec3::MIN, Vec3::max))
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.points[index as usize])
    }

    pub fn face_away_from(&mut self, behind: Vec3) {
        let volumes = self.triangles.iter().map(|&triangle| {
            let [a, b, c] = self.corners(triangle);
            (b - a).cross(c - a).dot(a - behind)
        });
        if volumes.sum::<f32>() < 0.0 {
            for triangle in &mut self.triangles {
                triangle.reverse();
            }
        }
    }
}
