//! How fast the bots play. How well they play is for `sandtable simulate`.

use std::sync::atomic::AtomicBool;

use sandtable::bot::Trial;
use sandtable::content::Kind;
use sandtable::engine::{Awaiting, BattleSpec, Bot, Seat};
use sandtable::rules::Rulebooks;

use crate::{median, report, spread, time};

pub fn run(books: &Rulebooks) {
    let spec = BattleSpec { seats: [Seat::Bot(Bot::Quick); 2], ..BattleSpec::default() };
    let play = |spec: &BattleSpec, games: u64, threads: usize| {
        let trial = Trial::against_the_field(books.main(), spec).unwrap();
        time(|| trial.run((games, threads), &AtomicBool::new(false), |_, _| Ok(())).unwrap())
    };
    // Each size of model finds its way about each map once.
    play(&spec, 560, 2);
    let turns: Vec<_> = (0..5).map(|_| [1, 2].map(|threads| play(&spec, 280, threads))).collect();
    let [one, two] = [0, 1].map(|which| 280.0 / median(turns.iter().map(|turn| turn[which]).collect()).as_secs_f64());
    report("quick against quick, one thread", format!("{one:.0} battles a second"), "20");
    report("two threads", format!("{:.2} times that", two / one), "1.8");

    let mut decisions = Vec::new();
    let lists = [Kind::Map, Kind::Squad].map(|it| books.main().list(it, Some(&spec)));
    for (seed, map) in lists[0].iter().enumerate() {
        let squads = [0, 3].map(|shift| Some(lists[1][(2 * seed + shift) % lists[1].len()].name.clone()));
        let spec = BattleSpec { map: Some(map.name.clone()), squads, seed: seed as u64, ..spec.clone() };
        let mut game = books.main().start(&spec).unwrap();
        game.deploy().unwrap();
        while !game.is_over() {
            let deciding = matches!(game.awaiting(), Awaiting::Decision(_));
            decisions.extend(Some(time(|| game.play_for(Bot::Hard).unwrap())).filter(|_| deciding));
        }
    }
    report(&format!("a decision of hard, {} of them", decisions.len()), spread(decisions), "1s");
}
