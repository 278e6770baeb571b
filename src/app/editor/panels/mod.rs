//! The editor's panels: what can be added on the left, and what is selected on the right.

mod bars;
mod brushes;
mod checks;
mod coat;
mod dialogs;
mod heading;
mod import;
mod inspector;
mod mission;
mod outline;
mod palette;
mod shape;
mod thumbnail;

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{Label, Panel, ScrollArea, TextStyle, TextureHandle, Ui};

use super::standing::StandingRoom;
use super::state::Editor;
use super::{InEditor, generating};
use crate::app::balance::TryInBalanceLab;
use crate::app::frame::{EditorMode, KeyboardFocus, Panels, RootUi, Screen, UiSet, reset};
use crate::app::generator::HasGenerator;
use crate::app::help::OpenHelp;
use crate::app::table::TableArea;
use crate::app::theme::{number, widgets};
use crate::app::tools::{Tool, ToolInHand};
use crate::app::user::{LoadedRules, UserSettings};
use crate::content::Kind;
use crate::editor::{Edit, Gesture};
use crate::geometry::{Length, LengthUnit, tidy};
use crate::print::Paper;
use crate::rules::Rulebooks;

/// What only the panels need to remember.
#[derive(Resource, Default)]
pub struct EditorPanels {
    tab: Tab,
    paper: Paper,
    /// The picture of each stamp, by its place in the palette and its name.
    thumbnails: HashMap<(usize, String), TextureHandle>,
    /// The picture whose corners are being marked.
    photo: Option<TextureHandle>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Add,
    Map,
    Mission,
    List,
}

const TABS_WIDTH: f32 = 236.0;
const INSPECTOR_WIDTH: f32 = 284.0;

pub(super) fn plugin(app: &mut App) {
    let editing = (
        show_bars.in_set(UiSet::Top),
        show_tabs.in_set(UiSet::Left),
        show_inspector.in_set(UiSet::Right),
    );
    app.add_message::<OpenHelp>()
        .add_message::<TryInBalanceLab>()
        .init_resource::<EditorPanels>()
        .add_systems(OnExit(Screen::Editor), reset::<EditorPanels>)
        .add_systems(
            Panels,
            (
                show_dialog.in_set(UiSet::Cards),
                show_import
                    .run_if(in_state(EditorMode::Importing))
                    .in_set(UiSet::Left),
                editing.run_if(in_state(EditorMode::Editing)),
            )
                .in_set(InEditor),
        );
}

fn show_dialog(
    ui: Res<RootUi>,
    mut panels: ResMut<EditorPanels>,
    mut editor: ResMut<Editor>,
    mut focus: ResMut<KeyboardFocus>,
    mut commands: Commands,
) {
    if gesture(&ui).is_none() {
        editor.let_go();
    }
    if dialogs::show(&ui, &mut panels, &mut editor, &mut commands) {
        focus.cover();
    }
}

fn show_import(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<Editor>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    widgets::side(Panel::left("import"), 300.0).show(&mut root, |ui| {
        import::show(ui, &mut editor, settings.unit, &mut commands)
    });
}

fn show_bars(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<Editor>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut area: ResMut<TableArea>,
    mut commands: Commands,
) {
    widgets::bar(Panel::top("editor header"), 34.0).show(&mut root, |ui| {
        bars::header(ui, &mut editor, &rules, &settings, &mut commands)
    });
    widgets::bar(Panel::bottom("editor footer"), 34.0)
        .show(&mut root, |ui| bars::footer(ui, &mut editor, settings.unit));
    area.keep_margins(&root, TABS_WIDTH, INSPECTOR_WIDTH);
}

fn show_tabs(
    mut root: ResMut<RootUi>,
    mut panels: ResMut<EditorPanels>,
    mut editor: ResMut<Editor>,
    settings: Res<UserSettings>,
    rules: Res<LoadedRules>,
    generator: Option<Res<HasGenerator>>,
    mut commands: Commands,
) {
    widgets::side(Panel::left("editor tabs"), TABS_WIDTH).show(&mut root, |ui| {
        if generator.is_some() {
            generating::button(ui, &editor, &mut commands);
        }
        tabs(
            ui,
            &mut panels,
            &mut editor,
            &rules,
            settings.unit,
            &mut commands,
        )
    });
}

