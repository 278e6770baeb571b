//! The panel's pictures of a ruling: the shooter's view, and the cross-section or the plan.

use std::sync::Arc;

use bevy_egui::egui::{Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::diagram;
use super::tool::SightTool;
use crate::app::table::Pointer;
use crate::app::theme;
use crate::dispute::{Diagram, EyeView, Ruling, plan, section};
use crate::geometry::{DVec2, DVec3, LengthUnit};

const VIEW: DVec2 = DVec2::new(304.0, 190.0);
const INSET: DVec2 = DVec2::new(88.0, 88.0);
const BELOW: DVec2 = DVec2::new(304.0, 160.0);

/// A ruling to be drawn. Two are equal only if they share the very same ruling.
#[derive(Clone)]
pub struct Sitting {
    pub ruling: Arc<Ruling>,
    pub unit: LengthUnit,
}

impl PartialEq for Sitting {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ruling, &other.ruling) && self.unit == other.unit
    }
}

pub struct Pictures {
    view: EyeView,
    from_the_eye: Diagram,
    /// A sliver, and how many times it is magnified.
    magnified: Option<(Diagram, f64)>,
    below: Diagram,
    is_from_above: bool,
}

impl Sitting {
    pub fn draw(self) -> Arc<Pictures> {
        let ruling = &*self.ruling;
        let view = EyeView::new(ruling, VIEW);
        let mut from_the_eye = view.diagram(ruling);
        let magnified = view.magnified(ruling, INSET).map(|magnified| {
            view.mark(magnified, &mut from_the_eye);
            (magnified.view.diagram(ruling), magnified.times)
        });
        let is_from_above = ruling.is_from_above();
        Arc::new(Pictures {
            view,
            from_the_eye,
            magnified,
            below: if is_from_above {
                plan(ruling, BELOW)
            } else {
                section(ruling, BELOW, self.unit)
            },
            is_from_above,
        })
    }
}

/// Shows the latest pictures. Returns where the mouse aims the laser.
pub fn show(ui: &mut Ui, tool: &SightTool, ruling: &Ruling, pointer: Pointer) -> Option<DVec3> {
    let points = |size: DVec2| Vec2::from(size.as_vec2().to_array());
    let (rect, response) = ui.allocate_exact_size(points(VIEW), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Shooter's view"));
    let (below, _) = ui.allocate_exact_size(points(BELOW), Sense::hover());
    let pictures = tool.pictures()?;
    diagram::paint(ui.painter(), rect, &pictures.from_the_eye, "from the eye");
    diagram::paint(ui.painter(), below, &pictures.below, "below");
    let words = if pictures.is_from_above {
        "What an eye would see. This rule looks from above."
    } else {
        "From the eye: green is seen. Point to aim the laser."
    };
    caption(ui, rect, words);
    if let Some((closer, times)) = &pictures.magnified {
        let inset = Rect::from_min_max(rect.max - points(INSET), rect.max);
        diagram::paint(ui.painter(), inset, closer, "magnified");
        caption(ui, inset, &format!("×{times}"));
        ui.painter()
            .rect_stroke(inset, 0.0, (1.0, theme::TEXT), StrokeKind::Inside);
    }

    let beam = tool.beam(pointer);
    if let Some(pixel) = beam.and_then(|(end, ..)| pictures.view.pixel(end - ruling.studies[0].eye))
    {
        let at = diagram::place(rect, pixel);
        ui.painter_at(rect)
            .circle(at, 3.5, theme::LASER, (1.0, theme::TEXT));
    }
    let pixel = response.hover_pos()? - rect.min;
    Some(
        pictures
            .view
            .direction(DVec2::new(pixel.x.into(), pixel.y.into())),
    )
}

/// Words in a picture's top left corner.
fn caption(ui: &Ui, picture: Rect, words: &str) {
    let padding = vec2(4.0, 3.0);
    let painter = ui.painter_at(picture);
    let text = painter.layout_no_wrap(words.into(), theme::regular(theme::SMALL), theme::QUIET);
    let ground = Rect::from_min_size(picture.min, text.size() + 2.0 * padding);
    painter.rect_filled(ground, 0.0, theme::VEIL);
    painter.galley(picture.min + padding, text, theme::QUIET);
}
