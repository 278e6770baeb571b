//! What a card is worth to its squad: how much more often the squad wins with it than without. That
//! credits a card for healing, screening or holding ground as much as for its damage.

use std::fmt;

use super::Record;
use super::field::Fixture;
use crate::engine::{Game, Player, Rulebook, SquadList};

/// One line of a squad's list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardInSquad {
    pub squad: String,
    pub name: String,
    /// What one copy costs.
    pub points: u16,
}

impl fmt::Display for CardInSquad {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, in {}", self.name, self.squad)
    }
}

/// A squad's results in the same battles, with all its cards and with one copy of a card left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth {
    pub with: Record,
    pub without: Record,
}

impl Worth {
    /// What the card adds to the squad's win rate.
    pub fn gain(self) -> f64 {
        self.with.rate() - self.without.rate()
    }

    /// Half the width of the gain's 95% interval, by Agresti and Caffo's method.
    pub fn margin(self) -> f64 {
        let variance = |record: Record| {
            let wins = record.wins as f64 + 1.0;
            let losses = record.losses as f64 + 1.0;
            wins * losses / (wins + losses).powi(3)
        };
        Record::Z * (variance(self.with) + variance(self.without)).sqrt()
    }
}

/// Shows the gain and its margin in percentage points, such as "+12 ±9".
impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [gain, margin] = [self.gain(), self.margin()].map(|it| (100.0 * it).round() as i32);
        write!(f, "{gain:+} ±{margin}")
    }
}

/// A battle in which one copy of a card is left out.
pub(super) struct Absence {
    pub card: CardInSquad,
    pub start: Box<dyn Game>,
}

/// The battle without each card of a player's list in turn. A card that the battle cannot begin
/// without, such as a squad's only one, has no such battle and so no figure.
pub(super) fn absences(
    rulebook: &dyn Rulebook,
    fixture: &Fixture,
    player: Player,
    label: &str,
    list: &SquadList,
) -> Vec<Absence> {
    let mut absences: Vec<Absence> = Vec::new();
    for (place, pick) in list.units.iter().enumerate() {
        let card = CardInSquad {
            squad: label.into(),
            name: pick.card.clone(),
            points: rulebook.roster().outfit(list, pick).points,
        };
        let is_known = absences.iter().any(|absence| absence.card == card);
        if is_known || pick.count == 0 || list.models() == 1 {
            continue;
        }
        let mut shorter = list.clone();
        shorter.units[place].count -= 1;
        shorter.units.retain(|pick| pick.count > 0);
        let mut lists = fixture.resized.clone();
        lists[player] = Some(shorter);
        if let Ok(start) = rulebook.start_with_lists(&fixture.spec, &lists) {
            absences.push(Absence { card, start });
        }
    }
    absences
}
