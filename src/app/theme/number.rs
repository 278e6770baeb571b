//! The one field for numbers. A number in it changes only when the player changes it.
//!
//! Left to itself, egui's `DragValue` reads its own rounded text back when it loses the focus, and
//! clamps or drops what it cannot take. Here a text that does not fit stays in its field with the
//! reason, and the value goes back to what it was before the typing began.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    Context, DragValue, Id, Key, Response, Slider, SliderClamping, StrokeKind, Ui,
};

use super::BLOCKED;
use super::widgets::describe;
use crate::geometry::{Length, LengthUnit};

/// Values this close are the same one, as its owner rounds it for storing.
const SAME: f64 = 1e-4;

/// A text that a field holds and cannot take.
#[derive(Clone, Debug)]
pub struct Misfit {
    field: Id,
    /// The field's name, the text and the reason.
    pub words: String,
    /// Whether the player is still typing, and so may only be halfway to a good number.
    pub is_unfinished: bool,
}

/// What is remembered of a field for as long as it is on show.
#[derive(Clone, Debug, Default)]
struct Entry {
    label: String,
    last_shown: u64,
    is_focused: bool,
    /// What the player has typed, while they are typing or while it does not fit.
    text: Option<String>,
    /// Why that text does not fit.
    reason: Option<String>,
    /// The size of the unit that the values below are in.
    scale: f64,
    /// The value before the typing began.
    before: f64,
    /// The last value that was typed and taken, and the pass in which it was.
    taken: Option<(f64, u64)>,
    /// Whether the field's owner has refused that value.
    is_refused: bool,
}

impl Entry {
    fn forget_text(&mut self) {
        self.text = None;
        self.reason = None;
    }

    fn convert_to(&mut self, scale: f64) {
        let factor = std::mem::replace(&mut self.scale, scale) / scale;
        self.before *= factor;
        if let Some((taken, _)) = &mut self.taken {
            *taken *= factor;
        }
    }
}

/// Works on the entries of the fields that were shown in this pass or the one before.
fn with_entries<T>(context: &Context, work: impl FnOnce(&mut HashMap<Id, Entry>) -> T) -> T {
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let entries: &mut HashMap<Id, Entry> =
            data.get_temp_mut_or_default(Id::new("number fields"));
        entries.retain(|_, entry| entry.last_shown + 1 >= pass);
        work(entries)
    })
}

/// Every text on show that does not fit its field. Whatever acts on a form waits until there is
/// none.
pub fn misfits(context: &Context) -> Vec<Misfit> {
    let mut misfits = Vec::new();
    with_entries(context, |entries| {
        for (&field, entry) in entries.iter() {
            if let (Some(text), Some(reason)) = (&entry.text, &entry.reason) {
                let words = format!("{} cannot be “{}”: {reason}", entry.label, text.trim());
                misfits.push(Misfit {
                    field,
                    words,
                    is_unfinished: entry.is_focused,
                });
            }
        }
    });
    misfits.sort_by(|a, b| a.words.cmp(&b.words));
    misfits
}

pub fn all_fit(context: &Context) -> bool {
    misfits(context).is_empty()
}

impl Misfit {
    /// Drops the text, so that the field shows its value again.
    pub fn withdraw(&self, context: &Context) {
        with_entries(context, |entries| {
            if let Some(entry) = entries.get_mut(&self.field) {
                entry.forget_text();
            }
        });
    }
}

/// Says that the number which was typed in this pass, if any, could not be used after all.
pub fn refuse(context: &Context, reason: &str) {
    let pass = context.cumulative_pass_nr();
    with_entries(context, |entries| {
        for entry in entries.values_mut() {
            if entry.taken.is_some_and(|(_, when)| when == pass) {
                entry.reason = Some(reason.into());
                entry.is_refused = true;
            }
        }
    });
}

/// Whether a field holds no text that it cannot take.
pub fn fits(field: &Response) -> bool {
    misfits(&field.ctx)
        .iter()
        .all(|misfit| misfit.field != field.id)
}

/// Whether the field of this name holds a number that the player typed into it, and not one that it
/// was given.
pub fn was_typed(context: &Context, label: &str) -> bool {
    with_entries(context, |entries| {
        entries
            .values()
            .any(|entry| entry.label == label && entry.taken.is_some())
    })
}

