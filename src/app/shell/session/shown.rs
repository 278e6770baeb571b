//! What is on show of a session. While something is being acted out, that lags behind the game.

use super::Session;
use crate::app::dice::Throw;
use crate::app::shell::PlaybackStep;
use crate::app::shell::playback::actor;
use crate::engine::{Cue, DiceRow, PieceId, Question, Report, View};
use crate::geometry::Point;

impl Session {
    pub fn staged(&self) -> &View {
        let withheld = self.withheld.as_ref().map(|withheld| &withheld.view);
        withheld.or(self.playback.stage()).unwrap_or(&self.view)
    }

    pub fn is_acting_out(&self) -> bool {
        self.playback.stage().is_some() && !self.waits_for_both()
    }

    /// Whether the question has been on show for long enough to be answered.
    pub fn listens(&self) -> bool {
        !self.is_acting_out() && self.deaf_for <= 0.0
    }

    pub fn asked(&self) -> Option<&Question> {
        self.question.as_ref().filter(|_| !self.is_acting_out())
    }

    pub fn playback_step(&self) -> Option<(&PlaybackStep, f64)> {
        self.playback
            .current_step()
            .filter(|_| self.is_acting_out())
    }

    /// The log so far.
    pub fn told(&self) -> &[Report] {
        let withheld = self.withheld.as_ref().map(|withheld| withheld.told);
        withheld
            .or(self.playback.told())
            .and_then(|count| self.log.get(..count))
            .unwrap_or(&self.log)
    }

    /// The place in the log of each roll that has been made, or is tumbling, the latest first.
    fn rolls(&self) -> impl Iterator<Item = (usize, &DiceRow)> {
        let tumbling = matches!(self.playback_step(), Some((PlaybackStep::Dice(..), _)));
        let made = self.told().len() + usize::from(tumbling);
        self.log
            .iter()
            .enumerate()
            .take(made)
            .rev()
            .filter_map(|(index, report)| Some((index, report.dice.as_ref()?)))
    }

    /// The latest roll, after the rolls that it belongs to.
    pub fn dice(&self) -> Vec<&DiceRow> {
        let rows: Vec<&DiceRow> = self.rolls().map(|(_, row)| row).take(4).collect();
        let first = rows
            .iter()
            .position(|row| !row.follows)
            .map_or(rows.len(), |first| first + 1);
        rows.into_iter().take(first).rev().collect()
    }

    /// The latest roll's throw if it had one, and how far through that is.
    pub fn thrown(&self) -> Option<(&Throw, f64)> {
        let (index, throw) = self.playback.throw.as_ref()?;
        let progress = if let Some((PlaybackStep::Dice(..), progress)) = self.playback_step() {
            progress
        } else {
            1.0
        };
        let (latest, _) = self.rolls().next()?;
        (latest == *index).then_some((throw, progress))
    }

    /// The piece that all eyes are on.
    pub fn featured(&self) -> Option<PieceId> {
        if !self.is_acting_out() {
            return self.selected.or(self.question.as_ref()?.subject);
        }
        let latest = self.playback.told()?.min(self.log.len() - 1);
        let reports = self.log.get(..=latest)?;
        reports
            .iter()
            .rev()
            .find_map(|report| actor(report.cue.as_ref()?))
    }

    /// Where something is happening, once for each such place.
    pub fn take_news(&mut self) -> Option<Point> {
        let at = match self.playback_step() {
            Some((PlaybackStep::Cue(Cue::Travel { points, .. }), _)) => points.last().copied(),
            Some((PlaybackStep::Cue(Cue::March(ways)), _)) => {
                let (_, leaders_way) = ways.first()?;
                leaders_way.last().copied()
            }
            Some((PlaybackStep::Cue(Cue::Blast { at, .. }), _)) => Some(*at),
            Some((PlaybackStep::Cue(Cue::Shot { to, .. }), _)) => self.staged().piece(*to)?.at,
            _ => self.staged().piece(self.featured()?)?.at,
        }?;
        let is_new = self.followed != Some(at);
        self.followed = Some(at);
        is_new.then_some(at)
    }
}
