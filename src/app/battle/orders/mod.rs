//! A board of orders: a line for each team, written in secret, with its routes shown on the table.

mod board;
mod panel;

pub use board::OrderBoard;

use bevy::prelude::*;
use board::BoardEdit;

use crate::app::battle::game::{Battle, BattleSet, Composing};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::question::{Suggest, WhileAnswering, draw_marches};
use crate::app::battle::secrets::{BattleView, QuestionPosed};
use crate::app::frame::Awake;
use crate::app::table::{Overlay, OverlayLayer, Pointer};
use crate::app::theme;
use crate::app::user::UserSettings;
use crate::engine::{Command, Input, Target};

/// The board that is being written, if the question asks for one.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct CurrentBoard(Option<OrderBoard>);

pub fn plugin(app: &mut App) {
    app.add_message::<BoardEdit>()
        .init_resource::<CurrentBoard>()
        .add_plugins(panel::plugin)
        .add_systems(
            Update,
            (
                compose.in_set(Composing::Orders),
                prepare.in_set(BattleSet::Prepare),
                take_suggestions.in_set(BattleSet::Suggest),
                rehearse.in_set(BattleSet::Aim),
                draw.in_set(OverlayLayer::Answer).in_set(WhileAnswering),
            ),
        );
}

fn prepare(mut posed: MessageReader<QuestionPosed>, mut current: ResMut<CurrentBoard>) {
    if let Some(QuestionPosed(question)) = posed.read().last() {
        **current = match question.as_ref().map(|question| &question.input) {
            Some(Input::Orders(form)) => Some(OrderBoard::new(form)),
            _ => None,
        };
    }
}

fn take_suggestions(mut suggestions: MessageReader<Suggest>, mut current: ResMut<CurrentBoard>) {
    for suggestion in suggestions.read() {
        if let (Some(board), Command::Orders(lines)) = (&mut **current, &suggestion.command) {
            board.edit(BoardEdit::Replace(lines.clone()));
        }
    }
}

fn compose(
    mut edits: MessageReader<BoardEdit>,
    mut pending: ResMut<PendingInput>,
    view: Res<BattleView>,
    mut current: ResMut<CurrentBoard>,
) {
    let Some(board) = &mut **current else { return };
    for edit in edits.read() {
        board.edit(edit.clone());
    }
    pending.handle(|input| match *input {
        PlayerInput::Accept => Handling::answer(Some(board.command())),
        PlayerInput::Cancel | PlayerInput::Undo => Handling::take_if(board.aiming.take().is_some()),
        PlayerInput::ClickTable { pointer, .. } => {
            board.click(&view, pointer);
            Handling::Take
        }
        PlayerInput::ClickPiece(piece) => {
            board.click(&view, Pointer::on_row(piece));
            Handling::Pass
        }
        PlayerInput::Cycle(step) => {
            board.cycle(&view, step);
            Handling::Pass
        }
        PlayerInput::Arrow { on_screen, .. } => {
            let next = board
                .line
                .saturating_add_signed(on_screen.element_sum() as isize);
            board.edit(if on_screen.x == 0 {
                BoardEdit::Take(next, None)
            } else {
                BoardEdit::Shift(next)
            });
            Handling::Take
        }
        _ => Handling::Pass,
    });
}

fn rehearse(
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut current: ResMut<CurrentBoard>,
    mut awake: ResMut<Awake>,
) {
    let Some(board) = &mut **current else { return };
    board.update(battle.game(), settings.unit);
    if board.is_behind() {
        awake.stay();
    }
}

/// Draws every line's route, and for the line in hand the whole team and its targets.
fn draw(current: Res<CurrentBoard>, view: Res<BattleView>, mut overlay: ResMut<Overlay>) {
    let Some(board) = &**current else { return };
    for (index, line) in board.lines.iter().enumerate() {
        let marches = board
            .foreseen(index)
            .map_or(&[][..], |preview| &preview.marches);
        let in_hand = index == board.line;
        let colour = if in_hand {
            theme::ACCENT
        } else {
            theme::side(Some(board.form.player)).gamma_multiply(0.7)
        };
        if !in_hand {
            let leader = &marches[..marches.len().min(1)];
            draw_marches(&mut overlay, &view, leader, colour, false);
            continue;
        }

        draw_marches(&mut overlay, &view, marches, colour, false);
        for order in &line.orders {
            if let Some(Target::Terrain(number)) = order.target {
                let piece = usize::from(number).wrapping_sub(1);
                overlay.outline(&view, piece, theme::ACCENT, true);
            }
        }
    }
    let members = board
        .team(&view, board.line)
        .into_iter()
        .flat_map(|team| &team.members);
    for model in members.filter_map(|&id| view.piece(id)?.model()) {
        overlay.halo(model, 0.1, theme::ACCENT);
    }
}
