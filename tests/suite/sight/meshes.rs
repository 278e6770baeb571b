//! Sight against triangles, at miniatures, and at bases that are not round.

use parry3d::glamx::Vec3;
use parry3d::query::RayCast;
use parry3d::shape::TriMesh;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::content::{Look, Map, Piece};
use sandtable::geometry::sight::{Blocker, Scene, Silhouette};
use sandtable::geometry::{
    Base, Body, DVec2, DVec3, Facing, Length, LengthUnit, Model, Point, Rim, Shape,
};

use super::rays::{Rays, aim};
use crate::shapes::{Triangle, boxed_to, cuboid, dome, lattice, mesh, piece, sheet, table};

fn model(x: f64, y: f64, z: f64) -> Model {
    Body::STANDARD.at(Point::inches(x, y, z))
}

/// Pairs on opposite sides of the table's middle, some of them high up and some very close.
fn pairs(count: usize) -> Vec<[Model; 2]> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut pair = || {
        let through = DVec2::splat(15.0) + DVec2::new(random.random_range(-2.0..2.0), 0.0);
        let way = DVec2::from_angle(random.random_range(0.0..6.3));
        [1.0, -1.0].map(|side| {
            let at = through + way * side * random.random_range(0.7..8.0);
            let z = if random.random_bool(0.25) {
                random.random_range(0.0..4.0)
            } else {
                0.0
            };
            model(at.x, at.y, z)
        })
    };
    (0..count).map(|_| pair()).collect()
}

/// The mean and the worst error against rays, in points, over the pairs that are partly hidden.
fn errors(map: &Map, pairs: &[[Model; 2]]) -> [f64; 2] {
    let scene = Scene::bare(&map.terrain);
    let rays = Rays::through(&map.terrain);
    let mut errors = Vec::new();
    for &[from, to] in pairs {
        let aimed = aim(scene.eye(from), &Silhouette::of(to, &map.terrain), 8000);
        let truth = rays.share_arriving(&aimed);
        let visible = scene.visible(from, to);
        assert!((scene.study(from, to).visible - visible).abs() < 1e-5);
        if visible != truth {
            errors.push(100.0 * (visible - truth).abs());
        }
    }
    assert!(
        errors.len() > pairs.len() / 5,
        "{} partly hidden",
        errors.len()
    );
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    [mean, errors.into_iter().fold(0.0, f64::max)]
}

#[test]
fn the_share_seen_through_a_mesh_is_that_of_rays_on_its_triangles() {
    for (name, triangles) in [("lattice", lattice()), ("dome", dome())] {
        let mut stretched = piece(&mesh(triangles), 15.0, 15.0);
        stretched.shape = stretched
            .shape
            .resized(stretched.shape.size() * DVec3::new(1.2, 0.9, 1.1))
            .mirrored();
        stretched.turn = 25.0;
        let [mean, worst] = errors(&table(vec![stretched]), &pairs(40));
        assert!(
            mean < 0.5 && worst < 2.0,
            "{name}: mean {mean}, worst {worst}"
        );
    }
}

#[test]
fn a_single_sheet_blocks_from_both_sides_and_stops_the_laser() {
    let map = table(vec![piece(&mesh(sheet(6.0, 3.0)), 15.0, 15.0)]);
    let scene = Scene::bare(&map.terrain);
    let [south, north] = [model(15.3, 10.0, 0.0), model(14.0, 19.0, 0.0)];
    for (from, to) in [(south, north), (north, south)] {
        let study = scene.study(from, to);
        assert_eq!(
            (study.visible, &study.blockers[..]),
            (0.0, &[Blocker::Piece(0)][..])
        );
        assert!(study.patches.iter().all(|patch| !patch.seen));
    }
    for (y, way) in [(10.0, DVec3::Y), (20.0, DVec3::NEG_Y)] {
        let (distance, blocker) = scene.laser(DVec3::new(15.5, y, 1.0), way, 20.0);
        assert!((distance - 5.0).abs() < 1e-4 && blocker == Some(Blocker::Piece(0)));
    }
}

