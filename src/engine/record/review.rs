//! Going over a match again to find its [`Fortunes`].

use std::ops::Range;

use rayon::prelude::*;

use super::Match;
use crate::content::Problem;
use crate::engine::fortunes::{Chances, chances};
use crate::engine::replay::replay_visiting;
use crate::engine::{
    Command, Cue, Fortunes, GamePlay, GameRecord, PerPlayer, Playable, Report, Swing, Viewer,
};
use crate::geometry::LengthUnit;

/// So many positions are held in memory and judged together.
const BATCH: usize = 64;

/// How a position stands.
struct Judged {
    round: u16,
    chances: Chances,
}

impl<R: Playable> Match<R> {
    pub(super) fn review(&self, unit: LengthUnit) -> Result<Fortunes, Problem> {
        // The judgement reads everyone's secrets.
        if !self.is_over() {
            return Err(Problem::new("the battle is not over"));
        }
        if let Some(barrier) = &self.base.barrier {
            return Err(barrier.clone().into());
        }
        let positions = self.judge_positions()?;
        let first = self.log.len() + 1 - positions.len();
        let at = |commands: usize| &positions[commands - first];

        let mut moments = self.moments();
        moments.retain(|&moment| moment >= first);
        let known = self.state.known_to(Viewer::Everyone);
        let mut swings = Vec::new();
        for &[start, end] in moments.array_windows() {
            let mut luck = PerPlayer::from_fn(self.seats.len(), |_| 0.0);
            for index in start..end {
                if let Command::Roll(_) = self.log[index].command {
                    for player in luck.players() {
                        luck[player] += at(index + 1).chances[player] - at(index).chances[player];
                    }
                }
            }
            swings.push(Swing {
                commands: start..end,
                round: at(start).round,
                words: self.gist(&known, start..end, unit),
                before: at(start).chances.clone(),
                after: at(end).chances.clone(),
                luck,
            });
        }
        let Some(opening) = swings.first().map(|swing| swing.before.clone()) else {
            return Err(Problem::new("the battle ended before its first round"));
        };
        Ok(Fortunes {
            sides: self.state.alliances().captains(self.seats.len()).collect(),
            opening,
            swings,
        })
    }

    /// Judges every position from the first round to the present one.
    fn judge_positions(&self) -> Result<Vec<Judged>, Problem> {
        let judge = |state: R| {
            let round = state.round();
            chances(&state).map(|chances| Judged { round, chances })
        };
        let mut judged = Vec::new();
        let mut batch = Vec::new();
        let mut has_begun = false;
        let mut visit = |_, state: &R| {
            has_begun |= state.round() > 0;
            if has_begun {
                batch.push(state.clone());
            }
            if batch.len() == BATCH {
                judged.par_extend(batch.par_drain(..).map(judge));
            }
        };
        visit(0, &self.base.state);
        replay_visiting(self.base.state.clone(), &self.log, 0, visit)?;
        judged.par_extend(batch.into_par_iter().map(judge));
        let judged: Option<Vec<Judged>> = judged.into_iter().collect();
        judged.ok_or_else(|| Problem::new("this game cannot judge who is ahead"))
    }

    /// How some commands began and the last harm that came of them.
    fn gist(&self, known: &R, commands: Range<usize>, unit: LengthUnit) -> String {
        let entries = self.log[commands].iter();
        let mut reports: Vec<Report> = entries
            .flat_map(|entry| Self::reports_on(known, entry, unit))
            .collect();
        reports.retain(|report| !report.text.is_empty() && !report.heading);
        let Some((first, rest)) = reports.split_first() else {
            return String::new();
        };
        let is_harm = |report: &&Report| matches!(report.cue, Some(Cue::Harm { .. }));
        let Some(harm) = rest.iter().rfind(is_harm) else {
            return first.text.clone();
        };
        // What follows the first sentence is the dice, which the harm sums up.
        let deed = first.text.split_inclusive(". ").next().unwrap_or_default();
        format!("{} {}", deed.trim_end(), harm.text)
    }
}
