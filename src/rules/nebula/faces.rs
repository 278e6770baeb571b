//! The faces of a die that an effect names.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A run of faces, written as "6", "5+" or "1-2".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Faces {
    lowest: u8,
    highest: u8,
}

/// Any set of faces. The bit of each face's number says whether it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FaceSet(u8);

impl Faces {
    pub const ONE: Self = Self::between(1, 1);
    pub const SIX: Self = Self::between(6, 6);

    const fn between(lowest: u8, highest: u8) -> Self {
        Self { lowest, highest }
    }

    /// `None` unless both are faces, and in order.
    pub fn new(lowest: u8, highest: u8) -> Option<Self> {
        (1 <= lowest && lowest <= highest && highest <= 6).then_some(Self::between(lowest, highest))
    }

    /// The lowest face and the highest.
    pub fn ends(self) -> [u8; 2] {
        [self.lowest, self.highest]
    }

    pub fn set(self) -> FaceSet {
        FaceSet::at_least(self.lowest) & !FaceSet::at_least(self.highest + 1)
    }
}

impl FromStr for Faces {
    type Err = String;

    /// Reads the faces out of a few words, such as "6s", "on a 5 or more" or "1 or 2".
    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        let numbers: Vec<u8> = lower
            .split(|letter: char| !letter.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .map(|digits| digits.parse().unwrap_or(0))
            .collect();
        let is_a_run = numbers
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let faces = match numbers[..] {
            [face] if says(&["+", "or more", "or higher", "or better"]) => Self::new(face, 6),
            [face] if says(&["or less", "or lower"]) => Self::new(1, face),
            [face] => Self::new(face, face),
            [lowest, highest] if says(&["-", "–"]) => Self::new(lowest, highest),
            [lowest, .., highest] if is_a_run => Self::new(lowest, highest),
            _ => None,
        };
        faces.ok_or_else(|| {
            format!("`{text}` names no faces of a die; write them like 6, 5+ or 1-2")
        })
    }
}

impl TryFrom<String> for Faces {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Faces> for String {
    fn from(faces: Faces) -> Self {
        faces.to_string()
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.ends() {
            [lowest, highest] if lowest == highest => write!(formatter, "{lowest}"),
            [lowest, 6] => write!(formatter, "{lowest}+"),
            [lowest, highest] => write!(formatter, "{lowest}-{highest}"),
        }
    }
}

impl FaceSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b111_1110);

    /// The faces on which a roll that needs this number succeeds.
    pub fn at_least(needs: u8) -> Self {
        Self(u8::MAX << needs.min(7)) & Self::ALL
    }

    /// The faces that some dice show.
    pub fn shown_by(dice: &[u8]) -> Self {
        Self(dice.iter().fold(0, |set, &face| set | 1 << face.min(7))) & Self::ALL
    }

    pub fn has(self, face: u8) -> bool {
        self.meets(Self::shown_by(&[face]))
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self & Self::ALL == Self::NONE
    }

    /// The chance that one throw of a die shows one of these faces.
    pub fn chance(self) -> f64 {
        f64::from((self.0 & Self::ALL.0).count_ones()) / 6.0
    }

    /// How many of some dice show one of these faces.
    pub fn count_in(self, dice: &[u8]) -> u8 {
        dice.iter().filter(|&&face| self.has(face)).count() as u8
    }
}

impl BitAnd for FaceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for FaceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for FaceSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}

impl fmt::Display for FaceSet {
    /// Lists the faces, as in "5 or 6".
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let faces = (1..=6).filter(|&face| self.has(face));
        let faces: Vec<String> = faces.map(|face| face.to_string()).collect();
        formatter.write_str(&faces.join(" or "))
    }
}
