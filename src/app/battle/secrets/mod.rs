//! Whose eyes the table is for. A secret is seen by one player and everything else by all, so the
//! view and the question come only from here.

mod audience;
mod view;

pub use audience::{Audience, HandOver};
pub use view::BattleView;

use bevy::prelude::*;

use crate::app::battle::game::{
    Battle, BattleLog, BattleSet, Change, GameChanged, OnNewBattle, Reworded, in_battle,
};
use crate::app::frame::{Panels, UiSet, reset};
use crate::app::user::{Keys, UserSettings};
use crate::content::{DiceMode, Shortcut};
use crate::engine::{Awaiting, Player, Question};
use crate::net::Ticket;

/// A new question is on show, or none is. Features drop whatever was for the one before.
#[derive(Message, Clone, Debug)]
pub struct QuestionPosed(pub Option<Question>);

/// The players have changed places, as the hand-over asked.
#[derive(Message, Clone, Copy, Debug)]
pub struct TakeOver;

/// Written in each frame for as long as a player holds their peek button or key.
#[derive(Message, Clone, Copy, Debug)]
pub struct Peek(pub Player);

/// Ends a peek, though its key is still down.
#[derive(Message, Clone, Copy, Debug)]
pub struct StopPeeking;

pub fn plugin(app: &mut App) {
    app.add_message::<QuestionPosed>()
        .add_message::<TakeOver>()
        .add_message::<Peek>()
        .add_message::<StopPeeking>()
        .add_systems(OnNewBattle, (reset::<Audience>, start_view))
        .add_systems(
            Update,
            (peek, pose_question).chain().in_set(BattleSet::Pose),
        )
        .add_systems(Panels, read_peek_keys.run_if(in_battle).in_set(UiSet::Keys));
}

fn start_view(battle: Res<Battle>, settings: Res<UserSettings>, mut commands: Commands) {
    commands.insert_resource(BattleView::new(&battle, settings.unit));
}

fn peek(
    mut peeks: MessageReader<Peek>,
    mut stops: MessageReader<StopPeeking>,
    battle: Res<Battle>,
    mut audience: ResMut<Audience>,
) {
    let wanted = peeks.read().last().map(|&Peek(player)| player);
    let is_stopped = stops.read().count() > 0;
    let peeking = wanted.filter(|&player| !is_stopped && audience.may_peek(&battle, player));
    if audience.peeking != peeking {
        audience.peeking = peeking;
    }
}

/// Shows the question, behind a hand-over if it is for other eyes than are looking.
fn pose_question(
    mut changes: MessageReader<GameChanged>,
    mut take_overs: MessageReader<TakeOver>,
    mut rewordings: MessageReader<Reworded>,
    battle: Res<Battle>,
    log: Res<BattleLog>,
    settings: Res<UserSettings>,
    mut audience: ResMut<Audience>,
    mut view: ResMut<BattleView>,
    mut posed: MessageWriter<QuestionPosed>,
    mut ticket: Local<Option<Ticket>>,
) {
    let is_taken_over = take_overs.read().count() > 0;
    if is_taken_over {
        audience.take_over(&log);
    }
    let changed = changes.read().last();
    if let Some(changed) = changed {
        audience.follow(changed.change, &log);
        view.remember();
    }
    // A form that is half filled in must not be emptied because someone else has handed in theirs.
    let was_open = std::mem::replace(&mut *ticket, battle.ticket());
    let stays_open = was_open.is_some() && was_open == battle.ticket();
    let is_new = changed.is_some_and(|it| it.change == Change::Jumped || !stays_open);
    if is_taken_over || is_new {
        let question = battle.question(settings.unit);
        audience.prepare_for(question.as_ref(), &battle, &log);
        posed.write(QuestionPosed(
            question.filter(|_| audience.hand_over.is_none()),
        ));
    }
    if rewordings.read().count() > 0 || audience.is_changed() {
        view.refresh(&battle, &audience, settings.unit);
    }
}

fn read_peek_keys(
    keys: Keys,
    battle: Res<Battle>,
    audience: Res<Audience>,
    settings: Res<UserSettings>,
    mut peeks: MessageWriter<Peek>,
) {
    // The same keys are the faces of real dice.
    if settings.dice == DiceMode::Real && matches!(battle.game().awaiting(), Awaiting::Roll(_)) {
        return;
    }
    // A peek begins only with a fresh press, as the key may still be down from typing a die.
    let mut peekers = battle.game().seats().players().zip(Shortcut::PEEKS);
    let peeker = peekers.find(|&(player, shortcut)| {
        keys.held(shortcut) && (keys.used(shortcut) || audience.peeking == Some(player))
    });
    if let Some((player, _)) = peeker {
        peeks.write(Peek(player));
    }
}
