//! Where command points come from, and what they buy.

use sandtable::engine::{Command, OrderLine, Selection};
use sandtable::rules::fireteam::{Duty, Nerve, Spend, Step};

use super::fight::*;

const LED: &str = "plus: (command: 1)";

/// Piece 1 is north of (45, 45), and piece 2 is west of it.
fn crossroads(blue: &[String], orange: &[String]) -> Table {
    Table::of(blue, orange)
        .area("", (45.0, 70.0), (6.0, 6.0))
        .area("", (10.0, 45.0), (6.0, 6.0))
}

#[test]
fn a_point_changes_a_target_as_the_unit_activates_and_comes_back_next_turn() {
    let mut fight = crossroads(&[troopers(1, LED)], &[rifles(1)]).start(&[(45.0, 45.0)], &[]);
    fight
        .turn(&[(A, [Duty::Move.at(1), HOLD])])
        .refuses(Spend::Retarget(1).command(), "cannot be spent on that");
    fight
        .play(Spend::Retarget(0).command())
        .refuses(Command::option(1), "its target already");
    fight.refuses(Command::option(9), "no terrain piece 9");
    assert_eq!(
        fight.clone().pass()[A].points,
        1,
        "keeping the target costs nothing"
    );
    close(fight.option(2).at(A, 0).x, 33.0);
    fight.logged("spends 1 CP to change a target");
    assert_eq!((fight.battle.turn, fight[A].points), (2, 1));
}

#[test]
fn points_come_from_the_unit_then_a_controller_in_reach_and_then_the_officer() {
    let controller = troopers(1, r#"plus: (command: 1), traits: [Controller("20cm")]"#);
    let table = crossroads(
        &[officer(2, 0), rifles(1), troopers(1, LED), controller],
        &vec![rifles(1); 3],
    );
    let spent = |controller: Place| {
        let mut fight = table.start(&[(80.0, 5.0), (45.0, 45.0), controller], &[]);
        let mut left = Vec::new();
        fight.turn(&[(B, [Duty::Move.at(1), FIRE])]);
        while fight.step() == &Step::Begin {
            fight
                .play(Spend::Retarget(0).command())
                .option([2, 1][left.len() % 2]);
            left.push([
                fight[B].points,
                fight[C].points,
                fight.battle.sides[BLUE].pool,
            ]);
        }
        left
    };
    assert_eq!(
        spent((67.0, 45.0)),
        [[0, 1, 2], [0, 0, 2], [0, 0, 1], [0, 0, 0]]
    );
    assert_eq!(spent((67.1, 45.0)), [[0, 1, 2], [0, 1, 1], [0, 1, 0]]);
}

#[test]
fn the_pool_dies_with_the_officer() {
    let mut fight =
        crossroads(&[officer(2, 0), rifles(2)], &[rifles(1)]).start(&[(45.0, 45.0)], &[]);
    assert_eq!(
        fight.turn(&[(A, [Duty::Move.at(1), HOLD])]).step(),
        &Step::Begin
    );
    assert_eq!(fight.remove(A, 0).step(), &Step::Write(BLUE));
    assert_eq!(fight.battle.sides[BLUE].pool, 0);
}

#[test]
fn a_point_swaps_a_line_with_the_next_blank() {
    let mut fight = Table::of(&[troopers(1, LED), rifles(1)], &vec![rifles(1); 3]).start(&[], &[]);
    fight.turn(&[]).play(Spend::Wait.command());
    assert_eq!(fight.activations(), [A, X, B, Y, A, Z].map(Some));
}

#[test]
fn a_point_swaps_a_blank_with_a_later_line() {
    let mut fight = Table::of(&[rifles(1), troopers(1, LED)], &vec![rifles(1); 3]).start(&[], &[]);
    let board = vec![
        OrderLine::default(),
        line((A, [HOLD; 2])),
        line((B, [HOLD; 2])),
    ];
    fight
        .play(Command::Orders(board))
        .play(Command::Orders(
            [X, Y, Z].map(|unit| line((unit, [HOLD; 2]))).into(),
        ))
        .roll(&[10, 1])
        .option(0);
    fight.refuses(fight.shot(A, 0), "no CP");
    fight.play(fight.shot(B, 0));
    assert_eq!(
        fight.activations(),
        [None, Some(B), Some(X), Some(A), Some(Y), None, Some(Z)]
    );
}

#[test]
fn a_point_rerolls_a_check_once() {
    let table = Table::of(
        &[rifles(1), rifles(1)],
        &[troopers(1, "plus: (command: 3)"), rifles(1)],
    );
    let mut fight = table.start(&[(45.0, 30.0), (60.0, 30.0)], &[(45.0, 42.0)]);
    fight.turn(&[
        (A, [Duty::Suppress.plain(), HOLD]),
        (B, [FIRE, HOLD]),
        (Y, [HOLD; 2]),
    ]);
    fight.shoot(X).roll(&[10, 1, 1, 1]).roll(&[6]);
    let state = |fight: &Fight| (fight[X].nerve, fight[X].points);
    assert_eq!(state(fight.clone().pass()), (Nerve::Pinned, 3));
    assert_eq!(
        state(fight.play(Command::RESPOND).clone().roll(&[5])),
        (Nerve::Steady, 2)
    );
    assert_eq!(state(fight.roll(&[6])), (Nerve::Pinned, 2));
}

#[test]
fn a_point_powers_puppets_for_one_activation() {
    let table = crossroads(
        &[troopers(1, "plus: (command: 2), traits: [Puppet]")],
        &[troopers(1, "plus: (evasion: 2)")],
    );
    let mut fight = table.start(&[(45.0, 30.0)], &[(55.0, 45.0)]);
    fight.turn(&[(A, [Duty::Move.at(1), FIRE])]);
    let plain = fight.clone().pass().clone();
    fight
        .play(Spend::Power.command())
        .refuses(Spend::Power.command(), "powered already");
    fight.pass();
    close(plain.at(A, 0).y, 42.0);
    close(fight.at(A, 0).y, 46.0);
    assert_eq!(
        [&plain, &fight].map(|game| game.needs(game.shot(X, 0)).1),
        [6, 4]
    );
    assert!(!fight.pass()[A].powered);

    // Melee 1, +2 and one model, against Melee 1 and one model.
    let mut fight = table.start(&[(45.0, 30.0)], &[(45.0, 32.0)]);
    fight
        .turn(&[(A, [FIRE, HOLD])])
        .play(Spend::Power.command())
        .roll(&[3, 5])
        .logged("a tie, 7 (3 + 4) against 7 (5 + 2)");
}
