//! What a label is made of, how large that is, and how it is painted.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Galley, Painter, Rect, Vec2, vec2};

use crate::app::theme::{self, BODY, SMALL, widgets};
use crate::engine::{Note, Player};

/// The widest that a note is before it wraps, in points.
const WIDEST_NOTE: f32 = 240.0;
const CHIP_HEIGHT: f32 = 16.0;
const BETWEEN_CHIPS: f32 = 2.0;
const PADDING: Vec2 = vec2(4.0, 0.0);
const NOTE_PADDING: Vec2 = vec2(7.0, 4.0);

/// One part of a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Chip {
    /// A side's mark, with a unit's number or letter in it.
    Badge(Option<Player>, String),
    Wounds {
        owner: Option<Player>,
        damage: u8,
        hit_points: u8,
    },
    /// Coloured words on a dark ground.
    Words(String, Color32),
    /// Dark words on a coloured ground, for what must catch the eye.
    Alert(String, Color32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Row(Vec<Chip>),
    /// A box with a line for each note.
    Notes(Vec<Note>),
    /// Large words, for something that has just happened.
    Shout(String, Color32),
    /// Small words with nothing behind them.
    Caption(String),
}

impl Chip {
    fn text(&self, painter: &Painter) -> Option<Arc<Galley>> {
        let (words, font, colour) = match self {
            Self::Badge(..) | Self::Wounds { .. } => return None,
            Self::Words(words, colour) => (words, theme::regular(SMALL), *colour),
            Self::Alert(words, _) => (words, theme::bold(SMALL), theme::BACKDROP),
        };
        Some(painter.layout_no_wrap(words.clone(), font, colour))
    }

    pub fn size(&self, painter: &Painter) -> Vec2 {
        let width = match (self, self.text(painter)) {
            (_, Some(text)) => text.size().x + 2.0 * PADDING.x - 2.0,
            (Self::Wounds { hit_points, .. }, _) => f32::from((*hit_points).min(6)) * 6.0 + 5.0,
            _ => 15.0,
        };
        vec2(width.ceil(), CHIP_HEIGHT)
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        match self {
            Self::Badge(owner, mark) => {
                widgets::paint_badge(painter, rect.center(), *owner, Some(mark));
            }
            &Self::Wounds {
                owner,
                damage,
                hit_points,
            } => {
                let ground = rect.shrink2(vec2(0.0, 3.0));
                painter.rect_filled(ground, 3.0, theme::VEIL);
                let bar = ground.shrink(2.0).translate(vec2(0.5, 0.0));
                widgets::paint_hit_points(painter, bar, owner, damage, hit_points);
            }
            Self::Words(..) => {
                painter.rect_filled(rect, CHIP_HEIGHT / 2.0, theme::VEIL);
            }
            Self::Alert(_, colour) => {
                painter.rect_filled(rect, 4.0, *colour);
            }
        }
        if let Some(text) = self.text(painter) {
            painter.galley(rect.center() - text.size() / 2.0, text, theme::TEXT);
        }
    }
}

impl Content {
    /// The lines of any content but a row.
    fn lines(&self, painter: &Painter) -> Vec<Arc<Galley>> {
        let line =
            |words: &str, font, colour| painter.layout(words.into(), font, colour, WIDEST_NOTE);
        match self {
            Self::Row(_) => Vec::new(),
            Self::Notes(notes) => notes
                .iter()
                .map(|note| line(&note.text, theme::regular(SMALL), theme::ink(note.tone)))
                .collect(),
            Self::Shout(words, colour) => vec![line(words, theme::bold(BODY), *colour)],
            Self::Caption(words) => vec![line(words, theme::regular(SMALL - 2.0), theme::ACCENT)],
        }
    }

    fn padding(&self) -> Vec2 {
        match self {
            Self::Notes(_) | Self::Shout(..) => NOTE_PADDING,
            Self::Row(_) | Self::Caption(_) => Vec2::ZERO,
        }
    }

    pub(super) fn size(&self, painter: &Painter) -> Vec2 {
        if let Self::Row(chips) = self {
            let widths = chips
                .iter()
                .map(|chip| chip.size(painter).x + BETWEEN_CHIPS);
            return vec2(widths.sum::<f32>() - BETWEEN_CHIPS, CHIP_HEIGHT);
        }
        let mut size = Vec2::ZERO;
        for line in self.lines(painter) {
            size = vec2(size.x.max(line.size().x), size.y + line.size().y);
        }
        size + 2.0 * self.padding()
    }

    pub(super) fn paint(&self, painter: &Painter, rect: Rect) {
        let mut at = rect.min + self.padding();
        match self {
            Self::Row(chips) => {
                for chip in chips {
                    let size = chip.size(painter);
                    chip.paint(painter, Rect::from_min_size(at, size));
                    at.x += size.x + BETWEEN_CHIPS;
                }
            }
            Self::Notes(_) | Self::Shout(..) => {
                painter.rect_filled(rect, 5.0, theme::VEIL);
            }
            Self::Caption(_) => {}
        }
        for line in self.lines(painter) {
            let height = line.size().y;
            painter.galley(at, line, theme::TEXT);
            at.y += height;
        }
    }
}
