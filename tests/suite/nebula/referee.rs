//! The referee's actions: what each does, and that each is logged, undone, saved and replayed.

use sandtable::Verdict;
use sandtable::content::Source;
use sandtable::engine::{
    GameAdvice, GameDisplay, GamePlay, GameRecord, GameUndo, Match, PieceTemplate,
};
use sandtable::rules::nebula::Battle;

use super::scenario::*;

/// Ann is about to attack. A wall hides Eve from her.
fn ann_to_attack() -> Play {
    let scenario = table()
        .terrain(block("wall", 8.4..8.6, 5.0..15.0, 0.0..3.0))
        .mine(MineKind::Stun, 25, 25);
    scenario
        .blue(unit("Ann", 10, 10).weapon(8, 2))
        .orange(unit("Bob", 15, 10))
        .orange(unit("Eve", 6, 10))
        .begin()
}

fn template(play: &Play, name: &str) -> PieceTemplate {
    play.game
        .referee_options(None)
        .templates
        .into_iter()
        .find(|template| template.name == name)
        .unwrap()
}

fn set(play: &Play, name: &str, dial: &str, value: u8) -> RefereeAction {
    RefereeAction::Set {
        piece: play.id(name),
        dial: dial.into(),
        value,
    }
}

#[test]
fn a_piece_goes_anywhere_on_the_table_and_wakes_nothing() {
    let mut play = ann_to_attack();
    let piece = play.id("Bob");
    assert_eq!(
        play.why_not(Command::Referee(RefereeAction::Move {
            piece,
            to: spot(31, 10, 0)
        })),
        "that is off the table"
    );
    play.action(RefereeAction::Move {
        piece,
        to: spot(25, 23.5, 0),
    });
    assert!(play.at("Bob") == spot(25, 23.5, 0) && play.exploded().is_empty());
    assert_eq!(play.turn(), "round 2", "Ann has no target left");
}

#[test]
fn a_changed_number_counts_in_the_next_roll() {
    let mut play = ann_to_attack();
    assert_eq!(
        play.why_not(Command::Referee(set(&play, "Bob", "defense", 7))),
        "Defense must be 2 to 6"
    );
    play.action(set(&play, "Bob", "defense", 2));
    play.action(set(&play, "Bob", "resilience", 6));
    assert_eq!(play.pick("Bob").roll([2, 2]).roll([6, 5]).damage("Bob"), 1);
    assert_eq!(play.piece("Eve").defense(), 4);
}

#[test]
fn wounds_destroy_a_unit_and_taking_them_away_brings_it_back() {
    let mut play = ann_to_attack();
    assert!(
        play.action(set(&play.clone(), "Eve", "damage", 3))
            .gone("Eve")
    );
    assert_eq!(
        play.action(set(&play.clone(), "Eve", "damage", 1))
            .at("Eve"),
        spot(6, 10, 0)
    );
}

#[test]
fn an_effect_is_added_and_cleared() {
    let mut play = ann_to_attack();
    let ann = play.id("Ann");
    let bob = play.id("Bob");
    let mark = |piece, effect: &str, on| RefereeAction::Mark {
        piece,
        effect: effect.into(),
        on,
    };
    assert_eq!(
        play.clone().action(mark(ann, "Stunned", true)).turn(),
        "round 2"
    );
    assert_eq!(
        play.action(mark(bob, "+1 Defense", true))
            .piece("Bob")
            .defense(),
        5
    );
    assert_eq!(
        play.action(mark(bob, "+1 Defense", false))
            .piece("Bob")
            .defense(),
        4
    );
    assert_eq!(
        play.why_not(Command::Referee(mark(bob, "Sleepy", true))),
        "it can have no such effect"
    );
}

