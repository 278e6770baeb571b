//! What stands in for the camera.

use bevy::prelude::{Messages, Resource, World};
use bevy_egui::egui::Vec2;
use parry3d::glamx::DMat4;
use sandtable::app::table::{Lens, PLAYING_PITCH, Shot, ShowOnTable, TableArea};
use sandtable::geometry::DVec3;

use super::Desk;

/// A camera in perspective, which moves as the real one does. Without it, the view is straight down
/// on a table of 25", at 20 points to the inch.
#[derive(Resource)]
struct Filming(Shot);

impl Desk {
    /// Starts from far away, so the camera's first move is the game's own.
    pub fn film(&mut self) {
        self.app.insert_resource(Filming(Shot {
            focus: DVec3::ZERO,
            distance: 200.0,
            yaw: std::f64::consts::FRAC_PI_2,
            pitch: PLAYING_PITCH.into(),
        }));
    }
}

pub(super) fn aim(world: &mut World) {
    let picture = world.resource::<TableArea>().picture;
    let request = world.resource_mut::<Messages<ShowOnTable>>().drain().last();
    let lens = match world.get_resource_mut::<Filming>() {
        Some(mut filming) => {
            if let Some(shot) = request.and_then(|it| filming.0.showing(&it, picture, false)) {
                filming.0 = shot;
            }
            filming.0.lens(picture)
        }
        None => {
            let half = picture.size().max(Vec2::splat(1.0)) / 40.0;
            let scale = DVec3::new(1.0 / f64::from(half.x), 1.0 / f64::from(half.y), 0.01);
            Lens(DMat4::from_scale(scale) * DMat4::from_translation(DVec3::new(-12.5, -12.5, 0.0)))
        }
    };
    world.resource_mut::<TableArea>().lens = Some(lens);
}
