//! What a player does in a battle, on its way to the feature that it is meant for.

mod guard;
mod keys;
mod turn;

pub use turn::{Turn, turn_buttons};

pub use guard::InputGuard;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Response;

use crate::app::battle::game::{BattleSet, OnNewBattle, Submit};
use crate::app::table::{ListedPiece, Pointer};
use crate::engine::{Command, PieceId, Player};
use crate::geometry::DVec2;

/// A key or a click. What it means depends on the question, so each feature in turn may take it.
#[derive(Message, Clone, Debug)]
pub enum PlayerInput {
    /// Takes the highlighted answer.
    Accept,
    /// Takes back what has been put together. With nothing to take back, it opens the menu.
    Cancel,
    Answer(Command),
    /// Takes this entry of the question's menu.
    Offer(usize),
    /// Takes up a chance that was passed over.
    Respond(Player),
    /// Highlights the next answer, or the one before if negative.
    Cycle(i8),
    Arrow {
        on_screen: IVec2,
        /// How far and which way that is on the table.
        on_table: DVec2,
    },
    Digit(u8),
    NextPiece,
    ClickTable {
        pointer: Pointer,
        shift: bool,
    },
    ClickPiece(PieceId),
    /// The mouse is being dragged over the table.
    Drag,
    /// Turns the ghost, or the piece that the referee has picked.
    Turn(Turn),
    Undo,
    Redo,
    /// Jumps to the end of what is being acted out.
    Skip,
}

/// What a feature does with an input.
pub enum Handling {
    /// Leaves it for the features that come later.
    Pass,
    Take,
    /// Puts another input in its place, such as the answer that it comes to.
    Replace(PlayerInput),
}

impl Handling {
    /// Takes the input, and gives this answer if there is one.
    pub fn answer(command: Option<Command>) -> Self {
        command.map_or(Self::Take, |command| {
            Self::Replace(PlayerInput::Answer(command))
        })
    }

    pub fn take_if(is_used: bool) -> Self {
        if is_used { Self::Take } else { Self::Pass }
    }
}

/// This frame's input that no feature has taken yet.
#[derive(Resource, Default)]
pub struct PendingInput {
    inputs: Vec<PlayerInput>,
}

impl PendingInput {
    /// Offers each input to `handler`, in the order in which they were given.
    pub fn handle(&mut self, mut handler: impl FnMut(&PlayerInput) -> Handling) {
        self.inputs.retain_mut(|input| match handler(input) {
            Handling::Pass => true,
            Handling::Take => false,
            Handling::Replace(other) => {
                *input = other;
                true
            }
        });
    }
}

/// What a panel needs for its widgets to act as a player's input.
#[derive(SystemParam)]
pub struct Controls<'w> {
    inputs: MessageWriter<'w, PlayerInput>,
    listed: ResMut<'w, ListedPiece>,
}

impl Controls<'_> {
    pub fn send(&mut self, input: PlayerInput) {
        self.inputs.write(input);
    }

    /// Lights a piece on the table, because the mouse is over a widget that is about it.
    pub fn point_at(&mut self, piece: PieceId) {
        self.listed.point_at(piece);
    }

    /// Makes a widget stand for a piece: hovering lights it, and a click is a click on it.
    pub fn stands_for(&mut self, response: &Response, piece: PieceId) {
        if response.contains_pointer() {
            self.point_at(piece);
        }
        if response.clicked() {
            self.send(PlayerInput::ClickPiece(piece));
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<PlayerInput>()
        .init_resource::<PendingInput>()
        .add_plugins((guard::plugin, keys::plugin))
        .add_systems(OnNewBattle, |mut inputs: ResMut<Messages<PlayerInput>>| {
            inputs.clear()
        })
        .add_systems(
            Update,
            (
                collect.in_set(BattleSet::Collect),
                submit_answers.in_set(BattleSet::Send),
            ),
        );
}

fn collect(mut inputs: MessageReader<PlayerInput>, mut pending: ResMut<PendingInput>) {
    pending.inputs = inputs.read().cloned().collect();
}

fn submit_answers(mut pending: ResMut<PendingInput>, mut submits: MessageWriter<Submit>) {
    pending.handle(|input| {
        submits.write(match input {
            PlayerInput::Answer(command) => Submit::Answer(command.clone()),
            PlayerInput::Respond(player) => Submit::Respond(*player),
            _ => return Handling::Pass,
        });
        Handling::Take
    });
}
