//! The one material of the mat, the terrain, the miniatures and the room.
//!
//! Bevy's standard material runs a whole physical model for each pixel, which is most of a frame
//! without a graphics card. Paint on a table needs only a lamp, its shadow and the room's light. The
//! time that this saves goes on patterns, which the shaders work out from one tile of noise.

mod noise;

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::carving::{EDGES, FINISH};
use crate::content::{Map, Scenery};
use crate::geometry::{DVec2, mesh};

const SHADER: Handle<Shader> = uuid_handle!("6f0c1d52-8a0e-4c56-9d57-3b1f6f0a7e01");
const CUT_OUT_SHADER: Handle<Shader> = uuid_handle!("6f0c1d52-8a0e-4c56-9d57-3b1f6f0a7e02");
const NOISE: Handle<Image> = uuid_handle!("6f0c1d52-8a0e-4c56-9d57-3b1f6f0a7e03");
/// A plan of what stands on the table. `surroundings.rs` keeps it up to date.
pub const SURROUNDINGS: Handle<Image> = uuid_handle!("6f0c1d52-8a0e-4c56-9d57-3b1f6f0a7e04");

/// How many models can be seen through terrain at once. `common.wgsl` has the same number.
pub const MOST_PEEPHOLES: usize = 24;

/// What a paint is for. Each has a shader of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// Any mesh in its own colours, with or without a texture.
    Figure,
    /// Walls, roofs, rocks and plants.
    Structure,
    Ground(Ground),
    /// Water, undergrowth and the like, with a ragged edge.
    Patch,
    /// The lamp does not reach the room, whose light is in its vertices.
    Room,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ground {
    Meadow,
    Yard,
    Sand,
    Snow,
}

/// Which part of a surface is drawn, while models are shown through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Share {
    Whole,
    AroundPeepholes,
    InPeepholes,
}

/// All that the paint of a table's scenery depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub size: DVec2,
    pub scenery: Scenery,
    /// The mat's colour, in sRGB.
    pub mat: [u8; 3],
}

impl Setting {
    pub fn of(map: &Map) -> Self {
        let scenery = map.file.scenery;
        Self {
            size: map.terrain.size(),
            scenery,
            mat: map.file.mat.unwrap_or(scenery.mat()).into(),
        }
    }

    /// A map asks for grass by the colour of its mat.
    pub fn ground(self) -> Ground {
        let [red, green, blue] = self.mat;
        match self.scenery {
            Scenery::Industrial if green.saturating_sub(red.max(blue)) > 16 => Ground::Meadow,
            Scenery::Industrial => Ground::Yard,
            Scenery::Desert => Ground::Sand,
            Scenery::Frozen => Ground::Snow,
        }
    }

