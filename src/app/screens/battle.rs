//! The battle screen: where each panel goes, and what clicks on the table mean.

use bevy_egui::egui::{Panel, PointerButton, Rangef, Response, ScrollArea, Ui};

use super::{hand_over, keys, victory};
use crate::app::figures::Appearance;
use crate::app::panels::{
    Out, board, card, clock, dice, header, lesson, log, marks, menu, order, prompt, referee, sight,
    squads, tokens, toolbar, transport,
};
use crate::app::shell::{Act, Intent, Screen, Session, Shell};
use crate::app::theme::widgets;
use crate::app::tools::{Referee, Tool, ToolAct};
use crate::content::Home;
use crate::engine::{Command, Input, PieceId};

/// The room that the picture of the table leaves at its sides. A wider panel lies over the
/// picture's edge.
const SQUADS_WIDTH: f32 = 184.0;
const DETAILS_WIDTH: f32 = 236.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, out: &mut Out) {
    let mut referee = std::mem::take(&mut shell.tools.referee);
    panels(ui, shell, &mut referee, out);
    shell.tools.referee = referee;
}

fn panels(ui: &mut Ui, shell: &Shell, hand: &mut Referee, out: &mut Out) {
    let Some(session) = shell.session() else {
        return;
    };
    let hovered = shell.table.hovered_piece();
    if shell.dialog.is_none() && !session.is_acting_out() {
        match (session.hand_over, &session.view.status.outcome) {
            (Some(pending), _) if pending.is_shown() && !pending.follows_news => {
                hand_over::show(ui, &session.view, pending, shell.now, out)
            }
            (Some(_), _) => {}
            (_, Some(outcome)) if session.result_shown => {
                victory::show(ui, session, outcome, shell.way_out(), out)
            }
            _ => {}
        }
    }
    if shell.table.has_keys {
        keys::battle(ui, shell, session, out);
    }

    widgets::bar(Panel::top("header"), 34.0)
        .show(ui, |ui| header::show(ui, session, &shell.settings, out));
    widgets::bar(Panel::bottom("prompt"), 42.0).show(ui, |ui| match &session.replay {
        Some(replay) => transport::show(ui, session, replay, out),
        None => prompt::show(ui, session, &shell.settings, out),
    });
    // Teams are given their orders by clicking the table beside the board, so the board may cover
    // none of it.
    let left = if session.view.parts.teams.is_empty() {
        SQUADS_WIDTH
    } else {
        board::WIDTH
    };
    out.sides = Some(Rangef::new(
        ui.max_rect().left() + left,
        ui.max_rect().right() - DETAILS_WIDTH,
    ));
    match session.asked().map(|question| &question.input) {
        Some(Input::Form(form)) => widgets::side(Panel::left("tokens"), 280.0)
            .show(ui, |ui| tokens::show(ui, session, form, hovered, out)),
        Some(_) if let Some(own) = &session.board => {
            widgets::side(Panel::left("board"), board::WIDTH)
                .show(ui, |ui| board::show(ui, &session.view, own, out))
        }
        _ => widgets::side(Panel::left("squads"), left).show(ui, |ui| {
            squads::show(ui, session, &shell.settings, hovered, out)
        }),
    };
    if let Some(lesson_progress) = &session.lesson {
        widgets::side(Panel::bottom("lesson"), 84.0)
            .show(ui, |ui| lesson::show(ui, session, lesson_progress, out));
    }
    match shell.tools.active {
        Some(Tool::Sight) => widgets::side(Panel::right("sight"), sight::WIDTH)
            .show(ui, |ui| sight::show(ui, shell, out)),
        _ if shell.refereeing() => widgets::side(Panel::right("referee"), 272.0).show(ui, |ui| {
            let room = ScrollArea::vertical()
                .id_salt("referee")
                .max_height(ui.available_height() - 150.0);
            room.show(ui, |ui| {
                referee::show(ui, session, hand, &shell.rulebooks, shell.unit(), out)
            });
            history(ui, session);
        }),
        _ => widgets::side(Panel::right("details"), DETAILS_WIDTH).show(ui, |ui| {
            match session.hand_over {
                Some(pending) if pending.is_shown() && pending.follows_news => {
                    hand_over::beside_the_table(ui, &session.view, pending, shell.now, out);
                    history(ui, session);
                }
                _ => details(ui, session, hovered, &shell.home),
            }
        }),
    };
    if let Some(now) = &session.staged().parts.clock {
        let after = session
            .proposal()
            .and_then(|proposal| proposal.preview.clock.as_ref());
        widgets::side(Panel::top("clock"), clock::HEIGHT).show(ui, |ui| {
            clock::show(ui, session.staged(), now, after, hovered, out)
        });
    }
    if session.has_menu {
        widgets::side(Panel::bottom("menu"), menu::HEIGHT)
            .show(ui, |ui| menu::show(ui, session, out));
    }
    let peek = out.peek.take();
    out.act(peek != session.peeking, Act::Peek(peek));
}

