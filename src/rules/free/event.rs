//! What the free table's log tells that the referee's action alone does not say.

use serde::{Deserialize, Serialize};

use super::FreeTable;
use crate::engine::{PieceId, Player, Presentation, RefereeAction, Report, Tally};
use crate::geometry::{Base, Length, LengthUnit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    /// `distance` is in a straight line.
    Moved {
        piece: PieceId,
        distance: Length,
    },
    /// Each of the piece's new values is given only if it has changed.
    Altered {
        /// What the piece was called until then.
        was: String,
        name: Option<String>,
        base: Option<Base>,
        height: Option<Length>,
    },
    Round(u16),
    Score {
        player: Player,
        score: u16,
    },
}

impl Event {
    /// The event of an action on the table as it was `before`, if there is more to tell of it.
    pub(super) fn of(action: &RefereeAction, before: &FreeTable) -> Option<Self> {
        Some(match *action {
            RefereeAction::Move { piece, to } => {
                let from = before.piece(piece)?.at?;
                let distance = Length::from_inches(from.vec().distance(to.vec()));
                Self::Moved { piece, distance }
            }
            RefereeAction::Alter {
                piece,
                ref name,
                base,
                height,
            } => {
                let old = &before.piece(piece)?.what;
                Self::Altered {
                    was: before.name_of(piece),
                    name: (*name != old.name).then(|| name.clone()),
                    base: (base != old.base).then_some(base),
                    height: (height != old.height).then_some(height),
                }
            }
            RefereeAction::Tally { tally, value } => match tally {
                Tally::Round => Self::Round(value),
                Tally::Score(player) => Self::Score {
                    player,
                    score: value,
                },
            },
            _ => return None,
        })
    }

    pub(super) fn report(&self, table: &FreeTable, unit: LengthUnit) -> Report {
        match *self {
            Self::Moved { piece, distance } => {
                let owner = table.piece(piece).and_then(|piece| piece.owner);
                let name = table.name_of(piece);
                Report::new(
                    owner,
                    format!("{name} moves {}.", unit.show_to(distance, 2)),
                )
            }
            Self::Altered {
                ref was,
                ref name,
                base,
                height,
            } => {
                let changes = [
                    name.as_ref().map(|name| format!("is now called {name}")),
                    base.map(|base| base_in_words(base, unit)),
                    height.map(|height| format!("is now {} tall", unit.show_to(height, 2))),
                ];
                let changes: Vec<String> = changes.into_iter().flatten().collect();
                let text = if changes.is_empty() {
                    format!("{was} stays as it is.")
                } else {
                    format!("{was} {}.", changes.join(", and "))
                };
                Report::new(None, text)
            }
            Self::Round(round) => Report::heading(format!("Round {round}")),
            Self::Score { player, score } => {
                let text = format!("{}'s score is now {score}.", player.colour_name());
                Report::new(Some(player), text)
            }
        }
    }
}

fn base_in_words(base: Base, unit: LengthUnit) -> String {
    match (base.diameter(), base) {
        (_, Base::Absent(_)) => "now has no base".into(),
        (Some(diameter), _) => format!("now has a base of {}", unit.show_to(diameter, 2)),
        (None, Base::Present(shape)) => format!("now has a base of {}", shape.typed()),
    }
}
