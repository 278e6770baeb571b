//! A rule set that the window has never heard of.

use super::desk::Desk;
use crate::shootout;

#[test]
fn shootout_is_set_up_and_played_to_its_end_with_the_mouse() {
    let mut desk = Desk::with_games(shootout::rulebooks());
    desk.click("New battle");
    assert!(desk.shows("New Shootout battle"));
    desk.click("Start the battle");
    while desk.view().status.outcome.is_none() {
        desk.answer_with_the_mouse();
    }
    assert!(desk.shows("falls.") && desk.shows("has the last gunner."));
}

#[test]
fn shootouts_cards_are_in_the_builder_and_the_card_editor() {
    let mut desk = Desk::with_games(shootout::rulebooks());
    desk.click("Squads and cards");
    desk.press_button("Add Sheriff");
    assert!(desk.shows("40 of 100"));
    desk.click("New card");
    assert!(
        desk.number_fields()
            .iter()
            .any(|field| field.label == "Aim")
    );
}

#[test]
fn a_house_rule_is_changed_behind_its_button_which_then_says_so() {
    let mut desk = Desk::at_title();
    desk.click("New battle");
    desk.click("House rules");
    desk.fill("Rounds to hold", "3");
    assert!(desk.has_button("House rules: 1 changed"));
    desk.click("As written");
    assert!(desk.has_button("House rules"));
    desk.fill("Rounds to hold", "4");
    desk.click("Start the battle");
    assert!(desk.shows("four rounds in a row"));
}
