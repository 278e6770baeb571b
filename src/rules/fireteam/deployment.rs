//! From a platoon's cards to fireteams on the table.

use super::card::Role;
use super::marching::Halt;
use super::state::{LARGEST_TEAM, Soldier};
use super::{Battle, Event, Step, Team, UnitId};
use crate::engine::{PieceId, Player, Refusal};
use crate::geometry::{DVec2, Length, Point};
use crate::rules::pointing::rings;

/// How many models the usual split puts in a fireteam, at most.
const USUAL_TEAM: usize = 5;

impl Battle {
    /// Makes a side's models, and splits each squad in the usual way.
    pub(super) fn enlist(&mut self, owner: Player) {
        let platoon = self.sides[owner].platoon.clone();
        let troops = || {
            (0..)
                .zip(&platoon.cards)
                .filter_map(|(card, it)| Some((card, it.troop()?)))
        };
        let mut officer = troops().find(|it| it.1.is_officer()).map(|it| (it.0, 0));
        for (squad, troop) in troops().filter(|it| !it.1.is_officer()) {
            let first = self.soldiers.len();
            for (index, own) in (0..)
                .zip(&troop.models)
                .flat_map(|it| std::iter::repeat_n(it, it.1.count.into()))
            {
                let profile = officer
                    .take_if(|_| own.role == Role::Trooper)
                    .unwrap_or((squad, index));
                self.soldiers.push(Soldier {
                    owner,
                    profile,
                    squad,
                    at: None,
                    damage: 0,
                });
            }
            let (vehicles, mut others): (Vec<_>, Vec<_>) = self
                .ids()
                .skip(first)
                .partition(|&id| self.profile(id).role.is_vehicle());
            // Dealt out in turn, so that each team gets its share of leaders and specialists.
            others.sort_by_key(|&id| {
                (
                    self.profile(id).role == Role::Trooper,
                    self.profile(id).role,
                )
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

    fn ranked(&self, mut members: Vec<PieceId>) -> Vec<PieceId> {
        members.sort_by_key(|&id| (self.profile(id).role, id));
        members
    }

    pub(super) fn fireteams(&self, player: Player, squad: u8) -> impl Iterator<Item = UnitId> {
        self.units(player)
            .filter(move |&unit| self[unit].squad == squad && !self.is_vehicle(unit))
    }

    pub(super) fn muster(&mut self, player: Player) {
        let waiting = |player| self.units(player).find(|&unit| self[unit].strength == 0);
        if let Some(unit) = waiting(player).or(waiting(player.other())) {
            return self.then([
                Step::Split(unit.0, self[unit].squad),
                Step::Muster(unit.0.other()),
            ]);
        }
        let units = Player::BOTH.map(|player| self.units(player).count() as u8);
        for player in Player::BOTH {
            self.sides[player].blanks = units[player.other()].saturating_sub(units[player]);
        }
        self.begin_turn();
    }

    /// Moves a model to its squad's next fireteam: from the last to a new one, and from there to the first.
    pub(super) fn deal_on(&mut self, id: PieceId) {
        let Some(from) = self.unit_of(id) else { return };
        let squad = self[from].squad;
        let index = usize::from(from.1.0);
        let teams: Vec<UnitId> = self.fireteams(from.0, squad).collect();
        self[from].members.retain(|&other| other != id);
        let emptied = self[from].members.is_empty();
        match teams
            .iter()
            .find(|team| team.1 > from.1)
            .or(teams.first().filter(|_| emptied))
        {
            Some(&to) => self[to].members = self.ranked([&self[to].members[..], &[id]].concat()),
            None => self.sides[from.0].teams.insert(
                index + 1,
                Team {
                    squad,
                    members: vec![id],
                    ..Team::default()
                },
            ),
        }
        if self[from].members.is_empty() {
            self.sides[from.0].teams.remove(index);
        }
    }

    pub(super) fn check_split(&self, player: Player, squad: u8) -> Result<(), Refusal> {
        let odd = self
            .fireteams(player, squad)
            .find(|&unit| !(2..=LARGEST_TEAM).contains(&self[unit].members.len()));
        odd.map_or(Ok(()), |unit| {
            let models = self[unit].members.len();
            Err(Refusal::rule(format!(
                "a fireteam has 2 to {LARGEST_TEAM} models, and {} has {models}",
                unit.1
            )))
        })
    }

    /// A squad's split is settled.
    pub(super) fn field(&mut self, player: Player, squad: u8) {
        let units: Vec<UnitId> = self
            .units(player)
            .filter(|&unit| self[unit].squad == squad)
            .collect();
        for &unit in units.iter() {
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

    /// A unit's leader at a place, and the others about it wherever is `allowed`.
    pub(super) fn gather(
        &self,
        members: &[PieceId],
        at: DVec2,
        allowed: impl Fn(PieceId, DVec2) -> Result<(), Refusal>,
    ) -> Result<Vec<(PieceId, Point)>, Refusal> {
        let &leader = members.first().ok_or(Refusal::NotAsked)?;
        allowed(leader, at)?;
        let mut placed = vec![(leader, self.footing(leader, &self.land(leader), at, &[])?)];
        let head = self.profile(leader).body().at(placed[0].1);
        for &id in &members[1..] {
            let land = self.land(id);
            let mut slots = self
                .slots(id, placed[0])
                .filter(|&slot| allowed(id, slot).is_ok());
            let near =
                |at: &Point| self.profile(id).body().at(*at).distance(head) <= self.leash(leader);
            let spot =
                slots.find_map(|slot| self.footing(id, &land, slot, &placed).ok().filter(near));
            placed.push((
                id,
                spot.ok_or(Refusal::rule("there is no room here for the whole team"))?,
            ));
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

    /// The ways in which a unit can be deployed, from the nearest to a place on. Each has the leader first.
    pub(super) fn deployments_near(
        &self,
        unit: UnitId,
        wish: DVec2,
    ) -> impl Iterator<Item = Vec<(PieceId, Point)>> {
        const STEP: f64 = 0.5;
        let (low, high) = self.zone(unit.0);
        let places = [wish].into_iter().chain(rings(
            wish,
            STEP,
            (low.distance(high).min(300.0) / STEP) as u32,
        ));
        let leader = self.leader(unit);
        let in_zone = places
            .filter(move |&at| leader.is_some_and(|leader| self.check_zone(leader, at).is_ok()));
        in_zone.filter_map(move |at| self.deployment(unit, at).ok())
    }

    /// Where a unit can be deployed, as near to a place as there is room.
    pub(super) fn room_near(&self, unit: UnitId, wish: DVec2) -> Option<Point> {
        self.deployments_near(unit, wish)
            .next()
            .map(|placed| placed[0].1)
    }

    pub(super) fn any_room(&self, unit: UnitId) -> Option<Point> {
        self.room_near(unit, self.zone(unit.0).0)
    }

    pub(super) fn deploy(&mut self, unit: UnitId, placed: Vec<(PieceId, Point)>) {
        for &(id, at) in placed.iter() {
            self[id].at = Some(at);
        }
        self.tell(Event::Deployed(unit));
        self.then([Step::Adjust(Halt {
            unit,
            from: Vec::new(),
            arrival: None,
        })]);
    }

    pub(super) fn leave_out(&mut self, unit: UnitId) {
        self.tell(Event::NoRoom(unit));
        for id in self[unit].members.clone() {
            self.remove(id);
        }
    }
}
