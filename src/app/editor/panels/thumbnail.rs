//! A small picture of a stamp.

use bevy_egui::egui::ColorImage;

use crate::editor::Stamp;
use crate::geometry::DVec2;
use crate::render;

/// The picture's side in pixels. It is twice the size at which it is shown, which smooths its
/// edges.
const SIDE: usize = 104;

pub fn of(stamp: &Stamp) -> ColorImage {
    let pieces = stamp.things.iter().filter_map(|thing| thing.piece());
    let picture = render::portrait(pieces, stamp.unit, DVec2::splat(SIDE as f64));
    ColorImage::from_rgba_unmultiplied([SIDE; 2], &picture)
}
