//! How the table shows the present playback step: a gesture, a flash, and words that float up.

use std::f64::consts::{FRAC_PI_2, PI};

use super::journey::{Going, Journey, Moment, eased, hop};
use super::staging::{HOP_HEIGHT, actor};
use crate::app::table::effects::Gun;
use crate::app::table::{Flash, Gesture, Overlay};
use crate::app::theme;
use crate::engine::{Cue, Figure, PieceView, Tone, View};
use crate::geometry::{DVec2, DVec3, Model};

/// The share of a model's height at which it holds its gun, and is hit.
const CHEST: f64 = 0.6;

/// `blow_from` is where the latest shot or blast came from, which a model that is hurt reels from.
pub fn draw(
    overlay: &mut Overlay,
    view: &View,
    cue: &Cue,
    progress: f64,
    blow_from: Option<DVec2>,
) {
    // A blast has no actor, and the mines draw it.
    let Some(piece) = actor(cue).and_then(|id| view.piece(id)) else {
        return;
    };
    let Some(model) = piece.model() else { return };
    let mut acting = Acting {
        piece,
        model,
        progress,
        gesture: Gesture::default(),
        flash: None,
    };
    let mut shout = |text: String, tone| {
        let head = above(model, 1.0);
        overlay
            .shouts
            .push((head, text, theme::ink(tone), progress));
    };
    match *cue {
        Cue::Travel { ref points, .. } => {
            if let Some(moment) = Journey::of(piece.id, points, view).moment(progress) {
                acting.travel(&moment);
            }
        }
        Cue::March(_) | Cue::Blast { .. } => {}
        Cue::Rise { from, to, .. } => acting.rise(from.as_inches() / to.as_inches().max(0.01)),
        Cue::Shot { to, close, .. } => match view.piece(to).and_then(PieceView::model) {
            Some(target) if close => acting.strike(target),
            Some(target) => acting.shoot(target),
            None => {}
        },
        Cue::Reveal { ref name, .. } => {
            acting.gesture.flip = progress;
            shout(name.clone(), Tone::Plain);
        }
        Cue::Harm { amount, left, .. } => {
            let away = blow_from.and_then(|from| (model.at.plan() - from).try_normalize());
            if left == 0 {
                acting.be_destroyed(away);
                shout("Destroyed".into(), Tone::Bad);
            } else {
                acting.flinch(away);
                shout(format!("−{amount}"), Tone::Bad);
            }
        }
        Cue::Remark { ref note, .. } => shout(note.text.clone(), note.tone),
    }
    overlay.flash = acting.flash;
    overlay.gesture = Some((piece.id, acting.gesture));
    overlay.featured.push(model);
}

fn above(model: Model, share: f64) -> DVec3 {
    model.at.vec() + DVec3::Z * model.body.height.as_inches() * share
}

/// The size that a model's effects are drawn to. Those of a tiny model must still be seen, and those
/// of a building must not fill the window.
fn size(model: Model) -> f64 {
    model.body.height.as_inches().clamp(0.9, 2.0)
}

/// A jolt at 0 that is over by 1: it rises to 1 at once, and eases back.
fn jolt(age: f64) -> f64 {
    const PEAK: f64 = 0.15;
    if age < PEAK {
        eased(age / PEAK)
    } else {
        1.0 - eased((age - PEAK) / (1.0 - PEAK))
    }
}

/// One model's part in a cue.
struct Acting<'a> {
    piece: &'a PieceView,
    model: Model,
    progress: f64,
    gesture: Gesture,
    flash: Option<Flash>,
}

