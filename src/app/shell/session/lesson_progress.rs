//! Going through a lesson. When the lesson ends or cannot go on, the battle continues against the
//! computer.

use std::collections::VecDeque;

use bevy_egui::egui::Pos2;

use super::Session;
use super::pending_decision::BOT_PAUSE;
use crate::app::shell::TableState;
use crate::content::Settings;
use crate::engine::{Command, Game, Input, Lesson, Reply, Step, Want};
use crate::geometry::{DVec3, Point};

pub struct LessonProgress {
    steps: Vec<Step>,
    pub at: usize,
    /// The scripted replies that are still to be played. `None` until the learner has done the
    /// step.
    replies: Option<VecDeque<Reply>>,
    /// Where the table's corner was on the screen when the player first pointed at the table.
    corner: Option<Pos2>,
    pub camera_moved: bool,
}

impl LessonProgress {
    pub fn step(&self) -> &Step {
        &self.steps[self.at]
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    fn wanted(&self) -> Option<(&Reply, &str)> {
        match &self.step().wants {
            Want::Answer(reply, otherwise) if self.replies.is_none() => Some((reply, otherwise)),
            _ => None,
        }
    }

    pub fn asks(&self) -> bool {
        self.wanted().is_some()
    }

    pub fn is_reading(&self) -> bool {
        !self.asks() && !self.has_replies()
    }

    pub(super) fn has_replies(&self) -> bool {
        self.replies.is_some()
    }

    /// Where the learner is to move.
    pub fn mark(&self) -> Option<Point> {
        if let (Reply::To(at), _) = self.wanted()? {
            Some(*at)
        } else {
            None
        }
    }

    pub(super) fn answered(&mut self) {
        self.replies
            .get_or_insert_with(|| self.steps[self.at].then.clone().into());
    }
}

impl Session {
    pub fn teaching(
        mut game: Box<dyn Game>,
        Lesson { opening, steps }: Lesson,
        settings: &Settings,
        now: f64,
    ) -> Self {
        let opened = opening.iter().all(|reply| reply.play(game.as_mut())) && !steps.is_empty();
        let lesson = opened.then_some(LessonProgress {
            steps,
            at: 0,
            replies: None,
            corner: None,
            camera_moved: false,
        });
        Self {
            lesson,
            ..Self::seated(game, settings, now)
        }
        .begun(settings, now)
    }

    pub(super) fn next_step(&mut self, settings: &Settings, now: f64) {
        if let Some(lesson) = &mut self.lesson {
            lesson.answered();
        }
        self.reply(settings, now);
    }

    pub(super) fn leave_lesson(&mut self, settings: &Settings, now: f64) {
        self.lesson = None;
        self.after_change(settings, now);
    }

    pub(super) fn run_lesson(&mut self, settings: &Settings, table: &TableState, now: f64) {
        let Some(lesson) = &mut self.lesson else {
            return;
        };
        if table.hovered
            && now - self.changed_at > 1.5
            && let Some(corner) = table.project(DVec3::ZERO)
        {
            let first_seen = *lesson.corner.get_or_insert(corner);
            lesson.camera_moved |= first_seen.distance(corner) > 40.0;
        }
        let rolling = matches!(
            lesson.replies.as_ref().and_then(VecDeque::front),
            Some(Reply::Is(Command::Roll(_)))
        );
        if lesson.has_replies()
            && (rolling || now - self.changed_at >= BOT_PAUSE * settings.animation.slowness())
        {
            self.reply(settings, now);
        }
    }

    fn reply(&mut self, settings: &Settings, now: f64) {
        let Some(lesson) = &mut self.lesson else {
            return;
        };
        let goes_on = match lesson.replies.as_mut().and_then(VecDeque::pop_front) {
            Some(reply) => reply.play(self.game.as_mut()),
            None => {
                lesson.at += 1;
                lesson.replies = None;
                lesson.at < lesson.length()
            }
        };
        if !goes_on {
            self.lesson = None;
        }
        self.after_change(settings, now);
    }

    /// Highlights the answer that the lesson wants, so that Enter alone can finish a lesson. A form
    /// is left for the learner to fill in.
    pub(super) fn offer_the_lessons_answer(&mut self) {
        let wanted = self
            .lesson
            .as_ref()
            .and_then(LessonProgress::wanted)
            .and_then(|(reply, _)| reply.command(self.game.as_ref()));
        let (Some(wanted), Some(question)) = (wanted, &mut self.question) else {
            return;
        };
        if let Input::Form(_) = question.input {
            return self.picks.fill(0);
        }
        question
            .choices
            .retain(|choice| !matches!(choice.command, Command::Move(_)));
        self.highlight(wanted, "Do it for me");
    }

    pub(super) fn check_against_the_lesson(&self, command: &Command) -> Result<(), String> {
        match self.lesson.as_ref().map(LessonProgress::wanted) {
            Some(Some((reply, otherwise))) if !reply.is_met_by(command, self.game.as_ref()) => {
                Err(otherwise.into())
            }
            Some(None) => Err("Read on first, or leave the lesson.".into()),
            _ => Ok(()),
        }
    }
}
