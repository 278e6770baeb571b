//! The agenda: the steps that are still to happen. The one at the front is the current question.

use serde::{Deserialize, Serialize};

use super::attack::{Attack, HAZARD_SAVE};
use super::economy::EXTRACTION;
use super::ground::Mark;
use super::layout::Post;
use super::placing::Placing;
use super::state::{FREE_ENTRIES, Mission};
use super::{Battle, Event, Kind, Land, Status};
use crate::engine::{Agenda, Awaiting, FollowsAgenda, PieceId, Player, Roll};

/// Units this near to an objective count towards holding it.
pub const HOLDING: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    /// This player looks the terrain's types over.
    Survey(Player),
    /// The piece that bears this number is given a type.
    Type(Player, u8),
    RollOff(Stake),
    /// The roll-off's winner says who places first.
    Precedence(Player),
    Place(PieceId, Placing),
    Protocol(Player),
    Reveal(Player),
    Hazard(PieceId),
    CountDown,
    Extract,
    /// Production is ordered. `again` is set once something has been ordered in this phase.
    Order {
        again: bool,
    },
    /// The Movement Phase, with the unit that is picked.
    Move(Option<PieceId>),
    /// The Action Phase, with the unit that is picked.
    Act(Option<PieceId>),
    /// The turn is about to end with idle units.
    Remind,
    Hit(Attack),
    Save(Attack),
    End,
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stake {
    Placing,
    FirstTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    RoundLimit,
    /// This player has been annihilated.
    Annihilated(Player),
    /// This player has been routed.
    Routed(Player),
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
        if let Some(loser) = Player::BOTH
            .into_iter()
            .find(|&player| self.is_annihilated(player))
        {
            self.finish(Ending::Annihilated(loser));
            return None;
        }
        let step = self.agenda.take_first().unwrap_or(Step::End);
        Some(self.with_next(step))
    }

    fn asks(&self, step: &Step) -> bool {
        match *step {
            Step::Survey(_)
            | Step::Type(..)
            | Step::RollOff(_)
            | Step::Precedence(_)
            | Step::Protocol(_) => true,
            Step::Remind | Step::Over(_) => true,
            Step::Place(id, Placing::Construct) => self.may_build(id, None).is_ok(),
            Step::Place(id, why) => self.is_due(id, why) && self.spots(id, why).next().is_some(),
            Step::Hazard(id) => self.at(id).is_some(),
            // The first time, it is asked even if nothing can be ordered, to show why not.
            Step::Order { again } => self
                .pairings(self.active)
                .into_iter()
                .any(|(unit, at)| !again || self.may_train(unit, at).is_ok()),
            Step::Move(picked) => picked.map_or_else(
                || self.entries(self.active).any(|id| self.may_move(id)),
                |id| self.may_move(id),
            ),
            Step::Act(picked) => picked.is_none_or(|id| self.may_act(id)),
            Step::Hit(attack) | Step::Save(attack) => self.at(attack.target).is_some(),
            Step::Reveal(_) | Step::CountDown | Step::Extract | Step::End => false,
        }
    }

    fn run(&mut self, step: Step) {
        match step {
            Step::Place(id, why) if why != Placing::Construct && self.is_due(id, why) => {
                self.tell(Event::NoRoom(id))
            }
            Step::Reveal(first) => self.reveal(first),
            Step::CountDown => self.count_down(),
            Step::Extract => {
                let extractors: Vec<PieceId> =
                    self.finished(self.active, Kind::Extractor).collect();
                for id in extractors {
                    self.gather(id, EXTRACTION);
                }
            }
            Step::End => self.end_turn(),
            _ => {}
        }
    }
}

impl Battle {
    pub fn step(&self) -> Step {
        self.agenda.first().copied().unwrap_or(Step::End)
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        if let Step::Over(ending) = self.step() {
            Some(ending)
        } else {
            None
        }
    }

    /// The player who leads on the mission's score, or failing that on the points destroyed.
    pub(super) fn ahead(&self) -> Option<Player> {
        let standing = |player: Player| (self.sides[player].score, self.sides[player].destroyed);
        Player::BOTH
            .into_iter()
            .find(|&player| standing(player) > standing(player.other()))
    }

    pub(super) fn awaited(&self) -> Awaiting {
        Awaiting::Decision(match self.step() {
            Step::RollOff(_) => return Awaiting::Roll(Roll::d6(2)),
            Step::Hazard(_) => return Awaiting::Roll(Roll::d6(1)),
            Step::Hit(attack) | Step::Save(attack) => return Awaiting::Roll(Roll::d6(attack.dice)),
            Step::Over(Ending::RoundLimit) => {
                return Awaiting::Nothing {
                    winner: self.ahead(),
                };
            }
            Step::Over(
                Ending::Annihilated(loser) | Ending::Routed(loser) | Ending::Conceded(loser),
            ) => {
                return Awaiting::Nothing {
                    winner: Some(loser.other()),
                };
            }
            Step::Survey(player)
            | Step::Type(player, _)
            | Step::Precedence(player)
            | Step::Protocol(player) => player,
            Step::Place(id, _) => self.owner(id),
            _ => self.active,
        })
    }

    pub(super) fn may_move(&self, id: PieceId) -> bool {
        self.at(id).is_some()
            && self.owner(id) == self.active
            && !self.kind(id).is_building()
            && !self[id].moved
    }

    pub(super) fn may_act(&self, id: PieceId) -> bool {
        let able = || self.kind(id).is_worker() || self.card(id).weapon.is_some();
        self.is_finished(id) && self.owner(id) == self.active && !self[id].acted && able()
    }

