//! What a file says of itself before its type is known: its first word, its format and its rule
//! set.

use std::fmt;

use serde::de::{self, Deserializer, EnumAccess, IgnoredAny, MapAccess, VariantAccess, Visitor};

/// As much of a file's header as the parser found before it met a fault. Reading the whole file
/// then reports that fault.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub word: Option<String>,
    pub format: Option<u64>,
    pub rules: Option<String>,
}

impl Header {
    pub fn read(text: &str, options: &ron::Options) -> Self {
        let mut header = Self::default();
        if let Ok(mut parser) = ron::Deserializer::from_str_with_options(text, options) {
            // To RON, `Map(...)` is as good a variant of an enum as it is a struct, and a variant's
            // name is handed on. The result says nothing, since a reader that stops early fails to
            // reach the closing bracket.
            let _ = parser.deserialize_enum("", &[], &mut header);
        }
        header
    }
}

/// A variant's name or a field's.
struct Name(String);

impl<'de> de::Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_identifier(NameVisitor)
    }
}

struct NameVisitor;

impl Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Name, E> {
        Ok(Name(name.into()))
    }
}

impl<'de> Visitor<'de> for &mut Header {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a Sandtable file")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, file: A) -> Result<(), A::Error> {
        let (Name(word), fields) = file.variant()?;
        self.word = Some(word);
        fields.struct_variant(&[], self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while (self.format.is_none() || self.rules.is_none())
            && let Some(Name(field)) = fields.next_key()?
        {
            match field.as_str() {
                "format" => self.format = Some(fields.next_value()?),
                "rules" => self.rules = Some(fields.next_value()?),
                _ => {
                    fields.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }
}
