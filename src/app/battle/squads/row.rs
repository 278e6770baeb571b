//! What the list of a squad says of one unit, however tightly it is laid out.

use bevy_egui::egui::{Rect, Sense, Ui, WidgetInfo, WidgetType};

use super::Squads;
use crate::app::battle::input::Controls;
use crate::app::battle::threats::threat_chips;
use crate::app::table::{Chip, sign_chip};
use crate::app::theme::{self, glyph, widgets};
use crate::engine::{Note, PieceView, Player, Progress, Team, Term, TokenView, Tone};

pub(super) struct Row<'a> {
    /// The piece that the row stands for. A team's row stands for its leader.
    pub(super) piece: &'a PieceView,
    name: &'a str,
    pub(super) badge: Option<String>,
    pub(super) damage: u8,
    pub(super) hit_points: u8,
    /// The signs at the row's right, the most important first.
    pub(super) chips: Vec<Chip>,
    pub(super) orders: Option<&'a str>,
    /// All that the row says under the pointer.
    notes: Vec<Note>,
    pub(super) is_hovered: bool,
    /// Whether the question is about it.
    pub(super) is_featured: bool,
    pub(super) has_acted: bool,
}

impl<'a> Row<'a> {
    /// A game that has teams lists them in place of their models.
    pub(super) fn all_of(squads: &Squads<'a>, player: Player) -> Vec<Self> {
        let view = squads.view;
        if view.parts.teams.is_empty() {
            let own = view.pieces.iter().filter(|it| it.owner == Some(player));
            own.map(|piece| Self::of_piece(squads, piece, &piece.effects))
                .collect()
        } else {
            let own = view.parts.teams.iter().filter(|team| team.owner == player);
            own.filter_map(|team| Self::of_team(squads, team)).collect()
        }
    }

    fn of_piece(squads: &Squads<'a>, piece: &'a PieceView, effects: &[Term]) -> Self {
        let prompt = squads.prompt;
        let mut chips = threat_chips(prompt, piece.id);
        let mut notes = Vec::new();
        let standing = prompt.standing_of(piece.id);
        for note in standing.notes {
            let from = if standing.is_tried {
                "From there: "
            } else {
                ""
            };
            notes.push(Note::new(note.tone, format!("{from}{}", note.text)));
        }
        for effect in effects {
            let chip = match effect.sign {
                Some(sign) => sign_chip(sign),
                None => Chip::Words(glyph::INFO.into(), theme::QUIET),
            };
            if !chips.contains(&chip) {
                chips.push(chip);
            }
            let words = format!("{}: {}", effect.word, effect.meaning);
            notes.push(Note::new(Tone::Caution, words));
        }
        match &piece.token {
            Some(TokenView::FaceUp(icon, name)) => {
                chips.push(Chip::Words(theme::icon(*icon).into(), theme::ACCENT));
                notes.push(Note::new(Tone::Plain, format!("Its token is {name}.")));
            }
            Some(TokenView::FaceDown) => {
                chips.push(Chip::Words(glyph::QUESTION_MARK.into(), theme::QUIET));
                notes.push(Note::new(Tone::Plain, "Its token is face down."));
            }
            None => {}
        }
        let subject = prompt.asked().and_then(|question| question.subject);
        Self {
            piece,
            name: &piece.name,
            badge: piece.badge.clone(),
            damage: piece.damage,
            hit_points: piece.hit_points,
            chips,
            orders: None,
            notes,
            is_hovered: squads.hovered == Some(piece.id),
            is_featured: prompt.aiming().piece.or(subject) == Some(piece.id),
            has_acted: false,
        }
    }

    /// A team's bar has a cell for each Hit Point of its models.
    fn of_team(squads: &Squads<'a>, team: &'a Team) -> Option<Self> {
        let members = || team.members.iter().filter_map(|&id| squads.view.piece(id));
        let sum = |of: fn(&PieceView) -> u8| members().map(of).fold(0, u8::saturating_add);
        let mut row = Self::of_piece(squads, members().next()?, &team.effects);
        row.name = &team.name;
        row.badge = Some(team.letter.to_string());
        row.damage = sum(|member| member.damage);
        row.hit_points = sum(|member| member.hit_points);
        row.orders = team.orders.as_deref();
        row.is_hovered = squads.hovered.is_some_and(|id| team.members.contains(&id));
        row.is_featured |= team.progress == Progress::Acting;
        row.has_acted = team.progress == Progress::Done;
        if let Some(counter) = &team.counter {
            row.chips
                .push(Chip::Words(counter.word.clone(), theme::QUIET));
            let words = format!("{}: {}", counter.word, counter.meaning);
            row.notes.push(Note::new(Tone::Plain, words));
        }
        Some(row)
    }

    pub(super) fn is_destroyed(&self) -> bool {
        self.hit_points > 0 && self.damage >= self.hit_points
    }

    /// The name without the number that its badge shows.
    pub(super) fn short_name(&self) -> &str {
        let numbered = self
            .badge
            .as_ref()
            .and_then(|it| self.name.strip_suffix(it.as_str()));
        numbered
            .and_then(|name| name.strip_suffix(' '))
            .unwrap_or(self.name)
    }

    pub(super) fn wounds(&self) -> Chip {
        Chip::Wounds {
            owner: self.piece.owner,
            damage: self.damage,
            hit_points: self.hit_points,
        }
    }

    /// Makes a part of the panel stand for the unit, and tell all about it under the pointer.
    pub(super) fn interact(&self, ui: &Ui, rect: Rect, controls: &mut Controls) {
        let response = ui.interact(rect, ui.id().with(self.piece.id), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.in_words()));
        controls.stands_for(&response, self.piece.id);
        // The list scrolls to a unit only as it begins to act, so that the player can scroll away.
        let was_featured = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or(response.id, false), self.is_featured)
        });
        if self.is_featured && !was_featured {
            response.scroll_to_me(None);
        }
        response.on_hover_ui(|ui| {
            ui.label(widgets::strong(self.name));
            ui.label(widgets::quiet(self.health()));
            if let Some(orders) = self.orders {
                ui.label(widgets::small(orders).color(theme::ACCENT));
            }
            for note in &self.notes {
                ui.label(widgets::note(note));
            }
        });
    }

    fn health(&self) -> String {
        let left = self.hit_points.saturating_sub(self.damage);
        format!("{left} of {} Hit Points", self.hit_points)
    }

    /// The whole row, for a screen reader.
    fn in_words(&self) -> String {
        let mut lines = vec![self.name.to_owned(), self.health()];
        lines.extend(self.orders.map(String::from));
        lines.extend(self.notes.iter().map(|note| note.text.clone()));
        lines.join("\n")
    }
}
