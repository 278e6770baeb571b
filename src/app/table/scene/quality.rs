//! The settings that Bevy itself must follow: the quality of the picture, and the window's size.

use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};

use crate::app::frame::FrameSet;
use crate::app::user::{ChangeSettings, UserSettings};
use crate::content::Quality;

/// How long a size must last before it is remembered, in seconds.
const RESIZED: f64 = 1.0;

/// Exists when the picture is drawn without a graphics card.
#[derive(Resource)]
pub struct SoftwareRenderer;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (quality, size).in_set(FrameSet::Scene));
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

/// The size that the window has, and since when, in seconds.
#[derive(Default)]
struct SeenSize {
    size: Vec2,
    since: f64,
}

/// The window follows the settings when they change, and they follow it when it is dragged.
fn size(
    settings: Res<UserSettings>,
    mut changes: MessageWriter<ChangeSettings>,
    mut screen: Single<&mut Window, With<PrimaryWindow>>,
    mut applied: Local<Option<([u16; 2], bool)>>,
    mut seen: Local<SeenSize>,
    time: Res<Time<Real>>,
) {
    let size = settings.window;
    let full = settings.full_screen;
    let wanted = (size, full);
    let now = time.elapsed_secs_f64();
    let actual = screen.size().round().to_array().map(|side| side as u16);
    if applied
        .replace(wanted)
        .is_some_and(|before| before != wanted)
    {
        screen.mode = window_mode(full);
        if !full && size != actual {
            screen.resolution.set(size[0].into(), size[1].into());
        }
    } else if seen.size != screen.size() {
        seen.size = screen.size();
        seen.since = now;
    } else if now - seen.since > RESIZED && !full && actual != size {
        // A minimised window's size is not valid, and so is not kept.
        let resized = settings.with(|settings| settings.window = actual);
        if resized.validate().is_ok() {
            changes.write(ChangeSettings(resized));
        }
    }
}

pub fn window_mode(full_screen: bool) -> WindowMode {
    if full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}
