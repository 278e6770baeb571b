//! The end of a battle.

use bevy_egui::egui::{Grid, Key, Label, RichText, ScrollArea, Ui};

use super::dialogs::row_of_answers;
use super::pressed;
use crate::app::panels::Out;
use crate::app::shell::{Act, Intent, Page, Session};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Outcome, Player, Summary, View};

pub fn show(
    ui: &Ui,
    session: &Session,
    outcome: &Outcome,
    (way_out, page): (&str, Page),
    out: &mut Out,
) {
    let view = &session.view;
    let summary = session.game().summary();
    let colour = theme::side(outcome.winner);
    widgets::modal(ui, "victory", 600.0, |ui| {
        ui.vertical_centered(|ui| {
            let (icon, heading) = match outcome.winner {
                Some(winner) => (
                    glyph::TROPHY,
                    format!("{} wins", view.status.players[winner]),
                ),
                None => (glyph::SCALES, "A draw".into()),
            };
            ui.label(RichText::new(icon).size(44.0).color(colour));
            ui.label(title(heading).color(colour));
            ui.label(&outcome.reason);
            ui.label(quiet(format!(
                "{}, {}",
                view.map.file.name,
                view.status.stage.to_lowercase()
            )));
        });
        ui.separator();
        ScrollArea::vertical()
            .min_scrolled_height(260.0)
            .max_height(260.0)
            .show(ui, |ui| {
                ui.columns(2, |columns| {
                    for (player, ui) in Player::BOTH.into_iter().zip(columns) {
                        ui.vertical(|ui| roster(ui, view, &summary, player));
                    }
                });
            });
        ui.add_space(GAP);
        let answers = vec![
            ("Rematch".into(), Intent::Rematch { swap: false }),
            ("Swap sides".into(), Intent::Rematch { swap: true }),
            ("Replay".into(), Intent::Watch(None)),
            (
                "See the table".into(),
                Intent::Battle(Act::ShowResult(false)),
            ),
            (way_out.into(), Intent::Go(page)),
        ];
        out.act(pressed(ui, Key::Escape), Act::ShowResult(false));
        // A burst of input that was meant for the last animation must not start another battle.
        let enter = pressed(ui, Key::Enter);
        let listens = session.listens();
        out.act(
            !listens && (enter || ui.input(|input| input.pointer.any_down())),
            Act::Skip,
        );
        ui.add_enabled_ui(listens, |ui| {
            ui.horizontal(|ui| row_of_answers(ui, "victory", answers, enter && listens, out))
        });
    });
}

fn roster(ui: &mut Ui, view: &View, summary: &Summary, player: Player) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add(
        Label::new(
            strong(format!(
                "{}: {}",
                view.status.players[player], view.status.squads[player]
            ))
            .color(theme::side(Some(player))),
        )
        .truncate(),
    );
    let luck = summary.luck[player];
    ui.label(small(format!(
        "{} of {} dice, {:.1} on average: {}",
        luck.successes,
        luck.dice,
        luck.expected,
        luck.in_words()
    )))
    .on_hover_text("How many of its dice succeeded in attacks and saves.");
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
