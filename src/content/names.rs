//! Telling apart things that have the same name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What follows the name of one of our things where one of the user's has that name too.
const BUILT_IN: &str = "built-in";

/// A thing's own name, and the user's file that it is in. Built-in content has no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named<'a> {
    pub name: &'a str,
    pub path: Option<&'a Path>,
}

impl Named<'_> {
    /// The name with its origin: "Viaduct (built-in)", or its file's name as in "Viaduct (viaduct
    /// copy)".
    pub fn qualified(self) -> String {
        let stem = self
            .path
            .map(|path| path.file_stem().unwrap_or_default().to_string_lossy());
        format!(
            "{} ({})",
            self.name.trim(),
            stem.as_deref().unwrap_or(BUILT_IN)
        )
    }

    /// "the built-in map", or "the map in FILE".
    fn in_words(self, what: &str) -> String {
        match self.path {
            Some(path) => format!("the {what} in {}", path.display()),
            None => format!("the built-in {what}"),
        }
    }
}

/// The form in which names are compared.
pub fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// What one thing is listed as, among others of its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The listed name, which no other thing of the kind has.
    pub text: String,
    /// Whether a later thing has taken its own name.
    pub displaced: bool,
    /// If it shares its name: a sentence that says which thing that name means, and what the others
    /// are called.
    pub clash: Option<String>,
}

impl Label {
    /// The label of a thing that shares its name with no other.
    pub fn plain(name: &str) -> Self {
        Self {
            text: name.into(),
            displaced: false,
            clash: None,
        }
    }

    /// The sentence on the clash, if this is the thing that has kept the name.
    pub fn stands_in(&self) -> Option<String> {
        self.clash.clone().filter(|_| !self.displaced)
    }
}

/// A label for each thing. Of several with one name the last keeps it, so the user's stands in for
/// ours, and the others are qualified. `what` is the word for one of them.
pub fn labels(what: &str, things: &[Named]) -> Vec<Label> {
    let mut namesakes: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, thing) in things.iter().enumerate() {
        namesakes
            .entry(name_key(thing.name))
            .or_default()
            .push(index);
    }
    let mut taken: BTreeSet<String> = namesakes.keys().cloned().collect();
    let mut labels: Vec<Label> = things
        .iter()
        .map(|thing| Label::plain(thing.name))
        .collect();
    for group in namesakes.values() {
        let [earlier @ .., last] = &group[..] else {
            continue;
        };
        if earlier.is_empty() {
            continue;
        }
        let mut clash = format!(
            "“{}” means {}",
            things[*last].name,
            things[*last].in_words(what)
        );
        for &index in earlier {
            labels[index].text = unused_name(things[index].qualified(), &mut taken);
            labels[index].displaced = true;
            clash += &format!(
                "; {} is “{}”",
                things[index].in_words(what),
                labels[index].text
            );
        }
        for &index in group {
            labels[index].clash = Some(clash.clone());
        }
    }
    labels
}

/// The wanted name, with a number after it if its key is taken. Adds the key to those that are.
pub fn unused_name(wanted: String, taken: &mut BTreeSet<String>) -> String {
    let mut name = wanted.clone();
    let mut number = 1;
    while !taken.insert(name_key(&name)) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    name
}
