//! Saying where one name could mean several things, within a rule set or across them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Rulebooks;
use crate::content::{Kind, name_key, unused_name};
use crate::engine::BattleSpec;

impl Rulebooks {
    /// A sentence on each name in the library that several things of one kind share.
    pub fn clashes(&self) -> BTreeSet<String> {
        let mut clashes: BTreeSet<String> =
            self.all().flat_map(|rulebook| rulebook.clashes()).collect();
        for kind in [Kind::Map, Kind::Squad, Kind::Faction] {
            let own = self
                .all()
                .flat_map(|rulebook| rulebook.list(kind, None))
                .filter(|listing| listing.path.is_some());
            let names: BTreeMap<String, String> = own
                .map(|listing| (name_key(&listing.name), listing.name))
                .collect();
            clashes.extend(
                names
                    .values()
                    .filter_map(|name| self.ambiguity(&[kind], name)),
            );
        }
        clashes
    }

    /// What to tell someone who has typed this name for a thing of one of these kinds.
    pub fn notes_on_name(&self, kinds: &[Kind], name: &str) -> BTreeSet<String> {
        let mut notes = BTreeSet::new();
        if Path::new(name).is_file() {
            return notes;
        }
        notes.extend(self.ambiguity(kinds, name));
        if let Some(rulebook) = self.owner(kinds, name) {
            let listing = kinds.iter().find_map(|&kind| rulebook.listing(kind, name));
            notes.extend(listing.and_then(|listing| listing.clash));
        }
        notes
    }

    /// What to tell someone who has asked for this battle, its defaults included.
    pub fn notes_on_battle(&self, spec: &BattleSpec) -> BTreeSet<String> {
        let mut notes = self.notes_on_choices(spec);
        if let Ok(rulebook) = self.for_battle(spec)
            && let Ok(settled) = rulebook.complete(spec)
        {
            notes.extend(rulebook.stand_ins(&settled));
        }
        notes
    }

    /// Like [`Self::notes_on_battle`], but only for the map and the squads that are named. A battle
    /// that cannot start has its own message.
    pub fn notes_on_choices(&self, spec: &BattleSpec) -> BTreeSet<String> {
        let mut notes = self
            .for_battle(spec)
            .map(|rulebook| rulebook.stand_ins(spec))
            .unwrap_or_default();
        // The first name that is given chooses the rule set, and the others are looked for in that.
        let maps = spec.map.iter().map(|name| (Kind::Map, name));
        let mut named = maps.chain(spec.squads.iter().flatten().map(|name| (Kind::Squad, name)));
        if let (None, Some((kind, name))) = (&spec.rules, named.next()) {
            notes.extend(self.ambiguity(&[kind], name));
        }
        notes
    }

    /// A name like this one for a map that is to be written to `path`, which no other map in the
    /// library has.
    pub fn free_map_name(&self, name: &str, path: &Path) -> String {
        let is_that_file = |other: &Path| {
            other
                .canonicalize()
                .is_ok_and(|other| path.canonicalize().ok() == Some(other))
        };
        let maps = self
            .all()
            .flat_map(|rulebook| rulebook.list(Kind::Map, None));
        let others = maps.filter(|listing| !listing.path.as_deref().is_some_and(is_that_file));
        let mut taken: BTreeSet<String> = others.map(|listing| name_key(&listing.name)).collect();
        if taken.contains(&name_key(name)) {
            unused_name(format!("{name} (imported)"), &mut taken)
        } else {
            name.into()
        }
    }

    /// A sentence on what a name means, if it is found in several rule sets or among several kinds.
    fn ambiguity(&self, kinds: &[Kind], name: &str) -> Option<String> {
        let mut meanings = Vec::new();
        for rulebook in self.all() {
            for &kind in kinds {
                if let Some(listing) = rulebook.listing(kind, name) {
                    let what = format!("{} {}", rulebook.title(), kind.word().to_lowercase());
                    meanings.push(format!("the {what} “{}”", listing.reference));
                }
            }
        }
        let (first, others) = meanings.split_first()?;
        if others.is_empty() {
            return None;
        }
        Some(format!(
            "“{name}” by itself means {first}, and not {}",
            others.join(" or ")
        ))
    }
}
