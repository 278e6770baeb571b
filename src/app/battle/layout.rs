//! The panels of the battle screen that several features share.

use bevy::prelude::*;
use bevy_egui::egui::{Panel, Ui, UiBuilder};

use crate::app::battle::game::in_battle;
use crate::app::frame::{Panels, RootUi, Screen, UiSet};
use crate::app::table::TableArea;
use crate::app::tools::{Tool, ToolInHand};

/// The room that the picture of the table leaves at its sides. A wider panel lies over the
/// picture's edge.
pub const SQUADS_WIDTH: f32 = 184.0;
pub const DETAILS_WIDTH: f32 = 236.0;

/// The height that the other parts of the right panel always leave to the log.
pub const LEAST_LOG: f32 = 120.0;

/// Whether a feature has shown a panel of its own on the left in this pass.
#[derive(Resource, Default)]
pub struct LeftPanel {
    pub is_taken: bool,
}

/// The panel on the right. One feature opens it, and others then add to it, each in its own
/// [`RightPanelPart`].
#[derive(Resource, Default)]
pub struct RightPanel {
    /// What is left of it.
    ui: Option<Ui>,
    /// The height that later parts have asked the first to leave them in this pass.
    reserved: f32,
}

impl RightPanel {
    pub fn open(&mut self, root: &mut Ui, panel: Panel, head: impl FnOnce(&mut Ui)) {
        let shown = panel.show(root, |ui| {
            head(ui);
            ui.new_child(
                UiBuilder::new()
                    .id_salt("rest")
                    .max_rect(ui.available_rect_before_wrap()),
            )
        });
        self.ui = Some(shown.inner);
    }

    /// Asks the part that opens the panel to leave so much more room.
    pub fn reserve(&mut self, height: f32) {
        self.reserved += height;
    }

    pub fn reserved(&self) -> f32 {
        self.reserved
    }

    pub fn ui(&mut self) -> Option<&mut Ui> {
        self.ui.as_mut()
    }
}

/// The steps of [`UiSet::Right`] in a battle, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum RightPanelPart {
    /// Opens the panel with a card for the players, if no tool has opened it.
    Announcement,
    /// Opens the panel with a piece's card and the odds, if nothing else has opened it.
    Details,
    Recap,
    Dice,
    Log,
}

pub fn plugin(app: &mut App) {
    let parts = (
        RightPanelPart::Announcement,
        RightPanelPart::Details,
        RightPanelPart::Recap,
        RightPanelPart::Dice,
        RightPanelPart::Log,
    );
    app.init_resource::<LeftPanel>()
        .init_resource::<RightPanel>()
        .configure_sets(
            Panels,
            parts.chain().run_if(has_right_panel).in_set(UiSet::Right),
        )
        .add_systems(
            Panels,
            (
                begin_pass.in_set(UiSet::Begin),
                close_right_panel.in_set(UiSet::Between),
            )
                .run_if(in_battle),
        );
}

/// Each tool for sight has a panel of its own, which leaves room for nothing else.
fn has_right_panel(screen: Res<State<Screen>>, in_hand: Res<ToolInHand>) -> bool {
    *screen == Screen::Battle && !matches!(in_hand.get(), Some(Tool::Sight | Tool::WhoSees))
}

fn begin_pass(ui: Res<RootUi>, mut left: ResMut<LeftPanel>, mut area: ResMut<TableArea>) {
    left.is_taken = false;
    area.keep_margins(&ui, SQUADS_WIDTH, DETAILS_WIDTH);
}

fn close_right_panel(mut right: ResMut<RightPanel>) {
    *right = RightPanel::default();
}
