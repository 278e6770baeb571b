//! The field for a base: its size as text, such as `60x35mm oval`, and a list of the shapes.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bevy_egui::egui::{ComboBox, Ui};

use super::number::{self, Field};
use super::widgets::describe;
use crate::geometry::{Base, BaseShape, Length, LengthUnit};

/// Each size must be in `sizes`. A bare number is in `unit`, or with none, in millimetres.
pub fn show(
    ui: &mut Ui,
    label: &str,
    base: &mut Base,
    sizes: RangeInclusive<Length>,
    unit: Option<LengthUnit>,
) {
    size(ui, label, base, &sizes, unit);
    shape(ui, label, base, &sizes);
}

/// The number that the field holds is the base's length, so dragging it stretches the base.
fn size(
    ui: &mut Ui,
    label: &str,
    base: &mut Base,
    sizes: &RangeInclusive<Length>,
    unit: Option<LengthUnit>,
) {
    let scale = unit.map_or(1.0 / 25.4, LengthUnit::inches);
    let to_number = |length: Length| number::rounded(length.as_inches() / scale, 9);
    let to_length = |number: f64| Length::from_inches(number * scale);
    let number_of = |base: Base| to_number(base.shape().map_or(*sizes.start(), BaseShape::length));
    let write_round = |number: f64| match unit {
        Some(unit) => number::write_length(number, unit),
        None => format!("{} mm", number::rounded(number, 2)),
    };

    let given = *base;
    let write = |number: f64| match given.diameter() {
        Some(_) => write_round(number),
        None => given.typed(),
    };
    let read_size = |text: &str| match number::read_decimal(text) {
        Ok(bare) => Ok(to_length(bare)),
        Err(_) => number::read_length(text, unit.unwrap_or_default()),
    };
    let typed = Cell::new(None);
    let read = |text: &str| {
        let read = Base::parse_with(text, read_size)
            .map_err(|_| "it takes a base such as 25mm, 60x35mm, 50x25mm rectangle or none".into())
            .and_then(|base| {
                let [least, most] =
                    [sizes.start(), sizes.end()].map(|&end| write_round(to_number(end)));
                let misfit = format!("it must be from {least} to {most}");
                base.is_within(sizes).then_some(base).ok_or(misfit)
            });
        typed.set(Some(read.clone().ok()));
        read.map(number_of)
    };
    let field = Field {
        label,
        range: to_number(*sizes.start())..=to_number(*sizes.end()),
        speed: if unit.is_some() { 0.02 } else { 0.2 },
        decimals: if unit.is_some() { 2 } else { 1 },
        scale,
        write: &write,
        read: &read,
    };
    let mut length = number_of(given);
    let response = field.show(ui, &mut length);

    // As in any field, a text that does not fit leaves what was there before the typing began.
    let before = ui.data(|data| data.get_temp(response.id.with("before")));
    let before = before.unwrap_or(given);
    *base = match typed.take() {
        Some(typed) => typed.unwrap_or(before),
        None if length == number_of(given) => given,
        None if response.dragged() || response.has_focus() => stretched(given, to_length(length)),
        None => before,
    };
    if !response.has_focus() && !response.lost_focus() {
        ui.data_mut(|data| data.insert_temp(response.id.with("before"), *base));
    }
}

/// A base with another length, which stays at least its width.
fn stretched(base: Base, length: Length) -> Base {
    let stretch = |shape: BaseShape| match shape {
        BaseShape::Round { .. } => BaseShape::Round { diameter: length },
        BaseShape::Oval { width, .. } if length > width => BaseShape::oval(length, width),
        BaseShape::Oval { .. } => shape,
        BaseShape::Rectangle { width, .. } => BaseShape::rectangle(length.max(width), width),
    };
    match base {
        Base::Present(shape) => Base::Present(stretch(shape)),
        Base::Absent(shape) => Base::Absent(shape.map(stretch)),
    }
}

/// Choosing a shape keeps the base's width.
fn shape(ui: &mut Ui, label: &str, base: &mut Base, sizes: &RangeInclusive<Length>) {
    let shape = base.shape().unwrap_or(BaseShape::Round {
        diameter: Length::inches(1),
    });
    let width = shape.width();
    let longer = if shape.length() > width {
        shape.length()
    } else {
        (width + width).min(*sizes.end())
    };
    let choices = [
        ("Round", Base::round(width)),
        ("Oval", Base::Present(BaseShape::oval(longer, width))),
        (
            "Rectangle",
            Base::Present(BaseShape::rectangle(shape.length(), width)),
        ),
        ("No base", Base::Absent(base.shape())),
    ];
    // The text of any other base names its shape, and leaves no room to repeat that.
    let shown = if base.diameter().is_some() {
        "Round"
    } else {
        ""
    };
    let list = ComboBox::from_id_salt(ui.next_auto_id())
        .width(0.0)
        .selected_text(shown);
    let list = list.show_ui(ui, |ui| {
        for (name, choice) in choices {
            ui.selectable_value(base, choice, name);
        }
    });
    describe(
        &list.response,
        &format!("Shape of the {}", label.to_lowercase()),
    );
}
