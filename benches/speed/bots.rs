//! How fast the bots play. How well they play is for `sandtable simulate`.

use std::sync::atomic::AtomicBool;

use sandtable::bot::Trial;
use sandtable::content::Kind;
use sandtable::engine::{Awaiting, BattleSpec, Bot, Command, Seat};
use sandtable::rules::Rulebooks;

use crate::{busy, median, report, spread, time};

pub fn run(rulebooks: &Rulebooks) {
    let spec = BattleSpec {
        seats: [Seat::Bot(Bot::Quick); 2].into(),
        ..BattleSpec::default()
    };
    let play = |spec: &BattleSpec, games: u64, threads: usize| {
        let trial = Trial::against_the_field(rulebooks.main(), spec).unwrap();
        time(|| {
            trial
                .run((games, threads), &AtomicBool::new(false), |_, _| Ok(()))
                .unwrap()
        })
    };
    // Each size of model finds its way about each map once.
    play(&spec, 560, 2);
    let turns: Vec<_> = (0..5)
        .map(|_| [1, 2].map(|threads| play(&spec, 280, threads)))
        .collect();
    let [one, two] = [0, 1]
        .map(|which| 280.0 / median(turns.iter().map(|turn| turn[which]).collect()).as_secs_f64());
    report(
        "quick against quick, one thread",
        format!("{one:.0} battles a second"),
    );
    report("two threads", format!("{:.2} times that", two / one));

    let mut decisions = Vec::new();
    let [maps, squads] =
        [Kind::Map, Kind::Squad].map(|kind| rulebooks.main().list(kind, Some(&spec)));
    for (seed, map) in maps.iter().filter(|map| map.is_usual_for(2)).enumerate() {
        let squads =
            [0, 3].map(|shift| Some(squads[(2 * seed + shift) % squads.len()].name.clone()));
        let spec = BattleSpec {
            map: Some(map.name.clone()),
            squads: squads.into(),
            seed: seed as u64,
            ..spec.clone()
        };
        let mut game = rulebooks.main().start(&spec).unwrap();
        game.deploy().unwrap();
        while !game.is_over() {
            let deciding = matches!(game.awaiting(), Awaiting::Decision(_));
            let spent = time(|| game.play_for(Bot::Hard).unwrap());
            if deciding {
                decisions.push(spent);
            }
        }
    }
    report(
        &format!("a decision of hard, {} of them", decisions.len()),
        spread(decisions),
    );
}

pub fn timeline(rulebooks: &Rulebooks) {
    report_processor_time(rulebooks, "timeline", &[], 180, |_| true);
}

pub fn fireteam(rulebooks: &Rulebooks) {
    report_processor_time(rulebooks, "fireteam", &[], 72, |command| {
        matches!(command, Command::Orders(_))
    });
}

pub fn outpost(rulebooks: &Rulebooks) {
    for movement in ["hex", "free"] {
        println!("  movement={movement}");
        report_processor_time(rulebooks, "outpost", &[("movement", movement)], 72, |_| {
            true
        });
    }
}

/// Times `games` battles of `quick` over every pairing. Then times the answers of `hard` that
/// `count`, in a battle on each map.
fn report_processor_time(
    rulebooks: &Rulebooks,
    rules: &str,
    options: &[(&str, &str)],
    games: u64,
    count: fn(&Command) -> bool,
) {
    let rulebook = rulebooks.named(Some(rules)).unwrap();
    let options = options
        .iter()
        .map(|&(key, value)| (key.into(), value.into()))
        .collect();
    let spec = BattleSpec {
        seats: [Seat::Bot(Bot::Quick); 2].into(),
        options,
        ..BattleSpec::default()
    };
    let trial = Trial::against_the_field(rulebook, &spec).unwrap();
    let spent = busy(|| {
        trial
            .run((games, 1), &AtomicBool::new(false), |_, _| Ok(()))
            .unwrap()
    });
    let rate = format!("{:.1} battles a second", games as f64 / spent.as_secs_f64());
    report("quick against quick, processor time", rate);

    let mut decisions = Vec::new();
    let [maps, squads] = [Kind::Map, Kind::Squad].map(|kind| rulebook.list(kind, Some(&spec)));
    for (seed, map) in maps.iter().filter(|map| map.is_usual_for(2)).enumerate() {
        let squads = [0, 1].map(|shift| Some(squads[(seed + shift) % squads.len()].name.clone()));
        let mut game = rulebook
            .start(&BattleSpec {
                map: Some(map.name.clone()),
                squads: squads.into(),
                seed: seed as u64,
                ..spec.clone()
            })
            .unwrap();
        while let Some(usual) = game.advise(Bot::Quick) {
            let counted = matches!(game.awaiting(), Awaiting::Decision(_)) && count(&usual);
            let spent = busy(|| game.play_for(Bot::Hard).unwrap());
            if counted {
                decisions.push(spent);
            }
        }
    }
    report(
        &format!("hard, processor time, {} decisions", decisions.len()),
        spread(decisions),
    );
}
