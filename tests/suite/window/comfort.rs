//! Animation, the keyboard, the help and the settings.

use std::collections::HashSet;

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::battle::dice::EnteredFaces;
use sandtable::app::battle::tokens::TokenPicks;
use sandtable::app::table::{Overlay, TableArea};
use sandtable::app::tools::{Tool, ToolInHand};
use sandtable::app::user::ChangeSettings;
use sandtable::content::{DiceMode, Pace, Settings};
use sandtable::engine::{Awaiting, Command, Input, Player, TokenView, View, Viewer};
use sandtable::geometry::{DVec3, LengthUnit};

use super::desk::Desk;

fn table_matches_the_game(desk: &Desk) {
    let places = |view: &View| -> Vec<_> {
        view.pieces
            .iter()
            .map(|piece| (piece.id, piece.at, piece.damage))
            .collect()
    };
    let shown = desk.shown().unwrap();
    let real = desk.game().view(Viewer::Everyone, LengthUnit::Inches);
    assert_eq!((places(shown), &shown.smoke), (places(&real), &real.smoke));
    assert!(desk.get::<Overlay>().flash.is_none() && desk.get::<Overlay>().gesture.is_none());
    assert_eq!(desk.told().len(), desk.log().len());
}

#[test]
fn the_table_matches_the_game_after_skipped_animations_and_after_undo() {
    let mut desk = Desk::in_battle(3, true);
    let mut skipped = 0;
    let mut before = 0;
    while desk.view().status.round < 3 {
        let commands = desk.game().commands();
        let is_a_choice = matches!(desk.game().awaiting(), Awaiting::Decision(_));
        desk.strike(Key::Enter, 0.2);
        // Undo goes back to the last choice, and Enter may only have rolled or closed a hand-over.
        if is_a_choice && desk.game().commands() > commands {
            before = commands;
        }
        if !desk.is_acting_out() {
            desk.wait();
            continue;
        }
        skipped += 1;
        if skipped % 4 == 0 {
            desk.press_with(Modifiers::COMMAND, Key::Z);
            if desk.shows("Do you both agree?") {
                desk.click("We both agree");
            }
            assert_eq!(desk.game().commands(), before);
        } else {
            desk.strike(Key::Space, 0.0);
        }
        table_matches_the_game(&desk);
        desk.wait();
    }
    assert!(skipped > 15);
}

#[test]
fn mad_clicking_during_an_animation_commits_nothing() {
    let mut desk = Desk::in_battle(3, true);
    let attacking = |desk: &Desk| {
        desk.prompt()
            .question()
            .is_some_and(|question| question.prompt.starts_with("attack"))
    };
    while !attacking(&desk) {
        desk.press(Key::Enter);
    }
    desk.strike(Key::Enter, 0.0);
    let commands = desk.game().commands();
    let told = desk.told().len();
    assert!(
        desk.is_acting_out() && told < desk.log().len(),
        "the result is not told before the dice"
    );
    for _ in 0..12 {
        desk.strike(Key::Enter, 0.05);
        let next = desk
            .prompt()
            .question()
            .into_iter()
            .flat_map(|question| question.choices.first())
            .map(|choice| choice.command.clone());
        for command in next.collect::<Vec<_>>() {
            desk.hurry(command);
        }
    }
    assert_eq!(desk.game().commands(), commands);
    table_matches_the_game(&desk);
}

#[test]
fn tapping_enter_does_not_run_on_past_the_result() {
    let mut desk = Desk::in_battle(3, true);
    desk.hurry(Command::Concede(Player::One));
    for _ in 0..10 {
        desk.strike(Key::Enter, 0.6);
    }
    assert!(desk.view().status.outcome.is_some() && desk.shows("Rematch"));
    desk.wait();
    desk.press(Key::ArrowRight);
    desk.press(Key::Enter);
    assert!(desk.view().status.outcome.is_none());
}

#[test]
fn nothing_is_acted_out_until_both_may_look_and_a_double_press_answers_nothing() {
    let mut desk = Desk::in_battle(3, true);
    for _ in 0..2 {
        desk.strike(Key::Enter, 0.0);
    }
    assert_eq!(desk.question().player, Some(Player::One));
    desk.wait();
    for _ in 0..3 {
        desk.press(Key::Enter);
    }
    assert!(desk.shows("Both may look") && !desk.shows("reveals"));
    desk.strike(Key::Enter, 0.1);
    assert!(desk.is_acting_out());
}

