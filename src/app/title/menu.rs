//! The menu of the title screen.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Panel, RichText, Ui, vec2};

use super::Unfinished;
use super::file_problems::problem_buttons;
use crate::app::battle::lesson::StartLesson;
use crate::app::frame::{
    GoTo, KeyboardFocus, Panels, RequestSet, Requests, RootUi, Screen, UiSet, pressed,
};
use crate::app::free_table::ChooseFreeTable;
use crate::app::help::{OpenHelp, Topic};
use crate::app::load::LoadBattle;
use crate::app::quitting::AskToQuit;
use crate::app::settings::OpenSettings;
use crate::app::setup::StartBattle;
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{LoadedRules, UserFolder};
use crate::content::{Home, Kind};
use crate::engine::BattleSpec;

/// One button of the menu.
struct Entry<'a> {
    icon: &'static str,
    label: &'static str,
    /// Shown under the menu while the button is highlighted or pointed at.
    hint: &'a str,
    on_click: Box<dyn FnOnce(&mut Commands) + 'a>,
}

impl<'a> Entry<'a> {
    /// A button that writes `message`.
    fn new(icon: &'static str, label: &'static str, hint: &'a str, message: impl Message) -> Self {
        let on_click = Box::new(move |commands: &mut Commands| {
            commands.write_message(message);
        });
        Self {
            icon,
            label,
            hint,
            on_click,
        }
    }
}

/// Starts a battle of the default squads, on any map that suits them.
#[derive(Message, Clone, Copy, Debug)]
pub struct QuickBattle;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LoadBattle>()
        .add_message::<StartBattle>()
        .add_message::<StartLesson>()
        .add_message::<ChooseFreeTable>()
        .add_message::<OpenHelp>()
        .add_message::<OpenSettings>()
        .add_message::<QuickBattle>()
        .add_systems(
            Requests,
            start_quick_battle
                .run_if(on_message::<QuickBattle>)
                .in_set(RequestSet::Route),
        )
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Title)).in_set(UiSet::Left),
        );
}

fn start_quick_battle(rules: Res<LoadedRules>, mut commands: Commands) {
    let maps = rules.main().list(Kind::Map, Some(&BattleSpec::default()));
    let map = maps
        .get(rand::random_range(0..maps.len().max(1)))
        .map(|map| map.name.clone());
    commands.write_message(StartBattle {
        spec: BattleSpec {
            map,
            ..BattleSpec::default()
        },
        is_quick: true,
    });
}

fn entries<'a>(unfinished: &'a Unfinished, home: &Home) -> Vec<Entry<'a>> {
    let resume = unfinished
        .description
        .as_deref()
        .map(|battle| Entry::new(glyph::PLAY, "Continue", battle, LoadBattle(home.autosave())));
    let others = [
        Entry::new(
            glyph::LIGHTNING,
            "Quick battle",
            "Two ready squads, already deployed",
            QuickBattle,
        ),
        Entry::new(
            glyph::SWORD,
            "New battle",
            "Choose the game, the map and the squads",
            GoTo(Screen::Setup),
        ),
        Entry::new(
            glyph::GRADUATION_CAP,
            "Learn to play",
            "A guided battle of about ten minutes",
            StartLesson,
        ),
        Entry::new(
            glyph::HAND,
            "Free table",
            "Any game, with no rules enforced",
            ChooseFreeTable,
        ),
        Entry::new(
            glyph::EYE,
            "Sight lab",
            "Settle a line of sight from a real table",
            GoTo(Screen::Lab),
        ),
        Entry::new(
            glyph::MAP_TRIFOLD,
            "Map editor",
            "Lay out a table, bring your own terrain, print the card",
            GoTo(Screen::Editor),
        ),
        Entry::new(
            glyph::CARDS,
            "Squads and cards",
            "Build a squad, or enter your own cards",
            GoTo(Screen::Builder),
        ),
        Entry::new(
            glyph::FOLDER_OPEN,
            "Load",
            "Go on with a save, or watch it again",
            GoTo(Screen::Load),
        ),
        Entry::new(
            glyph::BOOK_OPEN,
            "Rules and keys",
            "The whole manual, with a search",
            OpenHelp(Topic::Rules),
        ),
        Entry::new(
            glyph::GEAR,
            "Settings",
            "Dice, speed, graphics and keys",
            OpenSettings,
        ),
        Entry::new(glyph::SIGN_OUT, "Quit", "", AskToQuit),
    ];
    resume.into_iter().chain(others).collect()
}

fn show(
    mut root: ResMut<RootUi>,
    unfinished: Res<Unfinished>,
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut commands: Commands,
) {
    let frame = widgets::panel_frame().inner_margin(4.0 * GAP);
    Panel::left("title")
        .resizable(false)
        .exact_size(340.0)
        .frame(frame)
        .show(&mut root, |ui| {
            ui.label(
                RichText::new("Sandtable")
                    .font(theme::bold(2.0 * theme::LARGE))
                    .color(theme::ACCENT),
            );
            ui.label(
                RichText::new("A table that knows the rules, and shows its working.")
                    .color(theme::QUIET),
            );
            ui.add_space(2.0 * GAP);
            buttons(
                ui,
                entries(&unfinished, &home),
                focus.is_free(),
                &mut commands,
            );
            problem_buttons(ui, &rules, &mut commands);
        });
}

fn buttons(ui: &mut Ui, entries: Vec<Entry>, keys: bool, commands: &mut Commands) {
    let lit = widgets::highlight(ui, "title", entries.len(), keys);
    // Room is left for the hint, and for the two buttons about the user's files.
    let height = ((ui.available_height() - 72.0) / entries.len() as f32 - GAP / 2.0).min(36.0);
    let mut said = entries[lit].hint;
    for (index, entry) in entries.into_iter().enumerate() {
        let label = format!("{}  {}", entry.icon, entry.label);
        let size = vec2(ui.available_width(), height);
        let button = ui.add(widgets::answer(label, index == lit).min_size(size));
        if button.clicked() || index == lit && keys && pressed(ui, Key::Enter) {
            (entry.on_click)(commands);
        }
        if button.hovered() {
            said = entry.hint;
        }
    }
    ui.add_space(GAP / 2.0);
    ui.label(quiet(said));
}