impl Acting<'_> {
    fn is_building(&self) -> bool {
        matches!(self.piece.figure, Figure::Building(..))
    }

    fn height(&self) -> f64 {
        self.model.body.height.as_inches()
    }

    /// Tips the model over the edge of its base, so that the base does not sink into the table.
    fn tip(&mut self, tilt: f64) {
        self.gesture.tilt = tilt;
        self.gesture.shift.z += self.model.body.radius() * tilt.sin().abs();
    }

    fn travel(&mut self, moment: &Moment) {
        self.gesture.facing = moment.facing;
        let beat = moment.beat;
        match moment.going {
            Going::Walk => {
                self.gesture.shift.z = HOP_HEIGHT * size(self.model) * hop(beat);
                self.tip(-0.16 * hop(beat));
            }
            Going::Climb => {
                // Its weight goes to one hand, and then to the other.
                let side = moment.facing.unwrap_or_default().perp() * (beat * PI).sin();
                self.gesture.shift = side.extend(0.0) * 0.13 * size(self.model);
                self.gesture.tilt = 0.2 * hop(beat);
            }
            Going::Fall => self.gesture.tilt = -0.4 * hop(beat),
            Going::Land => {
                let bounce = hop((beat / 0.4).min(1.0));
                self.gesture.shift.z = 0.1 * size(self.model) * bounce;
                self.tip(-0.3 * jolt(beat));
                self.raise_dust(beat);
            }
            Going::Fly => {
                self.gesture.shift.z = 0.3 * size(self.model) * hop(beat);
                self.tip(-0.25 * hop(beat));
            }
        }
    }

    fn raise_dust(&mut self, progress: f64) {
        self.flash = Some(Flash::Dust {
            feet: self.model.at.vec(),
            radius: self.model.body.radius().clamp(0.4, 1.2) * 1.3,
            progress,
        });
    }

    /// `built` is the share of its new height that it had before.
    fn rise(&mut self, built: f64) {
        self.gesture.sunk = (1.0 - eased(self.progress)) * (1.0 - built);
        self.raise_dust(self.progress);
    }

    fn shoot(&mut self, target: Model) {
        /// The share of the shot's time that a recoil lasts.
        const RECOIL: f64 = 0.4;
        let gun = Gun::of(self.piece.figure);
        let way = (target.at.plan() - self.model.at.plan()).normalize_or_zero();
        if !self.is_building() {
            let weight = if gun == Gun::Cannon { 1.7 } else { 1.0 };
            let kicks = gun.rounds().iter();
            let kicks = kicks.map(|fired| jolt((self.progress - fired) / RECOIL));
            let kick = weight * kicks.fold(0.0, f64::max);
            self.gesture.facing = Some(way);
            self.gesture.shift = -way.extend(0.0) * 0.12 * size(self.model) * kick;
            self.tip(0.1 * kick);
        }
        let outwards = |model: Model| way.extend(0.0) * model.body.radius();
        self.flash = Some(Flash::Shot {
            from: above(self.model, CHEST) + outwards(self.model),
            to: above(target, CHEST) - 0.6 * outwards(target),
            gun,
            size: size(self.model),
            progress: self.progress,
        });
    }

    /// The model draws back, lunges at its target, and steps back into its place.
    fn strike(&mut self, target: Model) {
        const DRAWN_BACK: f64 = 0.28;
        const LONGEST_LUNGE: f64 = 1.5;
        let between = target.at.plan() - self.model.at.plan();
        let way = between.normalize_or_zero();
        let gap = between.length() - self.model.body.radius() - target.body.radius();
        let lunge = (gap + 0.15).clamp(0.2, LONGEST_LUNGE);
        let (progress, lands) = (self.progress, Flash::BLOW_LANDS);
        let forward = if progress < DRAWN_BACK {
            -0.35 * eased(progress / DRAWN_BACK)
        } else if progress < lands {
            -0.35 + 1.35 * ((progress - DRAWN_BACK) / (lands - DRAWN_BACK)).powi(2)
        } else {
            1.0 - eased((progress - lands - 0.1) / (0.9 - lands))
        };
        if !self.is_building() {
            self.gesture.facing = Some(way);
            self.gesture.shift = way.extend(0.0) * lunge * forward;
            self.tip(-0.35 * forward);
        }
        self.flash = Some(Flash::Strike {
            at: above(target, CHEST) - way.extend(0.0) * 0.6 * target.body.radius(),
            size: size(self.model),
            progress,
        });
    }

    fn be_hit(&mut self, away: Option<DVec2>, is_fatal: bool) {
        self.flash = Some(Flash::Hit {
            feet: self.model.at.vec(),
            way: away.filter(|_| !self.is_building()).unwrap_or_default(),
            size: size(self.model),
            is_fatal,
            progress: self.progress,
        });
        if self.is_building() {
            let shudder = (self.progress * 9.0 * PI).sin() * (1.0 - self.progress);
            self.gesture.shift = DVec3::X * 0.07 * shudder;
        }
    }

    fn flinch(&mut self, away: Option<DVec2>) {
        self.be_hit(away, false);
        if !self.is_building() {
            let knock = jolt(self.progress);
            let away = away.unwrap_or_default().extend(0.0);
            self.gesture.shift = away * 0.22 * size(self.model) * knock;
            self.tip(0.35 * knock);
        }
    }

    /// A model topples away from the blow, bounces, and sinks in its dust. A building caves in.
    fn be_destroyed(&mut self, away: Option<DVec2>) {
        const SINKS_FROM: f64 = 0.75;
        self.be_hit(away, true);
        let progress = self.progress;
        if self.is_building() {
            self.gesture.sunk = progress * progress;
            return;
        }
        let fallen = (progress / Flash::MODEL_FALLS).min(1.0);
        let bounce = hop(((progress - Flash::MODEL_FALLS) / 0.2).clamp(0.0, 1.0));
        self.gesture.facing = away.map(|away| -away);
        self.gesture.shift = away.unwrap_or_default().extend(0.0) * 0.3 * size(self.model) * fallen;
        self.tip(FRAC_PI_2 * (0.25 * fallen + 0.75 * fallen * fallen) - 0.18 * bounce);
        let width = 2.0 * self.model.body.radius();
        let gone = eased((progress - SINKS_FROM) / (1.0 - SINKS_FROM));
        self.gesture.sunk = gone * width / self.height().max(0.1);
    }
}
