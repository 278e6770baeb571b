//! The one line that says whose turn it is and what is wanted, with the answers beside it.

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align, Button, Label, Layout, Panel, RichText, Sense, TextFormat, Ui, UiBuilder,
};

use super::HoveredChoice;
use super::prompt::Prompt;
use crate::app::battle::game::{Battle, BattleLog, in_battle};
use crate::app::battle::input::{Controls, PlayerInput};
use crate::app::battle::playback::{Playback, PlaybackStep};
use crate::app::battle::secrets::{Audience, BattleView, HandOver};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::{self, BODY, GAP, SMALL, glyph, widgets};
use crate::engine::{Choice, Input, Note, Player, Question, View, Viewer};

/// With more answers than this, only the highlighted piece's have buttons; arrows lead to the rest.
const MOST_BUTTONS: usize = 4;

/// The bar while it is being laid out, from right to left. Features add their own buttons.
#[derive(Resource, Default)]
pub struct PromptBar {
    ui: Option<Ui>,
    /// Whether a feature has shown buttons that stand in for the question's own.
    has_answers: bool,
    /// What the bar says while nobody at the monitor is being asked.
    status: Option<(Option<Player>, &'static str)>,
}

impl PromptBar {
    pub fn ui(&mut self) -> Option<&mut Ui> {
        self.ui.as_mut()
    }

    /// The bar, for buttons that stand in for the question's own.
    pub fn take_answers(&mut self) -> Option<&mut Ui> {
        self.has_answers = true;
        self.ui()
    }

    /// Says what is going on while nobody at the monitor is being asked, and for which player.
    pub fn set_status(&mut self, player: Option<Player>, words: &'static str) {
        self.status = Some((player, words));
    }
}

/// The parts of the bar that features fill, from right to left. None runs while something is being
/// acted out, or in a replay.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PromptBarPart {
    Hint,
    Answers,
    /// Choices about how an answer is put together, to the left of the answers.
    Options,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PromptBar>()
        .configure_sets(
            Panels,
            (
                (PromptBarPart::Hint, PromptBarPart::Answers)
                    .chain()
                    .after(open)
                    .before(show_answers),
                PromptBarPart::Options.after(show_answers).before(finish),
            )
                .run_if(takes_buttons)
                .in_set(UiSet::Bottom),
        )
        .add_systems(
            Panels,
            (open, show_answers, finish)
                .chain()
                .run_if(in_battle)
                .in_set(UiSet::Bottom),
        );
}

fn takes_buttons(bar: Res<PromptBar>, playback: Option<Res<Playback>>) -> bool {
    bar.ui.is_some() && playback.is_some_and(|playback| !playback.is_acting_out())
}

/// The panel that the bar is in. A replay has its controls there instead.
pub fn prompt_panel() -> Panel {
    widgets::bar(Panel::bottom("prompt"), 42.0)
}

/// The button that Enter presses.
pub fn accept_button(ui: &mut Ui, label: &str, controls: &mut Controls) {
    if widgets::primary(ui, label).on_hover_text("Enter").clicked() {
        controls.send(PlayerInput::Accept);
    }
}

fn open(mut root: ResMut<RootUi>, battle: Res<Battle>, mut bar: ResMut<PromptBar>) {
    if battle.is_replay() {
        return;
    }
    let builder = UiBuilder::new().layout(Layout::right_to_left(Align::Center));
    let mut ui = prompt_panel()
        .show(&mut root, |ui| ui.new_child(builder))
        .inner;
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    bar.ui = Some(ui);
}

fn show_answers(
    mut bar: ResMut<PromptBar>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    playback: Res<Playback>,
    mut hovered: ResMut<HoveredChoice>,
    mut controls: Controls,
) {
    let has_answers = bar.has_answers;
    let Some(ui) = bar.ui() else { return };
    if playback.is_acting_out() {
        let skip = widgets::primary(ui, "Skip").on_hover_text("Any key or click");
        if skip.clicked() {
            controls.send(PlayerInput::Accept);
        }
    } else if let Some(question) = prompt.question() {
        match question.input {
            _ if has_answers => {}
            Input::Roll { .. } => accept_button(ui, "Roll", &mut controls),
            _ => choices(ui, &prompt, question, &mut hovered, &mut controls),
        }
        responses(ui, &battle, &view, &mut controls);
    }
}

/// Fills what the buttons have left of the bar with the prompt.
fn finish(
    mut bar: ResMut<PromptBar>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    audience: Res<Audience>,
) {
    let PromptBar { ui, status, .. } = std::mem::take(&mut *bar);
    let Some(mut ui) = ui else { return };
    let (player, words) = if playback.is_acting_out() {
        (None, commentary(&playback, &log))
    } else {
        message(&audience, &prompt, &view)
            .or(status)
            .unwrap_or((None, ""))
    };
    ui.add_space(GAP);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let proposal = prompt.proposal();
        let notes = proposal.map_or(&[][..], |proposal| &proposal.preview.notes);
        let mut job = line(&view, player, words, notes);
        // The bar has room for a second line.
        job.wrap = TextWrapping {
            max_width: ui.available_width(),
            max_rows: 2,
            ..TextWrapping::default()
        };
        ui.add(Label::new(ui.painter().layout_job(job)));
    });
}

