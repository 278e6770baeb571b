//! Going through a lesson. When the lesson ends or cannot go on, the battle continues against the
//! computer.

mod panel;
mod progress;

pub use progress::LessonProgress;

use bevy::prelude::*;

use crate::app::battle::bots::BOT_PAUSE;
use crate::app::battle::game::{
    Battle, BattleSet, BeginBattle, Change, GameChanged, OnNewBattle, Reworded, Script, Submit,
    in_battle,
};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{Prompt, Suggest};
use crate::app::battle::secrets::QuestionPosed;
use crate::app::frame::{Awake, RequestSet, Requests};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::{Notice, report_failure};
use crate::app::table::{Overlay, OverlayLayer, TableArea, TablePointer};
use crate::app::theme;
use crate::app::theme::glyph;
use crate::app::user::{LoadedRules, UserSettings};
use crate::engine::{Actor, Command, Input, Lesson, NEAR_ENOUGH};
use crate::geometry::{Body, DVec3};

#[derive(Message, Clone, Copy, Debug)]
pub struct StartLesson;

#[derive(Message, Clone, Copy, Debug)]
struct LeaveLesson;

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::GRADUATION_CAP,
        "Learn to play",
        "A guided battle of about ten minutes",
        StartLesson,
    )
    .add_to(app, MenuSlot::Lesson);
    app.add_message::<StartLesson>()
        .add_message::<LeaveLesson>()
        .add_plugins(panel::plugin)
        .add_systems(
            Requests,
            start
                .run_if(on_message::<StartLesson>)
                .in_set(RequestSet::Handle),
        )
        .add_systems(OnNewBattle, forget_unless_teaching)
        .add_systems(
            Update,
            (
                (notice_camera, play_replies)
                    .chain()
                    .in_set(BattleSet::Autoplay),
                (read_on, leave.run_if(on_message::<LeaveLesson>))
                    .chain()
                    .in_set(BattleSet::Divert),
                vet.in_set(BattleSet::Vet),
                note_answer.in_set(BattleSet::Record),
                suggest_answer.in_set(BattleSet::Prepare),
                draw_mark.run_if(in_battle).in_set(OverlayLayer::Screen),
            )
                .distributive_run_if(resource_exists::<LessonProgress>),
        );
}

fn start(rules: Res<LoadedRules>, mut commands: Commands) {
    let (mut game, Lesson { opening, steps }) = match rules.main().lesson() {
        Ok(lesson) => lesson,
        Err(problem) => return report_failure(&mut commands, Err(problem)),
    };
    let mut script = None;
    if opening.iter().all(|reply| reply.play(game.as_mut())) && !steps.is_empty() {
        let lesson = LessonProgress::new(steps);
        script = Some(lesson.script());
        commands.insert_resource(lesson);
    }
    commands.write_message(BeginBattle::demonstration(game, script));
}

fn forget_unless_teaching(battle: Res<Battle>, mut commands: Commands) {
    if !matches!(battle.script, Some(Script::Lesson { .. })) {
        commands.remove_resource::<LessonProgress>();
    }
}

fn leave(mut battle: ResMut<Battle>, mut commands: Commands) {
    end(&mut battle, &mut commands);
}

fn end(battle: &mut Battle, commands: &mut Commands) {
    battle.script = None;
    commands.remove_resource::<LessonProgress>();
    commands.write_message(Submit::Resume);
}

/// Plays the next scripted reply. With none left, goes on to the next step.
fn go_on(lesson: &mut LessonProgress, battle: &mut Battle, commands: &mut Commands) {
    let submit = match lesson.next_reply() {
        Some(reply) => reply.command(battle.game()).and_then(|command| {
            let by = if matches!(command, Command::Roll(_)) {
                Actor::Dice
            } else {
                Actor::Bot
            };
            let is_accepted = battle.game().fork().play(command.clone(), by).is_ok();
            is_accepted.then_some(Submit::Play { command, by })
        }),
        None => lesson.next_step().then_some(Submit::Resume),
    };
    let Some(submit) = submit else {
        return end(battle, commands);
    };
    battle.script = Some(lesson.script());
    commands.write_message(submit);
}

