//! A whole table as a painted model under a lamp, from above or from its side, for printed cards.

mod field;
mod hexes;
mod light;
mod mat;
mod pieces;
mod props;

use std::collections::BTreeMap;

pub use hexes::hex_colour;
use image::{Rgba, RgbaImage, imageops};
use light::Light;
pub use mat::Tint;
use parry3d::glamx::DAffine3;

use super::{Canvas, Coat, Lens, patterns};
use crate::content::{Look, Map};
use crate::geometry::mesh::Painted;
use crate::geometry::{DVec2, DVec3};

/// A figure, and the places on the table where a copy of it stands.
pub struct Ornament {
    pub figure: Painted,
    pub places: Vec<DVec3>,
}

/// A convex face, whose corners run anticlockwise from outside.
struct Face {
    corners: Vec<DVec3>,
    colour: [u8; 3],
    /// The look whose pattern it has, if any.
    pattern: Option<Look>,
}

pub struct Diorama<'a> {
    model: Model<'a>,
    mat: RgbaImage,
    light: Light,
}

/// All that stands on the mat.
struct Model<'a> {
    map: &'a Map,
    faces: Vec<Face>,
}

impl<'a> Diorama<'a> {
    pub fn new(map: &'a Map, tints: &[Tint]) -> Self {
        let faces = match &map.board {
            Some(board) => hexes::faces(board, map),
            None => pieces::faces(map),
        };
        let model = Model { map, faces };
        let (mat, light) = rayon::join(|| mat::paint(map, tints), || Light::over(&model));
        Self { model, mat, light }
    }

    /// The table from straight above, filling a picture that has so many pixels to an inch.
    pub fn plan(&self, scale: f64) -> RgbaImage {
        let table = self.model.table();
        let middle = (table / 2.0).extend(0.0);
        let size = (table * scale).floor().max(DVec2::ONE);
        let mut canvas = Canvas::new(Lens::parallel(middle, DVec3::NEG_Z, scale, size));
        self.model.draw(&mut canvas, scale);
        canvas.lay_flat(&self.mat, table);
        canvas.repaint(|spot| self.light.shade(spot));
        canvas.finish()
    }

    /// The table in its rim, from over its south-east corner, on a clear background.
    pub fn view(&self, ornaments: &[Ornament], size: DVec2) -> RgbaImage {
        let table = self.model.table();
        let longest = table.max_element();
        // A long table is seen more from its side, so that it lies across the picture.
        let aside = if table.y > 1.1 * table.x { 1.05 } else { 0.42 };
        let ahead = DVec2::from_angle(aside).perp().extend(-0.66).normalize();
        let rim = rim(table);
        let shown = self.model.faces.iter().chain(&rim);
        let mut shown: Vec<DVec3> = shown.flat_map(|face| face.corners.clone()).collect();
        shown.extend(self.model.mesh_tops());
        shown.retain(|at| self.model.is_near_table(*at));

        let eye = (table / 2.0).extend(0.0) - ahead * 2.2 * longest;
        let lens = Lens::zoomed_to(&shown, eye, ahead, size);
        let scale = lens.focal_length() / (2.2 * longest);
        let mut canvas = Canvas::new(lens);
        self.model.draw(&mut canvas, scale);
        for Ornament { figure, places } in ornaments {
            for &place in places {
                canvas.miniature(figure, DAffine3::from_translation(place), None);
            }
        }
        canvas.lay_flat(&self.mat, table);
        draw_faces(&mut canvas, &rim, scale);
        canvas.repaint(|spot| self.light.shade(spot));
        canvas.finish()
    }
}

impl Model<'_> {
    fn table(&self) -> DVec2 {
        self.map.terrain.size()
    }

    /// A piece that has strayed far from the table must not shrink the picture of the rest.
    fn is_near_table(&self, at: DVec3) -> bool {
        let longest = self.table().max_element();
        let beyond = (at.truncate() - self.table() / 2.0).abs() - self.table() / 2.0;
        beyond.max_element() < 0.1 * longest && at.z < 0.75 * longest
    }

    /// The highest point of each mesh, over its middle.
    fn mesh_tops(&self) -> impl Iterator<Item = DVec3> {
        let meshes = self.map.terrain.meshes().iter();
        meshes.map(|mesh| mesh.low.midpoint(mesh.high).with_z(mesh.high.z))
    }

    /// `scale` is about how many pixels an inch takes.
    fn draw(&self, canvas: &mut Canvas, scale: f64) {
        draw_faces(canvas, &self.faces, scale);
        for mesh in self.map.terrain.meshes() {
            canvas.mesh(mesh, Coat::of(&self.map.file.terrain[mesh.piece]), 1.0);
        }
    }
}

fn draw_faces(canvas: &mut Canvas, faces: &[Face], scale: f64) {
    // A tile with more texels than the picture has pixels for it would show moiré.
    let side = (scale * f64::from(patterns::TILE)).clamp(1.0, 256.0) as u32;
    let tile = |look: Option<Look>| match look {
        Some(look) => imageops::thumbnail(patterns::tile_of(look), side, side),
        None => RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])),
    };
    let mut tiles = BTreeMap::new();
    for face in faces {
        let tile = tiles
            .entry(face.pattern)
            .or_insert_with(|| tile(face.pattern));
        canvas.patterned_face(&face.corners, face.colour, tile);
    }
}

/// The wooden frame round the mat.
fn rim(table: DVec2) -> Vec<Face> {
    const WOOD: [u8; 3] = [0x86, 0x56, 0x34];
    let width = table.max_element() / 36.0;
    let ring = |out: f64, height: f64| {
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
            .map(|share| (share * (table + 2.0 * out) - out).extend(height))
    };
    let rings = [
        ring(width, -1.2 * width),
        ring(width, 0.2 * width),
        ring(0.0, 0.2 * width),
        ring(0.0, -0.1 * width),
    ];
    let bands = rings.windows(2);
    bands
        .flat_map(|pair| band(&pair[0], &pair[1], WOOD, None))
        .collect()
}

/// The faces between two rings that run anticlockwise, the lower or the outer one first.
fn band(lower: &[DVec3], upper: &[DVec3], colour: [u8; 3], pattern: Option<Look>) -> Vec<Face> {
    let side = |index: usize| {
        let next = (index + 1) % lower.len();
        Face {
            corners: vec![lower[index], lower[next], upper[next], upper[index]],
            colour,
            pattern,
        }
    };
    (0..lower.len()).map(side).collect()
}

fn mixed(one: [u8; 3], other: [u8; 3], share: f64) -> [u8; 3] {
    to_bytes(to_numbers(one).lerp(to_numbers(other), share))
}

fn brightened(colour: [u8; 3], factor: f64) -> [u8; 3] {
    to_bytes(to_numbers(colour) * factor)
}

fn to_numbers(colour: [u8; 3]) -> DVec3 {
    DVec3::from(colour.map(f64::from))
}

fn to_bytes(colour: DVec3) -> [u8; 3] {
    colour.to_array().map(|part| part as u8)
}
