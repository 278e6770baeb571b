//! The battles that a simulation goes through, and playing them on several threads.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Mutex;
use std::sync::PoisonError;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::entrants::{Entrants, enter};
use super::field::{Fixture, fixtures};
use super::worth::{Absence, absences};
use super::{Record, Tally, play_turn};
use crate::content::Problem;
use crate::engine::{
    Awaiting, BattleSpec, Bot, Game, PerPlayer, Player, Rulebook, Seat, View, Viewer, counted,
};
use crate::geometry::LengthUnit;

/// A battle that is still going after this many rounds is unfinished.
pub const MOST_ROUNDS: u16 = 100;

/// Lets each seat's bot play until the battle ends or has gone on too long.
pub fn play_out(game: &mut dyn Game) -> Result<(), Problem> {
    play_until(game, &AtomicBool::new(false))
}

fn play_until(game: &mut dyn Game, stop: &AtomicBool) -> Result<(), Problem> {
    while !game.is_over() && game.round() <= MOST_ROUNDS && !stop.load(Ordering::Relaxed) {
        let bot = match game.awaiting() {
            Awaiting::Decision(player) if let Seat::Bot(bot) = game.seats()[player] => bot,
            _ => Bot::Quick,
        };
        play_turn(game, bot)?;
    }
    Ok(())
}

/// Some pairings, which are played in turn, each from every side of the table.
pub struct Trial {
    pairings: Vec<Pairing>,
    entrants: Entrants,
    seed: u64,
    tally: Mutex<Tally>,
    failures: Mutex<Option<Failures>>,
}

/// The battles of a trial that could not be played to their end, and the one of them with the
/// lowest number.
pub struct Failures {
    pub count: u64,
    number: u64,
    cause: Problem,
    /// That battle as it stood when it failed.
    pub game: Box<dyn Game>,
}

impl Failures {
    pub fn problem(&self) -> Problem {
        let failed = counted(
            self.count,
            "battle failed, and the figures leave it",
            "battles failed, and the figures leave them",
        );
        Problem::new(format!(
            "{failed} out. In battle {}, {}",
            self.number + 1,
            self.cause
        ))
    }
}

/// The seatings of one pairing. In the first the seats are as given, and in each of the others they
/// have moved on by one more place.
type Pairing = Vec<Seating>;

struct Seating {
    fixture: Fixture,
    start: Box<dyn Game>,
    /// The entrant that each player has.
    squads: PerPlayer<usize>,
    /// The same battle without each card of the first seat's squad, if cards are being weighed.
    absences: Vec<Absence>,
}

impl Trial {
    /// A trial of one pairing, with the usual defaults.
    pub fn single(rulebook: &dyn Rulebook, spec: &BattleSpec) -> Result<Self, Problem> {
        let fixture = Fixture::of(rulebook.complete(spec)?);
        Self::of(rulebook, vec![fixture], spec.seed)
    }

    /// A trial in which each shipped map or squad that suits takes the place of one that `spec`
    /// leaves out.
    pub fn against_the_field(rulebook: &dyn Rulebook, spec: &BattleSpec) -> Result<Self, Problem> {
        let mut trial = Self::of(rulebook, fixtures(rulebook, spec)?, spec.seed)?;
        // A squad against itself says nothing about it.
        let differ = |pairing: &Pairing| {
            let squads = &pairing[0].squads;
            squads[Player::One] != squads[Player::Two]
        };
        if trial.pairings.iter().any(differ) {
            trial.pairings.retain(differ);
        }
        Ok(trial)
    }

    /// The same trial, in which each battle is also played without each card of the first seat's
    /// squad.
    pub fn weighing_cards(mut self, rulebook: &dyn Rulebook) -> Self {
        for pairing in &mut self.pairings {
            for (seating, player) in pairing.iter_mut().zip(Player::ALL) {
                let (label, list) = self.entrants.squad(seating.squads[player]);
                seating.absences = absences(rulebook, &seating.fixture, player, label, list);
            }
        }
        self
    }

