//! A game of any rule set, as the window, the command line and the bots hold it.

use serde::{Deserialize, Serialize};

use super::{
    Aim, AimAt, Awaiting, Bot, Command, MOST_DICE, PieceId, Player, Preview, Question,
    RefereeOptions, Refusal, Rehearsal, ReplayError, Report, Roll, Seat, Summary, View, Viewer,
};
use crate::content::Problem;
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

/// Who gave a command. Undo goes back to the last one that a person gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    Person,
    Bot,
    /// Or whatever else happens by itself.
    Dice,
    /// The window, which passed over this player's chance to interrupt. They can still take it up.
    Waived(Player),
}

/// Whether the last choice can be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    Free,
    /// Dice were rolled or a secret shown since, so both players must agree.
    NeedsConsent,
    NothingToUndo,
    /// The commands of a loaded save no longer lead to its position, so there is no way back past it.
    PastLoadedPosition,
}

pub trait Game: Send + Sync {
    fn rules(&self) -> &'static str;
    fn seats(&self) -> [Seat; 2];
    fn reseat(&mut self, seats: [Seat; 2]);
    fn awaiting(&self) -> Awaiting;
    /// 0 while setting up.
    fn round(&self) -> u16;
    /// Who is being asked only whether to interrupt, by [`Command::RESPOND`], or to pass.
    fn chance(&self) -> Option<Player>;
    /// Whose chances were waived since the last thing that happened, in their order.
    fn waived(&self) -> Vec<Player>;
    /// Goes back to such a chance. False if there is none.
    fn reopen(&mut self, player: Player) -> Result<bool, ReplayError>;
    /// How many commands have been played.
    fn commands(&self) -> usize;

    fn view(&self, viewer: Viewer, unit: LengthUnit) -> View;
    /// For the eyes of the player who is asked. `None` once the game is over.
    fn question(&self, unit: LengthUnit) -> Option<Question>;
    fn preview(&self, command: &Command, unit: LengthUnit) -> Result<Preview, Refusal>;
    /// For trying out the board that is being written, if one is.
    fn rehearse(&self) -> Option<Box<dyn Rehearsal>>;
    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>>;
    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions;

    /// Faces for a referee's roll, from the seed. They come again if it is undone.
    fn loose_roll(&self, roll: Roll) -> Vec<u8>;

    /// Two dice that differ.
    fn roll_off(&self) -> [u8; 2] {
        let faces = self.loose_roll(Roll::d6(MOST_DICE));
        faces
            .as_chunks()
            .0
            .iter()
            .copied()
            .find(|[one, two]| one != two)
            .unwrap_or([2, 1])
    }

    /// What a verdict does to a shot, between these two pieces or in general.
    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String;
    /// What came of the commands from the `first`th on.
    fn reports(&self, first: usize, unit: LengthUnit) -> Vec<Report>;

    /// What a bot would decide, or the seeded dice show. `None` once the game is over.
    fn advise(&self, bot: Bot) -> Option<Command>;
    /// Some legal answers, where there are too many to list.
    fn candidates(&self) -> Vec<Command>;
    /// One line on what an answer is good for.
    fn reason(&self, command: &Command, unit: LengthUnit) -> Result<String, Refusal>;
    /// A refused command changes nothing.
    fn play(&mut self, command: Command, by: Actor) -> Result<(), Refusal>;

    fn can_undo(&self) -> Undo;
    /// Whoever calls this has the consent that [`Self::can_undo`] asks for. False if there is nothing to undo.
    /// A failure changes nothing.
    fn try_undo(&mut self) -> Result<bool, ReplayError>;
    fn undo(&mut self) -> bool {
        self.try_undo() == Ok(true)
    }
    fn can_redo(&self) -> bool;
    /// Puts back what the last undo took. False if there is nothing to put back.
    fn redo(&mut self) -> bool;

    fn save(&self) -> Result<String, Problem>;
    /// Plays the commands again from the start, which must lead to the present state.
    fn check_replay(&self) -> Result<(), ReplayError>;
    fn summary(&self) -> Summary;

    /// A copy, such as for a bot to think about on another thread.
    fn fork(&self) -> Box<dyn Game>;
    /// The numbers of commands after which a replay can stand, from the earliest to the present.
    fn moments(&self) -> Vec<usize>;
    /// The game as it was after so many commands.
    fn rewound(&self, commands: usize) -> Result<Box<dyn Game>, ReplayError>;
    /// A new game from there, with other dice. It begins before any choice that lay face down there, and its hands
    /// and decks are dealt anew.
    fn branch(&self, commands: usize, seed: u64) -> Result<Box<dyn Game>, ReplayError>;
    /// The same game from its start, with other dice.
    fn rematch(&self, seed: u64) -> Box<dyn Game>;
    /// The same, each player with the other's forces.
    fn rematch_swapped(&self, seed: u64) -> Box<dyn Game>;

    /// Lets the seeded dice, or `bot` for either player, give the next command.
    fn play_for(&mut self, bot: Bot) -> Result<(), Refusal> {
        let by = if matches!(self.awaiting(), Awaiting::Roll(_)) {
            Actor::Dice
        } else {
            Actor::Bot
        };
        self.play(self.advise(bot).ok_or(Refusal::NotAsked)?, by)
    }

    /// Sets the game up sensibly for both players, as far as its first round.
    fn deploy(&mut self) -> Result<(), Refusal> {
        while self.round() == 0 && !self.is_over() {
            self.play_for(Bot::Quick)?;
        }
        Ok(())
    }

    fn replays(&self) -> bool {
        self.check_replay().is_ok()
    }

    fn is_over(&self) -> bool {
        matches!(self.awaiting(), Awaiting::Nothing { .. })
    }
}
