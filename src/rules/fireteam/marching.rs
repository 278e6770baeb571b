//! A team's move. Its leader takes the cheapest way, or gets as near as it can, and the others form
//! up about it.

use serde::{Deserialize, Serialize};

use super::card::Trait;
use super::command_points::POWER;
use super::{Battle, Event, Step, UnitId};
use crate::engine::{FollowsAgenda, PieceId, Player, Refusal, Revision};
use crate::geometry::overland::{Approach, Crowd, Goal, Overland, Way};
use crate::geometry::{DVec2, Length, LengthUnit, Point};
use crate::rules::pointing::rings;

/// The gap between two bases in formation, in inches.
const ELBOW_ROOM: f64 = 0.2;
/// How much further into an area a leader goes, to leave its team room behind it.
const DEPTH: f64 = 1.3;
/// By how much a cost may be over through rounding, in inches.
const SLACK: f64 = 0.002;
/// The precision, in inches, of the search for the most that a leader can spend without leaving its
/// team behind.
const WAITING_STEP: f64 = 0.04;

/// A planned move of a team. Both lists have the leader first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct March {
    /// Each model's way, from where it stands.
    pub ways: Vec<(PieceId, Vec<DVec2>)>,
    pub ends: Vec<(PieceId, Point)>,
    /// What the leader's whole way to its goal costs, if there is one.
    pub cost: Option<Length>,
    /// Where the leader gets to its goal, if it does.
    pub arrival: Option<Point>,
    /// Whether the leader stops short of its goal for the sake of the others.
    pub waits: bool,
}

/// A team that has moved or been deployed, while single models may still be put elsewhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Halt {
    pub unit: UnitId,
    /// Where each model began. Empty for a deployment.
    pub from: Vec<(PieceId, Point)>,
    /// The piece that the leader got to, where, and at what cost.
    pub arrival: Option<(u16, Point, Length)>,
}

impl Battle {
    /// A model's movement points, as the distance that they pay for on clear ground.
    pub(super) fn pace(&self, id: PieceId) -> Length {
        let bonus = if self.is_powered(id) {
            POWER.movement
        } else {
            0
        };
        Length::centimetres(i32::from(self.stats(id).movement) + i32::from(bonus))
    }

    pub(super) fn is_powered(&self, id: PieceId) -> bool {
        self.profile(id).traits.contains(&Trait::Puppet)
            && self.unit_of(id).is_some_and(|unit| self[unit].powered)
    }

    /// The places about a leader where a model is within its Discipline.
    pub(super) fn slots(
        &self,
        id: PieceId,
        (leader, at): (PieceId, Point),
    ) -> impl Iterator<Item = DVec2> + use<> {
        let bases = self.profile(id).body().radius() + self.profile(leader).body().radius();
        let count = (self.discipline_radius(leader).as_inches() + bases) / (bases + ELBOW_ROOM);
        let count = (count as u32).min(3);
        self.rings_for(self[id].owner, at.plan(), bases + ELBOW_ROOM, count)
    }

    /// Places on rings about a point, in the same order for each player as seen from their own edge.
    /// The first places are the ones that get filled, so one order for both would put the followers
    /// of one side before their leader, and those of the other behind.
    pub(super) fn rings_for(
        &self,
        player: Player,
        centre: DVec2,
        step: f64,
        count: u32,
    ) -> impl Iterator<Item = DVec2> + use<> {
        let right = if self.revision < Revision::Fourth {
            DVec2::X
        } else {
            self.homeward(player).perp()
        };
        rings(DVec2::ZERO, step, count).map(move |offset| centre + right.rotate(offset))
    }

    /// Plans a unit's move, in which the leader goes only as far as all can follow. `None` if the
    /// unit is not on the table.
    pub(super) fn march(&self, unit: UnitId, goal: Goal) -> Option<March> {
        let (leader, model) = self.leader_on_table(unit)?;
        let cheapest = self
            .land(leader)
            .way(model.at.plan(), goal, &self.crowd(leader, model.at));
        let from: Vec<(PieceId, Point)> = self
            .models(unit)
            .map(|(id, model)| (id, model.at))
            .collect();
        let spending = |budget: f64| {
            let mut march = self.lead(leader, model.at, goal, &cheapest, budget);
            self.follow(&mut march, &from, goal);
            march
        };
        let pace = self.pace(leader).as_inches();
        let unhindered = spending(pace);
        if self.keeps_discipline(&unhindered.ends) {
            return Some(unhindered);
        }

        // While its leader stands still, a team that is together stays so, and one that is split
        // closes up.
        let mut best = spending(0.0);
        let mut enough = 0.0;
        let mut too_much = pace;
        while too_much - enough > WAITING_STEP {
            let budget = f64::midpoint(enough, too_much);
            let march = spending(budget);
            if self.keeps_discipline(&march.ends) {
                enough = budget;
                best = march;
            } else {
                too_much = budget;
            }
        }
        best.waits = best.arrival.is_none() && best.ends[0] != unhindered.ends[0];
        Some(best)
    }

