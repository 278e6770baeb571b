//! Both squads: each unit's wounds, token and effects, and how it stands as a target.

use bevy_egui::egui::{
    Align, Color32, Frame, Label, Layout, Margin, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2,
};

use super::Out;
use crate::app::shell::Session;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::content::{Settings, Shortcut};
use crate::engine::{Note, PieceId, PieceView, Player, Progress, Team, Term, TokenView};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    settings: &Settings,
    hovered: Option<PieceId>,
    out: &mut Out,
) {
    let view = session.staged();
    let middle = ui.available_rect_before_wrap().center().y;
    ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 2.0);
    for player in Player::BOTH {
        heading(ui, session, settings, player, out);
        // Each list scrolls by itself, so that both players' counters stay in sight.
        let room = if player == Player::One {
            middle - ui.cursor().top()
        } else {
            f32::INFINITY
        };
        ScrollArea::vertical()
            .id_salt(player)
            .auto_shrink([false, true])
            .max_height(room)
            .show(ui, |ui| {
                for team in view.parts.teams.iter().filter(|team| team.owner == player) {
                    let is_hovered = hovered.is_some_and(|id| team.members.contains(&id));
                    team_row(ui, session, team, is_hovered, out);
                }
                if view.parts.teams.is_empty() {
                    for piece in &view.pieces {
                        if piece.owner == Some(player) {
                            row(ui, session, piece, hovered == Some(piece.id), out);
                        }
                    }
                }
                if session.peeking.is_none() {
                    for card in &view.hand(player).cards {
                        let name = quiet(format!("{} {}", glyph::CARDS, card.word));
                        ui.add(Label::new(name).truncate())
                            .on_hover_text(&card.meaning);
                    }
                }
            });
        ui.add_space(GAP);
    }
}

fn heading(ui: &mut Ui, session: &Session, settings: &Settings, player: Player, out: &mut Out) {
    let view = session.staged();
    let unread = |team: &Team| {
        team.owner == player
            && team.progress == Progress::Waiting
            && team.orders.is_none()
            && view.status.phase > Some(0)
    };
    let secrets = view
        .pieces
        .iter()
        .any(|piece| piece.owner == Some(player) && piece.token == Some(TokenView::FaceDown))
        || view.parts.teams.iter().any(unread)
        || view.hand(player).held > view.hand(player).cards.len()
        || session.peeking == Some(player);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if secrets && session.may_peek(player) {
                let hint = settings.with_key(
                    "Hold this to see what is secret",
                    [Shortcut::PeekOne, Shortcut::PeekTwo][player],
                );
                let peek =
                    widgets::toggle(ui, format!("{} Peek", glyph::EYE), false).on_hover_text(hint);
                out.peek = out
                    .peek
                    .or(peek.is_pointer_button_down_on().then_some(player));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(
                        strong(&view.status.players[player]).color(theme::side(Some(player))),
                    )
                    .truncate(),
                );
            });
        });
    });
    ui.add(Label::new(quiet(&view.status.squads[player])).truncate());
    terms(ui, &view.status.counters[player], theme::ACCENT);
}

fn terms(ui: &mut Ui, terms: &[Term], colour: Color32) {
    if !terms.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
            for term in terms {
                ui.add(Label::new(small(&term.word).color(colour)).extend())
                    .on_hover_text(&term.meaning);
            }
        });
    }
}

/// How a piece stands to the one that is acting, or how it would after the move that the player is
/// trying out.
fn standing(ui: &mut Ui, session: &Session, piece: PieceId) {
    let about_it = |notes: &[(PieceId, Note)]| {
        notes
            .iter()
            .find(|(id, _)| *id == piece)
            .map(|(_, note)| note.clone())
    };
    let afterwards = session
        .tried()
        .and_then(|proposal| about_it(&proposal.preview.standings));
    let note = match afterwards {
        Some(note) => Some(Note::new(note.tone, format!("From there: {}", note.text))),
        None => session
            .asked()
            .and_then(|question| about_it(&question.notes)),
    };
    if let Some(note) = note {
        ui.label(widgets::note(&note));
    }
}

/// What decides the colours of a row.
struct RowState {
    hovered: bool,
    acting: bool,
    /// Whether the team has had its turn, or the piece is destroyed.
    spent: bool,
}

