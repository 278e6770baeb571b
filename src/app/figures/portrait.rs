//! A small picture of a miniature, for cards and the order of play. It is painted here, with no renderer.

use bevy::math::USizeVec2;
use bevy::prelude::*;
use bevy_egui::egui::{
    Color32, ColorImage, Id, Image, Rgba, TextureHandle, TextureOptions, Ui, load::SizedTexture,
};

use super::{Appearance, Sculpt};
use crate::content::Home;

/// Enough for every card of two large squads in each size. The card editor can make any number.
const MOST_KEPT: usize = 256;

/// So many points each way.
pub fn portrait(ui: &Ui, appearance: Appearance, points: f32, home: &Home) -> Image<'static> {
    // Twice the size, which the screen then averages down.
    let key = (
        appearance,
        (points * ui.pixels_per_point() * 2.0).round() as usize,
    );
    type Kept = Vec<((Appearance, usize), TextureHandle)>;
    let find = |kept: &mut Kept| {
        kept.iter()
            .find(|known| known.0 == key)
            .map(|known| known.1.id())
    };
    let known = ui.data_mut(|data| find(data.get_temp_mut_or_default(Id::NULL)));
    let texture = known.unwrap_or_else(|| {
        let texture = ui.ctx().load_texture(
            "portrait",
            paint(&key.0.figure(home), key.1),
            TextureOptions::LINEAR,
        );
        let id = texture.id();
        ui.data_mut(|data| {
            let kept: &mut Kept = data.get_temp_mut_or_default(Id::NULL);
            kept.drain(..kept.len().saturating_sub(MOST_KEPT));
            kept.push((key.clone(), texture));
        });
        id
    });
    Image::new(SizedTexture::new(texture, [points; 2]))
}

/// From the front and a little to one side, filling the square.
fn paint(sculpt: &Sculpt, side: usize) -> ColorImage {
    let turn = Quat::from_rotation_x(0.3) * Quat::from_rotation_y(0.55);
    let light = vec3(-0.4, 0.6, 0.7).normalize();
    let corners = || {
        sculpt
            .triangles()
            .flatten()
            .map(|corner| (turn * corner.0).truncate())
    };
    let low = corners().fold(Vec2::MAX, Vec2::min);
    let high = corners().fold(Vec2::MIN, Vec2::max);
    let zoom = side as f32 * 0.96 / (high - low).max_element();
    let mut image = ColorImage::filled([side; 2], Color32::TRANSPARENT);
    let mut nearest = vec![f32::MIN; side * side];
    for triangle in sculpt.triangles() {
        let depths = Vec3::from(triangle.map(|corner| (turn * corner.0).z));
        let [a, b, c] = triangle.map(|it| {
            ((turn * it.0).truncate() - low.midpoint(high)) * vec2(zoom, -zoom) + side as f32 / 2.0
        });
        let lit = Mat3::from_cols_array_2d(
            &triangle.map(|it| (it.2 * (0.4 + 0.8 * (turn * it.1).dot(light).max(0.0))).to_array()),
        );
        let area = (b - a).perp_dot(c - a);
        // It faces away.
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
            if shares.min_element() >= 0.0 && shares.dot(depths) > nearest[y * side + x] {
                let colour = (lit * shares).min(Vec3::ONE);
                (image[(x, y)], nearest[y * side + x]) = (
                    Rgba::from_rgb(colour.x, colour.y, colour.z).into(),
                    shares.dot(depths),
                );
            }
        }
    }
    image
}
