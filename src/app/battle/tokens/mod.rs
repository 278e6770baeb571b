//! Tokens: the secret form on which one is picked for each unit, and the disc beside each model.

mod discs;
mod panel;

use bevy::prelude::*;

use crate::app::battle::game::{BattleSet, Composing};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::question::{Prompt, Suggest};
use crate::app::battle::secrets::QuestionPosed;
use crate::engine::{Command, Form, Input};

/// What has been picked so far. It is empty unless the question is a form.
#[derive(Resource, Default)]
pub struct TokenPicks {
    /// The option that is picked in each row.
    options: Vec<u8>,
    /// The row that the keys are on.
    row: Option<usize>,
}

impl TokenPicks {
    pub fn options(&self) -> &[u8] {
        &self.options
    }

    /// Up and down go to another row, and left and right to its next option that is not used up.
    fn step(&mut self, form: &Form, way: IVec2) {
        let turn = |from: usize, by: i32, count: usize| {
            (from + count).saturating_add_signed(by as isize) % count
        };
        let row = self.row.map_or(0, |row| turn(row, way.y, form.rows.len()));
        let (Some(entry), Some(pick)) = (form.rows.get(row), self.options.get_mut(row)) else {
            return;
        };
        let next = |pick: &u8| Some(turn((*pick).into(), way.x, entry.options.len()) as u8);
        let mut options = std::iter::successors(next(pick), next).take(entry.options.len());
        *pick = options
            .find(|option| !entry.spent.contains(option))
            .unwrap_or(*pick);
        self.row = Some(row);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<TokenPicks>()
        .add_plugins((panel::plugin, discs::plugin))
        .add_systems(
            Update,
            (
                compose.in_set(Composing::Form),
                prepare.in_set(BattleSet::Prepare),
                take_suggestions.in_set(BattleSet::Suggest),
            ),
        );
}

fn prepare(mut posed: MessageReader<QuestionPosed>, mut picks: ResMut<TokenPicks>) {
    let Some(QuestionPosed(question)) = posed.read().last() else {
        return;
    };
    *picks = TokenPicks::default();
    if let Some(Input::Form(form)) = question.as_ref().map(|question| &question.input) {
        picks.options = form.rows.iter().map(|row| row.suggested).collect();
    }
}

fn take_suggestions(mut suggestions: MessageReader<Suggest>, mut picks: ResMut<TokenPicks>) {
    for suggestion in suggestions.read() {
        if let Command::Fill(rows) = &suggestion.command {
            picks.options = rows.iter().map(|&(_, option)| option).collect();
        }
    }
}

fn compose(mut pending: ResMut<PendingInput>, prompt: Res<Prompt>, mut picks: ResMut<TokenPicks>) {
    let Some(Input::Form(form)) = prompt.input() else {
        return;
    };
    pending.handle(|input| match *input {
        PlayerInput::Accept => {
            let pieces = form.rows.iter().map(|row| row.piece);
            Handling::answer(Some(Command::Fill(
                pieces.zip(picks.options.clone()).collect(),
            )))
        }
        PlayerInput::Arrow { on_screen, .. } => {
            picks.step(form, on_screen);
            Handling::Take
        }
        _ => Handling::Pass,
    });
}
