//! `host --json` and `join --json`, as two real programs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use sandtable::content::Home;
use sandtable::engine::{Bot, SeededRng};
use sandtable::net::{Invitation, Joining, Request, Route, Wish, limits};
use sandtable::rules::Rulebooks;
use serde_json::{Value, json};

use super::link::BadLink;
use super::peer::{PATIENCE, Peer, deployed};
use crate::terminal::Terminal;

const HOST: usize = 0;
const GUEST: usize = 1;

/// A small battle of each game.
const BATTLES: [&str; 4] = [
    "--rules nebula --option rounds=3",
    "--rules timeline",
    "--rules fireteam --option points=250",
    "--rules outpost --option protocols=on --option rounds=4",
];

struct Program {
    child: Child,
    /// Tells its lines from those of a program that was killed before it.
    number: usize,
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A host and a guest, each with a folder of its own, and a client for both.
struct Pair {
    programs: [Option<Program>; 2],
    terminals: [Terminal; 2],
    /// The namespaces that the two run in, if any.
    namespaces: Option<[&'static str; 2]>,
    started: usize,
    sender: mpsc::Sender<(usize, usize, Value)>,
    lines: mpsc::Receiver<(usize, usize, Value)>,
    outcomes: [Option<Value>; 2],
}

impl Pair {
    fn new() -> Self {
        let (sender, lines) = mpsc::channel();
        Self {
            programs: [None, None],
            terminals: [Terminal::new(), Terminal::new()],
            namespaces: None,
            started: 0,
            sender,
            lines,
            outcomes: [None, None],
        }
    }

    /// Kills the program that was there, if any.
    fn start(&mut self, side: usize, arguments: &str) {
        self.programs[side] = None;
        let mut command = self.terminals[side].program();
        if let Some(namespaces) = self.namespaces {
            let program = command.get_program().to_owned();
            command = Command::new("ip");
            command
                .args(["netns", "exec", namespaces[side]])
                .arg(program);
            command.env("SANDTABLE_HOME", self.terminals[side].path("home"));
        }
        command.args(arguments.split_whitespace()).arg("--json");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        self.started += 1;
        let number = self.started;
        let sender = self.sender.clone();
        thread::spawn(move || {
            // The last line of a program that is killed may be cut short.
            let lines = output.lines().map_while(Result::ok);
            for line in lines.map_while(|line| serde_json::from_str(&line).ok()) {
                sender.send((side, number, line)).ok();
            }
        });
        self.programs[side] = Some(Program { child, number });
    }

    fn host(&mut self, arguments: &str) -> Invitation {
        self.start(HOST, &format!("host {arguments}"));
        let (_, line) = self.next();
        line["invitation"]
            .as_str()
            .expect("the first line")
            .parse()
            .unwrap()
    }

    fn next(&mut self) -> (usize, Value) {
        loop {
            let (side, number, line) = self.lines.recv_timeout(PATIENCE).unwrap();
            if self.programs[side].as_ref().unwrap().number == number {
                return (side, line);
            }
        }
    }

    fn say(&mut self, side: usize, line: &Value) {
        let input = self.programs[side].as_mut().unwrap().child.stdin.as_mut();
        writeln!(input.unwrap(), "{line}").unwrap();
    }

