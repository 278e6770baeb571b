//! Entering the faces of real dice, by mouse or by keys.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Sense, Ui};

use crate::app::battle::game::{Battle, BattleSet, Composing, in_battle};
use crate::app::battle::input::{Controls, Handling, PendingInput, PlayerInput};
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart, accept_button};
use crate::app::battle::secrets::QuestionPosed;
use crate::app::frame::{Panels, UiSet, reset};
use crate::app::theme::{GAP, widgets};
use crate::app::user::{Keys, UserSettings};
use crate::content::DiceMode;
use crate::engine::{Awaiting, Command, Input, Roll};

const DIGITS: [Key; 10] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];

/// The faces of the roll that have been entered so far.
#[derive(Resource, Default, Deref)]
pub struct EnteredFaces {
    faces: Vec<u8>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EnteredFaces>()
        .add_systems(
            Update,
            (
                compose.in_set(Composing::Roll),
                reset::<EnteredFaces>
                    .run_if(on_message::<QuestionPosed>)
                    .in_set(BattleSet::Prepare),
            ),
        )
        .add_systems(
            Panels,
            (
                read_keys.run_if(in_battle).in_set(UiSet::Keys),
                show_buttons.in_set(PromptBarPart::Answers),
            ),
        );
}

fn read_keys(keys: Keys, battle: Res<Battle>, settings: Res<UserSettings>, mut controls: Controls) {
    if settings.dice == DiceMode::Real && matches!(battle.game().awaiting(), Awaiting::Roll(_)) {
        for (face, key) in (1..).zip(DIGITS) {
            if keys.pressed(key) {
                controls.send(PlayerInput::Digit(face));
            }
        }
    }
}

fn compose(
    mut pending: ResMut<PendingInput>,
    battle: Res<Battle>,
    mut entered: ResMut<EnteredFaces>,
) {
    let Awaiting::Roll(roll) = battle.game().awaiting() else {
        return;
    };
    let faces = &mut entered.faces;
    pending.handle(|input| match *input {
        PlayerInput::Digit(face) => {
            if (1..=roll.sides).contains(&face) {
                faces.push(face);
            }
            let is_complete = faces.len() >= roll.dice.into();
            Handling::answer(is_complete.then(|| Command::Roll(std::mem::take(faces))))
        }
        PlayerInput::Cancel | PlayerInput::Undo => Handling::take_if(faces.pop().is_some()),
        _ => Handling::Pass,
    });
}

fn show_buttons(
    mut bar: ResMut<PromptBar>,
    prompt: Res<Prompt>,
    settings: Res<UserSettings>,
    entered: Res<EnteredFaces>,
    mut controls: Controls,
) {
    if let Some(Input::Roll { roll, .. }) = prompt.input()
        && settings.dice == DiceMode::Real
        && let Some(ui) = bar.take_answers()
    {
        accept_button(ui, "Roll for us", &mut controls);
        real_dice(ui, *roll, &entered, &mut controls);
    }
}

fn real_dice(ui: &mut Ui, roll: Roll, faces: &[u8], controls: &mut Controls) {
    ui.add_space(GAP);
    for face in (1..=roll.sides).rev() {
        if widgets::die(ui, face, roll.sides, true, Sense::CLICK)
            .on_hover_text("Click each face that you rolled, or type it")
            .clicked()
        {
            controls.send(PlayerInput::Digit(face));
        }
    }
    let entered = (0..usize::from(roll.dice).min(12))
        .map(|die| faces.get(die).map_or("_".into(), u8::to_string));
    ui.label(format!(
        "Your dice: {}",
        entered.collect::<Vec<_>>().join(" ")
    ));
}
