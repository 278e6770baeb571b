//! Checking a command to get a plan, and carrying that plan out.

use super::agenda::{Ending, Stake};
use super::marching::March;
use super::selection::{DeclaredArmour, NewTarget, ShootAt};
use super::shooting::Attack;
use super::{Battle, Duty, Event, Spend, Step, UnitId};
use crate::engine::{
    Awaiting, Command, FollowsAgenda, Order, OrderLine, PieceId, Player, Precedence, Refereed,
    Refusal, Selection, Target, TerrainNumber, ZoneIndex,
};
use crate::geometry::Point;

/// A legal answer to the step at the front of the agenda.
#[derive(Clone, Debug)]
pub enum Plan {
    Roll(Vec<u8>),
    /// The step goes on as it would if nothing had been asked.
    Pass,
    /// The zone that the winner of a roll-off deploys in.
    Edge(ZoneIndex),
    /// Whether the winner of a roll-off goes first.
    Precedence(Precedence),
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
            (Step::Choose(_, Stake::Edge), _)
                if let Some(zone) = ZoneIndex::read(command)
                    && ZoneIndex::BOTH.contains(&zone) =>
            {
                Plan::Edge(zone)
            }
            (Step::Choose(_, Stake::Order), _)
                if let Some(precedence) = Precedence::read(command) =>
            {
                Plan::Precedence(precedence)
            }
            (&Step::Split(player, squad), Command::Pass) => {
                self.check_split(player, squad)?;
                Plan::Pass
            }
            (&Step::Split(player, squad), _) if let Some(id) = PieceId::read(command) => {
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
            (&Step::Deploy(unit), _) if let Some(id) = PieceId::read(command) => {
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
            (&Step::Blank(player), _) if let Some(id) = PieceId::read(command) => {
                let unit = self.swappable(player).find(|&unit| own(id, unit).is_ok());
                Plan::Hurry(unit.ok_or(Refusal::rule("it has no line left, or no CP"))?)
            }
            (Step::Begin, _) if let Some(spend) = Spend::read(command) => {
                self.may_spend(spend)?;
                Plan::Spend(spend)
            }
            (&Step::Retarget(index), _) if let Some(target) = NewTarget::read(command) => {
                Plan::Retarget(self.new_target(index, target)?)
            }
            (&Step::Transfer { from, to }, _) if let Some(id) = PieceId::read(command) => {
                own(id, from)?;
                self.may_pass(id, to)?;
                self.may_leave(id, from)?;
                Plan::Transfer(id)
            }
            (&Step::Shoot { unit, duty, only }, _)
                if let Some(ShootAt { attacker, target }) = ShootAt::read(command) =>
            {
                Plan::Attack(self.plan_attack((unit, duty, only), attacker, target)?)
            }
            (Step::Shoot { only: Some(_), .. }, Command::Pass) => {
                return Err(Refusal::rule("a unit on overwatch must shoot"));
            }
            (Step::Declare(attack), _)
                if let Some(DeclaredArmour(armour)) = DeclaredArmour::read(command) =>
            {
                Refusal::unless(
                    attack.armours().contains(&armour),
                    "no model that it can affect has that Armour",
                )?;
                Plan::Attack(attack.against(armour))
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

    /// Checks a new target for one of the acting unit's orders.
    fn new_target(&self, index: u8, chosen: NewTarget) -> Result<Target, Refusal> {
        let (unit, orders) = self.acting.ok_or(Refusal::NotAsked)?;
        let order = orders[usize::from(index)];
        let target = match chosen {
            NewTarget::UnitOf(id) => self
                .unit_of(id)
                .filter(|other| other.owner() == unit.owner())
                .map(|friend| Target::Unit(friend.letter())),
            NewTarget::Terrain(TerrainNumber(number)) => Some(Target::Terrain(number.into())),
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
            (Some(Step::Choose(_, Stake::Edge)), _) => {
                ZoneIndex::BOTH.map(ZoneIndex::command).into()
            }
            (Some(Step::Choose(_, Stake::Order)), _) => {
                Precedence::BOTH.map(Precedence::command).into()
            }
            (Some(&Step::Deploy(unit)), _) => partners(unit, Duty::Embark).collect(),
            (Some(&Step::Blank(player)), _) => self.swappable(player).filter_map(leader).collect(),
            (Some(Step::Begin), _) => self.spends().map(|(spend, _)| spend.command()).collect(),
            (Some(&Step::Retarget(index)), Some((unit, orders))) => {
                partners(unit, Duty::of(orders[usize::from(index)])).collect()
            }
            (Some(&Step::Transfer { from, .. }), _) => members(from).collect(),
            (Some(Step::Declare(attack)), _) => attack
                .armours()
                .into_iter()
                .map(|armour| DeclaredArmour(armour).command())
                .collect(),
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
            Plan::Shift(march) => return self.adjust(&march),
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
            (Step::Choose(player, Stake::Edge), Plan::Edge(ZoneIndex(zone))) => {
                self.sides[player].zone = zone;
                self.sides[player.other()].zone = 1 - zone;
                self.record(Event::ChoseEdge(player));
                self.then([Step::Muster(player)]);
            }
            (Step::Choose(player, Stake::Order), Plan::Precedence(precedence)) => {
                let first = precedence.first_player(player);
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
