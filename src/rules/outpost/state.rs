//! Everything about a battle at one moment.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::Stake;
use super::layout::{Kept, Layout, Post};
use super::{Card, Event, Kind, Land, List, Protocol, Step, Stock};
use crate::content::{Map, is_default};
use crate::engine::{Agenda, PieceId, Player, Revision, SightRulings};
use crate::geometry::{Body, Length, Point};

/// A list in play begins with the Command Center and three Workers.
pub const FREE_ENTRIES: usize = 4;
/// After those comes the Worker that only the Expansion Protocol gives.
pub const ISSUED_ENTRIES: usize = FREE_ENTRIES + 1;
const STARTING_STOCK: Stock = Stock::new(50, 0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub map: Arc<Map>,
    pub terms: Terms,
    /// The type of each terrain piece.
    pub(super) types: Vec<Land>,
    pub sides: [Side; 2],
    /// One for each entry of the first list, and then of the second. A [`PieceId`] is a place in
    /// this, or else among the map's markers, which are numbered on from it.
    pub assets: Vec<Asset>,
    /// Whose edge is the south one.
    pub south: Player,
    /// The round, which is 0 while setting up.
    pub round: u16,
    /// Who begins each round.
    pub first: Player,
    /// Whose turn it is.
    pub active: Player,
    pub agenda: Agenda<Step>,
    pub overruled: SightRulings,
    #[serde(skip)]
    pub(super) events: Vec<Event>,
    #[serde(skip)]
    pub(super) kept: Kept,
    #[serde(skip)]
    pub(super) revision: Revision,
}

/// What the players agreed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub rounds: u16,
    pub mission: Mission,
    pub hexes: bool,
    pub protocols: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mission {
    Annihilation,
    Territory,
    Harvest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub player: String,
    pub list: Arc<List>,
    pub stock: Stock,
    /// The mission's score.
    pub score: u32,
    /// The Deployment Points that the enemy has lost.
    pub destroyed: u32,
    /// The Starting Protocol, from when it is chosen until it is revealed.
    pub protocol: Option<Protocol>,
}

/// One entry of a list, and what has become of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Asset {
    #[serde(skip_serializing_if = "is_default")]
    pub status: Status,
    /// The counters left of its production or construction.
    #[serde(skip_serializing_if = "is_default")]
    pub counters: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: u8,
    /// Whether it has moved in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub moved: bool,
    /// Whether it has acted in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub acted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It can be ordered or built.
    #[default]
    Listed,
    /// It is no part of this battle.
    Withheld,
    /// It is in production at this building.
    Training(PieceId),
    Standing(Point),
    Lost,
}

impl Battle {
    /// Each list has its issued entries in front.
    pub(super) fn new(
        map: Arc<Map>,
        terms: Terms,
        players: [String; 2],
        lists: [Arc<List>; 2],
    ) -> Self {
        let asset = |entry| {
            let status = if entry == FREE_ENTRIES {
                Status::Withheld
            } else {
                Status::Listed
            };
            Asset {
                status,
                ..Asset::default()
            }
        };
        let assets = lists
            .iter()
            .flat_map(|list| (0..list.cards.len()).map(asset))
            .collect();
        let sides = Player::BOTH.map(|player| Side {
            player: players[player].clone(),
            list: lists[player].clone(),
            stock: STARTING_STOCK,
            score: 0,
            destroyed: 0,
            protocol: None,
        });
        let surveys = Player::BOTH
            .map(Step::Survey)
            .into_iter()
            .filter(|_| !map.file.terrain.is_empty());
        let agenda = surveys.chain([Step::RollOff(Stake::Placing)]).collect();
        let types = Land::all_on(&map);
        Self {
            map,
            terms,
            types,
            sides,
            assets,
            south: Player::One,
            round: 0,
            first: Player::One,
            active: Player::One,
            agenda,
            overruled: SightRulings::default(),
            events: Vec::new(),
            kept: Kept::default(),
            revision: Revision::LATEST,
        }
    }

    /// A new battle between these lists, on the same table.
    pub(super) fn anew(&self, lists: [Arc<List>; 2]) -> Self {
        let fresh = Self::new(self.map.clone(), self.terms, self.players(), lists);
        if fresh.types == self.types {
            Self {
                kept: self.kept.clone(),
                ..fresh
            }
        } else {
            fresh
        }
    }

    pub fn players(&self) -> [String; 2] {
        self.sides.each_ref().map(|side| side.player.clone())
    }

    pub(super) fn lists(&self) -> [Arc<List>; 2] {
        self.sides.each_ref().map(|side| side.list.clone())
    }

    pub(super) fn layout(&self) -> &Arc<Layout> {
        self.kept
            .get(|| Layout::new(self.map.clone(), self.types.clone(), self.terms.hexes))
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn has(&self, PieceId(index): PieceId) -> bool {
        usize::from(index) < self.assets.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.assets.len() as u16).map(PieceId)
    }

    /// The entry at a place in a player's list.
    pub fn entry(&self, player: Player, place: usize) -> PieceId {
        let start = if player == Player::One {
            0
        } else {
            self.sides[0].list.cards.len()
        };
        PieceId((start + place) as u16)
    }

    pub fn entries(&self, player: Player) -> impl Iterator<Item = PieceId> + use<> {
        let PieceId(start) = self.entry(player, 0);
        let PieceId(end) = self.entry(player, self.sides[player].list.cards.len());
        (start..end).map(PieceId)
    }

