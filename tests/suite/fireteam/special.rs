//! Overwatch, barrages, passing models, transports, teleporters and raising puppets.

use sandtable::engine::{Command, Order};
use sandtable::geometry::DVec2;
use sandtable::rules::fireteam::{Duty, Nerve, Step};

use super::fight::*;

const WATCH: Order = Order {
    kind: Duty::Overwatch as u8,
    target: None,
};

/// Piece 1 is an area 20 cm square in the middle. A is south of it, X is in it, and Y is north of
/// it.
fn watched() -> Fight {
    let table =
        Table::of(&[rifles(1)], &[rifles(1), rifles(1)]).area("", (45.0, 45.0), (20.0, 20.0));
    table.start(&[(45.0, 30.0)], &[(45.0, 45.0), (50.0, 62.0)])
}

#[test]
fn overwatch_must_shoot_at_minus_one_at_the_first_enemy_that_has_moved() {
    let mut fight = watched();
    fight
        .turn(&[
            (A, [WATCH, HOLD]),
            (X, [HOLD; 2]),
            (Y, [Duty::Move.at(1); 2]),
        ])
        .pass();
    fight.refuses(Command::Pass, "must shoot");
    fight.refuses(fight.shot(X, 0), "the unit that moved");
    fight.shoot(Y).logged("+2 against Evasion 7");
    let runner = Some(fight[Y].members[0]);
    fight.roll(&[4, 4]).play(place(runner, (50.0, 48.0))).pass();
    assert_eq!(fight.step(), &Step::Write(BLUE), "it shoots only once");
}

#[test]
fn a_move_within_a_piece_is_seen_too_but_standing_still_is_not() {
    let mut fight = watched();
    fight.turn(&[(A, [WATCH, HOLD]), (X, [Duty::Move.at(1), HOLD])]);
    assert_eq!(fight.clone().pass().step(), &Step::Write(BLUE));
    fight.play(place(Some(fight[X].members[0]), (42.0, 45.0)));
    assert_eq!(
        fight.pass().step(),
        &Step::Shoot {
            unit: A,
            duty: Duty::Overwatch,
            only: Some(X)
        }
    );
}

#[test]
fn overwatch_lasts_until_the_units_next_activation_or_until_it_is_pinned() {
    let mut fight = watched();
    fight.turn(&[(A, [WATCH, HOLD])]);
    assert!(!fight.clone().mark(A, "Pinned")[A].watching);
    fight.write(&[(Y, [Duty::Move.at(1), HOLD])]).roll(&[10, 1]);
    assert!(matches!(
        fight.clone().option(1).pass().step(),
        Step::Shoot { unit: A, .. }
    ));
    assert_eq!(fight.option(0).pass().step(), &Step::Write(BLUE));
}

#[test]
fn overwatch_waits_for_an_enemy_that_it_can_see() {
    let table = Table::of(&[rifles(1)], &[rifles(1)])
        .area("", (10.0, 60.0), (6.0, 6.0))
        .block("", (45.0, 45.0), (80.0, 2.0, 8.0));
    let mut fight = table.start(&[(45.0, 30.0)], &[(45.0, 60.0)]);
    fight.turn(&[(A, [WATCH, HOLD]), (X, [Duty::Move.at(1), HOLD])]);
    assert_eq!(
        (fight.step(), fight[A].watching),
        (&Step::Write(BLUE), true)
    );
}

#[test]
fn a_barrage_lands_after_the_last_line_on_every_unit_in_the_piece_or_against_it() {
    let mortar = squad(&[armed(
        1,
        "Trooper",
        r#"band: "10cm", rate: 2, power: 2, artillery: true"#,
        "",
    )]);
    let table = Table::of(
        &[mortar, troopers(1, "plus: (hit_points: 9)")],
        &[rifles(3), rifles(1)],
    );
    let table = table
        .area("soft cover,scoring", (45.0, 45.0), (20.0, 20.0))
        .block("", (45.0, 20.0), (30.0, 2.0, 8.0));
    // B is against the piece, and X has one model in it.
    let mut fight = table.start(&[(45.0, 10.0), (45.0, 34.0)], &[(54.5, 45.0), (45.0, 57.0)]);
    fight
        .turn(&[(A, [Duty::Barrage.at(1), HOLD])])
        .logged("hits 2 units");
    assert_eq!(fight.activations(), [A, X, B, Y].map(Some));
    // Its rate in sure hits, against Armour 4 and 1 for cover.
    fight.roll(&[3, 6]).roll(&[10, 10]).roll(&[1]);
    assert_eq!(
        (fight.battle.left(fight[B].members[0]), fight.size(X)),
        (7, 2)
    );
    assert_eq!(
        fight.battle.sides[BLUE].score, 1,
        "it lands before the piece scores"
    );
}

/// A and B are teams of four from one squad, and A is to pass models to B, whose leader is at (45,
/// 45).
fn passing(at: Place) -> Fight {
    let mut fight =
        Table::of(&[rifles(8)], &[rifles(1), rifles(1)]).start(&[at, (45.0, 45.0)], &[]);
    fight.turn(&[(A, [Duty::Transfer.with(B.1), HOLD])]);
    fight
}

