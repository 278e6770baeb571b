//! The preferences that the window remembers.

use serde::{Deserialize, Serialize};

use super::{FORMAT, Home, Kind, Problem, Source, open_or_set_aside, to_ron, write_whole};
use crate::geometry::Unit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub unit: Unit,
    pub dice: DiceMode,
    /// Whether the first click of a move commits it, instead of planting a ghost.
    pub one_click_moves: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { format: FORMAT, unit: Unit::Inches, dice: DiceMode::Automatic, one_click_moves: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiceMode {
    /// Rolled at once.
    Automatic,
    /// Rolled by a button.
    Button,
    /// The players roll their own and enter the faces.
    Real,
}

impl Settings {
    /// A copy with a change.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        source.parse(Kind::Settings)
    }

    /// The user's settings, or the defaults if there are none yet.
    pub fn open(home: &Home) -> Result<Self, Problem> {
        Ok(open_or_set_aside(&home.settings(), Self::load)?.unwrap_or_default())
    }

    pub fn store(&self, home: &Home) -> Result<(), Problem> {
        write_whole(&home.settings(), to_ron(Kind::Settings, self, 1)?)
    }
}
