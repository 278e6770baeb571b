//! The squad that is being built.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Color32, Label, Layout, Panel, ProgressBar, ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::files::BuilderRequest;
use super::panels::faction_in_view;
use super::state::Builder;
use crate::app::figures::Appearance;
use crate::app::gallery::{Pictures, SquadTile};
use crate::app::notices::Notice;
use crate::app::setup::SetUpBattle;
use crate::app::theme::widgets::{self, quiet, small, strong, toggle};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{
    Account, Fitting, MOST_MODELS, Outfit, Pick, Player, Roster, Rulebook, SeededRng, SquadList,
    Tone,
};

const PORTRAIT: f32 = 36.0;

pub fn show(
    ui: &mut Ui,
    builder: &mut Builder,
    rulebook: &dyn Rulebook,
    pictures: &mut Pictures,
    commands: &mut Commands,
) {
    let roster = rulebook.roster();
    ui.horizontal_wrapped(|ui| files(ui, builder, rulebook, pictures, commands));
    widgets::text(ui, "The squad's name", &mut builder.squad.name, 1);
    ui.horizontal(|ui| {
        let limits = roster
            .limits()
            .into_iter()
            .map(|(name, limit)| (limit, name));
        builder.limit = widgets::one_of(ui, &builder.limit, limits).unwrap_or(builder.limit);
        theme::number::whole(ui, "The limit", &mut builder.limit, 1..=10_000, "")
            .on_hover_text("The limit");
    });
    let objections = roster.objections(&builder.squad, builder.limit);
    let accounts = roster.accounts(&builder.squad, builder.limit);
    for (index, Account { what, used, limit }) in accounts.into_iter().enumerate() {
        let unsaved = if index == 0 && builder.is_unsaved() {
            " (unsaved)"
        } else {
            ""
        };
        ui.label(strong(format!("{used} of {limit} {what}{unsaved}")));
        let fill = if used > limit {
            theme::BLOCKED
        } else {
            theme::CLEAR
        };
        ui.add(
            ProgressBar::new(used as f32 / limit.max(1) as f32)
                .fill(fill)
                .desired_height(6.0),
        );
    }
    // Objections to an empty squad are not shown, because the player has not begun.
    let objections = if builder.squad.units.is_empty() {
        Vec::new()
    } else {
        objections
    };
    for objection in &objections {
        ui.label(small(format!("{} {objection}", glyph::WARNING)).color(theme::ink(Tone::Bad)));
    }
    if !objections.is_empty() {
        ui.label(quiet(
            "Friends can still play it: choose “Allow any squad” under New battle.",
        ));
    }

    let bottom = Panel::bottom("squad tools")
        .resizable(false)
        .frame(widgets::panel_frame().inner_margin(vec2(0.0, GAP)));
    bottom.show(ui, |ui| {
        ui.horizontal_wrapped(|ui| tools(ui, builder, roster, commands));
        ui.add_space(GAP / 2.0);
        let play = widgets::answer(format!("{}  Play this squad", glyph::SWORD), true);
        let play = play.min_size(vec2(ui.available_width(), 34.0));
        if ui
            .add_enabled(!builder.squad.units.is_empty(), play)
            .clicked()
        {
            commands.write_message(SetUpBattle::Squad(builder.squad.clone()));
        }
    });
    ui.separator();
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| units(ui, builder, roster, pictures));
}

fn files(
    ui: &mut Ui,
    builder: &mut Builder,
    rulebook: &dyn Rulebook,
    pictures: &mut Pictures,
    commands: &mut Commands,
) {
    let roster = rulebook.roster();
    let empty = builder.squad.units.is_empty();
    ui.spacing_mut().item_spacing.x = 2.0;
    if toggle(ui, "New", false).clicked() {
        builder.open(SquadList::new(rulebook.name()), roster);
    }
    ui.menu_button(small("Open"), |ui| {
        ui.set_width(400.0);
        ScrollArea::vertical()
            .min_scrolled_height(480.0)
            .max_height(480.0)
            .show(ui, |ui| {
                let mut picked = None;
                for squad in roster.squads() {
                    let tile = SquadTile::of(squad, roster);
                    if tile
                        .show(ui, SquadTile::LEAST_HEIGHT, Player::One, false, pictures)
                        .clicked()
                    {
                        picked = Some(squad);
                    }
                }
                if let Some(squad) = picked {
                    builder.open(squad.clone(), roster);
                }
            });
    });
    ui.add_enabled_ui(!empty, |ui| {
        if toggle(ui, "Save", false).clicked() {
            commands.write_message(BuilderRequest::SaveSquad);
        }
        if toggle(ui, "Copy", false)
            .on_hover_text("Go on with a copy, under another name")
            .clicked()
        {
            builder.squad.name = format!("{} copy", builder.squad.name);
            builder.squad.path = None;
        }
    });
    let delete = ui
        .add_enabled_ui(builder.squad.path.is_some(), |ui| {
            toggle(ui, "Delete", false)
        })
        .inner;
    if delete.clicked() {
        commands.write_message(BuilderRequest::DeleteSquad);
    }
}

