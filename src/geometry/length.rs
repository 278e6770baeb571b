//! Exact lengths, and how players type and read them.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const PER_INCH: i64 = 254_000;
const PER_MILLIMETRE: i64 = 10_000;

/// No length that a file or a player supplies may exceed this, so sums of them cannot overflow.
const LONGEST_INCHES: f64 = 10_000.0;

/// Enough to tell any two lengths apart, in either unit.
const MOST_DECIMALS: usize = 7;

/// A length in tenths of a micrometre, so that millimetres and sixteenths of an inch are both
/// whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(i64);

impl Length {
    /// No length at all.
    pub const ZERO: Self = Self(0);
    /// The slack that contact and path checks allow: 0.01 mm.
    #[doc(hidden)]
    pub const CONTACT: Self = Self(PER_MILLIMETRE / 100);

    /// A whole number of inches.
    pub const fn inches(inches: i32) -> Self {
        Self(inches as i64 * PER_INCH)
    }

    /// The length nearest to so many inches.
    pub const fn from_inches(inches: f64) -> Self {
        Self((inches * PER_INCH as f64).round() as i64)
    }

    /// A whole number of centimetres.
    #[doc(hidden)]
    pub const fn centimetres(centimetres: i32) -> Self {
        Self(centimetres as i64 * 10 * PER_MILLIMETRE)
    }

    /// This length in tenths of a micrometre.
    const fn ticks(self) -> i64 {
        self.0
    }

    /// This length in inches.
    pub const fn as_inches(self) -> f64 {
        self.0 as f64 / PER_INCH as f64
    }

    /// Reads `6`, `6"`, `6 in`, `15cm` or `25mm`. A bare number is in the unit `bare`.
    #[doc(hidden)]
    pub fn parse(text: &str, bare: LengthUnit) -> Result<Self, String> {
        const SUFFIXES: [(&str, i64); 12] = [
            ("mm", PER_MILLIMETRE),
            ("cm", 10 * PER_MILLIMETRE),
            ("in", PER_INCH),
            ("\"", PER_INCH),
            ("”", PER_INCH),
            ("“", PER_INCH),
            ("″", PER_INCH),
            ("''", PER_INCH),
            ("’’", PER_INCH),
            ("in.", PER_INCH),
            ("inch", PER_INCH),
            ("inches", PER_INCH),
        ];
        let lower = text.trim().to_lowercase();
        let (number, scale) = SUFFIXES
            .iter()
            .find_map(|&(suffix, scale)| Some((lower.strip_suffix(suffix)?, scale)))
            .unwrap_or((&lower, bare.size().ticks()));
        let number = read_number(number).ok_or_else(|| {
            format!("`{text}` is not a length; write it like 6, 1.5in, 3/8in, 15cm or 25mm")
        })?;
        Self::checked(number * scale as f64 / PER_INCH as f64)
    }

    /// This length exactly, as a person would type it: `25mm`, or `1.5"`.
    #[doc(hidden)]
    pub fn typed(self) -> String {
        let metric = self.0 % (PER_MILLIMETRE / 10) == 0
            && self.0 % (PER_INCH / 16) != 0
            && self.0 % (PER_INCH / 100) != 0;
        if metric {
            format!("{}mm", self.0 as f64 / PER_MILLIMETRE as f64)
        } else {
            format!("{}\"", self.as_inches())
        }
    }

    pub(crate) fn serialize_as_typed<S: Serializer>(
        &self,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match self.typed() {
            typed if typed.ends_with("mm") => serializer.serialize_str(&typed),
            _ => self.serialize(serializer),
        }
    }

    pub(crate) fn checked(inches: f64) -> Result<Self, String> {
        if inches.abs() <= LONGEST_INCHES {
            Ok(Self::from_inches(inches))
        } else {
            Err(format!(
                "a length must be a number of at most {LONGEST_INCHES} inches"
            ))
        }
    }
}

