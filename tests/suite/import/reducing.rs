//! Reducing a mesh: what survives, and whether the error that is stated is true.

use parry3d::glamx::{Vec2, Vec3};
use parry3d::query::PointQuery;
use parry3d::shape::TriMesh;
use sandtable::engine::SeededRng;
use sandtable::geometry::mesh::Painted;
use sandtable::geometry::{DVec2, DVec3};
use sandtable::import::{Budget, Progress, Reduced, reduce};

use super::models::{Triangle, rough_box, sheet};

fn bare(triangles: &[Triangle]) -> Painted {
    Painted::bare(
        triangles
            .iter()
            .map(|corners| corners.map(|at| at.as_vec3())),
    )
}

fn reduced(painted: &Painted, triangles: usize) -> Reduced {
    let budget = Budget {
        error: 0.01,
        triangles,
        texture_bytes: 0,
    };
    reduce(painted, budget, &Progress::default()).unwrap()
}

/// The furthest from one mesh that parry finds a random point of the other to be, either way round.
fn distance(one: &Painted, other: &Painted) -> f64 {
    let mut rng = SeededRng::for_bot(0, 0);
    let mut furthest = 0.0_f32;
    for (from, to) in [(one, other), (other, one)] {
        let positions = to.vertices.iter().map(|vertex| vertex.position);
        let to = TriMesh::new(positions.collect(), to.triangles().collect()).unwrap();
        let triangles: Vec<[u32; 3]> = from.triangles().collect();
        for &triangle in triangles.iter().cycle().take(triangles.len().max(5000)) {
            let [a, b, c] = from.corners(triangle);
            let point = a.lerp(b.lerp(c, rng.share() as f32), rng.share().sqrt() as f32);
            furthest = furthest.max(to.distance_to_local_point(point, false));
        }
    }
    furthest.into()
}

fn waves() -> Painted {
    bare(&sheet(80, |share| {
        (share * 3.0).extend(0.2 * (share.x * 9.0).sin() * (share.y * 7.0).cos())
    }))
}

#[test]
fn the_stated_error_is_what_another_measurement_finds() {
    let original = waves();
    let fine = reduced(&original, 100_000);
    assert!(fine.error <= 0.01 && fine.painted.triangle_count() < 12_800 / 3);
    // Against a budget, the error gives way.
    let coarse = reduced(&original, 150);
    assert!(coarse.error > 0.02 && coarse.painted.triangle_count() <= 150);
    for Reduced { painted, error } in [fine, coarse] {
        let found = distance(&original, &painted);
        assert!(
            (0.6 * error..=1.1 * error).contains(&found),
            "{found} and {error}"
        );
        assert_eq!(painted.bounds(), original.bounds());
    }
}

#[test]
fn bars_and_spikes_far_thinner_than_the_error_survive() {
    let mut triangles = rough_box([0.0; 3], [3.0, 0.2, 0.2], 8, 0.0);
    triangles.extend(rough_box([0.0, 0.0, 2.0], [3.0, 0.2, 2.2], 8, 0.0));
    for bar in 1..6 {
        let x = f64::from(bar) * 0.5;
        triangles.extend(rough_box([x, 0.1, 0.2], [x + 0.002, 0.102, 2.0], 2, 0.0));
    }
    // One corner of a fine sheet is drawn out into a needle.
    triangles.extend(sheet(40, |share| {
        let rise = if share == DVec2::splat(0.5) { 0.5 } else { 0.0 };
        DVec3::new(1.0, 0.05, 2.3) + (share * 0.1).extend(rise)
    }));
    triangles.extend(rough_box([0.0, 0.0, 3.0], [3.0, 0.2, 3.2], 1, 0.0));
    let original = bare(&triangles);
    let Reduced { painted, error } = reduced(&original, 100_000);
    assert!(error <= 0.01 && distance(&original, &painted) <= 0.011);
    assert!(painted.triangle_count() < triangles.len() / 4);
}

#[test]
fn the_holes_in_a_single_sheet_stay_open() {
    let mut triangles = sheet(60, |share| DVec3::new(3.0 * share.x, 0.0, 3.0 * share.y));
    triangles.retain(|corners| {
        let cell = (corners.iter().sum::<DVec3>() / 3.0 / 0.05).as_ivec3();
        cell.x % 10 != 5 || cell.z % 10 != 5
    });
    let original = bare(&triangles);
    let painted = reduced(&original, 100_000).painted;
    let area = |triangle| {
        let [a, b, c] = painted.corners(triangle);
        (b - a).cross(c - a).length() / 2.0
    };
    let area: f32 = painted.triangles().map(area).sum();
    assert!((area - (9.0 - 36.0 * 0.05 * 0.05)).abs() < 1e-3, "{area}");
    assert!(painted.triangle_count() < 400);
}

#[test]
fn a_border_between_colours_stays_where_it_is() {
    let mut original = bare(&sheet(40, |share| (share * 4.0).extend(0.0)));
    let is_spot = |corners: [Vec3; 3]| {
        let centre = corners.iter().sum::<Vec3>().truncate() / 3.0;
        (centre - Vec2::splat(2.0)).abs().max_element() < 0.5
    };
    for corners in original.vertices.as_chunks_mut::<3>().0 {
        if is_spot(corners.map(|corner| corner.position)) {
            for corner in corners {
                corner.colour = [200, 0, 0, 255];
            }
        }
    }
    let painted = reduced(&original, 100_000).painted;
    assert!(painted.triangle_count() < 60);
    let mut red_area = 0.0;
    for triangle in painted.triangles() {
        let [a, b, c] = painted.corners(triangle);
        let is_red = triangle.map(|index| painted.vertices[index as usize].colour[1] == 0);
        assert_eq!(is_red, [is_spot([a, b, c]); 3]);
        red_area += f32::from(is_red[0]) * (b - a).cross(c - a).length() / 2.0;
    }
    assert!((red_area - 1.0).abs() < 1e-3, "{red_area}");
}

#[test]
fn triangles_that_share_no_corners_still_keep_to_a_budget() {
    let mut original = waves();
    let mut rng = SeededRng::for_bot(0, 0);
    for vertex in &mut original.vertices {
        vertex.position.z += rng.share() as f32 * 1e-4;
    }
    let Reduced { painted, error } = reduced(&original, 2000);
    assert!(painted.triangle_count() <= 2000);
    assert!(distance(&original, &painted) <= 1.1 * error);
}
