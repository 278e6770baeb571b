//! A small picture of a miniature, for cards and the order of play. It is painted here, with no
//! renderer.

use bevy::math::USizeVec2;
use bevy::prelude::*;
use bevy_egui::egui::{
    Color32, ColorImage, Id, Image, Rgba, TextureHandle, TextureOptions, Ui, load::SizedTexture,
};

use super::{Appearance, Sculpt};
use crate::content::Home;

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
        let image = paint(&appearance.figure(home), pixels);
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
fn paint(sculpt: &Sculpt, side: usize) -> ColorImage {
    let turn = Quat::from_rotation_x(0.3) * Quat::from_rotation_y(0.55);
    let light = vec3(-0.4, 0.6, 0.7).normalize();
    let corners = || {
        sculpt
            .triangles()
            .flatten()
            .map(|corner| (turn * corner.position).truncate())
    };
    let low = corners().fold(Vec2::MAX, Vec2::min);
    let high = corners().fold(Vec2::MIN, Vec2::max);
    let zoom = side as f32 * 0.96 / (high - low).max_element();

    let mut image = ColorImage::filled([side; 2], Color32::TRANSPARENT);
    let mut nearest = vec![f32::MIN; side * side];
    for triangle in sculpt.triangles() {
        let depths = Vec3::from(triangle.map(|corner| (turn * corner.position).z));
        let [a, b, c] = triangle.map(|corner| {
            let from_middle = (turn * corner.position).truncate() - low.midpoint(high);
            from_middle * vec2(zoom, -zoom) + side as f32 / 2.0
        });
        let colours = triangle.map(|corner| {
            let brightness = 0.4 + 0.8 * (turn * corner.normal).dot(light).max(0.0);
            (corner.colour * brightness).to_array()
        });
        let lit = Mat3::from_cols_array_2d(&colours);
        let area = (b - a).perp_dot(c - a);
        // A triangle that faces away is not drawn.
        if area >= 0.0 {
            continue;
        }
        let [first, last] = [a.min(b).min(c), a.max(b).max(c)]
            .map(|at| at.as_usizevec2().min(USizeVec2::splat(side - 1)));
        for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
            let at = vec2(x as f32, y as f32) + 0.5;
            let shares = vec3(
                (b - at).perp_dot(c - at),
                (c - at).perp_dot(a - at),
                (a - at).perp_dot(b - at),
            ) / area;
            let depth = shares.dot(depths);
            if shares.min_element() >= 0.0 && depth > nearest[y * side + x] {
                let colour = (lit * shares).min(Vec3::ONE);
                image[(x, y)] = Rgba::from_rgb(colour.x, colour.y, colour.z).into();
                nearest[y * side + x] = depth;
            }
        }
    }
    image
}
