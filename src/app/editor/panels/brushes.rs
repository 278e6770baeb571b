//! What a board of hexes can be painted with, and its size.

use bevy_egui::egui::Ui;

use super::edit_by_form;
use crate::app::editor::state::{Editor, Mode};
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{GAP, number};
use crate::content::{Footing, HIGHEST_LEVEL, MOST_HEXES};
use crate::editor::{Brush, Edit};
use crate::geometry::Grid;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let levels = (0..=HIGHEST_LEVEL).map(|level| (Brush::Level(level), format!("Level {level}")));
    let footings = Footing::ALL.map(|(footing, _, name)| (Brush::Footing(footing), name.into()));
    let marks = editor
        .document
        .map_rules()
        .hex_marks
        .iter()
        .map(|mark| (Brush::Mark(Some(mark.letter)), mark.name.into()));
    let marks = marks.chain([(Brush::Mark(None), "No marker".into())]);
    for (heading, brushes) in [
        ("Level", levels.collect::<Vec<_>>()),
        ("Ground", footings.into()),
        ("Markers", marks.collect()),
    ] {
        widgets::caption(ui, heading);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (brush, name) in brushes {
                let in_hand = matches!(editor.mode, Mode::Paint(own, _) if own == brush);
                if toggle(ui, name, in_hand).clicked() {
                    editor.mode = Mode::Paint(brush, Vec::new());
                    editor.refusal = None;
                }
            }
        });
        ui.add_space(GAP);
    }
}

pub fn size(ui: &mut Ui, editor: &mut Editor, grid: Grid) {
    let mut columns = grid.columns;
    let mut rows = grid.rows;
    ui.horizontal(|ui| {
        number::whole(ui, "Columns", &mut columns, 2..=MOST_HEXES, "");
        ui.label("columns ×");
        number::whole(ui, "Rows", &mut rows, 2..=MOST_HEXES, "");
        ui.label("rows");
    });
    ui.label(quiet(
        "Hexes come and go at the north and the east. A half turn fits an even number of rows.",
    ));
    if [columns, rows] != [grid.columns, grid.rows] {
        edit_by_form(ui, editor, Edit::Board(columns, rows));
    }
}
