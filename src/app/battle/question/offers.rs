//! The actions on offer, as buttons, and a hand of cards.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, Frame, Label, Pos2, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::HoveredChoice;
use super::prompt::Prompt;
use crate::app::battle::game::in_battle;
use crate::app::battle::input::{Controls, PlayerInput};
use crate::app::battle::secrets::{Audience, BattleView};
use crate::app::figures::{Appearance, show_card};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::TableArea;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, SMALL};
use crate::app::tools::ToolInHand;
use crate::app::user::UserFolder;
use crate::content::Home;
use crate::engine::{Input, Offer, Question, Tone};

const CARD: Vec2 = vec2(150.0, 120.0);
/// The width of the card that shows while an offer of a piece is pointed at.
const NEWCOMER_WIDTH: f32 = 236.0;
/// What a tile's frame and the gap beside it add to the width of its words.
const TILE_PADDING: f32 = 2.5 * GAP + 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (show_menu, show_hand)
            .run_if(in_battle)
            .in_set(UiSet::Floating),
    );
}

/// Where the menu and the hand stand: over the foot of the table, above the toolbar.
fn foot(area: &TableArea) -> Pos2 {
    area.middle().center_bottom() - vec2(0.0, 5.0 * GAP)
}

/// The menu floats over the table, so it takes no room while there is none, and the table holds
/// still. It makes way for the options of a tool.
fn show_menu(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    prompt: Res<Prompt>,
    in_hand: Res<ToolInHand>,
    home: Res<UserFolder>,
    mut hovered: ResMut<HoveredChoice>,
    mut controls: Controls,
) {
    let Some(question) = prompt.asked() else {
        return;
    };
    // A hand has its own cards, and terrain is picked on the table, which its menu would cover.
    let is_picked_elsewhere = matches!(question.input, Input::Hand | Input::Terrain);
    if question.menu.is_empty() || is_picked_elsewhere || !in_hand.is_empty() {
        return;
    }
    let widths: Vec<f32> = question
        .menu
        .iter()
        .map(|offer| tile_width(&ui, offer))
        .collect();
    let per_row = tiles_per_row(&widths, area.middle().width() - 2.0 * GAP);
    let offers: Vec<(usize, &Offer)> = question.menu.iter().enumerate().collect();
    widgets::floating(&ui, "offers", Align2::CENTER_BOTTOM, foot(&area), |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP / 2.0);
        for row in offers.chunks(per_row) {
            ui.horizontal_top(|ui| {
                for &(index, offer) in row {
                    let words = |ui: &mut Ui| face(ui, offer);
                    tile(
                        ui,
                        &prompt,
                        question,
                        index,
                        &mut hovered,
                        &mut controls,
                        words,
                    )
                    .on_hover_ui(|ui| tooltip(ui, offer, &home));
                }
            });
        }
    });
}

fn heading(offer: &Offer) -> String {
    format!("{} {}", theme::icon(offer.icon), offer.name)
}

fn tile_width(ui: &Ui, offer: &Offer) -> f32 {
    let width = |words: String| {
        let font = theme::regular(SMALL);
        ui.painter()
            .layout_no_wrap(words, font, theme::TEXT)
            .size()
            .x
    };
    width(heading(offer)).max(width(offer.cost.clone())) + TILE_PADDING
}

/// How many tiles go in a row, for the fewest rows of equal length that fit the room.
fn tiles_per_row(widths: &[f32], room: f32) -> usize {
    let fits = |&per_row: &usize| {
        widths
            .chunks(per_row)
            .all(|row| row.iter().sum::<f32>() <= room)
    };
    let mut lengths = (1..=widths.len()).map(|rows| widths.len().div_ceil(rows));
    lengths.find(fits).unwrap_or(1)
}

fn face(ui: &mut Ui, offer: &Offer) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add(Label::new(small(heading(offer))).extend());
    let cost = if offer.cost.is_empty() {
        " "
    } else {
        &offer.cost
    };
    let colour = if offer.choices.is_ok() {
        theme::ACCENT
    } else {
        theme::QUIET
    };
    ui.add(Label::new(quiet(cost).color(colour)).extend());
}

