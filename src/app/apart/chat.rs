//! The chat, in the lobby and over the table.

use std::collections::VecDeque;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Key, ScrollArea, TextEdit, TextFormat, Ui};

use super::company::Company;
use crate::app::theme::{self, SMALL, widgets};
use crate::net::{Signal, Speaker, limits};

const MOST_LINES: usize = 200;

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<(Speaker, String)>,
    typed: String,
    /// Whether it shows over the table. A line from someone else opens it.
    pub is_open: bool,
}

impl Chat {
    pub fn hear(&mut self, speaker: Speaker, text: String) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((speaker, text));
        self.is_open = true;
    }
}

/// The lines, in at most this height, and the field under them. With `fills`, they take all of it.
pub fn show(ui: &mut Ui, company: &mut Company, height: f32, fills: bool) {
    let lines = ScrollArea::vertical()
        .id_salt("chat")
        .auto_shrink([false, !fills])
        .min_scrolled_height(0.0)
        .max_height(height)
        .stick_to_bottom(true);
    lines.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (speaker, text) in &company.chat.lines {
            let mut line = LayoutJob::default();
            let name = TextFormat::simple(theme::bold(SMALL), theme::side(speaker.seat));
            line.append(&format!("{}: ", speaker.name), 0.0, name);
            line.append(
                text,
                0.0,
                TextFormat::simple(theme::regular(SMALL), theme::TEXT),
            );
            ui.label(line);
        }
    });

    let field = TextEdit::singleline(&mut company.chat.typed)
        .id_salt("say")
        .char_limit(limits::CHAT_LETTERS)
        .hint_text("Say something")
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    widgets::describe(&field, "Say something");
    if !field.lost_focus() || !ui.input(|input| input.key_pressed(Key::Enter)) {
        return;
    }
    let text = std::mem::take(&mut company.chat.typed);
    if !text.trim().is_empty() {
        // The field keeps the keys, so that one Enter too many does not answer a question.
        field.request_focus();
        let own = Speaker {
            number: 0,
            name: "You".into(),
            seat: company
                .status
                .as_ref()
                .and_then(|it| it.own.first().copied()),
        };
        company.session.signal(Signal::Chat(text.clone()));
        company.chat.hear(own, text);
    }
}
