//! The lamp over a diorama: shadows, the gloom in corners, worn edges and weather.

use super::field::{CLOUDS, Field, SIDE};
use super::{Model, to_numbers};
use crate::content::Scenery;
use crate::geometry::{DVec2, DVec3};
use crate::render::canvas::Spot;
use crate::render::{Canvas, Lens};

/// The direction towards the lamp. It is high, so that shadows hide little of a plan.
const LAMP: DVec3 = DVec3::new(-0.40, -0.34, 0.851);
const SKY_COLOUR: DVec3 = DVec3::new(0.70, 0.73, 0.82);
const LAMP_COLOUR: DVec3 = DVec3::new(0.52, 0.47, 0.34);
/// The pixels along a side of the picture that the lamp sees.
const SHADOW_PIXELS: f64 = 1000.0;
const SNOW: [u8; 3] = [222, 230, 240];

pub struct Light {
    from_lamp: Canvas,
    /// How far a point is lifted off its surface, in inches, so that it does not shade itself.
    lift: f64,
    /// The mean height of the terrain round each place, with north at the top.
    skyline: Field,
    middle: DVec2,
    /// The side of the square that the skyline covers, in inches.
    span: f64,
    has_snow: bool,
}

impl Light {
    pub fn over(model: &Model) -> Self {
        let table = model.table();
        let span = 1.2 * table.max_element();
        let middle = table / 2.0;
        let seen_from = |way: DVec3, scale: f64, pixels: f64| {
            let lens = Lens::parallel(middle.extend(0.0), -way, scale, DVec2::splat(pixels));
            let mut canvas = Canvas::new(lens);
            model.draw(&mut canvas, 0.0);
            canvas
        };
        let scale = SHADOW_PIXELS / (1.15 * table.length());
        let above = seen_from(DVec3::Z, SIDE as f64 / span, SIDE as f64);
        let heights = above.depths().iter().map(|depth| (-depth).max(0.0));
        let mut skyline = Field(heights.collect());
        skyline.blur(2);
        skyline.blur(3);
        Self {
            from_lamp: seen_from(LAMP, scale, SHADOW_PIXELS),
            lift: 2.5 / scale,
            skyline,
            middle,
            span,
            has_snow: model.map.file.scenery == Scenery::Frozen && model.map.board.is_none(),
        }
    }

    pub fn shade(&self, spot: Spot) -> DVec3 {
        let Spot {
            at, normal, bend, ..
        } = spot;
        let facing = normal.dot(LAMP).max(0.0);
        let lifted = at + normal * self.lift;
        let lamp = facing * self.from_lamp.share_seen(lifted, 0.5 * self.lift);

        let place = (at.truncate() - self.middle) / self.span;
        let around = self.skyline.at(DVec2::new(0.5 + place.x, 0.5 - place.y));
        let sunk = (around - at.z.max(0.0)).max(0.0);
        let sky = 1.0 - 0.42 * sunk / (sunk + 0.6);
        let edge = if bend > 0.0 { 0.24 } else { 0.42 } * bend;
        let light = SKY_COLOUR * sky + LAMP_COLOUR * (lamp + 0.22 * (1.0 - normal.z));
        self.weathered(&spot) * light * (1.0 + edge)
    }

    /// The colour of a piece under its stains and its snow. The mat has its own.
    fn weathered(&self, spot: &Spot) -> DVec3 {
        /// Anything lower than this many inches is ground.
        const RAISED: f64 = 0.12;
        if spot.at.z < RAISED {
            return spot.colour;
        }
        let cloud = CLOUDS.at((spot.at.truncate() + DVec2::new(0.7, 1.3) * spot.at.z) / 9.0);
        let stained = spot.colour * (0.8 + 0.48 * cloud);
        if self.has_snow && spot.normal.z > 0.9 {
            let cover = ((cloud - 0.36) * 1.3).clamp(0.0, 0.4);
            stained.lerp(to_numbers(SNOW), cover)
        } else {
            stained
        }
    }
}
