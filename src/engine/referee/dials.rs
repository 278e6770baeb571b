//! The numbers that a referee may set, such as a unit's damage or a side's score.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// One rule set's dials, as an enum.
pub trait DialKind: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> DialName;
}

/// What a dial is called in saves and on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DialName {
    /// Saves hold this, so it changes only with a migration.
    pub key: &'static str,
    pub label: &'static str,
}

impl DialName {
    pub const fn new(key: &'static str, label: &'static str) -> Self {
        Self { key, label }
    }
}

/// A dial as a command names it, whatever its rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DialKey(String);

impl DialKey {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The rule set's dial that has this key.
    pub(super) fn kind<Kind: DialKind>(&self) -> Option<Kind> {
        Kind::ALL
            .iter()
            .copied()
            .find(|kind| kind.name().key == self.0)
    }
}

impl From<&str> for DialKey {
    fn from(key: &str) -> Self {
        Self(key.into())
    }
}

/// One of a piece's numbers, as it stands now.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    pub key: DialKey,
    pub name: &'static str,
    pub value: u8,
    pub range: RangeInclusive<u8>,
    /// The value that stands for having none.
    pub none: Option<u8>,
}

impl Dial {
    pub fn new(kind: impl DialKind, value: u8, range: RangeInclusive<u8>) -> Self {
        let DialName { key, label } = kind.name();
        Self {
            key: key.into(),
            name: label,
            value,
            range,
            none: None,
        }
    }

    /// A dial for a score or a stock. One that is beyond the dial's range shows as its highest value.
    pub fn tally(kind: impl DialKind, value: impl TryInto<u8>) -> Self {
        Self::new(kind, value.try_into().unwrap_or(u8::MAX), 0..=u8::MAX)
    }

    pub fn show(&self, value: u8) -> String {
        if Some(value) == self.none {
            "none".into()
        } else {
            value.to_string()
        }
    }
}