fn play_replies(
    mut lesson: ResMut<LessonProgress>,
    mut battle: ResMut<Battle>,
    playback: Res<Playback>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let has_paused = playback.still_for(&time) >= BOT_PAUSE * settings.animation.slowness();
    if lesson.has_replies() && (lesson.is_about_to_roll() || has_paused) {
        go_on(&mut lesson, &mut battle, &mut commands);
    }
}

fn notice_camera(
    mut lesson: ResMut<LessonProgress>,
    playback: Res<Playback>,
    pointer: Res<TablePointer>,
    area: Res<TableArea>,
    time: Res<Time<Real>>,
) {
    if pointer.is_over_table
        && playback.still_for(&time) > 1.5
        && let Some(corner) = area.project(DVec3::ZERO)
    {
        lesson.see_corner_at(corner);
    }
}

fn read_on(
    mut pending: ResMut<PendingInput>,
    mut lesson: ResMut<LessonProgress>,
    mut battle: ResMut<Battle>,
    mut commands: Commands,
) {
    let mut is_read = false;
    pending.handle(|input| {
        let is_next = matches!(input, PlayerInput::Accept) && lesson.is_reading();
        is_read |= is_next;
        Handling::take_if(is_next)
    });
    if is_read {
        lesson.answered();
        go_on(&mut lesson, &mut battle, &mut commands);
    }
}

fn vet(
    mut pending: ResMut<PendingInput>,
    lesson: Res<LessonProgress>,
    battle: Res<Battle>,
    mut notices: MessageWriter<Notice>,
) {
    pending.handle(|input| {
        let objection = match (input, lesson.wanted()) {
            (PlayerInput::Undo, _) => "In a battle of your own, that takes the last choice back.",
            (PlayerInput::Answer(_), None) => "Read on first, or leave the lesson.",
            (PlayerInput::Answer(command), Some((reply, otherwise)))
                if !reply.is_met_by(command, battle.game()) =>
            {
                otherwise
            }
            _ => return Handling::Pass,
        };
        notices.write(Notice::refusal(objection));
        Handling::Take
    });
}

fn note_answer(
    mut changes: MessageReader<GameChanged>,
    mut lesson: ResMut<LessonProgress>,
    mut battle: ResMut<Battle>,
    mut awake: ResMut<Awake>,
) {
    if changes
        .read()
        .any(|changed| changed.change == Change::Answered)
    {
        lesson.answered();
        battle.script = Some(lesson.script());
    }
    if lesson.has_replies() {
        awake.stay();
    }
}

/// Highlights the answer that the lesson wants, so that Enter alone can finish a lesson. A form is
/// left for the learner to fill in.
fn suggest_answer(
    mut posed: MessageReader<QuestionPosed>,
    mut rewordings: MessageReader<Reworded>,
    lesson: Res<LessonProgress>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    mut suggestions: MessageWriter<Suggest>,
) {
    let is_new = posed.read().count() > 0;
    let is_reworded = rewordings.read().count() > 0;
    let (Some((reply, _)), Some(input)) = (lesson.wanted(), prompt.input()) else {
        return;
    };
    let command = match input {
        Input::Form(form) => {
            is_new.then(|| Command::Fill(form.rows.iter().map(|row| (row.piece, 0)).collect()))
        }
        _ if is_new || is_reworded => reply.command(battle.game()),
        _ => None,
    };
    if let Some(command) = command {
        suggestions.write(Suggest {
            command,
            label: "Do it for me",
            is_only_move: true,
        });
    }
}

fn draw_mark(lesson: Res<LessonProgress>, playback: Res<Playback>, mut overlay: ResMut<Overlay>) {
    if let Some(at) = lesson.mark().filter(|_| !playback.is_acting_out()) {
        overlay.halo(Body::POINT.at(at), NEAR_ENOUGH, theme::POINTS);
        overlay.label(at.vec() + DVec3::Z * 0.9, "Here", theme::POINTS);
    }
}
