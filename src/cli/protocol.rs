//! `sandtable play --json`: a battle over standard input and output. `docs/protocol.md` has the
//! messages.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use serde_json::{Value, json};

use super::args::coordinates;
use super::failed_battle;
use crate::bot;
use crate::content::{Board, Cell, Home, Problem};
use crate::engine::{
    Actor, Awaiting, Bot, Command, Counter, Feature, Game, GameStatus, Input, Names, Offer,
    OrderForm, OrderKind, Outcome, PieceView, Player, Progress, Question, Report, Seat, Team, Term,
    TokenView, View, Viewer,
};
use crate::geometry::{Footprint, Hex, LengthUnit};

const LONGEST_LINE: usize = 1 << 20;
pub(super) const UNIT: LengthUnit = LengthUnit::Inches;

/// Why a conversation broke off.
#[derive(Debug, thiserror::Error)]
enum Interruption {
    #[error(transparent)]
    Line(#[from] io::Error),
    #[error(transparent)]
    Bot(#[from] Problem),
}

/// Returns when the battle or the input has ended. If a bot fails, the battle is saved in `home`.
pub fn converse(
    game: &mut dyn Game,
    home: &Home,
    input: impl BufRead,
    output: impl Write,
) -> Result<(), Problem> {
    match exchange(game, input, output) {
        Ok(()) => Ok(()),
        // A client that stops reading has left, like one that stops writing.
        Err(Interruption::Line(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(Interruption::Line(error)) => Err(Problem::new(error)),
        Err(Interruption::Bot(failure)) => Err(failed_battle::keep(home, game, &failure)),
    }
}

fn exchange(
    game: &mut dyn Game,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), Interruption> {
    let mut say = |message: &Value| writeln!(output, "{message}").and_then(|()| output.flush());
    // How many commands each player has been told of.
    let mut told = game.seats().map(|_| 0);
    loop {
        let (player, seat) = match game.awaiting() {
            Awaiting::Decision(player) => (player, game.seats()[player]),
            Awaiting::Roll(_) => (Player::One, Seat::Bot(Bot::Quick)),
            Awaiting::Nothing { .. } => break,
        };
        if let Seat::Bot(bot) = seat {
            bot::play_turn(game, bot)?;
            continue;
        }
        let (mut message, question) = question(game, player)?;
        message["events"] = events(game, told[player]);
        told[player] = game.commands();
        loop {
            say(&message)?;
            let Some(line) = read_line(&mut input)? else {
                return Ok(());
            };
            match line.and_then(|line| answer(game, player, &question, &line)) {
                Ok(()) => break,
                Err(cause) => say(&json!({ "error": cause }))?,
            }
            message["events"] = json!([]);
        }
    }

    let people = told
        .players()
        .filter(|&player| game.seats()[player] == Seat::Human);
    let first = people.map(|player| told[player]).min().unwrap_or(0);
    say(&ending(game, first))?;
    Ok(())
}

/// The open question, and its line without the events.
pub(super) fn question(game: &dyn Game, player: Player) -> Result<(Value, Question), Problem> {
    // The sensible option and the sample of others are the quick bot's.
    let asked = Problem::catch(|| {
        game.question(UNIT)
            .map(|question| (ask(game, player, &question), question))
    });
    let asked = asked.map_err(|panic| bot::failure(Bot::Quick, panic))?;
    asked.ok_or_else(|| Problem::new("there is no question"))
}

/// The last line, with the events from the command with the index `first` on.
pub(super) fn ending(game: &dyn Game, first: usize) -> Value {
    let table = game.view(Viewer::Everyone, UNIT);
    json!({ "outcome": outcome(&table.status), "view": view(&table), "events": events(game, first) })
}

pub(super) fn command(line: &[u8]) -> Result<Command, String> {
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    serde_json::from_slice(line).map_err(|error| format!("that is not a command: {error}"))
}

fn outcome(status: &GameStatus) -> Option<Value> {
    let Outcome { winner, reason } = status.outcome.as_ref()?;
    let mut outcome = json!({ "winner": winner.map(number), "reason": reason });
    if status.players.len() > 2 {
        let has_won = |&player: &Player| *winner == Some(status.alliances.captain(player));
        outcome["winners"] = status
            .players
            .players()
            .filter(has_won)
            .map(number)
            .collect();
    }
    Some(outcome)
}

/// Reads one line, or `None` at the end of the input. A line that is too long is skipped, and never
/// held whole.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, String>>> {
    let mut line = Vec::new();
    input
        .take(LONGEST_LINE as u64 + 1)
        .read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && line.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("the line is over the limit of 1 MB".into())));
    }
    Ok((!line.is_empty()).then_some(Ok(line)))
}

