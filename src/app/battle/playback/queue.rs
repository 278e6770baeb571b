//! The steps that are still to be watched, and what is on show until they have been.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::ThrownRolls;
use super::staging::{act_out, actor, duration};
use crate::app::battle::game::Reported;
use crate::engine::{Cue, DiceRow, PieceId, Player, Report, SmokeView, View};
use crate::geometry::DVec2;

/// Something to watch.
#[derive(Clone, Debug)]
pub enum PlaybackStep {
    Cue(Cue),
    /// Dice, and whose they are. Dice that are nobody's, as in a roll-off, are over sooner.
    Dice(DiceRow, Option<Player>),
}

/// What both players had seen when one of them looked away. It stays on show until both look again.
pub(super) struct Withheld {
    pub view: View,
    /// How many reports of the log both had read.
    pub told: usize,
}

#[derive(Resource, Default)]
pub struct Playback {
    /// The table as it was, changed by each step so far. `None` once it has caught up.
    stage: Option<View>,
    /// The steps to come, each with its report's place in the log.
    steps: VecDeque<(usize, PlaybackStep)>,
    /// When the first step began.
    since: Option<f64>,
    /// How far through the first step it is, from 0 to 1.
    progress: f64,
    /// Smoke that the game has and the stage has not. A blast at its place lets it out.
    coming_smoke: Vec<SmokeView>,
    /// How many steps have begun in this battle.
    begun: u64,
    /// Where the latest shot or blast came from, until somebody moves.
    pub(super) blow_from: Option<DVec2>,
    pub(super) withheld: Option<Withheld>,
    /// Whether the steps wait for a player who is looking away.
    pub(super) is_paused: bool,
    /// When the game or the table last changed.
    pub(super) still_since: f64,
}

impl Playback {
    pub fn is_acting_out(&self) -> bool {
        self.stage.is_some() && !self.is_paused
    }

    /// For how many seconds nothing has happened.
    pub fn still_for(&self, time: &Time<Real>) -> f64 {
        time.elapsed_secs_f64() - self.still_since
    }

    /// The view on show, while that lags behind the game.
    pub(super) fn lagging_view(&self) -> Option<&View> {
        let withheld = self.withheld.as_ref().map(|withheld| &withheld.view);
        withheld.or(self.stage.as_ref())
    }

    /// The view on show, given the view of the game as it now is.
    pub fn staged<'a>(&'a self, latest: &'a View) -> &'a View {
        self.lagging_view().unwrap_or(latest)
    }

    /// The step that is being acted out, and how far through it is.
    pub fn current_step(&self) -> Option<(&PlaybackStep, f64)> {
        let (_, step) = self.steps.front().filter(|_| self.is_acting_out())?;
        Some((step, self.progress))
    }

    /// A number for the step that is being acted out, which no other step of the battle has.
    pub fn step_number(&self) -> Option<u64> {
        self.current_step().and(self.since).map(|_| self.begun)
    }

    /// How many reports the steps so far have told. Dice are not told while they tumble.
    fn reports_acted_out(&self) -> Option<usize> {
        let (index, step) = self.steps.front()?;
        Some(index + usize::from(self.since.is_some() && matches!(step, PlaybackStep::Cue(_))))
    }

    /// As much of the log as may be read by now.
    pub fn told<'a>(&self, log: &'a [Report]) -> &'a [Report] {
        let withheld = self.withheld.as_ref().map(|withheld| withheld.told);
        withheld
            .or(self.reports_acted_out())
            .and_then(|count| log.get(..count))
            .unwrap_or(log)
    }

    /// The piece that the latest cue is about.
    pub fn latest_actor(&self, log: &[Report]) -> Option<PieceId> {
        let reports = log.iter().take(self.reports_acted_out()? + 1);
        reports.rev().find_map(|report| actor(report.cue.as_ref()?))
    }

    pub(super) fn add(
        &mut self,
        Reported { index, report }: &Reported,
        thrown: Option<&ThrownRolls>,
    ) {
        if let Some(row) = &report.dice
            && thrown.is_some_and(|thrown| (thrown.includes)(row))
        {
            self.steps
                .push_back((*index, PlaybackStep::Dice(row.clone(), report.side)));
        }
        if let Some(cue) = &report.cue {
            self.steps
                .push_back((*index, PlaybackStep::Cue(cue.clone())));
        }
    }

    /// Gets a stage ready for the steps that lead from one view to the other. A building that is
    /// about to rise is put on it, unless it is there already.
    pub(super) fn set_stage(&mut self, before: &View, after: &View) {
        if self.steps.is_empty() {
            return;
        }
        let stage = self.stage.get_or_insert_with(|| before.clone());
        self.coming_smoke = after.smoke.clone();
        self.coming_smoke
            .retain(|smoke| !stage.smoke.contains(smoke));
        for (_, step) in &self.steps {
            if let &PlaybackStep::Cue(Cue::Rise { piece, .. }) = step
                && stage.piece(piece).is_none_or(|known| known.at.is_none())
            {
                stage.pieces.retain(|known| known.id != piece);
                stage.pieces.extend(after.piece(piece).cloned());
            }
        }
    }

    /// Keeps this view and so many reports on show, unless earlier ones are being kept already.
    pub(super) fn withhold(&mut self, view: &View, told: usize) {
        self.withheld.get_or_insert_with(|| Withheld {
            view: view.clone(),
            told,
        });
    }

    /// Drops all that is being acted out or held back.
    pub(super) fn start_afresh(&mut self) {
        *self = Self {
            begun: self.begun,
            ..default()
        };
    }

    pub(super) fn skip(&mut self) {
        self.stage = None;
        self.since = None;
        self.progress = 0.0;
        self.steps.clear();
    }

    /// `slowness` multiplies every step's time.
    pub(super) fn advance(&mut self, now: f64, slowness: f64) {
        while slowness > 0.0
            && let Some((_, step)) = self.steps.front()
            && let Some(stage) = &mut self.stage
        {
            if self.since.is_none() {
                self.begun += 1;
                self.blow_from = match *step {
                    PlaybackStep::Cue(Cue::Shot { from, .. }) => {
                        stage.piece(from).and_then(|piece| Some(piece.at?.plan()))
                    }
                    PlaybackStep::Cue(Cue::Blast { at, .. }) => Some(at.plan()),
                    PlaybackStep::Cue(Cue::Travel { .. } | Cue::March(_)) => None,
                    _ => self.blow_from,
                };
            }
            let since = *self.since.get_or_insert(now);
            self.progress = ((now - since) / (duration(step, stage) * slowness)).min(1.0);
            if let PlaybackStep::Cue(cue) = step {
                act_out(cue, stage, self.progress);
            }
            if let PlaybackStep::Cue(Cue::Blast { at, .. }) = *step {
                let let_out = self.coming_smoke.extract_if(.., |smoke| smoke.at == at);
                stage.smoke.extend(let_out);
            }
            if self.progress < 1.0 {
                self.still_since = now;
                return;
            }
            // However slow the frames are, each step is seen to begin.
            self.since = None;
            self.steps.pop_front();
        }
        self.skip();
    }
}
