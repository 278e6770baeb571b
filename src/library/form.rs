//! The parts that every rule set's card editor is made of.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use crate::content::{Fault, ensure};
use crate::engine::figure::{Arm, Dye, Head, Legs, Pack, Pose, Torso};
use crate::engine::{Fields, Figure};

/// The most items in any one list on a card.
pub const MOST_ITEMS: usize = 12;

/// Shows a number with nothing added.
pub fn plain(number: i32) -> String {
    number.to_string()
}

/// A field for a small number, after its name.
pub fn count(fields: &mut dyn Fields, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
    fields.words(name);
    let range = i32::from(*range.start())..=i32::from(*range.end());
    *value = fields.number(name, i32::from(*value), range, plain) as u8;
}

/// Checks a number against the range that [`count`] allows, for a card that was typed into a file.
pub fn within(field: &'static str, value: u8, range: RangeInclusive<u8>) -> Result<(), Fault> {
    let cause = format!(
        "{} must be from {} to {}",
        field.replace('_', " "),
        range.start(),
        range.end()
    );
    ensure(range.contains(&value), field, cause)
}

/// Checks that a name is neither blank nor too long.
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

/// A choice between off and on, with the words for each.
pub fn switch(fields: &mut dyn Fields, label: &str, on: &mut bool, words: [&str; 2]) {
    *on = fields.choice(label, (*on).into(), &words) == 1;
}

/// A choice among an enum's variants. Choosing another variant gives its usual numbers from
/// `kinds`.
pub fn kind<T: Clone>(fields: &mut dyn Fields, label: &str, value: &mut T, kinds: &[(T, &str)]) {
    let before = kinds
        .iter()
        .position(|(variant, _)| discriminant(variant) == discriminant(value))
        .unwrap_or(0);
    let names: Vec<&str> = kinds.iter().map(|&(_, name)| name).collect();
    let chosen = fields.choice(label, before, &names);
    if chosen != before {
        let (variant, _) = &kinds[chosen];
        *value = variant.clone();
    }
}

/// Like [`kind`], but a number that both variants have stays as it is.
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

/// A list with each item set apart, and a button that adds one.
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

/// A list with a row for each item, and a button in each row that removes it.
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

/// A choice between the ready-made figures and one that is built from parts.
pub fn figure(fields: &mut dyn Fields, figure: &mut Figure) {
    let own = (
        Figure::Parts(figure.parts().unwrap_or_default()),
        "Choose its parts",
    );
    let kinds: Vec<_> = [own].into_iter().chain(Figure::MODELS).collect();
    fields.row(&mut |fields| labelled(fields, "Figure", figure, &kinds));
    parts(fields, figure);
}

/// A choice for each part of a figure. Shows nothing for a ready-made figure.
pub fn parts(fields: &mut dyn Fields, figure: &mut Figure) {
    let Figure::Parts(parts) = figure else { return };
    fields.row(&mut |fields| {
        labelled(fields, "Legs", &mut parts.legs, Legs::ALL);
        labelled(fields, "Torso", &mut parts.torso, Torso::ALL);
        labelled(fields, "Head", &mut parts.head, Head::ALL);
    });
    fields.row(&mut |fields| {
        labelled(fields, "Right arm", &mut parts.right, Arm::ALL);
        labelled(fields, "Left arm", &mut parts.left, Arm::ALL);
        labelled(fields, "On its back", &mut parts.pack, Pack::ALL);
    });
    fields.row(&mut |fields| {
        labelled(fields, "Dye", &mut parts.dye, Dye::ALL);
        labelled(fields, "Pose", &mut parts.pose, Pose::ALL);
    });
}

/// Like [`kind`], but with the label shown before the choice.
pub fn labelled<T: Clone>(
    fields: &mut dyn Fields,
    label: &str,
    value: &mut T,
    choices: &[(T, &str)],
) {
    fields.words(label);
    kind(fields, label, value, choices);
}
