//! Starting Bevy, and showing what the command line asked for.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::WindowResolution;

use crate::app::apart::OpenTable;
use crate::app::battle::game::BeginBattle;
use crate::app::drops::OpenFile;
use crate::app::editor::EditorRequest;
use crate::app::frame::{GoTo, Screen};
use crate::app::jobs::start_compute_pool;
use crate::app::notices::Notice;
use crate::app::platform::window_mode;
use crate::app::report::ProgramLog;
use crate::app::tools::sight::OpenDispute;
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::cli::Opening;
use crate::content::{Home, Problem, Settings};
use crate::rules::Rulebooks;

/// Gives the app the user's files, and asks for its first screen.
pub fn open(
    world: &mut World,
    home: Home,
    rulebooks: Rulebooks,
    settings: Result<Settings, Problem>,
    opening: Opening,
) {
    let settings = settings.unwrap_or_else(|problem| {
        world.write_message(Notice::failure(problem));
        Settings::default()
    });
    world.insert_resource(UserSettings::new(settings));
    world.insert_resource(UserFolder(home));
    world.insert_resource(LoadedRules::new(rulebooks));
    match opening {
        Opening::Title => {
            world.write_message(GoTo(Screen::Title));
        }
        Opening::File(path) => {
            // The title screen stays, with a notice, if the file cannot be opened.
            world.write_message(GoTo(Screen::Title));
            world.write_message(OpenFile(path));
        }
        Opening::Battle(game) => {
            world.write_message(BeginBattle::new(game));
        }
        Opening::Host(hosted) => {
            world.write_message(OpenTable::Host(hosted));
        }
        Opening::Join(joined) => {
            world.write_message(OpenTable::Join(joined));
        }
        Opening::Lab(dispute) => {
            world.write_message(OpenDispute(dispute));
        }
        Opening::Editor(map) => {
            world.write_message(EditorRequest::Show(map));
        }
    }
}

/// Bevy panics when there is no display or no driver, so that is caught here and put into words.
pub fn start_bevy(settings: &Settings) -> Result<App, String> {
    let window = Window {
        title: "Sandtable".into(),
        // A desktop matches this name with `packaging/sandtable.desktop`.
        name: Some("sandtable".into()),
        resolution: WindowResolution::new(settings.window[0].into(), settings.window[1].into()),
        mode: window_mode(settings.full_screen),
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
            custom_layer: ProgramLog::layer,
            ..default()
        });

    start_compute_pool();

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
            message if message.contains("RequestDeviceError") => {
                "the graphics driver failed to start".into()
            }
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
