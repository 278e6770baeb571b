//! What the bots make of each game: which rules they use, and how true their chances to win are.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use sandtable::bot::Trial;
use sandtable::content::Problem;
use sandtable::engine::{BattleSpec, Bot, Game, Player, Rulebook, Seat, Uses};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;

use crate::report;

/// The options of one run against the field, and how many battles it has.
type Run = (&'static [(&'static str, &'static str)], u64);

/// For each game, runs that between them put every rule on offer.
const RUNS: [(&str, &[Run]); 4] = [
    (
        "nebula",
        &[(&[("turrets", "on")], 800), (&[("size", "war")], 120)],
    ),
    ("timeline", &[(&[], 360)]),
    ("fireteam", &[(&[], 144), (&[("points", "250")], 144)]),
    (
        "outpost",
        &[
            (&[("mission", "annihilation")], 576),
            (&[("mission", "annihilation"), ("protocols", "on")], 144),
            (&[("mission", "territory"), ("protocols", "on")], 144),
            (&[("mission", "harvest"), ("protocols", "on")], 144),
        ],
    ),
];

fn play(
    rulebook: &dyn Rulebook,
    (options, games): Run,
    finished: impl Fn(u64, &dyn Game) -> Result<(), Problem> + Sync,
) -> Trial {
    let options = options
        .iter()
        .map(|&(key, value)| (key.into(), value.into()));
    let spec = BattleSpec {
        seats: [Seat::Bot(Bot::Quick); 2].into(),
        options: options.collect(),
        ..BattleSpec::default()
    };
    let trial = Trial::against_the_field(rulebook, &spec).unwrap();
    trial
        .run((games, 0), &AtomicBool::new(false), finished)
        .unwrap();
    trial
}

pub fn uses(rulebooks: &Rulebooks) {
    for (rules, runs) in RUNS {
        let rulebook = rulebooks.named(Some(rules)).unwrap();
        let mut uses = Uses::default();
        for &run in runs {
            uses.add(play(rulebook, run, |_, _| Ok(())).tally().uses);
        }
        for (rule, times) in uses.iter() {
            report(&format!("{rules}, {rule}"), times.to_string());
        }
        let unused = uses.unused().count();
        let all = uses.iter().count();
        report(
            &format!("{rules}, never used"),
            format!("{unused} of {all}"),
        );
    }
}

/// Sorts the steps of many battles by the favourite's chance, and counts how often the favourite won.
pub fn chances(rulebooks: &Rulebooks) {
    const BATTLES: u64 = 48;
    for rulebook in rulebooks.all() {
        // The favourite's chance at each step, and what became of it.
        let steps = Mutex::new(Vec::new());
        play(rulebook, (&[], BATTLES), |_, game| {
            let swings = game.fortunes(LengthUnit::Inches)?.swings;
            let end = &swings[swings.len() - 1].after;
            for swing in &swings {
                let favourite = Player::BOTH[usize::from(swing.before[Player::One] < 0.5)];
                let step = (swing.before[favourite], end[favourite]);
                steps.lock().unwrap().push(step);
            }
            Ok(())
        });
        let steps = steps.into_inner().unwrap();
        for band in [0.5..0.65, 0.65..0.85, 0.85..1.01] {
            let (said, won): (Vec<f64>, Vec<f64>) = steps
                .iter()
                .filter(|(said, _)| band.contains(said))
                .copied()
                .unzip();
            let mean = |values: &[f64]| 100.0 * values.iter().sum::<f64>() / values.len() as f64;
            report(
                &format!("{}, {} steps", rulebook.name(), said.len()),
                format!("said {:.0}%, won {:.0}%", mean(&said), mean(&won)),
            );
        }
    }
}
