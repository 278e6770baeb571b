//! The widgets that lessons and tours share.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Color32, Context, Id, LayerId, Order, PanelState, Rect, Sense, StrokeKind, TextFormat, Ui,
    pos2, vec2,
};

use crate::app::theme::{self, BODY};

/// The colour of whatever a lesson or a tour asks for or points at.
pub const POINTER: Color32 = theme::POINTS;

/// Adds a text in which the words between asterisks are bold.
pub fn append_stressed(job: &mut LayoutJob, text: &str, colour: Color32) {
    let fonts = [theme::regular(BODY), theme::bold(BODY)];
    for (run, font) in text.split('*').zip(fonts.iter().cycle()) {
        job.append(run, 0.0, TextFormat::simple(font.clone(), colour));
    }
}

/// A row of dots, of which the first `done` are filled and the next is ringed.
pub fn progress_dots(ui: &mut Ui, done: usize, count: usize) {
    const PITCH: f32 = 12.0;
    let (rect, _) = ui.allocate_exact_size(vec2(PITCH * count as f32, PITCH), Sense::hover());
    for index in 0..count {
        let centre = pos2(rect.left() + PITCH * (index as f32 + 0.5), rect.center().y);
        let fill = if index < done {
            POINTER
        } else {
            theme::HOVERED
        };
        ui.painter().circle_filled(centre, 3.5, fill);
        if index == done {
            ui.painter().circle_stroke(centre, 3.5, (1.5, POINTER));
        }
    }
}

/// Where the panel of this name was last laid out.
pub fn panel_rect(context: &Context, name: &str) -> Option<Rect> {
    PanelState::load(context, Id::new(name)).map(|panel| panel.outer_rect)
}

/// Where the floating thing of this name is, if it is showing.
pub fn floating_rect(context: &Context, name: &str) -> Option<Rect> {
    let layer = LayerId::new(Order::Middle, Id::new(name));
    context.memory(|memory| {
        let is_showing = memory.areas().visible_last_frame(&layer);
        memory.area_rect(layer.id).filter(|_| is_showing)
    })
}

/// Draws a glowing frame just inside a part of the window. It takes no input.
pub fn spotlight(context: &Context, rect: Rect) {
    let painter = context.layer_painter(LayerId::new(Order::Middle, Id::new("spotlight")));
    for (width, opacity) in [(6.0, 0.1), (4.0, 0.15), (2.0, 1.0)] {
        let stroke = (width, POINTER.gamma_multiply(opacity));
        painter.rect_stroke(rect, 4.0, stroke, StrokeKind::Inside);
    }
}
