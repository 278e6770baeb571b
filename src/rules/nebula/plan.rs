//! From a command to a plan, and from a plan to a change. A plan is also the preview.

use super::agenda::Ask;
use super::attack::Attack;
use super::moving::Journey;
use super::selection::{AttackWith, FirstToPlace, NamedPiece};
use super::{Action, Battle, Event, MineKind, Piece};
use crate::engine::{Awaiting, Command, PieceId, Player, Refereed, Refusal, Selection, ZoneIndex};
use crate::geometry::{Facing, Model, Point};

/// A legal answer to the present question. Only [`Battle::plan`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan(pub(super) Deed);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Deed {
    Roll(Vec<u8>),
    PlacesFirst {
        winner: Player,
        first: Player,
    },
    Side {
        player: Player,
        first: Player,
        zone: u8,
    },
    Deploy {
        unit: PieceId,
        at: Point,
        facing: Facing,
        first: Player,
    },
    Turret {
        turret: PieceId,
        at: Point,
        facing: Facing,
    },
    Tokens {
        player: Player,
        tokens: Vec<(PieceId, u8)>,
    },
    Activate(PieceId),
    Move(Journey),
    Target {
        unit: PieceId,
        target: PieceId,
        action: Action,
    },
    Smoke(Point),
    Mine {
        unit: PieceId,
        kind: MineKind,
        at: Point,
    },
    Teleport {
        unit: PieceId,
        there: Model,
    },
    Summon {
        by: PieceId,
        newcomer: Piece,
    },
    /// The battle as the referee leaves it.
    Referee(Box<Battle>),
    /// `left` is how many attacks the unit has after this one.
    Attack {
        attack: Attack,
        left: u8,
    },
    /// Doing nothing, and how the log says so.
    Decline(Event),
    Concede(Player),
}

