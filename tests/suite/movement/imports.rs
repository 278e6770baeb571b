//! Walking on, under and through imported meshes. Places are given in the mesh's own inches.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use sandtable::content::Map;
use sandtable::geometry::movement::{Descent, Gait, Ground, Leg, Track};
use sandtable::geometry::{Body, DVec2, DVec3, Length, Point};
use sandtable::import::{Fit, Imported, Mesh, Progress};

use crate::import::models::{Triangle, binary_stl, rough_box, sheet};

struct Import {
    map: Map,
    /// Where the mesh's own origin is on the table.
    origin: DVec3,
}

impl Import {
    fn of(triangles: &[Triangle]) -> Self {
        let file = tempfile::Builder::new().suffix(".stl").tempfile().unwrap();
        std::fs::write(file.path(), binary_stl("", triangles)).unwrap();
        let meshes = [Mesh::read(file.path(), &Progress::default()).unwrap()];
        let imported = Imported::new(&meshes, Fit::guess(&meshes), true, &Progress::default());
        let corners = || triangles.iter().flatten().copied();
        let low = corners().fold(DVec3::MAX, DVec3::min);
        let high = corners().fold(DVec3::MIN, DVec3::max);
        Self {
            map: Map::new(imported.unwrap().map).unwrap(),
            origin: (12.5 - low.midpoint(high).truncate()).extend(0.0),
        }
    }

    fn ground(&self, base: f64, height: f64) -> Arc<Ground> {
        let body = Body::round(Length::from_inches(base), Length::from_inches(height));
        self.map.terrain.ground(body)
    }

    fn at(&self, at: impl Into<DVec3>) -> Point {
        Point::near(self.origin + at.into())
    }

    /// The straight way between the floors that are nearest to two places.
    fn walk(&self, ground: &Ground, from: DVec3, to: DVec3) -> Option<Track> {
        let leg = Leg {
            to: ground.settle(self.at(to)),
            descent: Descent::Climb,
        };
        let from = ground.settle(self.at(from));
        ground.follow(Gait::Walk, from, &[leg]).ok()
    }

    /// Whether a model walks straight between two places without leaving their level.
    fn passes(&self, base: f64, height: f64, from: DVec3, to: DVec3) -> bool {
        let track = self.walk(&self.ground(base, height), from, to);
        track.is_some_and(|track| track.climbed() == Length::ZERO)
    }
}

fn cuboid(low: [f64; 3], high: [f64; 3]) -> Vec<Triangle> {
    rough_box(low, high, 1, 0.0)
}

/// A surface of revolution about the z axis. `profile` gives the radius and the height.
fn lathe(profile: impl Fn(f64) -> (f64, f64)) -> Vec<Triangle> {
    sheet(32, |share| {
        let (radius, height) = profile(share.y);
        (DVec2::from_angle(share.x * TAU) * radius).extend(height)
    })
}

#[test]
fn a_door_that_is_exactly_wide_and_tall_enough_is_passed_at_any_angle() {
    // Buttresses that stand a little proud of the wall tempt a block to lean into the doorway.
    let wall = [
        cuboid([-3.03, 0.0, 0.0], [-0.5, 0.4, 3.0]),
        cuboid([0.5, 0.0, 0.0], [2.9, 0.4, 3.0]),
        cuboid([-0.5, 0.0, 1.25], [0.5, 0.4, 3.0]),
        cuboid([-2.0, -0.05, 0.0], [-0.55, 0.45, 2.0]),
        cuboid([0.55, -0.05, 0.0], [2.0, 0.45, 2.0]),
    ];
    for angle in [0.0, 0.4, PI / 4.0] {
        let turned = |at: DVec3| DVec2::from_angle(angle).rotate(at.truncate()).extend(at.z);
        let triangles: Vec<Triangle> = wall.concat().iter().map(|all| all.map(turned)).collect();
        let import = Import::of(&triangles);
        let [from, to] = [-2.0, 2.0].map(|y| turned(DVec3::Y * y));
        assert!(import.passes(1.0, 1.25, from, to), "at {angle}");
        assert!(!import.passes(1.2, 1.25, from, to), "at {angle}");
        assert!(!import.passes(1.0, 1.4, from, to), "at {angle}");
    }
}

