//! Every card, to browse and to search.

use bevy_egui::egui::{Align, Button, ComboBox, Layout, ScrollArea, Sense, Ui, vec2};

use super::state::Builder;
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, ROW, quiet, small, toggle};
use crate::engine::{Roster, counted};

pub fn show(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster) {
    widgets::text(ui, "Search names and rules", &mut builder.query, 1);
    let factions: Vec<&str> = roster
        .entries()
        .chunk_by(|a, b| a.faction == b.faction)
        .map(|cards| cards[0].faction.as_str())
        .collect();
    builder.faction = builder.faction.take().and_then(|own| {
        factions
            .iter()
            .find(|name| name.to_lowercase() == own.to_lowercase())
            .map(|name| (*name).into())
    });
    let list = ComboBox::from_id_salt("faction")
        .width(ui.available_width())
        .truncate()
        .selected_text(builder.faction.as_deref().unwrap_or("Every faction"));
    let list = list.show_ui(ui, |ui| {
        ui.selectable_value(&mut builder.faction, None, "Every faction");
        for faction in factions {
            ui.selectable_value(&mut builder.faction, Some(faction.into()), faction);
        }
    });
    widgets::describe(&list.response, "Faction");

    let mut found = roster.search(&builder.query);
    found.retain(|card| {
        builder
            .faction
            .as_ref()
            .is_none_or(|faction| *faction == card.faction)
    });
    ui.label(quiet(format!(
        "{}. Click one to read it.",
        counted(found.len(), "card", "cards")
    )));
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW, found.len(), |ui, rows| {
            for card in &found[rows] {
                let name = Some((card.faction.clone(), card.model.name.clone()));
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width() - 8.0, ROW),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        let add =
                            toggle(ui, glyph::PLUS, false).on_hover_text("Add it to the squad");
                        let versus = toggle(ui, "vs", builder.compared[1] == name)
                            .on_hover_text("Make it the target");
                        widgets::describe(&add, &format!("Add {}", card.model.name));
                        widgets::describe(&versus, &format!("Against {}", card.model.name));
                        let row = Button::selectable(
                            builder.compared[0] == name,
                            small(&card.model.name),
                        )
                        .right_text(quiet(&card.tag));
                        let row = ui
                            .add(
                                row.truncate()
                                    .sense(Sense::CLICK)
                                    .min_size(vec2(ui.available_width(), ROW)),
                            )
                            .on_hover_text(card.label.clash.as_ref().unwrap_or(&card.faction));
                        if add.clicked() || row.double_clicked() {
                            builder.squad.add(card, 1);
                        }
                        if row.clicked() || add.clicked() || versus.clicked() {
                            builder.compared[usize::from(versus.clicked())] = name;
                        }
                    },
                );
            }
        });
}
