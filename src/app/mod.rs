//! The window, as a Bevy app. Each folder uses only those that are declared before it here, and
//! `docs/window.md` describes how they fit together. None of it decides anything in a game.

// A system names everything that it touches, so long signatures and long query types are usual.
#![allow(clippy::too_many_arguments, clippy::type_complexity)]

pub mod jobs;

pub mod theme;

pub mod frame;

pub mod notices;

pub mod main_menu;

pub mod quitting;

pub mod user;

pub mod lettering;

pub mod platform;

pub mod browser;

pub mod clipboard;

pub mod sound;

pub mod figures;

pub mod table;

pub mod gallery;

pub mod help;

pub mod settings;

pub mod tools;

pub mod battle;

pub mod free_table;

pub mod setup;

pub mod load;

pub mod title;

pub mod apart;

pub mod lab;

pub mod balance;

pub mod generator;

pub mod editor;

pub mod builder;

pub mod tour;

pub mod report;

pub mod narration;

pub mod drops;

pub mod recent;

pub mod launch;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

use crate::cli::Opening;
use crate::content::{Home, Settings, report_panics};
use crate::rules::Rulebooks;

/// Every feature of the window. None of these plugins needs a renderer.
pub struct Features;

impl PluginGroup for Features {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            // The features that others build on.
            .add(frame::plugin)
            .add(notices::plugin)
            .add(quitting::plugin)
            .add(user::plugin)
            .add(browser::plugin)
            .add(table::plugin)
            .add(gallery::plugin)
            .add(tools::plugin)
            .add(battle::game::plugin)
            .add(battle::secrets::plugin)
            .add(battle::playback::plugin)
            .add(battle::input::plugin)
            .add(battle::layout::plugin)
            .add(battle::question::plugin)
            .add(battle::hand_over::plugin)
            // Any of the rest can be left out by itself.
            .add(lettering::plugin)
            .add(sound::plugin)
            .add(help::plugin)
            .add(settings::plugin)
            .add(tools::measuring::plugin)
            .add(tools::sight::plugin)
            .add(tools::who_sees::plugin)
            .add(battle::menu::plugin)
            .add(battle::undo::plugin)
            .add(battle::mission::plugin)
            .add(battle::header::plugin)
            .add(battle::director::plugin)
            .add(battle::threats::plugin)
            .add(battle::states::plugin)
            .add(battle::squads::plugin)
            .add(battle::recap::plugin)
            .add(battle::details::plugin)
            .add(battle::order_of_play::plugin)
            .add(battle::clock::plugin)
            .add(battle::rings::plugin)
            .add(battle::tool_links::plugin)
            .add(battle::movement::plugin)
            .add(battle::mines::plugin)
            .add(battle::smoke::plugin)
            .add(battle::turrets::plugin)
            .add(battle::objective::plugin)
            .add(battle::tokens::plugin)
            .add(battle::orders::plugin)
            .add(battle::dice::plugin)
            .add(battle::referee::plugin)
            .add(battle::sounds::plugin)
            .add(battle::bots::plugin)
            .add(battle::lesson::plugin)
            .add(battle::replay::plugin)
            .add(battle::victory::plugin)
            .add(battle::autosave::plugin)
            .add(free_table::plugin)
            .add(setup::plugin)
            .add(load::plugin)
            .add(title::plugin)
            .add(apart::plugin)
            .add(lab::plugin)
            .add(balance::plugin)
            .add(generator::plugin)
            .add(editor::plugin)
            .add(builder::plugin)
            .add(tour::plugin)
            .add(report::plugin)
            .add(narration::plugin)
            .add(drops::plugin)
            .add(recent::plugin)
    }
}

/// Opens the window and returns when it closes, or says why it cannot open.
pub fn run(home: Home, rulebooks: Rulebooks, opening: Opening) -> Result<(), String> {
    #[cfg(windows)]
    let has_no_console = platform::console::close_if_ours();
    let home = home.claimed();
    report_panics(home.clone());
    let outcome = build(home, rulebooks, opening).and_then(|mut app| match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the graphics driver failed".into()),
    });
    outcome.inspect_err(|_cause| {
        #[cfg(windows)]
        if has_no_console {
            platform::console::show_failure(_cause);
        }
    })
}

/// The whole app, ready to run.
pub fn build(home: Home, rulebooks: Rulebooks, opening: Opening) -> Result<App, String> {
    let settings = Settings::open(&home);
    let mut app = launch::start_bevy(&settings.clone().unwrap_or_default())?;
    app.add_plugins((Features, frame::desktop::plugin, table::scene::plugin))
        .add_plugins((platform::plugin, browser::system::plugin))
        .insert_resource(apart::WholeNetwork);
    launch::open(app.world_mut(), home, rulebooks, settings, opening);
    Ok(app)
}

/// The app with no window and no renderer. Its caller supplies an egui context to
/// [`frame::draw_panels`], and says what is under the pointer.
pub fn build_headless(
    features: PluginGroupBuilder,
    home: Home,
    rulebooks: Rulebooks,
    opening: Opening,
) -> App {
    let settings = Settings::open(&home);
    jobs::start_compute_pool();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, features));
    launch::open(app.world_mut(), home, rulebooks, settings, opening);
    app
}
