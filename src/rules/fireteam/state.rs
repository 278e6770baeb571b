//! Everything about a battle at one moment.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::{Stake, Step};
use super::card::{Costs, Profile, Role, Stats, Trait, Troop};
use super::{Event, Platoon};
use crate::content::{Map, is_default};
use crate::engine::{Letter, Order, OrderLine, PieceId, Player, Revision};
use crate::geometry::{Length, Model, Point};
use crate::rules::terrain_types::Overruled;

/// The most models in a fireteam.
pub const LARGEST_TEAM: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub map: Arc<Map>,
    pub sides: [Side; 2],
    /// A [`PieceId`] is a place in this.
    pub soldiers: Vec<Soldier>,
    /// 0 while deploying.
    pub turn: u16,
    /// The unit that is carrying out its line, and that line's orders.
    pub acting: Option<(UnitId, [Order; 2])>,
    pub barrages: Vec<Barrage>,
    pub agenda: VecDeque<Step>,
    pub overruled: Overruled,
    #[serde(skip)]
    pub(super) events: Vec<Event>,
    #[serde(skip)]
    pub(super) revision: Revision,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub player: String,
    pub platoon: Arc<Platoon>,
    /// Which of the map's two.
    pub zone: u8,
    /// A [`Letter`] is a place in this.
    pub teams: Vec<Team>,
    pub score: u16,
    pub blanks: u8,
    /// What is left of its officer's command points.
    pub pool: u8,
    /// The enemy's dead that have not been raised.
    pub kills: u8,
    /// The lines that are still to come. To the enemy they are in no order, and have no orders.
    pub lines: Vec<OrderLine>,
    /// The latest board, as it was written.
    pub written: Vec<OrderLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId(pub Player, pub Letter);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Team {
    /// The place of its squad's card in the platoon.
    pub squad: u8,
    /// Its leader first. With none, the unit is dead.
    pub members: Vec<PieceId>,
    pub fallen: Vec<PieceId>,
    /// How many it was deployed with.
    pub strength: u8,
    /// Its command points.
    pub points: u8,
    /// In this turn.
    pub lost: u8,
    pub nerve: Nerve,
    pub watching: bool,
    pub powered: bool,
    pub aboard: Option<Letter>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nerve {
    #[default]
    Steady,
    Pinned,
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soldier {
    pub owner: Player,
    /// The place in the platoon of the card that describes it, and its profile's place on that.
    pub profile: (u8, u8),
    /// The place of its squad's card, which for an officer is another.
    pub squad: u8,
    /// `None` before it is deployed, in a transport, and when it is dead.
    pub at: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barrage {
    pub by: PieceId,
    pub piece: u16,
}

impl Side {
    pub(super) fn hide_board(&mut self) {
        self.written.clear();
        for line in self.lines.iter_mut() {
            line.orders.clear();
        }
        self.lines.sort_by_key(|line| line.unit);
    }
}

impl Battle {
    pub fn new(map: Arc<Map>, players: [String; 2], platoons: [Arc<Platoon>; 2]) -> Self {
        let sides = Player::BOTH.map(|player| {
            let (teams, score, blanks, pool, kills, lines, written) = Default::default();
            let platoon = platoons[player].clone();
            let zone = player as u8;
            let player = players[player].clone();
            Side {
                player,
                platoon,
                zone,
                teams,
                score,
                blanks,
                pool,
                kills,
                lines,
                written,
            }
        });
        let mut battle = Self {
            map,
            sides,
            soldiers: Vec::new(),
            turn: 0,
            acting: None,
            barrages: Vec::new(),
            agenda: [Step::RollOff(Stake::Edge)].into(),
            overruled: Overruled::default(),
            events: Vec::new(),
            revision: Revision::LATEST,
        };
        for player in Player::BOTH {
            battle.enlist(player);
        }
        battle
    }

    pub fn players(&self) -> [String; 2] {
        self.sides.each_ref().map(|side| side.player.clone())
    }

    pub(super) fn platoons(&self) -> [Arc<Platoon>; 2] {
        self.sides.each_ref().map(|side| side.platoon.clone())
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.soldiers.len() as u16).map(PieceId)
    }

    pub fn has(&self, id: PieceId) -> bool {
        usize::from(id.0) < self.soldiers.len()
    }

    pub(super) fn troop(&self, id: PieceId) -> &Troop {
        let Soldier {
            owner,
            profile: (card, _),
            ..
        } = self[id];
        self.sides[owner].platoon.cards[usize::from(card)]
            .troop()
            .expect("a model's card is a squad's")
    }

    pub(super) fn profile(&self, id: PieceId) -> &Profile {
        &self.troop(id).models[usize::from(self[id].profile.1)]
    }

    pub(super) fn stats(&self, id: PieceId) -> Stats {
        self.troop(id).stats_of(self.profile(id))
    }

    pub(super) fn costs(&self, id: PieceId) -> Costs {
        self.profile(id).costs.unwrap_or(self.troop(id).costs)
    }

    /// Its hit points now.
    pub fn left(&self, id: PieceId) -> u8 {
        (self.stats(id).hit_points as u8).saturating_sub(self[id].damage)
    }

    pub fn model(&self, id: PieceId) -> Option<Model> {
        self[id].at.map(|at| self.profile(id).body().at(at))
    }

    /// What the models of one squad share.
    pub(super) fn band(&self, id: PieceId) -> u16 {
        2 * u16::from(self[id].squad) + self[id].owner as u16
    }

    pub(super) fn standing(&self) -> impl Iterator<Item = (PieceId, Model)> {
        self.ids().filter_map(|id| Some((id, self.model(id)?)))
    }

    /// The living ones.
    pub fn units(&self, player: Player) -> impl Iterator<Item = UnitId> {
        let living = (0..=u8::MAX)
            .zip(&self.sides[player].teams)
            .filter(|(_, team)| !team.members.is_empty());
        living.map(move |(letter, _)| UnitId(player, Letter(letter)))
    }

    pub fn team(&self, unit: UnitId) -> Option<&Team> {
        self.sides[unit.0].teams.get(usize::from(unit.1.0))
    }

    pub fn unit_of(&self, id: PieceId) -> Option<UnitId> {
        self.units(self.soldiers.get(usize::from(id.0))?.owner)
            .find(|&unit| self[unit].members.contains(&id))
    }

    pub fn leader(&self, unit: UnitId) -> Option<PieceId> {
        self.team(unit)?.members.first().copied()
    }

    /// Its leader, if that is on the table.
    pub(super) fn head(&self, unit: UnitId) -> Option<(PieceId, Model)> {
        self.leader(unit).and_then(|id| Some((id, self.model(id)?)))
    }

    /// Those of its models that are on the table.
    pub(super) fn models(&self, unit: UnitId) -> impl Iterator<Item = (PieceId, Model)> {
        self[unit]
            .members
            .iter()
            .filter_map(|&id| Some((id, self.model(id)?)))
    }

    pub(super) fn is_vehicle(&self, unit: UnitId) -> bool {
        self.leader(unit)
            .is_some_and(|id| self.profile(id).role.is_vehicle())
    }

    pub(super) fn traits(&self, unit: UnitId) -> impl Iterator<Item = (PieceId, Trait)> {
        self[unit]
            .members
            .iter()
            .flat_map(|&id| self.profile(id).traits.iter().map(move |&own| (id, own)))
    }

    /// How far from this leader its models may be.
    pub(super) fn leash(&self, leader: PieceId) -> Length {
        Length::centimetres(self.stats(leader).discipline.into())
    }

    /// With its pool, while it lives.
    pub(super) fn officer(&self, player: Player) -> Option<(PieceId, u8)> {
        let mut living = self.sides[player]
            .teams
            .iter()
            .flat_map(|team| &team.members);
        living.find_map(|&id| {
            if let Role::Officer(pool) = self.profile(id).role {
                Some((id, pool))
            } else {
                None
            }
        })
    }

    /// The name of a unit's squad, or of the vehicle that it is.
    pub(super) fn kind_of(&self, unit: UnitId) -> &str {
        let Some(team) = self.team(unit) else {
            return "Unit";
        };
        let first = team.members.iter().chain(&team.fallen).next();
        let vehicle = first
            .map(|&id| self.profile(id))
            .filter(|profile| profile.role.is_vehicle());
        vehicle.map_or(
            &self.sides[unit.0].platoon.cards[usize::from(team.squad)].name,
            |profile| &profile.name,
        )
    }

    /// "Rifle Squad B".
    pub fn unit_name(&self, unit: UnitId) -> String {
        format!("{} {}", self.kind_of(unit), unit.1)
    }

    /// "Rifleman of B".
    pub fn name(&self, id: PieceId) -> String {
        if !self.has(id) {
            return "a model".into();
        }
        let within = |team: &Team| team.members.contains(&id) || team.fallen.contains(&id);
        let letter = Letter(
            self.sides[self[id].owner]
                .teams
                .iter()
                .position(within)
                .unwrap_or(0) as u8,
        );
        let profile = self.profile(id);
        format!(
            "{} {}{letter}",
            profile.name,
            if profile.role.is_vehicle() { "" } else { "of " }
        )
    }
}

impl Index<PieceId> for Battle {
    type Output = Soldier;
    fn index(&self, id: PieceId) -> &Soldier {
        &self.soldiers[usize::from(id.0)]
    }
}

impl IndexMut<PieceId> for Battle {
    fn index_mut(&mut self, id: PieceId) -> &mut Soldier {
        &mut self.soldiers[usize::from(id.0)]
    }
}

impl Index<UnitId> for Battle {
    type Output = Team;
    fn index(&self, unit: UnitId) -> &Team {
        &self.sides[unit.0].teams[usize::from(unit.1.0)]
    }
}

impl IndexMut<UnitId> for Battle {
    fn index_mut(&mut self, unit: UnitId) -> &mut Team {
        &mut self.sides[unit.0].teams[usize::from(unit.1.0)]
    }
}