#[test]
fn models_pass_to_a_fellow_team_within_its_leaders_discipline_until_it_has_six() {
    let mut fight = passing((35.0, 42.0));
    fight.refuses(fight.shot(A, 0), "not within that leader's Discipline");
    fight.refuses(fight.shot(B, 1), "not one of this team");
    fight.play(fight.shot(A, 3));
    fight.play(fight.shot(A, 2));
    assert_eq!(
        (fight.size(A), fight.size(B), fight.step()),
        (2, 6, &Step::Write(BLUE))
    );
    passing((45.0, 20.0)).logged("cannot carry out Transfer");
}

/// A is a transport at (45, 30), with 4 hit points, and B is its team of three. Piece 1 is far to
/// the north.
fn convoy(team: Place) -> Fight {
    let section = squad(&[
        model(3, "Trooper", ""),
        model(1, "Transport(3)", "plus: (hit_points: 3)"),
    ]);
    let table = Table::of(&[section], &[rifles(1), rifles(1)]).area("", (45.0, 70.0), (6.0, 6.0));
    table.start(&[(45.0, 30.0), team], &[(30.0, 30.0)])
}

#[test]
fn a_team_gets_in_from_five_centimetres_rides_and_gets_out_beside_its_transport() {
    let ride = [
        (B, [Duty::Embark.with(A.1), FIRE]),
        (A, [Duty::Move.at(1); 2]),
    ];
    convoy((52.1, 30.0))
        .turn(&ride)
        .logged("cannot carry out Embark: its leader is over 5 cm");
    let mut fight = convoy((52.0, 30.0));
    fight
        .turn(&ride)
        .logged("cannot carry out Fire: it is in a transport");
    let passenger = fight.shot(B, 0);
    fight
        .turn(&[(X, [FIRE, HOLD])])
        .refuses(passenger, "cannot be seen");
    fight
        .pass()
        .turn(&[(B, [Duty::Disembark.plain(); 2])])
        .logged("cannot carry out Disembark: it is not in a transport");
    assert!(fight.at(B, 0).distance(DVec2::new(45.0, 54.0)) <= 7.0 && fight[B].aboard.is_none());
}

#[test]
fn passengers_bail_out_pinned() {
    let mut fight = convoy((52.0, 30.0));
    fight.turn(&[(B, [Duty::Embark.with(A.1), HOLD])]);
    fight
        .turn(&[(B, [HOLD; 2]), (X, [FIRE, HOLD])])
        .shoot(A)
        .roll(&[10, 1])
        .roll(&[6]);
    assert_eq!(
        (fight.size(A), fight.size(B), fight[B].nerve),
        (0, 3, Nerve::Pinned)
    );
    assert!(fight.at(B, 0).distance(DVec2::new(45.0, 30.0)) < 3.0);
}

#[test]
fn an_order_whose_target_has_died_is_logged() {
    let mut fight = convoy((52.0, 30.0));
    fight
        .write(&[(B, [Duty::Embark.with(A.1), HOLD])])
        .remove(A, 0)
        .roll(&[10, 1])
        .option(0);
    fight.logged("cannot carry out Embark: it has no transport");
}

#[test]
fn a_teleporter_takes_its_team_over_anything_as_far_as_its_range() {
    let jumpers = squad(&[
        model(2, "Trooper", ""),
        model(1, "Specialist", r#"traits: [Teleporter("25cm")]"#),
    ]);
    let table = Table::of(&[jumpers], &[rifles(1)])
        .area("", (45.0, 60.0), (10.0, 10.0))
        .block("", (45.0, 25.0), (90.0, 2.0, 8.0));
    let mut fight = table.start(&[(45.0, 15.0)], &[]);
    let jump = [(A, [Duty::Teleport.at(1), HOLD])];
    close(fight.turn(&jump).at(A, 0).y, 40.0);
    fight.logged("teleports as far as it can towards #1");
    fight.turn(&jump).logged("teleports to #1");
    assert!(
        fight.at(A, 0).y >= 56.0
            && (1..3).all(|index| fight.at(A, index).distance(fight.at(A, 0)) <= 9.0)
    );
    fight
        .write(&jump)
        .remove(A, 2)
        .roll(&[10, 1])
        .option(0)
        .logged("cannot carry out Teleport: it has no teleporter");
}

#[test]
fn kills_are_raised_as_puppets_in_a_team_within_thirty_centimetres() {
    let raiser = squad(&[armed(
        1,
        "Trooper",
        r#"band: "20cm", rate: 2, power: 2"#,
        "traits: [Raiser(2)]",
    )]);
    let table = Table::of(
        &[raiser, troopers(3, "traits: [Puppet]")],
        &[rifles(4), rifles(1)],
    );
    let raise = Duty::Raise.with(B.1);
    let slaughter = |puppets: Place| {
        let mut fight = table.start(&[(10.0, 30.0), puppets], &[(10.0, 42.0)]);
        fight
            .turn(&[(A, [raise, HOLD])])
            .logged("cannot carry out Raise");
        fight
            .turn(&[(A, [FIRE, raise])])
            .shoot(X)
            .roll(&[10; 3])
            .roll(&[10; 3])
            .roll(&[1])
            .clone()
    };
    let state = |fight: &Fight| (fight.size(B), fight.battle.sides[BLUE].kills);
    assert_eq!(state(&slaughter((42.1, 30.0))), (3, 3));
    let mut fight = slaughter((42.0, 30.0));
    assert_eq!(state(&fight), (5, 1));
    assert!(fight.at(B, 4).distance(fight.at(B, 0)) <= 9.0);
    assert_eq!(state(fight.turn(&[(A, [raise; 2])])), (6, 0));
    fight.logged("no kills to raise");
}
