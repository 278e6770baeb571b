//! Routine questions that a player has left to the computer: the rest of a deployment, or carrying
//! out orders as they were written.

use bevy::prelude::*;

use super::{BOT_PAUSE, show_hint_button};
use crate::app::battle::game::{Battle, BattleSet, Change, GameChanged, OnNewBattle, Submit};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart};
use crate::app::frame::{Awake, Panels, reset};
use crate::app::theme::{glyph, widgets};
use crate::app::user::UserSettings;
use crate::engine::{Actor, Awaiting, Bot, Command, Player, Routine};

/// What each player has left to the computer.
#[derive(Resource, Default)]
struct Delegated {
    by_player: [Option<Delegation>; Player::ALL.len()],
}

/// One kind of routine, for the rest of one round.
#[derive(Clone, Copy, PartialEq)]
struct Delegation {
    routine: Routine,
    round: u16,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Delegated>()
        .add_systems(OnNewBattle, reset::<Delegated>)
        .add_systems(
            Update,
            (
                answer.in_set(BattleSet::Autoplay),
                follow_the_game.in_set(BattleSet::Prepare),
            ),
        )
        .add_systems(
            Panels,
            show_button
                .after(show_hint_button)
                .in_set(PromptBarPart::Hint),
        );
}

/// The person who is being asked a routine question, and the delegation that would cover it.
fn open_routine(battle: &Battle) -> Option<(Player, Delegation)> {
    let game = battle.game();
    let Awaiting::Decision(player) = game.awaiting() else {
        return None;
    };
    let delegation = Delegation {
        routine: game.routine()?,
        round: game.round(),
    };
    (battle.is_human(player) && battle.script.is_none()).then_some((player, delegation))
}

impl Delegated {
    /// The routine of the open question, if its player has left that to the computer.
    fn covering(&self, battle: &Battle) -> Option<Routine> {
        let (player, delegation) = open_routine(battle)?;
        (self.by_player[player.index()] == Some(delegation)).then_some(delegation.routine)
    }
}

fn routine_answer(battle: &Battle, routine: Routine) -> Option<Command> {
    match routine {
        Routine::Deployment => battle.game().advise(Bot::Quick),
        Routine::Confirmation => Some(Command::Pass),
    }
}

fn answer(
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    playback: Res<Playback>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    delegated: Res<Delegated>,
    mut submits: MessageWriter<Submit>,
) {
    let Some(routine) = delegated.covering(&battle) else {
        return;
    };
    let has_paused = playback.still_for(&time) >= BOT_PAUSE * settings.animation.slowness();
    let is_due = routine == Routine::Deployment || has_paused;
    if is_due
        && prompt.asked().is_some()
        && let Some(command) = routine_answer(&battle, routine)
    {
        submits.write(Submit::Play {
            command,
            by: Actor::Bot,
        });
    }
}

/// An undo takes every delegation back, or else the computer would at once answer again.
fn follow_the_game(
    mut changes: MessageReader<GameChanged>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    mut delegated: ResMut<Delegated>,
    mut awake: ResMut<Awake>,
) {
    if changes
        .read()
        .any(|changed| changed.change == Change::Jumped)
    {
        *delegated = Delegated::default();
    }
    if prompt.question().is_some() && delegated.covering(&battle).is_some() {
        awake.stay();
    }
}

fn show_button(
    mut bar: ResMut<PromptBar>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    mut delegated: ResMut<Delegated>,
    mut submits: MessageWriter<Submit>,
) {
    let (Some(ui), Some(question)) = (bar.ui(), prompt.question()) else {
        return;
    };
    let Some(player) = question.player else {
        return;
    };
    let standing = &mut delegated.by_player[player.index()];
    if standing.is_some_and(|delegation| delegation.round == battle.game().round()) {
        let stop = widgets::toggle(ui, format!("{} Ask me everything", glyph::PAUSE), true);
        if stop.clicked() {
            *standing = None;
        }
        return;
    }

    let Some((_, delegation)) = open_routine(&battle) else {
        return;
    };
    let (label, hint) = match delegation.routine {
        Routine::Deployment => (
            "Deploy the rest",
            "The computer sets up all that you have left. One undo takes it back.",
        ),
        Routine::Confirmation => (
            "Carry on until I am needed",
            "For the rest of this turn, your orders are carried out as written. \
             You are still asked for targets and rerolls.",
        ),
    };
    let button = widgets::toggle(ui, format!("{} {label}", glyph::FAST_FORWARD), false);
    if button.on_hover_text(hint).clicked()
        && let Some(command) = routine_answer(&battle, delegation.routine)
    {
        *standing = Some(delegation);
        // The first answer is the player's own, so that an undo comes back to it.
        submits.write(Submit::Answer(command));
    }
}
