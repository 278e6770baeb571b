//! Watching a game again. The battle's own game is then the part of it that has been watched.

mod transport;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::battle::game::{Battle, BattleSet, BeginBattle, OnNewBattle, Script, Submit};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::playback::Playback;
use crate::app::frame::{Awake, RequestSet, Requests};
use crate::app::jobs::Job;
use crate::app::notices::{Notice, report_failure};
use crate::app::user::{LoadedRules, UserSettings};
use crate::content::Source;
use crate::engine::{Game, RoundStart};

/// The time between two steps while a replay runs by itself. Seconds.
const PACE: f64 = 0.5;

/// Starts a replay.
#[derive(Message, Clone, Debug)]
pub enum WatchReplay {
    Save(PathBuf),
    /// Each number is a count of commands.
    ThisBattle {
        from: usize,
        turning_points: Vec<usize>,
    },
}

/// Goes to this step of the replay.
#[derive(Message, Clone, Copy, Debug)]
pub struct SeekReplay(pub usize);

/// Asks for the result of the game that has been watched to its end.
#[derive(Message, Clone, Copy, Debug)]
pub struct ShowResult;

#[derive(Resource)]
pub struct Replay {
    whole: Box<dyn Game>,
    /// The number of commands at each step.
    moments: Vec<usize>,
    step: usize,
    is_running: bool,
    /// The rounds, each after the step at which it begins.
    rounds: Vec<(usize, RoundStart)>,
    /// The steps just before the battle's turning points, if they are known.
    turning_points: Vec<usize>,
    /// The search for the rounds, which has to play the whole game.
    finding_rounds: Option<Job<Vec<RoundStart>>>,
}

impl Replay {
    pub fn step(&self) -> usize {
        self.step
    }

    fn last_step(&self) -> usize {
        self.moments.len() - 1
    }

    /// A step that cannot be reached stops the replay where it is.
    fn seek(&mut self, step: usize, commands: &mut Commands) {
        let step = step.min(self.last_step());
        match self.whole.rewound(self.moments[step]) {
            Ok(game) => {
                commands.write_message(Submit::Seek {
                    game,
                    is_next: step == self.step + 1,
                });
                self.step = step;
            }
            Err(error) => {
                self.is_running = false;
                commands.write_message(Notice::failure(format!("The replay stops here: {error}.")));
            }
        }
    }

    /// Begins a new battle from where the replay stands.
    fn play_on(&self, commands: &mut Commands) {
        match self.whole.branch(self.moments[self.step], rand::random()) {
            Ok(game) => commands.write_message(BeginBattle::new(game)),
            Err(error) => commands.write_message(Notice::failure(format!(
                "The battle cannot be played on from here: {error}."
            ))),
        };
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<ShowResult>()
        .add_message::<WatchReplay>()
        .add_message::<SeekReplay>()
        .add_plugins(transport::plugin)
        .add_systems(Requests, watch.in_set(RequestSet::Handle))
        .add_systems(OnNewBattle, forget_unless_watching)
        .add_systems(
            Update,
            (
                run.in_set(BattleSet::Autoplay),
                take_input.in_set(BattleSet::Intercept),
                take_rounds.in_set(BattleSet::Show),
            )
                .distributive_run_if(resource_exists::<Replay>),
        );
}

fn watch(
    mut requests: MessageReader<WatchReplay>,
    battle: Option<Res<Battle>>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    let (loaded, from, turning_points) = match (requests.read().last(), battle) {
        (Some(WatchReplay::Save(path)), _) => {
            let loaded = Source::read(path).and_then(|source| rules.load(&source));
            (loaded, 0, &[][..])
        }
        (
            Some(WatchReplay::ThisBattle {
                from,
                turning_points,
            }),
            Some(battle),
        ) => (Ok(battle.game().fork()), *from, &turning_points[..]),
        _ => return,
    };
    let whole = match loaded {
        Ok(game) => game,
        Err(problem) => return report_failure(&mut commands, Err(problem)),
    };
    match whole.rewound(from) {
        Ok(start) => {
            let script = Script::Replay {
                keeps_secrets: !whole.is_over(),
            };
            let copy = whole.fork();
            let moments = whole.moments();
            let step_of = |&commands: &usize| step_at(&moments, commands);
            commands.insert_resource(Replay {
                step: step_of(&from),
                turning_points: turning_points.iter().map(step_of).collect(),
                moments,
                whole,
                is_running: false,
                rounds: Vec::new(),
                finding_rounds: Some(Job::compute(move || copy.round_starts())),
            });
            commands.write_message(BeginBattle::demonstration(start, Some(script)));
        }
        Err(error) => {
            commands.write_message(
                Notice::refusal(format!("There is no replay: {error}.")).for_longer(),
            );
        }
    }
}

/// The first step that has at least so many commands.
fn step_at(moments: &[usize], commands: usize) -> usize {
    moments.partition_point(|&moment| moment < commands)
}

fn forget_unless_watching(battle: Res<Battle>, mut commands: Commands) {
    if !battle.is_replay() {
        commands.remove_resource::<Replay>();
    }
}

fn take_rounds(mut replay: ResMut<Replay>, mut awake: ResMut<Awake>) {
    if replay.finding_rounds.is_some() {
        awake.poll();
    }
    let Some(job) = replay.finding_rounds.take_if(|job| job.is_finished()) else {
        return;
    };
    // A replay that has no rounds can still be watched.
    let starts = job.wait().unwrap_or_default().into_iter();
    let rounds = starts.map(|start| (step_at(&replay.moments, start.commands), start));
    replay.rounds = rounds.collect();
}

fn run(
    mut replay: ResMut<Replay>,
    playback: Res<Playback>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let pause = PACE * settings.animation.slowness().max(0.2);
    if replay.is_running && playback.still_for(&time) >= pause {
        let next = replay.step + 1;
        replay.is_running = next < replay.last_step();
        replay.seek(next, &mut commands);
    }
}

/// Gives the usual keys and buttons their meaning in a replay.
fn take_input(
    mut seeks: MessageReader<SeekReplay>,
    mut pending: ResMut<PendingInput>,
    mut replay: ResMut<Replay>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    for &SeekReplay(step) in seeks.read() {
        replay.is_running = false;
        replay.seek(step, &mut commands);
    }
    pending.handle(|input| {
        let by = match *input {
            PlayerInput::Accept => {
                replay.is_running = !replay.is_running;
                if replay.step == replay.last_step() {
                    replay.seek(0, &mut commands);
                }
                return Handling::Take;
            }
            PlayerInput::Answer(_) | PlayerInput::Digit(_) | PlayerInput::Respond(_) => {
                commands.write_message(Notice::refusal(
                    "This is a replay. To change it, play on from here.",
                ));
                return Handling::Take;
            }
            PlayerInput::Cycle(by) => by.into(),
            PlayerInput::Arrow { on_screen, .. } => on_screen.element_sum() as isize,
            PlayerInput::Undo => -1,
            PlayerInput::Redo => 1,
            _ => return Handling::Pass,
        };
        let step = replay.step.saturating_add_signed(by);
        replay.is_running = false;
        replay.seek(step, &mut commands);
        Handling::Take
    });
    if replay.is_running {
        awake.stay();
    }
}
