//! Which commands are legal, and all that each would do.

use std::sync::Arc;

use super::agenda::{Moment, Step};
use super::attack::Attack;
use super::card::{Weapon, When, Whom};
use super::event::Moved;
use super::moving::{DASH, Move};
use super::selection::{Action, PlayCard, TakeAction};
use super::state::Activation;
use super::{Battle, Effect, Place, Primary, Tactic, TokenKind};
use crate::engine::{Awaiting, Command, PieceId, Player, Refereed, Refusal, Selection};
use crate::geometry::Hex;
use crate::geometry::movement::{Descent, Leg, Route};

/// The cost of a Dash, an Energize or a Rescue.
pub const USUAL_COST: u8 = 2;

pub struct Plan {
    pub deed: Deed,
    pub price: Option<Price>,
    /// The Tactics card that it plays.
    pub card: Option<(Player, u8)>,
}

/// What an action costs. With no spaces, it is an extra action and the Primary Action is still
/// owed.
#[derive(Clone, Copy, Debug)]
pub struct Price {
    pub action: Primary,
    pub spaces: u8,
}

/// The use of one of the active unit's Command abilities.
#[derive(Clone, Copy)]
pub struct AbilityUse {
    /// Its place among the unit's abilities.
    pub index: u8,
    /// The Energy that it costs.
    pub energy: u8,
}

pub enum Deed {
    /// Only leads to another question.
    Ask(Step),
    Decline,
    Move(Move),
    Attack(Attack),
    Energize(PieceId),
    Rescue {
        unit: PieceId,
        garrison: PieceId,
    },
    /// The effects of an ability, or else of a card.
    Power {
        ability: Option<AbilityUse>,
        does: Vec<Effect>,
        own: PieceId,
        foe: Option<PieceId>,
    },
    End(PieceId),
    Roll(Vec<u8>),
    Concede(Player),
    Referee(Box<Battle>),
}

impl From<Deed> for Plan {
    fn from(deed: Deed) -> Self {
        Self {
            deed,
            price: None,
            card: None,
        }
    }
}

impl Battle {
    /// The command that ends a move in a hex.
    pub fn move_to(&self, hex: Hex) -> Command {
        Command::Move(vec![Leg {
            to: self.board().point(hex),
            descent: Descent::Climb,
        }])
    }

