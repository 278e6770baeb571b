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
