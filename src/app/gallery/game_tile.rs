//! A game's tile: two of its models in front of one of its maps.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, Direction, Rect, Response, Shape, Ui, Vec2, vec2};

use super::Pictures;
use super::tile::{self, Lettering};
use crate::app::figures::Appearance;
use crate::app::theme::{self, GAP};
use crate::content::{Kind, Map};
use crate::engine::{CardEntry, Player, Rulebook};

/// The height of a poster's title and summary.
const CAPTION: f32 = 78.0;

pub struct GameTile {
    /// The rule set's name, as files spell it.
    pub name: &'static str,
    pub title: &'static str,
    summary: &'static str,
    map: Option<Arc<Map>>,
    /// The dearest model of the first faction, and that of the last.
    champions: Vec<Appearance>,
}

impl GameTile {
    pub fn of(rulebook: &dyn Rulebook) -> Self {
        let maps = rulebook.list(Kind::Map, None);
        let factions = rulebook
            .roster()
            .entries()
            .chunk_by(|a, b| a.faction == b.faction);
        let dearest: Vec<&CardEntry> = factions
            .filter_map(|cards| {
                let ours = cards.iter().filter(|card| !card.own);
                ours.filter(|card| card.model.figure.is_model())
                    .max_by_key(|card| (card.points, card.model.hit_points))
            })
            .collect();
        let champions = [dearest.last(), dearest.first()]
            .into_iter()
            .flatten()
            .zip(Player::BOTH)
            .map(|(card, player)| Appearance {
                side: Some(player),
                ..Appearance::of_template(&card.model)
            });
        Self {
            name: rulebook.name(),
            title: rulebook.title(),
            summary: rulebook.summary(),
            map: maps.first().and_then(|map| rulebook.map(&map.name).ok()),
            champions: champions.collect(),
        }
    }

    /// The large tile of the title screen, which also says what kind of game it is.
    pub fn poster(&self, ui: &mut Ui, size: Vec2, pictures: &mut Pictures) -> Response {
        let button = tile::button(ui, size, &format!("Play {}", self.title), false);
        let rect = button.rect;
        if let Some(map) = &self.map {
            pictures.map(ui, map, rect, tile::CORNER);
        }
        let veil = Color32::from_black_alpha(if button.hovered() { 20 } else { 70 });
        ui.painter().rect_filled(rect, tile::CORNER, veil);
        tile::shade_foot(ui, rect, CAPTION);
        let side = (rect.height() - CAPTION - GAP).min(rect.width() / 2.0 - GAP);
        for (champion, way) in self.champions.iter().zip([-0.5, 0.5]) {
            let foot = rect.center_bottom() + vec2(way * side, 2.0 - CAPTION);
            let square = Align2::CENTER_BOTTOM.anchor_size(foot, Vec2::splat(side));
            pictures.portrait(ui, champion, square, Color32::WHITE);
        }
        let corner = rect.left_bottom() + vec2(1.5 * GAP, -CAPTION);
        let width = rect.width() - 3.0 * GAP;
        let title = Lettering::new(theme::bold(18.0), theme::ACCENT);
        let title = title.paint(ui, corner, self.title, width);
        let summary = Lettering::detail().in_rows(3);
        summary.paint(ui, title.left_bottom(), self.summary, width);
        tile::frame(ui, &button, false);
        button
    }

    /// A low tile, for a row in which one game is chosen.
    pub fn tab(
        &self,
        ui: &mut Ui,
        size: Vec2,
        is_chosen: bool,
        pictures: &mut Pictures,
    ) -> Response {
        let button = tile::button(ui, size, self.title, is_chosen);
        let rect = button.rect;
        if let Some(map) = &self.map {
            pictures.map(ui, map, rect, tile::CORNER);
        }
        let is_lit = is_chosen || button.hovered();
        let veil = Color32::from_black_alpha(if is_lit { 40 } else { 150 });
        ui.painter().rect_filled(rect, tile::CORNER, veil);
        ui.painter().add(Shape::gradient_rect(
            rect.shrink(1.0),
            Direction::LeftToRight,
            [theme::BACKDROP, Color32::TRANSPARENT],
        ));
        let side = rect.height() - GAP;
        if let Some(champion) = self.champions.first() {
            let corner = rect.right_top() + vec2(-side - GAP, GAP / 2.0);
            let square = Rect::from_min_size(corner, Vec2::splat(side));
            pictures.portrait(ui, champion, square, Color32::WHITE);
        }
        let colour = if is_chosen {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        Lettering::new(theme::bold(18.0), colour)
            .aligned(Align2::LEFT_CENTER)
            .paint(
                ui,
                rect.left_center() + Vec2::X * 1.5 * GAP,
                self.title,
                rect.width() - side - GAP,
            );
        tile::frame(ui, &button, is_chosen);
        button.on_hover_text(self.summary)
    }
}
