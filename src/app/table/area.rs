//! The part of the window that shows the table, and where the table's points fall in it.

use std::f64::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rangef, Rect, Response, Sense, Ui, pos2, vec2};
use parry3d::glamx::DMat4;

use super::pointer::TablePointer;

use crate::app::frame::{Panels, RootUi, UiSet};
use crate::geometry::{DVec2, DVec3, Model};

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

#[derive(Resource, Debug)]
pub struct TableArea {
    /// The part of the window that the panels leave, in egui's points.
    pub rect: Rect,
    /// What the camera draws into. It holds still when a wider panel opens, which then covers its
    /// edge.
    pub picture: Rect,
    pub pixels_per_point: f32,
    pub lens: Option<Lens>,
    /// Where the picture ends to the left and the right in this pass, if the screen has said so.
    sides: Option<Rangef>,
}

impl Default for TableArea {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            picture: Rect::ZERO,
            pixels_per_point: 1.0,
            lens: None,
            sides: None,
        }
    }
}

impl TableArea {
    /// Keeps the picture this far from the window's sides, whatever the width of the panels there.
    pub fn keep_margins(&mut self, ui: &Ui, left: f32, right: f32) {
        let window = ui.max_rect();
        self.sides = Some(Rangef::new(window.left() + left, window.right() - right));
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

    /// The rectangle of the window that a model fills.
    pub fn outline(&self, model: Model) -> Option<Rect> {
        const SIDES: u8 = 8;
        /// A figure is narrower at its head than its base is.
        const TAPER: f64 = 0.6;
        let foot = model.at.vec();
        let head = foot + DVec3::Z * model.body.height.as_inches();
        let mut outline = Rect::NOTHING;
        for side in 0..SIDES {
            let way = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES));
            let out = (way * model.rim().reach(way)).extend(0.0);
            outline.extend_with(self.project(foot + out)?);
            outline.extend_with(self.project(head + out * TAPER)?);
        }
        Some(outline)
    }
}

/// What the mouse does on the table in this pass, until a tool or the screen takes it.
#[derive(Resource, Default)]
pub struct TableMouse {
    response: Option<Response>,
}

impl TableMouse {
    /// Only the first system to ask in a pass gets the response.
    pub fn take(&mut self) -> Option<Response> {
        self.response.take()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TableArea>()
        .init_resource::<TableMouse>()
        .add_systems(Panels, lay_out.in_set(UiSet::Table));
}

/// The table is whatever the screen's panels have left.
fn lay_out(
    ui: Res<RootUi>,
    mut area: ResMut<TableArea>,
    mut pointer: ResMut<TablePointer>,
    mut mouse: ResMut<TableMouse>,
) {
    let rect = ui.available_rect_before_wrap();
    let response = ui.interact(rect, ui.id().with("table"), Sense::CLICK | Sense::DRAG);
    area.rect = rect;
    area.pixels_per_point = ui.pixels_per_point();
    area.picture = area
        .sides
        .take()
        .map_or(rect, |sides| Rect::from_x_y_ranges(sides, rect.y_range()));
    pointer.is_over_table = response.contains_pointer();
    pointer.is_held = response.is_pointer_button_down_on() || response.drag_stopped();
    mouse.response = Some(response);
}
