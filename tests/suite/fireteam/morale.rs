//! Melee, checks, pinning and flight. Discipline is 7 and Melee 1, unless a test says otherwise.

use sandtable::rules::fireteam::{Duty, Nerve, Step};

use super::fight::*;

/// A and then B have Fire orders, and X of five models stands before them. Its line comes after
/// both.
fn under_fire() -> Fight {
    let table = Table::of(&[rifles(1), rifles(1)], &[rifles(5), rifles(1)]).area(
        "",
        (45.0, 20.0),
        (6.0, 6.0),
    );
    let mut fight = table.start(&[(30.0, 40.0), (60.0, 40.0)], &[(40.0, 45.0)]);
    fight.turn(&[
        (A, [FIRE, HOLD]),
        (B, [FIRE, HOLD]),
        (Y, [HOLD; 2]),
        (X, [Duty::Move.at(1); 2]),
    ]);
    fight
}

/// One model of X is shot, and its check is due.
#[track_caller]
fn kill(fight: &mut Fight) -> &mut Fight {
    fight.shoot(X).roll(&[10, 1]).roll(&[10])
}

#[test]
fn a_check_must_roll_under_discipline_less_one_for_each_model_lost_this_turn() {
    let mut fight = under_fire();
    assert_eq!(kill(&mut fight).clone().roll(&[6])[X].nerve, Nerve::Pinned);
    assert_eq!(fight.roll(&[5])[X].nerve, Nerve::Steady);
    kill(&mut fight)
        .clone()
        .roll(&[5])
        .logged("needing under 5, and fails");
    fight.roll(&[4]).logged("needing under 5, and passes");
    assert_eq!(
        fight.pass().pass()[X].lost,
        0,
        "the next turn begins afresh"
    );
}

#[test]
fn two_models_lost_to_one_attack_are_one_check() {
    let mut fight = under_fire();
    fight
        .shoot(X)
        .roll(&[10, 10])
        .roll(&[10, 10])
        .roll(&[4])
        .logged("needing under 5, and passes");
    assert!(matches!(fight.step(), Step::Shoot { unit: B, .. }));
}

#[test]
fn a_pinned_unit_loses_its_next_order_and_recovers() {
    let mut fight = under_fire();
    kill(&mut fight).roll(&[10]).pass();
    let start = fight[X].members[0];
    fight
        .pass()
        .logged("loses its Move order, and is no longer pinned");
    assert_eq!(
        (
            fight.log().matches("moves towards").count(),
            fight[X].nerve,
            fight.battle.turn
        ),
        (1, Nerve::Steady, 2)
    );
    assert!((33.0..34.0).contains(&fight.at(X, 0).y) && fight.battle.leader(X) == Some(start));
}

#[test]
fn failing_while_pinned_breaks_it_and_it_runs_with_both_orders() {
    let mut fight = under_fire();
    kill(&mut fight).roll(&[10]);
    assert_eq!(kill(&mut fight).roll(&[10])[X].nerve, Nerve::Broken);
    fight.roll(&[5]).logged("runs for its own edge");
    close(fight.at(X, 0).y, 45.0 + 24.0);
}

#[test]
fn a_broken_unit_stops_at_its_edge_and_obeys_again_once_it_passes() {
    let table = Table::of(&[rifles(1)], &[rifles(1)]).area("", (45.0, 60.0), (6.0, 6.0));
    let mut fight = table.start(&[(45.0, 15.0)], &[]);
    let advance = [(A, [Duty::Move.at(1), HOLD])];
    close(
        fight.mark(A, "Broken").turn(&advance).roll(&[7]).at(A, 0).y,
        1.0,
    );
    assert_eq!(
        (fight[A].nerve, fight.log().matches("breaks").count()),
        (Nerve::Broken, 1)
    );
    close(fight.turn(&advance).roll(&[6]).at(A, 0).y, 13.0);
    assert_eq!(fight[A].nerve, Nerve::Steady);
}

/// Three models with a best Melee of 3, against two with 1.
fn brawl(duty: Duty, gap: f64) -> Fight {
    let brawlers = squad(&[
        model(2, "Trooper", ""),
        model(1, "Trooper", "plus: (melee: 2)"),
    ]);
    let mut fight =
        Table::of(&[brawlers], &[rifles(2)]).start(&[(40.0, 40.0)], &[(45.0, 42.0 + gap)]);
    fight.turn(&[(A, [duty.plain(), HOLD])]);
    fight
}

#[test]
fn any_combat_order_in_base_contact_is_melee() {
    for duty in [Duty::Fire, Duty::Suppress, Duty::Precision, Duty::Overwatch] {
        assert_eq!(brawl(duty, 0.0).step(), &Step::Melee([A, X]));
    }
    assert!(matches!(brawl(Duty::Fire, 0.2).step(), Step::Shoot { .. }));
    assert_eq!(brawl(Duty::Hold, 0.0).step(), &Step::Write(BLUE));
}

#[test]
fn in_melee_the_lower_total_loses_its_nearest_model_and_checks_and_a_tie_does_nothing() {
    let fight = brawl(Duty::Fire, 0.0);
    let after = |faces: [u8; 2]| {
        let mut fight = fight.clone();
        fight.roll(&faces);
        (
            [&fight[A].fallen[..], &fight[X].fallen].concat(),
            fight.step().clone(),
        )
    };
    let check = |unit| Step::Morale {
        unit,
        hits: 0,
        again: false,
    };
    assert_eq!(after([2, 5]), (vec![], Step::Write(BLUE)));
    assert_eq!(after([2, 4]), (vec![fight[X].members[0]], check(X)));
    assert_eq!(after([2, 6]), (vec![fight[A].members[2]], check(A)));
}
