//! Each house rule, on both sides of its new line.

use sandtable::content::{Library, Source};
use sandtable::engine::{BattleSpec, GameDisplay};
use sandtable::rules::Rulebooks;

use super::scenario::*;

fn on_a_roof(scenario: Scenario, height: f64) -> Play {
    scenario
        .terrain(barrier("roof", 0.0..6.0, height))
        .blue(unit("Ann", 5, 5).moves(3).up(height))
        .begin()
}

#[test]
fn a_fall_is_dangerous_from_the_chosen_height() {
    for (height, turn) in [(1.99, "round 2"), (2.0, "Ann falls")] {
        let mut play = on_a_roof(table().option("fall-height", "2"), height);
        assert_eq!(play.play(dropping_to(8, 5)).turn(), turn);
    }
}

#[test]
fn a_fall_hurts_on_the_chosen_roll_as_its_preview_says() {
    for (face, damage) in [(2, 0), (3, 1)] {
        let mut play = on_a_roof(table().option("fall-roll", "3"), 4.0);
        let notes = play.preview(dropping_to(8, 5)).notes;
        assert!(notes.iter().any(|note| note.text.contains("on a 3+")));
        play.play(dropping_to(8, 5)).roll([face]);
        assert_eq!(play.damage("Ann"), damage);
    }
}

#[test]
fn a_mine_wakes_an_inch_sooner_with_a_trigger_of_three() {
    let walk_to = |trigger, x: f64| {
        let scenario = table().option("mine-trigger", trigger);
        let scenario = scenario.mine(MineKind::Smoke, 15, 10);
        let mut play = scenario.blue(unit("Ann", 5, 10).moves(20)).begin();
        play.play(to(x, 10)).gone("Smoke Mine")
    };
    assert!(!walk_to("2", 11.001));
    assert!(!walk_to("3", 11.0));
    assert!(walk_to("3", 11.001));
}

#[test]
fn a_longer_hand_to_hand_holds_enemies_from_further() {
    for (x, turn) in [(13.0, "Bob rolls to hit"), (13.001, "round 2")] {
        let scenario = table().option("hand-to-hand", "2");
        let scenario = scenario.blue(unit("Ann", 10, 5).moves(6));
        let mut play = scenario.orange(unit("Bob", x, 5)).begin();
        assert_eq!(play.play(to(5, 5)).turn(), turn);
    }
}

#[test]
fn a_longer_hand_to_hand_lengthens_melee_weapons_but_not_the_hold_on_the_objective() {
    for (x, turn) in [(13.0, "Ann attacks"), (13.001, "round 2")] {
        let scenario = table().option("hand-to-hand", "2");
        let scenario = scenario.blue(unit("Ann", 10, 5).weapon(1, 2));
        assert_eq!(scenario.orange(unit("Bob", x, 5)).begin().turn(), turn);
    }
    let scenario = table().option("hand-to-hand", "2");
    let play = scenario.orange(unit("Bob", 12.5, 15)).deployed();
    assert_eq!(play.state().controller(), None);
}

#[test]
fn cover_adds_what_was_chosen() {
    for (cover, damage) in [("0", 3), ("1", 2), ("2", 1)] {
        let mut play = table()
            .option("cover", cover)
            .terrain(barrier("low wall", 13.9..14.1, 0.6))
            .blue(unit("Ann", 5, 10).weapon(12, 4))
            .orange(
                unit("Bob", 15, 10)
                    .defense(3)
                    .with(|card| card.hit_points = 5),
            )
            .begin();
        play.pick("Bob").roll([2, 3, 4, 5]);
        assert_eq!(play.damage("Bob"), damage);
        assert!(play.logged(&format!("+{cover} cover")));
    }
}

#[test]
fn the_objective_is_won_after_the_chosen_number_of_rounds() {
    let holding = |rounds| {
        let scenario = table().option("hold", rounds);
        scenario.blue(unit("Ann", 13, 15)).begin()
    };
    let won = Some(Ending::Objective(BLUE));
    assert_eq!(holding("1").ending(), won);

    let mut play = holding("3");
    assert_eq!(play.next_round().ending(), None);
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    assert!(format!("{:?}", view.status).contains("2 of 3"));
    assert_eq!(play.next_round().ending(), won);
    assert!(play.logged("three End Phases in a row"));
}

#[test]
fn a_break_in_a_longer_hold_starts_the_count_again() {
    let scenario = table().option("hold", "3").blue(unit("Ann", 13, 15));
    let mut play = scenario.orange(unit("Bob", 20, 15).moves(6)).begin();
    play.pass().next_round().pass();
    play.next_round().play(to(17, 15));
    play.next_round().play(to(20, 15));
    assert_eq!(play.next_round().pass().ending(), None);
    assert_eq!(
        play.next_round().pass().ending(),
        Some(Ending::Objective(BLUE))
    );
}

#[test]
fn house_rules_are_saved_only_if_changed_and_are_checked_on_loading() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let mut spec = BattleSpec::default();
    let usual = rulebooks.start(&spec).unwrap().save().unwrap();
    assert!(!usual.contains("rounds_to_hold"));

    spec.options.insert("hold".into(), "4".into());
    let save = rulebooks.start(&spec).unwrap().save().unwrap();
    let load = |text: &str| rulebooks.load(&Source::new("save.ron", text));
    assert_eq!(load(&save).unwrap().save().unwrap(), save);
    let forged = save
        .replace("rounds_to_hold:4", "rounds_to_hold:9")
        .replace("rounds_to_hold: 4", "rounds_to_hold: 9");
    let problem = load(&forged).err().unwrap().to_string();
    assert!(problem.contains("`hold` must be from 1 to 6"), "{problem}");
}
