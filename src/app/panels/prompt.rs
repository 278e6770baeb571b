//! The one line that says whose turn it is and what is wanted, with the answers beside it.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Align2, Button, Label, Layout, Rect, RichText, Sense, TextFormat, Ui, vec2,
};

use super::Out;
use crate::app::shell::{Act, HandOver, PlaybackStep, Session};
use crate::app::theme::{self, BODY, GAP, SMALL, glyph, widgets};
use crate::content::{DiceMode, Settings, Shortcut};
use crate::engine::{Bot, Choice, Input, Player, Question, Roll, Seat, Viewer};

/// With more answers than this, only the highlighted piece's have buttons; arrows lead to the rest.
const MOST_BUTTONS: usize = 4;

pub fn show(ui: &mut Ui, session: &Session, settings: &Settings, out: &mut Out) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        match session.asked() {
            _ if session.is_acting_out() => out.act(
                widgets::primary(ui, "Skip")
                    .on_hover_text("Any key or click")
                    .clicked(),
                Act::Accept,
            ),
            Some(question) => {
                if session.can_hint() || session.is_thinking() {
                    let button = widgets::switch(
                        format!("{} Hint", glyph::LIGHTBULB),
                        session.is_thinking(),
                    );
                    let tooltip =
                        settings.with_key("What the hard bot would do, and why", Shortcut::Hint);
                    out.act(ui.add(button).on_hover_text(tooltip).clicked(), Act::Hint);
                }
                answers(ui, session, question, settings, out);
                for player in session.may_respond().into_iter().rev() {
                    let words =
                        RichText::new(format!("{}: Respond", session.view.status.players[player]))
                            .color(theme::side(Some(player)));
                    let button = ui
                        .add(Button::new(words).sense(Sense::CLICK))
                        .on_hover_text("Look at your hand, and perhaps play a Response");
                    out.act(button.clicked(), Act::Respond(player));
                }
            }
            None if session.view.status.outcome.is_some() && !session.result_shown => {
                out.act(
                    widgets::primary(ui, "Show the result").clicked(),
                    Act::ShowResult(true),
                );
            }
            None if session.is_stalled() => {
                for bot in [Bot::Random, Bot::Quick, Bot::Hard] {
                    let label = format!("Ask the {} bot", Seat::Bot(bot).name());
                    let button = widgets::button(ui, &label).on_hover_text("For this one answer");
                    out.act(button.clicked(), Act::AskBot(bot));
                }
            }
            None => {}
        }
        ui.add_space(GAP);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(line(session)).truncate())
        });
    });
}

/// The reason for a hint, over the top of the table.
pub fn hint(ui: &Ui, table: Rect, session: &Session) {
    let thinking = (session.is_thinking() && session.question.is_some()).then_some("Thinking…");
    let Some(words) = thinking.or(session.hint.as_deref()) else {
        return;
    };
    widgets::floating(
        ui,
        "hint",
        Align2::CENTER_TOP,
        table.center_top() + vec2(0.0, 6.0 * GAP),
        |ui| {
            let text = RichText::new(format!("{} {words}", glyph::LIGHTBULB)).color(theme::ACCENT);
            ui.set_max_width(table.width() - 4.0 * GAP);
            ui.add(Label::new(text).wrap());
        },
    );
}

/// The prompt's words, and the player to whom they are addressed.
fn message(session: &Session) -> (Option<Player>, &str) {
    if let Some((PlaybackStep::Dice(row, _), _)) = session.playback_step() {
        return (None, &row.label);
    }
    if session.is_acting_out() {
        let latest = session
            .told()
            .iter()
            .rfind(|report| !report.text.is_empty());
        return (None, latest.map_or("", |report| &report.text));
    }
    match session.hand_over {
        Some(HandOver {
            to: Viewer::Player(player),
            follows_news: true,
            ..
        }) => {
            let words = "take the monitor, once you have both seen the table";
            return (Some(player), words);
        }
        Some(_) => return (None, "Changing places…"),
        None => {}
    }

    if let Some(question) = &session.question {
        (question.player, &question.prompt)
    } else if let Some(outcome) = &session.view.status.outcome {
        (None, &outcome.reason)
    } else if let Some((player, _)) = session.bot_to_play() {
        if session.is_stalled() {
            (Some(player), "the computer could not answer")
        } else {
            (Some(player), "the computer is playing")
        }
    } else if session.lesson.is_some() {
        (None, "Learn to play")
    } else {
        (None, "")
    }
}

