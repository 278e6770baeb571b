//! Files of several loose parts.

use sandtable::content::{Map, Source};
use sandtable::geometry::{DVec2, DVec3};

use super::models::{Triangle, binary_stl, ruin};
use super::{mesh_of, plain_box};
use crate::terminal::Terminal;

fn split(parts: &[Vec<Triangle>]) -> Map {
    let terminal = Terminal::new();
    terminal.write("plate.stl", binary_stl("", &parts.concat()));
    let answer = terminal.json("import plate.stl --out map.ron --split --up z");
    let map = Map::load(&Source::read(&terminal.path("map.ron")).unwrap()).unwrap();
    assert_eq!(answer["pieces"], map.file.terrain.len());
    assert_eq!(map.file.name, "plate");
    map
}

fn moved(triangles: &[Triangle], degrees: f64, by: DVec2) -> Vec<Triangle> {
    let turn = DVec2::from_angle(degrees.to_radians());
    let place = |at: DVec3| (turn.rotate(at.truncate()) + by).extend(at.z);
    triangles.iter().map(|corners| corners.map(place)).collect()
}

#[test]
fn shells_that_touch_overlap_nest_or_hang_over_each_other_are_one_piece() {
    let cube = plain_box([0.0; 3], [2.0; 3]);
    for (other, pieces) in [
        (plain_box([0.5, 0.5, 2.0], [1.0, 1.0, 3.0]), 1),
        (plain_box([1.5, 0.5, 0.5], [3.0, 1.0, 1.0]), 1),
        (plain_box([0.5; 3], [1.0; 3]), 1),
        (plain_box([0.5, 0.5, 2.03], [1.0, 1.0, 3.0]), 1),
        // A crumb is no piece.
        (plain_box([3.0, 0.0, 0.0], [3.01, 0.01, 0.01]), 1),
        (plain_box([2.1, 0.0, 0.0], [3.0, 1.0, 1.0]), 2),
    ] {
        assert_eq!(split(&[cube.clone(), other]).file.terrain.len(), pieces);
    }
    assert_eq!(split(&[ruin(1, 0.0)]).file.terrain.len(), 1);
}

#[test]
fn a_part_within_the_box_of_a_wall_that_lies_askew_is_loose() {
    let wall = moved(&plain_box([0.0; 3], [6.0, 0.3, 2.0]), 45.0, DVec2::ZERO);
    let barrel = plain_box([2.5, 0.5, 0.0], [3.3, 1.3, 1.0]);
    assert_eq!(split(&[wall, barrel]).file.terrain.len(), 2);
}

#[test]
fn copies_share_one_mesh_and_stand_where_the_plate_has_them() {
    let step = [
        plain_box([0.0; 3], [2.0, 1.0, 0.5]),
        plain_box([0.0, 0.0, 0.5], [0.7, 0.4, 1.5]),
    ]
    .concat();
    let parts = [
        step.clone(),
        moved(&step, 0.0, DVec2::new(3.3, 0.1)),
        moved(&step, 70.0, DVec2::new(2.0, 3.0)),
        plain_box([5.0, 3.0, 0.0], [6.0, 4.0, 1.0]),
    ];
    let map = split(&parts);
    let meshes: Vec<_> = map.file.terrain.iter().map(mesh_of).collect();
    assert!(meshes[0] == meshes[1] && meshes[0] == meshes[2] && meshes[0] != meshes[3]);

    // The plate reaches from the origin to (6, 5.22), and is centred on the table.
    let depth = 3.0 + 2.0 * 70_f64.to_radians().sin() + 70_f64.to_radians().cos();
    let origin = DVec3::new(12.5 - 3.0, 12.5 - depth / 2.0, 0.0);
    for (piece, part) in map.file.terrain.iter().zip(parts) {
        let turn = DVec2::from_angle(piece.turn.to_radians());
        for vertex in &mesh_of(piece).painted().vertices {
            let own = vertex.position.as_dvec3();
            let at = turn.rotate(own.truncate()).extend(own.z) + DVec3::from(piece.at) - origin;
            let is_there = |corner: &DVec3| corner.distance(at) < 0.001;
            assert!(part.iter().flatten().any(is_there), "{}: {at}", piece.name);
        }
    }
}
