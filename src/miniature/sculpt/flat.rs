//! Solids with flat faces, whose bevelled edges are painted lighter.

use std::f32::consts::TAU;

use parry3d::glamx::{Vec2, Vec3, vec3};

use super::round::lying;
use super::surface::Surface;
use super::{Coat, Sculpt, scatter};

/// How much lighter a bevel is painted.
const EDGE: f32 = 0.42;
const WIDEST_BEVEL: f32 = 0.014;
/// A solid whose bevel would be narrower than this has none.
const NARROWEST_BEVEL: f32 = 0.004;
/// A face whose shortest side is this long is shaded from its middle to its edges.
const PANEL: f32 = 0.1;

impl Sculpt {
    pub fn block(&mut self, centre: impl Into<Vec3>, size: [f32; 3], coat: Coat) -> &mut Self {
        let [x, y, z] = size.map(|side| side / 2.0);
        self.at(centre, |it| {
            it.stack(&[[-y, 0.0, x, z], [y, 0.0, x, z]], coat)
        })
    }

    /// A bar of rectangular section, `[width, depth]`, between two points.
    pub fn beam(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        section: [f32; 2],
        coat: Coat,
    ) -> &mut Self {
        let [x, z] = section.map(|side| side / 2.0);
        self.along(from.into(), to.into(), |it| {
            it.stack(&[[0.0, 0.0, x, z], [1.0, 0.0, x, z]], coat)
        })
    }

    /// An upright body of rectangular section. Each row is `[y, z of the middle, half width, half
    /// depth]`, from the bottom up.
    pub fn stack(&mut self, rows: &[[f32; 4]], coat: Coat) -> &mut Self {
        let last = rows.len() - 1;
        let stretch = self.frame.matrix3.y_axis.length() / self.true_size(1.0);
        let thinnest = rows.iter().map(|row| row[2].min(row[3]));
        let thinnest = thinnest.fold((rows[last][0] - rows[0][0]) * stretch, f32::min);
        let bevel = (0.3 * thinnest).min(WIDEST_BEVEL);
        let is_bevelled = self.is_fine() && self.true_size(bevel) >= NARROWEST_BEVEL;

        let ring = |[y, z, width, depth]: [f32; 4]| -> Vec<Vec3> {
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter();
            let corners =
                corners.map(|(x, ahead)| (vec3(x * width, y, z + ahead * depth), x, ahead));
            if !is_bevelled {
                return corners.map(|(at, ..)| at).collect();
            }
            let cut = |(at, x, ahead): (Vec3, f32, f32)| {
                let pair = [at - Vec3::Z * ahead * bevel, at - Vec3::X * x * bevel];
                if x == ahead { pair } else { [pair[1], pair[0]] }
            };
            corners.flat_map(cut).collect()
        };
        let mut rows = rows.to_vec();
        if is_bevelled {
            for (end, place, inwards) in [(last, last + 1, -1.0), (0, 0, 1.0)] {
                let [y, z, width, depth] = rows[end];
                rows[end][0] += inwards * bevel / stretch;
                rows.insert(place, [y, z, width - bevel, depth - bevel]);
            }
        }
        let rings: Vec<_> = rows.into_iter().map(ring).collect();
        let bands = rings.len() - 1;
        self.faceted(&rings, coat, |band, side| {
            is_bevelled && (side % 2 == 0 || band == 0 || band + 1 == bands)
        })
    }

    /// A stack that lies forwards. Each row is `[z, y of the middle, half width, half height]`.
    pub fn keel(&mut self, rows: &[[f32; 4]], coat: Coat) -> &mut Self {
        self.within(lying(), |it| it.stack(rows, coat))
    }

    /// A plate that faces forwards, with sharpened edges. Its outline is `[x, y]`, and all of it
    /// must be in view from its middle.
    pub fn plate(&mut self, outline: &[[f32; 2]], thickness: f32, coat: Coat) -> &mut Self {
        let outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let edge: Vec<Vec3> = outline.iter().map(|at| at.extend(0.0)).collect();
        let mut surface = Surface::new(coat);
        if !self.is_fine() {
            let [back, front] = [-0.5, 0.5].map(|z| vec![middle.extend(z * thickness)]);
            surface.skin(&[back, edge.clone()], |_, _| 0.0);
            surface.skin(&[edge, front], |_, _| 0.0);
            return self.add(surface);
        }
        let face = |z: f32| -> Vec<Vec3> {
            let inset =
                |at: &Vec2| at.move_towards(middle, 0.018_f32.min(0.3 * at.distance(middle)));
            outline.iter().map(|at| inset(at).extend(z)).collect()
        };
        let [back, front] = [-0.5, 0.5].map(|z| face(z * thickness));
        surface.panel(&back.iter().rev().copied().collect::<Vec<_>>());
        surface.panel(&front);
        surface.skin(&[back, edge.clone()], |_, _| EDGE);
        surface.skin(&[edge, front], |_, _| EDGE);
        self.add(surface)
    }

