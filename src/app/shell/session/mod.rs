//! One battle at the table: the game, what is shown of it, and the answer that is being put
//! together.

mod acts;
mod answers;
mod chances;
mod hand_over;
mod keyboard;
mod lesson_progress;
mod pending_decision;
mod pointing;
mod replay;
mod shown;

pub use hand_over::HandOver;
use hand_over::Withheld;
pub use lesson_progress::LessonProgress;
use pending_decision::PendingDecision;
pub use replay::Replay;

use super::playback::Playback;
use super::{Board, Draft, Proposal, TableState, saves};
use crate::content::{DiceMode, Pace, Problem, Settings};
use crate::engine::{
    Awaiting, Bot, Game, Input, PieceId, Player, Question, Report, Seat, View, Viewer,
};
use crate::geometry::{LengthUnit, Point};

/// How long input must pause after an animation before an answer is taken. Seconds.
const QUIET: f64 = 0.3;

/// How long input must pause at the end of a battle, so that a player who is tapping Enter does
/// not run on into a rematch. Seconds.
const QUIET_AT_THE_END: f64 = 1.0;

pub struct Session {
    game: Box<dyn Game>,
    /// Whether it began with the squads already deployed, as its rematch will.
    pub quick: bool,
    unit: LengthUnit,
    /// Who is looking at the monitor, as far as the last hand-over says.
    looking: Viewer,
    pub peeking: Option<Player>,
    pub hand_over: Option<HandOver>,
    withheld: Option<Withheld>,
    /// The place in the log of the first report since the last answer that was given at the
    /// monitor.
    news_from: usize,
    pub view: View,
    /// The view without secrets, while `view` holds those of one of two people.
    public_view: Option<View>,
    /// `None` while nobody at the monitor is being asked.
    pub question: Option<Question>,
    /// Whether any question has had a menu. Its room is then kept, so that the table holds still.
    pub has_menu: bool,
    pub log: Vec<Report>,
    /// How many commands the log covers.
    logged: usize,
    pub highlighted: usize,
    /// The answer that is highlighted or under the mouse.
    pub considered: Option<Proposal>,
    /// Whether the player has pointed at that answer or moved the highlight to it.
    singled_out: bool,
    pub draft: Option<Draft>,
    pub board: Option<Board>,
    /// The option picked in each row of a form.
    pub picks: Vec<u8>,
    /// The faces of real dice entered so far.
    pub faces: Vec<u8>,
    /// The piece whose card stays up when the mouse is over none.
    pub selected: Option<PieceId>,
    pub result_shown: bool,
    /// What the hinted answer is good for.
    pub hint: Option<String>,
    pending_decision: Option<PendingDecision>,
    pub replay: Option<Replay>,
    pub lesson: Option<LessonProgress>,
    /// The row of a form that the keys are on.
    pub row: Option<usize>,
    /// For how many more seconds no answer is taken, because the question has only just appeared.
    deaf_for: f64,
    /// The window's clock, as of the last frame.
    now: f64,
    /// Where the camera was last asked to look.
    followed: Option<Point>,
    playback: Playback,
    /// When the game or the table last changed.
    changed_at: f64,
    autosave: bool,
    unsaved: bool,
}

impl Session {
    pub fn new(
        game: Box<dyn Game>,
        quick: bool,
        autosave: bool,
        settings: &Settings,
        now: f64,
    ) -> Self {
        Self {
            quick,
            autosave,
            ..Self::seated(game, settings, now)
        }
        .begun(settings, now)
    }

    fn begun(mut self, settings: &Settings, now: f64) -> Self {
        self.after_jump(settings, now);
        self
    }

    fn seated(game: Box<dyn Game>, settings: &Settings, now: f64) -> Self {
        Self {
            view: game.view(Viewer::Both, settings.unit),
            game,
            quick: false,
            unit: settings.unit,
            looking: Viewer::Both,
            peeking: None,
            hand_over: None,
            withheld: None,
            news_from: 0,
            public_view: None,
            question: None,
            has_menu: false,
            log: Vec::new(),
            logged: 0,
            highlighted: 0,
            considered: None,
            singled_out: false,
            draft: None,
            board: None,
            picks: Vec::new(),
            faces: Vec::new(),
            selected: None,
            result_shown: true,
            playback: Playback::default(),
            changed_at: now,
            autosave: false,
            unsaved: true,
            hint: None,
            pending_decision: None,
            replay: None,
            lesson: None,
            row: None,
            deaf_for: 0.0,
            now,
            followed: None,
        }
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn is_busy(&self, now: f64) -> bool {
        !self.listens()
            || self.board.as_ref().is_some_and(Board::is_behind)
            || self
                .lesson
                .as_ref()
                .is_some_and(LessonProgress::has_replies)
            || self.replay.as_ref().is_some_and(|replay| replay.running)
            || self
                .hand_over
                .is_some_and(|hand_over| !hand_over.listens(now))
    }

    pub fn default_name(&self) -> String {
        saves::describe(self.game())
    }

    /// What the table and the prompt show the consequences of: the ghost, the hover, or else an
    /// answer.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.tried()
            .or(self.considered.as_ref().filter(|_| !self.is_acting_out()))
    }

