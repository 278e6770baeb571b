//! A picture of a miniature, for cards and the order of play.

use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{Color32, ColorImage, Id, Image, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;
use parry3d::glamx::Vec3;

use super::Appearance;
use crate::content::Home;
use crate::geometry::mesh::{PlacedMesh, SharedMesh};
use crate::geometry::{Base, DVec2, DVec3};
use crate::miniature::{in_colours, normals, stock};
use crate::render::{Canvas, Coat, Lens};

/// Enough for every card of two large squads in each size. The card editor can make any number.
const MOST_KEPT: usize = 256;

/// From these sizes up, in points, a portrait shows the whole figure, and then its base too.
const WHOLE_FIGURE: f32 = 48.0;
const WITH_BASE: f32 = 72.0;
/// The share of a tall model's height that a small portrait leaves out.
const LEGS: f64 = 0.36;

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
        let image = paint(appearance.clone(), points, pixels, home);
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
fn paint(mut appearance: Appearance, points: f32, side: usize, home: &Home) -> ColorImage {
    if points < WITH_BASE {
        appearance.body.base = Base::Absent(Some(appearance.body.shape()));
    }
    let picture = if appearance.is_stock() {
        Some(built_in(&appearance, points, side))
    } else {
        imported(&appearance, side, home)
    };
    let Some(picture) = picture else {
        return ColorImage::filled([side; 2], Color32::TRANSPARENT);
    };
    let size = [picture.width(), picture.height()].map(|pixels| pixels as usize);
    ColorImage::from_rgba_unmultiplied(size, &picture)
}

fn built_in(appearance: &Appearance, points: f32, side: usize) -> RgbaImage {
    let figure = stock(appearance.figure, appearance.body);
    let figure = in_colours(&figure, appearance.side);
    let positions: Vec<Vec3> = figure.vertices.iter().map(|it| it.position).collect();

    // In a small portrait, the legs of a tall model give up their room to its head and its weapon.
    let body = appearance.body;
    let is_tall = body.height > body.shape().width() && appearance.figure.parts().is_some();
    let is_bust = is_tall && points < WHOLE_FIGURE;
    let lowest = if is_bust {
        LEGS * body.height.as_inches()
    } else {
        0.0
    };
    let framed = positions
        .iter()
        .map(|at| at.as_dvec3())
        .filter(|at| at.z >= lowest);

    let mut canvas = Canvas::new(lens(framed, side));
    canvas.in_studio(&figure, &normals(&positions, figure.triangles()));
    canvas.finish()
}

/// The table says so if a miniature is missing, or has a size that no mesh can have.
fn imported(appearance: &Appearance, side: usize, home: &Home) -> Option<RgbaImage> {
    let (triangles, _) = appearance.triangles(home);
    let mesh = SharedMesh::new(&in_colours(&triangles, appearance.side), Vec::new()).ok()?;
    let placed = PlacedMesh::new(mesh, DVec3::ZERO, 0.0, DVec3::ONE, 0);
    let mut canvas = Canvas::new(lens(placed.triangles().flatten(), side));
    canvas.mesh(&placed, Coat::Own, 1.0);
    Some(canvas.finish())
}

fn lens(framed: impl Iterator<Item = DVec3>, side: usize) -> Lens {
    let ahead = DVec3::new(-0.81, 0.5, -0.3).normalize();
    Lens::framing(framed, ahead, 0.0, DVec2::splat(side as f64))
}
