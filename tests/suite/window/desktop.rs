//! The desktop's habits: opening by a double click, recent files, keyboard layouts and small screens.

use std::path::{Path, PathBuf};

use bevy::math::Vec2;
use bevy_egui::egui::Key;
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::platform::Fit;
use sandtable::app::user::ChangeSettings;
use sandtable::content::{Settings, Shortcut, Source};

use super::desk::Desk;

fn copy_of_fixture(name: &str, folder: &Path) -> PathBuf {
    let copy = folder.join(name);
    std::fs::copy(Path::new("tests/fixtures/format-1").join(name), &copy).unwrap();
    copy
}

const FILES: [(&str, Screen); 3] = [
    ("mid-battle", Screen::Battle),
    ("map", Screen::Editor),
    ("dispute", Screen::Lab),
];

#[test]
fn a_file_opens_on_its_own_screen_and_is_then_among_the_recent_ones_while_it_exists() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::at_title();
    assert!(!desk.shows("RECENT FILES"));
    for (name, screen) in FILES {
        desk = desk.open_with(copy_of_fixture(&format!("{name}.ron"), folder.path()));
        assert_eq!(desk.screen(), screen);
    }

    let mut desk = desk.crash();
    let height = |name| desk.place_of(name).top();
    assert!(height("dispute") < height("map") && height("map") < height("mid-battle"));
    for (name, screen) in FILES {
        desk.click(name);
        assert_eq!(desk.screen(), screen);
        desk.send(GoTo(Screen::Title));
    }

    std::fs::remove_file(folder.path().join("map.ron")).unwrap();
    let desk = desk.crash();
    assert!(desk.has_button("dispute") && !desk.has_button("map"));
}

#[test]
fn a_backup_or_a_file_without_an_extension_opens_by_its_contents() {
    let folder = tempfile::tempdir().unwrap();
    for (name, screen) in FILES {
        for extension in ["ron.bak", ""] {
            let file = copy_of_fixture(&format!("{name}.ron"), folder.path());
            let renamed = file.with_extension(extension);
            std::fs::rename(file, &renamed).unwrap();
            assert_eq!(Desk::at_title().open_with(renamed).screen(), screen);
        }
    }
}

#[test]
fn a_file_that_cannot_be_opened_is_explained_on_the_title_screen() {
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("broken.ron");
    for text in [
        "Save(format: 2, nonsense",
        "Dispute(format: 1, nonsense",
        "a letter",
    ] {
        std::fs::write(&broken, text).unwrap();
        let desk = Desk::at_title().open_with(broken.clone());
        assert_eq!(desk.screen(), Screen::Title);
        assert!(
            desk.shows("broken.ron") && !desk.shows("RECENT FILES"),
            "{text}"
        );
    }
}

#[test]
fn on_azerty_the_camera_keys_go_by_place_and_the_others_by_letter() {
    let mut desk = Desk::in_battle(3, true);
    for (letter, place, meaning) in [
        (Key::Z, Key::W, Shortcut::Forward),
        (Key::Q, Key::A, Shortcut::Left),
        (Key::A, Key::Q, Shortcut::OrbitLeft),
        (Key::W, Key::Z, Shortcut::ZoomOut),
        (Key::Quote, Key::Num4, Shortcut::PeekFour),
        (Key::M, Key::Semicolon, Shortcut::Measure),
    ] {
        assert_eq!(desk.shortcuts_held_by(letter, place), [meaning]);
    }
}

#[test]
fn a_key_that_the_player_chose_goes_by_its_letter_wherever_it_lies() {
    let mut desk = Desk::in_battle(3, true);
    // As an AZERTY player had to set them when every key went by its letter.
    let stored = r#"Settings(format: 1, keys: {Forward: "Z", ZoomOut: "W"})"#;
    let settings = Settings::load(&Source::new("settings.ron", stored)).unwrap();
    desk.send(ChangeSettings(settings));
    assert_eq!(desk.shortcuts_held_by(Key::Z, Key::W), [Shortcut::Forward]);
    assert_eq!(desk.shortcuts_held_by(Key::W, Key::Z), [Shortcut::ZoomOut]);
}

