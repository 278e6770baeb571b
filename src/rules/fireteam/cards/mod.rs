//! Fireteam's cards in the library, and what makes a platoon legal.

mod duel;
mod spreadsheet;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::card::{Kind, Profile, Role, SIZES, Troop};
use super::{Card, NAME, Platoon, form, rule_set, show};
use crate::content::{Fault, unknown_name};
use crate::engine::figure::CardArt;
use crate::engine::{Account, Duel, Face, Fields, Fitting, Outfit};
use crate::geometry::LengthUnit;
use crate::library::{CardForm, CardProfile, SquadDescription, SquadRules};

/// The points limit grants one support point for every this many points.
const POINTS_PER_SUPPORT: u16 = 100;

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn troops(platoon: &Platoon) -> impl Iterator<Item = (&str, &Troop)> {
    platoon
        .cards
        .iter()
        .filter_map(|card| Some((&card.name[..], card.troop()?)))
}

fn support(platoon: &Platoon, limit: u16) -> Account {
    let themed = |name: &str| {
        platoon.cards.iter().find_map(|card| match &card.is {
            Kind::Theme { costs, .. } => costs
                .iter()
                .find(|(squad, _)| same(squad, name))
                .map(|&(_, cost)| cost),
            Kind::Squad(_) => None,
        })
    };
    let used = troops(platoon)
        .map(|(name, troop)| u32::from(themed(name).unwrap_or(troop.support)))
        .sum();
    let added: u32 = troops(platoon)
        .map(|(_, troop)| troop.share(troop.adds))
        .sum();
    Account::new(
        "platoon support",
        used,
        u32::from(limit / POINTS_PER_SUPPORT) + added,
    )
}

impl Troop {
    fn accounts(&self) -> [Account; 3] {
        let (_, most) = self.size;
        [
            Account::new("models", self.strength(), most),
            Account::new(
                "squad support",
                self.total(|profile| profile.kit),
                self.share(self.kit),
            ),
            Account::new(
                "seats",
                self.strength(),
                self.total(|profile| profile.role.room()),
            ),
        ]
    }

    /// Whether this is a squad that needs an NCO.
    fn is_led(&self) -> bool {
        !self.is_officer() && self.models.iter().any(|profile| !profile.role.is_vehicle())
    }

    /// What is illegal about this squad. Each reason is worded to follow "has a squad with".
    fn objections(&self) -> Vec<String> {
        let [models, support, seats] = self.accounts();
        let (least, most) = if self.is_officer() { (1, 1) } else { self.size };
        let leaders = self.total(|profile| (profile.role == Role::Nco).into());

        let mut reasons = Vec::new();
        if !(least.into()..=most.into()).contains(&models.used) {
            reasons.push(format!("{} models, not {least} to {most}", models.used));
        }
        if self.is_led() && leaders != 1 {
            reasons.push(format!("{leaders} NCOs, not exactly one"));
        }
        if support.used > support.limit {
            reasons.push(format!(
                "{} squad support spent, out of {}",
                support.used, support.limit
            ));
        }
        if (1..seats.used).contains(&seats.limit) {
            reasons.push(format!(
                "transport for {} of its {} models",
                seats.limit, seats.used
            ));
        }
        reasons
    }
}

impl CardProfile for Card {
    const RULES: &'static str = NAME;

    fn faction(&self) -> &str {
        &self.faction
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn faction_mut(&mut self) -> &mut String {
        &mut self.faction
    }

    fn name_mut(&mut self) -> &mut String {
        &mut self.name
    }

    fn fault(&self) -> Result<(), Fault> {
        self.validate()
    }

    fn points(&self) -> u16 {
        self.troop().map_or(0, |troop| {
            troop.total(|profile| profile.points).min(u16::MAX.into()) as u16
        })
    }

    fn tag(&self) -> String {
        self.troop()
            .map_or("Theme".into(), |_| self.points().to_string())
    }

    fn face(self: &Arc<Self>, _: LengthUnit) -> Face {
        show::face(self)
    }

    fn duel(self: &Arc<Self>, target: &Arc<Self>) -> Vec<Duel> {
        duel::duels(self, target)
    }

    fn model_names(&self) -> Vec<String> {
        self.troop()
            .iter()
            .flat_map(|troop| &troop.models)
            .map(|profile| profile.name.clone())
            .collect()
    }
}

impl SquadRules for Card {
    fn outfit(&self) -> Outfit {
        let Some(troop) = self.troop().filter(|troop| !troop.is_officer()) else {
            return Outfit {
                points: self.points(),
                ..Outfit::default()
            };
        };
        let fitting = |profile: &Profile| Fitting {
            name: profile.name.clone(),
            count: profile.count,
            most: *SIZES.end(),
            cost: show::price(profile),
            model: show::template(self, troop, profile),
        };
        let accounts = troop
            .accounts()
            .into_iter()
            .filter(|account| account.limit > 0)
            .collect();
        Outfit {
            points: self.points(),
            fittings: troop.models.iter().map(fitting).collect(),
            accounts,
        }
    }

