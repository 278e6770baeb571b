//! What a preview says of mines and smoke, word for word.

use MineKind::{Explosive, Smoke, Stun};
use sandtable::engine::Preview;

use super::scenario::*;

pub fn words(preview: &Preview) -> Vec<&str> {
    preview
        .notes
        .iter()
        .map(|note| note.text.as_str())
        .collect()
}

/// Ann walks from (5, 10) at an Explosive Mine, and wakes it at (12, 10). It destroys a Stun Mine
/// 2" beyond.
fn chain() -> Scenario {
    let mined = table()
        .objective(spot(28, 2, 0))
        .mine(Explosive, 15, 10)
        .mine(Stun, 18, 10);
    let others = mined
        .blue(unit("Ann", 5, 10).moves(20).weapon(12, 2))
        .blue(unit("Cy", 15, 14.5));
    others
        .orange(unit("Bob", 15, 6).wounded(2))
        .orange(unit("Dee", 24, 10))
        .orange(unit("Eve", 28, 28))
}

#[test]
fn preview_of_a_move_tells_the_whole_chain_of_mines_and_stops_where_the_unit_will() {
    let mut play = chain().begin();
    let preview = play.preview(to(13.5, 10));
    let told = [
        "8.5\"",
        "wakes Explosive Mine",
        "1 damage: Ann, Cy",
        "Destroyed: Bob",
        "sets off Stun Mine",
        "Stunned: Cy, Ann, Dee",
        "Stopped short: Ann",
    ];
    assert_eq!(words(&preview), told);
    assert_eq!(
        preview.involved,
        ["Explosive Mine", "Bob", "Cy", "Stun Mine", "Dee"].map(|name| play.id(name))
    );
    assert_near(preview.ghost.unwrap().1, spot(12, 10, 0));
    assert_near(preview.track.last().unwrap().to, spot(12, 10, 0));
    let standing = preview
        .standings
        .iter()
        .find(|standing| standing.0 == play.id("Dee"))
        .unwrap();
    assert_eq!(
        standing.1.text, "Ann at Dee: clear, no attack",
        "Ann would be stunned"
    );
    assert_eq!(preview.ghost.unwrap().1, play.play(to(13.5, 10)).at("Ann"));
}

#[test]
fn preview_of_a_shot_at_a_mine_tells_the_whole_chain() {
    let mut play = chain().begin();
    play.pass();
    // Two dice that need a 6: 1 - 25/36.
    let told = [
        "31% to set off",
        "Destroyed: Bob",
        "1 damage: Cy",
        "sets off Stun Mine",
        "Stunned: Cy, Dee",
    ];
    assert_eq!(words(&play.preview(play.picking("Explosive Mine"))), told);
}

#[test]
fn preview_of_a_move_leaves_out_the_mines_that_the_unit_never_reaches() {
    let scenario = table()
        .mine(Stun, 10, 5)
        .mine(Explosive, 20, 5)
        .blue(unit("Ann", 5, 5).moves(20));
    let told = [
        "13\"",
        "wakes Stun Mine",
        "Stunned: Ann",
        "Stopped short: Ann",
    ];
    assert_eq!(words(&scenario.begin().preview(to(18, 5))), told);
}

#[test]
fn preview_of_a_move_sees_through_no_smoke_that_the_move_itself_makes() {
    let scenario = table()
        .mine(Smoke, 10, 5)
        .blue(unit("Ann", 5, 5).moves(6).weapon(20, 2))
        .orange(unit("Bob", 20, 5));
    let play = scenario.begin();
    assert_eq!(play.preview(to(6.9, 5)).lines.len(), 1);
    let preview = play.preview(to(7.2, 5));
    assert_eq!(
        words(&preview),
        ["2.2\"", "wakes Smoke Mine", "leaves smoke"]
    );
    assert!(preview.lines.is_empty() && preview.standings.is_empty());
}
