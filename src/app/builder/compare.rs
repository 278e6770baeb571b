//! Two cards side by side, and the exact odds of one against the other.

use bevy_egui::egui::{ScrollArea, Ui};
use egui_plot::{Bar, BarChart};

use super::state::Builder;
use crate::app::figures::{Appearance, show_card};
use crate::app::theme::widgets::{self, quiet, small, strong, toggle};
use crate::app::theme::{self, GAP, glyph};
use crate::content::Home;
use crate::engine::{CardEntry, Duel, Odds, Roster};
use crate::geometry::LengthUnit;

pub fn show(
    ui: &mut Ui,
    builder: &mut Builder,
    roster: &dyn Roster,
    unit: LengthUnit,
    home: &Home,
) {
    let cards = builder.compared.each_ref().map(|card| {
        card.as_ref()
            .and_then(|(faction, name)| roster.find(faction, name))
    });
    ui.spacing_mut().item_spacing.x = 2.0 * GAP;
    ui.columns_const(|[first, second, odds]| {
        for (ui, (role, card)) in [first, second]
            .into_iter()
            .zip(["Attacker", "Target"].into_iter().zip(cards))
        {
            let Some(card) = card else { continue };
            widgets::row(ui, |ui| buttons(ui, role, card, builder, roster));
            let face = roster.face(card.id, unit);
            ScrollArea::vertical().id_salt(role).show(ui, |ui| {
                show_card(
                    ui,
                    &card.model.name,
                    Appearance::of_template(&face.model),
                    &face.sheet,
                    home,
                )
            });
        }
        let [Some(attacker), Some(target)] = cards else {
            return;
        };
        widgets::row(odds, |ui| {
            widgets::caption(ui, "Odds of damage");
            if toggle(ui, format!("{} Swap", glyph::ARROWS_LEFT_RIGHT), false).clicked() {
                builder.compared.reverse();
            }
        });
        let duels = roster.duel(attacker.id, target.id);
        if duels.is_empty() {
            odds.label(quiet(format!(
                "{} has no attack on {}.",
                attacker.model.name, target.model.name
            )));
        }
        ScrollArea::vertical().id_salt("odds").show(odds, |ui| {
            for (index, duel) in duels.iter().enumerate() {
                plot(ui, index, duel, target.model.hit_points.into());
            }
        });
    });
}

fn buttons(ui: &mut Ui, role: &str, card: &CardEntry, builder: &mut Builder, roster: &dyn Roster) {
    ui.spacing_mut().item_spacing.x = 4.0;
    widgets::caption(ui, role);
    let edit = toggle(ui, "Edit", false).on_hover_text(if card.own {
        "Change this card"
    } else {
        "Your version takes its name, and goes into your own squads. The ready squads keep ours."
    });
    let duplicate = toggle(ui, "Duplicate", false).on_hover_text("A new card like this one");
    if edit.clicked() || duplicate.clicked() {
        let draft = builder.draft.insert(roster.edit(card.id));
        if duplicate.clicked() {
            draft.duplicate();
        }
    }
}

fn plot(ui: &mut Ui, index: usize, duel: &Duel, hit_points: usize) {
    ui.spacing_mut().item_spacing.y = 1.0;
    // In a column, a label would be justified.
    ui.vertical(|ui| ui.label(strong(&duel.weapon)));
    let cases = [
        ("In the open", Some(&duel.in_the_open), theme::CLEAR),
        ("In cover", duel.in_cover.as_ref(), theme::COVER),
    ];
    let cases: Vec<_> = cases
        .into_iter()
        .filter_map(|(name, odds, colour)| Some((name, odds?, colour)))
        .collect();
    for (name, odds, colour) in &cases {
        let [wound, destroy] = [1, hit_points].map(|damage| Odds::percent(odds.at_least(damage)));
        ui.label(
            small(format!("{name}: wounds {wound}, destroys {destroy}"))
                .color(colour.lerp_to_gamma(theme::TEXT, 0.3)),
        );
    }
    let width = 0.8 / cases.len() as f64;
    widgets::plot(("duel", index), 128.0, "%").show(ui, |plot| {
        for (place, (name, odds, colour)) in cases.iter().enumerate() {
            let bar = |(damage, chance): (usize, &f64)| {
                Bar::new(
                    damage as f64 - 0.4 + width * (place as f64 + 0.5),
                    chance * 100.0,
                )
                .width(width)
                .fill(*colour)
            };
            let Odds(chances) = odds;
            let bars =
                BarChart::new(*name, chances.iter().enumerate().map(bar).collect()).color(*colour);
            plot.bar_chart(bars.element_formatter(Box::new(|bar, _| {
                format!("{:.0} damage: {:.1}%", bar.argument.abs(), bar.value)
            })));
        }
    });
    ui.add_space(GAP);
}
