//! The end of a battle.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Key, Label, RichText, ScrollArea, Ui};

use crate::app::battle::game::{Battle, BattleSet, BeginBattle, GameChanged, WayOut, in_battle};
use crate::app::battle::input::{InputGuard, PlayerInput};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{PromptBar, PromptBarPart};
use crate::app::battle::replay::{ShowResult, WatchReplay};
use crate::app::battle::secrets::{Audience, BattleView};
use crate::app::frame::{
    Dialog, GoTo, Panels, RootUi, UiSet, keys_are_free, pressed, row_of_answers,
};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::Keys;
use crate::engine::{Outcome, Player, Summary, View};

/// The result of a battle that is over.
#[derive(Resource)]
struct Victory {
    summary: Summary,
    is_shown: bool,
}

pub fn plugin(app: &mut App) {
    app.add_message::<WatchReplay>()
        .add_message::<ShowResult>()
        .add_systems(
            Update,
            (
                sum_up.run_if(on_message::<GameChanged>),
                bring_back.run_if(on_message::<ShowResult>),
            )
                .chain()
                .in_set(BattleSet::Prepare),
        )
        .add_systems(
            Panels,
            (
                (
                    show_result.run_if(not(any_with_component::<Dialog>)),
                    read_key.run_if(keys_are_free),
                )
                    .chain()
                    .run_if(in_battle)
                    .in_set(UiSet::Cards),
                show_button.in_set(PromptBarPart::Answers),
            )
                .distributive_run_if(resource_exists::<Victory>),
        );
}

fn sum_up(battle: Res<Battle>, mut commands: Commands) {
    if battle.game().is_over() {
        commands.insert_resource(Victory {
            summary: battle.game().summary(),
            is_shown: !battle.is_replay(),
        });
    } else {
        commands.remove_resource::<Victory>();
    }
}

fn bring_back(mut victory: If<ResMut<Victory>>) {
    victory.is_shown = true;
}

fn read_key(keys: Keys, battle: Res<Battle>, mut victory: ResMut<Victory>) {
    if !victory.is_shown && !battle.is_replay() && keys.pressed(Key::Enter) {
        victory.is_shown = true;
    }
}

fn show_button(mut bar: ResMut<PromptBar>, mut victory: ResMut<Victory>) {
    if let Some(ui) = bar.ui().filter(|_| !victory.is_shown) {
        victory.is_shown = widgets::primary(ui, "Show the result").clicked();
    }
}

fn show_result(
    ui: Res<RootUi>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    playback: Res<Playback>,
    audience: Res<Audience>,
    guard: Res<InputGuard>,
    way_out: Res<WayOut>,
    mut victory: ResMut<Victory>,
    mut commands: Commands,
) {
    let Some(outcome) = &view.status.outcome else {
        return;
    };
    if !victory.is_shown || playback.is_acting_out() || audience.hand_over().is_some() {
        return;
    }
    let answer = widgets::modal(&ui, "victory", 600.0, |ui| {
        figures(ui, &view, outcome, &victory.summary);
        ui.add_space(GAP);
        if pressed(ui, Key::Escape) {
            victory.is_shown = false;
        }
        // A burst of input that was meant for the last animation must not start another battle.
        let enter = pressed(ui, Key::Enter);
        if !guard.listens() && (enter || ui.input(|input| input.pointer.any_down())) {
            commands.write_message(PlayerInput::Skip);
        }
        let labels = [
            "Rematch",
            "Swap sides",
            "Replay",
            "See the table",
            way_out.label,
        ];
        let answers =
            |ui: &mut Ui| row_of_answers(ui, "victory", &labels, enter && guard.listens());
        ui.add_enabled_ui(guard.listens(), |ui| ui.horizontal(answers).inner)
            .inner
    });
    let rematch = |game| BeginBattle {
        is_quick: battle.is_quick,
        ..BeginBattle::new(game)
    };
    match answer {
        Some(0) => {
            commands.write_message(rematch(battle.game().rematch(rand::random())));
        }
        Some(1) => {
            commands.write_message(rematch(battle.game().rematch_swapped(rand::random())));
        }
        Some(2) => {
            commands.write_message(WatchReplay(None));
        }
        Some(3) => victory.is_shown = false,
        Some(_) => {
            commands.write_message(GoTo(way_out.screen));
        }
        None => {}
    }
}

fn figures(ui: &mut Ui, view: &View, outcome: &Outcome, summary: &Summary) {
    let colour = theme::side(outcome.winner);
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
                    ui.vertical(|ui| roster(ui, view, summary, player));
                }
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
