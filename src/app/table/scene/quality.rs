//! The quality of the picture, as the settings choose it.

use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::app::frame::FrameSet;
use crate::app::user::UserSettings;
use crate::content::Quality;

/// Exists when the picture is drawn without a graphics card.
#[derive(Resource)]
pub struct SoftwareRenderer;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, quality.in_set(FrameSet::Scene));
}

fn quality(
    mut commands: Commands,
    settings: Res<UserSettings>,
    adapter: Res<RenderAdapterInfo>,
    camera: Single<Entity, With<Camera3d>>,
    mut applied: Local<Option<Quality>>,
) {
    if applied.replace(settings.quality) == Some(settings.quality) {
        return;
    }
    // Bevy does not pass wgpu's name for the kind of device on.
    let is_software = format!("{:?}", adapter.device_type) == "Cpu";
    if is_software {
        commands.insert_resource(SoftwareRenderer);
    }
    let (samples, filter, size) = match settings.quality {
        Quality::Automatic if !is_software => HIGH,
        Quality::High => HIGH,
        Quality::Automatic | Quality::Low => (Msaa::Off, ShadowFilteringMethod::Hardware2x2, 1024),
    };
    commands.entity(*camera).insert((samples, filter));
    commands.insert_resource(DirectionalLightShadowMap { size });
}

const HIGH: (Msaa, ShadowFilteringMethod, usize) =
    (Msaa::Sample4, ShadowFilteringMethod::Gaussian, 2048);
