//! The end of a battle.

use bevy_egui::egui::{Key, RichText, ScrollArea, Ui};

use super::pressed;
use crate::app::panels::Out;
use crate::app::shell::{Act, Intent, Page};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Outcome, Player, View};

pub fn show(ui: &Ui, view: &View, outcome: &Outcome, (way_out, page): (&str, Page), out: &mut Out) {
    let colour = theme::side(outcome.winner);
    widgets::modal(ui, "victory", 450.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(
                RichText::new(if outcome.winner.is_some() { glyph::TROPHY } else { glyph::SCALES })
                    .size(44.0)
                    .color(colour),
            );
            ui.label(
                title(outcome.winner.map_or("A draw".into(), |winner| format!("{} wins", view.players[winner])))
                    .color(colour),
            );
            ui.label(&outcome.reason);
            ui.label(quiet(format!("{}, round {}", view.map.file.name, view.round)));
        });
        ui.separator();
        ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            ui.columns(2, |columns| {
                Player::BOTH.into_iter().zip(columns).for_each(|(player, ui)| roster(ui, view, player))
            });
        });
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            out.when(
                widgets::primary(ui, "Rematch").clicked() || pressed(ui, Key::Enter),
                Intent::Rematch { swap: false },
            );
            let swap = widgets::button(ui, "Swap sides").on_hover_text("Play again, each with the other's squad");
            out.when(swap.clicked(), Intent::Rematch { swap: true });
            out.act(widgets::button(ui, "See the table").clicked() || pressed(ui, Key::Escape), Act::ShowResult(false));
            out.when(widgets::button(ui, way_out).clicked(), Intent::Go(page));
        });
    });
}

fn roster(ui: &mut Ui, view: &View, player: Player) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(strong(format!("{}: {}", view.players[player], view.squads[player])).color(theme::side(Some(player))));
    for piece in view.pieces.iter().filter(|piece| piece.owner == Some(player)) {
        ui.label(match piece.damage {
            _ if piece.destroyed() => quiet(format!("{}, destroyed", piece.name)),
            0 => small(format!("{}, unhurt", piece.name)),
            damage => small(format!("{}, {damage} damage", piece.name)),
        });
    }
}
