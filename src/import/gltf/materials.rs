//! The colours of a glTF file's primitives. A fault in them is a warning, and the shape comes in
//! without them.

use std::collections::HashMap;

use parry3d::glamx::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::buffers::{Buffers, fetch, file_name};
use super::data::{Data, Elements};
use super::document::{Primitive, Whole};
use crate::geometry::mesh::{Material, Srgba, Vertex};
use crate::import::colour::from_linear;
use crate::import::texture::{PICTURE_MEGABYTES, Picture, Textures};
use crate::import::warnings::Warnings;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Described {
    pbr_metallic_roughness: BaseColour,
    alpha_mode: Option<String>,
    extensions: MaterialExtensions,
}

#[derive(Default, Deserialize)]
struct MaterialExtensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    specular_glossiness: Option<BaseColour>,
}

#[derive(Default, Deserialize)]
struct BaseColour {
    #[serde(rename = "baseColorFactor", alias = "diffuseFactor")]
    factor: Option<[f32; 4]>,
    #[serde(rename = "baseColorTexture", alias = "diffuseTexture")]
    texture: Option<TextureUse>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextureUse {
    index: Whole,
    #[serde(default)]
    tex_coord: Whole,
    #[serde(default)]
    extensions: TextureExtensions,
}

#[derive(Default, Deserialize)]
struct TextureExtensions {
    #[serde(default, rename = "KHR_texture_transform")]
    transform: Transform,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
    tex_coord: Option<Whole>,
}

#[derive(Deserialize)]
struct TextureSource {
    /// `None` if only an extension supplies the picture, as WebP or KTX2.
    source: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Image {
    name: Option<String>,
    uri: Option<String>,
    buffer_view: Option<Whole>,
}

/// An item of one of the document's lists, which are parsed only when they are used.
fn item<T: DeserializeOwned>(list: &Value, index: Whole, what: &str) -> Result<T, String> {
    let number = index.get();
    let item = list.get(number);
    let item = item.ok_or_else(|| format!("the file has no {what} {number}"))?;
    T::deserialize(item).map_err(|error| format!("{what} {number} is damaged ({error})"))
}

/// Works out the paint of one primitive after another, and unpacks each picture once.
pub struct Painter<'a> {
    buffers: &'a Buffers<'a>,
    textures: Textures,
    /// By the image's index. `None` for one that is left out.
    pictures: HashMap<usize, Option<Picture>>,
    pub warnings: Warnings,
}

/// The material of a primitive, and what its vertices have besides their positions.
pub struct Paint<'a> {
    pub material: Material,
    /// In linear light.
    factor: Vec3,
    plain: Srgba,
    colours: Option<Colours<'a>>,
    uvs: Option<(Elements<'a, 2>, Affine2)>,
}

enum Colours<'a> {
    Rgb(Elements<'a, 3>),
    Rgba(Elements<'a, 4>),
}

impl<'a> Painter<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self {
            buffers,
            textures: Textures::default(),
            pictures: HashMap::new(),
            warnings: Warnings::default(),
        }
    }

    pub fn paint<'d>(&mut self, primitive: &Primitive, data: &'d Data) -> Paint<'d> {
        let materials = &self.buffers.document.materials;
        let described = primitive
            .material
            .map(|index| item::<Described>(materials, index, "material"));
        let described = self.or_warn(described, "a material is");
        let described = described.unwrap_or_default();
        let older = described.extensions.specular_glossiness;
        let base = older.unwrap_or(described.pbr_metallic_roughness);
        let factor = base.factor.map_or(Vec4::ONE, Vec4::from).truncate();

        let colours = primitive.attributes.get("COLOR_0").map(|index| {
            let rgba = data.elements(index).map(Colours::Rgba);
            rgba.or_else(|_| data.elements(index).map(Colours::Rgb))
        });
        let mut paint = Paint {
            material: Material::default(),
            factor,
            plain: from_linear(factor),
            colours: self.or_warn(colours, "some vertex colours are"),
            uvs: None,
        };

        if let Some(texture) = base.texture
            && let Some(picture) = self.picture(texture.index)
            && let Some(uvs) = self.or_warn(Some(texture.uvs(primitive, data)), "a texture is")
        {
            let uses_opacity = matches!(described.alpha_mode.as_deref(), Some("MASK" | "BLEND"));
            paint.material = picture.material(uses_opacity);
            paint.uvs = Some((uvs, texture.extensions.transform.matrix()));
        }
        if paint.material.cut_out {
            self.warnings.cut_outs_block_sight();
        }
        paint
    }

    fn picture(&mut self, texture: Whole) -> Option<Picture> {
        const OTHER_FORMAT: &str = "it is not a PNG or JPEG picture";
        let document = self.buffers.document;
        let index = item::<TextureSource>(&document.textures, texture, "texture")
            .and_then(|texture| texture.source.ok_or_else(|| OTHER_FORMAT.into()));
        let index = self.or_warn(Some(index), "a texture is")?;
        if let Some(known) = self.pictures.get(&index.get()) {
            return known.clone();
        }
        let image = item::<Image>(&document.images, index, "image");
        let image = self.or_warn(Some(image), "a texture is")?;
        let picture = self.unpack(&image);
        if let Err(cause) = &picture {
            self.warnings.texture_left_out(&image.name(index), cause);
        }
        self.pictures.insert(index.get(), picture.clone().ok());
        picture.ok()
    }

    fn unpack(&mut self, image: &Image) -> Result<Picture, String> {
        if let Some(view) = image.buffer_view {
            return self.textures.take(self.buffers.view(view)?);
        }
        let uri = image.uri.as_ref().ok_or("it has no picture")?;
        let bytes = fetch(uri, self.buffers.path, PICTURE_MEGABYTES)?;
        self.textures.take(&bytes)
    }

    /// `subject` is what is left out, with its verb.
    fn or_warn<T>(&mut self, found: Option<Result<T, String>>, subject: &str) -> Option<T> {
        let warn = |cause: &String| self.warnings.add(format!("{subject} left out: {cause}"));
        found?.inspect_err(warn).ok()
    }
}

