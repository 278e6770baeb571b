//! What the camera is asked to do, by other features and by its keys.

use bevy::prelude::*;

use super::framing::ShowOnTable;
use crate::app::frame::{KeyboardFocus, Panels, UiSet};
use crate::app::user::Keys;
use crate::content::Shortcut;
use crate::dispute::Ruling;
use crate::geometry::{DVec3, Point};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// The whole table, from which the camera may go closer by itself.
    Opening,
    /// The whole table, until the player moves the camera.
    Overview,
    /// From a corner, for the menus.
    Showcase,
    /// From the front and low, for looking at models.
    Parade,
    /// Straight down, or back again.
    Top,
    /// Close on two models, from beside the first. Each is its middle and the radius around that.
    Pair([(DVec3, f64); 2]),
    Focus(Point),
    /// To an eye and facing its target, or back again.
    Eye {
        eye: DVec3,
        target: DVec3,
    },
}

impl CameraMove {
    pub fn eye(ruling: &Ruling) -> Self {
        Self::Eye {
            eye: ruling.studies[0].eye,
            target: ruling.studies[0].target.middle(),
        }
    }
}

/// The camera's keys that are held, each axis from -1 to 1.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// To the right, and away.
    pub pan: [f32; 2],
    pub orbit: f32,
    pub zoom: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CameraMove>()
        .add_message::<ShowOnTable>()
        .init_resource::<Steering>()
        .add_systems(Panels, read_keys.in_set(UiSet::Cards));
}

fn read_keys(keys: Keys, focus: Res<KeyboardFocus>, mut steering: ResMut<Steering>) {
    let held = |shortcut| i8::from(focus.is_free() && keys.held(shortcut));
    let axis = |less, more| f32::from(held(more) - held(less));
    *steering = Steering {
        pan: [
            axis(Shortcut::Left, Shortcut::Right),
            axis(Shortcut::Back, Shortcut::Forward),
        ],
        orbit: axis(Shortcut::OrbitLeft, Shortcut::OrbitRight),
        zoom: axis(Shortcut::ZoomOut, Shortcut::ZoomIn),
    };
}
