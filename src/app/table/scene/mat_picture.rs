//! A photo or a map card that is laid on the mat.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::app::figures::to_world;
use crate::app::frame::FrameSet;
use crate::app::table::{MatPicture, Overlay, TableView, glass};
use crate::geometry::DVec2;
use crate::import::Photo;

#[derive(Component)]
struct TracedPicture(Arc<Photo>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    overlay: Res<Overlay>,
    table: Res<TableView>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut laid: Query<(
        Entity,
        &TracedPicture,
        &MeshMaterial3d<StandardMaterial>,
        &mut Transform,
    )>,
) {
    let wanted = overlay
        .mat_picture
        .as_ref()
        .map(|MatPicture { photo, opacity }| (photo, *opacity))
        .zip(table.shown().map(|view| view.map.terrain.size()));
    let place = |size: DVec2| {
        Transform::from_translation(to_world((size / 2.0).extend(0.01))).with_scale(Vec3::new(
            size.x as f32,
            1.0,
            size.y as f32,
        ))
    };
    for (entity, TracedPicture(shown), material, mut transform) in &mut laid {
        let Some(((_, opacity), size)) =
            wanted.filter(|&((photo, _), _)| Arc::ptr_eq(photo, shown))
        else {
            return commands.entity(entity).despawn();
        };
        transform.set_if_neq(place(size));
        if materials
            .get(material)
            .is_some_and(|material| material.base_color.alpha() != opacity)
            && let Some(mut material) = materials.get_mut(material)
        {
            material.base_color.set_alpha(opacity);
        }
    }

    let Some(((photo, opacity), size)) = wanted.filter(|_| laid.is_empty()) else {
        return;
    };
    let [width, height] = photo.size().map(|side| side as u32);
    let pixels = photo
        .pixels()
        .chunks(3)
        .flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255])
        .collect();
    let extent = Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        extent,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    // The picture is drawn before everything else that is see-through.
    let material = StandardMaterial {
        base_color_texture: Some(images.add(image)),
        depth_bias: -1000.0,
        ..glass(Color::WHITE.with_alpha(opacity))
    };
    let mesh = Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(0.5))));
    commands.spawn((
        TracedPicture(photo.clone()),
        mesh,
        MeshMaterial3d(materials.add(material)),
        place(size),
        NotShadowCaster,
    ));
}
