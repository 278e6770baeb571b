//! A squad as a list of names: its file, and its plain text for a chat.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{CardEntry, CardId, PieceTemplate, Roster};
use crate::content::{
    FORMAT, Fault, Kind, Problem, Source, ensure, is_default, to_ron, unknown_name,
};

/// The most models on one side.
pub const MOST_MODELS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Squad", deny_unknown_fields)]
pub struct SquadList {
    format: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: String,
    pub name: String,
    pub faction: String,
    pub units: Vec<Pick>,
    /// The user's file that it is in.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub card: String,
    #[serde(default = "one")]
    pub count: usize,
    /// The squad's own if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<String>,
    /// How many it has of each of the card's fittings. With none named, it has what the card shows.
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

    /// One for each model whose card is still there.
    pub fn cards(&self, roster: &dyn Roster) -> Vec<CardId> {
        let each = |pick: &Pick| {
            Some(std::iter::repeat_n(
                roster.find(self.faction_of(pick), &pick.card)?.id,
                pick.count,
            ))
        };
        self.units.iter().filter_map(each).flatten().collect()
    }

    /// Every model that it fields.
    pub fn miniatures(&self, roster: &dyn Roster) -> Vec<PieceTemplate> {
        let each = |pick: &Pick| {
            let fittings = roster.outfit(self, pick).fittings;
            let plain = roster
                .find(self.faction_of(pick), &pick.card)
                .filter(|_| fittings.is_empty());
            let fitted = fittings
                .into_iter()
                .flat_map(|it| std::iter::repeat_n(it.model, it.count.into()));
            std::iter::repeat_n(
                fitted
                    .chain(plain.map(|card| card.model.clone()))
                    .collect::<Vec<_>>(),
                pick.count,
            )
            .flatten()
        };
        self.units
            .iter()
            .flat_map(each)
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
        let faction = Some(card.faction.clone()).filter(|own| *own != self.faction);
        match self.units.iter_mut().find(|pick| {
            pick.card == card.model.name && pick.faction == faction && pick.with == with
        }) {
            Some(pick) => pick.count += count,
            None => self.units.extend((count > 0).then(|| Pick {
                card: card.model.name.clone(),
                count,
                faction,
                with,
            })),
        }
    }

    /// A heading, and then a line for each card, and one that begins with + for each of its fittings.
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
        let points = Some(self.points(roster))
            .filter(|&points| points > 0)
            .map(|points| format!(" ({points} points)"));
        format!(
            "{name} [{}]{}{}",
            self.faction,
            points.unwrap_or_default(),
            self.units.iter().map(line).collect::<String>()
        )
    }

    /// Follows a card to its new faction and name. False if the squad has no such card.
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

    /// Reads that text back, or much the same as a person types it. Every line at fault is named.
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
            let fittings = std::iter::from_fn(|| lines.next_if(|next| next.1.starts_with('+')));
            let fittings = fittings.map(|(_, line)| counted(line[1..].trim()));
            let with = fittings
                .map(|(count, name)| (name.into(), count.min(u8::MAX.into()) as u8))
                .collect();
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
            let signs_of_a_heading = [name == line, own_faction.is_some(), named(name).is_none()];
            match named(name) {
                _ if index == 0
                    && signs_of_a_heading.into_iter().filter(|&sign| sign).count() >= 2 =>
                {
                    (list.name, faction) = (line.into(), own_faction)
                }
                Some(card) => list.add_fitted(card, count, with),
                None => {
                    let wanted = own_faction.or(faction).map(str::to_lowercase);
                    let cards = roster.entries().iter().filter(|card| {
                        wanted
                            .as_ref()
                            .is_none_or(|it| *it == card.faction.to_lowercase())
                    });
                    faults.push(unknown_name(
                        "card",
                        name,
                        &cards
                            .map(|card| card.model.name.as_str())
                            .collect::<Vec<_>>(),
                    ));
                }
            }
        }
        faults.extend(
            (faults.is_empty() && list.units.is_empty())
                .then(|| "there is no line such as `2 x Riveter` in that text".into()),
        );
        if faults.is_empty() {
            Ok(list)
        } else {
            Err(Problem::new(faults.join("\n")))
        }
    }
}

/// A line less the brackets that end it, and what is in them.
fn bracketed(line: &str, open: char, close: char, fits: fn(&str) -> bool) -> (&str, Option<&str>) {
    let parts = line
        .strip_suffix(close)
        .and_then(|line| line.rsplit_once(open))
        .filter(|parts| fits(parts.1));
    parts.map_or((line, None), |(before, inside)| {
        (before.trim(), Some(inside.trim()))
    })
}

/// "2 x Riveter", "2× Riveter", "2 Riveter" or "Riveter x2".
fn counted(line: &str) -> (usize, &str) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let digit = |c: char| c.is_ascii_digit();
    let after = line.trim_start_matches(digit);
    let before = line.trim_end_matches(digit);
    if let Ok(count) = line[..line.len() - after.len()].parse() {
        let name = after.trim_start();
        return (
            count,
            name.strip_prefix(TIMES)
                .filter(|rest| rest.starts_with(' '))
                .unwrap_or(name)
                .trim(),
        );
    }
    match (
        line[before.len()..].parse(),
        before.trim_end().strip_suffix(TIMES),
    ) {
        (Ok(count), Some(name)) if name.ends_with(' ') => (count, name.trim()),
        _ => (1, line),
    }
}
