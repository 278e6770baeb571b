//! The events of a battle. Both players may know all of them.

use serde::{Deserialize, Serialize};

use super::agenda::Ending;
use super::{Duty, Nerve, Spend, UnitId};
use crate::engine::{Order, PieceId, Player};
use crate::geometry::{Length, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    RolledOff {
        faces: [u8; 2],
        totals: [u8; 2],
    },
    ChoseEdge(Player),
    Deployed(UnitId),
    NoRoom(UnitId),
    Turn(u16),
    Written(Player),
    First(Player),
    Blank(Player),
    Activated {
        unit: UnitId,
        orders: [Order; 2],
    },
    Spent {
        unit: UnitId,
        on: Spend,
    },
    Retargeted {
        unit: UnitId,
        order: Order,
    },
    /// A unit has moved to a terrain piece, or with no `piece`, has fled. The ways ignore height,
    /// and `cost` is that of the leader's whole way.
    Marched {
        unit: UnitId,
        piece: Option<u16>,
        ways: Vec<(PieceId, Vec<Point>)>,
        cost: Option<Length>,
        arrived: bool,
    },
    /// A unit's leader went less far than it could, so that the rest could keep within its
    /// Discipline.
    Waited(UnitId),
    /// A model ends its move elsewhere than its team's formation put it.
    Adjusted(PieceId),
    Jumped {
        unit: UnitId,
        piece: u16,
        from: Point,
        to: Point,
        arrived: bool,
    },
    Thwarted {
        unit: UnitId,
        duty: Duty,
        why: String,
    },
    Recovered {
        unit: UnitId,
        lost: Duty,
    },
    Watching(UnitId),
    HeldFire(UnitId),
    Called {
        unit: UnitId,
        piece: u16,
    },
    Landed {
        piece: u16,
        units: u8,
    },
    Passed {
        piece: PieceId,
        from: UnitId,
        to: UnitId,
    },
    Embarked {
        unit: UnitId,
        transport: UnitId,
    },
    Disembarked(UnitId),
    Raised {
        unit: UnitId,
        into: UnitId,
        count: u8,
    },
    Fired {
        by: PieceId,
        at: PieceId,
        duty: Duty,
        bonus: i16,
        evasion: u8,
    },
    Rolled {
        by: PieceId,
        faces: Vec<u8>,
        needs: u8,
    },
    Wounds {
        by: PieceId,
        faces: Vec<u8>,
        power: u8,
        armour: u8,
    },
    Harmed {
        by: Option<PieceId>,
        piece: PieceId,
        amount: u8,
        left: u8,
        at: Option<Point>,
    },
    Fought {
        units: [UnitId; 2],
        faces: [u8; 2],
        totals: [u8; 2],
    },
    Checked {
        unit: UnitId,
        face: u8,
        under: u8,
    },
    Nerve(UnitId, Nerve),
    Scored {
        player: Player,
        piece: u16,
    },
    Over(Ending),
}
