//! Watching a game again. The session's own game is then the part of it that has been watched.

use super::Session;
use crate::app::shell::{Act, Dialog};
use crate::content::Settings;
use crate::engine::{Game, ReplayError};

/// The time between two steps while a replay runs by itself. Seconds.
const PACE: f64 = 0.5;

pub struct Replay {
    whole: Box<dyn Game>,
    /// The number of commands at each step.
    moments: Vec<usize>,
    pub step: usize,
    pub running: bool,
    /// Why a step could not be reached, until the user has been told.
    pub failure: Option<ReplayError>,
}

impl Replay {
    pub fn last_step(&self) -> usize {
        self.moments.len() - 1
    }

    pub fn keeps_secrets(&self) -> bool {
        !self.whole.is_over()
    }

    /// A new game from the present step.
    pub fn branch(&self, seed: u64) -> Result<Box<dyn Game>, ReplayError> {
        self.whole.branch(self.moments[self.step], seed)
    }
}

impl Session {
    pub fn watching(
        whole: Box<dyn Game>,
        settings: &Settings,
        now: f64,
    ) -> Result<Self, ReplayError> {
        let moments = whole.moments();
        let game = whole.rewound(0)?;
        let replay = Some(Replay {
            whole,
            moments,
            step: 0,
            running: false,
            failure: None,
        });
        Ok(Self {
            replay,
            ..Self::seated(game, settings, now)
        }
        .begun(settings, now))
    }

    /// What the usual keys and buttons mean in a replay.
    pub(super) fn act_in_replay(
        &mut self,
        act: &Act,
        settings: &Settings,
        now: f64,
    ) -> Option<Result<Option<Dialog>, String>> {
        let replay = self.replay.as_mut()?;
        let step = match *act {
            Act::Accept => {
                replay.running = !replay.running;
                (replay.step == replay.last_step()).then_some(0)
            }
            Act::Seek(step) => Some(step),
            Act::Cycle(by) => Some(replay.step.saturating_add_signed(by.into())),
            Act::Arrow(way, _) => Some(replay.step.saturating_add_signed((way.x + way.y) as isize)),
            Act::Undo { .. } => Some(replay.step.saturating_sub(1)),
            Act::Redo => Some(replay.step + 1),
            Act::Play(_) | Act::Face(_) | Act::Respond(_) => {
                return Some(Err(
                    "This is a replay. To change it, play on from here.".into()
                ));
            }
            _ => return None,
        };
        replay.running &= matches!(act, Act::Accept);
        if let Some(step) = step {
            self.seek(step, settings, now);
        }
        Some(Ok(None))
    }

    pub(super) fn run_replay(&mut self, settings: &Settings, now: f64) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        let pause = PACE * settings.animation.slowness().max(0.2);
        let due = replay.running && now - self.changed_at >= pause;
        if !due {
            return;
        }
        replay.running = replay.step + 1 < replay.last_step();
        let next = replay.step + 1;
        self.seek(next, settings, now);
    }

    /// Goes to a step. The next step is acted out, and any other is a jump. A step that cannot be
    /// reached stops the replay where it is.
    fn seek(&mut self, step: usize, settings: &Settings, now: f64) {
        let Some(replay) = &mut self.replay else {
            return;
        };
        let step = step.min(replay.last_step());
        match replay.whole.rewound(replay.moments[step]) {
            Ok(game) => self.game = game,
            Err(error) => {
                replay.running = false;
                replay.failure = Some(error);
                return;
            }
        }
        let is_next = step == replay.step + 1;
        replay.step = step;
        self.playback.skip();
        if is_next {
            self.after_change(settings, now);
        } else {
            self.after_jump(settings, now);
        }
    }
}
