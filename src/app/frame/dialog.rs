//! The dialog that lies over the screen. It is an entity, and the feature that opened it shows it.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use super::keyboard::{KeyboardFocus, pressed};
use super::panels::RootUi;
use super::schedule::{Panels, UiSet};
use super::screen::OnLeavingAnyScreen;
use crate::app::theme::widgets;

/// Marks the open dialog. There is at most one.
#[derive(Component)]
pub struct Dialog;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnLeavingAnyScreen, despawn_dialog)
        .add_systems(
            Panels,
            take_the_keys
                .run_if(any_with_component::<Dialog>)
                .after(UiSet::Begin)
                .before(UiSet::Dialog),
        );
}

/// Opens a dialog in place of any other.
pub fn open_dialog(commands: &mut Commands, dialog: impl Bundle) {
    close_dialog(commands);
    commands.spawn((Dialog, dialog));
}

pub fn close_dialog(commands: &mut Commands) {
    commands.queue(despawn_dialog);
}

fn despawn_dialog(world: &mut World) {
    let mut dialogs = world.query_filtered::<Entity, With<Dialog>>();
    let open: Vec<Entity> = dialogs.iter(world).collect();
    for dialog in open {
        world.despawn(dialog);
    }
}

fn take_the_keys(ui: Res<RootUi>, mut focus: ResMut<KeyboardFocus>, mut commands: Commands) {
    focus.cover();
    if pressed(&ui, Key::Escape) {
        close_dialog(&mut commands);
    }
}

/// The last row of a dialog that asks nothing. Its one button closes it, as `enter` does.
pub fn closing_row(ui: &mut Ui, label: &str, enter: bool, commands: &mut Commands) {
    ui.horizontal(|ui| {
        if widgets::primary(ui, label).clicked() || enter {
            close_dialog(commands);
        }
    });
}

/// The height that a dialog's scrolling part may have.
pub fn dialog_height(ui: &Ui) -> f32 {
    (ui.ctx().viewport_rect().height() - 200.0).max(100.0)
}

/// Buttons of which the arrow keys highlight one, and `enter` takes that. Returns the place of the
/// one that was taken.
pub fn row_of_answers(
    ui: &mut Ui,
    name: &str,
    labels: &[impl AsRef<str>],
    enter: bool,
) -> Option<usize> {
    let lit = widgets::highlight(ui, name, labels.len(), true);
    let mut taken = enter.then_some(lit);
    for (index, label) in labels.iter().enumerate() {
        let button = ui.add(widgets::answer(label.as_ref(), index == lit));
        widgets::note_highlight(&button, index == lit);
        if button.clicked() {
            taken = Some(index);
        }
    }
    taken
}
