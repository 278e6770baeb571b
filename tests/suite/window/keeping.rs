//! No button loses work, or lets one thing stand in for another without a word.

use sandtable::app::battle::input::PlayerInput;
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::lab::LabRequest;
use sandtable::app::notices::Notice;
use sandtable::app::quitting::AskToQuit;
use sandtable::app::setup::QuickBattle;
use sandtable::engine::{Command, Player};

use super::desk::Desk;

#[test]
fn closing_twice_does_not_drop_an_unsaved_card() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("New card");
    desk.send(AskToQuit);
    desk.send(AskToQuit);
    assert!(desk.shows("A squad or a card is not saved") && !desk.has_quit);
    desk.click("Quit anyway");
    assert!(desk.has_quit);
}

#[test]
fn closing_asks_first_if_the_battle_could_not_be_autosaved() {
    let mut desk = Desk::at_title();
    std::fs::write(desk.home().saves(), "a file, where the folder should be").unwrap();
    desk.click("Quick battle");
    desk.send(AskToQuit);
    assert!(desk.shows("The battle could not be autosaved") && !desk.has_quit);
}

#[test]
fn a_finished_battle_outlasts_the_next_ones_autosave() {
    let mut desk = Desk::in_battle(1, true);
    desk.send(PlayerInput::Answer(Command::Concede(Player::One)));
    let finished = desk.game().save().unwrap();
    assert!(desk.game().is_over());
    desk.send(QuickBattle);
    let kept = desk.home().saves().join("Last finished battle.ron");
    assert_eq!(std::fs::read_to_string(kept).unwrap(), finished);
}

#[test]
fn editing_one_of_our_cards_keeps_ours_in_the_builder_and_says_so() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.fill("Search names and rules", "riveter");
    desk.press_button("Against Riveter");
    desk.click("Edit");
    desk.click("Save");
    assert!(desk.shows("“Riveter” means the Tidewater Salvage card in"));
    desk.fill("Search names and rules", "riveter");
    desk.press_button("Add Riveter (built-in)");
    assert!(desk.shows("1 × Riveter (built-in)") && !desk.shows("card is gone"));

    let mut desk = desk.crash();
    desk.click("1 name is shared");
    assert!(desk.shows("the built-in Tidewater Salvage card is “Riveter (built-in)”"));
}

#[test]
fn closing_asks_first_only_if_a_dispute_is_changed_and_not_saved() {
    let in_the_lab = || {
        let mut desk = Desk::at_title();
        desk.send(GoTo(Screen::Lab));
        desk
    };
    let mut desk = in_the_lab();
    desk.send(AskToQuit);
    assert!(desk.has_quit);

    let mut desk = in_the_lab();
    desk.type_in_number(0, &["1.5"]);
    desk.click("Title screen");
    desk.send(AskToQuit);
    assert!(desk.shows("A dispute is not saved") && !desk.has_quit);
    desk.click("Go back to it");
    desk.send(LabRequest::Save);
    desk.send(AskToQuit);
    assert!(desk.has_quit);
}

#[test]
fn a_failure_stays_on_show_through_the_lab_but_not_on_another_screen() {
    let mut desk = Desk::at_title();
    desk.send(Notice::failure("The disk is full."));
    for label in ["Sight lab", "Title screen"] {
        desk.click(label);
        assert_eq!(desk.notices(), ["The disk is full."], "after {label}");
    }
    desk.click("Map editor");
    assert!(desk.notices().is_empty());
}
