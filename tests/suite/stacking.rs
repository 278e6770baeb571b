//! No edit leaves terrain hanging in the air, and the checks find any that does.

use std::sync::Arc;

use sandtable::content::{Library, Map, MapFile, Piece, Symmetry};
use sandtable::editor::{Document, Edit, Gesture, Thing, misplaced};
use sandtable::geometry::DVec3;
use sandtable::rules::Rulebooks;

use crate::scenery::{block, map};

fn open(file: MapFile, selection: &[usize]) -> Document {
    let map_rules = Rulebooks::open(&Library::default()).main().map_rules();
    let mut document = Document::new(Arc::new(Map::new(file).unwrap()), map_rules);
    document.select(selection.iter().copied());
    document
}

fn container() -> String {
    block("container", 5.0..11.0, 9.0..11.0, 0.0..2.0)
}

/// A container at (8, 10), a crate on its east end, a tin on the crate, and the objective on its west end.
fn stack() -> MapFile {
    let load = [
        block("crate", 9.5..10.5, 9.5..10.5, 2.0..3.0),
        block("tin", 9.75..10.25, 9.75..10.25, 3.0..3.5),
    ];
    map(
        &[&[container()][..], &load].concat(),
        r#"markers: [(kind: "objective", at: (6, 10, 2))]"#,
    )
    .file
}

/// Where each thing is after an edit.
fn after(file: MapFile, selection: &[usize], edit: Edit) -> Vec<[f64; 3]> {
    let mut document = open(file, selection);
    document.edit(edit, None).unwrap();
    places(&document)
}

fn places(document: &Document) -> Vec<[f64; 3]> {
    Thing::all(document.file())
        .map(|thing| thing.at().to_array())
        .collect()
}

#[test]
fn what_is_stacked_on_a_piece_moves_turns_and_flips_with_it() {
    let moved = [
        [8.0, 15.0, 0.0],
        [10.0, 15.0, 2.0],
        [10.0, 15.0, 3.0],
        [6.0, 15.0, 2.0],
    ];
    assert_eq!(after(stack(), &[0], Edit::Move(DVec3::Y * 5.0)), moved);
    let turned = [
        [8.0, 10.0, 0.0],
        [8.0, 12.0, 2.0],
        [8.0, 12.0, 3.0],
        [8.0, 8.0, 2.0],
    ];
    assert_eq!(after(stack(), &[0], Edit::Turn(90.0)), turned);
    assert_eq!(
        after(stack(), &[0], Edit::Flip)[1..],
        [[6.0, 10.0, 2.0], [6.0, 10.0, 3.0], [10.0, 10.0, 2.0]]
    );

    let typed = |at, turn| {
        Edit::Replace(Thing::Piece(Piece {
            at,
            turn,
            ..stack().terrain[0].clone()
        }))
    };
    assert_eq!(after(stack(), &[0], typed((8.0, 15.0, 0.0), 0.0)), moved);
    assert_eq!(after(stack(), &[0], typed((8.0, 10.0, 0.0), 90.0)), turned);
}

#[test]
fn a_drag_carries_the_stack_as_one_step_and_leaves_what_is_below() {
    let mut document = open(stack(), &[1]);
    for north in [0.25, 3.0] {
        document
            .edit(
                document.settling(DVec3::Y * north, Some(Gesture(1))),
                Some(Gesture(1)),
            )
            .unwrap();
    }
    assert_eq!(
        places(&document),
        [
            [8.0, 10.0, 0.0],
            [10.0, 13.0, 0.0],
            [10.0, 13.0, 1.0],
            [6.0, 10.0, 2.0]
        ]
    );
    document.undo();
    assert_eq!(*document.file(), stack());
}

#[test]
fn what_loses_its_support_falls_and_what_is_on_it_follows() {
    assert_eq!(
        after(stack(), &[0], Edit::Delete),
        [[10.0, 10.0, 0.0], [10.0, 10.0, 1.0], [6.0, 10.0, 0.0]]
    );
    assert_eq!(after(stack(), &[1], Edit::Delete)[1], [10.0, 10.0, 2.0]);
    let heights = |face, by| -> Vec<f64> {
        after(stack(), &[0], Edit::Stretch { face, by })
            .iter()
            .map(|place| place[2])
            .collect()
    };
    assert_eq!(
        heights(DVec3::X, -3.0),
        [0.0, 0.0, 1.0, 2.0],
        "the east end is taken away"
    );
    assert_eq!(heights(DVec3::Z, -0.5), [0.0, 1.5, 2.5, 1.5]);
    assert_eq!(heights(DVec3::Z, 1.25), [0.0, 3.25, 4.25, 3.25]);
}

