//! A small picture of a miniature, for cards and the order of play.

use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{Color32, ColorImage, Id, Image, TextureHandle, TextureOptions, Ui};

use super::Appearance;
use crate::content::Home;
use crate::geometry::mesh::{PlacedMesh, SharedMesh};
use crate::geometry::{Base, DVec2, DVec3};
use crate::miniature::in_colours;
use crate::render::{Canvas, Coat, Lens};

/// Enough for every card of two large squads in each size. The card editor can make any number.
const MOST_KEPT: usize = 256;

/// A portrait that has been painted, kept in egui's memory.
#[derive(Clone)]
struct Painted {
    appearance: Appearance,
    pixels: usize,
    texture: TextureHandle,
}

/// A square portrait whose side is `points` long.
pub fn portrait(ui: &Ui, appearance: Appearance, points: f32, home: &Home) -> Image<'static> {
    // It is painted at twice the size, which the screen then averages down.
    let pixels = (points * ui.pixels_per_point() * 2.0).round() as usize;
    let known = ui.data_mut(|data| {
        let kept: &mut Vec<Painted> = data.get_temp_mut_or_default(Id::NULL);
        kept.iter()
            .find(|painted| painted.appearance == appearance && painted.pixels == pixels)
            .map(|painted| painted.texture.id())
    });
    let texture = known.unwrap_or_else(|| {
        let image = paint(appearance.clone(), pixels, home);
        let texture = ui
            .ctx()
            .load_texture("portrait", image, TextureOptions::LINEAR);
        let id = texture.id();
        ui.data_mut(|data| {
            let kept: &mut Vec<Painted> = data.get_temp_mut_or_default(Id::NULL);
            kept.drain(..kept.len().saturating_sub(MOST_KEPT));
            kept.push(Painted {
                appearance,
                pixels,
                texture,
            });
        });
        id
    });
    Image::new(SizedTexture::new(texture, [points; 2]))
}

/// Paints a miniature from the front and a little to one side, so that it fills the square.
fn paint(mut appearance: Appearance, side: usize, home: &Home) -> ColorImage {
    appearance.body.base = Base::Absent(Some(appearance.body.shape()));
    // The table says so if a miniature is missing, or has a size that no mesh can have.
    let (triangles, _) = appearance.triangles(home);
    let Ok(mesh) = SharedMesh::new(&in_colours(&triangles, appearance.side), Vec::new()) else {
        return ColorImage::filled([side; 2], Color32::TRANSPARENT);
    };
    let placed = PlacedMesh::new(mesh, DVec3::ZERO, 0.0, DVec3::ONE, 0);
    let ahead = DVec3::new(-0.81, 0.5, -0.3).normalize();
    let size = DVec2::splat(side as f64);
    let mut canvas = Canvas::new(Lens::framing(
        placed.triangles().flatten(),
        ahead,
        0.0,
        size,
    ));
    canvas.mesh(&placed, Coat::Own, 1.0);
    let picture = canvas.finish();
    let size = [picture.width(), picture.height()].map(|pixels| pixels as usize);
    ColorImage::from_rgba_unmultiplied(size, &picture)
}