    /// A plate that is thin from side to side. Its outline is `[z, y]`.
    pub fn fin(&mut self, outline: &[[f32; 2]], thickness: f32, coat: Coat) -> &mut Self {
        self.turned(Vec3::ZERO, [0, -90, 0], |it| {
            it.plate(outline, thickness, coat)
        })
    }

    /// A level patch of paint or water, which is seen only from above. Its outline is `[x, z]`.
    pub fn patch(&mut self, y: f32, outline: &[[f32; 2]], coat: Coat) -> &mut Self {
        let corners: Vec<Vec3> = outline.iter().map(|&[x, z]| vec3(x, y, z)).collect();
        let mut surface = Surface::new(coat);
        surface.facet(&corners, 0.0);
        self.add_facing_from(corners[0] - Vec3::Y, surface)
    }

    /// A rough stone that stands on a point. Stones in different places have different shapes.
    pub fn rock(&mut self, at: [f32; 3], [radius, height]: [f32; 2], coat: Coat) -> &mut Self {
        let seed = (at[0] * 731.0 + at[2] * 377.0 + radius * 9000.0).abs() as u32;
        let ring = |row: u32, y: f32, width: f32| -> Vec<Vec3> {
            let corner = |side: u32| {
                let chance = scatter(seed + row * 5 + side);
                let (x, z) = (TAU * side as f32 / 5.0 + seed as f32).sin_cos();
                let out = vec3(x, 0.0, z) * radius * width * (1.0 + 0.25 * chance);
                Vec3::from(at) + out.with_y(height * y * (1.0 + 0.15 * chance))
            };
            (0..5).map(corner).collect()
        };
        let mut rings = vec![ring(0, 0.0, 1.0), ring(2, 0.9, 0.55)];
        if self.is_fine() {
            rings.insert(1, ring(1, 0.6, 0.95));
        }
        self.faceted(&rings, coat, |band, side| band == 1 && side % 2 == 0)
    }

    /// A six-sided crystal with a point.
    pub fn crystal(&mut self, root: Vec3, tip: Vec3, radius: f32, coat: Coat) -> &mut Self {
        let ring = |[y, width]: [f32; 2]| -> Vec<Vec3> {
            let corner = |side: u8| {
                let (x, z) = (TAU * f32::from(side) / 6.0).sin_cos();
                vec3(x * width * radius, y, z * width * radius)
            };
            (0..6).map(corner).collect()
        };
        let rings = [[0.0, 0.7], [0.72, 1.0], [1.0, 0.04]].map(ring);
        self.along(root, tip, |it| {
            it.faceted(&rings, coat, |band, side| (band + side) % 2 == 0)
        })
    }

    /// Joins rings by flat faces, and closes the ends. `is_edge` is given a band and a side.
    fn faceted(
        &mut self,
        rings: &[Vec<Vec3>],
        coat: Coat,
        is_edge: impl Fn(usize, usize) -> bool,
    ) -> &mut Self {
        let mut surface = Surface::new(coat);
        let mut face = |corners: &[Vec3], is_edge: bool| {
            let side = |from: usize, to: usize| {
                let step = corners[to] - corners[from];
                self.frame.transform_vector3(step).length()
            };
            let quarter = corners.len() / 4;
            let shortest = side(0, quarter).min(side(quarter, 2 * quarter));
            let least = if self.is_fine() { PANEL } else { 3.0 * PANEL };
            if !is_edge && shortest > least {
                surface.panel(corners);
            } else {
                surface.facet(corners, if is_edge { EDGE } else { 0.0 });
            }
        };
        face(&rings[0].iter().rev().copied().collect::<Vec<_>>(), false);
        face(&rings[rings.len() - 1], false);
        for (band, pair) in rings.windows(2).enumerate() {
            for side in 0..pair[0].len() {
                let next = (side + 1) % pair[0].len();
                let corners = [pair[0][side], pair[0][next], pair[1][next], pair[1][side]];
                face(&corners, is_edge(band, side));
            }
        }
        self.add(surface)
    }
}
