//! The settings that Bevy itself must follow: the quality of the picture, and the window's size.

use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};

use crate::app::frame::{Stage, Window};
use crate::content::Quality;

/// How long a size must last before it is remembered, in seconds.
const RESIZED: f64 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (quality, size).in_set(Stage::Sync));
}

fn quality(
    mut commands: Commands,
    mut window: ResMut<Window>,
    adapter: Res<RenderAdapterInfo>,
    camera: Single<Entity, With<Camera3d>>,
    mut applied: Local<Option<Quality>>,
) {
    if applied.replace(window.settings.quality) == Some(window.settings.quality) {
        return;
    }
    // Bevy does not pass wgpu's name for the kind of device on.
    window.table.software = format!("{:?}", adapter.device_type) == "Cpu";
    let (samples, filter, size) = match window.settings.quality {
        Quality::Automatic if !window.table.software => HIGH,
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
    mut shell: ResMut<Window>,
    mut screen: Single<&mut bevy::window::Window, With<PrimaryWindow>>,
    mut applied: Local<Option<([u16; 2], bool)>>,
    mut seen: Local<SeenSize>,
    time: Res<Time<Real>>,
) {
    let size = shell.settings.window;
    let full = shell.settings.full_screen;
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
        shell.remember_window(actual);
    }
}

pub fn window_mode(full_screen: bool) -> WindowMode {
    if full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}