    /// The units that would waste their action: those with a target, and Workers that have not
    /// moved.
    pub(super) fn idle(&self) -> impl Iterator<Item = PieceId> {
        self.entries(self.active)
            .filter(|&id| self.may_act(id) && !self.is_harvester(id))
            .filter(|&id| {
                (self.kind(id).is_worker() && !self[id].moved)
                    || self
                        .post(id)
                        .is_some_and(|post| self.attacks(id, post).next().is_some())
            })
    }

    fn is_due(&self, id: PieceId, why: Placing) -> bool {
        match self[id].status {
            Status::Training(_) => why == Placing::Trained && self[id].counters == 0,
            status => status == Status::Listed && why != Placing::Trained,
        }
    }

    /// The same step with the next unit that wants an order picked, unless its own unit can still
    /// go.
    fn with_next(&self, step: Step) -> Step {
        match step {
            Step::Move(picked) => {
                let next = || {
                    self.entries(self.active)
                        .find(|&id| self.may_move(id) && !self.is_harvester(id))
                };
                Step::Move(picked.filter(|&id| self.may_move(id)).or_else(next))
            }
            Step::Act(picked) => Step::Act(
                picked
                    .filter(|&id| self.may_act(id))
                    .or_else(|| self.idle().next()),
            ),
            step => step,
        }
    }

    fn is_annihilated(&self, player: Player) -> bool {
        let vital = |id| self.kind(id).is_center() || self.kind(id).is_worker();
        self.terms.mission == Mission::Annihilation
            && self.round > 0
            && !self.standing(player).any(vital)
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.agenda = [Step::Over(ending)].into();
        self.tell(Event::Over(ending));
    }

    pub(super) fn roll_off(&mut self, stake: Stake, faces: [u8; 2]) {
        self.tell(Event::RolledOff(faces));
        let winner = Player::BOTH
            .into_iter()
            .find(|&player| faces[player] > faces[player.other()]);
        match (winner, stake) {
            (None, _) => self.then([Step::RollOff(stake)]),
            (Some(winner), Stake::Placing) => self.then([Step::Precedence(winner)]),
            (Some(winner), Stake::FirstTurn) => {
                self.first = winner;
                self.begin_turn(winner);
            }
        }
    }

    /// The rest of the set-up, once it is known who places first.
    pub(super) fn set_up(&mut self, first: Player) {
        self.tell(Event::PlacesFirst(first));
        let both = [first, first.other()];
        let mut steps = vec![
            Step::Place(self.entry(first, 0), Placing::FirstCenter),
            Step::Place(self.entry(both[1], 0), Placing::SecondCenter),
        ];
        steps.extend(
            both.into_iter()
                .flat_map(|player| self.entries(player).take(FREE_ENTRIES).skip(1))
                .map(|id| Step::Place(id, Placing::Worker)),
        );
        if self.terms.protocols {
            steps.extend(both.map(Step::Protocol));
            steps.push(Step::Reveal(first));
        }
        steps.push(Step::RollOff(Stake::FirstTurn));
        self.then(steps);
    }

    fn begin_turn(&mut self, player: Player) {
        self.active = player;
        self.round = (self.round + u16::from(player == self.first)).min(self.terms.rounds);
        for asset in &mut self.assets {
            asset.moved = false;
            asset.acted = false;
        }
        self.tell(Event::Turn {
            round: self.round,
            player,
        });

        let exposed = self.units(player).filter(|&id| {
            self.at(id)
                .is_some_and(|at| self.layout().is_in(at.plan(), Land::Hazardous))
        });
        let phases = [
            Step::CountDown,
            Step::Extract,
            Step::Order { again: false },
            Step::Move(None),
            Step::Act(None),
            Step::End,
        ];
        self.agenda = exposed.map(Step::Hazard).chain(phases).collect();
    }

    pub(super) fn roll_for_hazard(&mut self, unit: PieceId, face: u8) {
        self.tell(Event::Hazard { unit, face });
        self.harm(None, unit, (face < HAZARD_SAVE).into());
    }

    /// The objectives that score in this battle.
    pub(super) fn objectives(&self) -> impl Iterator<Item = (PieceId, Post)> {
        let layout = self.layout();
        let markers = (self.assets.len() as u16..)
            .map(PieceId)
            .zip(&self.layout().markers);
        markers
            .filter(|&(_, &(mark, post))| {
                self.terms.mission == Mission::Territory
                    && mark == Mark::Objective
                    && layout.in_no_mans_land(post)
            })
            .map(|(id, &(_, post))| (id, post))
    }

    /// Who has more units near an objective.
    pub(super) fn holder(&self, objective: Post) -> Option<Player> {
        let near = Player::BOTH.map(|player| {
            self.units(player)
                .filter_map(|id| self.post(id))
                .filter(|post| post.within(&objective, HOLDING))
                .count()
        });
        Player::BOTH
            .into_iter()
            .find(|&player| near[player] > near[player.other()])
    }

    fn end_turn(&mut self) {
        let player = self.active;
        for worker in self.harvesters(player).collect::<Vec<_>>() {
            self.harvest(worker);
        }

        let held: Vec<PieceId> = self
            .objectives()
            .filter(|&(_, post)| self.holder(post) == Some(player))
            .map(|(id, _)| id)
            .collect();
        for objective in held {
            self.sides[player].score = self.sides[player].score.saturating_add(1);
            self.tell(Event::Scored { player, objective });
        }

        if self.is_routed(player.other()) {
            self.finish(Ending::Routed(player.other()))
        } else if player != self.first && self.round >= self.terms.rounds {
            self.finish(Ending::RoundLimit)
        } else {
            self.begin_turn(player.other())
        }
    }
}
