//! A guided battle, as data. The learner is the first player. The opponent's answers and all the
//! dice are scripted.

use serde::Deserialize;

use super::{Actor, AimAt, Command, Game, Input};
use crate::geometry::{LengthUnit, Point};

/// How near to the lesson's own spot a move must end, in inches.
pub const NEAR_ENOUGH: f64 = 0.6;

/// The script of a guided battle.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// What happens before the first step.
    pub opening: Vec<Reply>,
    pub steps: Vec<Step>,
}

/// One thing that the learner is told and asked to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    pub text: String,
    pub wants: Want,
    /// What happens once the learner has done the step.
    #[serde(default)]
    pub then: Vec<Reply>,
}

/// What the learner must do to finish a step.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Want {
    /// Read the text.
    Reading,
    /// Move the camera, or read on.
    Camera,
    /// Give an answer like this reply. The text is what the lesson says to any other answer.
    Answer(Reply, String),
}

/// A scripted answer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Reply {
    /// A move to this point, by the route that the window would offer.
    To(Point),
    /// Exactly this command.
    Is(Command),
}

impl Reply {
    /// The command that the reply stands for in this game, if there is one.
    pub fn command(&self, game: &dyn Game) -> Option<Command> {
        match self {
            Self::Is(command) => Some(command.clone()),
            Self::To(at) => {
                let Input::Move { descents } = game.question(LengthUnit::Inches)?.input else {
                    return None;
                };
                let &(_, descent) = descents.first()?;
                let aim = game.aim(&AimAt {
                    piece: None,
                    so_far: Vec::new(),
                    descent,
                    facing: None,
                })?;
                aim.aim(*at, false).command
            }
        }
    }

    /// Plays the reply. Returns false if the game refuses it.
    pub fn play(&self, game: &mut dyn Game) -> bool {
        let by = if matches!(self, Self::Is(Command::Roll(_))) {
            Actor::Dice
        } else {
            Actor::Bot
        };
        self.command(game)
            .is_some_and(|command| game.play(command, by).is_ok())
    }

    /// Whether the learner's command is close enough to this reply for the lesson to go on.
    pub fn is_met_by(&self, command: &Command, game: &dyn Game) -> bool {
        match self {
            Self::Is(scripted) => scripted == command,
            Self::To(at) => {
                let Ok(preview) = game.preview(command, LengthUnit::Inches) else {
                    return false;
                };
                let Some((_, end)) = preview.ghost else {
                    return false;
                };
                preview.involved.is_empty() && end.vec().distance(at.vec()) <= NEAR_ENOUGH
            }
        }
    }
}