#[test]
fn smoke_mines_and_units_are_put_down_and_taken_off() {
    let mut play = ann_to_attack();
    let at = spot(3, 3, 0);
    let place = |what, owner, at| RefereeAction::Place { what, owner, at };
    play.action(place(template(&play, "Smoke"), None, at));
    assert_eq!(play.state().smoke().collect::<Vec<_>>(), [at]);
    assert_eq!(
        play.action(RefereeAction::ClearSmoke(at))
            .state()
            .smoke()
            .count(),
        0
    );

    play.action(RefereeAction::Remove(play.id("Stun Mine")));
    assert!(play.gone("Stun Mine") && play.exploded().is_empty());

    play.action(place(
        template(&play, "Explosive Mine"),
        None,
        spot(15, 13, 0),
    ));
    play.action(place(template(&play, "Bob"), Some(BLUE), spot(17, 13, 0)));
    play.pick("Explosive Mine").roll([6, 6]);
    assert_eq!(
        (play.piece("Bob 2").owner(), play.damage("Bob 2")),
        (Some(BLUE), 1)
    );
}

#[test]
fn an_overruled_verdict_decides_the_shot_until_a_model_moves() {
    let mut play = ann_to_attack();
    let from = play.id("Ann");
    let to = play.id("Eve");
    play.action(RefereeAction::Sight {
        from,
        to,
        verdict: Some(Verdict::Cover),
        rolled: None,
    });
    assert_eq!(play.clone().pick("Eve").roll([4, 5]).damage("Eve"), 1);
    play.action(RefereeAction::Move {
        piece: to,
        to: spot(6, 11, 0),
    });
    assert_eq!(play.why_not(play.picking("Eve")), "hidden by wall");
}

#[test]
fn a_roll_off_gives_the_winner_the_verdict_that_suits_them() {
    let allowed = |faces| {
        let mut play = ann_to_attack();
        play.action(RefereeAction::sight_by_roll(
            play.id("Ann"),
            play.id("Eve"),
            [Verdict::Blocked, Verdict::Cover],
            faces,
        ));
        play.allows(play.picking("Eve"))
    };
    assert_eq!([allowed([5, 2]), allowed([2, 5])], [true, false]);
}

#[test]
fn every_referee_action_is_logged_undone_saved_and_replayed() {
    let mut play = table()
        .blue(unit("Ann", 10, 10))
        .orange(unit("Bob", 15, 10))
        .unopened();
    play.game.deploy().unwrap();
    let ann = play.id("Ann");
    let bob = play.id("Bob");
    let actions = [
        RefereeAction::Move {
            piece: ann,
            to: spot(3, 3, 0),
        },
        set(&play, "Bob", "initiative", 9),
        RefereeAction::Mark {
            piece: bob,
            effect: "Poisoned".into(),
            on: true,
        },
        RefereeAction::Place {
            what: template(&play, "Bob"),
            owner: Some(ORANGE),
            at: spot(20, 20, 0),
        },
        RefereeAction::Sight {
            from: ann,
            to: bob,
            verdict: Some(Verdict::Blocked),
            rolled: None,
        },
        RefereeAction::Dice {
            sides: 20,
            faces: vec![20, 3],
        },
        RefereeAction::Note("House rule".into()),
        RefereeAction::Remove(bob),
    ];
    for action in actions {
        let before = play.state().clone();
        let first = play.game.commands();
        play.action(action);
        assert!(
            play.game.reports(first, LengthUnit::Inches)[0]
                .text
                .starts_with("Ruling: ")
        );
        assert!(play.game.undo() && *play.state() == before && play.game.redo());

        let loaded =
            Match::<Battle>::load(&Source::new("save", play.game.save().unwrap())).unwrap();
        assert!(loaded.state() == play.state() && loaded.replays());
    }
    assert!(play.logged("2D20 rolls 20, 3: 23 in all."));
}

#[test]
fn an_effect_counts_for_the_question_that_is_open() {
    let mut play = table()
        .blue(unit("Ann", 5, 5).moves(6).weapon(30, 1))
        .begin();
    let give = |play: &mut Play, words: &str| {
        let piece = play.id("Ann");
        let (effect, _) = play
            .game
            .referee_options(Some(piece))
            .effects
            .into_iter()
            .find(|(name, _)| name.contains(words))
            .unwrap();
        play.action(RefereeAction::Mark {
            piece,
            effect,
            on: true,
        });
    };
    give(&mut play, "+2");
    assert!(!play.allows(to(13.1, 5)));
    play.play(to(13, 5));
    give(&mut play, "xtra");
    assert_eq!(
        *play.asking(),
        Ask::Attack {
            unit: play.id("Ann"),
            left: 2
        }
    );
}
