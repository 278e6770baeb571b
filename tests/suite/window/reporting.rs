//! Report a problem.

use std::collections::BTreeMap;
use std::io::Read;

use bevy_egui::egui::Key;
use sandtable::app::notices::Notice;
use sandtable::content::Source;

use super::desk::Desk;

/// Saves the report that is on show, and returns each file in it by its name.
fn saved(desk: &mut Desk) -> BTreeMap<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let last = format!("(latest: Some({:?}))", folder.path());
    std::fs::write(desk.home().last_folders(), last).unwrap();
    desk.click("Save the report");
    desk.press(Key::Enter);
    let file = std::fs::File::open(folder.path().join("Sandtable report.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut files = BTreeMap::new();
    for name in ["report.txt", "battle.ron"] {
        if let Ok(mut file) = archive.by_name(name) {
            file.read_to_string(files.entry(name.into()).or_default())
                .unwrap();
        }
    }
    assert_eq!(archive.len(), files.len());
    files
}

fn in_battle_with_the_report_open() -> Desk {
    let mut desk = Desk::in_battle(3, false);
    desk.press(Key::Enter);
    let home = std::env::home_dir().unwrap();
    desk.send(Notice::failure(format!(
        "{} is full",
        home.join("maps").display()
    )));
    desk.press(Key::Escape);
    desk.click("Report a problem");
    desk
}

#[test]
fn a_report_has_the_version_the_failures_and_the_battle_and_shows_all_but_the_save() {
    let mut desk = in_battle_with_the_report_open();
    let version = concat!("Sandtable ", env!("CARGO_PKG_VERSION"));
    let failure = format!("~{}maps is full", std::path::MAIN_SEPARATOR);
    assert!(desk.shows(version) && desk.shows(&failure) && desk.shows("every player's secrets"));
    assert!(!desk.shows("Save("));

    let files = saved(&mut desk);
    let last = desk
        .log()
        .iter()
        .rfind(|line| !line.text.is_empty())
        .unwrap();
    for words in [version, &failure, &last.text] {
        assert!(files["report.txt"].contains(words), "{words}");
    }
    let save = Source::new("battle.ron", files["battle.ron"].clone());
    let battle = desk.rulebooks().load(&save).unwrap();
    assert_eq!(battle.commands(), desk.game().commands());
}

#[test]
fn the_battle_can_be_left_out() {
    let mut desk = in_battle_with_the_report_open();
    desk.click("Include the battle");
    let files = saved(&mut desk);
    assert_eq!(files.keys().collect::<Vec<_>>(), ["report.txt"]);
    assert!(!files["report.txt"].contains("battle's log"));
}

#[test]
fn after_a_crash_a_report_has_the_crash_and_the_autosave() {
    let mut desk = Desk::in_battle(3, false);
    desk.press(Key::Enter);
    let commands = desk.game().commands();
    std::fs::write(desk.home().crash_report(), "It panicked at line 7").unwrap();
    let mut desk = desk.crash();
    desk.click("Rules and keys");
    desk.click("Report a problem");
    let files = saved(&mut desk);
    assert!(files["report.txt"].contains("It panicked at line 7"));
    let save = Source::new("battle.ron", files["battle.ron"].clone());
    assert_eq!(desk.rulebooks().load(&save).unwrap().commands(), commands);
}
