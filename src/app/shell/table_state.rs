//! What passes between the panels and the 3D table.

use bevy_egui::egui::{Pos2, Rect, pos2, vec2};
use parry3d::glamx::DMat4;

use super::CameraMove;
use super::draft::Wish;
use crate::engine::PieceId;
use crate::geometry::{DVec2, DVec3, Point, Terrain};

/// What is under the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// On the table or the terrain, behind any model.
    pub at: Option<Point>,
    pub piece: Option<PieceId>,
    /// Where on that piece.
    pub on_piece: Option<Point>,
    pub on_ghost: bool,
    /// Whether snapping is turned off.
    pub exact: bool,
}

impl Pointer {
    /// Where the pointer asks for a ghost to go.
    pub(super) fn wish(self) -> Option<Wish> {
        let snap = !self.exact;
        self.at.map(|at| Wish { at, snap })
    }
}

/// From table coordinates to the camera's clip space.
#[derive(Clone, Copy, Debug)]
pub struct Lens(pub DMat4);

/// The line through the table that one point of the window looks along.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: DVec3,
    /// A unit vector.
    pub along: DVec3,
}

impl Ray {
    pub fn at_height(self, z: f64) -> Option<DVec3> {
        let distance = (z - self.from.z) / self.along.z;
        (distance.is_finite() && distance > 0.0)
            .then(|| (self.from + self.along * distance).with_z(z))
    }

    /// How high it is where it passes a place in plan.
    pub fn height_beside(self, place: DVec2) -> Option<f64> {
        let level = self.along.truncate();
        (level.length() > 0.05).then(|| {
            self.from.z
                + self.along.z * level.dot(place - self.from.truncate()) / level.length_squared()
        })
    }
}

/// The camera's keys that are held, each axis from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// To the right, and away.
    pub pan: [f32; 2],
    pub orbit: f32,
    pub zoom: f32,
}

#[derive(Debug)]
pub struct TableState {
    /// The part of the window that the panels leave, in egui's points.
    pub rect: Rect,
    /// What the camera draws into. It holds still when a wider panel opens, which then covers its
    /// edge.
    pub picture: Rect,
    pub pixels_per_point: f32,
    mouse: Option<Pos2>,
    /// Where the mouse was left by the last answer, until it moves on.
    resting_at: Option<Pos2>,
    /// Whether the mouse is over the table, with no panel between.
    pub hovered: bool,
    /// Whether the keys are the table's, and not a text field's or a dialog's.
    pub has_keys: bool,
    /// Whether a text field had the keys at the end of the last frame.
    pub typing: bool,
    pub pointer: Pointer,
    /// Whether the left button is down on the table.
    pub held: bool,
    /// The piece whose row, chip or answer is under the mouse.
    pub listed: Option<PieceId>,
    /// The answer whose button is under the mouse.
    pub choice: Option<usize>,
    pub lens: Option<Lens>,
    /// Terrain above this height is cut away.
    pub cut: Option<f64>,
    /// The moves that the camera has yet to make.
    pub camera: Vec<CameraMove>,
    pub steering: Steering,
    /// Whether the picture is drawn without a graphics card.
    pub software: bool,
}

impl Default for TableState {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            picture: Rect::ZERO,
            pixels_per_point: 1.0,
            mouse: None,
            resting_at: None,
            hovered: false,
            has_keys: false,
            typing: false,
            pointer: Pointer::default(),
            held: false,
            listed: None,
            choice: None,
            lens: None,
            cut: None,
            camera: Vec::new(),
            steering: Steering::default(),
            software: false,
        }
    }
}

impl TableState {
    /// The pointer, unless a panel is in between or the mouse is at rest.
    pub fn live_pointer(&self) -> Pointer {
        if self.hovered && self.resting_at.is_none() {
            self.pointer
        } else {
            Pointer::default()
        }
    }

    /// The piece under the mouse, on the table or in a list.
    pub fn hovered_piece(&self) -> Option<PieceId> {
        self.listed
            .filter(|_| self.resting_at.is_none())
            .or(self.live_pointer().piece)
    }

    /// Makes the mouse point at nothing until it is moved, since its place was meant for the last
    /// question.
    pub fn rest(&mut self) {
        self.resting_at = self.mouse;
    }

    pub fn wake(&mut self) {
        self.resting_at = None;
    }

    pub fn follow_mouse(&mut self, mouse: Option<Pos2>) {
        /// How far a hand drifts in letting go of a button, in points.
        const DRIFT: f32 = 8.0;
        self.mouse = mouse;
        self.resting_at
            .take_if(|resting_at| mouse.is_none_or(|mouse| mouse.distance(*resting_at) > DRIFT));
    }

    /// The widest part of the picture that is uncovered and has the same centre, for what floats
    /// over the table.
    pub fn middle(&self) -> Rect {
        let covered =
            (self.rect.left() - self.picture.left()).max(self.picture.right() - self.rect.right());
        self.picture.shrink2(vec2(covered, 0.0))
    }

    /// Where a point of the table is in the window, unless it is behind the camera.
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let Lens(clip_from_table) = self.lens?;
        let clip = clip_from_table * point.extend(1.0);
        let x = (clip.x / clip.w) as f32;
        let y = (clip.y / clip.w) as f32;
        let centre = self.picture.center();
        let half = self.picture.size() / 2.0;
        (clip.w > 0.01).then(|| pos2(centre.x + x * half.x, centre.y - y * half.y))
    }

    pub fn ray(&self, at: Pos2) -> Option<Ray> {
        let clip = (at - self.picture.center()) / self.picture.size() * 2.0;
        let Lens(clip_from_table) = self.lens?;
        let to_table = clip_from_table.inverse();
        // Depth is 1 at the lens and falls away from it.
        let [from, further] = [1.0, 0.01].map(|depth| {
            to_table.project_point3(DVec3::new(clip.x.into(), (-clip.y).into(), depth))
        });
        Some(Ray {
            from,
            along: (further - from).try_normalize()?,
        })
    }

    /// Whether a point is well inside the picture.
    pub fn frames(&self, point: Point) -> bool {
        self.lens.is_none()
            || self
                .project(point.vec())
                .is_some_and(|at| self.rect.shrink(24.0).contains(at))
    }

    pub fn shows(&self, height: f64) -> bool {
        self.cut.is_none_or(|cut| height < cut)
    }

    /// The cut just under the next floor up or down. Above the highest there is none.
    pub(super) fn next_cut(&self, terrain: &Terrain, step: i8) -> Option<f64> {
        const HEADROOM: f64 = 1.0;
        const WIDE_ENOUGH: f64 = 0.4;
        let floors = terrain.solids().iter().filter(|solid| {
            solid.bottom >= HEADROOM && solid.outline.contains(solid.outline.centre(), -WIDE_ENOUGH)
        });
        let cuts = floors.map(|floor| floor.bottom - 0.02);
        let now = self.cut.unwrap_or(f64::INFINITY);
        match step {
            ..0 => cuts
                .filter(|&cut| cut < now - 0.3)
                .reduce(f64::max)
                .or(self.cut),
            _ => cuts.filter(|&cut| cut > now + 0.3).reduce(f64::min),
        }
    }
}
