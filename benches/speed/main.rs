//! Every speed figure in `docs/performance.md`. A word after `--` picks the groups whose names hold it.
//!
//! What is compared is timed in turns within one run, and reported as a ratio.

mod bots;
mod cards;
mod editor;
#[path = "../../tests/suite/import/models.rs"]
mod models;
mod movement;
#[path = "../../tests/suite/sight/rays.rs"]
mod rays;
mod sight;

use std::hint::black_box;
use std::time::{Duration, Instant};

use sandtable::content::Library;
use sandtable::rules::Rulebooks;

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let books = Rulebooks::open(&Library::built_in());
    for (name, group) in [
        ("movement", movement::run as fn(&Rulebooks)),
        ("sight", sight::run),
        ("editor", editor::run),
        ("cards", cards::run),
        ("bots", bots::run),
    ] {
        if name.contains(&wanted) {
            println!("\n{name}");
            group(&books);
        }
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!("median {:.2?}, 95th percentile {:.2?}, worst {:.2?}", at(50), at(95), at(100))
}

fn report(measure: &str, result: impl std::fmt::Display, target: &str) {
    println!("  {measure:<48} {result}  [{target}]");
}
