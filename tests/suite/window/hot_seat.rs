//! What two people at one monitor are shown: beside the pointer, at a hand-over, and when a panel
//! opens.

use bevy_egui::egui::Key;
use sandtable::app::battle::orders::CurrentBoard;
use sandtable::app::table::{Pointer, TableArea, TablePointer};
use sandtable::app::user::ChangeSettings;
use sandtable::content::{Library, Pace, Settings};
use sandtable::engine::{BattleSpec, Input, TokenView};
use sandtable::rules::Rulebooks;

use super::desk::{self, Desk};
use crate::nebula::scenario::*;

fn seated(play: Play, animation: Pace) -> Desk {
    let mut desk = Desk::playing(Box::new(play.game));
    desk.send(ChangeSettings(
        Settings::default().with(|settings| settings.animation = animation),
    ));
    desk
}

fn at_pointer(desk: &Desk) -> Vec<String> {
    desk.prompt()
        .notes_at(desk.view(), desk.get::<TablePointer>().live())
        .into_iter()
        .map(|note| note.text)
        .collect()
}

fn two_movers() -> Scenario {
    table()
        .blue(unit("Ann", 5, 5).moves(9))
        .orange(unit("Bob", 12, 5).moves(9))
}

#[test]
fn the_chain_of_mines_is_at_the_pointer_before_and_after_the_ghost_is_planted() {
    let mined = table()
        .mine(MineKind::Explosive, 15, 10)
        .mine(MineKind::Stun, 18, 10);
    let mut desk = seated(
        mined.blue(unit("Ann", 9, 10).moves(6)).begin(),
        Pace::Instant,
    );
    let chain = [
        "wakes Explosive Mine",
        "1 damage: Ann",
        "sets off Stun Mine",
        "Stunned: Ann",
        "Stopped short: Ann",
    ];
    let pointer = desk::spot(spot(13, 10, 0));
    desk.point(pointer);
    assert_eq!(at_pointer(&desk)[1..], chain);
    desk.click_and_stay(pointer, pointer);
    assert_eq!(at_pointer(&desk)[0], "Click to move here");
    assert_eq!(at_pointer(&desk)[2..], chain);
}

#[test]
fn after_a_move_by_mouse_the_next_turn_opens_with_nothing_pointed_at() {
    let mut desk = seated(two_movers().begin(), Pace::Instant);
    desk.confirm_every_move();
    let mover = desk.question().subject;
    let place = desk::spot(spot(8, 5, 0));
    let on_the_mover = Pointer {
        piece: mover,
        ..place
    };
    desk.click_and_stay(place, place);
    desk.click_and_stay(place, on_the_mover);
    assert_ne!(desk.question().subject, mover);
    assert_eq!(desk.get::<TablePointer>().hovered_piece(), None);
    assert_eq!(at_pointer(&desk), [""; 0]);

    desk.point(on_the_mover);
    assert!(
        at_pointer(&desk)
            .iter()
            .any(|note| note.contains("cannot end on Ann"))
    );
}

#[test]
fn the_table_stays_put_whatever_panel_opens() {
    let mut desk = seated(two_movers().deployed(), Pace::Instant);
    let places = |desk: &Desk| {
        [
            desk.on_screen(0.0, 0.0),
            desk.on_screen(25.0, 25.0),
            desk.get::<TableArea>().middle().center(),
        ]
    };
    let before = places(&desk);
    for label in ["I am Blue", "Sight", "Referee"] {
        let width = desk.get::<TableArea>().rect.width();
        desk.click(label);
        assert_eq!(places(&desk), before, "{label}");
        let has_changed = desk.get::<TableArea>().rect.width() != width;
        assert!(has_changed, "{label} opened no panel");
    }

    let mut desk = Desk::at_title();
    desk.click("Map editor");
    let before = places(&desk);
    desk.click("Sight");
    assert_eq!(places(&desk), before);
}

fn quick_battle(rules: &str) -> Desk {
    let spec = BattleSpec {
        rules: Some(rules.into()),
        seed: 1,
        ..BattleSpec::default()
    };
    let mut game = Rulebooks::open(&Library::built_in()).start(&spec).unwrap();
    game.deploy().unwrap();
    Desk::playing(game)
}

