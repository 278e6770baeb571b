//! Acts out what has already happened: moves along their tracks, shots and blasts.

use std::collections::VecDeque;

use crate::engine::{Cue, Icon, PieceId, View};
use crate::geometry::{DVec3, Point};

const INCHES_A_SECOND: f64 = 12.0;
const SHOT_TIME: f64 = 0.45;
const BLAST_TIME: f64 = 0.7;

/// Something brief to draw, and how far through it is, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum Flash {
    Shot { from: DVec3, to: DVec3, progress: f64 },
    Blast { at: DVec3, radius: f64, kind: Icon, progress: f64 },
}

#[derive(Default)]
pub struct Playback {
    /// The table as it was, changed by each cue so far. `None` once it has caught up.
    stage: Option<View>,
    cues: VecDeque<Cue>,
    /// When the first cue began.
    since: Option<f64>,
    pub flash: Option<Flash>,
}

impl Playback {
    /// Adds cues that lead on from the view `before`.
    pub fn add(&mut self, before: &View, cues: impl Iterator<Item = Cue>) {
        self.cues.extend(cues);
        if self.stage.is_none() && !self.cues.is_empty() {
            self.stage = Some(before.clone());
        }
    }

    pub fn stage(&self) -> Option<&View> {
        self.stage.as_ref()
    }

    pub fn skip(&mut self) {
        *self = Self::default();
    }

    pub fn advance(&mut self, now: f64) {
        while let (Some(cue), Some(stage)) = (self.cues.front(), &mut self.stage) {
            let since = *self.since.get_or_insert(now);
            let progress = ((now - since) / duration(cue)).min(1.0);
            self.flash = act_out(cue, stage, progress);
            if progress < 1.0 {
                return;
            }
            self.since = Some(since + duration(cue));
            self.cues.pop_front();
        }
        self.skip();
    }
}

fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| pair[0].vec().distance(pair[1].vec())).sum()
}

fn duration(cue: &Cue) -> f64 {
    match cue {
        Cue::Travel { points, .. } => (length(points) / INCHES_A_SECOND).clamp(0.01, 1.5),
        Cue::Shot { .. } => SHOT_TIME,
        Cue::Blast { .. } => BLAST_TIME,
    }
}

fn act_out(cue: &Cue, stage: &mut View, progress: f64) -> Option<Flash> {
    match *cue {
        Cue::Travel { piece, ref points } => {
            stage.pieces.iter_mut().find(|it| it.id == piece)?.at = along(points, length(points) * progress);
            None
        }
        Cue::Shot { from, to } => {
            let middle = |id: PieceId| {
                stage.piece(id)?.model().map(|it| it.at.vec() + DVec3::Z * it.body.height.as_inches() * 0.6)
            };
            Some(Flash::Shot { from: middle(from)?, to: middle(to)?, progress })
        }
        Cue::Blast { at, radius, kind } => {
            stage.pieces.retain(|piece| piece.owner.is_some() || piece.at != Some(at));
            Some(Flash::Blast { at: at.vec(), radius: radius.as_inches(), kind, progress })
        }
    }
}

fn along(points: &[Point], mut distance: f64) -> Option<Point> {
    for pair in points.windows(2) {
        let (from, to) = (pair[0].vec(), pair[1].vec());
        if distance < from.distance(to) {
            return Some(Point::near(from.move_towards(to, distance)));
        }
        distance -= from.distance(to);
    }
    points.last().copied()
}
