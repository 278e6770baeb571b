//! Dice, and the one source of random numbers.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Refusal;

/// The most dice in one roll.
pub const MOST_DICE: u8 = 100;

/// A request for dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub dice: u8,
    pub sides: u8,
    /// Whether the roll stands for a shuffle. Nobody sees such a roll, and it is never made with
    /// real dice.
    pub hidden: bool,
}

impl Roll {
    pub fn new(dice: u8, sides: u8) -> Self {
        Self {
            dice,
            sides,
            hidden: false,
        }
    }

    pub fn d6(dice: u8) -> Self {
        Self::new(dice, 6)
    }

    pub fn d10(dice: u8) -> Self {
        Self::new(dice, 10)
    }

    /// A hidden roll that picks one of `among` things that lie face down.
    pub fn draw(among: usize) -> Self {
        Self {
            dice: 1,
            sides: among.clamp(1, u8::MAX.into()) as u8,
            hidden: true,
        }
    }

    /// Checks that these faces could come from this roll.
    pub fn check(self, faces: &[u8]) -> Result<(), Refusal> {
        let fits = faces.len() == usize::from(self.dice)
            && faces.iter().all(|face| (1..=self.sides).contains(face));
        if fits {
            Ok(())
        } else {
            Err(Refusal::BadRoll(self))
        }
    }

    /// Rolls the dice, and returns their faces.
    pub fn throw(self, rng: &mut SeededRng) -> Vec<u8> {
        (0..self.dice).map(|_| rng.face(self.sides)).collect()
    }
}

/// Random numbers that depend only on a seed and a count, so nothing has to store a generator and
/// a roll that is undone comes out the same again.
pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// The generator for a game's `count`th roll.
    pub fn for_roll(seed: u64, count: usize) -> Self {
        Self::stream(seed, 2 * count as u64)
    }

    /// The generator for a bot's random choices at a game's `count`th command. It tells nothing
    /// about the dice.
    pub fn for_bot(seed: u64, count: usize) -> Self {
        Self::stream(seed, 2 * count as u64 + 1)
    }

    /// The generator for dealing a game's cards anew. It tells nothing about the dice or the bots'
    /// choices.
    pub fn for_shuffle(seed: u64) -> Self {
        Self::stream(seed, u64::MAX)
    }

    fn stream(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator)
    }

    /// The face of one die.
    fn face(&mut self, sides: u8) -> u8 {
        self.0.random_range(1..=sides)
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    /// A number from 0 up to, but not including, 1.
    pub fn share(&mut self) -> f64 {
        self.0.random()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.share() * items.len() as f64) as usize)
    }
}
