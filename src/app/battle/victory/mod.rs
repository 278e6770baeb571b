//! The end of a battle.

mod chances;
mod graph;
mod squads;

use bevy::prelude::*;
use bevy_egui::egui::{Key, RichText, ScrollArea, Ui};

use self::chances::Review;
use crate::app::battle::game::{
    Battle, BattleSet, BeginBattle, GameChanged, Submit, WayOut, in_battle,
};
use crate::app::battle::input::{InputGuard, PlayerInput};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{PromptBar, PromptBarPart};
use crate::app::battle::replay::{ShowResult, WatchReplay};
use crate::app::battle::secrets::{Audience, BattleView};
use crate::app::frame::{
    Awake, Dialog, GoTo, Panels, RootUi, UiSet, keys_are_free, pressed, row_of_answers,
};
use crate::app::gallery::Pictures;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{Keys, UserSettings};
use crate::engine::{Alliances, Outcome, Summary, View};
use crate::net::Request;

/// The result of a battle that is over.
#[derive(Resource)]
struct Victory {
    summary: Summary,
    is_shown: bool,
    face: Face,
    review: Review,
}

/// What the card shows under its heading.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Portraits,
    Statistics,
    Chances,
}

/// The answers on the card. The first is highlighted and only turns the card over, so a player who
/// presses Enter once too often still has the result before them.
#[derive(Clone, Copy)]
enum Answer {
    TurnTo(Face),
    Rematch,
    SwapSides,
    Replay,
    SeeTable,
    Leave,
}

impl Answer {
    fn needs_the_whole_battle(self) -> bool {
        matches!(
            self,
            Self::Rematch | Self::SwapSides | Self::Replay | Self::TurnTo(Face::Chances)
        )
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<WatchReplay>()
        .add_message::<ShowResult>()
        .add_systems(
            Update,
            (
                sum_up.run_if(on_message::<GameChanged>),
                bring_back.run_if(on_message::<ShowResult>),
                review,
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
            face: Face::Portraits,
            review: Review::default(),
        });
    } else {
        commands.remove_resource::<Victory>();
    }
}

fn bring_back(mut victory: If<ResMut<Victory>>) {
    victory.is_shown = true;
}

fn review(
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut victory: If<ResMut<Victory>>,
    mut awake: ResMut<Awake>,
) {
    if victory.face == Face::Chances {
        victory.review.begin(battle.game(), settings.unit);
    }
    if victory.review.poll() {
        awake.poll();
    }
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
    let mut watch_from = None;
    let answer = widgets::modal(&ui, "victory", 720.0, |ui| {
        heading(ui, &view, outcome);
        watch_from = face(ui, &view, &victory, &mut pictures);
        ui.add_space(GAP);
        if pressed(ui, Key::Escape) {
            victory.is_shown = false;
        }
        // A burst of input that was meant for the last animation must not start another battle.
        let enter = pressed(ui, Key::Enter);
        if !guard.listens() && (enter || ui.input(|input| input.pointer.any_down())) {
            commands.write_message(PlayerInput::Skip);
        }
        // The face that is showing gives its place to the portraits.
        let turn_to = |face, label| {
            if victory.face == face {
                (Answer::TurnTo(Face::Portraits), "Portraits")
            } else {
                (Answer::TurnTo(face), label)
            }
        };
        let mut answers = vec![
            turn_to(Face::Statistics, "Statistics"),
            (Answer::Rematch, "Rematch"),
            (Answer::SwapSides, "Swap sides"),
            (Answer::Replay, "Replay"),
            turn_to(Face::Chances, "Turning points"),
            (Answer::SeeTable, "See the table"),
            (Answer::Leave, way_out.label),
        ];
        // A guest has neither the dice nor the secrets that playing or showing it again would take.
        answers.retain(|(answer, _)| battle.whole().is_some() || !answer.needs_the_whole_battle());
        let labels: Vec<&str> = answers.iter().map(|&(_, label)| label).collect();
        let row = |ui: &mut Ui| row_of_answers(ui, "victory", &labels, enter && guard.listens());
        let taken = ui.add_enabled_ui(guard.listens(), |ui| ui.horizontal(row).inner);
        taken.inner.map(|place| answers[place].0)
    });
    let rematch = |game| BeginBattle {
        is_quick: battle.is_quick,
        ..BeginBattle::new(game)
    };
    match answer.or(watch_from.map(|_| Answer::Replay)) {
        Some(Answer::TurnTo(face)) => victory.face = face,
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
            commands.write_message(WatchReplay::ThisBattle {
                from: watch_from.unwrap_or(0),
                turning_points: victory.review.turning_points(),
            });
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

/// Returns the count of commands at which the player wants the replay.
fn face(ui: &mut Ui, view: &View, victory: &Victory, pictures: &mut Pictures) -> Option<usize> {
    const HEIGHT: f32 = 284.0;
    let summary = &victory.summary;
    let contents = |ui: &mut Ui| {
        match victory.face {
            Face::Chances => return chances::show(ui, &view.status, &victory.review),
            Face::Statistics => squads::show(ui, view, summary, |ui, player| {
                squads::figures(ui, view, summary, player);
            }),
            Face::Portraits => squads::show(ui, view, summary, |ui, player| {
                squads::portraits(ui, view, summary, player, pictures);
            }),
        }
        None
    };
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(HEIGHT)
        .max_height(HEIGHT)
        .show(ui, contents)
        .inner
}
