//! Checking a command to get a plan, and carrying that plan out.

use super::agenda::{Ending, Stake};
use super::marching::March;
use super::shooting::Attack;
use super::{Battle, Duty, Event, Spend, Step, UnitId};
use crate::engine::{
    Awaiting, Command, FollowsAgenda, Order, OrderLine, PieceId, Player, Refereed, Refusal, Target,
};
use crate::geometry::Point;

/// A legal answer to the step at the front of the agenda.
#[derive(Clone, Debug)]
pub enum Plan {
    Roll(Vec<u8>),
    /// The step goes on as it would if nothing had been asked.
    Pass,
    /// The choice of the first zone (0) or the second, or of going first (0) or second.
    Pick(u8),
    /// A model moves to its squad's next fireteam.
    MoveToNextTeam(PieceId),
    Deploy(Vec<(PieceId, Point)>),
    DeployIn(UnitId),
    Shift(March),
    Write(Vec<OrderLine>),
    Hurry(UnitId),
    Spend(Spend),
    Retarget(Target),
    Transfer(PieceId),
    Attack(Attack),
    /// The battle as the referee's action leaves it.
    Referee(Box<Battle>),
    Concede(Player),
}

impl Battle {
    pub(super) fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        let step = self
            .agenda
            .first()
            .filter(|_| self.ending().is_none())
            .ok_or(Refusal::NotAsked)?;
        let own = |id: PieceId, unit: UnitId| {
            Refusal::unless(
                self[unit].members.contains(&id),
                "that is not one of this team",
            )
        };
        Ok(match (step, command) {
            (_, Command::Concede(player)) => Plan::Concede(*player),
            (_, Command::Referee(action)) => Plan::Referee(Box::new(self.refereed(action)?)),
            (_, Command::Roll(faces)) if let Awaiting::Roll(roll) = self.awaited() => {
                roll.check(faces)?;
                Plan::Roll(faces.clone())
            }
            (
                Step::Choose(..),
                &Command::Choose {
                    piece: None,
                    option: option @ (0 | 1),
                },
            ) => Plan::Pick(option),
            (&Step::Split(player, squad), Command::Pass) => {
                self.check_split(player, squad)?;
                Plan::Pass
            }
            (
                &Step::Split(player, squad),
                &Command::Choose {
                    piece: Some(id),
                    option: 0,
                },
            ) => {
                let within = self
                    .fireteams(player, squad)
                    .any(|unit| own(id, unit).is_ok());
                Refusal::unless(within, "that is not one of this squad's fireteams")?;
                Plan::MoveToNextTeam(id)
            }
            (&Step::Deploy(unit), &Command::Place { piece, at }) => {
                Refusal::unless(
                    piece.is_none() || piece == self.leader(unit),
                    "a team is placed by its leader",
                )?;
                Plan::Deploy(self.deployment(unit, at.plan())?)
            }
            (
                &Step::Deploy(unit),
                &Command::Choose {
                    piece: Some(id),
                    option: 0,
                },
            ) => {
                let transport = self.unit_of(id).ok_or(Refusal::NotAsked)?;
                self.may_board(unit, transport).map_err(Refusal::rule)?;
                Plan::DeployIn(transport)
            }
            (
                Step::Adjust(halt),
                &Command::Place {
                    piece: Some(id),
                    at,
                },
            ) => Plan::Shift(self.shift(halt, id, at.plan())?),
            (&Step::Write(player), Command::Orders(lines)) => {
                self.check_board(player, lines)?;
                Plan::Write(lines.clone())
            }
            (
                &Step::Blank(player),
                &Command::Choose {
                    piece: Some(id),
                    option: 0,
                },
            ) => {
                let unit = self.swappable(player).find(|&unit| own(id, unit).is_ok());
                Plan::Hurry(unit.ok_or(Refusal::rule("it has no line left, or no command point"))?)
            }
            (
                Step::Begin,
                &Command::Choose {
                    piece: None,
                    option,
                },
            ) => {
                let spend = Spend::of(option).ok_or(Refusal::NotAsked)?;
                self.may_spend(spend)?;
                Plan::Spend(spend)
            }
            (&Step::Retarget(index), &Command::Choose { piece, option }) => {
                Plan::Retarget(self.new_target(index, piece, option)?)
            }
            (
                &Step::Transfer { from, to },
                &Command::Choose {
                    piece: Some(id),
                    option: 0,
                },
            ) => {
                own(id, from)?;
                self.may_pass(id, to)?;
                self.may_leave(id, from)?;
                Plan::Transfer(id)
            }
            (
                &Step::Shoot { unit, duty, only },
                &Command::Choose {
                    piece: Some(at),
                    option,
                },
            ) => Plan::Attack(self.plan_attack((unit, duty, only), option, at)?),
            (Step::Shoot { only: Some(_), .. }, Command::Pass) => {
                return Err(Refusal::rule("a unit on overwatch must shoot"));
            }
            (
                Step::Declare(attack),
                &Command::Choose {
                    piece: None,
                    option,
                },
            ) => {
                Refusal::unless(
                    attack.armours().contains(&option),
                    "no model that it can affect has that Armour",
                )?;
                Plan::Attack(attack.against(option))
            }
            (Step::Reroll { .. }, &Command::RESPOND) => Plan::Spend(Spend::Reroll),
            (
                Step::Adjust(_)
                | Step::Blank(_)
                | Step::Begin
                | Step::Retarget(_)
                | Step::Transfer { .. }
                | Step::Shoot { .. }
                | Step::Reroll { .. },
                Command::Pass,
            ) => Plan::Pass,
            _ => return Err(Refusal::NotAsked),
        })
    }

    /// Checks a new target for one of the acting unit's orders: the unit of the model `piece`, or
    /// with no model, the terrain piece numbered `option`.
    fn new_target(&self, index: u8, piece: Option<PieceId>, option: u8) -> Result<Target, Refusal> {
        let (unit, orders) = self.acting.ok_or(Refusal::NotAsked)?;
        let order = orders[usize::from(index)];
        let target = match piece {
            Some(id) => self
                .unit_of(id)
                .filter(|other| other.owner() == unit.owner())
                .map(|friend| Target::Unit(friend.letter())),
            None => Some(Target::Terrain(option.into())),
        };
        Refusal::unless(target != order.target, "that is its target already")?;
        self.check_target(unit, Order { target, ..order })
            .map_err(Refusal::rule)?;
        target.ok_or(Refusal::NotAsked)
    }

    /// The commands that might answer the question, besides a pass, a place and a board. Some may
    /// be illegal.
    pub(super) fn plain_answers(&self) -> Vec<Command> {
        let members = |unit: UnitId| self[unit].members.iter().copied().map(Command::piece);
        let leader = |unit| self.leader(unit).map(Command::piece);
        let partners = |unit: UnitId, duty| {
            self.partners(unit, duty)
                .filter_map(move |letter| leader(UnitId(unit.owner(), letter)))
        };
        match (self.agenda.first(), self.acting) {
            (Some(Step::Choose(..)), _) => [0, 1].map(Command::option).into(),
            (Some(&Step::Deploy(unit)), _) => partners(unit, Duty::Embark).collect(),
            (Some(&Step::Blank(player)), _) => self.swappable(player).filter_map(leader).collect(),
            (Some(Step::Begin), _) => self.spends().map(|(spend, _)| spend.command()).collect(),
            (Some(&Step::Retarget(index)), Some((unit, orders))) => {
                partners(unit, Duty::of(orders[usize::from(index)])).collect()
            }
            (Some(&Step::Transfer { from, .. }), _) => members(from).collect(),
            (Some(Step::Declare(attack)), _) => {
                attack.armours().into_iter().map(Command::option).collect()
            }
            (Some(Step::Reroll { .. }), _) => vec![Command::RESPOND],
            _ => Vec::new(),
        }
    }

    pub(super) fn carry_out(&mut self, plan: Plan) {
        // These four plans do not answer the step at the front, so it is not taken off the agenda.
        let step = match plan {
            Plan::Referee(after) => {
                *self = *after;
                return;
            }
            Plan::Concede(player) => return self.finish(Ending::Conceded(player)),
            Plan::MoveToNextTeam(id) => return self.move_to_next_team(id),
            Plan::Shift(march) => return self.put(&march.ends),
            _ => self.agenda.take_first().unwrap_or(Step::End),
        };
        match (step, plan) {
            (Step::RollOff(stake), Plan::Roll(faces)) => self.roll_off(stake, [faces[0], faces[1]]),
            (Step::Hit(attack), Plan::Roll(faces)) => self.roll_to_hit(attack, faces),
            (Step::Wound(attack), Plan::Roll(faces)) => self.roll_to_wound(attack, faces),
            (Step::Melee(units), Plan::Roll(faces)) => self.fight(units, [faces[0], faces[1]]),
            (Step::Morale { unit, hits, again }, Plan::Roll(faces)) => {
                self.check_morale(unit, hits, again, faces[0])
            }
            (Step::Choose(player, Stake::Edge), Plan::Pick(zone)) => {
                self.sides[player].zone = zone;
                self.sides[player.other()].zone = 1 - zone;
                self.record(Event::ChoseEdge(player));
                self.then([Step::Muster(player)]);
            }
            (Step::Choose(player, Stake::Order), Plan::Pick(place)) => {
                let first = if place == 0 { player } else { player.other() };
                self.record(Event::First(first));
                self.then([Step::Line(first)]);
            }
            (Step::Deploy(unit), Plan::Deploy(placed)) => self.deploy(unit, placed),
            (Step::Deploy(unit), Plan::DeployIn(transport)) => self.embark(unit, transport),
            (Step::Write(player), Plan::Write(lines)) => {
                self.sides[player].written = lines.clone();
                self.sides[player].lines = lines;
                self.record(Event::Written(player));
            }
            (_, Plan::Hurry(unit)) => self.hurry(unit),
            (Step::Reroll { unit, hits }, Plan::Spend(spend)) => {
                self.pay(unit, spend);
                self.then([Step::Morale {
                    unit,
                    hits,
                    again: true,
                }]);
            }
            (_, Plan::Spend(spend)) => self.spend(spend),
            (Step::Retarget(order), Plan::Retarget(target)) => self.retarget(order, target),
            (Step::Transfer { from, to }, Plan::Transfer(id)) => {
                self.pass(id, from, to);
                self.then([Step::Transfer { from, to }]);
            }
            (Step::Shoot { unit, .. }, Plan::Attack(attack)) => {
                let evasion = attack.declared.evasion.total().min(255) as u8;
                let bonus = attack.bonus() as i16;
                self[unit].watching = false;
                self.record(Event::Fired {
                    by: attack.by,
                    at: attack.declared.piece,
                    duty: attack.duty,
                    bonus,
                    evasion,
                });
                self.then([Step::Hit(attack)]);
            }
            (_, Plan::Attack(attack)) => self.then([Step::Wound(attack)]),
            (Step::Shoot { unit, .. }, _) => self.record(Event::HeldFire(unit)),
            (step, _) => self.run(step),
        }
    }
}
