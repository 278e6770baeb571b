//! The order of a battle's systems within a frame.

use bevy::prelude::*;

use super::in_battle;
use crate::app::frame::FrameSet;

/// The steps of a battle within [`FrameSet::Act`], in order. They run only on the battle screen.
///
/// All of them run in one frame, so no panel ever sees a new game with an old view.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum BattleSet {
    /// Bots, scripts and dice submit their commands, while the table is at rest.
    Autoplay,
    /// Gathers what the player has done.
    Collect,
    /// Takes the input that means something else for now, such as a click with a tool in hand.
    Intercept,
    /// Drops the answers that came before the question could be read.
    Guard,
    /// Takes the input that is for a card or a lesson, and not for the question.
    Divert,
    /// Features put their own kinds of answer together, in the order of [`Composing`].
    Compose,
    /// Any other input picks among the question's choices.
    Choose,
    /// A lesson may turn the answer down.
    Vet,
    /// What is left of the input is submitted.
    Send,
    /// The one system that changes the game.
    Apply,
    /// The log and the scripts follow the game.
    Record,
    /// Decides whose eyes the view and the question are for.
    Pose,
    /// The prompt and the playback follow.
    Ask,
    /// Features get ready for the question.
    Prepare,
    /// A hint or a lesson highlights an answer.
    Suggest,
    /// Time passes for what is being acted out.
    Advance,
    /// The answer that is being put together follows the pointer.
    Aim,
    /// Previews the answer in view, and puts the view on the table.
    Show,
}

/// The kinds of answer within [`BattleSet::Compose`], in the order in which they are offered the
/// input. A move is last, since it takes any drag over the table.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Composing {
    Roll,
    Form,
    Orders,
    Move,
}

pub(super) fn plugin(app: &mut App) {
    let answers = (
        Composing::Roll,
        Composing::Form,
        Composing::Orders,
        Composing::Move,
    );
    app.configure_sets(Update, answers.chain().in_set(BattleSet::Compose));

    let input = (
        BattleSet::Autoplay,
        BattleSet::Collect,
        BattleSet::Intercept,
        BattleSet::Guard,
        BattleSet::Divert,
        BattleSet::Compose,
        BattleSet::Choose,
        BattleSet::Vet,
        BattleSet::Send,
    );
    let output = (
        BattleSet::Record,
        BattleSet::Pose,
        BattleSet::Ask,
        BattleSet::Prepare,
        BattleSet::Suggest,
        BattleSet::Advance,
        BattleSet::Aim,
        BattleSet::Show,
    );
    app.configure_sets(
        Update,
        (input.chain(), BattleSet::Apply, output.chain())
            .chain()
            .run_if(in_battle)
            .in_set(FrameSet::Act),
    );
}
