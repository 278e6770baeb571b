//! The help dialog: the pages of `docs/`, and a search through all of them. It also holds what the
//! lessons and the tours share.

pub mod coaching;
pub mod manual;
mod pages;
mod tours;

pub use tours::{OfferedTours, StartTour};

use bevy::prelude::*;
use bevy_egui::egui::{Key, ScrollArea, TextEdit, Ui};
use pages::{HelpLine, Page};

use crate::app::frame::{
    EditorMode, FrameSet, Panels, RootUi, Screen, UiSet, close_dialog, dialog_height, open_dialog,
    pressed,
};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::table::TableView;
use crate::app::theme::GAP;
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, quiet};
use crate::app::user::{Keys, LoadedRules, UserSettings};
use crate::content::{Settings, Shortcut};
use crate::rules::Rulebooks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// The rules of the game on the table.
    Rules,
    /// The rules of the rule set of this name.
    RuleSet(&'static str),
    Playing,
    Sight,
    SightRules,
    Maps,
    Missions,
    Cards,
    Bots,
    PlayingApart,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct OpenHelp(pub Topic);

/// Asks for the dialog that makes a report.
#[derive(Message, Clone, Copy, Debug)]
pub struct ReportProblem;

/// What the help dialog is asked to show.
#[derive(Component, Clone, PartialEq)]
struct HelpQuery {
    topic: Topic,
    /// The text that is searched for.
    search: String,
}

/// The manual, and the lines of it that answer the [`HelpQuery`].
#[derive(Component)]
struct HelpText {
    pages: Vec<Page>,
    lines: Vec<HelpLine>,
}

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::BOOK_OPEN,
        "Rules and keys",
        "The whole manual, with a search",
        OpenHelp(Topic::Rules),
    )
    .add_to(app, MenuSlot::Help);
    app.add_message::<OpenHelp>()
        .add_message::<ReportProblem>()
        .add_systems(Update, (open, find_lines).chain().in_set(FrameSet::Act))
        .add_systems(
            Panels,
            (show.in_set(UiSet::Dialog), read_key.in_set(UiSet::Keys)),
        );
}

fn read_key(
    keys: Keys,
    screen: Res<State<Screen>>,
    editor: Option<Res<State<EditorMode>>>,
    mut requests: MessageWriter<OpenHelp>,
) {
    let topic = match screen.get() {
        Screen::Title | Screen::Battle => Topic::Rules,
        Screen::Lab => Topic::Sight,
        _ if editor.is_some_and(|mode| *mode == EditorMode::Editing) => Topic::Maps,
        _ => return,
    };
    if keys.used(Shortcut::Help) {
        requests.write(OpenHelp(topic));
    }
}

fn open(
    mut requests: MessageReader<OpenHelp>,
    rules: Res<LoadedRules>,
    table: Res<TableView>,
    mut commands: Commands,
) {
    let topic = match requests.read().last() {
        Some(OpenHelp(Topic::Rules)) => rules_in_play(&rules, &table),
        Some(&OpenHelp(topic)) => topic,
        None => return,
    };
    let query = HelpQuery {
        topic,
        search: String::new(),
    };
    let text = HelpText {
        pages: Page::all(&rules),
        lines: Vec::new(),
    };
    open_dialog(&mut commands, (query, text));
}

/// The page for the game on the table, or for the main rule set when there is no table.
fn rules_in_play(rules: &Rulebooks, table: &TableView) -> Topic {
    let rulebook = match table.shown() {
        Some(view) => rules.for_map(&view.map),
        None => Ok(rules.main()),
    };
    rulebook.map_or(Topic::Playing, |rulebook| Topic::RuleSet(rulebook.name()))
}

fn find_lines(dialog: Single<(&HelpQuery, &mut HelpText), Changed<HelpQuery>>) {
    let (query, mut text) = dialog.into_inner();
    let words: Vec<String> = query
        .search
        .split_whitespace()
        .map(str::to_ascii_lowercase)
        .collect();
    let pages = text
        .pages
        .iter()
        .filter(|page| page.topic == query.topic || !words.is_empty());
    text.lines = pages.flat_map(|page| page.lines(&words)).collect();
}

fn show(
    dialog: Single<(&mut HelpQuery, &HelpText)>,
    ui: Res<RootUi>,
    settings: Res<UserSettings>,
    screen: Res<State<Screen>>,
    tours: Option<Res<OfferedTours>>,
    mut commands: Commands,
) {
    let (mut query, text) = dialog.into_inner();
    // Enter is taken here, so that the search field keeps the keys.
    pressed(&ui, Key::Enter);
    let height = dialog_height(&ui);
    let mut edited = query.clone();
    widgets::modal(&ui, "help", 860.0, |ui| {
        ui.horizontal(|ui| tabs(ui, &text.pages, &mut edited));
        ScrollArea::vertical()
            .id_salt((query.topic, query.search.is_empty()))
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                changed_keys(ui, &settings);
                for line in &text.lines {
                    if line.is_heading {
                        ui.add_space(GAP);
                    }
                    ui.label(line.text.clone());
                }
                if text.lines.is_empty() {
                    ui.label("Nothing in the manual has all of those words.");
                }
            });
        ui.horizontal(|ui| {
            if widgets::button(ui, "Close").on_hover_text("Esc").clicked() {
                close_dialog(&mut commands);
            }
            if widgets::button(ui, "Report a problem").clicked() {
                commands.write_message(ReportProblem);
            }
            if let Some(tours) = &tours {
                tours.show_buttons(ui, *screen.get(), &mut commands);
            }
            search_field(ui, &mut edited.search);
        });
    });
    query.set_if_neq(edited);
}

fn tabs(ui: &mut Ui, pages: &[Page], query: &mut HelpQuery) {
    // A search covers every page, so no tab is lit during one.
    let open = query.search.is_empty().then_some(query.topic);
    let tabs = pages.iter().map(|page| (Some(page.topic), page.name));
    if let Some(Some(picked)) = widgets::one_of(ui, &open, tabs) {
        query.topic = picked;
        query.search.clear();
    }
}

fn search_field(ui: &mut Ui, search: &mut String) {
    let field = TextEdit::singleline(search)
        .hint_text("Type to search")
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    widgets::describe(&field, "Search the manual");
    field.request_focus();
}

/// Lists the keys that the player has changed, because the manual names the usual ones.
fn changed_keys(ui: &mut Ui, settings: &Settings) {
    let changed: Vec<_> = Shortcut::all()
        .filter(|&shortcut| settings.has_changed_key(shortcut))
        .map(|shortcut| settings.with_key(shortcut.words(), shortcut))
        .collect();
    if !changed.is_empty() {
        let list = changed.join(", ");
        ui.label(quiet(format!("You have changed these keys: {list}.")));
    }
}