#[test]
fn a_model_stands_under_an_arch_that_it_fits() {
    // A half circle of radius 1.5" clears a 1" base up to √2 = 1.414".
    let profile = |radius: f64, share: f64| DVec2::from_angle(share * PI) * radius;
    let place = |at: DVec2, y: f64| DVec3::new(at.x, y, at.y);
    let vault = [1.5, 2.0].map(|radius| sheet(24, |at| place(profile(radius, at.x), at.y)));
    let ends = [0.0, 1.0].map(|y| sheet(24, |at| place(profile(1.5 + at.y / 2.0, at.x), y)));
    let import = Import::of(&[vault, ends].concat().concat());
    let under = import.at((0.0, 0.5, 0.0));
    assert_eq!(import.ground(1.0, 1.35).stand(under), Ok(()));
    assert!(import.ground(1.0, 1.6).stand(under).is_err());
    assert!(import.passes(1.0, 1.35, DVec3::NEG_Y, DVec3::Y * 2.0));
}

#[test]
fn a_model_stands_under_a_trees_crown_and_against_its_trunk() {
    let trunk = lathe(|share| (0.25, 2.0 * share));
    let underside = lathe(|share| (2.0 * share, 1.5));
    let crown = lathe(|share| (2.0 * (1.0 - share), 1.5 + 3.0 * share));
    let import = Import::of(&[trunk, underside, crown].concat());
    let beside = |x: f64| import.at((x, 0.0, 0.0));
    assert_eq!(import.ground(1.0, 1.5).stand(beside(0.85)), Ok(()));
    assert!(import.ground(1.0, 1.5).stand(beside(0.6)).is_err());
    assert!(import.ground(1.0, 1.6).stand(beside(0.85)).is_err());
}

#[test]
fn a_floor_lies_at_its_real_height_and_not_on_top_of_its_rivets() {
    let mut triangles = cuboid([0.0; 3], [4.0, 4.0, 0.77]);
    for (x, y) in [(0.5, 0.5), (3.4, 0.5), (0.5, 3.4), (3.4, 3.4)] {
        triangles.extend(cuboid([x, y, 0.7], [x + 0.1, y + 0.1, 0.8]));
    }
    let import = Import::of(&triangles);
    let middle = import.at((2.0, 2.0, 0.0)).plan();
    let floor = import.ground(1.0, 1.25).floors(middle).next().unwrap();
    assert!((floor.z.as_inches() - 0.77).abs() < 0.002, "{floor:?}");
    assert_eq!(import.map.terrain.solids().len(), 1);
}

#[test]
fn open_stairs_between_railings_are_walked_by_a_base_that_fits() {
    // Eight treads, each 0.24" up and 0.35" on, lead to a landing. The way is 1" wide.
    let mut triangles = cuboid([2.8, -0.6, 1.87], [4.5, 0.6, 1.92]);
    for step in (0..8).map(f64::from) {
        let (x, z) = (0.35 * step, 0.24 * (step + 1.0));
        triangles.extend(cuboid([x, -0.6, z - 0.05], [x + 0.35, 0.6, z]));
        for y in [-0.6, 0.5] {
            triangles.extend(cuboid([x + 0.1, y, 0.0], [x + 0.2, y + 0.1, z + 0.8]));
        }
    }
    let import = Import::of(&triangles);
    let foot = DVec3::NEG_X;
    let landing = DVec3::new(3.8, 0.0, 1.92);
    let ground = import.ground(1.0, 1.25);
    let up = import.walk(&ground, foot, landing).unwrap();
    assert_eq!(up.climbed(), Length::ZERO);
    // It costs no less than the slope, and no more than each tread and each rise.
    assert!((5.1..=4.8 + 1.93).contains(&up.cost.as_inches()), "{up:?}");
    let halfway = ground.settle(import.at((1.2, 0.0, 0.96)));
    assert_eq!(ground.stand(halfway), Ok(()));
    assert!(!import.passes(1.3, 1.25, foot, landing));
}

#[test]
fn a_railing_is_a_single_block() {
    let mut triangles = cuboid([0.0, 0.0, 0.95], [6.0, 0.05, 1.0]);
    for post in (0..=20).map(f64::from) {
        let x = post * 5.95 / 20.0;
        triangles.extend(cuboid([x, 0.0, 0.0], [x + 0.05, 0.05, 1.0]));
    }
    assert_eq!(Import::of(&triangles).map.terrain.solids().len(), 1);
}
