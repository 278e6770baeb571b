//! glTF files with more in them than one plain mesh. Expected sizes are worked out from the
//! specification.

use base64::Engine;
use serde_json::{Value, json};

use super::formats::reads;
use super::plain_box;
use crate::terminal::Terminal;

/// A file whose one node shows a box of 2 × 1 × 3, as 36 vertices with no indices.
pub struct File {
    pub json: Value,
}

impl File {
    pub fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [], "bufferViews": [], "buffers": [],
        });
        let mut file = Self { json };
        file.floats("VEC3", corners());
        file
    }

    /// Adds a buffer and its view, and returns the index of the view.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!(
            "data:application/octet-stream;base64,{}",
            base64::prelude::BASE64_STANDARD.encode(bytes)
        );
        let buffer = self.add("buffers", json!({ "uri": uri, "byteLength": bytes.len() }));
        self.add(
            "bufferViews",
            json!({ "buffer": buffer, "byteLength": bytes.len() }),
        )
    }

    /// Adds an accessor, and returns its index.
    pub fn floats<const N: usize>(&mut self, shape: &str, elements: Vec<[f32; N]>) -> usize {
        let bytes: Vec<u8> = elements
            .iter()
            .flatten()
            .flat_map(|number| number.to_le_bytes())
            .collect();
        let view = self.view(&bytes);
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": 5126, "count": elements.len(), "type": shape }),
        )
    }

    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    #[track_caller]
    pub fn measures(&self, triangles: u64, size: [f64; 3]) {
        reads(
            &Terminal::new(),
            "a.gltf",
            self.json.to_string(),
            triangles,
            size,
        );
    }
}

pub fn corners() -> Vec<[f32; 3]> {
    plain_box([0.0; 3], [2.0, 1.0, 3.0])
        .iter()
        .flatten()
        .map(|at| at.as_vec3().to_array())
        .collect()
}

#[test]
fn nothing_that_has_no_bearing_on_the_shape_matters() {
    let mut file = File::new();
    file.add("scenes", json!({ "name": "Scene.001" }));
    file.add(
        "buffers",
        json!({ "uri": "lost animation.bin", "byteLength": 8 }),
    );
    file.add(
        "accessors",
        json!({ "componentType": 5126, "count": 36.0, "type": "SCALAR" }),
    );
    file.primitive()["attributes"]["_WEAR"] = json!(1);
    file.primitive()["material"] = json!(7);
    file.json["animations"] =
        json!([{ "channels": [{ "sampler": 0, "target": { "path": "pointer" } }] }]);
    file.json["cameras"] = json!([{ "type": "fisheye" }]);
    file.json["extensionsRequired"] = json!([
        "KHR_animation_pointer",
        "MSFT_texture_dds",
        "KHR_lights_punctual"
    ]);
    file.measures(12, [2.0, 1.0, 3.0]);

    let no_scene = file.json.as_object_mut().unwrap();
    no_scene.remove("scene");
    no_scene.remove("scenes");
    file.measures(12, [2.0, 1.0, 3.0]);
}

