//! The weights by which the bots differ.

use crate::engine::SeededRng;

/// How a bot weighs one thing against another.
#[derive(Clone, Copy)]
pub struct Mood {
    /// What a point of score is worth with one turn to go, as a share of the platoon's points.
    pub greed: f64,
    /// The share of the enemy's fire that a unit expects to draw.
    pub caution: f64,
    /// The share of next turn's shot that counts now.
    pub ambition: f64,
    /// What a later turn in a piece is worth, against this one.
    pub patience: f64,
    /// What is left of a piece's appeal for each friend that is bound for it.
    pub crowding: f64,
    /// How suppressing fire is rated against the other kind.
    pub bullying: f64,
    /// The gain for which a target is changed.
    pub stubbornness: f64,
    /// Whether the bot reckons with cover that lies between two units.
    pub keen: bool,
    /// Factors that skew the pieces' appeal. The pieces take them in turn, by number.
    pub whims: [f64; 7],
}

impl Mood {
    pub const USUAL: Self = Self {
        greed: 0.2,
        caution: 0.15,
        ambition: 0.4,
        patience: 0.5,
        crowding: 0.35,
        bullying: 1.0,
        stubbornness: 15.0,
        keen: false,
        whims: [1.0; 7],
    };
    /// The `hard` bot's mood, fitted to the scores of some thousands of battles against the usual
    /// one. It is bolder, and shoots to kill.
    pub const SHARP: Self = Self {
        greed: 0.15,
        caution: 0.055,
        ambition: 0.27,
        patience: 0.6,
        crowding: 0.29,
        bullying: 0.7,
        stubbornness: 12.0,
        keen: true,
        ..Self::USUAL
    };

    /// The `easy` bot's mood. It fears nothing, never suppresses, and hardly notices that a friend
    /// has a piece already.
    pub const RASH: Self = Self {
        caution: 0.0,
        crowding: 0.9,
        bullying: 0.0,
        ..Self::USUAL
    };

    pub fn varied(self, rng: &mut SeededRng) -> Self {
        let mut factor = |spread: f64| spread.powf(2.0 * rng.share() - 1.0);
        let greed = self.greed * factor(2.0);
        let caution = self.caution * factor(2.0);
        Self {
            greed,
            caution,
            bullying: self.bullying * factor(1.6),
            whims: [(); 7].map(|()| factor(1.5)),
            ..self
        }
    }
}
