//! Handing the monitor over, so that a secret is seen by one player and everything else by both.

use super::{QUIET, Session};
use crate::engine::{Report, View, Viewer};

/// How long a hand-over ignores input, so that a double click cannot skip it. Seconds.
const PAUSE: f64 = 0.6;

/// The monitor is about to show one player's secrets, or has just stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandOver {
    pub to: Viewer,
    /// Whether something has just happened that both must be able to see before one looks away.
    pub follows_news: bool,
    /// When it appeared; `None` while the table is still acting out what led to it.
    pub(super) since: Option<f64>,
}

impl HandOver {
    pub fn is_shown(&self) -> bool {
        self.since.is_some()
    }

    pub fn listens(&self, now: f64) -> bool {
        self.since.is_some_and(|since| now - since >= PAUSE)
    }
}

/// What both players had seen when one of them looked away. It stays on show until both look again.
pub(super) struct Withheld {
    pub view: View,
    /// How many reports of the log both had read.
    pub told: usize,
}

/// Whether a report is of something that the table or the tray shows.
fn is_watched(report: &Report) -> bool {
    report.cue.is_some() || report.dice.is_some()
}

impl Session {
    /// What has happened since the last answer that was given at the monitor.
    fn news(&self) -> &[Report] {
        self.log.get(self.news_from..).unwrap_or_default()
    }

    /// The hand-over that must come before a question that is for these eyes, if any.
    pub(super) fn hand_over_for(&self, eyes: Viewer) -> Option<HandOver> {
        let both_look = self.looking == Viewer::Both;
        // Whoever is looking away is called back for what has happened meanwhile, even if the next
        // secret is due.
        let missed = !both_look && self.two_people() && self.news().iter().any(is_watched);
        let to = if missed { Viewer::Both } else { eyes };
        let follows_news = both_look
            && self
                .news()
                .iter()
                .any(|report| is_watched(report) || report.heading);
        (to != self.looking).then_some(HandOver {
            to,
            follows_news,
            since: None,
        })
    }

    /// Nothing is acted out or told while one player is still looking away.
    pub(super) fn waits_for_both(&self) -> bool {
        self.hand_over
            .is_some_and(|hand_over| hand_over.to == Viewer::Both)
    }

    pub(super) fn take_over(&mut self, now: f64) {
        let Some(hand_over) = self.hand_over.take_if(|hand_over| hand_over.listens(now)) else {
            return;
        };
        self.looking = hand_over.to;
        self.withheld = None;
        if hand_over.to != Viewer::Both {
            self.news_from = self.log.len();
        }
        self.deaf_for = QUIET;
        self.now = now;
        self.pose_question();
    }
}