    pub(super) fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        let step = self.agenda.first();
        Ok(match (self.awaited(), step, command) {
            (Awaiting::Nothing { .. }, ..) => return Err(Refusal::rule("the battle is over")),
            (_, _, &Command::Concede(player)) => Deed::Concede(player).into(),
            (_, _, Command::Referee(action)) => {
                Deed::Referee(Box::new(self.refereed(action)?)).into()
            }
            (Awaiting::Roll(roll), _, Command::Roll(faces)) => {
                roll.check(faces)?;
                Deed::Roll(faces.clone()).into()
            }
            (Awaiting::Roll(_), ..) => return Err(Refusal::NotAsked),
            (_, Some(_), Command::Pass) => Deed::Decline.into(),
            (_, Some(&Step::Chance(player, moment)), &Command::RESPOND) => {
                Deed::Ask(Step::Hand(player, Some(moment))).into()
            }
            (_, Some(&Step::Hand(player, moment)), _)
                if let Some(PlayCard { slot, target }) = PlayCard::read(command) =>
            {
                Plan {
                    card: Some((player, slot)),
                    ..self.plan_card(player, moment, slot, target)?
                }
            }
            (_, _, Command::Move(route)) => self.plan_route(route)?,
            (_, None, Command::Pass) => {
                let turn = self.turn()?;
                Refusal::unless(
                    !turn.deploying,
                    "an activation cannot end on a Base: the unit must leave it",
                )?;
                Refusal::unless(
                    turn.paid,
                    "a Primary Action is still owed: Attack, Dash, Energize or Rescue",
                )?;
                Deed::End(turn.unit).into()
            }
            (_, None, _) if let Some(TakeAction { action, target }) = TakeAction::read(command) => {
                self.plan_action(action, target)?
            }
            _ => return Err(Refusal::NotAsked),
        })
    }

    fn turn(&self) -> Result<&Activation, Refusal> {
        self.turn.as_ref().ok_or(Refusal::NotAsked)
    }

    /// The active unit, and where it is.
    fn actor(&self) -> Result<(PieceId, Hex), Refusal> {
        self.active()
            .and_then(|unit| Some((unit, self[unit].at?)))
            .ok_or(Refusal::NotAsked)
    }

    /// The move that may be made now: by whom, how far, and of what kind.
    pub(super) fn open_move(&self) -> Result<(PieceId, u8, Moved), Refusal> {
        match self.agenda.first() {
            Some(&Step::Move(unit, hexes)) => Ok((unit, hexes, Moved::ByEffect)),
            Some(Step::Dash) => Ok((self.turn()?.unit, DASH, Moved::Dash)),
            None if self.turn()?.advanced => Err(Refusal::rule("it has no Advance left")),
            None => self
                .turn()
                .map(|turn| (turn.unit, self.advance_of(turn.unit), Moved::Advance)),
            Some(_) => Err(Refusal::NotAsked),
        }
    }

    /// Nothing happens on the way, so only a route's end counts.
    fn plan_route(&self, route: &Route) -> Result<Plan, Refusal> {
        let (unit, hexes, how) = self.open_move()?;
        let to = route
            .last()
            .map_or(self[unit].at, |leg| self.board().grid.hex_at(leg.to.plan()));
        let to = to.ok_or(Refusal::rule("that is off the board"))?;
        let step = self.plan_move(unit, to, hexes, how)?;
        Refusal::unless(
            how != Moved::Advance || step.path.len() > 1,
            "it is there already",
        )?;
        let price = if how == Moved::Dash {
            self.gate(Action::Dash)?
        } else {
            None
        };
        Ok(Plan {
            price,
            ..Deed::Move(step).into()
        })
    }

    /// What an action that is printed at this cost comes to now.
    pub(super) fn price(&self, action: Primary, printed: u8) -> Result<Price, Refusal> {
        let turn = self.turn()?;
        let effects = self[turn.unit]
            .machine()
            .lasting()
            .chain(turn.boons.iter().copied());
        let cost = effects.fold(printed, |cost, effect| match effect {
            Effect::Cheaper(kind, by) if kind == action => cost.saturating_sub(by),
            _ => cost,
        });
        if cost == 0 && !turn.extras.contains(&action) {
            return Ok(Price { action, spaces: 0 });
        }
        Refusal::unless(!turn.paid, "it has taken its Primary Action")?;
        Ok(Price {
            action,
            spaces: if cost == 0 { printed } else { cost },
        })
    }

    /// Whether an action is open at all, whatever its target, and its price.
    pub(super) fn gate(&self, action: Action) -> Result<Option<Price>, Refusal> {
        let turn = self.turn()?;
        let unit = &self[turn.unit];
        Refusal::unless(
            !turn.deploying || action == Action::Dash,
            "it must leave its Base first",
        )?;
        match action {
            Action::Dash => self.price(Primary::Dash, USUAL_COST).map(Some),
            Action::Energize => self.price(Primary::Energize, USUAL_COST).map(Some),
            Action::Rescue => self.price(Primary::Rescue, USUAL_COST).map(Some),
            Action::Weapon(index) => {
                let weapon = unit
                    .machine()
                    .weapons
                    .get(usize::from(index))
                    .ok_or(Refusal::rule("it has no such weapon"))?;
                self.price(Primary::Attack, weapon.cost).map(Some)
            }
            Action::Hand => {
                Refusal::unless(
                    !turn.played[unit.owner],
                    "only one Tactics card may be played in an activation",
                )?;
                Refusal::unless(self.may_play(unit.owner), "the hand is empty")?;
                Ok(None)
            }
            Action::Ability(index) => {
                let ability = unit.machine().abilities.get(usize::from(index));
                match ability.map(|ability| ability.when) {
                    Some(When::Command { .. }) if turn.used.contains(&index) => {
                        Err(Refusal::rule("it has been used in this activation"))
                    }
                    Some(When::Command { energy, .. }) if energy > unit.energy => {
                        Err(Refusal::rule(format!(
                            "it takes {energy} Energy, and the unit has {}",
                            unit.energy
                        )))
                    }
                    Some(When::Command { .. }) => Ok(None),
                    _ => Err(Refusal::rule("it has no such Command ability")),
                }
            }
        }
    }

    fn plan_action(&self, action: Action, piece: Option<PieceId>) -> Result<Plan, Refusal> {
        let price = self.gate(action)?;
        let (unit, at) = self.actor()?;
        let deed = match action {
            Action::Hand => Deed::Ask(Step::Hand(self[unit].owner, None)),
            Action::Dash => {
                let free = !self.destinations(unit, DASH).is_empty();
                Refusal::unless(free, "it has nowhere to go")?;
                return Ok(Deed::Ask(Step::Dash).into());
            }
            Action::Energize => Deed::Energize(unit),
            Action::Rescue => {
                let mut garrisons = self.owned(self[unit].owner, TokenKind::Garrison);
                let (garrison, _) = garrisons
                    .find(|&(id, hex)| Some(id) == piece && hex.distance(at) == 1)
                    .ok_or(Refusal::rule("that is no allied Garrison next to it"))?;
                Deed::Rescue { unit, garrison }
            }
            Action::Weapon(index) => {
                self.attack_with(&self[unit].machine().weapons[usize::from(index)], piece)?
            }
            Action::Ability(index) => {
                let ability = &self[unit].machine().abilities[usize::from(index)];
                let When::Command { energy, to } = ability.when else {
                    return Err(Refusal::NotAsked);
                };
                self.command(Some(AbilityUse { index, energy }), to, &ability.does, piece)?
            }
        };
        Ok(Plan {
            deed,
            price,
            card: None,
        })
    }

    fn attack_with(&self, weapon: &Arc<Weapon>, target: Option<PieceId>) -> Result<Deed, Refusal> {
        let (unit, at) = self.actor()?;
        let target = target.ok_or(Refusal::rule("an attack needs a target"))?;
        self.plan_attack(unit, at, weapon, target).map(Deed::Attack)
    }

    fn command(
        &self,
        ability: Option<AbilityUse>,
        to: Whom,
        does: &[Effect],
        piece: Option<PieceId>,
    ) -> Result<Deed, Refusal> {
        let (unit, at) = self.actor()?;
        let (own, foe) = match (to, piece) {
            (Whom::Itself, None) => (unit, None),
            (Whom::Ally(range), Some(ally)) => {
                let (_, hex) = self
                    .machines(self[unit].owner)
                    .find(|&(id, _)| id == ally)
                    .ok_or(Refusal::rule("that is no allied unit on the board"))?;
                let distance = hex.distance(at);
                if distance > range.into() {
                    return Err(Refusal::HexesAway {
                        distance,
                        range: range.into(),
                    });
                }
                (ally, None)
            }
            (Whom::Enemy(range), Some(enemy)) => {
                Refusal::unless(self.unit(enemy).is_some(), "its target must be a unit")?;
                self.can_reach(unit, at, enemy, range)?;
                (unit, Some(enemy))
            }
            (Whom::Itself, Some(_)) => return Err(Refusal::rule("it takes no target")),
            (_, None) => return Err(Refusal::rule("it needs a target")),
        };
        Ok(Deed::Power {
            ability,
            does: does.into(),
            own,
            foe,
        })
    }

    /// Whether this is the time for a card of the hand, whatever its target.
    pub(super) fn timely(
        &self,
        player: Player,
        moment: Option<Moment>,
        slot: u8,
    ) -> Result<(&Tactic, Option<Price>), Refusal> {
        let held = self.sides[player]
            .deck
            .get(usize::from(slot))
            .filter(|slot| slot.place == Place::Hand);
        let tactic = held
            .and_then(|slot| slot.card.as_ref()?.tactic())
            .ok_or(Refusal::rule("that card is not in the hand"))?;
        let price = match (tactic, moment) {
            (Tactic::Response { on, .. }, Some(moment))
                if *on == self.occasion_for(player, moment).trigger =>
            {
                None
            }
            (Tactic::Response { .. }, _) => return Err(Refusal::rule("this is not its trigger")),
            (_, Some(_)) => return Err(Refusal::rule("it is no Response")),
            (Tactic::Command { .. }, None) => None,
            (Tactic::Attack(weapon), None) => Some(self.price(Primary::Attack, weapon.cost)?),
        };
        Ok((tactic, price))
    }

    fn plan_card(
        &self,
        player: Player,
        moment: Option<Moment>,
        slot: u8,
        piece: Option<PieceId>,
    ) -> Result<Plan, Refusal> {
        let (tactic, price) = self.timely(player, moment, slot)?;
        let deed = match tactic {
            Tactic::Command { to, does } => self.command(None, *to, does, piece)?,
            Tactic::Attack(weapon) => {
                let name = self.sides[player]
                    .card(slot)
                    .map(|card| card.name.clone())
                    .unwrap_or_default();
                let weapon = Arc::new(Weapon {
                    name,
                    ..Weapon::clone(weapon)
                });
                self.attack_with(&weapon, piece)?
            }
            Tactic::Response { does, .. } => {
                let occasion = self.occasion_for(player, moment.ok_or(Refusal::NotAsked)?);
                let own = piece
                    .filter(|own| occasion.responders.contains(own))
                    .ok_or(Refusal::rule("that unit cannot respond to this"))?;
                Deed::Power {
                    ability: None,
                    does: does.clone(),
                    own,
                    foe: Some(occasion.foe),
                }
            }
        };
        Ok(Plan {
            deed,
            price,
            card: None,
        })
    }

    /// The active unit's actions, open or not.
    pub(super) fn actions(&self) -> Vec<Action> {
        let Some(machine) = self.active().map(|unit| self[unit].machine()) else {
            return Vec::new();
        };
        let commands = (0..)
            .zip(&machine.abilities)
            .filter(|(_, ability)| matches!(ability.when, When::Command { .. }));
        let weapons = (0..machine.weapons.len() as u8).map(Action::Weapon);
        let others = commands
            .map(|(index, _)| Action::Ability(index))
            .chain([Action::Hand]);
        weapons
            .chain([Action::Dash, Action::Energize, Action::Rescue])
            .chain(others)
            .collect()
    }

    /// Every legal way to aim an action or a card: at no piece, or else at each piece. `aimed_at`
    /// gives the command for a target.
    pub(super) fn ways(
        &self,
        aimed_at: impl Fn(Option<PieceId>) -> Command,
    ) -> Vec<(Command, Plan)> {
        let planned = |target| {
            let command = aimed_at(target);
            let plan = self.plan(&command).ok()?;
            Some((command, plan))
        };
        match planned(None) {
            Some(plain) => vec![plain],
            None => Player::BOTH
                .into_iter()
                .flat_map(|side| self.forces(side))
                .filter_map(|(id, _)| planned(Some(id)))
                .collect(),
        }
    }

    /// Every legal answer that is neither a move nor a pass.
    pub(super) fn options(&self) -> Vec<(Command, Plan)> {
        match self.agenda.first() {
            None => self
                .actions()
                .into_iter()
                .filter(|&action| self.gate(action).is_ok())
                .flat_map(|action| self.ways(move |target| action.command(target)))
                .collect(),
            Some(Step::Chance(..)) => {
                let plan = self.plan(&Command::RESPOND);
                plan.into_iter()
                    .map(|plan| (Command::RESPOND, plan))
                    .collect()
            }
            Some(&Step::Hand(player, moment)) => self.sides[player]
                .slots(Place::Hand)
                .filter(|&slot| self.timely(player, moment, slot).is_ok())
                .flat_map(|slot| self.ways(move |target| PlayCard { slot, target }.command()))
                .collect(),
            Some(_) => Vec::new(),
        }
    }
}
