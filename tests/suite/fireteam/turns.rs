//! The order of play, scoring and the end.

use sandtable::engine::{Awaiting, Command, Rules};
use sandtable::rules::fireteam::{Duty, Step};

use super::fight::*;

fn singles(count: usize) -> Vec<String> {
    vec![rifles(1); count]
}

fn scores(fight: &Fight) -> [u16; 2] {
    fight.battle.sides.each_ref().map(|side| side.score)
}

#[test]
fn the_players_alternate_lines_in_the_order_written() {
    let mut fight = Table::of(&singles(2), &singles(2)).start(&[], &[]);
    fight.turn(&[(B, [HOLD; 2]), (A, [HOLD; 2])]);
    assert_eq!(fight.activations(), [B, X, A, Y].map(Some));
    assert_eq!((fight.battle.turn, fight.step()), (2, &Step::Write(BLUE)));
}

#[test]
fn the_roll_off_adds_command_and_its_winner_may_go_second() {
    let mut fight = Table::of(
        &[officer(0, 3), rifles(1)],
        &[troopers(1, "plus: (command: 1)")],
    )
    .start(&[], &[]);
    fight.write(&[]);
    assert_eq!(
        fight.clone().roll(&[5, 6]).battle.awaiting(),
        Awaiting::Decision(BLUE)
    );
    assert_eq!(fight.roll(&[5, 7]).dice(), 2, "a tie is rolled again");
    assert_eq!(
        fight.roll(&[5, 8]).battle.awaiting(),
        Awaiting::Decision(ORANGE)
    );
    assert_eq!(fight.clone().option(0).activations(), [X, A].map(Some));
    assert_eq!(fight.option(1).activations(), [A, X].map(Some));
}

#[test]
fn blanks_make_up_the_starting_difference_and_losses_add_none() {
    let mut fight = Table::of(&singles(2), &singles(3)).start(&[], &[]);
    assert_eq!(
        fight.turn(&[]).activations(),
        [Some(A), Some(X), Some(B), Some(Y), None, Some(Z)]
    );
    fight.remove(B, 0).events.clear();
    assert_eq!(
        fight.turn(&[]).activations(),
        [Some(A), Some(X), None, Some(Y), Some(Z)]
    );
    fight.remove(Y, 0).remove(Z, 0).events.clear();
    assert_eq!(fight.turn(&[]).activations(), [Some(A), Some(X), None]);
}

#[test]
fn a_dead_units_line_is_skipped_to_the_same_players_next() {
    let mut fight = Table::of(&singles(2), &singles(2)).start(&[(10.0, 30.0)], &[(10.0, 40.0)]);
    fight
        .turn(&[(A, [FIRE, HOLD])])
        .shoot(X)
        .roll(&[10, 1])
        .roll(&[10]);
    assert_eq!(fight.activations(), [A, Y, B].map(Some));
}

#[test]
fn a_marked_piece_scores_each_turn_for_the_only_side_in_it() {
    let table = Table::of(&singles(2), &singles(2)).area("scoring", (20.0, 45.0), (20.0, 10.0));
    let table =
        table
            .area("scoring", (70.0, 45.0), (20.0, 10.0))
            .area("rough", (45.0, 25.0), (10.0, 10.0));
    let mut fight = table.start(&[(15.0, 45.0), (25.0, 45.0)], &[(45.0, 25.0), (70.0, 51.2)]);
    assert_eq!(scores(fight.turn(&[])), [1, 0]);
    // Its base is against the piece.
    fight.put(fight[Y].members[0], (70.0, 51.0));
    assert_eq!(scores(fight.turn(&[])), [2, 1]);
    fight.put(fight[X].members[0], (20.0, 48.0));
    assert_eq!(scores(fight.turn(&[])), [2, 2]);
}

#[test]
fn a_broken_unit_neither_scores_nor_denies() {
    let table = Table::of(&singles(1), &singles(1)).area("scoring", (45.0, 45.0), (20.0, 80.0));
    let mut fight = table.start(&[(40.0, 45.0)], &[(50.0, 45.0)]);
    assert_eq!(
        scores(fight.mark(X, "Broken").turn(&[]).roll(&[10])),
        [1, 0]
    );
}

#[test]
fn more_points_win_after_six_turns_and_equal_points_draw() {
    let table = Table::of(&singles(1), &singles(1)).area("scoring", (45.0, 45.0), (10.0, 10.0));
    for (orange, winner) in [((45.0, 45.0), Some(ORANGE)), ((45.0, 70.0), None)] {
        let mut fight = table.start(&[], &[orange]);
        for _ in 0..6 {
            fight.turn(&[]);
        }
        assert_eq!(fight.battle.awaiting(), Awaiting::Nothing { winner });
        fight.refuses(Command::Pass, "does not answer");
    }
}

#[test]
fn a_wipe_out_wins_at_once_whatever_the_score() {
    let table = Table::of(&singles(1), &singles(1)).area("scoring", (45.0, 45.0), (10.0, 10.0));
    let mut fight = table.start(&[(45.0, 30.0)], &[(45.0, 45.0)]);
    fight
        .turn(&[])
        .turn(&[(A, [FIRE, Duty::Move.at(1)])])
        .shoot(X)
        .roll(&[10, 1])
        .roll(&[10]);
    assert_eq!(
        (scores(&fight), fight.battle.awaiting()),
        ([0, 1], Awaiting::Nothing { winner: Some(BLUE) })
    );
}