    /// A march that has only its leader, who spends at most `budget`. `cheapest` is its whole way
    /// to the goal.
    fn lead(&self, leader: PieceId, from: Point, goal: Goal, cheapest: &Way, budget: f64) -> March {
        let land = self.land(leader);
        let crowd = self.crowd(leader, from);
        let may_end = |at: DVec2| self.footing(leader, &land, at, &[]).is_ok();
        let arrived = cheapest.arrives && cheapest.cost <= budget + SLACK;
        let paid = |at: DVec2| {
            cheapest.cost + land.cost_among(&crowd, cheapest.end(), at) <= budget + SLACK
        };
        let berths = if arrived {
            self.stopping_places(leader, &land, goal, cheapest.end())
        } else {
            Vec::new()
        };
        let way = match (berths.into_iter().find(|&at| paid(at) && may_end(at)), goal) {
            (Some(berth), _) => [&cheapest.points[..], &[berth]].concat(),
            (None, Goal::Piece(_)) if self.revision >= Revision::Second => Approach {
                land: &land,
                goal,
                crowd: &crowd,
                budget,
                may_end: &may_end,
            }
            .nearest(cheapest),
            // A unit in flight has no target piece, and keeps to its way.
            (None, _) => self.keep_to(cheapest, budget, &land, &crowd, may_end),
        };
        let end = self
            .footing(leader, &land, way[way.len() - 1], &[])
            .unwrap_or(from);
        March {
            ways: vec![(leader, way)],
            ends: vec![(leader, end)],
            cost: cheapest.arrives.then(|| Length::from_inches(cheapest.cost)),
            arrival: (arrived && land.is_at(goal, end.plan()))
                .then(|| self.survey().underfoot.surface(cheapest.end())),
            waits: false,
        }
    }

    /// The corners of a move that keeps to a way for as long as its budget lasts.
    fn keep_to(
        &self,
        way: &Way,
        budget: f64,
        land: &Overland,
        crowd: &Crowd,
        may_end: impl Fn(DVec2) -> bool,
    ) -> Vec<DVec2> {
        if self.revision == Revision::Draft {
            land.shorten(way, budget, may_end).points
        } else {
            land.stop(way, budget, crowd, may_end)
        }
    }

    /// Where a leader that has got to its goal might stop, the best first.
    fn stopping_places(
        &self,
        leader: PieceId,
        land: &Overland,
        goal: Goal,
        arrival: DVec2,
    ) -> Vec<DVec2> {
        let inward = match goal {
            Goal::Piece(piece) if land.is_area(piece) => self.map.terrain.footprints()[piece].heart,
            _ => arrival,
        };
        let ahead = [1.0, 0.5, 0.0].map(|share| arrival.move_towards(inward, DEPTH * share));
        let around = self.rings_for(self[leader].owner, arrival, 0.55, 4);
        let beside = around.filter_map(|at| land.nearest_at(goal, at));
        ahead
            .into_iter()
            .filter(|&at| land.is_at(goal, at))
            .chain(beside)
            .collect()
    }

