//! Undo and redo, and asking both players when something has been seen since the choice.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers, ScrollArea};

use crate::app::battle::game::{Battle, BattleSet, Submit, in_battle};
use crate::app::battle::input::{Controls, Handling, PendingInput, PlayerInput};
use crate::app::frame::{
    Panels, RootUi, UiSet, close_dialog, dialog_height, open_dialog, pressed, row_of_answers,
};
use crate::app::notices::Notice;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self};
use crate::app::user::{Keys, UserSettings};
use crate::engine::{Tone, Undo};
use crate::geometry::LengthUnit;

/// The dialog that asks whether both players agree to an undo.
#[derive(Component)]
pub struct ConsentDialog {
    /// A sentence on each roll and each secret since the choice.
    pub seen: Vec<String>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, undo_and_redo.in_set(BattleSet::Send))
        .add_systems(
            Panels,
            (
                show_consent.in_set(UiSet::Dialog),
                read_keys.in_set(UiSet::Keys),
            )
                .run_if(in_battle),
        );
}

fn read_keys(keys: Keys, mut controls: Controls) {
    if keys.pressed_with(Modifiers::COMMAND, Key::Y)
        || keys.pressed_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
    {
        controls.send(PlayerInput::Redo);
    }
    if keys.pressed_with(Modifiers::COMMAND, Key::Z) {
        controls.send(PlayerInput::Undo);
    }
}

fn undo_and_redo(
    mut pending: ResMut<PendingInput>,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    pending.handle(|input| {
        match input {
            PlayerInput::Undo => undo(&battle, settings.unit, &mut commands),
            PlayerInput::Redo => {
                commands.write_message(Submit::Redo);
            }
            _ => return Handling::Pass,
        }
        Handling::Take
    });
}

fn undo(battle: &Battle, unit: LengthUnit, commands: &mut Commands) {
    // The host asks the others, and knows of a choice that still waits for its turn.
    if battle.apart.is_some() {
        commands.write_message(Submit::Undo);
        return;
    }
    match battle.game().can_undo() {
        Undo::NoChoiceYet => {
            commands.write_message(Notice::refusal("There is nothing to undo."));
        }
        Undo::PastLoadedPosition => {
            commands.write_message(Notice::refusal(
                "Undo stops here: the commands in this save no longer lead to the position that \
                 it holds.",
            ));
        }
        Undo::NeedsConsent if battle.is_hot_seat() => {
            let seen = battle.game().seen_since_choice(unit);
            open_dialog(commands, ConsentDialog { seen });
        }
        Undo::Free | Undo::NeedsConsent => {
            commands.write_message(Submit::Undo);
        }
    }
}

fn show_consent(
    dialog: Single<&ConsentDialog>,
    ui: Res<RootUi>,
    battle: Res<Battle>,
    mut commands: Commands,
) {
    let enter = pressed(&ui, Key::Enter);
    let all = if battle.people().len() > 2 {
        "all"
    } else {
        "both"
    };
    let agreement = format!("We {all} agree");
    let answer = widgets::modal(&ui, "consent", 380.0, |ui| {
        ui.label(title(format!("Do you {all} agree?")));
        ui.label("You have seen this since that choice:");
        ScrollArea::vertical()
            .max_height(dialog_height(ui) / 2.0)
            .show(ui, |ui| {
                for sentence in &dialog.seen {
                    ui.colored_label(theme::ink(Tone::Caution), sentence);
                }
            });
        ui.label(quiet(
            "The same dice will come again, and the log will keep any secret that was seen.",
        ));
        // The first answer is the one that Enter takes.
        ui.horizontal(|ui| row_of_answers(ui, "consent", &["Play on", &agreement], enter))
            .inner
    });
    if answer.is_some() {
        close_dialog(&mut commands);
    }
    if answer == Some(1) {
        commands.write_message(Submit::Undo);
    }
}
