//! Lengths in cells, and working out the unit of a length that names none.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::column::Holds;
use super::header::{Header, Heading};
use super::values::plain_digits;
use crate::content::table::Row;
use crate::geometry::{LEAST_MILLIMETRES, Length, LengthUnit, column_letters};

/// No model is 5 mm across or tall, so a bare size up to here is not in millimetres.
const MOST_INCHES: f64 = 5.0;

/// A unit of length that a sheet may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Inches,
    Centimetres,
    Millimetres,
}

impl Measure {
    pub const WORDS: [(Self, &str); 11] = [
        (Self::Inches, "in"),
        (Self::Inches, "inch"),
        (Self::Inches, "inches"),
        (Self::Centimetres, "cm"),
        (Self::Centimetres, "cms"),
        (Self::Centimetres, "centimetres"),
        (Self::Centimetres, "centimeters"),
        (Self::Centimetres, "metric"),
        (Self::Millimetres, "mm"),
        (Self::Millimetres, "millimetres"),
        (Self::Millimetres, "millimeters"),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS
            .iter()
            .find(|(_, name)| word.eq_ignore_ascii_case(name))
            .map(|&(measure, _)| measure)
    }

    /// The unit that a length ends in.
    fn after(length: &str) -> Option<Self> {
        let (_, ending) = length.rsplit_once(char::is_numeric)?;
        // A base's shape may follow its unit.
        let ending = ending.split_whitespace().next()?.trim_end_matches('.');
        if ending.starts_with(['"', '”', '“', '″', '\'', '’']) {
            Some(Self::Inches)
        } else {
            Self::named(ending)
        }
    }

    fn of(unit: LengthUnit) -> Self {
        if unit == LengthUnit::Inches {
            Self::Inches
        } else {
            Self::Centimetres
        }
    }

    /// Whether this unit and the game's are both imperial, or both metric.
    fn is_like(self, unit: LengthUnit) -> bool {
        (self == Self::Inches) == (unit == LengthUnit::Inches)
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Inches => "in",
            Self::Centimetres => "cm",
            Self::Millimetres => "mm",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Inches => "inches",
            Self::Centimetres => "centimetres",
            Self::Millimetres => "millimetres",
        }
    }
}

pub enum LengthFault {
    Wrong(String),
    /// The length could be in either of two units. One heading settles that for its whole column.
    InDoubt(String),
}

/// What a table says about its units.
pub struct Units {
    /// The game's own unit.
    usual: LengthUnit,
    /// Where the table first shows that it measures in another unit, if it does.
    other_unit_shown: Option<String>,
    /// The columns whose own cells name the game's unit, and no other.
    settled: BTreeSet<usize>,
}

impl Units {
    /// Looks through a table for signs of its units. `titles` are the rows above the headings.
    pub fn survey(usual: LengthUnit, titles: &[Row], header: &Header, rows: &[Row]) -> Self {
        let mut other_unit_shown = titles
            .iter()
            .find_map(|row| other_unit_in_title(row, usual));
        let mut settled = BTreeSet::new();
        for heading in header
            .headings()
            .filter(|heading| heading.column.is_length())
        {
            let cells = rows.iter().filter_map(|row| row.cells.get(&heading.index));
            let mut measures: Vec<Measure> = cells
                .filter_map(|cell| Measure::after(&cell.text))
                .collect();
            measures.extend(heading.measure);
            if heading.column.holds == Holds::Size {
                // Bases are sold in millimetres and in inches, so only centimetres say how their
                // owner measures.
                measures.retain(|&measure| {
                    measure == Measure::Centimetres || measure == Measure::of(usual)
                });
            }
            match measures.iter().find(|measure| !measure.is_like(usual)) {
                Some(other) => {
                    let place = format!(
                        "column {} ({})",
                        column_letters(heading.index),
                        heading.column.heading
                    );
                    other_unit_shown.get_or_insert(format!("{place} has {}", other.name()));
                }
                None if !measures.is_empty() => {
                    settled.insert(heading.index);
                }
                None => {}
            }
        }
        Self {
            usual,
            other_unit_shown,
            settled,
        }
    }

