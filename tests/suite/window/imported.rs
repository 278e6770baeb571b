//! The entities and assets of imported terrain, and pointing at it.

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use image::{ImageFormat, RgbaImage};
use sandtable::app::figures::painted::area_vector;
use sandtable::app::notices::Notice;
use sandtable::app::table::scene::paint::Paint;
use sandtable::app::table::scene::terrain;
use sandtable::app::table::{FloorCut, TableView};
use sandtable::content::Piece;
use sandtable::engine::View;
use sandtable::geometry::DVec3;
use sandtable::geometry::mesh::{Painted, SharedMesh, Texture};

use crate::shapes::{self, boxed_to, cuboid, piece, sheet, table};

fn scene() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), terrain::plugin))
        .init_asset::<Mesh>()
        .init_asset::<Image>()
        .init_asset::<Paint>()
        .init_resource::<FloorCut>()
        .add_message::<Notice>();
    app
}

fn lay_out(app: &mut App, pieces: Vec<Piece>) {
    let view = View::of_table(Arc::new(table(pieces)), Vec::new(), Vec::new(), default());
    app.insert_resource(TableView::of(view)).update();
}

fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::new(8, 8)
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn textured(height: f32, png: &[u8]) -> SharedMesh {
    let triangles = cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, height]);
    let mut painted = Painted::bare(triangles.clone());
    painted.parts[0].material.texture = Some(Texture(png.into()));
    SharedMesh::new(&painted, shapes::mesh(triangles).blocks().to_vec()).unwrap()
}

fn meshes_in_use(app: &mut App) -> HashSet<AssetId<Mesh>> {
    let mut parts = app.world_mut().query::<&Mesh3d>();
    parts.iter(app.world()).map(|mesh| mesh.id()).collect()
}

fn count<A: Asset>(app: &App) -> usize {
    app.world().resource::<Assets<A>>().len()
}

#[test]
fn copies_share_their_meshes_and_textures_which_are_freed_with_the_last() {
    let [low, tall] = [1.0, 2.0].map(|height| textured(height, &png()));
    let row = |y| {
        vec![
            piece(&low, 5.0, y),
            piece(&low, 10.0, y),
            piece(&tall, 15.0, y),
        ]
    };
    let mut app = scene();
    lay_out(&mut app, row(5.0));
    let before = meshes_in_use(&mut app);
    assert_eq!((before.len(), count::<Image>(&app)), (2, 1));

    lay_out(&mut app, row(9.0));
    assert_eq!(meshes_in_use(&mut app), before, "moving makes nothing anew");

    lay_out(&mut app, Vec::new());
    for _ in 0..3 {
        app.update();
    }
    assert_eq!((count::<Mesh>(&app), count::<Image>(&app)), (0, 0));
}

#[test]
fn a_pieces_collider_is_the_very_mesh_that_sight_uses() {
    let mesh = shapes::mesh(shapes::dome());
    let mut app = scene();
    lay_out(&mut app, vec![piece(&mesh, 5.0, 5.0)]);
    let mut colliders = app.world_mut().query::<&Collider>();
    let collider = colliders.single(app.world()).unwrap();
    assert!(Arc::ptr_eq(&collider.raw.0, &mesh.collider().0));
}

#[test]
fn a_texture_that_cannot_be_decoded_is_reported_and_the_piece_is_still_drawn() {
    let whole = png();
    let cut_off = &whole[..whole.len() - 24];
    let mut app = scene();
    lay_out(&mut app, vec![piece(&textured(1.0, cut_off), 5.0, 5.0)]);
    assert_eq!(meshes_in_use(&mut app).len(), 1);
    let mut notices = app.world_mut().resource_mut::<Messages<Notice>>();
    assert!(
        notices
            .drain()
            .any(|notice| notice.text.contains("without one of its textures"))
    );
}

#[test]
fn a_cut_leaves_exactly_what_is_under_it() {
    let left = Painted::bare(sheet(4.0, 2.0)).below(0.5);
    let areas = left
        .triangles()
        .map(|triangle| area_vector(&left, triangle).length() / 2.0);
    assert!((areas.sum::<f32>() - 4.0 * 0.5).abs() < 1e-5);
}

#[test]
fn the_pointer_goes_from_the_surface_to_the_blocks_and_a_line_goes_back() {
    // The surface is at 1" and 1" from the middle. The block reaches 1.1" up and 1.2" out.
    let mut triangles = cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, 1.0]);
    triangles.extend(sheet(2.4, 2.0));
    let map = table(vec![piece(&boxed_to(triangles, 0.55), 10.0, 10.0)]);
    let terrain = &map.terrain;

    let on_surface = DVec3::new(10.0, 10.5, 1.0);
    let on_block = terrain.onto_blocks(on_surface, DVec3::Z);
    assert!(on_block.abs_diff_eq(on_surface.with_z(1.1), 1e-3));
    assert!(terrain.onto_meshes(on_block).abs_diff_eq(on_surface, 1e-3));

    let by_wall = terrain.onto_blocks(DVec3::new(11.0, 10.5, 0.5), DVec3::X);
    assert!((11.2..11.25).contains(&by_wall.x) && by_wall.z == 0.5);
    let in_the_air = on_surface.with_z(1.2);
    assert_eq!(terrain.onto_meshes(in_the_air), in_the_air);
}

#[test]
fn a_tint_follows_the_surface_between_its_corners() {
    // A ridge along y, 0.1" high, on a slab. Its block has a flat top.
    let slope = |x: f32| {
        let corners = [
            (x, -1.0, 1.0),
            (x, 1.0, 1.0),
            (0.0, 1.0, 1.1),
            (0.0, -1.0, 1.1),
        ];
        shapes::quad(corners.map(Vec3::from)).to_vec()
    };
    let slab = cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, 1.0]);
    let ridge = shapes::mesh([slab, slope(-0.25), slope(0.25)].concat());
    let map = table(vec![piece(&ridge, 10.0, 10.0)]);

    let across = [(9.75, 10.0), (10.25, 10.0), (10.25, 10.5)];
    let pieces = map
        .terrain
        .lay_on_meshes(across.map(|(x, y)| DVec3::new(x, y, 1.1)));
    assert_eq!(pieces.len(), 4);
    for corner in pieces.as_flattened() {
        let surface = 1.1 - 0.4 * (corner.x - 10.0).abs();
        assert!((corner.z - surface).abs() < 1e-3, "{corner}");
    }
}
