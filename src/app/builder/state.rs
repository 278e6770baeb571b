//! The squad and the card that are being worked on.

use bevy::prelude::*;

use crate::app::figures::MiniatureImport;
use crate::engine::{CardDraft, CardEntry, Roster, Rulebook, SquadList};
use crate::geometry::LengthUnit;
use crate::print::Paper;
use crate::rules::Rulebooks;

/// A card by its faction and name, which outlast a change to the library.
pub type CardName = (String, String);

/// The order of the cards within each faction of the gallery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardOrder {
    #[default]
    AsListed,
    Name,
    Cheapest,
    Dearest,
    Toughest,
}

impl CardOrder {
    pub const ALL: [Self; 5] = [
        Self::AsListed,
        Self::Name,
        Self::Cheapest,
        Self::Dearest,
        Self::Toughest,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::AsListed => "Usual order",
            Self::Name => "By name",
            Self::Cheapest => "Cheapest first",
            Self::Dearest => "Dearest first",
            Self::Toughest => "Toughest first",
        }
    }
}

/// It is kept while other screens show, so that unsaved work survives.
#[derive(Resource)]
pub struct Builder {
    /// The rule set that all the rest is for.
    pub(super) rules: &'static str,
    pub squad: SquadList,
    /// The squad as it was opened or last saved.
    pub saved: SquadList,
    /// A squad that is to be opened, once unsaved changes are settled.
    pub waiting: Option<SquadList>,
    pub limit: u16,
    /// The entry of the squad whose fittings are on show. The first is 1.
    pub fitting: Option<usize>,
    pub query: String,
    pub faction: Option<String>,
    pub(super) order: CardOrder,
    /// The attacker and the target that are compared.
    pub compared: [Option<CardName>; 2],
    /// Text for a squad, while it is being pasted.
    pub pasted: Option<String>,
    pub paper: Paper,
    /// The card that is being edited. While there is one, the card editor is open.
    pub draft: Option<Box<dyn CardDraft>>,
    /// The miniature that is being read for that card.
    pub(super) import: Option<MiniatureImport>,
}

impl Builder {
    pub(super) fn new(rulebook: &dyn Rulebook) -> Self {
        let roster = rulebook.roster();
        let squad = SquadList::new(rulebook.name());
        let name = |card: &CardEntry| (card.faction.clone(), card.model.name.clone());
        let models = || {
            roster
                .entries()
                .iter()
                .filter(|card| card.model.figure.is_model())
        };
        let compared = [models().next().map(name), models().next_back().map(name)];
        let limit = roster.limits().first().map_or(100, |&(_, points)| points);
        Self {
            rules: rulebook.name(),
            saved: squad.clone(),
            squad,
            waiting: None,
            limit,
            fitting: None,
            query: String::new(),
            faction: None,
            order: CardOrder::default(),
            compared,
            pasted: None,
            paper: Paper::default(),
            draft: None,
            import: None,
        }
    }

    pub fn rulebook<'a>(&self, rulebooks: &'a Rulebooks) -> &'a dyn Rulebook {
        rulebooks
            .named(Some(self.rules))
            .expect("a builder is only ever made for one of the rule sets")
    }

    pub fn is_unsaved(&self) -> bool {
        self.squad != self.saved && !self.squad.units.is_empty()
    }

    /// Opens a squad. If that would drop any changes, the squad waits while the user is asked.
    pub fn open(&mut self, squad: SquadList, roster: &dyn Roster) {
        if self.is_unsaved() {
            self.waiting = Some(squad);
            return;
        }
        let fitting = roster
            .limits()
            .into_iter()
            .map(|(_, points)| points)
            .min_by_key(|&limit| roster.objections(&squad, limit).len());
        // A limit that is none of the usual ones was typed, and stays.
        let is_usual = roster
            .limits()
            .iter()
            .any(|&(_, limit)| limit == self.limit);
        self.limit = fitting
            .filter(|_| is_usual && !squad.units.is_empty())
            .unwrap_or(self.limit);
        let stored = roster.squads().contains(&squad);
        self.saved = squad.clone();
        self.squad = squad;
        if !stored {
            self.saved.units.clear();
        }
    }

    /// Goes over to a faction's cards, unless they are another rule set's and that would drop some
    /// work.
    pub(super) fn look_at(&mut self, rulebook: &dyn Rulebook, faction: Option<&str>) {
        if rulebook.name() != self.rules {
            if self.is_unsaved() || self.draft.is_some() {
                return;
            }
            *self = Self::new(rulebook);
        }
        self.faction = faction.map(Into::into);
    }

    /// Why the card that is being edited cannot be saved yet.
    pub fn card_fault(&self, roster: &dyn Roster) -> Option<String> {
        let draft = self.draft.as_ref()?;
        if self.import.is_some() {
            return Some("its miniature is still being read".into());
        }
        let name = draft.face(LengthUnit::Inches).model.name;
        let taken = roster
            .find(draft.faction(), &name)
            .filter(|_| !draft.replaces(draft.faction(), &name));
        draft.fault().or(taken.map(|card| {
            format!(
                "{} already has a card named {}",
                card.faction, card.model.name
            )
        }))
    }

    /// The card that the draft began as, if that is the user's own.
    pub fn own_original<'a>(&self, roster: &'a dyn Roster) -> Option<&'a CardEntry> {
        let draft = self.draft.as_ref()?;
        roster
            .entries()
            .iter()
            .find(|card| card.own && draft.replaces(&card.faction, &card.model.name))
    }

    /// Opening a new squad of another rule set switches the builder to that rule set.
    pub(super) fn follow_rule_set(&mut self, rulebooks: &Rulebooks) {
        let other = rulebooks
            .all()
            .find(|rulebook| rulebook.name() == self.squad.rules && rulebook.name() != self.rules);
        if let Some(other) = other {
            *self = Self::new(other);
        }
    }
}
