//! The parts of the battle screen. Each is a plain function from a `Ui` and what it shows to
//! intents.

pub mod board;
pub mod card;
pub mod clock;
mod diagram;
pub mod dice;
pub mod header;
pub mod lesson;
pub mod log;
pub mod marks;
pub mod menu;
pub mod order;
pub mod prompt;
pub mod referee;
pub mod sight;
pub mod squads;
pub mod tokens;
pub mod toolbar;
pub mod transport;
mod tray;

use bevy_egui::egui::{Rangef, Response};

use super::shell::{Act, EditorAct, Intent};
use crate::engine::{PieceId, Player};

/// What the panels have to tell after one frame.
#[derive(Default)]
pub struct Out {
    pub intents: Vec<Intent>,
    /// The piece whose row, chip or answer is under the mouse.
    pub listed: Option<PieceId>,
    /// The answer whose button is under the mouse.
    pub choice: Option<usize>,
    /// The player whose peek button is held.
    pub peek: Option<Player>,
    /// Where the picture of the table ends to the left and right, on a screen whose side panels
    /// change in width.
    pub sides: Option<Rangef>,
}

impl Out {
    pub fn when(&mut self, happened: bool, intent: Intent) {
        if happened {
            self.intents.push(intent);
        }
    }

    pub fn act(&mut self, happened: bool, act: Act) {
        self.when(happened, Intent::Battle(act));
    }

    pub fn edit(&mut self, happened: bool, act: EditorAct) {
        self.when(happened, Intent::Editor(act));
    }

    /// Makes a widget stand for a piece: hovering lights it, and a click is a click on it.
    pub fn stands_for(&mut self, response: &Response, piece: PieceId) {
        self.listed = self.listed.or(response.contains_pointer().then_some(piece));
        self.act(response.clicked(), Act::ClickPiece(piece));
    }
}
