//! The parts of a glTF file's JSON that decide its shape. Nothing else here can be wrong: not
//! animations, cameras, or the extensions that other programs add. Materials are parsed later.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// An index or a count. The format lets it be written as `36.0` too.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(u32);

impl Whole {
    pub fn get(self) -> usize {
        self.0 as usize
    }

    /// The item with this index. `what` is the word for one.
    pub fn of<'a, T>(self, items: &'a [T], what: &str) -> Result<&'a T, String> {
        let missing = || {
            format!(
                "it is damaged: it uses {what} {}, which it does not hold",
                self.get()
            )
        };
        items.get(self.get()).ok_or_else(missing)
    }
}

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(Self(whole))
        } else {
            Err(format!("{number} is no index or count"))
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub extensions_required: Vec<String>,
    pub scene: Option<Whole>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    pub buffers: Vec<Buffer>,
    pub materials: Value,
    pub textures: Value,
    pub images: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub children: Vec<Whole>,
    pub matrix: Option<[f32; 16]>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub mesh: Option<Whole>,
    pub skin: Option<Whole>,
    /// The weights of the mesh's morph targets, in place of the mesh's own.
    pub weights: Option<Vec<f32>>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

/// Many copies of a node's mesh, each placed within the node.
#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceAttributes {
    pub translation: Option<Whole>,
    pub rotation: Option<Whole>,
    pub scale: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Whole>,
    pub mode: Option<Whole>,
    pub targets: Vec<Attributes>,
    pub material: Option<Whole>,
    pub extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: Whole,
    /// These are ids in the Draco data.
    pub attributes: Attributes,
}

/// The index of the accessor for each attribute, by its name.
#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<String, Value>")]
pub struct Attributes(pub BTreeMap<String, Whole>);

impl Attributes {
    pub fn get(&self, name: &str) -> Option<Whole> {
        self.0.get(name).copied()
    }

    pub fn position(&self) -> Option<Whole> {
        self.get("POSITION")
    }
}

/// Some exporters write -1 for an attribute that the mesh does not have.
impl From<BTreeMap<String, Value>> for Attributes {
    fn from(all: BTreeMap<String, Value>) -> Self {
        let indexed = |(name, value)| Some((name, Whole::deserialize::<Value>(value).ok()?));
        Self(all.into_iter().filter_map(indexed).collect())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<Whole>,
    pub inverse_bind_matrices: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Whole>,
    pub byte_offset: Whole,
    pub component_type: Whole,
    pub normalized: bool,
    pub count: Whole,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Sparse>,
}

impl Accessor {
    /// How many numbers each element has, or 0 if it is of a type that is never read.
    pub fn width(&self) -> usize {
        match self.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 0,
        }
    }
}

/// Elements that replace some of an accessor's.
#[derive(Deserialize)]
pub struct Sparse {
    pub count: Whole,
    pub indices: SparsePart,
    pub values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparsePart {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    /// Given for the indices only.
    #[serde(default)]
    pub component_type: Whole,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Whole,
    pub byte_offset: Whole,
    pub byte_length: Whole,
    pub byte_stride: Whole,
    pub extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "KHR_meshopt_compression")]
    newer: Option<MeshoptView>,
    #[serde(rename = "EXT_meshopt_compression")]
    older: Option<MeshoptView>,
}

impl ViewExtensions {
    pub fn meshopt(&self) -> Option<&MeshoptView> {
        self.newer.as_ref().or(self.older.as_ref())
    }
}

/// Where a view's packed bytes are, and what they unpack to.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MeshoptView {
    pub buffer: Whole,
    pub byte_offset: Whole,
    pub byte_length: Whole,
    pub byte_stride: Whole,
    pub count: Whole,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
pub struct Buffer {
    /// `None` for the binary part of a GLB file.
    pub uri: Option<String>,
}
