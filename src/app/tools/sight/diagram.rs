//! Paints a diagram, the same one that a picture file would hold.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle,
    TextureId, TextureOptions, vec2,
};
use image::RgbaImage;

use crate::app::theme::{self, SMALL};
use crate::dispute::{Diagram, Ink, Mark};
use crate::geometry::DVec2;

fn colour(Ink([red, green, blue, opacity]): Ink) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

pub fn place(rect: Rect, pixel: DVec2) -> Pos2 {
    rect.min + vec2(pixel.x as f32, pixel.y as f32)
}

/// `slot` names the place on the screen, which keeps its last picture on the graphics card.
pub fn paint(painter: &Painter, rect: Rect, diagram: &Diagram, slot: &str) {
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 4.0, colour(Ink::PAPER));
    for mark in &diagram.marks {
        match mark {
            // A mesh has no soft edge, so polygons that touch leave no seam.
            Mark::Fill { polygons, ink } => {
                let mut mesh = Mesh::default();
                for polygon in polygons {
                    let first = mesh.vertices.len() as u32;
                    for &corner in polygon {
                        mesh.colored_vertex(place(rect, corner), colour(*ink));
                    }
                    for corner in 2..polygon.len() as u32 {
                        mesh.add_triangle(first, first + corner - 1, first + corner);
                    }
                }
                painter.add(mesh);
            }
            Mark::Picture(picture) => {
                let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
                painter.image(
                    texture(&painter, picture, slot),
                    rect,
                    whole,
                    Color32::WHITE,
                );
            }
            Mark::Line {
                points,
                ink,
                dashed,
            } => {
                let points: Vec<Pos2> = points.iter().map(|&at| place(rect, at)).collect();
                let pen = Stroke::new(1.3, colour(*ink));
                if *dashed {
                    painter.extend(Shape::dashed_line(&points, pen, 5.0, 4.0));
                } else {
                    for pair in points.windows(2) {
                        painter.line_segment([pair[0], pair[1]], pen);
                    }
                }
            }
            Mark::Text { at, text, ink } => {
                painter.text(
                    place(rect, *at),
                    Align2::CENTER_CENTER,
                    text,
                    theme::regular(SMALL),
                    colour(*ink),
                );
            }
        }
    }
}

/// The picture that was painted last, on the graphics card.
#[derive(Clone)]
struct Uploaded {
    picture: Arc<RgbaImage>,
    texture: TextureHandle,
}

fn texture(painter: &Painter, picture: &Arc<RgbaImage>, slot: &str) -> TextureId {
    let context = painter.ctx();
    let id = Id::new(("diagram's picture", slot));
    if let Some(last) = context.data(|data| data.get_temp::<Uploaded>(id))
        && Arc::ptr_eq(&last.picture, picture)
    {
        return last.texture.id();
    }
    let size = [picture.width() as usize, picture.height() as usize];
    let image = ColorImage::from_rgba_unmultiplied(size, picture);
    let texture = context.load_texture("diagram", image, TextureOptions::LINEAR);
    let texture_id = texture.id();
    let picture = picture.clone();
    context.data_mut(|data| data.insert_temp(id, Uploaded { picture, texture }));
    texture_id
}
