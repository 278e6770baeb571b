//! Whole battles, and the commands, with cards that have art of their own.

use super::pointer;
use crate::import::models::binary_stl;
use crate::terminal::Terminal;

const BATTLE: &str = "simulate --games 1 --seed 2 --bots quick,quick --squads Posse,Posse \
                      --option rounds=3";

/// A user whose one card has a miniature, and names a picture that is not there.
fn posse() -> Terminal {
    let terminal = Terminal::new();
    terminal.write("home/units/art/pointer.stl", binary_stl("", &pointer()));
    terminal.write(
        "home/units/cards.ron",
        r#"Faction(format: 1, name: "Law", cards: [
            (name: "Sheriff", points: 40, base: 1, height: 1.25, initiative: 3, defense: 3,
                hit_points: 3, picture: "wanted.jpg",
                miniature: (file: "pointer.stl", paint: Bronze, turn: 30),
                tokens: [(name: "Move", does: [(effect: Move(8))])],
                attacks: [(name: "Rifle", range: 30, dice: 2)]),
        ])"#,
    );
    terminal.write(
        "home/units/squad.ron",
        r#"Squad(format: 1, name: "Posse", faction: "Law", units: [(card: "Sheriff", count: 2)])"#,
    );
    terminal
}

#[test]
fn a_save_holds_each_miniature_once_and_replays_without_the_art_folder() {
    let terminal = posse();
    terminal.json(&format!("{BATTLE} --option miniatures=on --save-dir saves"));
    std::fs::remove_dir_all(terminal.path("home")).unwrap();

    let save = terminal.path("saves").read_dir().unwrap().next().unwrap();
    let save = format!("saves/{}", save.unwrap().file_name().display());
    assert_eq!(terminal.read(&save).matches("vertex_count").count(), 1);
    assert_eq!(terminal.json(&format!("replay {save}"))["agrees"], true);
}

#[test]
fn a_missing_miniature_stops_only_a_battle_whose_sight_depends_on_it() {
    let terminal = posse();
    std::fs::remove_file(terminal.path("home/units/art/pointer.stl")).unwrap();
    terminal.json(BATTLE);
    terminal.refuses(
        &format!("{BATTLE} --option miniatures=on"),
        "Sheriff's miniature: “pointer.stl” is not in",
    );
}

#[test]
fn printing_says_which_picture_is_missing() {
    let said = posse().run("export Law --out law.pdf");
    assert_eq!(said.code, Some(0), "{}", said.err);
    assert!(
        said.err.contains("Sheriff goes without its picture") && said.err.contains("wanted.jpg")
    );
}
