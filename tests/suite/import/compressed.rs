//! glTF files whose meshes are packed with meshopt or Draco.

use serde_json::json;

use super::colours::{colours_of, imported};
use super::gltf::{File, corners};
use crate::terminal::Terminal;

/// Adds an accessor whose view is packed, and returns its index.
fn packed(
    file: &mut File,
    extension: &str,
    bytes: &[u8],
    mut how: serde_json::Value,
    mut accessor: serde_json::Value,
) -> usize {
    let view = file.view(bytes);
    how["buffer"] = file.json["bufferViews"][view]["buffer"].clone();
    how["byteLength"] = json!(bytes.len());
    how["count"] = json!(36);
    let absent = file.add("buffers", json!({ "byteLength": 432 }));
    let stride = how["byteStride"].clone();
    file.json["bufferViews"][view] =
        json!({ "buffer": absent, "byteStride": stride, "extensions": { extension: how } });
    file.json["extensionsRequired"] = json!([extension]);
    accessor["bufferView"] = json!(view);
    accessor["count"] = json!(36);
    file.add("accessors", accessor)
}

/// The box, with each number of its corners as a mantissa of 24 bits and a power of two.
pub fn with_meshopt(extension: &str, index_mode: &str) -> File {
    let mut file = File::new();
    let quarters = |number: f32| (-2_i32 << 24).cast_unsigned() | (number * 4.0) as u32;
    let vertices: Vec<[u32; 3]> = corners().iter().map(|at| at.map(quarters)).collect();
    let positions = packed(
        &mut file,
        extension,
        &meshopt::encode_vertex_buffer(&vertices).unwrap(),
        json!({ "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteStride": 12 }),
        json!({ "componentType": 5126, "type": "VEC3" }),
    );
    let indices: Vec<u32> = (0..36).collect();
    let bytes = match index_mode {
        "TRIANGLES" => meshopt::encode_index_buffer(&indices, 36),
        _ => meshopt::encode_index_sequence(&indices, 36),
    };
    let indices = packed(
        &mut file,
        extension,
        &bytes.unwrap(),
        json!({ "mode": index_mode, "byteStride": 2 }),
        json!({ "componentType": 5123, "type": "SCALAR" }),
    );
    *file.primitive() = json!({ "attributes": { "POSITION": positions }, "indices": indices });
    file
}

/// The box in red, in the plainest form that Draco's bitstream specification allows.
pub fn draco_stream() -> Vec<u8> {
    // Version 2.2, a mesh, sequential, no flags; 12 faces of 36 points, listed as they are.
    let mut bytes = b"DRACO\x02\x02\x01\x00\x00\x00\x0C\x24\x01".to_vec();
    bytes.extend(0..36);
    // One decoder of two attributes: positions of 3 floats with id 4, and colours of 3 normalised
    // bytes with id 7. Neither is packed.
    bytes.extend([1, 2, 0, 9, 3, 0, 4, 2, 2, 3, 1, 7, 0, 0]);
    bytes.extend(corners().into_iter().flatten().flat_map(f32::to_le_bytes));
    bytes.extend([255, 0, 0].repeat(36));
    bytes
}

pub fn with_draco(stream: &[u8]) -> File {
    let mut file = File::new();
    file.json["accessors"] = json!([
        { "componentType": 5126, "count": 36, "type": "VEC3" },
        { "componentType": 5121, "count": 36, "type": "VEC3", "normalized": true },
        { "componentType": 5123, "count": 36, "type": "SCALAR" },
    ]);
    let draco =
        json!({ "bufferView": file.view(stream), "attributes": { "POSITION": 4, "COLOR_0": 7 } });
    *file.primitive() = json!({
        "attributes": { "POSITION": 0, "COLOR_0": 1 },
        "indices": 2,
        "extensions": { "KHR_draco_mesh_compression": draco },
    });
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    file
}

#[test]
fn meshopt_is_unpacked_under_either_name() {
    with_meshopt("EXT_meshopt_compression", "TRIANGLES").measures(12, [2.0, 1.0, 3.0]);
    with_meshopt("KHR_meshopt_compression", "INDICES").measures(12, [2.0, 1.0, 3.0]);
}

#[test]
fn draco_is_unpacked_with_its_colours() {
    let file = with_draco(&draco_stream());
    file.measures(12, [2.0, 1.0, 3.0]);
    let terminal = Terminal::new();
    terminal.write("a.gltf", file.json.to_string());
    assert_eq!(colours_of(&imported(&terminal, "a.gltf")), [[255, 0, 0]]);
}

#[test]
fn packed_data_that_is_damaged_or_too_large_is_refused() {
    let changed = |view: usize, key: &str, value: u32| {
        let mut file = with_meshopt("EXT_meshopt_compression", "TRIANGLES");
        let extensions = &mut file.json["bufferViews"][view]["extensions"];
        extensions["EXT_meshopt_compression"][key] = json!(value);
        file
    };
    let terminal = Terminal::new();
    for (file, cause) in [
        (changed(1, "count", 100_000_000), "past the limit of 512 MB"),
        (changed(1, "byteLength", 20), "cannot be unpacked"),
        (changed(1, "byteStride", 13), "elements of 13 bytes"),
        (changed(2, "count", 35), "cannot be unpacked"),
        (changed(2, "byteStride", 3), "cannot be unpacked"),
        (with_draco(&draco_stream()[..100]), "its Draco data"),
    ] {
        terminal.write("a.gltf", file.json.to_string());
        terminal.refuses("import a.gltf --out map.ron", cause);
    }
}
