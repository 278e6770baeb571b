//! Report a problem.

use std::collections::BTreeMap;
use std::io::Read;

use bevy::app::App;
use bevy::log::tracing::subscriber;
use bevy::log::tracing_subscriber::Registry;
use bevy::log::tracing_subscriber::layer::SubscriberExt;
use bevy::log::warn;
use bevy_egui::egui::Key;
use sandtable::app::notices::Notice;
use sandtable::app::report::ProgramLog;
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

#[test]
fn an_autosave_that_does_not_open_is_in_a_report_as_it_is() {
    const DAMAGED: &str = "Save(format: 2, nonsense";
    let mut desk = Desk::at_title();
    let autosave = desk.home().autosave();
    std::fs::create_dir_all(autosave.parent().unwrap()).unwrap();
    std::fs::write(autosave, DAMAGED).unwrap();
    desk.click("Rules and keys");
    desk.click("Report a problem");
    assert!(desk.shows("The battle's log is left out") && desk.has_button("Include the battle"));
    assert_eq!(saved(&mut desk)["battle.ron"], DAMAGED);
}

#[test]
fn the_warnings_of_the_network_are_not_kept_for_a_report() {
    let mut app = App::new();
    let logger = Registry::default().with(ProgramLog::layer(&mut app));
    subscriber::with_default(logger, || {
        warn!(target: "iroh::socket", "192.0.2.7 does not answer");
        warn!(target: "bevy_render::renderer", "This adapter is slow");
    });
    let lines = app.world().resource::<ProgramLog>().lines();
    assert_eq!(lines.len(), 1);
    assert!(lines[0].ends_with("This adapter is slow"));
}
