//! Carrying out an order, as far as it still can be.

use super::card::{Role, Trait};
use super::ground::TOUCH;
use super::state::{Barrage, LARGEST_TEAM, Soldier};
use super::{Battle, Duty, Event, Nerve, Step, UnitId};
use crate::engine::{FollowsAgenda, MOST_MODELS, Order, PieceId, Refusal, Target};
use crate::geometry::overland::Goal;
use crate::geometry::{DVec2, Length, Point};

/// How near to its transport a leader must be to get in, and how near it gets out.
pub const BOARDING: Length = Length::centimetres(5);
/// How near to a raiser a team must be for new puppets to join it.
pub const RAISING: Length = Length::centimetres(30);

type Outcome = Result<(), &'static str>;

fn needs(holds: bool, otherwise: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Battle {
    /// Reports that a unit cannot carry out an order.
    pub(super) fn thwart(&mut self, unit: UnitId, duty: Duty, why: &str) {
        self.record(Event::Thwarted {
            unit,
            duty,
            why: why.into(),
        });
    }

    /// Carries out the acting unit's first order (0) or its second (1).
    pub(super) fn obey(&mut self, index: u8) {
        let Some((unit, orders)) = self.acting.filter(|&(unit, _)| self.leader(unit).is_some())
        else {
            return;
        };
        let order = orders[usize::from(index.min(1))];
        self[unit].watching &= index > 0;
        match self[unit].nerve {
            Nerve::Pinned => {
                self[unit].nerve = Nerve::Steady;
                self.record(Event::Recovered {
                    unit,
                    lost: Duty::of(order),
                });
            }
            Nerve::Broken => self.go(unit, None),
            Nerve::Steady => {
                if let Err(why) = self.attempt(unit, order) {
                    self.thwart(unit, Duty::of(order), why);
                }
            }
        }
    }

    pub(super) fn attempt(&mut self, unit: UnitId, order: Order) -> Outcome {
        let duty = Duty::of(order);
        needs(
            self[unit].aboard.is_none() || matches!(duty, Duty::Hold | Duty::Disembark),
            "it is in a transport",
        )?;
        if let Some(enemy) = self.in_contact(unit).filter(|_| duty.is_combat()) {
            self.then([Step::Melee([unit, enemy])]);
            return Ok(());
        }
        self.is_able(unit, duty)?;
        needs(self.check_target(unit, order).is_ok(), "its target is gone")?;
        match (duty, order.target) {
            (Duty::Move, Some(Target::Terrain(piece))) => self.go(unit, Some(piece)),
            (Duty::Fire | Duty::Suppress | Duty::Precision, _) => self.then([Step::Shoot {
                unit,
                duty,
                only: None,
            }]),
            (Duty::Overwatch, _) => {
                self[unit].watching = true;
                self.record(Event::Watching(unit));
            }
            (Duty::Barrage, Some(Target::Terrain(piece))) => {
                self.barrages
                    .extend(self.gunner(unit).map(|by| Barrage { by, piece }));
                self.record(Event::Called { unit, piece });
            }
            (Duty::Transfer, Some(Target::Unit(to))) => {
                let transfer = Step::Transfer {
                    from: unit,
                    to: UnitId(unit.owner(), to),
                };
                needs(
                    self.asks(&transfer),
                    "that team is full, or none of its models is near enough to that leader",
                )?;
                self.then([transfer]);
            }
            (Duty::Embark, Some(Target::Unit(transport))) => {
                let transport = UnitId(unit.owner(), transport);
                let near = self
                    .leader_on_table(unit)
                    .zip(self.leader_on_table(transport))
                    .is_some_and(|((_, leader), (_, vehicle))| {
                        leader.distance(vehicle) <= BOARDING
                    });
                needs(near, "its leader is over 5 cm from the transport")?;
                self.may_board(unit, transport)?;
                self.embark(unit, transport);
            }
            (Duty::Disembark, _) => {
                self.disembark(unit)?;
                self.then([Step::Watch(unit)]);
            }
            (Duty::Teleport, Some(Target::Terrain(piece))) => self.teleport(unit, piece)?,
            (Duty::Raise, Some(Target::Unit(into))) => {
                self.raise(unit, UnitId(unit.owner(), into))?
            }
            _ => {}
        }
        Ok(())
    }

    /// An enemy unit that one of this unit's bases touches.
    pub(super) fn in_contact(&self, unit: UnitId) -> Option<UnitId> {
        let touches = |&enemy: &UnitId| {
            self.models(unit).any(|(_, own)| {
                self.models(enemy)
                    .any(|(_, other)| own.distance(other) <= TOUCH)
            })
        };
        self.units(unit.owner().other()).find(touches)
    }

    /// The model with the unit's most powerful artillery.
    pub(super) fn gunner(&self, unit: UnitId) -> Option<PieceId> {
        let guns = self[unit]
            .members
            .iter()
            .copied()
            .filter(|&id| self.profile(id).weapon.artillery);
        guns.max_by_key(|&id| self.profile(id).weapon.power)
    }

    pub(super) fn may_pass(&self, id: PieceId, to: UnitId) -> Result<(), Refusal> {
        let ((leader, head), model) = self
            .leader_on_table(to)
            .zip(self.model(id))
            .ok_or(Refusal::rule("it is not on the table"))?;
        Refusal::unless(self[to].members.len() < LARGEST_TEAM, "that team is full")?;
        Refusal::unless(
            model.distance(head) <= self.discipline_radius(leader),
            "it is not within that leader's Discipline",
        )
    }

    pub(super) fn pass(&mut self, id: PieceId, from: UnitId, to: UnitId) {
        self.leave(id, from);
        self[to].members.push(id);
        self.record(Event::Passed {
            piece: id,
            from,
            to,
        });
    }

    /// How many models a transport has room for. Any other unit has no seats.
    pub(super) fn seats(&self, transport: UnitId) -> usize {
        self.leader(transport)
            .map_or(0, |id| usize::from(self.profile(id).role.room()))
    }

    pub(super) fn passengers(&self, transport: UnitId) -> impl Iterator<Item = UnitId> {
        self.units(transport.owner())
            .filter(move |&unit| self[unit].aboard == Some(transport.letter()))
    }

    pub(super) fn may_board(&self, unit: UnitId, transport: UnitId) -> Outcome {
        let own = transport.owner() == unit.owner()
            && self
                .partners(unit, Duty::Embark)
                .any(|letter| letter == transport.letter());
        needs(
            own && self.leader_on_table(transport).is_some(),
            "that is not its squad's transport",
        )?;
        let taken: usize = self
            .passengers(transport)
            .map(|passenger| self[passenger].members.len())
            .sum();
        needs(
            taken + self[unit].members.len() <= self.seats(transport),
            "the transport has no room for it",
        )
    }

    pub(super) fn embark(&mut self, unit: UnitId, transport: UnitId) {
        for id in self[unit].members.clone() {
            self[id].at = None;
        }
        self[unit].aboard = Some(transport.letter());
        self[unit].watching = false;
        self.record(Event::Embarked { unit, transport });
    }

    fn disembark(&mut self, unit: UnitId) -> Outcome {
        let (_, transport) = self[unit]
            .aboard
            .and_then(|letter| self.leader_on_table(UnitId(unit.owner(), letter)))
            .ok_or("it is not in a transport")?;
        let reach = transport.body.radius() + BOARDING.as_inches();
        let placed = self
            .place_near(unit, transport.at.plan(), reach)
            .ok_or("there is no room beside the transport")?;
        self.get_out(unit, &placed);
        Ok(())
    }

    /// Places a unit with its leader as close to `near` as there is room, and within `reach` of it.
    pub(super) fn place_near(
        &self,
        unit: UnitId,
        near: DVec2,
        reach: f64,
    ) -> Option<Vec<(PieceId, Point)>> {
        const STEP: f64 = 0.4;
        let around = self.rings_for(unit.owner(), near, STEP, (reach / STEP) as u32);
        let mut places = [near].into_iter().chain(around);
        places.find_map(|at| self.gather(&self[unit].members, at, |_, _| Ok(())).ok())
    }

    pub(super) fn get_out(&mut self, unit: UnitId, placed: &[(PieceId, Point)]) {
        self.put(placed);
        self[unit].aboard = None;
        self.record(Event::Disembarked(unit));
    }

    /// Jumps a unit straight to a piece, or as far towards it as the teleporter's range goes.
    fn teleport(&mut self, unit: UnitId, piece: u16) -> Outcome {
        let range = |(_, own)| {
            if let Trait::Teleporter(range) = own {
                Some(range)
            } else {
                None
            }
        };
        let ((leader, head), range) = self
            .leader_on_table(unit)
            .zip(self.traits(unit).filter_map(range).max())
            .ok_or("it has no teleporter")?;

        let land = self.land(leader);
        let goal = Goal::Piece(usize::from(piece) - 1);
        let from = head.at.plan();
        let edge = land.nearest_at(goal, from).unwrap_or(from);
        let heart = self
            .footprint(piece)
            .filter(|_| land.is_area(usize::from(piece) - 1))
            .map_or(edge, |footprint| footprint.heart);
        let wish = from.move_towards(edge.move_towards(heart, 1.0), range.as_inches());
        let around = self.rings_for(unit.owner(), wish, 0.4, 10);
        let mut places = [wish].into_iter().chain(around);
        let fits = |at: DVec2| {
            let within = at.distance(from) <= range.as_inches() + Length::CONTACT.as_inches();
            if !within {
                return None;
            }
            self.gather(&self[unit].members, at, |_, _| Ok(())).ok()
        };
        let placed = places
            .find_map(fits)
            .ok_or("there is no room to arrive in")?;

        self.put(&placed);
        let (_, to) = placed[0];
        let arrived = self.touches(head.body.at(to), piece);
        self.record(Event::Jumped {
            unit,
            piece,
            from: head.at,
            to,
            arrived,
        });
        self.then([Step::Watch(unit)]);
        Ok(())
    }

    /// The profile of a puppet that joins a unit: the first kind of trooper in its squad that is a
    /// puppet. The pair is as in [`Soldier::profile`].
    pub(super) fn puppet_profile(&self, unit: UnitId) -> Option<(u8, u8)> {
        let squad = self[unit].squad;
        let troop = self.sides[unit.owner()].platoon.cards[usize::from(squad)]
            .troop()
            .filter(|_| !self.is_vehicle(unit))?;
        let index = troop.models.iter().position(|model| {
            model.role == Role::Trooper && model.traits.contains(&Trait::Puppet)
        })?;
        Some((squad, index as u8))
    }

    fn raise(&mut self, unit: UnitId, into: UnitId) -> Outcome {
        let raiser = |(id, own)| {
            if let Trait::Raiser(count) = own {
                Some((count, self.model(id)?))
            } else {
                None
            }
        };
        let (count, raiser) = self
            .traits(unit)
            .filter_map(raiser)
            .max_by_key(|&(count, _)| count)
            .ok_or("it cannot raise puppets")?;
        let ((leader, head), profile) = self
            .leader_on_table(into)
            .zip(self.puppet_profile(into))
            .ok_or("that team is in a transport")?;
        needs(
            raiser.distance(head) <= RAISING,
            "that team's leader is over 30 cm away",
        )?;
        needs(
            self.sides[unit.owner()].kills > 0,
            "its side has no kills to raise",
        )?;

        let (squad, _) = profile;
        let mut raised = 0;
        while raised < count.min(self.sides[unit.owner()].kills)
            && self[into].members.len() < LARGEST_TEAM
            && self.soldiers.len() < 4 * MOST_MODELS
        {
            let id = PieceId(self.soldiers.len() as u16);
            self.soldiers.push(Soldier {
                owner: unit.owner(),
                profile,
                squad,
                at: None,
                damage: 0,
            });
            let land = self.land(id);
            let near = |&at: &Point| self.keeps_discipline(&[(leader, head.at), (id, at)]);
            let stands = |at| self.footing(id, &land, at, &[]).ok().filter(near);
            self[id].at = self.slots(id, (leader, head.at)).find_map(stands);
            if self[id].at.is_none() {
                self.soldiers.pop();
                break;
            }
            self[into].members.push(id);
            raised += 1;
        }

        needs(raised > 0, "that team has no room for more")?;
        self.sides[unit.owner()].kills -= raised;
        self.record(Event::Raised {
            unit,
            into,
            count: raised,
        });
        Ok(())
    }
}
