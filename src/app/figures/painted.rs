//! Turns triangles, with their colours and textures, into Bevy's meshes and materials.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy::asset::{RenderAssetUsages, StrongHandle};
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::RgbaImage;
use image::imageops::thumbnail;

use super::UPRIGHT;
use crate::geometry::mesh::{Material, Painted, Srgba, Texture};
use crate::miniature::normals;

/// Where more triangles than this meet, each keeps its own normal, or the work would be quadratic.
const MOST_SMOOTHED: usize = 64;

/// Which triangles are shaded as one curved surface.
#[derive(Clone, Copy)]
pub struct Smoothing {
    /// Triangles that meet at a sharper angle than this keep their edge. It is in degrees.
    pub crease: f32,
    /// Whether triangles meet wherever their corners lie together, as across a seam in a texture.
    /// Otherwise they meet only where they share a vertex.
    pub across_seams: bool,
}

/// A mesh for each part, in order and in Bevy's axes.
pub fn meshes(painted: &Painted, smoothing: Smoothing) -> Vec<Mesh> {
    let normals = Normals::new(painted, smoothing);
    let parts = painted.parts.iter();
    parts
        .map(|part| mesh(painted, &part.triangles, &normals))
        .collect()
}

/// One mesh for a built-in figure, which has no texture and is smooth wherever it shares a vertex.
pub fn figure(painted: &Painted) -> Mesh {
    let vertices = painted.vertices.iter();
    let positions: Vec<Vec3> = vertices.clone().map(|it| UPRIGHT * it.position).collect();
    let colours = vertices.map(|it| srgba(it.colour).to_linear().to_f32_array());
    let directions = normals(&positions, painted.triangles());
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, directions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours.collect::<Vec<_>>())
    .with_inserted_indices(Indices::U32(painted.triangles().flatten().collect()))
}

fn mesh(painted: &Painted, triangles: &[[u32; 3]], normals: &Normals) -> Mesh {
    let mut positions = Vec::new();
    let mut directions = Vec::new();
    let mut uvs = Vec::new();
    let mut colours = Vec::new();
    let mut indices = Vec::new();
    // A vertex on a crease becomes one for each side of it.
    let mut made = HashMap::new();
    for &triangle in triangles {
        let face = area_vector(painted, triangle).normalize_or(Vec3::Z);
        for index in triangle {
            let normal = normals.at(index, face);
            let key = (index, (normal * 256.0).as_i16vec3());
            indices.push(*made.entry(key).or_insert_with(|| {
                let vertex = &painted.vertices[index as usize];
                positions.push(UPRIGHT * vertex.position);
                directions.push(UPRIGHT * normal);
                uvs.push(vertex.uv);
                colours.push(srgba(vertex.colour).to_linear().to_f32_array());
                positions.len() as u32 - 1
            }));
        }
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, directions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
    .with_inserted_indices(Indices::U32(indices))
}

/// A triangle's normal, as long as twice its area.
pub fn area_vector(painted: &Painted, triangle: [u32; 3]) -> Vec3 {
    let [a, b, c] = painted.corners(triangle);
    (b - a).cross(c - a)
}

/// For each vertex, the index of the first one that lies in the same place.
pub fn firsts_in_place(painted: &Painted) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let mut first = |index, at: Vec3| {
        *firsts
            .entry(at.to_array().map(f32::to_bits))
            .or_insert(index)
    };
    let vertices = painted.vertices.iter().enumerate();
    vertices
        .map(|(index, vertex)| first(index, vertex.position))
        .collect()
}

struct Normals {
    /// For each vertex, its place in `faces`.
    meetings: Vec<usize>,
    /// The area vectors of the triangles that meet at each place.
    faces: Vec<Vec<Vec3>>,
    least_cosine: f32,
}

impl Normals {
    fn new(painted: &Painted, smoothing: Smoothing) -> Self {
        let meetings = if smoothing.across_seams {
            firsts_in_place(painted)
        } else {
            (0..painted.vertices.len()).collect()
        };
        let mut faces = vec![Vec::new(); meetings.len()];
        for triangle in painted.triangles() {
            let face = area_vector(painted, triangle);
            for index in triangle {
                faces[meetings[index as usize]].push(face);
            }
        }
        Self {
            meetings,
            faces,
            least_cosine: smoothing.crease.to_radians().cos(),
        }
    }

    /// The normal at a vertex of the triangle that has this unit normal. Neighbours count by their
    /// area, so a flat face stays flat beside a bevel.
    fn at(&self, vertex: u32, face: Vec3) -> Vec3 {
        let neighbours = &self.faces[self.meetings[vertex as usize]];
        if neighbours.len() > MOST_SMOOTHED {
            return face;
        }
        let mut sum = Vec3::ZERO;
        for &neighbour in neighbours {
            // A neighbour may be wound the other way.
            let agreement = neighbour.dot(face);
            if agreement.abs() >= self.least_cosine * neighbour.length() {
                sum += neighbour * agreement.signum();
            }
        }
        sum.normalize_or(face)
    }
}

fn srgba([red, green, blue, alpha]: Srgba) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}

/// A matte material that shows from both sides. [`Textures`] gives it its texture.
pub fn material(material: &Material) -> StandardMaterial {
    StandardMaterial {
        base_color: srgba(material.colour),
        alpha_mode: if material.cut_out {
            AlphaMode::Mask(0.5)
        } else {
            AlphaMode::Opaque
        },
        double_sided: true,
        cull_mode: None,
        perceptual_roughness: 0.95,
        reflectance: 0.1,
        ..default()
    }
}

/// Shares one image among all the materials that have the same texture, for as long as any is left.
#[derive(Default)]
pub struct Textures {
    known: HashMap<blake3::Hash, Weak<StrongHandle>>,
}

impl Textures {
    pub fn image(
        &mut self,
        texture: &Texture,
        images: &mut Assets<Image>,
    ) -> Result<Handle<Image>, String> {
        let key = blake3::hash(&texture.0);
        if let Some(known) = self.known.get(&key).and_then(Weak::upgrade) {
            return Ok(Handle::Strong(known));
        }
        let handle = images.add(repeating_image(texture.pixels()?));
        self.known.retain(|_, known| known.strong_count() > 0);
        if let Handle::Strong(strong) = &handle {
            self.known.insert(key, Arc::downgrade(strong));
        }
        Ok(handle)
    }
}

/// An image that repeats, with smaller copies so that it does not shimmer from afar.
pub fn repeating_image(mut level: RgbaImage) -> Image {
    let size = Extent3d {
        width: level.width(),
        height: level.height(),
        depth_or_array_layers: 1,
    };
    let levels = size.max_mips(TextureDimension::D2);
    let mut data = level.to_vec();
    for _ in 1..levels {
        let [width, height] = [level.width(), level.height()].map(|side| (side / 2).max(1));
        level = thumbnail(&level, width, height);
        data.extend_from_slice(&level);
    }

    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        format,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.mip_level_count = levels;
    image.data = Some(data);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
