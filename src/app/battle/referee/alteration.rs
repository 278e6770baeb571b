//! The fields that rename and resize a piece on the table.

use bevy_egui::egui::{Key, Ui};

use crate::app::theme::widgets::{self, toggle};
use crate::app::theme::{base_field, number};
use crate::engine::{PieceId, PieceTemplate, RefereeAction};
use crate::geometry::{Length, LengthUnit};

/// What has been typed for a piece. The log gets one line for it, and not one for each key.
pub struct Alteration {
    piece: PieceId,
    /// The piece as it was when the typing began.
    original: PieceTemplate,
    typed: PieceTemplate,
}

/// Shows the fields for a piece that is `now` as given, and returns the action once it is asked for.
pub fn show(
    ui: &mut Ui,
    piece: PieceId,
    now: &PieceTemplate,
    alteration: &mut Option<Alteration>,
    unit: LengthUnit,
) -> Option<RefereeAction> {
    alteration.take_if(|stale| stale.piece != piece || stale.original != *now);
    let Alteration { typed, .. } = alteration.get_or_insert_with(|| Alteration {
        piece,
        original: now.clone(),
        typed: now.clone(),
    });
    let is_entered = widgets::text(ui, "Its name", &mut typed.name, 1).lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter));
    size_fields(ui, typed, unit);
    if typed == now {
        return None;
    }

    let action = RefereeAction::Alter {
        piece,
        name: typed.name.trim().into(),
        base: typed.base,
        height: typed.height,
    };
    let buttons = ui.horizontal(|ui| {
        let is_applied = toggle(ui, "Apply the changes", true).clicked();
        if toggle(ui, "Leave it as it was", false).clicked() {
            typed.clone_from(now);
        }
        is_applied
    });
    ((is_entered || buttons.inner) && number::all_fit(ui.ctx())).then_some(action)
}

/// The fields for a piece's base and height.
pub fn size_fields(ui: &mut Ui, what: &mut PieceTemplate, unit: LengthUnit) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Base");
        let sizes = Length::from_inches(0.1)..=Length::inches(24);
        base_field::show(ui, "Base", &mut what.base, sizes, Some(unit));
    });
    ui.horizontal(|ui| {
        ui.label("Height");
        number::length(ui, "Height", &mut what.height, 0.1..=24.0, unit);
    });
}
