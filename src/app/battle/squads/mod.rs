//! Every squad, with a row for each unit.

mod list;
mod row;

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Panel, ScrollArea, Ui, vec2};
use list::{BETWEEN, Density, LINE};
use row::Row;

use crate::app::battle::game::in_battle;
use crate::app::battle::input::Controls;
use crate::app::battle::layout::{LeftPanel, SQUADS_WIDTH};
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::{Audience, BattleView, Peek};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{TablePointer, TableView};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{UserFolder, UserSettings};
use crate::content::{Home, Settings, Shortcut};
use crate::engine::{PerPlayer, PieceId, Player, Term, View};

pub fn plugin(app: &mut App) {
    app.add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Left));
}

/// All that the lists are made from.
struct Squads<'a> {
    view: &'a View,
    prompt: &'a Prompt,
    audience: &'a Audience,
    latest: &'a BattleView,
    settings: &'a Settings,
    home: &'a Home,
    hovered: Option<PieceId>,
}

fn show(
    mut root: ResMut<RootUi>,
    left: Res<LeftPanel>,
    table: Res<TableView>,
    prompt: Res<Prompt>,
    audience: Res<Audience>,
    latest: Res<BattleView>,
    settings: Res<UserSettings>,
    home: Res<UserFolder>,
    pointer: Res<TablePointer>,
    mut peeks: MessageWriter<Peek>,
    mut controls: Controls,
) {
    let Some(view) = table.shown().filter(|_| !left.is_taken) else {
        return;
    };
    let squads = Squads {
        view,
        prompt: &prompt,
        audience: &audience,
        latest: &latest,
        settings: &settings,
        home: &home,
        hovered: pointer.hovered_piece(),
    };
    widgets::side(Panel::left("squads"), SQUADS_WIDTH).show(&mut root, |ui| {
        lists(ui, &squads, &mut peeks, &mut controls);
    });
}

fn lists(ui: &mut Ui, squads: &Squads, peeks: &mut MessageWriter<Peek>, controls: &mut Controls) {
    ui.spacing_mut().item_spacing = vec2(GAP / 2.0, BETWEEN);
    let count = squads.view.status.players.len();
    let rows = PerPlayer::from_fn(count, |player| Row::all_of(squads, player));
    let top = ui.cursor().top();
    heading(ui, squads, Player::One, peeks);
    // Each heading is taken to be as tall as the first, and all a line more in case one wraps.
    let headings = (ui.cursor().top() - top + GAP / 2.0) * (count - 1) as f32;
    let mut room = ui.available_height() - headings - 2.5 * GAP;

    let width = ui.available_width();
    let height = |player: Player, density: Density| {
        let cards = hand(squads, player).len() as f32 * (LINE + BETWEEN);
        density.height(ui, &rows[player], width) + cards
    };
    let heights_at = |densities: &PerPlayer<Density>| {
        PerPlayer::from_fn(count, |player| height(player, densities[player]))
    };
    let mut densities = rows.map(|_| Density::Roomy);
    for tighter in tightenings(&rows) {
        if heights_at(&densities).iter().sum::<f32>() > room {
            densities = tighter;
        }
    }
    let heights = heights_at(&densities);

    for player in rows.players() {
        if player != Player::One {
            ui.add_space(GAP / 2.0);
            heading(ui, squads, player, peeks);
        }
        // If even tiles do not fit, each list scrolls, so that every heading stays in sight.
        let most = match &(*heights)[player.index() + 1..] {
            [] => f32::INFINITY,
            later => (room - later.iter().sum::<f32>()).max(room / (later.len() + 1) as f32),
        };
        room -= heights[player].min(most);
        ScrollArea::vertical()
            .id_salt(player)
            .auto_shrink([false, true])
            .min_scrolled_height(LINE)
            .max_height(most)
            .show(ui, |ui| {
                densities[player].show(ui, &rows[player], squads.home, controls);
                for card in hand(squads, player) {
                    let name = quiet(format!("{} {}", glyph::CARDS, card.word));
                    ui.add(Label::new(name).truncate())
                        .on_hover_text(&card.meaning);
                }
            });
    }
}

/// Ever tighter ways to show the lists. The first to become tiles is one that has no orders to
/// tell of, or else the longest.
fn tightenings(rows: &PerPlayer<Vec<Row>>) -> [PerPlayer<Density>; 4] {
    let rank = |player: Player| {
        let has_orders = rows[player].iter().any(|row| row.orders.is_some());
        (!has_orders, rows[player].len())
    };
    let all = |density| rows.map(|_| density);
    let mut one_in_tiles = all(Density::Tight);
    let first = rows.players().min_by_key(|&player| Reverse(rank(player)));
    one_in_tiles[first.unwrap_or(Player::One)] = Density::Tiles;
    [
        all(Density::Tight),
        one_in_tiles,
        all(Density::Tiles),
        all(Density::SmallTiles),
    ]
}

/// A player who peeks has their hand in a panel of its own.
fn hand<'a>(squads: &Squads<'a>, player: Player) -> &'a [Term] {
    match squads.audience.peeking() {
        Some(_) => &[],
        None => &squads.view.hand(player).cards,
    }
}

fn heading(ui: &mut Ui, squads: &Squads, player: Player, peeks: &mut MessageWriter<Peek>) {
    let status = &squads.view.status;
    let size = vec2(ui.available_width(), 24.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let shortcut = Shortcut::PEEKS.get(player.index());
        if let Some(&shortcut) = shortcut.filter(|_| squads.latest.is_worth_a_peek(player)) {
            let hint = squads
                .settings
                .with_key("Hold this to see what is secret", shortcut);
            let peek = widgets::toggle(ui, format!("{} Peek", glyph::EYE), false);
            if peek.on_hover_text(hint).is_pointer_button_down_on() {
                peeks.write(Peek(player));
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let name = strong(&status.players[player]).color(theme::side(Some(player)));
            ui.add(Label::new(name).truncate());
        });
    });
    ui.add(Label::new(quiet(&status.squads[player])).truncate());
    if !status.counters[player].is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
            for counter in &status.counters[player] {
                ui.add(Label::new(small(&counter.words).color(theme::ACCENT)).extend())
                    .on_hover_text(&counter.meaning);
            }
        });
    }
}
