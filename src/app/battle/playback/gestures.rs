//! How the table shows the present playback step: a gesture, a flash, and words that float up.

use super::staging::{actor, along};
use crate::app::table::{Flash, Gesture, Overlay};
use crate::app::theme;
use crate::engine::{Cue, PieceId, Tone, View};
use crate::geometry::DVec3;

pub fn draw(overlay: &mut Overlay, view: &View, cue: &Cue, progress: f64) {
    let model = |id: PieceId| view.piece(id)?.model();
    let up = |id, share: f64| {
        model(id).map(|model| model.at.vec() + DVec3::Z * model.body.height.as_inches() * share)
    };
    let mut word = |id, text: &str, tone| {
        overlay
            .shouts
            .extend(up(id, 1.0).map(|head| (head, text.to_owned(), theme::ink(tone), progress)));
    };
    // The swing goes from 0 to 1 and back.
    let swing = (progress * std::f64::consts::PI).sin();
    let mut gesture = Gesture::default();
    match *cue {
        Cue::Travel { ref points, .. } => {
            let [behind, ahead] =
                [-0.05, 0.05].map(|by| along(points, (progress + by).clamp(0.0, 1.0)));
            gesture.facing = ahead
                .zip(behind)
                .and_then(|(to, from)| (to.plan() - from.plan()).try_normalize());
            gesture.tilt = -0.12 * swing;
        }
        // The mines draw blasts.
        Cue::March(_) | Cue::Blast { .. } => {}
        Cue::Rise { from, to, .. } => {
            gesture.sunk = (1.0 - progress) * (1.0 - from.as_inches() / to.as_inches().max(0.01))
        }
        Cue::Shot { from, to, close } => {
            let Some((from, to)) = up(from, 0.6).zip(up(to, 0.6)) else {
                return;
            };
            let way = (to - from).truncate().normalize_or_zero();
            gesture.facing = Some(way);
            gesture.shift = way.extend(0.0) * swing * if close { 0.5 } else { -0.1 };
            // The first part is for turning to aim.
            overlay.flash = (progress > 0.3 && !close).then(|| Flash::Shot {
                from,
                to,
                progress: (progress - 0.3) / 0.7,
            });
        }
        Cue::Reveal {
            piece, ref name, ..
        } => {
            gesture.flip = progress;
            word(piece, name, Tone::Plain);
        }
        Cue::Harm {
            piece,
            amount,
            left,
        } => {
            let text: String = if left == 0 {
                "Destroyed".into()
            } else {
                format!("−{amount}")
            };
            word(piece, &text, Tone::Bad);
            gesture.tilt = if left == 0 {
                1.5 * (1.6 * progress).min(1.0).powi(2)
            } else {
                0.3 * swing
            };
            overlay.flash = up(piece, 0.6).map(|at| Flash::Sparks { at, progress });
        }
        Cue::Remark { piece, ref note } => word(piece, &note.text, note.tone),
    }
    overlay.gesture = actor(cue).map(|piece| (piece, gesture));
    overlay.featured.extend(actor(cue).and_then(model));
}
