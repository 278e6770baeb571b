//! A photo with rings on it that are dragged to mark points.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Image, Pos2, Rect, Response, Sense, Shape, Stroke, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{SMALL, TEXT, VEIL, bold};
use crate::geometry::DVec2;
use crate::import::Photo;

const RING: f32 = 11.0;

/// A photo on the screen. Its points are shares of its width and its height.
pub struct MarkedPhoto {
    pub response: Response,
    texture: TextureHandle,
}

impl MarkedPhoto {
    /// Shows a photo as large as fits in `room`. `texture` keeps it from one frame to the next.
    pub fn show(
        ui: &mut Ui,
        photo: &Photo,
        texture: &mut Option<TextureHandle>,
        room: Vec2,
    ) -> Self {
        let load = || {
            let image = ColorImage::from_rgb(photo.size(), photo.pixels());
            ui.ctx()
                .load_texture("photo", image, TextureOptions::LINEAR)
        };
        let texture = texture.get_or_insert_with(load).clone();
        let border = Vec2::splat(2.0 * RING);
        let size = texture.size_vec2() * ((room - border) / texture.size_vec2()).min_elem();
        let (outer, _) = ui.allocate_exact_size(size + border, Sense::hover());
        let response = ui.interact(outer.shrink(RING), ui.id().with("photo"), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The photo"));
        Image::new(&texture).paint_at(ui, response.rect);
        Self { response, texture }
    }

    fn place(&self, share: DVec2) -> Pos2 {
        let rect = self.response.rect;
        rect.lerp_inside(vec2(share.x as f32, share.y as f32))
    }

    fn share(&self, place: Pos2) -> DVec2 {
        let rect = self.response.rect;
        let share = (rect.clamp(place) - rect.min) / rect.size();
        DVec2::new(share.x.into(), share.y.into())
    }

    pub fn clicked_at(&self) -> Option<DVec2> {
        let place = self.response.interact_pointer_pos();
        place
            .filter(|_| self.response.clicked())
            .map(|at| self.share(at))
    }

    pub fn outline(&self, ui: &Ui, corners: impl IntoIterator<Item = DVec2>, colour: Color32) {
        let places = corners.into_iter().map(|corner| self.place(corner));
        let line = Shape::closed_line(places.collect(), Stroke::new(1.5, colour));
        ui.painter().add(line);
    }

    /// A ring with its name beside it, which moves `share` when it is dragged.
    pub fn ring(&self, ui: &Ui, name: &str, share: &mut DVec2, colour: Color32) {
        self.handle(ui, name, share, RING, colour);
        let at = self.place(*share);
        let painter = ui.painter();
        let label = painter.layout_no_wrap(name.into(), bold(SMALL), TEXT);
        let above = if share.y > 0.1 { -1.0 } else { 1.0 };
        let tag =
            Align2::CENTER_CENTER.anchor_size(at + vec2(0.0, above * 2.4 * RING), label.size());
        let rect = self.response.rect;
        let overhang = (rect.left() - tag.left()).max(0.0) + (rect.right() - tag.right()).min(0.0);
        let tag = tag.translate(vec2(overhang, 0.0));
        painter.rect_filled(tag.expand(3.0), 4.0, VEIL);
        painter.galley(tag.min, label, TEXT);
    }

    /// A ring of any size, with no name on show.
    pub fn handle(&self, ui: &Ui, name: &str, share: &mut DVec2, radius: f32, colour: Color32) {
        let grip = Rect::from_center_size(self.place(*share), Vec2::splat(2.4 * radius));
        let ring = ui.interact(grip, ui.id().with(name), Sense::DRAG);
        ring.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        if let Some(pointer) = ring.interact_pointer_pos().filter(|_| ring.dragged()) {
            *share = self.share(pointer);
            self.magnify(ui, *share);
        }
        let at = self.place(*share);
        ui.painter()
            .circle_stroke(at, radius, Stroke::new(2.5, colour));
        ui.painter().circle_filled(at, 1.5, colour);
    }

    /// Shows what is around a point four times as large, in the corner that is furthest from it.
    fn magnify(&self, ui: &Ui, share: DVec2) {
        const SIDE: f32 = 120.0;
        let rect = self.response.rect;
        let far = |share: f64| f32::from(share < 0.5);
        let corner =
            rect.min + (rect.size() - Vec2::splat(SIDE)) * vec2(far(share.x), far(share.y));
        let glass = Rect::from_min_size(corner, Vec2::splat(SIDE));
        let middle = Pos2::new(share.x as f32, share.y as f32);
        let part = Rect::from_center_size(middle, Vec2::splat(SIDE / 4.0) / rect.size());
        let painter = ui.painter();
        painter.image(self.texture.id(), glass, part, Color32::WHITE);
        painter.circle_stroke(glass.center(), 4.0, Stroke::new(1.5, TEXT));
    }
}
