//! What is still to happen. The step at the front is the question that is being asked.

use serde::{Deserialize, Serialize};

use super::marching::Halt;
use super::shooting::Attack;
use super::{Battle, Duty, Event, Nerve, Spend, UnitId};
use crate::engine::{Awaiting, OrderLine, Player, Roll};

pub const TURNS: u16 = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    RollOff(Stake),
    /// The roll-off's winner chooses.
    Choose(Player, Stake),
    /// This player deploys a squad, or if they have none left, the other does.
    Muster(Player),
    Split(Player, u8),
    Deploy(UnitId),
    Adjust(Halt),
    Write(Player),
    /// This player's next line, or if they have none left, the other's.
    Line(Player),
    Blank(Player),
    /// Command points may be spent.
    Begin,
    Retarget(u8),
    /// The acting unit's first order, or its second.
    Order(u8),
    Transfer {
        from: UnitId,
        to: UnitId,
    },
    /// Whoever is on overwatch may see this unit.
    Watch(UnitId),
    Shoot {
        unit: UnitId,
        duty: Duty,
        only: Option<UnitId>,
    },
    Hit(Attack),
    Declare(Attack),
    Wound(Attack),
    Melee([UnitId; 2]),
    Morale {
        unit: UnitId,
        hits: u8,
        again: bool,
    },
    Reroll {
        unit: UnitId,
        hits: u8,
    },
    /// The turn's last activation is over.
    End,
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stake {
    Edge,
    Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Points,
    /// Of this player.
    WipeOut(Player),
    Conceded(Player),
}

impl Battle {
    pub(super) fn then(
        &mut self,
        steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>,
    ) {
        for step in steps.into_iter().rev() {
            self.agenda.push_front(step);
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Some(&Step::Over(ending)) = self.agenda.front() {
            Some(ending)
        } else {
            None
        }
    }

    pub(super) fn ahead(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.sides[player].score > self.sides[player.other()].score)
    }

    pub(super) fn awaited(&self) -> Awaiting {
        let acting = self.acting.map_or(Player::One, |acting| acting.0.0);
        Awaiting::Decision(match *self.agenda.front().unwrap_or(&Step::End) {
            Step::RollOff(_) | Step::Melee(_) => return Awaiting::Roll(Roll::d10(2)),
            Step::Hit(ref attack) | Step::Wound(ref attack) => {
                return Awaiting::Roll(Roll::d10(attack.dice));
            }
            Step::Morale { .. } => return Awaiting::Roll(Roll::d10(1)),
            Step::Over(Ending::Points) => {
                return Awaiting::Nothing {
                    winner: self.ahead(),
                };
            }
            Step::Over(Ending::WipeOut(loser) | Ending::Conceded(loser)) => {
                return Awaiting::Nothing {
                    winner: Some(loser.other()),
                };
            }
            Step::Choose(player, _)
            | Step::Split(player, _)
            | Step::Write(player)
            | Step::Blank(player) => player,
            Step::Deploy(unit) | Step::Shoot { unit, .. } | Step::Reroll { unit, .. } => unit.0,
            Step::Adjust(ref halt) => halt.unit.0,
            Step::Declare(ref attack) => self[attack.by].owner,
            _ => acting,
        })
    }

    /// Whether a step needs an answer. If not, it is carried out or dropped.
    pub(super) fn asks(&self, step: &Step) -> bool {
        let present = |unit| self.head(unit).is_some();
        match *step {
            Step::RollOff(_) | Step::Choose(..) | Step::Write(_) | Step::Over(_) => true,
            Step::Split(player, squad) => {
                self.fireteams(player, squad)
                    .map(|it| self[it].members.len())
                    .sum::<usize>()
                    > 3
            }
            Step::Deploy(unit) => !present(unit) && self.any_room(unit).is_some(),
            Step::Adjust(ref halt) => present(halt.unit) && !self.adjustable(halt).is_empty(),
            Step::Blank(player) => self.swappable(player).next().is_some(),
            Step::Begin => self.spends().any(|(_, open)| open.is_ok()),
            Step::Retarget(order) => self.may_spend(Spend::Retarget(order)).is_ok(),
            Step::Transfer { from, to } => self[from]
                .members
                .iter()
                .any(|&id| self.may_pass(id, to).is_ok()),
            Step::Shoot { unit, duty, only } => self.attacks(unit, duty, only).next().is_some(),
            Step::Hit(ref attack) | Step::Wound(ref attack) => present(attack.target),
            Step::Declare(ref attack) => attack.armours().len() > 1,
            Step::Melee(units) => units.into_iter().all(present),
            Step::Morale { unit, .. } => present(unit),
            Step::Reroll { unit, .. } => present(unit) && self.purse(unit).is_some(),
            Step::Muster(_) | Step::Line(_) | Step::Order(_) | Step::Watch(_) | Step::End => false,
        }
    }

    pub(super) fn run_agenda(&mut self) {
        while self.ending().is_none() {
            let wiped = Player::BOTH.map(|player| self.units(player).next().is_none());
            if let Some(loser) = Player::BOTH.into_iter().find(|&player| wiped[player]) {
                return self.finish(if wiped[loser.other()] {
                    Ending::Points
                } else {
                    Ending::WipeOut(loser)
                });
            }
            match self.agenda.pop_front().unwrap_or(Step::End) {
                step if self.asks(&step) => return self.agenda.push_front(step),
                step => self.run(step),
            }
        }
    }

