//! What is drawn of terrain, against the solids that block sight.

use std::path::Path;

use bevy::prelude::Vec3;
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;
use sandtable::app::figures::to_world;
use sandtable::app::table::scene::carving::{Corner, FAR};
use sandtable::app::table::scene::dressing::{Dressing, LITTER_HEIGHT, MOST_PROUD, Manner};
use sandtable::app::table::scene::paint::Setting;
use sandtable::content::{Look, Map, Piece, Source};
use sandtable::geometry::{DVec3, Shape, Solid};

use crate::shapes::table;

/// The overlay's tints lie this far above a surface, and its lines higher still.
const TINTS: f64 = 0.02;

fn shipped_maps() -> Vec<Map> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let folders = games.read_dir().unwrap().map(|game| game.unwrap().path());
    let files = folders.flat_map(|folder| folder.read_dir().unwrap());
    let load = |path: &Path| Map::load(&Source::read(path).unwrap()).unwrap();
    files.map(|file| load(&file.unwrap().path())).collect()
}

struct Dressed {
    name: String,
    look: Look,
    solids: Vec<Solid>,
    dressing: Dressing,
}

impl Dressed {
    fn triangles(&self) -> impl Iterator<Item = [Corner; 3]> {
        let Dressing {
            body, turf, trim, ..
        } = &self.dressing;
        [body, turf, trim]
            .into_iter()
            .flat_map(|part| part.triangles())
    }

    fn is_upright(&self) -> bool {
        self.dressing.patch.is_empty()
    }
}

/// Every piece of a map but the imported ones, which are drawn as their own triangles.
fn dressed(map: &Map, cut: Option<f64>) -> Vec<Dressed> {
    let manner = Manner {
        unit: map.file.units,
        cut,
        setting: Setting::of(map),
    };
    let plain = map
        .pieces()
        .filter(|(piece, _)| !matches!(piece.shape, Shape::Mesh { .. }));
    let dress = |(piece, solids): (&Piece, &[Solid])| {
        let left = solids
            .iter()
            .filter_map(|solid| solid.cut_at(cut.unwrap_or(f64::INFINITY)));
        let solids: Vec<Solid> = left.collect();
        Dressed {
            name: format!("{} on {}", piece.name, map.file.name),
            look: piece.look,
            dressing: Dressing::of(piece, &solids, manner),
            solids,
        }
    };
    plain.map(dress).collect()
}

fn shipped_pieces(cut: Option<f64>) -> Vec<Dressed> {
    let pieces: Vec<Dressed> = shipped_maps()
        .iter()
        .flat_map(|map| dressed(map, cut))
        .collect();
    assert!(pieces.len() > 100);
    pieces
}

fn distance(solid: &Solid, at: DVec3) -> f64 {
    let plan = solid.outline.closest(at.truncate());
    at.distance(plan.extend(at.z.min(solid.top.at(plan)).max(solid.bottom)))
}

fn middle(triangle: [Corner; 3]) -> DVec3 {
    triangle.iter().map(|corner| corner.at).sum::<DVec3>() / 3.0
}

#[test]
fn nothing_above_a_base_strays_two_millimetres_from_what_blocks_sight_with_or_without_a_cut() {
    for cut in [None, Some(1.7)] {
        for piece in shipped_pieces(cut)
            .iter()
            .filter(|piece| piece.is_upright())
        {
            for triangle in piece.triangles() {
                // The middle of a triangle would show trim that is drawn across a real opening.
                let points = triangle
                    .map(|corner| corner.at)
                    .into_iter()
                    .chain([middle(triangle)]);
                for at in points.filter(|at| at.z > LITTER_HEIGHT) {
                    let is_near = |solid| distance(solid, at) <= MOST_PROUD;
                    assert!(piece.solids.iter().any(is_near), "{} at {at}", piece.name);
                }
            }
        }
    }
}

#[test]
fn every_face_that_can_be_seen_is_drawn() {
    for piece in shipped_pieces(None)
        .iter()
        .filter(|piece| piece.is_upright())
    {
        let Dressing { body, turf, .. } = &piece.dressing;
        let faces = body.triangles().chain(turf.triangles());
        let drawn: Vec<Triangle> = faces
            .map(|triangle| triangle.map(|corner| corner.at.as_vec3()))
            .map(|[a, b, c]| Triangle::new(a, b, c))
            .collect();
        for (corners, normal) in piece.solids.iter().flat_map(Solid::faces) {
            let centre = corners.iter().sum::<DVec3>() / corners.len() as f64;
            let outside = centre + normal * 0.01;
            if outside.z < 0.03
                || piece
                    .solids
                    .iter()
                    .any(|solid| distance(solid, outside) < 0.005)
            {
                continue;
            }
            let is_here = |triangle: &Triangle| {
                f64::from(triangle.distance_to_local_point(centre.as_vec3(), true)) <= MOST_PROUD
            };
            assert!(drawn.iter().any(is_here), "{} at {centre}", piece.name);
        }
    }
}

