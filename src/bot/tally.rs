//! The totals of many battles. They are whole numbers, so the order of the battles changes nothing.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use super::{CardInSquad, MOST_ROUNDS, Worth};
use crate::engine::{Alliances, Awaiting, Game, PerPlayer, Player, Summary, Uses};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    /// The wins of each seat, in the order of the seats as given. Allies each count their win.
    pub wins: PerPlayer<u64>,
    pub draws: u64,
    pub unfinished: u64,
    /// How many battles lasted each number of rounds.
    pub rounds: BTreeMap<u16, u64>,
    pub endings: BTreeMap<&'static str, u64>,
    pub squads: BTreeMap<String, Record>,
    pub maps: BTreeMap<String, MapRecord>,
    pub cards: BTreeMap<String, CardRecord>,
    pub uses: Uses,
    /// Empty unless the trial weighs cards.
    pub worth: BTreeMap<CardInSquad, Worth>,
}

/// Wins and losses. Draws and unfinished battles count as neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapRecord {
    pub sides: BTreeMap<String, Record>,
    /// How many units fell nearest to each point of a grid, in inches.
    pub deaths: BTreeMap<[i32; 3], u64>,
}

/// A card's figures, summed over all its units in every battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardRecord {
    pub fielded: u64,
    pub points: u64,
    pub dealt: u64,
    pub kills: u64,
    pub survived: u64,
}

impl Tally {
    pub(super) fn for_players(count: usize) -> Self {
        Self {
            wins: PerPlayer::from_fn(count, |_| 0),
            ..Self::default()
        }
    }

    /// Counts a battle in which each seat has moved on by `shift` places.
    pub(super) fn add(&mut self, game: &dyn Game, summary: Summary, shift: usize) {
        self.games += 1;
        let result = |player| Record::of(game, summary.alliances, player);
        let players = Player::ALL[shift].in_turn(self.wins.len());
        for (wins, player) in self.wins.iter_mut().zip(players) {
            *wins += result(player).wins;
        }
        match game.awaiting() {
            Awaiting::Nothing { winner: Some(_) } => {}
            Awaiting::Nothing { winner: None } => self.draws += 1,
            _ => self.unfinished += 1,
        }
        let rounds = game.round().min(MOST_ROUNDS);
        *self.rounds.entry(rounds).or_default() += 1;
        let ending = summary.ending.unwrap_or("unfinished");
        *self.endings.entry(ending).or_default() += 1;

        let map = self.maps.entry(summary.map).or_default();
        for player in summary.squads.players() {
            for record in [
                self.squads
                    .entry(summary.squads[player].clone())
                    .or_default(),
                map.sides.entry(summary.sides[player].clone()).or_default(),
            ] {
                *record += result(player);
            }
        }
        self.uses.add(summary.uses);
        for part in summary.parts {
            if let Some(at) = part.fell_at {
                let nearest = at.vec().round().as_ivec3().to_array();
                *map.deaths.entry(nearest).or_default() += 1;
            }
            let card = self.cards.entry(part.card).or_default();
            card.fielded += 1;
            card.points += u64::from(part.points);
            card.dealt += u64::from(part.dealt);
            card.kills += u64::from(part.kills);
            card.survived += u64::from(part.survived);
        }
    }

    pub fn seat(&self, player: Player) -> Record {
        Record {
            wins: self.wins[player],
            losses: self.decided() - self.wins[player],
        }
    }

    fn decided(&self) -> u64 {
        self.games - self.draws - self.unfinished
    }

    /// The rate of a seat that is no better and no worse than the others: a half between two sides.
    pub fn even_rate(&self) -> f64 {
        let seats = self.wins.len() as u64;
        match self.decided() {
            0 => share(1, seats),
            decided => share(self.wins.iter().sum(), decided * seats),
        }
    }

    pub fn mean_rounds(&self) -> f64 {
        let total: u64 = self
            .rounds
            .iter()
            .map(|(&rounds, count)| u64::from(rounds) * count)
            .sum();
        share(total, self.games)
    }
}

fn share(part: u64, whole: u64) -> f64 {
    if whole == 0 {
        0.0
    } else {
        part as f64 / whole as f64
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
    }
}

impl Record {
    /// How many standard errors a 95% interval reaches each way.
    pub(super) const Z: f64 = 1.959_964;

    /// A player's result in one battle.
    pub(super) fn of(game: &dyn Game, alliances: Alliances, player: Player) -> Self {
        let Awaiting::Nothing {
            winner: Some(winner),
        } = game.awaiting()
        else {
            return Self::default();
        };
        let has_won = alliances.are_allied(winner, player);
        Self {
            wins: has_won.into(),
            losses: (!has_won).into(),
        }
    }

    /// The share of wins among the battles that someone won.
    pub fn rate(self) -> f64 {
        share(self.wins, self.wins + self.losses)
    }

    /// Wilson's 95% interval for the true rate.
    pub fn interval(self) -> [f64; 2] {
        self.interval_as_best_of(1)
    }

    /// The same for a record that was picked for being the best of several. It is wider, so that the
    /// chance that any one of them misses its true rate stays within 5%.
    pub fn interval_as_best_of(self, count: usize) -> [f64; 2] {
        // The normal tail falls faster than exp(-z² / 2), so this divides it by `count` at least.
        let z = (Self::Z.powi(2) + 2.0 * (count.max(1) as f64).ln()).sqrt();
        let wins = self.wins as f64;
        let losses = self.losses as f64;
        let reach = z * (wins * losses / (wins + losses).max(1.0) + z * z / 4.0).sqrt();
        [-reach, reach]
            .map(|reach| ((wins + z * z / 2.0 + reach) / (wins + losses + z * z)).clamp(0.0, 1.0))
    }
}

/// Shows the rate and its interval, such as "54% (49 to 59)".
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.interval().map(|end| end * 100.0);
        write!(f, "{:.0}% ({low:.0} to {high:.0})", self.rate() * 100.0)
    }
}

impl CardRecord {
    /// The mean damage that one unit deals in one battle.
    pub fn damage(self) -> f64 {
        share(self.dealt, self.fielded)
    }

    /// The damage for each point spent, or 0 for a card that is free.
    pub fn damage_per_point(self) -> f64 {
        share(self.dealt, self.points)
    }

    pub fn survival(self) -> f64 {
        share(self.survived, self.fielded)
    }

    pub fn survival_per_point(self) -> f64 {
        share(self.survived, self.points)
    }
}
