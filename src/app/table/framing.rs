//! Where the camera must be to show something. It needs no renderer.

use bevy::prelude::*;
use bevy_egui::egui::Rect;
use parry3d::glamx::{DMat4, DQuat};

use super::area::Lens;
use crate::geometry::{DVec2, DVec3};

/// From the top of the picture to its bottom, in radians.
pub const FIELD_OF_VIEW: f32 = 0.6;

/// How steeply the camera looks down during play, in radians.
pub const PLAYING_PITCH: f32 = 0.9;

/// At this many points to the inch, models can be told apart.
const READABLE: f64 = 31.0;

/// The camera goes no closer by itself than this many points to the inch.
const CLOSEST: f64 = 48.0;

/// The camera is left alone unless it could be this many times closer.
const WORTH_CLOSING_IN: f64 = 1.2;

/// A place that only just fits still counts as in view, by this many points.
const SLACK: f32 = 12.0;

/// Asks the camera to show something, which it does by moving as seldom as it can.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ShowOnTable {
    /// The places that must be in view.
    pub needed: Vec<DVec3>,
    /// The places to have in view too, as far as models can then still be told apart.
    pub wanted: Vec<DVec3>,
    /// The corners of the table. Where it is free to, the camera shows that and not the floor.
    pub table: Vec<DVec3>,
    /// The part of the window to show them in.
    pub within: Rect,
    /// Whether the camera may go closer when all that is needed is in view already.
    pub may_close_in: bool,
}

/// The camera, in the table's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub focus: DVec3,
    pub distance: f64,
    /// At 0 the camera looks north. In radians.
    pub yaw: f64,
    /// Downwards, in radians.
    pub pitch: f64,
}

impl Shot {
    /// From the camera's axes to the table's. The camera has x to its right and z behind it.
    fn turn(self) -> DQuat {
        let tilt = std::f64::consts::FRAC_PI_2 - self.pitch;
        DQuat::from_rotation_z(self.yaw) * DQuat::from_rotation_x(tilt)
    }

    fn eye(self) -> DVec3 {
        self.focus + self.turn() * DVec3::Z * self.distance
    }

    pub fn lens(self, picture: Rect) -> Lens {
        let aspect = picture.aspect_ratio().into();
        let projection = DMat4::perspective_infinite_reverse_rh(FIELD_OF_VIEW.into(), aspect, 0.1);
        Lens(projection * DMat4::from_rotation_translation(self.turn(), self.eye()).inverse())
    }

    /// The shot that meets a request from the same direction, or `None` if this one will do. A
    /// camera that the player has placed keeps its distance where it can.
    pub fn showing(self, request: &ShowOnTable, picture: Rect, is_players: bool) -> Option<Self> {
        let to_camera = |point: &DVec3| self.turn().inverse() * *point;
        let needed: Vec<DVec3> = request.needed.iter().map(to_camera).collect();
        if needed.is_empty() || !request.within.is_positive() {
            return None;
        }
        let wanted = request.wanted.iter().map(to_camera);
        let wanted: Vec<DVec3> = wanted.chain(needed.iter().copied()).collect();

        let eye = to_camera(&self.eye());
        let generous = Frustum::of(request.within.expand(SLACK), picture);
        let is_in_view = generous.fit(&needed).admits(eye);
        let closes_in = request.may_close_in && !is_players;
        if is_in_view && !closes_in {
            return None;
        }

        let frustum = Frustum::of(request.within, picture);
        let must = frustum.fit(&needed);
        let should = frustum.fit(&wanted);
        let subject = needed.iter().map(|point| point.z).sum::<f64>() / needed.len() as f64;
        let at_scale = |scale: f64| subject + focal_length(picture) / scale;
        let (back, aim) = if closes_in {
            let back = should
                .nearest()
                .clamp(at_scale(CLOSEST), at_scale(READABLE));
            (back, &should)
        } else {
            (subject + self.distance, &must)
        };
        let back = back.max(must.nearest());
        if is_in_view && eye.z - subject < WORTH_CLOSING_IN * (back - subject) {
            return None;
        }
        let table: Vec<DVec3> = request.table.iter().map(to_camera).collect();
        let (aim_low, aim_high) = aim.span(back);
        let mut across = aim_low.midpoint(aim_high);
        // Each of these has its way over those before it.
        for fit in [&frustum.fit(&table), aim, &must] {
            let (one, other) = fit.span(back);
            across = across.max(one.min(other)).min(one.max(other));
        }
        self.with_eye(self.turn() * across.extend(back))
    }

    /// The same direction from another place, with the focus on the table.
    fn with_eye(self, eye: DVec3) -> Option<Self> {
        let behind = self.turn() * DVec3::Z;
        let distance = eye.z / behind.z;
        (distance.is_finite() && distance > 0.0).then(|| Self {
            focus: eye - behind * distance,
            distance,
            ..self
        })
    }
}

/// How many points an inch covers, an inch in front of the camera.
fn focal_length(picture: Rect) -> f64 {
    f64::from(picture.height() / 2.0 / (FIELD_OF_VIEW / 2.0).tan())
}

/// The slopes of the lines from the camera through two opposite corners of part of the picture.
#[derive(Clone, Copy)]
struct Frustum {
    low: DVec2,
    high: DVec2,
}

impl Frustum {
    fn of(part: Rect, picture: Rect) -> Self {
        let slope = |corner: bevy_egui::egui::Pos2| {
            let offset = corner - picture.center();
            DVec2::new(offset.x.into(), (-offset.y).into()) / focal_length(picture)
        };
        Self {
            low: slope(part.left_bottom()),
            high: slope(part.right_top()),
        }
    }

    /// The points are in the camera's axes.
    fn fit(self, points: &[DVec3]) -> Fit {
        let mut fit = Fit {
            frustum: self,
            low: DVec2::NEG_INFINITY,
            high: DVec2::INFINITY,
        };
        for point in points {
            fit.low = fit.low.max(point.truncate() + self.high * point.z);
            fit.high = fit.high.min(point.truncate() + self.low * point.z);
        }
        fit
    }
}

/// All the places from which some points are within a frustum. They widen as the camera backs away.
struct Fit {
    frustum: Frustum,
    /// The span at a z of 0.
    low: DVec2,
    high: DVec2,
}

impl Fit {
    /// How far the camera may go to each side, and up and down, when it is so far back. If the
    /// points do not fit, the ends change places, and between them the points fill the picture.
    fn span(&self, back: f64) -> (DVec2, DVec2) {
        (
            self.low - self.frustum.high * back,
            self.high - self.frustum.low * back,
        )
    }

    /// How far back the camera must be at the least.
    fn nearest(&self) -> f64 {
        ((self.low - self.high) / (self.frustum.high - self.frustum.low)).max_element()
    }

    fn admits(&self, eye: DVec3) -> bool {
        let (low, high) = self.span(eye.z);
        eye.truncate().cmpge(low).all() && eye.truncate().cmple(high).all()
    }
}
