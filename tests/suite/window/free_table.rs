//! The free table.

use sandtable::app::table::Pointer;
use sandtable::geometry::{DVec2, Length, Point};

use super::desk::{Desk, spot};

fn blank_table() -> Desk {
    let mut desk = Desk::at_title();
    desk.click("Free table");
    desk.click("60\" × 44\"");
    desk
}

fn last_line(desk: &Desk) -> &str {
    &desk.log().last().unwrap().text
}

#[test]
fn a_blank_table_keeps_a_round_and_a_score() {
    let mut desk = blank_table();
    for button in [
        "More Round",
        "More Orange",
        "More Orange",
        "More Blue",
        "Less Blue",
    ] {
        desk.press_button(button);
    }
    desk.click("Undo");

    let mut desk = desk.crash();
    desk.click("Continue");
    let map = &desk.view().map;
    assert!(map.file.terrain.is_empty() && map.terrain.size() == DVec2::new(60.0, 44.0));
    assert!(desk.shows("Round 2") && desk.shows("Blue 1 : 2 Orange"));
    assert_eq!(last_line(&desk), "Blue's score is now 1.");
}

#[test]
fn a_placed_model_is_renamed_resized_and_moved_a_logged_distance() {
    let mut desk = blank_table();
    let from = Point::inches(3.0, 3.0, 0.0);
    desk.choose("Put something down", "Model");
    desk.click_table(from);
    let piece = desk.view().pieces[0].id;
    desk.click_piece(piece);
    desk.fill("Height", "3");
    desk.click("Apply the changes");
    assert_eq!(last_line(&desk), "Model is now 3\" tall.");
    desk.fill("Its name", "Ogre");
    assert_eq!(last_line(&desk), "Model is now called Ogre.");
    assert_eq!(desk.view().pieces[0].body.height, Length::inches(3));

    let held = Pointer {
        piece: Some(piece),
        ..spot(from)
    };
    desk.drag_pointer(held, spot(Point::inches(6.0, 7.0, 0.0)));
    assert_eq!(last_line(&desk), "Ogre moves 5\".");
    assert!(desk.game().replays());
}

#[test]
fn loose_dice_are_sorted_counted_and_rerolled() {
    let mut desk = blank_table();
    let faces = |desk: &Desk| desk.game().loose_dice().unwrap().faces;
    desk.fill("How many dice", "40");
    desk.click("Roll loose dice");
    let mut sorted = faces(&desk);
    sorted.sort_by(|a, b| b.cmp(a));
    desk.click("Sort");
    assert_eq!(faces(&desk), sorted);

    desk.fill("The number to reach", "5");
    desk.click("Count");
    let successes = sorted.iter().filter(|&&face| face >= 5).count();
    assert!(desk.shows(&format!("{successes} of 40 at 5+")));
    desk.press_button("Reroll the failures");
    assert!(faces(&desk)[..successes] == sorted[..successes] && faces(&desk) != sorted);

    let before = faces(&desk);
    desk.press_button("Loose die 1");
    desk.press_button("Reroll the picked");
    assert!(last_line(&desk).starts_with("Reroll of 1 die") && faces(&desk)[1..] == before[1..]);
}
