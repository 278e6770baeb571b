//! Lessons and tours in the window.

use bevy_egui::egui::Key;
use sandtable::app::battle::game::BeginBattle;
use sandtable::app::battle::input::PlayerInput;
use sandtable::app::battle::lesson::{OpenChapter, Teaching};
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::theme::glyph;
use sandtable::app::user::ChangeSettings;
use sandtable::content::{Learned, Pace};
use sandtable::engine::lesson::{Reply, Spot, Stage};
use sandtable::engine::{BattleSpec, Command, Player};
use sandtable::geometry::{DVec3, Point};

use super::desk::Desk;

fn teaching(desk: &Desk) -> &Teaching {
    desk.get()
}

fn place(desk: &Desk) -> (usize, usize) {
    let teaching = teaching(desk);
    (teaching.chapter_index(), teaching.step_index())
}

fn learned(desk: &Desk) -> Learned {
    Learned::open(desk.home()).unwrap()
}

fn learning(game: &str) -> Desk {
    let mut desk = Desk::at_title();
    let settings = desk.settings().with(|it| it.animation = Pace::Instant);
    desk.send(ChangeSettings(settings));
    desk.click("Learn to play");
    desk.click(game);
    desk.click("Begin");
    desk
}

/// Gives the wanted answer as its task says to: on the table, from the row of actions or by its
/// button. What is left to write on a form is written for the learner.
fn answer_by_mouse(desk: &mut Desk, reply: &Reply) {
    let played = desk.game().commands();
    let is_unanswered = |desk: &Desk| desk.game().commands() == played;
    if matches!(reply, Reply::Drop(_)) {
        desk.click(&format!("At an edge: Drop under 4\" {}", glyph::CARET_UP));
        desk.click("Drop");
    }
    if let Some(spot) = reply.spot() {
        let off_centre = DVec3::X * 0.5 * Spot::radius(desk.view());
        let at = Point::near(spot.on(desk.view()).unwrap().vec() + off_centre);
        desk.click_table(at);
        if is_unanswered(desk) {
            desk.click_table(at);
        }
        return;
    }
    if teaching(desk).step().begins_with.is_some() {
        return desk.click("Do it for me");
    }
    let command = reply.command(desk.game()).unwrap();
    let question = desk.question().clone();
    let choice = question.choices.iter().find(|it| it.command == command);
    match choice.and_then(|choice| choice.piece) {
        Some(piece) if desk.view().piece(piece).unwrap().at.is_some() => desk.click_piece(piece),
        _ => desk.press(Key::Enter),
    }
}

fn answer_by_key(desk: &mut Desk, _: &Reply) {
    if teaching(desk).step().begins_with.is_some() {
        desk.click("Do it for me");
    } else {
        desk.press(Key::Enter);
    }
}

fn finish_the_lesson(game: &str, answer: fn(&mut Desk, &Reply)) {
    let mut desk = learning(game);
    let chapters = teaching(&desk).lesson().chapters.len();
    loop {
        let before = (place(&desk), desk.game().commands());
        let title = teaching(&desk).step().title.clone();
        assert!(desk.shows(&title), "{title}");
        match teaching(&desk).stage() {
            Stage::Reading => desk.click("Next"),
            Stage::Asking(reply) => {
                let reply = reply.clone();
                answer(&mut desk, &reply);
                assert_ne!((place(&desk), desk.game().commands()), before, "{title}");
                assert_ne!(teaching(&desk).stage(), Stage::Detour, "{title}");
            }
            Stage::Done if teaching(&desk).chapter_index() + 1 == chapters => break,
            Stage::Done => desk.click("Next chapter"),
            stage => panic!("{title} rests at {stage:?}"),
        }
    }
    let course = learned(&desk).course(desk.game().rules());
    assert_eq!((course.done.len(), course.stopped), (chapters, None));
    assert!(!desk.home().autosave().exists());
    desk.click("All lessons");
    assert!(desk.has_button("Begin again"));
}

#[test]
fn nebulas_lesson_can_be_finished_with_the_mouse() {
    finish_the_lesson("Nebula", answer_by_mouse);
}

#[test]
fn timelines_lesson_can_be_finished_with_the_mouse() {
    finish_the_lesson("Timeline", answer_by_mouse);
}

#[test]
fn fireteams_lesson_can_be_finished_with_the_mouse() {
    finish_the_lesson("Fireteam", answer_by_mouse);
}

#[test]
fn outposts_lesson_can_be_finished_with_the_mouse() {
    finish_the_lesson("Outpost", answer_by_mouse);
}

