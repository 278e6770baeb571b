//! The file browser, as the editor opens it.

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::browser::Browser;
use sandtable::content::{Map, Source};

use super::{editor, map, put};
use crate::import::models::{binary_stl, ruin};

#[test]
fn a_whole_path_that_is_typed_opens_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mesh = folder.path().join("Old mill.stl").display().to_string();
    std::fs::write(&mesh, binary_stl("", &ruin(1, 0.0))).unwrap();
    let mut desk = editor();
    // After the first, the browser opens in the mesh's folder, and its path field holds that
    // already.
    for typed in [
        mesh.clone(),
        format!("\"{mesh}\""),
        format!("{}{mesh}", folder.path().display()),
    ] {
        desk.click("Import");
        desk.press(Key::Slash);
        desk.type_over(&typed);
        assert!(
            desk.shows("triangles of 108") && !desk.get::<Browser>().is_open(),
            "{typed}"
        );
        desk.click("Cancel");
    }

    desk.click("Import");
    desk.press(Key::Slash);
    desk.type_over(&mesh.replace("Old", "New"));
    assert!(desk.get::<Browser>().is_open() && !desk.shows("os error"));
}

#[test]
fn a_map_that_cannot_be_saved_among_the_maps_is_saved_elsewhere_from_then_on() {
    let mut desk = editor();
    std::fs::write(desk.home().maps(), "a plain file").unwrap();
    put(&mut desk, "Wall", 6.0, 7.0);
    desk.click("Save");
    assert!(desk.shows("is a file") && desk.get::<Browser>().is_open());

    let folder = tempfile::tempdir().unwrap();
    desk.type_over(&folder.path().join("Club night").display().to_string());
    put(&mut desk, "Low wall", 6.0, 10.0);
    desk.press_with(Modifiers::COMMAND, Key::S);
    let saved = Map::load(&Source::read(&folder.path().join("Club night.ron")).unwrap()).unwrap();
    assert!(saved.file.terrain.len() == 2 && saved.file == *map(&desk) && !desk.shows("(unsaved)"));
}