/// The card under the pointer, the odds, the dice and the log.
fn details(ui: &mut Ui, session: &Session, hovered: Option<PieceId>, home: &Home) {
    let question = session.asked();
    let rolling = match question.map(|question| &question.input) {
        Some(Input::Roll { odds, .. }) => odds.as_ref(),
        _ => None,
    };
    let odds = rolling.or(session
        .proposal()
        .and_then(|proposal| proposal.preview.odds.as_ref()));

    let placing = session.draft.as_ref().and_then(|draft| draft.piece);
    let offered = question.and_then(|question| question.choices.get(session.highlighted)?.piece);
    let subject = hovered
        .or(session.selected)
        .or(placing)
        .or(session.featured())
        .or(offered);
    let height = (ui.available_height() * if odds.is_some() { 0.3 } else { 0.42 }).floor();
    ScrollArea::vertical()
        .id_salt("card")
        .auto_shrink(false)
        .max_height(height)
        .show(ui, |ui| {
            match subject.and_then(|id| session.staged().piece(id)) {
                Some(piece) => card::show(
                    ui,
                    &piece.name,
                    Appearance::of_piece(piece),
                    &piece.sheet,
                    home,
                ),
                None => {
                    let hint = "Point at a model or a marker to read its card.";
                    ui.label(widgets::quiet(hint));
                }
            }
        });
    if let Some(odds) = odds {
        ui.separator();
        ui.scope(|ui| dice::odds(ui, odds));
    }
    history(ui, session);
}

fn history(ui: &mut Ui, session: &Session) {
    if !session.dice().is_empty() {
        ui.separator();
        ui.scope(|ui| dice::rolls(ui, session));
    }
    ui.separator();
    log::show(ui, session.told());
}

/// Clicks and drags, while the referee's hand has the pointer.
fn referee_on_table(ui: &Ui, table: &Response, shell: &mut Shell, out: &mut Out) {
    let Screen::Battle(session) = &shell.screen else {
        return;
    };
    let hand = &mut shell.tools.referee;
    let pointer = shell.table.pointer;
    let clicked = if table.clicked() {
        let shift = ui.input(|input| input.modifiers.shift);
        hand.click(&session.view, pointer, shift)
    } else {
        None
    };
    let carried = hand.carry(
        &session.view,
        pointer,
        table.is_pointer_button_down_on(),
        table.dragged_by(PointerButton::Primary),
    );
    for action in clicked.into_iter().chain(carried) {
        out.act(true, Act::Play(Command::Referee(action)));
    }
}

pub fn over_table(ui: &Ui, table: &Response, shell: &mut Shell, out: &mut Out) {
    let Some(session) = shell.session() else {
        return;
    };
    let Some(view) = shell.view() else {
        return;
    };
    let painter = ui.painter_at(table.rect);
    marks::features(&painter, &shell.table, view);
    marks::tags(&painter, &shell.table, view);
    marks::overlay(&painter, &shell.table, &shell.overlay);
    let middle = shell.table.middle();
    order::show(
        ui,
        middle,
        view,
        shell.table.hovered_piece(),
        &shell.home,
        out,
    );
    toolbar::show(ui, middle, shell, out);
    prompt::hint(ui, middle, session);
    menu::hand(ui, middle, session, out);

    let pointer = shell.table.pointer;
    let shift = ui.input(|input| input.modifiers.shift);
    if shell.refereeing() {
        return referee_on_table(ui, table, shell, out);
    }
    if shell.tools.active.is_some() {
        return out.when(
            table.clicked(),
            Intent::Tool(ToolAct::Click { pointer, shift }),
        );
    }
    marks::at_pointer(ui, &shell.table, session);
    out.act(
        table.clicked(),
        Act::ClickTable {
            pointer,
            waypoint: shift,
        },
    );
    out.act(
        table.dragged_by(PointerButton::Primary) && !shift,
        Act::Drag,
    );
}
