//! Both squads: each unit's wounds, token and effects, and how it stands as a target.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Color32, Frame, Label, Layout, Margin, Panel, ScrollArea, Sense, Stroke, Ui, UiBuilder,
    vec2,
};

use crate::app::battle::game::in_battle;
use crate::app::battle::input::Controls;
use crate::app::battle::layout::{LeftPanel, left_width};
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::{Audience, BattleView, Peek};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{TablePointer, TableView};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::UserSettings;
use crate::content::{Settings, Shortcut};
use crate::engine::{Note, PieceId, PieceView, Player, Progress, Team, Term, TokenView, View};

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
        hovered: pointer.hovered_piece(),
    };
    widgets::side(
        Panel::left("squads"),
        left_width(table.latest().unwrap_or(view)),
    )
    .show(&mut root, |ui| {
        lists(ui, &squads, &mut peeks, &mut controls)
    });
}

fn lists(ui: &mut Ui, squads: &Squads, peeks: &mut MessageWriter<Peek>, controls: &mut Controls) {
    let Squads { view, hovered, .. } = *squads;
    let middle = ui.available_rect_before_wrap().center().y;
    ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 2.0);
    for player in Player::BOTH {
        heading(ui, squads, player, peeks);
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
                    team_row(ui, squads, team, is_hovered, controls);
                }
                if view.parts.teams.is_empty() {
                    for piece in &view.pieces {
                        if piece.owner == Some(player) {
                            row(ui, squads, piece, hovered == Some(piece.id), controls);
                        }
                    }
                }
                if squads.audience.peeking().is_none() {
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

fn heading(ui: &mut Ui, squads: &Squads, player: Player, peeks: &mut MessageWriter<Peek>) {
    let view = squads.view;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if squads.latest.is_worth_a_peek(player) {
                let hint = squads.settings.with_key(
                    "Hold this to see what is secret",
                    [Shortcut::PeekOne, Shortcut::PeekTwo][player],
                );
                let peek =
                    widgets::toggle(ui, format!("{} Peek", glyph::EYE), false).on_hover_text(hint);
                if peek.is_pointer_button_down_on() {
                    peeks.write(Peek(player));
                }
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
fn standing(ui: &mut Ui, squads: &Squads, piece: PieceId) {
    let about_it = |notes: &[(PieceId, Note)]| -> Vec<Note> {
        let own = notes.iter().filter(|(id, _)| *id == piece);
        own.map(|(_, note)| note.clone()).collect()
    };
    let tried = squads.prompt.tried();
    let mut notes = tried.map_or(Vec::new(), |tried| about_it(&tried.preview.standings));
    match &mut notes[..] {
        [] => {
            let asked = squads.prompt.asked();
            notes.extend(
                asked
                    .into_iter()
                    .flat_map(|question| about_it(&question.notes)),
            );
        }
        [only] => only.text = format!("From there: {}", only.text),
        // A pair of notes says who would see whom, and has no room for more words.
        _ => {}
    }
    for note in notes {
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
    controls: &mut Controls,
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
    controls.stands_for(&scope.response, piece);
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
fn team_row(ui: &mut Ui, squads: &Squads, team: &Team, hovered: bool, controls: &mut Controls) {
    let members = || team.members.iter().filter_map(|&id| squads.view.piece(id));
    let Some(leader) = members().next() else {
        return;
    };
    let sum = |of: fn(&PieceView) -> u8| members().map(of).fold(0, u8::saturating_add);
    let damage = sum(|member| member.damage);
    let hit_points = sum(|member| member.hit_points);
    let subject = squads.prompt.asked().and_then(|question| question.subject);
    let state = RowState {
        hovered,
        acting: team.progress == Progress::Acting || subject == Some(leader.id),
        spent: team.progress == Progress::Done,
    };
    framed(ui, leader.id, state, controls, |ui| {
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
        standing(ui, squads, leader.id);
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

fn row(ui: &mut Ui, squads: &Squads, piece: &PieceView, hovered: bool, controls: &mut Controls) {
    let placing = squads.prompt.aiming().piece;
    let subject = squads.prompt.asked().and_then(|question| question.subject);
    let state = RowState {
        hovered,
        acting: placing.or(subject) == Some(piece.id),
        spent: piece.destroyed(),
    };
    framed(ui, piece.id, state, controls, |ui| {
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
        standing(ui, squads, piece.id);
    });
}
