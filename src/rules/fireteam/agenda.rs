//! The agenda: the steps that are still to happen. The one at the front is the current question.

use serde::{Deserialize, Serialize};

use super::marching::Halt;
use super::shooting::Attack;
use super::{Battle, Duty, Event, Nerve, Spend, UnitId};
use crate::engine::{Agenda, Awaiting, FollowsAgenda, OrderLine, Player, Roll};

pub const TURNS: u16 = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    RollOff(Stake),
    /// The roll-off's winner chooses an edge, or whether to go first.
    Choose(Player, Stake),
    /// This player deploys a squad, or if they have none left, the other does.
    Muster(Player),
    Split(Player, u8),
    Deploy(UnitId),
    Adjust(Halt),
    Write(Player),
    /// This player's next line comes up, or if they have none left, the other player's.
    Line(Player),
    Blank(Player),
    /// A unit activates, and may spend command points.
    Begin,
    Retarget(u8),
    /// The acting unit carries out its first order (0) or its second (1).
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

/// What a roll-off decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stake {
    Edge,
    Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Points,
    /// This player has no unit left.
    WipeOut(Player),
    Conceded(Player),
}

impl FollowsAgenda for Battle {
    type Step = Step;

    fn agenda_mut(&mut self) -> &mut Agenda<Step> {
        &mut self.agenda
    }

    fn next_step(&mut self) -> Option<Step> {
        if self.ending().is_some() {
            return None;
        }
        let wiped = Player::BOTH.map(|player| self.units(player).next().is_none());
        if let Some(loser) = Player::BOTH.into_iter().find(|&player| wiped[player]) {
            let ending = if wiped[loser.other()] {
                Ending::Points
            } else {
                Ending::WipeOut(loser)
            };
            self.finish(ending);
            return None;
        }
        Some(self.agenda.take_first().unwrap_or(Step::End))
    }

