//! The materials of painted surfaces: a colour, and one of the generated patterns.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::figures::painted::repeating_image;
use crate::app::theme;
use crate::content::{Look, Scenery};
use crate::render::patterns::{self, Pattern};

/// The colour of a look, and its pattern.
pub fn of(look: Look, scenery: Scenery) -> (Color, Pattern) {
    let weathering = if scenery == Scenery::Industrial {
        0.0
    } else {
        0.1
    };
    let weathered = crate::app::figures::colour(theme::look(look)).mix(&drift(scenery), weathering);
    (weathered, patterns::of(look))
}

/// What gathers in corners and on tops: soot, sand or snow.
pub fn drift(scenery: Scenery) -> Color {
    match scenery {
        Scenery::Industrial => Color::srgb(0.16, 0.15, 0.13),
        Scenery::Desert => Color::srgb(0.86, 0.72, 0.5),
        Scenery::Frozen => Color::srgb(0.88, 0.95, 1.1),
    }
}

/// Makes the materials of painted surfaces.
#[derive(SystemParam)]
pub struct Paints<'w> {
    pub materials: ResMut<'w, Assets<StandardMaterial>>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl Paints<'_> {
    pub fn matte(&mut self, base_color: Color, pattern: Option<Pattern>) -> StandardMaterial {
        let base_color_texture =
            pattern.map(|pattern| self.images.add(repeating_image(patterns::tile(pattern))));
        StandardMaterial {
            base_color,
            base_color_texture,
            perceptual_roughness: 0.95,
            reflectance: 0.1,
            ..default()
        }
    }
}