fn answer(
    game: &mut dyn Game,
    player: Player,
    question: &Question,
    line: &[u8],
) -> Result<(), String> {
    match command(line)? {
        Command::Concede(who) if who != player => {
            Err("only a player's own side can concede".into())
        }
        Command::Referee(_) if question.input != Input::Referee => {
            Err("a ruling is allowed only where a card is carried out by hand".into())
        }
        command => game
            .play(command, Actor::Person)
            .map_err(|refusal| refusal.explain(UNIT)),
    }
}

fn number(player: Player) -> u8 {
    player as u8
}

fn ask(game: &dyn Game, player: Player, question: &Question) -> Value {
    let mut options: Vec<(String, Command)> = question
        .choices
        .iter()
        .map(|choice| (choice.label.clone(), choice.command.clone()))
        .collect();
    options.rotate_left(question.suggested);
    for command in game.candidates() {
        if options.iter().all(|(_, listed)| *listed != command) {
            options.push((game.reason(&command, UNIT).unwrap_or_default(), command));
        }
    }
    let (labels, options): (Vec<String>, Vec<Command>) = options.into_iter().unzip();
    let mut message = json!({
        "player": number(player),
        "prompt": question.prompt,
        "subject": question.subject,
        "view": view(&game.view(Viewer::Player(player), UNIT)),
        "options": options,
        "labels": labels,
        "input": input(&question.input),
        "menu": question.menu.iter().map(|own| offer(question, own)).collect::<Value>(),
    });
    match &question.input {
        Input::Place { pieces } | Input::Adjust { pieces } => message["placing"] = json!(pieces),
        Input::Orders(form) => message["board"] = board(form),
        _ => {}
    }
    if let Input::Form(form) = &question.input {
        let rows = form.rows.iter().map(|row| {
            let open = (0..)
                .zip(&row.options)
                .filter(|(option, _)| !row.spent.contains(option));
            let open = open.map(
                |(option, (_, name, text))| json!({ "option": option, "name": name, "text": text }),
            );
            json!({ "piece": row.piece, "options": open.collect::<Value>() })
        });
        message["form"] = rows.collect();
    }
    message
}

/// What kind of answer is taken besides the options.
fn input(input: &Input) -> &'static str {
    match input {
        Input::ChoicesOnly | Input::Hand | Input::Roll { .. } => "options",
        Input::Place { .. } => "place",
        Input::Move { .. } => "move",
        Input::Adjust { .. } => "adjust",
        Input::Terrain => "terrain",
        Input::Referee => "referee",
        Input::Form(_) => "form",
        Input::Orders(_) => "board",
    }
}

fn offer(question: &Question, offer: &Offer) -> Value {
    // The options begin at the highlighted choice.
    let count = question.choices.len();
    let options: Vec<usize> = offer
        .choices
        .iter()
        .flatten()
        .map(|choice| (choice + count - question.suggested) % count)
        .collect();
    let refusal = offer.choices.as_ref().err();
    json!({ "name": offer.name, "cost": offer.cost, "text": offer.text, "options": options, "refusal": refusal })
}

fn board(form: &OrderForm) -> Value {
    let kind = |(kind, own): (usize, &OrderKind)| {
        let target = match own.names {
            Names::Nothing => None,
            Names::Terrain => Some("Terrain"),
            Names::Unit => Some("Unit"),
        };
        json!({ "kind": kind, "name": own.name, "class": own.class, "text": own.text, "target": target })
    };
    let open = form
        .open
        .iter()
        .map(|(unit, kind, units)| json!({ "unit": unit, "kind": kind, "units": units }));
    json!({
        "kinds": form.kinds.iter().enumerate().map(kind).collect::<Value>(),
        "open": open.collect::<Value>(),
        "blanks": form.suggested.iter().filter(|line| line.unit.is_none()).count(),
        "previous": form.previous,
    })
}

pub(super) fn events(game: &dyn Game, first: usize) -> Value {
    let event = |report: Report| {
        let dice = report
            .dice
            .map(|row| row.faces.iter().map(|&(face, _)| face).collect::<Vec<_>>());
        json!({ "text": report.text, "player": report.side.map(number), "dice": dice })
    };
    game.reports(first, UNIT)
        .into_iter()
        .filter(|report| !report.text.is_empty())
        .map(event)
        .collect()
}

