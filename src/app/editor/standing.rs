//! Shows where a model can stand on the selected piece.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::InEditor;
use super::state::Editor;
use crate::app::frame::{Awake, FrameSet};
use crate::app::jobs::Background;
use crate::app::notices::report_failure;
use crate::app::table::{Overlay, OverlayLayer, Wash};
use crate::app::theme::widgets::{quiet, toggle};
use crate::app::theme::{self, glyph, number};
use crate::content::Map;
use crate::geometry::{Body, Length, LengthUnit};

#[derive(Resource)]
pub struct StandingRoom {
    is_shown: bool,
    /// The diameter of the model's base.
    base: Length,
    area: Background<Trial, Arc<Wash>>,
}

#[derive(Clone, PartialEq)]
struct Trial {
    map: Arc<Map>,
    piece: usize,
    body: Body,
}

impl Trial {
    fn wash(self) -> Arc<Wash> {
        let area = self.map.terrain.ground(self.body).standing_room(self.piece);
        let mut wash = Wash::default();
        for triangle in &area.triangles {
            wash.fill(triangle, theme::CLEAR.gamma_multiply(0.45));
        }
        wash.borders.push((Arc::new(area.border), theme::CLEAR));
        Arc::new(wash)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(StandingRoom {
        is_shown: false,
        base: Length::inches(1),
        area: Background::default(),
    })
    .add_systems(
        Update,
        (
            follow_selection.in_set(FrameSet::Tools),
            draw.in_set(OverlayLayer::Screen),
        )
            .in_set(InEditor),
    );
}

impl StandingRoom {
    /// The inspector's row for it.
    pub fn show(&mut self, ui: &mut Ui, unit: LengthUnit) {
        ui.horizontal(|ui| {
            let button = toggle(
                ui,
                format!("{} Standing room", glyph::FOOTPRINTS),
                self.is_shown,
            );
            let hint = "Shows where the middle of a base can be, on this piece or under it";
            self.is_shown ^= button.on_hover_text(hint).clicked();
            if self.is_shown {
                ui.label("Base");
                number::length(ui, "The base that stands", &mut self.base, 0.1..=12.0, unit);
            }
        });
        if self
            .area
            .answer()
            .is_some_and(|wash| wash.triangles.is_empty())
        {
            ui.label(quiet("There is no room for this base."));
        }
    }
}

fn follow_selection(
    editor: Res<Editor>,
    mut room: ResMut<StandingRoom>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let map = editor.document.map();
    let is_wanted = room.is_shown && editor.importing.is_none() && !editor.is_dragging();
    let trial = match *editor.document.selection() {
        [piece] if is_wanted && piece < map.file.terrain.len() => Some(Trial {
            map: map.clone(),
            piece,
            body: Body::round(room.base, Body::STANDARD.height),
        }),
        _ => None,
    };
    room.area.ask(trial, Trial::wash);
    report_failure(
        &mut commands,
        room.area.check("Finding where a model can stand"),
    );
    if room.area.is_busy() {
        awake.poll();
    }
}

fn draw(room: Res<StandingRoom>, mut overlay: ResMut<Overlay>) {
    if let Some(wash) = room.area.answer() {
        overlay.wash(wash);
    }
}