    fn fitted(&self, with: &BTreeMap<String, u8>) -> Result<Self, String> {
        let mut card = self.clone();
        let Kind::Squad(troop) = &mut card.is else {
            return Err(format!("{} has no models", self.name));
        };
        for profile in &mut troop.models {
            profile.count = 0;
        }
        for (name, &count) in with {
            let names: Vec<&str> = troop
                .models
                .iter()
                .map(|profile| &profile.name[..])
                .collect();
            let unknown = || unknown_name(&format!("{} model", self.name), name, &names);
            let index = names
                .iter()
                .position(|own| same(own, name))
                .ok_or_else(unknown)?;
            if count > *SIZES.end() {
                return Err(format!(
                    "{count} of {name} is over the limit of {}",
                    SIZES.end()
                ));
            }
            troop.models[index].count = count;
        }
        Ok(card)
    }

    fn limits() -> Vec<(&'static str, u16)> {
        rule_set::SIZES.into()
    }

    fn accounts(platoon: &Platoon, limit: u16) -> Vec<Account> {
        vec![
            Account::new("points", platoon.points(), limit),
            support(platoon, limit),
        ]
    }

    fn objections(platoon: &Platoon, limit: u16) -> Vec<String> {
        let mut reasons = platoon.over_or_mixed(limit, false);
        let support = support(platoon, limit);
        let officers = troops(platoon)
            .filter(|(_, troop)| troop.is_officer())
            .count();
        let troopers = troops(platoon)
            .any(|(_, troop)| troop.total(|profile| (profile.role == Role::Trooper).into()) > 0);
        let themes = platoon.cards.len() - troops(platoon).count();

        if support.used > support.limit {
            reasons.push(format!(
                "spends {} platoon support, out of {}",
                support.used, support.limit
            ));
        }
        if officers != 1 {
            reasons.push(format!(
                "needs exactly one Platoon Officer, and has {officers}"
            ));
        }
        if !troopers {
            reasons.push("has no trooper for its officer to replace".into());
        }
        if themes > 1 {
            reasons.push(format!("has {themes} theme lists, and may have one"));
        }

        for (name, troop) in troops(platoon) {
            for reason in troop.objections() {
                reasons.push(format!("has {name} with {reason}"));
            }
            for card in &platoon.cards {
                if let Kind::Theme { forbids, .. } = &card.is
                    && forbids.iter().any(|squad| same(squad, name))
                {
                    reasons.push(format!("has {name}, which {} forbids", card.name));
                }
            }
        }
        reasons.dedup();
        reasons
    }

    /// The officer comes first, and a theme list is left to the player.
    fn fits(&self, platoon: &Platoon, faction: &str, limit: u16) -> bool {
        let led = troops(platoon).any(|(_, troop)| troop.is_officer());
        let more = Platoon {
            name: String::new(),
            cards: [&platoon.cards[..], &[Arc::new(self.clone())]].concat(),
        };
        let support = support(&more, limit);
        let affordable =
            more.points() <= limit.into() && support.used <= support.limit && self.points() > 0;
        self.faction == faction
            && affordable
            && self.troop().is_some_and(|troop| troop.is_officer() != led)
    }

    fn describe(platoon: &Platoon) -> SquadDescription {
        let models: u32 = troops(platoon)
            .filter(|(_, troop)| !troop.is_officer())
            .map(|(_, troop)| troop.total(|_| 1))
            .sum();
        let summary = format!(
            "{}, {} points, {models} models",
            platoon.factions().join(" and "),
            platoon.points()
        );
        SquadDescription {
            summary,
            contents: platoon.roll_call(|_| true),
        }
    }
}

impl CardForm for Card {
    fn art(&mut self) -> CardArt<'_> {
        CardArt {
            picture: &mut self.picture,
            miniature: &mut self.miniature,
        }
    }

    fn blank() -> Self {
        let is = Kind::Squad(form::usual_troop());
        Self {
            name: String::new(),
            faction: String::new(),
            is,
            picture: None,
            miniature: None,
        }
    }

    fn fill_in(&mut self, fields: &mut dyn Fields) {
        form::card(fields, self);
    }
}
