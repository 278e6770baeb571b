//! Triangles with their colours and textures, as they are imported and drawn.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageReader, Limits, RgbaImage};
use parry3d::glamx::{Vec2, Vec3};

/// Red, green and blue in sRGB, and opacity.
pub type Srgba = [u8; 4];

const WHITE: Srgba = [255; 4];

/// The colour at a point is the product, in linear light, of its vertices' colour, its material's
/// colour and its material's texture. Either side of a triangle may face out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Painted {
    pub vertices: Vec<Vertex>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    /// The place in the texture, from its top left corner. The texture repeats beyond 0 and 1.
    pub uv: Vec2,
    pub colour: Srgba,
}

/// The triangles that have one material, as indices into the vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub material: Material,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub colour: Srgba,
    pub texture: Option<Texture>,
    /// Whether the parts of it that are less than half opaque are left undrawn, as round a leaf.
    pub cut_out: bool,
}

/// The bytes of a PNG or JPEG file.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture(pub Arc<[u8]>);

impl Vertex {
    pub fn bare(position: Vec3) -> Self {
        Self {
            position,
            uv: Vec2::ZERO,
            colour: WHITE,
        }
    }
}

impl Default for Vertex {
    fn default() -> Self {
        Self::bare(Vec3::ZERO)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            colour: WHITE,
            texture: None,
            cut_out: false,
        }
    }
}

impl Texture {
    /// The longest side of a texture in one of our files, in pixels.
    pub const LONGEST_SIDE: u32 = 2048;

    pub fn pixels(&self) -> Result<RgbaImage, String> {
        let image = self.reader()?.decode().map_err(unreadable)?;
        Ok(image.into_rgba8())
    }

    /// Its width and height, read without unpacking it.
    pub fn size(&self) -> Result<(u32, u32), String> {
        self.reader()?.into_dimensions().map_err(unreadable)
    }

    fn reader(&self) -> Result<ImageReader<Cursor<&[u8]>>, String> {
        let reader = ImageReader::new(Cursor::new(&self.0[..]));
        let mut reader = reader.with_guessed_format().map_err(unreadable)?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(Self::LONGEST_SIDE);
        limits.max_image_height = Some(Self::LONGEST_SIDE);
        reader.limits(limits);
        Ok(reader)
    }
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!(
        "a texture must be a PNG or JPEG picture of at most {} pixels each way ({error})",
        Texture::LONGEST_SIDE
    )
}

impl Painted {
    /// Loose triangles with no colour.
    pub fn bare(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let vertices: Vec<Vertex> = triangles.into_iter().flatten().map(Vertex::bare).collect();
        let firsts = (0..vertices.len() as u32).step_by(3);
        let part = Part {
            material: Material::default(),
            triangles: firsts.map(|first| [first, first + 1, first + 2]).collect(),
        };
        Self {
            vertices,
            parts: vec![part],
        }
    }

    /// Whether it has no colours of its own, and so takes a look or a paint.
    pub fn is_bare(&self) -> bool {
        let plain = |part: &Part| part.material == Material::default();
        self.parts.iter().all(plain) && self.vertices.iter().all(|vertex| vertex.colour == WHITE)
    }

    /// The texture of each part that has a readable one, reduced to at most 512 pixels each way.
    pub(super) fn preview_textures(&self) -> Vec<Option<Arc<RgbaImage>>> {
        const SIDE: u32 = 512;
        let reduced = |texture: &Texture| {
            let pixels = texture.pixels().ok()?;
            let (width, height) = pixels.dimensions();
            Some(Arc::new(image::imageops::thumbnail(
                &pixels,
                width.min(SIDE),
                height.min(SIDE),
            )))
        };
        let mut previews: Vec<Option<Arc<RgbaImage>>> = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let texture = &part.material.texture;
            let same = self.parts[..index]
                .iter()
                .position(|earlier| earlier.material.texture == *texture);
            previews.push(match same {
                Some(earlier) => previews[earlier].clone(),
                None => texture.as_ref().and_then(reduced),
            });
        }
        previews
    }

    /// The triangles of every part, in order.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let parts = self.parts.iter();
        parts.flat_map(|part| part.triangles.iter().copied())
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.vertices[index as usize].position)
    }

    /// The lowest and the highest corner of the box round its vertices.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let mut low = Vec3::MAX;
        let mut high = Vec3::MIN;
        for vertex in &self.vertices {
            low = low.min(vertex.position);
            high = high.max(vertex.position);
        }
        (low, high)
    }
}
