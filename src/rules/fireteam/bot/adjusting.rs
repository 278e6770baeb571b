//! Adjusting single models after a move: onto a piece that scores, into a melee, or into cover.
//!
//! Each adjustment gains one of those and gives up none that comes before it, so they come to an
//! end.

use super::force::{Force, price, priority, shaken};
use crate::engine::{Command, PieceId};
use crate::geometry::{DVec2, Footprint, Model};
use crate::rules::fireteam::ground::TOUCH;
use crate::rules::fireteam::marching::Halt;
use crate::rules::fireteam::{Battle, Duty, Nerve, Step, UnitId};

/// How far inside a piece's rim a model is put, and how far from a base that it is to touch. In
/// inches.
const HAIR: f64 = 0.02;
/// The furthest that a model goes out of its place for cover, in inches.
const DUCK: f64 = 2.0;

pub fn adjust(battle: &Battle, halt: &Halt) -> Option<Command> {
    let (_, orders) = battle.acting?;
    let is_first_order = battle.agenda.contains(&Step::Order(1));
    let next = Some(Duty::of(orders[1])).filter(|_| is_first_order);
    let moves_on = matches!(next, Some(Duty::Move | Duty::Teleport | Duty::Embark));
    let is_steady = battle[halt.unit].nerve == Nerve::Steady;
    if moves_on || !is_steady || battle.in_contact(halt.unit).is_some() {
        return None;
    }
    let halted = Halted { battle, halt };
    let fights = next.is_some_and(|duty| duty.is_combat() && duty != Duty::Barrage);
    halted
        .reach_a_flag()
        .or_else(|| fights.then(|| halted.charge()).flatten())
        .or_else(|| halted.take_cover())
}

/// Whether a model has the cover of a piece that it is in.
pub fn is_in_cover(battle: &Battle, model: Model) -> bool {
    let mut shelters = battle.shelters();
    shelters.any(|(footprint, _)| footprint.contains(model.at.plan()))
}

/// What one round of melee is worth to the unit that starts it.
fn melee_worth(battle: &Battle, own: UnitId, enemy: UnitId) -> f64 {
    let [ours, theirs] = [own, enemy].map(|unit| i32::from(battle.melee_strength(unit).total()));
    // The chance that one die and a lead come to more than another die.
    let beats = |lead: i32| {
        let ways = (1..=10).map(|face| (face + lead - 1).clamp(0, 10));
        f64::from(ways.sum::<i32>()) / 100.0
    };
    let loss = |unit: UnitId| {
        let model = battle[unit].members.last();
        let points = model.map_or(0.0, |&id| price(battle, id) * f64::from(battle.left(id)));
        points * priority(battle, unit)
            + shaken(battle, unit) * (1.0 - battle.morale_pass_chance(unit, 1))
    };
    beats(ours - theirs) * loss(enemy) - beats(theirs - ours) * loss(own)
}

/// A team that has just moved.
struct Halted<'a> {
    battle: &'a Battle,
    halt: &'a Halt,
}

impl Halted<'_> {
    /// The followers that the team does not need where they are in order to score. The leader is
    /// left alone, since the others would form up anew.
    fn free_models(&self) -> impl Iterator<Item = (PieceId, Model)> {
        let battle = self.battle;
        let unit = self.halt.unit;
        battle.models(unit).skip(1).filter(move |&(id, model)| {
            let is_shared = |piece| {
                let mut others = battle.models(unit).filter(|&(other, _)| other != id);
                others.any(|(_, other)| battle.touches(other, piece))
            };
            let mut pieces = battle.scoring_pieces();
            pieces.all(|piece| !battle.touches(model, piece) || is_shared(piece))
        })
    }

    /// Where a model's move began.
    fn start(&self, id: PieceId) -> Option<DVec2> {
        let (start, _) = self.battle.allowance(self.halt, id)?;
        Some(start.plan())
    }

    /// The command that puts a model at a place, if a straight move gets it there and it `serves`.
    fn put(&self, id: PieceId, at: DVec2, serves: impl Fn(Model) -> bool) -> Option<Command> {
        let battle = self.battle;
        let (start, pace) = battle.allowance(self.halt, id)?;
        if start.plan().distance(at) > pace.as_inches() {
            return None;
        }
        let land = battle.land(id);
        let cost = land.cost_among(&battle.crowd(id, start), start.plan(), at);
        if cost > pace.as_inches() {
            return None;
        }
        let end = battle.may_shift(self.halt, id, &land, at).ok()?;
        let command = Command::Place {
            piece: Some(id),
            at: end,
        };
        let is_good = serves(battle.profile(id).body().at(end)) && battle.plan(&command).is_ok();
        is_good.then_some(command)
    }

    /// Has a model touch a scoring piece that no friend is in.
    fn reach_a_flag(&self) -> Option<Command> {
        let battle = self.battle;
        let player = self.halt.unit.owner();
        let (_, leader) = battle.leader_on_table(self.halt.unit)?;
        let mut unclaimed = battle
            .scoring_pieces()
            .filter(|&piece| !battle.is_in(player, piece));
        unclaimed.find_map(|piece| {
            let footprint = battle.footprint(piece)?;
            self.free_models().find_map(|(id, model)| {
                let touching = |from: DVec2| {
                    let rim = footprint.closest(from);
                    let at = rim.move_towards(from, model.body.radius() + HAIR);
                    self.put(id, at, |there| battle.touches(there, piece))
                };
                touching(self.start(id)?).or_else(|| touching(leader.at.plan()))
            })
        })
    }

    /// Puts a model against an enemy's base, if the melee is worth more than the team's shot.
    fn charge(&self) -> Option<Command> {
        let battle = self.battle;
        let unit = self.halt.unit;
        let own = Force::of(battle, unit)?;
        let enemies = || battle.units(unit.owner().other());
        let volley = |enemy| Some(own.volley(&Force::of(battle, enemy)?, battle).fire);
        let shot = || enemies().filter_map(volley).fold(0.0, f64::max);
        let contact = |enemy: UnitId| {
            self.free_models().find_map(|(id, model)| {
                let start = self.start(id)?;
                battle.models(enemy).find_map(|(_, target)| {
                    let apart = model.body.radius() + target.body.radius() + HAIR;
                    let at = target.at.plan().move_towards(start, apart);
                    self.put(id, at, |there| there.distance(target) <= TOUCH)
                })
            })
        };
        let charges = enemies().filter_map(|enemy| {
            let command = contact(enemy)?;
            Some((melee_worth(battle, unit, enemy), command))
        });
        let (worth, command) = charges.max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        (worth > shot()).then_some(command)
    }

    /// Steps a model that is in the open into a piece of cover beside it.
    fn take_cover(&self) -> Option<Command> {
        let battle = self.battle;
        let mut exposed = self
            .free_models()
            .filter(|&(_, model)| !is_in_cover(battle, model));
        exposed.find_map(|(id, model)| {
            let from = model.at.plan();
            let is_near = |area: &Footprint| area.is_flat() && area.touches(from, 0.0, DUCK);
            let mut areas = battle.shelters().filter(|&(area, _)| is_near(area));
            areas.find_map(|(area, _)| {
                let at = area.closest(from).move_towards(area.heart, HAIR);
                self.put(id, at, |there| is_in_cover(battle, there))
            })
        })
    }
}
