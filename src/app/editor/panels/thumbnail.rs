//! A small picture of a stamp, drawn by casting a ray for each pixel.

use bevy_egui::egui::{Color32, ColorImage};

use crate::app::theme;
use crate::editor::Stamp;
use crate::geometry::{DVec2, DVec3, Solid};

/// The picture's side in pixels. It is twice the size at which it is shown, which smooths its
/// edges.
const SIDE: usize = 104;
const LIGHT: DVec3 = DVec3::new(0.25, -0.5, 0.83);

pub fn of(stamp: &Stamp) -> ColorImage {
    let ahead = DVec3::new(-0.5, 0.7, -0.5).normalize();
    let right = ahead.cross(DVec3::Z).normalize();
    let down = ahead.cross(right);
    let extent = |solid: &Solid| {
        let corners = solid
            .faces()
            .flat_map(|(corners, _)| corners)
            .map(|corner| DVec2::new(right.dot(corner), down.dot(corner)));
        corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        })
    };
    let coloured = stamp
        .things
        .iter()
        .filter_map(|thing| Some((thing.solids(stamp.unit), theme::look(thing.piece()?.look))));
    let solids: Vec<(Solid, Color32)> = coloured
        .flat_map(|(solids, colour)| solids.into_iter().map(move |solid| (solid, colour)))
        .collect();
    let (low, high) = solids
        .iter()
        .map(|(solid, _)| extent(solid))
        .fold((DVec2::MAX, DVec2::MIN), |(low, high), (least, most)| {
            (low.min(least), high.max(most))
        });
    // Small things are shown small.
    let pixel = (high - low).max_element().max(2.5) / SIDE as f64;
    let origin = low.midpoint(high) - pixel * SIDE as f64 / 2.0;

    let mut image = ColorImage::filled([SIDE; 2], Color32::TRANSPARENT);
    let mut depths = vec![f64::MAX; SIDE * SIDE];
    for (solid, colour) in &solids {
        let [first, last] = <[DVec2; 2]>::from(extent(solid)).map(|at| {
            ((at - origin) / pixel)
                .as_usizevec2()
                .min([SIDE - 1; 2].into())
        });
        let faces: Vec<_> = solid
            .faces()
            .filter(|(_, normal)| normal.dot(ahead) < 0.0)
            .collect();
        for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
            let at = origin + (DVec2::new(x as f64, y as f64) + 0.5) * pixel;
            let from = right * at.x + down * at.y - ahead * 1000.0;
            let Some(depth) = solid
                .ray_hit(from, ahead)
                .filter(|&depth| depth < depths[y * SIDE + x])
            else {
                continue;
            };
            let outside = |(corners, normal): &&(Vec<DVec3>, DVec3)| {
                normal.dot(from + ahead * depth - corners[0])
            };
            let normal = faces
                .iter()
                .max_by(|a, b| outside(a).total_cmp(&outside(b)))
                .map_or(DVec3::Z, |(_, normal)| *normal);
            let shade = Color32::BLACK.lerp_to_gamma(
                *colour,
                (0.45 + 0.7 * normal.dot(LIGHT)).clamp(0.3, 1.0) as f32,
            );
            depths[y * SIDE + x] = depth;
            image[(x, y)] = shade;
        }
    }
    image
}
