//! Turrets. Blue's is called Gun 1, and Orange's Gun 2.

use super::scenario::*;
use sandtable::engine::GamePlay;

fn about_to_place() -> Play {
    let scenario = table()
        .turret(BLUE, unit("Gun", 5, 5))
        .turret(BLUE, unit("Gun", 9, 5));
    let mut play = scenario
        .turret(ORANGE, unit("Gun", 5, 25))
        .blue(unit("Ann", 0, 0))
        .orange(unit("Bob", 0, 0))
        .unopened();
    play.open_deployment();
    play.play(play.placing("Ann", spot(20, 5, 0)));
    play.play(play.placing("Bob", spot(20, 25, 0)));
    play
}

#[test]
fn after_deployment_each_player_may_put_one_turret_on_one_of_their_spots() {
    let mut play = about_to_place();
    for wrong in [spot(6, 5, 0), spot(5, 25, 0)] {
        assert_eq!(
            play.why_not(play.placing("Gun 1", wrong)),
            "a turret goes on one of your turret spots"
        );
    }
    play.play(play.placing("Gun 1", spot(9, 5, 0)));
    assert_eq!(play.game.awaiting(), Awaiting::Decision(ORANGE));
    play.pass();
    assert_eq!(
        (play.at("Gun 1"), play.gone("Gun 2"), play.turn()),
        (spot(9, 5, 0), true, "round 1".into())
    );
}

#[test]
fn turret_takes_no_token_and_no_action() {
    let mut play = table()
        .turret(BLUE, unit("Gun", 5, 5))
        .blue(unit("Ann", 9, 5))
        .deployed();
    assert!(!play.allows(Command::Fill(vec![
        (play.id("Ann"), 0),
        (play.id("Gun 1"), 0)
    ])));
    assert!(!play.next_round().logged("Gun 1 reveals"));
}

#[test]
fn turret_attacks_in_the_combat_phase_by_the_normal_rules() {
    let scenario = table()
        .turret(BLUE, unit("Gun", 5, 10).weapon(12, 2))
        .terrain(barrier("wall", 13.9..14.1, 0.6));
    let mut play = scenario.orange(unit("Bob", 15, 10).weapon(12, 1)).begin();
    assert_eq!(
        (play.state().phase(), play.turn()),
        (Phase::Combat, "Gun 1 attacks".into())
    );
    assert_eq!(play.pick("Bob").roll([4, 5]).damage("Bob"), 1);
}

#[test]
fn turret_can_be_attacked_and_destroyed() {
    let mut play = table()
        .turret(ORANGE, unit("Gun", 9, 5))
        .blue(unit("Ann", 5, 5).weapon(6, 3))
        .begin();
    assert!(play.pick("Gun 2").roll([4, 4, 4]).gone("Gun 2"));
    assert_eq!(play.ending(), None);
}

#[test]
fn turret_does_not_move() {
    let ann = unit("Ann", 5, 5)
        .weapon(6, 1)
        .inflicting(Effect::Push(inches(3)));
    let mut play = table().turret(ORANGE, unit("Gun", 9, 5)).blue(ann).begin();
    assert_eq!(play.pick("Gun 2").roll([6]).at("Gun 2"), spot(9, 5, 0));
}

#[test]
fn turret_neither_holds_nor_contests_the_objective() {
    let guarded = || table().turret(ORANGE, unit("Gun", 16.5, 15));
    assert_eq!(guarded().deployed().state().controller(), None);
    assert_eq!(
        guarded()
            .blue(unit("Ann", 13.5, 15))
            .deployed()
            .state()
            .controller(),
        Some(BLUE)
    );
}

#[test]
fn turret_makes_no_opportunity_attacks() {
    let mut play = table()
        .turret(ORANGE, unit("Gun", 6.5, 5).weapon(1, 2))
        .blue(unit("Ann", 5, 5).moves(6))
        .begin();
    assert_eq!(play.play(to(1, 5)).turn(), "round 2");
}

#[test]
fn turret_is_no_survivor() {
    let scenario = table()
        .turret(ORANGE, unit("Gun", 25, 5))
        .blue(unit("Ann", 5, 5).weapon(6, 3));
    let mut play = scenario.orange(unit("Bob", 9, 5)).begin();
    assert_eq!(
        play.pick("Bob").roll([4, 4, 4]).ending(),
        Some(Ending::WipeOut(BLUE))
    );
}
