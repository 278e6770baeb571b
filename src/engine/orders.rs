//! Orders that are written in advance, on a board with a line for each unit.

use serde::{Deserialize, Serialize};

use super::{Icon, Player, Preview};
use crate::geometry::column_letters;

/// Identifies one of a side's units of several models. The first is A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Letter(pub u8);

impl std::fmt::Display for Letter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&column_letters(self.0.into()))
    }
}

/// One line of a board: a unit and its orders. A line with no unit is blank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrderLine {
    pub unit: Option<Letter>,
    #[serde(default)]
    pub orders: Vec<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// The order's index in [`OrderForm::kinds`].
    pub kind: u8,
    #[serde(default)]
    pub target: Option<Target>,
}

impl Order {
    /// Whether it is the order to do nothing, which is the first of [`OrderForm::kinds`].
    pub fn is_idle(&self) -> bool {
        self.kind == 0
    }
}

/// What an order is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// A terrain piece, by the number that it bears, from 1.
    Terrain(u16),
    /// A unit of the same side.
    Unit(Letter),
}

/// A place on a line of a board. The number says which of the line's orders it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Unit,
    Order(usize),
    Target(usize),
}

impl Slot {
    pub fn name(self) -> String {
        let which = |order: usize| if order == 0 { "first" } else { "second" };
        match self {
            Self::Unit => "unit".into(),
            Self::Order(order) => format!("{} order", which(order)),
            Self::Target(order) => format!("{} target", which(order)),
        }
    }
}

/// What a board may be filled with.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderForm {
    pub player: Player,
    /// Every kind of order. The first is to do nothing.
    pub kinds: Vec<OrderKind>,
    /// For each unit, the kinds of order that it can be given, each with the units that it may
    /// name.
    pub open: Vec<(Letter, u8, Vec<Letter>)>,
    pub suggested: Vec<OrderLine>,
    /// Last turn's board, as far as it still applies.
    pub previous: Option<Vec<OrderLine>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OrderKind {
    pub icon: Icon,
    pub name: &'static str,
    /// The group that this kind of order is in, such as "Combat".
    pub class: &'static str,
    pub text: String,
    pub names: Names,
}

/// What kind of target an order names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    Nothing,
    Terrain,
    Unit,
}

/// A board that is being tried out line by line, on a copy of the game.
pub trait Rehearsal: Send + Sync {
    /// Carries out one more line, after all the earlier ones, and shows what it would do.
    fn carry_out(&mut self, line: &OrderLine) -> Preview;

    /// Copies the rehearsal, so that other lines can be tried from here.
    fn fork(&self) -> Box<dyn Rehearsal>;
}
