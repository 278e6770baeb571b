//! Moving and placing models: the area in reach, waypoints, the ghost, and climbs and falls.

mod draft;
mod drawing;
mod falls;
mod input;
mod panel;
mod track;
mod turning;

pub use drawing::is_affected_by_move;

use bevy::prelude::*;
use draft::{Draft, Wish};

use crate::app::battle::game::{Battle, BattleSet, Reworded};
use crate::app::battle::question::{Aiming, Prompt, Suggest};
use crate::app::battle::secrets::{BattleView, QuestionPosed};
use crate::app::table::TablePointer;
use crate::app::tools::ToolInHand;
use crate::app::user::UserSettings;

/// The move or the placement that is being aimed, if the question is answered by pointing.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct CurrentDraft(Option<Draft>);

pub fn plugin(app: &mut App) {
    app.init_resource::<CurrentDraft>()
        .add_plugins((
            input::plugin,
            falls::plugin,
            track::plugin,
            drawing::plugin,
            panel::plugin,
            turning::plugin,
        ))
        .add_systems(
            Update,
            (
                prepare.in_set(BattleSet::Prepare),
                yield_to_suggestions.in_set(BattleSet::Suggest),
                follow_pointer.in_set(BattleSet::Aim),
            ),
        );
}

fn prepare(
    mut posed: MessageReader<QuestionPosed>,
    mut rewordings: MessageReader<Reworded>,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut current: ResMut<CurrentDraft>,
) {
    if let Some(QuestionPosed(question)) = posed.read().last() {
        **current = question
            .as_ref()
            .and_then(|question| Draft::new(battle.game(), question, None));
    }
    if rewordings.read().count() > 0
        && let Some(draft) = &mut **current
    {
        draft.aim_again(battle.game(), settings.unit);
    }
}

/// Enter would take a planted ghost, so that makes way for a suggestion.
fn yield_to_suggestions(
    mut suggestions: MessageReader<Suggest>,
    mut current: ResMut<CurrentDraft>,
) {
    if suggestions.read().count() > 0
        && let Some(draft) = &mut **current
    {
        draft.ghost = None;
    }
}

fn follow_pointer(
    battle: Res<Battle>,
    view: Res<BattleView>,
    pointer: Res<TablePointer>,
    in_hand: Res<ToolInHand>,
    settings: Res<UserSettings>,
    mut current: ResMut<CurrentDraft>,
    mut prompt: ResMut<Prompt>,
) {
    let Some(draft) = &mut **current else {
        return prompt.aim(Aiming::default());
    };
    let pointer = pointer.live();
    let is_aiming = in_hand.is_empty() && !draft.yields_to(pointer.piece, &prompt, &view);
    draft.point(
        battle.game(),
        Wish::of(pointer).filter(|_| is_aiming),
        settings.unit,
    );
    let planted = draft.ghost.as_ref().map(|ghost| &ghost.proposal);
    prompt.aim(Aiming {
        piece: draft.piece,
        proposal: planted.or(draft.hover.as_ref()).cloned(),
        is_planted: planted.is_some(),
        notes: is_aiming.then(|| draft.notes_at(pointer)),
    });
}
