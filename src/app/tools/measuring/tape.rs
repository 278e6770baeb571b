//! The tape measure: point to point or base to base, straight or bent. On hexes it counts them.

use bevy::prelude::*;

use crate::app::frame::{FrameSet, OnLeavingAnyScreen, reset};
use crate::app::table::{Overlay, OverlayLayer, Pointer, TablePointer, TableView};
use crate::app::theme;
use crate::app::tools::{Anchor, Tool, ToolClick, ToolInHand};
use crate::app::user::UserSettings;
use crate::engine::{View, counted};
use crate::geometry::{Body, DVec3, Hex, Length, LengthUnit, Model, Point};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tape>()
        .add_systems(OnLeavingAnyScreen, reset::<Tape>)
        .add_systems(
            Update,
            (
                follow_clicks.in_set(FrameSet::Tools),
                draw.in_set(OverlayLayer::Measures),
            ),
        );
}

fn follow_clicks(
    mut clicks: MessageReader<ToolClick>,
    in_hand: Res<ToolInHand>,
    mut tape: ResMut<Tape>,
) {
    if in_hand.is_changed() {
        tape.clear();
    }
    for click in clicks.read().filter(|_| in_hand.is(Tool::Tape)) {
        tape.click(click.pointer, click.shift);
    }
}

fn draw(
    tape: Res<Tape>,
    in_hand: Res<ToolInHand>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    settings: Res<UserSettings>,
    mut overlay: ResMut<Overlay>,
) {
    if let Some(view) = table.shown().filter(|_| in_hand.is(Tool::Tape)) {
        tape.draw(&mut overlay, view, pointer.live(), table.unit(&settings));
    }
}

#[derive(Resource, Default)]
pub struct Tape {
    anchors: Vec<Anchor>,
    /// Whether the tape has its end, or still follows the pointer.
    finished: bool,
}

impl Tape {
    /// Returns false if there was nothing to clear.
    pub(super) fn clear(&mut self) -> bool {
        !std::mem::take(self).anchors.is_empty()
    }

    /// With `bend`, the tape goes on from this click.
    fn click(&mut self, pointer: Pointer, bend: bool) {
        let Some(anchor) = Anchor::under(pointer) else {
            return;
        };
        if self.finished && !bend {
            self.anchors.clear();
        }
        self.anchors.push(anchor);
        self.finished = self.anchors.len() > 1 && !bend;
    }

    fn models(&self, view: &View, pointer: Pointer) -> Vec<Model> {
        let loose = Anchor::under(pointer).filter(|_| !self.finished);
        let models = self
            .anchors
            .iter()
            .copied()
            .chain(loose)
            .filter_map(|anchor| anchor.model(view));
        let Some(grid) = view.grid else {
            return models.collect();
        };
        let middle = |model: Model| {
            let hex = grid.hex_at(model.at.plan())?;
            let height = view
                .map
                .board
                .as_ref()
                .map_or(model.at.z.as_inches(), |board| board.height(hex));
            Some(Body::POINT.at(Point::near(grid.centre(hex).extend(height))))
        };
        models.filter_map(middle).collect()
    }

    /// The whole length, with its level and height parts or the length of each leg.
    pub fn reading(&self, view: &View, pointer: Pointer, unit: LengthUnit) -> Option<String> {
        match self.models(view, pointer)[..] {
            [] | [_] => None,
            ref models if let Some(grid) = view.grid => {
                let hexes: Vec<Hex> = models
                    .iter()
                    .filter_map(|model| grid.hex_at(model.at.plan()))
                    .collect();
                let count: u32 = hexes.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                Some(format!(
                    "{}, {} to {}",
                    counted(count, "hex", "hexes"),
                    hexes.first()?,
                    hexes.last()?
                ))
            }
            [from, to] => {
                Some(unit.show_measured(from.distance(to)) + &from.parts_in_words(to, unit))
            }
            ref models => {
                let legs: Vec<Length> = models
                    .windows(2)
                    .map(|pair| pair[0].distance(pair[1]))
                    .collect();
                let each: Vec<String> = legs.iter().map(|&leg| unit.show_to(leg, 2)).collect();
                let total = legs.iter().fold(Length::ZERO, |sum, &leg| sum + leg);
                Some(format!(
                    "{} ({})",
                    unit.show_measured(total),
                    each.join(" + ")
                ))
            }
        }
    }

    /// The two ends of each leg.
    pub fn legs(&self, view: &View, pointer: Pointer) -> Vec<(DVec3, DVec3)> {
        let models = self.models(view, pointer);
        let pairs = models.windows(2);
        pairs.map(|pair| pair[0].closest_points(pair[1])).collect()
    }

    fn draw(&self, overlay: &mut Overlay, view: &View, pointer: Pointer, unit: LengthUnit) {
        let models = self.models(view, pointer);
        for &model in &models {
            overlay.halo(model, 0.08, theme::POINTS);
        }
        let legs = self.legs(view, pointer);
        for &(from, to) in &legs {
            overlay.stroke([from, to], theme::POINTS, false);
            overlay
                .dots
                .extend([from, to].map(|end| (end, theme::POINTS)));
            if (from.z - to.z).abs() > 0.05 && view.grid.is_none() {
                let corner = if from.z < to.z {
                    to.with_z(from.z)
                } else {
                    from.with_z(to.z)
                };
                overlay.stroke([from, corner, to], theme::TEXT, true);
            }
        }
        if let Some(((from, to), reading)) = legs.last().zip(self.reading(view, pointer, unit)) {
            overlay.label(from.midpoint(*to), reading, theme::POINTS);
        }
    }
}
