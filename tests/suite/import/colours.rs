//! The colours and textures of imported meshes, and what happens when they cannot be had.

use std::collections::BTreeSet;
use std::io::Cursor;

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};
use sandtable::engine::SeededRng;
use sandtable::geometry::mesh::Texture;
use sandtable::import::{Fit, Imported, Mesh, Progress};
use serde_json::json;

use super::gltf::File;
use super::mesh_of;
use crate::terminal::Terminal;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const WHITE: [u8; 3] = [255; 3];

fn encoded(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Red and green above, and blue and yellow below.
pub fn png(opacity: u8) -> Vec<u8> {
    encoded(&RgbaImage::from_fn(2, 2, |x, y| {
        let [red, green, blue] = [[RED, GREEN], [BLUE, YELLOW]][y as usize][x as usize];
        Rgba([red, green, blue, opacity])
    }))
}

pub fn imported(terminal: &Terminal, name: &str) -> Imported {
    let progress = Progress::default();
    let meshes = [Mesh::read(&terminal.path(name), &progress).unwrap()];
    Imported::new(&meshes, Fit::guess(&meshes), true, &progress).unwrap()
}

/// The colours at the corners of the first piece, in order: its texture's, or else its vertices'.
pub fn colours_of(imported: &Imported) -> Vec<[u8; 3]> {
    let painted = mesh_of(&imported.map.terrain[0]).painted();
    let mut colours = BTreeSet::new();
    for part in &painted.parts {
        let texture = part.material.texture.as_ref();
        let pixels = texture.map(|texture| texture.pixels().unwrap());
        for &index in part.triangles.as_flattened() {
            let vertex = painted.vertices[index as usize];
            let [red, green, blue, _] = pixels.as_ref().map_or(vertex.colour, |pixels| {
                let at = (vertex.uv.fract_gl() * pixels.width() as f32).as_uvec2();
                pixels.get_pixel(at.x, at.y).0
            });
            colours.insert([red, green, blue]);
        }
    }
    colours.into_iter().collect()
}

fn only_texture(imported: &Imported) -> Texture {
    let parts = &mesh_of(&imported.map.terrain[0]).painted().parts;
    parts[0].material.texture.clone().unwrap()
}

/// A box whose every corner is at the top left of the picture in one set, and at the top right in
/// the other.
pub fn textured(uri: &str) -> File {
    let mut file = File::new();
    for (name, u) in [("TEXCOORD_0", 0.25), ("TEXCOORD_1", 0.75)] {
        let accessor = file.floats("VEC2", vec![[u, 0.25]; 36]);
        file.primitive()["attributes"][name] = json!(accessor);
    }
    file.primitive()["material"] = json!(0);
    let base = json!({ "baseColorTexture": { "index": 0 } });
    file.json["materials"] = json!([{ "pbrMetallicRoughness": base }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["images"] = json!([{ "uri": uri }]);
    file
}

fn import_gltf(terminal: &Terminal, file: &File) -> Imported {
    terminal.write("kit/a.gltf", file.json.to_string());
    imported(terminal, "kit/a.gltf")
}

#[test]
fn gltf_multiplies_its_factor_and_its_vertex_colours_in_linear_light() {
    let terminal = Terminal::new();
    let mut file = File::new();
    let plain = import_gltf(&terminal, &file);
    assert!(mesh_of(&plain.map.terrain[0]).painted().is_bare());

    // In sRGB, a half is 188 and a quarter is 137.
    file.primitive()["material"] = json!(0);
    let factor = json!({ "baseColorFactor": [1, 0.5, 0.5, 0.1] });
    file.json["materials"] = json!([{ "pbrMetallicRoughness": factor }]);
    assert_eq!(
        colours_of(&import_gltf(&terminal, &file)),
        [[255, 188, 188]]
    );
    let colours = file.floats("VEC3", vec![[0.0, 0.5, 1.0]; 36]);
    file.primitive()["attributes"]["COLOR_0"] = json!(colours);
    assert_eq!(colours_of(&import_gltf(&terminal, &file)), [[0, 137, 188]]);
    file.json["materials"][0]["extensions"] =
        json!({ "KHR_materials_pbrSpecularGlossiness": { "diffuseFactor": [1, 1, 1, 1] } });
    assert_eq!(colours_of(&import_gltf(&terminal, &file)), [[0, 188, 255]]);
}

#[test]
fn a_gltf_texture_is_found_anywhere_and_placed_by_its_set_and_transform() {
    let terminal = Terminal::new();
    terminal.write("kit/Maps/my wall.png", png(255));
    let data = base64::prelude::BASE64_STANDARD.encode(png(255));
    let mut embedded = textured("");
    let view = embedded.view(&png(255));
    embedded.json["images"][0] = json!({ "bufferView": view });
    for file in [
        embedded,
        textured(&format!("data:image/png;base64,{data}")),
        textured("Maps/my%20wall.png"),
        textured("maps\\MY WALL.PNG"),
    ] {
        let imported = import_gltf(&terminal, &file);
        assert_eq!(colours_of(&imported), [RED]);
        assert_eq!(*only_texture(&imported).0, png(255));
    }

    let moved =
        |transform| json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    for (texture, colour) in [
        (json!({ "index": 0, "texCoord": 1 }), GREEN),
        (moved(json!({ "texCoord": 1, "offset": [0, 0.5] })), YELLOW),
        (moved(json!({ "scale": [1, 3] })), BLUE),
        // A quarter turn takes (u, v) to (v, -u).
        (moved(json!({ "rotation": 1.57 })), BLUE),
    ] {
        let mut file = textured("Maps/my wall.png");
        file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        assert_eq!(colours_of(&import_gltf(&terminal, &file)), [colour]);
    }
}

#[test]
fn a_texture_is_cut_out_only_if_the_material_asks_and_it_has_holes() {
    let terminal = Terminal::new();
    for (mode, opacity, is_cut_out) in [
        ("OPAQUE", 0, false),
        ("MASK", 0, true),
        ("BLEND", 255, false),
    ] {
        terminal.write("kit/leaf.png", png(opacity));
        let mut file = textured("leaf.png");
        file.json["materials"][0]["alphaMode"] = json!(mode);
        let imported = import_gltf(&terminal, &file);
        let parts = &mesh_of(&imported.map.terrain[0]).painted().parts;
        assert_eq!(parts[0].material.cut_out, is_cut_out, "{mode}");
        assert_eq!(imported.warnings.len(), usize::from(is_cut_out));
    }
}

#[test]
fn a_texture_that_cannot_be_had_is_named_and_the_piece_comes_in() {
    let terminal = Terminal::new();
    terminal.write("private.png", png(255));
    terminal.write("kit/text.png", "not a picture");
    terminal.write("kit/cut.png", &png(255)[..50]);
    // A JPEG's header, which claims 30,000 pixels each way.
    let photo = sandtable::import::Photo::from_pixels(8, 8, vec![0; 256]).unwrap();
    let mut huge = photo.to_jpeg().unwrap();
    let frame = huge.windows(2).position(|mark| mark == [0xFF, 0xC0]);
    huge[frame.unwrap() + 5..][..4].copy_from_slice(&[0x75, 0x30, 0x75, 0x30]);
    terminal.write("kit/huge.jpg", huge);
    let absolute = terminal.path("private.png").display().to_string();
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut cases = vec![
        ("gone.png", "there is no such file"),
        ("../private.png", "outside this file's own folder"),
        ("..\\private.png", "outside this file's own folder"),
        (&absolute, "outside this file's own folder"),
        ("text.png", "not a PNG or JPEG"),
        ("cut.png", "cannot be unpacked"),
        ("huge.jpg", "over the limit of 8,192 × 8,192"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../private.png", terminal.path("kit/link.png")).unwrap();
        cases.push(("link.png", "outside this file's own folder"));
        cases.push(("LINK.PNG", "is left out"));
    }
    for (uri, cause) in cases {
        let imported = import_gltf(&terminal, &textured(uri));
        assert_eq!(colours_of(&imported), [WHITE], "{uri}");
        let warning = &imported.warnings[0];
        assert!(
            warning.contains(uri) && warning.contains(cause),
            "{warning}"
        );
    }
}

#[test]
fn a_missing_buffer_is_named_and_the_rest_comes_in() {
    let mut file = File::new();
    let lost = file.floats("VEC3", vec![[0.0; 3]; 3]);
    file.json["buffers"][lost]["uri"] = json!("roof.bin");
    let primitives = file.json["meshes"][0]["primitives"].as_array_mut().unwrap();
    primitives.push(json!({ "attributes": { "POSITION": lost } }));
    let imported = import_gltf(&Terminal::new(), &file);
    assert!(imported.kept == 12 && imported.warnings[0].contains("roof.bin"));
}

#[test]
fn a_large_texture_is_reduced_and_a_large_palette_stays_exact() {
    let terminal = Terminal::new();
    let mut rng = SeededRng::for_bot(1, 0);
    let noise = RgbaImage::from_fn(640, 640, |_, _| {
        let [red, green, blue] = [(); 3].map(|()| (rng.share() * 256.0) as u8);
        Rgba([red, green, blue, 255])
    });
    terminal.write("kit/a.png", encoded(&noise));
    let imported = import_gltf(&terminal, &textured("a.png"));
    assert!(encoded(&noise).len() > 1_000_000 && only_texture(&imported).0.len() < 700_000);

    let swatches = RgbaImage::from_fn(4096, 64, |x, _| Rgba([(x / 256 * 16) as u8, 9, 77, 255]));
    terminal.write("kit/a.png", encoded(&swatches));
    let kept = only_texture(&import_gltf(&terminal, &textured("a.png")));
    let kept = kept.pixels().unwrap();
    assert_eq!(kept.dimensions(), (2048, 32));
    for (x, y, pixel) in kept.enumerate_pixels() {
        assert_eq!(pixel, swatches.get_pixel(2 * x, 2 * y));
    }
}

pub const SQUARES: &str = "mtllib my walls.mtl\n\
    v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 0 2 2\nvt 0.25 0.25\n\
    usemtl Old Stone\nf 1/1 2/1 3/1 4/1\nusemtl moss\nf 1/-1 4/-1 6/-1 5/-1\n";

#[test]
fn obj_takes_its_colours_and_textures_from_mtl() {
    let terminal = Terminal::new();
    terminal.write("a.obj", SQUARES);
    terminal.write("Textures/old stone.png", png(255));
    for (stone, colour) in [
        ("Kd 1 0.6 0.2", [255, 153, 51]),
        ("kd 0.2", [51; 3]),
        // v counts up, so the squares are at the bottom left of the picture.
        ("Kd 0 0 0\nmap_Kd textures\\Old Stone.PNG", BLUE),
        ("map_Kd C:\\Users\\me\\old stone.png", BLUE),
        (
            "map_Kd -bm 0.5 -o 0.5 0 0 -clamp off Textures/old stone.png",
            YELLOW,
        ),
        ("map_Kd -s 1 3 \"Textures/old stone.png\"", RED),
    ] {
        let library = format!("newmtl old stone\r\n{stone}\r\nnewmtl moss\r\n\tKd 0 1 0\r\n");
        terminal.write("My Walls.mtl", library);
        let imported = imported(&terminal, "a.obj");
        let expected = Vec::from_iter(BTreeSet::from([colour, GREEN]));
        assert_eq!(colours_of(&imported), expected, "{stone}");
        assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
    }

    terminal.write(
        "My Walls.mtl",
        "# Blender\nnewmtl moss\nKd 0.5 0 0\nmap_Kd moss.jpg",
    );
    let imported = imported(&terminal, "a.obj");
    assert_eq!(colours_of(&imported), [[188, 0, 0], WHITE]);
    assert!(
        imported.warnings[0].contains("`Old Stone`") && imported.warnings[1].contains("moss.jpg")
    );
}

#[test]
fn obj_vertices_may_have_colours_and_a_missing_mtl_is_named() {
    let terminal = Terminal::new();
    terminal.write(
        "a.obj",
        "mtllib gone.mtl\nv 0 0 0 1 0 0\nv 2 0 0 0 255 0\nv 0 2 0 0 0 1 1\nf 1 2 3\n",
    );
    assert_eq!(
        colours_of(&imported(&terminal, "a.obj")),
        [BLUE, GREEN, RED]
    );
    let said = terminal.run("import a.obj --out map.ron");
    assert!(said.code == Some(0) && said.err.contains("gone.mtl"));
}
