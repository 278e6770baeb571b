//! Input during an animation only skips it, and a burst of input only prolongs the wait. So a
//! player who is tapping Enter never answers a question that they have not seen.

use bevy::prelude::*;

use super::{Handling, PendingInput, PlayerInput};
use crate::app::battle::game::{Battle, BattleSet, GameChanged, OnNewBattle, answers_the_question};
use crate::app::battle::playback::{Playback, SkipPlayback};
use crate::app::battle::secrets::{StopPeeking, TakeOver};
use crate::app::frame::{Awake, reset};

/// How long input must pause after an animation before an answer is taken. Seconds.
const QUIET: f64 = 0.3;

/// How long input must pause at the end of a battle, so that a player who is tapping Enter does
/// not run on into a rematch. Seconds.
const QUIET_AT_THE_END: f64 = 1.0;

#[derive(Resource, Default)]
pub struct InputGuard {
    /// The time until which no answer is taken.
    until: f64,
    is_listening: bool,
}

impl InputGuard {
    /// Whether the question has been on show for long enough to be answered.
    pub fn listens(&self) -> bool {
        self.is_listening
    }

    fn start_waiting(&mut self, battle: &Battle, time: &Time<Real>) {
        let quiet = if shows_the_end(battle) {
            QUIET_AT_THE_END
        } else {
            QUIET
        };
        self.until = time.elapsed_secs_f64() + quiet;
    }
}

fn shows_the_end(battle: &Battle) -> bool {
    battle.game().is_over() && !battle.is_replay()
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnNewBattle, reset::<InputGuard>)
        .add_systems(
            Update,
            (
                (drop_early_answers, end_peek)
                    .chain()
                    .in_set(BattleSet::Guard),
                count_down.in_set(BattleSet::Show),
            ),
        );
}

fn drop_early_answers(
    mut pending: ResMut<PendingInput>,
    mut guard: ResMut<InputGuard>,
    battle: Res<Battle>,
    time: Res<Time<Real>>,
    mut skips: MessageWriter<SkipPlayback>,
) {
    pending.handle(|input| {
        let is_early = !guard.listens() && gives_an_answer(input);
        if is_early {
            skips.write(SkipPlayback);
            guard.start_waiting(&battle, &time);
        }
        Handling::take_if(is_early)
    });
}

/// Whatever comes of an answer is for both players to see, even if it is only a planted ghost.
fn end_peek(pending: Res<PendingInput>, mut stops: MessageWriter<StopPeeking>) {
    if pending.inputs.iter().any(gives_an_answer) {
        stops.write(StopPeeking);
    }
}

fn count_down(
    mut changes: MessageReader<GameChanged>,
    mut take_overs: MessageReader<TakeOver>,
    battle: Res<Battle>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
    mut guard: ResMut<InputGuard>,
    mut awake: ResMut<Awake>,
) {
    let has_ended = changes.read().count() > 0 && shows_the_end(&battle);
    if take_overs.read().count() > 0 || has_ended || playback.is_acting_out() {
        guard.start_waiting(&battle, &time);
    }
    guard.is_listening = time.elapsed_secs_f64() >= guard.until;
    if !guard.is_listening {
        awake.stay();
    }
}

/// Whether an input is meant for the question on show, and so must wait until that can be read.
fn gives_an_answer(input: &PlayerInput) -> bool {
    match input {
        PlayerInput::Answer(command) => answers_the_question(command),
        PlayerInput::Accept
        | PlayerInput::ClickTable { .. }
        | PlayerInput::ClickPiece(_)
        | PlayerInput::Drag
        | PlayerInput::Digit(_)
        | PlayerInput::Offer(_)
        | PlayerInput::Respond(_)
        | PlayerInput::Skip => true,
        _ => false,
    }
}
