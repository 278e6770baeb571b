//! The rules and the keys. The rules are the same text as in `docs/`.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Grid, Label, TextFormat, Ui, vec2};

use super::{editor, keys};
use crate::app::theme::widgets::{strong, title};
use crate::app::theme::{self, BODY, GAP};

pub fn keys(ui: &mut Ui, editing: bool) {
    Grid::new("keys").spacing(vec2(2.0 * GAP, GAP / 2.0)).max_col_width(400.0).show(ui, |ui| {
        for (key, does) in if editing { editor::KEYS } else { keys::BATTLE }.iter().chain(keys::TABLE) {
            ui.add(Label::new(strong(*key)).extend());
            ui.add(Label::new(*does).wrap());
            ui.end_row();
        }
    });
}

/// Headings, paragraphs, bullets and bold: all the Markdown that the rules use.
pub fn markdown(ui: &mut Ui, text: &str) {
    let mut blocks: Vec<String> = Vec::new();
    let mut open = false;
    for line in text.lines().map(str::trim) {
        let starts = line.starts_with('#')
            || line.starts_with("- ")
            || line.split_once(". ").is_some_and(|(n, _)| n.parse::<u8>().is_ok());
        match blocks.last_mut() {
            _ if line.is_empty() => {}
            Some(block) if open && !starts => *block += &format!(" {line}"),
            _ => blocks.push(line.into()),
        }
        open = !line.is_empty() && !line.starts_with('#');
    }
    for block in blocks {
        if let Some(heading) = block.strip_prefix("# ") {
            ui.label(title(heading));
        } else if block.starts_with('#') {
            ui.add_space(GAP);
            ui.label(strong(block.trim_start_matches(['#', ' '])).color(theme::ACCENT));
        } else {
            let block = block.strip_prefix("- ").map_or(block.clone(), |item| format!("•  {item}")).replace('`', "");
            let mut job = LayoutJob::default();
            for (index, part) in block.split("**").enumerate() {
                let font = if index % 2 == 1 { theme::bold(BODY) } else { theme::regular(BODY) };
                job.append(part, 0.0, TextFormat::simple(font, theme::TEXT));
            }
            ui.label(job);
        }
    }
}
