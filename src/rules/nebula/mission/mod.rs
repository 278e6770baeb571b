//! Playing a map's own mission: who has which goals, and how far each side has come.

mod cargo;
mod scoring;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use self::cargo::Cargo;
use super::field::{Field, MOST_MARKS};
use super::{Battle, Role, Setup};
use crate::content::{Goal, Mission, Scorer, Task};
use crate::engine::{PerPlayer, PieceId, Player};
use crate::geometry::{Model, Point};

/// All that a mission adds to the state of a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// A side's score is its captain's.
    pub scores: PerPlayer<u16>,
    pub objectives: Vec<Point>,
    cargo: Vec<Cargo>,
    /// Each unit that has reached a zone, with the index of the goal that it scored.
    arrived: BTreeSet<(PieceId, u8)>,
    /// The destroyed units that can score no more.
    counted: BTreeSet<PieceId>,
    /// The enemy who last damaged each unit.
    hurt_by: BTreeMap<PieceId, Player>,
}

impl Progress {
    /// The start of a map's mission, if it has one.
    pub fn start(setup: &Setup) -> Option<Self> {
        setup.map.file.mission.as_ref()?;
        let field = Field(&setup.map);
        Some(Self {
            scores: setup.players.map(|_| 0),
            objectives: field.objectives().iter().map(|own| own.at).collect(),
            cargo: field.cargo_spots().map(Cargo::Lying).collect(),
            arrived: BTreeSet::new(),
            counted: BTreeSet::new(),
            hurt_by: BTreeMap::new(),
        })
    }
}

impl Battle {
    pub(super) fn terms(&self) -> Option<&Mission> {
        self.setup.map.file.mission.as_ref()
    }

    /// With no goals, the battle is won as the rulebook says.
    pub(super) fn goals(&self) -> &[Goal] {
        self.terms().map_or(&[], |terms| &terms.goals)
    }

    /// The goals that a player's side may score, each with its index.
    pub(super) fn goals_of(&self, player: Player) -> impl Iterator<Item = (u8, &Goal)> {
        let defends = self.defender() == Some(self.captain(player));
        (0..)
            .zip(self.goals())
            .filter(move |(_, goal)| match goal.by {
                Scorer::Everyone => true,
                Scorer::Attacker => !defends,
                Scorer::Defender => defends,
            })
    }

    /// What a player's side gets for doing a task once.
    pub(super) fn points_for(&self, player: Player, task: Task) -> u16 {
        let goals = self.goals_of(player).filter(|(_, goal)| goal.task == task);
        goals.map(|(_, goal)| goal.points).sum()
    }

    /// The most that any of a player's enemies gets for doing a task once.
    pub(super) fn points_against(&self, player: Player, task: Task) -> u16 {
        let enemies = self
            .players()
            .filter(|&other| self.captain(other) != self.captain(player));
        let points = enemies.map(|enemy| self.points_for(enemy, task));
        points.max().unwrap_or(0)
    }

    /// The score of a player's side.
    pub fn score(&self, player: Player) -> u16 {
        let mission = self.mission.as_ref();
        mission.map_or(0, |mission| mission.scores[self.captain(player)])
    }

    /// The captain of the side that defends.
    pub(super) fn defender(&self) -> Option<Player> {
        let zone = self.field().zone_named(self.terms()?.defender.as_ref()?)?;
        Some(self.captain(self.zone_owner(zone)?))
    }

    /// The last round, by the mission or by the options, whichever is sooner.
    pub(super) fn round_limit(&self) -> Option<u16> {
        let of_mission = self.terms().and_then(|terms| terms.rounds);
        let limits = [of_mission, self.setup.options.round_limit];
        limits.into_iter().flatten().min()
    }

    /// The dearest unit of the squad that a player brought, and of equals the first.
    pub(super) fn leader(&self, player: Player) -> Option<PieceId> {
        let own = self
            .pieces()
            .filter(|(_, piece)| piece.role == Role::Unit(player))
            .take(self.setup.squads[player].cards.len());
        own.min_by_key(|(_, piece)| std::cmp::Reverse(piece.card.points))
            .map(|(id, _)| id)
    }

    /// Whether a unit is a leader on whom some goal depends.
    pub(super) fn is_key_leader(&self, unit: PieceId) -> bool {
        let player = self.player_of(unit);
        let stakes = self.points_for(player, Task::Protect)
            + self.points_for(player, Task::Escort)
            + self.points_against(player, Task::Hunt);
        stakes > 0 && self.leader(player) == Some(unit)
    }

    /// The indices of the zones that a goal leads a player to.
    pub(super) fn zones_for(&self, goal: &Goal, player: Player) -> Vec<usize> {
        if let Some(name) = &goal.zone {
            return Vec::from_iter(self.field().zone_named(name));
        }
        let leads_home = goal.task == Task::Carry;
        let is_friend = |other: Player| self.captain(other) == self.captain(player);
        let owners = self.players().filter(|&it| is_friend(it) == leads_home);
        owners.map(|owner| self.zone_of(owner)).collect()
    }

    /// Whether the centre of a unit's base would be where a goal leads it.
    fn is_in_zone_for(&self, goal: &Goal, unit: PieceId, model: Model) -> bool {
        let mut zones = self.zones_for(goal, self.player_of(unit)).into_iter();
        zones.any(|zone| self.field().is_in_zone(zone, model.at))
    }

    /// The goals that a unit could still score by entering a zone, each with its index.
    pub(super) fn errands(&self, unit: PieceId) -> impl Iterator<Item = (u8, &Goal)> {
        let player = self.player_of(unit);
        self.goals_of(player).filter(move |&(index, goal)| {
            let mission = self.mission.as_ref();
            let is_done = mission.is_some_and(|own| own.arrived.contains(&(unit, index)));
            match goal.task {
                Task::Reach => !is_done && !self[unit].summoned,
                Task::Escort => !is_done && self.leader(player) == Some(unit),
                Task::Carry => self.is_carrying(unit),
                Task::Hold | Task::Destroy | Task::Hunt | Task::Protect => false,
            }
        })
    }

    /// The goals that a unit would score at the End Phase, if its model stood like this.
    pub(super) fn arrivals(&self, unit: PieceId, model: Model) -> Vec<(u8, &Goal)> {
        let errands = self.errands(unit);
        errands
            .filter(|(_, goal)| self.is_in_zone_for(goal, unit, model))
            .collect()
    }

    /// Whether a saved mission matches its battle.
    pub(super) fn mission_is_sound(&self) -> bool {
        let Some(mission) = &self.mission else {
            return self.terms().is_none();
        };
        let is_a_unit = |id| self.named(Some(id)).is_ok_and(|(_, piece)| piece.is_unit());
        let mut carriers = mission.cargo.iter().filter_map(|cargo| cargo.carrier());
        self.terms().is_some()
            && mission.scores.len() == self.setup.players.len()
            && mission.objectives.len().max(mission.cargo.len()) <= MOST_MARKS
            && carriers.all(is_a_unit)
    }
}