    /// What gathers in corners and on tops: moss, sand or snow. Its alpha says how much.
    fn drift(self) -> Color {
        match self.scenery {
            Scenery::Industrial => Color::srgba(0.29, 0.35, 0.17, 0.24),
            Scenery::Desert => Color::srgba(0.72, 0.58, 0.4, 0.32),
            Scenery::Frozen => Color::srgba(0.72, 0.78, 0.86, 0.56),
        }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub struct Paint {
    #[uniform(0)]
    pub tint: LinearRgba,
    #[uniform(0)]
    drift: LinearRgba,
    #[uniform(0)]
    mat: LinearRgba,
    /// For each model that is shown through this paint, its feet and the radius of its peephole.
    #[uniform(0)]
    pub peepholes: [Vec4; MOST_PEEPHOLES],
    #[uniform(0)]
    table_size: Vec2,
    #[uniform(0)]
    pub peephole_count: u32,
    /// 1 makes the whole surface a peephole.
    #[uniform(0)]
    pub openness: f32,
    /// The strength of a figure's highlights.
    #[uniform(0)]
    pub gloss: f32,
    /// A figure's own picture, or the noise from which any other subject's patterns are made.
    #[texture(1)]
    #[sampler(2)]
    pub texture: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    surroundings: Option<Handle<Image>>,
    subject: Subject,
    pub share: Share,
    pub alpha_mode: AlphaMode,
}

impl Paint {
    pub fn scenery(subject: Subject, setting: Setting) -> Self {
        let [red, green, blue] = setting.mat;
        Self {
            drift: setting.drift().into(),
            mat: Color::srgb_u8(red, green, blue).into(),
            table_size: setting.size.as_vec2(),
            texture: Some(NOISE),
            surroundings: Some(SURROUNDINGS),
            subject,
            // Masked things are drawn after opaque ones, so what the table hides costs nothing.
            alpha_mode: match subject {
                Subject::Room => AlphaMode::Mask(0.5),
                _ => AlphaMode::Opaque,
            },
            ..Self::figure(&mesh::Material::default())
        }
    }

    /// A matte paint for a part of a mesh, still without its texture.
    pub fn figure(material: &mesh::Material) -> Self {
        let [red, green, blue, alpha] = material.colour;
        Self {
            tint: Color::srgba_u8(red, green, blue, alpha).into(),
            drift: LinearRgba::NONE,
            mat: LinearRgba::NONE,
            peepholes: [Vec4::ZERO; MOST_PEEPHOLES],
            table_size: Vec2::ONE,
            peephole_count: 0,
            openness: 0.0,
            gloss: 0.0,
            texture: None,
            surroundings: None,
            subject: Subject::Figure,
            share: Share::Whole,
            alpha_mode: if material.cut_out {
                AlphaMode::Mask(0.5)
            } else {
                AlphaMode::Opaque
            },
        }
    }

    pub fn is_scenery(&self) -> bool {
        self.surroundings.is_some()
    }
}

/// What is settled when a paint's shader is compiled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    subject: Subject,
    share: Share,
    has_texture: bool,
    is_blended: bool,
}

impl From<&Paint> for Variant {
    fn from(paint: &Paint) -> Self {
        Self {
            subject: paint.subject,
            share: paint.share,
            has_texture: paint.texture.is_some(),
            is_blended: paint.alpha_mode == AlphaMode::Blend,
        }
    }
}

impl Variant {
    fn shader_defs(self) -> Vec<&'static str> {
        let mut defs = match self.subject {
            Subject::Figure => vec!["FIGURE"],
            Subject::Structure => vec!["CARVED", "STRUCTURE"],
            Subject::Room => vec!["CARVED", "ROOM"],
            Subject::Patch => vec!["CARVED", "PATCH"],
            Subject::Ground(Ground::Meadow) => vec!["CARVED", "GROUND", "MEADOW"],
            Subject::Ground(Ground::Yard) => vec!["CARVED", "GROUND", "YARD"],
            Subject::Ground(Ground::Sand) => vec!["CARVED", "GROUND", "SAND"],
            Subject::Ground(Ground::Snow) => vec!["CARVED", "GROUND", "SNOW"],
        };
        defs.extend(match self.share {
            Share::Whole => None,
            Share::AroundPeepholes => Some("AROUND_PEEPHOLES"),
            Share::InPeepholes => Some("IN_PEEPHOLES"),
        });
        defs.extend(self.has_texture.then_some("TEXTURED"));
        defs.extend(self.is_blended.then_some("BLENDED"));
        defs
    }
}

impl Material for Paint {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        CUT_OUT_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let variant = key.bind_group_data;
        // A player's mesh may be wound either way.
        if variant.subject == Subject::Figure && !variant.is_blended {
            descriptor.primitive.cull_mode = None;
        }
        // The pass that draws shadows keeps Bevy's vertex shader.
        if descriptor.vertex.shader != SHADER {
            return Ok(());
        }

        for def in variant.shader_defs() {
            descriptor.vertex.shader_defs.push(def.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(def.into());
            }
        }
        if variant.subject != Subject::Figure
            && let Some(buffer) = descriptor.vertex.buffers.first_mut()
        {
            let own = [EDGES.at_shader_location(8), FINISH.at_shader_location(9)];
            buffer
                .attributes
                .extend(layout.0.get_layout(&own)?.attributes);
        }
        // Around the peepholes, the same surface is there already.
        if variant.share == Share::InPeepholes
            && let Some(depth) = &mut descriptor.depth_stencil
        {
            depth.depth_compare = CompareFunction::Greater.into();
        }
        Ok(())
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Paint>::default())
        .add_systems(Startup, load);
}

fn load(mut shaders: ResMut<Assets<Shader>>, mut images: ResMut<Assets<Image>>) -> Result {
    let source = concat!(
        include_str!("common.wgsl"),
        include_str!("finishes.wgsl"),
        include_str!("structure.wgsl"),
        include_str!("ground.wgsl"),
        include_str!("stages.wgsl"),
    );
    shaders.insert(&SHADER, Shader::from_wgsl(source, "paint.wgsl"))?;
    let cut_out = Shader::from_wgsl(include_str!("cut_out.wgsl"), "cut_out.wgsl");
    shaders.insert(&CUT_OUT_SHADER, cut_out)?;
    images.insert(&NOISE, noise::tile())?;
    Ok(())
}
