//! The actions on offer, as buttons, and a hand of cards.

use bevy::prelude::*;
use bevy_egui::egui::style::ScrollStyle;
use bevy_egui::egui::{
    Align2, Color32, Frame, Label, Panel, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::HoveredChoice;
use super::prompt::Prompt;
use crate::app::battle::game::in_battle;
use crate::app::battle::input::{Controls, PlayerInput};
use crate::app::battle::secrets::{Audience, BattleView};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::TableArea;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP};
use crate::engine::{Input, Offer, Question, Tone};

const HEIGHT: f32 = 62.0;
const CARD: Vec2 = vec2(150.0, 150.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            show_menu.in_set(UiSet::Between),
            show_hand.in_set(UiSet::Floating),
        )
            .run_if(in_battle),
    );
}

fn show_menu(
    mut root: ResMut<RootUi>,
    prompt: Res<Prompt>,
    mut hovered: ResMut<HoveredChoice>,
    mut controls: Controls,
) {
    if prompt.has_menu {
        widgets::side(Panel::bottom("menu"), HEIGHT).show(&mut root, |ui| {
            menu(ui, &prompt, &mut hovered, &mut controls)
        });
    }
}

fn menu(ui: &mut Ui, prompt: &Prompt, hovered: &mut HoveredChoice, controls: &mut Controls) {
    let Some(question) = prompt
        .asked()
        .filter(|question| question.input != Input::Hand)
    else {
        return;
    };
    ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 0.0);
    // A long menu shows that there is more of it, and the wheel gets there.
    ui.style_mut().always_scroll_the_only_direction = true;
    ui.spacing_mut().scroll = ScrollStyle::thin();
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, offer) in question.menu.iter().enumerate() {
                let button = tile(ui, prompt, question, index, hovered, controls, |ui| {
                    ui.add(
                        Label::new(small(format!("{} {}", theme::icon(offer.icon), offer.name)))
                            .extend(),
                    );
                    let cost = if offer.cost.is_empty() {
                        " "
                    } else {
                        &offer.cost
                    };
                    ui.add(Label::new(quiet(cost)).extend());
                });
                button.on_hover_ui(|ui| details(ui, offer));
            }
        });
    });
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
    widgets::floating(
        &ui,
        "hand",
        Align2::CENTER_BOTTOM,
        table.center_bottom() - vec2(0.0, 5.0 * GAP),
        |ui| {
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
        },
    );
}

fn details(ui: &mut Ui, offer: &Offer) {
    ui.label(small(&offer.text));
    if let Err(why) = &offer.choices {
        ui.label(small(format!("Not now: {why}.")).color(theme::ink(Tone::Caution)));
    }
}

fn frame(fill: Color32, outline: Color32) -> Frame {
    Frame::new()
        .fill(fill)
        .stroke(Stroke::new(1.0, outline))
        .corner_radius(5)
        .inner_margin(vec2(GAP, 3.0))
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
