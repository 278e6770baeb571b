//! The keys in stored settings.

use sandtable::content::{Settings, Shortcut, Source};

#[test]
fn a_key_that_was_given_away_before_a_shortcut_had_it_does_only_one_thing() {
    let stored = r#"Settings(format: 1, keys: {Measure: "3"})"#;
    let settings = Settings::load(&Source::new("settings.ron", stored)).unwrap();
    assert_eq!(settings.key(Shortcut::Measure), "3");
    assert_eq!(settings.key(Shortcut::PeekThree), "M");
    assert_eq!(settings.key(Shortcut::PeekFour), "4");
}