    /// Gives every question its first option, and calls `meddle` after each answer. Returns the
    /// host's autosave.
    fn play_out(&mut self, mut meddle: impl FnMut(&mut Self)) -> String {
        while self.outcomes.contains(&None) {
            let (side, line) = self.next();
            assert_eq!(line.get("error"), None);
            if let Some(outcome) = line.get("outcome") {
                self.outcomes[side] = Some(json!([outcome, line["view"]]));
            } else if line.get("invitation").is_none() {
                assert_eq!(line["player"], side);
                self.say(side, &line["options"][0]);
                meddle(self);
            }
        }
        assert_eq!(self.outcomes[HOST], self.outcomes[GUEST]);
        for program in self.programs.iter_mut().flatten() {
            assert!(program.child.wait().unwrap().success());
        }
        self.terminals[HOST].read("home/saves/autosave.ron")
    }
}

fn undisturbed(battle: &str) -> (String, Pair) {
    let mut pair = Pair::new();
    let invitation = pair.host(&format!("{battle} --bots human,remote --local"));
    pair.start(GUEST, &format!("join {invitation} --local"));
    (pair.play_out(|_| {}), pair)
}

fn plays_a_whole_battle(battle: &str) {
    let (_, pair) = undisturbed(&format!("{battle} --seed 1"));
    let replayed = pair.terminals[HOST].json("replay home/saves/autosave.ron");
    assert_eq!([&replayed["agrees"], &replayed["finished"]], [true; 2]);
}

#[test]
fn two_programs_play_a_whole_battle_of_timeline() {
    plays_a_whole_battle(BATTLES[1]);
}

#[test]
fn two_programs_play_a_whole_battle_of_nebula() {
    plays_a_whole_battle(BATTLES[0]);
}

#[test]
fn two_programs_play_a_whole_battle_of_fireteam() {
    plays_a_whole_battle(BATTLES[2]);
}

#[test]
fn two_programs_play_a_whole_battle_of_outpost() {
    plays_a_whole_battle(BATTLES[3]);
}

#[test]
fn a_client_plays_on_a_free_table_and_a_spectator_is_told_of_it() {
    let mut host = Peer::host(Rulebooks::blank_table((24.0, 24.0), 2, 1).unwrap());
    host.ask(Request::Begin);
    let mut pair = Pair::new();
    pair.start(GUEST, &format!("join {} --local", host.invitation()));
    assert_eq!(pair.next().1["input"], "referee");
    pair.say(GUEST, &json!({ "Decree": { "Note": "Hello." } }));
    assert_eq!(pair.next().1["events"].as_array().unwrap().len(), 1);

    pair.start(GUEST, &format!("join {} --local", host.invitation()));
    assert_eq!(pair.next().1["player"], 1);
    pair.start(HOST, &format!("join {} --local --watch", host.invitation()));
    let (_, seen) = pair.next();
    assert!(
        seen["events"][0]["text"]
            .as_str()
            .unwrap()
            .contains("Hello.")
    );
    assert_eq!(seen.get("options"), None);
}

#[test]
fn a_client_is_told_of_a_bad_line_and_is_asked_for_its_consent() {
    let mut host = Peer::host(deployed("nebula", 1));
    let mut pair = Pair::new();
    pair.start(GUEST, &format!("join {} --local", host.invitation()));
    host.until(|status| status.all_are_ready());
    host.ask(Request::Begin);
    let (_, question) = pair.next();
    for bad in [json!("Nonsense"), json!("Pass")] {
        pair.say(GUEST, &bad);
        assert!(pair.next().1["error"].is_string());
        assert_eq!(pair.next().1["prompt"], question["prompt"]);
    }

    let before = host.game().commands();
    host.answer();
    host.ask(Request::Undo);
    let (_, consent) = pair.next();
    assert_eq!(consent["prompt"], "Hana asks to take the last choice back.");
    pair.say(GUEST, &consent["options"][1]);
    host.wait_for(|host| host.game().commands() == before);
}

/// A battle in which the link is cut, or either program is killed, a moment after some answers.
fn disturbed(battle: &str, seed: u64, has_cuts: bool) -> (String, [u64; 3]) {
    let mut pair = Pair::new();
    let invitation = pair.host(&format!("{battle} --bots human,remote --local"));
    let link = has_cuts.then(|| BadLink::new(&invitation, Duration::ZERO, 0.0));
    let join = match &link {
        Some(link) => format!("join {} --local --bind ::1", link.invitation),
        None => format!("join {invitation} --local"),
    };
    pair.start(GUEST, &join);
    let mut rng = SeededRng::for_bot(seed, 0);
    let mut mishaps = [0; 3];
    let mut due: Vec<(usize, usize)> = (0..3)
        .map(|it| (1 + (rng.share() * 40.0) as usize, it))
        .collect();
    let mut answers = 0;
    let save = pair.play_out(|pair| {
        answers += 1;
        for (_, mishap) in due.extract_if(.., |&mut (after, _)| after == answers) {
            thread::sleep(Duration::from_secs_f64(rng.share() * 0.03));
            match (mishap, &link) {
                (0, _) => pair.start(HOST, "host home/saves/autosave.ron --local"),
                (1, _) => pair.start(GUEST, &join),
                (_, Some(link)) => link.cut_for(limits::SILENCE + Duration::from_secs(1)),
                (_, None) => continue,
            }
            mishaps[mishap] += 1;
        }
    });
    (save, mishaps)
}

/// `SANDTABLE_MISHAPS` says how many battles. With it, links are cut as well, which needs IPv6.
#[test]
fn a_battle_ends_the_same_though_either_side_is_killed() {
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|it| it.parse::<u64>().unwrap())
    };
    let wanted = number("SANDTABLE_MISHAPS");
    let first = number("SANDTABLE_SEED").unwrap_or(3);
    let next = AtomicU64::new(first);
    let run = || {
        loop {
            let seed = next.fetch_add(1, Ordering::Relaxed);
            if seed >= first + wanted.unwrap_or(1) {
                return;
            }
            let battle = format!("{} --seed {seed}", BATTLES[seed as usize % BATTLES.len()]);
            let (save, mishaps) = disturbed(&battle, seed, wanted.is_some());
            let expected = undisturbed(&battle).0;
            let mut lines = save.lines().zip(expected.lines());
            let first_difference = lines.find(|(found, expected)| found != expected);
            assert!(save == expected, "{battle}: {first_difference:#?}");
            assert!(mishaps.iter().sum::<u64>() > 0);
            println!("{battle}: the same after {mishaps:?} host kills, guest kills and cuts");
        }
    };
    // A battle spends much of its time waiting to notice that a connection has gone.
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(run);
        }
    });
}

