//! A squad as a list of card names: its file, and its plain text for pasting into a chat.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{CardEntry, CardId, PieceTemplate, Roster};
use crate::content::{
    FORMAT, Fault, Kind, Problem, Source, ensure, is_default, to_ron, unknown_name,
};

/// The most models on one side.
pub const MOST_MODELS: usize = 200;

/// A squad as it is stored, which names its cards and does not hold them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Squad", deny_unknown_fields)]
pub struct SquadList {
    format: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: String,
    pub name: String,
    pub faction: String,
    pub units: Vec<Pick>,
    /// The user's file that holds the list, or `None` for a built-in or unsaved squad.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

/// One line of a squad list: a card, and how many copies of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub card: String,
    #[serde(default = "one")]
    pub count: usize,
    /// The card's faction, if it is not the squad's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<String>,
    /// How many of each of the card's fittings a copy has. With none named, it has what the card
    /// shows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: BTreeMap<String, u8>,
}

fn one() -> usize {
    1
}

impl SquadList {
    pub fn new(rules: &str) -> Self {
        Self {
            format: FORMAT,
            rules: rules.into(),
            name: String::new(),
            faction: String::new(),
            units: Vec::new(),
            path: None,
        }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        let list = Self {
            path: source.path.clone(),
            ..source.parse(Kind::Squad)?
        };
        list.validate().map_err(|fault| source.blame(fault))?;
        Ok(list)
    }

    pub fn to_ron(&self) -> Result<String, Problem> {
        self.validate().map_err(Problem::new)?;
        to_ron(Kind::Squad, self, 2)
    }

    fn validate(&self) -> Result<(), Fault> {
        ensure(!self.name.trim().is_empty(), "name", "a squad needs a name")?;
        ensure(
            self.models() > 0,
            "units",
            "a squad needs at least one unit",
        )?;
        ensure(
            self.models() <= MOST_MODELS,
            "units",
            format!("over the limit of {MOST_MODELS} models a side"),
        )
    }

    pub fn models(&self) -> usize {
        self.units
            .iter()
            .fold(0, |sum, pick| sum.saturating_add(pick.count))
    }

    pub fn faction_of<'a>(&'a self, pick: &'a Pick) -> &'a str {
        pick.faction.as_deref().unwrap_or(&self.faction)
    }

    /// The card of each model, leaving out the cards that are gone from the library.
    pub fn cards(&self, roster: &dyn Roster) -> Vec<CardId> {
        let mut cards = Vec::new();
        for pick in &self.units {
            if let Some(card) = roster.find(self.faction_of(pick), &pick.card) {
                cards.extend(std::iter::repeat_n(card.id, pick.count));
            }
        }
        cards
    }

    /// Every model that the squad fields.
    pub fn miniatures(&self, roster: &dyn Roster) -> Vec<PieceTemplate> {
        let models_of = |pick: &Pick| {
            let fittings = roster.outfit(self, pick).fittings;
            let mut models: Vec<PieceTemplate> = Vec::new();
            if fittings.is_empty()
                && let Some(card) = roster.find(self.faction_of(pick), &pick.card)
            {
                models.push(card.model.clone());
            }
            for fitting in fittings {
                models.extend(std::iter::repeat_n(fitting.model, fitting.count.into()));
            }
            std::iter::repeat_n(models, pick.count).flatten()
        };
        self.units
            .iter()
            .flat_map(models_of)
            .filter(|model| model.figure.is_model())
            .take(MOST_MODELS)
            .collect()
    }

    pub fn points(&self, roster: &dyn Roster) -> u32 {
        self.units
            .iter()
            .map(|pick| u32::from(roster.outfit(self, pick).points) * pick.count as u32)
            .sum()
    }

    pub fn add(&mut self, card: &CardEntry, count: usize) {
        self.add_fitted(card, count, BTreeMap::new());
    }

    fn add_fitted(&mut self, card: &CardEntry, count: usize, with: BTreeMap<String, u8>) {
        if self.units.is_empty() {
            self.faction.clone_from(&card.faction);
        }
        let count = count.min(MOST_MODELS.saturating_sub(self.models()));
        let faction = (card.faction != self.faction).then(|| card.faction.clone());
        let same_pick = self.units.iter_mut().find(|pick| {
            pick.card == card.model.name && pick.faction == faction && pick.with == with
        });
        if let Some(pick) = same_pick {
            pick.count += count;
        } else if count > 0 {
            self.units.push(Pick {
                card: card.model.name.clone(),
                count,
                faction,
                with,
            });
        }
    }

    /// Writes the squad as plain text: a heading, a line for each card, and under it a line that
    /// begins with + for each of its fittings.
    pub fn to_chat(&self, roster: &dyn Roster) -> String {
        let line = |pick: &Pick| {
            let faction = pick
                .faction
                .as_ref()
                .map(|faction| format!(" [{faction}]"))
                .unwrap_or_default();
            let points = usize::from(roster.outfit(self, pick).points) * pick.count;
            let points = if points > 0 {
                format!(" ({points})")
            } else {
                String::new()
            };
            let with: String = pick
                .with
                .iter()
                .map(|(name, count)| format!("\n  + {count} x {name}"))
                .collect();
            format!("\n{} x {}{faction}{points}{with}", pick.count, pick.card)
        };
        let name = if self.name.trim().is_empty() {
            "Squad"
        } else {
            &self.name
        };
        let points = match self.points(roster) {
            0 => String::new(),
            points => format!(" ({points} points)"),
        };
        let lines: String = self.units.iter().map(line).collect();
        format!("{name} [{}]{points}{lines}", self.faction)
    }