    /// Reads a length in a cell under this heading.
    pub fn read(
        &self,
        text: &str,
        heading: &Heading,
        range: &RangeInclusive<Length>,
    ) -> Result<Length, LengthFault> {
        let plain = plain_digits(text).map_err(LengthFault::Wrong)?;
        if is_two_numbers(&plain) {
            return Err(LengthFault::Wrong(format!(
                "`{text}` looks like two numbers, and a cell holds one"
            )));
        }
        let Ok(as_typed) = Length::parse(&plain, LengthUnit::Inches) else {
            return Err(LengthFault::Wrong(format!(
                "`{text}` is not a length; write it like 6, 1.5in, 2 3/8in, 15cm or 25mm"
            )));
        };
        let length = match (Measure::after(&plain), heading.measure) {
            (Some(_), _) => as_typed,
            (None, Some(measure)) => measured(&plain, measure),
            (None, None) if heading.column.holds == Holds::Size => {
                let measure = self.of_bare_size(text, as_typed.as_inches(), heading)?;
                measured(&plain, measure)
            }
            (None, None) => self.bare_distance(&plain, heading, range)?,
        };
        if range.contains(&length) {
            return Ok(length);
        }
        let [least, most] = [range.start(), range.end()].map(|&limit| self.usual.show(limit));
        Err(LengthFault::Wrong(format!(
            "it must be from {least} to {most}, not `{text}`"
        )))
    }

    /// The reason to doubt the unit of a bare number under this heading, if there is one.
    fn doubt_about(&self, heading: &Heading) -> Option<&str> {
        self.other_unit_shown
            .as_deref()
            .filter(|_| !self.settled.contains(&heading.index))
    }

    /// Reads a move or a range that names no unit.
    fn bare_distance(
        &self,
        number: &str,
        heading: &Heading,
        range: &RangeInclusive<Length>,
    ) -> Result<Length, LengthFault> {
        let usual = Measure::of(self.usual);
        let other = if usual == Measure::Inches {
            Measure::Centimetres
        } else {
            Measure::Inches
        };
        let [as_usual, as_other] = [usual, other].map(|measure| measured(number, measure));
        match self.doubt_about(heading) {
            Some(reason) if as_other != as_usual && range.contains(&as_other) => {
                Err(in_doubt(number, heading, [usual, other], Some(reason)))
            }
            _ => Ok(as_usual),
        }
    }

    /// The unit of a base or a height that names none.
    fn of_bare_size(
        &self,
        text: &str,
        number: f64,
        heading: &Heading,
    ) -> Result<Measure, LengthFault> {
        let doubt = self.doubt_about(heading);
        let inches_or = |other: Measure, reason: Option<&str>| {
            in_doubt(text, heading, [Measure::Inches, other], reason)
        };
        if number >= LEAST_MILLIMETRES || number <= 0.0 {
            Ok(Measure::Millimetres)
        } else if self.usual != LengthUnit::Inches {
            Err(inches_or(Measure::Centimetres, None))
        } else if doubt.is_some() {
            Err(inches_or(Measure::Centimetres, doubt))
        } else if number > MOST_INCHES {
            Err(inches_or(Measure::Millimetres, None))
        } else {
            Ok(Measure::Inches)
        }
    }
}

/// Reads a number in a unit. The number has been read as inches already, so it is a length in any
/// smaller unit too.
fn measured(number: &str, measure: Measure) -> Length {
    Length::parse(&format!("{number}{}", measure.symbol()), LengthUnit::Inches).unwrap_or_default()
}

fn in_doubt(
    number: &str,
    heading: &Heading,
    [one, other]: [Measure; 2],
    reason: Option<&str>,
) -> LengthFault {
    let because = reason
        .map(|reason| format!(", because {reason}"))
        .unwrap_or_default();
    let mut cause = format!(
        "`{number}` could be {} or {}{because}; ",
        one.name(),
        other.name()
    );
    let [one, other] = [one, other].map(Measure::symbol);
    if heading.column.is_length() {
        cause += &format!("put `({one})` or `({other})` after the column's heading, or ");
    }
    LengthFault::InDoubt(
        cause + &format!("write `{number}{one}` or `{number}{other}` in each cell"),
    )
}

/// Looks for another unit than the game's in a title such as "All ranges in cm". The word "in" is
/// no unit there, and "28 mm" is the scale of the miniatures.
fn other_unit_in_title(row: &Row, usual: LengthUnit) -> Option<String> {
    let words = row
        .cells
        .values()
        .flat_map(|cell| cell.text.split(|letter: char| !letter.is_alphabetic()));
    let mut measures = words
        .filter(|word| !word.eq_ignore_ascii_case("in"))
        .filter_map(Measure::named);
    let other =
        measures.find(|&measure| measure != Measure::Millimetres && !measure.is_like(usual))?;
    Some(format!("row {} speaks of {}", row.number, other.name()))
}

/// Whether a text such as `6/12` is two numbers, like a short and a long range, and not a fraction.
/// A tape's fractions are proper, and in halves, quarters and so on.
fn is_two_numbers(text: &str) -> bool {
    let Some((before, after)) = text.split_once('/') else {
        return false;
    };
    let after = after
        .trim()
        .trim_end_matches(|letter: char| !letter.is_ascii_digit());
    match (before.trim().parse::<u32>(), after.parse::<u32>()) {
        (Ok(count), Ok(parts)) => !(count < parts && count % 2 == 1 && parts.is_power_of_two()),
        _ => false,
    }
}