    /// The proposal that the player has aimed or singled out: never one that is merely the default.
    pub fn tried(&self) -> Option<&Proposal> {
        let aimed = self.draft.as_ref().and_then(|draft| {
            let planted = draft.ghost.as_ref().map(|ghost| &ghost.proposal);
            planted.or(draft.hover.as_ref())
        });
        aimed
            .or(self.considered.as_ref().filter(|_| self.singled_out))
            .filter(|_| !self.is_acting_out())
    }

    pub fn bot_to_play(&self) -> Option<(Player, Bot)> {
        let Awaiting::Decision(player) = self.game.awaiting() else {
            return None;
        };
        if self.is_scripted() {
            return None;
        }
        if let Seat::Bot(bot) = self.game.seats()[player] {
            Some((player, bot))
        } else {
            None
        }
    }

    /// A copy for the autosave, once after each change.
    pub(super) fn take_autosave(&mut self) -> Option<Box<dyn Game>> {
        (std::mem::take(&mut self.unsaved) && self.autosave).then(|| self.game.fork())
    }

    /// Follows the settings, the pointer and the clock. `aiming` is false while a tool has the
    /// pointer.
    pub(super) fn update(
        &mut self,
        settings: &Settings,
        table: &TableState,
        aiming: bool,
        now: f64,
    ) -> Result<(), Problem> {
        if self.unit != settings.unit {
            self.unit = settings.unit;
            self.reword();
        }
        self.deaf_for -= now - self.now;
        self.now = now;
        if !self.waits_for_both() {
            self.playback.advance(now, settings.animation.slowness());
        }
        if self.is_acting_out() {
            self.changed_at = now;
            self.deaf_for = self.quiet();
        } else if let Some(hand_over) = &mut self.hand_over {
            hand_over.since.get_or_insert(now);
        } else if self.rolls_itself(settings) {
            self.after_change(settings, now);
        } else {
            self.take_decision(settings, now)?;
            self.run_replay(settings, now);
            self.run_lesson(settings, table, now);
        }

        self.follow_pointer(table, aiming);
        Ok(())
    }

    /// Aims the draft, and previews the answer that is pointed at or else highlighted.
    fn follow_pointer(&mut self, table: &TableState, aiming: bool) {
        let wish = table
            .live_pointer()
            .wish()
            .filter(|_| aiming && !self.is_about(table.live_pointer().piece));
        if let Some(draft) = &mut self.draft {
            draft.point(self.game.as_ref(), wish, self.unit);
        }
        if let Some(board) = &mut self.board {
            board.update(self.game.as_ref(), self.unit);
        }

        let hovered = table
            .hovered_piece()
            .and_then(|piece| self.choice_for(piece));
        let pointed = table.choice.or(hovered);
        let moved_on = self
            .question
            .as_ref()
            .is_some_and(|question| question.highlighted() != self.highlighted);
        self.singled_out = pointed.is_some() || moved_on;
        let command = self
            .question
            .as_ref()
            .and_then(|question| question.choices.get(pointed.unwrap_or(self.highlighted)))
            .map(|choice| &choice.command);
        if command != self.considered.as_ref().map(|proposal| &proposal.command) {
            self.considered = command
                .and_then(|command| Proposal::new(self.game.as_ref(), command.clone(), self.unit));
        }
    }

    pub fn may_peek(&self, player: Player) -> bool {
        match &self.replay {
            Some(replay) => !replay.keeps_secrets(),
            None => self.game.seats()[player] == Seat::Human && self.looking == Viewer::Both,
        }
    }

    pub fn can_hint(&self) -> bool {
        let open =
            |question: &Question| !matches!(question.input, Input::Roll { .. } | Input::Referee);
        self.question.as_ref().is_some_and(open) && !self.is_thinking() && self.lesson.is_none()
    }

    fn is_scripted(&self) -> bool {
        self.replay.is_some() || self.lesson.is_some()
    }

    fn two_people(&self) -> bool {
        self.game.seats() == [Seat::Human; 2]
    }

    fn viewer(&self) -> Viewer {
        match self.hand_over {
            Some(_) => Viewer::Both,
            None => self.peeking.map_or(self.looking, Viewer::Player),
        }
    }