#[test]
fn a_peek_ends_with_the_answer_and_a_typed_face_begins_none() {
    let face_up = |desk: &Desk| {
        let pieces = desk.shown().unwrap().pieces.iter();
        pieces
            .filter(|piece| matches!(piece.token, Some(TokenView::FaceUp(..))))
            .count()
    };
    let mut desk = Desk::in_battle(3, true);
    while !desk
        .prompt()
        .question()
        .is_some_and(|question| matches!(question.input, Input::Move { .. }))
    {
        desk.press(Key::Enter);
    }
    desk.hold(Key::Num1, true);
    assert!(face_up(&desk) >= 6);
    desk.strike(Key::Enter, 0.1);
    assert!(desk.is_acting_out() && face_up(&desk) == 1);
    desk.hold(Key::Num1, false);

    desk.send(ChangeSettings(
        Settings::default().with(|settings| settings.dice = DiceMode::Real),
    ));
    while !desk.question().prompt.starts_with("Roll off") {
        desk.press(Key::Enter);
    }
    desk.press(Key::Num5);
    desk.hold(Key::Num1, true);
    assert!(desk.get::<EnteredFaces>().is_empty() && face_up(&desk) <= 1);
}

#[test]
fn a_battle_goes_on_through_resizing_and_minimising_in_the_middle_of_animations() {
    let mut desk = Desk::in_battle(3, true);
    let mut sizes = [(1024.0, 600.0), (3840.0, 2160.0), (1.0, 1.0)]
        .into_iter()
        .cycle();
    while desk.view().status.round < 2 {
        desk.strike(Key::Enter, 0.1);
        if let Some((width, height)) = sizes.next() {
            desk.resize(width, height);
        }
        desk.resize(1280.0, 720.0);
        desk.wait();
        if desk.hand_over().is_none() {
            table_matches_the_game(&desk);
        }
        assert!(desk.get::<TableArea>().rect.width() > 600.0);
    }
}

#[test]
fn with_no_animation_nothing_is_acted_out() {
    let mut desk = Desk::in_battle(3, true);
    desk.send(ChangeSettings(
        Settings::default().with(|settings| settings.animation = Pace::Instant),
    ));
    while desk.view().status.round < 2 {
        desk.strike(Key::Enter, 0.0);
        assert!(!desk.is_acting_out());
        // The table is held back for as long as one player is looking away.
        if desk
            .hand_over()
            .is_none_or(|hand_over| hand_over.to != Viewer::Everyone)
        {
            table_matches_the_game(&desk);
        }
        desk.wait();
    }
}

#[test]
fn keys_alone_choose_units_places_tokens_and_moves() {
    let mut desk = Desk::in_battle(3, false);
    let until = |desk: &mut Desk, wanted: fn(&Input) -> bool| {
        while !desk
            .prompt()
            .question()
            .is_some_and(|question| wanted(&question.input))
        {
            desk.press(Key::Enter);
        }
    };
    let ghost = |desk: &Desk| desk.prompt().proposal().unwrap().preview.ghost.unwrap();
    until(&mut desk, |input| matches!(input, Input::Place { .. }));
    let (first, offered) = ghost(&desk);
    desk.press(Key::N);
    desk.press(Key::ArrowRight);
    desk.press_with(Modifiers::SHIFT, Key::ArrowRight);
    let (second, at) = ghost(&desk);
    desk.press(Key::Enter);
    assert!(second != first && desk.view().piece(second).unwrap().at == Some(at));
    assert!(
        (at.vec() - offered.vec()).abs_diff_eq(DVec3::X * 0.6, 1e-3),
        "{at:?} from {offered:?}"
    );

    until(&mut desk, |input| matches!(input, Input::Form(_)));
    let before = desk.get::<TokenPicks>().options().to_vec();
    for key in [Key::ArrowDown, Key::ArrowDown, Key::ArrowRight] {
        desk.press(key);
    }
    let changed: Vec<usize> = (0..before.len())
        .filter(|&row| desk.get::<TokenPicks>().options()[row] != before[row])
        .collect();
    assert_eq!(changed, [1]);

    until(&mut desk, |input| matches!(input, Input::Move { .. }));
    let (mover, offered) = ghost(&desk);
    let back = if desk.question().player == Some(Player::One) {
        Key::ArrowDown
    } else {
        Key::ArrowUp
    };
    for _ in 0..2 {
        desk.press(back);
    }
    let (_, at) = ghost(&desk);
    desk.press(Key::Enter);
    assert!(at != offered && desk.view().piece(mover).unwrap().at == Some(at));

    // Concede is the eighth entry of the menu, and the first player is the second answer there.
    desk.press(Key::Escape);
    for _ in 0..7 {
        desk.press(Key::ArrowDown);
    }
    for key in [Key::Enter, Key::ArrowRight, Key::Enter] {
        desk.press(key);
    }
    assert!(desk.shows("Orange wins"));
}

