//! Timeline through the real panels.

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::battle::dice::latest_rolls;
use sandtable::app::table::{Overlay, Pointer};
use sandtable::engine::{Awaiting, Command, Input, Note, PieceId, Player};
use sandtable::geometry::Hex;

use super::desk::{Desk, spot};

fn new_battle(against_a_bot: bool) -> Desk {
    let mut desk = Desk::at_title();
    desk.click("New battle");
    desk.click("Timeline");
    if against_a_bot {
        desk.click("Quick bot");
    }
    desk.click("Start the battle");
    desk
}

fn until(desk: &mut Desk, done: impl Fn(&Desk) -> bool) {
    while !done(desk) {
        assert!(desk.view().status.outcome.is_none(), "the battle has ended");
        desk.answer_with_the_mouse();
    }
}

/// The players who may still interrupt.
fn may_respond(desk: &Desk) -> Vec<Player> {
    match desk.prompt().asked() {
        Some(_) => desk.game().waived(),
        None => Vec::new(),
    }
}

fn hand(desk: &Desk, player: Player) -> usize {
    desk.view().hand(player).cards.len()
}

#[test]
fn two_people_play_a_whole_game_with_no_hand_over_unless_they_ask_for_one() {
    let mut desk = new_battle(false);
    while desk.view().status.outcome.is_none() {
        assert!(desk.hand_over().is_none() && desk.game().interrupting_player().is_none());
        assert_eq!(Player::BOTH.map(|player| hand(&desk, player)), [0, 0]);
        desk.answer_with_the_mouse();
    }
    assert!(desk.shows(" wins") && desk.game().replays());
}

#[test]
fn respond_stands_beside_the_roll_and_shows_the_hand_only_behind_a_hand_over() {
    let mut desk = new_battle(false);
    until(&mut desk, |desk| {
        may_respond(desk).len() == 2 && matches!(desk.game().awaiting(), Awaiting::Roll(_))
    });
    let [attacker, target] = may_respond(&desk)[..] else {
        panic!()
    };
    let name = |player| ["Blue", "Orange"][player];
    // The chance outlasts the program.
    let mut desk = desk.crash();
    desk.click("Continue");
    assert!(desk.shows("Roll") && desk.shows(&format!("{}: Respond", name(attacker))));

    desk.click(&format!("{}: Respond", name(target)));
    assert_eq!(hand(&desk, target), 0);
    desk.click(&format!("I am {}", name(target)));
    assert!(
        desk.question().input == Input::Hand
            && hand(&desk, target) >= 3
            && hand(&desk, attacker) == 0
    );
    assert!(desk.shows(&desk.question().menu[0].name));
    desk.click("Play none");
    assert_eq!(hand(&desk, target), 0);
    desk.click("Play on");
    assert!(desk.game().replays() && !latest_rolls(desk.get(), desk.get()).is_empty());
}

#[test]
fn against_a_bot_the_hand_is_always_in_sight_and_the_game_reaches_its_end() {
    let mut desk = new_battle(true);
    assert_eq!(Player::BOTH.map(|player| hand(&desk, player)), [3, 0]);
    while desk.view().status.outcome.is_none() {
        assert!(desk.hand_over().is_none() && hand(&desk, Player::Two) == 0);
        desk.answer_with_the_mouse();
    }
}

#[test]
fn an_action_that_is_not_open_says_why_and_a_move_is_undone() {
    let mut desk = new_battle(false);
    let played = desk.game().commands();
    desk.tap("Energize");
    for _ in 0..3 {
        desk.frame(0.1);
    }
    assert!(desk.shows("it must leave its Base first"));
    desk.answer_with_the_mouse();
    desk.click("Undo");
    assert_eq!(desk.game().commands(), played);
    assert!(matches!(
        desk.question().choices[desk.question().suggested].command,
        Command::Move(_)
    ));
}

#[test]
fn the_tape_counts_hexes_and_the_sight_tool_names_the_hex_that_blocks() {
    let mut desk = new_battle(false);
    let map = desk.view().map.clone();
    let at = |column, row| map.board.as_ref().unwrap().point(Hex::new(column, row));
    desk.press(Key::M);
    for end in [at(1, 4), at(6, 4)] {
        desk.click_table(end);
    }
    assert!(
        desk.get::<Overlay>()
            .labels
            .iter()
            .any(|label| label.text == "5 hexes, B5 to G5")
    );

    // Broken Dam has a knoll from H5 to J5.
    desk.press(Key::L);
    desk.click_with(Modifiers::SHIFT, spot(at(6, 4)));
    desk.click_table(at(10, 4));
    assert!(desk.shows("BLOCKED") && desk.shows("I5 blocks it: level 2"));
}

