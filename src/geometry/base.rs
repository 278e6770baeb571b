//! What a model stands on, how players type it, and which way it faces.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{DVec2, Length, LengthUnit};

/// No model is 13" across or tall, so a bare size from here up is in millimetres.
pub const LEAST_MILLIMETRES: f64 = 13.0;

/// The shape and size of a base, or of a body that has none. The length runs the way that the model
/// faces, and is never less than the width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BaseShape {
    Round { diameter: Length },
    Oval { length: Length, width: Length },
    Rectangle { length: Length, width: Length },
}

impl BaseShape {
    /// The oval with these two axes, in either order. Equal axes make it round.
    pub fn oval(one: Length, other: Length) -> Self {
        if one == other {
            return Self::Round { diameter: one };
        }
        Self::Oval {
            length: one.max(other),
            width: one.min(other),
        }
    }

    /// The rectangle with these two sides, in either order.
    pub fn rectangle(one: Length, other: Length) -> Self {
        Self::Rectangle {
            length: one.max(other),
            width: one.min(other),
        }
    }

    /// From front to back.
    pub fn length(self) -> Length {
        match self {
            Self::Round { diameter } => diameter,
            Self::Oval { length, .. } | Self::Rectangle { length, .. } => length,
        }
    }

    /// From side to side.
    pub fn width(self) -> Length {
        match self {
            Self::Round { diameter } => diameter,
            Self::Oval { width, .. } | Self::Rectangle { width, .. } => width,
        }
    }

    /// This shape exactly, as a person would type it: `25mm`, or `60x35mm oval`.
    pub fn typed(self) -> String {
        let length = self.length().typed();
        let width = self.width().typed();
        let shared_unit = ["mm", "\""].into_iter().find(|unit| width.ends_with(unit));
        let first = shared_unit
            .and_then(|unit| length.strip_suffix(unit))
            .unwrap_or(&length);
        match self {
            Self::Round { .. } => length,
            Self::Oval { .. } => format!("{first}x{width} oval"),
            Self::Rectangle { .. } if length == width => format!("{width} square"),
            Self::Rectangle { .. } => format!("{first}x{width} rectangle"),
        }
    }
}

/// What a model stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Base {
    Present(BaseShape),
    /// The model has no base, and is measured to the nearest part of its body. This holds the
    /// body's outline, if that was given.
    Absent(Option<BaseShape>),
}

impl Base {
    pub const fn round(diameter: Length) -> Self {
        Self::Present(BaseShape::Round { diameter })
    }

    /// The outline that was given, which a plain `none` lacks.
    pub fn shape(self) -> Option<BaseShape> {
        match self {
            Self::Present(shape) => Some(shape),
            Self::Absent(shape) => shape,
        }
    }

    /// The diameter, if this is a round base.
    pub fn diameter(self) -> Option<Length> {
        match self {
            Self::Present(BaseShape::Round { diameter }) => Some(diameter),
            _ => None,
        }
    }

    /// Whether every size that was given is in a range.
    pub fn is_within(self, sizes: &RangeInclusive<Length>) -> bool {
        self.shape()
            .is_none_or(|shape| sizes.contains(&shape.length()) && sizes.contains(&shape.width()))
    }

    /// Reads `25mm`, `60x35mm`, `50 x 25 mm rectangle`, `1in square`, `none` or `none 4x2in`. A
    /// bare number is in the unit `bare`.
    pub fn parse(text: &str, bare: LengthUnit) -> Result<Self, String> {
        Self::parse_with(text, |size| Length::parse(size, bare))
    }

    /// Like [`Self::parse`], with another way of reading each size.
    pub fn parse_with(
        text: &str,
        read: impl Fn(&str) -> Result<Length, String>,
    ) -> Result<Self, String> {
        let typed = TypedBase::read(text)?.with_large_pair_in_millimetres();
        let sizes = typed.sizes.iter().map(|size| read(size));
        let sizes = sizes.collect::<Result<Vec<Length>, String>>()?;
        Ok(typed.measuring(&sizes))
    }

    /// Whether a text gives two sizes, of which the first is the smaller.
    pub fn is_typed_short_side_first(text: &str, bare: LengthUnit) -> bool {
        let sizes = TypedBase::read(text).map_or(Vec::new(), |typed| typed.sizes);
        let sizes = sizes
            .iter()
            .filter_map(|size| Length::parse(size, bare).ok());
        matches!(sizes.collect::<Vec<_>>()[..], [first, second] if first < second)
    }

    /// This base exactly, as a person would type it.
    pub fn typed(self) -> String {
        match self {
            Self::Present(shape) => shape.typed(),
            Self::Absent(None) => "none".into(),
            Self::Absent(Some(shape)) => format!("none, {}", shape.typed()),
        }
    }