    /// Adds the others to a march that has only its leader. `from` is where all of them began.
    fn follow(&self, march: &mut March, from: &[(PieceId, Point)], goal: Goal) {
        let head = march.ends[0];
        let (leader, leader_end) = head;
        let leader_at = leader_end.plan();
        let (_, leader_way) = march.ways[0].clone();

        // The models in front go first, and so leave room for the rest.
        let mut others: Vec<_> = from
            .iter()
            .copied()
            .filter(|&(id, _)| id != leader)
            .collect();
        let distance = |start: &Point| start.plan().distance(leader_at);
        others.sort_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)));

        for (id, start) in others {
            let land = self.land(id);
            let crowd = self.crowd(id, start);
            let pace = self.pace(id).as_inches() + SLACK;
            let stands = |at: DVec2| self.footing(id, &land, at, &march.ends).ok();

            let wish = leader_at + (start.plan() - leader_way[0]).clamp_length_max(2.0);
            let sheltered = |at: DVec2| march.arrival.is_none() || land.is_at(goal, at);
            let rank = |at: DVec2| {
                at.distance(wish)
                    + at.distance(leader_at) / 4.0
                    + if sheltered(at) { 0.0 } else { 3.0 }
            };
            let mut slots: Vec<(f64, DVec2)> = self
                .slots(id, head)
                .chain([wish])
                .map(|at| (rank(at), at))
                .collect();
            slots.sort_by(|(a, _), (b, _)| a.total_cmp(b));
            let reach = |(_, slot): (f64, DVec2)| {
                let in_reach = slot.distance(start.plan()) <= pace;
                if !in_reach {
                    return None;
                }
                let end = stands(slot)?;
                let paid = |way: &Vec<DVec2>| land.cost_along(&crowd, way) <= pace;
                let behind = || {
                    land.pull(
                        &[&[start.plan()], &leader_way[..], &[slot]].concat(),
                        &crowd,
                    )
                };
                let way = Some(vec![start.plan(), slot])
                    .filter(paid)
                    .or_else(|| Some(behind()).filter(paid))?;
                self.is_within_discipline(head, (id, end))
                    .then_some((way, end))
            };
            let in_formation = slots.into_iter().find_map(reach);
            let (way, end) = in_formation.unwrap_or_else(|| self.catch_up(id, start, &march.ends));
            march.ways.push((id, way));
            march.ends.push((id, end));
        }
    }

    /// The way and the end of a model that cannot get to a place in the formation. `placed` begins
    /// with its leader.
    fn catch_up(
        &self,
        id: PieceId,
        start: Point,
        placed: &[(PieceId, Point)],
    ) -> (Vec<DVec2>, Point) {
        let head = placed[0];
        let (_, leader_end) = head;
        let land = self.land(id);
        let crowd = self.crowd(id, start);
        let budget = self.pace(id).as_inches();
        let goal = Goal::Point(leader_end.plan());
        let stands = |at: DVec2| self.footing(id, &land, at, placed).ok();
        let may_end = |at: DVec2| stands(at).is_some();

        let cheapest = land.way(start.plan(), goal, &crowd);
        let along = self.keep_to(&cheapest, budget, &land, &crowd, may_end);
        let end = stands(along[along.len() - 1])
            .or(self[id].at)
            .unwrap_or(start);
        if self.keeps_discipline(&[head, (id, end)]) {
            return (along, end);
        }

        // The way to the leader may begin with a detour, while a place in its Discipline is in
        // reach.
        let direct = Approach {
            land: &land,
            goal,
            crowd: &crowd,
            budget,
            may_end: &may_end,
        }
        .nearest(&cheapest);
        match stands(direct[direct.len() - 1]) {
            Some(near) if self.is_within_discipline(head, (id, near)) => (direct, near),
            _ => (along, end),
        }
    }

    pub(super) fn put(&mut self, ends: &[(PieceId, Point)]) {
        for &(id, at) in ends {
            self[id].at = Some(at);
        }
    }

    /// Moves a unit to a terrain piece, or with no piece, in flight towards its own edge.
    pub(super) fn go(&mut self, unit: UnitId, piece: Option<u16>) {
        let goal = piece.map_or(Goal::Edge(self.homeward(unit.owner())), |piece| {
            Goal::Piece(usize::from(piece) - 1)
        });
        let Some(march) = self.march(unit, goal) else {
            return;
        };
        let from: Vec<(PieceId, Point)> = self
            .models(unit)
            .map(|(id, model)| (id, model.at))
            .collect();
        self.put(&march.ends);
        let flat = |way: Vec<DVec2>| {
            way.into_iter()
                .map(|at| Point::near(at.extend(0.0)))
                .collect()
        };
        let ways = march
            .ways
            .into_iter()
            .map(|(id, way)| (id, flat(way)))
            .collect();
        self.record(Event::Marched {
            unit,
            piece,
            ways,
            cost: march.cost,
            arrived: march.arrival.is_some(),
        });
        if march.waits {
            self.record(Event::Waited(unit));
        }
        let arrival = piece
            .zip(march.arrival)
            .zip(march.cost)
            .map(|((piece, at), cost)| (piece, at, cost));
        if piece.is_some() {
            self.then([Step::Adjust(Halt {
                unit,
                from,
                arrival,
            })])
        } else {
            self.halted(unit, &from)
        }
    }

    /// Carries out the adjustment of the first model of a march.
    pub(super) fn adjust(&mut self, march: &March) {
        self.put(&march.ends);
        // A model that is only being deployed has no way to go.
        if let Some(&(id, _)) = march.ways.first() {
            self.record(Event::Adjusted(id));
        }
    }

    /// Ends a move. If any model is not where it began, units on overwatch may see the unit.
    pub(super) fn halted(&mut self, unit: UnitId, from: &[(PieceId, Point)]) {
        let moved = from
            .iter()
            .any(|&(id, start)| self[id].at.is_some_and(|at| at != start));
        self.then(moved.then_some(Step::Watch(unit)));
    }

    /// The models that may be adjusted. The leader comes last, and only if it has got to its piece.
    pub(super) fn adjustable(&self, halt: &Halt) -> Vec<PieceId> {
        let mut members: Vec<PieceId> = self.models(halt.unit).map(|(id, _)| id).collect();
        let leader = members.len().min(1);
        members.rotate_left(leader);
        members.pop_if(|_| halt.arrival.is_none());
        members
    }

    /// Where a model's move is measured from, and what it has to spend from there.
    pub(super) fn allowance(&self, halt: &Halt, id: PieceId) -> Option<(Point, Length)> {
        match halt.arrival {
            Some((_, at, cost)) if self.leader(halt.unit) == Some(id) => {
                Some((at, self.pace(id) - cost))
            }
            _ => halt
                .from
                .iter()
                .find(|&&(member, _)| member == id)
                .map(|&(_, start)| (start, self.pace(id))),
        }
    }

    /// Checks everything about an adjustment but its cost, and returns where the model would stand.
    pub(super) fn may_shift(
        &self,
        halt: &Halt,
        id: PieceId,
        land: &Overland,
        at: DVec2,
    ) -> Result<Point, Refusal> {
        let (leader, head) = self.leader_on_table(halt.unit).ok_or(Refusal::NotAsked)?;
        let now = self.model(id).ok_or(Refusal::NotAsked)?;
        let end = self.footing(id, land, at, &[])?;
        if halt.from.is_empty() {
            self.check_zone(id, at)?;
        }
        match halt.arrival {
            Some((piece, ..)) if id == leader => {
                let within = land.is_at(Goal::Piece(usize::from(piece) - 1), at);
                Refusal::unless(within, "the leader must stay in its piece, or against it")?;
            }
            _ if now.body.at(end).distance(head)
                > self.discipline_radius(leader).max(now.distance(head)) =>
            {
                let discipline = LengthUnit::Centimeters.show(self.discipline_radius(leader));
                return Err(Refusal::rule(format!(
                    "it must stay within {discipline} of its leader"
                )));
            }
            _ => {}
        }
        Ok(end)
    }

    /// Plans the adjustment of one model. If that is the leader, the others follow it anew.
    pub(super) fn shift(&self, halt: &Halt, id: PieceId, at: DVec2) -> Result<March, Refusal> {
        Refusal::unless(
            self.adjustable(halt).contains(&id),
            "that model cannot be adjusted",
        )?;
        let land = self.land(id);
        let end = self.may_shift(halt, id, &land, at)?;
        let mut march = March {
            ends: vec![(id, end)],
            ..March::default()
        };
        let Some((from, left)) = self.allowance(halt, id) else {
            return Ok(march);
        };

        let way = land.way(from.plan(), Goal::Point(at), &self.crowd(id, from));
        Refusal::unless(way.arrives, "no way leads there")?;
        if way.cost > left.as_inches() + SLACK {
            let over = LengthUnit::Centimeters
                .number(Length::from_inches(way.cost) - left)
                .max(0.1);
            return Err(Refusal::rule(format!("{over:.1} cm of Move too far")));
        }
        march.cost = Some(Length::from_inches(way.cost));
        march.ways = vec![(id, way.points)];
        if let Some((piece, arrival, _)) =
            halt.arrival.filter(|_| self.leader(halt.unit) == Some(id))
        {
            let from: Vec<_> = halt
                .from
                .iter()
                .copied()
                .filter(|(member, _)| self[halt.unit].members.contains(member))
                .collect();
            // The leader's way is shown from where its move began.
            let origin = from
                .iter()
                .filter(|&&(member, _)| member == id)
                .map(|(_, start)| start.plan());
            let (_, leader_way) = &mut march.ways[0];
            leader_way.splice(..0, origin);
            march.arrival = Some(arrival);
            self.follow(&mut march, &from, Goal::Piece(usize::from(piece) - 1));
            Refusal::unless(
                self.keeps_discipline(&march.ends),
                "the rest of its team could not follow it there",
            )?;
        }
        Ok(march)
    }
}
