//! Shots, sight and cover. Unless a test says otherwise, Accuracy is 3, Evasion 7, Power 2 and
//! Armour 4.

use sandtable::engine::{Command, PieceId, Presentation, Rules};
use sandtable::geometry::LengthUnit;
use sandtable::geometry::sight::Verdict;
use sandtable::rules::fireteam::{Duty, Nerve, Step};

use super::fight::*;

/// A has been given this order, 12 cm south of X.
fn aiming(table: &Table, duty: Duty) -> Fight {
    let mut fight = table.start(&[(45.0, 30.0)], &[(45.0, 42.0)]);
    fight.turn(&[(A, [duty.plain(), HOLD])]);
    fight
}

fn duel() -> Table {
    Table::of(&[rifles(1)], &[rifles(1)])
}

/// The faces that hit X, and that harm it.
#[track_caller]
fn faces(table: &Table) -> [u8; 2] {
    let fight = aiming(table, Duty::Fire);
    [
        fight.needs(fight.shot(X, 0)).1,
        fight.harms(fight.shot(X, 0)),
    ]
}

#[test]
fn a_shot_hits_at_evasion_and_a_hit_harms_above_armour() {
    assert_eq!(faces(&duel()), [4, 3]);
}

#[test]
fn each_other_model_adds_one_and_a_full_team_has_one_more_die() {
    let mut fight = aiming(
        &Table::of(&[rifles(3)], &[troopers(1, "plus: (evasion: 3)")]),
        Duty::Fire,
    );
    assert_eq!(fight.needs(fight.shot(X, 0)), (2, 5));
    fight.remove(A, 2);
    assert_eq!(fight.needs(fight.shot(X, 0)), (1, 6));
}

#[test]
fn the_attackers_own_weapon_and_accuracy_are_used() {
    let gunner = armed(
        1,
        "Specialist",
        r#"band: "20cm", rate: 3, power: 0"#,
        "plus: (accuracy: -2)",
    );
    let fight = aiming(
        &Table::of(&[squad(&[model(1, "Nco", ""), gunner])], &[rifles(1)]),
        Duty::Fire,
    );
    let by = |option| Command::Choose {
        piece: Some(fight[X].members[0]),
        option,
    };
    assert_eq!(
        [0, 1].map(|index| (fight.needs(by(index)), fight.harms(by(index)))),
        [((2, 3), 3), ((4, 5), 5)]
    );
    fight.refuses(by(2), "no such model");
    fight.refuses(fight.shot(A, 1), "no enemy");
    fight.refuses(Command::piece(PieceId(u16::MAX)), "no enemy");
}

#[test]
fn a_natural_one_misses_and_a_ten_is_no_sure_hit() {
    assert_eq!(
        faces(&Table::of(
            &[troopers(1, "plus: (accuracy: 9)")],
            &[rifles(1)]
        ))[0],
        2
    );
    assert_eq!(
        faces(&Table::of(
            &[rifles(1)],
            &[troopers(1, "plus: (evasion: 6)")]
        ))[0],
        10
    );
    aiming(
        &Table::of(&[rifles(1)], &[troopers(1, "plus: (evasion: 7)")]),
        Duty::Fire,
    )
    .logged("cannot carry out Fire: there is no enemy that it can see and hit");
}

#[test]
fn each_range_band_after_the_first_adds_one() {
    for (gap, face) in [(20.0, 4), (20.1, 5), (40.0, 5), (40.1, 6)] {
        let mut fight = duel().start(&[(45.0, 10.0)], &[(45.0, 12.0 + gap)]);
        fight.turn(&[(A, [FIRE, HOLD])]);
        assert_eq!(fight.needs(fight.shot(X, 0)).1, face, "at {gap}");
    }
}

#[test]
fn cover_counts_in_a_piece_or_behind_it_and_only_the_best() {
    let about = (45.0, 42.0);
    let between = (45.0, 36.0);
    let size = (20.0, 4.0);
    assert_eq!(faces(&duel().area("soft cover", about, size)), [6, 4]);
    assert_eq!(faces(&duel().area("hard cover", about, size)), [7, 6]);
    assert_eq!(faces(&duel().area("soft cover", between, size)), [6, 4]);
    assert_eq!(
        faces(
            &duel()
                .area("soft cover", about, size)
                .area("hard cover", between, size)
        ),
        [7, 6]
    );
    assert_eq!(
        faces(&duel().block("hard cover", (45.0, 40.0), (20.0, 1.0, 1.5))),
        [7, 6]
    );
    assert_eq!(faces(&duel().area("rough", about, size)), [4, 3]);
    assert_eq!(
        faces(&duel().area("hard cover", (45.0, 30.0), size)),
        [4, 3],
        "the shooter's own piece"
    );
}