#[test]
fn enter_gives_the_answer_that_a_lesson_asks_for() {
    for game in ["Nebula", "Timeline", "Fireteam", "Outpost"] {
        finish_the_lesson(game, answer_by_key);
    }
}

/// Goes through Nebula's first chapter until a model is to be placed, and returns where.
fn until_placing(desk: &mut Desk) -> Point {
    loop {
        if let Stage::Asking(Reply::Place(_, spot)) = teaching(desk).stage() {
            return spot.on(desk.view()).unwrap();
        }
        desk.press(Key::Enter);
    }
}

#[test]
fn another_answer_is_played_and_one_click_or_an_undo_leads_back() {
    let mut desk = learning("Nebula");
    let elsewhere = Point::near(until_placing(&mut desk).vec() + DVec3::X * 3.0);
    let step = place(&desk);
    let pieces = desk.view().pieces.clone();
    let ways_back: [fn(&mut Desk); 2] = [
        |desk| desk.click("Back to the step"),
        |desk| desk.send(PlayerInput::Undo),
    ];
    for go_back in ways_back {
        desk.click_table(elsewhere);
        assert!(desk.shows("Your own way"));
        let standing = |player| {
            let pieces = desk.view().pieces.iter();
            pieces
                .filter(|piece| piece.owner == Some(player) && piece.at.is_some())
                .count()
        };
        assert_eq!(Player::BOTH.map(standing), [1, 1], "the computer answers");

        go_back(&mut desk);
        assert_eq!(place(&desk), step);
        assert!(matches!(teaching(&desk).stage(), Stage::Asking(_)));
        assert_eq!(desk.view().pieces, pieces);
    }
}

#[test]
fn a_lesson_outlasts_a_battle_that_is_conceded() {
    let mut desk = learning("Nebula");
    until_placing(&mut desk);
    let step = place(&desk);
    desk.send(PlayerInput::Answer(Command::Concede(Player::One)));
    assert!(desk.shows("The battle is over"));
    desk.press(Key::Enter);
    assert_eq!(place(&desk), step);
    assert!(!desk.game().is_over());
}

#[test]
fn a_lesson_is_resumed_at_its_step_after_a_crash() {
    let mut desk = learning("Timeline");
    for _ in 0..4 {
        desk.press(Key::Enter);
    }
    let step = place(&desk);
    let pieces = desk.view().pieces.clone();
    assert_ne!(step, (0, 0));

    let mut desk = desk.crash();
    desk.click("Learn to play");
    desk.click("Resume");
    assert_eq!(desk.game().rules(), "timeline");
    assert_eq!((place(&desk), &desk.view().pieces), (step, &pieces));
    desk.click("Previous");
    assert_eq!(place(&desk), (0, step.1 - 1));
    desk.click("Chapters");
    desk.click("Leave the lesson");
    assert_eq!(desk.screen(), Screen::Title);
}

#[test]
fn a_lesson_leaves_the_autosave_of_a_real_battle_alone() {
    let mut desk = Desk::at_title();
    let game = desk.rulebooks().start(&BattleSpec::default()).unwrap();
    desk.send(BeginBattle::new(game));
    desk.send(GoTo(Screen::Title));
    let autosave = std::fs::read(desk.home().autosave()).unwrap();

    desk.send(OpenChapter {
        rules: "nebula",
        chapter: 0,
        step: usize::MAX,
    });
    desk.click("Next");
    desk.click("Play this battle on");
    assert!(desk.try_get::<Teaching>().is_none());
    let played = desk.game().commands();
    desk.press(Key::Enter);
    assert!(desk.game().commands() > played);
    desk.send(GoTo(Screen::Title));
    assert_eq!(std::fs::read(desk.home().autosave()).unwrap(), autosave);
}

#[test]
fn a_tour_shows_on_first_use_only_and_again_from_help() {
    for (button, first, offer) in [
        ("Map editor", "Add terrain", "Tour of the map editor"),
        ("Sight lab", "Set up the dispute", "Tour of the sight lab"),
    ] {
        let mut desk = Desk::at_title();
        desk.click(button);
        assert!(desk.shows(first));
        desk.click("Skip the tour");
        assert!(!desk.shows(first));

        let mut desk = desk.crash();
        desk.click(button);
        assert!(!desk.shows(first));
        desk.click("Help");
        desk.click(offer);
        assert!(desk.shows(first));
        while desk.has_button("Next") {
            desk.click("Next");
        }
        desk.click("End the tour");
        assert!(!desk.has_button("Previous"));

        desk.send(GoTo(Screen::Title));
        desk.click("Learn to play");
        desk.click(offer);
        assert!(desk.shows(first));
    }
}