#[test]
#[ignore = "takes a minute, and needs IPv6 on loopback"]
fn a_slow_and_lossy_link_answers_in_about_one_round_trip() {
    const ROUND_TRIP: Duration = Duration::from_millis(150);
    let mut host = Peer::host(deployed("nebula", 1));
    let link = BadLink::new(&host.invitation(), ROUND_TRIP / 2, 0.05);
    let folder = tempfile::tempdir().unwrap();
    let joining = Joining {
        invitation: link.invitation.clone(),
        route: Route {
            bind: "[::1]:0".parse().ok(),
            ..Route::loopback()
        },
        name: String::new(),
        wish: Wish::AnySeat,
        home: Home::at(folder.path()),
        seed: 0,
    };
    let mut guest = Peer::join_with(folder, joining);
    guest.until(|_| true);
    host.begin_with(&mut [&mut guest]);
    let mut times = Vec::new();
    while !host.game().is_over() {
        if host.status().ticket.is_some() {
            host.answer();
            continue;
        }
        let commands = host.game().commands();
        guest.wait_for(|guest| guest.game().commands() == commands);
        let command = guest.game().advise(Bot::Quick).unwrap();
        let request: Request = guest.answer_with(command);
        let sent = Instant::now();
        guest.ask(request);
        times.push(sent.elapsed());
        host.wait_for(|host| host.game().commands() >= guest.game().commands());
    }
    times.sort();
    let at = |share: usize| times[(times.len() - 1) * share / 100];
    println!(
        "{} answers: least, median, 90th and most {:?}",
        times.len(),
        [0, 50, 90, 100].map(at)
    );
    assert!(at(0) >= ROUND_TRIP && at(50) < 2 * ROUND_TRIP);
}

/// Starts a relay, which runs until the process ends, and returns its port.
fn start_relay(address: [u8; 4]) -> u16 {
    let (sender, port) = mpsc::channel();
    thread::spawn(move || {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().build().unwrap().block_on(async {
            let mut config = ServerConfig::default();
            config.relay = Some(RelayConfig::new((address, 0)));
            let server = Server::spawn(config).await.unwrap();
            sender.send(server.http_addr().unwrap().port()).unwrap();
            std::future::pending::<()>().await;
        });
    });
    port.recv().unwrap()
}

#[test]
fn a_guest_finds_the_host_through_the_groups_own_relay() {
    let relay = format!("http://127.0.0.1:{}/", start_relay([127, 0, 0, 1]));
    let mut pair = Pair::new();
    let battle = "--rules timeline --bots quick,remote";
    let mut invitation = pair.host(&format!("{battle} --relay {relay} --bind 127.0.0.1"));
    assert_eq!(invitation.relay, Some(relay));
    invitation.addresses.clear();
    pair.start(GUEST, &format!("join {invitation} --bind 127.0.0.1"));
    assert_eq!(pair.next().1["player"], 1);
}

#[test]
#[ignore = "needs the namespaces that tests/relay_only.sh makes"]
fn two_programs_that_reach_only_the_relay_play_a_whole_battle() {
    let relay = format!("http://10.9.0.1:{}", start_relay([10, 9, 0, 1]));
    let mut pair = Pair::new();
    pair.namespaces = Some(["host", "guest"]);
    let invitation = pair.host(&format!("{} --seed 1 --relay {relay}", BATTLES[1]));
    pair.start(GUEST, &format!("join {invitation}"));
    let save = pair.play_out(|_| {});
    assert!(save == undisturbed(&format!("{} --seed 1", BATTLES[1])).0);
}
