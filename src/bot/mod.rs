//! Running battles between bots.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::content::Problem;
use crate::engine::{Awaiting, BattleSpec, Bot, Game, Player, Refusal, Rulebook, Seat};
use crate::geometry::Unit;

/// A battle that is still going after this many rounds is unfinished.
pub const MOST_ROUNDS: u16 = 100;

/// The totals of some battles. Wins are in the order of the seats as given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub unfinished: u64,
    pub rounds: u64,
}

impl Tally {
    fn of(game: &dyn Game, swapped: bool) -> Self {
        let mut tally = Self { games: 1, rounds: game.round().min(MOST_ROUNDS).into(), ..Self::default() };
        match game.awaiting() {
            Awaiting::Nothing { winner: Some(winner) } => tally.wins[if swapped { winner.other() } else { winner }] = 1,
            Awaiting::Nothing { winner: None } => tally.draws = 1,
            _ => tally.unfinished = 1,
        }
        tally
    }

    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: Player::BOTH.map(|player| self.wins[player] + other.wins[player]),
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            rounds: self.rounds + other.rounds,
        }
    }
}

/// Lets each seat's bot play until the battle ends or has gone on too long.
pub fn play_out(game: &mut dyn Game) -> Result<(), Problem> {
    while !game.is_over() && game.round() <= MOST_ROUNDS {
        let bot = match game.awaiting() {
            Awaiting::Decision(player) if let Seat::Bot(bot) = game.seats()[player] => bot,
            _ => Bot::Quick,
        };
        let refused = |why: Refusal| Problem::new(format!("a bot's answer was refused: {}", why.explain(Unit::Inches)));
        game.play_for(bot).map_err(refused)?;
    }
    Ok(())
}

/// Plays battles on rayon's threads until `games` are done or `stop` is set, and shows each to
/// `finished` with its number. Each has its own seed, so the number of threads changes nothing.
pub fn simulate(
    book: &dyn Rulebook,
    spec: &BattleSpec,
    games: u64,
    stop: &AtomicBool,
    finished: impl Fn(u64, &dyn Game) -> Result<(), Problem> + Sync,
) -> Result<Tally, Problem> {
    // A bot always picks its seat's own zone, so changing seats changes sides of the table.
    let straight = book.complete(spec)?;
    let mut swapped = straight.clone();
    swapped.squads.reverse();
    swapped.seats.reverse();
    let openings = [book.start(&straight)?, book.start(&swapped)?];

    let battle = |number: u64| {
        /// Keeps the runs of neighbouring seeds from sharing battles.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let swapped = number % 2 == 1;
        let mut game = openings[usize::from(swapped)].rematch(spec.seed.wrapping_add(number.wrapping_mul(SPREAD)));
        play_out(game.as_mut())?;
        finished(number, game.as_ref())?;
        Ok(Tally::of(game.as_ref(), swapped))
    };
    let numbers = (0..games).into_par_iter().take_any_while(|_| !stop.load(Ordering::Relaxed));
    numbers.map(battle).try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
}
