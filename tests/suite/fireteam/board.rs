//! What a command board may hold.

use sandtable::engine::{Command, Input, Letter, Order, OrderLine, Refusal, Rules, Slot};
use sandtable::rules::fireteam::Duty;

use super::fight::*;

/// Blue has A and B, of different squads, and one blank.
fn fight() -> Fight {
    Table::of(&[rifles(2), rifles(2)], &[rifles(1), rifles(1), rifles(1)]).start(&[], &[])
}

#[track_caller]
fn refused(lines: &[OrderLine], at: (usize, Slot), words: &str) {
    let Err(Refusal::AtSlot { line, slot, why }) =
        fight().battle.check(&Command::Orders(lines.into()))
    else {
        panic!("not refused at a slot");
    };
    assert!(
        (line, slot) == at && why.contains(words),
        "{line}, {slot:?}: {why}"
    );
}

/// With these orders for B, on the second line.
fn with(orders: [Order; 2]) -> [OrderLine; 3] {
    [
        line((A, [HOLD; 2])),
        line((B, orders)),
        OrderLine::default(),
    ]
}

#[test]
fn a_line_has_at_most_one_combat_order() {
    let combat = [Duty::Fire, Duty::Suppress, Duty::Precision, Duty::Overwatch].map(Duty::plain);
    for (first, second) in combat
        .into_iter()
        .flat_map(|first| combat.map(|second| (first, second)))
    {
        refused(
            &with([first, second]),
            (1, Slot::Order(1)),
            "at most one combat order",
        );
    }
    for orders in [
        [FIRE, Duty::Move.at(1)],
        [Duty::Move.at(1), FIRE],
        [Duty::Move.at(1); 2],
    ] {
        assert!(
            fight()
                .battle
                .check(&Command::Orders(with(orders).into()))
                .is_ok()
        );
    }
}

#[test]
fn a_move_needs_a_piece_that_is_there() {
    refused(
        &with([Duty::Move.plain(), HOLD]),
        (1, Slot::Target(0)),
        "needs a terrain piece",
    );
    refused(
        &with([HOLD, Duty::Move.with(A.1)]),
        (1, Slot::Target(1)),
        "needs a terrain piece",
    );
    for number in [0, 2, u16::MAX] {
        refused(
            &with([HOLD, Duty::Move.at(number)]),
            (1, Slot::Target(1)),
            "no terrain piece",
        );
    }
    refused(
        &with([Duty::Fire.at(1), HOLD]),
        (1, Slot::Target(0)),
        "takes no target",
    );
}

#[test]
fn each_unit_has_exactly_one_line() {
    let [a, b, blank] = with([HOLD; 2]);
    refused(
        &[a.clone(), b.clone(), a.clone(), blank.clone()],
        (2, Slot::Unit),
        "A is on line 1 already",
    );
    refused(
        &[a.clone(), blank.clone()],
        (2, Slot::Unit),
        "B has no line",
    );
    refused(&[], (0, Slot::Unit), "A has no line");
    refused(
        &[
            a.clone(),
            OrderLine {
                unit: Some(Letter(200)),
                ..b.clone()
            },
        ],
        (1, Slot::Unit),
        "you have no unit",
    );
    refused(
        &[
            a.clone(),
            OrderLine {
                orders: vec![HOLD],
                ..b.clone()
            },
        ],
        (1, Slot::Order(1)),
        "two orders",
    );
    refused(
        &[
            a.clone(),
            OrderLine {
                orders: vec![HOLD; 3],
                ..b.clone()
            },
        ],
        (1, Slot::Order(1)),
        "two orders",
    );
    refused(
        &[a.clone(), b.clone()],
        (2, Slot::Unit),
        "a blank is missing",
    );
    refused(
        &[a.clone(), blank.clone(), blank, b.clone()],
        (2, Slot::Unit),
        "you have 1 blank",
    );
    refused(
        &[a, OrderLine { unit: None, ..b }],
        (1, Slot::Unit),
        "orders need a unit",
    );
}

#[test]
fn an_order_needs_the_means_to_carry_it_out() {
    for (order, words) in [
        (Duty::Barrage.at(1), "no artillery"),
        (Duty::Teleport.at(1), "no teleporter"),
        (Duty::Raise.with(A.1), "cannot raise"),
        (Duty::Transfer.with(A.1), "no other fireteam"),
        (Duty::Embark.with(A.1), "no transport"),
        (Duty::Disembark.plain(), "no transport"),
        (
            Order {
                kind: 12,
                target: None,
            },
            "no such order",
        ),
    ] {
        refused(&with([order, HOLD]), (1, Slot::Order(0)), words);
    }
}

#[test]
fn the_form_offers_last_turns_board_less_its_dead() {
    let previous = |fight: &Fight| {
        if let Input::Orders(form) = fight.question().input {
            form.previous
        } else {
            panic!()
        }
    };
    let mut fight = fight();
    assert_eq!(previous(&fight), None);
    fight
        .turn(&[(B, [Duty::Overwatch.plain(), HOLD])])
        .remove(A, 0)
        .remove(A, 0);
    let board = previous(&fight).unwrap();
    assert_eq!(
        board,
        [
            line((B, [Duty::Overwatch.plain(), HOLD])),
            OrderLine::default()
        ]
    );
    fight.play(Command::Orders(board));
}
