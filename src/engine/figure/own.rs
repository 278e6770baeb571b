//! A card's own miniature: a file in the player's art folder, and how it is finished.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::content::{from_inline_ron, is_default};

/// Red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// What a card names in the art folder.
pub struct CardArt<'a> {
    pub picture: &'a mut Option<String>,
    pub miniature: &'a mut Option<OwnMiniature>,
}

/// A file holds one with no finish as just its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnMiniature {
    pub file: String,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Finish {
    pub paint: Paint,
    /// The degrees by which the mesh is turned, anticlockwise from above, to face forward.
    pub turn: i16,
    /// Whether the mesh has a base of its own. With `None`, its shape decides.
    pub own_base: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Paint {
    /// The mesh's own colours, or its side's if it has none.
    #[default]
    AsMade,
    Side,
    Steel,
    Bronze,
    Bone,
    Crimson,
    Forest,
    Midnight,
    Mixed(Scheme),
}

/// The colours of the crevices, the open surfaces and the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scheme {
    pub shade: Rgb,
    pub body: Rgb,
    pub highlight: Rgb,
}

impl Paint {
    /// The ready-made schemes.
    pub const SCHEMES: [(Self, &str); 7] = [
        (Self::Side, "Its side's colour"),
        (Self::Steel, "Steel"),
        (Self::Bronze, "Bronze"),
        (Self::Bone, "Bone"),
        (Self::Crimson, "Crimson"),
        (Self::Forest, "Forest"),
        (Self::Midnight, "Midnight"),
    ];
}

/// An [`OwnMiniature`] with a finish, as a file holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    file: String,
    #[serde(default, skip_serializing_if = "is_default")]
    paint: Paint,
    #[serde(default, skip_serializing_if = "is_default")]
    turn: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    own_base: Option<bool>,
}

impl OwnMiniature {
    pub fn new(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            finish: Finish::default(),
        }
    }

    /// Reads a spreadsheet's cell: `knight.mini`, or `(file: "knight.mini", paint: Steel)`.
    pub fn from_cell(text: &str) -> Result<Self, String> {
        if text.starts_with('(') && text.ends_with(')') {
            from_inline_ron(text)
        } else {
            Ok(Self::new(text))
        }
    }

    pub fn to_cell(&self) -> String {
        if is_default(&self.finish) {
            return self.file.clone();
        }
        ron::to_string(self).expect("a name and some numbers can always be written")
    }
}

impl Serialize for OwnMiniature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_default(&self.finish) {
            return serializer.serialize_str(&self.file);
        }
        let written = Written {
            file: self.file.clone(),
            paint: self.finish.paint,
            turn: self.finish.turn,
            own_base: self.finish.own_base,
        };
        written.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for OwnMiniature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = OwnMiniature;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a file's name, or (file: \"knight.mini\", paint: Steel)")
            }

            fn visit_str<E: de::Error>(self, file: &str) -> Result<OwnMiniature, E> {
                Ok(OwnMiniature::new(file))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<OwnMiniature, A::Error> {
                let written = Written::deserialize(MapAccessDeserializer::new(map))?;
                Ok(OwnMiniature {
                    file: written.file,
                    finish: Finish {
                        paint: written.paint,
                        turn: written.turn,
                        own_base: written.own_base,
                    },
                })
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}