fn line(session: &Session) -> LayoutJob {
    let view = &session.view;
    let (player, words) = message(session);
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
    for (index, note) in session
        .proposal()
        .iter()
        .flat_map(|proposal| &proposal.preview.notes)
        .enumerate()
    {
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

/// Shows the buttons that answer a question, from right to left.
fn answers(
    ui: &mut Ui,
    session: &Session,
    question: &Question,
    settings: &Settings,
    out: &mut Out,
) {
    let accept = |ui: &mut Ui, out: &mut Out, label: &str| {
        out.act(
            widgets::primary(ui, label).on_hover_text("Enter").clicked(),
            Act::Accept,
        )
    };
    match &question.input {
        Input::Roll { roll, .. } if settings.dice == DiceMode::Real => {
            accept(ui, out, "Roll for us");
            real_dice(ui, *roll, &session.faces, out);
        }
        Input::Roll { .. } => accept(ui, out, "Roll"),
        Input::Orders(_) => accept(ui, out, "Seal the board"),
        Input::Form(form) => {
            accept(ui, out, "Done");
            if form.rows.iter().any(|row| row.previous.is_some()) {
                out.act(
                    widgets::button(ui, "Same as last round").clicked(),
                    Act::SameAsLastRound,
                );
            }
        }
        _ if session
            .draft
            .as_ref()
            .is_some_and(|draft| draft.ghost.is_some()) =>
        {
            out.act(
                widgets::button(ui, "Take back")
                    .on_hover_text("Esc")
                    .clicked(),
                Act::Cancel,
            );
            let is_move = matches!(question.input, Input::Move { .. });
            accept(ui, out, if is_move { "Move here" } else { "Place here" });
        }
        _ => choices(ui, session, question, out),
    }
}

fn choices(ui: &mut Ui, session: &Session, question: &Question, out: &mut Out) {
    // Of the answers in the menu, only the highlighted action's are repeated here.
    let armed = question.offer_of(session.highlighted);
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
        .get(session.highlighted)
        .and_then(|choice| choice.piece);
    for (index, choice) in listed.into_iter().rev() {
        if crowded && choice.piece.is_some() && choice.piece != featured {
            continue;
        }
        let button = ui.add(widgets::answer(&choice.label, index == session.highlighted));
        if button.hovered() {
            out.choice = Some(index);
            out.listed = choice.piece;
        }
        out.act(button.clicked(), Act::Play(choice.command.clone()));
    }
    if crowded {
        for (icon, step, hint) in [
            (glyph::CARET_RIGHT, 1, "The next answer (Tab)"),
            (glyph::CARET_LEFT, -1, "The answer before"),
        ] {
            out.act(
                widgets::button(ui, icon).on_hover_text(hint).clicked(),
                Act::Cycle(step),
            );
        }
    }
}

fn real_dice(ui: &mut Ui, roll: Roll, faces: &[u8], out: &mut Out) {
    ui.add_space(GAP);
    for face in (1..=roll.sides).rev() {
        out.act(
            widgets::die(ui, face, roll.sides, true, Sense::CLICK)
                .on_hover_text("Click each face that you rolled, or type it")
                .clicked(),
            Act::Face(face),
        );
    }
    let entered = (0..usize::from(roll.dice).min(12))
        .map(|die| faces.get(die).map_or("_".into(), u8::to_string));
    ui.label(format!(
        "Your dice: {}",
        entered.collect::<Vec<_>>().join(" ")
    ));
}
