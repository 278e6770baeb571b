//! Deployment: making a platoon's models, splitting its squads into fireteams, and placing those.

use super::card::Role;
use super::marching::Halt;
use super::state::{LARGEST_TEAM, Soldier};
use super::{Battle, Event, Step, Team, UnitId};
use crate::engine::{FollowsAgenda, PieceId, Player, Refusal};
use crate::geometry::{DVec2, Length, Point};

/// How many models the usual split puts in a fireteam, at most.
const USUAL_TEAM: usize = 5;

impl Battle {
    /// Makes a side's models, and splits each squad in the usual way.
    pub(super) fn enlist(&mut self, owner: Player) {
        let platoon = self.sides[owner].platoon.clone();
        let troops = || {
            (0..)
                .zip(&platoon.cards)
                .filter_map(|(index, card)| Some((index, card.troop()?)))
        };
        let mut officer = troops()
            .find(|(_, troop)| troop.is_officer())
            .map(|(card, _)| (card, 0));

        for (squad, troop) in troops().filter(|(_, troop)| !troop.is_officer()) {
            let first = self.soldiers.len();
            for (index, model) in (0..).zip(&troop.models) {
                for _ in 0..model.count {
                    // The officer replaces the platoon's first trooper.
                    let profile = officer
                        .take_if(|_| model.role == Role::Trooper)
                        .unwrap_or((squad, index));
                    self.soldiers.push(Soldier {
                        owner,
                        profile,
                        squad,
                        at: None,
                        damage: 0,
                    });
                }
            }

            let (vehicles, mut others): (Vec<_>, Vec<_>) = self
                .ids()
                .skip(first)
                .partition(|&id| self.profile(id).role.is_vehicle());
            // Models are dealt in turn, so that each team gets its share of leaders and
            // specialists.
            others.sort_by_key(|&id| {
                let role = self.profile(id).role;
                (role == Role::Trooper, role)
            });
            let count = others.len().div_ceil(USUAL_TEAM);
            let dealt =
                (0..count).map(|team| others.iter().copied().skip(team).step_by(count).collect());
            for members in vehicles.into_iter().map(|id| vec![id]).chain(dealt) {
                let members = self.ranked(members);
                self.sides[owner].teams.push(Team {
                    squad,
                    members,
                    ..Team::default()
                });
            }
        }
    }

    /// Sorts models by role, so that the most senior leads.
    fn ranked(&self, mut members: Vec<PieceId>) -> Vec<PieceId> {
        members.sort_by_key(|&id| (self.profile(id).role, id));
        members
    }

    pub(super) fn fireteams(&self, player: Player, squad: u8) -> impl Iterator<Item = UnitId> {
        self.units(player)
            .filter(move |&unit| self[unit].squad == squad && !self.is_vehicle(unit))
    }

    /// Has the next squad split and deployed, or begins the first turn if none is left.
    pub(super) fn deploy_next_squad(&mut self, player: Player) {
        let waiting = |player| self.units(player).find(|&unit| self[unit].strength == 0);
        if let Some(unit) = waiting(player).or(waiting(player.other())) {
            self.then([
                Step::Split(unit.owner(), self[unit].squad),
                Step::Muster(unit.owner().other()),
            ]);
            return;
        }
        let units = Player::BOTH.map(|player| self.units(player).count() as u8);
        for player in Player::BOTH {
            self.sides[player].blanks = units[player.other()].saturating_sub(units[player]);
        }
        self.begin_turn();
    }

    /// Moves a model to its squad's next fireteam: from the last to a new one, and from there to
    /// the first.
    pub(super) fn move_to_next_team(&mut self, id: PieceId) {
        let Some(from) = self.unit_of(id) else { return };
        let squad = self[from].squad;
        let index = from.index();
        let teams: Vec<UnitId> = self.fireteams(from.owner(), squad).collect();
        self[from].members.retain(|&other| other != id);
        let emptied = self[from].members.is_empty();

        let next = teams.iter().find(|team| team.letter() > from.letter());
        match next.or(teams.first().filter(|_| emptied)) {
            Some(&to) => self[to].members = self.ranked([&self[to].members[..], &[id]].concat()),
            None => self.sides[from.owner()].teams.insert(
                index + 1,
                Team {
                    squad,
                    members: vec![id],
                    ..Team::default()
                },
            ),
        }
        if self[from].members.is_empty() {
            self.sides[from.owner()].teams.remove(index);
        }
    }

