//! A mesh as our files hold it: rounded, compressed by meshoptimizer's codecs, and written as text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use parry3d::glamx::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Material, Painted, Part, Srgba, Texture, Vertex};
use crate::geometry::Block;

pub const MOST_TRIANGLES: usize = 250_000;
const MOST_PARTS: usize = 256;
const MOST_BLOCKS: usize = 10_000;
/// The pixels that all of a mesh's textures may have together.
const MOST_PIXELS: u64 = 4 * (Texture::LONGEST_SIDE as u64).pow(2);
/// The furthest that a vertex may be from the origin along any axis, in inches.
const FURTHEST: f32 = 1000.0;
/// The number of steps from one side of the mesh's box to the other.
const STEPS: f32 = u16::MAX as f32;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Packed {
    low: [f32; 3],
    high: [f32; 3],
    vertex_count: usize,
    vertices: String,
    triangles: String,
    parts: Vec<PackedPart>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    textures: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) blocks: Vec<Block>,
}

/// The material of the next so many triangles.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PackedPart {
    triangles: usize,
    colour: Srgba,
    /// An index into the textures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    texture: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut_out: bool,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct PackedVertex {
    /// Steps along x, y and z. The fourth number is 0, and keeps the other fields aligned.
    position: [u16; 4],
    uv: [f32; 2],
    colour: Srgba,
}

impl Packed {
    pub(super) fn new(painted: &Painted, blocks: Vec<Block>) -> Result<Self, String> {
        check_counts(painted.triangle_count(), painted.parts.len())?;
        let mut parts = Vec::new();
        let mut textures: Vec<&Texture> = Vec::new();
        let mut indices: Vec<u32> = Vec::new();
        for part in &painted.parts {
            // The codecs do best on triangles and vertices that come in the order of their use.
            let own = part.triangles.as_flattened();
            indices.extend(meshopt::optimize_vertex_cache(own, painted.vertices.len()));
            let texture = part.material.texture.as_ref().map(|texture| {
                let known = textures.iter().position(|known| *known == texture);
                known.unwrap_or_else(|| {
                    textures.push(texture);
                    textures.len() - 1
                })
            });
            parts.push(PackedPart {
                triangles: part.triangles.len(),
                colour: part.material.colour,
                texture,
                cut_out: part.material.cut_out,
            });
        }
        let used = Painted {
            vertices: meshopt::optimize_vertex_fetch(&mut indices, &painted.vertices),
            parts: Vec::new(),
        };

        let (low, high) = used.bounds();
        let extent = (high - low).max(Vec3::splat(f32::MIN_POSITIVE));
        let pack = |vertex: &Vertex| {
            let steps = ((vertex.position - low) / extent * STEPS).round();
            PackedVertex {
                position: steps.extend(0.0).as_u16vec4().to_array(),
                uv: vertex.uv.to_array(),
                colour: vertex.colour,
            }
        };
        let vertices: Vec<PackedVertex> = used.vertices.iter().map(pack).collect();
        let as_text = |bytes: meshopt::Result<Vec<u8>>| {
            let bytes = bytes.map_err(|error| error.to_string())?;
            Ok::<_, String>(BASE64.encode(bytes))
        };
        Ok(Self {
            low: low.to_array(),
            high: high.to_array(),
            vertex_count: vertices.len(),
            vertices: as_text(meshopt::encode_vertex_buffer(&vertices))?,
            triangles: as_text(meshopt::encode_index_buffer(&indices, vertices.len()))?,
            parts,
            textures: textures
                .iter()
                .map(|texture| BASE64.encode(&texture.0))
                .collect(),
            blocks,
        })
    }

    pub(super) fn painted(&self) -> Result<Painted, String> {
        let counts = self.parts.iter().map(|part| part.triangles);
        let triangle_count = counts.fold(0, usize::saturating_add);
        check_counts(triangle_count, self.parts.len())?;
        if self.blocks.len() > MOST_BLOCKS {
            return Err("it is over the limit of 10,000 blocks".into());
        }
        if !(1..=3 * triangle_count).contains(&self.vertex_count) {
            return Err(damaged("vertices"));
        }
        let vertices = self.unpack_vertices()?;
        let textures = self.unpack_textures()?;

        let bytes = from_text(&self.triangles, "triangles")?;
        let indices: Vec<u32> = meshopt::decode_index_buffer(&bytes, 3 * triangle_count)
            .map_err(|_| damaged("triangles"))?;
        if indices.iter().any(|&at| at as usize >= vertices.len()) {
            return Err(damaged("triangles"));
        }
        let (triangles, _) = indices.as_chunks();
        let mut triangles = triangles.iter().copied();

        let mut parts = Vec::new();
        for part in &self.parts {
            let texture = |index: usize| textures.get(index).ok_or_else(|| damaged("textures"));
            parts.push(Part {
                material: Material {
                    colour: part.colour,
                    texture: part.texture.map(texture).transpose()?.cloned(),
                    cut_out: part.cut_out,
                },
                triangles: triangles.by_ref().take(part.triangles).collect(),
            });
        }
        Ok(Painted { vertices, parts })
    }

    fn unpack_vertices(&self) -> Result<Vec<Vertex>, String> {
        let low = Vec3::from(self.low);
        let high = Vec3::from(self.high);
        let is_near = |corner: Vec3| corner.abs().cmple(Vec3::splat(FURTHEST)).all();
        if !(is_near(low) && is_near(high) && low.cmple(high).all()) {
            return Err("its corners must lie within 1,000 inches of its origin".into());
        }
        let bytes = from_text(&self.vertices, "vertices")?;
        let packed: Vec<PackedVertex> = meshopt::decode_vertex_buffer(&bytes, self.vertex_count)
            .map_err(|_| damaged("vertices"))?;
        let unpack = |vertex: PackedVertex| {
            let [x, y, z, _] = vertex.position.map(|steps| f32::from(steps) / STEPS);
            let share = Vec3::new(x, y, z);
            let uv = Vec2::from(vertex.uv);
            if !uv.is_finite() {
                return Err(damaged("vertices"));
            }
            Ok(Vertex {
                position: low * (1.0 - share) + high * share,
                uv,
                colour: vertex.colour,
            })
        };
        packed.into_iter().map(unpack).collect()
    }

    fn unpack_textures(&self) -> Result<Vec<Texture>, String> {
        let mut textures = Vec::new();
        let mut pixels = 0;
        for text in &self.textures {
            let texture = Texture(from_text(text, "textures")?.into());
            let (width, height) = texture.size()?;
            pixels += u64::from(width) * u64::from(height);
            if pixels > MOST_PIXELS {
                return Err("its textures are over the limit of 16 million pixels".into());
            }
            textures.push(texture);
        }
        Ok(textures)
    }
}

fn check_counts(triangles: usize, parts: usize) -> Result<(), String> {
    if triangles == 0 {
        Err("it has no triangles".into())
    } else if triangles > MOST_TRIANGLES {
        Err("it is over the limit of 250,000 triangles".into())
    } else if parts > MOST_PARTS {
        Err(format!("it is over the limit of {MOST_PARTS} materials"))
    } else {
        Ok(())
    }
}

fn from_text(text: &str, field: &str) -> Result<Vec<u8>, String> {
    BASE64.decode(text).map_err(|_| damaged(field))
}

fn damaged(field: &str) -> String {
    format!("its {field} are damaged or cut off")
}
