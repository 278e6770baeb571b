//! A battle that cannot be taken back says why, and stays as it is.

use sandtable::content::{Library, Source};
use sandtable::engine::{Actor, Bot, Game, ReplayError, Undo, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;

use crate::terminal::Terminal;

const SAVE: &str = include_str!("../fixtures/format-1/mid-battle.ron");

/// The save with a first roll that no die can show.
pub fn with_a_refused_command() -> String {
    SAVE.replacen("command: Roll([", "command: Roll([9", 1)
}

fn open(text: String) -> Box<dyn Game> {
    Rulebooks::open(&Library::default())
        .load(&Source::new("save", text))
        .unwrap()
}

#[test]
fn going_back_past_a_refused_command_names_it_and_changes_nothing() {
    let mut game = open(with_a_refused_command().replace("by: Bot", "by: Person"));
    let saved = game.save().unwrap();
    let refused = ReplayError::Refused {
        number: 1,
        why: "this roll is one face, from 1 to 6".into(),
    };
    assert_eq!(game.check_replay().as_ref(), Err(&refused));
    assert_eq!(game.rewound(5).err().as_ref(), Some(&refused));
    assert_eq!(game.branch(5, 1).err().as_ref(), Some(&refused));
    assert_eq!(
        (game.can_undo(), game.try_undo()),
        (Undo::PastLoadedPosition, Err(refused))
    );
    assert!(!game.can_redo() && game.save().unwrap() == saved);
}

#[test]
fn what_is_played_after_such_a_save_can_be_undone_and_redone() {
    let mut game = open(with_a_refused_command());
    let view = |game: &dyn Game| game.view(Viewer::Everyone, LengthUnit::Inches);
    let loaded = view(game.as_ref());
    game.play(game.advise(Bot::Quick).unwrap(), Actor::Person)
        .unwrap();
    let played = view(game.as_ref());
    assert!(game.try_undo() == Ok(true) && view(game.as_ref()) == loaded);
    assert!(game.redo() && view(game.as_ref()) == played);
}

#[test]
fn a_position_that_the_commands_do_not_lead_to_is_no_start_for_a_replay() {
    let game = open(SAVE.replacen("round: 2,", "round: 3,", 1));
    assert_eq!(game.rewound(0).err(), Some(ReplayError::OtherPosition));
}

#[test]
fn the_commands_say_which_command_is_refused() {
    let terminal = Terminal::new();
    terminal.write("edited.ron", with_a_refused_command());
    terminal.refuses("replay edited.ron", "command 1 of the battle is refused");
    let warnings = &terminal.json("check edited.ron")["files"][0]["warnings"];
    assert!(
        warnings
            .to_string()
            .contains("command 1 of the battle is refused"),
        "{warnings}"
    );
}
