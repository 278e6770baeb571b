//! The autosave, which is written on another thread so that no frame waits for the disk.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::battle::game::{Battle, BattleSet, GameChanged, OnNewBattle, Origin};
use crate::app::frame::{Awake, RequestSet, Requests, Screen};
use crate::app::jobs::Job;
use crate::app::notices::{Notice, report_failure};
use crate::app::quitting::{AskToQuit, Quitting, UnsavedWork};
use crate::app::user::{LoadedRules, UserFolder};
use crate::content::Problem;
use crate::engine::Game;
use crate::rules::autosave::{shelve_autosave, store_autosave};

pub fn plugin(app: &mut App) {
    app.add_systems(OnNewBattle, make_way)
        .add_systems(OnExit(Screen::Battle), finish_writing)
        .add_systems(
            Requests,
            (finish_writing, warn_if_unsaved)
                .chain()
                .run_if(on_message::<AskToQuit>)
                .in_set(RequestSet::Handle),
        )
        .add_systems(Update, write.in_set(BattleSet::Show));
}

/// Puts an unfinished battle safely out of the new one's way.
fn make_way(
    battle: Res<Battle>,
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    before: Option<ResMut<Autosave>>,
    mut commands: Commands,
) {
    if let Some(mut before) = before {
        report_failure(&mut commands, before.finish());
    }
    let mut autosave = Autosave::new(home.autosave());
    autosave.is_on = matches!(battle.origin, Origin::New | Origin::Continued);
    if battle.origin == Origin::New {
        match shelve_autosave(&home, &rules) {
            Ok(Some(name)) => {
                commands.write_message(Notice::plain(format!(
                    "The unfinished battle is kept as “{name}”."
                )));
            }
            Ok(None) => {}
            Err(problem) => {
                autosave.is_on = false;
                autosave.failed = true;
                commands.write_message(Notice::failure(format!(
                    "{problem}. This battle will not be autosaved."
                )));
            }
        }
    }
    commands.insert_resource(autosave);
}

fn write(
    mut changes: MessageReader<GameChanged>,
    battle: Res<Battle>,
    mut autosave: ResMut<Autosave>,
    mut awake: ResMut<Awake>,
    mut quitting: ResMut<Quitting>,
    mut commands: Commands,
) {
    let newer = (changes.read().count() > 0 && autosave.is_on).then(|| battle.game().fork());
    report_failure(&mut commands, autosave.update(newer));
    if autosave.writing.is_some() {
        awake.poll();
        quitting.delay();
    }
}

/// Waits for the disk, since other screens read the autosave.
fn finish_writing(mut autosave: If<ResMut<Autosave>>, mut commands: Commands) {
    report_failure(&mut commands, autosave.finish());
}

fn warn_if_unsaved(
    battle: If<Res<Battle>>,
    autosave: If<Res<Autosave>>,
    mut unsaved: MessageWriter<UnsavedWork>,
) {
    if autosave.failed && !battle.game().is_over() {
        unsaved.write(UnsavedWork {
            rank: 1,
            heading: "The battle could not be autosaved",
            screen: None,
        });
    }
}

#[derive(Resource)]
struct Autosave {
    /// Whether the battle on the table is autosaved.
    is_on: bool,
    path: PathBuf,
    /// The latest game, until the write before it is done.
    waiting: Option<Box<dyn Game>>,
    writing: Option<Job<Result<(), Problem>>>,
    /// Whether the last write that ended failed.
    failed: bool,
}

impl Autosave {
    fn new(path: PathBuf) -> Self {
        Self {
            is_on: true,
            path,
            waiting: None,
            writing: None,
            failed: false,
        }
    }

    /// Takes a newer game, if there is one, and returns how the write that has just ended went.
    fn update(&mut self, newer: Option<Box<dyn Game>>) -> Result<(), Problem> {
        self.waiting = newer.or(self.waiting.take());
        let mut ended = Ok(());
        if let Some(writing) = self.writing.take_if(|writing| writing.is_finished()) {
            ended = join(writing);
            self.failed = ended.is_err();
        }
        if let Some(game) = self.waiting.take_if(|_| self.writing.is_none()) {
            let path = self.path.clone();
            self.writing = Some(Job::io(move || store_autosave(&path, game.as_ref())));
        }
        ended
    }

    /// Returns once the latest game is on the disk, or could not be put there.
    fn finish(&mut self) -> Result<(), Problem> {
        let mut ended = self.writing.take().map(join);
        if let Some(game) = self.waiting.take() {
            ended = Some(store_autosave(&self.path, game.as_ref()));
        }
        let Some(ended) = ended else { return Ok(()) };
        self.failed = ended.is_err();
        ended
    }
}

/// The latest game reaches the disk even when the program ends in a panic.
impl Drop for Autosave {
    fn drop(&mut self) {
        if let Err(problem) = self.finish() {
            eprintln!("{problem}");
        }
    }
}

fn join(writing: Job<Result<(), Problem>>) -> Result<(), Problem> {
    writing
        .wait()
        .unwrap_or_else(|_| Err(Problem::new("the battle could not be autosaved")))
}
