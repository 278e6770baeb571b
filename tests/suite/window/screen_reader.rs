//! What a screen reader is told.

use bevy_egui::egui::Key;
use sandtable::app::notices::Notice;
use sandtable::app::theme::glyph;

use super::desk::Desk;

#[test]
fn the_focus_follows_the_highlight_and_a_dialog_takes_it() {
    let mut desk = Desk::at_title();
    desk.start_screen_reader();
    assert_eq!(desk.focused(), "Quick battle");
    desk.press(Key::ArrowDown);
    assert_eq!(desk.focused(), "New battle");

    let mut desk = Desk::in_battle(3, false);
    desk.start_screen_reader();
    desk.press(Key::Escape);
    assert_eq!(desk.focused(), "Resume");
    assert!(desk.has_button("Menu") && !desk.shows(glyph::LIST));
}

#[test]
fn what_happens_is_announced_with_the_next_question_and_stays_in_the_log() {
    let mut desk = Desk::in_battle(3, false);
    desk.start_screen_reader();
    assert_eq!(desk.announced(), desk.question().prompt);
    let known = desk.log().len();
    desk.hurry(desk.question().choices[0].command.clone());
    let line = desk.log()[known].text.clone();
    assert!(desk.announced().contains(&line), "{}", desk.announced());
    desk.wait();
    assert!(desk.announced().ends_with(&desk.question().prompt));

    desk.send(Notice::plain("Saved"));
    assert_eq!(desk.announced(), "Saved");
    desk.send(Notice::plain("Saved"));
    assert_eq!(desk.announced(), "Saved\n");
    assert!(desk.shows(&line));
}

#[test]
fn a_button_that_shows_only_an_icon_has_a_name() {
    let mut desk = Desk::at_title();
    desk.start_screen_reader();
    for label in ["Sight lab", "Make it your own…", "Add a test for cover"] {
        desk.click(label);
    }
    assert!(desk.has_button("Take it out"));
    assert!(!desk.buttons().contains(&String::new()));
}
