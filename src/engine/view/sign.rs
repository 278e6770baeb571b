//! The states of a model that can be read from across the table.

use crate::engine::Tone;

/// A kind of state, which every game draws in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Broken,
    Stunned,
    Pinned,
    Stuck,
    Poisoned,
    Leading,
    Carrying,
    Weakened,
    Engaged,
    Watching,
    Shielded,
    Boosted,
    Charged,
    Harvesting,
}

impl Sign {
    /// Whether the model loses all or part of its turn.
    pub fn disables(self) -> bool {
        matches!(
            self,
            Self::Broken | Self::Stunned | Self::Pinned | Self::Stuck
        )
    }

    /// Whether a player must know of it before every decision. The other states show on pointing.
    pub fn is_urgent(self) -> bool {
        matches!(self.tone(), Tone::Bad | Tone::Caution)
            || matches!(self, Self::Watching | Self::Leading | Self::Carrying)
    }

    /// What the state means for the model's own side.
    pub fn tone(self) -> Tone {
        match self {
            Self::Broken | Self::Poisoned | Self::Weakened => Tone::Bad,
            Self::Stunned | Self::Pinned | Self::Stuck | Self::Engaged => Tone::Caution,
            Self::Watching | Self::Shielded | Self::Boosted | Self::Charged => Tone::Good,
            Self::Harvesting | Self::Leading | Self::Carrying => Tone::Plain,
        }
    }
}
