//! The words of whole battles, as a newcomer meets them.

use sandtable::content::Library;
use sandtable::engine::{BattleSpec, Bot, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;

const UNIT: LengthUnit = LengthUnit::Inches;

/// Every prompt, offer, card and line of the log in the first rounds of a battle between bots.
fn all_words(rules: &str, rounds: u16) -> Vec<String> {
    let spec = BattleSpec {
        rules: Some(rules.into()),
        seed: 3,
        ..BattleSpec::default()
    };
    let mut game = Rulebooks::open(&Library::built_in()).start(&spec).unwrap();
    let mut words = Vec::new();
    while game.round() <= rounds
        && let Some(question) = game.question(UNIT)
    {
        words.push(question.prompt);
        words.extend(
            question
                .menu
                .into_iter()
                .flat_map(|offer| [offer.cost, offer.text]),
        );
        game.play_for(Bot::Quick).unwrap();
    }
    words.extend(game.reports(0, UNIT).into_iter().map(|report| report.text));
    let pieces = game.view(Viewer::Everyone, UNIT).pieces.into_iter();
    let terms = pieces
        .flat_map(|piece| piece.sheet.sections)
        .flat_map(|(_, terms)| terms);
    words.extend(terms.map(|term| term.meaning));
    words
}

#[track_caller]
fn assert_never_says(words: &[String], phrase: &str) {
    let found = words.iter().find(|line| line.contains(phrase));
    assert_eq!(found, None);
}

#[track_caller]
fn assert_rolls_say_what_they_need(words: &[String], purposes: &[&str]) {
    for purpose in purposes {
        let phrase = format!("+ to {purpose}");
        let is_such_a_roll = |line: &String| line.contains(&phrase) && line.contains("and rolls");
        assert!(words.iter().any(is_such_a_roll), "{purpose}");
    }
}

#[test]
fn nebula_and_timeline_say_what_each_roll_is_for() {
    let words = all_words("nebula", 3);
    assert_rolls_say_what_they_need(&words, &["save"]);
    assert_never_says(&words, "no saves");
    assert_rolls_say_what_they_need(&all_words("timeline", 1), &["hit"]);
}

#[test]
fn fireteam_keeps_points_for_what_a_platoon_costs_and_marks_each_piece_number() {
    let words = all_words("fireteam", 2);
    assert_rolls_say_what_they_need(&words, &["hit", "wound"]);
    assert_never_says(&words, " point");
    let scores: Vec<&String> = words
        .iter()
        .filter(|line| line.contains(" scores "))
        .collect();
    assert!(!scores.is_empty() && scores.iter().all(|line| line.contains("1 VP for #")));
}

#[test]
fn outpost_counts_time_in_turns() {
    let words = all_words("outpost", 3);
    assert_never_says(&words, "counter");
    assert!(words.iter().any(|line| line.contains("ready in 1 turn")));
}
