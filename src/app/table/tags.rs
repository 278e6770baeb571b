//! The tag above each piece. A model's has its number, its wounds, its state and its face-up token.
//! A marker's says what the marker is.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::area::TableArea;
use super::detail::Detail;
use super::floors::FloorCut;
use super::labels::{Chip, Content, Label, LabelKind, Labels, Side};
use super::pieces::TablePiece;
use crate::app::frame::{FrameSet, Panels, Screen, UiSet};
use crate::app::theme;
use crate::engine::{Figure, PieceView, Sign, TokenView};

/// What a marker has above it in place of a model's tag.
#[derive(Component)]
pub struct Symbol {
    pub text: String,
    pub colour: Color32,
}

/// Chips that a feature has added to the end of a piece's tag.
#[derive(Component, Default, PartialEq)]
pub struct TagExtras(pub Vec<Chip>);

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<TablePiece, TagExtras>()
        .add_systems(Update, mark_counters.in_set(FrameSet::Mark))
        .add_systems(
            Panels,
            add_tags
                .run_if(in_state(Screen::Battle))
                .in_set(UiSet::Marks),
        );
}

fn mark_counters(
    mut commands: Commands,
    pieces: Query<(Entity, &TablePiece), Changed<TablePiece>>,
) {
    for (entity, piece) in &pieces {
        let symbol = match piece.figure {
            Figure::Marker => Symbol {
                text: piece.name.clone(),
                colour: theme::ACCENT,
            },
            Figure::Pickup(kind) => Symbol {
                text: theme::icon(kind).into(),
                colour: theme::hazard(kind),
            },
            _ => continue,
        };
        commands.entity(entity).insert(symbol);
    }
}

pub fn add_tags(
    area: Res<TableArea>,
    cut: Res<FloorCut>,
    detail: Res<Detail>,
    pieces: Query<(&TablePiece, Option<&Symbol>, &TagExtras)>,
    mut labels: ResMut<Labels>,
) {
    let mut pieces: Vec<_> = pieces.iter().collect();
    pieces.sort_by_key(|(piece, symbol, _)| (symbol.is_some(), piece.id));
    for (piece, symbol, TagExtras(extras)) in pieces {
        let model = piece
            .model()
            .filter(|model| cut.shows(model.at.z.as_inches()));
        let Some(anchor) = model.and_then(|model| area.outline(model)) else {
            continue;
        };
        let mut chips = match symbol {
            Some(symbol) => vec![Chip::Words(symbol.text.clone(), symbol.colour)],
            None => model_tag(piece, *detail),
        };
        chips.extend(extras.iter().cloned());
        if !chips.is_empty() {
            labels.add(Label {
                kind: LabelKind::Tag,
                anchor,
                side: Side::Above,
                content: Content::Row(chips),
            });
        }
    }
}

/// Anything that is as usual is left out, so that tags do not hide a crowd.
fn model_tag(piece: &PieceView, detail: Detail) -> Vec<Chip> {
    let mut chips = Vec::new();
    // The members of a team have no badge, and their leader's name does for them all.
    let is_follower = piece.band.is_some() && piece.badge.is_none();
    if detail == Detail::Full && !is_follower {
        chips.push(Chip::Words(piece.name.clone(), theme::side(piece.owner)));
    } else if let Some(badge) = &piece.badge {
        chips.push(Chip::Badge(piece.owner, badge.clone()));
    }
    if piece.damage > 0 {
        chips.push(Chip::Wounds {
            owner: piece.owner,
            damage: piece.damage,
            hit_points: piece.hit_points,
        });
    }
    for sign in piece.signs() {
        if detail == Detail::Full || sign.is_urgent() {
            chips.push(sign_chip(sign));
        }
    }
    if let Some(TokenView::FaceUp(icon, _)) = piece.token {
        chips.push(Chip::Words(theme::icon(icon).into(), theme::ACCENT));
    }
    if let Some((icon, count)) = piece.counters {
        let words = format!("{} {count}", theme::icon(icon));
        chips.push(Chip::Words(words, theme::ACCENT));
    }
    chips
}

/// A state's sign, which stands out if the model loses its turn by it.
pub fn sign_chip(sign: Sign) -> Chip {
    let icon = theme::sign(sign).into();
    if sign.disables() {
        Chip::Alert(icon, theme::sign_colour(sign))
    } else {
        Chip::Words(icon, theme::sign_colour(sign))
    }
}