#[test]
fn trim_on_a_top_lies_under_the_overlay() {
    for piece in shipped_pieces(None)
        .iter()
        .filter(|piece| piece.is_upright())
    {
        let peak = piece
            .solids
            .iter()
            .map(|solid| solid.peak)
            .fold(0.0, f64::max);
        for corner in piece.triangles().flatten() {
            assert!(
                corner.at.z < peak + TINTS,
                "{} at {}",
                piece.name,
                corner.at
            );
        }
    }
}

#[test]
fn the_slopes_of_a_hill_meet_without_a_wall_a_worn_edge_or_a_change_of_light() {
    let pieces = shipped_pieces(None);
    let hill = pieces
        .iter()
        .find(|piece| piece.name == "Hill on Beacon Hill")
        .unwrap();
    assert!(hill.dressing.body.is_empty() && hill.dressing.trim.is_empty());
    let corners: Vec<Corner> = hill.triangles().flatten().collect();
    // An octagon on top, and eight slopes of four corners.
    assert_eq!(corners.len(), 3 * (6 + 8 * 2));
    for corner in &corners {
        assert_eq!(corner.edges, [FAR; 3]);
        for other in corners
            .iter()
            .filter(|other| other.at.distance(corner.at) < 0.01)
        {
            assert!(other.normal.abs_diff_eq(corner.normal, 1e-6));
            assert!(
                other
                    .surface
                    .colour
                    .abs_diff_eq(corner.surface.colour, 1e-3)
            );
        }
    }
}

#[test]
fn a_flat_piece_bears_only_trees_above_a_models_waist_and_they_stand_within_it() {
    const WAIST: f64 = 0.5;
    for piece in shipped_pieces(None)
        .iter()
        .filter(|piece| !piece.is_upright())
    {
        assert!(
            piece
                .triangles()
                .flatten()
                .all(|corner| corner.at.z < WAIST),
            "{}",
            piece.name
        );
        let trees = &piece.dressing.trees;
        assert_eq!(
            trees.len() >= 4,
            piece.look == Look::Forest,
            "{}",
            piece.name
        );
        for tree in trees {
            let Vec3 { x, z, .. } = tree.place.translation;
            let foot = DVec3::new(x.into(), (-z).into(), 0.0);
            assert!(
                piece
                    .solids
                    .iter()
                    .any(|solid| distance(solid, foot) < 1e-3)
            );
        }
    }
}

#[test]
fn a_tree_gives_way_to_a_model_behind_it_and_not_to_one_in_front() {
    let shape = Shape::Box {
        size: (6.0, 6.0, 0.01),
    };
    let map = table(vec![Piece::new(
        "wood".into(),
        shape,
        (15.0, 15.0, 0.0),
        Look::Forest,
    )]);
    let tree = dressed(&map, None)[0].dressing.trees[0];
    let from_tree = |y: f64, z: f64| tree.place.translation + to_world(DVec3::new(0.0, y, z));
    let eye = from_tree(-20.0, 15.0);
    assert!(tree.hides(from_tree(1.0, 0.5), eye));
    assert!(!tree.hides(from_tree(-1.5, 0.5), eye));
    assert!(!tree.hides(from_tree(6.0, 0.5), eye));
}

#[test]
fn the_smallest_and_the_largest_piece_of_every_look_make_a_sound_mesh_of_bounded_size() {
    for (look, name) in Look::NAMED {
        for (side, height) in [
            (0.001_f64, 0.001_f64),
            (0.001, 900.0),
            (900.0, 0.001),
            (900.0, 900.0),
        ] {
            let size = (side, side, height);
            let building = Shape::Building {
                size: (side.max(1.0), side.max(1.0), height.max(1.0)),
                storeys: 12,
                thickness: 0.01,
                openings: Vec::new(),
                open: Vec::new(),
            };
            let cylinder = Shape::Cylinder {
                diameter: side.max(0.1),
                height,
            };
            for shape in [
                Shape::Box { size },
                Shape::Ramp { size },
                cylinder,
                building,
            ] {
                let map = table(vec![Piece::new(
                    name.into(),
                    shape,
                    (15.0, 15.0, 0.0),
                    look,
                )]);
                let piece = &dressed(&map, None)[0];
                let triangles: Vec<_> = piece
                    .triangles()
                    .chain(piece.dressing.patch.triangles())
                    .collect();
                assert!((1..60_000).contains(&triangles.len()), "{name}, {size:?}");
                let is_sound = |corner: &Corner| corner.at.is_finite() && corner.normal.is_finite();
                assert!(
                    triangles.as_flattened().iter().all(is_sound),
                    "{name}, {size:?}"
                );
            }
        }
    }
}
