//! Climbs and falls: the choice of how to go down at an edge.

use bevy::prelude::*;

use super::CurrentDraft;
use crate::app::battle::game::{Battle, in_battle};
use crate::app::battle::question::Prompt;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::TableArea;
use crate::app::theme::widgets::{self, quiet};
use crate::app::tools::{ToolInHand, ToolbarSet, options_row, usage_hint};
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;
use crate::engine::Input;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            read_key.in_set(UiSet::Keys),
            show_descents.in_set(ToolbarSet::Options),
        )
            .run_if(in_battle),
    );
}

fn read_key(
    keys: Keys,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut current: ResMut<CurrentDraft>,
) {
    if keys.used(Shortcut::NextDescent)
        && let Some(draft) = &mut **current
    {
        draft.set_descent(battle.game(), draft.descent + 1, settings.unit);
    }
}

fn show_descents(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    prompt: Res<Prompt>,
    in_hand: Res<ToolInHand>,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut current: ResMut<CurrentDraft>,
) {
    let Some(Input::Move { descents }) = prompt.asked().map(|question| &question.input) else {
        return;
    };
    let Some(draft) = &mut **current else { return };
    if descents.len() < 2 || !in_hand.is_empty() {
        return;
    }
    options_row(&ui, &area, "descent", |ui| {
        ui.label(quiet("At an edge:")).on_hover_text(
            "Climbing down costs its height. A drop is free, but a long one may hurt.",
        );
        let names = descents.iter().map(|(name, _)| name).enumerate();
        if let Some(picked) = widgets::one_of(ui, &draft.descent, names) {
            draft.set_descent(battle.game(), picked, settings.unit);
        }
        usage_hint(ui, "Shift + click adds a waypoint");
    });
}