    fn of(rulebook: &dyn Rulebook, fixtures: Vec<Fixture>, seed: u64) -> Result<Self, Problem> {
        let Some(players) = fixtures.first().map(|first| first.spec.player_count()) else {
            return Err(Problem::new("no ready squad or map suits this battle"));
        };
        let mut lineups = Vec::new();
        let mut places: BTreeMap<(String, bool), usize> = BTreeMap::new();
        let mut place_of = |fixture: &Fixture, player: Player| -> Result<usize, Problem> {
            let name = fixture.spec.squads[player].clone().unwrap_or_default();
            let resized = &fixture.resized[player];
            Ok(match places.entry((name.clone(), resized.is_some())) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let mut lineup = rulebook.lineup(&name)?;
                    if let Some(list) = resized {
                        lineup.name.clone_from(&list.name);
                        lineup.list = list.clone();
                    }
                    *new.insert(enter(&mut lineups, lineup))
                }
            })
        };
        let mut pairings = Vec::new();
        for mut fixture in fixtures {
            let map = rulebook.map(fixture.spec.map.as_deref().unwrap_or_default())?;
            let mut pairing = Pairing::new();
            for _ in 0..players {
                pairing.push(Seating {
                    start: rulebook.start_with_lists(&fixture.spec, &fixture.resized)?,
                    squads: PerPlayer::try_from_fn(players, |it| place_of(&fixture, it))?,
                    fixture: fixture.clone(),
                    absences: Vec::new(),
                });
                // A bot always picks its seat's own zone, so changing seats changes sides of the
                // table. A mission's fixed squads stay in their zones.
                fixture.spec.seats.rotate_right(1);
                if map.file.fixed_squads().is_empty() {
                    fixture.spec.squads.rotate_right(1);
                    fixture.resized.rotate_right(1);
                }
            }
            pairings.push(pairing);
        }
        Ok(Self {
            pairings,
            entrants: Entrants::new(lineups),
            seed,
            tally: Mutex::new(Tally::for_players(players)),
            failures: Mutex::default(),
        })
    }

    /// The empty table of the map of this name, or else of the first.
    pub fn table(&self, map: Option<&str>) -> View {
        let view = |pairing: &Pairing| pairing[0].start.view(Viewer::Everyone, LengthUnit::Inches);
        let named = self
            .pairings
            .iter()
            .find(|pairing| Some(pairing[0].start.summary().map.as_str()) == map);
        view(named.unwrap_or(&self.pairings[0]))
    }

    /// A sentence on each card whose abilities the bots cannot all play, which the figures
    /// therefore leave out.
    pub fn ignored(&self) -> Vec<String> {
        self.entrants.ignored()
    }

    /// The tally of the battles that are done so far.
    pub fn tally(&self) -> Tally {
        self.tally
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// The battles that have failed since this was last asked.
    pub fn take_failures(&self) -> Option<Failures> {
        self.failures
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
    }

    /// The seating of the battle with this number, and how far its seats have moved on.
    fn seating_of(&self, number: u64) -> (&Seating, usize) {
        let players = self.pairings[0].len() as u64;
        let pairing = &self.pairings[(number / players % self.pairings.len() as u64) as usize];
        let shift = (number % players) as usize;
        (&pairing[shift], shift)
    }

    /// Plays a game as the battle of this number, shows it to `finished` and counts it. One that
    /// fails is set aside.
    pub fn play(
        &self,
        number: u64,
        game: Box<dyn Game>,
        stop: &AtomicBool,
        finished: impl Fn(u64, &dyn Game) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let Some(game) = self.played_out(number, game, stop) else {
            return Ok(());
        };
        finished(number, game.as_ref())?;
        let (seating, shift) = self.seating_of(number);
        let summary = self.entrants.relabel(game.summary(), &seating.squads);
        let alliances = summary.alliances;
        let result = |game: &dyn Game| Record::of(game, alliances, Player::ALL[shift]);
        let mut results_without = Vec::new();
        for absence in &seating.absences {
            let again = absence.start.rematch(game.seed());
            if let Some(again) = self.played_out(number, again, stop) {
                results_without.push((&absence.card, result(again.as_ref())));
            }
        }

        let mut tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        tally.add(game.as_ref(), summary, shift);
        for (card, without) in results_without {
            let worth = tally.worth.entry(card.clone()).or_default();
            worth.with += result(game.as_ref());
            worth.without += without;
        }
        Ok(())
    }

    /// The game at its end, or `None` if it failed or was stopped.
    fn played_out(
        &self,
        number: u64,
        mut game: Box<dyn Game>,
        stop: &AtomicBool,
    ) -> Option<Box<dyn Game>> {
        if let Err(cause) = Problem::catch(|| play_until(game.as_mut(), stop)).flatten() {
            self.record_failure(number, cause, game);
            return None;
        }
        (game.is_over() || game.round() > MOST_ROUNDS).then_some(game)
    }

    /// Counts a failed battle, and keeps it if it has the lowest number so far.
    fn record_failure(&self, number: u64, cause: Problem, game: Box<dyn Game>) {
        let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        let count = failures.as_ref().map_or(0, |failures| failures.count) + 1;
        if let Some(earlier) = failures.as_mut()
            && earlier.number < number
        {
            earlier.count = count;
        } else {
            *failures = Some(Failures {
                count,
                number,
                cause,
                game,
            });
        }
    }

    /// Plays until `games` are done or `stop` is set, and shows each to `finished` with its number.
    /// Each has its own seed, so the number of threads changes nothing. 0 threads is one for each
    /// core.
    pub fn run(
        &self,
        (games, threads): (u64, usize),
        stop: &AtomicBool,
        finished: impl Fn(u64, &dyn Game) -> Result<(), Problem> + Sync,
    ) -> Result<(), Problem> {
        /// Keeps the runs of neighbouring seeds from sharing battles.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let battle = |number: u64| {
            let (Seating { start, .. }, _) = self.seating_of(number);
            let game = start.rematch(self.seed.wrapping_add(number.wrapping_mul(SPREAD)));
            self.play(number, game, stop, &finished)
        };
        let next = AtomicU64::new(0);
        let work = |_: rayon::BroadcastContext| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut numbers =
                numbers.take_while(|&number| number < games && !stop.load(Ordering::Relaxed));
            numbers
                .try_for_each(battle)
                .inspect_err(|_| stop.store(true, Ordering::Relaxed))
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(Problem::new)?;
        pool.broadcast(work).into_iter().collect()
    }
}
