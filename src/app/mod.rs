//! The window. [`shell`], [`screens`], [`panels`] and [`tools`] need only egui, so tests drive them
//! without a renderer; [`table`] is the 3D table, in Bevy. None of it works out a rule.

pub mod dice;
mod figures;
pub mod frame;
mod job;
mod panels;
mod screens;
pub mod shell;
mod table;
mod theme;
pub mod tools;

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::WindowResolution;

use crate::cli::Opening;
use crate::content::{Home, Settings, report_panics};
use crate::rules::Rulebooks;
use shell::Shell;

/// Opens the window and returns when it closes, or says why it cannot open.
pub fn run(home: Home, rulebooks: Rulebooks, opening: Opening) -> Result<(), String> {
    let home = home.claimed();
    report_panics(home.clone());
    match build(Shell::new(home, rulebooks, opening))?.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the graphics driver failed".into()),
    }
}

/// The whole app, ready to run.
pub fn build(shell: Shell) -> Result<App, String> {
    let mut app = start_bevy(&shell.settings)?;
    app.insert_resource(frame::Window(shell))
        .add_plugins((frame::plugin, table::plugin));
    Ok(app)
}

/// Bevy panics when there is no display or no driver, so that is caught here and put into words.
fn start_bevy(settings: &Settings) -> Result<App, String> {
    let [min_width, min_height] = Settings::SMALLEST_WINDOW.map(f32::from);
    let window = Window {
        title: "Sandtable".into(),
        // A desktop matches this name with `packaging/sandtable.desktop`.
        name: Some("sandtable".into()),
        resolution: WindowResolution::new(settings.window[0].into(), settings.window[1].into()),
        mode: table::window_mode(settings.full_screen),
        resize_constraints: WindowResizeConstraints {
            min_width,
            min_height,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        // The close button asks to quit, like the menu, so that unsaved work is not dropped.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // Without this, a frame may lack whatever is still compiling, and an idle window draws no
        // next one.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(LogPlugin {
            level: bevy::log::Level::WARN,
            filter: "wgpu=error,winit=error,bevy_egui=error".into(),
            ..default()
        });

    job::start_compute_pool();

    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let started = catch_unwind(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    std::panic::set_hook(usual_hook);

    started.map_err(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        match message.unwrap_or_default() {
            message if message.contains("event loop") => "there is no display".into(),
            message if message.contains("GPU") => "there is no graphics driver".into(),
            message => {
                let first_line = message.lines().next().unwrap_or_default();
                format!(
                    "graphics could not start ({})",
                    first_line.trim_end_matches('.')
                )
            }
        }
    })
}
