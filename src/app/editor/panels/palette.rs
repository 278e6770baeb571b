//! What can be added: markers, drawn walls and outlines, the user's terrain and the ready pieces.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Image, Rect, Sense, Stroke, StrokeKind, TextFormat, TextureOptions, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::{EditorPanels, thumbnail};
use crate::app::editor::state::{Drawing, Editor, Mode};
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{self, GAP, glyph, number};
use crate::editor::Stamp;
use crate::geometry::{Length, LengthUnit};

const TILE: Vec2 = vec2(68.0, 84.0);

pub fn show(ui: &mut Ui, panels: &mut EditorPanels, editor: &mut Editor, unit: LengthUnit) {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for (drawing, icon, label) in [
            (Drawing::Wall, glyph::WALL, "Draw a wall"),
            (Drawing::Outline, glyph::POLYGON, "Draw an outline"),
        ] {
            let in_hand = matches!(editor.mode, Mode::Draw(own, _) if own == drawing);
            if toggle(ui, format!("{icon} {label}"), in_hand).clicked() {
                picked = Some(if in_hand {
                    Mode::Select
                } else {
                    Mode::Draw(drawing, Vec::new())
                });
            }
        }
        let kinds = editor.document.map_rules().markers.iter();
        for kind in kinds.filter(|kind| kind.most_on(editor.document.file()) != Some(0)) {
            let stamp = Stamp::marker(kind.kind, kind.name);
            if toggle(ui, &stamp.name, holds(editor, &stamp)).clicked() {
                picked = Some(Mode::Place(stamp));
            }
        }
    });
    if let Mode::Draw(drawing, _) = editor.mode {
        ui.horizontal(|ui| {
            ui.label("Height");
            number::length(ui, "Drawn height", &mut editor.height, 0.05..=60.0, unit);
            if drawing == Drawing::Wall {
                ui.label("Thick");
                number::length(
                    ui,
                    "Drawn thickness",
                    &mut editor.thickness,
                    0.05..=10.0,
                    unit,
                );
            }
        });
    }

    let patches: Vec<Stamp> = editor
        .document
        .map_rules()
        .types
        .iter()
        .filter_map(Stamp::patch)
        .collect();
    let ready = editor.palette.ready.len();
    let ground =
        (!patches.is_empty()).then_some(("Ground", ready + editor.palette.own.len(), &patches));
    let shelves = [
        ("My terrain", ready, &editor.palette.own),
        ("Ready pieces", 0, &editor.palette.ready),
    ];
    for (heading, first, stamps) in ground.into_iter().chain(shelves) {
        ui.add_space(GAP / 2.0);
        widgets::caption(ui, heading);
        if stamps.is_empty() {
            ui.label(quiet("What you import or keep is here."));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for (index, stamp) in (first..).zip(stamps) {
                if tile(ui, panels, index, stamp, holds(editor, stamp), unit) {
                    picked = Some(if holds(editor, stamp) {
                        Mode::Select
                    } else {
                        Mode::Place(stamp.clone())
                    });
                }
            }
        });
    }
    if let Some(mode) = picked {
        editor.mode = mode;
        editor.refusal = None;
    }
}

fn holds(editor: &Editor, stamp: &Stamp) -> bool {
    matches!(&editor.mode, Mode::Place(held) if held.name == stamp.name)
}

/// Shows a stamp's picture and name, and returns whether it was clicked.
fn tile(
    ui: &mut Ui,
    panels: &mut EditorPanels,
    index: usize,
    stamp: &Stamp,
    in_hand: bool,
    unit: LengthUnit,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &stamp.name));
    if ui.is_rect_visible(rect) {
        let fill = if in_hand || response.hovered() {
            theme::HOVERED
        } else {
            theme::RAISED
        };
        ui.painter().rect(
            rect,
            4.0,
            fill,
            Stroke::new(1.0, if in_hand { theme::ACCENT } else { fill }),
            StrokeKind::Inside,
        );
        let draw = || {
            ui.ctx()
                .load_texture(&stamp.name, thumbnail::of(stamp), TextureOptions::LINEAR)
        };
        let texture = panels
            .thumbnails
            .entry((index, stamp.name.clone()))
            .or_insert_with(draw);
        Image::new(&*texture).paint_at(
            ui,
            Rect::from_center_size(rect.center_top() + vec2(0.0, 28.0), Vec2::splat(52.0)),
        );
        let format = TextFormat {
            line_height: Some(13.0),
            ..TextFormat::simple(theme::regular(theme::SMALL), theme::TEXT)
        };
        let mut name = LayoutJob::single_section(stamp.name.clone(), format);
        name.halign = Align::Center;
        name.wrap.max_rows = 2;
        name.wrap.max_width = TILE.x - 2.0;
        let name = ui.painter().layout_job(name);
        ui.painter().galley(
            rect.center_bottom() - vec2(0.0, 16.0 + name.size().y / 2.0),
            name,
            theme::TEXT,
        );
    }
    let size = || {
        stamp.bounds().map(|bounds| {
            bounds
                .size
                .to_array()
                .map(|side| unit.show_to(Length::from_inches(side), 1))
                .join(" × ")
        })
    };
    response
        .on_hover_ui(|ui| {
            ui.label(format!("{}: {}", stamp.name, size().unwrap_or_default()));
        })
        .clicked()
}
