//! No button loses work, or lets one thing stand in for another without a word.

use sandtable::app::shell::{Act, Intent, LabAct};
use sandtable::engine::{Command, Player};

use super::desk::Desk;

#[test]
fn closing_twice_does_not_drop_an_unsaved_card() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("New card");
    desk.intend(Intent::Quit);
    desk.intend(Intent::Quit);
    assert!(desk.shows("A squad or a card is not saved") && !desk.shell().wants_to_quit());
    desk.click("Quit anyway");
    assert!(desk.shell().wants_to_quit());
}

#[test]
fn closing_asks_first_if_the_battle_could_not_be_autosaved() {
    let mut desk = Desk::at_title();
    std::fs::write(
        desk.shell().home.saves(),
        "a file, where the folder should be",
    )
    .unwrap();
    desk.click("Quick battle");
    desk.intend(Intent::Quit);
    assert!(desk.shows("The battle could not be autosaved") && !desk.shell().wants_to_quit());
}

#[test]
fn a_finished_battle_outlasts_the_next_ones_autosave() {
    let mut desk = Desk::in_battle(1, true);
    desk.intend(Intent::Battle(Act::Play(Command::Concede(Player::One))));
    let finished = desk.session().game().save().unwrap();
    assert!(desk.session().game().is_over());
    desk.intend(Intent::QuickBattle);
    let kept = desk.shell().home.saves().join("Last finished battle.ron");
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
        desk.intend(Intent::OpenLab(None));
        desk
    };
    let mut desk = in_the_lab();
    desk.intend(Intent::Quit);
    assert!(desk.shell().wants_to_quit());

    let mut desk = in_the_lab();
    desk.type_in_number(0, &["1.5"]);
    desk.intend(Intent::Lab(LabAct::Leave));
    desk.intend(Intent::Quit);
    assert!(desk.shows("A dispute is not saved") && !desk.shell().wants_to_quit());
    desk.click("Go back to it");
    desk.intend(Intent::Lab(LabAct::Save));
    desk.intend(Intent::Quit);
    assert!(desk.shell().wants_to_quit());
}