    /// This base for reading: a round one by its diameter in `unit`, and any other as typed.
    pub fn show(self, unit: LengthUnit) -> String {
        match self.diameter() {
            Some(diameter) => unit.show(diameter),
            None => self.typed(),
        }
    }

    /// The diameter, for a game that measures only from round bases.
    pub fn only_round(self) -> Result<Length, String> {
        self.diameter().ok_or_else(|| {
            format!(
                "this game measures only from round bases, so it cannot use `{}`; give a diameter",
                self.typed()
            )
        })
    }

    pub(crate) fn deserialize_only_round<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Length, D::Error> {
        let base = Self::deserialize(deserializer)?;
        base.only_round().map_err(de::Error::custom)
    }

    pub(crate) fn serialize_as_typed<S: Serializer>(
        &self,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match self.diameter() {
            Some(diameter) => diameter.serialize_as_typed(serializer),
            None => self.serialize(serializer),
        }
    }
}

/// Files hold a round base as a length, and any other as text.
impl Serialize for Base {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.diameter() {
            Some(diameter) => diameter.serialize(serializer),
            None => serializer.serialize_str(&self.typed()),
        }
    }
}

impl<'de> Deserialize<'de> for Base {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Base;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number of inches, or text such as \"25mm\", \"60x35mm\" or \"none\"")
            }
            fn visit_f64<E: de::Error>(self, inches: f64) -> Result<Base, E> {
                Length::checked(inches).map(Base::round).map_err(E::custom)
            }
            fn visit_i64<E: de::Error>(self, inches: i64) -> Result<Base, E> {
                self.visit_f64(inches as f64)
            }
            fn visit_u64<E: de::Error>(self, inches: u64) -> Result<Base, E> {
                self.visit_f64(inches as f64)
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Base, E> {
                Base::parse(text, LengthUnit::Inches).map_err(E::custom)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// A shape as a word names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ShapeWord {
    Round,
    Oval,
    Rectangle,
    Square,
}

/// A typed base, taken apart. Its sizes are still text, since the unit of a bare number depends on
/// where it was typed.
pub struct TypedBase {
    absent: bool,
    shape: Option<ShapeWord>,
    /// Up to two. A unit that was typed once is on both.
    pub sizes: Vec<String>,
}

impl TypedBase {
    pub fn read(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let mut absent = false;
        let mut shapes = Vec::new();
        let mut rest = String::new();
        for part in runs(&lower) {
            // A unit may run into the word after it, as in `60mmx35mm`.
            let joined = ["mm", "cm", "in"]
                .into_iter()
                .find_map(|unit| Some((unit, part.strip_prefix(unit)?)))
                .filter(|_| !part.starts_with("inch"));
            let (unit, word) = joined.unwrap_or(("", part));
            rest += unit;
            match word {
                "none" | "no" | "nobase" | "baseless" | "unbased" | "hull" => absent = true,
                "round" | "circle" | "circular" | "diameter" | "dia" | "ø" | "⌀" => {
                    shapes.push(ShapeWord::Round);
                }
                "oval" | "ellipse" | "elliptical" => shapes.push(ShapeWord::Oval),
                "rectangle" | "rectangular" | "rect" | "oblong" => {
                    shapes.push(ShapeWord::Rectangle);
                }
                "square" | "sq" => shapes.push(ShapeWord::Square),
                "base" | "body" | "(" | ")" | ":" => rest.push(' '),
                "x" | "by" | "×" | "✕" | "*" => rest.push('×'),
                _ => rest += word,
            }
        }
        shapes.dedup();
        let is_padding = |letter: char| letter.is_whitespace() || letter == ',';
        let sizes: Vec<&str> = rest
            .split('×')
            .map(|size| size.trim_matches(is_padding))
            .collect();
        let lacks_a_number = sizes.iter().any(|size| !size.contains(char::is_numeric));
        let sizes = match (&sizes[..], &shapes[..]) {
            ([""], []) if absent => Vec::new(),
            _ if lacks_a_number => return Err(not_a_base(text)),
            ([size], [] | [ShapeWord::Round | ShapeWord::Square]) => vec![size.to_string()],
            ([_], [_]) => {
                return Err(format!(
                    "`{text}` needs a length and a width, as in 60x35mm"
                ));
            }
            ([one, other], [] | [ShapeWord::Oval | ShapeWord::Rectangle]) => {
                sharing_a_unit(one, other)
            }
            ([one, other], [_]) => {
                let mut sizes = sharing_a_unit(one, other);
                sizes.dedup_by_key(|size| size.replace(' ', ""));
                if sizes.len() > 1 {
                    return Err(format!(
                        "`{text}` has two different sizes, so it is an oval or a rectangle"
                    ));
                }
                sizes
            }
            _ => return Err(not_a_base(text)),
        };
        Ok(Self {
            absent,
            shape: shapes.first().copied(),
            sizes,
        })
    }

    /// Takes two bare numbers such as `60x35` to be in millimetres, as bases are sold.
    pub fn with_large_pair_in_millimetres(mut self) -> Self {
        let is_large = |size: &String| {
            size.parse::<f64>()
                .is_ok_and(|number| number >= LEAST_MILLIMETRES)
        };
        if self.sizes.len() == 2 && self.sizes.iter().any(is_large) {
            for size in &mut self.sizes {
                size.push_str("mm");
            }
        }
        self
    }

    /// The base, once its sizes have been read. Two sizes with no word make an oval, but equal ones
    /// make a square, and those of a body with no base a rectangle.
    pub fn measuring(&self, sizes: &[Length]) -> Base {
        let shape = match (sizes, self.shape) {
            (&[side], Some(ShapeWord::Square)) => BaseShape::rectangle(side, side),
            (&[diameter], _) => BaseShape::Round { diameter },
            (&[one, other], Some(ShapeWord::Oval)) => BaseShape::oval(one, other),
            (&[one, other], None) if !self.absent && one != other => BaseShape::oval(one, other),
            (&[one, other], _) => BaseShape::rectangle(one, other),
            _ => return Base::Absent(None),
        };
        if self.absent {
            Base::Absent(Some(shape))
        } else {
            Base::Present(shape)
        }
    }
}

fn not_a_base(text: &str) -> String {
    format!(
        "`{text}` is not a base; write it like 25mm, 1.5in, 60x35mm, 50x25mm rectangle, 25mm square or none"
    )
}

/// A text cut into its words and its other single characters.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let word = rest.find(|letter: char| !letter.is_ascii_alphabetic());
        let (run, after) = rest.split_at(word.unwrap_or(rest.len()).max(first.len_utf8()));
        rest = after;
        Some(run)
    })
}

