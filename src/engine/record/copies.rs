//! A match as a save, as a replay, and as the start of another match.

use super::Match;
use crate::content::{Problem, Written};
use crate::engine::replay::{Entry, replay, replay_visiting};
use crate::engine::{
    Command, Fortunes, Game, GameRecord, Playable, ReplayError, RoundStart, Viewer,
};
use crate::geometry::LengthUnit;

impl<R: Playable> GameRecord for Match<R> {
    fn written(&self) -> Result<Written, Problem> {
        if self.base.barrier == Some(ReplayError::OnlyTheHost) {
            return Err(ReplayError::OnlyTheHost.into());
        }
        self.to_written()
    }

    fn check_replay(&self) -> Result<(), ReplayError> {
        let reached = replay(self.state.restart(), &self.log, 0)?;
        if reached == self.state {
            Ok(())
        } else {
            Err(ReplayError::OtherPosition)
        }
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn moments(&self) -> Vec<usize> {
        // A roll, or an interrupt that is passed up, belongs with the choice that led to it.
        let follows = |entry: &Entry<R::Event>| match entry.command {
            Command::Roll(_) => true,
            _ => entry.command == Command::Pass && entry.events.is_empty(),
        };
        let is_moment = |count: &usize| {
            *count == self.base.commands || !self.log.get(*count).is_some_and(follows)
        };
        (self.base.commands..=self.log.len())
            .filter(is_moment)
            .collect()
    }

    fn round_starts(&self) -> Vec<RoundStart> {
        let mut starts = Vec::new();
        let mut round = 0;
        let mut visit = |commands: usize, state: &R| {
            if state.round() > round {
                round = state.round();
                let view = state.known_to(Viewer::Everyone).view(LengthUnit::Inches);
                starts.push(RoundStart {
                    commands,
                    round,
                    name: view.status.stage,
                });
            }
        };
        let first = self.base.commands;
        visit(first, &self.base.state);
        replay_visiting(self.base.state.clone(), &self.log, first, visit).ok();
        starts
    }

    fn fortunes(&self, unit: LengthUnit) -> Result<Fortunes, Problem> {
        self.review(unit)
    }

    fn rewound(&self, commands: usize) -> Result<Box<dyn Game>, ReplayError> {
        Ok(Box::new(self.after(commands)?))
    }

    fn branch(&self, commands: usize, seed: u64) -> Result<Box<dyn Game>, ReplayError> {
        Ok(Box::new(self.branched(commands, seed)?))
    }

    fn rematch_swapped(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(
            self.state.restart_swapped(),
            self.seats.clone(),
            seed,
        ))
    }

    fn rematch(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(self.state.restart(), self.seats.clone(), seed))
    }
}
