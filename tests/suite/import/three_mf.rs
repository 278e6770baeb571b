//! 3MF files as slicers and CAD programs save them. Expected sizes are worked out from the
//! specification.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::colours::{colours_of, imported, png};
use super::formats::reads;
use super::plain_box;
use crate::terminal::Terminal;

const MAIN: &str = "3D/3dmodel.model";

pub fn archive(entries: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn model(unit: &str, resources: &str, items: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<model unit="{unit}" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<resources>
{resources}
</resources>
<build>{items}</build>
</model>"#
    )
}

/// Cubes with sides of 20, at these places along x. `extra` is the attributes of each triangle.
fn cubes(places: &[f64], extra: &str) -> String {
    let cube = |&x: &f64| plain_box([x, 0.0, 0.0], [x + 20.0, 20.0, 20.0]);
    let triangles: Vec<_> = places.iter().flat_map(cube).collect();
    let mut text = String::from("<mesh><vertices>\n");
    for at in triangles.iter().flatten() {
        text += &format!("<vertex x=\"{}\" y=\"{}\" z=\"{}\"/>\n", at.x, at.y, at.z);
    }
    text += "</vertices><triangles>\n";
    for first in (0..3 * triangles.len()).step_by(3) {
        let [a, b, c] = [first, first + 1, first + 2];
        text += &format!("<triangle v1=\"{a}\" v2=\"{b}\" v3=\"{c}\" {extra}/>\n");
    }
    text + "</triangles></mesh>"
}