    fn asks(&self, step: &Step) -> bool {
        let present = |unit| self.leader_on_table(unit).is_some();
        match *step {
            Step::RollOff(_) | Step::Choose(..) | Step::Write(_) | Step::Over(_) => true,
            Step::Split(player, squad) => {
                let teams = self.fireteams(player, squad);
                let models: usize = teams.map(|team| self[team].members.len()).sum();
                models > 3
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

    fn run(&mut self, step: Step) {
        match step {
            Step::Muster(player) => self.deploy_next_squad(player),
            Step::Split(player, squad) => self.field(player, squad),
            Step::Deploy(unit) if self.leader_on_table(unit).is_none() => self.leave_out(unit),
            Step::Line(player) => self.next_line(player),
            Step::Adjust(halt) => self.halted(halt.unit, &halt.from),
            Step::Order(index) => self.obey(index),
            Step::Watch(mover) => {
                let watchers: Vec<UnitId> = self
                    .units(mover.owner().other())
                    .filter(|&unit| self[unit].watching)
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
            Step::Reroll { unit, .. } => self.fail_morale(unit),
            Step::End => self.end_turn(),
            _ => {}
        }
    }
}

impl Battle {
    pub fn ending(&self) -> Option<Ending> {
        if let Some(&Step::Over(ending)) = self.agenda.first() {
            Some(ending)
        } else {
            None
        }
    }

    /// The player with the higher score, if there is one.
    pub(super) fn ahead(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.sides[player].score > self.sides[player.other()].score)
    }

    pub(super) fn awaited(&self) -> Awaiting {
        match *self.agenda.first().unwrap_or(&Step::End) {
            Step::RollOff(_) | Step::Melee(_) => Awaiting::Roll(Roll::d10(2)),
            Step::Hit(ref attack) | Step::Wound(ref attack) => {
                Awaiting::Roll(Roll::d10(attack.dice))
            }
            Step::Morale { .. } => Awaiting::Roll(Roll::d10(1)),
            Step::Over(Ending::Points) => Awaiting::Nothing {
                winner: self.ahead(),
            },
            Step::Over(Ending::WipeOut(loser) | Ending::Conceded(loser)) => Awaiting::Nothing {
                winner: Some(loser.other()),
            },
            Step::Choose(player, _)
            | Step::Split(player, _)
            | Step::Write(player)
            | Step::Blank(player) => Awaiting::Decision(player),
            Step::Deploy(unit) | Step::Shoot { unit, .. } | Step::Reroll { unit, .. } => {
                Awaiting::Decision(unit.owner())
            }
            Step::Adjust(ref halt) => Awaiting::Decision(halt.unit.owner()),
            Step::Declare(ref attack) => Awaiting::Decision(self[attack.by].owner),
            _ => Awaiting::Decision(self.acting.map_or(Player::One, |(unit, _)| unit.owner())),
        }
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.agenda = [Step::Over(ending)].into();
        self.acting = None;
        self.record(Event::Over(ending));
    }

    pub(super) fn begin_turn(&mut self) {
        self.turn = (self.turn + 1).min(TURNS);
        for player in Player::BOTH {
            self.sides[player].pool = self.officer(player).map_or(0, |(_, pool)| pool);
            for unit in self.units(player).collect::<Vec<_>>() {
                self[unit].points = self.stats(self[unit].members[0]).command as u8;
                self[unit].lost = 0;
            }
        }
        self.record(Event::Turn(self.turn));
        self.then([
            Step::Write(Player::One),
            Step::Write(Player::Two),
            Step::RollOff(Stake::Order),
            Step::End,
        ]);
    }

    /// What a side adds to a roll-off: the Command of its officer, or else of its best leader. The
    /// roll for the edge has no bonus.
    pub(super) fn command(&self, player: Player, stake: Stake) -> u8 {
        if stake != Stake::Order {
            return 0;
        }
        let officer = self.officer(player).map(|(id, _)| id);
        let leaders = self.units(player).filter_map(|unit| self.leader(unit));
        let commander = officer.or(leaders.max_by_key(|&id| self.stats(id).command));
        commander.map_or(0, |id| self.stats(id).command as u8)
    }

    pub(super) fn roll_off(&mut self, stake: Stake, faces: [u8; 2]) {
        let totals = Player::BOTH.map(|player| faces[player] + self.command(player, stake));
        self.record(Event::RolledOff { faces, totals });
        let winner = Player::BOTH
            .into_iter()
            .find(|&player| totals[player] > totals[player.other()]);
        self.then([winner.map_or(Step::RollOff(stake), |winner| Step::Choose(winner, stake))]);
    }

    fn next_line(&mut self, player: Player) {
        self.end_activation();
        let Some(player) = [player, player.other()]
            .into_iter()
            .find(|&side| !self.sides[side].lines.is_empty())
        else {
            return;
        };
        self.then([Step::Line(player.other())]);
        let line = self.sides[player].lines.remove(0);
        self.begin_line(player, line);
    }

    /// Ends the acting unit's activation.
    pub(super) fn end_activation(&mut self) {
        if let Some((unit, _)) = self.acting.take() {
            self[unit].powered = false;
        }
    }

    /// Begins a line: its unit activates, or a blank comes up.
    pub(super) fn begin_line(&mut self, player: Player, line: OrderLine) {
        let Some(unit) = line.unit.map(|letter| UnitId(player, letter)) else {
            self.record(Event::Blank(player));
            self.then([Step::Blank(player)]);
            return;
        };
        let orders = line.orders.try_into().unwrap_or([Duty::Hold.plain(); 2]);
        self.acting = Some((unit, orders));
        self.record(Event::Activated { unit, orders });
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

    /// Whether a player has a unit in a terrain piece or against it. Broken units do not count.
    pub(super) fn is_in(&self, player: Player, piece: u16) -> bool {
        let mut units = self
            .units(player)
            .filter(|&unit| self[unit].nerve != Nerve::Broken);
        units.any(|unit| {
            self.models(unit)
                .any(|(_, model)| self.touches(model, piece))
        })
    }

    /// The only player with a unit in a terrain piece.
    pub(super) fn holder(&self, piece: u16) -> Option<Player> {
        let there = Player::BOTH.map(|player| self.is_in(player, piece));
        Player::BOTH
            .into_iter()
            .find(|&player| there[player] && !there[player.other()])
    }

    fn end_turn(&mut self) {
        if !self.barrages.is_empty() {
            let barrage = self.barrages.remove(0);
            self.then([Step::End]);
            self.land_barrage(barrage);
            return;
        }
        for piece in self.scoring_pieces().collect::<Vec<_>>() {
            let Some(player) = self.holder(piece) else {
                continue;
            };
            self.sides[player].score = self.sides[player].score.saturating_add(1);
            self.record(Event::Scored { player, piece });
        }
        if self.turn >= TURNS {
            self.finish(Ending::Points)
        } else {
            self.begin_turn()
        }
    }
}