#[test]
fn the_sight_tool_says_cover_exactly_when_a_shot_meets_some() {
    let wall = |types: &str, height: f64| duel().block(types, (45.0, 40.0), (20.0, 1.0, height));
    let area = |types: &str, y: f64| duel().area(types, (45.0, y), (20.0, 4.0));
    for table in [
        wall("hard cover", 1.5),
        wall("", 1.5),
        area("soft cover", 36.0),
        area("rough", 42.0),
        area("hard cover", 30.0),
    ] {
        let fight = aiming(&table, Duty::Fire);
        let [by, at] = [A, X].map(|unit| fight.battle[unit].members[0]);
        let expected = if faces(&table) == [4, 3] {
            Verdict::Clear
        } else {
            Verdict::Cover
        };
        assert_eq!(
            crate::sight::verdict_of_the_tool(&fight.battle, by, at),
            expected
        );
    }
}

#[test]
fn an_area_weapon_ignores_cover() {
    let flamer = squad(&[armed(
        1,
        "Trooper",
        r#"band: "20cm", rate: 1, power: 2, area: true"#,
        "",
    )]);
    assert_eq!(
        faces(&Table::of(&[flamer], &[rifles(1)]).area("hard cover", (45.0, 42.0), (20.0, 4.0))),
        [4, 3]
    );
}

#[test]
fn a_tall_piece_blocks_sight() {
    aiming(
        &duel().block("", (45.0, 36.0), (20.0, 1.0, 6.0)),
        Duty::Fire,
    )
    .logged("no enemy that it can see");
}

