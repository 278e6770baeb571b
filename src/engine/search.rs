//! The `hard` bot, for any rule set: it plays each candidate out over sampled secrets and dice.
//!
//! Every candidate meets the same secrets and the same dice, so luck largely cancels between them.
//! The weaker half drops out after each stage. The budget counts work and not time, so a seed gives
//! the same result on any machine.

use rayon::prelude::*;

use super::{Awaiting, Bot, Command, Playable, Player, SeededRng};
use crate::geometry::LengthUnit;

/// What one decision may spend, as [`Tactics::effort`] counts it.
const BUDGET: u64 = 24_000;
/// How many rivals of the quick answer go on after each stage.
const SURVIVORS: [usize; 3] = [6, 3, 0];
const FEWEST_SAMPLES: u64 = 4;
const MOST_SAMPLES: u64 = 96;
/// By how many standard errors a rival must be ahead in order to replace the quick answer.
const CAUTION: f64 = 0.6;
/// A line of play that is still going after this much work is judged as it stands.
const LONGEST_LINE: u64 = BUDGET / 16;

/// What the search needs of a rule set besides [`super::Bots::candidates`].
pub trait Tactics: Playable {
    /// The work after which a decision starts no more samples. The usual budget is shared out by the
    /// length of one line of play, so it is overrun when the other lines turn out longer.
    const MOST_WORK: u64 = u64::MAX;

    /// Fills in what [`super::Secrets::known_to`] took out, as the opponent might have chosen it.
    fn guess_secrets(&mut self, rng: &mut SeededRng);

    /// Whether play has gone far enough from `start` to be judged.
    fn is_settled(&self, start: &Self) -> bool;

    /// How an unfinished game stands for a player, from 0 for lost to 1 for won.
    fn prospects(&self, player: Player) -> f64;

    /// A number that is the same for the matching question in another line of play, so that both
    /// lines get the same luck there.
    fn occasion(&self) -> u32;

    /// Roughly how much work the `quick` bot has with the present question. A roll is 1.
    fn effort(&self) -> u64;
}

/// A candidate, and how much better than the quick answer it has done in each sample.
struct Rival {
    command: Command,
    gains: Vec<f64>,
}

impl Rival {
    fn new(command: Command) -> Self {
        Self {
            command,
            gains: Vec::new(),
        }
    }

    /// The mean gain, plus `errors` standard errors.
    fn gain(&self, errors: f64) -> f64 {
        let count = self.gains.len() as f64;
        let mean = self.gains.iter().sum::<f64>() / count;
        let squares: f64 = self.gains.iter().map(|gain| (gain - mean).powi(2)).sum();
        mean + errors * squares.sqrt() / count
    }
}

/// The result of playing one candidate out.
struct Playout {
    /// How the game then stands for the player, from 0 for lost to 1 for won.
    value: f64,
    /// The work that it took, as [`Tactics::effort`] counts it.
    work: u64,
}

/// Picks the best of the rule set's own candidates. `known` is the state as the player who is asked
/// knows it.
pub fn search<R: Tactics>(known: &R, rng: &mut SeededRng) -> Command {
    search_among(known, known.candidates(rng), rng)
}

