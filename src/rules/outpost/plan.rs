//! From a command to what it would do, and doing that.

use super::agenda::Ending;
use super::attack::Attack;
use super::layout::Kept;
use super::moving::March;
use super::placing::{CLEARANCE, Placed, Placing};
use super::selection::{Deed, DoDeed, Train};
use super::state::FREE_ENTRIES;
use super::{Battle, Event, Kind, Land, Protocol, Step};
use crate::engine::{
    Awaiting, Command, FollowsAgenda, PieceId, Player, Precedence, Refereed, Refusal, Selection,
    TerrainNumber,
};
use crate::geometry::{LengthUnit, Point};

/// A legal answer to the step at the front of the agenda.
#[derive(Clone, Debug)]
pub enum Plan {
    Roll(Vec<u8>),
    /// The step is done with.
    Pass,
    /// This step is asked first, and then the current one again.
    Ask(Step),
    /// This step is asked in place of the current one.
    Instead(Step),
    Type(u8, Land),
    PlaceFirst(Player),
    Place(Placed),
    Protocol(Player, Protocol),
    Train {
        unit: PieceId,
        building: PieceId,
    },
    Move(March),
    Wait(PieceId),
    Attack(Attack),
    Harvest(PieceId),
    Repair {
        by: PieceId,
        building: PieceId,
    },
    /// A referee's action, as the battle that results from it.
    Referee(Box<Battle>),
    Concede(Player),
}

impl Battle {
    /// The order that has a building produce a unit.
    pub fn order(&self, unit: PieceId, building: PieceId) -> Command {
        let entry = self.place_of(unit) as u8;
        Train { entry, building }.command()
    }

