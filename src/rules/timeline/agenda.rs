//! The work that is pending, and carrying out a plan as far as the next question.

use serde::{Deserialize, Serialize};

use super::attack::{Attack, GARRISON_VP};
use super::card::{Trigger, When};
use super::event::Moved;
use super::moving::DASH;
use super::plan::{AbilityUse, Deed, Plan, Price};
use super::selection::Action;
use super::{Battle, Effect, Event, Place};
use crate::engine::{Agenda, Awaiting, FollowsAgenda, PieceId, Player, Roll};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    /// The player draws this many cards.
    Draw(Player, u8),
    RollOff,
    /// Setup abilities are resolved, and then the first Phase begins.
    SetUp,
    Begin,
    /// Whether to look for a Response. It is put to everyone who holds any card at all.
    Chance(Player, Moment),
    /// In secret: which card to play, as a Response or else on the player's own activation.
    Hand(Player, Option<Moment>),
    /// The active unit is asked where it dashes to. Nothing is paid until that is answered.
    Dash,
    /// A unit may move up to this many hexes.
    Move(PieceId, u8),
    /// The upgrade that a unit has picked up is drawn from the bag.
    Upgrade(PieceId),
    Strike(Attack),
    /// A disarmed unit rolls this many hits again.
    Reroll(Attack, u8),
    Effect {
        effect: Effect,
        own: PieceId,
        foe: Option<PieceId>,
        critical: bool,
    },
    Over(Ending),
}

/// Something that may trigger a Response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Moment {
    Declared { unit: PieceId, target: PieceId },
    Resolved { unit: PieceId, target: PieceId },
    Approach(PieceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub winner: Player,
    pub conceded: bool,
}

/// What a moment means to one player.
pub struct Occasion {
    pub trigger: Trigger,
    /// The player's units that could respond.
    pub responders: Vec<PieceId>,
    /// The enemy in question.
    pub foe: PieceId,
}

impl FollowsAgenda for Battle {
    type Step = Step;

    fn agenda_mut(&mut self) -> &mut Agenda<Step> {
        &mut self.agenda
    }

    /// An empty agenda means that the active unit waits for an order, or that the next unit is due.
    fn next_step(&mut self) -> Option<Step> {
        while self.agenda.is_empty() {
            let Some(unit) = self.active() else {
                self.go_on();
                continue;
            };
            self.constrain(unit);
            if self.turn.is_some() {
                return None;
            }
        }
        self.agenda.take_first()
    }

    fn asks(&self, step: &Step) -> bool {
        match *step {
            Step::Draw(player, cards) => {
                cards > 0 && self.sides[player].slots(Place::Pile).next().is_some()
            }
            Step::RollOff => self.opening_is_tied(),
            Step::Chance(player, moment) | Step::Hand(player, Some(moment)) => {
                self.may_play(player) && !self.occasion_for(player, moment).responders.is_empty()
            }
            Step::Hand(player, None) => self.may_play(player),
            Step::Dash => {
                self.active()
                    .is_some_and(|unit| !self.destinations(unit, DASH).is_empty())
                    && self.gate(Action::Dash).is_ok()
            }
            Step::Move(unit, hexes) => !self.destinations(unit, hexes).is_empty(),
            Step::Upgrade(_) => !self.bag.is_empty(),
            Step::Strike(ref attack) | Step::Reroll(ref attack, _) => {
                self[attack.unit].at.is_some()
            }
            Step::Over(_) => true,
            Step::SetUp | Step::Begin | Step::Effect { .. } => false,
        }
    }

    fn run(&mut self, step: Step) {
        match step {
            Step::Effect {
                effect,
                own,
                foe,
                critical,
            } => self.resolve(effect, own, foe, critical),
            Step::SetUp => self.set_up(),
            Step::Begin => {
                self.phase = 1;
                self.events.push(Event::PhaseBegan(1));
            }
            // A question that is no longer worth asking has lapsed.
            _ => {}
        }
    }
}

impl Battle {
    pub(super) fn awaited(&self) -> Awaiting {
        let active = self.active().map_or(Player::One, |unit| self[unit].owner);
        match self.agenda.first() {
            Some(&Step::Draw(player, _)) => {
                Awaiting::Roll(Roll::draw(self.sides[player].slots(Place::Pile).count()))
            }
            Some(Step::Upgrade(_)) => Awaiting::Roll(Roll::draw(self.bag.len())),
            Some(Step::RollOff) => Awaiting::Roll(Roll::d10(2)),
            Some(Step::Strike(attack)) => Awaiting::Roll(Roll::d10(attack.dice())),
            Some(&Step::Reroll(_, dice)) => Awaiting::Roll(Roll::d10(dice)),
            Some(&(Step::Chance(player, _) | Step::Hand(player, _))) => Awaiting::Decision(player),
            Some(&Step::Move(unit, _)) => Awaiting::Decision(self[unit].owner),
            Some(Step::Over(ending)) => Awaiting::Nothing {
                winner: Some(ending.winner),
            },
            Some(Step::Dash | Step::SetUp | Step::Begin | Step::Effect { .. }) | None => {
                Awaiting::Decision(active)
            }
        }
    }

