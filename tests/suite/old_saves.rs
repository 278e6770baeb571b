//! What a release stored opens whole, can be watched from its start to its end, and is played on by
//! today's rules.

use std::path::{Path, PathBuf};

use sandtable::content::{Home, Kind, Library, Source};
use sandtable::engine::{Actor, Awaiting, Bot, Command, Game, PieceId, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::geometry::sight::Verdict;
use sandtable::import::Art;
use sandtable::rules::Rulebooks;
use serde_json::Value;

use crate::terminal::Terminal;

const UNIT: LengthUnit = LengthUnit::Inches;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

fn load(source: &Source) -> Box<dyn Game> {
    Rulebooks::open(&Library::default())
        .load(source)
        .unwrap_or_else(|problem| panic!("{problem}"))
}

fn open(name: &str) -> Box<dyn Game> {
    load(&Source::read(&fixture(name)).unwrap())
}

fn reloaded(game: &dyn Game) -> Box<dyn Game> {
    load(&Source::new("save", game.save().unwrap()))
}

/// Every value that was answered then is answered now. An object may have gained keys.
fn still_answers(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, value) in then {
                let now = now
                    .get(key)
                    .unwrap_or_else(|| panic!("{place} has lost `{key}`"));
                still_answers(now, value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                still_answers(now, then, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(now), Value::Number(then)) => {
            assert!(
                (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-6,
                "{place} is {now}, not {then}"
            );
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_answer_of_the_first_release_still_holds() {
    let folder = fixture("released/format-1");
    let lines = std::fs::read_to_string(folder.join("answers.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 14);
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args = case["args"].as_array().unwrap().iter();
        let args = args.map(|arg| {
            arg.as_str()
                .unwrap()
                .replace("{dir}", folder.to_str().unwrap())
        });
        let terminal = Terminal::new();
        let output = terminal
            .program()
            .args(args)
            .arg("--json")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}: {}",
            case["args"],
            String::from_utf8_lossy(&output.stderr)
        );
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        still_answers(&answer, &case["answer"], &case["args"].to_string());
    }
}

/// As the window does it: from the first moment, through the middle, to the stored position.
fn every_save_can_be_watched(folder: &str, expected: usize) {
    let mut saves = Library::of_folder(&fixture(folder)).sources;
    saves.retain(|source| source.kind() == Ok(Kind::Save));
    assert_eq!(saves.len(), expected);
    for source in saves {
        let game = load(&source);
        assert_eq!(game.check_replay(), Ok(()), "{}", source.file);
        let moments = game.moments();
        assert_eq!(
            (moments[0], moments[moments.len() - 1]),
            (0, game.commands()),
            "{}",
            source.file
        );
        let whole_log = game.reports(0, UNIT);
        for moment in [0, moments[moments.len() / 2]] {
            let earlier = game.rewound(moment).unwrap();
            assert!(
                earlier.commands() == moment && !earlier.is_over(),
                "{}",
                source.file
            );
            assert_eq!(
                earlier.reports(0, UNIT).len() + game.reports(moment, UNIT).len(),
                whole_log.len()
            );
        }
        let again = reloaded(game.as_ref());
        assert_eq!(again.moments(), moments, "{}", source.file);
        assert!(
            again.view(Viewer::Everyone, UNIT) == game.view(Viewer::Everyone, UNIT),
            "{}",
            source.file
        );
    }
}

#[test]
fn the_finished_battles_of_the_first_release_can_be_watched() {
    every_save_can_be_watched("released", 4);
}

#[test]
fn the_saves_of_format_2_can_be_watched() {
    every_save_can_be_watched("format-2", 2);
}

/// The four games' battles there were played on Windows.
#[test]
fn the_saves_of_the_fourth_revision_can_be_watched() {
    every_save_can_be_watched("revision-4", 5);
}

#[test]
fn a_file_of_each_kind_in_the_present_format_is_kept_and_opens() {
    let folder = fixture("revision-4");
    let sources = Library::of_folder(&folder).sources;
    let rulebooks = Rulebooks::open(&Library::built_in());
    for source in &sources {
        assert_eq!(rulebooks.check(source).errors, [], "{}", source.file);
    }
    for kind in Kind::ALL {
        let start = format!("{}(\n    format: {},", kind.word(), kind.format());
        assert!(
            sources.iter().any(|source| source.text.contains(&start)),
            "{start}"
        );
    }
    assert!(Art(&Home::at(folder)).casting("pawn.mini").is_ok());
}

#[test]
fn battles_that_broke_a_rule_which_is_now_corrected_can_be_watched() {
    every_save_can_be_watched("first-rules", BROKEN_RULES.len());
}

const BROKEN_RULES: [&str; 6] = [
    "tie-action",
    "tie-combat",
    "stuck-strikes",
    "jagged-push",
    "straggler",
    "short-move",
];

/// Relabelled as format 2, a file claims that its commands were played under the corrected rules.
#[test]
fn those_battles_could_not_be_played_under_the_corrected_rules() {
    for name in BROKEN_RULES {
        let text = std::fs::read_to_string(fixture(&format!("first-rules/{name}.ron"))).unwrap();
        let relabelled = load(&Source::new(
            name,
            text.replacen("format: 1", "format: 2", 1),
        ));
        assert!(!relabelled.replays(), "{name}");
    }
}

#[test]
fn a_save_is_written_in_format_2_and_a_newer_one_is_refused() {
    let text = open("format-1/mid-battle.ron").save().unwrap();
    assert!(text.starts_with("Save(\n    format: 2,"));
    let newer = Source::new(
        "newer.ron",
        text.replacen("format: 2", "format: 3, novelty: true", 1),
    );
    let problem = Rulebooks::open(&Library::default())
        .load(&newer)
        .err()
        .unwrap()
        .to_string();
    assert!(
        problem.contains("made by a newer Sandtable (format 3; this one reads up to 2)"),
        "{problem}"
    );
}

/// The save that is made of it can be watched from its start.
fn plays_on_and_stays_whole(game: &mut dyn Game, commands: usize) {
    for _ in 0..commands {
        if !game.is_over() {
            game.play_for(Bot::Quick).unwrap();
        }
    }
    let text = game.save().unwrap();
    let saved = load(&Source::new("save", text.as_str()));
    assert_eq!((saved.check_replay(), saved.moments()[0]), (Ok(()), 0));
    assert!(saved.save().unwrap() == text);
}

/// Format 1 listed Nebula's next step last.
fn with_the_agenda_reversed(save: &str) -> String {
    let (before, rest) = save.split_once("agenda: [\n").unwrap();
    let (steps, after) = rest.split_once("        ],\n").unwrap();
    let reversed: Vec<&str> = steps.lines().rev().collect();
    format!("{before}agenda: [\n{}\n],\n{after}", reversed.join("\n"))
}

/// The referee gave the Dredger 9 Hit Points, and ruled that it cannot see the first Skitter.
#[test]
fn a_referees_dials_and_rulings_on_sight_come_through_from_format_1() {
    let mut game = open("refereed-format-1.ron");
    assert_eq!(game.check_replay(), Ok(()));
    let view = game.view(Viewer::Everyone, UNIT);
    let [dredger, skitter] = [0, 9].map(|id| view.piece(PieceId(id)).unwrap());
    assert_eq!(dredger.hit_points, 9);
    assert_eq!(
        view.overruled
            .between(dredger.at.unwrap(), skitter.at.unwrap()),
        Some(Verdict::Blocked)
    );
    let log = game.reports(game.commands() - 2, UNIT);
    assert_eq!(log[0].text, "Ruling: Dredger's Hit Points is now 9.");
    assert!(game.save().unwrap().contains(r#"dial: "hit-points""#));
    plays_on_and_stays_whole(game.as_mut(), 12);
}

#[test]
fn a_fault_in_a_save_of_format_1_is_reported_at_its_own_line() {
    let text = std::fs::read_to_string(fixture("refereed-format-1.ron")).unwrap();
    let damaged = text.replace("rolled: None", "rolled: Never");
    let line = 1 + damaged
        .lines()
        .position(|line| line.contains("Never"))
        .unwrap();
    let problem = Rulebooks::open(&Library::default())
        .load(&Source::new("save", damaged))
        .err()
        .unwrap();
    assert!(
        problem.to_string().contains(&format!("line {line}:")),
        "{problem}"
    );
}

/// After 113 commands, Blue is asked whether unit 1, which is unhurt, or unit 2 goes before an
/// enemy with 1 damage.
#[test]
fn a_tie_that_was_open_when_the_battle_was_saved_is_settled_by_the_corrected_rule() {
    let at_the_tie = open("first-rules/tie-action.ron")
        .rewound(113)
        .unwrap()
        .save()
        .unwrap();
    assert!(at_the_tie.contains("among: [2]"));
    let as_first_stored = at_the_tie
        .replacen("format: 2", "format: 1", 1)
        .replace("revision: First,", "")
        .replace("among: [2]", "among: [1, 2]");
    let as_first_stored = with_the_agenda_reversed(&as_first_stored);
    let mut game = load(&Source::new("save", as_first_stored));
    let offered: Vec<Command> = game
        .question(UNIT)
        .unwrap()
        .choices
        .into_iter()
        .map(|choice| choice.command)
        .collect();
    assert_eq!(offered, [Command::piece(PieceId(2))]);
    assert!(
        game.play(Command::piece(PieceId(1)), Actor::Person)
            .is_err()
    );
    plays_on_and_stays_whole(game.as_mut(), 12);
}

/// After 103 commands a unit is being pushed away from units 6 and 7, and 7 is stuck.
#[test]
fn a_stuck_units_strike_that_was_due_when_the_battle_was_saved_is_not_made() {
    let whole = open("first-rules/stuck-strikes.ron");
    let mut game = reloaded(whole.rewound(103).unwrap().as_ref());
    game.play(Command::Roll(vec![1, 1]), Actor::Dice).unwrap();
    assert!(
        matches!(game.awaiting(), Awaiting::Decision(_)),
        "{}",
        game.question(UNIT).unwrap().prompt
    );
    plays_on_and_stays_whole(game.as_mut(), 12);
}

#[test]
fn an_old_fireteam_battle_is_played_on_and_stays_whole() {
    let whole = open("first-rules/straggler.ron");
    plays_on_and_stays_whole(whole.rewound(whole.commands() / 2).unwrap().as_mut(), 30);
}

#[test]
fn undo_goes_back_through_the_old_commands_and_redo_restores_them() {
    let text = std::fs::read_to_string(fixture("first-rules/tie-action.ron")).unwrap();
    let mut game = load(&Source::new("save", text.replace("by: Bot", "by: Person")));
    let whole = game.save().unwrap();
    while game.commands() > 110 {
        assert_eq!(game.try_undo(), Ok(true));
        assert_eq!(game.check_replay(), Ok(()));
    }
    while game.redo() {}
    assert!(game.save().unwrap() == whole);
}

#[test]
fn a_rematch_of_an_old_battle_is_played_wholly_by_the_corrected_rules() {
    let mut game = open("first-rules/tie-action.ron").rematch(1);
    plays_on_and_stays_whole(game.as_mut(), 30);
    let save = game.save().unwrap();
    assert_eq!(save.matches("revision").count(), game.commands());
    assert_eq!(save.matches("Fourth").count(), game.commands());
}