/// A row that stands for a piece.
fn framed(
    ui: &mut Ui,
    piece: PieceId,
    RowState {
        hovered,
        acting,
        spent,
    }: RowState,
    out: &mut Out,
    contents: impl FnOnce(&mut Ui),
) {
    let usual = if spent { theme::PANEL } else { theme::RAISED };
    let fill = if hovered { theme::HOVERED } else { usual };
    let outline = Stroke::new(1.0, if acting { theme::ACCENT } else { fill });
    let frame = Frame::new()
        .fill(fill)
        .stroke(outline)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(4, 2));
    let wide = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    };
    let scope = ui.scope_builder(UiBuilder::new().id_salt(piece).sense(Sense::CLICK), |ui| {
        frame.show(ui, wide)
    });
    // The list scrolls to a piece only as it begins to act, so that the player can scroll away.
    let acted = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or(scope.response.id, false), acting));
    if acting && !acted {
        scope.response.scroll_to_me(None);
    }
    out.stands_for(&scope.response, piece);
}

fn name(ui: &mut Ui, name: &str, destroyed: bool) {
    let name = if destroyed {
        quiet(name).strikethrough()
    } else {
        small(name)
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(name).truncate())
    });
}

/// A team's row. It stands for the leader, and its bar has a cell for each Hit Point of its models.
fn team_row(ui: &mut Ui, session: &Session, team: &Team, hovered: bool, out: &mut Out) {
    let members = || {
        team.members
            .iter()
            .filter_map(|&id| session.staged().piece(id))
    };
    let Some(leader) = members().next() else {
        return;
    };
    let sum = |of: fn(&PieceView) -> u8| members().map(of).fold(0, u8::saturating_add);
    let damage = sum(|member| member.damage);
    let hit_points = sum(|member| member.hit_points);
    let subject = session.asked().and_then(|question| question.subject);
    let state = RowState {
        hovered,
        acting: team.progress == Progress::Acting || subject == Some(leader.id),
        spent: team.progress == Progress::Done,
    };
    framed(ui, leader.id, state, out, |ui| {
        ui.horizontal(|ui| {
            widgets::badge(ui, Some(team.owner), Some(&team.letter.to_string()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                wounds(ui, Some(team.owner), damage, hit_points);
                if let Some(counter) = &team.counter {
                    widgets::term(ui, counter, quiet);
                }
                name(ui, &team.name, damage >= hit_points);
            });
        });
        terms(ui, &team.effects, theme::COVER);
        if let Some(orders) = &team.orders {
            ui.label(small(orders).color(theme::ACCENT));
        }
        standing(ui, session, leader.id);
    });
}

fn wounds(ui: &mut Ui, owner: Option<Player>, damage: u8, hit_points: u8) {
    let (bar, response) = ui.allocate_exact_size(
        vec2(f32::from(hit_points.min(5)) * 7.0, 8.0),
        Sense::hover(),
    );
    let left = hit_points.saturating_sub(damage);
    widgets::paint_hit_points(ui.painter(), bar, owner, damage, hit_points);
    response.on_hover_text(format!("{left} of {hit_points} Hit Points"));
    if hit_points > 9 {
        ui.label(quiet(left.to_string()));
    }
}

fn row(ui: &mut Ui, session: &Session, piece: &PieceView, hovered: bool, out: &mut Out) {
    let placing = session.draft.as_ref().and_then(|draft| draft.piece);
    let subject = session.asked().and_then(|question| question.subject);
    let state = RowState {
        hovered,
        acting: placing.or(subject) == Some(piece.id),
        spent: piece.destroyed(),
    };
    framed(ui, piece.id, state, out, |ui| {
        ui.horizontal(|ui| {
            widgets::badge(ui, piece.owner, piece.badge.as_deref());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                wounds(ui, piece.owner, piece.damage, piece.hit_points);
                if piece.token == Some(TokenView::FaceDown) {
                    ui.label(quiet(glyph::QUESTION))
                        .on_hover_text("Its token is face down.");
                }
                name(ui, &piece.name, piece.destroyed());
            });
        });
        if let Some(TokenView::FaceUp(icon, name)) = &piece.token {
            ui.label(small(format!("{} {name}", theme::icon(*icon))).color(theme::ACCENT));
        }
        terms(ui, &piece.effects, theme::COVER);
        standing(ui, session, piece.id);
    });
}
