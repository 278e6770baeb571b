//! Mesh files as users bring them, through `sandtable import`.

use base64::Engine;
use sandtable::geometry::DVec3;
use serde_json::{Value, json};

use super::models::{Triangle, binary_stl};
use super::plain_box;
use crate::terminal::Terminal;

fn brick() -> Vec<Triangle> {
    plain_box([0.0; 3], [1.0, 2.0, 3.0])
}

fn text_stl(name: &str, triangles: &[Triangle]) -> String {
    let vertex = |at: &DVec3| format!("      vertex {:e} {} {}\n", at.x, at.y, at.z);
    let facet = |corners: &Triangle| {
        format!(
            "  facet normal -1.#IND nan 0\n    outer loop\n{}    endloop\n  endfacet\n",
            corners.iter().map(vertex).collect::<String>()
        )
    };
    format!(
        "solid {name}\n{}endsolid {name}\n",
        triangles.iter().map(facet).collect::<String>()
    )
}

fn floats() -> Vec<u8> {
    brick()
        .iter()
        .flatten()
        .flat_map(|at| at.as_vec3().to_array())
        .flat_map(f32::to_le_bytes)
        .collect()
}

/// The brick, doubled by its node and given a quarter turn about z by that node's parent.
fn gltf(uri: Option<&str>) -> Value {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let buffer = uri.map_or(
        json!({ "byteLength": 432 }),
        |uri| json!({ "byteLength": 432, "uri": uri }),
    );
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1], "rotation": [0, 0, half, half] }, { "mesh": 0, "scale": [2, 2, 2] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [0, 0, 0], "max": [1, 2, 3] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 432 }],
        "buffers": [buffer],
    })
}

fn glb(json: &Value) -> Vec<u8> {
    let text = json.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let number = |number: usize| (number as u32).to_le_bytes();
    [
        b"glTF",
        &number(2)[..],
        &number(28 + text.len() + 432),
        &number(text.len()),
        b"JSON",
        text.as_bytes(),
        &number(432),
        b"BIN\0",
        &floats(),
    ]
    .concat()
}

/// The brick in each format, with a file's name.
pub fn samples() -> [(&'static str, Vec<u8>); 5] {
    let corners: String = brick()
        .iter()
        .flatten()
        .map(|at| format!("v {} {} {}\n", at.x, at.y, at.z))
        .collect();
    let faces: String = (0..12)
        .map(|face| format!("f {} {} {}\n", 3 * face + 1, 3 * face + 2, 3 * face + 3))
        .collect();
    let uri = format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(floats())
    );
    [
        ("text.stl", text_stl("brick", &brick()).into()),
        ("binary.stl", binary_stl("brick", &brick())),
        ("brick.obj", (corners + &faces).into()),
        ("brick.gltf", gltf(Some(&uri)).to_string().into()),
        ("brick.glb", glb(&gltf(None))),
    ]
}

#[track_caller]
pub fn reads(
    terminal: &Terminal,
    name: &str,
    contents: impl AsRef<[u8]>,
    triangles: u64,
    size: [f64; 3],
) -> Value {
    terminal.write(name, contents);
    let answer = terminal.json(&format!("import {name} --out map.ron"));
    let read = DVec3::from([0, 1, 2].map(|axis| answer["size"][axis].as_f64().unwrap()));
    assert!(
        answer["triangles"] == triangles && read.distance(size.into()) < 1e-4,
        "{name}: {answer}"
    );
    assert_eq!(terminal.json("check map.ron")["files"][0]["ok"], true);
    answer
}

#[test]
fn stl_in_all_its_forms() {
    let terminal = Terminal::new();
    let text = text_stl("brick", &brick());
    for header in ["", "solid brick", "SOLID"] {
        let answer = reads(
            &terminal,
            "BRICK.STL",
            binary_stl(header, &brick()),
            12,
            [25.4, 50.8, 76.2],
        );
        assert_eq!(
            (&answer["unit"], &answer["up"], &answer["blocks"]),
            (&json!("mm"), &json!("z"), &json!(1))
        );
    }
    for text in [
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        text.to_uppercase(),
        text.trim().into(),
        text,
    ] {
        assert_eq!(
            reads(&terminal, "brick.stl", text, 12, [1.0, 2.0, 3.0])["unit"],
            "in"
        );
    }
    let two =
        text_stl("a", &brick()) + &text_stl("b", &plain_box([4.0, 0.0, 0.0], [5.0, 1.0, 1.0]));
    assert_eq!(
        reads(&terminal, "two.stl", two, 24, [5.0, 2.0, 3.0])["blocks"],
        2
    );
    reads(
        &terminal,
        "flat.stl",
        text_stl("", &[[DVec3::ZERO, DVec3::X, DVec3::Y]]),
        1,
        [1.0, 1.0, 0.0],
    );
}

