//! What happens in a battle. Every event is public: none says what a face-down token is.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::{Duration, Effect, Ending, MineKind, Phase, Power};
use crate::content::{Task, is_default};
use crate::engine::{PerPlayer, PieceId, Player};
use crate::geometry::{Facing, Length, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    MineRolled {
        face: u8,
    },
    /// A roll-off for deployment, or for a tie at an Initiative. A player who did not roll has no face.
    RollOff {
        faces: PerPlayer<Option<u8>>,
        initiative: Option<u8>,
    },
    PlacesFirst(Player),
    SidePicked {
        player: Player,
        zone: u8,
    },
    Placed {
        piece: PieceId,
        at: Point,
    },
    /// A unit fits nowhere in its zone, and went to the nearest spot if there is one.
    Crowded {
        unit: PieceId,
        placed: bool,
    },
    NoTurret(Player),
    Began {
        round: u16,
        phase: Phase,
    },
    TokensAssigned(Player),
    /// In a tie between the players, the damage on this unit lets its side go first.
    MostDamaged(PieceId),
    Revealed {
        unit: PieceId,
        token: u8,
    },
    AbilityUsed {
        unit: PieceId,
        ability: u8,
    },
    Lost {
        unit: PieceId,
        why: Lost,
    },
    Stayed(PieceId),
    HeldFire(PieceId),
    Moved {
        unit: PieceId,
        cost: Length,
        climbed: Length,
    },
    Pushed {
        unit: PieceId,
        by: PieceId,
        distance: Length,
    },
    Pulled {
        unit: PieceId,
        by: PieceId,
        distance: Length,
    },
    Teleported {
        unit: PieceId,
        from: Point,
        to: Point,
    },
    /// `ends` has the new place of `unit`, and then that of `other`.
    Swapped {
        unit: PieceId,
        other: PieceId,
        ends: [Point; 2],
    },
    Summoned {
        unit: PieceId,
        by: PieceId,
    },
    /// A part of a move, up to its end or an interruption.
    Travelled {
        unit: PieceId,
        points: Vec<Point>,
    },
    Stopped(PieceId),
    Turned {
        unit: PieceId,
        facing: Facing,
    },
    Fell {
        unit: PieceId,
        height: Length,
        face: u8,
    },
    Attacked {
        attack: Attack,
        faces: Vec<u8>,
    },
    Resisted {
        unit: PieceId,
        needs: u8,
        faces: Vec<u8>,
        /// Whether any saves that failed are to be rolled again.
        #[serde(default, skip_serializing_if = "is_default")]
        again: bool,
        /// If so, how many of those that failed are not.
        #[serde(default, skip_serializing_if = "is_default")]
        kept: u8,
    },
    Damaged {
        piece: PieceId,
        amount: u8,
        left: u8,
        /// The unit or the mine that did it.
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<PieceId>,
    },
    Healed {
        piece: PieceId,
        amount: u8,
    },
    Gained {
        piece: PieceId,
        effect: Effect,
        #[serde(default, skip_serializing_if = "is_default")]
        lasts: Duration,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<PieceId>,
    },
    Poisoned(PieceId),
    /// Abilities were setting each other off without end.
    ChainCut,
    MineLaid {
        unit: PieceId,
        mine: PieceId,
        kind: MineKind,
    },
    DoneByHand {
        unit: PieceId,
        power: Power,
    },
    Exploded {
        mine: PieceId,
        kind: MineKind,
        at: Point,
    },
    SmokePlaced {
        at: Point,
    },
    SmokeCleared,
    Objective {
        holder: Option<Player>,
        contested: bool,
    },
    /// A side scored a goal of the mission. `piece` is the unit or the objective that it was for.
    Scored {
        player: Player,
        points: u16,
        task: Task,
        piece: PieceId,
    },
    PickedUp(PieceId),
    Dropped(PieceId),
    /// A player is out, and the others play on.
    KnockedOut {
        player: Player,
        conceded: bool,
    },
    Ended(Ending),
}

/// Why an action or an attack did not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lost {
    Stunned,
    Stuck,
    NoTarget,
    /// Whatever is in range and in sight needs more than a 6.
    CannotHit,
    NobodyInRange,
    /// The two would not fit in each other's places, or one is gone.
    CannotSwap,
    /// It was summoned itself, or its side is out.
    CannotSummon,
    TooManyModels,
}
