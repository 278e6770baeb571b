//! The list of every unit, with whom it sees and who sees it.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Panel, ScrollArea, Ui};

use super::SightOverview;
use crate::app::frame::{Panels, RootUi, Screen, UiSet};
use crate::app::table::TableView;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP};
use crate::app::tools::{Tool, ToolInHand};
use crate::engine::{Player, Tone, UnitInSight, View, WhoSees};
use crate::geometry::sight::Verdict;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(in_state(Screen::Battle))
            .in_set(UiSet::RightInstead),
    );
}

fn show(
    mut root: ResMut<RootUi>,
    in_hand: Res<ToolInHand>,
    table: Res<TableView>,
    mut overview: ResMut<SightOverview>,
) {
    let Some(view) = table.shown().filter(|_| in_hand.is(Tool::WhoSees)) else {
        return;
    };
    widgets::side(Panel::right("who sees"), 320.0).show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        choose_map(ui, view, &mut overview.watchers);
        ui.separator();
        widgets::caption(ui, "Who sees whom");
        ui.label(quiet(
            "A line runs halfway to each enemy that a unit sees, and is dashed for cover. \
             Point at a unit to show only its lines.",
        ));
        let mut hovered = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let Some(who_sees) = overview.who_sees() else {
                ui.label(quiet("Looking…"));
                return;
            };
            if who_sees.units.is_empty() {
                ui.label("No unit is on the table yet.");
            }
            for (index, unit) in who_sees.units.iter().enumerate() {
                let rows = ui.scope(|ui| unit_rows(ui, who_sees, index));
                if rows.response.contains_pointer() {
                    hovered = unit.members.first().copied();
                }
            }
        });
        overview.hovered = hovered;
    });
}

fn choose_map(ui: &mut Ui, view: &View, watchers: &mut Option<Player>) {
    widgets::caption(ui, "Everywhere that is seen by");
    ui.horizontal_wrapped(|ui| {
        let sides = view
            .status
            .players
            .players()
            .map(|side| (Some(side), view.status.players[side].as_str()));
        let choices = sides.chain([(None, "No map")]);
        *watchers = widgets::one_of(ui, watchers, choices).unwrap_or(*watchers);
    });
    if watchers.is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.label(small("Tinted: in the open").color(theme::ink(Tone::Bad)));
            ui.label(small("Dots: cover").color(theme::ink(Tone::Caution)));
            ui.label(quiet("Bare: hidden"));
        });
    }
}

fn unit_rows(ui: &mut Ui, who_sees: &WhoSees, index: usize) {
    let unit = &who_sees.units[index];
    ui.add_space(GAP / 2.0);
    ui.horizontal(|ui| {
        widgets::badge(ui, Some(unit.owner), unit.badge.as_deref());
        ui.add(Label::new(strong(&unit.name)).truncate());
    });
    let seen = who_sees.seen_by(index);
    let seeing = who_sees.seeing(index);
    let targets = seen.map(|sighting| (&who_sees.units[sighting.to], sighting.verdict));
    let lookers = seeing.map(|sighting| (&who_sees.units[sighting.from], sighting.verdict));
    list(ui, "Sees", targets);
    list(ui, "Seen by", lookers);
}

fn list<'a>(ui: &mut Ui, opening: &str, units: impl Iterator<Item = (&'a UnitInSight, Verdict)>) {
    let name = |(unit, verdict): (&UnitInSight, Verdict)| match verdict {
        Verdict::Cover => format!("{} (cover)", unit.name),
        _ => unit.name.clone(),
    };
    let names: Vec<String> = units.map(name).collect();
    ui.label(if names.is_empty() {
        quiet(format!("{opening} nobody"))
    } else {
        small(format!("{opening} {}", names.join(", ")))
    });
}