#[test]
fn stl_with_any_name_any_count_and_any_white_space() {
    let terminal = Terminal::new();
    let text = text_stl("NAME", &brick());
    let (before, after) = text.split_once("NAME").unwrap();
    // Shift-JIS, and then a name that is padded with zeros.
    for name in [
        &b"\x90\x56\x8B\x4B\x95\x94\x95\x69"[..],
        b"a\0\0\0",
        b"vertex of a facet loop",
    ] {
        reads(
            &terminal,
            "a.stl",
            [before.as_bytes(), name, after.as_bytes()].concat(),
            12,
            [1.0, 2.0, 3.0],
        );
    }
    for text in [
        text.replace('\n', " "),
        text.replace('\n', "\r"),
        text.replace("endloop", "end loop"),
    ] {
        reads(&terminal, "a.stl", text, 12, [1.0, 2.0, 3.0]);
    }

    let binary = binary_stl("", &brick());
    let counted = |count: u32| [&binary[..80], &count.to_le_bytes(), &binary[84..]].concat();
    for bytes in [
        counted(0),
        counted(5),
        [&binary[..], &[0; 100]].concat(),
        [&binary[..], b"\r\n"].concat(),
    ] {
        reads(&terminal, "a.stl", bytes, 12, [25.4, 50.8, 76.2]);
    }
}

#[test]
fn check_takes_the_meshes_that_import_takes_and_no_others() {
    let terminal = Terminal::new();
    for (name, bytes) in samples() {
        terminal.write(name, &bytes);
        assert_eq!(
            terminal.json(&format!("check {name}"))["files"][0]["ok"],
            true
        );
    }
    terminal.write("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n");
    terminal.refuses("check a.obj", "line 3: a face uses vertex 9");
}

#[test]
fn obj_with_negative_indices_no_material_file_and_a_concave_face() {
    // A U that stands in the x-y plane, which is upright in an OBJ. A fan would fill its gap.
    let corners = [
        (0, 0),
        (6, 0),
        (6, 4),
        (5, 4),
        (5, 1),
        (1, 1),
        (1, 4),
        (0, 4),
    ]
    .map(|(x, y)| format!("v {x} {y} 0\r\n"));
    let text = format!(
        "mtllib gone.mtl\r\nusemtl stone\r\n{}l 1 2\r\nf -8 -7 -6 -5 -4 -3 -2 -1",
        corners.concat()
    );
    let terminal = Terminal::new();
    let utf16: Vec<u8> = [0xFEFF]
        .into_iter()
        .chain(text.encode_utf16())
        .flat_map(u16::to_be_bytes)
        .collect();
    for bytes in [utf16, format!("\u{FEFF}{text}").into_bytes()] {
        assert_eq!(
            reads(&terminal, "u.obj", bytes, 6, [6.0, 4.0, 0.0])["up"],
            "y"
        );
        let through = |x: f64| {
            terminal.json(&format!(
                "sight map.ron --from {x},5,2 --to {x},14,2 --to-base 0.5"
            ))["verdict"]
                .take()
        };
        assert_eq!(
            [through(12.5), through(11.2), through(10.0)],
            ["clear", "clear", "blocked"]
        );
    }
}

#[test]
fn gltf_with_nested_nodes_and_its_data_anywhere() {
    let terminal = Terminal::new();
    terminal.write("my data.bin", floats());
    let inline = format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(floats())
    );
    let mut painted = gltf(None);
    painted["extensionsRequired"] = json!(["KHR_materials_unlit"]);
    reads(&terminal, "a.glb", glb(&painted), 12, [4.0, 2.0, 6.0]);
    reads(
        &terminal,
        "b.gltf",
        gltf(Some(&inline)).to_string(),
        12,
        [4.0, 2.0, 6.0],
    );
    reads(
        &terminal,
        "c.gltf",
        gltf(Some("my%20data.bin")).to_string(),
        12,
        [4.0, 2.0, 6.0],
    );
}

#[test]
fn the_unit_and_the_up_axis_can_be_given_and_the_table_grows_to_fit() {
    let terminal = Terminal::new();
    terminal.write("brick.stl", binary_stl("", &brick()));
    let inches = terminal.json("import brick.stl --out map.ron --unit cm --up y")["inches"].take();
    assert_eq!(
        [0, 1, 2].map(|axis| inches[axis].as_f64().unwrap().round()),
        [10.0, 30.0, 20.0]
    );
    assert!(
        terminal.read("map.ron").contains("size: (25.0, 32.0)"),
        "{}",
        terminal.read("map.ron")
    );
    terminal.refuses(
        "import brick.stl --out map.ron --unit m",
        "the limits are 0.05 and 200",
    );
    terminal.refuses(
        "import brick.stl --out map.ron --unit feet",
        "The choices are: mm, in, cm, m",
    );
}

