//! A board is its writer's secret until each line comes up.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use sandtable::content::Library;
use sandtable::engine::{
    Actor, Awaiting, BattleSpec, Bot, Command, Game, GameAdvice, GameDisplay, GamePlay, GameUndo,
    Input, Match, Player, Rules, Seat, SeededRng, Undo, Viewer,
};
use sandtable::geometry::LengthUnit;
use sandtable::rules::fireteam::{Battle, Duty, GameLibrary, Step};
use serde_json::{Value, json};

use super::fight::*;
use crate::terminal::Terminal;

const UNIT: LengthUnit = LengthUnit::Centimeters;

fn game(battle: &Battle) -> Match<Battle> {
    Match::new(battle.clone(), [Seat::Human; 2], 1)
}

/// The same battle, had a player written the rest of the board otherwise.
fn otherwise(battle: &Battle, player: Player) -> Battle {
    let mut other = battle.clone();
    let side = &mut other.sides[player];
    for lines in [&mut side.lines, &mut side.written] {
        lines.reverse();
        for line in lines.iter_mut().filter(|line| line.unit.is_some()) {
            line.orders = vec![Duty::Move.at(2), HOLD];
        }
    }
    other
}

/// The question, with each answer's preview and reason, and each bot's advice.
fn asked(game: &dyn Game, bots: &[Bot]) -> String {
    let question = game.question(UNIT).unwrap();
    let commands = question.choices.iter().map(|choice| &choice.command);
    let previews: Vec<_> = commands
        .map(|command| (game.preview(command, UNIT), game.reason(command, UNIT)))
        .collect();
    let lines = if let Input::Orders(form) = &question.input {
        &form.suggested[..]
    } else {
        &[]
    };
    let mut rehearsal = game.rehearse();
    let ghosts: Vec<_> = lines
        .iter()
        .map(|line| rehearsal.as_mut().unwrap().carry_out(line))
        .collect();
    let advice: Vec<_> = bots.iter().map(|&bot| game.advise(bot)).collect();
    format!(
        "{:?}",
        (&question, previews, ghosts, advice, game.candidates())
    )
}

#[test]
fn nothing_that_is_shown_depends_on_a_line_that_is_still_secret() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let squads = ["Shadow Play", "Night Reavers"].map(|name| Some(name.into()));
    let mut battle = rulebook
        .battle(&BattleSpec {
            squads: squads.into(),
            ..BattleSpec::default()
        })
        .unwrap();
    let mut rng = SeededRng::for_bot(3, 0);
    let mut met = Vec::new();
    while battle.turn < 3 {
        let real = game(&battle);
        let writing = matches!(*battle.agenda.first().unwrap(), Step::Write(_));
        for keeper in Player::BOTH
            .into_iter()
            .filter(|&player| !battle.sides[player].lines.is_empty())
        {
            let other = game(&otherwise(&battle, keeper));
            for viewer in [Viewer::Everyone, Viewer::Player(keeper.other())] {
                assert!(real.view(viewer, UNIT) == other.view(viewer, UNIT));
            }
            // Outside the command phase the screen is shared, so this holds even of the asked
            // player's own lines.
            let bots: &[Bot] = if writing && battle.turn > 1 {
                &[Bot::Quick]
            } else {
                &[Bot::Quick, Bot::Hard]
            };
            assert!(
                asked(&real, bots) == asked(&other, bots),
                "{:?}",
                *battle.agenda.first().unwrap()
            );
            met.push(format!("{:?}", *battle.agenda.first().unwrap()));
        }
        let command = match battle.awaiting() {
            Awaiting::Roll(roll) => Command::Roll(roll.throw(&mut rng)),
            // Blanks first, so that a swap is offered.
            _ => match real.advise(Bot::Quick).unwrap() {
                Command::Orders(lines) => Command::Orders(
                    [true, false]
                        .iter()
                        .flat_map(|&blank| {
                            lines
                                .iter()
                                .filter(move |line| line.unit.is_none() == blank)
                        })
                        .cloned()
                        .collect(),
                ),
                command => command,
            },
        };
        battle.apply(battle.check(&command).unwrap());
    }
    for step in ["Write", "Choose", "Blank", "Begin", "Adjust", "Shoot"] {
        assert!(
            met.iter().any(|seen| seen.starts_with(step)),
            "no {step} was met"
        );
    }
}

