//! Who is looking at the monitor, and when they must change places.

use bevy::prelude::*;

use crate::app::battle::game::{Battle, BattleLog, Change, Script};
use crate::engine::{Player, Question, Report, Viewer};

#[derive(Resource)]
pub struct Audience {
    /// Who is looking at the monitor, as far as the last hand-over says.
    looking: Viewer,
    pub(super) peeking: Option<Player>,
    pub(super) hand_over: Option<HandOver>,
    /// The place in the log of the first report since the last answer that was given at the
    /// monitor.
    news_from: usize,
}

/// The monitor is about to show one player's secrets, or has just stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandOver {
    pub to: Viewer,
    /// Whether something has just happened that both must be able to see before one looks away.
    pub follows_news: bool,
}

impl Default for Audience {
    fn default() -> Self {
        Self {
            looking: Viewer::Everyone,
            peeking: None,
            hand_over: None,
            news_from: 0,
        }
    }
}

impl Audience {
    pub fn peeking(&self) -> Option<Player> {
        self.peeking
    }

    pub fn hand_over(&self) -> Option<HandOver> {
        self.hand_over
    }

    /// Nothing is acted out or told while one player is still looking away.
    pub fn waits_for_both(&self) -> bool {
        self.hand_over
            .is_some_and(|hand_over| hand_over.to == Viewer::Everyone)
    }

    pub fn may_peek(&self, battle: &Battle, player: Player) -> bool {
        match battle.script {
            Some(Script::Replay { keeps_secrets }) => !keeps_secrets,
            _ => battle.is_human(player) && self.looking == Viewer::Everyone,
        }
    }

    /// Whose secrets may be on show.
    pub(super) fn viewer(&self) -> Viewer {
        match self.hand_over {
            Some(_) => Viewer::Everyone,
            None => self.peeking.map_or(self.looking, Viewer::Player),
        }
    }

    pub(super) fn follow(&mut self, change: Change, log: &BattleLog) {
        if matches!(change, Change::Answered | Change::Jumped) {
            self.news_from = log.first_new();
        }
    }

    pub(super) fn take_over(&mut self, log: &BattleLog) {
        let Some(hand_over) = self.hand_over.take() else {
            return;
        };
        self.looking = hand_over.to;
        if hand_over.to != Viewer::Everyone {
            self.news_from = log.len();
        }
    }

    /// Ends any peek, and calls for the hand-over that must come before this question, if any.
    pub(super) fn prepare_for(
        &mut self,
        question: Option<&Question>,
        battle: &Battle,
        log: &BattleLog,
    ) {
        let secret = question.filter(|question| question.input.is_secret());
        let eyes = secret
            .and_then(|question| question.player)
            .map_or(Viewer::Everyone, Viewer::Player);
        if !battle.is_hot_seat() {
            self.looking = eyes;
        }
        let news = log.get(self.news_from..).unwrap_or_default();
        let both_look = self.looking == Viewer::Everyone;
        // Whoever is looking away is called back for what has happened meanwhile, even if the next
        // secret is due.
        let missed = !both_look && battle.is_hot_seat() && news.iter().any(is_watched);
        let to = if missed { Viewer::Everyone } else { eyes };
        let follows_news = both_look
            && news
                .iter()
                .any(|report| is_watched(report) || report.heading);
        self.hand_over = (to != self.looking).then_some(HandOver { to, follows_news });
        self.peeking = None;
    }
}

/// Whether a report is of something that the table or the tray shows.
fn is_watched(report: &Report) -> bool {
    report.cue.is_some() || report.dice.is_some()
}
