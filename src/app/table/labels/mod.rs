//! Every word and sign that lies over the table. Features add [`Label`]s in each pass, and one
//! layout places them all, so that none covers a model, a floating panel or another label.

mod content;
pub mod layout;

pub use content::{Chip, Content};
pub use layout::Side;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Context, Order, Painter, Rect, Stroke};
use layout::{Leeway, Request, Room};

use super::area::TableArea;
use super::floors::FloorCut;
use super::overlay::Overlay;
use super::pieces::TablePiece;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme;

/// A label that is further than this from what it names is joined to it by a line. In points.
const NEEDS_A_LEADER: f32 = 8.0;

/// The kinds of label, in the order in which they choose their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    /// It belongs to a piece.
    Tag,
    /// It says what a click would do.
    Callout,
    /// It tells of something that is happening.
    Shout,
    /// It is a measurement or a name that the task in hand needs.
    Reading,
    /// It names part of the map, and is left out where the table is crowded.
    Place,
    /// It is a letter or a number along the edge of a board.
    Coordinate,
}

impl LabelKind {
    fn leeway(self) -> Leeway {
        match self {
            Self::Tag | Self::Callout | Self::Shout | Self::Reading => Leeway::Any,
            Self::Place => Leeway::Little,
            Self::Coordinate => Leeway::None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    pub kind: LabelKind,
    /// What it names, in the window.
    pub anchor: Rect,
    pub side: Side,
    pub content: Content,
}

#[derive(Resource, Default)]
pub struct Labels {
    wanted: Vec<Label>,
    placed: Vec<(Label, Option<Rect>)>,
}

impl Labels {
    pub fn add(&mut self, label: Label) {
        self.wanted.push(label);
    }

    /// The labels of the last pass, each with its place if there was room for it.
    pub fn placed(&self) -> &[(Label, Option<Rect>)] {
        &self.placed
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Labels>()
        .add_systems(Panels, place_and_paint.in_set(UiSet::End));
}

fn place_and_paint(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    cut: Res<FloorCut>,
    overlay: Res<Overlay>,
    pieces: Query<&TablePiece>,
    mut labels: ResMut<Labels>,
) {
    let mut wanted = std::mem::take(&mut labels.wanted);
    wanted.retain(|label| area.rect.intersects(label.anchor));
    wanted.sort_by_key(|label| label.kind);

    let standing = pieces.iter().filter_map(|piece| piece.model());
    let standing = standing.filter(|model| cut.shows(model.at.z.as_inches()));
    let ghosts = overlay.ghosts.iter().map(|ghost| ghost.model);
    let mut taken: Vec<Rect> = standing
        .chain(ghosts)
        .filter_map(|model| area.outline(model))
        .collect();
    taken.extend(floating_panels(ui.ctx()));

    let painter = ui.painter_at(area.rect);
    let mut room = Room::new(area.rect, taken);
    labels.placed.clear();
    for label in wanted {
        let place = room.place(Request {
            anchor: label.anchor,
            size: label.content.size(&painter),
            side: label.side,
            leeway: label.kind.leeway(),
        });
        labels.placed.push((label, place));
    }

    for (label, place) in &labels.placed {
        if let Some(place) = place {
            paint_leader(&painter, label.anchor, *place);
        }
    }
    for (label, place) in &labels.placed {
        if let Some(place) = place {
            label.content.paint(&painter, *place);
        }
    }
}

/// The toolbar, the order of play and anything else that floats over the table.
fn floating_panels(context: &Context) -> Vec<Rect> {
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        layers
            .filter(|layer| layer.order == Order::Middle)
            .filter_map(|layer| memory.area_rect(layer.id))
            .collect()
    })
}

fn paint_leader(painter: &Painter, anchor: Rect, place: Rect) {
    let from = place.clamp(anchor.center());
    if anchor.distance_to_pos(from) < NEEDS_A_LEADER {
        return;
    }
    let to = anchor.clamp(from).lerp(anchor.center(), 0.4);
    painter.line_segment([from, to], Stroke::new(2.5, Color32::from_black_alpha(110)));
    painter.line_segment([from, to], Stroke::new(1.0, theme::TEXT));
}
