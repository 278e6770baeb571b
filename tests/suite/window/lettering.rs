//! Names in other scripts, in the window. These tests go by whatever fonts the system has.

use std::collections::BTreeSet;

use sandtable::app::notices::Notice;
use sandtable::engine::Tone;
use sandtable::print::fonts_for;

use super::desk::Desk;

fn show(desk: &mut Desk, words: &str) {
    desk.send(Notice::lasting(Tone::Plain, words));
    desk.wait();
    desk.wait();
}

#[test]
fn a_font_is_borrowed_when_a_letter_needs_it_and_a_letter_in_none_is_reported() {
    let mut desk = Desk::at_title();
    // The last is Nushu, which few systems have.
    for letter in ['の', '库', '밭', 'س', '\u{1B2FB}'] {
        let (_, missing) = fonts_for(BTreeSet::from([letter]));
        show(&mut desk, &format!("Yard {letter}"));
        assert_eq!(desk.has_font_for(letter), missing.0.is_empty(), "{letter}");
        let number = format!("U+{:04X}", u32::from(letter));
        let is_reported = desk.notices().iter().any(|it| it.contains(&number));
        assert_eq!(is_reported, !missing.0.is_empty(), "{letter}");
    }
}

#[test]
fn our_own_words_need_no_font_of_the_system() {
    let mut desk = Desk::in_battle(3, true);
    show(&mut desk, "Двор");
    assert!(desk.has_font_for('Ж') && !desk.has_font_for('の'));
    assert_eq!(desk.notices(), ["Двор"]);
}

#[test]
fn arabic_words_run_from_right_to_left_within_an_english_line() {
    let mut desk = Desk::at_title();
    show(&mut desk, "Go ب ت 12 ث now (ج).");
    let painted = desk.painted_letters("Go ب");
    assert!(painted.starts_with("Go ث 12 ت ب now (ج)."), "{painted}");
}