fn tabs(
    ui: &mut Ui,
    panels: &mut EditorPanels,
    editor: &mut Editor,
    rulebooks: &Rulebooks,
    unit: LengthUnit,
    commands: &mut Commands,
) {
    let mut tabs = match editor.view().grid {
        Some(_) => vec![(Tab::Add, "Paint"), (Tab::Map, "The map")],
        None => vec![
            (Tab::Add, "Add"),
            (Tab::Map, "The map"),
            (Tab::List, "List"),
        ],
    };
    if editor.document.map_rules().has_missions {
        tabs.insert(2, (Tab::Mission, "Mission"));
    } else if panels.tab == Tab::Mission {
        panels.tab = Tab::Map;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        panels.tab = widgets::one_of(ui, &panels.tab, tabs).unwrap_or(panels.tab);
    });
    ui.separator();
    compact(ui);
    let scroll = ScrollArea::vertical()
        .id_salt(panels.tab as u8)
        .auto_shrink(false);
    match panels.tab {
        Tab::Add | Tab::List if editor.view().grid.is_some() => {
            scroll.show(ui, |ui| brushes::show(ui, editor));
        }
        Tab::Add => {
            scroll.show(ui, |ui| palette::show(ui, panels, editor, unit));
        }
        Tab::Map => {
            scroll.show(ui, |ui| heading::show(ui, editor, unit, commands));
        }
        Tab::Mission => {
            let rulebook = rulebooks.for_map(editor.document.map());
            let squads = rulebook.map_or(Vec::new(), |it| it.list(Kind::Squad, None));
            scroll.show(ui, |ui| mission::show(ui, editor, &squads, unit));
        }
        Tab::List => outline::show(ui, scroll, editor, commands),
    }
}

fn show_inspector(
    mut root: ResMut<RootUi>,
    in_hand: Res<ToolInHand>,
    mut room: ResMut<StandingRoom>,
    mut editor: ResMut<Editor>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    if in_hand.is(Tool::Sight) {
        return;
    }
    let unit = settings.unit;
    widgets::side(Panel::right("inspector"), INSPECTOR_WIDTH).show(&mut root, |ui| {
        compact(ui);
        if editor.view().grid.is_some() {
            return checks::show(ui, &mut editor, &rules.sight_rules, unit, &mut commands);
        }
        let checks = Panel::bottom("checks")
            .resizable(false)
            .exact_size(224.0)
            .frame(Default::default());
        checks.show(ui, |ui| {
            checks::show(ui, &mut editor, &rules.sight_rules, unit, &mut commands)
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            inspector::show(ui, &mut editor, &mut room, unit, &mut commands)
        });
    });
}

fn compact(ui: &mut Ui) {
    ui.spacing_mut().button_padding.y = 2.0;
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    ui.style_mut().drag_value_text_style = TextStyle::Small;
}

/// Says how large one of a game's usual tables is, unless its name does. `sides` are in inches.
fn table_sides(ui: &mut Ui, name: &str, sides: [f64; 2], unit: LengthUnit) {
    if !name.contains(|letter: char| letter.is_ascii_digit()) {
        let [width, depth] = sides.map(|side| unit.show_to(Length::from_inches(side), 1));
        ui.add(Label::new(widgets::quiet(format!("{width} × {depth}"))).extend());
    }
}

/// Names the columns of a grid's next row, whose first cell is its label.
fn axes<const COUNT: usize>(ui: &mut Ui, names: [&str; COUNT]) {
    ui.label("");
    for name in names {
        ui.label(widgets::quiet(name));
    }
    ui.end_row();
}

/// The widget that is being dragged or typed in. All of its edits are undone as one step.
pub fn gesture(ui: &Ui) -> Option<Gesture> {
    ui.ctx()
        .dragged_id()
        .or_else(|| ui.memory(|memory| memory.focused()))
        .map(|id| Gesture(id.value()))
}

/// Applies an edit from a form. If the map cannot take a number that was typed, its field keeps it
/// and says why.
fn edit_by_form(ui: &Ui, editor: &mut Editor, edit: Edit) {
    editor.edit(edit, gesture(ui));
    if let Some(reason) = &editor.refusal {
        number::refuse(ui.ctx(), reason);
    }
}

/// The unit that a map's numbers are in, and the one that the player reads.
#[derive(Clone, Copy)]
struct Units {
    stored: LengthUnit,
    shown: LengthUnit,
}

impl Units {
    /// A field for one of the map's numbers, which stays exactly as it is unless it is changed.
    fn field(
        self,
        ui: &mut Ui,
        label: &str,
        number: &mut f64,
        inches: std::ops::RangeInclusive<f64>,
    ) -> bool {
        let mut length: Length = self.stored.length(*number);
        number::length(ui, label, &mut length, inches, self.shown).on_hover_text(label);
        let changed = length != self.stored.length(*number);
        if changed {
            *number = tidy(self.stored.number(length));
        }
        changed
    }
}