#[test]
fn a_scenario_is_painted_saved_and_played() {
    let mut desk = Desk::at_title();
    for label in ["Map editor", "New", "13 × 16 hexes", "Level 2"] {
        desk.click(label);
    }
    let board = |desk: &Desk| desk.shown().unwrap().map.board.clone().unwrap();
    let at = |column| board(&desk).grid.centre(Hex::new(column, 5)).into();
    let from = at(3);
    let to = at(7);
    desk.drag_over(from, to);
    assert_eq!(
        board(&desk)
            .cells()
            .filter(|(_, cell)| cell.level == 2)
            .count(),
        10
    );
    desk.click("Objective, 7 VP");
    let (x, y) = from;
    desk.click_at(x, y);
    desk.click("Undo");
    desk.click("Undo");
    assert!(board(&desk).cells().all(|(_, cell)| cell.level == 0));
    for label in ["Redo", "Redo", "Save", "Play it", "Start the battle"] {
        desk.click(label);
    }
    assert_eq!(
        desk.view()
            .pieces
            .iter()
            .filter(|piece| piece.badge.as_deref() == Some("7 VP"))
            .count(),
        2
    );
}

#[test]
fn a_tactics_card_and_a_squad_with_its_deck_are_made_in_the_builder() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.choose("Rule set", "Timeline");
    desk.click("New card");
    desk.fill("Name", "Spare Parts");
    desk.choose("Kind of card", "A Tactics card");
    desk.choose("What", "Repair");
    desk.fill("How much", "2");
    assert!(desk.shows("Repair 2."));
    desk.click("Save");
    desk.press_button("Add Spare Parts");
    assert!(desk.shows("1 of 9 Tactics cards") && desk.shows("needs 3 machines, and has 0"));
    desk.click("Fill the rest at random");
    desk.fill("The squad's name", "Mine");
    assert!(desk.shows("3 of 3 machines") && desk.shows("9 of 9 Tactics cards"));
    for label in ["Save", "Title screen", "New battle", "Timeline"] {
        desk.click(label);
    }
    desk.choose("Squad 1", "Mine");
    desk.click("Start the battle");
    assert_eq!(
        desk.view().status.squads[sandtable::engine::Player::One],
        "Mine"
    );
}

#[test]
fn ranges_are_from_where_the_machine_stands_until_the_player_points_at_another_hex() {
    let mut desk = new_battle(false);
    let suggested_move = |desk: &Desk| {
        desk.prompt()
            .proposal()
            .map(|proposal| proposal.preview.clone())
    };
    until(&mut desk, |desk| {
        let here = &desk.question().notes;
        here.iter().any(|(id, _)| {
            desk.view()
                .piece(*id)
                .is_some_and(|piece| piece.owner.is_some())
        }) && suggested_move(desk)
            .is_some_and(|there| there.standings.iter().any(|note| !here.contains(note)))
    });
    let there = suggested_move(&desk).unwrap();
    // Garrisons have no row in the list.
    let in_the_list = |notes: &[(PieceId, Note)]| -> Vec<String> {
        let is_machine = |id| {
            desk.view()
                .piece(id)
                .is_some_and(|piece| piece.owner.is_some())
        };
        notes
            .iter()
            .filter(|(id, _)| is_machine(*id))
            .map(|(_, note)| note.text.clone())
            .collect()
    };
    let from_here = in_the_list(&desk.question().notes);
    let from_there = in_the_list(&there.standings);
    assert!(!from_here.is_empty());
    desk.point(Pointer::default());
    assert!(
        from_here.iter().all(|text| desk.shows(text)),
        "{from_here:?}"
    );
    assert!(!desk.shows("From there"));
    let (_, destination) = there.ghost.unwrap();
    desk.point(spot(destination));
    assert!(
        from_there
            .iter()
            .all(|text| desk.shows(&format!("From there: {text}"))),
        "{from_there:?}"
    );
}