    /// Updates the picks of a card that has a new faction or name. Returns whether any pick
    /// changed.
    pub fn rename(&mut self, old: &CardEntry, (faction, name): (&str, &str)) -> bool {
        let before = self.units.clone();
        let same = |a: &str, b: &str| a.trim().to_lowercase() == b.to_lowercase();
        for pick in &mut self.units {
            if same(&pick.card, &old.model.name)
                && same(pick.faction.as_ref().unwrap_or(&self.faction), &old.faction)
            {
                pick.card = name.into();
                pick.faction = (!same(&self.faction, faction)).then(|| faction.into());
            }
        }
        self.units != before
    }

    /// Reads the text that [`Self::to_chat`] writes, or much the same as a person types it. An
    /// error names every line at fault.
    pub fn from_chat(text: &str, rules: &str, roster: &dyn Roster) -> Result<Self, Problem> {
        let mut list = Self::new(rules);
        let mut faction = None;
        let mut faults = Vec::new();
        let lines = text.lines().map(|line| {
            line.trim()
                .trim_start_matches(['>', '-', '*', '•', '`', ' '])
                .trim_end_matches(['`', '*'])
        });
        let mut lines = lines.filter(|line| !line.is_empty()).enumerate().peekable();
        while let Some((index, line)) = lines.next() {
            let mut with: BTreeMap<String, u8> = BTreeMap::new();
            while let Some((_, fitting)) = lines.next_if(|(_, next)| next.starts_with('+')) {
                let (count, name) = counted(fitting[1..].trim());
                with.insert(name.into(), count.min(u8::MAX.into()) as u8);
            }

            let (line, _) = bracketed(line, '(', ')', |points| {
                points.starts_with(|c: char| c.is_ascii_digit())
            });
            let (line, own_faction) = bracketed(line, '[', ']', |_| true);
            let named = |name: &str| {
                let mut like = roster
                    .entries()
                    .iter()
                    .filter(|card| card.model.name.to_lowercase() == name.to_lowercase());
                own_faction
                    .or(faction)
                    .and_then(|faction| roster.find(faction, name))
                    .or_else(|| like.next().filter(|_| own_faction.is_none()))
            };
            let (count, name) = if named(line).is_some() {
                (1, line)
            } else {
                counted(line)
            };

            let card = named(name);
            let signs_of_a_heading = [name == line, own_faction.is_some(), card.is_none()];
            let sign_count = signs_of_a_heading.into_iter().filter(|&sign| sign).count();
            if index == 0 && sign_count >= 2 {
                list.name = line.into();
                faction = own_faction;
            } else if let Some(card) = card {
                list.add_fitted(card, count, with);
            } else {
                faults.push(unknown_card(roster, name, own_faction.or(faction)));
            }
        }

        if faults.is_empty() && list.units.is_empty() {
            faults.push("there is no line such as `2 x Riveter` in that text".into());
        }
        if faults.is_empty() {
            Ok(list)
        } else {
            Err(Problem::new(faults.join("\n")))
        }
    }
}

/// Says that no card has this name, and suggests one from the faction, if a faction is given.
fn unknown_card(roster: &dyn Roster, name: &str, faction: Option<&str>) -> String {
    let names: Vec<&str> = roster
        .entries()
        .iter()
        .filter(|card| {
            faction.is_none_or(|faction| faction.to_lowercase() == card.faction.to_lowercase())
        })
        .map(|card| card.model.name.as_str())
        .collect();
    unknown_name("card", name, &names)
}

/// Splits a line that ends in brackets into the text before them and the text inside, if `fits`
/// accepts the text inside.
fn bracketed(line: &str, open: char, close: char, fits: fn(&str) -> bool) -> (&str, Option<&str>) {
    let parts = line
        .strip_suffix(close)
        .and_then(|line| line.rsplit_once(open))
        .filter(|&(_, inside)| fits(inside));
    parts.map_or((line, None), |(before, inside)| {
        (before.trim(), Some(inside.trim()))
    })
}

/// Splits "2 x Riveter", "2× Riveter", "2 Riveter" or "Riveter x2" into its count and its name. A
/// line with no count has a count of 1.
fn counted(line: &str) -> (usize, &str) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let digit = |c: char| c.is_ascii_digit();
    let after = line.trim_start_matches(digit);
    let before = line.trim_end_matches(digit);
    if let Ok(count) = line[..line.len() - after.len()].parse() {
        let rest = after.trim_start();
        let after_times = rest
            .strip_prefix(TIMES)
            .filter(|name| name.starts_with(' '));
        return (count, after_times.unwrap_or(rest).trim());
    }
    match (
        line[before.len()..].parse(),
        before.trim_end().strip_suffix(TIMES),
    ) {
        (Ok(count), Some(name)) if name.ends_with(' ') => (count, name.trim()),
        _ => (1, line),
    }
}