impl Battle {
    pub(super) fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        if let (Awaiting::Roll(roll), Command::Roll(faces)) = (self.awaited(), command) {
            return roll.check(faces).map(|()| Plan(Deed::Roll(faces.clone())));
        }
        let deed = match (&self.asking, command) {
            (Ask::Over(_), _) => return Err(Refusal::rule("the battle is over")),
            (_, &Command::Concede(player)) => {
                self.check_concession(player)?;
                Deed::Concede(player)
            }
            (_, Command::Referee(action)) => Deed::Referee(Box::new(self.refereed(action)?)),
            (&Ask::ByHand { unit, power }, Command::Pass) => {
                Deed::Decline(Event::DoneByHand { unit, power })
            }
            (&Ask::Mine { unit, kind, range }, &Command::Place { piece: None, at }) => {
                self.check_mine(unit, range, at)?;
                Deed::Mine { unit, kind, at }
            }
            (&Ask::WhoPlacesFirst(winner), _)
                if let Some(FirstToPlace(first)) = FirstToPlace::read(command)
                    && self.players().any(|player| player == first) =>
            {
                Deed::PlacesFirst { winner, first }
            }
            (&Ask::Side { player, first, .. }, _)
                if let Some(ZoneIndex(zone)) = ZoneIndex::read(command) =>
            {
                Refusal::unless(
                    self.free_zones().any(|free| free == zone),
                    "no such zone is free",
                )?;
                Deed::Side {
                    player,
                    first,
                    zone,
                }
            }
            (&Ask::Turret(turret), Command::Pass) => {
                Deed::Decline(Event::NoTurret(self.player_of(turret)))
            }
            (&Ask::Tokens(player), Command::Fill(tokens)) => {
                self.check_tokens(player, tokens)?;
                Deed::Tokens {
                    player,
                    tokens: tokens.clone(),
                }
            }
            (Ask::Activate { among, .. }, _)
                if let Some(NamedPiece(piece)) = NamedPiece::read(command) =>
            {
                let (unit, piece) = self.named(piece)?;
                if !among.contains(&unit) {
                    return Err(Refusal::rule(format!("it is not {}'s turn", piece.name())));
                }
                Deed::Activate(unit)
            }
            (&(Ask::Move { unit, .. } | Ask::Teleport { unit, .. }), Command::Pass) => {
                Deed::Decline(Event::Stayed(unit))
            }
            (&Ask::Target { unit, action }, _)
                if let Some(NamedPiece(piece)) = NamedPiece::read(command) =>
            {
                let (target, _) = self.named(piece)?;
                self.check_target(unit, action, target)?;
                Deed::Target {
                    unit,
                    target,
                    action,
                }
            }
            (&Ask::Smoke { unit, range }, &Command::Place { piece: None, at }) => {
                self.check_smoke(unit, range, at)?;
                Deed::Smoke(at)
            }
            (&Ask::Attack { unit, left }, _)
                if let Some(AttackWith { weapon, target }) = AttackWith::read(command) =>
            {
                let (target, _) = self.named(target)?;
                Deed::Attack {
                    attack: self.check_attack(unit, target, weapon)?,
                    left: left.saturating_sub(1),
                }
            }
            (&Ask::React { unit, foe }, _)
                if let Some(AttackWith { weapon, target }) = AttackWith::read(command) =>
            {
                let (target, _) = self.named(target)?;
                Deed::Attack {
                    attack: self.check_reaction(unit, foe, target, weapon)?,
                    left: 0,
                }
            }
            (&Ask::Strike { striker, mover }, _) if PieceId::read(command) == Some(mover) => {
                Refusal::unless(
                    self.may_still_strike(striker),
                    "it is stuck or stunned, and cannot strike",
                )?;
                Deed::Attack {
                    attack: self.opportunity_attack(striker, mover),
                    left: 0,
                }
            }
            (
                &(Ask::Attack { unit, .. }
                | Ask::Strike { striker: unit, .. }
                | Ask::React { unit, .. }
                | Ask::Summon { unit, .. }
                | Ask::Target { unit, .. }
                | Ask::Smoke { unit, .. }
                | Ask::Mine { unit, .. }),
                Command::Pass,
            ) => Deed::Decline(Event::HeldFire(unit)),
            (_, Command::Face { facing, after }) => self.plan_positioning(after, Some(*facing))?,
            _ => self.plan_positioning(command, None)?,
        };
        Ok(Plan(deed))
    }

    /// Plans a placement or a move, with its final facing if the command gave one.
    fn plan_positioning(&self, command: &Command, facing: Option<Facing>) -> Result<Deed, Refusal> {
        match (&self.asking, command) {
            (&Ask::Deploy { player, first }, &Command::Place { piece, at }) => {
                let unit = self.check_undeployed(player, piece)?;
                let facing = self.check_deployment(unit, at, facing)?;
                Ok(Deed::Deploy {
                    unit,
                    at,
                    facing,
                    first,
                })
            }
            (&Ask::Turret(turret), &Command::Place { piece, at }) if piece == Some(turret) => {
                let facing = self.check_turret(turret, at, facing)?;
                Ok(Deed::Turret { turret, at, facing })
            }
            (&Ask::Move { unit, budget }, Command::Move(route)) => {
                let journey = self.check_move_facing(unit, budget, route, facing)?;
                if journey.track.stretches.is_empty() {
                    Ok(Deed::Decline(Event::Stayed(unit)))
                } else {
                    Ok(Deed::Move(journey))
                }
            }
            (&Ask::Teleport { unit, range }, &Command::Place { piece: None, at }) => {
                let there = self.check_teleport(unit, range, at, facing)?;
                Ok(Deed::Teleport { unit, there })
            }
            (&Ask::Summon { unit, card, range }, &Command::Place { piece: None, at }) => {
                let newcomer = self.check_summoning(unit, card, range, at, facing)?;
                Ok(Deed::Summon { by: unit, newcomer })
            }
            _ => Err(Refusal::NotAsked),
        }
    }

    pub(super) fn carry_out(&mut self, Plan(deed): Plan) {
        match deed {
            Deed::Roll(faces) => self.take_roll(&faces),
            Deed::PlacesFirst { winner, first } => self.settle_first(winner, first),
            Deed::Side {
                player,
                first,
                zone,
            } => self.settle_side(player, first, zone),
            Deed::Deploy {
                unit,
                at,
                facing,
                first,
            } => self.deploy(unit, at, facing, first),
            Deed::Turret { turret, at, facing } => self.place(turret, at, facing),
            Deed::Tokens { player, tokens } => self.assign_tokens(player, &tokens),
            Deed::Activate(unit) => self.activate(unit),
            Deed::Move(journey) => self.set_out(journey),
            Deed::Target {
                unit,
                target,
                action,
            } => self.act_on(unit, action, target),
            Deed::Teleport { unit, there } => self.teleport(unit, there),
            Deed::Summon { by, newcomer } => self.summon(by, newcomer),
            Deed::Mine { unit, kind, at } => self.place_mine(unit, kind, at),
            Deed::Referee(after) => *self = *after,
            Deed::Smoke(at) => self.place_smoke(at),
            Deed::Attack { attack, left } => self.begin_attack(attack, left),
            Deed::Decline(event) => self.events.push(event),
            Deed::Concede(player) => self.concede(player),
        }
    }

    fn take_roll(&mut self, faces: &[u8]) {
        match (self.asking.clone(), faces) {
            (Ask::MineKind { spot }, &[face]) => self.lay_mine(spot, face),
            (Ask::DeploymentRollOff, _) => match self.roll_off(faces, None) {
                Some(winner) => self.ask(Ask::WhoPlacesFirst(winner)),
                None => self.ask(Ask::DeploymentRollOff),
            },
            (Ask::TieRollOff { initiative }, _) => {
                self.tie_break = self
                    .roll_off(faces, Some(initiative))
                    .map(|winner| (initiative, winner));
            }
            (Ask::HitDice(attack), _) => self.roll_to_hit(attack, faces),
            (Ask::Saves { attack, .. }, _) => self.roll_to_resist(attack, faces),
            (Ask::Fall { unit, height }, &[face]) => self.land(unit, height, face),
            // `plan` lets a roll through only for the questions above, with their number of dice.
            _ => {}
        }
    }
}
