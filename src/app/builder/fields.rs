//! Draws the form that a rule set lays out.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align, ComboBox, Frame, Layout, TextEdit, Ui, UiBuilder};

use crate::app::theme::widgets::{self, toggle};
use crate::app::theme::{self, GAP, base_field, glyph, number};
use crate::engine::Fields;
use crate::geometry::{Base, BaseShape, Length, LengthUnit};

pub struct CardForm<'a> {
    pub ui: &'a mut Ui,
    pub unit: LengthUnit,
    /// Whether the next text field takes the keys.
    pub focus_first: bool,
    /// The outline round the card's own miniature, which a card with no base can be measured by.
    pub outline: Option<BaseShape>,
}

impl Fields for CardForm<'_> {
    fn heading(&mut self, words: &str) {
        self.ui.add_space(GAP);
        widgets::caption(self.ui, words);
    }

    fn row(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) {
        let Self { unit, outline, .. } = *self;
        let focus_first = std::mem::take(&mut self.focus_first);
        self.ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            contents(&mut CardForm {
                ui,
                unit,
                focus_first,
                outline,
            });
        });
    }

    fn item(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) -> bool {
        let Self { unit, outline, .. } = *self;
        let frame = Frame::new()
            .stroke((1.0, theme::HOVERED))
            .corner_radius(4)
            .inner_margin(6);
        let shown = frame.show(self.ui, |ui| {
            ui.set_width(ui.available_width() - GAP);
            let mut corner =
                ui.new_child(UiBuilder::new().layout(Layout::right_to_left(Align::Min)));
            contents(&mut CardForm {
                ui,
                unit,
                focus_first: false,
                outline,
            });
            !widgets::icon_button(&mut corner, glyph::TRASH, "Take it off the card").clicked()
        });
        shown.inner
    }

    fn words(&mut self, words: &str) {
        self.ui.label(words);
    }

    fn text(&mut self, label: &str, value: &mut String, letters: u8) {
        let field = TextEdit::singleline(value)
            .hint_text(label)
            .char_limit(6 * usize::from(letters))
            .desired_width(7.5 * f32::from(letters));
        let field = self.ui.add(field);
        widgets::describe(&field, label);
        if std::mem::take(&mut self.focus_first) {
            field.request_focus();
        }
    }

    fn number(
        &mut self,
        label: &str,
        mut value: i32,
        range: RangeInclusive<i32>,
        show: fn(i32) -> String,
    ) -> i32 {
        // A word, such as "none", is whichever end of the range is shown as one. So is an empty
        // field.
        let ends = [*range.start(), *range.end()];
        let worded = ends
            .into_iter()
            .find(|&end| !show(end).contains(|c: char| c.is_ascii_digit()));
        let read = |text: &str| match worded {
            Some(end) if ["", "-", &show(end)].contains(&text.to_lowercase().as_str()) => {
                Ok(end.into())
            }
            _ => number::read_whole(text.trim_end_matches('+')),
        };
        number::worded(
            self.ui,
            label,
            &mut value,
            range,
            &|number| show(number as i32),
            &read,
        );
        value
    }

    fn length(&mut self, label: &str, value: &mut Length, range: RangeInclusive<Length>) {
        number::length(
            self.ui,
            label,
            value,
            range.start().as_inches()..=range.end().as_inches(),
            self.unit,
        );
    }

    fn millimetres(&mut self, label: &str, value: &mut Length, range: RangeInclusive<Length>) {
        number::millimetres(self.ui, label, value, range);
    }

    fn base(&mut self, label: &str, value: &mut Base, range: RangeInclusive<Length>) {
        let fitted = Base::Absent(self.outline.map(|outline| kept_within(outline, &range)));
        base_field::show(self.ui, label, value, range, None);
        if self.outline.is_some()
            && let Base::Absent(outline) = *value
            && *value != fitted
            && (outline.is_none() || self.button("Fit the miniature"))
        {
            *value = fitted;
        }
    }

    fn was_typed(&self, label: &str) -> bool {
        number::was_typed(self.ui.ctx(), label)
    }

    fn choice(&mut self, label: &str, mut chosen: usize, names: &[&str]) -> usize {
        let list = ComboBox::from_id_salt(self.ui.next_auto_id())
            .width(0.0)
            .height(420.0)
            .selected_text(names.get(chosen).copied().unwrap_or_default());
        let list = list.show_ui(self.ui, |ui| {
            for (index, name) in names.iter().enumerate() {
                ui.selectable_value(&mut chosen, index, *name);
            }
        });
        widgets::describe(&list.response, label);
        chosen
    }

    fn button(&mut self, words: &str) -> bool {
        toggle(self.ui, words, false).clicked()
    }
}

fn kept_within(outline: BaseShape, sizes: &RangeInclusive<Length>) -> BaseShape {
    let [length, width] =
        [outline.length(), outline.width()].map(|side| side.clamp(*sizes.start(), *sizes.end()));
    match outline {
        BaseShape::Round { .. } => BaseShape::Round { diameter: length },
        BaseShape::Oval { .. } => BaseShape::oval(length, width),
        BaseShape::Rectangle { .. } => BaseShape::rectangle(length, width),
    }
}