fn tooltip(ui: &mut Ui, offer: &Offer, home: &Home) {
    let Some(piece) = &offer.newcomer else {
        return details(ui, offer);
    };
    ui.set_width(NEWCOMER_WIDTH);
    show_card(
        ui,
        &piece.name,
        Appearance::of_piece(piece),
        &piece.sheet,
        home,
    );
    refusal(ui, offer);
}

/// The hand that is being chosen from, or else one that is being peeked at, over the foot of the
/// table.
fn show_hand(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    prompt: Res<Prompt>,
    audience: Res<Audience>,
    view: Res<BattleView>,
    mut hovered: ResMut<HoveredChoice>,
    mut controls: Controls,
) {
    let table = area.middle();
    let choosing = prompt
        .asked()
        .filter(|question| question.input == Input::Hand);
    let peeked = audience
        .peeking()
        .map_or(&[][..], |player| &view.hand(player).cards);
    let count = choosing.map_or(peeked.len(), |question| question.menu.len());
    if count == 0 {
        return;
    }
    let size = vec2(
        ((table.width() - 2.0 * GAP) / count as f32 - 2.5 * GAP).clamp(96.0, CARD.x),
        CARD.y,
    );
    let sized = |ui: &mut Ui| {
        ui.set_width(size.x);
        ui.set_min_height(size.y);
    };
    widgets::floating(&ui, "hand", Align2::CENTER_BOTTOM, foot(&area), |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP / 2.0);
        let cards = |ui: &mut Ui| match choosing {
            Some(question) => {
                for (index, offer) in question.menu.iter().enumerate() {
                    tile(
                        ui,
                        &prompt,
                        question,
                        index,
                        &mut hovered,
                        &mut controls,
                        |ui| {
                            sized(ui);
                            ui.label(strong(&offer.name));
                            ui.label(
                                small(format!("{} {}", theme::icon(offer.icon), offer.cost))
                                    .color(theme::ACCENT),
                            );
                            details(ui, offer);
                        },
                    );
                }
            }
            None => {
                for card in peeked {
                    frame(theme::RAISED, theme::HOVERED).show(ui, |ui| {
                        ui.vertical(|ui| {
                            sized(ui);
                            ui.label(strong(&card.word));
                            ui.label(small(&card.meaning));
                        })
                    });
                }
            }
        };
        ui.set_max_width(table.width() - 2.0 * GAP);
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal_top(cards));
    });
}

fn details(ui: &mut Ui, offer: &Offer) {
    ui.label(small(&offer.text));
    refusal(ui, offer);
}

fn refusal(ui: &mut Ui, offer: &Offer) {
    if let Err(why) = &offer.choices {
        ui.label(small(format!("Not now: {why}.")).color(theme::ink(Tone::Caution)));
    }
}

fn frame(fill: Color32, outline: Color32) -> Frame {
    Frame::new()
        .fill(fill)
        .stroke(Stroke::new(1.0, outline))
        .corner_radius(5)
        .inner_margin(vec2(GAP, 1.0))
}

/// The button for one offer. Pointing at it previews its best use, and a click takes it up.
fn tile(
    ui: &mut Ui,
    prompt: &Prompt,
    question: &Question,
    index: usize,
    hovered: &mut HoveredChoice,
    controls: &mut Controls,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let offer = &question.menu[index];
    let ways = offer.choices.as_deref().unwrap_or_default();
    let armed = ways.contains(&prompt.highlighted);
    let scope = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::CLICK), |ui| {
        let fill = match ways {
            [] => theme::BACKDROP,
            _ if armed || ui.response().hovered() => theme::HOVERED,
            _ => theme::RAISED,
        };
        ui.visuals_mut().override_text_color = ways.is_empty().then_some(theme::QUIET);
        frame(fill, if armed { theme::ACCENT } else { fill }).show(ui, |ui| ui.vertical(contents));
    });
    let response = scope.response;
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &offer.name));
    widgets::describe(&response, &offer.name);
    if response.hovered() {
        hovered.index = if armed {
            Some(prompt.highlighted)
        } else {
            ways.first().copied()
        };
    }
    if response.clicked() {
        controls.send(PlayerInput::Offer(index));
    }
    response
}
