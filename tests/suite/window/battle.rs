//! Two people at one monitor.

use std::collections::BTreeMap;

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::battle::dice::latest_rolls;
use sandtable::app::battle::input::PlayerInput;
use sandtable::app::battle::undo::ConsentDialog;
use sandtable::engine::{Command, Input, Match, Player, Seat, TokenView};
use sandtable::geometry::{DVec3, Point};

use super::desk::{Desk, spot};

fn play_until(desk: &mut Desk, wanted: fn(&Input) -> bool) {
    while !desk
        .prompt()
        .question()
        .is_some_and(|question| wanted(&question.input))
    {
        desk.press(Key::Enter);
    }
}

fn at_first_move() -> (Desk, Point) {
    let mut desk = Desk::in_battle(3, true);
    play_until(&mut desk, |input| matches!(input, Input::Move { .. }));
    let from = desk
        .view()
        .piece(desk.question().subject.unwrap())
        .unwrap()
        .at
        .unwrap();
    (desk, from)
}

fn known_tokens(desk: &Desk, player: Player) -> usize {
    let own = desk
        .shown()
        .unwrap()
        .pieces
        .iter()
        .filter(|piece| piece.owner == Some(player));
    own.filter(|piece| matches!(piece.token, Some(TokenView::FaceUp(..))))
        .count()
}

#[test]
fn a_whole_battle_by_mouse_takes_at_most_35_clicks_a_round() {
    for seed in 1..=3 {
        let mut desk = Desk::in_battle(seed, false);
        let mut clicks = BTreeMap::new();
        assert_eq!(
            desk.view()
                .pieces
                .iter()
                .filter(|piece| piece.owner.is_some())
                .count(),
            12
        );
        while desk.view().status.outcome.is_none() {
            let round = desk.view().status.round;
            desk.answer_with_the_mouse();
            *clicks.entry(round).or_insert(0) += std::mem::take(&mut desk.clicks);
        }
        println!("seed {seed}, clicks by round: {clicks:?}");
        assert!(
            clicks.len() > 2 && clicks.values().all(|&clicks| clicks <= 35),
            "{clicks:?}"
        );
        assert!(desk.shows(" wins") && desk.game().replays());

        desk.click("Swap sides");
        assert_eq!(
            (
                desk.view().status.round,
                desk.view().status.squads[sandtable::engine::Player::One].as_str()
            ),
            (0, "Furnace Clutch")
        );
    }
}

#[test]
fn enter_alone_plays_from_the_title_to_the_end_and_an_arrow_picks_a_rematch() {
    let mut desk = Desk::at_title();
    desk.press(Key::Enter);
    assert_eq!(
        desk.view().status.round,
        1,
        "a quick battle is already deployed"
    );
    while desk.view().status.outcome.is_none() {
        desk.press(Key::Enter);
    }
    desk.press(Key::ArrowRight);
    desk.press(Key::Enter);
    assert_eq!(
        (desk.view().status.round, &desk.view().status.outcome),
        (1, &None)
    );
}

#[test]
fn the_new_battle_screen_starts_what_it_shows() {
    let mut desk = Desk::at_title();
    for label in ["New battle", "All Out War", "Quick bot", "Start the battle"] {
        desk.click(label);
    }
    assert_eq!(desk.view().map.terrain.size().y, 35.0);
    while desk.view().status.round < 2 {
        assert!(
            desk.hand_over().is_none(),
            "nobody need look away from a computer"
        );
        desk.press(Key::Enter);
    }
}

#[test]
fn a_double_click_cannot_skip_a_hand_over() {
    let mut desk = Desk::in_battle(3, true);
    desk.click("I am Blue");
    desk.tap("Done");
    for _ in 0..4 {
        desk.frame(0.05);
    }
    desk.tap("I am Orange");
    for _ in 0..4 {
        desk.frame(0.05);
    }
    assert!(desk.shows("Blue, look away") && !desk.shows("YOUR TOKENS"));
}

#[test]
fn tokens_are_face_down_for_both_but_to_peek() {
    let mut desk = Desk::in_battle(3, true);
    for label in ["I am Blue", "Done"] {
        desk.click(label);
    }
    assert_eq!(known_tokens(&desk, Player::One), 0);
    desk.click("I am Orange");
    desk.hold(Key::Num1, true);
    assert_eq!(
        known_tokens(&desk, Player::One),
        0,
        "Orange cannot peek while Blue looks away"
    );
    desk.hold(Key::Num1, false);
    for label in ["Done", "Play on"] {
        desk.click(label);
    }

    let revealed = Player::BOTH.map(|player| known_tokens(&desk, player));
    assert!(revealed[0] + revealed[1] <= 1);
    desk.hold(Key::Num2, true);
    assert_eq!(
        Player::BOTH.map(|player| known_tokens(&desk, player)),
        [revealed[0], 6]
    );
    desk.hold(Key::Num2, false);
    assert_eq!(
        Player::BOTH.map(|player| known_tokens(&desk, player)),
        revealed
    );
}

#[test]
fn a_click_ends_a_peek_though_its_key_is_still_down() {
    let (mut desk, _) = at_first_move();
    desk.confirm_every_move();
    let public = known_tokens(&desk, Player::Two);
    let played = desk.game().commands();
    desk.hold(Key::Num2, true);
    assert!(known_tokens(&desk, Player::Two) > public);

    desk.click_table(Point::inches(12.0, 17.0, 0.0));
    assert_eq!(desk.game().commands(), played);
    assert_eq!(known_tokens(&desk, Player::Two), public);
}

