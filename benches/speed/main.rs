//! Every speed figure in `docs/performance.md`. A word after `--` picks the groups whose names hold
//! it.
//!
//! What is compared is timed in turns within one run, and reported as a ratio.

mod bots;
mod cards;
mod editor;
mod imports;
mod judgement;
#[path = "../../tests/suite/import/models.rs"]
mod models;
mod movement;
#[path = "../../tests/suite/sight/rays.rs"]
mod rays;
mod routes;
mod rules;
mod saves;
mod scale;
mod sight;

use std::hint::black_box;
use std::time::{Duration, Instant};

use sandtable::content::Library;
use sandtable::rules::Rulebooks;

fn main() {
    let wanted = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    let rulebooks = Rulebooks::open(&Library::built_in());
    for (name, group) in [
        ("movement", movement::run as fn(&Rulebooks)),
        ("sight", sight::run),
        ("rules", rules::run),
        ("editor", editor::run),
        ("imports", imports::run),
        ("cards", cards::run),
        ("saves", saves::run),
        ("bots", bots::run),
        ("timeline", bots::timeline),
        ("fireteam", bots::fireteam),
        ("outpost", bots::outpost),
        ("uses", judgement::uses),
        ("chances", judgement::chances),
        ("routes", routes::run),
        ("scale", scale::run),
    ] {
        if name.contains(&wanted) {
            println!("\n{name}");
            group(&rulebooks);
        }
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The processor time of all threads, to the nearest 10 ms, where Linux tells it. Elsewhere, the
/// time on the clock.
fn busy<T>(work: impl FnOnce() -> T) -> Duration {
    let ticks = || {
        let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
        stat.rsplit(')')
            .next()?
            .split_whitespace()
            .skip(11)
            .take(2)
            .map(|field| field.parse::<u64>().ok())
            .sum::<Option<u64>>()
    };
    let before = ticks();
    let elapsed = time(work);
    ticks().zip(before).map_or(elapsed, |(after, before)| {
        Duration::from_millis(10 * (after - before))
    })
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!(
        "median {:.2?}, 95th percentile {:.2?}, worst {:.2?}",
        at(50),
        at(95),
        at(100)
    )
}

fn report(measure: &str, result: impl std::fmt::Display) {
    println!("  {measure:<48} {result}");
}
