//! The keys in stored settings.

use sandtable::content::{Home, Settings, Shortcut, Source};
use sandtable::engine::SeededRng;

#[test]
fn a_key_that_was_given_away_before_a_shortcut_had_it_does_only_one_thing() {
    let stored = r#"Settings(format: 1, keys: {Measure: "3"})"#;
    let settings = Settings::load(&Source::new("settings.ron", stored)).unwrap();
    assert_eq!(settings.key(Shortcut::Measure), "3");
    assert_eq!(settings.key(Shortcut::PeekThree), "M");
    assert_eq!(settings.key(Shortcut::PeekFour), "4");
}

/// For some layouts, each key whose letter is not the name of its place, as the letter and the place.
const AZERTY: [[&str; 2]; 7] = [
    ["A", "Q"],
    ["Q", "A"],
    ["Z", "W"],
    ["W", "Z"],
    ["M", "Semicolon"],
    ["Comma", "M"],
    ["Semicolon", "Comma"],
];
const QWERTZ: [[&str; 2]; 2] = [["Z", "Y"], ["Y", "Z"]];

#[test]
fn after_any_swaps_and_a_restart_each_shortcut_has_the_key_that_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    for moved in [&AZERTY[..], &QWERTZ, &[]] {
        let letters = Shortcut::all()
            .map(Shortcut::usual_key)
            .chain(["Y", "Semicolon"]);
        let with_place = |letter| {
            let key = moved.iter().find(|[own, _]| *own == letter);
            key.copied().unwrap_or([letter; 2])
        };
        let keyboard: Vec<[&str; 2]> = letters.map(with_place).collect();
        let meanings = |settings: &Settings| -> Vec<Option<Shortcut>> {
            let meaning = |&[letter, place]: &[&str; 2]| settings.shortcut_of(letter, place, Some);
            keyboard.iter().map(meaning).collect()
        };

        let mut settings = Settings::default();
        let mut expected = meanings(&settings);
        let shortcuts: Vec<Shortcut> = expected.iter().flatten().copied().collect();
        assert_eq!(shortcuts.len(), Shortcut::all().count());
        let mut rng = SeededRng::for_bot(1, 0);
        for _ in 0..300 {
            let shortcut = *rng.pick(&shortcuts).unwrap();
            let old = expected
                .iter()
                .position(|&it| it == Some(shortcut))
                .unwrap();
            let new = (rng.share() * keyboard.len() as f64) as usize;
            expected.swap(old, new);
            let [letter, place] = keyboard[new];
            settings.bind(shortcut, letter, place);
            settings.store(&home).unwrap();
            settings = Settings::open(&home).unwrap();
            assert_eq!(meanings(&settings), expected, "{shortcut:?} on {letter}");
        }
    }
}