#[test]
fn morph_targets_count_by_their_default_weights() {
    let mut file = File::new();
    let taller = file.floats(
        "VEC3",
        corners().iter().map(|at| [0.0, 3.0 * at[1], 0.0]).collect(),
    );
    // A sparse target, which moves only the last vertex: 10 along x.
    let index = file.view(&[35]);
    let offset = file.view(&[10.0_f32, 0.0, 0.0].map(f32::to_le_bytes).concat());
    let sparse = json!({
        "count": 1, "indices": { "bufferView": index, "componentType": 5121 }, "values": { "bufferView": offset },
    });
    let spike = file.add(
        "accessors",
        json!({ "componentType": 5126, "count": 36, "type": "VEC3", "sparse": sparse }),
    );
    file.primitive()["targets"] = json!([{ "POSITION": taller }, { "POSITION": spike }]);
    file.measures(12, [2.0, 1.0, 3.0]);
    file.json["meshes"][0]["weights"] = json!([1, 0]);
    file.measures(12, [2.0, 4.0, 3.0]);
    file.json["nodes"][0]["weights"] = json!([0.5, 1]);
    file.measures(12, [f64::from(corners()[35][0]) + 10.0, 2.5, 3.0]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    // As Mixamo's are: an armature in centimetres, whose scale the inverse bind matrices undo.
    let mut file = File::new();
    file.json["nodes"] = json!([
        { "children": [1, 2, 3], "scale": [0.01, 0.01, 0.01] },
        { "mesh": 0, "skin": 0, "scale": [7, 7, 7] },
        { "name": "Hips" },
        { "name": "Head" },
    ]);
    let hundredfold = std::array::from_fn(|cell| match cell {
        0 | 5 | 10 => 100.0,
        15 => 1.0,
        _ => 0.0,
    });
    let binds = file.floats::<16>("MAT4", vec![hundredfold; 2]);
    file.json["skins"] = json!([{ "joints": [2, 3], "inverseBindMatrices": binds }]);
    let view = file.view(&[0, 1, 0, 0].repeat(36));
    let joints = file.add(
        "accessors",
        json!({ "bufferView": view, "componentType": 5121, "count": 36, "type": "VEC4" }),
    );
    // The top of the box is shared evenly between the two joints.
    let weights = file.floats(
        "VEC4",
        corners()
            .iter()
            .map(|at| [1.0 - at[1] / 2.0, at[1] / 2.0, 0.0, 0.0])
            .collect(),
    );
    file.primitive()["attributes"]["JOINTS_0"] = json!(joints);
    file.primitive()["attributes"]["WEIGHTS_0"] = json!(weights);
    file.measures(12, [2.0, 1.0, 3.0]);

    file.json["nodes"][3]["translation"] = json!([0, 400, 0]);
    file.measures(12, [2.0, 3.0, 3.0]);
}

#[test]
fn every_instance_of_a_mesh_counts() {
    let mut file = File::new();
    let places = file.floats("VEC3", vec![[0.0; 3], [4.0, 0.0, 0.0], [8.0, 0.0, 0.0]]);
    file.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    file.measures(36, [10.0, 1.0, 3.0]);
}

#[test]
fn positions_may_be_whole_numbers_with_gaps_between_them() {
    let mut file = File::new();
    let padded = corners()
        .into_iter()
        .flat_map(|[x, y, z]| [x, y, z, 0.0].map(|number| (number * 85.0) as u8));
    let view = file.view(&padded.collect::<Vec<u8>>());
    file.json["bufferViews"][view]["byteStride"] = json!(4);
    file.json["accessors"][0] = json!({ "bufferView": view, "componentType": 5121, "normalized": true, "count": 36, "type": "VEC3" });
    file.json["nodes"][0]["scale"] = json!([3, 3, 3]);
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    file.measures(12, [2.0, 1.0, 3.0]);
}

#[test]
fn broken_json_names_its_line_and_the_old_version_is_named() {
    let terminal = Terminal::new();
    terminal.write("a.gltf", "{\n\"nodes\": [],\n\"meshes\": [}");
    terminal.refuses("import a.gltf --out map.ron", "line 3");
    terminal.write("a.gltf", r#"{ "scene": "main", "buffers": { "box": {} } }"#);
    terminal.refuses("import a.gltf --out map.ron", "export it as glTF 2");
}

/// Imports a box between two corners, and gives the unit and the up axis that were chosen.
fn fit(low: [f64; 3], high: [f64; 3]) -> [Value; 2] {
    let mut file = File::new();
    let size: [f64; 3] = std::array::from_fn(|axis| high[axis] - low[axis]);
    file.json["nodes"][0]["translation"] = json!(low);
    file.json["nodes"][0]["scale"] = json!([size[0] / 2.0, size[1], size[2] / 3.0]);
    let mut answer = reads(&Terminal::new(), "a.gltf", file.json.to_string(), 12, size);
    [answer["unit"].take(), answer["up"].take()]
}

#[test]
fn gltf_is_y_up_and_in_metres_wherever_that_suits_a_table() {
    assert_eq!(fit([0.0; 3], [0.6, 0.1, 0.6]), ["m", "y"]);
    assert_eq!(fit([0.0; 3], [0.003, 0.012, 0.01]), ["m", "y"]);
    // A piece of a game's kit, which is sunk into the ground and touches z = 0.
    assert_eq!(fit([0.0, -0.5, 0.0], [2.0, 2.5, 1.0]), ["in", "y"]);
}
