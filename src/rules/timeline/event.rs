//! The events that a battle's log records. Both players may know all of them.

use serde::{Deserialize, Serialize};

use super::{Effect, Status, Upgrade};
use crate::engine::{PieceId, Player};
use crate::geometry::Hex;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Drew(Player),
    RolledOff([u8; 2]),
    PhaseBegan(u8),
    Activated {
        unit: PieceId,
        space: u8,
    },
    /// A unit could not leave its Base.
    HemmedIn(PieceId),
    Moved {
        unit: PieceId,
        path: Vec<Hex>,
        how: Moved,
    },
    /// A unit paid for an action. With no spaces, that was an extra one.
    Paid {
        unit: PieceId,
        spaces: u8,
        to: u8,
    },
    Upgraded(PieceId, Upgrade),
    Rescued(PieceId),
    Used {
        unit: PieceId,
        ability: u8,
    },
    Played {
        player: Player,
        slot: u8,
    },
    Declared {
        unit: PieceId,
        weapon: String,
        target: PieceId,
        close: bool,
    },
    Rolled {
        unit: PieceId,
        faces: Vec<u8>,
        needs: u8,
        again: bool,
    },
    Critical(PieceId),
    Harmed {
        by: Option<PieceId>,
        target: PieceId,
        amount: u8,
        left: u8,
        cancelled: u8,
        fractured: bool,
    },
    /// An effect changed a unit. It holds the amount that it came to.
    Affected(PieceId, Effect),
    Recovered(PieceId, Status),
    Defeated {
        by: Option<PieceId>,
        piece: PieceId,
        at: Option<Hex>,
        scorer: Player,
        vp: u8,
    },
    Contested {
        unit: PieceId,
        objective: PieceId,
        allies: u8,
        enemies: u8,
    },
    Held {
        objective: PieceId,
        by: Option<Player>,
    },
    Scored {
        player: Player,
        objectives: u8,
        vp: u16,
    },
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moved {
    Advance,
    Dash,
    ByEffect,
    Pushed,
}
