//! How long each step takes, and what it does to the copy of the view that it is acted out on.

use super::journey::{Journey, along, hop, march_hops, march_seconds};
use super::queue::PlaybackStep;
use crate::engine::{Cue, PieceId, TokenView, View};
use crate::geometry::{DVec3, Point};

/// How high a model hops, as a share of its height.
pub const HOP_HEIGHT: f64 = 0.2;

/// How long a step takes at normal speed, in seconds.
pub fn duration(step: &PlaybackStep, stage: &View) -> f64 {
    match step {
        PlaybackStep::Dice(_, Some(_)) => 1.2,
        PlaybackStep::Dice(_, None) => 0.75,
        PlaybackStep::Cue(Cue::Travel { piece, points }) => {
            Journey::of(*piece, points, stage).seconds
        }
        PlaybackStep::Cue(Cue::March(ways)) => march_seconds(ways),
        PlaybackStep::Cue(Cue::Blast { .. } | Cue::Rise { .. }) => 0.9,
        PlaybackStep::Cue(Cue::Harm { left: 0, .. }) => 0.8,
        PlaybackStep::Cue(
            Cue::Reveal { .. } | Cue::Shot { .. } | Cue::Harm { .. } | Cue::Remark { .. },
        ) => 0.5,
    }
}

pub fn act_out(cue: &Cue, stage: &mut View, progress: f64) {
    let on_the_way = match cue {
        Cue::March(ways) => return march(ways, stage, progress),
        Cue::Travel { piece, points } => {
            let moment = Journey::of(*piece, points, stage).moment(progress);
            moment.map(|moment| moment.at).or(points.last().copied())
        }
        _ => None,
    };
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
        Cue::Travel { .. } => piece.at = on_the_way,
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

/// Only one model has a gesture at a time, so marchers hop by their places on the stage.
fn march(ways: &[(PieceId, Vec<Point>)], stage: &mut View, progress: f64) {
    for (marcher, (id, way)) in ways.iter().enumerate() {
        if let Some(piece) = stage.pieces.iter_mut().find(|piece| piece.id == *id)
            && let Some(at) = along(way, progress)
        {
            let highest = HOP_HEIGHT * piece.body.height.as_inches();
            let height = highest * hop(progress * march_hops(ways, marcher));
            piece.at = Some(Point::near(at.vec() + DVec3::Z * height));
        }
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
