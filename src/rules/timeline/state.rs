//! Everything that is true of a battle at one moment.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::Step;
use super::scenario::token_of;
use super::{Card, Effect, Event, Machine, Primary, Squad, Status, Upgrade};
use crate::content::{Board, Map, is_default};
use crate::engine::{Agenda, FollowsAgenda, PieceId, Player, SeededRng};
use crate::geometry::Hex;

/// The cards that are drawn at the start, and again after Phase 1.
pub const DRAW: u8 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub(super) map: Arc<Map>,
    pub(super) sides: [Side; 2],
    /// A [`PieceId`] is an index into the units, and then on into the tokens. Nothing is ever taken
    /// out.
    pub(super) units: Vec<Unit>,
    pub(super) tokens: Vec<Token>,
    /// The kinds that the upgrades which lie face down may turn out to be.
    pub(super) bag: Vec<Upgrade>,
    /// The Phase, which is 0 while setting up.
    pub(super) phase: u8,
    /// Who acted last.
    pub(super) last: Option<Player>,
    pub(super) turn: Option<Activation>,
    /// The first step is what is being asked. With none, the active unit is asked what it does.
    pub(super) agenda: Agenda<Step>,
    /// What has happened since the last command.
    #[serde(skip)]
    pub(super) events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub player: Arc<str>,
    pub squad: Arc<str>,
    pub vp: u16,
    /// The whole deck. The pile has no order: each draw is a hidden roll, which comes to the same
    /// as a shuffle.
    pub deck: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    /// The card, or `None` for a viewer who may not know it.
    pub card: Option<Arc<Card>>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Pile,
    Hand,
    Played,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub card: Arc<Card>,
    pub owner: Player,
    /// Its hex, or `None` in Reserve. While it deploys it is on a Base.
    pub at: Option<Hex>,
    pub space: u8,
    /// How many tokens lay on that space when it came, or more. The lowest is the topmost.
    pub depth: u16,
    pub damage: u8,
    pub energy: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Upgrade>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shields_spent: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: Vec<Status>,
}

/// Something that the scenario puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Token {
    pub kind: TokenKind,
    /// Its hex, or `None` once it is taken, rescued or defeated.
    pub at: Option<Hex>,
    /// Its owner, or an objective's holder.
    pub side: Option<Player>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    Base,
    Garrison,
    /// An objective, with what it scores in each Phase.
    Objective(u8),
    Upgrade,
    Energy,
}

/// An objective on the board, as its token tells it.
#[derive(Clone, Copy)]
pub struct Objective {
    pub id: PieceId,
    pub at: Hex,
    /// What it scores in each Phase.
    pub vp: u8,
    pub holder: Option<Player>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activation {
    pub unit: PieceId,
    /// Whether it has yet to leave its Base.
    pub deploying: bool,
    pub advanced: bool,
    /// Whether it has taken its Primary Action.
    pub paid: bool,
    /// The actions that it has taken at no cost.
    pub extras: Vec<Primary>,
    /// The Command abilities that it has used.
    pub used: Vec<u8>,
    /// Whether each player has played a Tactics card.
    pub played: [bool; 2],
    /// What changes its next attack, or its costs.
    pub boons: Vec<Effect>,
    /// Whether its player has just looked at their hand, and put it away.
    pub looked: bool,
}

impl Side {
    pub fn slots(&self, place: Place) -> impl Iterator<Item = u8> {
        (0..)
            .zip(&self.deck)
            .filter(move |(_, slot)| slot.place == place)
            .map(|(index, _)| index)
    }

    pub fn card(&self, slot: u8) -> Option<&Arc<Card>> {
        self.deck.get(usize::from(slot))?.card.as_ref()
    }

    /// The cards that were not played change slots at random. Commands and draws name only slots,
    /// so the log holds.
    pub(super) fn reshuffle(&mut self, rng: &mut SeededRng) {
        let mut unplayed: Vec<&mut Slot> = self
            .deck
            .iter_mut()
            .filter(|slot| slot.place != Place::Played)
            .collect();
        let mut cards: Vec<_> = unplayed.iter_mut().map(|slot| slot.card.take()).collect();
        rng.shuffle(&mut cards);
        for (slot, card) in unplayed.into_iter().zip(cards) {
            slot.card = card;
        }
    }

