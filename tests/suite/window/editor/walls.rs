//! Walls in the editor: their handles, their numbers and their openings.

use sandtable::app::editor::Editor;
use sandtable::editor::{OpeningKind, Piercing, Snapping};
use sandtable::geometry::{DVec3, LengthUnit, Opening, Shape, Side};

use super::{editor, map, put};

#[test]
fn no_two_handles_overlap_on_a_thin_wall() {
    let mut desk = editor();
    put(&mut desk, "Wall with door", 12.0, 8.0);
    desk.fill("Depth", "0.05");
    let names = [
        "Right side",
        "Left side",
        "Back side",
        "Front side",
        "Turn handle",
    ];
    for (index, one) in names.iter().enumerate() {
        for other in &names[..index] {
            let overlap = desk.place_of(one).intersects(desk.place_of(other));
            assert!(!overlap, "{one} and {other}");
        }
    }
}

#[test]
fn number_fields_name_their_axes_and_tables_give_their_sides() {
    let mut desk = editor();
    put(&mut desk, "Wall with door", 12.0, 8.0);
    for axis in ["East", "North", "Up", "Width", "Depth", "Along", "Sill"] {
        assert!(desk.shows(axis), "{axis}");
    }
    desk.click("New");
    assert!(desk.shows("25\" × 35\"") && desk.shows("48\" × 48\""));
}

#[test]
fn a_window_goes_where_its_wall_is_clicked_and_not_into_a_door() {
    let mut desk = editor();
    put(&mut desk, "Wall with door", 12.0, 8.0);
    desk.fill("Width", "10");
    desk.fill("Its turn", "90");
    desk.click("Place a window");
    desk.click_at(12.0, 8.0);
    assert!(desk.shows("would run into another opening"));
    desk.click_at(12.0, 11.0);
    let Shape::Wall { openings, .. } = &map(&desk).terrain[0].shape else {
        panic!()
    };
    assert!(matches!(
        openings[..],
        [Opening::Door { .. }, Opening::Window { at: 3.0, .. }]
    ));
    assert!(desk.get::<Editor>().refusal.is_none());
}

#[test]
fn a_window_in_a_building_takes_the_side_and_the_storey_that_are_clicked() {
    let mut desk = editor();
    put(&mut desk, "Two-storey ruin", 12.0, 12.0);
    let mut house = map(&desk).terrain[0].clone();
    house.shape = Shape::Building {
        size: (6.0, 4.0, 5.0),
        storeys: 2,
        thickness: 0.25,
        openings: Vec::new(),
        open: vec![Side::South],
    };
    let pierce = |at| {
        Piercing::new(
            &house,
            OpeningKind::Window,
            at,
            Snapping::OFF,
            LengthUnit::Inches,
        )
    };

    let Shape::Building { openings, .. } = pierce(DVec3::new(15.0, 12.5, 3.5)).unwrap().piece.shape
    else {
        panic!()
    };
    let window = Opening::Window {
        at: 0.5,
        width: 1.25,
        sill: 3.5 - 0.875 / 2.0,
        height: 0.875,
    };
    assert_eq!(openings, [(Side::East, window)]);
    assert!(
        pierce(DVec3::new(12.0, 10.0, 2.4)).is_err(),
        "that side is open"
    );
}