#[test]
fn peek_is_offered_only_while_a_player_has_a_secret() {
    assert!(!Desk::in_battle(3, false).has_button("Peek"));
    let (desk, _) = at_first_move();
    assert!(desk.has_button("Peek"));
}

#[test]
fn undoing_into_a_secret_goes_behind_a_hand_over() {
    let mut desk = Desk::in_battle(3, true);
    for label in ["I am Blue", "Done", "I am Orange", "Undo"] {
        desk.click(label);
    }
    assert!(desk.shows("Orange, look away") && desk.prompt().question().is_none());
    assert_eq!(
        Player::BOTH.map(|player| known_tokens(&desk, player)),
        [0, 0]
    );
}

#[test]
fn a_move_goes_through_its_waypoint_and_is_undone_only_with_consent() {
    let (mut desk, from) = at_first_move();
    desk.confirm_every_move();
    let mover = desk.question().subject.unwrap();
    let played = desk.game().commands();
    let ahead = DVec3::Y * (12.5 - from.vec().y).signum();
    let [out, back] = [1.0, 0.5].map(|inches| Point::near(from.vec() + ahead * inches));
    desk.click_with(Modifiers::SHIFT, spot(out));
    desk.click_table(back);
    assert!(desk.shows("1.5\"") && desk.game().commands() == played);
    desk.click("Move here");
    assert_eq!(desk.view().piece(mover).unwrap().at, Some(back));

    // The next unit's token has been turned over, or a roll made for the order.
    desk.press_with(Modifiers::COMMAND, Key::Z);
    desk.press(Key::Enter);
    assert_eq!(desk.view().piece(mover).unwrap().at, Some(back));
    desk.press_with(Modifiers::COMMAND, Key::Z);
    desk.click("We both agree");
    assert_eq!(desk.view().piece(mover).unwrap().at, Some(from));
    desk.click("Redo");
    assert_eq!(desk.view().piece(mover).unwrap().at, Some(back));
}

#[test]
fn an_undo_names_the_token_that_was_seen_and_the_log_keeps_it() {
    let play = crate::nebula::bot_failures::at_a_move();
    let mut desk = Desk::playing(Box::new(Match::new(play, [Seat::Human; 2], 1)));
    let before = desk.log().len();
    desk.send(PlayerInput::Answer(Command::Pass));
    let mut since = desk.log()[before..].iter();
    let revealed = since
        .find(|report| report.text.contains("Bob"))
        .unwrap()
        .text
        .clone();

    desk.press_with(Modifiers::COMMAND, Key::Z);
    let [ConsentDialog { seen }] = desk.all::<ConsentDialog>()[..] else {
        panic!("nobody is asked")
    };
    assert_eq!(seen, std::slice::from_ref(&revealed));
    desk.click("We both agree");
    let trace = format!("Taken back, after this was seen: {revealed}");
    assert!(desk.shows(&trace));

    // The line outlasts further play and a restart, and is there once.
    desk.send(PlayerInput::Answer(Command::Pass));
    let traces = |desk: &Desk| {
        desk.log()
            .iter()
            .filter(|report| report.text == trace)
            .count()
    };
    assert_eq!(traces(&desk), 1);
    let mut desk = desk.crash();
    desk.click("Continue");
    assert_eq!(traces(&desk), 1);
}

#[test]
fn the_unit_switch_rewords_the_prompt_and_is_remembered() {
    let (mut desk, _) = at_first_move();
    assert!(desk.question().prompt.ends_with('"'));
    desk.click("cm");
    assert!(
        desk.question().prompt.ends_with(" cm")
            && desk.log().iter().all(|line| !line.text.contains('"'))
    );
    assert_eq!(desk.crash().settings().unit.symbol(), "cm");
}

#[test]
fn real_dice_are_entered_face_by_face() {
    let mut desk = Desk::in_battle(3, true);
    for label in ["I am Blue", "Menu", "Settings", "Our own dice", "Close"] {
        desk.click(label);
    }
    play_until(&mut desk, |input| {
        matches!(input, Input::Roll { odds: Some(_), .. })
    });
    let Input::Roll { roll, .. } = desk.question().input else {
        unreachable!()
    };
    assert!(desk.shows("ODDS OF DAMAGE"));
    for _ in 0..roll.dice {
        desk.press(Key::Num1);
    }
    let (_, first_roll) = latest_rolls(desk.get(), desk.get())[0];
    assert_eq!(first_roll.faces, vec![(1, false); roll.dice.into()]);
}

#[test]
fn continue_and_load_bring_back_the_same_battle() {
    let (mut desk, _) = at_first_move();
    let before = desk.game().save().unwrap();
    desk.press_with(Modifiers::COMMAND, Key::S);
    desk.type_over("Tuesday: a/b");
    assert!(desk.home().saves().join("Tuesday- a-b.ron").exists());

    let mut desk = desk.crash();
    desk.click("Continue");
    assert!(desk.game().save().unwrap() == before);

    // Another battle moves the unfinished one to a name of its own.
    for label in ["Menu", "Title screen", "Quick battle"] {
        desk.click(label);
    }
    let mut desk = desk.crash();
    desk.click("Load");
    desk.click("Cistern Yard, round 1");
    desk.click("Load this battle");
    assert!(desk.game().save().unwrap() == before);
}
