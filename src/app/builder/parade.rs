//! The models of the squad, or of the card that is being edited or read, on a table of their own.

use std::sync::Arc;

use bevy::prelude::*;

use super::state::Builder;
use crate::app::frame::{FrameSet, Screen};
use crate::app::table::TableView;
use crate::app::user::LoadedRules;
use crate::content::{Map, MapFile};
use crate::engine::{PieceId, PieceTemplate, PieceView, Player, View};
use crate::geometry::sight::SightSettings;
use crate::geometry::{DVec2, Facing, LengthUnit, Point};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        put_on_table
            .run_if(in_state(Screen::Builder))
            .in_set(FrameSet::Act),
    );
}

fn put_on_table(
    mut builder: ResMut<Builder>,
    rules: Res<LoadedRules>,
    mut shown: Local<(Vec<PieceTemplate>, bool)>,
    mut table: ResMut<TableView>,
) {
    builder.follow_rule_set(&rules);
    let roster = builder.rulebook(&rules).roster();
    let is_alone = builder.draft.is_some() || builder.squad.units.is_empty();
    let models = match &builder.draft {
        Some(draft) => vec![PieceTemplate {
            name: String::new(),
            ..draft.face(LengthUnit::Inches).model
        }],
        None if is_alone => {
            let read = builder.compared[0].iter();
            read.filter_map(|(faction, name)| roster.find(faction, name))
                .map(|card| card.model.clone())
                .filter(|model| model.figure.is_model())
                .collect()
        }
        None => builder.squad.miniatures(roster),
    };
    let (shown_models, was_alone) = &*shown;
    if (table.shown().is_none() || *shown_models != models || *was_alone != is_alone)
        && let Some(view) = parade(&models, is_alone)
    {
        *table = TableView::of(view);
        *shown = (models, is_alone);
    }
}

/// Models in rows, on a table that just holds them.
fn parade(models: &[PieceTemplate], alone: bool) -> Option<View> {
    let cell = models
        .iter()
        .map(|model| 2.0 * model.body().radius())
        .fold(1.0, f64::max)
        + 0.4;
    let across = if alone {
        1.0
    } else {
        (models.len() as f64 * 1.3).sqrt().ceil().max(2.0)
    };
    let rows = (models.len() as f64 / across).ceil().max(1.0);
    let margin = models
        .iter()
        .map(|model| model.height.as_inches())
        .fold(1.25, f64::max)
        / 2.0;
    let width = (across * cell + 2.0 * margin).min(200.0);
    let depth = (rows * cell + 2.0 * margin).min(200.0);
    let map = Map::new(MapFile::new("Parade", (width, depth), Vec::new())).ok()?;

    let pieces = (0..).zip(models).map(|(index, model)| {
        let [x, y] = [
            f64::from(index) % across,
            (f64::from(index) / across).floor(),
        ]
        .map(|place| margin + (place + 0.5) * cell);
        PieceView {
            colours: Some(Player::One),
            facing: Facing::along(DVec2::NEG_Y).filter(|_| !model.body().is_round()),
            ..PieceView::of(PieceId(index), model, Point::inches(x, y, 0.0))
        }
    });
    Some(View::of_table(
        Arc::new(map),
        pieces.collect(),
        Vec::new(),
        SightSettings::default(),
    ))
}
