//! Draws each built-in figure with its coarse mesh while it is small on the screen, and with its fine
//! one while it is large.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::figures::{Appearance, painted};
use crate::app::frame::Awake;
use crate::app::table::scene::SoftwareRenderer;
use crate::app::user::{UserFolder, UserSettings};
use crate::content::Quality;
use crate::miniature::Detail;

/// The size in pixels above which a figure is drawn finely, at low quality and at high quality.
const FINE_AT_LOW: f32 = 84.0;
const FINE_AT_HIGH: f32 = 30.0;
/// A fine figure stays fine down to this share of that size, so that it does not flicker.
const SLACK: f32 = 0.85;
/// How many fine meshes are made in one frame, so that zooming in on an army does not stall.
const MOST_MADE: usize = 2;
/// How many fine meshes are kept for models that come back. Models on the table keep their own.
const MOST_KEPT: usize = 64;

/// The mesh of a built-in figure. Its parent has the figure's appearance and place.
#[derive(Component)]
pub struct Sculpted {
    pub coarse: Handle<Mesh>,
}

pub fn swap(
    mut figures: Query<(&Sculpted, &ChildOf, &mut Mesh3d)>,
    models: Query<(&Appearance, &Transform)>,
    camera: Single<(&Camera, &GlobalTransform), With<Camera3d>>,
    settings: Res<UserSettings>,
    software: Option<Res<SoftwareRenderer>>,
    home: Res<UserFolder>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut kept: Local<HashMap<Appearance, Handle<Mesh>>>,
    mut awake: ResMut<Awake>,
) {
    let threshold = match settings.quality {
        Quality::Automatic if software.is_none() => FINE_AT_HIGH,
        Quality::High => FINE_AT_HIGH,
        Quality::Automatic | Quality::Low => FINE_AT_LOW,
    };
    let (camera, eye) = *camera;
    let mut made = 0;
    for (sculpted, child, mut mesh) in &mut figures {
        let Ok((appearance, place)) = models.get(child.parent()) else {
            continue;
        };
        let is_fine = mesh.0 != sculpted.coarse;
        let least = threshold * if is_fine { SLACK } else { 1.0 };
        let size = size_on_screen(appearance, place.translation, camera, eye);
        let is_large = size.is_some_and(|pixels| pixels > least);
        if is_large == is_fine {
            continue;
        }
        if !is_large {
            mesh.0 = sculpted.coarse.clone();
        } else if let Some(fine) = kept.get(appearance) {
            mesh.0 = fine.clone();
        } else if made < MOST_MADE {
            made += 1;
            let (triangles, _) = appearance.on_the_table(Detail::Fine, &home);
            mesh.0 = meshes.add(painted::figure(&triangles));
            if kept.len() >= MOST_KEPT {
                kept.clear();
            }
            kept.insert(appearance.clone(), mesh.0.clone());
        } else {
            awake.stay();
        }
    }
}

/// How many pixels a model's height or width spans, whichever is more. `None` if it is behind the
/// camera.
fn size_on_screen(
    appearance: &Appearance,
    feet: Vec3,
    camera: &Camera,
    eye: &GlobalTransform,
) -> Option<f32> {
    let body = appearance.body;
    let inches = body.height.max(body.shape().width()).as_inches() as f32;
    let bottom = camera.world_to_viewport(eye, feet).ok()?;
    let top = camera
        .world_to_viewport(eye, feet + eye.up() * inches)
        .ok()?;
    Some(top.distance(bottom) * camera.target_scaling_factor()?)
}
