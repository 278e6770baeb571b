//! Imported meshes as terrain: what they block, and where models can go on them.

use sandtable::content::{Map, Source};
use sandtable::editor::map_text;
use sandtable::geometry::movement::Descent;
use sandtable::geometry::sight::{Scene, Verdict};
use sandtable::geometry::{Body, DVec2, DVec3, Length, Point};
use sandtable::import::{Fit, Imported, Mesh, Progress};

use super::models::{Triangle, binary_stl, ruin, sheet};
use super::plain_box;

fn meshes(parts: &[&[Triangle]]) -> Vec<Mesh> {
    let path = tempfile::Builder::new()
        .suffix(".stl")
        .tempfile()
        .unwrap()
        .into_temp_path();
    let read = |triangles: &&[Triangle]| {
        std::fs::write(&path, binary_stl("", triangles)).unwrap();
        Mesh::read(&path, &Progress::default()).unwrap()
    };
    parts.iter().map(read).collect()
}

/// By way of its file, and with its tolerance in inches.
fn import(triangles: &[Triangle]) -> (Map, f64) {
    let meshes = meshes(&[triangles]);
    let imported = Imported::new(&meshes, Fit::guess(&meshes), true, &Progress::default()).unwrap();
    println!(
        "{} blocks, within {:?}",
        imported.blocks,
        imported.tolerance.as_inches()
    );
    (
        Map::load(&Source::new("map", map_text(&imported.map).unwrap())).unwrap(),
        imported.tolerance.as_inches(),
    )
}

fn hill() -> Vec<Triangle> {
    sheet(60, |share| {
        let at = share * 8.0;
        at.extend((1.5 - at.distance_squared(DVec2::splat(4.0)) * 1.5 / 16.0).max(0.0))
    })
}

#[test]
fn a_ruin_is_seen_through_by_its_window_blocks_by_its_wall_and_is_walked_in_and_climbed() {
    // Smooth; pitted; and pitted, with one triangle in thirty missing.
    let holed = ruin(40, 0.03)
        .into_iter()
        .enumerate()
        .filter(|(index, _)| index % 30 != 7)
        .map(|(_, triangle)| triangle)
        .collect();
    for triangles in [ruin(1, 0.0), ruin(40, 0.03), holed] {
        let (map, tolerance) = import(&triangles);
        assert!(tolerance <= 0.125 && map.terrain.solids().len() <= 40);
        // It stands at the centre of the table.
        let at = |x: f64, y: f64, z: f64| Point::inches(9.5 + x, 10.5 + y, z);
        let seen = |x: f64| {
            Scene::bare(&map.terrain).verdict(
                Body::STANDARD.at(at(x, -6.0, 0.0)),
                Body::STANDARD.at(at(x, 2.0, 0.0)),
            )
        };
        assert_eq!(
            [seen(4.25), seen(2.75), seen(1.375)],
            [Verdict::Cover, Verdict::Blocked, Verdict::Clear]
        );

        let ground = map.terrain.ground(Body::STANDARD);
        let through_the_door = ground
            .cheapest(at(1.375, -2.0, 0.0), at(1.375, 2.0, 0.0), Descent::Climb)
            .unwrap();
        assert!(
            (through_the_door.cost.as_inches() - 4.0).abs() < 0.01,
            "{:?}",
            through_the_door.cost
        );
        // Straight up the low wall on the right: 4" along and 2.25" up.
        let upstairs = ground
            .cheapest(
                at(8.0, 2.0, 0.0),
                ground.settle(at(4.0, 2.0, 2.25)),
                Descent::Climb,
            )
            .unwrap();
        assert!(
            (upstairs.cost.as_inches() - 6.25).abs() <= 2.0 * tolerance,
            "{:?}",
            upstairs.cost.as_inches()
        );
        assert!((upstairs.climbed().as_inches() - 2.25).abs() <= 2.0 * tolerance);
    }
}

#[test]
fn a_hill_keeps_to_its_tolerance_and_is_walked_over_without_climbing() {
    let (map, tolerance) = import(&hill());
    let ground = map.terrain.ground(Body::STANDARD);
    let mut errors = Vec::new();
    for at in hill()
        .iter()
        .map(|corners| corners.iter().sum::<DVec3>() / 3.0 + DVec3::new(8.5, 8.5, 0.0))
    {
        // The tolerance holds along each axis, and the hill rises by at most 3 in 4 along each.
        let floor = ground.floors(at.truncate()).last().unwrap().z.as_inches();
        assert!((floor - at.z).abs() <= tolerance * 2.1, "{floor} at {at}");
        errors.push(floor - at.z);
    }
    // The floor lies through the real surface, and not on top of it.
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(mean.abs() < tolerance / 4.0, "{mean}");
    let over = ground
        .cheapest(
            Point::inches(7.0, 12.5, 0.0),
            ground.settle(Point::inches(12.5, 12.5, 1.5)),
            Descent::Climb,
        )
        .unwrap();
    // 1.5" of table and 4.35" of parabola.
    assert!(
        over.climbed() == Length::ZERO && (5.7..6.3).contains(&over.cost.as_inches()),
        "{}",
        over.cost.as_inches()
    );
}

#[test]
fn a_wall_at_an_angle_leaks_no_light() {
    let turn = DVec2::from_angle(0.5);
    let turned = |corners: &Triangle| corners.map(|at| turn.rotate(at.truncate()).extend(at.z));
    let (map, _) = import(
        &plain_box([0.0; 3], [10.0, 0.05, 3.0])
            .iter()
            .map(turned)
            .collect::<Vec<_>>(),
    );
    assert_eq!(map.terrain.solids().len(), 1);
    let across =
        |offset: f64| Body::STANDARD.at(Point::near((12.5 + turn.perp() * offset).extend(0.0)));
    assert_eq!(
        Scene::bare(&map.terrain).visible(across(-5.0), across(5.0)),
        0.0
    );
}

#[test]
fn parts_keep_their_relative_positions_or_stand_apart() {
    let meshes = meshes(&[
        &plain_box([4.0, 4.0, 0.0], [6.0, 6.0, 2.0]),
        &plain_box([4.0, 5.0, 2.0], [5.0, 6.0, 3.0]),
    ]);
    let places = |together| {
        let imported =
            Imported::new(&meshes, Fit::guess(&meshes), together, &Progress::default()).unwrap();
        DVec3::from(imported.map.terrain[1].at) - DVec3::from(imported.map.terrain[0].at)
    };
    assert!(places(true).distance(DVec3::new(-0.5, 0.5, 2.0)) < 1e-4);
    assert!(places(false).x > 1.5 && places(false).z == 0.0);
}

#[test]
fn an_import_can_be_cancelled() {
    let meshes = meshes(&[&hill()]);
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        Imported::new(&meshes, Fit::guess(&meshes), true, &progress)
            .unwrap_err()
            .to_string(),
        "the import was cancelled"
    );
}