    pub(super) fn check_split(&self, player: Player, squad: u8) -> Result<(), Refusal> {
        let odd = self
            .fireteams(player, squad)
            .find(|&unit| !(2..=LARGEST_TEAM).contains(&self[unit].members.len()));
        let Some(unit) = odd else {
            return Ok(());
        };
        let models = self[unit].members.len();
        Err(Refusal::rule(format!(
            "a fireteam has 2 to {LARGEST_TEAM} models, and {} has {models}",
            unit.letter()
        )))
    }

    /// Settles a squad's split, and has each of its units deployed.
    pub(super) fn field(&mut self, player: Player, squad: u8) {
        let units: Vec<UnitId> = self
            .units(player)
            .filter(|&unit| self[unit].squad == squad)
            .collect();
        for &unit in &units {
            self[unit].strength = self[unit].members.len() as u8;
        }
        self.then(units.into_iter().map(Step::Deploy));
    }

    pub(super) fn check_zone(&self, id: PieceId, at: DVec2) -> Result<(), Refusal> {
        let (low, high) = self.zone(self[id].owner);
        let margin = self.profile(id).body().radius() - Length::CONTACT.as_inches();
        Refusal::unless(
            at.cmpge(low + margin).all() && at.cmple(high - margin).all(),
            "its base must be wholly in the zone",
        )
    }

    /// Places a unit's leader at `at`, and the others about it wherever is `allowed`.
    pub(super) fn gather(
        &self,
        members: &[PieceId],
        at: DVec2,
        allowed: impl Fn(PieceId, DVec2) -> Result<(), Refusal>,
    ) -> Result<Vec<(PieceId, Point)>, Refusal> {
        let &leader = members.first().ok_or(Refusal::NotAsked)?;
        allowed(leader, at)?;
        let leader_at = self.footing(leader, &self.land(leader), at, &[])?;
        let head = self.profile(leader).body().at(leader_at);

        let mut placed = vec![(leader, leader_at)];
        for &id in &members[1..] {
            let land = self.land(id);
            // A team forms up on its leader's side of a wall.
            let is_beside = |slot| land.roof_over(slot) == land.roof_over(at);
            let mut slots = self
                .slots(id, (leader, leader_at))
                .filter(|&slot| allowed(id, slot).is_ok() && is_beside(slot));
            let near = |at: &Point| {
                self.profile(id).body().at(*at).distance(head) <= self.discipline_radius(leader)
            };
            let spot =
                slots.find_map(|slot| self.footing(id, &land, slot, &placed).ok().filter(near));
            let spot = spot.ok_or(Refusal::rule("there is no room here for the whole team"))?;
            placed.push((id, spot));
        }
        Ok(placed)
    }

    pub(super) fn deployment(
        &self,
        unit: UnitId,
        at: DVec2,
    ) -> Result<Vec<(PieceId, Point)>, Refusal> {
        self.gather(&self[unit].members, at, |id, at| self.check_zone(id, at))
    }

    /// The ways in which a unit can be deployed, the nearest to `wish` first. Each lists the leader
    /// first.
    pub(super) fn deployments_near(
        &self,
        unit: UnitId,
        wish: DVec2,
    ) -> impl Iterator<Item = Vec<(PieceId, Point)>> {
        const STEP: f64 = 0.5;
        let (low, high) = self.zone(unit.owner());
        let ring_count = (low.distance(high).min(300.0) / STEP) as u32;
        let around = self.rings_for(unit.owner(), wish, STEP, ring_count);
        let places = [wish].into_iter().chain(around);
        let leader = self.leader(unit);
        let in_zone = places
            .filter(move |&at| leader.is_some_and(|leader| self.check_zone(leader, at).is_ok()));
        in_zone.filter_map(move |at| self.deployment(unit, at).ok())
    }

    /// Where a unit can be deployed, as near to a place as there is room.
    pub(super) fn room_near(&self, unit: UnitId, wish: DVec2) -> Option<Point> {
        let placed = self.deployments_near(unit, wish).next()?;
        let (_, leader_at) = placed[0];
        Some(leader_at)
    }

    pub(super) fn any_room(&self, unit: UnitId) -> Option<Point> {
        let (corner, _) = self.zone(unit.owner());
        self.room_near(unit, corner)
    }

    pub(super) fn deploy(&mut self, unit: UnitId, placed: Vec<(PieceId, Point)>) {
        self.put(&placed);
        self.record(Event::Deployed(unit));
        self.then([Step::Adjust(Halt {
            unit,
            from: Vec::new(),
            arrival: None,
        })]);
    }

    /// Removes a unit for which there is no room on the table.
    pub(super) fn leave_out(&mut self, unit: UnitId) {
        self.record(Event::NoRoom(unit));
        for id in self[unit].members.clone() {
            self.remove(id);
        }
    }
}
