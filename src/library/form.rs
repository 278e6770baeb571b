//! The parts that every rule set's card editor is made of.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use crate::content::{Fault, ensure};
use crate::engine::figure::{Arm, Dye, Head, Legs, Pack, Torso};
use crate::engine::{Fields, Figure};

/// In any one list on a card.
pub const MOST_ITEMS: usize = 12;

pub fn plain(number: i32) -> String {
    number.to_string()
}

/// A number, after its name.
pub fn count(fields: &mut dyn Fields, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
    fields.words(name);
    *value = fields.number(
        name,
        (*value).into(),
        (*range.start()).into()..=(*range.end()).into(),
        plain,
    ) as u8;
}

/// What [`count`] allows, for a card that was typed into a file.
pub fn within(field: &'static str, value: u8, range: RangeInclusive<u8>) -> Result<(), Fault> {
    let cause = format!(
        "{} must be from {} to {}",
        field.replace('_', " "),
        range.start(),
        range.end()
    );
    ensure(range.contains(&value), field, cause)
}

pub fn named(name: &str) -> Result<(), Fault> {
    ensure(
        !name.trim().is_empty() && name.chars().count() <= 200,
        "name",
        "it needs a name of 1 to 200 letters",
    )
}

/// Checks each item of a list, and that they are not too many.
pub fn each<T>(
    field: &'static str,
    items: &[T],
    check: impl FnMut(&T) -> Result<(), Fault>,
) -> Result<(), Fault> {
    ensure(
        items.len() <= MOST_ITEMS,
        field,
        format!("over the limit of {MOST_ITEMS} {field}"),
    )?;
    Fault::each(field, items, check)
}

/// Off or on, by the words for each.
pub fn switch(fields: &mut dyn Fields, label: &str, on: &mut bool, words: [&str; 2]) {
    *on = fields.choice(label, (*on).into(), &words) == 1;
}

/// Which variant it is. Choosing another gives that one's usual numbers.
pub fn kind<T: Clone>(fields: &mut dyn Fields, label: &str, value: &mut T, kinds: &[(T, &str)]) {
    let before = kinds
        .iter()
        .position(|kind| discriminant(&kind.0) == discriminant(value))
        .unwrap_or(0);
    let chosen = fields.choice(
        label,
        before,
        &kinds.iter().map(|kind| kind.1).collect::<Vec<_>>(),
    );
    if chosen != before {
        *value = kinds[chosen].0.clone();
    }
}

/// The same, but a number that both variants have stays as it is.
pub fn kind_keeping<T: Clone, N: Copy>(
    fields: &mut dyn Fields,
    label: &str,
    value: &mut T,
    kinds: &[(T, &str)],
    number: fn(&mut T) -> Option<&mut N>,
) {
    let mut before = value.clone();
    kind(fields, label, value, kinds);
    carry_over(number(&mut before), number(value));
}

/// Keeps a number whose field is still there after another variant has been chosen.
pub fn carry_over<N: Copy>(before: Option<&mut N>, after: Option<&mut N>) {
    if let (Some(before), Some(after)) = (before, after) {
        *after = *before;
    }
}

/// Each item set apart, and a button that adds one.
pub fn list<T>(
    fields: &mut dyn Fields,
    items: &mut Vec<T>,
    add: &str,
    new: impl Fn() -> T,
    each: fn(&mut dyn Fields, &mut T),
) {
    items.retain_mut(|item| fields.item(&mut |fields| each(fields, item)));
    if items.len() < MOST_ITEMS && fields.button(add) {
        items.push(new());
    }
}

/// A row for each, with a button that takes it out.
pub fn rows<T>(fields: &mut dyn Fields, items: &mut Vec<T>, each: fn(&mut dyn Fields, &mut T)) {
    items.retain_mut(|item| {
        let mut kept = true;
        fields.row(&mut |fields| {
            each(fields, item);
            kept = !fields.button("Remove");
        });
        kept
    });
}

/// A ready figure, or one of parts.
pub fn figure(fields: &mut dyn Fields, figure: &mut Figure) {
    let own = (
        Figure::Parts(figure.parts().unwrap_or_default()),
        "Choose its parts",
    );
    let kinds: Vec<_> = [own].into_iter().chain(Figure::MODELS).collect();
    fields.row(&mut |fields| labelled(fields, "Figure", figure, &kinds));
    parts(fields, figure);
}

/// Nothing, unless the figure is one of parts.
pub fn parts(fields: &mut dyn Fields, figure: &mut Figure) {
    let Figure::Parts(parts) = figure else { return };
    fields.row(&mut |fields| {
        labelled(fields, "Legs", &mut parts.legs, Legs::ALL);
        labelled(fields, "Torso", &mut parts.torso, Torso::ALL);
        labelled(fields, "Head", &mut parts.head, Head::ALL);
        labelled(fields, "Dye", &mut parts.dye, Dye::ALL);
    });
    fields.row(&mut |fields| {
        labelled(fields, "Right arm", &mut parts.right, Arm::ALL);
        labelled(fields, "Left arm", &mut parts.left, Arm::ALL);
        labelled(fields, "On its back", &mut parts.pack, Pack::ALL);
    });
}

pub fn labelled<T: Clone>(
    fields: &mut dyn Fields,
    label: &str,
    value: &mut T,
    choices: &[(T, &str)],
) {
    fields.words(label);
    kind(fields, label, value, choices);
}