#[test]
fn models_block_sight_unless_they_are_of_the_shooters_squad_or_the_targets() {
    let giant = troopers(1, r#"height: "80mm""#);
    let pair = squad(&[model(2, "Vehicle", r#"height: "80mm""#)]);
    let south = (45.0, 30.0);
    let middle = (45.0, 36.0);
    let north = (45.0, 42.0);
    let sees = |table: Table, blue: &[Place], orange: &[Place]| {
        let mut fight = table.start(blue, orange);
        fight.turn(&[(A, [FIRE, HOLD])]);
        fight.battle.check(&fight.shot(X, 0)).is_ok()
    };
    assert!(!sees(
        Table::of(&[rifles(1), giant.clone()], &[rifles(1)]),
        &[south, middle],
        &[north]
    ));
    assert!(!sees(
        Table::of(&[rifles(1)], &[rifles(1), giant]),
        &[south],
        &[north, middle]
    ));
    assert!(sees(
        Table::of(std::slice::from_ref(&pair), &[rifles(1)]),
        &[south, middle],
        &[north]
    ));
    assert!(sees(
        Table::of(&[rifles(1)], &[pair]),
        &[south],
        &[north, middle]
    ));
}

#[test]
fn a_hit_does_a_point_of_damage_for_each_above_armour() {
    let mut fight = aiming(
        &Table::of(&[rifles(1)], &[troopers(1, "plus: (hit_points: 9)")]),
        Duty::Fire,
    );
    fight.shoot(X).roll(&[4, 10]).roll(&[3, 7]);
    assert_eq!(fight.battle.left(fight[X].members[0]), 10 - 1 - 5);
    assert_eq!(
        fight.step(),
        &Step::Write(BLUE),
        "no model is lost, so there is no check"
    );
}

#[test]
fn models_are_lost_from_front_to_back_and_damage_does_not_spill() {
    let mut fight = aiming(&Table::of(&[rifles(1)], &[rifles(4)]), Duty::Fire);
    let [first, second, third, fourth] = fight[X].members[..] else {
        panic!()
    };
    fight
        .put(third, (45.0, 38.0))
        .play(Command::piece(fourth))
        .roll(&[10, 10])
        .roll(&[10, 10]);
    assert_eq!(
        (&fight[X].fallen[..], &fight[X].members[..]),
        (&[third, first][..], &[second, fourth][..])
    );
}

#[test]
fn the_nearest_model_takes_over_from_a_dead_leader() {
    let mut fight = aiming(&Table::of(&[rifles(1)], &[rifles(3)]), Duty::Fire);
    let last = fight[X].members[2];
    fight
        .put(last, (45.0, 44.2))
        .shoot(X)
        .roll(&[10, 1])
        .roll(&[10]);
    assert_eq!(fight.battle.leader(X), Some(last));
}

#[test]
fn the_declared_evasion_cannot_affect_a_model_above_it() {
    let mixed = squad(&[
        model(1, "Nco", "plus: (evasion: 2)"),
        model(1, "Trooper", ""),
    ]);
    let fight = aiming(&Table::of(&[rifles(1)], &[mixed]), Duty::Fire);
    let [nimble, slow] = fight[X].members[..] else {
        panic!()
    };
    assert_eq!(
        [nimble, slow].map(|id| fight.needs(Command::piece(id)).1),
        [6, 4]
    );
    let fallen = |id| {
        fight
            .clone()
            .play(Command::piece(id))
            .roll(&[10, 10])
            .roll(&[10, 10])[X]
            .fallen
            .clone()
    };
    assert_eq!(
        [fallen(slow), fallen(nimble)],
        [vec![slow], vec![nimble, slow]]
    );
}

#[test]
fn the_declared_armour_cannot_affect_a_model_above_it() {
    let mixed = squad(&[
        model(1, "Nco", "plus: (armour: 4)"),
        model(1, "Trooper", ""),
    ]);
    let mut fight = aiming(&Table::of(&[rifles(1)], &[mixed]), Duty::Fire);
    let [tough, soft] = fight[X].members[..] else {
        panic!()
    };
    fight
        .shoot(X)
        .roll(&[10, 10])
        .refuses(Command::option(5), "has that Armour");
    assert_eq!(fight.clone().option(4).roll(&[10, 3])[X].fallen, [soft]);
    assert_eq!(fight.option(8).roll(&[7, 6])[X].fallen, [tough]);
}

#[test]
fn suppressing_fire_has_twice_the_dice_does_no_damage_and_forces_a_check() {
    let mut fight = aiming(&duel(), Duty::Suppress);
    assert_eq!(fight.shoot(X).dice(), 4);
    assert_eq!(fight.clone().roll(&[3, 3, 2, 1]).step(), &Step::Write(BLUE));
    fight.roll(&[4, 10, 3, 1]);
    assert!(!fight.clone().roll(&[4]).log().contains("is pinned"));
    fight.roll(&[5]).logged("is pinned");
    assert_eq!(
        (fight.size(X), fight[X].nerve),
        (1, Nerve::Steady),
        "it has lost an order since"
    );
}

#[test]
fn a_precision_shot_is_one_die_without_support_at_the_model_that_is_picked() {
    let mut fight = aiming(&Table::of(&[rifles(3)], &[rifles(3)]), Duty::Precision);
    let last = fight[X].members[2];
    assert_eq!(fight.needs(Command::piece(last)), (1, 4));
    assert_eq!(
        fight.play(Command::piece(last)).roll(&[4]).roll(&[3])[X].fallen,
        [last]
    );
}

#[test]
fn a_shield_guards_those_within_it_against_attackers_outside_it() {
    let shield = troopers(
        1,
        r#"traits: [Shield(radius: "8cm", evasion: 2, armour: 1)]"#,
    );
    for (bearer, expected) in [
        ((45.0, 52.0), [6, 4]),
        ((45.0, 52.1), [4, 3]),
        ((50.0, 36.0), [4, 3]),
    ] {
        let table = Table::of(&[rifles(1)], &[rifles(1), shield.clone()]);
        let mut fight = table.start(&[(45.0, 30.0)], &[(45.0, 42.0), bearer]);
        fight.turn(&[(A, [FIRE, HOLD])]);
        assert_eq!(
            [
                fight.needs(fight.shot(X, 0)).1,
                fight.harms(fight.shot(X, 0))
            ],
            expected,
            "{bearer:?}"
        );
    }
}

#[test]
fn the_preview_lists_each_modifier_and_its_odds_are_those_of_the_dice() {
    let table = Table::of(&[rifles(2)], &[troopers(2, "plus: (hit_points: 1)")]).area(
        "soft cover",
        (45.0, 42.0),
        (20.0, 4.0),
    );
    let mut fight = aiming(&table, Duty::Fire);
    let sheet = fight
        .battle
        .preview(
            &fight.battle.check(&fight.shot(X, 0)).unwrap(),
            LengthUnit::Centimeters,
        )
        .odds
        .unwrap();
    for words in [
        "Accuracy 4 (3, +1 support)",
        "Evasion 9 (7, +2 cover)",
        "Armour 5 (4, +1 cover)",
        "+1 rate",
    ] {
        assert!(
            sheet.reasons.iter().any(|reason| reason.contains(words)),
            "{:?}",
            sheet.reasons
        );
    }
    // A die hits on 5+. It then does 1 damage on a 4, and on 5+ all that the model in front has
    // left.
    let none = 0.4 + 0.6 * 0.3;
    let one = 0.06;
    let all = 0.36;
    let expected = [
        none * none,
        2.0 * none * one,
        2.0 * none * all + one * (one + all),
        all * one,
        all * all,
    ];
    assert_eq!(sheet.damage.0.len(), 5);
    assert!(
        sheet
            .damage
            .0
            .iter()
            .zip(expected)
            .all(|(found, expected): (_, f64)| (found - expected).abs() < 1e-12)
    );
    fight.pass().logged("holds its fire");
}
