//! The options of a battle, and reading and writing them as text.

use std::collections::BTreeMap;

use crate::content::unknown_name;
use crate::engine::{OptionKind, OptionSpec};

/// Keys and values, as a person gives them.
pub type Typed = BTreeMap<String, String>;
/// The options that were given: each a number, or the index of a choice.
pub type Chosen = BTreeMap<&'static str, u16>;

/// An option that is off or on.
pub const SWITCH: OptionKind = OptionKind::OneOf(&[("off", "Off"), ("on", "On")]);

/// The option that waives the limits on squads, which every rule set has.
pub const ANY_SQUAD: OptionSpec = option(
    "any-squad",
    "Allow any squad",
    SWITCH,
    "For friends who agree to play a squad that is not legal.",
);

pub const fn option(
    key: &'static str,
    label: &'static str,
    kind: OptionKind,
    help: &'static str,
) -> OptionSpec {
    OptionSpec {
        key,
        label,
        help,
        kind,
        leading: false,
    }
}

pub const fn number(least: u16, most: u16, suffix: &'static str) -> OptionKind {
    OptionKind::Number {
        least,
        most,
        suffix,
    }
}

/// Checks typed options against a rule set's, and turns each into a number.
pub fn read_options(specs: &[OptionSpec], typed: &Typed) -> Result<Chosen, String> {
    let read = |(key, text): (&String, &String)| {
        let unknown = || {
            let keys: Vec<&str> = specs.iter().map(|spec| spec.key).collect();
            unknown_name("option", key, &keys)
        };
        let spec = specs
            .iter()
            .find(|spec| spec.key.eq_ignore_ascii_case(key))
            .ok_or_else(unknown)?;
        Ok((spec.key, value(spec, text)?))
    };
    typed.iter().map(read).collect()
}

/// Turns a value for each of `specs` back into text.
pub fn write_options(specs: &[OptionSpec], values: Vec<u16>) -> Typed {
    let text = |spec: &OptionSpec, value: u16| match spec.kind {
        OptionKind::OneOf(choices) => {
            let (typed, _) = choices[usize::from(value)];
            typed.into()
        }
        OptionKind::Number { .. } => value.to_string(),
    };
    specs
        .iter()
        .zip(values)
        .map(|(spec, value)| (spec.key.into(), text(spec, value)))
        .collect()
}

fn value(spec: &OptionSpec, text: &str) -> Result<u16, String> {
    let key = spec.key;
    let text = text.trim();
    match spec.kind {
        OptionKind::OneOf(choices) => {
            let names: Vec<&str> = choices.iter().map(|&(typed, _)| typed).collect();
            let index = names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(text));
            index.map(|index| index as u16).ok_or_else(|| {
                format!("the option `{key}` is {}, not `{text}`", names.join(" or "))
            })
        }
        OptionKind::Number {
            least,
            most,
            suffix,
        } => match text.trim_end_matches(suffix).parse::<u16>() {
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            _ => Err(format!(
                "the option `{key}` is a whole number from {least} to {most}, not `{text}`"
            )),
        },
    }
}
