//! The map editor, by mouse and keys.

mod browsing;
mod meshes;
mod roofs;
mod walls;

use bevy_egui::egui::{Key, Modifiers, vec2};
use sandtable::app::editor::{Editor, EditorRequest};
use sandtable::app::frame::{GoTo, Screen};
use sandtable::content::{Map, MapFile, Piece, Source};
use sandtable::geometry::{DVec3, Opening, Shape, Side, Solid};
use sandtable::print::Paper;

use super::desk::Desk;
use crate::import::models::{binary_stl, ruin};

fn editor() -> Desk {
    let mut desk = Desk::at_title();
    desk.click("Map editor");
    desk
}

fn map(desk: &Desk) -> &MapFile {
    desk.get::<Editor>().document.file()
}

fn put(desk: &mut Desk, name: &str, x: f64, y: f64) {
    desk.click(name);
    desk.click_at(x, y);
}

#[test]
fn a_map_is_built_saved_and_played() {
    let mut desk = editor();
    desk.click("The map");
    desk.fill("Name", "Two Walls");
    desk.click("Half turn");
    desk.click("Add");
    put(&mut desk, "Wall with door", 6.04, 8.93);
    assert_eq!(
        map(&desk)
            .terrain
            .iter()
            .map(|piece| piece.at)
            .collect::<Vec<_>>(),
        [(6.0, 9.0, 0.0), (19.0, 16.0, 0.0)]
    );
    desk.fill("Height", "3");
    desk.fill("Its turn", "30");
    assert_eq!(
        (
            map(&desk).terrain[1].shape.size().z,
            map(&desk).terrain[1].turn
        ),
        (3.0, 210.0)
    );

    desk.click("Draw a wall");
    for (x, y) in [(15.0, 6.0), (19.0, 6.0), (19.0, 9.0)] {
        desk.click_at(x, y);
    }
    desk.click("Finish");
    desk.click("Draw an outline");
    for (x, y) in [
        (2.0, 12.0),
        (4.0, 12.0),
        (3.0, 13.0),
        (4.0, 14.0),
        (2.0, 14.0),
        (2.0, 12.0),
    ] {
        desk.click_at(x, y);
    }
    put(&mut desk, "Mine spot", 12.0, 5.0);
    assert!(desk.shows("a unit deployed in South could wake this mine"));
    desk.drag_over((12.0, 5.0), (12.0, 8.0));
    assert!(desk.shows("Nothing looks wrong") && desk.shows("(unsaved)"));
    assert_eq!((map(&desk).terrain.len(), map(&desk).markers.len()), (8, 3));

    desk.press_with(Modifiers::COMMAND, Key::S);
    let saved =
        Map::load(&Source::read(&desk.home().maps().join("Two Walls.ron")).unwrap()).unwrap();
    assert!(saved.file == *map(&desk) && !desk.shows("(unsaved)"));
    for label in ["Title screen", "New battle"] {
        desk.click(label);
    }
    desk.choose("Map", "Two Walls");
    desk.click("Start the battle");
    while desk.view().status.outcome.is_none() {
        desk.press(Key::Enter);
    }
    assert_eq!(*desk.view().map, saved);
}

