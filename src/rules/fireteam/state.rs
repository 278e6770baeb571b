//! Everything about a battle at one moment.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::{Stake, Step};
use super::card::{Costs, Profile, Role, Stats, Trait, Troop};
use super::doors::Doors;
use super::survey::SharedSurvey;
use super::{Event, Platoon};
use crate::content::{Map, is_default};
use crate::engine::{Agenda, Letter, Order, OrderLine, PieceId, Player, Revision, SightRulings};
use crate::geometry::{Length, Model, Point};

/// The most models in a fireteam.
pub const LARGEST_TEAM: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub map: Arc<Map>,
    pub sides: [Side; 2],
    /// Every model of both sides, indexed by [`PieceId`].
    pub soldiers: Vec<Soldier>,
    /// The current turn, which is 0 during deployment.
    pub turn: u16,
    /// The unit that is carrying out its line, and that line's orders.
    pub acting: Option<(UnitId, [Order; 2])>,
    pub barrages: Vec<Barrage>,
    pub agenda: Agenda<Step>,
    pub overruled: SightRulings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doors: Doors,
    #[serde(skip)]
    pub(super) survey: SharedSurvey,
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
    /// The index of the side's deployment zone among the map's two.
    pub zone: u8,
    /// The side's units, indexed by [`Letter`].
    pub teams: Vec<Team>,
    pub score: u16,
    pub blanks: u8,
    /// The command points that the side's officer has left.
    pub pool: u8,
    /// The enemy's dead that have not been raised.
    pub kills: u8,
    /// The lines that are still to come. The enemy sees them sorted by unit and without orders.
    pub lines: Vec<OrderLine>,
    /// The latest board, as it was written.
    pub written: Vec<OrderLine>,
}

/// A unit, named by its owner and its letter. Saved files hold it as a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId(pub Player, pub Letter);

impl UnitId {
    pub(super) fn owner(self) -> Player {
        self.0
    }

    pub(super) fn letter(self) -> Letter {
        self.1
    }

    /// The unit's index in [`Side::teams`].
    pub(super) fn index(self) -> usize {
        let Letter(index) = self.letter();
        usize::from(index)
    }
}

/// The state of one unit: a fireteam or a vehicle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Team {
    /// The index of the unit's squad card in the platoon.
    pub squad: u8,
    /// The living models, leader first. A unit with none is dead.
    pub members: Vec<PieceId>,
    pub fallen: Vec<PieceId>,
    /// The number of models that the unit was deployed with.
    pub strength: u8,
    /// The command points that the unit has left.
    pub points: u8,
    /// The number of models lost in this turn.
    pub lost: u8,
    pub nerve: Nerve,
    /// Whether the unit is on overwatch.
    pub watching: bool,
    pub powered: bool,
    /// The transport that the unit is in.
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
    /// The index in the platoon of the model's card, and the index of its profile on that card.
    pub profile: (u8, u8),
    /// The index of the card of the model's squad. For an officer, that is not their own card.
    pub squad: u8,
    /// Where the model stands. `None` before deployment, in a transport, and after its death.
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
        for line in &mut self.lines {
            line.orders.clear();
        }
        self.lines.sort_by_key(|line| line.unit);
    }
}

impl Battle {
    pub fn new(map: Arc<Map>, players: [String; 2], platoons: [Arc<Platoon>; 2]) -> Self {
        let sides = Player::BOTH.map(|player| Side {
            player: players[player].clone(),
            platoon: platoons[player].clone(),
            zone: player as u8,
            teams: Vec::new(),
            score: 0,
            blanks: 0,
            pool: 0,
            kills: 0,
            lines: Vec::new(),
            written: Vec::new(),
        });
        let mut battle = Self {
            map,
            sides,
            soldiers: Vec::new(),
            turn: 0,
            acting: None,
            barrages: Vec::new(),
            agenda: [Step::RollOff(Stake::Edge)].into(),
            overruled: SightRulings::default(),
            doors: Doors::Open,
            survey: SharedSurvey::default(),
            events: Vec::new(),
            revision: Revision::LATEST,
        };
        for player in Player::BOTH {
            battle.enlist(player);
        }
        battle
    }

    /// A battle that has not begun, between the same players on the same table.
    pub(super) fn with_platoons(&self, platoons: [Arc<Platoon>; 2]) -> Self {
        Self {
            doors: self.doors,
            survey: self.survey.clone(),
            ..Self::new(self.map.clone(), self.players(), platoons)
        }
    }

    pub fn players(&self) -> [String; 2] {
        self.sides.each_ref().map(|side| side.player.clone())
    }

    pub(super) fn platoons(&self) -> [Arc<Platoon>; 2] {
        self.sides.each_ref().map(|side| side.platoon.clone())
    }