    pub(super) fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        Ok(match (self.step(), command) {
            (Step::Over(_), _) => return Err(Refusal::rule("the battle is over")),
            (_, &Command::Concede(player)) => Plan::Concede(player),
            (_, Command::Referee(action)) => Plan::Referee(Box::new(self.refereed(action)?)),
            (_, Command::Roll(faces)) => match self.awaited() {
                Awaiting::Roll(roll) => {
                    roll.check(faces)?;
                    Plan::Roll(faces.clone())
                }
                _ => return Err(Refusal::NotAsked),
            },
            (Step::Survey(player), _)
                if let Some(TerrainNumber(number)) = TerrainNumber::read(command) =>
            {
                Refusal::unless(
                    (1..=self.types.len()).contains(&number.into()),
                    "there is no terrain piece of that number",
                )?;
                Plan::Ask(Step::Type(player, number))
            }
            (Step::Type(_, piece), _) if let Some(land) = Land::read(command) => {
                let mut after = self.clone();
                if matches!(land, Land::Impassable | Land::Ruins) {
                    after.retype(piece, land);
                    after.check_room().map_err(Refusal::rule)?;
                }
                Plan::Type(piece, land)
            }
            (Step::Precedence(player), _) if let Some(precedence) = Precedence::read(command) => {
                Plan::PlaceFirst(precedence.first_player(player))
            }
            (Step::Protocol(player), _) if let Some(protocol) = Protocol::read(command) => {
                self.may_choose(player, protocol)?;
                Plan::Protocol(player, protocol)
            }
            (Step::Place(id, why), &Command::Place { piece, at })
                if piece.is_none_or(|named| named == id) =>
            {
                self.plan_place(id, why, at)?
            }
            (
                Step::Act(_),
                &Command::Place {
                    piece: Some(id),
                    at,
                },
            ) => self.plan_place(id, Placing::Construct, at)?,
            (Step::Place(id, Placing::Worker), Command::Pass)
                if self.place_of(id) < FREE_ENTRIES =>
            {
                Plan::Pass
            }
            (Step::Order { .. }, _)
                if let Some(Train { entry, building }) = Train::read(command) =>
            {
                let unit = self
                    .entries(self.active)
                    .nth(entry.into())
                    .ok_or(Refusal::rule("that is not in your list"))?;
                self.may_train(unit, building)?;
                Plan::Train { unit, building }
            }
            (Step::Move(picked), Command::Move(route)) => {
                let unit = picked.ok_or(Refusal::rule("pick a unit first"))?;
                Plan::Move(self.plan_move(unit, route)?)
            }
            (Step::Move(picked) | Step::Act(picked), _)
                if let Some(DoDeed { deed, piece }) = DoDeed::read(command) =>
            {
                self.plan_deed(deed, picked, piece)?
            }
            (Step::Act(_), Command::Pass) if self.idle().next().is_some() => {
                Plan::Instead(Step::Remind)
            }
            (Step::Remind, &Command::RESPOND) => Plan::Instead(Step::Act(None)),
            (
                Step::Survey(_)
                | Step::Type(..)
                | Step::Place(_, Placing::Construct)
                | Step::Order { .. }
                | Step::Move(_)
                | Step::Act(_)
                | Step::Remind,
                Command::Pass,
            ) => Plan::Pass,
            _ => return Err(Refusal::NotAsked),
        })
    }

    fn plan_place(&self, id: PieceId, why: Placing, at: Point) -> Result<Plan, Refusal> {
        let paid = |builder| {
            if why == Placing::Construct {
                self.may_build(id, builder)
            } else {
                Ok(())
            }
        };
        paid(None)?;
        let placed = self.placer(id, why)(at.plan())?;
        paid(placed.builder)?;
        Ok(Plan::Place(placed))
    }

    /// Legal sites that stand for all of them, each with a builder that can be spared.
    pub(super) fn sites(&self, id: PieceId) -> impl Iterator<Item = Placed> {
        let workers = self
            .anchors(id, Placing::Construct)
            .into_iter()
            .map(|(worker, _)| Some(worker));
        let able: Vec<Option<PieceId>> = workers
            .filter(|&worker| self.may_build(id, worker).is_ok())
            .collect();
        self.spots(id, Placing::Construct)
            .filter(move |placed| able.contains(&placed.builder))
    }

    fn plan_deed(
        &self,
        deed: Deed,
        picked: Option<PieceId>,
        piece: Option<PieceId>,
    ) -> Result<Plan, Refusal> {
        let acting = matches!(self.step(), Step::Act(_));
        let unit = picked.ok_or(Refusal::rule("pick a unit first"));
        Ok(match (deed, piece) {
            (Deed::Pick, Some(id)) if acting => {
                Refusal::unless(
                    self.may_act(id),
                    "that is not one of yours with an action left",
                )?;
                Plan::Instead(Step::Act(Some(id)))
            }
            (Deed::Pick, Some(id)) => {
                Refusal::unless(
                    self.may_move(id),
                    "that is not a unit of yours with its move left",
                )?;
                Plan::Instead(Step::Move(Some(id)))
            }
            (Deed::Wait, None) => Plan::Wait(unit?),
            _ if !acting => return Err(Refusal::rule("that belongs to the Action Phase")),
            (Deed::Attack, Some(target)) => {
                let by = unit?;
                let from = self.post(by).ok_or(Refusal::NotAsked)?;
                Plan::Attack(self.plan_attack(by, from, target)?)
            }
            (Deed::Harvest, None) => {
                let worker = unit?;
                Refusal::unless(
                    self.is_harvester(worker),
                    "only a Worker beside a Carbon deposit can harvest",
                )?;
                Plan::Harvest(worker)
            }
            (Deed::Repair, Some(building)) => Plan::Repair {
                by: self.repairer(building, picked)?,
                building,
            },
            (Deed::Construct, Some(id)) => {
                self.may_build(id, None)?;
                if self.sites(id).next().is_none() {
                    let site = if self.kind(id) == Kind::Extractor {
                        "Crystal Node"
                    } else {
                        "site"
                    };
                    let clearance = self.span(CLEARANCE, LengthUnit::Inches);
                    return Err(Refusal::rule(format!(
                        "no Worker is beside a {site} that is {clearance} from all else"
                    )));
                }
                Plan::Ask(Step::Place(id, Placing::Construct))
            }
            _ => return Err(Refusal::NotAsked),
        })
    }

    fn retype(&mut self, piece: u8, land: Land) {
        self.types[usize::from(piece) - 1] = land;
        self.kept = Kept::default();
    }

    pub(super) fn carry_out(&mut self, plan: Plan) {
        let step = self.step();
        let stays = matches!(step, Step::Move(_) | Step::Act(_))
            && !matches!(plan, Plan::Pass | Plan::Instead(_));
        if !stays && !matches!(plan, Plan::Ask(_)) {
            self.agenda.take_first();
        }
        match plan {
            Plan::Referee(after) => *self = *after,
            Plan::Concede(player) => self.finish(Ending::Conceded(player)),
            Plan::Pass => {}
            Plan::Ask(step) | Plan::Instead(step) => self.then([step]),
            Plan::Roll(faces) => match step {
                Step::RollOff(stake) => self.roll_off(stake, [faces[0], faces[1]]),
                Step::Hazard(unit) => self.roll_for_hazard(unit, faces[0]),
                Step::Hit(attack) => self.roll_to_hit(attack, faces),
                Step::Save(attack) => self.roll_to_save(attack, faces),
                _ => {}
            },
            Plan::Type(piece, land) => {
                self.retype(piece, land);
                self.tell(Event::Typed { piece, land });
            }
            Plan::PlaceFirst(player) => self.set_up(player),
            Plan::Place(placed) => self.put(placed),
            Plan::Protocol(player, protocol) => {
                self.sides[player].protocol = Some(protocol);
                self.tell(Event::ChoseProtocol(player));
            }
            Plan::Train { unit, building } => {
                self.train(unit, building);
                self.then([Step::Order { again: true }]);
            }
            Plan::Move(march) => self.march(march),
            Plan::Wait(unit) if matches!(step, Step::Move(_)) => self[unit].moved = true,
            Plan::Wait(unit) => self[unit].acted = true,
            Plan::Attack(attack) => self.declare(attack),
            Plan::Harvest(worker) => self.harvest(worker),
            Plan::Repair { by, building } => self.repair(by, building),
        }
    }
}
