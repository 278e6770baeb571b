//! Missions, and tables for more than two, by mouse.

use sandtable::app::editor::Editor;
use sandtable::content::{Goal, MapFile, Scorer, Task};
use sandtable::engine::{Alliances, Player, TokenView, Viewer};

use super::desk::Desk;
use crate::nebula::scenario::{GREEN, table, unit};

fn map(desk: &Desk) -> &MapFile {
    desk.get::<Editor>().document.file()
}

#[test]
fn four_players_are_seated_in_teams_and_offered_again() {
    let mut desk = Desk::at_title();
    for label in [
        "New battle",
        "4",
        "Two against two",
        "Roundhouse",
        "Start the battle",
    ] {
        desk.click(label);
    }
    let status = &desk.view().status;
    assert_eq!(
        status.players,
        ["Blue", "Orange", "Green", "Pink"].map(String::from)
    );
    assert_eq!(status.alliances, Alliances::Pairs);
    assert!(desk.shows("With Green"));

    let mut desk = desk.crash();
    for label in ["New battle", "Start the battle"] {
        desk.click(label);
    }
    assert_eq!(desk.game().seats().len(), 4);
    let mut desk = desk.crash();
    for label in ["New battle", "2", "Start the battle"] {
        desk.click(label);
    }
    assert_eq!(desk.view().map.file.players(), 2);
}

#[test]
fn the_monitor_goes_to_each_of_three_people_with_the_others_tokens_face_down() {
    let three = table().player(GREEN, unit("Gus", 9, 9).moves(3));
    let mut desk = Desk::playing(Box::new(three.deployed().game));
    for (done, player) in Player::first(3).enumerate() {
        let name = player.colour_name();
        assert_eq!(desk.hand_over().unwrap().to, Viewer::Player(player));
        assert!(desk.shows(&format!("Only {name} may look")));
        desk.click(&format!("I am {name}"));
        let tokens = desk.view().pieces.iter().filter_map(|it| it.token.as_ref());
        assert_eq!(tokens.collect::<Vec<_>>(), vec![&TokenView::FaceDown; done]);
        desk.click("Done");
    }
    assert!(desk.shows("Everyone may look"));
}

#[test]
fn a_mission_brings_its_squads_and_is_read_as_the_battle_begins() {
    let mut desk = Desk::at_title();
    desk.click("New battle");
    desk.choose("Squad 1", "Snare Line");
    desk.click("A mission");
    desk.click("Pilgrim Road");
    desk.click("Start the battle");
    assert_eq!(desk.view().status.squads[Player::One], "Dock Crew");
    assert!(desk.shows("North defends. South attacks."));
    desk.click("To the table");
    assert!(!desk.shows("North defends"));
    desk.click("Mission");
    assert!(desk.shows("North defends"));

    let mut desk = Desk::at_title();
    desk.click("New battle");
    desk.choose("Squad 1", "Snare Line");
    for label in [
        "A mission",
        "Pilgrim Road",
        "The rulebook",
        "Start the battle",
    ] {
        desk.click(label);
    }
    assert_eq!(desk.view().status.squads[Player::One], "Snare Line");
}

#[test]
fn a_mission_is_made_in_the_editor_and_taken_away_with_all_its_parts() {
    let mut desk = Desk::at_title();
    for label in [
        "Map editor",
        "Mission",
        "Add a mission",
        "Add a goal",
        "Add a goal zone",
    ] {
        desk.click(label);
    }
    desk.choose("Goal 1", "Carry cargo");
    desk.choose("Zone of goal 1", "To Goal");
    desk.choose("Defender", "North defends");
    desk.click("Attacker");
    desk.fill("Points of goal 1", "4");
    desk.fill("The zone's name", "Van");
    let goal = Goal {
        by: Scorer::Attacker,
        zone: Some("Van".into()),
        ..Goal::new(Task::Carry, 4)
    };
    assert_eq!(map(&desk).mission.as_ref().unwrap().goals, [goal]);
    assert!(desk.shows("The attacker scores 4 points for each cargo token"));
    assert!(desk.shows("has no cargo token"));

    desk.click("Add");
    for (marker, x) in [("Cargo token", 5.0), ("Objective", 20.0)] {
        desk.click(marker);
        desk.click_at(x, 12.0);
    }
    assert_eq!(map(&desk).markers.len(), 3);
    desk.click("The map");
    desk.click("3");
    let defender = &map(&desk).mission.as_ref().unwrap().defender;
    assert_eq!(
        (map(&desk).players(), defender.as_deref()),
        (3, Some("North-east"))
    );

    desk.click("Mission");
    desk.scroll_and_click("Remove the mission");
    assert_eq!((map(&desk).zones.len(), map(&desk).markers.len()), (3, 1));
    desk.click("Undo");
    assert_eq!((map(&desk).zones.len(), map(&desk).markers.len()), (4, 3));
}

#[test]
fn the_free_table_keeps_a_score_for_each_of_six() {
    let mut desk = Desk::at_title();
    for label in ["Free table", "6", "60\" × 44\""] {
        desk.click(label);
    }
    desk.press_button("More Violet");
    let mut desk = desk.crash();
    desk.click("Continue");
    assert!(desk.shows("Blue 0 · Orange 0 · Green 0 · Pink 0 · Yellow 0 · Violet 1"));
}
