//! Both squads: each unit's wounds, token and effects, and how it stands as a target.

use bevy_egui::egui::{Align, Frame, Label, Layout, Margin, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2};

use super::Out;
use crate::app::shell::Session;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::content::{Settings, Shortcut};
use crate::engine::{PieceId, PieceView, Player, TokenView};

pub fn show(ui: &mut Ui, session: &Session, settings: &Settings, hovered: Option<PieceId>, out: &mut Out) {
    let view = session.staged();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 2.0);
        for player in Player::BOTH {
            let pieces = || view.pieces.iter().filter(|piece| piece.owner == Some(player));
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let secrets = pieces().any(|piece| piece.token == Some(TokenView::FaceDown))
                        || view.hands[player].held > view.hands[player].cards.len()
                        || session.peeking == Some(player);
                    if secrets && session.may_peek(player) {
                        let hint = settings.with_key(
                            "Hold this to see what is secret",
                            [Shortcut::PeekOne, Shortcut::PeekTwo][player],
                        );
                        let peek = widgets::toggle(ui, format!("{} Peek", glyph::EYE), false).on_hover_text(hint);
                        out.peek = out.peek.or(peek.is_pointer_button_down_on().then_some(player));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(strong(&view.players[player]).color(theme::side(Some(player)))).truncate());
                    });
                });
            });
            ui.add(Label::new(quiet(&view.squads[player])).truncate());
            if !view.counters[player].is_empty() {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
                    for counter in &view.counters[player] {
                        ui.add(Label::new(small(&counter.word).color(theme::ACCENT)).extend())
                            .on_hover_text(&counter.meaning);
                    }
                });
            }
            pieces().for_each(|piece| row(ui, session, piece, hovered == Some(piece.id), out));
            for card in view.hands[player].cards.iter().filter(|_| session.peeking.is_none()) {
                ui.add(Label::new(quiet(format!("{} {}", glyph::CARDS, card.word))).truncate())
                    .on_hover_text(&card.meaning);
            }
            ui.add_space(GAP);
        }
    });
}

fn row(ui: &mut Ui, session: &Session, piece: &PieceView, hovered: bool, out: &mut Out) {
    let question = session.asked();
    let placing = session.draft.as_ref().and_then(|draft| draft.piece);
    let acting = placing.or(question.and_then(|question| question.subject)) == Some(piece.id);
    let usual = if piece.destroyed() { theme::PANEL } else { theme::RAISED };
    let fill = if hovered { theme::HOVERED } else { usual };
    let outline = Stroke::new(1.0, if acting { theme::ACCENT } else { fill });
    let frame = Frame::new().fill(fill).stroke(outline).corner_radius(4).inner_margin(Margin::symmetric(4, 2));
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            widgets::badge(ui, piece.owner, piece.number);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (bar, wounds) =
                    ui.allocate_exact_size(vec2(f32::from(piece.hit_points.min(5)) * 7.0, 8.0), Sense::hover());
                widgets::paint_hit_points(ui.painter(), bar, piece);
                wounds.on_hover_text(format!(
                    "{} of {} Hit Points",
                    piece.hit_points.saturating_sub(piece.damage),
                    piece.hit_points
                ));
                if piece.hit_points > 9 {
                    ui.label(quiet(piece.hit_points.saturating_sub(piece.damage).to_string()));
                }
                if piece.token == Some(TokenView::FaceDown) {
                    ui.label(quiet(glyph::QUESTION)).on_hover_text("Its token is face down.");
                }
                let name = if piece.destroyed() { quiet(&piece.name).strikethrough() } else { small(&piece.name) };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
            });
        });
        if let Some(TokenView::FaceUp(icon, name)) = &piece.token {
            ui.label(small(format!("{} {name}", theme::icon(*icon))).color(theme::ACCENT));
        }
        if !piece.effects.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
                for effect in &piece.effects {
                    ui.add(Label::new(small(&effect.word).color(theme::COVER)).extend()).on_hover_text(&effect.meaning);
                }
            });
        }
        let standings = session.proposal().into_iter().flat_map(|proposal| &proposal.preview.standings);
        // How it would stand takes the place of how it does.
        let mut notes: Vec<_> = standings.filter(|note| note.0 == piece.id).collect();
        if notes.is_empty() {
            notes.extend(question.iter().flat_map(|question| &question.notes).filter(|note| note.0 == piece.id));
        }
        notes.into_iter().for_each(|(_, note)| drop(ui.label(widgets::note(note))));
    };
    let scope =
        ui.scope_builder(UiBuilder::new().id_salt(piece.id.0).sense(Sense::CLICK), |ui| frame.show(ui, contents));
    out.stands_for(&scope.response, piece.id);
}