    /// Leaves only what was played, and how many cards the hand holds.
    pub(super) fn hide_cards(&mut self) {
        let held = self.slots(Place::Hand).count();
        let unplayed = self
            .deck
            .iter_mut()
            .filter(|slot| slot.place != Place::Played);
        for (index, slot) in unplayed.enumerate() {
            slot.card = None;
            slot.place = if index < held {
                Place::Hand
            } else {
                Place::Pile
            };
        }
    }
}

impl Unit {
    pub fn machine(&self) -> &Machine {
        self.card
            .machine()
            .expect("only machines are made units, and a save is checked for that")
    }

    pub fn left(&self) -> u8 {
        self.machine().hit_points.saturating_sub(self.damage)
    }

    pub fn count(&self, upgrade: Upgrade) -> u8 {
        self.upgrades
            .iter()
            .filter(|&&own| own == upgrade)
            .count()
            .min(u8::MAX.into()) as u8
    }

    /// How many of its Shields are ready.
    pub fn shields(&self) -> u8 {
        self.count(Upgrade::Shield)
            .saturating_sub(self.shields_spent)
    }

    pub fn has(&self, status: Status) -> bool {
        self.statuses.contains(&status)
    }

    /// Removes a status, and says whether the unit had it.
    pub(super) fn clear(&mut self, status: Status) -> bool {
        self.statuses.extract_if(.., |own| *own == status).count() > 0
    }
}

impl Battle {
    /// The map must be a board.
    pub(super) fn new(map: Arc<Map>, players: [String; 2], squads: [Squad; 2]) -> Self {
        let unit = |(depth, (owner, card)): (u16, (Player, &Arc<Card>))| {
            Some(Unit {
                card: card.clone(),
                owner,
                at: None,
                space: card.machine()?.start,
                depth,
                damage: 0,
                energy: 0,
                upgrades: Vec::new(),
                shields_spent: 0,
                statuses: Vec::new(),
            })
        };
        let owned = Player::BOTH
            .into_iter()
            .flat_map(|owner| squads[owner].cards.iter().map(move |card| (owner, card)));
        let units = (0..)
            .zip(owned.filter(|(_, card)| card.machine().is_some()))
            .filter_map(unit)
            .collect();

        let sides = Player::BOTH.map(|player| {
            let deck = squads[player]
                .cards
                .iter()
                .filter(|card| card.tactic().is_some());
            let deck = deck
                .map(|card| Slot {
                    card: Some(card.clone()),
                    place: Place::Pile,
                })
                .collect();
            Side {
                player: players[player].as_str().into(),
                squad: squads[player].name.as_str().into(),
                vp: 0,
                deck,
            }
        });

        let cells = map.board.iter().flat_map(Board::cells);
        let tokens: Vec<Token> = cells
            .filter_map(|(hex, cell)| token_of(cell.mark?, hex))
            .collect();
        let each = tokens
            .iter()
            .filter(|token| token.kind == TokenKind::Upgrade)
            .count()
            .div_ceil(Upgrade::ALL.len());
        let bag = Upgrade::ALL
            .into_iter()
            .flat_map(|(upgrade, _)| std::iter::repeat_n(upgrade, each))
            .collect();

        let agenda = [
            Step::Draw(Player::One, DRAW),
            Step::Draw(Player::Two, DRAW),
            Step::RollOff,
            Step::SetUp,
        ]
        .into();
        let mut battle = Self {
            map,
            sides,
            units,
            tokens,
            bag,
            phase: 0,
            last: None,
            turn: None,
            agenda,
            events: Vec::new(),
        };
        battle.run_agenda();
        battle.events.clear();
        battle
    }

    pub(super) fn players(&self) -> [String; 2] {
        self.sides.each_ref().map(|side| side.player.to_string())
    }

    pub(super) fn squads(&self) -> [Squad; 2] {
        Player::BOTH.map(|player| {
            let machines = self
                .units
                .iter()
                .filter(|unit| unit.owner == player)
                .map(|unit| unit.card.clone());
            let cards = machines.chain(
                self.sides[player]
                    .deck
                    .iter()
                    .filter_map(|slot| slot.card.clone()),
            );
            Squad {
                name: self.sides[player].squad.to_string(),
                cards: cards.collect(),
            }
        })
    }

