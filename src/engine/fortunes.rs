//! How each side's chance to win rose and fell in a battle, and how much of that the dice did.
//!
//! A position in which someone has a real choice is judged by its game. One that waits for dice is
//! worth the mean of what they may bring. So whatever a roll changes is luck, and whatever any other
//! command changes is the players' doing.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Awaiting, Bots, Command, PerPlayer, Playable, Player, Roll, SeededRng};

/// How many ways the dice of one position are thrown. Every usual die's sides divide it.
const THROWS: usize = 60;
/// After so many dice in one position, the same faces come round again.
const DICE: usize = 128;
/// A run of rolls that is longer than this, such as a roll-off that keeps tying, is judged as it stands.
const LONGEST_RUN: usize = 200;

const MOST_TURNING_POINTS: usize = 3;
/// A smaller swing is no turning point.
const LEAST_TURN: f64 = 0.04;
/// The most steps in one turning point.
const LONGEST_TURN: usize = 4;
/// A smaller swing goes nobody's way.
const SLIGHT: f64 = 0.01;

/// For each die, an order of the throws. Each die thus shows each face equally often, which leaves
/// far less error than throwing at random.
static ORDERS: LazyLock<Vec<[usize; THROWS]>> = LazyLock::new(|| {
    let mut rng = SeededRng::for_shuffle(0);
    let shuffled = |_| {
        let mut order = std::array::from_fn(|throw| throw);
        rng.shuffle(&mut order);
        order
    };
    (0..DICE).map(shuffled).collect()
});

/// A number from 0 to 1 for each player. Partners have the same one, which is their side's.
pub type Chances = PerPlayer<f64>;

/// The course of a finished battle, from its first round on.
#[derive(Clone, Debug, PartialEq)]
pub struct Fortunes {
    /// The captain of each side.
    pub sides: Vec<Player>,
    /// The game's own word for a round, such as "Phase".
    pub round_word: &'static str,
    pub opening: Chances,
    /// One for each step of the replay.
    pub swings: Vec<Swing>,
}

/// A choice, with the rolls that followed it.
#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// Its place in the log.
    pub commands: Range<usize>,
    pub round: u16,
    /// What happened, in a sentence or two.
    pub words: String,
    pub before: Chances,
    pub after: Chances,
    /// The part of each player's gain or loss that the dice brought.
    pub luck: PerPlayer<f64>,
}

impl Swing {
    /// Several steps as one, if they begin and end with one player's gain and none goes against that
    /// player. It has the words of the largest.
    fn of_run(run: &[Self]) -> Option<Self> {
        let (first, last) = (run.first()?, run.last()?);
        let gain = |swing: &Self| swing.gain(first.gainer());
        if gain(first).min(gain(last)) < SLIGHT || run.iter().any(|swing| gain(swing) < -SLIGHT) {
            return None;
        }
        let largest = run.iter().max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        let luck = |player| run.iter().map(|swing| swing.luck[player]).sum();
        Some(Self {
            commands: first.commands.start..last.commands.end,
            round: first.round,
            words: largest.words.clone(),
            before: first.before.clone(),
            after: last.after.clone(),
            luck: PerPlayer::from_fn(first.luck.len(), luck),
        })
    }

    pub fn gain(&self, player: Player) -> f64 {
        self.after[player] - self.before[player]
    }

    /// The player who gained the most.
    pub fn gainer(&self) -> Player {
        highest(&self.after, |player| self.gain(player))
    }

    /// The player whom the dice helped the most.
    pub fn luckiest(&self) -> Player {
        highest(&self.after, |player| self.luck[player])
    }

    /// The gain of the player who gained the most.
    pub fn size(&self) -> f64 {
        self.gain(self.gainer())
    }

    /// How much of that gain was the dice's doing, from 0 to 1.
    pub fn share_of_dice(&self) -> f64 {
        share(self.luck[self.gainer()], self.size())
    }
}

