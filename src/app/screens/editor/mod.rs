//! The map editor's screen: what can be added on the left, what is selected on the right.

mod bars;
mod brushes;
mod checks;
mod dialogs;
mod heading;
mod import;
mod inspector;
mod keys;
mod outline;
mod palette;
mod shape;
mod table;
mod thumbnail;

use std::collections::HashMap;

use bevy_egui::egui::{Panel, Pos2, Rangef, ScrollArea, TextStyle, TextureHandle, Ui};
pub use table::over_table;

use crate::app::panels::{Out, sight};
use crate::app::shell::{Editor, Screen, Shell};
use crate::app::theme::{number, widgets};
use crate::app::tools::Tool;
use crate::editor::{Edit, Gesture};
use crate::geometry::{Length, LengthUnit, tidy};
use crate::print::Paper;

/// What only the panels need to remember.
#[derive(Default)]
pub struct EditorScreen {
    tab: Tab,
    paper: Paper,
    /// The picture of each stamp, by its place in the palette and its name.
    thumbnails: HashMap<(usize, String), TextureHandle>,
    /// The picture whose corners are being marked.
    photo: Option<TextureHandle>,
    /// Where a selection box began.
    box_from: Option<Pos2>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Add,
    Map,
    List,
}

const TABS_WIDTH: f32 = 236.0;
const INSPECTOR_WIDTH: f32 = 284.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, out: &mut Out) {
    let Screen::Editor(screen) = &mut shell.screen else {
        return;
    };
    let Some(editor) = &mut shell.editor else {
        return;
    };
    let unit = shell.settings.unit;
    if gesture(ui).is_none() {
        editor.let_go();
    }
    let asking = dialogs::show(ui, screen, editor, out);
    shell.table.has_keys &= !asking;
    if editor.importing.is_some() {
        widgets::side(Panel::left("import"), 300.0)
            .show(ui, |ui| import::show(ui, editor, unit, out));
        return;
    }

    widgets::bar(Panel::top("editor header"), 34.0).show(ui, |ui| {
        bars::header(ui, editor, &shell.rulebooks, &shell.settings, out)
    });
    widgets::bar(Panel::bottom("editor footer"), 34.0)
        .show(ui, |ui| bars::footer(ui, editor, unit));
    out.sides = Some(Rangef::new(
        ui.max_rect().left() + TABS_WIDTH,
        ui.max_rect().right() - INSPECTOR_WIDTH,
    ));
    widgets::side(Panel::left("editor tabs"), TABS_WIDTH).show(ui, |ui| {
        let tabs = match editor.view().grid {
            Some(_) => vec![(Tab::Add, "Paint"), (Tab::Map, "The map")],
            None => vec![
                (Tab::Add, "Add"),
                (Tab::Map, "The map"),
                (Tab::List, "List"),
            ],
        };
        ui.horizontal(|ui| {
            screen.tab = widgets::one_of(ui, &screen.tab, tabs).unwrap_or(screen.tab)
        });
        ui.separator();
        compact(ui);
        let scroll = ScrollArea::vertical()
            .id_salt(screen.tab as u8)
            .auto_shrink(false);
        match screen.tab {
            Tab::Add | Tab::List if editor.view().grid.is_some() => {
                scroll.show(ui, |ui| brushes::show(ui, editor));
            }
            Tab::Add => {
                scroll.show(ui, |ui| palette::show(ui, screen, editor, unit));
            }
            Tab::Map => {
                scroll.show(ui, |ui| heading::show(ui, editor, unit, out));
            }
            Tab::List => outline::show(ui, scroll, editor, out),
        }
    });
    if shell.tools.active == Some(Tool::Sight) {
        widgets::side(Panel::right("sight"), sight::WIDTH)
            .show(ui, |ui| sight::show(ui, shell, out));
    } else {
        widgets::side(Panel::right("inspector"), INSPECTOR_WIDTH).show(ui, |ui| {
            compact(ui);
            if editor.view().grid.is_some() {
                return checks::show(ui, editor, unit, out);
            }
            let checks = Panel::bottom("checks")
                .resizable(false)
                .exact_size(200.0)
                .frame(Default::default());
            checks.show(ui, |ui| checks::show(ui, editor, unit, out));
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| inspector::show(ui, editor, unit, out));
        });
    }
    if shell.table.has_keys {
        keys::press(ui, shell, out);
    }
}

fn compact(ui: &mut Ui) {
    ui.spacing_mut().button_padding.y = 2.0;
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    ui.style_mut().drag_value_text_style = TextStyle::Small;
}

/// The widget that is being dragged or typed in. All of its edits are undone as one step.
fn gesture(ui: &Ui) -> Option<Gesture> {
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
