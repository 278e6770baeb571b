//! Putting a step of a chapter on the table: to begin it, to resume it, or to come back to it.

use std::sync::Arc;

use bevy::prelude::*;

use super::Teaching;
use crate::app::battle::game::{Battle, BeginBattle, Submit};
use crate::app::frame::{RequestSet, Requests};
use crate::app::notices::report_failure;
use crate::app::user::{LoadedRules, UserFolder};
use crate::content::Problem;
use crate::engine::Game;
use crate::engine::lesson::Guide;
use crate::rules::Rulebooks;

/// Begins a chapter of a rule set's lesson at one of its steps, in place of any battle.
#[derive(Message, Clone, Copy, Debug)]
pub struct OpenChapter {
    pub rules: &'static str,
    pub chapter: usize,
    pub step: usize,
}

/// Goes to the start of this step of the chapter that is being played. The camera stays.
#[derive(Message, Clone, Copy, Debug)]
pub(super) struct GoToStep(pub usize);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenChapter>()
        .add_message::<GoToStep>()
        .add_systems(
            Requests,
            (open_chapter, go_to_step).in_set(RequestSet::Handle),
        );
}

fn open_chapter(
    mut requests: MessageReader<OpenChapter>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let Some(&request) = requests.read().last() else {
        return;
    };
    let (guide, game) = match open(&rules, request) {
        Ok(opened) => opened,
        Err(problem) => return report_failure(&mut commands, Err(problem)),
    };
    let mut teaching = Teaching {
        guide,
        rules: request.rules,
        has_warned: false,
    };
    teaching.record_place(&home, &mut commands);
    commands.write_message(BeginBattle::demonstration(game, teaching.script()));
    commands.insert_resource(teaching);
}

fn open(rulebooks: &Rulebooks, request: OpenChapter) -> Result<(Guide, Box<dyn Game>), Problem> {
    let rulebook = rulebooks.named(Some(request.rules))?;
    let lesson = rulebook
        .lesson()?
        .ok_or_else(|| Problem::new(format!("{} has no lesson", rulebook.title())))?;
    Guide::open(rulebook, Arc::new(lesson), request.chapter, request.step)
}

fn go_to_step(
    mut requests: MessageReader<GoToStep>,
    mut teaching: If<ResMut<Teaching>>,
    mut battle: If<ResMut<Battle>>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let Some(&GoToStep(step)) = requests.read().last() else {
        return;
    };
    let opened = rules.named(Some(teaching.rules)).and_then(|rulebook| {
        let lesson = teaching.lesson().clone();
        Guide::open(rulebook, lesson, teaching.chapter_index(), step)
    });
    let (guide, game) = match opened {
        Ok(opened) => opened,
        Err(problem) => return report_failure(&mut commands, Err(problem)),
    };
    teaching.guide = guide;
    teaching.record_place(&home, &mut commands);
    battle.script = teaching.script();
    commands.write_message(Submit::Seek {
        game,
        is_next: false,
    });
}
