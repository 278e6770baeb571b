//! The form for a dispute on a map: the map, what is dropped on it, and where each model stands.

use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::field;
use crate::app::shell::{Dropping, Lab};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{GAP, glyph};
use crate::dispute::{Party, Setting};
use crate::engine::Rulebook;
use crate::geometry::sight::standing_spots;
use crate::geometry::{DVec2, Length, Point, Terrain, Unit};

/// Opens a map, with a model on open ground towards each end of it.
pub fn open(lab: &mut Lab, book: &dyn Rulebook, name: &str) {
    let Ok(map) = book.map(name) else { return };
    for (party, along) in lab.dispute.parties.iter_mut().zip([0.3, 0.7]) {
        let wish = (map.terrain.size() * DVec2::new(0.5, along)).extend(0.0);
        let spots = standing_spots(&map.terrain, party.model().body, Length::from_inches(0.5)).unwrap_or_default();
        party.at = spots
            .into_iter()
            .min_by(|a, b| a.vec().distance(wish).total_cmp(&b.vec().distance(wish)))
            .unwrap_or(Point::near(wish));
    }
    lab.dispute.setting = Setting::Table { map, blocks: Vec::new(), smoke: Vec::new() };
}

pub fn table(ui: &mut Ui, lab: &mut Lab, book: &dyn Rulebook, unit: Unit) {
    let Setting::Table { map, blocks, smoke } = &mut lab.dispute.setting else { return };
    let mut chosen = None;
    ComboBox::from_id_salt("lab map").width(ui.available_width()).selected_text(&map.file.name).show_ui(ui, |ui| {
        chosen = lab
            .maps
            .iter()
            .filter(|name| ui.selectable_label(**name == map.file.name, *name).clicked())
            .last()
            .cloned();
    });
    ui.horizontal(|ui| {
        for (what, icon, label) in
            [(Dropping::Block, glyph::CUBE, "Drop a block"), (Dropping::Smoke, glyph::CLOUD, "Drop smoke")]
        {
            if widgets::toggle(ui, format!("{icon} {label}"), lab.dropping == Some(what)).clicked() {
                lab.dropping = Some(what).filter(|_| lab.dropping != Some(what));
            }
        }
    });
    ui.label(quiet(if lab.dropping.is_some() {
        "Click the table where it goes."
    } else {
        "Drag a model, or type where it stands."
    }));

    let size = map.terrain.size();
    let heading = |ui: &mut Ui, name: String, at: &mut Point| {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            widgets::caption(ui, &name);
            ui.label("at").on_hover_text("From the west edge and from the south edge to its middle");
            widgets::length(ui, &format!("{name} from the west"), &mut at.x, 0.0..=size.x, unit);
            widgets::length(ui, &format!("{name} from the south"), &mut at.y, 0.0..=size.y, unit);
            !widgets::toggle(ui, glyph::TRASH, false).on_hover_text("Take it away").clicked()
        });
        row.inner
    };
    let mut numbers = 1..;
    blocks.retain_mut(|block| {
        let name = format!("Block {}", numbers.next().unwrap_or(0));
        let kept = heading(ui, name.clone(), &mut block.at);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            for (side, value) in ["width", "depth", "height"].into_iter().zip(&mut block.size) {
                widgets::length(ui, &format!("{name} {side}"), value, 0.05..=60.0, unit)
                    .on_hover_text(format!("Its {side}"));
            }
            ui.add(DragValue::new(&mut block.turn).range(-180.0..=180.0).suffix("°")).on_hover_text("Its turn");
        });
        kept
    });
    let mut numbers = 1..;
    smoke.retain_mut(|smoke| heading(ui, format!("Smoke {}", numbers.next().unwrap_or(0)), &mut smoke.at));
    if let Some(name) = chosen {
        open(lab, book, &name);
    }
}

/// From two of the table's edges to the nearest edge of the base, as a tape would go, and the floor.
pub fn position(ui: &mut Ui, party: &mut Party, terrain: &Terrain, unit: Unit) {
    let (before, radius) = (party.at, Length::from_inches(party.model().body.radius()));
    let axes = [
        (["West", "East"], &mut party.at.x, terrain.size().x),
        (["South", "North"], &mut party.at.y, terrain.size().y),
    ];
    for (edges, centre, side) in axes {
        ui.horizontal(|ui| {
            let id = ui.id().with(edges);
            let far = ui.data(|data| data.get_temp(id)).unwrap_or(false);
            let far = widgets::one_of(ui, &far, [false, true].into_iter().zip(edges)).unwrap_or(far);
            ui.data_mut(|data| data.insert_temp(id, far));
            // The same sum turns a centre into a distance from the far edge, and back.
            let flip = |length: Length| if far { Length::from_inches(side) - length } else { length };
            let mut gap = flip(*centre) - radius;
            if field(ui, "edge to base", &mut gap, -10.0..=side + 10.0, unit).changed() {
                *centre = flip(gap + radius);
            }
        });
    }
    let ground = terrain.ground(party.model().body);
    if party.at != before {
        party.at = ground.nearest_floor(party.at.vec()).unwrap_or(party.at);
    }
    ui.horizontal_wrapped(|ui| {
        ui.label("Floor");
        let floors = ground
            .floors(party.at.plan())
            .map(|at| (at.z, if at.z == Length::ZERO { "Table".into() } else { unit.show_to(at.z, 2) }));
        party.at.z = widgets::one_of(ui, &party.at.z, floors).unwrap_or(party.at.z);
    });
}
