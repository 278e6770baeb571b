//! Moves in a battle: the Move stat, other pieces, falls and flyers.

use super::scenario::*;

#[test]
fn unit_moves_up_to_its_move() {
    let mut play = table().blue(unit("Ann", 5, 5).moves(5)).begin();
    assert_eq!(
        play.refusal(to(10.5, 5)),
        Refusal::TooFar { by: inches(0.5) }
    );
    assert_eq!(
        play.refusal(via([spot(8, 5, 0), spot(8, 8, 0)])),
        Refusal::TooFar { by: inches(1) }
    );
    assert_eq!(play.play(to(8, 9)).at("Ann"), spot(8, 9, 0));
}

#[test]
fn move_may_be_short_or_nil() {
    for (command, end) in [
        (to(6, 5), 6),
        (to(5, 5), 5),
        (via([]), 5),
        (Command::Pass, 5),
    ] {
        let mut play = table().blue(unit("Ann", 5, 5).moves(6)).begin();
        play.play(command);
        assert_eq!(
            (play.at("Ann"), play.turn()),
            (spot(end, 5, 0), "round 2".into())
        );
    }
}

#[test]
fn unit_passes_through_friend_and_enemy() {
    let mut play = table()
        .blue(unit("Ann", 5, 5).moves(9))
        .blue(unit("Cy", 7, 5))
        .orange(unit("Bob", 10, 5))
        .begin();
    assert_eq!(play.play(to(14, 5)).at("Ann"), spot(14, 5, 0));
}

#[test]
fn move_cannot_end_on_a_unit_a_mine_or_a_turret() {
    let scenario = table()
        .mine(MineKind::Smoke, 10, 14)
        .turret(BLUE, unit("Gun", 6, 10));
    let play = scenario
        .blue(unit("Ann", 10, 10).moves(6))
        .orange(unit("Bob", 14, 10))
        .begin();
    assert_eq!(play.why_not(to(13.1, 10)), "cannot end on Bob");
    assert_eq!(play.why_not(to(10, 13.1)), "cannot end on Smoke Mine");
    assert_eq!(play.why_not(to(6.9, 10)), "cannot end on Gun 1");
    assert!(play.allows(to(13, 10)), "bases may touch");
}

#[test]
fn move_may_end_on_the_objective_or_under_another_unit() {
    let scenario = table().terrain(block("deck", 10.0..13.0, 10.0..13.0, 2.0..2.5));
    let play = scenario
        .blue(unit("Ann", 11, 15).moves(6))
        .orange(unit("Bob", 11, 11).up(2.5))
        .begin();
    assert!(play.allows(to(15, 15)) && play.allows(to(11, 11)));
}

#[test]
fn whole_base_stays_over_the_table_throughout() {
    let play = table().blue(unit("Ann", 2, 5).moves(6)).begin();
    assert!(play.allows(to(0.5, 5)));
    assert_eq!(play.why_not(to(0.49, 5)), "the base must stay on the table");
    assert_eq!(
        play.why_not(via([spot(0.4, 6, 0), spot(2, 7, 0)])),
        "the base must stay on the table"
    );
}

fn before_a_roof(most: f64) -> Play {
    table()
        .terrain(barrier("roof", 7.0..12.0, 3.0))
        .blue(unit("Ann", 5, 5).moves(most))
        .begin()
}

#[test]
fn climb_is_paid_once() {
    let mut play = before_a_roof(6.0);
    play.play(via([spot(8, 5, 3)]));
    assert!(play.logged("Ann moves 6\", climbing 3\"."));
}

#[test]
fn climb_that_cannot_be_finished_cannot_be_started() {
    let play = before_a_roof(4.5);
    assert_eq!(
        play.refusal(via([spot(7, 5, 3)])),
        Refusal::TooFar { by: inches(0.5) }
    );
    assert!(!play.allows(via([spot(7, 5, 2)])) && !play.allows(via([spot(6.5, 5, 2)])));
}

fn on_a_roof(height: f64, ann: Recruit) -> Play {
    table()
        .terrain(barrier("roof", 0.0..6.0, height))
        .blue(ann.up(height))
        .begin()
}

