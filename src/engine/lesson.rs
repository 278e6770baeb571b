//! A guided battle, as data. The learner is the first player; the other's answers and all dice are written down.

use serde::Deserialize;

use super::{Actor, AimAt, Command, Game, Input};
use crate::geometry::{LengthUnit, Point};

/// How near to the lesson's own spot a move must end, in inches.
pub const NEAR_ENOUGH: f64 = 0.6;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// What happens before the first step.
    pub opening: Vec<Reply>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    pub text: String,
    pub wants: Want,
    /// What follows once that is done.
    #[serde(default)]
    pub then: Vec<Reply>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Want {
    Reading,
    /// Moving the camera, or reading on.
    Camera,
    /// An answer like this one, and what to say to any other.
    Answer(Reply, String),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Reply {
    /// A move, by the route that the window would offer.
    To(Point),
    Is(Command),
}

impl Reply {
    pub fn command(&self, game: &dyn Game) -> Option<Command> {
        match self {
            Self::Is(command) => Some(command.clone()),
            Self::To(at) => {
                let Input::Move { descents } = game.question(LengthUnit::Inches)?.input else {
                    return None;
                };
                game.aim(&AimAt {
                    piece: None,
                    so_far: Vec::new(),
                    descent: descents.first()?.1,
                })?
                .aim(*at, false)
                .command
            }
        }
    }

    /// False if the game does not take it.
    pub fn play(&self, game: &mut dyn Game) -> bool {
        let by = if matches!(self, Self::Is(Command::Roll(_))) {
            Actor::Dice
        } else {
            Actor::Bot
        };
        self.command(game)
            .is_some_and(|command| game.play(command, by).is_ok())
    }

    /// Whether the lesson can go on from a command as well as from this.
    pub fn is_met_by(&self, command: &Command, game: &dyn Game) -> bool {
        match self {
            Self::Is(own) => own == command,
            Self::To(at) => game
                .preview(command, LengthUnit::Inches)
                .is_ok_and(|preview| {
                    preview.involved.is_empty()
                        && preview
                            .ghost
                            .is_some_and(|it| it.1.vec().distance(at.vec()) <= NEAR_ENOUGH)
                }),
        }
    }
}
