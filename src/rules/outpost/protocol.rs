//! The Starting Protocols.

use serde::{Deserialize, Serialize};

use super::placing::Placing;
use super::state::FREE_ENTRIES;
use super::{Battle, Event, Kind, Status, Step, Stock};
use crate::engine::{FollowsAgenda, PieceId, Player, Refusal, Revision};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    Expansion,
    Military(PieceId),
    Fortification(PieceId),
    /// A grant of Carbon, or else of Crystals.
    Research {
        carbon: bool,
    },
    Scouting(PieceId),
}

impl Protocol {
    pub(super) const GRANT: u16 = 50;

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Expansion => "Expansion",
            Self::Military(_) => "Military",
            Self::Fortification(_) => "Fortification",
            Self::Research { .. } => "Research",
            Self::Scouting(_) => "Scouting",
        }
    }

    /// The list entry that it names.
    pub(super) fn entry(self) -> Option<PieceId> {
        if let Self::Military(id) | Self::Fortification(id) | Self::Scouting(id) = self {
            Some(id)
        } else {
            None
        }
    }

    /// What it adds to its player's resources.
    pub fn grant(self) -> Stock {
        match self {
            Self::Research { carbon: true } => Stock::new(Self::GRANT, 0),
            Self::Research { carbon: false } => Stock::new(0, Self::GRANT),
            _ => Stock::default(),
        }
    }
}

impl Battle {
    pub(super) fn may_choose(&self, player: Player, protocol: Protocol) -> Result<(), Refusal> {
        self.names_a_fit_entry(player, protocol)?;
        let card = protocol.entry().map(|id| self.card(id));
        let lacking = card.and_then(|card| Some((&card.name, card.needs.first()?)));
        match lacking.filter(|_| self.revision >= Revision::Third) {
            Some((name, building)) => Err(Refusal::rule(format!(
                "{name} needs a finished {building}, so no protocol can give it"
            ))),
            None => Ok(()),
        }
    }

    /// Whether a protocol's entry, if it has one, is in the list and of the right type.
    fn names_a_fit_entry(&self, player: Player, protocol: Protocol) -> Result<(), Refusal> {
        let Some(id) = protocol.entry() else {
            return Ok(());
        };
        let listed = self.has(id) && self.owner(id) == player && self[id].status == Status::Listed;
        Refusal::unless(listed, "a protocol cannot give what is not in your list")?;
        let (fits, wanted) = match (protocol, self.kind(id)) {
            (Protocol::Military(_), kind) => (kind.is_field(), "a Field Unit"),
            (Protocol::Scouting(_), kind) => {
                (matches!(kind, Kind::Field { scout: true, .. }), "a Scout")
            }
            (_, kind) => (kind == Kind::Defense, "a Defense building"),
        };
        if fits {
            Ok(())
        } else {
            Err(Refusal::rule(format!(
                "{} is not {wanted}",
                self.card(id).name
            )))
        }
    }

    /// All that a player could choose, with each card once.
    pub(super) fn protocols(&self, player: Player) -> Vec<Protocol> {
        let cards = self.stock_list(player);
        let named = [
            Protocol::Military,
            Protocol::Fortification,
            Protocol::Scouting,
        ]
        .into_iter()
        .flat_map(|own| cards.iter().copied().map(own));
        let plain = [
            Protocol::Expansion,
            Protocol::Research { carbon: true },
            Protocol::Research { carbon: false },
        ];
        plain
            .into_iter()
            .chain(named)
            .filter(|&protocol| self.may_choose(player, protocol).is_ok())
            .collect()
    }

    /// Reveals both players' protocols and carries them out, starting with that of `first`.
    pub(super) fn reveal(&mut self, first: Player) {
        let mut steps = Vec::new();
        for player in [first, first.other()] {
            let Some(protocol) = self.sides[player]
                .protocol
                .take()
                .filter(|&protocol| self.names_a_fit_entry(player, protocol).is_ok())
            else {
                continue;
            };
            self.tell(Event::Revealed(player, protocol));
            let center = self.entry(player, 0);
            let extra = self.entry(player, FREE_ENTRIES);
            match protocol {
                Protocol::Expansion if self[extra].status == Status::Withheld => {
                    self[extra].status = Status::Listed;
                    steps.push(Step::Place(extra, Placing::Worker));
                }
                Protocol::Military(id) if self.is_finished(center) => {
                    self[id].status = Status::Training(center);
                    self[id].counters = 1;
                }
                Protocol::Fortification(id) => steps.push(Step::Place(id, Placing::Defense)),
                Protocol::Scouting(id) => steps.push(Step::Place(id, Placing::Scout)),
                _ => self.sides[player].stock = self.sides[player].stock + protocol.grant(),
            }
        }
        self.then(steps);
    }
}
