//! Everything on the map, as a list.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ScrollArea, Sense, Ui, vec2};

use crate::app::editor::state::Editor;
use crate::app::table::CameraMove;
use crate::app::theme::glyph;
use crate::app::theme::widgets::quiet;
use crate::editor::Thing;
use crate::geometry::Point;

const ROW: f32 = 20.0;

pub fn show(ui: &mut Ui, scroll: ScrollArea, editor: &mut Editor, commands: &mut Commands) {
    let map = editor.document.map().clone();
    let count = map.file.terrain.len() + map.file.zones.len() + map.file.markers.len();
    ui.spacing_mut().item_spacing.y = 0.0;
    scroll.show_rows(ui, ROW, count, |ui, rows| {
        for (index, thing) in rows.filter_map(|index| Some((index, Thing::of(&map.file, index)?))) {
            let (name, aside) = match &thing {
                // Its number is the one on the printed card.
                Thing::Piece(piece) => (
                    format!(
                        "{}  {}{}",
                        index + 1,
                        piece.name,
                        if piece.locked { glyph::LOCK } else { "" }
                    ),
                    piece.group.as_str(),
                ),
                Thing::Zone(zone) => (zone.name.clone(), "zone"),
                Thing::Marker(marker) => {
                    let kind = editor
                        .document
                        .map_rules()
                        .markers
                        .iter()
                        .find(|kind| kind.kind == marker.kind);
                    (
                        kind.map_or(marker.kind.as_str(), |kind| kind.name)
                            .to_owned(),
                        marker.zone.as_deref().unwrap_or_default(),
                    )
                }
            };
            let row = Button::selectable(editor.document.selection().contains(&index), name)
                .right_text(quiet(aside));
            let row = ui.add(
                row.truncate()
                    .sense(Sense::CLICK)
                    .min_size(vec2(ui.available_width(), ROW)),
            );
            if row.clicked() {
                editor.pick(
                    vec![index],
                    ui.input(|input| input.modifiers.shift || input.modifiers.command),
                );
            }
            if row.double_clicked() {
                commands.write_message(CameraMove::Focus(Point::near(
                    thing.bounds(map.file.units).foot,
                )));
            }
        }
    });
}