#[test]
fn a_slit_in_a_mesh_is_seen_through_however_thin() {
    let halves = [
        cuboid([-3.0, -0.01, 0.0], [0.11, 0.01, 3.0]),
        cuboid([0.114, -0.01, 0.0], [3.0, 0.01, 3.0]),
    ];
    let map = table(vec![piece(&mesh(halves.concat()), 15.0, 15.0)]);
    let visible =
        Scene::bare(&map.terrain).visible(model(15.112, 10.0, 0.0), model(15.2, 20.0, 0.0));
    // Half way to the target, 0.004" of slit shows 0.008" of its inch.
    assert!((visible - 0.008).abs() < 0.001, "{visible}");
}

#[test]
fn a_mirror_image_has_its_gap_on_the_other_side() {
    let walls = [
        cuboid([-3.0, -0.1, 0.0], [0.0, 0.1, 3.0]),
        cuboid([2.9, -0.1, 0.0], [3.0, 0.1, 3.0]),
    ];
    let plain = piece(&mesh(walls.concat()), 15.0, 15.0);
    let mirrored = Piece {
        shape: plain.shape.mirrored(),
        ..plain.clone()
    };
    let seen_at = |piece: &Piece, x| {
        Scene::bare(&table(vec![piece.clone()]).terrain)
            .visible(model(x, 10.0, 0.0), model(x, 20.0, 0.0))
    };
    assert_eq!([13.5, 16.5].map(|x| seen_at(&plain, x)), [0.0, 1.0]);
    assert_eq!([13.5, 16.5].map(|x| seen_at(&mirrored, x)), [1.0, 0.0]);
}

#[test]
fn a_model_on_a_mesh_stands_on_its_real_surface_and_is_not_hidden_by_it() {
    let plinth = boxed_to(cuboid([-2.0, -2.0, 0.0], [2.0, 2.0, 1.0]), 1.1);
    let map = table(vec![piece(&plinth, 15.0, 15.0)]);
    let on_top = model(15.0, 15.0, 1.1);
    assert!((Silhouette::of(on_top, &map.terrain).foot - 1.0).abs() < 1e-4);
    assert_eq!(
        Silhouette::of(model(15.0, 12.5, 0.0), &map.terrain).foot,
        0.0
    );
    let visible = Scene::bare(&map.terrain).visible(model(15.0, 5.0, 3.0), on_top);
    assert!(visible > 0.999, "{visible}");
}

/// A trunk, a head, and an arm that reaches forwards, along x.
fn figure() -> Vec<Triangle> {
    [
        cuboid([-0.2, -0.2, 0.0], [0.2, 0.2, 1.0]),
        cuboid([-0.1, -0.1, 1.0], [0.1, 0.1, 1.25]),
        cuboid([0.2, -0.05, 0.7], [1.2, 0.05, 0.9]),
    ]
    .concat()
}

fn wall(x: f64, y: f64, size: (f64, f64, f64)) -> Piece {
    Piece::new("wall".into(), Shape::Box { size }, (x, y, 0.0), Look::Brick)
}

#[test]
fn an_arm_round_a_corner_is_seen_where_the_cylinder_is_not() {
    let map = table(vec![wall(13.7, 24.0, (4.0, 0.2, 3.0))]);
    let miniature = mesh(figure());
    let scene = Scene::bare(&map.terrain);
    let [from, to] = [model(15.7, 2.0, 0.0), model(15.0, 25.0, 0.0)];
    assert_eq!(scene.visible(from, to), 0.0);

    // The last half inch of the arm shows: 0.1 square inches of 0.4 + 0.05 + 0.2.
    let scene = scene.aimed_at(Some(&miniature));
    let study = scene.study(from, to);
    assert!(
        (study.visible - 0.1 / 0.65).abs() < 0.01,
        "{}",
        study.visible
    );
    for patch in study.patches.iter().filter(|patch| patch.seen) {
        for corner in study.on_target(patch) {
            assert!(
                corner.x > 15.69 && (0.69..0.91).contains(&corner.z),
                "{corner}"
            );
        }
    }
    assert_eq!(
        scene.visible(from, to.turned_to(Facing::from_degrees(180.0))),
        0.0
    );
}

