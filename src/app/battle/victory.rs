//! The end of a battle.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, Grid, Key, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};

use crate::app::battle::game::{
    Battle, BattleSet, BeginBattle, GameChanged, Submit, WayOut, in_battle,
};
use crate::app::battle::input::{InputGuard, PlayerInput};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{PromptBar, PromptBarPart};
use crate::app::battle::replay::{ShowResult, WatchReplay};
use crate::app::battle::secrets::{Audience, BattleView};
use crate::app::figures::Appearance;
use crate::app::frame::{
    Dialog, GoTo, Panels, RootUi, UiSet, keys_are_free, pressed, row_of_answers,
};
use crate::app::gallery::Pictures;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::Keys;
use crate::engine::{Alliances, Outcome, Player, Summary, View};
use crate::net::Request;

/// The result of a battle that is over.
#[derive(Resource)]
struct Victory {
    summary: Summary,
    is_shown: bool,
    /// Whether the card has each unit's figures in place of its portrait.
    shows_figures: bool,
}

/// The answers on the card. The first is highlighted and only turns the card over, so a player who
/// presses Enter once too often still has the result before them.
#[derive(Clone, Copy)]
enum Answer {
    TurnOver,
    Rematch,
    SwapSides,
    Replay,
    SeeTable,
    Leave,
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
            shows_figures: false,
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
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let Some(outcome) = &view.status.outcome else {
        return;
    };
    if !victory.is_shown || playback.is_acting_out() || audience.hand_over().is_some() {
        return;
    }
    let answer = widgets::modal(&ui, "victory", 640.0, |ui| {
        heading(ui, &view, outcome);
        squads(ui, &view, &victory, &mut pictures);
        ui.add_space(GAP);
        if pressed(ui, Key::Escape) {
            victory.is_shown = false;
        }
        // A burst of input that was meant for the last animation must not start another battle.
        let enter = pressed(ui, Key::Enter);
        if !guard.listens() && (enter || ui.input(|input| input.pointer.any_down())) {
            commands.write_message(PlayerInput::Skip);
        }
        let other_side = if victory.shows_figures {
            "Portraits"
        } else {
            "Statistics"
        };
        let mut answers = vec![
            (Answer::TurnOver, other_side),
            (Answer::Rematch, "Rematch"),
            (Answer::SwapSides, "Swap sides"),
            (Answer::Replay, "Replay"),
            (Answer::SeeTable, "See the table"),
            (Answer::Leave, way_out.label),
        ];
        // A guest has neither the dice nor the secrets that playing or showing it again would take.
        answers.retain(|(answer, _)| {
            battle.whole().is_some()
                || !matches!(answer, Answer::Rematch | Answer::SwapSides | Answer::Replay)
        });
        let labels: Vec<&str> = answers.iter().map(|&(_, label)| label).collect();
        let row = |ui: &mut Ui| row_of_answers(ui, "victory", &labels, enter && guard.listens());
        let taken = ui.add_enabled_ui(guard.listens(), |ui| ui.horizontal(row).inner);
        taken.inner.map(|place| answers[place].0)
    });
    let rematch = |game| BeginBattle {
        is_quick: battle.is_quick,
        ..BeginBattle::new(game)
    };
    match answer {
        Some(Answer::TurnOver) => victory.shows_figures = !victory.shows_figures,
        Some(again @ (Answer::Rematch | Answer::SwapSides)) if battle.apart.is_some() => {
            let swaps_sides = matches!(again, Answer::SwapSides);
            commands.write_message(Submit::Ask(Request::Rematch { swaps_sides }));
        }
        Some(Answer::Rematch) => {
            commands.write_message(rematch(battle.game().rematch(rand::random())));
        }
        Some(Answer::SwapSides) => {
            commands.write_message(rematch(battle.game().rematch_swapped(rand::random())));
        }
        Some(Answer::Replay) => {
            commands.write_message(WatchReplay(None));
        }
        Some(Answer::SeeTable) => victory.is_shown = false,
        Some(Answer::Leave) => {
            commands.write_message(GoTo(way_out.screen));
        }
        None => {}
    }
}

fn heading(ui: &mut Ui, view: &View, outcome: &Outcome) {
    let colour = theme::side(outcome.winner);
    ui.vertical_centered(|ui| {
        let (icon, heading) = match outcome.winner {
            Some(winner) => {
                let verb = match view.status.alliances {
                    Alliances::None => "wins",
                    Alliances::Pairs => "win",
                };
                (
                    glyph::TROPHY,
                    format!("{} {verb}", view.status.side_name(winner)),
                )
            }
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
}

fn squads(ui: &mut Ui, view: &View, victory: &Victory, pictures: &mut Pictures) {
    const HEIGHT: f32 = 284.0;
    let summary = &victory.summary;
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(HEIGHT)
        .max_height(HEIGHT)
        .show(ui, |ui| {
            for pair in Player::ALL[..view.status.players.len()].chunks(2) {
                ui.columns(2, |columns| {
                    for (&player, ui) in pair.iter().zip(columns) {
                        ui.vertical(|ui| {
                            squad_heading(ui, view, summary, player);
                            if victory.shows_figures {
                                figures(ui, view, summary, player);
                            } else {
                                portraits(ui, view, summary, player, pictures);
                            }
                        });
                    }
                });
            }
        });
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
fn portraits(ui: &mut Ui, view: &View, summary: &Summary, player: Player, pictures: &mut Pictures) {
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

fn figures(ui: &mut Ui, view: &View, summary: &Summary, player: Player) {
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
