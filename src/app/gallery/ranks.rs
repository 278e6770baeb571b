//! A squad as a row of portraits.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, Rect, Response, Ui, Vec2, vec2};

use super::Pictures;
use super::tile::{self, Lettering};
use crate::app::figures::Appearance;
use crate::app::theme::{self, GAP, widgets};
use crate::content::Map;
use crate::engine::{PerPlayer, Player, Roster, SquadList, View};

/// Each kind of model in a squad, and how many there are of it.
#[derive(Clone, Default)]
pub struct Ranks(Vec<(Appearance, usize)>);

impl Ranks {
    pub fn of(models: impl Iterator<Item = Appearance>) -> Self {
        let mut ranks: Vec<(Appearance, usize)> = Vec::new();
        for model in models {
            match ranks.iter_mut().find(|(kind, _)| *kind == model) {
                Some((_, count)) => *count += 1,
                None => ranks.push((model, 1)),
            }
        }
        Self(ranks)
    }

    /// A player's models that have not been destroyed.
    fn standing(view: &View, player: Player) -> Self {
        let own = view.pieces.iter().filter(|piece| {
            piece.owner == Some(player) && piece.figure.is_model() && !piece.destroyed()
        });
        Self::of(own.map(Appearance::of_piece))
    }

    /// Paints the portraits in rows, as large as lets them all fit. Those that do not fit even at
    /// the smallest size are only counted.
    pub fn paint(&self, ui: &Ui, room: Rect, player: Player, pictures: &mut Pictures) {
        /// There are few sizes, so that a portrait is seldom painted twice.
        const SIDES: [f32; 5] = [100.0, 80.0, 68.0, 56.0, 48.0];
        let across = |side: f32| ((room.width() / side) as usize).max(1);
        let places = |side: f32| across(side) * (room.height() / side) as usize;
        let side = SIDES
            .into_iter()
            .find(|&side| places(side) >= self.0.len().max(1));
        let side = side.unwrap_or(SIDES[SIDES.len() - 1].min(room.height()));
        let shown = if self.0.len() > places(side) {
            places(side).saturating_sub(1)
        } else {
            self.0.len()
        };
        let rows = self.0.len().min(places(side)).div_ceil(across(side));
        let top = room.left_center() - Vec2::Y * side * rows as f32 / 2.0;
        let square = |place: usize| {
            let cell = vec2((place % across(side)) as f32, (place / across(side)) as f32);
            Rect::from_min_size(top + cell * side, Vec2::splat(side))
        };
        let (shown, left_out) = self.0.split_at(shown);
        for (place, (kind, count)) in shown.iter().enumerate() {
            let model = Appearance {
                side: Some(player),
                ..kind.clone()
            };
            pictures.portrait(ui, &model, square(place), Color32::WHITE);
            if *count > 1 {
                let corner = square(place).right_bottom();
                tile::count(ui, corner, Align2::RIGHT_BOTTOM, &format!("×{count}"));
            }
        }
        let more: usize = left_out.iter().map(|(_, count)| count).sum();
        if more > 0 {
            let middle = square(shown.len()).center();
            tile::count(ui, middle, Align2::CENTER_CENTER, &format!("+{more}"));
        }
    }
}

/// A squad that can be chosen.
pub struct SquadTile {
    pub name: String,
    summary: String,
    /// The squad's cards, in words.
    contents: String,
    ranks: Ranks,
}

impl SquadTile {
    /// The height that holds one row of the smallest portraits.
    pub const LEAST_HEIGHT: f32 = 84.0;

    pub fn of(squad: &SquadList, roster: &dyn Roster) -> Self {
        let summary = match squad.points(roster) {
            0 => squad.faction.clone(),
            points => format!("{}, {points} points", squad.faction),
        };
        let picks = squad.units.iter();
        let picks: Vec<String> = picks
            .map(|pick| format!("{} × {}", pick.count, pick.card))
            .collect();
        let models = squad.miniatures(roster);
        Self {
            name: squad.name.clone(),
            summary,
            contents: picks.join(", "),
            ranks: Ranks::of(models.iter().map(Appearance::of_template)),
        }
    }

    /// Shows the squad in a player's colours, as wide as the panel.
    pub fn show(
        &self,
        ui: &mut Ui,
        height: f32,
        player: Player,
        is_chosen: bool,
        pictures: &mut Pictures,
    ) -> Response {
        let size = vec2(ui.available_width(), height);
        let button = tile::button(ui, size, &self.name, is_chosen);
        let inside = button.rect.shrink2(vec2(1.5 * GAP, 0.75 * GAP));
        let name = Lettering::name().paint(ui, inside.min, &self.name, inside.width() * 0.6);
        Lettering::detail().aligned(Align2::LEFT_CENTER).paint(
            ui,
            name.right_center() + Vec2::X * GAP,
            &self.summary,
            inside.right() - name.right() - GAP,
        );
        let row = inside.with_min_y(inside.top() + 2.75 * GAP);
        self.ranks.paint(ui, row, player, pictures);
        tile::frame(ui, &button, is_chosen);
        button.on_hover_text(&self.contents)
    }
}

/// What a saved battle is known by: its game, its map, and who is left on each side.
pub struct BattleOutline {
    pub game: &'static str,
    pub map: Arc<Map>,
    /// How far the battle has come, such as "round 2" or "won by Blue".
    pub stage: String,
    pub squads: PerPlayer<String>,
    ranks: PerPlayer<Ranks>,
}

impl BattleOutline {
    pub fn of(game: &'static str, view: &View) -> Self {
        let status = &view.status;
        let stage = match status.outcome.as_ref().map(|outcome| outcome.winner) {
            Some(Some(winner)) => format!("won by {}", status.side_name(winner)),
            Some(None) => "drawn".into(),
            None => status.stage.to_lowercase(),
        };
        Self {
            game,
            map: view.map.clone(),
            stage,
            squads: status.squads.clone(),
            ranks: PerPlayer::from_fn(status.players.len(), |player| Ranks::standing(view, player)),
        }
    }

    /// Such as "Nebula on Cistern Yard, round 2".
    pub fn in_words(&self) -> String {
        let place = format!("{} on {}", self.game, self.map.file.name);
        if self.stage.eq_ignore_ascii_case(self.game) {
            place
        } else {
            format!("{place}, {}", self.stage)
        }
    }

    /// Paints the squads side by side, each with its name over its portraits.
    pub fn paint_squads(&self, ui: &Ui, rect: Rect, pictures: &mut Pictures) {
        const NAME: f32 = 20.0;
        let width = rect.width() / self.ranks.len() as f32;
        for player in self.ranks.players() {
            let left = rect.left() + width * player.index() as f32;
            let column = rect.with_min_x(left).with_max_x(left + width - GAP / 2.0);
            let badge = column.min + Vec2::splat(GAP);
            widgets::paint_badge(ui.painter(), badge, Some(player), None);
            Lettering::new(theme::bold(theme::SMALL), theme::side(Some(player)))
                .aligned(Align2::LEFT_CENTER)
                .paint(
                    ui,
                    badge + Vec2::X * 1.5 * GAP,
                    &self.squads[player],
                    column.width() - 2.5 * GAP,
                );
            let row = column.with_min_y(column.top() + NAME);
            if self.ranks[player].0.is_empty() {
                Lettering::detail().paint(ui, row.min, "No models", row.width());
            }
            self.ranks[player].paint(ui, row, player, pictures);
        }
    }
}