    /// A step that asks nothing, or whose question was passed over.
    pub(super) fn run(&mut self, step: Step) {
        match step {
            Step::Muster(player) => self.muster(player),
            Step::Split(player, squad) => self.field(player, squad),
            Step::Deploy(unit) if self.head(unit).is_none() => self.leave_out(unit),
            Step::Line(player) => self.next_line(player),
            Step::Adjust(halt) => self.halted(halt.unit, &halt.from),
            Step::Order(index) => self.obey(index),
            Step::Watch(mover) => {
                let watchers: Vec<UnitId> = self
                    .units(mover.0.other())
                    .filter(|&it| self[it].watching)
                    .collect();
                self.then(watchers.into_iter().map(|unit| Step::Shoot {
                    unit,
                    duty: Duty::Overwatch,
                    only: Some(mover),
                }));
            }
            Step::Shoot {
                unit,
                duty,
                only: None,
            } => self.thwart(unit, duty, "there is no enemy that it can see and hit"),
            Step::Declare(attack) => {
                let declared = attack
                    .armours()
                    .first()
                    .map(|&armour| Step::Wound(attack.against(armour)));
                self.then(declared);
            }
            Step::Reroll { unit, .. } => self.falter(unit),
            Step::End => self.end_turn(),
            _ => {}
        }
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.agenda = [Step::Over(ending)].into();
        self.acting = None;
        self.tell(Event::Over(ending));
    }

    pub(super) fn begin_turn(&mut self) {
        self.turn = (self.turn + 1).min(TURNS);
        for player in Player::BOTH {
            self.sides[player].pool = self.officer(player).map_or(0, |officer| officer.1);
            for unit in self.units(player).collect::<Vec<_>>() {
                self[unit].points = self.stats(self[unit].members[0]).command as u8;
                self[unit].lost = 0;
            }
        }
        self.tell(Event::Turn(self.turn));
        self.then([
            Step::Write(Player::One),
            Step::Write(Player::Two),
            Step::RollOff(Stake::Order),
            Step::End,
        ]);
    }

    /// What a side adds to a roll-off.
    pub(super) fn command(&self, player: Player, stake: Stake) -> u8 {
        let leaders = self.units(player).filter_map(|unit| self.leader(unit));
        let commander = self
            .officer(player)
            .map(|it| it.0)
            .or(leaders.max_by_key(|&id| self.stats(id).command));
        commander
            .filter(|_| stake == Stake::Order)
            .map_or(0, |id| self.stats(id).command as u8)
    }

    pub(super) fn roll_off(&mut self, stake: Stake, faces: [u8; 2]) {
        let totals = Player::BOTH.map(|player| faces[player] + self.command(player, stake));
        self.tell(Event::RolledOff { faces, totals });
        let winner = Player::BOTH
            .into_iter()
            .find(|&player| totals[player] > totals[player.other()]);
        self.then([winner.map_or(Step::RollOff(stake), |winner| Step::Choose(winner, stake))]);
    }

    fn next_line(&mut self, player: Player) {
        self.stand_down();
        let Some(player) = [player, player.other()]
            .into_iter()
            .find(|&it| !self.sides[it].lines.is_empty())
        else {
            return;
        };
        self.then([Step::Line(player.other())]);
        let line = self.sides[player].lines.remove(0);
        self.take_up(player, line);
    }

    pub(super) fn stand_down(&mut self) {
        if let Some((unit, _)) = self.acting.take() {
            self[unit].powered = false;
        }
    }

    pub(super) fn take_up(&mut self, player: Player, line: OrderLine) {
        let Some(unit) = line.unit.map(|letter| UnitId(player, letter)) else {
            self.tell(Event::Blank(player));
            return self.then([Step::Blank(player)]);
        };
        let orders = line.orders.try_into().unwrap_or([Duty::Hold.plain(); 2]);
        self.acting = Some((unit, orders));
        self.tell(Event::Activated { unit, orders });
        let rally = (self[unit].nerve == Nerve::Broken).then_some(Step::Morale {
            unit,
            hits: 0,
            again: false,
        });
        self.then(
            [Step::Begin]
                .into_iter()
                .chain(rally)
                .chain([Step::Order(0), Step::Order(1)]),
        );
    }

    /// Who is alone in a piece. Units that are broken do not count.
    pub(super) fn holder(&self, piece: u16) -> Option<Player> {
        let there = Player::BOTH.map(|player| {
            let mut units = self
                .units(player)
                .filter(|&unit| self[unit].nerve != Nerve::Broken);
            units.any(|unit| {
                self.models(unit)
                    .any(|(_, model)| self.touches(model, piece))
            })
        });
        Player::BOTH
            .into_iter()
            .find(|&player| there[player] && !there[player.other()])
    }

    fn end_turn(&mut self) {
        if !self.barrages.is_empty() {
            let barrage = self.barrages.remove(0);
            self.then([Step::End]);
            return self.land_barrage(barrage);
        }
        for piece in self.scoring_pieces().collect::<Vec<_>>() {
            let Some(player) = self.holder(piece) else {
                continue;
            };
            self.sides[player].score = self.sides[player].score.saturating_add(1);
            self.tell(Event::Scored { player, piece });
        }
        if self.turn >= TURNS {
            self.finish(Ending::Points)
        } else {
            self.begin_turn()
        }
    }
}