/// How one kind of number is written and read.
pub(super) struct Field<'a> {
    /// Its name, for messages and for screen readers.
    pub label: &'a str,
    /// What may be typed or dragged to. A value that is outside it already is left alone.
    pub range: RangeInclusive<f64>,
    /// The change for each point that it is dragged.
    pub speed: f64,
    /// The most decimals that dragging gives.
    pub decimals: usize,
    /// The size of its unit. It changes when the player switches between inches and centimetres.
    pub scale: f64,
    pub write: &'a dyn Fn(f64) -> String,
    pub read: &'a dyn Fn(&str) -> Result<f64, String>,
}

impl Field<'_> {
    pub fn show(&self, ui: &mut Ui, value: &mut f64) -> Response {
        let pass = ui.ctx().cumulative_pass_nr();
        let given = *value;
        let id = ui.next_auto_id();
        let known = with_entries(ui.ctx(), |entries| entries.remove(&id))
            .filter(|entry| entry.label == self.label);
        let mut entry = known.unwrap_or_else(|| Entry {
            label: self.label.into(),
            ..Entry::default()
        });
        entry.convert_to(self.scale);
        Self::catch_up(&mut entry, value);

        let text = entry.text.clone().unwrap_or_else(|| (self.write)(*value));
        let typed = Cell::new(None);
        let mut dragged = *value;
        let widget = DragValue::new(&mut dragged)
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .speed(self.speed)
            .max_decimals(self.decimals)
            .custom_formatter(|_, _| text.clone())
            .custom_parser(|text| {
                typed.set(Some(text.to_owned()));
                None
            });
        let mut response = ui.add(widget);

        let has_focus = ui.memory(|memory| memory.has_focus(response.id));
        let was_focused = std::mem::replace(&mut entry.is_focused, has_focus);
        let is_done = was_focused && !has_focus;
        let typed = typed
            .take()
            .filter(|typed| (was_focused || has_focus) && *typed != text);
        if is_done && ui.input(|input| input.key_pressed(Key::Escape)) {
            entry.forget_text();
        } else if let Some(typed) = typed {
            self.take(typed, &mut entry, value, pass);
        } else if is_done && entry.reason.is_some() {
            // What stood in its way may have been changed since.
            self.take(text, &mut entry, value, pass);
        } else if dragged != *value && dragged.is_finite() {
            *value = dragged.max(*self.range.start()).min(*self.range.end());
            entry.forget_text();
            entry.before = *value;
            entry.taken = None;
        }

        if entry.reason.is_some() {
            ui.painter()
                .rect_stroke(response.rect, 4.0, (1.5, BLOCKED), StrokeKind::Inside);
        }
        if *value != given {
            response.mark_changed();
        }
        describe(&response, self.label);
        entry.last_shown = pass;
        with_entries(ui.ctx(), |entries| entries.insert(response.id, entry));
        response
    }

    /// Follows what has happened to the value since the field was last shown.
    fn catch_up(entry: &mut Entry, value: &mut f64) {
        if std::mem::take(&mut entry.is_refused) {
            *value = entry.before;
            entry.taken = None;
        } else if !entry.is_focused {
            let is_same = |other: f64| (*value - other).abs() < SAME;
            if entry.reason.is_none() || !is_same(entry.before) {
                entry.forget_text();
            }
            entry.taken = entry.taken.filter(|&(taken, _)| is_same(taken));
            entry.before = *value;
        }
    }

    fn take(&self, text: String, entry: &mut Entry, value: &mut f64, pass: u64) {
        match (self.read)(text.trim()).and_then(|number| self.check(number)) {
            Ok(number) => {
                *value = number;
                entry.reason = None;
                entry.taken = Some((number, pass));
            }
            Err(reason) => {
                *value = entry.before;
                entry.reason = Some(reason);
            }
        }
        entry.text = Some(text);
    }

    fn check(&self, number: f64) -> Result<f64, String> {
        if self.range.contains(&number) {
            return Ok(number);
        }
        let least = (self.write)(*self.range.start());
        let most = (self.write)(*self.range.end());
        Err(format!("it must be from {least} to {most}"))
    }
}

/// A whole number, with a suffix such as "%" that need not be typed.
pub fn whole<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    suffix: &str,
) -> Response {
    let write = |number: f64| format!("{number}{suffix}");
    let read = |text: &str| read_whole(text.trim_end_matches(suffix.trim()));
    worded(ui, label, value, range, &write, &read)
}

