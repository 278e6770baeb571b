//! What the editor draws over the table.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::state::{Editor, Mode};
use crate::app::table::{Glow, Overlay, Trace, Wash};
use crate::app::theme;
use crate::content::Symmetry;
use crate::editor::{Bounds, Stamp, Thing, image_of};
use crate::engine::Tone;
use crate::geometry::{DVec2, DVec3, Length, LengthUnit};

/// With more things selected than this, only the box around them all is drawn.
const MOST_BOXES: usize = 40;

impl Editor {
    pub(super) fn draw(&self, overlay: &mut Overlay, unit: LengthUnit) {
        if self.importing.is_some() {
            return;
        }
        let file = self.document.file();
        if self.view.grid.is_none() {
            overlay.compass(&self.view);
            self.grid(overlay, unit);
        }
        for (number, remark) in (1..=9).zip(&self.review.remarks) {
            overlay.label(
                remark.at.vec(),
                format!("{} {number}", theme::glyph::WARNING),
                theme::ink(Tone::Bad),
            );
        }
        let selected: Vec<Bounds> = self
            .document
            .selected()
            .iter()
            .map(|thing| thing.bounds(file.units))
            .collect();
        let boxes = if selected.len() > MOST_BOXES {
            Bounds::around(&selected).into_iter().collect()
        } else {
            selected
        };
        for bounds in boxes {
            cage(overlay, bounds, theme::ACCENT);
        }

        let Some(hit) = self.hit.filter(|_| self.drag.is_none()) else {
            return;
        };
        match &self.mode {
            Mode::Select => {
                let hovered = hit
                    .thing
                    .filter(|thing| !self.document.selection().contains(thing));
                let hovered = hovered
                    .and_then(|index| Thing::of(file, index))
                    .filter(|thing| !matches!(thing, Thing::Zone(_)));
                if let Some(thing) = hovered {
                    cage(overlay, thing.bounds(file.units), theme::QUIET);
                }
            }
            Mode::Paint(..) => {
                let (Some(hex), Some(board)) = (self.hex(), &self.view.map.board) else {
                    return;
                };
                overlay.trace(&board.rim(hex, 0.95), theme::ACCENT, true);
                overlay.label(board.point(hex).vec(), hex.to_string(), theme::ACCENT);
                if let Some(twin) = image_of(&self.view.map, hex) {
                    overlay.trace(&board.rim(twin, 0.95), theme::REACH, false);
                }
            }
            Mode::Pierce(kind) => {
                if let Ok(piercing) = self.piercing(*kind, hit) {
                    overlay.trace(&piercing.corners, theme::POINTS, true);
                }
            }
            Mode::Place(stamp) => ghost(overlay, stamp, self.landing(stamp, hit)),
            Mode::Draw(_, points) => {
                let next = self.next_point(hit);
                let line: Vec<DVec3> = points
                    .iter()
                    .chain([&next])
                    .map(|point| point.extend(0.0))
                    .collect();
                overlay
                    .dots
                    .extend(line.iter().map(|&point| (point, theme::ACCENT)));
                overlay.stroke(line, theme::ACCENT, false);
                if let Some(stamp) = self.drawn(Some(next)) {
                    ghost(overlay, &stamp, DVec3::ZERO);
                }
                if let Some(last) = points.last() {
                    overlay.label(
                        last.midpoint(next).extend(0.0),
                        unit.show_to(Length::from_inches(last.distance(next)), 2),
                        theme::TEXT,
                    );
                }
            }
        }
    }

    fn grid(&self, overlay: &mut Overlay, unit: LengthUnit) {
        let size = self.view.map.terrain.size();
        let step = unit.inches() * if unit == LengthUnit::Inches { 1.0 } else { 5.0 };
        let line = |axis: usize, along: f64| {
            [0.0, 1.0].map(|share| {
                (DVec2::AXES[axis] * along + DVec2::AXES[1 - axis] * size * share).extend(0.0)
            })
        };
        let lines = (0..2).flat_map(|axis| {
            (1..(size[axis] / step).ceil() as u32)
                .map(move |index| line(axis, f64::from(index) * step))
        });
        overlay.traces.push(Trace {
            segments: Arc::new(lines.collect()),
            colour: theme::TEXT.gamma_multiply(0.07),
            bold: false,
        });
        let axes = match self.document.file().symmetry {
            Symmetry::Off => 0..0,
            Symmetry::EastWest => 0..1,
            Symmetry::NorthSouth => 1..2,
            Symmetry::HalfTurn => 0..2,
        };
        let segments = Arc::new(axes.map(|axis| line(axis, size[axis] / 2.0)).collect());
        overlay.traces.push(Trace {
            segments,
            colour: theme::REACH.gamma_multiply(0.5),
            bold: false,
        });
    }
}

fn cage(overlay: &mut Overlay, bounds: Bounds, colour: Color32) {
    let [foot, top] = [0.0, 1.0].map(|up| bounds.corners(up));
    overlay.trace(&foot, colour, true);
    overlay.trace(&top, colour, true);
    overlay.traces.push(Trace {
        segments: Arc::new(foot.into_iter().zip(top).map(Into::into).collect()),
        colour,
        bold: true,
    });
}

fn ghost(overlay: &mut Overlay, stamp: &Stamp, at: DVec3) {
    let mut wash = Wash::default();
    for thing in stamp.placed(at) {
        let mesh = thing
            .piece()
            .and_then(|piece| piece.shape.placed_mesh(piece.placement(stamp.unit, 0)));
        if let Some(mesh) = mesh {
            let colour = theme::ACCENT.gamma_multiply(0.2);
            overlay.glows.push(Glow { mesh, colour });
            continue;
        }
        let solids = thing.solids(stamp.unit);
        let faces = solids.iter().flat_map(|solid| solid.faces());
        for (corners, normal) in faces.filter(|(_, normal)| normal.z > -0.5) {
            let strength = 0.2 + 0.2 * normal.z as f32;
            wash.fill(&corners, theme::ACCENT.gamma_multiply(strength));
        }
    }
    overlay.wash(&Arc::new(wash));
}
