//! The buttons and keys that change how the table is seen: the camera, the floors and the unit.

use bevy::prelude::*;

use super::in_hand::has_tools;
use super::toolbar::{ToolButton, Toolbar, ToolbarSet, ToolbarSlot};
use crate::app::frame::{Panels, Screen, UiSet};
use crate::app::table::{CameraMove, Detail, FloorCut, MoveCut, TableView, ToggleDetail};
use crate::app::theme::glyph;
use crate::app::user::{ChangeSettings, Keys, UserSettings};
use crate::content::Shortcut;
use crate::geometry::LengthUnit;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            read_keys.run_if(has_tools).in_set(UiSet::Keys),
            offer_buttons.in_set(ToolbarSet::Offer),
        ),
    );
}

fn read_keys(keys: Keys, settings: Res<UserSettings>, mut commands: Commands) {
    if keys.used(Shortcut::Unit) {
        let other = if settings.unit == LengthUnit::Inches {
            LengthUnit::Centimeters
        } else {
            LengthUnit::Inches
        };
        commands.write_message(ChangeSettings(
            settings.with(|settings| settings.unit = other),
        ));
    }
    if keys.used(Shortcut::Detail) {
        commands.write_message(ToggleDetail);
    }
    if keys.used(Shortcut::TopView) {
        commands.write_message(CameraMove::Top);
    }
    if keys.used(Shortcut::WholeTable) {
        commands.write_message(CameraMove::Overview);
    }
    if keys.used(Shortcut::CutFloor) {
        commands.write_message(MoveCut::Down);
    }
    if keys.used(Shortcut::RestoreFloor) {
        commands.write_message(MoveCut::Up);
    }
}

fn offer_buttons(
    mut toolbar: ResMut<Toolbar>,
    settings: Res<UserSettings>,
    table: Res<TableView>,
    cut: Res<FloorCut>,
    detail: Res<Detail>,
    screen: Res<State<Screen>>,
) {
    let button = |icon, word, hint, shortcut| ToolButton {
        icon,
        word,
        hint: settings.with_key(hint, shortcut),
        is_lit: false,
    };
    if *screen == Screen::Battle {
        let hint = "Show every name, ring and line of fire";
        let mut details = button(glyph::TAG, "Details", hint, Shortcut::Detail);
        details.is_lit = *detail == Detail::Full;
        toolbar.offer(ToolbarSlot::Detail, details, ToggleDetail);
    }
    let top = button(
        glyph::SQUARE_HALF,
        "Top view",
        "Look straight down, or back",
        Shortcut::TopView,
    );
    toolbar.offer(ToolbarSlot::View, top, CameraMove::Top);
    let whole = button(
        glyph::CORNERS_OUT,
        "Whole table",
        "Put the camera back",
        Shortcut::WholeTable,
    );
    toolbar.offer(ToolbarSlot::View, whole, CameraMove::Overview);

    let is_cut = cut.height().is_some();
    if table.shown().is_none_or(|view| view.map.board.is_none()) {
        let mut lower = button(
            glyph::STACK_MINUS,
            "Cut floor",
            "Cut away the top floor",
            Shortcut::CutFloor,
        );
        lower.is_lit = is_cut;
        toolbar.offer(ToolbarSlot::View, lower, MoveCut::Down);
    }
    if is_cut {
        let raise = button(
            glyph::STACK_PLUS,
            "Restore",
            "Put a floor back",
            Shortcut::RestoreFloor,
        );
        toolbar.offer(ToolbarSlot::View, raise, MoveCut::Up);
    }
}
