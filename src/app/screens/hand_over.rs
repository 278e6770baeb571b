//! Between one player's secrets and the other's eyes.

use bevy_egui::egui::{RichText, Ui, vec2};

use crate::app::panels::Out;
use crate::app::shell::{Act, HandOver};
use crate::app::theme::widgets::{self, title};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{View, Viewer};

pub fn show(ui: &Ui, view: &View, hand_over: HandOver, now: f64, out: &mut Out) {
    let (icon, heading, colour, words, button) = match hand_over.to {
        Viewer::Player(player) => {
            let (name, other) = (&view.players[player], &view.players[player.other()]);
            let words = format!("{name} is about to choose in secret.");
            (
                glyph::EYE_SLASH,
                format!("{other}, look away"),
                theme::side(Some(player.other())),
                words,
                format!("I am {name}"),
            )
        }
        Viewer::Both => {
            (glyph::EYE, "Both may look".into(), theme::TEXT, "Nothing secret is showing.".into(), "Play on".into())
        }
    };
    widgets::modal(ui, "hand-over", 340.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon).size(44.0).color(colour));
            ui.label(title(heading).color(colour));
            ui.label(words);
            ui.add_space(GAP);
            let button = widgets::answer(button, true).min_size(vec2(200.0, 36.0));
            out.act(ui.add_enabled(hand_over.listens(now), button).clicked(), Act::Accept);
        });
    });
}
