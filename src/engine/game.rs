//! [`Game`]: a game of any rule set, as the window, the command line and the bots hold it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Aim, AimAt, Awaiting, Bot, Command, Fortunes, LooseDice, MOST_DICE, PerPlayer, PieceId, Player,
    Preview, Question, RefereeAction, RefereeOptions, Refusal, Rehearsal, ReplayError, Report,
    Roll, Routine, Seat, Summary, View, Viewer,
};
use crate::content::{Map, Problem, Written};
use crate::geometry::LengthUnit;
use crate::geometry::mesh::MeshTable;
use crate::geometry::sight::Verdict;

/// Who gave a command. Undo goes back to the last one that a person gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    Person,
    Bot,
    /// The dice, or anything else that happens without a choice.
    Dice,
    /// The window, which passed on this player's chance to interrupt. The player can still take it
    /// up through [`GameUndo::reopen`].
    Waived(Player),
}

/// Whether the last choice can be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    /// The choice can be taken back without asking the opponent.
    Free,
    /// Dice were rolled or a secret was shown since the choice, so the players must agree.
    NeedsConsent,
    NoChoiceYet,
    /// The commands of a loaded save no longer lead to its position, so undo stops there.
    PastLoadedPosition,
}

/// The point in a game's log at which a round began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundStart {
    /// How many commands had been played.
    pub commands: usize,
    pub round: u16,
    /// The round in its game's words, such as "Turn 3 of 6".
    pub name: String,
}

/// A game in progress, whatever its rule set. [`super::Match`] implements it for every
/// [`super::Playable`] state.
///
/// To play, get the [`question`](GameDisplay::question), pick a [`Command`], and
/// [`play`](GamePlay::play) it, until the game [`is_over`](GamePlay::is_over).
pub trait Game:
    GamePlay + GameDisplay + GameAdvice + GameUndo + GameRecord + GameSharing + Send + Sync
{
}

/// Giving commands, which every user of a game does.
pub trait GamePlay {
    /// The name of the rule set, as files and the command line spell it.
    fn rules(&self) -> &'static str;

    /// Who plays each side.
    fn seats(&self) -> PerPlayer<Seat>;

    /// Changes who plays for one of the game's players.
    fn reseat(&mut self, player: Player, seat: Seat);

    /// What the game needs next: a decision, a roll, or nothing because it is over.
    fn awaiting(&self) -> Awaiting;

    /// The current round, which is 0 during set-up.
    fn round(&self) -> u16;

    /// The player who has a chance to interrupt, if that is all that the game is asking. The answer
    /// is [`Command::RESPOND`] or [`Command::Pass`].
    fn interrupting_player(&self) -> Option<Player>;

    /// How many commands have been played.
    fn commands(&self) -> usize;

    /// The faces that the seeded dice show next, such as for a referee's roll. The same faces come
    /// again if the roll is undone.
    fn next_faces(&self, roll: Roll) -> Vec<u8>;

    /// Two D6 faces that differ, from the seeded dice.
    fn roll_off(&self) -> [u8; 2] {
        let faces = self.next_faces(Roll::d6(MOST_DICE));
        let (pairs, _) = faces.as_chunks::<2>();
        let untied = pairs.iter().copied().find(|[one, two]| one != two);
        untied.unwrap_or([2, 1])
    }

    /// Checks a command, applies it and logs it. A refused command changes nothing.
    fn play(&mut self, command: Command, by: Actor) -> Result<(), Refusal>;

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        matches!(self.awaiting(), Awaiting::Nothing { .. })
    }
}

/// What the window and the protocol show. A `unit` argument is the unit in which the returned text
/// gives lengths.
pub trait GameDisplay {
    /// Everything that `viewer` may know of the game, ready to draw.
    fn view(&self, viewer: Viewer, unit: LengthUnit) -> View;

    /// The open question, which may hold secrets of the player who is asked. Returns `None` once
    /// the game is over.
    fn question(&self, unit: LengthUnit) -> Option<Question>;

    /// What a command would do, or why it is not allowed.
    fn preview(&self, command: &Command, unit: LengthUnit) -> Result<Preview, Refusal>;

    /// Starts a trial run of a board of orders, if a player is writing one.
    fn rehearse(&self) -> Option<Box<dyn Rehearsal>>;

    /// A tool that turns points on the table into answers, if the open question takes such answers.
    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>>;

    /// What a referee may do, in general and to `piece`.
    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions;

    /// The dice that a referee rolled last, as they now lie.
    fn loose_dice(&self) -> Option<LooseDice>;

    /// Says what a verdict on sight does to a shot, between two pieces or in general.
    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String;

    /// Reports on what happened, from the command with the index `first` on.
    fn reports(&self, first: usize, unit: LengthUnit) -> Vec<Report>;

    /// Each unit's record and each side's luck so far.
    fn summary(&self) -> Summary;
}

/// The computer's answers, for bots and hints.
pub trait GameAdvice: GamePlay {
    /// The command that `bot` would give, or that the seeded dice give if a roll is awaited.
    /// Returns `None` once the game is over.
    fn advise(&self, bot: Bot) -> Option<Command>;

    /// A selection of legal answers, for questions that have too many to list.
    fn candidates(&self) -> Vec<Command>;

    /// The kind of routine that the open decision is, if a player may leave it to the computer.
    fn routine(&self) -> Option<Routine>;

    /// Says in one line what an answer is good for.
    fn reason(&self, command: &Command, unit: LengthUnit) -> Result<String, Refusal>;