/// A decimal, or a fraction as a tape shows it: `3/8`, `2 3/8`, `2-3/8` or `2⅜`.
fn read_number(text: &str) -> Option<f64> {
    const FRACTIONS: [(char, &str); 9] = [
        ('½', " 1/2"),
        ('⅓', " 1/3"),
        ('⅔', " 2/3"),
        ('¼', " 1/4"),
        ('¾', " 3/4"),
        ('⅛', " 1/8"),
        ('⅜', " 3/8"),
        ('⅝', " 5/8"),
        ('⅞', " 7/8"),
    ];
    let mut text = text.replace('⁄', "/");
    for (sign, spelt_out) in FRACTIONS {
        text = text.replace(sign, spelt_out);
    }
    let Some((before, parts)) = text.split_once('/') else {
        return text.trim().parse().ok();
    };
    let is_a_gap = |letter: char| letter.is_whitespace() || letter == '-';
    let (whole, count) = before.trim().rsplit_once(is_a_gap).unwrap_or(("0", before));
    let [whole, count, parts] = [whole.trim_end_matches(is_a_gap), count, parts]
        .map(|digits| digits.trim().parse::<u32>().ok().map(f64::from));
    Some(whole? + count? / parts?)
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Files hold a number of inches, or text with a unit such as `"25mm"`.
impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_inches())
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Length;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number of inches, or text such as \"25mm\"")
            }
            fn visit_f64<E: de::Error>(self, inches: f64) -> Result<Length, E> {
                Length::checked(inches).map_err(E::custom)
            }
            fn visit_i64<E: de::Error>(self, inches: i64) -> Result<Length, E> {
                self.visit_f64(inches as f64)
            }
            fn visit_u64<E: de::Error>(self, inches: u64) -> Result<Length, E> {
                self.visit_f64(inches as f64)
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Length, E> {
                Length::parse(text, LengthUnit::Inches).map_err(E::custom)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// The unit in which lengths are typed and shown. It never changes a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LengthUnit {
    /// Inches.
    #[default]
    Inches,
    /// Centimetres.
    #[serde(alias = "Centimetres")]
    Centimeters,
}

impl LengthUnit {
    const fn size(self) -> Length {
        match self {
            Self::Inches => Length(PER_INCH),
            Self::Centimeters => Length(10 * PER_MILLIMETRE),
        }
    }

    /// The length that is `number` of this unit.
    pub fn length(self, number: f64) -> Length {
        Length((number * self.size().ticks() as f64).round() as i64)
    }

    /// How many of this unit `length` is.
    pub fn number(self, length: Length) -> f64 {
        length.ticks() as f64 / self.size().ticks() as f64
    }

    /// The inches in one of this unit.
    pub const fn inches(self) -> f64 {
        self.size().as_inches()
    }

    /// A length as a tape shows it: to a sixteenth of an inch, or to a millimetre.
    pub fn show_on_tape(self, length: Length) -> String {
        if self == Self::Centimeters {
            return self.show_to(length, 1);
        }
        let sixteenths = (length.as_inches().abs() * 16.0).round() as u64;
        let sign = if length < Length::ZERO && sixteenths > 0 {
            "-"
        } else {
            ""
        };

        // The fraction is reduced to its lowest terms.
        let shift = sixteenths.trailing_zeros().min(4);
        let numerator = (sixteenths % 16) >> shift;
        let denominator = 16 >> shift;
        let whole = sixteenths / 16;
        if numerator == 0 {
            format!("{sign}{whole}\"")
        } else if whole == 0 {
            format!("{sign}{numerator}/{denominator}\"")
        } else {
            format!("{sign}{whole} {numerator}/{denominator}\"")
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Inches => "in",
            Self::Centimeters => "cm",
        }
    }

    /// A length for reading: exact if it was typed with two decimals, otherwise to one, and never a
    /// false zero.
    pub fn show(self, length: Length) -> String {
        self.show_to(length, self.usual_decimals(length))
    }

    fn usual_decimals(self, length: Length) -> usize {
        // Half an inch is exactly 1.27 cm, but no tape shows tenths of a millimetre.
        let converted = self == Self::Centimeters && length.ticks() % (PER_INCH / 2) == 0;
        let typed = length.ticks() % (self.size().ticks() / 100) == 0 && !converted;
        decimals_apart(self.number(length), 0.0, if typed { 2 } else { 1 })
    }

    /// The number that is read when a length is shown to so many decimals.
    fn reading(self, length: Length, decimals: usize) -> f64 {
        rounded(self.number(length), decimals)
    }

    /// A length for reading beside a limit that it does not pass. It may read as the limit, but
    /// never as more.
    pub fn show_within(self, length: Length, limit: Length) -> String {
        let limit_decimals = self.usual_decimals(limit);
        let limit_reading = self.reading(limit, limit_decimals);
        let reads_as_limit = |decimals| self.reading(length, decimals) >= limit_reading;
        if reads_as_limit(limit_decimals) || reads_as_limit(self.usual_decimals(length)) {
            self.show(limit)
        } else {
            self.show(length)
        }
    }

    /// A length for reading beside a limit, with enough decimals to show on which side of it it
    /// lies.
    pub fn show_against(self, length: Length, limit: Length) -> String {
        if length == limit {
            return self.show(limit);
        }
        let limit_reading = self.reading(limit, self.usual_decimals(limit));
        let agrees = |decimals: &usize| {
            let reading = self.reading(length, *decimals);
            reading.partial_cmp(&limit_reading) == Some(length.cmp(&limit))
        };
        // A limit that reads as rounded may lie on the other side, and then only its true value can
        // be kept to.
        let decimals = (self.usual_decimals(length)..MOST_DECIMALS)
            .find(agrees)
            .unwrap_or_else(|| decimals_apart(self.number(length), self.number(limit), 2));
        self.show_to(length, decimals)
    }

    /// A reading of the tape, to a hundredth of an inch or to a millimetre. Limits are whole
    /// inches, so it takes more decimals rather than seem to be one when it is not.
    pub fn show_measured(self, length: Length) -> String {
        let whole = Length::from_inches(length.as_inches().round());
        let least = if self == Self::Inches { 2 } else { 1 };
        let clear = |decimals: &usize| {
            length == whole || self.reading(length, *decimals) != self.reading(whole, *decimals)
        };
        let decimals = (least..MOST_DECIMALS).find(clear).unwrap_or(MOST_DECIMALS);
        self.show_to(length, decimals)
    }

    /// Two lengths side by side, which read in their true order, and as equal only if they are.
    pub fn show_both(self, a: Length, b: Length) -> [String; 2] {
        let usual = [a, b].map(|length| self.usual_decimals(length));
        let finer = (2..=MOST_DECIMALS).map(|decimals| [decimals; 2]);
        let in_order = |&[of_a, of_b]: &[usize; 2]| {
            self.reading(a, of_a).partial_cmp(&self.reading(b, of_b)) == Some(a.cmp(&b))
        };
        let [of_a, of_b] = [usual]
            .into_iter()
            .chain(finer)
            .find(in_order)
            .unwrap_or(usual);
        [self.show_to(a, of_a), self.show_to(b, of_b)]
    }

    /// A length to at most so many decimals.
    pub fn show_to(self, length: Length, decimals: usize) -> String {
        let digits = format!("{:.*}", decimals.max(1), self.number(length));
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        match self {
            Self::Inches => format!("{digits}\""),
            Self::Centimeters => format!("{digits} cm"),
        }
    }
}

/// The fewest decimals, from `least` up, at which `value` still reads as on its own side of
/// `limit`.
pub fn decimals_apart(value: f64, limit: f64, least: usize) -> usize {
    let apart = |decimals: &usize| {
        rounded(value, *decimals).partial_cmp(&limit) == value.partial_cmp(&limit)
    };
    (least..MOST_DECIMALS).find(apart).unwrap_or(MOST_DECIMALS)
}

/// A number as it is printed to so many decimals.
fn rounded(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}
