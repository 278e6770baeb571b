//! Everything that a click or a key can ask for.

use std::path::PathBuf;

use parry3d::glamx::IVec2;

use super::{BalanceAct, BoardAct, BuilderAct, EditorAct, LabAct, Pointer};
use crate::app::screens::Errand;
use crate::app::tools::ToolAct;
use crate::content::{Settings, Shortcut};
use crate::dispute::{Dispute, Ruling};
use crate::engine::{BattleSpec, Bot, Command, PieceId, Player};
use crate::geometry::{DVec2, DVec3, Point};

#[derive(Clone, Debug)]
pub enum Intent {
    Go(Page),
    Open(Dialog),
    Close,
    /// Takes away the notice with this text.
    Dismiss(String),
    /// Asks first, if that would lose any work.
    Quit,
    QuitAnyway,
    Set(Settings),
    /// Shows a battle's map behind the menu.
    Preview(BattleSpec),
    QuickBattle,
    Learn,
    Start(BattleSpec),
    Rematch {
        swap: bool,
    },
    Load(PathBuf),
    /// A replay of this save, or else of the battle on the table.
    Watch(Option<PathBuf>),
    /// A new game from where a replay stands.
    PlayOn,
    Save(String),
    Camera(CameraMove),
    /// Shows one more floor, or one fewer if negative.
    Floors(i8),
    Tool(ToolAct),
    Battle(Act),
    /// Opens the sight lab with this dispute, or else the one that it was left with.
    OpenLab(Option<Box<Dispute>>),
    Lab(LabAct),
    Editor(EditorAct),
    Builder(BuilderAct),
    Balance(BalanceAct),
    Browse(Errand),
    /// A passing notice.
    Tell(String),
    /// Starts a free table on the map of this name.
    FreeTable(String),
    /// Files that were dropped on the window together.
    Drop(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    NewBattle,
    Load,
    Editor,
    Builder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Menu,
    /// The help on a topic, with the text that is searched for.
    Help(Topic, String),
    Settings(SettingsPage),
    Save {
        name: String,
    },
    ConsentToUndo {
        /// A sentence on each roll and each secret since the choice.
        seen: Vec<String>,
    },
    Concede,
    QuitUnsaved(super::UnsavedWork),
    LeftOut,
    SharedNames,
    FreeTable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// The rules of the game on the table.
    Rules,
    Book(&'static str),
    Playing,
    Sight,
    Maps,
    Cards,
    Bots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsPage {
    General,
    /// The key bindings, with the shortcut that is waiting for a key.
    Keys(Option<Shortcut>),
}

impl Intent {
    pub fn help(topic: Topic) -> Self {
        Self::Open(Dialog::Help(topic, String::new()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// The whole table, for playing.
    Overview,
    /// From a corner, for the menus.
    Showcase,
    /// From the front and low, for looking at models.
    Parade,
    /// Straight down, or back again.
    Top,
    Focus(Point),
    /// To something that is off the screen, from as far away as now.
    Follow(Point),
    /// To an eye and facing its target, or back again.
    Eye {
        eye: DVec3,
        target: DVec3,
    },
}

impl CameraMove {
    pub fn eye(ruling: &Ruling) -> Self {
        Self::Eye {
            eye: ruling.studies[0].eye,
            target: ruling.studies[0].target.middle(),
        }
    }
}

/// What a player does in a battle.
#[derive(Clone, Debug)]
pub enum Act {
    /// Takes the highlighted answer.
    Accept,
    Play(Command),
    /// Takes this entry of the menu.
    Offer(usize),
    /// Takes up a chance that was passed over.
    Respond(Player),
    /// Highlights the next answer, or the one before if negative.
    Cycle(i8),
    /// Takes back a ghost or a waypoint; with neither, opens the menu.
    Cancel,
    ClickTable {
        pointer: Pointer,
        waypoint: bool,
    },
    /// Moves the ghost while the button is held.
    Drag,
    ClickPiece(PieceId),
    Descent(usize),
    Pick {
        row: usize,
        option: u8,
    },
    SameAsLastRound,
    Board(BoardAct),
    /// The next face of a roll of real dice.
    Face(u8),
    Peek(Option<Player>),
    Undo {
        agreed: bool,
    },
    Redo,
    Hint,
    /// Has another bot give the one answer that the seat's own bot failed to give.
    AskBot(Bot),
    /// An arrow key: which way it points on the screen, and how far and which way that is on the
    /// table.
    Arrow(IVec2, DVec2),
    /// Puts the ghost on the next floor at its place.
    NextFloor,
    NextDescent,
    NextPiece,
    /// Jumps to the end of what is being acted out.
    Skip,
    LeaveLesson,
    /// Goes to this step of a replay.
    Seek(usize),
    /// Puts the victory card away, or brings it back.
    ShowResult(bool),
}
