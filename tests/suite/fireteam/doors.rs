//! Going through doors. A test's model is 2 cm wide and 3.2 cm tall.

use sandtable::content::{Kind, Library, Map, Source};
use sandtable::engine::{Command, RefereeAction, Rules};
use sandtable::geometry::overland::{Crowd, Goal, Going};
use sandtable::geometry::{Body, DVec2, Length, Point, Shape};
use sandtable::rules::fireteam::{Doors, Duty};

use super::fight::*;

/// Piece 1 is north of a wall that runs across the whole table at 26, with a door at 45.3.
fn behind_a_wall(models: u8, width: f64, height: f64) -> Fight {
    let door = format!("Door(at: 0.3, width: {width}, height: {height})");
    let wall = format!("Wall(size: (90, 1, 8), openings: [{door}])");
    let table = Table::of(&[rifles(models)], &[rifles(1)]);
    let table = table.area("", (45.0, 60.0), (20.0, 20.0));
    table
        .shaped("", (45.0, 26.0), &wall)
        .start(&[(43.0, 21.0)], &[])
}

/// How far north the first unit's leader gets in one move to piece 1.
fn advance(mut fight: Fight) -> f64 {
    fight.turn(&[(A, [Duty::Move.at(1), HOLD])]).at(A, 0).y
}

/// Piece 1 is a house about (45, 30), 14 cm by 10, with these openings.
fn house(openings: &str) -> Fight {
    let house =
        format!("Building(size: (14, 10, 6), storeys: 1, thickness: 0.5, openings: [{openings}])");
    let table = Table::of(&[rifles(1)], &[rifles(1)]);
    table
        .shaped("hard cover,scoring", (45.0, 30.0), &house)
        .start(&[(45.0, 22.0)], &[])
}

#[test]
fn a_model_passes_a_door_that_it_fits_however_narrowly() {
    for width in [2.02, 2.3, 4.0] {
        let north = advance(behind_a_wall(1, width, 3.3));
        assert!((31.5..33.0).contains(&north), "{north} by {width} cm");
    }
}

#[test]
fn a_door_that_is_too_narrow_or_too_low_stops_a_model() {
    assert!(advance(behind_a_wall(1, 1.9, 3.3)) < 25.5);
    close(advance(behind_a_wall(1, 4.0, 3.1)), 24.5);
}

#[test]
fn a_whole_team_files_through_a_door() {
    let mut fight = behind_a_wall(4, 3.0, 4.0);
    fight.turn(&[(A, [Duty::Move.at(1); 2])]).pass().pass();
    assert!((0..4).all(|model| fight.at(A, model).y > 30.0));
}

#[test]
fn a_model_goes_into_a_house_and_stands_on_its_ground_floor() {
    let mut fight = house("(South, Door(at: 0, width: 3, height: 4))");
    let model = fight[A].members[0];
    fight.turn(&[(A, [Duty::Move.at(1), HOLD])]);
    fight.play(place(Some(model), (45.0, 30.0))).pass();
    close(fight.at(A, 0).y, 30.0);
    assert_eq!(fight.battle[model].at.unwrap().z, Length::ZERO);
    assert_eq!(fight.battle.sides[BLUE].score, 1);
}

#[test]
fn no_model_is_put_in_a_house_that_it_could_not_leave() {
    for openings in ["", "(South, Door(at: 0, width: 1.5, height: 4))"] {
        let fight = house(openings);
        let indoors = RefereeAction::Move {
            piece: fight[A].members[0],
            to: point((45.0, 30.0)),
        };
        fight.refuses(Command::Referee(indoors), "is in the way");
    }
}

#[test]
fn doors_stay_shut_in_a_battle_that_was_saved_without_them() {
    let mut fight = behind_a_wall(1, 4.0, 4.0);
    fight.battle.doors = Doors::default();
    assert_eq!(fight.battle.restart().doors, Doors::Shut);
    close(advance(fight), 24.5);
}

#[test]
fn a_trooper_can_walk_straight_through_every_building_on_our_maps() {
    let sources = Library::built_in().sources.into_iter();
    let maps = sources.filter(|it| it.rules() == "fireteam" && it.kind() == Ok(Kind::Map));
    let mut buildings = 0;
    for map in maps.map(|source| Map::load(&source).unwrap()) {
        let pieces = &map.file.terrain;
        let is_building = |shape: &Shape| matches!(shape, Shape::Building { .. });
        let going = |shape| {
            if is_building(shape) {
                Going::Walled { headroom: 1.5 }
            } else {
                Going::CLEAR
            }
        };
        let goings = pieces.iter().map(|piece| going(&piece.shape)).collect();
        let land = map.terrain.overland(Body::STANDARD, goings);
        for (piece, footprint) in pieces.iter().zip(map.terrain.footprints().iter()) {
            if is_building(&piece.shape) {
                let middle = footprint.low.midpoint(footprint.high);
                let [south, north] = [-3.0, 3.0].map(|y| middle + DVec2::Y * y);
                let way = land.way(south, Goal::Point(north), &Crowd::default());
                assert!(way.arrives && way.cost < 6.2, "{}", piece.name);
                buildings += 1;
            }
        }
    }
    assert_eq!(buildings, 14);
}

#[test]
fn the_sight_tools_let_a_model_stand_indoors_but_not_on_the_roof() {
    let map = Map::load(&Source::new(
        "house.ron",
        r#"Map(format: 1, rules: "fireteam", name: "House", units: Inches, size: (36, 36), terrain: [
            (name: "house", shape: Building(size: (8, 6, 3), storeys: 1, thickness: 0.2), at: (18, 18, 0)),
        ])"#,
    ))
    .unwrap();
    let judge = sandtable::rules::sight_rule(&map).unwrap();
    let barred = |z| judge.barred_under(&map, Body::STANDARD.at(Point::inches(18.0, 18.0, z)));
    assert_eq!([barred(0.0), barred(3.0)], [None, Some(0)]);
}