#[test]
fn a_command_board_neither_moves_the_table_nor_covers_it() {
    let mut desk = quick_battle("fireteam");
    let before = desk.get::<TableArea>().rect;
    while desk.get::<CurrentBoard>().is_none() {
        desk.press(Key::Enter);
    }
    assert_eq!(
        (
            desk.get::<TableArea>().rect,
            desk.get::<TableArea>().picture
        ),
        (before, before)
    );
}

#[test]
fn no_token_turns_until_both_may_look_at_any_pace() {
    for pace in [Pace::Normal, Pace::Instant] {
        let mut desk = seated(two_movers().deployed(), pace);
        for label in ["I am Blue", "Done", "I am Orange", "Done"] {
            desk.click(label);
        }
        let face_up = |desk: &Desk| {
            desk.shown()
                .unwrap()
                .pieces
                .iter()
                .any(|piece| matches!(piece.token, Some(TokenView::FaceUp(..))))
        };
        // Changing the unit skips whatever is being acted out.
        for key in [Key::Space, Key::U] {
            desk.press(key);
            assert!(
                desk.shows("Both may look") && !face_up(&desk) && !desk.shows("reveals"),
                "{pace:?}"
            );
        }
        desk.click("Play on");
        assert!(face_up(&desk) && desk.shows("Ann reveals Act."));
    }
}

/// Bob, who has one Hit Point left, is poisoned by Ann's token and dies in the End Phase.
fn poisoning() -> Scenario {
    let ann = unit("Ann", 5, 5).does(Whom::Enemy(inches(10)), Effect::Poison(1));
    table()
        .blue(ann)
        .orange(unit("Bob", 9, 5).wounded(2))
        .orange(unit("Cy", 25, 25))
}

#[test]
fn look_away_covers_nothing_of_the_round_that_has_just_ended() {
    for pace in [Pace::Normal, Pace::Instant] {
        let play = poisoning().deployed();
        let bob = play.id("Bob");
        let mut desk = seated(play, pace);
        // The whole round then plays itself, while Blue is still looking away.
        for label in ["I am Blue", "Done", "I am Orange", "Done"] {
            desk.click(label);
        }
        assert!(desk.shows("Both may look") && !desk.shows("is destroyed"));
        assert!(desk.shown().unwrap().piece(bob).unwrap().at.is_some());

        desk.click("Play on");
        assert!(
            desk.shows("Orange, look away") && desk.shows("Bob takes 1 damage and is destroyed.")
        );
        desk.point(desk::spot(spot(9, 5, 0)));
        assert!(
            desk.get::<TablePointer>().is_over_table,
            "the card lies over the table"
        );
        desk.click("I am Blue");
        assert!(matches!(desk.question().input, Input::Form(_)));
    }
}

#[test]
fn no_hand_is_left_on_show_when_both_may_look() {
    let mut desk = quick_battle("timeline");
    let mut hands_put_down = 0;
    while hands_put_down < 2 {
        let Some(question) = desk.prompt().question().cloned() else {
            desk.press(Key::Enter);
            continue;
        };
        let opens_the_hand = question.choices.iter().find(|choice| {
            let mut game = desk.game().fork();
            game.play(choice.command.clone(), Actor::Person).unwrap();
            game.question(LengthUnit::Inches)
                .is_some_and(|next| next.input == Input::Hand && next.choices.len() > 1)
        });
        if question.input == Input::Hand {
            desk.hurry(
                question
                    .choices
                    .iter()
                    .find(|choice| choice.command != Command::Pass)
                    .unwrap()
                    .command
                    .clone(),
            );
            assert!(desk.hand_over().is_some());
            assert!(
                desk.shown()
                    .unwrap()
                    .parts
                    .hands
                    .iter()
                    .flatten()
                    .all(|hand| hand.cards.is_empty())
            );
            hands_put_down += 1;
        } else {
            desk.hurry(
                opens_the_hand
                    .unwrap_or(&question.choices[question.suggested])
                    .command
                    .clone(),
            );
        }
        desk.wait();
    }
}
