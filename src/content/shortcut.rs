//! The keys that a player can change.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shortcut {
    Measure,
    Sight,
    WhoSeesWhom,
    Eye,
    Referee,
    Hint,
    Unit,
    NextPiece,
    NextFloor,
    NextDescent,
    TurnLeft,
    TurnRight,
    PeekOne,
    PeekTwo,
    PeekThree,
    PeekFour,
    Help,
    Detail,
    Focus,
    TopView,
    WholeTable,
    CutFloor,
    RestoreFloor,
    Forward,
    Back,
    Left,
    Right,
    OrbitLeft,
    OrbitRight,
    ZoomIn,
    ZoomOut,
}

/// Every shortcut in the order of the enum, with egui's name for its usual key, and what it does.
const TABLE: [(Shortcut, &str, &str); 31] = [
    (Shortcut::Measure, "M", "Measure"),
    (Shortcut::Sight, "L", "Line of sight"),
    (Shortcut::WhoSeesWhom, "O", "Who sees whom"),
    (Shortcut::Eye, "V", "The shooter's view"),
    (Shortcut::Referee, "R", "Referee"),
    (Shortcut::Hint, "H", "Hint"),
    (Shortcut::Unit, "U", "Inches or centimetres"),
    (Shortcut::NextPiece, "N", "Next piece"),
    (Shortcut::NextFloor, "C", "Ghost to another floor"),
    (Shortcut::NextDescent, "G", "Climb down or drop"),
    (Shortcut::TurnLeft, "Comma", "Turn the model left"),
    (Shortcut::TurnRight, "Period", "Turn the model right"),
    (Shortcut::PeekOne, "1", "Peek, first player"),
    (Shortcut::PeekTwo, "2", "Peek, second player"),
    (Shortcut::PeekThree, "3", "Peek, third player"),
    (Shortcut::PeekFour, "4", "Peek, fourth player"),
    (Shortcut::Help, "F1", "Rules and keys"),
    (Shortcut::Detail, "I", "All names, rings and lines"),
    (Shortcut::Focus, "F", "Centre on a unit"),
    (Shortcut::TopView, "T", "Top view"),
    (Shortcut::WholeTable, "Home", "Whole table"),
    (Shortcut::CutFloor, "PageDown", "Cut away a floor"),
    (Shortcut::RestoreFloor, "PageUp", "Put a floor back"),
    (Shortcut::Forward, "W", "Pan forward"),
    (Shortcut::Back, "S", "Pan back"),
    (Shortcut::Left, "A", "Pan left"),
    (Shortcut::Right, "D", "Pan right"),
    (Shortcut::OrbitLeft, "Q", "Orbit left"),
    (Shortcut::OrbitRight, "E", "Orbit right"),
    (Shortcut::ZoomIn, "X", "Zoom in"),
    (Shortcut::ZoomOut, "Z", "Zoom out"),
];

impl Shortcut {
    /// Those that move the camera while they are held.
    pub const CAMERA: [Self; 8] = [
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::OrbitLeft,
        Self::OrbitRight,
        Self::ZoomIn,
        Self::ZoomOut,
    ];

    /// The key with which each player peeks, in the order of the players.
    pub const PEEKS: [Self; 4] = [
        Self::PeekOne,
        Self::PeekTwo,
        Self::PeekThree,
        Self::PeekFour,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.into_iter().map(|(shortcut, _, _)| shortcut)
    }

    pub fn usual_key(self) -> &'static str {
        let (_, key, _) = TABLE[self as usize];
        key
    }

    /// Whether its usual key is meant by where it lies and not by its letter, so that it is under the
    /// same finger on any layout.
    pub fn goes_by_place(self) -> bool {
        Self::CAMERA.contains(&self) || Self::PEEKS.contains(&self)
    }

    pub fn words(self) -> &'static str {
        let (_, _, words) = TABLE[self as usize];
        words
    }
}