    pub fn owner(&self, id: PieceId) -> Player {
        if id < self.entry(Player::Two, 0) {
            Player::One
        } else {
            Player::Two
        }
    }

    /// An entry's place in its list.
    pub(super) fn place_of(&self, id: PieceId) -> usize {
        let PieceId(index) = id;
        let PieceId(start) = self.entry(self.owner(id), 0);
        usize::from(index - start)
    }

    pub fn card(&self, id: PieceId) -> &Card {
        &self.sides[self.owner(id)].list.cards[self.place_of(id)]
    }

    pub(super) fn kind(&self, id: PieceId) -> Kind {
        self.card(id).is
    }

    pub fn at(&self, PieceId(index): PieceId) -> Option<Point> {
        if let Status::Standing(at) = self.assets.get(usize::from(index))?.status {
            Some(at)
        } else {
            None
        }
    }

    /// Whether a piece is on the table, and not under construction.
    pub fn is_finished(&self, id: PieceId) -> bool {
        self.at(id).is_some() && self[id].counters == 0
    }

    /// A player's Field Units on the table.
    pub(super) fn army(&self, player: Player) -> impl Iterator<Item = PieceId> {
        self.standing(player).filter(|&id| self.kind(id).is_field())
    }

    /// A player's units and buildings on the table.
    pub fn standing(&self, player: Player) -> impl Iterator<Item = PieceId> {
        self.entries(player).filter(|&id| self.at(id).is_some())
    }

    pub(super) fn units(&self, player: Player) -> impl Iterator<Item = PieceId> {
        self.standing(player)
            .filter(|&id| !self.kind(id).is_building())
    }

    pub(super) fn finished(&self, player: Player, kind: Kind) -> impl Iterator<Item = PieceId> {
        self.entries(player)
            .filter(move |&id| self.is_finished(id) && self.kind(id) == kind)
    }

    /// For each card of a list, an entry that can still be ordered or built, or else its last.
    pub(super) fn stock_list(&self, player: Player) -> Vec<PieceId> {
        let mut firsts: Vec<PieceId> = Vec::new();
        for id in self
            .entries(player)
            .filter(|&id| self[id].status != Status::Withheld)
        {
            match firsts
                .iter_mut()
                .find(|first| self.card(**first).name == self.card(id).name)
            {
                Some(first) if self[*first].status != Status::Listed => *first = id,
                Some(_) => {}
                None => firsts.push(id),
            }
        }
        firsts
    }

    /// The entries of the same card, itself among them.
    pub(super) fn like(&self, id: PieceId) -> impl Iterator<Item = PieceId> {
        let same = move |&other: &PieceId| {
            self[other].status != Status::Withheld && self.card(other).name == self.card(id).name
        };
        self.entries(self.owner(id)).filter(same)
    }

    pub fn hit_points(&self, id: PieceId) -> u8 {
        let whole = self.card(id).hit_points;
        if self.at(id).is_some() && self[id].counters > 0 {
            whole.div_ceil(2)
        } else {
            whole
        }
    }

    pub fn left(&self, id: PieceId) -> u8 {
        self.hit_points(id).saturating_sub(self[id].damage)
    }

    /// How tall a building is with so many counters on it.
    pub(super) fn height_with(&self, id: PieceId, counters: u8) -> Length {
        let card = self.card(id);
        if counters == 0 {
            return card.height;
        }
        let share = f64::from(card.turns.saturating_sub(counters) + 1) / f64::from(card.turns + 1);
        Length::from_inches(card.height.as_inches() * share)
    }

    /// The post that a piece would have at a place, once finished.
    pub(super) fn post_at(&self, id: PieceId, at: Point) -> Post {
        self.layout()
            .post(self.card(id).body(), self.kind(id).is_building(), at)
    }

    pub(super) fn post(&self, id: PieceId) -> Option<Post> {
        let at = self.at(id)?;
        let body = Body {
            height: self.height_with(id, self[id].counters),
            ..self.card(id).body()
        };
        Some(self.layout().post(body, self.kind(id).is_building(), at))
    }

    /// Every unit and building on the table.
    pub(super) fn posts(&self) -> Vec<(PieceId, Post)> {
        self.ids()
            .filter_map(|id| Some((id, self.post(id)?)))
            .collect()
    }

    /// The number that tells an entry from the others of its card, if there are any.
    pub(super) fn number(&self, id: PieceId) -> Option<usize> {
        self.like(id)
            .nth(1)
            .and(self.like(id).position(|other| other == id))
            .map(|place| place + 1)
    }

    /// A piece's name, such as "Deputy 2".
    pub fn name(&self, id: PieceId) -> String {
        if !self.has(id) {
            let PieceId(index) = id;
            let marker = self
                .layout()
                .markers
                .get(usize::from(index) - self.assets.len());
            return marker
                .map_or("a piece", |(mark, _)| mark.kind().name)
                .into();
        }
        let name = &self.card(id).name;
        self.number(id)
            .map_or_else(|| name.clone(), |number| format!("{name} {number}"))
    }
}

impl Index<PieceId> for Battle {
    type Output = Asset;
    fn index(&self, PieceId(index): PieceId) -> &Asset {
        &self.assets[usize::from(index)]
    }
}

impl IndexMut<PieceId> for Battle {
    fn index_mut(&mut self, PieceId(index): PieceId) -> &mut Asset {
        &mut self.assets[usize::from(index)]
    }
}
