//! The lines at the top of the table that tell of a success or a failure.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Frame, Label, Sense, Ui, vec2};

use crate::app::frame::{Awake, FrameSet, Panels, RootUi, Screen, UiSet};
use crate::app::theme::{self, GAP, number, widgets};
use crate::content::{Backup, Problem};
use crate::engine::Tone;
use crate::print::MissingLetters;

/// How long a passing notice stays, in seconds.
const NOTICE_TIME: f64 = 3.0;

/// Asks for a line to be shown.
#[derive(Message, Clone, Debug)]
pub struct Notice {
    pub text: String,
    tone: Tone,
    /// How long it stays. With `None`, it stays until it is clicked.
    seconds: Option<f64>,
    /// Whether it takes away the notices of earlier failures.
    ends_failures: bool,
}

impl Notice {
    /// A notice that goes away by itself.
    pub fn passing(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            seconds: Some(NOTICE_TIME),
            ..Self::lasting(tone, text)
        }
    }

    /// A notice that stays until it is clicked.
    pub fn lasting(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
            seconds: None,
            ends_failures: false,
        }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::passing(Tone::Plain, text)
    }

    /// Says why what the player asked for did not happen.
    pub fn refusal(text: impl Into<String>) -> Self {
        Self::passing(Tone::Caution, text)
    }

    pub fn failure(problem: impl ToString) -> Self {
        Self::lasting(Tone::Bad, problem.to_string())
    }

    /// Tells of a success, and takes away the notices of earlier failures.
    pub fn success(text: impl Into<String>) -> Self {
        Self {
            ends_failures: true,
            ..Self::passing(Tone::Good, text)
        }
    }

    pub fn is_failure(&self) -> bool {
        self.tone == Tone::Bad
    }

    /// Makes a passing notice stay for twice as long.
    pub fn for_longer(self) -> Self {
        Self {
            seconds: self.seconds.map(|seconds| 2.0 * seconds),
            ..self
        }
    }
}

/// Shows a notice if `result` is a failure.
pub fn report_failure(commands: &mut Commands, result: Result<(), Problem>) {
    if let Err(problem) = result {
        commands.write_message(Notice::failure(problem));
    }
}

/// Tells where a file was saved, and where the version before it is kept.
pub fn report_saved(commands: &mut Commands, path: &Path, backup: Option<Backup>) {
    commands.write_message(Notice::success(format!("Saved as {}", path.display())).for_longer());
    report_backups(commands, backup);
}

/// Warns of the letters that a picture or a PDF has as boxes, if there are any.
pub fn report_missing(commands: &mut Commands, missing: &MissingLetters) {
    if let Some(warning) = missing.warning() {
        commands.write_message(Notice::lasting(Tone::Caution, warning));
    }
}

pub fn report_backups(commands: &mut Commands, backups: impl IntoIterator<Item = Backup>) {
    for backup in backups {
        commands.write_message(Notice::plain(backup.to_string()).for_longer());
    }
}

/// The notices on show, the oldest first.
#[derive(Resource, Default)]
pub struct Notices {
    shown: Vec<Shown>,
}

struct Shown {
    notice: Notice,
    until: Option<f64>,
}

impl Notices {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|shown| shown.notice.text.as_str())
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .init_resource::<Notices>()
        .add_systems(Update, collect.in_set(FrameSet::Mark))
        .add_systems(Panels, show.in_set(UiSet::End));
}

/// Whether a change of screen takes away the notices that wait for a click. They follow the player
/// into a battle or a lab, and back out of the sight lab, which is only visited.
fn ends_lasting_notices(change: &StateTransitionEvent<Screen>) -> bool {
    let is_followed = matches!(
        change.entered,
        Some(Screen::Battle | Screen::Lab | Screen::Balance)
    );
    !is_followed && change.exited != Some(Screen::Lab)
}

fn collect(
    mut changes: MessageReader<StateTransitionEvent<Screen>>,
    mut arrivals: MessageReader<Notice>,
    mut notices: ResMut<Notices>,
    time: Res<Time<Real>>,
    mut awake: ResMut<Awake>,
) {
    let now = time.elapsed_secs_f64();
    let has_left = changes.read().last().is_some_and(ends_lasting_notices);
    notices
        .shown
        .retain(|shown| shown.until.map_or(!has_left, |until| until > now));
    for notice in arrivals.read() {
        notices.shown.retain(|shown| {
            let is_mended = notice.ends_failures && shown.notice.is_failure();
            !is_mended && shown.notice.text != notice.text
        });
        notices.shown.push(Shown {
            notice: notice.clone(),
            until: notice.seconds.map(|seconds| now + seconds),
        });
    }
    if notices.shown.iter().any(|shown| shown.until.is_some()) {
        awake.poll();
    }
}

/// Shows each number that does not fit its field, and then the notices. A click takes either away.
fn show(ui: Res<RootUi>, mut notices: ResMut<Notices>) {
    let mut at = ui.available_rect_before_wrap().center_top() + vec2(0.0, 6.0 * GAP);
    let misfits = number::misfits(ui.ctx());
    let finished = misfits.iter().filter(|misfit| !misfit.is_unfinished);
    for (place, misfit) in finished.enumerate() {
        let id = egui::Id::new(("misfit", place));
        if line(&ui, id, &mut at, &format!("{}.", misfit.words), Tone::Bad) {
            misfit.withdraw(ui.ctx());
        }
    }
    let mut places = 0_usize..;
    notices.shown.retain(|Shown { notice, .. }| {
        let id = egui::Id::new(("notice", places.next()));
        !line(&ui, id, &mut at, &notice.text, notice.tone)
    });
}

/// Shows a notice, moves `at` on to where the next goes, and returns whether it was clicked.
fn line(ui: &Ui, id: egui::Id, at: &mut egui::Pos2, words: &str, tone: Tone) -> bool {
    let area = egui::Area::new(id)
        .order(egui::Order::Tooltip)
        .pivot(Align2::CENTER_TOP);
    let shown = area.fixed_pos(*at).fade_in(false).show(ui.ctx(), |ui| {
        ui.set_max_width(560.0);
        let ink = theme::ink(tone);
        let frame = Frame::new()
            .fill(theme::PANEL)
            .stroke((1.0, ink))
            .corner_radius(6)
            .inner_margin(GAP);
        let words = widgets::requoted(words);
        let text = egui::RichText::new(format!("{words}   {}", theme::glyph::X)).color(ink);
        frame
            .show(ui, |ui| {
                ui.add(Label::new(text).wrap().sense(Sense::CLICK))
                    .clicked()
            })
            .inner
    });
    at.y += shown.response.rect.height() + GAP / 2.0;
    shown.inner
}
