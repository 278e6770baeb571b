//! The sides of the result that show the squads: their portraits, or each unit's figures.

use bevy_egui::egui::{Align2, Color32, Grid, Label, Sense, Ui, Vec2, vec2};

use crate::app::figures::Appearance;
use crate::app::gallery::Pictures;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::theme::widgets::{quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Player, Summary, View};

/// Lays the squads out in two columns, each with its heading over its `contents`.
pub fn show(
    ui: &mut Ui,
    view: &View,
    summary: &Summary,
    mut contents: impl FnMut(&mut Ui, Player),
) {
    for pair in Player::ALL[..view.status.players.len()].chunks(2) {
        ui.columns(2, |columns| {
            for (&player, ui) in pair.iter().zip(columns) {
                ui.vertical(|ui| {
                    squad_heading(ui, view, summary, player);
                    contents(ui, player);
                });
            }
        });
    }
}

fn squad_heading(ui: &mut Ui, view: &View, summary: &Summary, player: Player) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let status = &view.status;
    let name = format!("{}: {}", status.players[player], status.squads[player]);
    ui.add(Label::new(strong(name).color(theme::side(Some(player)))).truncate());
    let luck = summary.luck[player];
    if luck.dice == 0 {
        ui.label(quiet("It rolled no dice."));
    } else {
        ui.label(small(format!("Its luck: {}", luck.in_words())));
        ui.label(quiet(format!(
            "{} of its {} dice succeeded, where {:.0} is usual.",
            luck.successes, luck.dice, luck.expected
        )))
        .on_hover_text("These are the dice of its attacks and its saves.");
    }
    ui.add_space(GAP / 2.0);
}

/// A squad's models, with the fallen ones darkened and crossed out.
pub fn portraits(
    ui: &mut Ui,
    view: &View,
    summary: &Summary,
    player: Player,
    pictures: &mut Pictures,
) {
    let squad = |player: Player| {
        summary
            .parts
            .iter()
            .filter(move |part| part.owner == player)
    };
    let players = &view.status.players;
    let largest = players.players().map(|it| squad(it).count()).max();
    // Two rows of squads have a third of the room each, with their headings.
    let crowding = if players.len() > 2 { 3 } else { 1 };
    // The more models the largest squad has, the smaller the tiles. The small ones have no names.
    let (size, side) = match largest.unwrap_or(0) * crowding {
        0..=8 => (vec2(74.0, 94.0), 68.0),
        9..=12 => (vec2(74.0, 70.0), 48.0),
        13..=24 => (Vec2::splat(48.0), 48.0),
        _ => (Vec2::splat(34.0), 34.0),
    };
    let has_names = size.y > side;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP / 2.0);
        for part in squad(player) {
            let Some(piece) = view.piece(part.piece) else {
                continue;
            };
            let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
            let top = rect.center_top() + Vec2::Y * if has_names { 3.0 } else { 0.0 };
            let square = Align2::CENTER_TOP.anchor_size(top, Vec2::splat(side));
            let is_gone = !part.survived && !part.returned;
            let (ground, tint) = if is_gone {
                (theme::BACKDROP, Color32::from_gray(90))
            } else {
                (theme::RAISED, Color32::WHITE)
            };
            ui.painter().rect_filled(rect, tile::CORNER, ground);
            pictures.portrait(ui, &Appearance::of_piece(piece), square, tint);
            if is_gone {
                Lettering::new(theme::regular(side / 2.0), theme::BLOCKED)
                    .aligned(Align2::CENTER_CENTER)
                    .paint(ui, square.center(), glyph::X, size.x);
            }
            if has_names {
                let name = Lettering::detail().aligned(Align2::CENTER_TOP);
                name.paint(ui, square.center_bottom(), &piece.name, size.x);
            }
            response.on_hover_text(format!(
                "{} dealt {} damage, and {}.",
                piece.name,
                part.dealt,
                if is_gone { "fell" } else { "still stands" }
            ));
        }
    });
}

pub fn figures(ui: &mut Ui, view: &View, summary: &Summary, player: Player) {
    Grid::new(player)
        .min_row_height(16.0)
        .max_col_width(110.0)
        .min_col_width(28.0)
        .show(ui, |ui| {
            for heading in ["", "Dealt", "Kills", "Took"] {
                ui.label(quiet(heading));
            }
            ui.end_row();
            for part in summary.parts.iter().filter(|part| part.owner == player) {
                let Some(piece) = view.piece(part.piece) else {
                    continue;
                };
                let gone = !part.survived && !part.returned;
                let name = if gone {
                    quiet(&piece.name).strikethrough()
                } else {
                    small(&piece.name)
                };
                ui.add(Label::new(name).extend());
                ui.label(small(part.dealt.to_string()));
                ui.label(small(part.kills.to_string()));
                if gone {
                    ui.label(quiet(if piece.destroyed() {
                        "destroyed"
                    } else {
                        "defeated"
                    }));
                } else if part.returned {
                    ui.label(small(format!("{}, returned", piece.damage)))
                        .on_hover_text(
                            "It came back after a defeat, and has taken this much damage since.",
                        );
                } else {
                    ui.label(small(piece.damage.to_string()));
                }
                ui.end_row();
            }
        });
}