#[test]
fn a_player_sees_their_own_lines_and_the_log_tells_none() {
    let mut game = game(&Table::of(&[rifles(1)], &[rifles(1)]).start(&[], &[]).battle);
    game.play(
        Command::Orders(vec![line((A, [Duty::Move.at(1), FIRE]))]),
        Actor::Person,
    )
    .unwrap();
    let orders = |viewer| game.view(viewer, UNIT).parts.teams[0].orders.clone();
    assert_eq!(
        orders(Viewer::Player(BLUE)).unwrap(),
        "Move to #1 Piece, then Fire"
    );
    assert_eq!(
        [Viewer::Everyone, Viewer::Player(ORANGE)].map(orders),
        [None, None]
    );
    assert_eq!(
        game.reports(0, UNIT)
            .iter()
            .map(|report| &report.text)
            .collect::<Vec<_>>(),
        ["Blue seals a command board."]
    );
    assert!(game.question(UNIT).unwrap().input.is_secret());
}

#[test]
fn undoing_a_choice_that_turned_up_a_blank_needs_consent() {
    let mut fight = Table::of(
        &[troopers(1, "plus: (command: 1)")],
        &[rifles(1), rifles(1)],
    )
    .start(&[], &[]);
    let board = fight.board(BLUE, &[]).into_iter().rev().collect();
    fight
        .play(Command::Orders(board))
        .play(Command::Orders(
            [X, Y].map(|unit| line((unit, [HOLD; 2]))).into(),
        ))
        .roll(&[10, 1]);
    let mut game = game(&fight.battle);
    game.play(Command::option(0), Actor::Person).unwrap();
    assert_eq!(
        (game.state().agenda.first().unwrap(), game.can_undo()),
        (&Step::Blank(BLUE), Undo::NeedsConsent)
    );
}

/// A board made from the form alone: each unit moves to the first scoring piece, and fires.
fn board_from(message: &Value) -> Value {
    let form = &message["board"];
    let view = &message["view"];
    let kind = |name: &str| {
        &form["kinds"]
            .as_array()
            .unwrap()
            .iter()
            .find(|entry| entry["name"] == name)
            .unwrap()["kind"]
    };
    let scores = |piece: &&Value| {
        piece["types"]
            .as_array()
            .unwrap()
            .contains(&json!("Scoring"))
    };
    let target = json!({ "Terrain": view["terrain"].as_array().unwrap().iter().find(scores).unwrap()["number"] });
    let orders = json!([{ "kind": kind("Move"), "target": target }, { "kind": kind("Fire") }]);
    let movers = form["open"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|open| open["kind"] == *kind("Move"));
    let blanks = (0..form["blanks"].as_u64().unwrap()).map(|_| json!({ "unit": null }));
    json!({ "Orders": movers.map(|open| json!({ "unit": open["unit"], "orders": orders })).chain(blanks).collect::<Value>() })
}

#[test]
fn a_program_can_play_from_the_protocol_and_is_told_no_line_of_the_other_player() {
    let terminal = Terminal::new();
    let mut program = terminal.program();
    program.args("play --json --seed 2 --squads shadow-play,village-watch".split(' '));
    let mut program = program
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = program.stdin.take().unwrap();
    let mut hidden = 0;
    let mut inputs = Vec::new();
    let mut refusals = 0;
    for (turn, line) in BufReader::new(program.stdout.take().unwrap())
        .lines()
        .enumerate()
    {
        let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        assert_eq!(message["error"], Value::Null);
        let Some(options) = message["options"].as_array() else {
            continue;
        };
        for team in message["view"]["teams"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|team| team["player"] != message["player"])
        {
            assert!(team["orders"].is_null() || team["progress"] == "acting");
            hidden += usize::from(team["progress"] == "waiting");
        }
        for offer in message["menu"].as_array().unwrap() {
            let own: Vec<usize> = serde_json::from_value(offer["options"].clone()).unwrap();
            assert!(
                own.is_empty() == offer["refusal"].is_string()
                    && own.iter().all(|&index| options[index] != "Pass")
            );
            refusals += usize::from(own.is_empty());
        }
        inputs.push(message["input"].as_str().unwrap().to_owned());
        let answer = match &inputs[inputs.len() - 1][..] {
            "board" => board_from(&message),
            "terrain" => json!({ "Choose": { "piece": null, "option": 2 } }),
            "place" => {
                json!({ "Place": options.iter().find_map(|option| option.get("Place")).unwrap() })
            }
            // Each unit changes its target at most once, so piece 2 is always a new one.
            _ if message["prompt"].as_str().unwrap().contains("Move to #2 ") => json!("Pass"),
            _ => options[turn % options.len()].clone(),
        };
        writeln!(answers, "{answer}").unwrap();
    }
    assert!(program.wait().unwrap().success() && hidden > 100 && refusals > 0);
    assert!(
        ["options", "place", "adjust", "board", "terrain"]
            .iter()
            .all(|input| inputs.iter().any(|seen| seen == input))
    );
}