    /// Plays an answer that `bot` has given, and logs its motive with it.
    fn play_as(&mut self, bot: Bot, command: Command) -> Result<(), Refusal>;

    /// Plays the next command: from the seeded dice for a roll, and from `bot` for either player's
    /// decision.
    fn play_for(&mut self, bot: Bot) -> Result<(), Refusal> {
        let by = if matches!(self.awaiting(), Awaiting::Roll(_)) {
            Actor::Dice
        } else {
            Actor::Bot
        };
        let command = self.advise(bot).ok_or(Refusal::NotAsked)?;
        self.play(command, by)
    }

    /// Sets the game up sensibly for every player, as far as its first round.
    fn deploy(&mut self) -> Result<(), Refusal> {
        while self.round() == 0 && !self.is_over() {
            self.play_for(Bot::Quick)?;
        }
        Ok(())
    }
}

/// Taking choices back.
pub trait GameUndo {
    /// The players whose chances to interrupt were waived since anything last happened, in order.
    fn waived(&self) -> Vec<Player>;

    /// Goes back to a player's waived chance to interrupt. Returns false if they have none.
    fn reopen(&mut self, player: Player) -> Result<bool, ReplayError>;

    /// Whether the last choice that a person made can be taken back.
    fn can_undo(&self) -> Undo;

    /// A sentence on each roll and each secret that has been shown since that choice.
    fn seen_since_choice(&self, unit: LengthUnit) -> Vec<String>;

    /// Takes back the last choice that a person made, and all that followed it. The caller must
    /// first get any consent that [`Self::can_undo`] asks for.
    ///
    /// Returns false if there is nothing to undo. A failure changes nothing.
    fn try_undo(&mut self) -> Result<bool, ReplayError>;

    /// Like [`Self::try_undo`], but returns only whether anything was undone.
    fn undo(&mut self) -> bool {
        self.try_undo() == Ok(true)
    }

    /// Whether there is an undo to reverse.
    fn can_redo(&self) -> bool;

    /// Puts back what the last undo took. Returns false if there is nothing to put back.
    fn redo(&mut self) -> bool;
}

/// Saves, replays, and the games that can be made from this one.
pub trait GameRecord {
    /// A save of this game, whose meshes may go into its file or beside it.
    fn written(&self) -> Result<Written, Problem>;

    /// The text of a save file for this game, which needs no other file.
    fn save(&self) -> Result<String, Problem> {
        self.written()?.whole()
    }

    /// Plays the commands again from the start, and checks that they lead to the present state.
    fn check_replay(&self) -> Result<(), ReplayError>;

    /// Copies the game, such as for a bot to think about on another thread.
    fn fork(&self) -> Box<dyn Game>;

    /// The points at which a replay can pause, as counts of commands, from the earliest to the
    /// present.
    fn moments(&self) -> Vec<usize>;

    /// Where each round began. It plays the whole game again, and stops at a command that is
    /// refused.
    fn round_starts(&self) -> Vec<RoundStart>;

    /// How each side's chance to win went in a game that is over. It judges every position, which
    /// takes a second or so.
    fn fortunes(&self, unit: LengthUnit) -> Result<Fortunes, Problem>;

    /// The game as it was after its first `commands` commands.
    fn rewound(&self, commands: usize) -> Result<Box<dyn Game>, ReplayError>;

    /// Starts a new game, with other dice, from the position after `commands` commands. It begins
    /// before any choice that lay face down there, and its hands and decks are dealt anew.
    fn branch(&self, commands: usize, seed: u64) -> Result<Box<dyn Game>, ReplayError>;

    /// Starts the same game again, with other dice.
    fn rematch(&self, seed: u64) -> Box<dyn Game>;

    /// Starts the same game again with other dice, and passes each player's forces to the next.
    fn rematch_swapped(&self, seed: u64) -> Box<dyn Game>;

    /// Whether [`Self::check_replay`] succeeds.
    fn replays(&self) -> bool {
        self.check_replay().is_ok()
    }
}

/// What one viewer may know of a game, ready to be sent to another PC.
pub struct Telling {
    /// The state and the log, without the map and the meshes.
    pub text: String,
    pub map: Option<Arc<Map>>,
    /// The meshes that the text names.
    pub meshes: MeshTable,
}

/// Playing with people at other PCs, each of whom has a copy without the others' secrets.
pub trait GameSharing {
    /// The seed of the dice, which no other player may learn.
    fn seed(&self) -> u64;

    /// Whether the game says who acts. On a free table anyone may, at any time.
    fn has_turns(&self) -> bool;

    /// Whether this player has still to make a secret choice that the players make at the same time.
    fn is_choosing_alongside(&self, player: Player) -> bool;

    /// A copy, only for showing, in which such a player is asked before the others.
    fn asking_first(&self, player: Player) -> Option<Box<dyn Game>>;

    /// Checks a command against what `viewer` knows, so that a refusal gives nothing away.
    fn check_for(&self, viewer: Viewer, command: &Command) -> Result<(), Refusal>;

    /// The log's words for a referee's action that the game would take.
    fn describe(&self, action: &RefereeAction) -> String;

    /// The position as `viewer` knows it, and the log from the command with the index `first` on.
    fn tell(&self, viewer: Viewer, first: usize) -> Result<Telling, Problem>;

    /// The copy that this one becomes with a later telling.
    fn hear(&self, telling: Telling) -> Result<Box<dyn Game>, Problem>;
}