impl Fortunes {
    /// The largest gains, each made in a few steps running, in the order in which they happened.
    pub fn turning_points(&self) -> Vec<Swing> {
        let mut swings = &self.swings[..];
        // The last step always ends at a certainty. That turns nothing if the favourite wins.
        if let [earlier @ .., last] = swings
            && last.gainer() == highest(&last.before, |player| last.before[player])
        {
            swings = earlier;
        }
        let runs = (1..=LONGEST_TURN).flat_map(|length| swings.windows(length));
        let mut runs: Vec<Swing> = runs.filter_map(Swing::of_run).collect();
        runs.retain(|run| run.size() >= LEAST_TURN);
        runs.sort_by(|a, b| b.size().total_cmp(&a.size()));

        let mut turns: Vec<Swing> = Vec::new();
        for run in runs {
            let overlaps = |turn: &Swing| {
                turn.commands.start < run.commands.end && run.commands.start < turn.commands.end
            };
            if turns.len() < MOST_TURNING_POINTS && !turns.iter().any(overlaps) {
                turns.push(run);
            }
        }
        turns.sort_by_key(|turn| turn.commands.start);
        turns
    }

    /// What all the dice together added to a player's chance, or took from it.
    pub fn luck(&self, player: Player) -> f64 {
        self.swings.iter().map(|swing| swing.luck[player]).sum()
    }

    /// The player whom the dice helped the most over the whole battle.
    pub fn luckiest(&self) -> Player {
        highest(&self.opening, |player| self.luck(player))
    }

    /// How much of all the rising and falling was the dice's doing, from 0 to 1.
    pub fn share_of_dice(&self) -> f64 {
        let mut by_dice = 0.0;
        let mut by_choice = 0.0;
        for swing in &self.swings {
            for &side in &self.sides {
                by_dice += swing.luck[side].abs();
                by_choice += (swing.gain(side) - swing.luck[side]).abs();
            }
        }
        share(by_dice, by_dice + by_choice)
    }
}

/// The player with the highest figure. The first wins a tie, so a side is named by its captain.
fn highest(among: &Chances, figure: impl Fn(Player) -> f64) -> Player {
    let higher = |best, next| {
        if figure(next) > figure(best) {
            next
        } else {
            best
        }
    };
    among.players().fold(Player::One, higher)
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 {
        (part / whole).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

/// Each player's chance in a position, or `None` if the game cannot judge one.
pub(super) fn chances<R: Playable>(state: &R) -> Option<Chances> {
    let (first, dice_thrown) = after_the_dice(state, 0)?;
    if dice_thrown == 0 {
        return Some(first);
    }
    let mut sum = first;
    for throw in 1..THROWS {
        let (chances, _) = after_the_dice(state, throw)?;
        for player in sum.players() {
            sum[player] += chances[player];
        }
    }
    Some(sum.map(|sum| sum / THROWS as f64))
}

/// Plays on to the next real choice with one throw of the dice. Returns the chances there, and how
/// many dice that took.
fn after_the_dice<R: Playable>(start: &R, throw: usize) -> Option<(Chances, usize)> {
    let mut state = start.clone();
    let mut thrown = 0;
    for _ in 0..LONGEST_RUN {
        let command = match state.awaiting() {
            Awaiting::Roll(roll) => {
                let dice = thrown..thrown + usize::from(roll.dice);
                thrown = dice.end;
                Command::Roll(dice.map(|die| face(roll, die, throw)).collect())
            }
            Awaiting::Decision(_) if state.offers_interrupt() => Command::Pass,
            _ => break,
        };
        let plan = state.check(&command).ok()?;
        state.apply(plan);
    }
    Some((judged(&state)?, thrown))
}

fn face(roll: Roll, die: usize, throw: usize) -> u8 {
    let place = ORDERS[die % DICE][throw];
    1 + (place * usize::from(roll.sides) / THROWS) as u8
}

/// The game's own judgement, scaled so that the sides' chances add up to 1. In a draw they are even.
fn judged<R: Bots>(state: &R) -> Option<Chances> {
    let alliances = state.alliances();
    let count = state.player_count();
    let of = |player: Player| match state.awaiting() {
        Awaiting::Nothing { winner } => {
            let has_won = winner.is_none_or(|winner| alliances.are_allied(winner, player));
            Some(f64::from(has_won))
        }
        _ => state.chance_to_win(alliances.captain(player)),
    };
    let chances = PerPlayer::try_from_fn(count, |player| of(player).ok_or(())).ok()?;
    let total: f64 = alliances.captains(count).map(|side| chances[side]).sum();
    Some(chances.map(|&chance| share(chance, total)))
}
