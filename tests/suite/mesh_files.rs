//! Meshes in maps, saves and disputes, and in the pictures made of them.

use std::fs;
use std::sync::Arc;

use image::{ImageFormat, Rgba, RgbaImage};
use parry3d::glamx::Vec2;
use sandtable::content::{Home, Map, Source};
use sandtable::editor::{Unsaved, map_text};
use sandtable::geometry::mesh::{Painted, SharedMesh, Texture};
use sandtable::geometry::{DVec2, DVec3, Shape};
use sandtable::render::{Canvas, Coat, Lens};

use crate::shapes::{dome, lattice, mesh, piece, sheet, table};

fn load(text: &str) -> Result<Map, String> {
    Map::load(&Source::new("map.ron", text)).map_err(|problem| problem.to_string())
}

fn domes(count: u32) -> Map {
    let dome = mesh(dome());
    table(
        (0..count)
            .map(|index| piece(&dome, f64::from(index), 9.0))
            .collect(),
    )
}

/// An upright sheet whose left half is red and whose right half is blue.
fn poster() -> SharedMesh {
    let mut painted = Painted::bare(sheet(2.0, 2.0));
    for vertex in &mut painted.vertices {
        vertex.uv = Vec2::new(vertex.position.x / 2.0 + 0.5, 0.5);
    }
    let pixels = RgbaImage::from_fn(2, 1, |x, _| {
        Rgba([[255, 0, 0, 255], [0, 0, 255, 255]][x as usize])
    });
    let mut png = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut png, ImageFormat::Png).unwrap();
    painted.parts[0].material.texture = Some(Texture(png.into_inner().into()));
    SharedMesh::new(&painted, mesh(dome()).blocks().into()).unwrap()
}

#[test]
fn a_map_holds_a_mesh_once_however_often_it_is_placed() {
    let [one, thirty] = [1, 30].map(|count| map_text(&domes(count).file).unwrap());
    assert_eq!(thirty.matches("Packed(").count(), 1);
    assert!(thirty.len() < one.len() + 29 * 200);
    assert_eq!(load(&thirty).unwrap(), domes(30));
}

#[test]
fn a_mesh_comes_back_with_its_corners_and_its_texture() {
    let text = map_text(&table(vec![piece(&poster(), 5.0, 5.0)]).file).unwrap();
    let map = load(&text).unwrap();
    let painted = map.terrain.meshes()[0].mesh.painted();
    assert_eq!(painted, poster().painted());
    let corners = |triangle| painted.corners(triangle);
    for corner in painted.triangles().flat_map(corners) {
        assert!(sheet(2.0, 2.0).concat().contains(&corner), "{corner}");
    }
    assert_eq!(map_text(&map.file).unwrap(), text);
}

#[test]
fn a_damaged_or_missing_mesh_is_named_with_its_line() {
    let map = domes(1);
    let text = map_text(&map.file).unwrap();
    let id = map.terrain.meshes()[0].mesh.id();
    let line_of = |part: &str| text[..text.find(part).unwrap()].lines().count();

    let cut = load(&text.replace("vertices:\"", "vertices:\"AAAA")).unwrap_err();
    assert!(
        cut.contains("its vertices are damaged") && cut.contains(id),
        "{cut}"
    );
    assert!(
        cut.contains(&format!("line {}:", line_of("Packed("))),
        "{cut}"
    );
    let renamed = load(&text.replacen(id, "tower", 1)).unwrap_err();
    assert!(renamed.contains("none named “tower”"), "{renamed}");
    let huge = text.replace("parts:[(triangles:", "parts:[(triangles:99999");
    assert!(load(&huge).unwrap_err().contains("250,000 triangles"));
    for length in (0..text.len() - 2).step_by(97) {
        assert!(load(&text[..length]).is_err());
    }
}

#[test]
fn the_editors_autosave_keeps_its_meshes_beside_it_and_drops_those_that_nothing_names() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let store = |map: Map| {
        let unsaved = Unsaved::new(None, Arc::new(map));
        Unsaved::store(&home, Some(&unsaved)).unwrap();
        assert_eq!(Unsaved::open(&home).unwrap(), Some(unsaved));
        fs::read_dir(home.editor().join("unsaved.meshes"))
            .unwrap()
            .count()
    };
    assert_eq!(store(domes(3)), 1);
    assert!(home.unsaved().metadata().unwrap().len() < 1500);
    // The dome stays for as long as the file that is being replaced names it.
    assert_eq!(store(table(vec![piece(&mesh(lattice()), 5.0, 5.0)])), 2);
    assert_eq!(store(table(vec![piece(&poster(), 5.0, 5.0)])), 2);
}

#[test]
fn a_file_reaches_no_mesh_outside_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let map = domes(1);
    let mesh = &map.terrain.meshes()[0].mesh;
    fs::write(folder.path().join("dome.mesh"), mesh.text()).unwrap();
    let text = map_text(&map.file).unwrap();
    let path = folder.path().join("maps/map.ron");
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(
        &path,
        text.replace(
            &format!("Packed({})", mesh.text()),
            "File(\"../dome.mesh\")",
        ),
    )
    .unwrap();
    let problem = Map::load(&Source::read(&path).unwrap())
        .unwrap_err()
        .to_string();
    assert!(
        problem.contains("outside this file's own folder"),
        "{problem}"
    );
}

#[test]
fn a_picture_shows_a_meshs_texture_from_either_side_unless_it_is_painted() {
    let halves = |piece: &sandtable::content::Piece, ahead: DVec3| {
        let map = table(vec![piece.clone()]);
        let lens = Lens::parallel(DVec3::new(5.0, 5.0, 1.0), ahead, 10.0, DVec2::splat(40.0));
        let mut canvas = Canvas::new(lens);
        canvas.mesh(&map.terrain.meshes()[0], Coat::of(piece), 1.0);
        let picture = canvas.finish();
        assert_eq!(
            picture.pixels().filter(|pixel| pixel[3] > 0).count(),
            20 * 20
        );
        [15, 25].map(|x| picture.get_pixel(x, 20).0.map(|part| part > 100))
    };
    let red = [true, false, false, true];
    let blue = [false, false, true, true];
    let mut poster = piece(&poster(), 5.0, 5.0);
    assert_eq!(halves(&poster, DVec3::Y), [red, blue]);
    assert_eq!(halves(&poster, DVec3::NEG_Y), [blue, red]);
    if let Shape::Mesh { paint, .. } = &mut poster.shape {
        *paint = Some((0, 255, 0));
    }
    assert_eq!(halves(&poster, DVec3::Y), [[false, true, false, true]; 2]);
}
