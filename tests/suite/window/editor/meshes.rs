//! Imported meshes in the editor.

use std::sync::Arc;

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::editor::{Editor, EditorRequest};
use sandtable::app::table::{FloorCut, Overlay};
use sandtable::content::{Look, Piece};
use sandtable::geometry::mesh::{Painted, SharedMesh};
use sandtable::geometry::{Block, DVec3, Shape};
use sandtable::render::Coat;

use super::map;
use crate::import::models::{binary_stl, rough_box};
use crate::shapes::{self, cuboid, piece, table};
use crate::window::desk::Desk;

fn editing(pieces: Vec<Piece>) -> Desk {
    let mut desk = Desk::at_title();
    desk.send(EditorRequest::Show(Some((Arc::new(table(pieces)), None))));
    desk
}

fn dropping(name: &str, contents: impl AsRef<[u8]>) -> Desk {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    let mut desk = Desk::at_title();
    desk.drop_files(vec![path]);
    desk
}

/// Two posts 2" apart, which models move round as one box.
fn posts() -> SharedMesh {
    let posts = [-2.0, 1.0].map(|x| cuboid([x, -0.5, 0.0], [x + 1.0, 0.5, 2.0]));
    shapes::mesh(posts.concat())
}

#[test]
fn a_plate_of_loose_parts_is_split_into_one_stamp_for_each_kind() {
    let plate = [
        rough_box([0.0, 0.0, 0.0], [1.0, 1.0, 2.0], 1, 0.0),
        rough_box([2.0, 0.0, 0.0], [3.0, 1.0, 2.0], 1, 0.0),
        rough_box([4.0, 0.0, 0.0], [6.0, 2.0, 1.0], 1, 0.0),
    ];
    let mut desk = dropping("Plate.stl", binary_stl("", &plate.concat()));
    let pieces_shown = |desk: &Desk| desk.shown().unwrap().map.terrain.meshes().len();
    assert!(desk.shows("3 loose parts") && desk.shows("Kept 36 triangles of 36"));
    assert_eq!(pieces_shown(&desk), 1);

    desk.click("Split into pieces");
    assert_eq!(pieces_shown(&desk), 3);
    desk.click("Add to My terrain");
    assert_eq!(desk.get::<Editor>().palette.own.len(), 2);
}

#[test]
fn a_missing_file_is_named_and_the_piece_still_comes_in() {
    let obj = "mtllib lost.mtl\nusemtl stone\nv 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\n\
               f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    let mut desk = dropping("Spike.obj", obj);
    assert!(desk.shows("lost.mtl") && !desk.has_button("Split into pieces"));
    desk.click("Add to My terrain");
    desk.click_at(12.0, 12.0);
    assert!(matches!(map(&desk).terrain[0].shape, Shape::Mesh { .. }));
}

#[test]
fn a_click_between_a_meshs_parts_misses_it_though_its_block_is_there() {
    let mut desk = editing(vec![piece(&posts(), 12.0, 12.0)]);
    desk.click_at(12.0, 12.0);
    assert!(desk.get::<Editor>().document.selection().is_empty());
    desk.click_at(13.5, 12.0);
    assert_eq!(desk.get::<Editor>().document.selection(), [0]);
}

#[test]
fn a_mesh_is_copied_flipped_resized_and_undone_without_a_second_mesh() {
    let mesh = posts();
    let mut desk = editing(vec![piece(&mesh, 12.0, 12.0)]);
    desk.select_in_editor(0);
    desk.click("Duplicate");
    desk.point(Default::default());
    assert_eq!(
        desk.get::<Overlay>().glows.len(),
        1,
        "the ghost is the mesh"
    );
    desk.click_at(12.0, 18.0);
    desk.click("Flip");
    desk.fill("Height", "3");

    let copy = desk.shown().unwrap().map.terrain.mesh(1).unwrap().clone();
    assert_eq!(copy.mesh, mesh);
    assert!(copy.scale.abs_diff_eq(DVec3::new(-1.0, 1.0, 1.5), 1e-3));
    for _ in 0..3 {
        desk.press_with(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(map(&desk).terrain, [piece(&mesh, 12.0, 12.0)]);
}

#[test]
fn a_coloured_mesh_takes_a_look_or_a_paint_and_gets_its_own_colours_back() {
    let mut painted = Painted::bare(cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, 1.0]));
    painted.parts[0].material.colour = [0, 0, 255, 255];
    let blue = SharedMesh::new(&painted, posts().blocks().to_vec()).unwrap();
    let mut desk = editing(vec![piece(&blue, 12.0, 12.0), piece(&posts(), 12.0, 18.0)]);
    let coat = |desk: &Desk| Coat::of(&map(desk).terrain[0]);
    desk.select_in_editor(0);

    desk.click("Brick");
    let [red, green, blue] = Look::Brick.colour();
    let brick = Coat::Plain([red, green, blue, 255]);
    assert_eq!(coat(&desk), brick);
    desk.click("Paint");
    assert!(![brick, Coat::Own].contains(&coat(&desk)));
    desk.click("Own colours");
    assert_eq!(coat(&desk), Coat::Own);

    desk.select_in_editor(1);
    assert!(desk.has_button("Paint") && !desk.has_button("Own colours"));
}

#[test]
fn standing_room_is_shown_on_the_selected_piece_for_a_base_that_fits() {
    let slab = shapes::mesh(cuboid([-1.5, -1.5, 0.0], [1.5, 1.5, 1.0]));
    let mut desk = editing(vec![piece(&slab, 12.0, 12.0)]);
    let corners = |desk: &Desk| -> Vec<DVec3> {
        let washes = desk.get::<Overlay>().washes.iter();
        let triangles = washes.flat_map(|wash| &wash.triangles);
        triangles.flat_map(|(corners, _)| *corners).collect()
    };
    desk.select_in_editor(0);
    assert!(corners(&desk).is_empty());

    desk.click("Standing room");
    let is_on_top =
        |at: &DVec3| (at.z - 1.0).abs() < 1e-3 && (at.truncate() - 12.0).abs().max_element() <= 1.5;
    assert!(!corners(&desk).is_empty() && corners(&desk).iter().all(is_on_top));

    desk.fill("The base that stands", "10");
    assert!(corners(&desk).is_empty() && desk.shows("no room for this base"));
}

#[test]
fn a_roof_of_small_blocks_can_be_cut_away() {
    let slats = (0..8).map(|slat| {
        let [west, east] = [slat, slat + 1].map(|edge| f64::from(edge) / 8.0 - 0.5);
        Block {
            outline: vec![(west, -0.5), (east, -0.5), (east, 0.5), (west, 0.5)],
            bottom: 0.9,
            top: 1.0,
            slope: (0.0, 0.0),
        }
    });
    let roof = cuboid([-2.0, -2.0, 2.7], [2.0, 2.0, 3.0]);
    let post = cuboid([1.5, 1.5, 0.0], [2.0, 2.0, 2.7]);
    let shelter = SharedMesh::new(&Painted::bare([roof, post].concat()), slats.collect());
    let mut desk = editing(vec![piece(&shelter.unwrap(), 12.0, 12.0)]);
    desk.click("Cut floor");
    let cut = desk.get::<FloorCut>().height().unwrap();
    assert!((1.25..2.7).contains(&cut));
}
