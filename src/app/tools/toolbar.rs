//! The row of buttons along the bottom of the table. Features offer their own buttons in each pass.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, Pos2, Ui, WidgetInfo, WidgetType, vec2};

use super::in_hand::has_tools;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::TableArea;
use crate::app::theme::GAP;
use crate::app::theme::widgets::{self, quiet, toggle};

/// The places on the toolbar, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolbarSlot {
    Measure,
    Sight,
    WhoSees,
    Referee,
    Detail,
    View,
    Pins,
}

pub struct ToolButton {
    pub icon: &'static str,
    pub word: &'static str,
    pub hint: String,
    pub is_lit: bool,
}

struct Offered {
    slot: ToolbarSlot,
    button: ToolButton,
    on_click: Box<dyn FnOnce(&mut Commands) + Send + Sync>,
}

#[derive(Resource, Default)]
pub struct Toolbar {
    offered: Vec<Offered>,
}

impl Toolbar {
    /// Adds a button for this pass. A click on it writes `message`.
    pub fn offer(&mut self, slot: ToolbarSlot, button: ToolButton, message: impl Message) {
        let on_click = Box::new(move |commands: &mut Commands| {
            commands.write_message(message);
        });
        self.offered.push(Offered {
            slot,
            button,
            on_click,
        });
    }
}

/// The steps of [`UiSet::Floating`] before and after the toolbar is shown. They run only on a
/// screen that has tools.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ToolbarSet {
    Offer,
    /// Shows an [`options_row`].
    Options,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toolbar>()
        .configure_sets(
            Panels,
            (ToolbarSet::Offer, ToolbarSet::Options)
                .chain()
                .run_if(has_tools)
                .in_set(UiSet::Floating),
        )
        .add_systems(
            Panels,
            show.run_if(has_tools)
                .after(ToolbarSet::Offer)
                .before(ToolbarSet::Options)
                .in_set(UiSet::Floating),
        );
}

fn foot(area: &TableArea) -> Pos2 {
    area.middle().center_bottom() - vec2(0.0, GAP / 2.0)
}

fn show(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    mut toolbar: ResMut<Toolbar>,
    mut commands: Commands,
) {
    toolbar.offered.sort_by_key(|offered| offered.slot);
    widgets::floating(&ui, "tools", Align2::CENTER_BOTTOM, foot(&area), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for offered in toolbar.offered.drain(..) {
                if show_button(ui, offered.slot, offered.button) {
                    (offered.on_click)(&mut commands);
                }
            }
        });
    });
}

/// Returns whether it was clicked. The buttons for the view are only icons, to spare the table.
fn show_button(ui: &mut Ui, slot: ToolbarSlot, button: ToolButton) -> bool {
    let response = if slot == ToolbarSlot::View {
        let response = toggle(ui, button.icon, button.is_lit);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, button.word));
        response.on_hover_text(format!("{}: {}", button.word, button.hint))
    } else {
        let label = format!("{} {}", button.icon, button.word);
        toggle(ui, label, button.is_lit).on_hover_text(button.hint)
    };
    response.clicked()
}

/// A row above the toolbar, for what goes with the tool in hand.
pub fn options_row(ui: &Ui, area: &TableArea, name: &str, contents: impl FnOnce(&mut Ui)) {
    let at = foot(area) - vec2(0.0, 4.5 * GAP);
    widgets::floating(ui, name, Align2::CENTER_BOTTOM, at, |ui| {
        ui.spacing_mut().interact_size.y = 3.0 * GAP;
        ui.horizontal(contents);
    });
}

/// Words in an [`options_row`] that say how the tool is used.
pub fn usage_hint(ui: &mut Ui, words: &str) {
    ui.add(Label::new(quiet(words)).extend());
}
