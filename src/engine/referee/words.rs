//! A referee's action as the log tells it.

use super::{LooseDice, RefereeAction, RefereeOptions};
use crate::engine::{DiceRow, PieceId, Report};
use crate::geometry::sight::Verdict;

impl RefereeAction {
    /// Describes the action for the log.
    pub(in crate::engine) fn report(
        &self,
        name: impl Fn(PieceId) -> String,
        options: impl Fn(PieceId) -> RefereeOptions,
    ) -> Report {
        let (text, dice) = match self {
            Self::Move { piece, .. } => (format!("{} is moved.", name(*piece)), None),
            Self::Turn { piece, facing } => (
                format!("{} is turned to face {facing}.", name(*piece)),
                None,
            ),
            Self::Set { piece, dial, value } => {
                let options = options(*piece);
                let shown = options
                    .dials
                    .iter()
                    .find(|known| known.key == *dial)
                    .map_or(value.to_string(), |dial| dial.show(*value));
                let dial = options.name_of(dial);
                (format!("{}'s {dial} is now {shown}.", name(*piece)), None)
            }
            Self::Mark { piece, effect, on } => {
                let verb = if *on { "gains" } else { "loses" };
                (format!("{} {verb} “{effect}”.", name(*piece)), None)
            }
            Self::Place { what, .. } => (format!("{} is put on the table.", what.name), None),
            Self::Alter { piece, .. } => (format!("{} is altered.", name(*piece)), None),
            Self::Tally { value, .. } => (format!("A count is set to {value}."), None),
            Self::Remove(piece) => (format!("{} is taken off the table.", name(*piece)), None),
            Self::ClearSmoke(_) => ("Smoke is taken away.".into(), None),
            Self::Sight {
                from,
                to,
                verdict,
                rolled,
            } => {
                let word = verdict.map_or("as measured", Verdict::word);
                let [from, to] = [from, to].map(|piece| name(*piece));
                let how = rolled
                    .map(|[one, two]| format!(", by a roll-off of {one} against {two}"))
                    .unwrap_or_default();
                let dice =
                    rolled.map(|faces| DiceRow::contest("Roll-off", [&from, &to], 6, faces, faces));
                (format!("{from}'s sight of {to} is {word}{how}."), dice)
            }
            Self::Dice { sides, faces } => LooseDice::new(*sides, faces.clone()).report(),
            Self::HandleDice { dice, handling } => dice.report_handling(handling),
            Self::SightRule(rule) => {
                let title = rule
                    .as_ref()
                    .map_or("the map's own rule".into(), |rule| rule.title());
                (format!("Sight now goes by {title}."), None)
            }
            Self::Note(text) => (text.clone(), None),
        };
        Report {
            text,
            dice,
            ..Report::default()
        }
    }
}
