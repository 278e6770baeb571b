//! The columns of a sheet of cards, and what people call them.

use super::values::letters;

pub const NAME: Column = Column::words("Name", &["unit", "unitname", "card", "cardname"]).needed();
pub const FACTION: Column = Column::words("Faction", &["army", "team", "factionname"]);
pub const POINTS: Column =
    Column::number("Points", &["pts", "pt", "point", "pointcost", "pointscost"])
        .ending_in(&["points", "pts", "pt"]);
pub const HIT_POINTS: Column = Column::number(
    "Hit Points",
    &["hp", "hitpoint", "wounds", "wound", "w", "health"],
)
.ending_in(&["hp"]);
pub const MOVE: Column = Column::distance("Move", &["movement", "mv", "mov", "m", "speed", "spd"]);
pub const BASE: Column = Column::size("Base", &["basesize", "basediameter", "basewidth"]);
pub const HEIGHT: Column = Column::size("Height", &["ht", "modelheight"]);
pub const FIGURE: Column = Column::words("Figure", &[]).rare();
pub const PICTURE: Column = Column::words("Picture", &[]).rare();
pub const MINIATURE: Column = Column::words("Miniature", &[]).rare();

/// Something of which a card may have several, such as a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The part's name, in lower case. A heading may begin with it, as "Weapon 2 range" does.
    pub name: &'static str,
    /// Whether several may stand in one row, each under its own columns.
    pub side_by_side: bool,
}

/// What kind of value a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Words,
    Number,
    /// A move or a range.
    Distance,
    /// A model's base or height, which people give in millimetres whatever the game measures in.
    Size,
}

/// Whether a sheet must have a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// No sheet is read without the column.
    Needed,
    /// Every export has the column, for a person to fill in.
    Usual,
    /// An export has the column only if a card needs it.
    Rare,
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub heading: &'static str,
    /// Other headings for the column, with nothing but their letters.
    spellings: &'static [&'static str],
    /// Headings that mean this column in one game only.
    own_spellings: &'static [&'static str],
    /// What may follow a number in the column, as in `4+` or `12 pts`.
    pub endings: &'static [&'static str],
    pub holds: Holds,
    pub presence: Presence,
    /// The part that the column describes, or `None` for a column about the whole card.
    pub part: Option<Part>,
}

impl Column {
    pub const fn words(heading: &'static str, spellings: &'static [&'static str]) -> Self {
        Self {
            heading,
            spellings,
            own_spellings: &[],
            endings: &[],
            holds: Holds::Words,
            presence: Presence::Usual,
            part: None,
        }
    }

    pub const fn number(heading: &'static str, spellings: &'static [&'static str]) -> Self {
        Self {
            holds: Holds::Number,
            ..Self::words(heading, spellings)
        }
    }

    pub const fn distance(heading: &'static str, spellings: &'static [&'static str]) -> Self {
        Self {
            holds: Holds::Distance,
            ..Self::words(heading, spellings)
        }
    }

    const fn size(heading: &'static str, spellings: &'static [&'static str]) -> Self {
        Self {
            holds: Holds::Size,
            ..Self::words(heading, spellings)
        }
    }

    pub const fn also_called(self, own_spellings: &'static [&'static str]) -> Self {
        Self {
            own_spellings,
            ..self
        }
    }

    pub const fn ending_in(self, endings: &'static [&'static str]) -> Self {
        Self { endings, ..self }
    }

    pub const fn needed(self) -> Self {
        Self {
            presence: Presence::Needed,
            ..self
        }
    }

    pub const fn rare(self) -> Self {
        Self {
            presence: Presence::Rare,
            ..self
        }
    }

    pub const fn of(self, part: Part) -> Self {
        Self {
            part: Some(part),
            ..self
        }
    }

    pub fn is_length(self) -> bool {
        matches!(self.holds, Holds::Distance | Holds::Size)
    }

    fn all_spellings(self) -> impl Iterator<Item = String> {
        let others = self
            .spellings
            .iter()
            .chain(self.own_spellings)
            .map(|&spelling| spelling.to_owned());
        [letters(self.heading)].into_iter().chain(others)
    }

    /// Whether a heading names this column. `typed` has nothing but the heading's letters.
    pub fn is_called(self, typed: &str) -> bool {
        let own = self
            .heading
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|letter| letter.to_ascii_lowercase());
        own.eq(typed.chars())
            || self.spellings.contains(&typed)
            || self.own_spellings.contains(&typed)
    }

    /// Whether a heading is one slip of the hand from this column's. A slip seldom changes the
    /// first letter, and "Weight" is no mistake for "Height".
    pub fn is_misspelt_as(self, heading: &str) -> bool {
        let typed = letters(heading);
        self.all_spellings().any(|spelling| {
            let slips = if spelling.len() >= 8 { 2 } else { 1 };
            spelling.len() >= 4
                && spelling.len().abs_diff(typed.len()) <= slips
                && spelling.chars().next() == typed.chars().next()
                && strsim::damerau_levenshtein(&spelling, &typed) <= slips
        })
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.heading == other.heading
    }
}
