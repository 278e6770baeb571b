//! The free table: no turns, and only the referee's hand.

use sandtable::content::{Library, Source};
use sandtable::engine::{
    Actor, Command, DiceHandling, Game, LooseDice, PieceId, Player, RefereeAction, Rerolled, Roll,
    Tally, Viewer,
};
use sandtable::geometry::{Base, Facing, LengthUnit, Point};
use sandtable::rules::Rulebooks;

fn action(game: &mut dyn Game, action: RefereeAction) {
    game.play(Command::Referee(action), Actor::Person).unwrap();
}

#[test]
fn any_model_is_placed_marked_saved_and_undone() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let mut game = rulebooks.free_table("Viaduct", 2, 1).unwrap();
    let piece = PieceId(0);
    let at = Point::inches(3.0, 4.0, 0.0);
    let mut what = game.referee_options(None).templates[0].clone();
    what.name = "Ogre".into();
    what.hit_points = 9;
    action(
        game.as_mut(),
        RefereeAction::Place {
            what,
            owner: Some(Player::Two),
            at,
        },
    );
    action(
        game.as_mut(),
        RefereeAction::Set {
            piece,
            dial: "damage".into(),
            value: 4,
        },
    );
    action(
        game.as_mut(),
        RefereeAction::Mark {
            piece,
            effect: "On fire".into(),
            on: true,
        },
    );
    action(
        game.as_mut(),
        RefereeAction::Move {
            piece,
            to: Point::inches(9.0, 9.0, 0.0),
        },
    );

    let mut game = rulebooks
        .load(&Source::new("save", game.save().unwrap()))
        .unwrap();
    assert!(game.replays() && game.undo());
    let ogre = game
        .view(Viewer::Everyone, LengthUnit::Inches)
        .pieces
        .remove(0);
    assert_eq!(
        (
            ogre.name.as_str(),
            ogre.at,
            ogre.damage,
            ogre.effects[0].word.as_str()
        ),
        ("Ogre", Some(at), 4, "On fire")
    );
}

#[test]
fn dice_of_any_usual_size_show_every_face_and_no_other() {
    let mut game = Rulebooks::open(&Library::built_in())
        .free_table("Viaduct", 2, 1)
        .unwrap();
    for sides in [2, 3, 4, 6, 8, 10, 12, 20] {
        let mut seen = Vec::new();
        for _ in 0..3 {
            let faces = game.next_faces(Roll::new(100, sides));
            seen.extend(faces.clone());
            action(game.as_mut(), RefereeAction::Dice { sides, faces });
        }
        seen.sort_unstable();
        seen.dedup();
        assert_eq!(seen, (1..=sides).collect::<Vec<_>>());
    }
    assert!(
        game.play(
            Command::Referee(RefereeAction::Dice {
                sides: 6,
                faces: vec![7]
            }),
            Actor::Person
        )
        .is_err()
    );
}

#[test]
fn model_on_an_oval_is_turned_and_saved() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let mut game = rulebooks.free_table("Viaduct", 2, 1).unwrap();
    let mut what = game.referee_options(None).templates[0].clone();
    what.base = Base::parse("3x1in", LengthUnit::Inches).unwrap();
    for at in [Point::inches(3.0, 4.0, 0.0), Point::inches(9.0, 4.0, 0.0)] {
        let what = what.clone();
        action(
            game.as_mut(),
            RefereeAction::Place {
                what,
                owner: None,
                at,
            },
        );
    }
    let facing = Facing::from_degrees(90.0);
    action(
        game.as_mut(),
        RefereeAction::Turn {
            piece: PieceId(0),
            facing,
        },
    );

    let game = rulebooks
        .load(&Source::new("save", game.save().unwrap()))
        .unwrap();
    let view = game.view(Viewer::Everyone, LengthUnit::Inches);
    let [turned, other] = [0, 1].map(|index| view.pieces[index].model().unwrap());
    assert!(game.replays());
    assert_eq!(turned.distance(other).as_inches(), 6.0 - 0.5 - 1.5);
}

#[test]
fn a_reroll_is_logged_saved_and_undone() {
    let mut game = Rulebooks::blank_table((24.0, 24.0), 2, 1).unwrap();
    let faces = vec![2, 6, 1];
    action(game.as_mut(), RefereeAction::Dice { sides: 6, faces });
    let reroll = DiceHandling::Reroll(vec![Rerolled { die: 2, face: 5 }]);
    for handling in [DiceHandling::Count(4), reroll] {
        let dice = game.loose_dice().unwrap();
        action(game.as_mut(), RefereeAction::HandleDice { dice, handling });
    }

    let mut game = Rulebooks::open(&Library::built_in())
        .load(&Source::new("save", game.save().unwrap()))
        .unwrap();
    let reports = game.reports(0, LengthUnit::Inches);
    let log: Vec<&str> = reports.iter().map(|report| &*report.text).collect();
    assert_eq!(
        log,
        [
            "3D6 rolls 2, 6, 1: 9 in all.",
            "The dice are counted: 1 of 3 at 4+.",
            "Reroll of 1 die, from 1 to 5: now 2 of 3 at 4+."
        ]
    );
    assert!(game.replays() && game.undo());
    assert_eq!(game.loose_dice().unwrap().faces, [2, 6, 1]);
}

#[test]
fn impossible_dice_and_counts_are_refused() {
    let mut game = Rulebooks::blank_table((24.0, 24.0), 2, 1).unwrap();
    let handle = |handling| RefereeAction::HandleDice {
        dice: LooseDice::new(6, vec![2, 6]),
        handling,
    };
    let reroll = |dice: &[(u8, u8)]| {
        let rerolled = dice.iter().map(|&(die, face)| Rerolled { die, face });
        handle(DiceHandling::Reroll(rerolled.collect()))
    };
    let round = |value| RefereeAction::Tally {
        tally: Tally::Round,
        value,
    };
    for refused in [
        handle(DiceHandling::Count(7)),
        reroll(&[]),
        reroll(&[(2, 1)]),
        reroll(&[(0, 7)]),
        reroll(&[(0, 1), (0, 2)]),
        round(0),
        round(1_000),
    ] {
        let played = game.play(Command::Referee(refused.clone()), Actor::Person);
        assert!(played.is_err(), "{refused:?}");
    }
}
