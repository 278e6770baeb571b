//! Playing the script's own replies, and following the game from step to step.

use bevy::prelude::*;

use super::Teaching;
use super::ending::Ending;
use super::opening::GoToStep;
use crate::app::battle::bots::BOT_PAUSE;
use crate::app::battle::game::{Battle, BattleSet, Change, GameChanged, Submit};
use crate::app::battle::playback::Playback;
use crate::app::frame::{Awake, Dialog, open_dialog};
use crate::app::user::{UserFolder, UserSettings};
use crate::engine::lesson::{Reply, Stage};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            play_on.in_set(BattleSet::Autoplay),
            follow_the_game.in_set(BattleSet::Record),
            stay_awake.in_set(BattleSet::Show),
        )
            .distributive_run_if(resource_exists::<Teaching>),
    )
    .add_systems(
        Update,
        end_chapter
            .run_if(resource_exists::<Teaching>)
            .run_if(not(any_with_component::<Dialog>))
            .in_set(BattleSet::Show),
    );
}

/// Plays the script's next reply, or else goes on to the next step.
fn play_on(
    mut teaching: ResMut<Teaching>,
    mut battle: ResMut<Battle>,
    playback: Res<Playback>,
    settings: Res<UserSettings>,
    home: Res<UserFolder>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let has_paused = playback.still_for(&time) >= BOT_PAUSE * settings.animation.slowness();
    match teaching.stage() {
        Stage::Playing(reply) if has_paused || matches!(reply, Reply::Roll(_) | Reply::Pass) => {
            match teaching.take_reply(battle.game()) {
                Some((command, by)) => {
                    commands.write_message(Submit::Play { command, by });
                }
                None => teaching.lead(&mut battle, &mut commands),
            }
        }
        Stage::Done if !teaching.is_last_step() => {
            teaching.next_step();
            teaching.record_place(&home, &mut commands);
            teaching.lead(&mut battle, &mut commands);
        }
        _ => {}
    }
}

fn follow_the_game(
    mut changes: MessageReader<GameChanged>,
    mut teaching: ResMut<Teaching>,
    mut battle: ResMut<Battle>,
    mut commands: Commands,
) {
    let Some(changed) = changes.read().last() else {
        return;
    };
    let was_on_script = teaching.stage() != Stage::Detour;
    teaching.follow(battle.game());
    battle.script = teaching.script();
    if teaching.stage() != Stage::Detour {
        return;
    }
    if was_on_script {
        // The dice were the script's until now, so any that are due have yet to roll.
        commands.write_message(Submit::Resume);
    } else if changed.change == Change::Jumped && teaching.is_detour_undone(battle.game()) {
        commands.write_message(GoToStep(teaching.step_index()));
    }
}

fn stay_awake(teaching: Res<Teaching>, mut awake: ResMut<Awake>) {
    let is_due = match teaching.stage() {
        Stage::Playing(_) => true,
        Stage::Done => !teaching.is_last_step(),
        _ => false,
    };
    if is_due {
        awake.stay();
    }
}

/// Opens the card that ends a chapter, or a detour that has ended the battle. It does so in the
/// frame in which the table comes to rest, before a battle's result could be shown instead.
fn end_chapter(
    mut teaching: ResMut<Teaching>,
    battle: Res<Battle>,
    playback: Res<Playback>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    if playback.is_acting_out() {
        return;
    }
    match teaching.stage() {
        Stage::Done if teaching.is_last_step() => {
            teaching.record_finish(&home, &mut commands);
            open_dialog(&mut commands, Ending::Chapter);
        }
        Stage::Detour if battle.game().is_over() => open_dialog(&mut commands, Ending::Detour),
        _ => {}
    }
}