    pub(super) fn occasion_for(&self, player: Player, moment: Moment) -> Occasion {
        let (triggers, unit, target) = match moment {
            Moment::Declared { unit, target } => {
                ([Trigger::Attacking, Trigger::Attacked], unit, target)
            }
            Moment::Resolved { unit, target } => {
                ([Trigger::HasAttacked, Trigger::WasAttacked], unit, target)
            }
            Moment::Approach(unit) => {
                let near = self
                    .machines(player)
                    .filter(|&(_, hex)| self[unit].at.is_some_and(|at| at.distance(hex) == 1));
                return Occasion {
                    trigger: Trigger::Approached,
                    responders: near.map(|(id, _)| id).collect(),
                    foe: unit,
                };
            }
        };
        let (trigger, own, foe) = if self[unit].owner == player {
            (triggers[0], unit, target)
        } else {
            (triggers[1], target, unit)
        };
        let responders = self
            .machines(player)
            .map(|(id, _)| id)
            .filter(|&id| id == own)
            .collect();
        Occasion {
            trigger,
            responders,
            foe,
        }
    }

    /// Whether a player has a card, and has played none in this activation.
    pub(super) fn may_play(&self, player: Player) -> bool {
        self.turn.as_ref().is_some_and(|turn| !turn.played[player])
            && self.sides[player].slots(Place::Hand).next().is_some()
    }

    fn set_up(&mut self) {
        for own in self.activation_order() {
            let abilities = self[own]
                .machine()
                .abilities
                .iter()
                .filter(|ability| ability.when == When::Setup);
            let effects: Vec<Effect> = abilities
                .flat_map(|ability| ability.does.iter().copied())
                .collect();
            self.agenda
                .extend(effects.into_iter().map(|effect| Step::Effect {
                    effect,
                    own,
                    foe: None,
                    critical: false,
                }));
        }
        self.agenda.put_last(Step::Begin);
    }

    pub(super) fn carry_out(&mut self, Plan { deed, price, card }: Plan) {
        let asked = match deed {
            Deed::Concede(player) => {
                return self.finish(Ending {
                    winner: player.other(),
                    conceded: true,
                });
            }
            Deed::Referee(after) => {
                *self = *after;
                return;
            }
            _ => self.agenda.take_first(),
        };

        if let Some(turn) = &mut self.turn {
            turn.looked = matches!((&asked, &deed), (Some(Step::Hand(_, None)), Deed::Decline));
            if let Some((player, _)) = card {
                turn.played[player] = true;
            }
        }
        if let Some((player, slot)) = card {
            self.sides[player].deck[usize::from(slot)].place = Place::Played;
            self.events.push(Event::Played { player, slot });
        }
        if let Some(Price { action, spaces }) = price
            && let Some(turn) = &mut self.turn
        {
            if spaces == 0 {
                turn.extras.push(action)
            } else {
                turn.paid = true
            }
            let unit = turn.unit;
            self.pay(unit, spaces);
        }

        match deed {
            Deed::Ask(step) => self.agenda.put_first(step),
            Deed::Move(step) => {
                if let Some(turn) = &mut self.turn {
                    turn.advanced |= step.how == Moved::Advance;
                }
                self.make_move(step);
            }
            Deed::Attack(attack) => self.declare(attack),
            Deed::Energize(unit) => self.affect(Effect::Energy(1), unit),
            Deed::Rescue { unit, garrison } => {
                self.withdraw(garrison);
                self.score(self[unit].owner, GARRISON_VP.into());
                self.events.push(Event::Rescued(unit));
            }
            Deed::Power {
                ability,
                does,
                own,
                foe,
            } => {
                if let Some(AbilityUse { index, energy }) = ability
                    && let Some(turn) = &mut self.turn
                {
                    let unit = turn.unit;
                    turn.used.push(index);
                    self[unit].energy -= energy;
                    self.events.push(Event::Used {
                        unit,
                        ability: index,
                    });
                }
                self.queue(&does, own, foe, false);
            }
            Deed::End(unit) => self.end_activation(unit),
            Deed::Roll(faces) => {
                if let Some(step) = asked {
                    self.rolled(step, faces);
                }
            }
            Deed::Decline | Deed::Concede(_) | Deed::Referee(_) => {}
        }
    }

    fn rolled(&mut self, step: Step, faces: Vec<u8>) {
        let drawn = usize::from(faces[0]) - 1;
        match step {
            Step::Draw(player, cards) => {
                let mut pile = self.sides[player]
                    .deck
                    .iter_mut()
                    .filter(|slot| slot.place == Place::Pile);
                if let Some(slot) = pile.nth(drawn) {
                    slot.place = Place::Hand;
                }
                self.events.push(Event::Drew(player));
                self.agenda.put_first(Step::Draw(player, cards - 1));
            }
            Step::Upgrade(unit) => {
                let upgrade = self.bag.remove(drawn);
                self[unit].upgrades.push(upgrade);
                self.events.push(Event::Upgraded(unit, upgrade));
            }
            Step::RollOff => {
                self.events.push(Event::RolledOff([faces[0], faces[1]]));
                match faces[0].cmp(&faces[1]) {
                    std::cmp::Ordering::Equal => self.agenda.put_first(Step::RollOff),
                    // Whoever acted last goes second.
                    order => {
                        self.last = Some(if order.is_lt() {
                            Player::One
                        } else {
                            Player::Two
                        })
                    }
                }
            }
            Step::Strike(attack) => self.strike(attack, faces, false),
            Step::Reroll(attack, _) => self.strike(attack, faces, true),
            _ => {}
        }
    }
}
