//! Scoring a mission's goals, and winning by them.

use crate::content::Task;
use crate::engine::{PieceId, Player, Tally};
use crate::rules::nebula::objectives::Mark;
use crate::rules::nebula::{Battle, Ending, Event, Role};

impl Battle {
    /// `piece` is the unit or the objective that the points are for.
    fn award(&mut self, player: Player, task: Task, points: u16, piece: PieceId) {
        if points == 0 {
            return;
        }
        let player = self.captain(player);
        let highest = *Tally::Score(player).range().end();
        self.set_score(
            player,
            self.score(player).saturating_add(points).min(highest),
        );
        self.last_eventful_round = self.round;
        self.events.push(Event::Scored {
            player,
            points,
            task,
            piece,
        });
    }

    pub(in crate::rules::nebula) fn set_score(&mut self, captain: Player, score: u16) {
        if let Some(mission) = &mut self.mission {
            mission.scores[captain] = score;
        }
    }

    /// Notes that an enemy's piece has damaged a unit.
    pub(in crate::rules::nebula) fn note_hurt(&mut self, unit: PieceId, foe: PieceId) {
        let enemy = self.player_of(foe);
        if let Some(mission) = &mut self.mission {
            mission.hurt_by.insert(unit, enemy);
        }
    }

    /// Keeps the units of a player who gives up from scoring for anyone.
    pub(in crate::rules::nebula) fn write_off(&mut self, player: Player) {
        let own = self
            .pieces()
            .filter(|(_, it)| it.role == Role::Unit(player));
        let own: Vec<PieceId> = own.map(|(unit, _)| unit).collect();
        if let Some(mission) = &mut self.mission {
            mission.counted.extend(own);
        }
    }

    /// Scores the units that have been destroyed since this was last done, and drops their cargo.
    pub(in crate::rules::nebula) fn score_losses(&mut self) {
        let Some(mission) = &mut self.mission else {
            return;
        };
        let mut lost = Vec::new();
        for (unit, piece) in (0..).map(PieceId).zip(&self.pieces) {
            let is_paid_for = piece.is_unit() && !piece.summoned;
            if is_paid_for && piece.destroyed() && mission.counted.insert(unit) {
                lost.push((unit, mission.hurt_by.get(&unit).copied()));
            }
        }
        self.drop_lost_cargo();
        for (unit, hurt_by) in lost {
            let owner = self.player_of(unit);
            let Some(enemy) = self.only_enemy(owner).or(hurt_by) else {
                continue;
            };
            self.award(
                enemy,
                Task::Destroy,
                self.points_for(enemy, Task::Destroy),
                unit,
            );
            if self.leader(owner) == Some(unit) {
                self.award(enemy, Task::Hunt, self.points_for(enemy, Task::Hunt), unit);
            }
        }
    }

    /// The captain of the other side, in a battle between two.
    fn only_enemy(&self, player: Player) -> Option<Player> {
        let captains = self.setup.alliances().captains(self.setup.players.len());
        (captains.count() == 2).then(|| self.captain(player).other())
    }

    /// The End Phase of a mission with goals.
    pub(in crate::rules::nebula) fn score_round(&mut self) -> Option<Ending> {
        for (index, objective) in self.objectives().into_iter().enumerate() {
            if let Some(holder) = self.control_of(objective).holder() {
                let points = self.points_for(holder, Task::Hold);
                self.award(holder, Task::Hold, points, Mark::Objective(index).id());
            }
        }
        self.score_arrivals();
        self.pick_up_cargo();

        let target = self.terms()?.win_at?;
        let ahead = self.side_ahead()?;
        (self.score(ahead) >= target).then_some(Ending::Target(ahead))
    }

    fn score_arrivals(&mut self) {
        let mut arrivals = Vec::new();
        for (unit, _, model) in self.on_table().filter(|(_, piece, _)| piece.is_unit()) {
            for (index, goal) in self.arrivals(unit, model) {
                arrivals.push((unit, index, goal.task, goal.points));
            }
        }
        for (unit, index, task, points) in arrivals {
            if let Some(mission) = &mut self.mission {
                if task == Task::Carry {
                    mission.deliver_cargo_of(unit);
                } else {
                    mission.arrived.insert((unit, index));
                }
            }
            self.award(self.player_of(unit), task, points, unit);
        }
    }

    /// The captains of the sides that are still in the battle with the highest score.
    fn sides_at_the_top(&self) -> Vec<Player> {
        let highest = self.standing_sides().map(|side| self.score(side)).max();
        let sides = self.standing_sides();
        sides
            .filter(|&it| Some(self.score(it)) == highest)
            .collect()
    }

    pub(in crate::rules::nebula) fn side_ahead(&self) -> Option<Player> {
        match self.sides_at_the_top()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// How a battle ends that has run out of rounds. `draw` stands if nothing decides it.
    pub(in crate::rules::nebula) fn last_count(&mut self, draw: Ending) -> Ending {
        for player in self.players() {
            if let Some(leader) = self.leader(player).filter(|&it| !self[it].destroyed()) {
                let points = self.points_for(player, Task::Protect);
                self.award(player, Task::Protect, points, leader);
            }
        }
        let top = self.sides_at_the_top();
        let defender = self.defender().filter(|defender| top.contains(defender));
        match (self.side_ahead(), defender) {
            (Some(winner), _) => Ending::Points(winner),
            (None, Some(defender)) => Ending::HeldOut(defender),
            (None, None) => draw,
        }
    }
}
