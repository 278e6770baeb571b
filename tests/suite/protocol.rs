//! `play --json`, through the real program.

#[path = "../../examples/client.rs"]
#[expect(dead_code, reason = "its `main`")]
mod client;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::terminal::Terminal;

fn converse(arguments: &str, input: &[u8]) -> Vec<Value> {
    let terminal = Terminal::new();
    terminal.write("input", input);
    let mut program = terminal.program();
    program
        .args(["play", "--json"])
        .args(arguments.split_whitespace());
    let output = program
        .stdin(std::fs::File::open(terminal.path("input")).unwrap())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(0));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_example_client_plays_a_whole_battle() {
    let terminal = Terminal::new();
    let outcome = client::play(terminal.program()).unwrap();
    assert!(
        [json!(0), json!(1)].contains(&outcome["winner"]),
        "{outcome}"
    );
}

#[test]
fn a_bad_line_gets_an_error_and_the_same_question_again() {
    let long = format!("\"Pass\"{}", " ".repeat(1 << 20));
    let deep = "[".repeat(100_000);
    let bad: [(&[u8], &str); 9] = [
        (b"", "not a command"),
        (b"{", "not a command"),
        (b"\xFF\xFE", "not a command"),
        (deep.as_bytes(), "not a command"),
        (
            br#"{"Choose": {"piece": null, "option": 9}}"#,
            "does not answer",
        ),
        (br#"{"Roll": [6, 6]}"#, "does not answer"),
        (br#"{"Concede": "Two"}"#, "own side"),
        (br#"{"Decree": {"Remove": 7}}"#, "ruling"),
        (long.as_bytes(), "limit of 1 MB"),
    ];
    let input = [
        bad.map(|(line, _)| line).join(&b'\n'),
        b"\n{\"Concede\": \"One\"}\r\n".to_vec(),
    ]
    .concat();
    let mut said = converse("--bots human,quick --seed 1", &input);
    said[0]["events"] = json!([]);
    for (index, (_, words)) in bad.iter().enumerate() {
        assert!(
            said[2 * index + 1]["error"]
                .as_str()
                .unwrap()
                .contains(words),
            "{}",
            said[2 * index + 1]
        );
        assert_eq!(said[2 * index + 2], said[0]);
    }
    assert_eq!(
        (said.len(), &said[19]["outcome"]["winner"]),
        (20, &json!(1))
    );
}

#[test]
fn every_option_is_legal_and_no_token_of_the_other_player_is_told() {
    let terminal = Terminal::new();
    let mut program = terminal.program();
    program
        .args("play --json --seed 2 --option rounds=3".split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut program = program.spawn().unwrap();
    let mut answers = program.stdin.take().unwrap();
    let mut hidden = 0;
    for (turn, line) in BufReader::new(program.stdout.take().unwrap())
        .lines()
        .enumerate()
    {
        let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        assert_eq!(message["error"], Value::Null);
        let Some(options) = message["options"].as_array() else {
            continue;
        };
        for piece in message["view"]["pieces"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|piece| piece["player"] != message["player"])
        {
            // Only a unit in the middle of its own action has a token face up.
            assert!(
                piece["token"].is_null()
                    || message["form"].is_null() && piece["face_down"] == false
            );
            hidden += usize::from(piece["face_down"] == true);
        }
        writeln!(answers, "{}", options[turn % options.len()]).unwrap();
    }
    assert!(program.wait().unwrap().success() && hidden > 20);
}

#[test]
fn two_bots_need_no_input_and_the_end_of_input_is_no_error() {
    let said = converse("--bots quick,random --seed 1 --option rounds=2", b"");
    assert!(said.len() == 1 && said[0]["outcome"]["reason"].is_string());
    let said = converse("--seed 1", b"");
    assert!(said.len() == 1 && said[0]["options"].as_array().unwrap().len() == 2);
}