#[test]
fn fall_of_four_inches_does_1_damage_on_a_5_or_6() {
    for (face, damage) in [(1, 0), (4, 0), (5, 1), (6, 1)] {
        let mut play = on_a_roof(4.0, unit("Ann", 5, 5).moves(3));
        play.play(dropping_to(8, 5)).roll([face]);
        assert_eq!(
            (play.damage("Ann"), play.at("Ann")),
            (damage, spot(8, 5, 0))
        );
    }
}

#[test]
fn fall_is_rolled_with_the_unit_where_it_landed() {
    let mut play = on_a_roof(4.0, unit("Ann", 5, 5).moves(3));
    assert_eq!(play.play(dropping_to(8, 5)).turn(), "Ann falls");
    assert_near(play.at("Ann"), spot(6.5, 5, 0));
}

#[test]
fn fall_of_less_than_four_inches_is_harmless() {
    assert_eq!(
        on_a_roof(3.99, unit("Ann", 5, 5).moves(3))
            .play(dropping_to(8, 5))
            .turn(),
        "round 2"
    );
}

#[test]
fn unit_chooses_between_a_free_drop_and_a_safe_climb() {
    let play = on_a_roof(5.0, unit("Ann", 5, 5).moves(3));
    assert!(play.allows(dropping_to(8, 5)));
    assert_eq!(play.refusal(to(8, 5)), Refusal::TooFar { by: inches(5) });
    assert_eq!(
        on_a_roof(5.0, unit("Ann", 5, 5).moves(8))
            .play(to(8, 5))
            .turn(),
        "round 2"
    );
}

#[test]
fn fall_allows_no_resilience_roll() {
    let mut play = on_a_roof(4.0, unit("Ann", 5, 5).moves(3).resilience(2));
    play.play(dropping_to(8, 5)).roll([6]);
    assert_eq!((play.damage("Ann"), play.turn()), (1, "round 2".into()));
}

#[test]
fn each_dangerous_fall_of_a_move_is_rolled() {
    let scenario = table()
        .terrain(barrier("top", 0.0..6.0, 8.0))
        .terrain(barrier("ledge", 6.0..8.0, 4.0));
    let mut play = scenario.blue(unit("Ann", 5, 5).up(8).moves(5)).begin();
    assert_eq!(
        play.play(dropping_to(10, 5))
            .roll([5])
            .roll([6])
            .damage("Ann"),
        2
    );
}

#[test]
fn fall_that_a_mine_interrupts_is_still_one_fall() {
    let scenario = table()
        .terrain(barrier("roof", 0.0..6.0, 4.0))
        .mine(MineKind::Smoke, 7, 6.5);
    let mut play = scenario.blue(unit("Ann", 5, 5).up(4).moves(3)).begin();
    play.play(dropping_to(8, 5));
    assert!(play.gone("Smoke Mine"));
    assert_eq!(
        *play.asking(),
        Ask::Fall {
            unit: play.id("Ann"),
            height: inches(4)
        }
    );
}

#[test]
fn flyer_pays_nothing_for_height() {
    let play = table()
        .terrain(barrier("wall", 7.0..9.0, 8.0))
        .blue(unit("Ann", 5, 5).moves(6).flying())
        .begin();
    assert!(play.allows(to(11, 5)) && play.allows(via([spot(8, 5, 8)])));
    assert_eq!(play.refusal(to(12, 5)), Refusal::TooFar { by: inches(1) });
}

#[test]
fn flyer_takes_no_fall_damage() {
    assert_eq!(
        on_a_roof(9.0, unit("Ann", 5, 5).moves(3).flying())
            .play(dropping_to(8, 5))
            .turn(),
        "round 2"
    );
}

#[test]
fn flyer_needs_a_legal_spot_to_end_on() {
    let scenario = table()
        .terrain(barrier("fence", 7.0..7.2, 2.0))
        .orange(unit("Bob", 5, 9));
    let play = scenario.blue(unit("Ann", 5, 5).moves(6).flying()).begin();
    assert_eq!(
        play.why_not(via([spot(3, 5, 2)])),
        "there is nothing to stand on there"
    );
    assert_eq!(
        play.why_not(via([spot(7.1, 5, 2)])),
        "less than half of the base would be supported"
    );
    assert_eq!(play.why_not(to(5, 9)), "cannot end on Bob");
}
