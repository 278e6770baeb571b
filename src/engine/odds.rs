//! Exact odds for rolls of several dice.

/// The probability of each number of successes, from none up.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds(pub Vec<f64>);

impl Odds {
    /// The odds for a number of dice that each succeed with the same chance.
    pub fn of_dice(dice: u8, chance: f64) -> Self {
        let mut odds = vec![0.0; usize::from(dice) + 1];
        odds[0] = 1.0;
        for rolled in 1..=usize::from(dice) {
            for count in (0..=rolled).rev() {
                let from_one_fewer = count
                    .checked_sub(1)
                    .map_or(0.0, |fewer| odds[fewer] * chance);
                odds[count] = odds[count] * (1.0 - chance) + from_one_fewer;
            }
        }
        Self(odds)
    }

    /// The probability of `count` successes or more.
    pub fn at_least(&self, count: usize) -> f64 {
        self.0
            .iter()
            .skip(count)
            .fold(0.0, |sum, chance| sum + chance)
    }

    /// The mean, with every count above `cap` taken as `cap`.
    pub fn mean_up_to(&self, cap: usize) -> f64 {
        self.0
            .iter()
            .enumerate()
            .map(|(count, chance)| count.min(cap) as f64 * chance)
            .sum()
    }

    /// Formats a chance as a percentage, which is 0% or 100% only if the outcome is certain.
    pub fn percent(chance: f64) -> String {
        match chance * 100.0 {
            small if small > 0.0 && small < 0.5 => "<1%".into(),
            large if (99.5..100.0 - 1e-9).contains(&large) => ">99%".into(),
            percent => format!("{percent:.0}%"),
        }
    }
}