#[test]
fn handles_resize_and_turn_and_each_drag_is_undone_whole() {
    let mut desk = editor();
    put(&mut desk, "Low wall", 10.0, 10.0);
    let inch = desk.on_screen(1.0, 0.0).x - desk.on_screen(0.0, 0.0).x;
    desk.drag_widget("Right side", vec2(2.1 * inch, 5.0));
    assert_eq!(
        (
            map(&desk).terrain[0].at,
            map(&desk).terrain[0].shape.size().x
        ),
        ((11.0, 10.0, 0.0), 6.0)
    );
    desk.drag_widget("Turn handle", vec2(-3.0 * inch, -4.5 * inch));
    assert_eq!(map(&desk).terrain[0].turn, 90.0);
    desk.drag_over((11.0, 11.0), (15.0, 12.0));
    assert_eq!(map(&desk).terrain[0].at, (15.0, 11.0, 0.0));
    for _ in 0..3 {
        desk.press_with(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(
        (
            map(&desk).terrain[0].at,
            map(&desk).terrain[0].shape.size().x
        ),
        ((10.0, 10.0, 0.0), 4.0)
    );
}

#[test]
fn a_box_selects_and_the_selection_is_copied_kept_and_deleted() {
    let mut desk = editor();
    put(&mut desk, "Wall", 6.0, 7.0);
    put(&mut desk, "Low wall", 6.0, 9.0);
    desk.drag_over((1.0, 2.0), (10.0, 11.0));
    desk.click("Group");
    desk.click("Keep");
    desk.press_with(Modifiers::COMMAND, Key::C);
    desk.press_with(Modifiers::COMMAND, Key::V);
    desk.click_at(18.0, 18.0);
    assert_eq!(
        map(&desk)
            .terrain
            .iter()
            .map(|piece| piece.at)
            .map(|(_, y, _)| y)
            .collect::<Vec<_>>(),
        [7.0, 9.0, 17.0, 19.0]
    );
    desk.click_at(6.0, 7.0);
    desk.press(Key::Delete);
    assert_eq!(map(&desk).terrain.len(), 2);

    let mut desk = desk.crash();
    desk.click("Map editor");
    assert_eq!(desk.get::<Editor>().palette.own[0].things.len(), 2);
}

#[test]
fn unsaved_work_survives_a_crash_and_is_never_dropped_without_asking() {
    let mut desk = editor();
    put(&mut desk, "Wall", 6.0, 7.0);
    let mut desk = desk.crash();
    desk.click("Map editor");
    assert!(map(&desk).terrain.len() == 1 && desk.shows("(unsaved)"));
    for (answer, pieces) in [("Cancel", 1), ("Drop the changes", 0)] {
        for label in ["New", "All Out War", answer] {
            desk.click(label);
        }
        assert_eq!(map(&desk).terrain.len(), pieces);
    }
    let mut desk = desk.crash();
    desk.click("Map editor");
    assert!(map(&desk).terrain.is_empty() && !desk.shows("(unsaved)"));
}

#[test]
fn a_map_cannot_take_the_name_of_another() {
    let mut desk = editor();
    desk.click("The map");
    desk.fill("Name", "viaduct");
    desk.click("Save");
    assert!(desk.shows("There is already a map named") && !desk.home().maps().exists());
}

#[test]
fn play_it_starts_a_battle_and_the_editor_waits() {
    let mut desk = editor();
    put(&mut desk, "Wall", 6.0, 7.0);
    desk.click("Play it");
    desk.press(Key::Enter);
    assert_eq!(
        (desk.view().status.round, desk.view().map.file.terrain.len()),
        (1, 1)
    );
    for label in ["I am Blue", "Menu", "Back to the editor", "Undo"] {
        desk.click(label);
    }
    assert!(map(&desk).terrain.is_empty());
}

#[test]
fn the_way_back_to_the_editor_lasts_as_long_as_its_battle() {
    let mut desk = editor();
    desk.click("Play it");
    desk.press(Key::Enter);
    desk.click("I am Blue");
    desk.send(GoTo(Screen::Lab));
    desk.press(Key::Escape);
    desk.click("Menu");
    desk.click("Back to the editor");

    desk.send(GoTo(Screen::Title));
    desk.click("Quick battle");
    desk.click("I am Blue");
    desk.click("Menu");
    assert!(desk.shows("Title screen") && !desk.shows("Back to the editor"));
}

#[test]
fn a_dropped_mesh_is_scaled_by_one_measurement_and_travels_inside_its_map() {
    let mut desk = Desk::at_title();
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut, sent] =
        ["Old mill.stl", "cut.stl", "sent.ron"].map(|name| folder.path().join(name));
    std::fs::write(&whole, binary_stl("", &ruin(1, 0.0))).unwrap();
    std::fs::write(&cut, &binary_stl("", &ruin(1, 0.0))[..999]).unwrap();
    desk.drop_files(vec![whole]);
    assert!(desk.shows("triangles of 108") && desk.shown().unwrap().pieces.len() == 1);
    desk.fill("Height", "5");
    desk.click("Add to My terrain");
    desk.click_at(12.0, 12.0);
    assert!(
        map(&desk).terrain[0]
            .shape
            .size()
            .distance(DVec3::new(7.5, 5.0, 5.0))
            < 1e-3
    );

    let before = map(&desk).clone();
    desk.drop_files(vec![cut]);
    assert!(desk.shows("claims 108 triangles but holds 18"));
    desk.click("Cancel");
    desk.send(EditorRequest::Export(sent.clone(), Paper::A4));
    assert_eq!(
        Map::load(&Source::read(&sent).unwrap()).unwrap().file,
        before
    );
    assert!(desk.home().terrain().join("Old mill.ron").exists());
}

#[test]
fn a_traced_card_is_saved_beside_its_map() {
    let mut desk = editor();
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::new(80, 60)
        .save(folder.path().join("card.jpg"))
        .unwrap();
    desk.drop_files(vec![folder.path().join("card.jpg")]);
    desk.drag_widget("North-west", vec2(40.0, 30.0));
    desk.click("Lay it on the table");
    assert_eq!(desk.get::<Editor>().tracing().unwrap().opacity, 0.8);
    desk.click("Save");

    std::fs::remove_dir_all(desk.home().editor()).unwrap();
    let mut desk = desk.crash();
    for label in ["Map editor", "Open", "Untitled map"] {
        desk.click(label);
    }
    assert!(desk.get::<Editor>().tracing().is_some());
}

#[test]
fn the_sight_tool_works_between_two_spots() {
    let mut desk = editor();
    put(&mut desk, "Wall", 6.0, 12.0);
    desk.click("Sight");
    for y in [8, 16] {
        desk.click_table(crate::scenery::spot(6, y, 0));
    }
    assert!(desk.shows("BLOCKED") && desk.shows("Hidden by Wall"));
}

/// The volume of terrain whose solids are all boxes.
fn bulk(desk: &Desk) -> f64 {
    let solids = desk.get::<Editor>().document.map().terrain.solids();
    let volume = |solid: &Solid| {
        let [across, along] = [0, 1]
            .map(|side| &solid.outline.edges()[side])
            .map(|edge| edge.from.distance(edge.to));
        across * along * (solid.peak - solid.bottom)
    };
    solids.iter().map(volume).sum()
}

#[test]
fn each_added_window_is_a_new_hole_in_a_wall_that_stands() {
    let mut desk = editor();
    desk.click("Two-storey ruin");
    desk.click_at(12.0, 8.0);
    for _ in 0..3 {
        let before = bulk(&desk);
        desk.click("Add a window");
        let Piece {
            shape: Shape::Building { openings, .. },
            ..
        } = &map(&desk).terrain[0]
        else {
            panic!()
        };
        let Some(&(side, Opening::Window { width, height, .. })) = openings.last() else {
            panic!()
        };
        assert!(matches!(side, Side::North | Side::West) && width > 0.6);
        assert!((before - bulk(&desk) - width * height * 0.25).abs() < 1e-4);
    }
}