/// Two sizes, each with the unit that either names.
fn sharing_a_unit(one: &str, other: &str) -> Vec<String> {
    let sizes = [one, other];
    let unit_of = |size: &str| {
        let number = size.trim_end_matches(|letter: char| !letter.is_numeric());
        size[number.len()..].trim().to_string()
    };
    let shared = sizes.map(unit_of).into_iter().find(|unit| !unit.is_empty());
    let shared = shared.unwrap_or_default();
    let with_unit = |size: &str| {
        if unit_of(size).is_empty() {
            format!("{size}{shared}")
        } else {
            size.to_string()
        }
    };
    sizes.map(with_unit).into()
}

/// The way that a model faces, anticlockwise from the x axis as seen from above. It is kept to a
/// hundredth of a degree.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "f64", into = "f64")]
pub struct Facing(u16);

impl Facing {
    const PER_DEGREE: f64 = 100.0;
    const FULL_TURN: f64 = 360.0 * Self::PER_DEGREE;

    /// The facing nearest to an angle, which may be negative or more than a full turn.
    pub fn from_degrees(degrees: f64) -> Self {
        let steps = (degrees % 360.0 * Self::PER_DEGREE).round();
        Self(steps.rem_euclid(Self::FULL_TURN) as u16)
    }

    /// The facing along a direction. `None` if the direction has no length.
    pub fn along(direction: DVec2) -> Option<Self> {
        let direction = direction.try_normalize()?;
        Some(Self::from_degrees(direction.to_angle().to_degrees()))
    }

    /// From 0 up to 360.
    pub fn degrees(self) -> f64 {
        f64::from(self.0) / Self::PER_DEGREE
    }

    /// This facing turned anticlockwise.
    pub fn turned(self, degrees: f64) -> Self {
        Self::from_degrees(self.degrees() + degrees)
    }

    /// The unit vector that points forwards. It is exact along the table's edges.
    pub fn direction(self) -> DVec2 {
        match self.0 {
            0 => DVec2::X,
            9_000 => DVec2::Y,
            18_000 => DVec2::NEG_X,
            27_000 => DVec2::NEG_Y,
            _ => DVec2::from_angle(self.degrees().to_radians()),
        }
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}°", self.degrees().round() % 360.0)
    }
}

impl TryFrom<f64> for Facing {
    type Error = &'static str;

    fn try_from(degrees: f64) -> Result<Self, Self::Error> {
        if degrees.is_finite() {
            Ok(Self::from_degrees(degrees))
        } else {
            Err("a facing must be a number of degrees")
        }
    }
}

impl From<Facing> for f64 {
    fn from(facing: Facing) -> Self {
        facing.degrees()
    }
}
