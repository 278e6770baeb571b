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
                words: gist(
                    &self.told(&known, start..end, unit),
                    at(end).round > at(start).round,
                ),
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
            round_word: R::ROUND,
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

    fn told(&self, known: &R, commands: Range<usize>, unit: LengthUnit) -> Vec<Report> {
        let entries = self.log[commands].iter();
        let reports = entries.flat_map(|entry| Self::reports_on(known, entry, unit));
        reports.filter(|report| !report.text.is_empty()).collect()
    }
}

/// How a step began, the last harm that came of it, and how the round closed if it did.
fn gist(reports: &[Report], closes_a_round: bool) -> String {
    let is_a_line = |report: &&Report| !report.heading;
    let is_harm = |report: &&Report| matches!(report.cue, Some(Cue::Harm { .. }));
    let last_heading = reports.iter().rposition(|report| report.heading);
    let closing = last_heading.filter(|_| closes_a_round).and_then(|heading| {
        reports[..heading]
            .iter()
            .rfind(|it| is_a_line(it) && it.side.is_some())
    });
    let mut chosen: Vec<&Report> = reports.iter().find(is_a_line).into_iter().collect();
    chosen.extend(reports.iter().rfind(is_harm).into_iter().chain(closing));
    chosen.dedup();
    // What follows a report's first sentence is mostly its dice.
    let sentences = chosen
        .iter()
        .filter_map(|report| report.text.split_inclusive(". ").next());
    sentences.map(str::trim_end).collect::<Vec<_>>().join(" ")
}