/// A button for each player who may still interrupt.
fn responses(ui: &mut Ui, battle: &Battle, view: &View, controls: &mut Controls) {
    for player in battle.game().waived().into_iter().rev() {
        let words = RichText::new(format!("{}: Respond", view.status.players[player]))
            .color(theme::side(Some(player)));
        let button = ui.add(Button::new(words).sense(Sense::CLICK));
        if button
            .on_hover_text("Look at your hand, and perhaps play a Response")
            .clicked()
        {
            controls.send(PlayerInput::Respond(player));
        }
    }
}

/// The words for what is being acted out.
fn commentary<'a>(playback: &'a Playback, log: &'a BattleLog) -> &'a str {
    if let Some((PlaybackStep::Dice(row, _), _)) = playback.current_step() {
        return &row.label;
    }
    let latest = playback
        .told(log)
        .iter()
        .rfind(|report| !report.text.is_empty());
    latest.map_or("", |report| &report.text)
}

/// What is wanted of those at the monitor, and the player to whom that is addressed.
fn message<'a>(
    audience: &Audience,
    prompt: &'a Prompt,
    view: &'a View,
) -> Option<(Option<Player>, &'a str)> {
    match (audience.hand_over(), prompt.question()) {
        (
            Some(HandOver {
                to: Viewer::Player(player),
                follows_news: true,
            }),
            _,
        ) => Some((
            Some(player),
            "take the monitor, once you have both seen the table",
        )),
        (Some(_), _) => Some((None, "Changing places…")),
        (None, Some(question)) => Some((question.player, &question.prompt)),
        (None, None) => Some((None, &view.status.outcome.as_ref()?.reason)),
    }
}

fn line(view: &View, player: Option<Player>, words: &str, notes: &[Note]) -> LayoutJob {
    let format = |font, colour| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(font, colour)
    };
    let mut job = LayoutJob::default();
    if let Some(player) = player {
        job.append(
            &format!("{}: ", view.status.players[player]),
            0.0,
            format(theme::bold(BODY), theme::side(Some(player))),
        );
    }
    job.append(words, 0.0, format(theme::bold(BODY), theme::TEXT));
    for (index, note) in notes.iter().enumerate() {
        let (text, space) = if index == 0 {
            (note.text.clone(), 2.0 * GAP)
        } else {
            (format!(" · {}", note.text), 0.0)
        };
        job.append(
            &text,
            space,
            format(theme::regular(SMALL), theme::ink(note.tone)),
        );
    }
    job
}

fn choices(
    ui: &mut Ui,
    prompt: &Prompt,
    question: &Question,
    hovered: &mut HoveredChoice,
    controls: &mut Controls,
) {
    // Of the answers in the menu, only the highlighted action's are repeated here.
    let armed = question.offer_of(prompt.highlighted);
    let listed = |&(index, _): &(usize, _)| {
        question
            .offer_of(index)
            .is_none_or(|offer| Some(offer) == armed)
    };
    let listed: Vec<(usize, &Choice)> =
        question.choices.iter().enumerate().filter(listed).collect();
    let most = if question.menu.is_empty() {
        MOST_BUTTONS
    } else {
        2
    };
    let crowded = listed.len() > most && listed.iter().any(|(_, choice)| choice.piece.is_some());
    let featured = question
        .choices
        .get(prompt.highlighted)
        .and_then(|choice| choice.piece);
    for (index, choice) in listed.into_iter().rev() {
        if crowded && choice.piece.is_some() && choice.piece != featured {
            continue;
        }
        let button = ui.add(widgets::answer(&choice.label, index == prompt.highlighted));
        widgets::note_highlight(&button, index == prompt.highlighted);
        if button.hovered() {
            hovered.index = Some(index);
            if let Some(piece) = choice.piece {
                controls.point_at(piece);
            }
        }
        if button.clicked() {
            controls.send(PlayerInput::Answer(choice.command.clone()));
        }
    }
    if crowded {
        for (icon, step, hint) in [
            (glyph::CARET_RIGHT, 1, "The next answer (Tab)"),
            (glyph::CARET_LEFT, -1, "The answer before"),
        ] {
            let button = widgets::button(ui, icon).on_hover_text(hint);
            widgets::describe(&button, hint);
            if button.clicked() {
                controls.send(PlayerInput::Cycle(step));
            }
        }
    }
}
