//! Climbs and falls: the choice of how to go down at an edge.

use bevy::prelude::*;
use bevy_egui::egui::Popup;

use super::CurrentDraft;
use crate::app::battle::game::{Battle, in_battle};
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart};
use crate::app::frame::{Panels, UiSet};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{GAP, glyph};
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;
use crate::engine::Input;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            read_key.in_set(UiSet::Keys),
            show_descents.in_set(PromptBarPart::Options),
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
    mut bar: ResMut<PromptBar>,
    prompt: Res<Prompt>,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut current: ResMut<CurrentDraft>,
) {
    let Some(Input::Move { descents }) = prompt.asked().map(|question| &question.input) else {
        return;
    };
    let (Some(draft), Some(ui)) = (&mut **current, bar.ui()) else {
        return;
    };
    let Some((chosen, _)) = descents.get(draft.descent).filter(|_| descents.len() > 1) else {
        return;
    };
    ui.add_space(GAP);
    let label = format!("At an edge: {chosen} {}", glyph::CARET_UP);
    let button = widgets::toggle(ui, label, false);
    Popup::menu(&button).show(|ui| {
        ui.set_max_width(220.0);
        for (index, (name, _)) in descents.iter().enumerate() {
            if widgets::toggle(ui, name, index == draft.descent).clicked() {
                draft.set_descent(battle.game(), index, settings.unit);
            }
        }
        ui.label(quiet(
            "Climbing down costs its height. A drop is free, but a long one may hurt. \
             To choose the way yourself, Shift + click adds a waypoint.",
        ));
    });
}