pub(super) fn view(view: &View) -> Value {
    let smoke = view
        .smoke
        .iter()
        .map(|cloud| json!({ "at": coordinates(cloud.at, UNIT), "diameter": UNIT.number(cloud.diameter) }));
    let card = |card: &Term| json!({ "name": card.word, "text": card.meaning });
    let hex = |board: &Board, (hex, cell): (Hex, Cell)| {
        let at = coordinates(board.point(hex), UNIT);
        json!({ "name": hex.to_string(), "at": at, "level": cell.level, "ground": cell.footing.name() })
    };
    let zones = view.zones.iter().map(|zone| {
        let (low, high) = zone.corners;
        let [from, to] = [low, high].map(|corner| corner.to_array());
        json!({ "name": zone.name, "player": zone.owner.map(number), "from": from, "to": to })
    });
    let (standing, _) = &view.status.standing;
    let terrain: Value = view
        .parts
        .features
        .iter()
        .zip(view.map.terrain.footprints().iter())
        .enumerate()
        .map(|(index, (own, footprint))| feature(view, index, own, footprint))
        .collect();
    let hands = view.parts.hands.clone().unwrap_or_default();
    let hexes = view.map.board.as_ref().map(|board| {
        board
            .cells()
            .map(|cell| hex(board, cell))
            .collect::<Value>()
    });

    let mut json = json!({
        "map": view.map.file.name,
        "size": view.map.terrain.size().to_array(),
        "round": view.status.round,
        "phase": view.status.phase.and_then(|phase| view.status.phases.get(phase)).map(|phase| &phase.word),
        "standing": standing.word,
        "pieces": view.pieces.iter().map(piece).collect::<Value>(),
        "smoke": smoke.collect::<Value>(),
        "zones": zones.collect::<Value>(),
        "counters": view.status.counters.map(|own| amounts(own)),
        "hands": hands.map(|hand| hand.cards.iter().map(card).collect::<Value>()),
        "teams": view.parts.teams.iter().map(team).collect::<Value>(),
        "terrain": terrain,
        "timeline": view.parts.clock.as_ref().map(|clock| &clock.tokens),
        "hexes": hexes,
    });
    let status = &view.status;
    if status.players.len() > 2 {
        let captain = |player| number(status.alliances.captain(player));
        json["sides"] = status.players.players().map(captain).collect();
    }
    if let Some(mission) = &status.mission {
        let rules: Value = mission.rules.iter().map(card).collect();
        json["mission"] = json!({ "title": mission.title, "rules": rules });
    }
    json
}

fn words(terms: &[Term]) -> Vec<&str> {
    terms.iter().map(|term| term.word.as_str()).collect()
}

fn amounts(counters: &[Counter]) -> Vec<&str> {
    counters.iter().map(|counter| &counter.amount[..]).collect()
}

fn team(team: &Team) -> Value {
    let progress = match team.progress {
        Progress::Waiting => "waiting",
        Progress::Acting => "acting",
        Progress::Done => "done",
    };
    json!({
        "player": number(team.owner),
        "unit": team.letter,
        "letter": team.letter.to_string(),
        "name": team.name,
        "members": team.members,
        "counter": team.counter.as_ref().map(|term| &term.word),
        "effects": words(&team.effects),
        "progress": progress,
        "orders": team.orders,
    })
}

fn feature(view: &View, index: usize, feature: &Feature, footprint: &Footprint) -> Value {
    let outlines = footprint.parts().iter().map(|part| {
        part.corners()
            .map(|at| json!([at.x, at.y]))
            .collect::<Value>()
    });
    json!({
        "number": index + 1,
        "name": view.map.terrain.name(index),
        "types": words(&feature.rules),
        "holder": feature.colours.map(number),
        "at": footprint.heart.to_array(),
        "height": footprint.peak,
        "outlines": outlines.collect::<Value>(),
    })
}

fn piece(piece: &PieceView) -> Value {
    let stats = piece
        .sheet
        .stats
        .iter()
        .map(|(stat, value)| (stat.word.clone(), Value::from(value.text.as_str())));
    json!({
        "id": piece.id,
        "name": piece.name,
        "player": piece.owner.map(number),
        "at": piece.at.map(|at| coordinates(at, UNIT)),
        "base": UNIT.number(piece.body.shape().length()),
        "outline": piece.body.outline_as_json(),
        "facing": piece.facing,
        "height": UNIT.number(piece.body.height),
        "damage": piece.damage,
        "hit_points": piece.hit_points,
        "face_down": piece.token == Some(TokenView::FaceDown),
        "token": if let Some(TokenView::FaceUp(_, name)) = &piece.token { Some(name) } else { None },
        "effects": words(&piece.effects),
        "counters": piece.counters.map(|(kind, count)| json!({ "kind": kind, "count": count })),
        "stats": stats.collect::<serde_json::Map<_, _>>(),
    })
}
