//! Generating a table in the editor, and a fresh map for a battle.

use std::time::Duration;

use sandtable::app::editor::{Editor, EditorRequest};
use sandtable::app::frame::Screen;
use sandtable::app::generator::TableGenerator;
use sandtable::content::MapFile;

use super::desk::Desk;

fn editing(game: &'static str, sides: [f64; 2]) -> Desk {
    let mut desk = Desk::at_title();
    desk.click("Map editor");
    desk.send(EditorRequest::New(game, sides));
    desk
}

fn map(desk: &Desk) -> &MapFile {
    desk.get::<Editor>().document.file()
}

/// Clicks Generate, and goes on as soon as this layout is there.
fn generate_up_to(desk: &mut Desk, layout: &str) {
    desk.tap("Generate");
    desk.frame(0.0);
    while !desk.has_button(layout) {
        std::thread::sleep(Duration::from_millis(20));
        desk.frame(1.0);
        assert!(desk.is_awake());
    }
}

/// A click that does not wait for the search or the bots.
fn click_at_once(desk: &mut Desk, label: &str) {
    desk.tap(label);
    desk.frame(0.0);
    desk.frame(0.0);
}

#[test]
fn a_layout_of_the_ticked_pieces_is_chosen_taken_and_undone() {
    let mut desk = editing("outpost", [36.0, 36.0]);
    let before = map(&desk).clone();
    desk.click("Generate a table");
    desk.click("Untick all");
    desk.click("Generate");
    assert!(desk.shows("There are no pieces to lay out."));

    desk.click("Stack");
    desk.click("Spire");
    desk.fill("How many: Spire", "4");
    desk.click("Small");
    generate_up_to(&mut desk, "Layout 2");
    assert!(desk.shows("Cover on the way"));
    let second = desk.all::<TableGenerator>()[0].offers[1].layout.map.clone();
    click_at_once(&mut desk, "Layout 2");
    desk.click("Use this layout");
    assert_eq!(map(&desk), &second.file);
    assert_eq!(map(&desk).size, (30.0, 30.0));
    let mut names: Vec<&str> = map(&desk).terrain.iter().map(|own| &*own.name).collect();
    names.sort_unstable();
    assert_eq!(names, [&["Spire"; 4][..], &["Stack"; 2]].concat());

    desk.click("Undo");
    assert_eq!(map(&desk), &before);
    desk.click("Generate a table");
    assert!(desk.shows("6 pieces ticked"));
}

#[test]
fn bots_check_a_layout_on_hexes() {
    let mut desk = editing("timeline", [27.0, 28.3]);
    desk.click("Generate a table");
    generate_up_to(&mut desk, "Layout 1");
    click_at_once(&mut desk, "Check by bots");
    let has_played = |desk: &Desk| desk.shows("Battle ") && !desk.shows("Battle 0 of 100");
    while !has_played(&desk) && !desk.shows("Wins:") {
        std::thread::sleep(Duration::from_millis(20));
        desk.frame(1.0);
        assert!(desk.notices().is_empty() && desk.is_awake());
    }
    desk.click("Cancel");
    assert!(desk.all::<TableGenerator>().is_empty() && !desk.is_awake());
}

#[test]
fn a_battle_is_played_on_a_fresh_map_which_the_next_does_not_start_from() {
    let mut desk = Desk::at_title();
    desk.click("New battle");
    desk.click("Outpost");
    desk.click("A fresh map");
    let fresh = desk.shown().unwrap().map.clone();
    assert!(desk.shows("Generated for this battle") && desk.has_button(&fresh.file.name));
    assert!(desk.rulebooks().map(&fresh.file.name).is_err());
    desk.click("Start the battle");
    assert_eq!(desk.screen(), Screen::Battle);
    assert_eq!(desk.view().map.file.terrain, fresh.file.terrain);

    let mut desk = desk.crash();
    desk.click("New battle");
    assert!(
        desk.rulebooks()
            .map(&desk.shown().unwrap().map.file.name)
            .is_ok()
    );
}