    pub(super) fn record(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.soldiers.len() as u16).map(PieceId)
    }

    pub fn has(&self, id: PieceId) -> bool {
        id.index() < self.soldiers.len()
    }

    pub(super) fn troop(&self, id: PieceId) -> &Troop {
        let soldier = &self[id];
        let (card, _) = soldier.profile;
        self.sides[soldier.owner].platoon.cards[usize::from(card)]
            .troop()
            .expect("a model's card is a squad's")
    }

    pub(super) fn profile(&self, id: PieceId) -> &Profile {
        let (_, index) = self[id].profile;
        &self.troop(id).models[usize::from(index)]
    }

    pub(super) fn stats(&self, id: PieceId) -> Stats {
        self.troop(id).stats_of(self.profile(id))
    }

    pub(super) fn costs(&self, id: PieceId) -> Costs {
        self.profile(id).costs.unwrap_or(self.troop(id).costs)
    }

    /// The hit points that a model has left.
    pub fn left(&self, id: PieceId) -> u8 {
        (self.stats(id).hit_points as u8).saturating_sub(self[id].damage)
    }

    pub fn model(&self, id: PieceId) -> Option<Model> {
        self[id].at.map(|at| self.profile(id).body().at(at))
    }

    /// A number that the models of one squad share, and no others have.
    pub(super) fn squad_key(&self, id: PieceId) -> u16 {
        2 * u16::from(self[id].squad) + self[id].owner as u16
    }

    /// Every model that is on the table.
    pub(super) fn standing(&self) -> impl Iterator<Item = (PieceId, Model)> {
        self.ids().filter_map(|id| Some((id, self.model(id)?)))
    }

    /// A player's living units.
    pub fn units(&self, player: Player) -> impl Iterator<Item = UnitId> {
        let living = (0..=u8::MAX)
            .zip(&self.sides[player].teams)
            .filter(|(_, team)| !team.members.is_empty());
        living.map(move |(letter, _)| UnitId(player, Letter(letter)))
    }

    pub fn team(&self, unit: UnitId) -> Option<&Team> {
        self.sides[unit.owner()].teams.get(unit.index())
    }

    pub fn unit_of(&self, id: PieceId) -> Option<UnitId> {
        let soldier = self.soldiers.get(id.index())?;
        self.units(soldier.owner)
            .find(|&unit| self[unit].members.contains(&id))
    }

    pub fn leader(&self, unit: UnitId) -> Option<PieceId> {
        self.team(unit)?.members.first().copied()
    }

    /// A unit's leader, if the leader is on the table.
    pub(super) fn leader_on_table(&self, unit: UnitId) -> Option<(PieceId, Model)> {
        self.leader(unit).and_then(|id| Some((id, self.model(id)?)))
    }

    /// The models of a unit that are on the table.
    pub(super) fn models(&self, unit: UnitId) -> impl Iterator<Item = (PieceId, Model)> {
        self[unit]
            .members
            .iter()
            .filter_map(|&id| Some((id, self.model(id)?)))
    }

    /// The distance from a model to the nearest of a unit's. `None` if the unit is not on the table.
    pub(super) fn distance_to(&self, from: Model, unit: UnitId) -> Option<Length> {
        self.models(unit).map(|(_, to)| from.distance(to)).min()
    }

    pub(super) fn is_vehicle(&self, unit: UnitId) -> bool {
        self.leader(unit)
            .is_some_and(|id| self.profile(id).role.is_vehicle())
    }

    /// Every trait in a unit, with the model that has it.
    pub(super) fn traits(&self, unit: UnitId) -> impl Iterator<Item = (PieceId, Trait)> {
        self[unit]
            .members
            .iter()
            .flat_map(|&id| self.profile(id).traits.iter().map(move |&own| (id, own)))
    }

    /// How far from this leader the models of its team may be.
    pub(super) fn discipline_radius(&self, leader: PieceId) -> Length {
        Length::centimetres(self.stats(leader).discipline.into())
    }

    /// A player's officer and the full size of the officer's pool, while the officer lives.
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
            &self.sides[unit.owner()].platoon.cards[usize::from(team.squad)].name,
            |profile| &profile.name,
        )
    }

    /// A unit's name, such as "Rifle Squad B".
    pub fn unit_name(&self, unit: UnitId) -> String {
        format!("{} {}", self.kind_of(unit), unit.letter())
    }

    /// A model's name, such as "Rifleman of B".
    pub fn name(&self, id: PieceId) -> String {
        if !self.has(id) {
            return "a model".into();
        }
        let within = |team: &Team| team.members.contains(&id) || team.fallen.contains(&id);
        let teams = &self.sides[self[id].owner].teams;
        let letter = Letter(teams.iter().position(within).unwrap_or(0) as u8);
        let profile = self.profile(id);
        let of = if profile.role.is_vehicle() { "" } else { "of " };
        format!("{} {of}{letter}", profile.name)
    }
}

impl Index<PieceId> for Battle {
    type Output = Soldier;
    fn index(&self, id: PieceId) -> &Soldier {
        &self.soldiers[id.index()]
    }
}

impl IndexMut<PieceId> for Battle {
    fn index_mut(&mut self, id: PieceId) -> &mut Soldier {
        &mut self.soldiers[id.index()]
    }
}

impl Index<UnitId> for Battle {
    type Output = Team;
    fn index(&self, unit: UnitId) -> &Team {
        &self.sides[unit.owner()].teams[unit.index()]
    }
}

impl IndexMut<UnitId> for Battle {
    fn index_mut(&mut self, unit: UnitId) -> &mut Team {
        &mut self.sides[unit.owner()].teams[unit.index()]
    }
}
