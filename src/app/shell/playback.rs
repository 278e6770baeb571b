//! Acts out what has already happened, a step at a time: dice, moves along their tracks, shots and
//! blasts.

use std::collections::VecDeque;

use crate::app::dice::Throw;
use crate::engine::{Cue, DiceRow, PieceId, Player, Report, TokenView, View};
use crate::geometry::Point;

const INCHES_A_SECOND: f64 = 10.0;

/// Something to watch.
#[derive(Clone, Debug)]
pub enum PlaybackStep {
    Cue(Cue),
    /// Dice, and whose they are. Dice that are nobody's, as in a roll-off, are over sooner.
    Dice(DiceRow, Option<Player>),
}

#[derive(Default)]
pub struct Playback {
    /// The table as it was, changed by each step so far. `None` once it has caught up.
    stage: Option<View>,
    /// The steps to come, each with its report's place in the log.
    steps: VecDeque<(usize, PlaybackStep)>,
    /// When the first step began.
    since: Option<f64>,
    /// How far through the first step it is, from 0 to 1.
    progress: f64,
    /// The dice in the tray. They stay there until the next are thrown.
    pub throw: Option<(usize, Throw)>,
}

impl Playback {
    /// Adds the log from its `first` report on, which leads on from the view `before`.
    pub fn add(&mut self, before: &View, log: &[Report], first: usize, throwing: bool) {
        for (index, report) in log.iter().enumerate().skip(first) {
            if throwing
                && let Some(row) = &report.dice
                && Throw::fits(row)
            {
                self.steps
                    .push_back((index, PlaybackStep::Dice(row.clone(), report.side)));
            }
            if let Some(cue) = &report.cue {
                self.steps
                    .push_back((index, PlaybackStep::Cue(cue.clone())));
            }
        }
        if self.stage.is_none() && !self.steps.is_empty() {
            self.stage = Some(before.clone());
        }
    }

    /// Puts a building that is about to rise on the stage, unless it is there already.
    pub fn admit(&mut self, after: &View) {
        let Some(stage) = &mut self.stage else { return };
        for (_, step) in &self.steps {
            if let &PlaybackStep::Cue(Cue::Rise { piece, .. }) = step
                && stage.piece(piece).is_none_or(|known| known.at.is_none())
            {
                stage.pieces.retain(|known| known.id != piece);
                stage.pieces.extend(after.piece(piece).cloned());
            }
        }
    }

    pub fn stage(&self) -> Option<&View> {
        self.stage.as_ref()
    }

    /// The present step, and how far through it is.
    pub fn current_step(&self) -> Option<(&PlaybackStep, f64)> {
        self.steps.front().map(|(_, step)| (step, self.progress))
    }

    /// How many reports may be read by now, unless it has caught up. Dice are not told while they
    /// tumble.
    pub fn told(&self) -> Option<usize> {
        self.steps.front().map(|(index, step)| {
            index + usize::from(self.since.is_some() && matches!(step, PlaybackStep::Cue(_)))
        })
    }

    pub fn skip(&mut self) {
        self.stage = None;
        self.since = None;
        self.progress = 0.0;
        self.steps.clear();
    }

    /// `slowness` multiplies every step's time.
    pub fn advance(&mut self, now: f64, slowness: f64) {
        while slowness > 0.0
            && let Some((index, step)) = self.steps.front()
            && let Some(stage) = &mut self.stage
        {
            if self.since.is_none()
                && let PlaybackStep::Dice(row, _) = step
            {
                self.throw = Some((*index, Throw::new(row, *index as u64)));
            }
            let since = *self.since.get_or_insert(now);
            self.progress = ((now - since) / (duration(step) * slowness)).min(1.0);
            if let PlaybackStep::Cue(cue) = step {
                act_out(cue, stage, self.progress);
            }
            if self.progress < 1.0 {
                return;
            }
            // However slow the frames are, each step is seen to begin.
            self.since = None;
            self.steps.pop_front();
        }
        self.skip();
    }
}

fn length(points: &[Point]) -> f64 {
    points
        .windows(2)
        .map(|pair| pair[0].vec().distance(pair[1].vec()))
        .sum()
}

/// How long a step takes at normal speed, in seconds.
fn duration(step: &PlaybackStep) -> f64 {
    match step {
        PlaybackStep::Dice(_, Some(_)) => 1.2,
        PlaybackStep::Dice(_, None) => 0.75,
        PlaybackStep::Cue(Cue::Travel { points, .. }) => {
            (length(points) / INCHES_A_SECOND).clamp(0.01, 1.5)
        }
        PlaybackStep::Cue(Cue::March(ways)) => {
            let longest = ways.iter().map(|(_, way)| length(way)).fold(0.0, f64::max);
            (longest / INCHES_A_SECOND * 1.5).clamp(0.01, 1.5)
        }
        PlaybackStep::Cue(Cue::Blast { .. } | Cue::Rise { .. }) => 0.9,
        PlaybackStep::Cue(Cue::Harm { left: 0, .. }) => 0.8,
        PlaybackStep::Cue(
            Cue::Reveal { .. } | Cue::Shot { .. } | Cue::Harm { .. } | Cue::Remark { .. },
        ) => 0.5,
    }
}

fn act_out(cue: &Cue, stage: &mut View, progress: f64) {
    if let Cue::March(ways) = cue {
        for piece in &mut stage.pieces {
            piece.at = ways
                .iter()
                .find(|(id, _)| *id == piece.id)
                .and_then(|(_, way)| along(way, progress))
                .or(piece.at);
        }
    }
    let Some(piece) = stage
        .pieces
        .iter_mut()
        .find(|piece| Some(piece.id) == actor(cue))
    else {
        if let Cue::Blast { at, .. } = *cue {
            stage
                .pieces
                .retain(|piece| piece.owner.is_some() || piece.at != Some(at));
        }
        return;
    };
    match *cue {
        Cue::Travel { ref points, .. } => piece.at = along(points, progress),
        Cue::Reveal { icon, ref name, .. } if progress >= 0.5 => {
            piece.token = Some(TokenView::FaceUp(icon, name.clone()))
        }
        Cue::Rise { to, .. } => piece.body.height = to,
        Cue::Harm { left, .. } => {
            piece.damage = piece.hit_points.saturating_sub(left);
            if left == 0 && progress >= 1.0 {
                piece.at = None;
            }
        }
        _ => {}
    }
}

/// Whom a cue is about.
pub fn actor(cue: &Cue) -> Option<PieceId> {
    match *cue {
        Cue::Travel { piece, .. }
        | Cue::Rise { piece, .. }
        | Cue::Reveal { piece, .. }
        | Cue::Harm { piece, .. }
        | Cue::Remark { piece, .. } => Some(piece),
        Cue::Shot { from, .. } => Some(from),
        Cue::March(ref ways) => ways.first().map(|&(leader, _)| leader),
        Cue::Blast { .. } => None,
    }
}

/// The point a share of the way along.
pub fn along(points: &[Point], share: f64) -> Option<Point> {
    let mut distance = length(points) * share;
    for pair in points.windows(2) {
        let from = pair[0].vec();
        let to = pair[1].vec();
        if distance < from.distance(to) {
            return Some(Point::near(from.move_towards(to, distance)));
        }
        distance -= from.distance(to);
    }
    points.last().copied()
}
