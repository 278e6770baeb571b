//! Orders that are written in advance, on a board with a line for each unit.

use serde::{Deserialize, Serialize};

use super::{Icon, Player, Preview};
use crate::geometry::column_letters;

/// One of a side's units of several models. The first is A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Letter(pub u8);

impl std::fmt::Display for Letter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&column_letters(self.0.into()))
    }
}

/// A line with no unit is a blank.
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
    /// Its place in [`OrderForm::kinds`].
    pub kind: u8,
    #[serde(default)]
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// By the number that it bears, from 1.
    Terrain(u16),
    /// Of the same side.
    Unit(Letter),
}

/// A place on a line, with which of its orders it is about.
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
    /// The first is to do nothing.
    pub kinds: Vec<OrderKind>,
    /// For each unit, the kinds of order that it can be given, each with the units that it may name.
    pub open: Vec<(Letter, u8, Vec<Letter>)>,
    pub suggested: Vec<OrderLine>,
    /// Last turn's, as far as it still applies.
    pub previous: Option<Vec<OrderLine>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OrderKind {
    pub icon: Icon,
    pub name: &'static str,
    /// "Combat".
    pub class: &'static str,
    pub text: String,
    pub names: Names,
}

/// What an order's target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    Nothing,
    Terrain,
    Unit,
}

/// A board that is being tried out line by line, on a copy of the game.
pub trait Rehearsal: Send + Sync {
    /// What one more line would do, after all that were carried out before it.
    fn carry_out(&mut self, line: &OrderLine) -> Preview;

    /// A copy, from which other lines can be tried.
    fn fork(&self) -> Box<dyn Rehearsal>;
}