fn bridge() -> MapFile {
    let piers = [
        block("pier", 5.0..6.0, 9.0..11.0, 0.0..2.0),
        block("pier", 11.0..12.0, 9.0..11.0, 0.0..2.0),
    ];
    map(
        &[
            &piers[..],
            &[block("deck", 5.0..12.0, 9.0..11.0, 2.0..2.25)],
        ]
        .concat(),
        "",
    )
    .file
}

#[test]
fn a_deck_goes_with_both_its_piers_but_not_with_one() {
    assert_eq!(
        after(bridge(), &[0, 1], Edit::Move(DVec3::Y * 5.0))[2],
        [8.5, 15.0, 2.0]
    );
    assert_eq!(
        after(bridge(), &[0], Edit::Move(DVec3::X))[2],
        [8.5, 10.0, 2.0]
    );
    assert_eq!(
        after(bridge(), &[0], Edit::Move(DVec3::Y * 5.0))[2],
        [8.5, 10.0, 0.0]
    );
}

#[test]
fn a_piece_that_is_turned_off_its_supports_falls_but_one_that_is_lifted_stays() {
    assert_eq!(after(bridge(), &[2], Edit::Turn(90.0))[2], [8.5, 10.0, 0.0]);
    assert_eq!(
        after(bridge(), &[2], Edit::Move(DVec3::Z))[2],
        [8.5, 10.0, 3.0]
    );
}

#[test]
fn a_ledge_that_is_fixed_to_a_wall_goes_with_it_and_falls_without_it() {
    let file = || {
        map(
            &[container(), block("ledge", 7.0..9.0, 11.0..12.0, 1.0..1.25)],
            "",
        )
        .file
    };
    assert_eq!(
        after(file(), &[0], Edit::Move(DVec3::X))[1],
        [9.0, 11.5, 1.0]
    );
    assert_eq!(
        after(
            file(),
            &[0],
            Edit::Stretch {
                face: DVec3::Z,
                by: 1.0
            }
        )[1],
        [8.0, 11.5, 1.0]
    );
    assert_eq!(after(file(), &[0], Edit::Delete), [[8.0, 11.5, 0.0]]);
}

#[test]
fn twin_stacks_stay_twins() {
    let mut document = open(
        MapFile {
            symmetry: Symmetry::HalfTurn,
            markers: Vec::new(),
            ..stack()
        },
        &[],
    );
    document.edit(Edit::CompleteSymmetry, None).unwrap();
    // Both containers are selected, and the northern one leads.
    document.select([3, 0]);
    document.edit(Edit::Move(DVec3::Y * 2.0), None).unwrap();
    assert_eq!(
        [places(&document)[2], places(&document)[5]],
        [[10.0, 8.0, 3.0], [20.0, 22.0, 3.0]]
    );
    document.edit(Edit::Delete, None).unwrap();
    assert_eq!(
        places(&document),
        [
            [10.0, 8.0, 0.0],
            [10.0, 8.0, 1.0],
            [20.0, 22.0, 0.0],
            [20.0, 22.0, 1.0]
        ]
    );
}

#[test]
fn a_locked_piece_stays_and_the_checks_say_that_it_floats() {
    let mut file = stack();
    file.terrain[2].locked = true;
    let mut document = open(file, &[1]);
    document.edit(Edit::Delete, None).unwrap();
    assert_eq!(causes(document.map()), ["tin floats: nothing holds it up"]);
}

fn causes(map: &Map) -> Vec<String> {
    misplaced(map)
        .into_iter()
        .map(|remark| remark.fault.cause)
        .collect()
}

#[test]
fn the_checks_find_a_piece_that_only_touches_or_overhangs_its_support() {
    let with_crate_from = |y: f64| {
        causes(&map(
            &[container(), block("crate", 8.0..9.0, y..y + 1.0, 2.0..3.0)],
            "",
        ))
    };
    for y in [11.0, 10.6] {
        assert_eq!(
            with_crate_from(y),
            ["crate would fall off container: nothing is under its middle"]
        );
    }
    assert_eq!(with_crate_from(10.4), [""; 0]);
    assert_eq!(causes(&Map::new(bridge()).unwrap()), [""; 0]);
}
