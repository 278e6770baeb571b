//! A piece's card, in as full a form as there is room for. It is never cut off.

use std::fmt::Debug;
use std::hash::Hash;

use bevy_egui::egui::{Rect, Sense, Ui, UiBuilder, vec2};

use crate::app::figures::{Appearance, show_card};
use crate::content::Home;
use crate::engine::{PieceView, Sheet, Term};

/// The forms of the card that was last shown, the fullest first, each with its height.
#[derive(Default)]
pub(super) struct Forms(Vec<(Sheet, f32)>);

impl Forms {
    /// A card that has been shortened is shown whole under the pointer.
    pub(super) fn show(&mut self, ui: &mut Ui, piece: &PieceView, room: f32, home: &Home) {
        let card = |ui: &mut Ui, sheet: &Sheet| {
            show_card(ui, &piece.name, Appearance::of_piece(piece), sheet, home);
        };
        if self.0.first().is_none_or(|(full, _)| *full != piece.sheet) {
            let forms = [
                piece.sheet.clone(),
                names_only(&piece.sheet),
                stats_only(&piece.sheet),
            ];
            self.0.clear();
            for (index, sheet) in forms.into_iter().enumerate() {
                let height = measure(ui, index, |ui| card(ui, &sheet));
                self.0.push((sheet, height));
            }
        }
        let fitting = self.0.iter().find(|(_, height)| *height <= room);
        let Some((sheet, _)) = fitting.or(self.0.last()) else {
            return;
        };
        let builder = UiBuilder::new().id_salt("card").sense(Sense::hover());
        let shown = ui.scope_builder(builder, |ui| card(ui, sheet));
        if *sheet != piece.sheet {
            shown.response.on_hover_ui(|ui| card(ui, &piece.sheet));
        }
    }
}

/// The height that some contents would take, found without showing them.
pub(super) fn measure(ui: &mut Ui, salt: impl Hash + Debug, contents: impl FnOnce(&mut Ui)) -> f32 {
    let room = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 10_000.0));
    let builder = UiBuilder::new().id_salt(("measure", salt)).max_rect(room);
    let mut unseen = ui.new_child(builder.invisible());
    contents(&mut unseen);
    unseen.min_rect().height()
}

fn names_only(sheet: &Sheet) -> Sheet {
    let mut short = stats_only(sheet);
    for (heading, entries) in &sheet.sections {
        let names = entries.iter().map(|entry| entry.word.as_str());
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        if !names.is_empty() {
            let line = Term::new("", names.join(", "));
            short.sections.push((heading.clone(), vec![line]));
        }
    }
    short
}

fn stats_only(sheet: &Sheet) -> Sheet {
    Sheet {
        picture: None,
        sections: Vec::new(),
        ..sheet.clone()
    }
}