#[test]
fn a_wall_hides_a_miniature_whose_arm_reaches_over_the_shooter() {
    let map = table(vec![wall(15.55, 15.0, (0.05, 6.0, 3.0))]);
    let long_arm = [figure(), cuboid([0.0, -0.05, 0.7], [0.1, 3.0, 0.9])].concat();
    let miniature = mesh(
        long_arm
            .into_iter()
            .map(|corners| corners.map(|at| at.with_x(-at.x)))
            .collect(),
    );
    let scene = Scene::bare(&map.terrain).aimed_at(Some(&miniature));
    assert_eq!(
        scene.visible(model(16.1, 15.0, 0.0), model(15.0, 15.0, 0.0)),
        0.0
    );
}

#[test]
fn the_share_of_a_miniature_is_that_of_rays_on_its_triangles() {
    let map = table(vec![
        piece(&mesh(lattice()), 14.0, 15.0),
        wall(17.5, 15.0, (2.0, 0.3, 0.8)),
    ]);
    let rays = Rays::through(&map.terrain);
    let miniature = mesh(figure());
    let scene = Scene::bare(&map.terrain).aimed_at(Some(&miniature));
    let mut errors = Vec::new();
    for (index, [from, to]) in pairs(20).into_iter().enumerate() {
        let to = to.turned_to(Facing::from_degrees(50.0 * index as f64));
        let forwards = to.facing.direction().as_vec2();
        let place = |at: Vec3| forwards.rotate(at.truncate()).extend(at.z) + to.at.vec().as_vec3();
        let corners: Vec<Vec3> = figure().into_iter().flatten().map(place).collect();
        let triangles =
            (0..corners.len() as u32 / 3).map(|first| [0, 1, 2].map(|next| 3 * first + next));
        let body = TriMesh::new(corners, triangles.collect()).unwrap();

        let around = Silhouette {
            rim: Rim::circle(to.at.plan(), 1.21),
            radius: 1.21,
            ..Silhouette::of(to, &map.terrain)
        };
        let aimed = aim(scene.eye(from), &around, 30_000).into_iter();
        let hits: Vec<_> = aimed
            .filter_map(|(ray, _)| Some((ray, body.cast_local_ray(&ray, 99.0, false)?)))
            .collect();
        errors.push(100.0 * (scene.visible(from, to) - rays.share_arriving(&hits)).abs());
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(
        mean < 0.5 && errors.iter().all(|&error| error < 2.5),
        "{errors:?}"
    );
    assert!(errors.iter().filter(|&&error| error > 0.0).count() > 5);
}

#[test]
fn an_oval_or_rectangular_base_shows_its_own_outline() {
    let map = table(vec![wall(13.0, 15.0, (4.0, 0.2, 3.0))]);
    let scene = Scene::bare(&map.terrain);
    let on = |base: &str| Body {
        base: Base::parse(base, LengthUnit::Inches).unwrap(),
        height: Length::inches(1),
    };
    // Side on, a quarter of its length is past the wall's end. End on, all of it is behind.
    let cart = on("4x1in rectangle").at(Point::inches(14.0, 28.0, 0.0));
    let from = model(15.0, 1.0, 0.0);
    assert!((scene.visible(from, cart) - 0.25).abs() < 0.005);
    assert_eq!(
        scene.visible(from, cart.turned_to(Facing::from_degrees(90.0))),
        0.0
    );

    for base in ["60x35mm", "50x25mm rectangle"] {
        let mut pairs = pairs(40);
        for (index, [_, to]) in pairs.iter_mut().enumerate() {
            *to = on(base)
                .at(to.at)
                .turned_to(Facing::from_degrees(35.0 * index as f64));
        }
        let [mean, worst] = errors(&map, &pairs);
        assert!(
            mean < 0.5 && worst < 2.0,
            "{base}: mean {mean}, worst {worst}"
        );
    }
}
