//! The form for a dispute on a map: the map, what is dropped on it, and where each model stands.

use bevy_egui::egui::{ComboBox, Ui};

use super::panels::field;
use super::state::{Dropping, Lab};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{GAP, base_field, glyph, number};
use crate::content::Kind;
use crate::dispute::{Party, Setting};
use crate::engine::View;
use crate::geometry::{Length, LengthUnit, Point, Rim};
use crate::rules::Rulebooks;

pub fn table(ui: &mut Ui, lab: &mut Lab, rulebooks: &Rulebooks, unit: LengthUnit) {
    let Setting::Table {
        map,
        blocks,
        smoke,
        others,
    } = &mut lab.dispute.setting
    else {
        return;
    };
    let mut chosen = None;
    let list = ComboBox::from_id_salt("lab map")
        .width(ui.available_width())
        .height(560.0);
    let list = list.selected_text(&map.file.name).show_ui(ui, |ui| {
        for rulebook in rulebooks.all() {
            widgets::caption(ui, rulebook.title());
            for listing in rulebook.list(Kind::Map, None) {
                if ui
                    .selectable_label(listing.name == map.file.name, &listing.name)
                    .clicked()
                    && listing.name != map.file.name
                {
                    chosen = Some(rulebook.map(&listing.name));
                }
            }
        }
    });
    widgets::describe(&list.response, "Map");
    let offers = [
        (
            Dropping::Block,
            glyph::CUBE,
            "Drop a block",
            map.board.is_none(),
        ),
        (
            Dropping::Smoke,
            glyph::CLOUD,
            "Drop smoke",
            lab.smoke_diameter.is_some(),
        ),
        (Dropping::Model, glyph::PERSON, "Drop a model", true),
        (
            Dropping::AreaMark,
            glyph::TREE,
            "Mark an area",
            map.board.is_none(),
        ),
    ];
    ui.horizontal_wrapped(|ui| {
        for (what, icon, label, is_offered) in offers {
            if is_offered
                && widgets::toggle(ui, format!("{icon} {label}"), lab.dropping == Some(what))
                    .clicked()
            {
                lab.dropping = Some(what).filter(|_| lab.dropping != Some(what));
            }
        }
    });
    ui.label(quiet(match lab.dropping {
        Some(Dropping::AreaMark) => {
            "Click a piece to make it area terrain, or to make it solid again."
        }
        Some(_) => "Click the table where it goes.",
        None => "Drag a model, or type where it stands.",
    }));

    let size = map.terrain.size();
    let heading = |ui: &mut Ui, name: String, at: &mut Point| {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            widgets::caption(ui, &name);
            ui.label("at")
                .on_hover_text("From the west edge and from the south edge to its middle");
            number::length(
                ui,
                &format!("{name} from the west"),
                &mut at.x,
                0.0..=size.x,
                unit,
            );
            number::length(
                ui,
                &format!("{name} from the south"),
                &mut at.y,
                0.0..=size.y,
                unit,
            );
            !widgets::icon_button(ui, glyph::TRASH, "Take it away").clicked()
        });
        row.inner
    };
    let mut numbers = 1..;
    blocks.retain_mut(|block| {
        let name = format!("Block {}", numbers.next().unwrap_or(0));
        let kept = heading(ui, name.clone(), &mut block.at);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            for (side, value) in ["width", "depth", "height"]
                .into_iter()
                .zip(&mut block.size)
            {
                number::length(ui, &format!("{name} {side}"), value, 0.05..=60.0, unit)
                    .on_hover_text(format!("Its {side}"));
            }
            number::decimal(
                ui,
                &format!("{name} turn"),
                &mut block.turn,
                -360.0..=360.0,
                "°",
            )
            .on_hover_text("Its turn");
        });
        ui.checkbox(&mut block.area, "It is area terrain");
        kept
    });
    let mut numbers = 1..;
    smoke.retain_mut(|smoke| {
        heading(
            ui,
            format!("Smoke {}", numbers.next().unwrap_or(0)),
            &mut smoke.at,
        )
    });
    others.retain_mut(|other| {
        let kept = heading(ui, other.name.clone(), &mut other.at);
        ui.horizontal(|ui| {
            let sizes = Length::from_inches(0.1)..=Length::inches(12);
            let base = format!("{}'s base", other.name);
            base_field::show(ui, &base, &mut other.base, sizes, Some(unit));
        });
        ui.horizontal(|ui| {
            field(
                ui,
                &format!("{}'s height", other.name),
                &mut other.height,
                0.1..=24.0,
                unit,
            )
        });
        kept
    });
    if let Some(map) = chosen {
        lab.open_map(map);
    }
}

/// The fields for where a model stands: its floor, and the distance from two of the table's edges
/// to the nearest edge of its base, as a tape would measure it.
///
/// Those distances stay as they are when the outline changes from `rim_before`, so it is the middle
/// that moves.
pub fn position(ui: &mut Ui, party: &mut Party, rim_before: Rim, view: &View, unit: LengthUnit) {
    let terrain = &view.map.terrain;
    let before = party.at;
    let halves = [rim_before, party.model().rim()].map(Rim::half_extents);
    let axes = [
        (["West", "East"], &mut party.at.x, terrain.size().x),
        (["South", "North"], &mut party.at.y, terrain.size().y),
    ];
    for (axis, (edges, centre, side)) in axes.into_iter().enumerate() {
        let [radius_before, radius] = halves.map(|half| Length::from_inches(half[axis]));
        ui.horizontal(|ui| {
            let id = ui.id().with(edges);
            let far = ui.data(|data| data.get_temp(id)).unwrap_or(false);
            let far =
                widgets::one_of(ui, &far, [false, true].into_iter().zip(edges)).unwrap_or(far);
            ui.data_mut(|data| data.insert_temp(id, far));
            // The same sum turns a centre into a distance from the far edge, and back.
            let flip = |length: Length| {
                if far {
                    Length::from_inches(side) - length
                } else {
                    length
                }
            };
            let mut gap = flip(*centre) - radius_before;
            field(ui, "edge to base", &mut gap, -10.0..=side + 10.0, unit);
            *centre = flip(gap + radius);
        });
    }
    let ground = view.sight.ground(&view.map, party.model().body);
    if party.at != before {
        party.at = ground.nearest_floor(party.at.vec()).unwrap_or(party.at);
    }
    ui.horizontal_wrapped(|ui| {
        ui.label("Floor");
        let floors = ground.floors(party.at.plan()).map(|at| {
            let label = if at.z == Length::ZERO {
                "Table".into()
            } else {
                unit.show_to(at.z, 2)
            };
            (at.z, label)
        });
        party.at.z = widgets::one_of(ui, &party.at.z, floors).unwrap_or(party.at.z);
    });
}
