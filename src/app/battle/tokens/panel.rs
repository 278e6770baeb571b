//! The secret form: a row for each unit, with its tokens as buttons.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Margin, Panel, ScrollArea, Ui, vec2};

use super::TokenPicks;
use crate::app::battle::game::in_battle;
use crate::app::battle::input::Controls;
use crate::app::battle::layout::LeftPanel;
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart, accept_button};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::TablePointer;
use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::theme::{self, GAP};
use crate::engine::{Form, Input, PieceId, View};

/// The usual height of a row that tells its token's effect.
const FULL_ROW: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            show_buttons.in_set(PromptBarPart::Answers),
            show_form.run_if(in_battle).in_set(UiSet::LeftInstead),
        ),
    );
}

fn show_buttons(
    mut bar: ResMut<PromptBar>,
    prompt: Res<Prompt>,
    mut picks: ResMut<TokenPicks>,
    mut controls: Controls,
) {
    let Some(Input::Form(form)) = prompt.input() else {
        return;
    };
    let Some(ui) = bar.take_answers() else { return };
    accept_button(ui, "Done", &mut controls);
    if form.rows.iter().any(|row| row.previous.is_some())
        && widgets::button(ui, "Same as last round").clicked()
    {
        picks.options = form
            .rows
            .iter()
            .map(|row| row.previous.unwrap_or(row.suggested))
            .collect();
    }
}

fn show_form(
    mut root: ResMut<RootUi>,
    mut left: ResMut<LeftPanel>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    pointer: Res<TablePointer>,
    mut picks: ResMut<TokenPicks>,
    mut controls: Controls,
) {
    let Some(Input::Form(form)) = prompt.asked().map(|question| &question.input) else {
        return;
    };
    left.is_taken = true;
    widgets::side(Panel::left("tokens"), 280.0).show(&mut root, |ui| {
        rows(
            ui,
            &view,
            form,
            &mut picks,
            pointer.hovered_piece(),
            &mut controls,
        )
    });
}

fn rows(
    ui: &mut Ui,
    view: &View,
    form: &Form,
    picks: &mut TokenPicks,
    hovered: Option<PieceId>,
    controls: &mut Controls,
) {
    widgets::caption(ui, "Your tokens");
    // In a long list, a token's effect is told only under the pointer.
    let tells_effects = form.rows.len() as f32 * FULL_ROW <= ui.available_height();
    if !tells_effects {
        ui.spacing_mut().item_spacing.y = 2.0;
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, (row, picked)) in form.rows.iter().zip(&mut picks.options).enumerate() {
            let Some(piece) = view.piece(row.piece) else {
                continue;
            };
            let fill = if hovered == Some(piece.id) {
                theme::BACKDROP.lerp_to_gamma(theme::HOVERED, 0.3)
            } else {
                theme::BACKDROP
            };
            let picked_by_keys = picks.row == Some(index);
            let frame = Frame::new()
                .fill(fill)
                .stroke((1.0, if picked_by_keys { theme::ACCENT } else { fill }));
            let frame = frame
                .corner_radius(4)
                .inner_margin(Margin::symmetric(5, 3))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing = vec2(GAP / 2.0, GAP / 2.0);
                    ui.horizontal(|ui| {
                        widgets::badge(ui, piece.owner, piece.badge.as_deref());
                        ui.label(strong(&piece.name));
                    });
                    let mut effect = row
                        .options
                        .get(usize::from(*picked))
                        .map_or("", |(_, _, text)| text);
                    ui.horizontal_wrapped(|ui| {
                        for (option, (icon, name, text)) in (0..).zip(&row.options) {
                            let label = format!("{} {name}", theme::icon(*icon));
                            let button = ui
                                .add_enabled(
                                    !row.spent.contains(&option),
                                    widgets::switch(label, option == *picked),
                                )
                                .on_disabled_hover_text("It is used up.");
                            if button.on_hover_text(text).clicked() {
                                effect = text;
                                *picked = option;
                            }
                        }
                    });
                    if tells_effects {
                        ui.label(quiet(effect));
                    }
                });
            if picked_by_keys && ui.input(|input| !input.keys_down.is_empty()) {
                frame.response.scroll_to_me(None);
            }
            if frame.response.contains_pointer() {
                controls.point_at(piece.id);
            }
        }
    });
}