fn cube(id: u32, x: f64) -> String {
    format!(r#"<object id="{id}">{}</object>"#, cubes(&[x], ""))
}

const FIRST: &str = r#"<item objectid="1"/>"#;

/// The parts of a project that uses nearly all that is read.
pub fn project() -> [(&'static str, String); 4] {
    let assembly = r#"<object id="5"><components>
        <component p:path="/3D/Objects/object 1.model" objectid="1" transform="1 0 0 0 1 0 0 0 2 0 0 0"/>
        <component p:path="/3D/Objects/object 1.model" objectid="2"/>
        <component p:path="/3D/Objects/object 1.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 0 90 0"/>
        </components></object>"#;
    let colours = r##"<m:colorgroup id="9"><m:color color="#FF8000"/></m:colorgroup>"##;
    let painted = cube(1, 0.0).replace("id=\"1\"", r#"id="1" pid="9" pindex="0""#);
    let objects = format!("{colours}{painted}{}", cube(2, 50.0));
    let settings = r#"<config><object id="5"><metadata key="name" value="Tower"/>
        <part id="1" subtype="normal_part"/><part id="2" subtype="negative_part"/>
        <part id="1" subtype="modifier_part"/></object></config>"#;
    let relationships = r#"<Relationships><Relationship Target="/3D/Main.model" Id="a"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;
    let item = r#"<item objectid="5"/>"#;
    [
        ("3D/main.model", model("millimeter", assembly, item)),
        (
            "3D/Objects/object%201.model",
            model("millimeter", &objects, ""),
        ),
        ("Metadata/model_settings.config", settings.into()),
        ("_rels/.rels", relationships.into()),
    ]
}

#[test]
fn the_unit_is_the_files_own_however_large_the_plate() {
    let terminal = Terminal::new();
    for (unit, symbol, side, inches) in [
        ("millimeter", "mm", 20.0, 20.0 / 25.4),
        ("centimeter", "cm", 20.0, 20.0 / 2.54),
        ("inch", "in", 20.0, 20.0),
    ] {
        let file = archive(&[(MAIN, model(unit, &cube(1, 0.0), FIRST))]);
        let answer = reads(&terminal, "a.3mf", file, 12, [side; 3]);
        assert!(answer["unit"] == symbol && answer["up"] == "z", "{answer}");
        assert!((answer["inches"][0].as_f64().unwrap() - inches).abs() < 1e-6);
    }
    let enlarged = r#"<item objectid="1" transform="1000 0 0 0 1000 0 0 0 1000 0 0 0"/>"#;
    let file = archive(&[(MAIN, model("micron", &cube(1, 0.0), enlarged))]);
    assert_eq!(reads(&terminal, "a.3mf", file, 12, [20.0; 3])["unit"], "mm");

    let plates = format!(r#"{FIRST}<item objectid="1" transform="1 0 0 0 1 0 0 0 1 900 0 0"/>"#);
    let file = archive(&[(MAIN, model("millimeter", &cube(1, 0.0), &plates))]);
    let answer = reads(&terminal, "a.3mf", file, 24, [920.0, 20.0, 20.0]);
    assert_eq!(answer["unit"], "mm");
}

#[test]
fn only_what_is_built_counts_and_a_component_moves_before_its_item() {
    // Stretched to 40 along x and moved to 100, and then given a quarter turn: x goes to y.
    let assembly = r#"<object id="3"><components>
        <component objectid="1" transform="2 0 0 0 1 0 0 0 1 100 0 0"/></components></object>"#;
    let items = format!(r#"{FIRST}<item objectid="3" transform="0 1 0 -1 0 0 0 0 1 0 0 5"/>"#);
    let resources = cube(1, 0.0) + &cube(2, 500.0) + assembly;
    let file = archive(&[(MAIN, model("millimeter", &resources, &items))]);
    reads(&Terminal::new(), "a.3mf", file, 24, [40.0, 140.0, 25.0]);
}

#[test]
fn bambu_keeps_objects_in_parts_and_its_modifiers_are_not_terrain() {
    let file = archive(&project());
    let answer = reads(&Terminal::new(), "a.3mf", file, 12, [20.0, 20.0, 40.0]);
    let warning = answer["warnings"][0].as_str().unwrap();
    assert!(warning.contains("negative volumes are not cut out"));
}

#[test]
fn the_modifiers_and_supports_of_prusaslicer_and_cura_are_not_terrain() {
    let terminal = Terminal::new();
    let volume = |first: usize, kind: &str| {
        format!(
            r#"<volume firstid="{first}" lastid="{}">
            <metadata type="volume" key="volume_type" value="{kind}"/></volume>"#,
            first + 11
        )
    };
    let volumes = [
        volume(0, "ModelPart"),
        volume(12, "ModelPart"),
        volume(24, "ParameterModifier"),
        volume(36, "SupportBlocker"),
    ];
    let settings = format!(
        r#"<config><object id="1">{}</object></config>"#,
        volumes.concat()
    );
    let mesh = cubes(&[0.0, 30.0, 60.0, 90.0], "");
    let object = format!(r#"<object id="1">{mesh}</object>"#);
    let file = archive(&[
        (MAIN, model("millimeter", &object, FIRST)),
        ("Metadata/Slic3r_PE_model.config", settings),
    ]);
    reads(&terminal, "prusa.3mf", file, 24, [50.0, 20.0, 20.0]);

    let with_setting = |id: u32, x: f64, value: &str| {
        let setting = format!(r#"<metadata name="cura:anti_overhang_mesh">{value}</metadata>"#);
        cube(id, x).replace(
            "<mesh>",
            &format!("<metadatagroup>{setting}</metadatagroup><mesh>"),
        )
    };
    let support = cube(3, 90.0).replace("id=\"3\"", r#"id="3" type="support""#);
    let resources = with_setting(1, 0.0, "False") + &with_setting(2, 50.0, "True") + &support;
    let items = format!(r#"{FIRST}<item objectid="2"/><item objectid="3"/>"#);
    let file = archive(&[(MAIN, model("millimeter", &resources, &items))]);
    reads(&terminal, "cura.3mf", file, 12, [20.0; 3]);
}

#[test]
fn colours_come_from_the_object_the_triangle_or_a_texture() {
    let terminal = Terminal::new();
    let groups = r##"<basematerials id="7"><base name="a" displaycolor="#102030"/>
        <base name="b" displaycolor="#C0FFEE80"/></basematerials>
        <m:colorgroup id="8"><m:color color="#FF0000"/><m:color color="#0000FF"/></m:colorgroup>
        <m:texture2d id="5" path="/3D/Textures/a.png"/>
        <m:texture2dgroup id="6" texid="5"><m:tex2coord u="0.25" v="0.25"/></m:texture2dgroup>"##;
    for (extra, expected) in [
        ("", vec![[0xC0, 0xFF, 0xEE]]),
        (r#"p1="0""#, vec![[0x10, 0x20, 0x30]]),
        (
            r#"pid="8" p1="0" p2="1" p3="1""#,
            vec![[0, 0, 255], [255, 0, 0]],
        ),
        // v counts up, so this is the bottom left of the picture.
        (r#"pid="6" p1="0""#, vec![[0, 0, 255]]),
    ] {
        let mesh = cubes(&[0.0], extra);
        let resources = format!(r#"{groups}<object id="1" pid="7" pindex="1">{mesh}</object>"#);
        let file = archive(&[
            (MAIN, model("millimeter", &resources, FIRST).into_bytes()),
            ("3D/Textures/a.png", png(255)),
        ]);
        terminal.write("a.3mf", file);
        assert_eq!(
            colours_of(&imported(&terminal, "a.3mf")),
            expected,
            "{extra}"
        );
    }
}

#[test]
fn a_bad_archive_is_refused_with_its_cause() {
    let good = model("millimeter", &cube(1, 0.0), FIRST);
    let changed = |from: &str, to: &str| archive(&[(MAIN, good.replacen(from, to, 1))]);
    let holding = |id: u32, inner: u32| {
        let components = format!(r#"<component objectid="{inner}"/>"#).repeat(10);
        format!(r#"<object id="{id}"><components>{components}</components></object>"#)
    };
    let tower: String = (1..10).map(|id| holding(id, id + 1)).collect();
    let built = |resources: &str| archive(&[(MAIN, model("millimeter", resources, FIRST))]);

    // The directory at the end says how large each entry is once unpacked.
    let mut huge = archive(&[(MAIN, &good)]);
    let directory = huge.windows(4).rposition(|mark| mark == b"PK\x01\x02");
    huge[directory.unwrap() + 24..][..4].copy_from_slice(&(600_u32 << 20).to_le_bytes());

    let terminal = Terminal::new();
    for (file, cause) in [
        (b"solid".to_vec(), "not a 3MF file"),
        (archive(&[("notes.txt", "")]), "3D/3dmodel.model is missing"),
        (
            archive(&[(MAIN, &good[..good.find("</mesh>").unwrap()])]),
            "cut off",
        ),
        (changed(FIRST, ""), "nothing to build"),
        (changed("objectid=\"1\"", "objectid=\"4\""), "uses object 4"),
        (changed("v3=\"2\"", "v3=\"99\""), "uses vertex 99"),
        (changed("v3=\"2\"", ""), "needs three vertices"),
        (changed("x=\"0\"", "x=\"none\""), "is not a number"),
        (changed("millimeter", "cubit"), "`cubit` is not a unit"),
        (
            changed("<item", "<item transform=\"1 0\""),
            "twelve numbers",
        ),
        (
            changed("<item", "<item p:path=\"../a.model\""),
            "../a.model is missing",
        ),
        (built(&holding(1, 1)), "a component of itself"),
        (built(&(tower + &cube(10, 0.0))), "limit of 100,000 objects"),
        (huge, "past the limit of 512 MB"),
    ] {
        terminal.write("a.3mf", file);
        terminal.refuses("import a.3mf --out map.ron", cause);
    }
}
