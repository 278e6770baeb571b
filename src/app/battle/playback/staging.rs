//! How long each step takes, and what it does to the copy of the view that it is acted out on.

use super::queue::PlaybackStep;
use crate::engine::{Cue, PieceId, TokenView, View};
use crate::geometry::Point;

const INCHES_A_SECOND: f64 = 10.0;

fn length(points: &[Point]) -> f64 {
    points
        .windows(2)
        .map(|pair| pair[0].vec().distance(pair[1].vec()))
        .sum()
}

/// How long a step takes at normal speed, in seconds.
pub fn duration(step: &PlaybackStep) -> f64 {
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

pub fn act_out(cue: &Cue, stage: &mut View, progress: f64) {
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
