//! Reference answers for sight, paths and odds, computed apart from the program: sight by 200,000
//! rays against analytic solids, paths in closed form, and odds with the icepool library.

use clap::Parser;
use sandtable::cli::Cli;
use sandtable::content::Library;
use sandtable::rules::Rulebooks;
use serde_json::Value;

fn agrees(got: &Value, want: &Value) -> bool {
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
    let near =
        |got: &Value, value: &Value| (number(got) - number(value)).abs() <= number(&want["within"]);
    match (got, &want["value"]) {
        _ if !want.is_object() => got == want,
        (_, Value::Null) => (number(&want["min"])..=number(&want["max"])).contains(&number(got)),
        (Value::Array(got), Value::Array(values)) => {
            got.len() == values.len() && got.iter().zip(values).all(|(got, value)| near(got, value))
        }
        (_, value) => near(got, value),
    }
}

fn run_cases(file: &str, count: usize) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::built_in();
    let rulebooks = Rulebooks::open(&library);
    let map = folder.path().join("case.ron");
    let lines = std::fs::read_to_string(format!("tests/cases/{file}.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), count);
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        std::fs::write(&map, case["map"].as_str().unwrap_or_default()).unwrap();
        let args = case["args"].as_array().unwrap().iter();
        let args = args.map(|arg| {
            arg.as_str()
                .unwrap()
                .replace("{map}", map.to_str().unwrap())
        });
        let cli = Cli::parse_from(["sandtable".to_owned()].into_iter().chain(args));
        let answer = cli.task(&library, &rulebooks).unwrap().answer.unwrap();
        for (key, want) in case["expect"].as_object().unwrap() {
            assert!(
                agrees(&answer.json[key], want),
                "{}: {key} is {}, not {want}",
                case["name"],
                answer.json[key]
            );
        }
    }
}

#[test]
fn sight_cases_agree() {
    run_cases("sight", 27);
}

#[test]
fn sight_rule_cases_agree() {
    run_cases("sight-rules", 82);
}

#[test]
fn path_cases_agree() {
    run_cases("path", 20);
}

#[test]
fn odds_cases_agree() {
    run_cases("odds", 4);
}
