//! Refusals, undo, redo and saves.

use sandtable::content::Source;
use sandtable::engine::{Bot, GameAdvice, GamePlay, GameRecord, GameUndo, Match, Undo};
use sandtable::rules::nebula::Battle;

use super::scenario::*;

fn duel() -> Play {
    table()
        .blue(unit("Ann", 5, 5).moves(6).weapon(12, 12))
        .orange(unit("Bob", 9, 5).resilience(4))
        .begin()
}

#[test]
fn refused_command_changes_nothing_and_gives_its_reason() {
    let mut play = duel();
    play.play(to(5, 6)).game.undo();
    let before = play.game.save().unwrap();
    let refused = [
        (to(5, 13), "2\" too far"),
        (to(9, 5), "cannot end on Bob"),
        (
            Command::Roll(vec![6]),
            "that does not answer what is being asked",
        ),
        (
            play.picking("Bob"),
            "that does not answer what is being asked",
        ),
    ];
    for (command, reason) in refused {
        assert_eq!(
            play.game
                .play(command, Actor::Person)
                .unwrap_err()
                .explain(LengthUnit::Inches),
            reason
        );
        assert!(play.game.save().unwrap() == before && play.game.can_redo());
    }
}

#[test]
fn roll_must_be_the_dice_that_are_asked_for() {
    let play = table().unopened();
    for faces in [vec![], vec![6], vec![1, 2, 3], vec![0, 3], vec![3, 7]] {
        assert_eq!(
            play.why_not(Command::Roll(faces)),
            "this roll is 2 faces, each from 1 to 6"
        );
    }
    assert_eq!(play.refusal(Command::Pass), Refusal::NotAsked);
}

#[test]
fn undo_restores_mines_smoke_and_wounds() {
    let scenario = table()
        .mine(MineKind::Explosive, 10, 5)
        .mine(MineKind::Smoke, 13, 5);
    let mut play = scenario
        .blue(unit("Ann", 5, 5).moves(6).moves(1))
        .orange(unit("Bob", 10, 9).wounded(2))
        .orange(unit("Dee", 25, 5))
        .begin();
    let facts = |play: &Play| {
        (
            play.state().on_table().count(),
            play.state().smoke().count(),
            play.damage("Ann"),
        )
    };
    let before = play.state().clone();
    assert_eq!(facts(play.play(to(8, 5))), (2, 1, 1));
    let after = play.state().clone();

    assert_eq!(play.game.can_undo(), Undo::Free);
    assert!(play.game.undo());
    assert_eq!((facts(&play), play.state()), ((5, 0, 0), &before));
    assert!(play.game.redo() && *play.state() == after);
}

#[test]
fn undo_past_a_roll_needs_consent_and_the_same_roll_comes_again() {
    let mut play = duel();
    play.pass().pick("Bob");
    assert_eq!(play.game.can_undo(), Undo::Free);
    let roll = play.game.advise(Bot::Quick).unwrap();
    play.game.play_for(Bot::Quick).unwrap();
    assert_eq!(play.game.can_undo(), Undo::NeedsConsent);

    assert!(play.game.undo() && play.game.undo());
    play.play(to(5, 7)).pick("Bob");
    assert_eq!(play.game.advise(Bot::Quick), Some(roll));
}

#[test]
fn undo_past_a_revealed_token_needs_consent() {
    let mut play = table().blue(unit("Ann", 5, 5).moves(6)).deployed();
    assert_eq!(play.game.can_undo(), Undo::NoChoiceYet);
    assert_eq!(
        play.play(play.tokens(BLUE, &[])).game.can_undo(),
        Undo::Free
    );
    assert_eq!(
        play.play(play.tokens(ORANGE, &[])).game.can_undo(),
        Undo::NeedsConsent
    );
}

#[test]
fn new_command_ends_the_chance_to_redo() {
    let mut play = duel();
    play.pass().game.undo();
    assert!(!play.play(to(5, 7)).game.can_redo());
}

#[test]
fn battle_saved_in_the_middle_of_a_move_goes_on_from_there() {
    let mut play = table()
        .blue(unit("Ann", 5, 5).moves(6))
        .orange(unit("Bob", 6.5, 5))
        .begin();
    play.play(to(5, 10));
    let mut loaded = Play {
        game: Match::<Battle>::load(&Source::new("save", play.game.save().unwrap())).unwrap(),
    };
    loaded.roll([6, 1]);
    assert_eq!(
        (loaded.at("Ann"), loaded.damage("Ann")),
        (spot(5, 10, 0), 1)
    );
}
