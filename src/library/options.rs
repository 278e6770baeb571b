//! The options of a battle: each has a type in its rule set, and is text in menus and commands.

use std::collections::BTreeMap;

use crate::content::unknown_name;
use crate::engine::{OptionKind, OptionSpec};
use crate::geometry::Length;

/// Keys and values, as a person gives them.
pub type Typed = BTreeMap<String, String>;

/// The option that waives the limits on squads.
pub const ANY_SQUAD: BattleOption<bool> = BattleOption::switch(
    "any-squad",
    "Allow any squad",
    "For friends who agree to play a squad that is not legal.",
);

/// One option, whose values are of the type `Value`.
pub struct BattleOption<Value: 'static> {
    pub spec: OptionSpec,
    values: Values<Value>,
}

/// What the words or the numbers of an option stand for.
enum Values<Value: 'static> {
    /// A value for each of the spec's words.
    Listed(&'static [Value]),
    Numbered {
        to_value: fn(u16) -> Value,
        to_number: fn(Value) -> u16,
    },
}

impl<Value: Copy> BattleOption<Value> {
    /// A choice among `values`. `words` has each one as it is typed and as it is shown.
    pub const fn one_of(
        key: &'static str,
        label: &'static str,
        values: &'static [Value],
        words: &'static [(&'static str, &'static str)],
        help: &'static str,
    ) -> Self {
        assert!(values.len() == words.len());
        Self {
            spec: OptionSpec {
                key,
                label,
                help,
                kind: OptionKind::OneOf(words),
                leading: false,
                fewest_players: 2,
                as_written: None,
            },
            values: Values::Listed(values),
        }
    }

    /// Marks an option that decides which maps and squads are on offer.
    pub const fn leading(mut self) -> Self {
        self.spec.leading = true;
        self
    }

    /// Marks an option that changes one of the rulebook's own numbers.
    pub const fn house_rule(mut self, as_written: u16) -> Self {
        self.spec.as_written = Some(as_written);
        self
    }

    /// Marks an option that means nothing with fewer players.
    pub const fn for_at_least(mut self, players: usize) -> Self {
        self.spec.fewest_players = players;
        self
    }
}

impl BattleOption<bool> {
    pub const fn switch(key: &'static str, label: &'static str, help: &'static str) -> Self {
        Self::one_of(
            key,
            label,
            &[false, true],
            &[("off", "Off"), ("on", "On")],
            help,
        )
    }
}

impl BattleOption<u16> {
    /// A whole number from `least` to `most`, which is shown with `suffix`.
    pub const fn number(
        key: &'static str,
        label: &'static str,
        [least, most]: [u16; 2],
        suffix: &'static str,
        help: &'static str,
    ) -> Self {
        let kind = OptionKind::Number {
            least,
            most,
            suffix,
        };
        Self {
            spec: OptionSpec {
                key,
                label,
                help,
                kind,
                leading: false,
                fewest_players: 2,
                as_written: None,
            },
            values: Values::Numbered {
                to_value: |number| number,
                to_number: |value| value,
            },
        }
    }
}

impl BattleOption<u8> {
    /// A percentage from `least` to `most`.
    pub const fn percent(
        key: &'static str,
        label: &'static str,
        range: [u8; 2],
        help: &'static str,
    ) -> Self {
        Self::small(key, label, range, "%", help)
    }

    pub const fn small(
        key: &'static str,
        label: &'static str,
        [least, most]: [u8; 2],
        suffix: &'static str,
        help: &'static str,
    ) -> Self {
        let range = [least as u16, most as u16];
        Self {
            spec: BattleOption::number(key, label, range, suffix, help).spec,
            values: Values::Numbered {
                to_value: |number| number as u8,
                to_number: u16::from,
            },
        }
    }
}

impl BattleOption<Length> {
    /// A whole number of inches.
    pub const fn inches(
        key: &'static str,
        label: &'static str,
        range: [u16; 2],
        help: &'static str,
    ) -> Self {
        Self {
            spec: BattleOption::number(key, label, range, "\"", help).spec,
            values: Values::Numbered {
                to_value: |number| Length::from_inches(number.into()),
                to_number: |length| length.as_inches().round() as u16,
            },
        }
    }
}

/// Options that have been given a value, each checked and in its plain spelling.
#[derive(Clone, Debug, Default)]
pub struct Chosen(Typed);

impl Chosen {
    /// Checks what a person typed against a rule set's options.
    pub fn read(specs: &[OptionSpec], typed: &Typed) -> Result<Self, String> {
        let mut chosen = Typed::new();
        for (key, text) in typed {
            let Some(spec) = specs.iter().find(|spec| spec.key.eq_ignore_ascii_case(key)) else {
                let keys: Vec<&str> = specs.iter().map(|spec| spec.key).collect();
                return Err(unknown_name("option", key, &keys));
            };
            chosen.insert(spec.key.into(), plain_spelling(spec, text.trim())?);
        }
        Ok(Self(chosen))
    }

    /// An option's value, if it was given one.
    pub fn get<Value: Copy>(&self, option: &BattleOption<Value>) -> Option<Value> {
        let text = self.0.get(option.spec.key)?;
        match option.values {
            Values::Listed(values) => {
                let index = words(&option.spec).position(|word| word == text)?;
                Some(values[index])
            }
            Values::Numbered { to_value, .. } => text.parse().ok().map(to_value),
        }
    }

    /// The same options, with a value for this one.
    pub fn with<Value: Copy + PartialEq>(
        mut self,
        option: &BattleOption<Value>,
        value: Value,
    ) -> Self {
        let text = match option.values {
            Values::Listed(values) => {
                let mut listed = words(&option.spec).zip(values);
                listed
                    .find(|&(_, &other)| other == value)
                    .map(|(word, _)| word.to_owned())
            }
            Values::Numbered { to_number, .. } => Some(to_number(value).to_string()),
        };
        self.0
            .extend(text.map(|text| (option.spec.key.into(), text)));
        self
    }

    pub fn into_typed(self) -> Typed {
        self.0
    }
}

/// The words that an option takes. One that takes a number has none.
fn words(spec: &OptionSpec) -> impl Iterator<Item = &'static str> {
    let choices = match spec.kind {
        OptionKind::OneOf(choices) => choices,
        OptionKind::Number { .. } => &[],
    };
    choices.iter().map(|&(typed, _)| typed)
}

fn plain_spelling(spec: &OptionSpec, text: &str) -> Result<String, String> {
    let key = spec.key;
    match spec.kind {
        OptionKind::OneOf(_) => match words(spec).find(|word| word.eq_ignore_ascii_case(text)) {
            Some(word) => Ok(word.into()),
            None => {
                let known: Vec<&str> = words(spec).collect();
                Err(format!(
                    "the option `{key}` is {}, not `{text}`",
                    known.join(" or ")
                ))
            }
        },
        OptionKind::Number {
            least,
            most,
            suffix,
        } => match text.trim_end_matches(suffix).parse::<u16>() {
            Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
            _ => Err(format!(
                "the option `{key}` is a whole number from {least} to {most}, not `{text}`"
            )),
        },
    }
}