#[test]
fn esc_closes_an_open_list_and_nothing_else() {
    // A screen, a list on it, and an entry of that list.
    let lists = [
        ("New battle", "Squad 1", "Snare Line"),
        ("Squads and cards", "Rule set", "Fireteam"),
        ("Squads and cards", "Faction", "Mire Wardens"),
    ];
    for (screen, list, entry) in lists {
        let mut desk = Desk::at_title();
        desk.click(screen);
        desk.press_button(list);
        assert!(desk.shows(entry), "{list}");
        desk.press(Key::Escape);
        assert!(!desk.shows(entry) && !desk.shows("Quick battle"), "{list}");
        desk.press(Key::Escape);
        assert!(desk.shows("Quick battle"), "{list}");
    }

    let mut desk = Desk::in_battle(1, false);
    desk.press(Key::R);
    desk.press_button("Which dice");
    desk.press(Key::Escape);
    assert!(!desk.shows("D20"));
    assert_eq!(desk.get::<ToolInHand>().get(), Some(Tool::Referee));
}

#[test]
fn the_help_searches_the_whole_manual() {
    let mut desk = Desk::at_title();
    desk.press(Key::F1);
    assert!(desk.shows("How to win") && !desk.shows("waypoint"));
    desk.fill("Search the manual", "WAYPOINT shift");
    assert!(desk.shows("Shift + click adds a waypoint") && !desk.shows("How to win"));
    desk.fill("Search the manual", "sticky");
    assert!(desk.shows("Nebula: Mines") && !desk.shows("**"));
    desk.fill("Search the manual", "zzz");
    assert!(desk.shows("Nothing in the manual"));
}

#[test]
fn a_changed_key_works_and_is_remembered() {
    let mut desk = Desk::at_title();
    for label in ["Settings", "Fast", "Keys"] {
        desk.click(label);
    }
    desk.press_button("Measure");
    desk.press(Key::L);
    let mut desk = desk.crash();
    assert_eq!(desk.settings().animation, Pace::Fast);
    desk.click("Map editor");
    for (key, tool) in [(Key::L, Tool::Tape), (Key::M, Tool::Sight)] {
        desk.press(key);
        assert_eq!(desk.get::<ToolInHand>().get(), Some(tool));
    }
}

#[test]
fn damaged_settings_give_way_to_the_defaults_and_are_kept() {
    for damaged in [
        "Settings(format: 1, unit: Centi",
        "Settings(format: 1, interface_scale: 0)",
        "Settings(format: 1, window: (9, 9))",
    ] {
        let desk = Desk::at_title();
        let path = desk.home().settings();
        std::fs::write(&path, damaged).unwrap();
        let mut desk = desk.crash();
        assert!(*desk.settings() == Settings::default() && desk.shows("settings"));
        desk.send(ChangeSettings(
            Settings::default().with(|settings| settings.invert_zoom = true),
        ));
        let mut files = path.parent().unwrap().read_dir().unwrap().flatten();
        assert!(
            files
                .any(|file| std::fs::read_to_string(file.path()).is_ok_and(|text| text == damaged))
        );
    }
}

#[test]
fn every_shipped_card_has_a_silhouette_of_its_own() {
    let desk = Desk::at_title();
    let models = desk.rulebooks().main().miniatures();
    let shapes = models.iter().map(|model| model.figure.parts().unwrap());
    let shapes: HashSet<_> = shapes
        .map(|parts| {
            (
                parts.legs,
                parts.torso,
                parts.head,
                parts.right,
                parts.left,
                parts.pack,
            )
        })
        .collect();
    assert_eq!(shapes.len(), models.len());
}

#[test]
fn a_damaged_autosave_falls_back_and_one_that_cannot_be_written_loses_nothing() {
    let mut desk = Desk::in_battle(3, true);
    let before = desk.game().commands();
    while desk.game().commands() == before {
        desk.answer_with_the_mouse();
    }
    let path = desk.home().autosave();
    std::fs::write(&path, "Save(format: 1, ru").unwrap();
    let mut desk = desk.crash();
    assert!(desk.shows("The version before it is used"));
    desk.click("Continue");
    assert_eq!(desk.game().commands(), before);

    std::fs::remove_file(&path).unwrap();
    std::fs::create_dir(&path).unwrap();
    for _ in 0..2 {
        desk.answer_with_the_mouse();
    }
    assert!(desk.shows("could not be written") && desk.game().commands() > before);
}
