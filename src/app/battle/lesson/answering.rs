//! The learner's input while the lesson is on its script.

use bevy::prelude::*;

use super::Teaching;
use super::opening::GoToStep;
use crate::app::battle::game::{Battle, BattleSet, Reworded};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::question::{Prompt, Suggest};
use crate::app::battle::secrets::QuestionPosed;
use crate::app::notices::Notice;
use crate::engine::lesson::Stage;
use crate::engine::{Command, Game};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            take_enter.in_set(BattleSet::Divert),
            vet.in_set(BattleSet::Vet),
            suggest_answer.in_set(BattleSet::Prepare),
        )
            .distributive_run_if(resource_exists::<Teaching>),
    );
}

/// The command that the lesson asks for, if it asks for one.
pub(super) fn wanted(teaching: &Teaching, game: &dyn Game) -> Option<Command> {
    match teaching.stage() {
        Stage::Asking(reply) => reply.command(game),
        _ => None,
    }
}

/// Enter reads on.
fn take_enter(mut pending: ResMut<PendingInput>, mut teaching: ResMut<Teaching>) {
    pending.handle(|input| {
        if matches!(input, PlayerInput::Accept) && teaching.stage() == Stage::Reading {
            teaching.read_on();
            Handling::Take
        } else {
            Handling::Pass
        }
    });
}

fn vet(
    mut pending: ResMut<PendingInput>,
    mut teaching: ResMut<Teaching>,
    battle: Res<Battle>,
    mut commands: Commands,
) {
    if teaching.stage() == Stage::Detour {
        return;
    }
    pending.handle(|input| match input {
        PlayerInput::Answer(given) => {
            Handling::answer(Some(teaching.take_answer(given.clone(), battle.game())))
        }
        PlayerInput::Undo => {
            if let Some(previous) = teaching.step_index().checked_sub(1) {
                commands.write_message(GoToStep(previous));
            } else {
                commands.write_message(Notice::refusal("This is the chapter's first step."));
            }
            Handling::Take
        }
        _ => Handling::Pass,
    });
}

/// Highlights the wanted answer, or fills in the form or the board as far as the step says.
fn suggest_answer(
    mut posed: MessageReader<QuestionPosed>,
    mut rewordings: MessageReader<Reworded>,
    teaching: Res<Teaching>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    mut suggestions: MessageWriter<Suggest>,
) {
    let is_new = posed.read().count() > 0;
    let is_reworded = rewordings.read().count() > 0;
    let (Stage::Asking(wanted), Some(_)) = (teaching.stage(), prompt.question()) else {
        return;
    };
    if !is_new && !is_reworded {
        return;
    }
    let reply = teaching.step().begins_with.as_ref().unwrap_or(wanted);
    let Some(command) = reply.command(battle.game()) else {
        return;
    };
    // A form or a board that is only reworded keeps what the learner has written on it.
    let is_written = matches!(command, Command::Fill(_) | Command::Orders(_));
    if is_new || !is_written {
        suggestions.write(Suggest {
            replaces_move: true,
            label: "As the step says",
            command,
        });
    }
}
