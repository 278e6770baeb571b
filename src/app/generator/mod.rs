//! The dialog that lays out a table from the terrain that a player owns.

mod bot_check;
mod choices;
mod layouts;
mod shelf;
mod state;

pub use state::TableGenerator;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui, vec2};

use crate::app::frame::{Awake, FrameSet, Panels, RootUi, UiSet, close_dialog, open_dialog};
use crate::app::gallery::Pictures;
use crate::app::notices::report_failure;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{GAP, glyph, number};
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::content::{Map, MapFile};
use crate::editor::Stamp;

const WIDEST: f32 = 1_400.0;
const TALLEST: f32 = 720.0;
const CHOICES_WIDTH: f32 = 440.0;

/// Opens the dialog for a map, whose game, table and locked pieces it starts from.
#[derive(Message, Clone, Debug)]
pub struct OpenGenerator {
    pub map: Arc<Map>,
    /// The pieces of "My terrain".
    pub own: Vec<Stamp>,
}

/// The layout that the player has taken.
#[derive(Message, Clone, Debug)]
pub struct LayoutTaken(pub Box<MapFile>);

/// Tells other features that there is a generator to offer.
#[derive(Resource, Default)]
pub struct HasGenerator;

pub fn plugin(app: &mut App) {
    app.add_message::<OpenGenerator>()
        .add_message::<LayoutTaken>()
        .init_resource::<HasGenerator>()
        .add_systems(Update, (open, keep_up).chain().in_set(FrameSet::Act))
        .add_systems(Panels, show.in_set(UiSet::Dialog));
}

fn open(
    mut requests: MessageReader<OpenGenerator>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let Some(request) = requests.read().last() else {
        return;
    };
    let generator = rules
        .for_map(&request.map)
        .and_then(|rulebook| TableGenerator::new(request, rulebook, &home));
    let opened = generator.map(|generator| open_dialog(&mut commands, generator));
    report_failure(&mut commands, opened);
}

fn keep_up(mut generator: Single<&mut TableGenerator>, mut awake: ResMut<Awake>) {
    generator.keep_up();
    if generator.is_busy() {
        awake.poll();
    }
}

fn show(
    ui: Res<RootUi>,
    mut generator: Single<&mut TableGenerator>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    settings: Res<UserSettings>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let generator = &mut **generator;
    let window = ui.ctx().viewport_rect().size();
    let width = (window.x - 12.0 * GAP).min(WIDEST);
    let height = (window.y - 22.0 * GAP).clamp(200.0, TALLEST);
    widgets::modal(&ui, "generator", width, |ui| {
        ui.horizontal(|ui| {
            ui.label(title("Generate a table"));
            ui.label(quiet(
                "Each layout is searched for with the game's own sight, and weighed by Checks.",
            ));
        });
        ui.horizontal_top(|ui| {
            column(ui, CHOICES_WIDTH, height, |ui| {
                choices::show(ui, generator, settings.unit);
                shelf::show(ui, generator);
            });
            ui.add_space(GAP);
            column(ui, width - CHOICES_WIDTH - 2.0 * GAP, height, |ui| {
                layouts::show(ui, generator, settings.unit, &mut pictures);
            });
        });
        ui.horizontal(|ui| footer(ui, generator, &rules, &home, &mut commands));
    });
}

fn column(ui: &mut Ui, width: f32, height: f32, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(width, height);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        contents(ui);
    });
}

fn footer(
    ui: &mut Ui,
    generator: &mut TableGenerator,
    rules: &LoadedRules,
    home: &UserFolder,
    commands: &mut Commands,
) {
    const HEIGHT: f32 = 32.0;
    let has_layouts = !generator.offers.is_empty();
    let words = if has_layouts {
        "Generate others"
    } else {
        "Generate"
    };
    let generate = widgets::answer(format!("{}  {words}", glyph::SHUFFLE), !has_layouts);
    let generate = generate.min_size(vec2(CHOICES_WIDTH, HEIGHT));
    let is_ready = number::all_fit(ui.ctx()) && (has_layouts || !generator.is_generating());
    if ui.add_enabled(is_ready, generate).clicked() {
        generator.generate(rand::random_range(1..10_000), home);
    }
    ui.add_space(GAP);

    let button =
        |words: &str, is_main| widgets::answer(words, is_main).min_size(vec2(96.0, HEIGHT));
    let check = button(&format!("{}  Check by bots", glyph::SCALES), false);
    let is_unchecked = generator.chosen().is_some_and(|own| own.check.is_none());
    let check = ui.add_enabled(is_unchecked, check).on_hover_text(
        "Bots play the chosen layout many times, with the same squad on both sides.",
    );
    if check.clicked() {
        report_failure(commands, generator.check_by_bots(rules, home));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let take = ui.add_enabled(has_layouts, button("Use this layout", has_layouts));
        let take = take.on_hover_text("It replaces what is on the table. Undo brings that back.");
        if take.clicked()
            && let Some(file) = generator.taken()
        {
            commands.write_message(LayoutTaken(Box::new(file)));
            close_dialog(commands);
        }
        if ui.add(button("Cancel", false)).clicked() {
            close_dialog(commands);
        }
    });
}