    /// Someone who plays a bot has their hand in sight at all times.
    fn refresh_view(&mut self) {
        self.view = self.game.view(self.viewer(), self.unit);
        let secret = self.two_people() && self.viewer() != Viewer::Both;
        self.public_view = secret.then(|| self.game.view(Viewer::Both, self.unit));
        let alone = Player::BOTH
            .into_iter()
            .find(|&player| self.game.seats()[player] == Seat::Human && !self.two_people());
        if let Some(player) = alone
            && self.replay.is_none()
            && self.view.parts.hands.is_some()
        {
            self.view.parts.hands = self
                .game
                .view(Viewer::Player(player), self.unit)
                .parts
                .hands;
        }
    }

    /// Catches up with a game that has jumped, as after an undo, a load or a seek. Nothing is
    /// acted out.
    fn after_jump(&mut self, settings: &Settings, now: f64) {
        while self.go_on(settings) {}
        self.log = self.game.reports(0, self.unit);
        self.news_from = self.log.len();
        self.withheld = None;
        self.playback = Playback::default();
        self.settle(now);
    }

    /// Catches up with a game that has gone on, and queues what happened to be acted out.
    fn after_change(&mut self, settings: &Settings, now: f64) {
        while self.go_on(settings) {}
        let first = self.log.len();
        if self.logged == 0 {
            self.log.clear();
        }
        self.log.extend(self.game.reports(self.logged, self.unit));
        let before = self.public_view.take().unwrap_or_else(|| self.view.clone());
        if settings.animation != Pace::Instant {
            // Real dice have been seen to fall already.
            self.playback
                .add(&before, &self.log, first, settings.dice != DiceMode::Real);
        }
        self.settle(now);
        let withheld = self.withheld.take().unwrap_or(Withheld {
            view: before,
            told: first,
        });
        self.withheld = self.waits_for_both().then_some(withheld);
    }

    /// Brings the question, the view and the bot up to date. The log must be so already.
    fn settle(&mut self, now: f64) {
        self.logged = self.game.commands();
        self.changed_at = now;
        self.unsaved = true;
        self.result_shown = self.replay.is_none();
        self.selected = None;
        self.hint = None;
        self.pending_decision = self
            .bot_to_play()
            .map(|(_, bot)| PendingDecision::start(self.game.as_ref(), bot));
        self.pose_question();
        self.playback.admit(&self.view);
        if self.shows_the_end() {
            self.deaf_for = self.quiet();
            self.now = now;
        }
    }

    fn shows_the_end(&self) -> bool {
        self.result_shown && self.game.is_over()
    }

    fn quiet(&self) -> f64 {
        if self.shows_the_end() {
            QUIET_AT_THE_END
        } else {
            QUIET
        }
    }

    /// Shows the question, behind a hand-over if it is for other eyes than are looking.
    fn pose_question(&mut self) {
        let asked = self.bot_to_play().is_none()
            && self.replay.is_none()
            && self.lesson.as_ref().is_none_or(LessonProgress::asks);
        let question = asked.then(|| self.game.question(self.unit)).flatten();
        let secret = question
            .as_ref()
            .filter(|question| question.input.is_secret())
            .and_then(|question| question.player);
        let eyes = secret.map_or(Viewer::Both, Viewer::Player);
        if !self.two_people() {
            self.looking = eyes;
        }
        self.hand_over = self.hand_over_for(eyes);
        self.peeking = None;
        self.refresh_view();

        self.question = question.filter(|_| self.hand_over.is_none());
        self.has_menu |= self
            .question
            .as_ref()
            .is_some_and(|question| !question.menu.is_empty());
        self.highlighted = self.question.as_ref().map_or(0, Question::highlighted);
        self.draft = self
            .question
            .as_ref()
            .and_then(|question| Draft::new(self.game.as_ref(), question, None));
        let input = self.question.as_ref().map(|question| &question.input);
        self.board = match input {
            Some(Input::Orders(form)) => Some(Board::new(form)),
            _ => None,
        };
        self.picks = match input {
            Some(Input::Form(form)) => form.rows.iter().map(|row| row.suggested).collect(),
            _ => Vec::new(),
        };
        self.considered = None;
        self.faces = Vec::new();
        self.row = None;
        self.offer_the_lessons_answer();
    }

    /// Puts everything into the other unit, and keeps what the player has put together.
    fn reword(&mut self) {
        self.playback.skip();
        self.refresh_view();
        self.log = self.game.reports(0, self.unit);
        self.question = self
            .question
            .take()
            .and_then(|_| self.game.question(self.unit));
        if self.hint.take().is_some() {
            self.highlighted = self.question.as_ref().map_or(0, Question::highlighted);
        }
        let picks = self.picks.clone();
        self.offer_the_lessons_answer();
        self.picks = picks;
        self.considered = None;
        if let Some(draft) = &mut self.draft {
            draft.aim_again(self.game.as_ref(), self.unit);
        }
    }
}
