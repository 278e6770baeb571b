//! How far the learner has got.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use crate::app::battle::game::Script;
use crate::engine::{Command, Reply, Step, Want};
use crate::geometry::Point;

#[derive(Resource)]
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
    pub(super) fn new(steps: Vec<Step>) -> Self {
        Self {
            steps,
            at: 0,
            replies: None,
            corner: None,
            camera_moved: false,
        }
    }

    pub(super) fn script(&self) -> Script {
        Script::Lesson { asks: self.asks() }
    }

    pub(super) fn is_about_to_roll(&self) -> bool {
        matches!(
            self.replies.as_ref().and_then(VecDeque::front),
            Some(Reply::Is(Command::Roll(_)))
        )
    }

    pub(super) fn next_reply(&mut self) -> Option<Reply> {
        self.replies.as_mut()?.pop_front()
    }

    /// Returns false if this step was the last.
    pub(super) fn next_step(&mut self) -> bool {
        let has_next = self.at + 1 < self.steps.len();
        if has_next {
            self.at += 1;
            self.replies = None;
        }
        has_next
    }

    pub(super) fn see_corner_at(&mut self, corner: Pos2) {
        let first_seen = *self.corner.get_or_insert(corner);
        self.camera_moved |= first_seen.distance(corner) > 40.0;
    }
    pub fn step(&self) -> &Step {
        &self.steps[self.at]
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn wanted(&self) -> Option<(&Reply, &str)> {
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
