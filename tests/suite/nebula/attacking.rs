//! Hit Dice, Resilience, damage, and the limits of Defense.

use super::scenario::*;
use sandtable::engine::GamePlay;

/// Ann is about to attack with 4 Hit Dice.
fn facing(scenario: Scenario, bob: impl FnOnce(Recruit) -> Recruit) -> Play {
    let scenario = scenario
        .blue(unit("Ann", 5, 10).weapon(12, 4))
        .blue(unit("Cy", 5, 14));
    scenario
        .orange(bob(unit("Bob", 15, 10)))
        .orange(unit("Decoy", 2, 10))
        .begin()
}

fn covered() -> Scenario {
    table().terrain(barrier("low wall", 13.9..14.1, 0.6))
}

#[test]
fn attack_needs_an_enemy_and_a_weapon() {
    let play = facing(table(), |bob| bob);
    assert_eq!(play.why_not(play.picking("Cy")), "not an enemy");
    assert_eq!(play.why_not(play.picking("Ann")), "not an enemy");
    assert_eq!(
        play.why_not(Command::piece(PieceId(99))),
        "there is no such piece"
    );
    assert_eq!(
        play.why_not(Command::Choose {
            piece: Some(play.id("Bob")),
            option: 1
        }),
        "there is no such weapon"
    );
}

#[test]
fn each_die_at_or_above_defense_is_a_hit() {
    assert_eq!(
        facing(table(), |bob| bob.defense(3))
            .pick("Bob")
            .roll([1, 2, 3, 6])
            .damage("Bob"),
        2
    );
}

#[test]
fn defender_rolls_a_die_for_each_hit_and_each_at_or_above_resilience_cancels_one() {
    let mut play = facing(table(), |bob| bob.resilience(5));
    play.pick("Bob").roll([4, 5, 6, 1]);
    assert_eq!(
        (play.game.awaiting(), play.question().player),
        (Awaiting::Roll(Roll::d6(3)), Some(ORANGE))
    );
    assert_eq!(play.roll([4, 5, 6]).damage("Bob"), 1);
}

#[test]
fn no_hits_or_no_resilience_means_no_roll() {
    assert_eq!(
        facing(table(), |bob| bob.resilience(5))
            .pick("Bob")
            .roll([1, 2, 3, 3])
            .turn(),
        "round 2"
    );
    let hardened = |bob: Recruit| bob.always(Effect::Change(Stat::Resilience, -2));
    assert_eq!(
        facing(table(), hardened)
            .pick("Bob")
            .roll([6, 1, 1, 1])
            .turn(),
        "round 2"
    );
}

#[test]
fn damage_adds_up_and_at_its_hit_points_a_unit_is_removed_for_good() {
    for last in [[6, 1, 1, 1], [6, 6, 6, 6]] {
        let mut play = facing(table(), |bob| bob);
        assert!(!play.pick("Bob").roll([6, 6, 1, 1]).gone("Bob"));
        assert!(play.next_round().pick("Bob").roll(last).gone("Bob"));
        play.next_round();
        assert_eq!(play.why_not(play.picking("Bob")), "not on the table");
    }
}

#[test]
fn defense_and_resilience_on_a_card_are_2_to_6() {
    for number in 0..=8 {
        let valid = |recruit: Recruit| recruit.card.validate().is_ok();
        assert_eq!(
            valid(unit("Ann", 0, 0).defense(number)),
            (2..=6).contains(&number)
        );
        assert_eq!(
            valid(unit("Ann", 0, 0).resilience(number)),
            (2..=6).contains(&number)
        );
    }
}

#[test]
fn no_effect_takes_defense_or_resilience_below_2() {
    let lowered = |bob: Recruit| {
        bob.resilience(3)
            .always(Effect::Change(Stat::Defense, -5))
            .always(Effect::Change(Stat::Resilience, -5))
    };
    assert_eq!(
        facing(table(), lowered)
            .pick("Bob")
            .roll([1, 1, 2, 2])
            .roll([1, 2])
            .damage("Bob"),
        1
    );
}

#[test]
fn defense_6_in_cover_cannot_be_hit_and_the_panel_says_so() {
    let play = facing(covered(), |bob| bob.defense(6));
    assert_eq!(
        play.note("Bob"),
        "9\" · cannot be hit: Defense 6 in cover needs a 7"
    );
    assert!(!play.allows(play.picking("Bob")));
}

#[test]
fn log_says_so_when_the_only_target_cannot_be_hit() {
    let play = covered()
        .blue(unit("Ann", 5, 10).weapon(12, 4))
        .orange(unit("Bob", 15, 10).defense(6))
        .begin();
    assert!(play.logged("Ann has only targets that cannot be hit"));
}

#[test]
fn option_lets_a_6_always_hit() {
    let mut play = facing(covered().option("six-hits", "on"), |bob| bob.defense(6));
    assert_eq!(play.pick("Bob").roll([6, 5, 5, 1]).damage("Bob"), 1);
}

#[test]
fn preview_gives_the_exact_odds() {
    // A die hits on 5+ in cover and is not saved on 1 to 3: one chance in 6.
    let play = facing(covered(), |bob| bob.resilience(4));
    let sheet = play.preview(play.picking("Bob")).odds.unwrap();
    assert_eq!((sheet.damage.0.len(), sheet.lethal), (5, 3));
    for (chance, ways) in sheet.damage.0.iter().zip([625.0, 500.0, 150.0, 20.0, 1.0]) {
        assert!((chance - ways / 1296.0).abs() < 1e-12);
    }
}

#[test]
fn published_card_for_scale_can_be_entered_and_played() {
    let text = r#"(name: "Ann", points: 8, base: "25mm", height: 1, initiative: 1, defense: 2, resilience: Some(4),
        hit_points: 1, tokens: [(name: "Move", does: [(effect: Move(10))]), (name: "Wait", does: [])],
        attacks: [(name: "Bite", range: 1, dice: 3)],
        abilities: [(name: "Flyer", when: Always, does: [(effect: IgnoreTerrain)])])"#;
    let ann = unit("Ann", 2, 5).with(|card| *card = ron::from_str(text).unwrap());
    let mut play = table()
        .terrain(barrier("wall", 6.0..7.0, 5.0))
        .blue(ann)
        .orange(unit("Bob", 13.5, 5))
        .begin();
    assert_eq!(
        play.play(to(12, 5))
            .pick("Bob")
            .roll([4, 4, 1])
            .damage("Bob"),
        2
    );
}
