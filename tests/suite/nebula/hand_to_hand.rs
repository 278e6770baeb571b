//! Hand-to-hand and opportunity attacks.

use super::scenario::*;
use sandtable::engine::GamePlay;

/// Ann is about to move, half an inch from Bob.
fn engaged(
    scenario: Scenario,
    ann: impl FnOnce(Recruit) -> Recruit,
    bob: impl FnOnce(Recruit) -> Recruit,
) -> Play {
    scenario
        .blue(ann(unit("Ann", 10, 5).moves(6)))
        .orange(bob(unit("Bob", 11.5, 5)))
        .begin()
}

fn as_is(recruit: Recruit) -> Recruit {
    recruit
}

#[test]
fn enemies_an_inch_apart_or_closer_are_in_hand_to_hand() {
    for (x, turn) in [(12.0, "Bob rolls to hit"), (12.001, "round 2")] {
        let mut play = table()
            .blue(unit("Ann", 10, 5).moves(6))
            .orange(unit("Bob", x, 5))
            .begin();
        assert_eq!(play.play(to(5, 5)).turn(), turn);
    }
}

#[test]
fn wall_between_enemies_keeps_them_out_of_hand_to_hand() {
    for (height, turn) in [(2.0, "round 2"), (1.0, "Bob rolls to hit")] {
        let mut play = engaged(
            table().terrain(barrier("wall", 10.6..10.9, height)),
            as_is,
            as_is,
        );
        assert_eq!(play.play(to(5, 5)).turn(), turn);
    }
}

#[test]
fn any_line_through_a_slit_makes_hand_to_hand() {
    let scenario = table().terrain(barrier("sill", 10.6..10.9, 0.3));
    let mut play = engaged(
        scenario.terrain(block("lintel", 10.6..10.9, 0.0..30.0, 0.35..3.0)),
        as_is,
        as_is,
    );
    assert_eq!(play.play(to(5, 5)).turn(), "Bob rolls to hit");
}

#[test]
fn opportunity_attack_is_2_hit_dice_before_the_move() {
    let mut play = engaged(table(), as_is, |bob| {
        bob.weapon(1, 5).always(Effect::Change(Stat::HitDice, 2))
    });
    play.play(to(5, 5));
    assert_eq!(
        (play.game.awaiting(), play.at("Ann")),
        (Awaiting::Roll(Roll::d6(2)), spot(10, 5, 0))
    );
    play.roll([4, 3]);
    assert_eq!((play.damage("Ann"), play.at("Ann")), (1, spot(5, 5, 0)));
}

#[test]
fn resilience_applies_to_an_opportunity_attack() {
    let mut play = engaged(table(), |ann| ann.resilience(5), as_is);
    assert_eq!(
        play.play(to(5, 5)).roll([6, 6]).roll([5, 4]).damage("Ann"),
        1
    );
}

#[test]
fn forced_move_provokes_an_opportunity_attack() {
    let ann = unit("Ann", 10, 5).does(Whom::Enemy(inches(1)), Effect::Push(inches(3)));
    let mut play = table().blue(ann).orange(unit("Bob", 11.5, 5)).begin();
    assert_eq!(play.turn(), "Ann rolls to hit");
    play.roll([6, 6]);
    assert_eq!((play.damage("Bob"), play.at("Bob")), (2, spot(14.5, 5, 0)));
}

#[test]
fn flyer_provokes_an_opportunity_attack() {
    assert_eq!(
        engaged(table(), Recruit::flying, as_is)
            .play(to(5, 5))
            .turn(),
        "Bob rolls to hit"
    );
}

#[test]
fn move_that_stays_within_an_inch_provokes_nothing() {
    assert_eq!(
        engaged(table(), as_is, as_is).play(to(13.5, 5)).turn(),
        "round 2"
    );
}

#[test]
fn path_that_leaves_and_comes_back_provokes() {
    assert_eq!(
        engaged(table(), as_is, as_is)
            .play(via([spot(9, 5, 0), spot(10, 5, 0)]))
            .turn(),
        "Bob rolls to hit"
    );
}

#[test]
fn only_enemies_engaged_at_the_start_strike() {
    let mut play = table()
        .blue(unit("Ann", 5, 5).moves(9))
        .blue(unit("Cy", 4, 5))
        .orange(unit("Bob", 9, 6))
        .begin();
    assert_eq!(play.play(to(14, 5)).turn(), "round 2");
}

fn surrounded(ann: Recruit) -> Play {
    let guards = [
        ("Bob", 11.5, 5.0, 5),
        ("Dee", 10.0, 6.5, 2),
        ("Eve", 10.0, 3.5, 8),
    ];
    let scenario = table().blue(ann.moves(6)).blue(unit("Cy", 25, 5));
    guards
        .into_iter()
        .fold(scenario, |table, (name, x, y, rank)| {
            table.orange(unit(name, x, y).initiative(rank))
        })
        .begin()
}

#[test]
fn each_enemy_strikes_once_in_ascending_initiative() {
    let mut play = surrounded(unit("Ann", 10, 5));
    play.play(to(5, 5));
    for name in ["Dee", "Bob", "Eve"] {
        assert_eq!(play.turn(), format!("{name} rolls to hit"));
        play.roll([1, 1]);
    }
    assert_eq!(play.turn(), "round 2");
}

#[test]
fn only_the_enemies_that_are_left_strike() {
    let play = surrounded(unit("Ann", 10, 5));
    assert_eq!(play.preview(to(11.2, 6.3)).involved, [play.id("Eve")]);
}

#[test]
fn death_cancels_the_move_and_the_other_strikes() {
    let mut play = surrounded(unit("Ann", 10, 5).wounded(2));
    play.play(to(5, 5)).roll([4, 1]);
    assert!(play.gone("Ann") && play.turn() == "round 2");
    assert!(
        !play
            .game
            .events()
            .any(|event| matches!(event, Event::Travelled { .. }))
    );
}

#[test]
fn opportunity_attack_has_no_cover() {
    let mut play = engaged(
        table().terrain(barrier("wall", 10.6..10.9, 1.0)),
        as_is,
        as_is,
    );
    assert_eq!(play.play(to(5, 5)).roll([4, 4]).damage("Ann"), 2);
}

#[test]
fn opportunity_attack_has_no_weapon_effects() {
    let mut play = engaged(table(), as_is, |bob| {
        bob.weapon(1, 1).inflicting(Effect::Stun)
    });
    play.play(to(5, 5)).roll([6, 1]);
    assert!(play.who_gained(Effect::Stun).is_empty() && play.at("Ann") == spot(5, 5, 0));
}

#[test]
fn opportunity_attack_leaves_the_combat_phase_attack() {
    assert_eq!(
        engaged(table(), as_is, |bob| bob.weapon(12, 1))
            .play(to(5, 5))
            .roll([1, 1])
            .turn(),
        "Bob attacks"
    );
}

#[test]
fn option_asks_before_striking() {
    let mut play = engaged(table().option("strikes", "ask"), as_is, as_is);
    play.play(to(5, 5));
    assert_eq!(
        (play.game.awaiting(), play.turn()),
        (Awaiting::Decision(ORANGE), "Bob may strike".into())
    );
    assert_eq!(play.clone().pick("Ann").roll([6, 6]).damage("Ann"), 2);
    play.pass();
    assert_eq!((play.damage("Ann"), play.at("Ann")), (0, spot(5, 5, 0)));
}
