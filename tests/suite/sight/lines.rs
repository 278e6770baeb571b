//! The searches for single lines, against many rays and against slits whose lines are known.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::content::Map;
use sandtable::geometry::sight::{Blocker, Passage, Scene, Sightline, Silhouette};
use sandtable::geometry::{Base, Body, DVec2, DVec3, Facing, Length, LengthUnit, Line, Model};

use crate::scenery::{block, map, piece, spot};
use crate::shapes;

/// Whether a line is free, by the laser, which shares nothing with the searches.
fn is_free(map: &Map, from: DVec3, to: DVec3) -> bool {
    let scene = Scene::bare(&map.terrain);
    let (_, blocker) = scene.laser(from, (to - from).normalize(), from.distance(to));
    blocker.is_none()
}

/// The same terrain with each piece as a mesh, which stands where it is.
fn as_meshes(map: &Map) -> Map {
    let pieces = map.pieces().map(|(_, solids)| {
        let faces = solids.iter().flat_map(|solid| solid.faces());
        let triangles = faces.flat_map(|(face, _)| {
            (2..face.len()).map(move |corner| [face[0], face[corner - 1], face[corner]])
        });
        let centred = |corner: DVec3| (corner - DVec3::new(15.0, 15.0, 0.0)).as_vec3();
        let triangles: Vec<shapes::Triangle> = triangles.map(|one| one.map(centred)).collect();
        shapes::piece(&shapes::mesh(triangles), 15.0, 15.0)
    });
    shapes::table(pieces.collect())
}

/// Points on a body's sides, top and underside, `inset` inside it.
fn surface(body: &Silhouette, inset: f64, around: u32, up: u32) -> Vec<DVec3> {
    let rim = body.rim.shrunk(inset);
    let mut points = Vec::new();
    for level in 0..=up {
        let height = (body.head - body.foot - 2.0 * inset) * f64::from(level) / f64::from(up);
        let z = body.foot + inset + height;
        for step in 0..around {
            let way = DVec2::from_angle(TAU * (f64::from(step) + 0.3) / f64::from(around));
            let outwards = Line {
                from: body.centre,
                along: way,
            };
            let (_, exit) = rim.chord(outwards).unwrap();
            points.push(outwards.at(exit).extend(z));
        }
        points.push(body.centre.extend(z));
    }
    points
}

fn holds(body: &Silhouette, point: DVec3) -> bool {
    body.rim.contains(point.truncate()) && (body.foot..=body.head).contains(&point.z)
}

/// Two models of any shape, often at different heights, with a few pieces near the line between them.
fn scene(random: &mut ChaCha8Rng) -> (Map, [Model; 2]) {
    let way = DVec2::from_angle(random.random_range(0.0..TAU));
    let half = random.random_range(1.6..7.0);
    let models = [-1.0, 1.0].map(|side| {
        let at = DVec2::splat(15.0) + way * half * side;
        let base = ["25mm", "40mm", "60x35mm", "50x25mm rectangle"][random.random_range(0..4)];
        let body = Body {
            base: Base::parse(base, LengthUnit::Inches).unwrap(),
            height: Length::from_inches(random.random_range(0.8..2.0)),
        };
        let z = [0.0, 0.0, 1.0, 3.0][random.random_range(0..4)];
        let facing = Facing::from_degrees(random.random_range(0.0..360.0));
        body.at(spot(at.x, at.y, z)).turned_to(facing)
    });
    let pieces = (0..random.random_range(1..6)).map(|number| {
        let along = random.random_range(-1.0..1.0) * (half - 1.5);
        let at = DVec2::splat(15.0) + way * along + way.perp() * random.random_range(-1.2..1.2);
        let [width, depth, height] = [0.5..3.5, 0.05..0.6, 0.5..4.0].map(|size| random.random_range(size));
        let shape = match random.random_range(0..5) {
            0 => format!("Cylinder(diameter: {}, height: {height})", width / 3.0),
            1 => format!("Ramp(size: ({width}, {depth}, {height}))"),
            2 => format!(
                "Wall(size: (3, {depth}, 4), openings: [Window(at: 0, width: 0.5, sill: {}, height: 0.4)])",
                height / 2.0
            ),
            _ => format!("Box(size: ({width}, {depth}, {height}))"),
        };
        let z = [0.0, 0.0, 0.0, 1.2][random.random_range(0..4)];
        let turn = way.to_angle().to_degrees() + 90.0 + random.random_range(-35.0..35.0);
        piece(&format!("piece {number}"), (at.x, at.y, z), turn, &shape)
    });
    (map(&pieces.collect::<Vec<_>>(), ""), models)
}

