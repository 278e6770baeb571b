//! Seeing and placing things indoors.

use std::sync::Arc;

use sandtable::app::editor::EditorRequest;
use sandtable::app::table::FloorCut;
use sandtable::content::{Look, Piece};
use sandtable::geometry::Shape;

use super::{editor, map, put};
use crate::shapes::table;
use crate::window::desk::Desk;

fn house(x: f64, height: f64, storeys: u8) -> Piece {
    let shape = Shape::Building {
        size: (8.0, 8.0, height),
        storeys,
        thickness: 0.25,
        openings: Vec::new(),
        open: Vec::new(),
    };
    Piece::new("Inn".into(), shape, (x, 12.0, 0.0), Look::Brick)
}

/// A house with two storeys of 2", and one with a single storey of 3".
fn street() -> Desk {
    let street = table(vec![house(7.0, 4.0, 2), house(18.0, 3.0, 1)]);
    let mut desk = Desk::at_title();
    desk.send(EditorRequest::Show(Some((Arc::new(street), None))));
    desk
}

fn height_of_a_mine_at(desk: &mut Desk, x: f64, y: f64) -> f64 {
    put(desk, "Mine spot", x, y);
    let (_, _, height) = map(desk).markers.last().unwrap().at;
    height
}

#[test]
fn a_table_with_no_roof_offers_no_floors() {
    assert!(!editor().shows("Roofs on"));
}

#[test]
fn a_marker_lands_on_the_floor_that_is_chosen() {
    let mut desk = street();
    assert!(!desk.shows("2 floors up"));
    assert_eq!(height_of_a_mine_at(&mut desk, 7.0, 15.0), 4.0);
    desk.click("1 floor up");
    assert_eq!(height_of_a_mine_at(&mut desk, 6.0, 14.0), 2.0);
    desk.click("Ground floor");
    assert_eq!(height_of_a_mine_at(&mut desk, 7.0, 13.0), 0.0);
    assert_eq!(height_of_a_mine_at(&mut desk, 18.0, 13.0), 0.0);
    desk.click("Roofs on");
    assert_eq!(desk.get::<FloorCut>().height(), None);
}

#[test]
fn a_piece_is_put_on_the_floor_just_behind_a_wall() {
    let mut desk = street();
    desk.click("Ground floor");
    put(&mut desk, "Low wall", 18.0, 9.0);
    assert_eq!(map(&desk).terrain[2].at, (18.0, 9.0, 0.0));
}

#[test]
fn the_cut_rises_to_show_what_lands_above_it() {
    let block = Shape::Box {
        size: (6.0, 6.0, 5.0),
    };
    let block = Piece::new("Block".into(), block, (18.0, 12.0, 0.0), Look::Rock);
    let mut desk = Desk::at_title();
    let street = table(vec![house(7.0, 4.0, 2), block]);
    desk.send(EditorRequest::Show(Some((Arc::new(street), None))));
    desk.click("Ground floor");
    assert_eq!(height_of_a_mine_at(&mut desk, 18.0, 12.0), 5.0);
    assert_eq!(desk.get::<FloorCut>().height(), None);
}
