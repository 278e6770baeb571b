//! The mat, painted in one piece so that nothing on it repeats.

use image::RgbaImage;
use parry3d::glamx::IVec2;
use rayon::prelude::*;

use super::field::CLOUDS;
use super::{brightened, mixed, to_bytes, to_numbers};
use crate::content::{Map, Scenery};
use crate::geometry::{DVec2, DVec3};
use crate::render::patterns::hash;

/// The pixels along the mat's longer side.
const PIXELS: f64 = 900.0;

/// A rectangle of the mat that is washed with a colour, such as a deployment zone.
pub struct Tint {
    pub corners: (DVec2, DVec2),
    pub colour: [u8; 3],
}

/// The colour of open ground. It is lighter than in the window, because paper gives no light.
pub fn ground_colour(map: &Map) -> [u8; 3] {
    match (map.file.mat, map.file.scenery) {
        (Some(own), _) => brightened(own.into(), 1.1),
        (None, Scenery::Industrial) => [118, 124, 104],
        (None, Scenery::Desert) => [184, 148, 106],
        (None, Scenery::Frozen) => [196, 206, 220],
    }
}

pub fn paint(map: &Map, tints: &[Tint]) -> RgbaImage {
    let table = map.terrain.size();
    let scale = PIXELS / table.max_element();
    let size = (table * scale).ceil().as_uvec2();
    let ground = ground_colour(map);
    let patches = match map.file.scenery {
        Scenery::Industrial => mixed(ground, [128, 116, 98], 0.75),
        Scenery::Desert => mixed(ground, [146, 104, 72], 0.6),
        Scenery::Frozen => mixed(ground, [128, 158, 190], 0.65),
    };
    let colours = [ground, patches].map(to_numbers);

    let mut mat = RgbaImage::new(size.x, size.y);
    let rows = mat.par_chunks_mut(4 * size.x as usize).enumerate();
    rows.for_each(|(y, row)| {
        let north = table.y - (y as f64 + 0.5) / scale;
        let is_on_row = |tint: &&Tint| {
            let (low, high) = tint.corners;
            (low.y..high.y).contains(&north)
        };
        let tints: Vec<&Tint> = tints.iter().filter(is_on_row).collect();
        for (x, pixel) in row.chunks_exact_mut(4).enumerate() {
            let at = DVec2::new((x as f64 + 0.5) / scale, north);
            let grain = 0.965 + 0.07 * f64::from(hash(IVec2::new(x as i32, y as i32)));
            let mut colour = earth(at, colours, map.file.scenery) * grain;
            let mut washes = tints.iter().rev();
            if let Some(tint) = washes.find(|tint| tint.holds_east(at.x)) {
                colour = colour.lerp(to_numbers(tint.colour) * 0.85, 0.32);
            }
            pixel[..3].copy_from_slice(&to_bytes(colour));
            pixel[3] = u8::MAX;
        }
    });
    mat
}

impl Tint {
    fn holds_east(&self, x: f64) -> bool {
        let (low, high) = self.corners;
        (low.x..high.x).contains(&x)
    }
}

fn earth(at: DVec2, [ground, patches]: [DVec3; 2], scenery: Scenery) -> DVec3 {
    let broad = CLOUDS.at(at / 31.0);
    let fine = CLOUDS.at(at.perp() / 7.3);
    let share = ((broad + 0.3 * fine - 0.62) * 6.0).clamp(0.0, 1.0);
    let marks = match scenery {
        // Paving shows through where the turf has worn away.
        Scenery::Industrial if (at / 0.8).fract().min_element() < 0.06 => -0.16 * share,
        Scenery::Industrial => 0.0,
        Scenery::Desert => 0.04 * (at.x * 9.0 + at.y * 15.0 + 60.0 * broad).sin() * (1.0 - share),
        // The ice is cracked.
        Scenery::Frozen => 0.14 * share * (1.0 - (fine - 0.5).abs() * 90.0).max(0.0),
    };
    ground.lerp(patches, share) * (0.88 + 0.24 * fine + marks)
}