fn tools(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let fill = format!("{} Fill the rest at random", glyph::DICE_FIVE);
    if toggle(ui, fill, false).clicked() {
        let faction = faction_in_view(builder).unwrap_or_default();
        roster.fill(
            &mut builder.squad,
            &faction,
            builder.limit,
            &mut SeededRng::for_bot(rand::random(), 0),
        );
    }
    if toggle(ui, format!("{} Copy as text", glyph::COPY), false)
        .on_hover_text("For a chat")
        .clicked()
    {
        ui.ctx().copy_text(builder.squad.to_chat(roster));
        commands.write_message(Notice::plain("The squad is on the clipboard."));
    }
    if toggle(ui, format!("{} Paste a squad", glyph::CLIPBOARD), false).clicked() {
        builder.pasted = Some(String::new());
    }
}

fn units(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster, pictures: &mut Pictures) {
    if builder.squad.units.is_empty() {
        ui.label(quiet("Add cards from the gallery, or open a ready squad."));
    }
    let squad = builder.squad.clone();
    let room = builder.squad.models() < MOST_MODELS;
    let mut place = 0;
    builder.squad.units.retain_mut(|pick| {
        let card = roster.find(squad.faction_of(pick), &pick.card);
        let outfit = roster.outfit(&squad, pick);
        place += 1;
        let open = builder.fitting == Some(place) && !outfit.fittings.is_empty();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let (square, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT), Sense::hover());
            ui.painter().rect_filled(square, 4.0, theme::RAISED);
            if let Some(card) = card.filter(|card| card.model.figure.is_model()) {
                let appearance = Appearance::of_template(&card.model);
                pictures.portrait(ui, &appearance, square, Color32::WHITE);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let more =
                    widgets::icon_button(ui, glyph::PLUS, &format!("One more {}", pick.card));
                let fewer = widgets::icon_button(ui, glyph::MINUS, &format!("Fewer {}", pick.card));
                if more.clicked() && room {
                    pick.count += 1;
                }
                if fewer.clicked() {
                    pick.count = pick.count.saturating_sub(1);
                }
                ui.add_space(GAP / 2.0);
                match card {
                    Some(card) if card.points == 0 => ui.label(quiet(&card.tag)),
                    Some(_) => {
                        ui.label(quiet((usize::from(outfit.points) * pick.count).to_string()))
                    }
                    None => ui.label(small("card is gone").color(theme::ink(Tone::Bad))),
                };
                if !outfit.fittings.is_empty() {
                    let icon = if open {
                        glyph::CARET_UP
                    } else {
                        glyph::USERS_THREE
                    };
                    let button = toggle(ui, icon, open);
                    widgets::describe(&button, &format!("Fit out {}", pick.card));
                    if button.on_hover_text("Choose its models").clicked() {
                        builder.fitting = (!open).then_some(place);
                    }
                }
                let name = Label::new(format!("  {} × {}", pick.count, pick.card))
                    .truncate()
                    .sense(Sense::CLICK);
                let name = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
                if let Some(card) = card
                    && name.inner.clicked()
                {
                    builder.compared[0] = Some((card.faction.clone(), card.model.name.clone()));
                }
            });
        });
        if open {
            ui.indent(place, |ui| fittings(ui, pick, &outfit));
        }
        pick.count > 0
    });
}

fn fittings(ui: &mut Ui, pick: &mut Pick, outfit: &Outfit) {
    for Account { what, used, limit } in &outfit.accounts {
        ui.label(
            small(format!("{used} of {limit} {what}")).color(if used > limit {
                theme::ink(Tone::Bad)
            } else {
                theme::QUIET
            }),
        );
    }
    for fitting in &outfit.fittings {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (icon, word, by) in [(glyph::MINUS, "Fewer", -1), (glyph::PLUS, "More", 1)] {
                let button = toggle(ui, icon, false);
                widgets::describe(&button, &format!("{word} {}", fitting.name));
                if button.clicked() {
                    let count = |each: &Fitting| {
                        if each == fitting {
                            each.count.saturating_add_signed(by).min(each.most)
                        } else {
                            each.count
                        }
                    };
                    pick.with = outfit
                        .fittings
                        .iter()
                        .map(|each| (each.name.clone(), count(each)))
                        .collect();
                }
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(
                    Label::new(small(format!(" {} × {}", fitting.count, fitting.name))).truncate(),
                );
                ui.add(Label::new(quiet(format!(" {}", fitting.cost))).truncate());
            });
        });
    }
}
