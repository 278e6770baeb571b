//! Pushes and pulls, which drive a unit straight away from another or towards it.

use super::moving::BACK_STEP;
use super::{Battle, Event};
use crate::engine::{PieceId, Revision};
use crate::geometry::movement::{Descent, Gait, Leg, Motion, Stretch, Track};
use crate::geometry::{DVec2, Length, Model, Point};

impl Battle {
    pub(super) fn push(&mut self, source: PieceId, unit: PieceId, distance: Length) {
        let track = self.push_track(source, unit, distance);
        self.drive(unit, track, |distance| Event::Pushed {
            unit,
            by: source,
            distance,
        });
    }

    pub(super) fn pull(&mut self, source: PieceId, unit: PieceId, distance: Length) {
        let track = self.pull_track(source, unit, distance);
        self.drive(unit, track, |distance| Event::Pulled {
            unit,
            by: source,
            distance,
        });
    }

    /// Sends a unit along a track, and tells how far it goes. Without a track it stays where it is.
    fn drive(&mut self, unit: PieceId, track: Option<Track>, event: impl Fn(Length) -> Event) {
        if !self[unit].is_unit() {
            return;
        }
        let track = track.unwrap_or_default();
        self.events.push(event(track.cost));
        self.travel(self.journey(unit, track, None));
    }

    /// The track of a push, straight away from the source.
    pub(super) fn push_track(
        &self,
        source: PieceId,
        unit: PieceId,
        distance: Length,
    ) -> Option<Track> {
        let (from, model) = self.both_on_table(source, unit).ok()?;
        let away = (model.at.plan() - from.at.plan()).try_normalize()?;
        self.driven(unit, model, away, distance, distance)
    }

    /// The track of a pull, straight towards the source. It ends where the two bases meet, as seen
    /// from above.
    pub(super) fn pull_track(
        &self,
        source: PieceId,
        unit: PieceId,
        distance: Length,
    ) -> Option<Track> {
        let (from, model) = self.both_on_table(source, unit).ok()?;
        let towards = (from.at.plan() - model.at.plan()).try_normalize()?;
        let (gap, _) = from.parts_of_distance(model);
        self.driven(unit, model, towards, distance, distance.min(gap))
    }

    /// The track of a unit that is driven one way, to the last legal spot within `furthest` on the
    /// level and `distance` along the ground. It never climbs, and it falls off edges.
    fn driven(
        &self,
        unit: PieceId,
        model: Model,
        way: DVec2,
        distance: Length,
        furthest: Length,
    ) -> Option<Track> {
        let ground = self.ground(unit);
        let climbs =
            |stretch: &Stretch| stretch.motion == Motion::Climb && stretch.to.z > stretch.from.z;
        let track_to = |to: Point| {
            self.may_stand(unit, to).ok()?;
            let leg = Leg {
                to,
                descent: Descent::Drop,
            };
            let track = ground.follow(Gait::Walk, model.at, &[leg]).ok()?;
            if track.by_rough_face && self.revision < Revision::Second {
                return None;
            }
            let legal =
                track.cost <= distance + Length::CONTACT && !track.stretches.iter().any(climbs);
            legal.then_some(track)
        };
        let as_far_as = |inches: f64| {
            ground
                .floors(model.at.plan() + way * inches)
                .find_map(track_to)
        };

        // Step back from the full distance to the first legal spot, then refine it by halving.
        let full = furthest.as_inches();
        let steps = (full / BACK_STEP).ceil() as u32;
        let (mut reached, mut track) = (0..steps)
            .map(|step| full - f64::from(step) * BACK_STEP)
            .find_map(|inches| Some((inches, as_far_as(inches)?)))?;
        for halving in 1..=8 {
            let further = reached + BACK_STEP * 0.5_f64.powi(halving);
            if further <= full
                && let Some(longer) = as_far_as(further)
            {
                reached = further;
                track = longer;
            }
        }
        Some(track)
    }
}
