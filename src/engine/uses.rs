//! How often each rule that a player may choose was used, which shows what the bots overlook.

use std::collections::BTreeMap;

/// A count for each action, order, building and ability that was on offer, used or not. A card's
/// own ability is named with its card, as in "Ash Moth: Cinder Dust".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Uses(BTreeMap<String, u64>);

impl Uses {
    /// Lists a rule that a player could have used.
    pub fn offer(&mut self, rule: impl Into<String>) {
        self.0.entry(rule.into()).or_default();
    }

    /// Counts one use of a rule.
    pub fn count(&mut self, rule: impl Into<String>) {
        *self.0.entry(rule.into()).or_default() += 1;
    }

    /// Adds the counts of another battle.
    pub fn add(&mut self, other: Self) {
        for (rule, times) in other.0 {
            *self.0.entry(rule).or_default() += times;
        }
    }

    /// How often a rule was used, or `None` if it was not on offer.
    pub fn of(&self, rule: &str) -> Option<u64> {
        self.0.get(rule).copied()
    }

    /// Each rule with its count, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(rule, &times)| (rule.as_str(), times))
    }

    /// The rules that were on offer and never used.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let unused = self.iter().filter(|&(_, times)| times == 0);
        unused.map(|(rule, _)| rule)
    }
}
