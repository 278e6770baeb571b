//! The events that a battle's log records.

use serde::{Deserialize, Serialize};

use super::agenda::Ending;
use super::placing::Placing;
use super::{Land, Protocol, Stock};
use crate::engine::{PieceId, Player};
use crate::geometry::{Length, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    /// A terrain piece was given a type. Pieces are numbered from 1.
    Typed {
        piece: u8,
        land: Land,
    },
    RolledOff([u8; 2]),
    PlacesFirst(Player),
    Placed {
        piece: PieceId,
        why: Placing,
        /// The Relay that let a unit deploy out of its own building's reach.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        relay: Option<PieceId>,
    },
    NoRoom(PieceId),
    ChoseProtocol(Player),
    Revealed(Player, Protocol),
    Turn {
        round: u16,
        player: Player,
    },
    /// A counter came off.
    Counted {
        piece: PieceId,
        left: u8,
    },
    Gathered {
        by: PieceId,
        amount: Stock,
    },
    Ordered {
        unit: PieceId,
        building: PieceId,
        cost: Stock,
    },
    /// A unit's production stopped, because its building was lost.
    Cancelled(PieceId),
    Moved {
        unit: PieceId,
        way: Vec<Point>,
        cost: Length,
    },
    Hazard {
        unit: PieceId,
        face: u8,
    },
    Began {
        piece: PieceId,
        by: PieceId,
        cost: Stock,
    },
    Repaired {
        by: PieceId,
        building: PieceId,
        amount: u8,
    },
    Attacked {
        by: PieceId,
        target: PieceId,
    },
    Rolled {
        piece: PieceId,
        faces: Vec<u8>,
        needs: u8,
        save: bool,
    },
    Harmed {
        by: Option<PieceId>,
        piece: PieceId,
        amount: u8,
        left: u8,
        at: Point,
    },
    Scored {
        player: Player,
        objective: PieceId,
    },
    Over(Ending),
}
