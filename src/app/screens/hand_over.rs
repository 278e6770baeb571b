//! The card that asks one player to look away while the other chooses in secret.

use bevy_egui::egui::{Color32, Frame, RichText, Ui, vec2};

use crate::app::panels::Out;
use crate::app::shell::{Act, HandOver};
use crate::app::theme::widgets::{self, title};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{View, Viewer};

/// Shows the card in the middle of the window, over everything.
pub fn show(ui: &Ui, view: &View, hand_over: HandOver, now: f64, out: &mut Out) {
    widgets::modal(ui, "hand-over", 340.0, |ui| {
        card(ui, view, hand_over, now, out)
    });
}

/// Shows the card at the head of a side panel, so that the table, the dice and the log can still be
/// read.
pub fn beside_the_table(ui: &mut Ui, view: &View, hand_over: HandOver, now: f64, out: &mut Out) {
    let frame = Frame::new()
        .fill(theme::RAISED)
        .stroke((2.0, theme::ACCENT))
        .corner_radius(8)
        .inner_margin(GAP);
    frame.show(ui, |ui| card(ui, view, hand_over, now, out));
}

/// What the card says.
struct Message {
    icon: &'static str,
    heading: String,
    colour: Color32,
    words: String,
    button: String,
}

fn message(view: &View, to: Viewer) -> Message {
    match to {
        Viewer::Player(player) => {
            let name = &view.status.players[player];
            let other = &view.status.players[player.other()];
            Message {
                icon: glyph::EYE_SLASH,
                heading: format!("{other}, look away"),
                colour: theme::side(Some(player.other())),
                words: format!("{name} is about to choose in secret."),
                button: format!("I am {name}"),
            }
        }
        Viewer::Both => Message {
            icon: glyph::EYE,
            heading: "Both may look".into(),
            colour: theme::TEXT,
            words: "Nothing secret is showing.".into(),
            button: "Play on".into(),
        },
    }
}

fn card(ui: &mut Ui, view: &View, hand_over: HandOver, now: f64, out: &mut Out) {
    let Message {
        icon,
        heading,
        colour,
        words,
        button,
    } = message(view, hand_over.to);
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(icon).size(44.0).color(colour));
        if hand_over.follows_news {
            ui.label("When you have both seen the table:");
        }
        ui.label(title(heading).color(colour));
        ui.label(words);
        ui.add_space(GAP);
        let button = widgets::answer(button, true).min_size(vec2(200.0, 36.0));
        out.act(
            ui.add_enabled(hand_over.listens(now), button).clicked(),
            Act::Accept,
        );
    });
}