/// A whole number with its own way of being written, such as "4+" or "none".
pub fn worded<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    write: &dyn Fn(f64) -> String,
    read: &dyn Fn(&str) -> Result<f64, String>,
) -> Response {
    let range = range.start().to_f64()..=range.end().to_f64();
    let speed = ((range.end() - range.start()) / 500.0).clamp(0.05, 1.0);
    let mut number = value.to_f64();
    let response = Field {
        label,
        range,
        speed,
        decimals: 0,
        scale: 1.0,
        write,
        read,
    }
    .show(ui, &mut number);
    *value = N::from_f64(number);
    response
}

pub fn read_whole(text: &str) -> Result<f64, String> {
    let digits: String = text.split_whitespace().collect();
    let number = digits
        .replace('−', "-")
        .parse::<f64>()
        .ok()
        .filter(|number| number.fract() == 0.0);
    number.ok_or_else(|| "it takes a whole number".into())
}

/// A percentage with a slider beside it, which moves in steps. What is typed need not be on a step.
pub fn slider<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    step: f64,
) {
    ui.horizontal(|ui| {
        ui.add(
            Slider::new(value, range.clone())
                .clamping(SliderClamping::Edits)
                .step_by(step)
                .show_value(false),
        );
        whole(ui, label, value, range, "%");
    });
}

/// A number that may have decimals, such as a turn in degrees.
pub fn decimal(
    ui: &mut Ui,
    label: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    suffix: &str,
) -> Response {
    let write = |number: f64| format!("{}{suffix}", rounded(number, 4));
    let read = |text: &str| read_decimal(text.trim_end_matches(suffix));
    Field {
        label,
        range,
        speed: 1.0,
        decimals: 1,
        scale: 1.0,
        write: &write,
        read: &read,
    }
    .show(ui, value)
}

pub(super) fn read_decimal(text: &str) -> Result<f64, String> {
    text.trim()
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .map_err(|_| "it takes a number".into())
}

pub(super) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale + 0.0
}

/// A length, in the player's unit or in any that they name.
pub fn length(
    ui: &mut Ui,
    label: &str,
    value: &mut Length,
    inches: RangeInclusive<f64>,
    unit: LengthUnit,
) -> Response {
    let write = |number: f64| write_length(number, unit);
    let read = |text: &str| read_length(text, unit).map(|length| unit.number(length));
    let [least, most] =
        [inches.start(), inches.end()].map(|&limit| unit.number(Length::from_inches(limit)));
    let field = Field {
        label,
        range: least..=most,
        speed: 0.02,
        decimals: 6,
        scale: unit.inches(),
        write: &write,
        read: &read,
    };
    let mut number = unit.number(*value);
    let response = field.show(ui, &mut number);
    *value = unit.length(number);
    response
}

pub(super) fn write_length(number: f64, unit: LengthUnit) -> String {
    // Whatever could have been typed in this unit is shown in full, down to a thirty-second of an
    // inch.
    let is_exact = rounded(number, 4) == number || (number * 32.0).fract() == 0.0;
    unit.show_to(unit.length(number), if is_exact { 5 } else { 3 })
}

/// A length that is usually given in millimetres, as a base is.
pub fn millimetres(
    ui: &mut Ui,
    label: &str,
    value: &mut Length,
    range: RangeInclusive<Length>,
) -> Response {
    let in_millimetres = |length: Length| LengthUnit::Centimeters.number(length) * 10.0;
    let from_millimetres = |number: f64| LengthUnit::Centimeters.length(number / 10.0);
    let write = |number: f64| format!("{} mm", rounded(number, 2));
    let read = |text: &str| {
        let bare = read_decimal(text).map(from_millimetres);
        bare.or_else(|_| read_length(text, LengthUnit::Inches))
            .map(in_millimetres)
    };
    let range = in_millimetres(*range.start())..=in_millimetres(*range.end());
    let field = Field {
        label,
        range,
        speed: 0.2,
        decimals: 1,
        scale: 1.0,
        write: &write,
        read: &read,
    };
    let mut number = in_millimetres(*value);
    let response = field.show(ui, &mut number);
    *value = from_millimetres(number);
    response
}

pub(super) fn read_length(text: &str, bare: LengthUnit) -> Result<Length, String> {
    Length::parse(&text.replace(',', "."), bare)
        .map_err(|_| "it takes a length such as 6, 2 3/8, 15cm or 25mm".into())
}