    pub fn board(&self) -> &Board {
        self.map
            .board
            .as_ref()
            .expect("a battle starts only on a board, and a save is checked for that")
    }

    pub fn side(&self, player: Player) -> &Side {
        &self.sides[player]
    }

    pub fn active(&self) -> Option<PieceId> {
        self.turn.as_ref().map(|turn| turn.unit)
    }

    pub fn units(&self) -> impl Iterator<Item = (PieceId, &Unit)> {
        (0..).map(PieceId).zip(&self.units)
    }

    pub fn tokens(&self) -> impl Iterator<Item = (PieceId, &Token)> {
        (self.units.len() as u16..).map(PieceId).zip(&self.tokens)
    }

    pub fn unit(&self, PieceId(index): PieceId) -> Option<&Unit> {
        self.units.get(usize::from(index))
    }

    pub(super) fn unit_mut(&mut self, PieceId(index): PieceId) -> Option<&mut Unit> {
        self.units.get_mut(usize::from(index))
    }

    pub fn token(&self, PieceId(index): PieceId) -> Option<&Token> {
        self.tokens
            .get(usize::from(index).checked_sub(self.units.len())?)
    }

    pub(super) fn token_mut(&mut self, PieceId(index): PieceId) -> Option<&mut Token> {
        let index = usize::from(index).checked_sub(self.units.len())?;
        self.tokens.get_mut(index)
    }

    pub fn hex_of(&self, id: PieceId) -> Option<Hex> {
        self.unit(id)
            .map_or_else(|| self.token(id)?.at, |unit| unit.at)
    }

    /// A player's units on the board.
    pub(super) fn machines(&self, player: Player) -> impl Iterator<Item = (PieceId, Hex)> {
        self.units()
            .filter(move |(_, unit)| unit.owner == player)
            .filter_map(|(id, unit)| Some((id, unit.at?)))
    }

    /// A player's Bases or Garrisons.
    pub(super) fn owned(
        &self,
        player: Player,
        kind: TokenKind,
    ) -> impl Iterator<Item = (PieceId, Hex)> {
        let own = self
            .tokens()
            .filter(move |(_, token)| token.kind == kind && token.side == Some(player));
        own.filter_map(|(id, token)| Some((id, token.at?)))
    }

    /// A player's units and Garrisons: all that the other may attack.
    pub(super) fn forces(&self, player: Player) -> impl Iterator<Item = (PieceId, Hex)> {
        self.machines(player)
            .chain(self.owned(player, TokenKind::Garrison))
    }

    pub(super) fn objectives(&self) -> impl Iterator<Item = Objective> {
        self.tokens().filter_map(|(id, token)| match token.kind {
            TokenKind::Objective(vp) => Some(Objective {
                id,
                at: token.at?,
                vp,
                holder: token.side,
            }),
            _ => None,
        })
    }

    pub fn name(&self, id: PieceId) -> String {
        if let Some(unit) = self.unit(id) {
            // Both sides may field the same machine, and one may field it twice.
            let like = |other: &&Unit| other.card.name == unit.card.name;
            let PieceId(index) = id;
            let place = self.units[..=usize::from(index)]
                .iter()
                .filter(like)
                .count();
            let alone = self.units.iter().filter(like).count() == 1;
            return if alone {
                unit.card.name.clone()
            } else {
                format!("{} {place}", unit.card.name)
            };
        }

        let Some(token) = self.token(id) else {
            return "A marker".into();
        };
        let owner = token.side.map_or("", |side| &self.sides[side].player);
        match (token.kind, token.at) {
            (TokenKind::Base, _) => format!("{owner}'s Base"),
            (TokenKind::Garrison, _) => format!("{owner}'s Garrison"),
            (TokenKind::Objective(_), Some(hex)) => format!("Objective {hex}"),
            (TokenKind::Objective(_), None) => "A marker".into(),
            (TokenKind::Upgrade, _) => "Upgrade".into(),
            (TokenKind::Energy, _) => "Energy".into(),
        }
    }
}

impl Index<PieceId> for Battle {
    type Output = Unit;
    fn index(&self, PieceId(index): PieceId) -> &Unit {
        &self.units[usize::from(index)]
    }
}

impl IndexMut<PieceId> for Battle {
    fn index_mut(&mut self, PieceId(index): PieceId) -> &mut Unit {
        &mut self.units[usize::from(index)]
    }
}
