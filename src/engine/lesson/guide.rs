//! [`Guide`]: the place in a chapter, and whether the game still follows its script.

use std::sync::Arc;

use super::{Chapter, Lesson, Reply, Step};
use crate::content::Problem;
use crate::engine::{Actor, Command, Game, Rulebook};
use crate::geometry::LengthUnit;

/// Leads a learner through one chapter. Its owner keeps the game, plays the commands that the guide
/// returns, and calls [`Guide::follow`] after every change.
///
/// A position on the script depends on nothing but the step, because an answer that is near enough
/// is replaced by the script's own. So any step can be opened afresh, which is how a lesson is
/// resumed and how a detour ends.
#[derive(Clone, Debug)]
pub struct Guide {
    lesson: Arc<Lesson>,
    chapter: usize,
    step: usize,
    /// How many of the step's replies have been played, the learner's first.
    played: usize,
    /// Whether the learner has read on, in a step that asks nothing.
    is_read: bool,
    /// How many commands the game had when it was last on the script.
    commands: usize,
    /// Whether the script's next command has been handed out.
    is_expecting: bool,
    has_strayed: bool,
}

/// What a guide is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage<'a> {
    /// For the learner to read on.
    Reading,
    /// For the learner to give this answer.
    Asking(&'a Reply),
    /// For this reply of the script's to be played.
    Playing(&'a Reply),
    /// For [`Guide::next_step`].
    Done,
    /// For nothing: the game has left the script.
    Detour,
}

impl Guide {
    /// Plays a chapter as far as one of its steps. A step beyond its last stands for the last.
    pub fn open(
        rulebook: &dyn Rulebook,
        lesson: Arc<Lesson>,
        chapter: usize,
        step: usize,
    ) -> Result<(Self, Box<dyn Game>), Problem> {
        let script = lesson
            .chapters
            .get(chapter)
            .ok_or_else(|| Problem::new("the lesson has no such chapter"))?;
        let step = step.min(script.steps.len().saturating_sub(1));
        let mut game = lesson.battle(script, rulebook)?;

        let earlier = script.steps[..step]
            .iter()
            .flat_map(|step| step.asks.iter().chain(&step.then));
        for reply in script.opening.iter().chain(earlier) {
            play(reply, game.as_mut()).map_err(|cause| {
                Problem::new(format!("“{}” cannot be set up: {cause}", script.title))
            })?;
        }

        let guide = Self {
            lesson,
            chapter,
            step,
            played: 0,
            is_read: false,
            commands: game.commands(),
            is_expecting: false,
            has_strayed: false,
        };
        Ok((guide, game))
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.lesson
    }

    pub fn chapter_index(&self) -> usize {
        self.chapter
    }

    pub fn step_index(&self) -> usize {
        self.step
    }

    pub fn chapter(&self) -> &Chapter {
        &self.lesson.chapters[self.chapter]
    }

    pub fn step(&self) -> &Step {
        &self.chapter().steps[self.step]
    }

    pub fn is_last_step(&self) -> bool {
        self.step + 1 == self.chapter().steps.len()
    }

    pub fn stage(&self) -> Stage<'_> {
        let Step { asks, then, .. } = self.step();
        if self.has_strayed {
            Stage::Detour
        } else if let Some(reply) = asks.get(self.played) {
            Stage::Asking(reply)
        } else if asks.is_empty() && !self.is_read {
            Stage::Reading
        } else {
            let next = then.get(self.played - asks.len());
            next.map_or(Stage::Done, Stage::Playing)
        }
    }

    pub fn read_on(&mut self) {
        self.is_read = true;
    }

    /// The command to play for an answer of the learner's: the script's own if the answer is near
    /// enough to that, and otherwise the answer itself.
    pub fn take_answer(&mut self, given: Command, game: &dyn Game) -> Command {
        let scripted = match self.stage() {
            Stage::Asking(reply) if reply.is_met_by(&given, game) => reply.command(game),
            _ => None,
        };
        self.is_expecting = scripted.is_some();
        scripted.unwrap_or(given)
    }

    /// The next command that the script plays by itself. If the game would refuse it, there is none
    /// and the script is left.
    pub fn take_reply(&mut self, game: &dyn Game) -> Option<(Command, Actor)> {
        let Stage::Playing(reply) = self.stage() else {
            return None;
        };
        let played = play(reply, game.fork().as_mut()).ok();
        self.is_expecting = played.is_some();
        self.has_strayed = played.is_none();
        played
    }

    /// Takes note of what has been played. Anything but the command that was handed out last begins
    /// a detour.
    pub fn follow(&mut self, game: &dyn Game) {
        let is_expecting = std::mem::take(&mut self.is_expecting);
        if self.has_strayed || game.commands() == self.commands {
            return;
        }
        if is_expecting && game.commands() == self.commands + 1 {
            self.commands += 1;
            self.played += 1;
        } else {
            self.has_strayed = true;
        }
    }

    /// Whether the whole of a detour has been undone.
    pub fn is_detour_undone(&self, game: &dyn Game) -> bool {
        self.has_strayed && game.commands() <= self.commands
    }

    /// Goes on from a step that is done. Returns false if it was the chapter's last.
    pub fn next_step(&mut self) -> bool {
        if self.is_last_step() {
            return false;
        }
        self.step += 1;
        self.played = 0;
        self.is_read = false;
        true
    }
}

/// Plays a reply in the script's name, and returns what was played or else why nothing was.
fn play(reply: &Reply, game: &mut dyn Game) -> Result<(Command, Actor), String> {
    let command = reply
        .command(game)
        .ok_or_else(|| format!("{reply:?} is no answer here"))?;
    let by = match command {
        Command::Roll(_) => Actor::Dice,
        _ => Actor::Bot,
    };
    game.play(command.clone(), by)
        .map_err(|refusal| format!("{reply:?}: {}", refusal.explain(LengthUnit::Inches)))?;
    Ok((command, by))
}