fn each_scene(count: usize, mut check: impl FnMut(&Map, Silhouette, Silhouette)) {
    let mut random = ChaCha8Rng::seed_from_u64(18);
    for _ in 0..count {
        let (solids, models) = scene(&mut random);
        let [from, to] = models.map(|model| Silhouette::of(model, &solids.terrain));
        check(&solids, from, to);
        check(&as_meshes(&solids), from, to);
    }
}

#[test]
fn a_line_is_found_wherever_rays_find_one_and_every_line_that_is_found_is_free() {
    let mut counts = [0; 2];
    each_scene(150, |map, from, to| {
        let scene = Scene::bare(&map.terrain);
        let eye = from.centre.extend(from.head - 0.002);
        let ends = surface(&to, 0.004, 14, 5);
        for (passage, starts) in [
            (
                Passage::from_body(scene, &from, &to),
                surface(&from, 0.004, 14, 5),
            ),
            (Passage::from_eye(scene, &from, 1.0, &to), vec![eye]),
        ] {
            let found = passage.any_line(None);
            counts[usize::from(found.is_some())] += 1;
            match found {
                Some(line) => {
                    assert!(holds(&from, line.from) && holds(&to, line.to), "{line:?}");
                    assert!(
                        is_free(map, line.from, line.to),
                        "{line:?} on {:?}",
                        map.file
                    );
                }
                None => {
                    for (&start, &end) in
                        starts.iter().flat_map(|a| ends.iter().map(move |b| (a, b)))
                    {
                        assert!(
                            !is_free(map, start, end),
                            "{start} to {end} on {:?}",
                            map.file
                        );
                    }
                }
            }
        }
    });
    assert!(
        counts.iter().all(|&count| count > 100),
        "{counts:?} tests little"
    );
}

#[test]
fn a_point_that_sees_all_of_the_target_is_found_wherever_rays_find_one() {
    let mut counts = [0; 2];
    each_scene(150, |map, from, to| {
        let view = Passage::from_body(Scene::bare(&map.terrain), &from, &to).whole_view();
        counts[usize::from(view.is_ok())] += 1;
        let sees_all =
            |start: DVec3, ends: &[DVec3]| ends.iter().all(|&end| is_free(map, start, end));
        match view {
            Ok(start) => {
                assert!(holds(&from, start));
                assert!(
                    sees_all(start, &surface(&to, 0.004, 40, 8)),
                    "{:?}",
                    map.file
                );
            }
            // The rays go to a target that is a little larger, since they could miss a thin corner.
            Err(_) => {
                let larger = Silhouette {
                    foot: to.foot + 0.031,
                    ..to
                };
                let ends = surface(&larger, -0.03, 120, 30);
                for start in surface(&from, 0.004, 14, 4) {
                    assert!(
                        !sees_all(start, &ends),
                        "{start} of {from:?} at {to:?} on {:?}",
                        map.file
                    );
                }
            }
        }
    });
    assert!(
        counts.iter().all(|&count| count > 30),
        "{counts:?} tests little"
    );
}

#[test]
fn every_patch_that_is_found_is_seen_whole() {
    const HALF: f64 = 0.06;
    let mut count = 0;
    each_scene(150, |map, from, to| {
        let passage = Passage::from_body(Scene::bare(&map.terrain), &from, &to);
        let left = (to.centre - from.centre).normalize().perp().extend(0.0);
        let square = |middle: DVec3, half: f64| {
            let steps =
                (-3..=3).flat_map(|x| (-3..=3).map(move |y| DVec2::new(x.into(), y.into())));
            steps.map(move |step| middle + (left * step.x + DVec3::Z * step.y) * half / 3.0)
        };
        match passage.patch(2.0 * HALF, None) {
            Some(line) => {
                count += 1;
                for point in square(line.to, HALF) {
                    assert!(
                        holds(&to, point) && is_free(map, line.from, point),
                        "{:?}",
                        map.file
                    );
                }
            }
            None => {
                for start in surface(&from, 0.004, 10, 3) {
                    for middle in surface(&to, 2.0 * HALF, 10, 4) {
                        let mut points = square(middle, 1.2 * HALF);
                        assert!(
                            !points.all(|point| is_free(map, start, point)),
                            "{:?}",
                            map.file
                        );
                    }
                }
            }
        }
    });
    assert!(count > 100);
}

fn line_between(map: &Map, from: Model, to: Model) -> Option<Sightline> {
    let [from, to] = [from, to].map(|model| Silhouette::of(model, &map.terrain));
    Passage::from_body(Scene::bare(&map.terrain), &from, &to).any_line(None)
}

