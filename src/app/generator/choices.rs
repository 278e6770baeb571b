//! The table's size, symmetry, density and scenery.

use bevy_egui::egui::{Align, Layout, Ui, vec2};

use super::state::TableGenerator;
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{GAP, glyph, number};
use crate::content::Scenery;
use crate::engine::counted;
use crate::generator::{Density, LONGEST_SIDE, Pairing};
use crate::geometry::{DVec2, Length, LengthUnit};

const LABEL_WIDTH: f32 = 72.0;

pub fn show(ui: &mut Ui, generator: &mut TableGenerator, unit: LengthUnit) {
    ui.spacing_mut().item_spacing.y = GAP / 2.0;
    let TableGenerator { request, rules, .. } = generator;
    if rules.most_players > 2 {
        row(ui, "Players", |ui| {
            let counts = (2..=rules.most_players).map(|count| (count, count.to_string()));
            if let Some(players) = widgets::one_of(ui, &request.players, counts) {
                request.seat(players, rules);
            }
        });
    }
    row(ui, "Table", |ui| {
        let tables = rules.tables.iter();
        let tables = tables.map(|&(name, sides)| (in_lengths(sides.into()), name));
        if let Some(sides) = widgets::one_of(ui, &in_lengths(request.size), tables) {
            request.size = sides.map(Length::as_inches).into();
        }
    });
    row(ui, "", |ui| {
        let smallest = rules.furnishing.map_or([1.0; 2], |own| own.smallest);
        for (axis, label) in ["Table width", "Table length"].into_iter().enumerate() {
            let mut side = Length::from_inches(request.size[axis]);
            let before = side;
            ui.label(quiet(["Width", "Length"][axis]));
            number::length(ui, label, &mut side, smallest[axis]..=LONGEST_SIDE, unit);
            if side != before {
                request.size[axis] = side.as_inches();
            }
        }
    });
    let pairings = [
        (Pairing::HalfTurn, "Half turn"),
        (Pairing::Mirror, "Mirror"),
        (Pairing::None, "No symmetry"),
    ];
    pick(ui, "Symmetry", &mut request.pairing, pairings);
    let densities = [
        (Density::Sparse, "Sparse"),
        (Density::Normal, "Normal"),
        (Density::Dense, "Dense"),
    ];
    pick(ui, "Density", &mut request.density, densities);
    let sceneries = [
        (Some(Scenery::Industrial), "Industrial"),
        (Some(Scenery::Desert), "Desert"),
        (Some(Scenery::Frozen), "Frozen"),
    ];
    pick(ui, "Scenery", &mut request.scenery, sceneries);

    let locked = match request.fixed.len() {
        _ if generator.source.board.is_some() => return,
        0 => "Lock a piece in the editor, and it stays put.".into(),
        count => format!(
            "{} put.",
            counted(count, "locked piece stays", "locked pieces stay")
        ),
    };
    ui.label(quiet(format!("{}  {locked}", glyph::LOCK_SIMPLE)));
}

fn in_lengths(size: DVec2) -> [Length; 2] {
    size.to_array().map(Length::from_inches)
}

fn pick<T: PartialEq>(ui: &mut Ui, label: &str, value: &mut T, choices: [(T, &str); 3]) {
    row(ui, label, |ui| {
        if let Some(picked) = widgets::one_of(ui, value, choices) {
            *value = picked;
        }
    });
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::row(ui, |ui| {
        let size = vec2(LABEL_WIDTH, widgets::ROW);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(label);
        });
        contents(ui);
    });
}
