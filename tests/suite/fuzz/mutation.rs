//! Changing good input at random, and keeping whatever makes a reader panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use sandtable::engine::SeededRng;

const NUMBERS: [&str; 20] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "99",
    "127",
    "128",
    "200",
    "255",
    "256",
    "9999",
    "65535",
    "4294967295",
    "1e308",
    "1e-9",
    "0.01",
    "NaN",
    "inf",
];

/// Mostly a change that leaves the text well formed, so that it gets past the parser.
fn mutate(bytes: &mut Vec<u8>, rng: &mut SeededRng) {
    let mut below = |count: usize| (rng.share() * count as f64) as usize;
    let run = |bytes: &[u8], near: usize, of: fn(&u8) -> bool| {
        let found = near + bytes[near..].iter().position(of).unwrap_or(0);
        let start = found
            - bytes[..found]
                .iter()
                .rev()
                .take_while(|byte| of(byte))
                .count();
        start..found + bytes[found..].iter().take_while(|byte| of(byte)).count()
    };
    let at = below(bytes.len());
    let other = below(bytes.len());
    let line = run(bytes, at, |&byte| byte != b'\n');
    let (range, new) = match below(16) {
        0..8 => (
            run(bytes, at, |byte| b"0123456789.".contains(byte)),
            NUMBERS[below(NUMBERS.len())].into(),
        ),
        8..11 => (
            run(bytes, at, u8::is_ascii_alphabetic),
            bytes[run(bytes, other, u8::is_ascii_alphabetic)].to_vec(),
        ),
        11 => (line, Vec::new()),
        12 => (
            line.clone(),
            [&bytes[line.clone()], b"\n", &bytes[line]].concat(),
        ),
        13 => (at..bytes.len().min(at + below(40)), Vec::new()),
        14 => (
            at..bytes.len().min(at + 4),
            [[255; 4], [0; 4], [0, 0, 192, 127], [255, 255, 127, 127]][below(4)].into(),
        ),
        _ => (at..bytes.len().min(at + 1), vec![below(256) as u8]),
    };
    bytes.splice(range, new);
}

/// `read` is given the index of the good input and what became of it, and says whether it took
/// that.
pub fn fuzz(
    name: &str,
    tries: usize,
    good: &[impl AsRef<[u8]>],
    mut read: impl FnMut(usize, &[u8]) -> bool,
) {
    let number = |key| {
        std::env::var(key)
            .ok()
            .map(|text| text.parse::<u64>().unwrap())
    };
    let seconds = number("SANDTABLE_FUZZ");
    let seed = number("SANDTABLE_SEED").unwrap_or(0);
    let start = Instant::now();
    let mut counts = [0; 2];
    let mut faults = Vec::new();
    let goes_on = |attempt: usize| match seconds {
        Some(seconds) => start.elapsed().as_secs() < seconds,
        None => attempt < tries,
    };
    for attempt in (0..).take_while(|&attempt| goes_on(attempt)) {
        let index = attempt % good.len();
        let mut rng = SeededRng::for_bot(seed, attempt);
        let mut bytes = good[index].as_ref().to_vec();
        for _ in 0..=attempt / good.len() % 3 {
            mutate(&mut bytes, &mut rng);
        }
        match catch_unwind(AssertUnwindSafe(|| read(index, &bytes))) {
            Ok(taken) => counts[usize::from(taken)] += 1,
            Err(_) if faults.len() >= 30 => break,
            Err(_) => {
                faults.push(
                    std::env::temp_dir().join(format!("sandtable-fuzz-{name}-{seed}-{attempt}")),
                );
                std::fs::write(&faults[faults.len() - 1], bytes).unwrap();
            }
        }
    }
    println!("{name}: {} refused, {} taken", counts[0], counts[1]);
    assert!(faults.is_empty(), "these inputs panic: {faults:?}");
    assert!(counts[0] > 0 && counts[1] > 0, "{name}: {counts:?}");
}