/// Picks the best of these candidates. The first one stands unless another does better.
///
/// # Panics
/// If no decision is awaited, there is no candidate, or the rules refuse a candidate or an answer
/// of the `quick` bot. Each is a fault in the rule set's bot, which would otherwise only make the
/// search play badly.
pub fn search_among<R: Tactics>(
    known: &R,
    candidates: Vec<Command>,
    rng: &mut SeededRng,
) -> Command {
    let Awaiting::Decision(player) = known.awaiting() else {
        panic!("no decision is awaited")
    };
    let mut candidates = candidates.into_iter();
    let quick = candidates.next().expect("the search has a candidate");
    let mut rivals: Vec<Rival> = candidates.map(Rival::new).collect();
    if rivals.is_empty() {
        return quick;
    }

    let trial = play_out(known, &guess(known, 0), &quick, player, 0);
    let work_per_line = trial.work.max(1);
    let mut spent = trial.work;
    for (stage, survivors) in (1..).zip(SURVIVORS) {
        let commands: Vec<&Command> = [&quick]
            .into_iter()
            .chain(rivals.iter().map(|rival| &rival.command))
            .collect();
        let affordable = BUDGET / SURVIVORS.len() as u64 / work_per_line / commands.len() as u64;
        let seeds: Vec<u64> = (0..affordable.clamp(FEWEST_SAMPLES, MOST_SAMPLES))
            .map(|_| rng.seed())
            .collect();
        let sample = |&seed: &u64| -> Vec<Playout> {
            let world = guess(known, seed);
            commands
                .par_iter()
                .map(|command| play_out(known, &world, command, player, seed))
                .collect()
        };
        let allowed = R::MOST_WORK / SURVIVORS.len() as u64 * stage;
        let mut samples: Vec<Vec<Playout>> = Vec::new();
        for batch in seeds.chunks(FEWEST_SAMPLES as usize) {
            let limit = if samples.is_empty() {
                R::MOST_WORK
            } else {
                allowed
            };
            if spent > limit {
                break;
            }
            let played: Vec<Vec<Playout>> = batch.par_iter().map(sample).collect();
            spent += played.iter().flatten().map(|line| line.work).sum::<u64>();
            samples.extend(played);
        }
        if samples.is_empty() {
            // A blend that came too late has no samples to be judged by.
            rivals.retain(|rival| !rival.gains.is_empty());
            break;
        }
        for lines in samples {
            for (rival, line) in rivals.iter_mut().zip(&lines[1..]) {
                rival.gains.push(line.value - lines[0].value);
            }
        }

        if survivors > 0 {
            rivals.retain(|rival| rival.gain(1.0) > 0.0);
            rivals.sort_by(|a, b| b.gain(0.0).total_cmp(&a.gain(0.0)));
            rivals.truncate(survivors.min(rivals.len().div_ceil(2).max(2)));
            let blend = blend(&quick, &rivals).filter(|blend| known.check(blend).is_ok());
            rivals.extend(blend.map(Rival::new));
        }
        if rivals.is_empty() {
            break;
        }
    }

    let best = rivals
        .into_iter()
        .max_by(|a, b| a.gain(-CAUTION).total_cmp(&b.gain(-CAUTION)));
    best.filter(|best| best.gain(-CAUTION) > 0.0)
        .map_or(quick, |best| best.command)
}

/// Combines into one form every change that has done well by itself. Returns `None` if the question
/// is not a form, or if the result is a candidate already.
fn blend(quick: &Command, rivals: &[Rival]) -> Option<Command> {
    let Command::Fill(usual) = quick else {
        return None;
    };
    let mut rows = usual.clone();
    let promising = rivals.iter().filter(|rival| rival.gain(-CAUTION) > 0.0);
    // The best rival comes first, so going backwards gives it the last word.
    for rival in promising.rev() {
        let Command::Fill(rival_rows) = &rival.command else {
            continue;
        };
        for (row, rival_row) in rows.iter_mut().zip(rival_rows) {
            if !usual.contains(rival_row) {
                *row = *rival_row;
            }
        }
    }

    let blend = Command::Fill(rows);
    let is_new = blend != *quick && rivals.iter().all(|rival| rival.command != blend);
    is_new.then_some(blend)
}

/// One state that the game might really be in, with the opponent's secrets guessed from a seed.
fn guess<R: Tactics>(known: &R, seed: u64) -> R {
    let mut world = known.clone();
    world.guess_secrets(&mut SeededRng::for_bot(seed, 0));
    world
}

/// Gives a command, and then lets the `quick` bot play on for both sides until the position can be
/// judged.
fn play_out<R: Tactics>(
    start: &R,
    world: &R,
    command: &Command,
    player: Player,
    seed: u64,
) -> Playout {
    let mut state = world.clone();
    let mut command = command.clone();
    let mut work = 0;
    let mut met = Vec::new();
    loop {
        match state.check(&command) {
            Ok(plan) => state.apply(plan),
            Err(refusal) => {
                panic!(
                    "the search tried {command:?}, which was refused: {}",
                    refusal.explain(LengthUnit::Inches)
                )
            }
        };
        let occasion = state.occasion();
        // A question that comes again, such as a tied roll, needs other luck.
        let again = met.iter().filter(|&&earlier| earlier == occasion).count();
        met.push(occasion);
        let mut rng = SeededRng::for_roll(seed.wrapping_add(again as u64), occasion as usize);
        command = match state.awaiting() {
            Awaiting::Nothing { winner } => {
                let has_won = |winner| state.alliances().are_allied(winner, player);
                let value: f64 = winner.map_or(0.5, |winner| has_won(winner).into());
                return Playout { value, work };
            }
            _ if state.is_settled(start) || work > LONGEST_LINE => break,
            Awaiting::Roll(roll) => Command::Roll(roll.throw(&mut rng)),
            Awaiting::Decision(_) => state.advise(Bot::Quick, &mut rng),
        };
        work += state.effort();
    }
    Playout {
        value: state.prospects(player),
        work,
    }
}
