//! Dice that no rule asked for, which a referee may sort, count and roll again.

use serde::{Deserialize, Serialize};

use crate::content::is_default;
use crate::engine::{DiceRow, MOST_DICE, Refusal, Roll, counted};

/// A handful of dice as it lies on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LooseDice {
    pub sides: u8,
    pub faces: Vec<u8>,
    /// The least face that succeeds, once the dice are counted against a number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Option<u8>,
}

/// Something that is done to loose dice after they are rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum DiceHandling {
    /// Lines them up from the highest down.
    Sort,
    /// Counts those that show this number or more.
    Count(u8),
    /// Rolls some of them again.
    Reroll(Vec<Rerolled>),
}

/// One die that is rolled again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rerolled {
    /// Its place among the dice, from 0.
    pub die: u8,
    pub face: u8,
}

impl LooseDice {
    pub fn new(sides: u8, faces: Vec<u8>) -> Self {
        Self {
            sides,
            faces,
            needs: None,
        }
    }

    /// Whether a face succeeds. Until the dice are counted, every face does.
    pub fn succeeds(&self, face: u8) -> bool {
        self.needs.is_none_or(|needs| face >= needs)
    }

    /// What the dice come to: how many succeed if they are counted, and otherwise their sum.
    pub fn result(&self) -> String {
        let Some(needs) = self.needs else {
            let total: u32 = self.faces.iter().copied().map(u32::from).sum();
            return format!("{total} in all");
        };
        let successes = self.faces.iter().filter(|&&face| face >= needs).count();
        format!("{successes} of {} at {needs}+", self.faces.len())
    }

    /// The dice after something is done to them.
    pub fn after(&self, handling: &DiceHandling) -> Self {
        let mut after = self.clone();
        match handling {
            DiceHandling::Sort => after.faces.sort_unstable_by(|a, b| b.cmp(a)),
            DiceHandling::Count(needs) => after.needs = Some(*needs),
            DiceHandling::Reroll(rerolled) => {
                for &Rerolled { die, face } in rerolled {
                    if let Some(old) = after.faces.get_mut(usize::from(die)) {
                        *old = face;
                    }
                }
            }
        }
        after
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        Refusal::unless(
            (1..=MOST_DICE.into()).contains(&self.faces.len()),
            "a roll has 1 to 100 dice",
        )?;
        Refusal::unless(
            self.needs
                .is_none_or(|needs| (1..=self.sides).contains(&needs)),
            "these dice have no such face",
        )?;
        Roll::new(self.faces.len() as u8, self.sides).check(&self.faces)
    }

    pub(super) fn check_handling(&self, handling: &DiceHandling) -> Result<(), Refusal> {
        self.check()?;
        if let DiceHandling::Reroll(rerolled) = handling {
            let is_in_order = rerolled.is_sorted_by(|a, b| a.die < b.die);
            let are_there = rerolled
                .last()
                .is_some_and(|last| usize::from(last.die) < self.faces.len());
            Refusal::unless(
                is_in_order && are_there,
                "name the dice to reroll in order, each once",
            )?;
        }
        self.after(handling).check()
    }

    /// The log's words for these dice as they are first rolled, and their row.
    pub(super) fn report(&self) -> (String, Option<DiceRow>) {
        let label = format!("{}D{}", self.faces.len(), self.sides);
        let text = format!("{label} rolls {}: {}.", list(&self.faces), self.result());
        (text, Some(self.row(label, &self.faces)))
    }

    /// The log's words for what is done to these dice, and the row of any that are thrown.
    pub(super) fn report_handling(&self, handling: &DiceHandling) -> (String, Option<DiceRow>) {
        let after = self.after(handling);
        match handling {
            DiceHandling::Sort => (
                format!("The dice are sorted: {}.", list(&after.faces)),
                None,
            ),
            DiceHandling::Count(_) => (format!("The dice are counted: {}.", after.result()), None),
            DiceHandling::Reroll(rerolled) => {
                let old: Vec<u8> = rerolled
                    .iter()
                    .filter_map(|rerolled| self.faces.get(usize::from(rerolled.die)).copied())
                    .collect();
                let new: Vec<u8> = rerolled.iter().map(|rerolled| rerolled.face).collect();
                let label = format!("Reroll of {}", counted(new.len(), "die", "dice"));
                let text = format!(
                    "{label}, from {} to {}: now {}.",
                    list(&old),
                    list(&new),
                    after.result()
                );
                (text, Some(after.row(label, &new)))
            }
        }
    }

    /// A row that shows the faces that were `thrown`, with the result of all the dice.
    fn row(&self, label: String, thrown: &[u8]) -> DiceRow {
        DiceRow {
            label,
            sides: self.sides,
            faces: thrown
                .iter()
                .map(|&face| (face, self.succeeds(face)))
                .collect(),
            result: self.result(),
            follows: false,
        }
    }
}

fn list(faces: &[u8]) -> String {
    let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
    faces.join(", ")
}