/// A wall across the table at `y`, with a hole of some size whose middle is at `x` and `z`.
fn holed_wall(name: &str, y: f64, x: f64, z: f64, size: f64) -> [String; 4] {
    let depth = y..y + 0.01;
    let hole = x - size / 2.0..x + size / 2.0;
    [
        block(name, 1.0..hole.start, depth.clone(), 0.0..5.0),
        block(name, hole.end..29.0, depth.clone(), 0.0..5.0),
        block(name, hole.clone(), depth.clone(), 0.0..z - size / 2.0),
        block(name, hole, depth, z + size / 2.0..5.0),
    ]
}

#[test]
fn two_pinholes_far_from_the_centre_line_give_the_one_line_through_both() {
    let [from, to] = [5, 25].map(|y| Body::STANDARD.at(spot(15, y, 0)));
    // The line through the holes is 0.45" left of the shooter's middle, and 0.43" right of the target's.
    let first = holed_wall("first", 10.0, 14.77, 0.4, 0.01);
    let solids = map(
        &[first.clone(), holed_wall("second", 20.0, 15.21, 0.9, 0.01)].concat(),
        "",
    );
    for map in [&solids, &as_meshes(&solids)] {
        let line = line_between(map, from, to).expect("the holes are in line");
        let at = |y: f64| {
            line.from
                .lerp(line.to, (y - line.from.y) / (line.to.y - line.from.y))
        };
        assert!(at(10.0).distance(DVec3::new(14.77, 10.0, 0.4)) < 0.008);
        assert!(at(20.0).distance(DVec3::new(15.21, 20.0, 0.9)) < 0.008);
    }

    // With the second hole 0.08" further right, the line passes the target by 0.03" at the least.
    let solids = map(
        &[first, holed_wall("second", 20.0, 15.29, 0.9, 0.01)].concat(),
        "",
    );
    assert_eq!(line_between(&solids, from, to), None);
    assert_eq!(line_between(&as_meshes(&solids), from, to), None);
}

#[test]
fn a_seam_is_shut_and_a_wall_as_tall_as_both_models_blocks() {
    let [from, to] = [5, 25].map(|y| Body::STANDARD.at(spot(15, y, 0)));
    let walls = |gap: f64, height: f64| {
        let left = block("left", 5.0..15.0, 15.0..15.5, 0.0..height);
        map(
            &[
                left,
                block("right", 15.0 + gap..25.0, 15.0..15.5, 0.0..height),
            ],
            "",
        )
    };
    for (gap, height, is_open) in [(0.0, 1.25, false), (0.0, 1.245, true), (0.003, 3.0, true)] {
        let solids = walls(gap, height);
        for map in [&solids, &as_meshes(&solids)] {
            assert_eq!(
                line_between(map, from, to).is_some(),
                is_open,
                "{gap} {height}"
            );
        }
    }
}

#[test]
fn a_floor_parts_two_models_one_above_the_other_unless_it_has_a_hatch() {
    let [from, to] = [0.0, 3.0].map(|z| Body::STANDARD.at(spot(15, 15, z)));
    let floor = |hatch: f64| {
        let west = block("west", 10.0..15.3, 10.0..20.0, 2.5..3.0);
        map(
            &[
                west,
                block("east", 15.3 + hatch..20.0, 10.0..20.0, 2.5..3.0),
            ],
            "",
        )
    };
    assert_eq!(line_between(&floor(0.0), from, to), None);
    let line = line_between(&floor(0.05), from, to).expect("there is a hatch");
    assert!(is_free(&floor(0.05), line.from, line.to));
}

#[test]
fn the_last_gap_is_closed_by_the_piece_that_stands_behind_the_other_ones_end() {
    let map = map(
        &[
            block("near wall", 5.0..15.2, 10.0..10.5, 0.0..4.0),
            block("far wall", 14.8..25.0, 11.0..11.5, 0.0..4.0),
            block("bystanding crate", 15.0..16.0, 20.0..21.0, 0.0..0.3),
        ],
        "",
    );
    let [from, to] =
        [5, 25].map(|y| Silhouette::of(Body::STANDARD.at(spot(15, y, 0)), &map.terrain));
    let passage = Passage::from_body(Scene::bare(&map.terrain), &from, &to);
    assert_eq!(passage.any_line(None), None);
    let gap = passage.last_gap(None).unwrap();
    assert_eq!(gap.blockers, [Blocker::Piece(0), Blocker::Piece(1)]);
    assert!((gap.stopped_at.y - 11.0).abs() < 0.001 && gap.stopped_at.x > 15.1);
}