#[test]
fn a_key_that_is_chosen_on_azerty_leaves_no_shortcut_without_one() {
    let mut desk = Desk::in_battle(3, true);
    let usual = desk.settings().clone();
    desk.send(ChangeSettings(
        usual.with(|it| it.bind(Shortcut::Forward, "W", "Z")),
    ));
    assert_eq!(desk.shortcuts_held_by(Key::W, Key::Z), [Shortcut::Forward]);
    assert_eq!(desk.shortcuts_held_by(Key::Z, Key::W), [Shortcut::ZoomOut]);

    desk.send(ChangeSettings(
        usual.with(|it| it.bind(Shortcut::Measure, "Z", "W")),
    ));
    assert_eq!(desk.shortcuts_held_by(Key::Z, Key::W), [Shortcut::Measure]);
    assert_eq!(
        desk.shortcuts_held_by(Key::M, Key::Semicolon),
        [Shortcut::Forward]
    );
}

#[test]
fn a_peek_ends_with_its_key_though_shift_has_changed_the_letter() {
    let mut desk = Desk::in_battle(3, true);
    for [down, up] in [
        [Key::Exclamationmark, Key::Num1],
        [Key::Num1, Key::Exclamationmark],
    ] {
        assert_eq!(
            desk.shortcuts_after(down, Key::Num1, true),
            [Shortcut::PeekOne]
        );
        assert_eq!(desk.shortcuts_after(up, Key::Num1, false), []);
    }
}

#[test]
fn the_first_window_fits_a_laptop_at_any_scale() {
    let wanted = Vec2::new(1280.0, 720.0);
    let pixels = Vec2::new(1920.0, 1080.0);
    let roomy = Fit::new(wanted, pixels);
    assert_eq!((roomy.size, roomy.fills_the_screen), (wanted, false));
    assert_eq!(roomy.smallest, Vec2::new(1024.0, 600.0));
    for scale in [1.5, 2.0] {
        let screen = pixels / scale;
        let fit = Fit::new(wanted, screen);
        assert!(fit.fills_the_screen && fit.size.cmple(screen).all());
        // Windows' title bar and task bar take 80 points between them.
        assert!(fit.smallest.x <= screen.x && fit.smallest.y <= screen.y - 80.0);
    }
}

#[test]
fn a_window_that_was_snapped_to_half_the_screen_is_not_maximised() {
    let screen = Vec2::new(2560.0, 1440.0);
    let half = Fit::new(Vec2::new(1280.0, 1400.0), screen);
    assert!(!half.fills_the_screen && half.size.x == 1280.0);
    assert!((1300.0..=1360.0).contains(&half.size.y));
    assert!(Fit::new(Vec2::new(2490.0, 1376.0), screen).fills_the_screen);
}

#[cfg(windows)]
#[test]
fn our_files_are_registered_without_taking_them_from_another_program() {
    use sandtable::app::platform::association::register_in;
    use windows_registry::CURRENT_USER;

    let name = format!(r"Software\Sandtable test {}", std::process::id());
    let classes = CURRENT_USER.create(&name).unwrap();
    let read = |key: &str| classes.open(key).unwrap().get_string("").unwrap();
    let program = Path::new(r"C:\My games\sandtable.exe");
    register_in(&classes, program).unwrap();
    let command = read(&format!(r"{}\shell\open\command", read(".ron")));
    assert_eq!(command, r#""C:\My games\sandtable.exe" "%1""#);

    classes
        .create(".ron")
        .unwrap()
        .set_string("", "Editor")
        .unwrap();
    register_in(&classes, program).unwrap();
    assert_eq!(read(".ron"), "Editor");
    CURRENT_USER.remove_tree(&name).unwrap();
}
