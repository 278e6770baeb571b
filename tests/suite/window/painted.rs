//! A player's own triangles as Bevy's meshes and images.

use bevy::prelude::*;
use image::RgbaImage;
use sandtable::app::figures::painted::{Smoothing, meshes, repeating_image};
use sandtable::geometry::mesh::Painted;

const SMOOTHING: Smoothing = Smoothing {
    crease: 35.0,
    across_seams: true,
};

/// The normals of two triangles that are hinged on the y axis. One lies flat, and the other is
/// tilted up by so many degrees.
fn normals_of_fold(degrees: f32, is_flipped: bool) -> Vec<Vec3> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let mut tilted = [Vec3::ZERO, vec3(cos, 0.0, sin), Vec3::Y];
    if is_flipped {
        tilted.swap(1, 2);
    }
    let painted = Painted::bare([[Vec3::ZERO, Vec3::Y, Vec3::NEG_X], tilted]);
    let mesh = meshes(&painted, SMOOTHING).remove(0);
    let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).unwrap().as_float3();
    normals.unwrap().iter().copied().map(Vec3::from).collect()
}

fn tilt_at_hinge(degrees: f32, is_flipped: bool) -> f32 {
    normals_of_fold(degrees, is_flipped)[0]
        .angle_between(Vec3::Y)
        .to_degrees()
        .round()
}

#[test]
fn a_gentle_fold_is_smooth_however_its_faces_are_wound() {
    assert_eq!(tilt_at_hinge(20.0, false), 10.0);
    assert_eq!(tilt_at_hinge(20.0, true), 10.0);
}

#[test]
fn a_sharp_fold_keeps_its_edge() {
    assert_eq!(tilt_at_hinge(60.0, false), 0.0);
}

#[test]
fn an_oblong_image_has_every_level_down_to_one_pixel() {
    let image = repeating_image(RgbaImage::new(5, 2));
    assert_eq!(image.texture_descriptor.mip_level_count, 3);
    assert_eq!(image.data.unwrap().len(), 4 * (5 * 2 + 2 + 1));
}