#[test]
fn scale_multiplies_the_size_and_height_sets_it() {
    let terminal = Terminal::new();
    terminal.write("brick.stl", binary_stl("", &brick()));
    let import = "import brick.stl --out map.ron";
    for (flags, width) in [
        ("--scale 2", 2.0),
        ("--scale 150%", 1.5),
        ("--scale 0.5 --unit cm", 5.0),
        ("--height 6", 2.0),
        ("--height 38.1mm", 0.5),
        ("--height 6 --up y", 3.0),
    ] {
        let answer = terminal.json(&format!("{import} {flags}"));
        assert!((answer["inches"][0].as_f64().unwrap() - width).abs() < 1e-5);
        assert!(answer["kept"] == 12 && answer["error"].as_f64().unwrap() < 0.001);
    }
    for (flags, cause) in [
        ("--scale 0", "not a factor above zero"),
        ("--scale -2", "not a factor above zero"),
        ("--scale NaN", "not a factor above zero"),
        ("--scale 28mm", "write it like 1.5 or 150%"),
        ("--scale 150", "the limits are 0.05 and 200"),
        ("--height -1", "must be above zero"),
        ("--height tall", "is not a length"),
    ] {
        terminal.refuses(&format!("{import} {flags}"), cause);
    }
    let both = terminal.run(&format!("{import} --scale 2 --height 3"));
    assert!(both.code == Some(2) && both.err.contains("cannot be used with"));
    terminal.write(
        "flat.stl",
        text_stl("", &[[DVec3::ZERO, DVec3::X, DVec3::Y]]),
    );
    terminal.refuses("import flat.stl --out map.ron --up z --height 2", "is flat");
    terminal.refuses("import cards.csv --out map.ron --split", "are for a mesh");
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_nothing_is_written() {
    let stl = binary_stl("solid", &brick());
    let text = text_stl("brick", &brick());
    let changed = |pointer: &str, value: Value| {
        let mut json = gltf(None);
        json["extensionsRequired"] = json!([]);
        *json.pointer_mut(pointer).unwrap() = value;
        glb(&json)
    };
    let terminal = Terminal::new();
    terminal.write("map.ron", "kept");
    terminal.write("secret.bin", floats());
    for (name, bytes, cause) in [
        ("a.stl", Vec::new(), "the file is empty"),
        (
            "a.stl",
            stl[..400].to_vec(),
            "claims 12 triangles but holds 6",
        ),
        (
            "a.stl",
            [&[0; 80][..], &[0xFF; 54]].concat(),
            "claims 4294967295 triangles but holds 1",
        ),
        ("a.stl", text[..text.len() - 40].into(), "cut off"),
        (
            "a.stl",
            text.replacen("vertex 0e0", "vertex nan", 1).into(),
            "line 4: a vertex needs three numbers",
        ),
        (
            "a.stl",
            binary_stl("", &[[DVec3::NAN; 3]]),
            "triangle 1 is not a number",
        ),
        (
            "a.stl",
            text.replacen("vertex 0e0", "vertex x", 1).into(),
            "line 4: a vertex needs three numbers",
        ),
        ("a.stl", binary_stl("", &[]), "holds no triangles"),
        (
            "a.obj",
            "v 0 0 0\nv 1 0 0\nf 1 2 9\n".into(),
            "line 3: a face uses vertex 9",
        ),
        (
            "a.obj",
            "<html>Not found</html>".into(),
            "holds no triangles",
        ),
        ("a.glb", glb(&gltf(None))[..600].to_vec(), "cut off"),
        (
            "a.glb",
            changed("/extensionsRequired", json!(["EXT_mesh_hologram"])),
            "extension EXT_mesh_hologram",
        ),
        (
            "a.glb",
            changed("/accessors/0/count", json!(360)),
            "claims more triangles than it holds",
        ),
        (
            "a.glb",
            changed("/accessors/0/count", json!(18_000_000)),
            "limit of 5 million",
        ),
        (
            "a.glb",
            changed("/accessors/0/type", json!("VEC2")),
            "damaged",
        ),
        (
            "a.glb",
            changed("/meshes/0/primitives/0/attributes/POSITION", json!(7)),
            "damaged",
        ),
        (
            "a.glb",
            changed("/nodes/0/children", json!([0])),
            "is its own",
        ),
        (
            "inner/a.gltf",
            gltf(Some("../secret.bin")).to_string().into(),
            "outside this file's own folder",
        ),
        (
            "a.gltf",
            gltf(Some("gone.bin")).to_string().into(),
            "gone.bin: cannot be read",
        ),
        ("a.fbx", stl.clone(), "STL, 3MF, OBJ, glTF or GLB"),
    ] {
        terminal.write(name, bytes);
        terminal.refuses(&format!("import {name} --out map.ron"), cause);
    }
    std::fs::File::create(terminal.path("huge.stl"))
        .unwrap()
        .set_len(513 << 20)
        .unwrap();
    terminal.refuses("import huge.stl --out map.ron", "limit of 512 MB");
    assert_eq!(terminal.read("map.ron"), "kept");
}
