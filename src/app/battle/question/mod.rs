//! The question on show, and the answers that are picked from a list. A feature that puts another
//! kind of answer together, such as a move, tells the [`Prompt`] what it is aiming at.

mod attention;
mod bar;
mod choosing;
mod highlights;
mod offers;
mod pointing;
mod prompt;

pub use attention::featured_piece;
pub use bar::{PromptBar, PromptBarPart, accept_button, prompt_panel};
pub use choosing::piece_after;
pub use highlights::{WhileAnswering, draw_marches};
pub use prompt::{Aiming, Prompt, Proposal};

use bevy::prelude::*;

use crate::app::battle::game::{Battle, BattleSet, OnNewBattle, Reworded};
use crate::app::battle::playback::Playback;
use crate::app::battle::secrets::{BattleView, QuestionPosed};
use crate::app::frame::{Panels, UiSet, reset};
use crate::app::table::TablePointer;
use crate::app::user::UserSettings;
use crate::engine::Command;

/// Makes Enter give this answer, as a hint or a lesson does.
#[derive(Message, Clone, Debug)]
pub struct Suggest {
    pub command: Command,
    /// The words on its button, if it is not among the choices.
    pub label: &'static str,
    /// Whether, if it is a move, it takes the place of the one that the game suggests.
    pub replaces_move: bool,
}

/// The choice whose button was under the mouse in the last pass.
#[derive(Resource, Default)]
struct HoveredChoice {
    index: Option<usize>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Suggest>()
        .init_resource::<HoveredChoice>()
        .add_plugins((
            attention::plugin,
            bar::plugin,
            choosing::plugin,
            highlights::plugin,
            offers::plugin,
            pointing::plugin,
        ))
        .add_systems(OnNewBattle, reset::<Prompt>)
        .add_systems(
            Update,
            (
                ask.in_set(BattleSet::Ask),
                suggest.in_set(BattleSet::Suggest),
                consider.in_set(BattleSet::Show),
            ),
        )
        .add_systems(
            Panels,
            (|mut hovered: ResMut<HoveredChoice>| hovered.index = None).in_set(UiSet::Begin),
        );
}

fn ask(
    mut posed: MessageReader<QuestionPosed>,
    mut rewordings: MessageReader<Reworded>,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut prompt: ResMut<Prompt>,
) {
    if let Some(QuestionPosed(question)) = posed.read().last() {
        prompt.pose(question.clone());
    }
    if rewordings.read().count() > 0 && prompt.question().is_some() {
        prompt.reword(battle.game().question(settings.unit));
    }
}

fn suggest(mut suggestions: MessageReader<Suggest>, mut prompt: ResMut<Prompt>) {
    for suggestion in suggestions.read() {
        prompt.suggest(suggestion);
    }
}

/// Previews the answer that is pointed at, or else the one that is highlighted.
fn consider(
    battle: Res<Battle>,
    view: Res<BattleView>,
    playback: Res<Playback>,
    pointer: Res<TablePointer>,
    hovered: Res<HoveredChoice>,
    settings: Res<UserSettings>,
    mut prompt: ResMut<Prompt>,
) {
    let for_piece = pointer
        .hovered_piece()
        .and_then(|piece| prompt.choice_for(&view, piece));
    prompt.consider(hovered.index.or(for_piece), battle.game(), settings.unit);
    prompt.is_held_back = playback.is_acting_out();
}
