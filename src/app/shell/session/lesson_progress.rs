//! Going through a lesson. When it ends, or cannot go on, the battle does, against the computer.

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
    /// Once the step is done, what is left of that which follows it.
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
        if let (Want::Answer(reply, otherwise), None) = (&self.step().wants, &self.replies) {
            Some((reply, otherwise))
        } else {
            None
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
        self.lesson.iter_mut().for_each(LessonProgress::answered);
        self.reply(settings, now);
    }

    pub(super) fn leave_lesson(&mut self, settings: &Settings, now: f64) {
        self.lesson = None;
        self.after_change(settings, now);
    }

    pub(super) fn run_lesson(&mut self, settings: &Settings, table: &TableState, now: f64) {
        let Some(lesson_progress) = &mut self.lesson else {
            return;
        };
        if let Some(corner) = table
            .project(DVec3::ZERO)
            .filter(|_| table.hovered && now - self.changed_at > 1.5)
        {
            lesson_progress.camera_moved |= lesson_progress
                .corner
                .get_or_insert(corner)
                .distance(corner)
                > 40.0;
        }
        let rolling = matches!(
            lesson_progress.replies.as_ref().and_then(VecDeque::front),
            Some(Reply::Is(Command::Roll(_)))
        );
        if lesson_progress.has_replies()
            && (rolling || now - self.changed_at >= BOT_PAUSE * settings.animation.slowness())
        {
            self.reply(settings, now);
        }
    }

    fn reply(&mut self, settings: &Settings, now: f64) {
        let Some(lesson_progress) = &mut self.lesson else {
            return;
        };
        let goes_on = match lesson_progress
            .replies
            .as_mut()
            .and_then(VecDeque::pop_front)
        {
            Some(reply) => reply.play(self.game.as_mut()),
            None => {
                lesson_progress.at = lesson_progress.at + 1;
                lesson_progress.replies = None;
                lesson_progress.at < lesson_progress.length()
            }
        };
        self.lesson.take_if(|_| !goes_on);
        self.after_change(settings, now);
    }

    /// So Enter alone finishes a lesson too. A form is left for the learner to fill in.
    pub(super) fn offer_the_lessons_answer(&mut self) {
        let wanted = self
            .lesson
            .as_ref()
            .and_then(|lesson_progress| lesson_progress.wanted()?.0.command(self.game.as_ref()));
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