impl Image {
    fn name(&self, index: Whole) -> String {
        let file = self.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
        let name = file.map(file_name).or_else(|| self.name.clone());
        name.unwrap_or_else(|| format!("image {}", index.get()))
    }
}

impl TextureUse {
    fn uvs<'d>(&self, primitive: &Primitive, data: &'d Data) -> Result<Elements<'d, 2>, String> {
        let set = self.extensions.transform.tex_coord;
        let name = format!("TEXCOORD_{}", set.unwrap_or(self.tex_coord).get());
        let index = primitive.attributes.get(&name);
        data.elements(index.ok_or_else(|| format!("its mesh has no {name}"))?)
    }
}

impl Transform {
    /// The rotation is anticlockwise in the picture, where v runs down.
    fn matrix(&self) -> Affine2 {
        let scale = self.scale.map_or(Vec2::ONE, Vec2::from);
        Affine2::from_scale_angle_translation(scale, -self.rotation, self.offset.into())
    }
}

impl Paint<'_> {
    pub fn vertex(&self, index: usize, position: Vec3) -> Result<Vertex, String> {
        let tinted = |own: Vec3| from_linear(own * self.factor);
        let colour = match &self.colours {
            None => self.plain,
            Some(Colours::Rgb(colours)) => tinted(colours.get(index)?.into()),
            Some(Colours::Rgba(colours)) => tinted(Vec4::from(colours.get(index)?).truncate()),
        };
        let uv = match &self.uvs {
            None => Vec2::ZERO,
            Some((uvs, transform)) => transform.transform_point2(uvs.get(index)?.into()),
        };
        Ok(Vertex {
            position,
            uv,
            colour,
        })
    }
}
